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
