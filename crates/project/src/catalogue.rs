//! A project's documents, read and ranked. It depends on them and on the settings, never on a decision, so
//! that a restart changes nothing.

use std::sync::Arc;

use foldhash::HashSet;
use termhood_engine::Result;
use termhood_engine::candidates::TermId;
use termhood_engine::corpus::Corpus;
use termhood_engine::ranking::Ranking;

use crate::documents::Documents;
use crate::ledger::FormIndex;
use crate::project::Project;

pub struct Catalogue {
    pub corpus: Corpus,
    pub ranking: Ranking,
    pub index: Arc<FormIndex>,
    /// The number of the last addition or removal of documents.
    pub generation: i64,
    /// The candidates that came with it.
    pub new: HashSet<TermId>,
}

impl Catalogue {
    pub fn load(project: &Project) -> Result<Self> {
        let documents = Documents::open(&project.folder)?;
        let (generation, new_terms) = (documents.generation()?, documents.new_terms()?);
        let mut corpus = project.read(&project.builder, None)?;
        let ranking = project.extractor()?.extract(&corpus)?;
        // What follows is housekeeping, of which the user need not hear.
        corpus.observer = project.silent().builder.observer;
        Ok(Self {
            index: Arc::new(FormIndex::new(ranking.candidates.clone())),
            new: new_terms.lines().filter_map(|term| ranking.candidates.find(term)).collect(),
            corpus,
            ranking,
            generation,
        })
    }
}
