//! Each fault gets a message that names its cause.

use crate::run::{argument, root, run_in, scratch};

#[test]
fn faults_are_named() {
    let folder = scratch(&[
        ("a.txt", "We melted the copper in a furnace. We melted the zinc in a furnace."),
        ("broken.jsonl", "{\"text\": \"The kiln is hot.\"}\n{\"text\": \n"),
        ("seeds.tsv", "copper\tmetal\n"),
        ("absent.tsv", "osmium\tmetal\n"),
        ("empty.tsv", ""),
        ("model.bin", "termhood ranker 1\nnonsense"),
    ]);
    let faults: [(&str, &[&str]); 16] = [
        ("extract missing.txt", &["missing.txt"]),
        ("extract broken.jsonl", &["broken.jsonl", "line 2"]),
        ("extract a.txt --measure magic", &["magic", "c-value"]),
        ("extract a.txt --pattern NOUNS+", &["NOUNS"]),
        ("extract a.txt --pattern (NOUN", &["brackets"]),
        ("extract a.txt --lang 12345", &["12345"]),
        ("extract a.txt -o out.doc", &["out.doc", "xlsx"]),
        ("extract a.txt -o nowhere/out.tsv", &["nowhere"]),
        ("extract a.txt --model model.bin", &["model.bin", "cut short"]),
        ("extract a.txt --model seeds.tsv", &["seeds.tsv", "not a termhood"]),
        ("classify a.txt --seeds seeds.tsv --category gas", &["gas", "metal"]),
        ("classify a.txt --seeds absent.tsv", &["osmium", "none of the seeds"]),
        ("classify a.txt --seeds absent.tsv --method knn", &["osmium", "none of the seeds"]),
        ("classify a.txt --seeds empty.tsv", &["no seeds"]),
        ("classify a.txt --seeds seeds.tsv --window 0", &["window"]),
        ("similar a.txt --term osmium", &["osmium"]),
    ];
    for (arguments, causes) in faults {
        run_in(folder.path(), arguments).fails_naming(causes);
    }
}

#[test]
fn labels_one_class() {
    let folder = scratch(&[]);
    let model = folder.path().join("model.bin");
    let arguments = format!("train input.txt --labels labels.tsv -o {}", argument(model.clone()));
    run_in(&root().join("tests/cases/labels-one-class"), &arguments)
        .fails_naming(&["2 of 5 labels matched nothing"]);
    assert!(!model.exists());
}

#[test]
fn output_never_replaces_an_input_a_document_or_filled_in_seeds() {
    let (text, seeds) = ("We melted the copper in a furnace.", "term\tcategory\ncopper\tmetal\n");
    let tabbed = format!("{text} {text}\t{text}");
    let folder = scratch(&[("d/a.txt", text), ("b.txt", text), ("c.txt", &tabbed), ("s.tsv", seeds)]);
    run_in(folder.path(), "add p d").succeeded();
    let refused = [
        ("classify d --seeds s.tsv -o ./s.tsv", "an input"),
        ("extract -o b.txt d", "a document"),
        ("extract -o c.txt d", "a document"),
        ("lm train d -o d/a.txt", "a document"),
        ("suggest d -o s.tsv", "categories"),
        ("extract d -o s.tsv", "categories"),
        ("lm train p -o p/decisions.sqlite", "a project"),
    ];
    for (arguments, reason) in refused {
        run_in(folder.path(), arguments).fails_naming(&["not replaced", reason]);
    }
    assert_eq!(std::fs::read_to_string(folder.path().join("s.tsv")).unwrap(), seeds);
    // Its own list may be replaced, and is not read as a document.
    run_in(folder.path(), "extract d -o d/terms.txt").succeeded();
    run_in(folder.path(), "extract d -o d/terms.txt").succeeded().notes(&["terms.txt", "termhood wrote"]);
}

#[test]
fn the_exact_column_name_wins_and_a_choice_between_synonyms_is_refused() {
    let text = "We melted the copper in a furnace.";
    let folder = scratch(&[
        ("a.txt", text),
        ("a.csv", "term,type,category\ncopper,noun,metal\n"),
        ("b.csv", "term,type,domain\ncopper,noun,metal\n"),
    ]);
    assert_eq!(
        run_in(folder.path(), "classify a.txt --seeds a.csv").succeeded().row("copper")["category"],
        "metal"
    );
    run_in(folder.path(), "classify a.txt --seeds b.csv").fails_naming(&["b.csv", "several columns"]);
}
