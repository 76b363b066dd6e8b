//! Lists the synonyms proposed among the concepts of a draft glossary: `synonyms LANGUAGE SOURCE...`.

use std::error::Error;
use std::path::PathBuf;

use termhood_engine::corpus::Corpus;
use termhood_engine::glossary::Glossary;
use termhood_engine::ranking::Extractor;
use termhood_engine::synonyms::propose;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let language = arguments.next().ok_or("usage: synonyms LANGUAGE SOURCE...")?;
    let sources: Vec<PathBuf> = arguments.map(PathBuf::from).collect();
    let corpus = Corpus::builder().language(&language).read_files(&termhood_read::files(&sources)?)?;
    let draft = Glossary::new().draft(&corpus, &Extractor::new())?;
    let terms: Vec<_> = draft.ids.into_iter().flatten().collect();
    for pair in propose(&corpus, &draft.ranking, &terms)? {
        let [first, second] = pair.terms.map(|term| draft.ranking.term(term).text());
        println!("{first}\t{second}\t{:.2}", pair.score);
    }
    Ok(())
}
