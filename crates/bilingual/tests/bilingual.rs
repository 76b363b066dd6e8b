//! Alignment and equivalents, on the model-written example and on generated text.

use std::path::Path;

use termhood_bilingual::{Alignment, Bead, Bitext, Pairs, Sentences};
use termhood_lang::Language;

const CHAPTERS: [&str; 3] = ["brakes", "drivetrain", "wheels"];

fn language(code: &str) -> Language {
    Language::new(code).unwrap()
}

fn chapter(code: &str, name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../examples/bicycle/{code}/{name}.md"));
    std::fs::read_to_string(path).unwrap().replace("## ", "").replace("# ", "")
}

fn documents(code: &str, named: &[(&str, String)]) -> Sentences {
    let mut sentences = Sentences::new(language(code));
    named.iter().for_each(|(name, text)| sentences.add_text(name, text));
    sentences
}

fn manual(code: &str) -> Sentences {
    documents(code, &CHAPTERS.map(|name| (name, chapter(code, name))))
}

fn texts(bead: &Bead) -> [&str; 2] {
    [&bead.source, &bead.target].map(|side| side.as_ref().map_or("", |passage| passage.text.as_str()))
}

fn opposite<'a>(alignment: &'a Alignment, source_start: &str) -> &'a str {
    alignment.beads.iter().map(texts).find(|[source, _]| source.starts_with(source_start)).unwrap()[1]
}

fn learn(from: &str, to: &str, pairs: &[(&str, &str)]) -> Bitext {
    let mut all = Pairs::default();
    pairs.iter().for_each(|(source, target)| all.push(source, target));
    Bitext::learn(all, language(from), language(to))
}

fn learn_manual(from: &str, to: &str) -> Bitext {
    let alignment = Alignment::new(manual(from), manual(to));
    let pairs =
        alignment.beads.iter().filter_map(Bead::pair).map(|(a, b)| (a.text.as_str(), b.text.as_str()));
    learn(from, to, &pairs.collect::<Vec<_>>())
}

fn best(bitext: &Bitext, term: &str) -> String {
    bitext.translations(term).best().map_or_else(String::new, |best| best.text.clone())
}

#[test]
fn splits_merges_and_omissions_are_found() {
    let alignment = Alignment::new(manual("en"), manual("de"));
    let split = "Der linke Bremshebel betätigt die Vorderradbremse. Der rechte Bremshebel betätigt die Hinterradbremse.";
    assert_eq!(opposite(&alignment, "The left brake lever"), split);
    assert!(opposite(&alignment, "Clean the brake disc with alcohol. Use a").ends_with("sauberen Tuch."));
    assert_eq!(opposite(&alignment, "Our dealers"), "");
    assert_eq!(alignment.beads.iter().filter(|bead| bead.pair().is_none()).count(), 1);
}

#[test]
fn documents_are_matched_by_content_where_names_say_nothing_or_mislead() {
    let english = || {
        documents(
            "en",
            &[
                ("1", chapter("en", "brakes")),
                ("2", chapter("en", "wheels")),
                ("3", chapter("en", "drivetrain")),
            ],
        )
    };
    for names in [["x", "y"], ["1", "2"]] {
        let german =
            documents("de", &[(names[0], chapter("de", "wheels")), (names[1], chapter("de", "brakes"))]);
        let alignment = Alignment::new(english(), german);
        assert_eq!(opposite(&alignment, "Pull out the inner tube"), "Ziehen Sie den Schlauch heraus.");
        assert_eq!(alignment.unmatched, ["3"]);
    }
}

#[test]
fn one_file_may_translate_several_in_any_order() {
    let whole = ["wheels", "brakes", "drivetrain"].map(|name| chapter("de", name)).join("\n\n");
    let alignment = Alignment::new(manual("en"), documents("de", &[("handbuch.pdf", whole)]));
    assert_eq!(opposite(&alignment, "Pull out the inner tube"), "Ziehen Sie den Schlauch heraus.");
    assert!(
        alignment.beads.iter().filter(|bead| bead.pair().is_none()).count() == 1
            && alignment.unmatched.is_empty()
    );
}

#[test]
fn an_untranslated_passage_gives_no_pairs_and_an_omitted_one_no_false_ones() {
    let english = documents("en", &[("a", CHAPTERS.map(|name| chapter("en", name)).join("\n\n"))]);
    let mixed = documents("de", &[("a", [chapter("en", "brakes"), chapter("de", "wheels")].join("\n\n"))]);
    let alignment = Alignment::new(english, mixed);
    let wheels = chapter("en", "wheels");
    let pairs: Vec<_> = alignment.beads.iter().filter_map(Bead::pair).collect();
    assert!(pairs.len() >= 18 && pairs.iter().all(|(source, _)| wheels.contains(&source.text)), "{pairs:?}");
    assert!(alignment.beads.iter().filter(|bead| bead.is_untranslated()).count() >= 20);
}

/// Lines in two invented languages that share only their numbers.
fn invented(random: &mut fastrand::Rng, lines: usize) -> Vec<[String; 2]> {
    let word = |id: usize, letters: &str| -> String {
        let letters: Vec<char> = letters.chars().collect();
        [id % 7, id / 7 % 7, id / 49].iter().map(|&digit| letters[digit]).collect()
    };
    let mut line = || {
        let ids: Vec<usize> =
            (0..random.usize(3..20)).map(|_| (random.f32().powi(2) * 343.0) as usize).collect();
        let number = if random.u8(..8) == 0 { format!(" {}", random.u16(..)) } else { String::new() };
        ["bdfgklm", "αβγδεζη"]
            .map(|letters| ids.iter().map(|&id| word(id, letters)).collect::<Vec<_>>().join(" ") + &number)
    };
    (0..lines).map(|_| line()).collect()
}

fn align_lines(source: &[&str], target: &[&str]) -> Alignment {
    let side = |code: &str, lines: &[&str]| {
        let mut sentences = Sentences::new(language(code));
        sentences.add_lines("a", &lines.join("\n"));
        sentences
    };
    Alignment::new(side("fi", source), side("el", target))
}

#[test]
fn long_omissions_on_both_sides_are_bridged_without_a_pack() {
    let lines = invented(&mut fastrand::Rng::with_seed(5), 900);
    let without = |side: usize, gap: std::ops::Range<usize>| -> Vec<&str> {
        (0..lines.len()).map(|at| if gap.contains(&at) { "" } else { lines[at][side].as_str() }).collect()
    };
    let alignment = align_lines(&without(0, 100..250), &without(1, 500..700));
    let pairs: Vec<_> = alignment.beads.iter().filter_map(Bead::pair).collect();
    let right = pairs.iter().filter(|(source, target)| source.places == target.places).count();
    assert!(right >= 540 && pairs.len() <= 555, "{right} of {}", pairs.len());
}

#[test]
fn every_line_is_in_exactly_one_bead_whatever_the_input() {
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..40 {
        let lines = invented(&mut random, 30);
        let mut some = |side: usize| -> Vec<&str> {
            let odd = ["…", "-", "a", "文", "\u{200b}"];
            let line = |random: &mut fastrand::Rng| {
                if random.bool() { odd[random.usize(..5)] } else { &lines[random.usize(..30)][side] }
            };
            (0..random.usize(1..12)).map(|_| line(&mut random)).collect()
        };
        let (source, target) = (some(0), some(1));
        let beads = align_lines(&source, &target).beads;
        let places = |passages: Vec<_>| {
            passages
                .into_iter()
                .flatten()
                .flat_map(|passage: termhood_bilingual::Passage| passage.places)
                .collect::<Vec<_>>()
        };
        assert_eq!(
            places(beads.iter().map(|bead| bead.source.clone()).collect()),
            (1..=source.len()).collect::<Vec<_>>()
        );
        assert_eq!(
            places(beads.iter().map(|bead| bead.target.clone()).collect()),
            (1..=target.len()).collect::<Vec<_>>()
        );
        assert!(beads.iter().all(|bead| (0.0..=1.0).contains(&bead.confidence)));
    }
}

#[test]
fn compounds_and_terms_that_occur_once_get_their_equivalents() {
    let bitext = learn_manual("en", "de");
    for (term, equivalent) in [
        ("brake disc", "Bremsscheibe"),
        ("inner tube", "Schlauch"),
        ("torque wrench", "Drehmomentschlüssel"),
        ("chain link", "Kettenglied"),
        ("brake pads", "Bremsbelag"),
        ("brake", "Bremse"),
        ("disc", "Scheibe"),
        ("derailleur", "Schaltwerk"),
        ("saddle", ""),
    ] {
        assert_eq!(best(&bitext, term), equivalent, "{term}");
    }
    assert_eq!(best(&learn_manual("de", "en"), "Bremsflüssigkeit"), "brake fluid");
}

#[test]
fn other_translations_are_counted_and_places_slice_the_pairs() {
    let bitext = learn_manual("en", "de");
    let found = bitext.translations("tyre pressure");
    let counts: Vec<(&str, usize)> =
        found.equivalents.iter().map(|e| (e.text.as_str(), e.places.len())).collect();
    assert_eq!(counts, [("Reifendruck", 3), ("Luftdruck", 1)]);
    assert_eq!(found.others().map(|other| other.text.as_str()).collect::<Vec<_>>(), ["Luftdruck"]);
    for place in &found.equivalents[0].places {
        let (source, target) = bitext.pair(place.pair);
        assert_eq!(
            (&source[place.source.clone()], &target[place.target.clone()]),
            ("tyre pressure", "Reifendruck")
        );
    }
}

#[test]
fn loans_keep_their_endings_and_copied_commands_do_not_outvote_a_translation() {
    let pairs = [
        ("Edit the rules file.", "Bearbeiten Sie die Datei rules."),
        ("The rules file is short.", "Die Datei rules ist kurz."),
        ("Run make install now.", "Starten Sie jetzt make install."),
        ("Then make install copies it.", "Dann kopiert make install sie."),
        ("You can install the file.", "Sie können die Datei installieren."),
    ];
    let bitext = learn("en", "de", &pairs);
    assert_eq!(["rules file", "install"].map(|term| best(&bitext, term)), ["Datei rules", "installieren"]);
}

#[test]
fn a_misaligned_pair_gives_no_equivalent() {
    let alignment = Alignment::new(manual("en"), manual("de"));
    let mut pairs: Vec<_> = alignment
        .beads
        .iter()
        .filter_map(Bead::pair)
        .map(|(a, b)| (a.text.as_str(), b.text.as_str()))
        .collect();
    pairs.push((
        "Check the chain and the mudguard every week.",
        "Öl auf der Bremsscheibe verlängert den Bremsweg.",
    ));
    assert_eq!(best(&learn("en", "de", &pairs), "mudguard"), "");
}

#[test]
fn a_language_without_a_pack_or_spaces_works() {
    let pairs = [
        ("Open the file", "เปิดแฟ้ม"),
        ("Delete the file", "ลบแฟ้ม"),
        ("The file is large", "แฟ้มมีขนาดใหญ่"),
        ("Open the window", "เปิดหน้าต่าง"),
        ("Close the window", "ปิดหน้าต่าง"),
        ("The window is large", "หน้าต่างมีขนาดใหญ่"),
        ("Delete the picture", "ลบรูปภาพ"),
        ("Open the picture", "เปิดรูปภาพ"),
    ];
    let bitext = learn("en", "th", &pairs);
    assert_eq!(["file", "window"].map(|term| best(&bitext, term)), ["แฟ้ม", "หน้าต่าง"]);
}

#[test]
fn one_pair_is_enough_and_none_is_no_fault() {
    assert_eq!(
        best(
            &learn("en", "fr", &[("The hydraulic pump is new.", "La pompe hydraulique est neuve.")]),
            "hydraulic pump"
        ),
        "pompe hydraulique"
    );
    assert_eq!(best(&learn("en", "fr", &[]), "pump"), "");
    let long = "pump ".repeat(3000);
    let bitext = learn("en", "fr", &[("pump", ""), ("", "pompe"), (&long, &long)]);
    assert_eq!((best(&bitext, "pump").as_str(), bitext.overlong()), ("", 1));
}

#[test]
fn threads_change_nothing() {
    let lines = invented(&mut fastrand::Rng::with_seed(7), 600);
    let run = |threads: usize| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let [source, target] =
                [0, 1].map(|side| lines.iter().map(|line| line[side].as_str()).collect::<Vec<_>>());
            let bitext =
                learn("fi", "el", &source.iter().copied().zip(target.iter().copied()).collect::<Vec<_>>());
            (
                align_lines(&source, &target[40..]),
                ["bbb", "dbb", "fdb gbb"].map(|term| bitext.translations(term)),
            )
        })
    };
    assert_eq!(run(1), run(3));
}
