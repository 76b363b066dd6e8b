//! Term bases written by the command, and read back by it.

use crate::run::{argument, case, root, run_in, scratch};

/// Exports a case's list, and returns the file's text and its terms as the command reads them back.
fn round_trip(name: &str, extension: &str) -> (String, Vec<String>) {
    let folder = scratch(&[]);
    let file = argument(folder.path().join("terms").with_extension(extension));
    case(name, &format!("extract input.txt --terms terms.txt -o {file}"));
    let mut terms = case(name, &format!("extract input.txt --terms {file}")).column("term");
    terms.sort();
    (String::from_utf8_lossy(&std::fs::read(file.replace('~', " ")).unwrap()).into_owned(), terms)
}

#[test]
fn csv_formula_cells() {
    for extension in ["csv", "xlsx"] {
        let (text, terms) = round_trip("csv-formula-cells", extension);
        assert_eq!(
            terms,
            ["+5V rail", "-OH group", "2,4-dinitrophenol", "=> operator", "@media rule", "OCT4"]
        );
        if extension == "csv" {
            assert!(text.contains("'=> operator is the arrow."), "{text}");
            assert!(
                text.split([',', '\n'])
                    .all(|cell| !cell.trim_start_matches('"').starts_with(['=', '+', '-', '@']))
            );
        }
    }
}

#[test]
fn tbx_escaping() {
    for extension in ["tbx", "tbx3"] {
        let (text, terms) = round_trip("tbx-escaping", extension);
        assert_eq!(terms, ["3/4\" pipe", "<110> direction", "AT&T protocol"]);
        assert!(
            text.contains("is bent") && !text.contains(['\u{b}', '\u{c}', '\u{2}']) && !text.contains("&#"),
            "{text}"
        );
    }
}

#[test]
fn tbx_import_shapes() {
    let folder = scratch(&[(
        "a.txt",
        "The check valves and the non-return valve protect the impeller and the gasket.",
    )]);
    for file in ["v2-tig.tbx", "v2-ntig.tbx", "v3.tbx"] {
        let base = argument(root().join("tests/cases/tbx-import-shapes").join(file));
        let mut terms =
            run_in(folder.path(), &format!("extract a.txt --terms {base}")).succeeded().column("term");
        terms.sort();
        assert_eq!(terms, ["check valve", "impeller", "non-return valve"]);
        let new = run_in(folder.path(), &format!("extract a.txt --all --exclude {base}")).succeeded();
        new.lists(&[("gasket", 1)]).lacks(&["check valves", "non-return valve", "impeller"]);
    }
}

#[test]
fn entries_carry_an_example_a_definition_and_a_vector() {
    let listed = run_in(&root(), "extract examples/brewing --examples").succeeded();
    let row = listed.row("hydrometer");
    assert_eq!(
        row["definition"],
        "A hydrometer is an instrument that measures the specific gravity of a liquid."
    );
    assert!(row["example"].contains("hydrometer") && row["source"].ends_with("2-cellar.txt"));
    assert_eq!(listed.row("brew kettle")["definition"], "");
    let vectors = run_in(&root(), "extract examples/brewing --top 3 --format vec").succeeded().out;
    assert!(vectors.starts_with("3 ") && vectors.lines().count() == 4);
}

#[test]
fn a_comparison_is_no_definition() {
    let text =
        "The kiln is the most costly part of a plant. Clinker refers to the lumps that leave the kiln.";
    let listed = run_in(scratch(&[("a.txt", text)]).path(), "extract a.txt --all --examples").succeeded();
    assert_eq!(listed.row("kiln")["definition"], "");
    assert!(listed.row("clinker")["definition"].contains("lumps"));
}

#[test]
fn evaluate_counts_variants_and_leaves_seeds_out() {
    let ranked = "term\tscore\tvariants\nkiln\t3\tkilns\nthing\t2\t\nmill\t1\t\n";
    let folder = scratch(&[
        ("r.tsv", ranked),
        ("g.tsv", "term\tcategory\nKiln\ta\nmill\ta\nsilo\ta\nthing\tb\n"),
        ("s.txt", "kiln\n"),
    ]);
    let scores = run_in(folder.path(), "evaluate r.tsv --gold g.tsv --category a --precision-at 2")
        .succeeded()
        .rows()
        .remove(0);
    assert_eq!([&scores["listed"], &scores["ap"], &scores["p_2"]], ["4", "0.5", "0.5"]);
    let scores = run_in(folder.path(), "evaluate r.tsv --gold g.tsv --category a --seeds s.txt")
        .succeeded()
        .rows()
        .remove(0);
    assert_eq!([&scores["listed"], &scores["gold"], &scores["f1"]], ["3", "2", "0.4"]);
}

#[test]
fn a_long_form_heads_its_short_form_unless_that_is_commoner() {
    let defined = "We used the finite element method (FEM) on the beam.";
    let folder = scratch(&[("a.txt", defined), ("b.txt", "The FEM is quick. The FEM is exact.")]);
    let kinds = |sources: &str| {
        let base =
            run_in(folder.path(), &format!("extract {sources} --lang en --all --format tbx")).succeeded().out;
        ["abbreviation", "fullForm"].map(|kind| base.contains(&format!("\"termType\">{kind}<")))
    };
    assert_eq!([kinds("a.txt"), kinds("a.txt b.txt")], [[true, false], [false, true]]);
}
