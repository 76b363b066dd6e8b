//! Each document format.

use super::*;

#[test]
fn text_is_decoded_and_otherwise_untouched() {
    let found = documents(&case("encodings/docs"));
    assert_eq!(found.len(), 6);
    for document in found {
        assert!(
            document.text.starts_with("Façade panel") && document.text.contains("the façade"),
            "{document:?}"
        );
    }
    assert_eq!(texts("a.txt", "\u{FEFF} soft\u{AD}-\r\nware\n"), [" soft\u{AD}-\r\nware\n"]);
    assert_eq!(documents(&case("empty-docs/docs")).len(), 5);
    assert_eq!(documents(&case("huge-line/input.txt.gz"))[0].text.trim_end().len(), 1_290_029);
    assert_refused("a.txt", ["façade é ".as_bytes(), b"caf\xE9 "].concat(), "mixed");
}

#[test]
fn every_format_gives_the_same_paragraphs() {
    let expected = paragraphs(&documents(&fixture("same-text/pumps.txt"))[0].text);
    for name in ["same-text/pumps.docx", "same-text/pumps.html", "same-text/pumps.pdf", "office/pumps.odt"] {
        assert_eq!(paragraphs(&documents(&fixture(name))[0].text), expected, "{name}");
    }
}

#[test]
fn json_records_give_their_text_and_id() {
    let (_folder, path) =
        written("a.jsonl", "{\"id\":7,\"Text\":\"a\"}\n{\"title\":\"b\",\"abstract\":\"c\"}\n");
    let second = Document::new(format!("{}:2", path.display()), "b\n\nc");
    assert_eq!(documents(&path), [Document::new("7", "a"), second]);
    assert_eq!(
        texts_with("a.jsonl", r#"{"p":{"q":["a","b"]}}"#, Options::default().column("p.q")),
        ["a\n\nb"]
    );
    assert_eq!(texts("a.json", "[{\"text\":\"a\"},\n{\"text\":\"b\"}]"), ["a", "b"]);
    assert_eq!(texts("no-extension", "{\"text\":\"a\"}\n{\"text\":\"b\"}"), ["a", "b"]);
    assert_refused("a.jsonl", r#"{"claim":"a"}"#, "line 1: no field \"text\" (other fields: claim)");
}

#[test]
fn html_and_markdown_keep_prose_and_boundaries() {
    let html = b"<meta charset=iso-8859-7><script>if (a<b) '</p>'</script><nav><nav>x</nav>y</nav>\
                 <h1>CO<sub>2</sub>\n &amp; \xE2</h1><ul><li>a<li>b</ul><div hidden><div>x</div>y</div>c";
    assert_eq!(texts("a.html", html), ["CO2 & β\n\na\n\nb\n\nc"]);
    assert_eq!(texts("a.xhtml", "<title/><script src='a'/><div><nav>a</div><p>b</p>"), ["a\n\nb"]);
    let markdown = "---\nkey: x\n---\n# Gear *pump*\nA [check](http://x)\nvalve\n- a\n- b\n\n```\ncode\n```\n\nc|d\n-|-\ne|f\n";
    assert_eq!(texts("a.md", markdown), ["Gear pump\n\nA check valve\n\na\n\nb\n\nc\n\nd\n\ne\n\nf"]);
}

#[test]
fn word_leaves_out_what_the_reader_does_not_see() {
    let body = r#"<w:document><w:p><w:pPr><w:pStyle w:val="TOC1"/></w:pPr><w:r><w:t>contents</w:t></w:r></w:p>
        <w:p><w:r><w:t>NF</w:t><w:noBreakHyphen/><w:sym w:font="Symbol" w:char="F06B"/></w:r>
        <w:del><w:r><w:delText>old</w:delText></w:r></w:del><w:ins><w:r><w:t>B</w:t></w:r></w:ins>
        <w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r><w:r><w:instrText>REF</w:instrText><w:t> site</w:t></w:r>
        </w:p><mc:Choice><w:p><w:t>box</w:t></w:p></mc:Choice><mc:Fallback><w:p><w:t>box</w:t></w:p></mc:Fallback></w:document>"#;
    assert_eq!(texts("a.docx", zipped(&[("word/document.xml", body.as_bytes())])), ["NF-κB site\n\nbox"]);
}

#[test]
fn slides_come_in_order_and_then_their_notes() {
    let mut expected: Vec<_> = (1..12).map(|number| format!("Stage {number}")).collect();
    expected.splice(1..1, ["rotor blade".into(), "guide vane".into()]);
    expected.push("Mention the tail cone.".into());
    assert_eq!(paragraphs(&documents(&fixture("office/slides.pptx"))[0].text), expected);
}

#[test]
fn a_table_gives_a_document_for_each_row() {
    for table in [
        "id,text\n1,\"a, b\"\n\n2,c\n",
        "Title;\r\n\r\nText;ID\r\na, b;1\r\n;\r\nc;2",
        "sep=|\ntext|n\na, b|1\nc|2",
    ] {
        assert_eq!(texts("a.csv", table), ["a, b", "c"], "{table}");
        assert_eq!(texts("a.csv", utf16(table)), ["a, b", "c"]);
    }
    assert_eq!(texts("a.csv", "text\na, b\nc"), ["a, b", "c"]);
    assert_eq!(texts("a.tsv", "id\ttext\n1\t\"a\" b\n2\t\"c\n"), ["\"a\" b", "\"c"]);
    assert_eq!(texts_with("a.csv", "1,a\n2,b\n", Options::default().column("2")), ["a", "b"]);
    assert_refused("a.csv", "n,claim\n1,a\n", "(found: n, claim)");
    assert_refused("a.csv", "id,text\n1,a\n2,\"b\n3,c\n", "line 3: a quotation mark");
    assert_refused("a.csv", "id,text\n\n1,a, b\n", "line 3: more than");
    let path = fixture("office/reports.xlsx");
    let rows = read(&path, &Options::default().column("summary")).unwrap().0;
    assert_eq!(rows, [Document::new("a", "blade"), Document::new(format!("{}:3", path.display()), "vane")]);
}

const TMX: &str = include_str!("../fixtures/typed/memory.tmx");

#[test]
fn translation_files_give_one_language() {
    let one = r#"<xliff><file source-language="en" target-language="de"><trans-unit><source><g>gear</g> pump</source>
        <target>Pumpe</target><alt-trans><source>x</source></alt-trans></trans-unit>
        <trans-unit><source>valve</source></trans-unit></file></xliff>"#;
    let two = r#"<xliff srcLang="en" trgLang="de"><file><unit><segment><source>gear<ph id="1"/>pump</source>
        <target>Pumpe</target></segment><segment><source>valve</source></segment></unit></file></xliff>"#;
    for (name, text) in [("a.tmx", TMX), ("a.xlf", one), ("a.xlf", two)] {
        assert_eq!(texts(name, utf16(text)), ["gear pump\n\nvalve"]);
        assert_eq!(texts_with(name, text, Options::default().language("de-AT")), ["Pumpe"]);
        let (_folder, path) = written(name, text);
        assert!(read(&path, &Options::default().language("fr")).unwrap().1[0].reason.contains("de, en"));
    }
}

#[test]
fn pubmed_gives_titles_and_abstracts() {
    let first = "The in vitro effect of a bile acid\n\nLiver tissue was exposed to a bile acid.\n\n\
                 The CO2 uptake was low (p < 0.01), and β-oxidation was stopped by the bile acid.";
    let expected = [Document::new("1", first), Document::new("2", "A note on a bile acid.")];
    assert_eq!(ids_and_texts(documents(&case("pubmed-xml/input.xml"))), expected);
    let medline = "\r\nPMID- 1\r\nTI  - A bile \r\n      acid\r\nAB  - The\r\n      AU  - rich site\r\nMH  - x\r\n      y\r\n\r\nPMID- 2\r\nBTI - Book";
    let (_folder, path) = written("pubmed-set.txt", medline);
    assert_eq!(
        ids_and_texts(documents(&path)),
        [Document::new("1", "A bile acid\n\nThe AU - rich site"), Document::new("2", "Book")]
    );
}

#[test]
fn jats_and_unknown_xml_give_their_prose() {
    let jats = "<article><front><article-meta><title-group><article-title>Bile</article-title></title-group>\
        <aff>x</aff></article-meta></front><body><p><italic>E. coli</italic> cell<xref>1</xref> wall\
        <list><list-item><p>a&nbsp;b</p></list-item></list></p></body><back><ref-list>x</ref-list></back></article>";
    assert_eq!(texts("a.nxml", jats), ["Bile\n\nE. coli cell … wall\n\na\u{A0}b"]);
    let records =
        "<feed><entry><id>a</id><summary>b</summary></entry><note><to>c</to><remark>d</remark></note></feed>";
    assert_eq!(texts("a.xml", records), ["a\n\nb\n\nc\n\nd"]);
    let other =
        b"<?xml version='1.0' encoding='ISO-8859-2'?><r><a>\xB3 <x>b</x> c</a><a><![CDATA[<d]]></a></r>";
    assert_eq!(texts("a.xml", other), ["ł b c\n\n<d"]);
}

#[test]
fn wikiextractor_gives_articles() {
    let (_folder, path) =
        written("wiki_00", "<doc id=\"1\" url=\"u\">\nA\nb < c\n</doc>\n<doc id=\"2\">\nD\n</doc>\n");
    assert_eq!(documents(&path), [Document::new("1", "A\n\nb < c"), Document::new("2", "D")]);
}

#[test]
fn conllu_keeps_its_words_and_tags() {
    let document = documents(&case("conllu-ranges/input.conllu")).remove(0);
    assert_eq!(document.text, "The fuel pump doesn't.\n\nFuel pumps leak, water pumps too #\n\n");
    let words: Vec<_> =
        document.tokens.iter().map(|t| &document.text[t.start as usize..t.end as usize]).collect();
    assert_eq!(words.join(" "), "The fuel pump does n't . Fuel pumps leak , water pumps too #");
    assert_eq!((&*document.id, &*document.tokens[4].lemma, &*document.tokens[4].upos), ("a", "not", "PART"));
    assert_eq!((0..14).filter(|&at| document.tokens[at].starts_sentence).collect::<Vec<_>>(), [0, 6]);
    let fused =
        ["1-2\tdu\t_\t_", "1\tde\tde\tADP", "2\tle\tle\tDET"].map(|line| line.to_owned() + &"\t_".repeat(6));
    let (_folder, path) = written("a.conllu", fused.join("\n"));
    assert_eq!(documents(&path)[0].tokens, [termhood_read::TaggedToken::new(0, 2, "ADP", "de", true)]);
    assert_refused("a.conllu", "# text = a\n1 a a\n", "line 2");
}

#[test]
fn compression_and_archives_are_opened() {
    let packed: Vec<_> = documents(&fixture("packed")).into_iter().map(|document| document.text).collect();
    assert_eq!(packed, ["rotor blade and guide vane"; 4]);
    let mut tar = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_gnu();
    header.set_size(3);
    tar.append_data(&mut header, "c.md", &b"# c"[..]).unwrap();
    let tar = gzipped(&tar.into_inner().unwrap());
    let members: [(_, &[u8]); 4] =
        [("b.tgz", &tar), ("__MACOSX/a", b"x"), ("a.png", &[0; 9]), ("d/a.txt", b"a")];
    let (_folder, path) = written("all.zip", zipped(&members));
    let (found, warnings) = read(&path, &Options::default()).unwrap();
    let id = |member| format!("{}/{member}", path.display());
    assert_eq!(
        ids_and_texts(found),
        [Document::new(id("b.tgz/c.md"), "c"), Document::new(id("d/a.txt"), "a")]
    );
    assert_eq!(warnings.iter().map(|warning| warning.file.clone()).collect::<Vec<_>>(), [id("a.png")]);
}

#[test]
fn subtitles_join_a_sentence_across_cues() {
    let vtt = include_str!("../fixtures/typed/lesson.vtt");
    let srt = "1\n0:00:01,0 --> 0:00:02,0\nFeed the <i>sourdough</i>\n2\n0:00:02,0 --> 0:00:03,0\nstarter & wait.\n\nWhy?";
    let ass = include_str!("../fixtures/typed/lesson.ass");
    for (name, text) in [("a.vtt", vtt), ("a.txt", srt), ("a.ass", ass)] {
        assert_eq!(texts(name, text), ["Feed the sourdough starter & wait.\n\nWhy?"], "{name}");
    }
}

const MAIL: &str = include_str!("../fixtures/typed/two.mbox");

#[test]
fn a_mailbox_gives_its_messages_and_their_attachments() {
    assert_eq!(texts("a.mbox", MAIL.replace('\n', "\r")), texts("a.mbox", MAIL));
    assert_eq!(texts("a.mbox", MAIL), ["Wärme\n\nJa.\n\nDer Wärmetauscher leckt.", "Seal", "Two"]);
}

#[test]
fn old_and_open_workbooks_read_like_xlsx() {
    for name in ["office/reports.xls", "office/reports.ods"] {
        let rows = read(&fixture(name), &Options::default().column("summary")).unwrap().0;
        assert_eq!(rows.iter().map(|row| row.text.as_str()).collect::<Vec<_>>(), ["blade", "vane"], "{name}");
    }
    let cells = "<a><table><table-row><table-cell><p>gear<s/>pump</p></table-cell><table-cell><p>seal</p></table-cell></table-row></table></a>";
    let members = [
        ("mimetype", &b"spreadsheet"[..]),
        ("META-INF/manifest.xml", b""),
        ("content.xml", cells.as_bytes()),
    ];
    assert_eq!(texts("a.ods", zipped(&members)), ["gear pump\n\nseal"]);
}
