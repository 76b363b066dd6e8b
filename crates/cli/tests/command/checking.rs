//! `check` and `compare`.

use crate::run::{Outcome, run_in, scratch};

const BASE: &str = "en,de,deprecated,forbidden translation,do not translate\n\
                    account,Konto,,Account,\n\
                    savings account,Sparkonto,,,\n\
                    check valve,Rückschlagventil,clack valve,,\n\
                    gearbox,Getriebe,gear box,,\n\
                    Ledgerly,,,,yes\n";

fn memory(pairs: &[(&str, &str)]) -> String {
    let unit = |(source, target): &(&str, &str)| {
        format!(
            "<tu><tuv xml:lang=\"en\"><seg>{source}</seg></tuv><tuv xml:lang=\"de\"><seg>{target}</seg></tuv></tu>\n"
        )
    };
    format!(
        "<tmx version=\"1.4\"><header srclang=\"en\"/><body>\n{}</body></tmx>",
        pairs.iter().map(unit).collect::<String>()
    )
}

fn outline(outcome: &Outcome, columns: &[&str]) -> Vec<String> {
    let line = |row: &crate::run::Row| {
        columns.iter().map(|&column| row[column].as_str()).collect::<Vec<_>>().join("; ")
    };
    outcome.rows().iter().map(line).collect()
}

fn findings(outcome: &Outcome) -> Vec<String> {
    outline(outcome, &["finding", "found", "expected", "place"])
}

#[test]
fn deprecated_terms_are_found_in_any_inflection() {
    let text = "The gearboxes are new.\nBoth clack valves leak near the gear box.\nSee clack_valve.txt.";
    let folder = scratch(&[("base.csv", BASE), ("a.txt", text), ("clean.txt", "The check valve is new.")]);
    let outcome = run_in(folder.path(), "check a.txt --base base.csv --lang en").succeeded();
    assert_eq!(
        findings(&outcome),
        ["deprecated; clack valves; check valve; line 2", "deprecated; gear box; gearbox; line 2"]
    );
    assert_eq!(outcome.column("text")[0], "Both clack valves leak near the gear box.");

    let failed = run_in(folder.path(), "check a.txt --base base.csv --lang en --fail");
    assert!(!failed.ok && failed.out == outcome.out);
    run_in(folder.path(), "check clean.txt --base base.csv --lang en --fail").succeeded();
    run_in(folder.path(), "check a.txt --base base.csv --lang en -o report.html").succeeded();
    assert!(
        std::fs::read_to_string(folder.path().join("report.html")).unwrap().contains("<mark>gear box</mark>")
    );
}

#[test]
fn a_translation_needs_an_approved_equivalent() {
    let memory = memory(&[
        ("Open two accounts.", "Eröffnen Sie zwei Konten."),
        ("Enter the account number.", "Geben Sie die Kontonummer ein."),
        ("A savings account earns interest.", "Ein Sparkonto bringt Zinsen."),
        ("Close the account.", "Schließen Sie den Zugang."),
        ("Close the savings account.", "Schließen Sie das Konto."),
        ("Delete the accounts.", "Löschen Sie die Accounts."),
        ("Start Ledgerly now.", "Starten Sie jetzt Hauptbüchlein."),
    ]);
    let folder = scratch(&[("base.csv", BASE), ("memory.tmx", &memory)]);
    for flags in ["--lang en --to de", "--lang en"] {
        assert_eq!(
            findings(
                &run_in(folder.path(), &format!("check memory.tmx --base base.csv {flags}")).succeeded()
            ),
            [
                "missing-translation; ; Konto; segment 4, line 5",
                "missing-translation; ; Sparkonto; segment 5, line 6",
                "deprecated; Accounts; Konto; segment 6, line 7",
                "missing-translation; ; Ledgerly; segment 7, line 8",
            ]
        );
    }
}

#[test]
fn a_project_is_a_term_base() {
    let memory = memory(&[("Close the account.", "Schließen Sie den Zugang.")]);
    let labels = "en,de,decision\naccount,Konto,accept\n";
    let folder = scratch(&[("a.txt", "Open an account."), ("labels.csv", labels), ("memory.tmx", &memory)]);
    run_in(folder.path(), "add p a.txt --lang en").succeeded();
    run_in(folder.path(), "decide p --from labels.csv").succeeded();
    assert_eq!(
        run_in(folder.path(), "check memory.tmx --base p --lang en").succeeded().column("expected"),
        ["Konto"]
    );
}

#[test]
fn a_check_that_could_find_nothing_says_so() {
    let folder =
        scratch(&[("base.csv", BASE), ("plain.txt", "pump\nvalve\n"), ("a.txt", "The pump is new.")]);
    run_in(folder.path(), "check a.txt --base base.csv --lang en --to de")
        .fails_naming(&["no segments", "align"]);
    run_in(folder.path(), "check a.txt --base base.csv --lang fr")
        .fails_naming(&["base.csv", "de", "--lang"]);
    run_in(folder.path(), "check a.txt --lang en -o report.tbx").fails_naming(&["html"]);
    run_in(folder.path(), "check a.txt --base plain.txt --lang en")
        .succeeded()
        .notes(&["deprecates no term"]);
}

#[test]
fn rarer_spellings_are_findings_and_plurals_are_not() {
    let text = "Tick the check box. Clear both check boxes. The checkbox is grey.\n\
                The color is red. The colors fade. Pick a colour.\n\
                We use JavaScript here. The JavaScript runs. Our Javascript is slow.\n\
                The setup is done. We set up the pumps. The pump runs.\n\
                Use the command line. Leave the command line. Add a command-line option.";
    let folder = scratch(&[("a.txt", text)]);
    assert_eq!(
        outline(
            &run_in(folder.path(), "check a.txt --lang en").succeeded(),
            &["finding", "found", "expected", "expected_count"]
        ),
        [
            "spelling; checkbox; check box; 2",
            "spelling; colour; color; 2",
            "spelling; Javascript; JavaScript; 2"
        ]
    );
}

#[test]
fn a_term_translated_in_two_ways_is_found() {
    let verbs = [
        ("Open", "Öffnen"),
        ("Close", "Schließen"),
        ("Delete", "Löschen"),
        ("Move", "Verschieben"),
        ("Copy", "Kopieren"),
        ("Check", "Prüfen"),
    ];
    let mut pairs = Vec::new();
    for (number, (english, german)) in verbs.into_iter().enumerate() {
        let folder = if number < 4 { "den Ordner" } else { "das Verzeichnis" };
        for (noun, translation) in [
            ("the folder", folder),
            ("the file", "die Datei"),
            ("the files", "die Dateien"),
            ("the image", "das Bild"),
        ] {
            pairs.push((format!("{english} {noun}."), format!("{german} Sie {translation}.")));
        }
    }
    let pairs: Vec<_> = pairs.iter().map(|(source, target)| (source.as_str(), target.as_str())).collect();
    let folder = scratch(&[("memory.tmx", &memory(&pairs))]);
    let outcome = run_in(folder.path(), "check memory.tmx --lang en --to de").succeeded();
    assert_eq!(
        outline(&outcome, &["term", "finding", "found", "expected"]),
        ["folder; inconsistent-translation; Verzeichnis; Ordner"; 2]
    );
}

#[test]
fn compare_lists_new_dropped_risen_and_fallen_terms() {
    let text = |counts: &[(&str, usize)]| {
        let sentences = |&(term, count): &(&str, usize)| {
            format!("We inspect the {term} and then we leave.\n").repeat(count)
        };
        counts.iter().map(sentences).collect::<String>()
    };
    let old = text(&[("steam turbine", 4), ("heat exchanger", 2), ("relief valve", 14), ("check box", 5)]);
    let new = text(&[("solar inverter", 4), ("heat exchangers", 14), ("relief valve", 2), ("checkbox", 5)]);
    let folder = scratch(&[("old.txt", &old), ("new.txt", &new)]);
    let outcome = run_in(folder.path(), "compare old.txt new.txt --lang en").succeeded();
    let changes = outline(&outcome, &["term", "change", "old_frequency", "frequency", "source"]);
    for expected in [
        "solar inverter; new; 0; 4; new.txt",
        "steam turbine; dropped; 4; 0; old.txt",
        "heat exchanger; rose; 2; 14; new.txt",
        "relief valve; fell; 14; 2; old.txt",
    ] {
        assert!(changes.iter().any(|change| change == expected), "{expected} in {changes:?}");
    }
    assert!(!outcome.column("term").iter().any(|term| term.starts_with("check")), "{changes:?}");
    for version in ["old.txt", "new.txt"] {
        run_in(folder.path(), &format!("add p {version} --lang en")).succeeded();
    }
    let added = run_in(folder.path(), "status p --new").succeeded().row("solar inverter");
    assert_eq!(added, outcome.row("solar inverter"));
    assert!(run_in(folder.path(), "compare old.txt old.txt --lang en").succeeded().rows().is_empty());
}
