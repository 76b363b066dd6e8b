//! Page layout, and PDFs that cannot be read.

use termhood_read::MarkKind;

use super::*;

/// A PDF with these pages of instructions, the fonts `/F` and `/B` (bold), and the form `/X`.
fn pdf(pages: &[String], form: &str) -> Vec<u8> {
    let stream =
        |keys: &str, data: &str| format!("<<{keys}/Length {}>>stream\n{data}\nendstream", data.len());
    let font = |name: &str| format!("<</Type/Font/Subtype/Type1/BaseFont/{name}>>");
    let kids: String = (0..pages.len()).map(|page| format!("{} 0 R ", 4 + 2 * page)).collect();
    let resources =
        format!("<</Font<</F{}/B{}>>/XObject<</X 3 0 R>>>>", font("Helvetica"), font("Helvetica-Bold"));
    let mut objects = vec![
        "<</Type/Catalog/Pages 2 0 R>>".to_owned(),
        format!("<</Type/Pages/Kids[{kids}]/Count {}/Resources{resources}>>", pages.len()),
        stream("/Subtype/Form", form),
    ];
    for page in pages {
        objects.extend([
            format!("<</Type/Page/Parent 2 0 R/Contents {} 0 R>>", objects.len() + 2),
            stream("", page),
        ]);
    }
    let (mut file, mut index) = ("%PDF-1.4\n".to_owned(), format!("xref\n1 {}\n", objects.len()));
    for (object, number) in objects.iter().zip(1..) {
        index += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    format!(
        "{file}{index}trailer\n<</Root 1 0 R/Size {}>>\nstartxref\n{}\n%%EOF\n",
        objects.len() + 1,
        file.len()
    )
    .into()
}

fn block(x: u32, y: u32, size: u32, lines: &[&str]) -> String {
    let lines: String = lines.iter().map(|line| format!("({line})' ")).collect();
    format!("BT /F {size} Tf 12 TL {x} {y} Td {lines} ET ")
}

#[test]
fn words_are_parted_by_gaps_and_not_by_kerning() {
    let text = documents(&case("pdf-word-gaps/input.pdf")).remove(0).text.replace('ﬁ', "fi");
    assert_eq!(text.matches("water filter").count(), 3);
}

#[test]
fn a_paragraph_runs_on_past_running_lines_and_each_page_is_known() {
    let bodies =
        ["the first page ends in the middle of a gear", "pump, and the second page in a hy-", "phen."];
    let page = |(body, number)| {
        block(72, 800, 10, &["Pump handbook"])
            + &block(72, 700, 10, &[body])
            + &block(300, 50, 10, &[&format!("{number}")])
    };
    let mut pages: Vec<_> = bodies.into_iter().zip(1..).map(page).collect();
    pages[0] = pages[0].replace("72 700", "72 100");
    pages[1] = pages[1].replace("72 700", "72 600");
    let (_folder, path) = written("a.pdf", pdf(&pages, ""));
    let document = documents(&path).remove(0);
    assert_eq!(document.text.trim_end(), bodies.join("\n"));
    assert_eq!(document.pages, [0, 44, 79]);
}

#[test]
fn references_and_contents_go_but_an_appendix_stays() {
    let page = [
        block(72, 760, 10, &["Gear pumps . . . . . . . 3"]),
        block(72, 730, 10, &["The gear pump leaks."]),
        block(72, 700, 14, &["Appendix B References"]),
        block(
            72,
            680,
            10,
            &["Author, A. 1999. Seals and", "their ways.", "Author, B. Valves. Example Press."],
        ),
        block(72, 600, 14, &["Test rig"]),
        block(72, 580, 10, &["It was built in 2001."]),
    ];
    let text = texts("a.pdf", pdf(&[page.concat()], "")).remove(0);
    assert_eq!(paragraphs(&text), ["The gear pump leaks.", "Test rig", "It was built in 2001."]);
}

#[test]
fn a_citation_number_is_not_part_of_its_word() {
    let raised = |word| format!("/F 10 Tf 0 Ts ({word}) Tj /F 7 Tf 4 Ts (2) Tj ");
    let page = format!("BT 72 700 Td {} {} ET", raised("the enzyme"), raised(" binds Ca"));
    assert_eq!(texts("a.pdf", pdf(&[page], "")), ["the enzyme binds Ca2\n\n"]);
}

#[test]
fn forms_are_read_and_one_that_draws_itself_costs_only_its_page() {
    let text = block(72, 700, 10, &["gear pump"]);
    assert_eq!(texts("a.pdf", pdf(&["/X Do".into()], &text)), ["gear pump\n\n"]);
    let (_folder, path) = written("a.pdf", pdf(&[text, "/X Do".into()], "/X Do"));
    let (found, warnings) = read(&path, &Options::default()).unwrap();
    assert_eq!(found[0].text, "gear pump\n\n");
    assert!(warnings[0].reason.starts_with("1 of 2 pages cannot be read (2)"), "{warnings:?}");
}

#[test]
fn unreadable_pdfs_are_named_while_the_rest_are_read() {
    let folder = case("pdf-mixed-folder/docs");
    let (found, warnings) = read(&folder, &Options::default()).unwrap();
    assert_eq!((found.len(), found[0].text.matches("gear pump").count(), warnings.len()), (1, 2, 2));
    assert!(warnings[0].to_string().contains("cut-short.pdf: damaged"));
    assert!(warnings[1].to_string().contains("no-text.pdf: no text"));
    assert!(read(&folder, &Options::default().strict(true)).is_err());
    assert_refused("a.pdf", std::fs::read(fixture("office/locked.pdf")).unwrap(), "encrypted");
    assert_eq!(documents(&fixture("office/no-copying.pdf"))[0].text.trim(), "The gear pump leaks.");
}

#[test]
fn a_stream_that_unpacks_out_of_proportion_is_refused() {
    // Flushed blocks of zeros can be repeated, which is quicker than packing them all.
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    let ends = [0, 1].map(|_| {
        encoder.write_all(&vec![0; 1 << 20]).and_then(|()| encoder.flush()).unwrap();
        encoder.get_ref().len()
    });
    let (first, second) = encoder.get_ref().split_at(ends[0]);
    let head = b"%PDF-1.5\n1 0 obj <</Type/ObjStm/Filter/FlateDecode>> stream\n";
    assert_refused("a.pdf", [head, first, &second.repeat(120)].concat(), "the limit");
}

#[test]
fn two_columns_are_read_in_turn_however_they_are_drawn() {
    let left = [
        "the left column starts with a gear",
        "pump that moves the oil along the",
        "pipes of the plant to each of the",
        "bearings, and then to the first check",
    ];
    let right = [
        "valve in the right column, which is",
        "there to keep the oil from flowing",
        "back when the motor has stopped for",
        "the night or for its yearly service.",
    ];
    let row = |at: usize| {
        block(72, 700 - 12 * at as u32, 10, &left[at..=at])
            + &block(300, 700 - 12 * at as u32, 10, &right[at..=at])
    };
    let (first, second) = (block(72, 700, 10, &left), block(300, 700, 10, &right));
    for page in [first.clone() + &second, second + &first, (0..4).map(row).collect()] {
        let text = texts("a.pdf", pdf(&[page], "")).remove(0);
        assert_eq!(text.split_whitespace().collect::<Vec<_>>().join(" "), [left, right].concat().join(" "));
    }
}

#[test]
fn fonts_show_headings_and_emphasis() {
    let body = "BT /F 10 Tf 72 600 Td (A ) Tj /B 10 Tf (gear) Tj /F 10 Tf ( pump moves the oil along the pipes.) Tj ET";
    let (_folder, path) =
        written("a.pdf", pdf(&[block(72, 760, 18, &["Pumps"]) + &block(72, 680, 13, &["Gears"]) + body], ""));
    let document = documents(&path).remove(0);
    let marks: Vec<_> = document.marks.iter().map(|mark| (mark.kind, &document.text[mark.range()])).collect();
    assert_eq!(
        marks,
        [(MarkKind::Heading(1), "Pumps"), (MarkKind::Heading(2), "Gears"), (MarkKind::Emphasis, "gear")]
    );
}

#[test]
fn a_page_that_the_parser_gives_up_on_is_named() {
    let text = block(72, 700, 10, &["gear pump"]);
    assert_refused("a.pdf", pdf(&[text.clone() + "BT (cut"], ""), "1 of 1 pages cannot be read");
    assert_eq!(texts("a.pdf", pdf(&["q ".repeat(100_000) + &text], "")), ["gear pump\n\n"]);
}
