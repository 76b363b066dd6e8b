use crate::run::{Row, run_in, scratch};

const MANUAL: &str = r#"<html><head><title>Malting</title></head><body>
<nav><a href="a">Previous Chapter</a> <a href="b">Next Chapter</a></nav>
<h1>Drum Kilns</h1>
<p>A <dfn>kiln</dfn> is an oven that dries green malt with hot air. Kilns stop the germination of the green malt.
Most maltsters in Bavaria load a drum kiln by hand. The drum kiln turns the green malt while the kiln heats up.</p>
<p>Set <code>kiln_speed</code> before you run <code>roastctl</code>. Then run <code>roastctl</code> again.</p>
<p>Die Darre ist nicht mit dem Lüfter verbunden, und der Lüfter wird von der Steuerung geregelt.</p>
<p>Steeping is a separate topic treated elsewhere. During steeping the barley takes up water.</p>
<p>Permission is granted to copy this text under the GNU Free Documentation License, with no Invariant Sections.
The Invariant Sections are named in the license notice, as the license notice says under this License.</p>
</body></html>"#;

const GLOSSARY: &str = "<h1>Glossary</h1><dl><dt>Green Malt</dt><dd>Barley that has germinated and is not dried yet.</dd>\
    <dt>Rootlet</dt><dd>The first root of a germinating grain.</dd></dl>";

fn rows(arguments: &str) -> Vec<Row> {
    let files =
        [("manual.html", MANUAL), ("glossary.html", GLOSSARY), ("terms.txt", "Drum Kiln\nmash tun\nkiln\n")];
    run_in(scratch(&files).path(), arguments).succeeded().rows()
}

fn row<'a>(rows: &'a [Row], term: &str) -> &'a Row {
    rows.iter().find(|row| row["term"] == term).unwrap_or_else(|| panic!("no row for {term} in {rows:#?}"))
}

#[test]
fn the_key_concept_comes_first_with_its_definition_and_narrower_terms() {
    let rows = rows("glossary manual.html");
    assert_eq!((rows[0]["term"].as_str(), rows[0]["kind"].as_str()), ("kiln", "term"));
    assert_eq!(rows[0]["definition"], "A kiln is an oven that dries green malt with hot air.");
    assert_eq!(rows[0]["source"], "manual.html");
    assert_ne!(rows[0]["example"], rows[0]["definition"]);
    assert_eq!(row(&rows, "drum kiln")["broader"], "kiln");
}

#[test]
fn names_code_foreign_words_and_licence_text_need_all() {
    let (usual, all) = (rows("glossary manual.html"), rows("glossary manual.html --all"));
    for (term, kind) in
        [("Bavaria", "name"), ("roastctl", "code"), ("Lüfter", "foreign"), ("license notice", "term")]
    {
        assert!(usual.iter().all(|row| row["term"] != term), "{term}");
        assert_eq!(row(&all, term)["kind"], kind, "{term}");
    }
    assert!(
        all.iter().filter(|row| row["term"].starts_with("steep")).all(|row| row["definition"].is_empty())
    );
}

#[test]
fn the_authors_glossary_gives_the_definition_and_each_of_its_terms_is_listed() {
    let rows = rows("glossary manual.html glossary.html");
    let malt = row(&rows, "green malt");
    assert_eq!(malt["definition"], "Barley that has germinated and is not dried yet.");
    assert_eq!((malt["source"].as_str(), malt["example_source"].as_str()), ("glossary.html", "manual.html"));
    assert_eq!(row(&rows, "rootlet")["definition"], "The first root of a germinating grain.");
    assert_eq!(row(&rows, "rootlet")["example"], "");
}

#[test]
fn an_index_is_no_glossary_even_if_it_lists_the_word() {
    let index = r#"<dl><dt>glossary</dt><dd><a href="g.html">Where the words are explained</a></dd>
        <dt>drum kiln</dt><dd><a href="k.html">A tour of the malt house</a></dd></dl>"#;
    let folder = scratch(&[("manual.html", MANUAL), ("index.html", index)]);
    assert_eq!(
        run_in(folder.path(), "glossary manual.html index.html").succeeded().row("drum kiln")["definition"],
        ""
    );
}

#[test]
fn a_list_keeps_its_spelling_and_counts_inflected_forms() {
    let rows = rows("glossary manual.html --terms terms.txt");
    let counts: Vec<_> = rows.iter().map(|row| (row["term"].as_str(), row["frequency"].as_str())).collect();
    assert_eq!(counts, [("kiln", "6"), ("Drum Kiln", "3"), ("mash tun", "0")]);
}

#[test]
fn a_list_alone_is_arranged_in_its_own_order() {
    let rows = rows("glossary --terms terms.txt --lang en");
    let edges: Vec<_> = rows.iter().map(|row| (row["term"].as_str(), row["broader"].as_str())).collect();
    assert_eq!((edges[0], edges[2]), (("Drum Kiln", "kiln"), ("kiln", "")));
    run_in(scratch(&[]).path(), "glossary").fails_naming(&["SOURCE"]);
}

#[test]
fn extract_by_importance_has_the_same_order_and_keeps_its_own_columns() {
    let (glossary, extract) =
        (rows("glossary manual.html --top 3"), rows("extract manual.html --measure importance --top 3"));
    let column = |rows: &[Row], name: &str| rows.iter().map(|row| row[name].clone()).collect::<Vec<_>>();
    assert_eq!(column(&extract, "headword"), column(&glossary, "term"));
    assert_eq!(column(&extract, "score"), column(&glossary, "score"));
    assert_eq!(column(&extract, "kind"), ["term"; 3]);
}
