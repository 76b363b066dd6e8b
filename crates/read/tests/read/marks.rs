//! Structure marks, and markup that must not change words.

use super::*;

/// Each mark as its kind and text, and then each index term.
fn marks_of(document: &Document) -> Vec<String> {
    let marks = document.marks.iter().map(|mark| format!("{:?} {}", mark.kind, &document.text[mark.range()]));
    marks.chain(document.index_terms.iter().map(|term| format!("index {term}"))).collect()
}

#[track_caller]
fn assert_read(name: &str, bytes: impl AsRef<[u8]>, text: &[&str], marks: &[&str]) {
    let (_folder, path) = written(name, bytes);
    let document = documents(&path).remove(0);
    assert_eq!(paragraphs(&document.text), text);
    assert_eq!(marks_of(&document), marks);
}

#[track_caller]
fn assert_valve(name: &str) {
    let document = documents(&fixture(name)).remove(0);
    let sentence = "The steel pipe feeds the check valve with α-amylase over 5 m2.";
    let mut found = paragraphs(&document.text);
    found[2..].sort();
    assert_eq!(found, ["Wärmepumpe", sentence, "A gear pump", "It holds chromium.", "насос"], "{name}");
    let marks = marks_of(&document);
    for mark in
        ["Heading(1) Wärmepumpe", "Emphasis steel", "Cell(1) насос", "Cell(2) A gear pump", "Link gear pump"]
    {
        assert!(marks.iter().any(|found| found == mark), "{name} lacks {mark}: {marks:?}");
    }
    assert!(name.ends_with("rtf") || document.index_terms == ["enzyme"], "{name}: {marks:?}");
}

#[test]
fn word_processors_give_the_same_words_and_marks() {
    ["fodt", "odt", "docx", "rtf"]
        .into_iter()
        .for_each(|format| assert_valve(&format!("markup/valve.{format}")));
}

#[test]
#[ignore = "needs LibreOffice"]
fn old_office_files_read_like_new_ones() {
    assert_valve("markup/valve.doc");
    let [old, new] = ["ppt.gz", "pptx"]
        .map(|format| documents(&fixture(&format!("office/slides.{format}"))).remove(0).text);
    assert_eq!(old, new);
}

#[test]
fn html_is_marked_by_its_elements_and_classes() {
    let page = include_str!("../fixtures/typed/marked.html");
    let text = [
        "Prev",
        "The gear pump",
        "Note",
        "Click OK … or run pump.",
        "Seal",
        "A ring.",
        "It leaks.",
        "Vane",
        "A blade",
        "a",
        "b",
        "Home > Docs > Pumps",
        "rotor, Parts",
    ];
    let marks = [
        "Furniture Prev",
        "Heading(2) The gear pump",
        "Emphasis gear",
        "Label OK",
        "Code pump",
        "Term Seal",
        "Definition A ring.\n\nIt leaks.",
        "Term Vane",
        "Definition A blade",
        "Term blade",
        "Cell(1) a",
        "Cell(3) b",
        "Furniture Home > Docs > Pumps",
        "Link Home",
        "Link Docs",
        "Link Pumps",
        "Furniture rotor, Parts",
        "IndexTerm rotor",
    ];
    assert_read("a.html", page, &text, &marks);
}

#[test]
fn html_markup_leaves_words_whole() {
    let page = include_str!("../fixtures/typed/words.html");
    assert_read("a.html", page, &["A gear pump moves 10^3 m3 of β-glucan to 避難.", "Or two.", "Yes"], &[]);
}

#[test]
fn markdown_has_definition_lists_notes_and_formulas() {
    let source = include_str!("../fixtures/typed/pump.md");
    let text = ["Pump", "A gear pump … costs $5 or $6.", "Seal", "A ring.", "Or two."];
    assert_read(
        "a.md",
        source,
        &text,
        &["Heading(2) Pump", "Code gear", "Term Seal", "Definition A ring.", "Emphasis ring"],
    );
}

#[test]
fn docbook_and_dita_are_marked() {
    let docbook = include_str!("../fixtures/typed/docbook.xml");
    let text = [
        "Acme pumps",
        "Use",
        "Gear pumps run prime from … File … Open.",
        "Or two.",
        "Plan",
        "Seal",
        "A ring.",
    ];
    let marks = [
        "Heading(0) Acme pumps",
        "Heading(1) Use",
        "Term Gear",
        "Code prime",
        "Label File",
        "Label Open",
        "Term Seal",
        "Definition A ring.",
        "index gear",
        "index worn",
    ];
    assert_read("a.xml", docbook, &text, &marks);
    let dita = "<glossentry><glossterm>Seal</glossterm><glossdef><keyword>O</keyword>-ring <ph keyref='a'/> part</glossdef>\
        <prolog><keywords><keyword>a</keyword><keyword>b</keyword></keywords></prolog></glossentry>";
    assert_read(
        "a.dita",
        dita,
        &["Seal", "O-ring … part", "a", "b"],
        &["Term Seal", "Definition O-ring … part"],
    );
}

#[test]
fn latex_gives_its_prose() {
    let source = include_str!("../fixtures/typed/pumps.tex");
    let sentence = "The Acme gear pump has a seal, α-rôle, CO2 and … Wärme … .";
    let text = ["Pumps", "seal", "A ring", "Use", sentence, "Or two.", "Vane", "A b%.", "a", "b", "c"];
    let marks = [
        "Heading(0) Pumps",
        "Term seal",
        "Definition A ring",
        "Heading(1) Use",
        "Emphasis gear",
        "Term Vane",
        "Definition A b%.",
        "Code b%",
        "Cell(1) a",
        "Cell(2) b",
        "Cell(1) c",
        "index gear",
        "index worn",
    ];
    assert_read("a.tex", source, &text, &marks);
    assert_refused("a.tex", "a\n\\begin{equation} b", "line 2: the \\end{equation}");
}

#[test]
fn rtf_has_code_pages_fields_and_an_index() {
    let rtf = include_str!("../fixtures/typed/fields.rtf");
    assert_read("a.doc", rtf, &["café на 電 😀 α-helix"], &["index helix", "index alpha"]);
    assert_refused("a.rtf", r"{\rtf1 cut", "damaged");
}

#[test]
fn indesign_gives_its_stories() {
    assert_read(
        "a.idml",
        include_bytes!("../fixtures/typed/pumps.idml"),
        &["Pumps", "gear pump", "Or two."],
        &["Heading(1) Pumps", "Emphasis gear"],
    );
}

#[test]
fn slide_titles_are_headings() {
    assert_eq!(
        marks_of(&documents(&fixture("office/slides.pptx"))[0])[..2],
        ["Heading(1) Stage 1", "Heading(1) Stage 2"]
    );
}

#[test]
fn a_mark_carries_on_in_the_next_piece() {
    let (_folder, path) = written(
        "a.xml",
        format!("<a><dd>{}</dd></a>", format!("<p>{}</p>", "word ".repeat(1000)).repeat(1000)),
    );
    let pieces = documents(&path);
    assert_eq!(pieces.len(), 2);
    assert!(pieces.iter().all(|piece| piece.marks.len() == 1 && piece.marks[0].range() == (0..piece.text.trim_end().len())));
}
