//! Public data, found in the folder that `TERMHOOD_DATA` names.

use super::*;

fn data(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("TERMHOOD_DATA").expect("set TERMHOOD_DATA")).join(name)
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
