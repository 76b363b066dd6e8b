//! Term bases and glossaries as other tools and people keep them.

use rust_xlsxwriter::{Format, Workbook, Worksheet};
use termhood_read::Options;
use termhood_termbase::list::ListKind::{self, Base, Labels, Seeds, Terms};
use termhood_termbase::list::{Listed, read_base};
use termhood_termbase::{Concept, Gender, PartOfSpeech, Role};

fn try_read(name: &str, bytes: impl AsRef<[u8]>, kind: ListKind, language: &str) -> Result<Listed, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    read_base(&path, kind, &Options::default().language(language)).map_err(|error| error.to_string())
}

fn read(name: &str, bytes: impl AsRef<[u8]>, kind: ListKind) -> Listed {
    try_read(name, bytes, kind, "en").unwrap()
}

fn terms(listed: &Listed) -> Vec<&str> {
    listed.entries.iter().map(|entry| entry.row.term.as_str()).collect()
}

/// The terms in order of language and text, with `!` before those that are deprecated.
fn outline(concept: &Concept) -> String {
    let mut terms: Vec<_> = concept.terms.iter().collect();
    terms.sort_by_key(|term| (&term.language, &term.text));
    let mark = |is_allowed| if is_allowed { "" } else { "!" };
    terms
        .iter()
        .map(|term| format!("{}:{}{}", term.language, mark(term.is_allowed()), term.text))
        .collect::<Vec<_>>()
        .join(" ")
}

fn tbx(entries: &str) -> String {
    format!("<martif xml:lang=\"en\"><text><body>{entries}</body></text></martif>")
}

fn workbook(rows: &[&str], edit: impl FnOnce(&mut Worksheet)) -> Vec<u8> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    for (y, row) in (0..).zip(rows) {
        sheet.write_row(y, 0, row.split(',')).unwrap();
    }
    edit(sheet);
    workbook.save_to_buffer().unwrap()
}

#[test]
fn one_concept_reads_alike_from_every_format() {
    let tbx = tbx(r#"<termEntry id="7"><langSet xml:lang="eng">
        <tig><term>allen wrench</term><termNote type="usageStatus">Forbidden</termNote></tig>
        <ntig><termGrp><term>hex key</term></termGrp><descrip type="definition">A tool.</descrip></ntig></langSet>
        <langSet xml:lang="DE"><tig><term>Inbus</term></tig></langSet></termEntry>"#);
    let multiterm = r#"<mtf><conceptGrp><concept>7</concept><languageGrp><language type="English" lang="EN"/>
        <descripGrp><descrip type="Definition">A tool.</descrip></descripGrp>
        <termGrp><term>allen wrench</term><descripGrp><descrip type="Status">do not use</descrip></descripGrp></termGrp>
        <termGrp><term>hex key</term></termGrp></languageGrp>
        <languageGrp><language type="German"/><termGrp><term>Inbus</term></termGrp></languageGrp></conceptGrp></mtf>"#;
    let skos = r#"@prefix s: <http://www.w3.org/2004/02/skos/core#> . <urn:termhood:en:concept:7> s:prefLabel "Inbus"@de, "hex key"@en ;
        s:hiddenLabel "allen wrench"@en ; s:scopeNote "deprecated term: allen wrench"@en ; s:definition "A tool."@en ."#;
    let wide = ["ID,Deutsch,Term (en):,Do not use,Definition EN", "7,Inbus,hex key,allen wrench,A tool."];
    let long = "id;language;term;status;definition\n7;en;hex key;preferred;A tool.\n7;en;allen wrench;obsolete;\n7;de;Inbus;;";
    for (name, bytes) in [
        ("a.tbx", tbx.into_bytes()),
        ("a.xml", multiterm.into()),
        ("a.ttl", skos.into()),
        ("wide.csv", wide.join("\n").into()),
        ("wide.xlsx", workbook(&wide, |_| {})),
        ("long.csv", long.into()),
    ] {
        let listed = read(name, bytes, Base);
        assert_eq!((terms(&listed)[0], &listed.ignored), ("hex key", &Vec::new()), "{name}");
        let [concept] = &listed.into_terminology().concepts[..] else { panic!("{name}: not one concept") };
        assert_eq!(outline(concept), "de:Inbus en:!allen wrench en:hex key", "{name}");
        assert_eq!(
            (concept.id.as_str(), concept.definition("en").unwrap().text.as_str()),
            ("7", "A tool."),
            "{name}"
        );
    }
}

#[test]
fn statuses_in_plain_words_are_decisions() {
    let table = "term,status\nhex key,Admitted\ncheater bar,forbidden\nshim,proposed";
    let decisions: Vec<_> =
        read("a.csv", table, Labels).entries.iter().map(|entry| entry.row.decision).collect();
    assert_eq!(decisions, [Some(true), Some(false), None]);
    assert_eq!(terms(&read("a.csv", table, Seeds)), ["hex key", "shim"]);
    let replaced = read("a.csv", "term,status,use instead\nmanhole,deprecated,inspection port", Base);
    assert_eq!(outline(&replaced.entries[0].concept), "en:inspection port en:!manhole");
    let paired = read("a.csv", "English,Status,German,Status\nvalve,preferred,Klappe,verboten", Base);
    assert_eq!(outline(&paired.entries[0].concept), "de:!Klappe en:valve");
}

#[test]
fn a_word_may_be_right_for_one_concept_and_wrong_for_another() {
    let entry = |status| {
        format!(
            r#"<termEntry><langSet xml:lang="en"><tig><term>boom</term><termNote type="administrativeStatus">{status}</termNote></tig></langSet></termEntry>"#
        )
    };
    let listed = read("a.tbx", tbx(&(entry("deprecated") + &entry("preferred"))), Labels);
    assert_eq!((listed.entries.len(), listed.entries[0].row.decision), (1, Some(true)));
    assert!(listed.ignored[0].contains("deprecates `boom`"));
}

#[test]
fn the_exact_region_comes_first() {
    let tbx = tbx(r#"<termEntry><langSet xml:lang="en-US"><tig><term>hood</term></tig></langSet>
        <langSet xml:lang="en-GB"><tig><term>bonnet</term></tig></langSet></termEntry>"#);
    for (name, text) in [("a.tbx", tbx.as_str()), ("a.csv", "en-US,en_GB\nhood,bonnet")] {
        let listed = try_read(name, text, Terms, "en-GB").unwrap();
        assert_eq!((terms(&listed), listed.entries[0].row.variants.len()), (vec!["bonnet"], 0), "{name}");
        assert_eq!(outline(&listed.entries[0].concept), "en-GB:bonnet en-US:hood");
        assert_eq!(terms(&read(name, text, Terms)), ["hood"]);
        assert!(try_read(name, text, Terms, "fr").unwrap_err().contains("en-GB"));
    }
}

#[test]
fn translations_are_found_under_their_usual_headers() {
    for (text, expected) in [
        ("location,source,target,id,fuzzy\n,crop tool,Zuschnitt,,False", "en:crop tool und:Zuschnitt"),
        ("Japanese,English\n軸受,ball bearing", "en:ball bearing ja:軸受"),
        ("Benennung (de):;Englisch:\nSattel;saddle", "de:Sattel en:saddle"),
        ("account\tKonto; Zugang\tin a ledger\n", "en:account und:Konto und:Zugang"),
    ] {
        let listed = read("a.csv", text, Base);
        assert_eq!((listed.entries.len(), outline(&listed.entries[0].concept).as_str()), (1, expected));
    }
}

#[test]
fn remarks_in_brackets_are_not_part_of_the_term() {
    let listed =
        read("a.txt", "net present value (NPV)\ncharge (verb)\nbank (finance)\niron (III)\nvalve\0\n", Terms);
    assert_eq!(terms(&listed)[3..], ["iron (III)", "valve"]);
    let [value, charge, bank, ..] = &listed.entries[..] else { panic!() };
    assert!(value.row.variants.is_empty());
    let known = read("a.txt", "net present value (NPV)", ListKind::Known);
    assert_eq!(known.entries[0].row.variants, ["net present value", "NPV"]);
    assert_eq!(value.concept.terms[1].role, Role::Abbreviation);
    assert_eq!(charge.concept.terms[0].part_of_speech, Some(PartOfSpeech::Verb));
    assert_eq!(bank.concept.terms[0].notes, ["finance"]);
    assert_eq!(terms(&read("a.csv", "net present value (NPV),yes", Labels)), ["net present value"]);
    let german = read("a.csv", "en,de\naccount,Konto (n.)", Base);
    assert_eq!(german.entries[0].concept.headword("de").unwrap().gender, Some(Gender::Neuter));
}

#[test]
fn a_merged_cell_holds_for_each_of_its_rows() {
    let bytes =
        workbook(&["term,category", "Valves,", "ball valve,", "check valve,", "gear pump,pump"], |sheet| {
            sheet.merge_range(1, 0, 1, 1, "Valves", &Format::new()).unwrap();
            sheet.merge_range(2, 1, 3, 1, "valve", &Format::new()).unwrap();
        });
    let listed = read("a.xlsx", bytes, Seeds);
    let categories: Vec<_> =
        listed.entries.iter().map(|entry| entry.row.category.as_deref().unwrap()).collect();
    assert_eq!(categories, ["valve", "valve", "pump"]);
    assert_eq!(listed.ignored, ["the heading across row 2"]);
}

#[test]
fn a_note_beside_the_table_is_named_and_left() {
    for (row, column) in [(0, 4), (1, 2), (2, 5)] {
        let bytes = workbook(&["term,decision", "pump,accept", "next day,reject"], |sheet| {
            sheet.write(row, column, "Checked on Monday").unwrap();
        });
        let listed = read("a.xlsx", bytes, Labels);
        assert_eq!(terms(&listed), ["pump", "next day"]);
        assert_eq!(listed.ignored, [format!("the text beside the table in row {}", row + 1)]);
    }
}

#[test]
fn what_is_not_read_is_named() {
    let listed = read("a.csv", "term,Owner,broader\npump,Sales,Machine\nmachine,,", Terms);
    assert_eq!(listed.ignored, ["the column `Owner`"]);
    assert_eq!(listed.entries[0].other, [("Owner".to_owned(), "Sales".to_owned())]);
    assert_eq!(listed.entries[0].concept.broader, [listed.entries[1].concept.id.clone()]);

    let tbx = tbx(
        r#"<termEntry><admin type="customerSubset">Acme</admin><langSet xml:lang="en"><tig><term>pump</term>
        <termNote type="administrativeStatus">soon</termNote></tig></langSet></termEntry>
        <termEntry><langSet xml:lang="de"><tig><term>Ventil</term></tig></langSet></termEntry>"#,
    );
    assert_eq!(
        read("a.tbx", tbx, Terms).ignored,
        [
            "the field `customerSubset`",
            "the value `soon` of the field `administrativeStatus`",
            "the entries with no term in en (1)"
        ]
    );
}
