use super::{Desk, Rows, rows};

const TECHNICAL: [&str; 8] = ["clinker", "kiln", "slag", "mortar", "gypsum", "grout", "binder", "alumina"];
const EVERYDAY: [&str; 6] = ["family", "school", "house", "music", "city", "game"];

fn pairs(words: &'static [&str]) -> impl Iterator<Item = String> {
    words.iter().flat_map(|a| words.iter().filter(move |b| a != *b).map(move |b| format!("{a} {b}")))
}

/// A text whose terms are made of rare words, and labels for every second phrase.
fn desk() -> Desk {
    let desk = Desk::new();
    let phrases = || pairs(&TECHNICAL).map(|p| (p, "accept")).chain(pairs(&EVERYDAY).map(|p| (p, "reject")));
    desk.write(
        "text.txt",
        phrases().map(|(phrase, _)| format!("The {phrase} is good. ")).collect::<String>(),
    );
    let labels: String =
        phrases().step_by(2).map(|(phrase, decision)| format!("{phrase},{decision}\n")).collect();
    desk.write("labels.csv", format!("term,decision\n{labels}"));
    desk.write(
        "gold.txt",
        pairs(&TECHNICAL).chain(TECHNICAL.map(String::from)).collect::<Vec<_>>().join("\n"),
    );
    desk.write("new.txt", "The kiln slag is hot. The school music is loud. The grout cures quickly.");
    desk
}

fn score(table: &Rows, term: &str) -> f64 {
    table.iter().find(|row| row[0] == term).unwrap_or_else(|| panic!("{term} in {table:?}"))[1]
        .parse()
        .unwrap()
}

#[test]
fn an_svm_is_trained_judged_and_applied_to_another_text() {
    let desk = desk();
    let [_, notes] = desk.run("train text.txt --lang en --method svm --labels labels.csv -o svm.bin", 0);
    assert!(
        notes.contains("43 labels") && notes.contains("accepting everything: precision 0.651"),
        "{notes}"
    );
    let ranked = desk.table("extract new.txt --lang en --model svm.bin --all");
    assert!(score(&ranked, "kiln slag") > 0.7 && score(&ranked, "school music") < 0.3, "{ranked:?}");
    assert!(ranked.iter().all(|row| !["hot", "quickly"].contains(&&*row[0])), "only noun phrases");

    desk.refuses("extract new.txt --lang fr --model svm.bin", "trained on `en`");
    desk.refuses("extract new.txt --lang en --model svm.bin --explain", "an SVM");
    desk.refuses("train text.txt --lang en --labels labels.csv --model svm.bin -o x", "trained further");
    desk.refuses("train text.txt --lang nl --method svm --labels labels.csv -o x", "--reference");
    desk.write("cut.bin", &desk.read("svm.bin")[..200]);
    desk.refuses("extract new.txt --lang en --model cut.bin", "cut short");
}

#[test]
fn too_few_labels_train_a_model_but_give_no_estimate() {
    let desk = desk();
    desk.write("few.csv", "term,decision\nkiln slag,accept\nschool music,reject\n");
    let [_, notes] = desk.run("train new.txt --lang en --method svm --labels few.csv -o svm.bin", 0);
    assert!(notes.contains("too few labels"), "{notes}");
    let ranked = desk.table("extract new.txt --lang en --model svm.bin --all");
    assert!(score(&ranked, "kiln slag") > score(&ranked, "school music"));
}

#[test]
fn the_guidelines_remove_rows_and_change_no_others() {
    let desk = Desk::new();
    desk.write("text.txt", "The desired viscosity needs CaO powder. The rotary kiln burns the C3S clinker.");
    let all = desk.table("extract text.txt --lang en --all");
    let kept = desk.table("extract text.txt --lang en --all --foo-guidelines");
    assert!(kept.iter().all(|row| all.contains(row)) && kept.iter().any(|row| row[0] == "rotary kiln"));
    for term in ["desired viscosity", "CaO powder", "C3S clinker"] {
        assert!(all.iter().any(|row| row[0] == term) && kept.iter().all(|row| row[0] != term), "{term}");
    }
}

#[test]
fn a_domain_model_favours_its_own_phrases_and_judges_unseen_ones() {
    let desk = Desk::new();
    desk.write(
        "new.txt",
        "We saw the binder slag and the slag binder. They sold the feldspar shale in the city.",
    );
    let [cement, rock] = ["binder slag", "feldspar shale"].map(|phrase| {
        let sentence = |n: u32| {
            let filler: String =
                [n % 24, 14, n / 24, 10].iter().map(|&at| char::from(b'a' + at as u8)).collect();
            format!("The {filler} is in the {}. ", if n.is_multiple_of(8) { phrase } else { &filler })
        };
        desk.write("collection.txt", (0..480).map(sentence).collect::<String>());
        desk.run("lm train collection.txt --lang en -o domain.lm", 0);
        let ranked = desk.table("extract new.txt --lang en --all --domain-model domain.lm");
        assert!(ranked.iter().all(|row| (0.0..=1.0).contains(&row[1].parse::<f64>().unwrap())));
        ["binder slag", "feldspar shale", "slag binder"].map(|term| score(&ranked, term))
    });
    assert!(cement[0] > rock[0] && rock[1] > cement[1], "{cement:?} against {rock:?}");
    // Neither collection holds this phrase, but one holds its words.
    assert!(cement[2] > 0.0 && cement[2] != rock[2]);
}

#[test]
fn the_study_keeps_foos_proportions_in_a_small_corpus() {
    let desk = desk();
    let results = desk.table("study termhood text.txt --lang en --gold gold.txt -o out");
    let precision = |row: usize| results[row][1].parse::<f64>().unwrap();
    assert!((precision(0) - 0.613).abs() < 0.03 && precision(1) > 0.9, "{results:?}");
    assert_eq!(desk.text("out/report.html").matches("<svg").count(), 4);
    desk.write("other.txt", "rotor blade\nnacelle\n");
    desk.refuses("study termhood text.txt --lang en --gold other.txt", "too few");
}

#[test]
fn the_unlabelled_study_gives_a_sheet_that_train_reads_once_filled_in() {
    let desk = desk();
    desk.run("study termhood text.txt --lang en -o out", 0);
    let sheet = desk.text("out/phrases.tsv");
    assert!(rows(&sheet).iter().all(|row| row[1].is_empty()));
    let fill = |line: &str| match TECHNICAL.iter().any(|word| line.starts_with(word)) {
        true => line.replacen("\t\t", "\taccept\t", 1) + "\n",
        false => line.replacen("\t\t", "\treject\t", 1) + "\n",
    };
    desk.write("filled.tsv", sheet.lines().map(fill).collect::<String>());
    let [_, notes] = desk.run("train text.txt --lang en --method svm --labels filled.tsv -o svm.bin", 0);
    assert!(notes.contains(&format!("your {} labels", rows(&sheet).len())), "{notes}");
}

/// The fixture holds both its language models, so only lemmas could move its scores.
#[test]
fn an_svm_of_format_1_scores_as_it_did() {
    let desk = desk();
    desk.write("svm.bin", include_bytes!("../fixtures/svm-1.bin"));
    let ranked = desk.table("extract new.txt --lang en --model svm.bin --all");
    for (term, expected) in [("kiln slag", 0.9667), ("school music", 0.0588)] {
        assert!((score(&ranked, term) - expected).abs() < 1e-3, "{ranked:?}");
    }
}

/// Other features would give the same weights another meaning, and need a new version of the format.
#[test]
fn a_ranker_of_format_1_scores_as_it_did() {
    let desk = desk();
    desk.write("ranker.bin", include_bytes!("../fixtures/ranker-1.bin"));
    let ranked = desk.table("extract new.txt --lang en --model ranker.bin --all");
    for (term, expected) in [("kiln slag", 0.803), ("school music", 0.001), ("grout", 0.808)] {
        assert!((score(&ranked, term) - expected).abs() < 0.03, "{ranked:?}");
    }
}

/// It names its features, so each must keep its meaning.
#[test]
fn a_ranker_of_format_2_scores_as_it_did() {
    let desk = desk();
    desk.write("ranker.bin", include_bytes!("../fixtures/ranker-2.bin"));
    let ranked = desk.table("extract new.txt --lang en --model ranker.bin --all");
    for (term, expected) in [("kiln slag", 0.895), ("school music", 0.166), ("grout", 0.971)] {
        assert!((score(&ranked, term) - expected).abs() < 0.03, "{ranked:?}");
    }
}
