//! Candidates and their counts. A test named after a folder of `tests/cases` checks its `expect.md`.

use crate::run::{Outcome, argument, case, root, run_in, scratch};

fn all(name: &str) -> Outcome {
    case(name, "extract input.txt --all")
}

fn of_text(text: &str, flags: &str) -> Outcome {
    run_in(scratch(&[("a.txt", text)]).path(), format!("extract a.txt --all {flags}").trim_end()).succeeded()
}

fn both(first: &'static str, second: &'static str) -> impl Fn(&str) -> bool {
    move |term| term.contains(first) && term.contains(second)
}

#[test]
fn acronym_long_form() {
    let listed = all("acronym-long-form");
    for pair in [
        ["SS", "stainless steel"],
        ["FEM", "finite element method"],
        ["PLC", "programmable logic controller"],
    ] {
        let together = |row: &crate::run::Row| {
            [[0, 1], [1, 0]].iter().any(|&[a, b]| row["term"] == pair[a] && row["variants"] == pair[b])
        };
        assert!(listed.rows().iter().any(together), "{pair:?} in\n{}", listed.out);
    }
    assert_eq!(listed.row("Sweden")["variants"], "");
    listed.no_term(|term| term.contains(['(', ')']));
}

#[test]
fn boundaries_punctuation() {
    all("boundaries-punctuation")
        .lists(&[("drive shaft", 2), ("oil pump", 2), ("E. coli strain", 1)])
        .no_term(both("shaft", "oil"))
        .no_term(both("pump", "gasket"))
        .no_term(both("gasket", "filter"))
        .no_term(|term| term.contains("--") || term.contains([';', ',']));
}

#[test]
fn conllu_ranges() {
    let listed = case("conllu-ranges", "extract input.conllu --all");
    listed.lists(&[("fuel pump", 2), ("water pumps", 1), ("leak", 1)]);
    assert_eq!(case("conllu-ranges", "concordance input.conllu --term #").rows().len(), 1);
}

#[test]
fn cvalue_nested() {
    let listed = case("cvalue-nested", "extract input.txt --terms terms.txt --measure c-value");
    listed.lists(&[
        ("lithium ion battery", 3),
        ("sodium ion battery", 1),
        ("ion battery", 6),
        ("rear axle", 2),
    ]);
    let scores = [
        ("lithium ion battery", 4.755),
        ("sodium ion battery", 1.585),
        ("ion battery", 4.0),
        ("rear axle", 0.0),
        ("rear axle housing", 3.170),
        ("solid state drive", 1.585),
    ];
    for (term, score) in scores {
        assert!((listed.number(term, "score") - score).abs() < 0.001, "{term}");
    }
}

#[test]
fn cvalue_single_word() {
    let listed = case("cvalue-single-word", "extract input.txt --all --measure c-value");
    listed.lists(&[("clinker", 4), ("gypsum", 1)]);
    assert!(listed.number("clinker", "score") > listed.number("gypsum", "score").max(0.0));
}

#[test]
fn digits_in_terms() {
    all("digits-in-terms")
        .lists(&[("CD28 receptor", 2), ("CD4 receptor", 1), ("p53 protein", 2), ("5-lipoxygenase", 2)])
        .lacks(&["CD receptor", "2019", "12.5"]);
}

#[test]
fn empty_docs() {
    let listed = case("empty-docs", "extract docs --all");
    assert_eq!(listed.lists(&[("steam turbine", 2)]).number("steam turbine", "documents"), 1.0);
    assert!(case("empty-docs", "extract docs/no-terms.txt").notes(&["no terms"]).rows().is_empty());
    for file in ["blank", "empty", "bom-only"] {
        run_in(&root().join("tests/cases/empty-docs/docs"), &format!("extract {file}.txt"))
            .fails_naming(&["no text"]);
    }
}

#[test]
fn encodings() {
    for file in ["utf8", "utf8-cr", "utf8-bom-crlf", "utf16le", "utf16be", "windows-1252"] {
        case("encodings", &format!("extract docs/{file}.txt --all")).lists(&[("façade panel", 2)]);
    }
    let listed = case("encodings", "extract docs --all");
    listed.lists(&[("façade panel", 12)]).no_term(|term| term.contains(['\u{feff}', '\u{fffd}', '\0', '\r']));
    assert_eq!(listed.number("façade panel", "documents"), 6.0);
}

#[test]
fn huge_line() {
    let listed = case("huge-line", "extract input.txt.gz --all --examples");
    listed.lists(&[("rotor blade", 30000), ("guide vane", 30000), ("tail cone", 1)]);
    assert!(listed.column("example").iter().all(|example| (10..1000).contains(&example.len())));
}

#[test]
fn hyphen_compounds() {
    all("hyphen-compounds")
        .lists(&[("rack-and-pinion drive", 2), ("self-levelling screed", 2)])
        .lacks(&["and-pinion drive"])
        .no_term(|term| term.starts_with('-') || term.ends_with('-'));
}

#[test]
fn hyphen_variants() {
    all("hyphen-variants").lists(&[("heat-affected zone", 3)]).no_term(both("weld", "porosity"));
}

#[test]
fn lemma_damage() {
    let kept = [
        "sensor data",
        "social media",
        "fluid mechanics",
        "invasive species",
        "contact lens",
        "natural gas",
        "ball bearing",
    ];
    let damaged = [
        "sensor datum",
        "social medium",
        "fluid mechanic",
        "invasive specie",
        "contact len",
        "natural ga",
        "ball bear",
    ];
    all("lemma-damage").lists(&kept.map(|term| (term, 2))).lacks(&damaged);
}

#[test]
fn ligatures() {
    all("ligatures")
        .lists(&[("fiber laser", 2), ("heat flux", 2), ("diffusion coefficient", 2)])
        .no_term(|term| !term.is_ascii());
}

#[test]
fn line_end_hyphen() {
    all("line-end-hyphen").lists(&[("combustion chamber", 3), ("low-pressure turbine", 3)]).lacks(&[
        "lowpressure turbine",
        "combus-tion chamber",
        "tion chamber",
    ]);
}

#[test]
fn multibyte_offsets() {
    for width in [0, 1, 7, 30, 500] {
        let found = case(
            "multibyte-offsets",
            &format!("concordance input.txt --term pressure~vessel --width {width}"),
        );
        assert_eq!(found.column("offset"), ["125", "244"]);
    }
}

#[test]
fn nfd_accents() {
    all("nfd-accents")
        .lists(&[("Bézier curve", 3), ("Schrödinger equation", 2)])
        .lacks(&["zier curve", "dinger equation"]);
}

#[test]
fn pdf_mixed_folder() {
    case("pdf-mixed-folder", "extract docs --all")
        .lists(&[("gear pump", 2)])
        .notes(&["no-text.pdf", "cut-short.pdf"]);
    run_in(&root().join("tests/cases/pdf-mixed-folder"), "extract docs --strict")
        .fails_naming(&["cut-short.pdf"]);
    assert_eq!(case("pdf-mixed-folder", "concordance docs --term gear~pumps").column("page"), ["1", "1"]);
}

#[test]
fn pdf_word_gaps() {
    case("pdf-word-gaps", "extract input.pdf --all").lists(&[("water filter", 3)]).lacks(&[
        "waterfilter",
        "ater filter",
        "lter",
    ]);
}

#[test]
fn pubmed_xml() {
    let listed = case("pubmed-xml", "extract input.xml --all");
    listed.lists(&[("bile acid", 4), ("CO2 uptake", 1), ("β-oxidation", 1)]);
    listed.no_term(|term| ["example", "results", "acid liver"].iter().any(|word| term.contains(word)));
    assert_eq!(
        case("pubmed-xml", "concordance input.xml --term bile~acid").column("document"),
        ["1", "1", "1", "2"]
    );
}

#[test]
fn single_short_doc() {
    case("single-short-doc", "extract input.txt").lists(&[("hydraulic accumulator", 1), ("relief valve", 1)]);
    case("single-short-doc", "extract input.txt --min-frequency 2").notes(&["2 times", "--min-frequency"]);
}

#[test]
fn stop_words() {
    case("stop-words", "extract input.txt --all --stop-words stop.txt")
        .lists(&[("angle of attack", 2), ("vitamin A", 2)])
        .lacks(&["angle of", "of attack"])
        .no_term(|term| ["embodiment", "figure", "claim"].iter().any(|word| term.contains(word)));
}

#[test]
fn symbols_in_terms() {
    let counts = [
        ("C++ compiler", 2),
        ("C# compiler", 1),
        ("C compiler", 1),
        ("Ca2+ channel", 2),
        ("R&D budget", 2),
        ("A* search", 1),
        ("poly(A) tail", 1),
    ];
    all("symbols-in-terms").lists(&counts);
    case("symbols-in-terms", "extract input.txt --terms terms.txt")
        .lists(&counts)
        .lists(&[("tail (long", 0)]);
}

#[test]
fn variants_are_one_entry() {
    let text = "The wind farm is new. Two wind farms were built. A windfarm was sold. The Wind-Farm is old.\n\
                The colour filter is red. We sold color filters. A colour filter broke.\n\nWIND FARMS\n\n\
                We counted vortices. A vortex formed. The vortex died.";
    let listed = of_text(text, "");
    listed.lists(&[("wind farms", 5), ("colour filter", 3), ("vortex", 3)]);
    assert_eq!(listed.row("colour filter")["variants"], "color filters");
}

#[test]
fn look_alikes_stay_apart() {
    let text = "People with AIDS use hearing aids. We measured TNF-α and TNF-β. IL-1 and IL-2 rose, but IL2 fell. \
                The CAT gene of the cat was cloned. They stood around a round table.";
    let listed = of_text(text, "");
    listed.lists(&[("TNF-α", 1), ("TNF-β", 1), ("IL-1", 1)]);
    let terms = listed.column("term");
    assert!(["AIDS", "aids", "CAT", "cat"].iter().all(|term| terms.contains(&term.to_string())), "{terms:?}");
    assert!(listed.rows().iter().any(|row| row["term"].starts_with("IL") && row["frequency"] == "2"));
}

#[test]
fn no_term_crosses_a_heading_item_or_cell_but_one_may_cross_a_wrapped_line() {
    let text = "Gear pump\nOil filter\n\nparts\tsteel casing\n\nThe mechanic took out and cleaned the relief\nvalve of the engine.";
    of_text(text, "")
        .lists(&[("relief valve", 1), ("steel casing", 1)])
        .no_term(both("pump", "oil"))
        .no_term(both("parts", "steel"));
}

#[test]
fn patterns_replace_the_languages_own() {
    let listed = of_text(
        "The hot kiln and the angle of attack were logged.",
        "--pattern ADJ~NOUN --pattern NOUN~\"of\"~NOUN",
    );
    let mut terms = listed.column("term");
    terms.sort();
    assert_eq!(terms, ["angle of attack", "hot kiln"]);
}

#[test]
fn a_list_gets_one_row_for_each_entry_as_it_is_written() {
    let folder = scratch(&[
        ("a.txt", "T cells and a T cell show CD28-mediated growth."),
        ("t.txt", "t cell\nT CELLS\nT cells\nCD28\nB cell\n"),
    ]);
    let listed = run_in(folder.path(), "extract a.txt --terms t.txt --measure frequency").succeeded();
    assert_eq!(listed.column("term"), ["CD28", "T CELLS", "T cells", "t cell", "B cell"]);
    assert_eq!(listed.column("frequency"), ["1", "1", "1", "1", "0"]);
}

#[test]
fn every_measure_puts_terms_of_the_example_near_the_top() {
    let measures = "learned frequency tf-idf c-value c-value-offset nc-value basic combo-basic weirdness keyness \
                    domain-pertinence domain-consensus lm-ratio";
    let mut lists = Vec::new();
    for measure in measures.split_whitespace() {
        let listed =
            run_in(&root(), &format!("extract examples/brewing --top 40 --measure {measure}")).succeeded();
        let scores: Vec<f64> = listed.column("score").iter().map(|score| score.parse().unwrap()).collect();
        assert!(scores.len() == 40 && scores.is_sorted_by(|a, b| a >= b), "{measure}");
        assert!(
            listed
                .forms()
                .iter()
                .any(|term| term.contains("malt") || term.contains("wort") || term.contains("tun")),
            "{measure}"
        );
        assert!(!lists.contains(&listed.out), "{measure} repeats another");
        lists.push(listed.out);
    }
}

#[test]
fn the_default_list_is_the_likely_top_and_can_be_explained() {
    let [default, all] = ["--explain", "--all"]
        .map(|flag| run_in(&root(), &format!("extract examples/brewing {flag}")).succeeded());
    assert!(
        default.rows().len() * 2 < all.rows().len()
            && all.column("term").starts_with(&default.column("term"))
    );
    assert!(default.number("lauter tun", "score") > 0.5 && all.number("steady temperature", "score") < 0.5);
    assert!(default.row("lauter tun")["explanation"].contains("(+"));
}

#[test]
fn a_reference_of_ones_own_makes_its_words_ordinary() {
    let weirdness = |flags: &str| {
        run_in(&root(), &format!("extract examples/brewing --all --measure weirdness{flags}"))
            .succeeded()
            .number("wort", "score")
    };
    assert!(weirdness("") > 100.0 && weirdness(" --reference examples/brewing") < 10.0);
}

#[test]
fn the_same_text_in_four_formats_gives_nearly_the_same_top_100() {
    let top = |format: &str| {
        let file = argument(root().join("crates/read/tests/fixtures/same-text/pumps").with_extension(format));
        run_in(&root(), &format!("extract {file} --top 100")).succeeded().column("term")
    };
    let plain = top("txt");
    for format in ["docx", "html", "pdf"] {
        assert!(top(format).iter().filter(|term| plain.contains(term)).count() >= 95, "{format}");
    }
}

#[test]
fn a_word_in_a_heading_of_capitals_joins_the_short_form_or_the_ordinary_word() {
    let folder = scratch(&[
        (
            "d/a.txt",
            "REPORT ON THE GALE\n\nBLADE\n\nThe blade is long.\n\nWHAT AIDS IS\n\nWe study AIDS and hearing aids.",
        ),
        ("d/b.txt", "We joined GALE last year."),
    ]);
    let listed = run_in(folder.path(), "extract d --all").succeeded();
    listed.lists(&[("GALE", 2), ("blade", 2)]);
    assert!(
        listed.rows().iter().any(|row| row["term"] == "AIDS" && row["frequency"] == "2"),
        "{}",
        listed.out
    );
}

#[test]
fn a_roman_one_may_end_a_term_and_classical_plurals_are_folded() {
    let text = "Cardiac troponin I was raised. The metastasis grew, and new metastases appeared.";
    let folder = scratch(&[("a.txt", text)]);
    run_in(folder.path(), "extract a.txt --all").succeeded().lists(&[("troponin I", 1), ("metastasis", 2)]);
}
