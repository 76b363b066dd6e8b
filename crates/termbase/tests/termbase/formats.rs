use std::path::Path;

use termhood_termbase::{Cell, ConceptId, Entry, Error, Format, Quote, Table, TermBase};

use crate::{ALL_FORMATS, bytes_of, case, text_of};

fn two_entries() -> TermBase {
    let (mut ash, mut kiln) = (Entry::new("fly ash"), Entry::new("窯"));
    (ash.score, ash.frequency, ash.documents) = (2.0 / 3.0, 120, 3);
    ash.variants = vec!["fly-ash".into(), "FA".into()];
    ash.category = Some("binder".into());
    ash.example = Some(Quote::new("Add\t\"fly ash\",\nthen\u{1b}stir.", "a.txt"));
    ash.extra = vec![7.into(), "unnamed".into()];
    kiln.score = -10.0;
    TermBase::new("en", vec![ash, kiln]).with_categories().extra_columns(vec!["rank".into()])
}

#[test]
fn tsv_is_unquoted_with_one_line_a_row() {
    assert_eq!(
        text_of(&two_entries().with_quotes(), Format::Tsv),
        "term\tscore\tfrequency\tdocuments\tvariants\tcategory\trank\texample\tsource\tdefinition\n\
         fly ash\t0.6666667\t120\t3\tfly-ash | FA\tbinder\t7\tAdd \"fly ash\", then stir.\ta.txt\t\n\
         窯\t-10\t0\t0\t\t\t\t\t\t\n"
    );
}

#[test]
fn json_lines_are_typed() {
    assert_eq!(
        text_of(&two_entries(), Format::JsonLines).lines().collect::<Vec<_>>(),
        [
            r#"{"term":"fly ash","score":0.6666667,"frequency":120,"documents":3,"variants":["fly-ash","FA"],"category":"binder","rank":7}"#,
            r#"{"term":"窯","score":-10.0,"frequency":0,"documents":0,"variants":[],"category":null,"rank":null}"#,
        ]
    );
}

#[test]
fn terminal_columns_line_up_by_display_width() {
    assert_eq!(
        text_of(&two_entries(), Format::Terminal),
        "term        score  frequency  documents  variants      category  rank\n\
         fly ash    0.6667        120          3  fly-ash | FA  binder       7\n\
         窯       -10.0000          0          0\n"
    );
    let mut table = Table::new(["left", "term"]).align_right("left");
    table.push(vec!["in the".into(), "kiln".into()]);
    table.push(vec!["a".into()]);
    let mut text = Vec::new();
    table.write(Format::Terminal, &mut text).unwrap();
    assert_eq!(text, b"  left  term\nin the  kiln\n     a\n");
}

#[test]
fn no_csv_cell_is_a_formula() {
    let text = text_of(&case("csv-formula-cells"), Format::Csv);
    let text = text.strip_prefix('\u{feff}').unwrap();
    // The reader refuses rows of unequal length.
    let records: Vec<_> =
        csv::Reader::from_reader(text.as_bytes()).into_records().map(Result::unwrap).collect();
    let terms: Vec<_> = records.iter().map(|record| &record[0]).collect();
    assert_eq!(
        terms,
        ["'-OH group", "'+5V rail", "'@media rule", "'=> operator", "2,4-dinitrophenol", "OCT4"]
    );
    assert!(
        records.iter().all(|record| &record[1] == "-1.5" && !record[5].starts_with(['=', '+', '-', '@']))
    );

    let mut table = Table::new(["=a", "b", "c", "d"]);
    table.push(vec!["\t =1".into(), "'tis".into(), (-1).into(), f64::NEG_INFINITY.into()]);
    let mut bytes = Vec::new();
    table.write(Format::Csv, &mut bytes).unwrap();
    assert_eq!(bytes, "\u{feff}'=a,b,c,d\r\n'=1,''tis,-1,'-inf\r\n".as_bytes());
}

#[test]
fn tbx_is_escaped_and_free_of_control_characters() {
    for format in [Format::Tbx2, Format::Tbx3] {
        let text = text_of(&case("tbx-escaping"), format);
        assert!(
            !text.contains(|c: char| c.is_control() && c != '\n')
                && !text.contains("&#")
                && !text.contains("]]>")
        );
        assert!(text.contains("marked &amp;amp;") && text.contains("<term>&lt;110&gt; direction</term>"));
        assert!(text.contains(&format!(" id=\"{}\"", ConceptId::derived("en", "<110> direction"))));
    }
}

#[test]
fn word2vec_keys_are_single_distinct_words() {
    let base = |vectors: &[(&str, &[f32])]| {
        let entry = |&(term, vector): &(&str, &[f32])| {
            let mut entry = Entry::new(term);
            entry.vector = vector.into();
            entry
        };
        TermBase::new("en", vectors.iter().map(entry).collect())
    };
    let mixed = base(&[("unseen", &[]), ("fly ash", &[0.1, -2.0]), ("fly_ash", &[3.0, 4.0])]);
    assert_eq!(text_of(&mixed, Format::Word2Vec), "1 2\nfly_ash 0.1 -2\n");
    assert!(
        refusal(&base(&[("a", &[1.0]), ("b", &[1.0, 2.0])]), Format::Word2Vec).contains("b has 2 dimensions")
    );
    assert!(refusal(&base(&[("a", &[])]), Format::Word2Vec).contains("no term has a vector"));
}

fn refusal(base: &TermBase, format: Format) -> String {
    let mut written = Vec::new();
    let error = base.write(format, &mut written).unwrap_err();
    assert!(matches!(error, Error::DoesNotFit(_)) && written.is_empty());
    error.to_string()
}

#[test]
fn what_a_format_cannot_hold_is_refused() {
    let one = |language: &str, term: &str| TermBase::new(language, vec![Entry::new(term)]);
    assert!(refusal(&TermBase::new("en", Vec::new()), Format::Tbx2).contains("no terms"));
    assert!(refusal(&one("en\" .", "ash"), Format::Skos).contains("not a language tag"));
    assert!(text_of(&one("pt_BR", "cinza"), Format::Tbx3).contains("xml:lang=\"pt-BR\""));
    assert!(refusal(&one("en", &"𝛼".repeat(16_384)), Format::Xlsx).contains("the term in row 2"));
    assert!(bytes_of(&one("en", &"é".repeat(32_767)), Format::Xlsx).starts_with(b"PK"));

    let mut table = Table::new(["n"]);
    (0..1_048_576).for_each(|_| table.push(Vec::new()));
    let error = table.write(Format::Xlsx, std::io::sink()).unwrap_err();
    assert!(error.to_string().starts_with("Excel holds 1048575 rows"));
}

#[test]
fn tables_take_the_tabular_formats_with_or_without_rows() {
    let mut table = Table::new(["mixed", "numbers", "nothing"]);
    for row in
        [vec![Cell::from(1), f64::NAN.into()], vec!["x".into(), 2usize.into(), None::<f64>.into()], vec![]]
    {
        for format in ALL_FORMATS {
            match table.write(format, std::io::sink()) {
                Ok(()) => assert!(format.is_tabular()),
                Err(error) => {
                    assert!(matches!(error, Error::NotTabular(_)) && !format.is_tabular(), "{error}")
                }
            }
        }
        table.push(row);
    }
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    let write_all = || ALL_FORMATS.map(|format| bytes_of(&case("tbx-escaping"), format));
    let first = write_all();
    // Long enough for a timestamp to change.
    std::thread::sleep(std::time::Duration::from_millis(1100));
    assert!(first == write_all());
}

#[test]
fn formats_are_found_by_name_and_extension() {
    for format in ALL_FORMATS {
        assert_eq!(format.to_string().to_uppercase().parse::<Format>().unwrap(), format);
    }
    assert_eq!("tbx".parse::<Format>().unwrap(), Format::Tbx2);
    assert_eq!(Format::from_path(Path::new("a.b/Terms.XLSX")).unwrap(), Format::Xlsx);
    for path in ["terms.xls", "terms"] {
        assert!(Format::from_path(Path::new(path)).unwrap_err().to_string().contains(".csv, .jsonl"));
    }
    assert!("pdf".parse::<Format>().unwrap_err().to_string().contains("skos, word2vec"));
}
