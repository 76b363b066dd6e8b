//! The one way in which the command and the Python package set a job up.

use termhood_engine::changes::{self, Change, Version};
use termhood_engine::glossary::{Glossary, Length};
use termhood_engine::listing::Listing;
use termhood_engine::ranking::{Extractor, Measure, Ranking, Settings, Term};
use termhood_engine::{Error, Result};
use termhood_project::{Corpus, Decision, Project};
use termhood_termbase::Terminology;

/// A corpus with the settings that choose and rank its candidates.
///
/// ```
/// use termhood::{Corpus, Job, Length, Measure, Settings};
///
/// let corpus = Corpus::builder().texts(["The steam turbine is old. We repaired the steam turbines."])?;
/// let mut settings = Settings::default();
/// settings.min_frequency = Some(2);
/// let ranking = Job::new(&corpus, settings)?.rank(Measure::Frequency)?;
/// let listing = Job::list(&ranking, Length::Top(10));
/// # Ok::<(), termhood::Error>(())
/// ```
pub struct Job<'a> {
    corpus: &'a Corpus,
    extractor: Extractor,
    listed: bool,
}

impl<'a> Job<'a> {
    /// If the corpus is a project's, its settings hold wherever `settings` give none.
    pub fn new(corpus: &'a Corpus, settings: Settings) -> Result<Self> {
        let base = corpus.project().map(Project::extractor).transpose()?.unwrap_or_default();
        Ok(Self { corpus, listed: settings.terms.is_some(), extractor: settings.apply(base)? })
    }

    /// Follows Foo: takes only noun phrases, leaves out what his guidelines refuse, or both.
    #[must_use]
    pub fn after_foo(self, noun_phrases: bool, guidelines: bool) -> Self {
        Self { extractor: self.extractor.noun_phrases(noun_phrases).foo_guidelines(guidelines), ..self }
    }

    /// The corpus.
    pub fn corpus(&self) -> &'a Corpus {
        self.corpus
    }

    /// The extractor that the settings come to, for training and studies.
    pub fn extractor(&self) -> &Extractor {
        &self.extractor
    }

    /// Ranks the candidates.
    pub fn rank(&self, measure: Measure) -> Result<Ranking> {
        self.extractor.clone().measure(measure).extract(self.corpus)
    }

    /// Ranks them for a [`Classifier`](crate::Classifier) or for [`suggest`](crate::suggest). A user's list
    /// holds terms already, so it is only counted, and its corpus needs no tags.
    pub fn rank_for_comparison(&self) -> Result<Ranking> {
        self.rank(if self.listed { Measure::Frequency } else { Measure::Learned })
    }

    /// A draft term base, the most important concept first. That of a project respects its decisions.
    pub fn glossary(&self, glossary: Glossary) -> Result<Terminology> {
        let length = glossary.open_length().filter(|_| !self.listed);
        let Some((project, length)) = self.corpus.project().zip(length) else {
            return Ok(glossary.draft(self.corpus, &self.extractor)?.terminology);
        };
        let Length::Top(rows) = length else {
            return project.revise(self.corpus, glossary.draft(self.corpus, &self.extractor)?, true);
        };
        // Each rejection and each merge may take a row away.
        let spare: usize = project.labels()?.iter().map(|label| 1 + label.variants.len()).sum();
        let draft =
            glossary.length(Length::Top(rows.saturating_add(spare))).draft(self.corpus, &self.extractor)?;
        let mut terminology = project.revise(self.corpus, draft, false)?;
        terminology.concepts.truncate(rows);
        Ok(terminology)
    }

    /// The top of a ranking, as `extract` lists it.
    pub fn list(ranking: &Ranking, length: Length) -> Listing<'_> {
        let rows = match length {
            Length::Sensible => ranking.believed().len(),
            Length::Top(rows) => rows,
            _ => ranking.len(),
        };
        Listing::new(ranking, ranking.all().take(rows)).with_headwords()
    }

    /// Whether the scores of a ranking can be [explained](Listing::explained), as an SVM's cannot.
    pub fn can_explain(ranking: &Ranking) -> bool {
        let unexplained = |term: Term| term.frequency() > 0 && term.explanation().is_empty();
        !ranking.all().take(1).any(unexplained)
    }

    /// The terms that are new, dropped or much changed in use since an earlier version of the documents.
    pub fn changes_since(&self, old: &Job) -> Result<Vec<Change>> {
        let languages = [old.corpus, self.corpus].map(|corpus| corpus.language());
        if languages[0].split('-').next() != languages[1].split('-').next() {
            let [old, new] = languages;
            return Err(Error::Setting(format!(
                "the old version is in {old} and the new one in {new}; compare one language"
            )));
        }
        let rankings = (old.rank(Measure::Learned)?, self.rank(Measure::Learned)?);
        changes::compare(
            Version { corpus: old.corpus, ranking: &rankings.0 },
            Version { corpus: self.corpus, ranking: &rankings.1 },
        )
    }

    /// The project's accepted terms that have a category, as seeds.
    pub fn project_seeds(&self) -> Result<Vec<(String, String)>> {
        let accepted =
            self.project()?.labels()?.into_iter().filter(|label| label.decision == Decision::Accept);
        Ok(accepted.filter_map(|label| Some((label.term, label.category?))).collect())
    }

    /// The project's accepted and rejected terms, as labels to train on.
    pub fn project_labels(&self) -> Result<Vec<(String, bool)>> {
        let decided = self.project()?.labels()?.into_iter().filter(|label| label.decision != Decision::Skip);
        Ok(decided.map(|label| (label.term, label.decision == Decision::Accept)).collect())
    }

    fn project(&self) -> Result<&'a Project> {
        self.corpus.project().ok_or_else(|| Error::Examples("only a project has examples of its own".into()))
    }
}
