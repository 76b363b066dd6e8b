//! `align`, and `glossary --to`.

use crate::run::{Outcome, argument, root, run_in, scratch};

const ENGLISH: &str =
    "The pump has 3 valves & a <filter>.\n\nThe motor drives the pump.\nIt needs 230 V.\nISO 9906\n";
const GERMAN: &str =
    "Die Pumpe hat 3 Ventile & einen <Filter>.\nDer Motor treibt die Pumpe an und braucht 230 V.\nISO 9906\n";

fn in_example(arguments: &str) -> Outcome {
    run_in(&root().join("examples/bicycle"), arguments)
}

#[test]
fn lines_keep_their_numbers_and_their_text() {
    let folder = scratch(&[("a.txt", ENGLISH), ("b.txt", GERMAN)]);
    let aligned =
        run_in(folder.path(), "align a.txt --translation b.txt --lang en --to de --sentences").succeeded();
    assert!(aligned.out.starts_with("source\ttarget\tconfidence\tsource_lines\ttarget_lines\t"));
    assert_eq!(aligned.column("source_lines"), ["1", "3,4", "5"]);
    assert_eq!(aligned.column("target_lines"), ["1", "2", "3"]);
    assert_eq!(aligned.column("note"), ["", "", "untranslated"]);
}

#[test]
fn a_memory_has_only_translations_and_escapes_them() {
    let folder = scratch(&[("a.txt", ENGLISH), ("b.txt", GERMAN)]);
    let tmx = run_in(
        folder.path(),
        "align a.txt --translation b.txt --lang en --to de-CH --sentences --format tmx",
    )
    .succeeded()
    .out;
    assert!(
        tmx.contains("<seg>The pump has 3 valves &amp; a &lt;filter&gt;.</seg>")
            && tmx.contains("xml:lang=\"de-CH\"")
    );
    assert_eq!(tmx.matches("<tu>").count(), 2);
}

#[test]
fn languages_are_detected_even_in_one_folder_and_omissions_are_named() {
    let apart = in_example("align en --translation de").succeeded();
    apart.notes(&["detected German", "omitted: 1"]);
    let omitted: Vec<_> = apart.rows().into_iter().filter(|row| row["note"] == "omitted").collect();
    assert!(omitted[0]["source"].starts_with("Our dealers") && omitted[0]["target"].is_empty());
    assert_eq!(
        in_example("align . --translation . --lang en --to de").succeeded().column("target"),
        apart.column("target")
    );
}

#[test]
fn mistakes_are_named_and_another_tools_memory_is_kept() {
    in_example("align en --translation de --lang de --to en").fails_naming(&["--lang and --to"]);
    in_example("align en --translation en").fails_naming(&["both in en"]);
    in_example("align en --translation de --format tbx2").fails_naming(&["tmx"]);
    in_example("align en --translation missing").fails_naming(&["missing"]);
    let folder = scratch(&[("client.tmx", "<tmx><header creationtool=\"OmegaT\"/></tmx>")]);
    let to = |name: &str| format!("align en --translation de -o {}", argument(folder.path().join(name)));
    in_example(&to("client.tmx")).fails_naming(&["not replaced"]);
    for _ in 0..2 {
        in_example(&to("own.tmx")).succeeded().notes(&["pairs written"]);
    }
}

#[test]
fn documents_and_their_memory_give_the_same_equivalents() {
    let folder = scratch(&[]);
    let memory = argument(folder.path().join("memory.tmx"));
    in_example(&format!("align en --translation de -o {memory}")).succeeded();
    for sources in ["en --translation de".to_string(), format!("en --translation {memory}"), memory] {
        let glossary = in_example(&format!("glossary {sources} --lang en --to de --all")).succeeded();
        assert_eq!(glossary.row("brake pad")["equivalent"], "Bremsbelag");
        assert_eq!(glossary.row("tyre pressure")["other_equivalents"], "Luftdruck (1)");
        assert!(glossary.number("brake lever", "equivalent_confidence") > 0.9);
    }
}

#[test]
fn each_language_has_its_columns_and_a_persons_equivalent_stays_first() {
    let table = "en\tde\tfr\nThe pump is old.\tDie Pumpe ist alt.\tLa pompe est vieille.\nCheck the pump.\tPrüfen Sie die Pumpe.\tVérifiez la pompe.\n";
    let folder = scratch(&[
        ("memory.tsv", table),
        ("terms.txt", "pump\nvalve\n"),
        ("base.tsv", "en\tde\npump\tFörderer\n"),
    ]);
    let run = |more: &str| run_in(folder.path(), &format!("glossary memory.tsv --lang en {more}"));
    let both = run("--to de --to fr --terms terms.txt").succeeded();
    assert_eq!(
        (both.column("equivalent"), both.column("equivalent_fr")),
        (vec!["Pumpe".into(), "".into()], vec!["pompe".into(), "".into()])
    );
    let kept = run("--to de --terms base.tsv").succeeded().row("pump");
    assert_eq!((kept["equivalent"].as_str(), kept["other_equivalents"].as_str()), ("Förderer", "Pumpe (2)"));
    run("--to sv").fails_naming(&["no translated segments from en to sv"]);
    in_example("glossary en --to de").fails_naming(&["--translation"]);
}

#[test]
fn unrelated_documents_are_not_paired_in_silence() {
    in_example("align en/wheels.md --translation de/brakes.md").succeeded().notes(&["fit badly"]);
    assert!(
        !in_example("align en/brakes.md --translation de/brakes.md").succeeded().err.contains("fit badly")
    );
}
