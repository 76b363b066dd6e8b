//! `lm train` and `lm score`. The arithmetic of these cases is checked in `termhood-lm`.

use crate::run::{argument, case, root, run_in, scratch};

fn close(found: &[String], expected: &[f64]) {
    assert_eq!(found.len(), expected.len());
    assert!(
        found.iter().zip(expected).all(|(f, e)| (f.parse::<f64>().unwrap() - e).abs() < 0.001),
        "{found:?}"
    );
}

#[test]
fn arpa_scoring() {
    let scores = case("arpa-scoring", "lm score model.arpa input.txt");
    close(&scores.column("log10"), &[-0.8239, -2.3222, -2.5051]);
    close(&scores.column("perplexity"), &[1.882, 5.944, 6.840]);
    close(
        &case("arpa-scoring", "lm score model.arpa input.txt --no-sentence-marks").column("log10")[..1],
        &[-0.7447],
    );
}

#[test]
fn arpa_dialects() {
    for name in ["spaces", "preamble-padded", "no-unk", "zero-start", "crlf"] {
        close(
            &case("arpa-dialects", &format!("lm score ok-{name}.arpa input.txt")).column("log10"),
            &[-0.8239],
        );
    }
    for name in ["bad-cut-short.arpa", "bad-decimal-comma.arpa"] {
        run_in(&root().join("tests/cases/arpa-dialects"), &format!("lm score {name} input.txt"))
            .fails_naming(&[name, "line"]);
    }
}

#[test]
fn small_corpora_get_fixed_discounts_and_both_file_forms_score_alike() {
    for (name, notice) in [
        ("kn-tiny-corpus", "orders 2 and 3"),
        ("kn-no-singletons", "fixed discounts"),
        ("lm-reserved-tokens", "fixed discounts"),
    ] {
        let folder = scratch(&[]);
        let [arpa, binary] = ["m.arpa", "m.lm"].map(|file| {
            let model = argument(folder.path().join(file));
            case(name, &format!("lm train input.txt --tokenised -o {model}")).notes(&[notice]);
            case(name, &format!("lm score {model} input.txt")).column("log10")
        });
        close(&arpa, &binary.iter().map(|score| score.parse().unwrap()).collect::<Vec<_>>());
    }
}

#[test]
fn a_model_of_lemmas_knows_other_inflections() {
    let folder =
        scratch(&[("a.txt", "The kilns burned the bricks."), ("b.txt", "the kiln burns the brick\n")]);
    let unknown = |flags: &str| {
        run_in(folder.path(), &format!("lm train a.txt {flags}")).succeeded();
        run_in(folder.path(), "lm score m.lm b.txt").succeeded().column("unknown").remove(0)
    };
    assert_eq!([unknown("-o m.lm"), unknown("--forms -o m.lm")], ["0", "3"]);
}
