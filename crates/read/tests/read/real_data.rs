//! Public data, found in the folder that `TERMHOOD_DATA` names.

use termhood_read::{ListKind, read_list};

use super::*;

fn data(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("TERMHOOD_DATA").expect("set TERMHOOD_DATA")).join(name)
}

#[test]
#[ignore = "needs TERMHOOD_DATA"]
fn benchmark_lists_come_back_intact() {
    for set in ["genia", "materials", "rdtec"] {
        for (name, kind, header) in [
            ("terms.txt", ListKind::Terms, 0),
            ("seeds.tsv", ListKind::Seeds, 1),
            ("gold.tsv", ListKind::Seeds, 1),
        ] {
            let path = data(&format!("sets/{set}/{name}"));
            let rows = read_list(&path, kind, &Options::default()).unwrap();
            let lines = rows
                .into_iter()
                .map(|row| row.term + &row.category.map_or(String::new(), |c| format!("\t{c}")));
            assert!(lines.eq(std::fs::read_to_string(path).unwrap().lines().skip(header)), "{set}/{name}");
        }
    }
}

#[test]
#[ignore = "needs TERMHOOD_DATA"]
fn both_styles_of_tbx_give_the_same_terms() {
    let [dca, dct] = ["DCA", "DCT"].map(|style| {
        let path =
            data(&format!("formats/tbx/TBX-Basic_dialect/{style}/Example_Astronomy_{style}_VALID.tbx"));
        let rows = read_list(&path, ListKind::Terms, &Options::default()).unwrap();
        rows.into_iter().map(|row| (row.term, row.variants, row.category)).collect::<Vec<_>>()
    });
    assert!(dca.len() > 20 && dca.iter().any(|row| row.2.is_some()));
    assert_eq!(dca, dct);
    let broken = data("formats/tbx/TBX_test_files/poorly_formed_xml.tbx");
    assert!(read_list(&broken, ListKind::Terms, &Options::default()).is_err());
}

#[test]
#[ignore = "needs TERMHOOD_DATA"]
fn articles_and_translation_files_are_read() {
    let article = documents(&data("formats/jats")).remove(0).text;
    assert!(article.starts_with("A novel role for lipid droplets") && !article.contains("et al., 20"));
    assert!(documents(&data("formats/tmx/website2016.tmx"))[0].text.len() > 10_000);
    assert!(documents(&data("formats/xliff/oasis-2.x/test-suite/core/valid")).len() > 10);
    let german =
        read(&data("formats/xliff/symfony-1.2/validators.de.xlf"), &Options::default().language("de"));
    assert!(german.unwrap().0[0].text.starts_with("Dieser Wert"));
    let wiki = data("wikipedia/AA/wiki_00");
    assert_eq!(documents(&wiki).len(), std::fs::read_to_string(wiki).unwrap().matches("</doc>").count());
}

#[test]
#[ignore = "needs TERMHOOD_DATA"]
fn conllu_text_agrees_with_its_comments() {
    let path = data("treebanks/UD_French-Sequoia/fr_sequoia-ud-test.conllu");
    let source = std::fs::read_to_string(&path).unwrap();
    let expected: Vec<_> = source.lines().filter_map(|line| line.strip_prefix("# text = ")).collect();
    assert_eq!(
        documents(&path).iter().flat_map(|document| paragraphs(&document.text)).collect::<Vec<_>>(),
        expected
    );
}
