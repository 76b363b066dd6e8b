//! `classify`, `similar` and `suggest`.

use crate::run::{Outcome, case, root, run_in, scratch};

const METHODS: [&str; 2] = ["--method knn --k 1", "--method combined"];

#[track_caller]
fn assert_categories(listed: &Outcome, expected: &[(&str, &str)]) {
    for (term, category) in expected {
        assert_eq!(listed.row(term)["category"], *category, "`{term}` in\n{}", listed.out);
    }
}

#[test]
fn seeds_case_plural() {
    for method in METHODS {
        let listed =
            case("seeds-case-plural", &format!("classify input.txt --seeds seeds.tsv --all {method}"));
        assert_categories(
            &listed,
            &[("nickel wire", "metal"), ("copper wire", "metal"), ("acetone vapour", "solvent")],
        );
        assert!(!listed.notes(&["several categories", "ethanol vapour"]).err.contains("left out:"));
    }
}

#[test]
fn seeds_spreadsheet() {
    let files = ["sep-line.csv", "utf8-bom-comma.csv", "1252-semicolon.csv", "utf16-tab.txt"];
    let outcomes = files
        .map(|file| case("seeds-spreadsheet", &format!("classify input.txt --all --seeds seeds-{file}")));
    assert!(
        outcomes.iter().all(|outcome| (&outcome.out, &outcome.err) == (&outcomes[0].out, &outcomes[0].err))
    );
    outcomes[0].notes(&["metal 2/2, solvent 2/2"]);
    assert_categories(
        &outcomes[0],
        &[("1,4-dioxane", "solvent"), ("pétrole", "solvent"), ("hexane", "solvent"), ("nickel", "metal")],
    );
}

#[test]
fn vectors_no_context() {
    for method in ["knn", "combined"] {
        let listed = case(
            "vectors-no-context",
            &format!("classify input.txt --seeds seeds.tsv --all --method {method}"),
        );
        assert_categories(listed.notes(&["osmium"]), &[("bismuth", ""), ("nickel", "metal")]);
        assert_eq!(listed.err.contains("k is reduced from 25 to 4"), method == "knn");
    }
}

#[test]
fn vectors_repeatable() {
    let metrics = ["cosine", "euclidean", "city-block", "correlation"]
        .map(|metric| format!("--k 1 --ordered --metric {metric}"));
    for method in METHODS.into_iter().chain(metrics.iter().map(String::as_str)) {
        let classify = |sources: &str| {
            case("vectors-repeatable", &format!("classify {sources} --seeds seeds.tsv --all {method}"))
        };
        let listed = classify("docs/a.txt docs/b.txt --threads 1");
        assert_categories(
            &listed,
            &[("nickel", "metal"), ("cobalt", "metal"), ("toluene", "solvent"), ("hexane", "solvent")],
        );
        assert_eq!(listed.out, classify("docs/b.txt docs/a.txt --threads 3").out);
    }
}

#[test]
fn equation_1_sums_the_nearest_seeds_of_the_category_and_windows_have_a_side() {
    // To its left `gamma` has the contexts of both seeds of category a; to its right, those of the seed of b.
    let text = "red alpha up\n\nred beta up\n\nblue delta down\n\nred gamma down";
    let folder =
        scratch(&[("a.txt", text), ("t.txt", "gamma\n"), ("s.tsv", "alpha\ta\nbeta\ta\ndelta\tb\n")]);
    let score = |flags: &str| {
        let listed = run_in(
            folder.path(),
            &format!("classify a.txt --terms t.txt --seeds s.tsv --category a --window 1 {flags}"),
        );
        listed.succeeded().number("gamma", "score")
    };
    for (flags, expected) in [
        ("--direction left --k 3", 2.0),
        ("--direction left --k 1", 1.0),
        ("--direction right --k 3", 0.0),
        ("--k 3", 1.0),
    ] {
        assert!((score(flags) - expected).abs() < 0.01, "{flags}");
    }
}

#[test]
fn only_ordered_windows_tell_word_order() {
    let folder = scratch(&[("a.txt", "red green alpha\n\ngreen red beta"), ("t.txt", "alpha\nbeta\n")]);
    let cosine = |flags: &str| {
        run_in(folder.path(), &format!("similar a.txt --terms t.txt --term alpha {flags}"))
            .succeeded()
            .number("beta", "score")
    };
    assert!(cosine("--method knn") > 0.99 && cosine("--ordered").abs() < 0.2);
}

#[test]
fn background_documents_add_contexts_if_they_hold_enough_terms() {
    let files = [
        ("a.txt", "red alpha\n\nblue beta\n\ngamma"),
        ("more.txt", "blue gamma"),
        ("t.txt", "alpha\nbeta\ngamma\n"),
        ("s.tsv", "alpha\ta\nbeta\tb\n"),
    ];
    let folder = scratch(&files);
    let gamma = |flags: &str| {
        run_in(
            folder.path(),
            &format!("classify a.txt --terms t.txt --seeds s.tsv --k 1 --background more.txt {flags}"),
        )
        .succeeded()
        .row("gamma")
    };
    assert_eq!(
        (gamma("--min-terms 1")["category"].as_str(), gamma("--min-terms 1")["frequency"].as_str()),
        ("b", "1")
    );
    assert_eq!(gamma("--min-terms 2")["category"], "");
}

#[test]
fn the_example_is_sorted_from_twelve_seeds() {
    let listed = run_in(&root(), "classify examples/brewing --seeds examples/seeds.tsv").succeeded();
    assert_categories(
        &listed,
        &[
            ("crystal malt", "ingredient"),
            ("lauter tun", "equipment"),
            ("lautering", "process"),
            ("acetaldehyde", "fault"),
        ],
    );
    assert!(listed.row("lauter tun")["nearest_seeds"].starts_with("mash tun"));
    assert!(listed.column("category").contains(&"none".to_string()));
}

#[test]
fn positive_examples_alone_find_more_like_them() {
    let folder = scratch(&[("s.txt", "mash tun\nbrew kettle\nbright tank\n")]);
    let seeds = crate::run::argument(folder.path().join("s.txt"));
    let listed = run_in(&root(), &format!("classify examples/brewing --seeds {seeds}")).succeeded();
    assert_categories(&listed, &[("lauter tun", "match"), ("ale yeast", "none"), ("diacetyl", "none")]);
}

#[test]
fn a_mislabelled_seed_is_named() {
    let seeds = std::fs::read_to_string(root().join("examples/seeds.tsv")).unwrap()
        + "crystal malt\tingredient\nwheat malt\tequipment\n";
    let folder = scratch(&[("s.tsv", &seeds)]);
    let seeds = crate::run::argument(folder.path().join("s.tsv"));
    let table =
        run_in(&root(), &format!("classify examples/brewing --seeds {seeds} --check-seeds")).succeeded();
    assert_eq!(table.column("doubtful"), ["wheat malt (looks like ingredient)", "", "", ""]);
}

#[test]
fn similar_terms_and_suggestions() {
    let similar = run_in(&root(), "similar examples/brewing --term Mash~Tuns --top 5").succeeded();
    assert!(similar.forms().contains(&"lauter tun".to_string()));
    similar.lacks(&["mash tun"]);
    let suggested = run_in(&root(), "suggest examples/brewing --top 12").succeeded().column("term");
    // Three terms with one head would teach little more than one.
    assert!(
        suggested.len() == 12 && suggested.iter().filter(|term| term.ends_with("malt")).count() < 3,
        "{suggested:?}"
    );
}

#[test]
fn a_projects_decisions_are_its_seeds() {
    let folder = scratch(&[(
        "d.csv",
        "term,decision,category\ncopper,accept,metal\nacetone,accept,solvent\nnickel,reject,solvent\n",
    )]);
    let documents = crate::run::argument(root().join("tests/cases/vectors-repeatable/docs"));
    run_in(folder.path(), &format!("add p {documents}")).succeeded();
    run_in(folder.path(), "decide p --from d.csv").succeeded();
    assert_categories(
        &run_in(folder.path(), "classify p").succeeded(),
        &[("nickel", "metal"), ("hexane", "solvent")],
    );
    run_in(folder.path(), &format!("classify {documents}")).fails_naming(&["--seeds"]);
}

#[test]
fn categories_start_from_their_names() {
    let listed = case("seeds-case-plural", "classify input.txt --all --categories metal,vapour");
    assert_categories(&listed, &[("copper wire", "metal"), ("acetone vapour", "vapour")]);
    listed.notes(&["`metal` has no seed"]);
}
