//! N-gram models of a corpus, and the scores that they give its words.

use std::ops::ControlFlow;
use std::path::PathBuf;

use rayon::prelude::*;
use termhood_lang::{Language, Tag, lower};
use termhood_lm::{Estimate, Model, Score, Scoring, Trainer, Unit, WordId};

use crate::candidates::{Candidates, FormId};
use crate::corpus::{Corpus, CorpusBuilder, Shard};
use crate::error::{Error, Result};
use crate::observer::Observer;

/// Lines to score are tagged this many at a time, which is about a shard of text.
const LINES_PER_SHARD: usize = 20_000;

fn unit_of(language: &Language, unit: Unit, form: &str, tag: Tag) -> String {
    if unit == Unit::Lemmas { language.lemma(form, tag) } else { lower(form) }
}

/// A shard's text, a sentence a line, with each token as its lemma or lower-case form.
fn tokenised(language: &Language, shard: &Shard, unit: Unit) -> String {
    let mut units: Vec<Vec<(Tag, String)>> = vec![Vec::new(); shard.forms.len()];
    let mut text = String::new();
    for sentence in shard.all_sentences() {
        for token in sentence {
            let (known, tag) = (
                &mut units[shard.form_ids[token] as usize],
                shard.tags.get(token).copied().unwrap_or(Tag::X),
            );
            let place = known.iter().position(|(known, _)| *known == tag).unwrap_or_else(|| {
                known.push((tag, unit_of(language, unit, &shard.form(token).text, tag)));
                known.len() - 1
            });
            text.extend([&known[place].1, " "]);
        }
        text.pop();
        text.push('\n');
    }
    text
}

impl Corpus {
    /// Estimates an n-gram model of the corpus, over its lemmas or its lower-case written forms.
    pub fn language_model(&self, trainer: Trainer, unit: Unit) -> Result<Estimate> {
        let mut trainer = trainer.unit(unit);
        self.for_tokenised(unit, |text| trainer.add_tokenised(text))?;
        finish(trainer, &*self.observer)
    }

    fn for_tokenised(&self, unit: Unit, mut take: impl FnMut(&str)) -> Result<()> {
        if unit == Unit::Lemmas {
            self.require_tags()?;
        }
        let mut done = 0;
        for slots in self.shards.chunks(rayon::current_num_threads()) {
            self.check_cancelled()?;
            let texts =
                slots.par_iter().map(|slot| slot.with(|shard| tokenised(&self.language, shard, unit)));
            texts.collect::<Result<Vec<_>>>()?.iter().for_each(|text| take(text));
            done += slots.len();
            self.observer.progress("Counting n-grams", done as u64, self.shards.len() as u64);
        }
        Ok(())
    }
}

impl CorpusBuilder {
    /// Hands the text of each document in `files` to `take`, in order and untouched.
    pub fn for_each_text(&self, files: &[PathBuf], mut take: impl FnMut(&str)) -> Result<()> {
        for part in termhood_read::parts(files, u64::MAX)? {
            let skipped = part.read(&self.annotation.options, &mut |document| {
                take(&document.text);
                if self.observer.cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
            skipped.iter().for_each(|warning| {
                self.observer.notice(&format!("skipped {}: {}", warning.file, warning.reason))
            });
        }
        if self.observer.cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Estimates an n-gram model of text that has a sentence on each line and spaces between its tokens.
    pub fn tokenised_model(&self, files: &[PathBuf], trainer: Trainer) -> Result<Estimate> {
        let mut trainer = trainer.unit(Unit::Tokenised);
        self.for_each_text(files, |text| trainer.add_tokenised(text))?;
        finish(trainer, &*self.observer)
    }
}

/// Ends the training, with a notice if fixed discounts had to be used.
pub fn finish(trainer: Trainer, observer: &dyn Observer) -> Result<Estimate> {
    let estimate = trainer.finish()?;
    let orders: Vec<String> = estimate.fallback_orders().iter().map(usize::to_string).collect();
    if !orders.is_empty() {
        let (noun, orders) = (if orders.len() == 1 { "order" } else { "orders" }, orders.join(" and "));
        observer.notice(&format!("the text is too small or repetitive to estimate discounts: fixed discounts are used for {noun} {orders}"));
    }
    Ok(estimate)
}

/// Scores each line. With a language, lines are cut into the forms or lemmas that the model was trained on;
/// without one they are split at spaces.
pub fn score_lines(
    model: &Model,
    language: Option<&str>,
    lines: &[String],
    scoring: Scoring,
) -> Result<Vec<Score>> {
    let Some(language) = language else {
        let words =
            |line: &String| line.split_ascii_whitespace().map(|word| model.word(word)).collect::<Vec<_>>();
        return Ok(lines.par_iter().map(|line| model.score(&words(line), scoring)).collect());
    };
    let language = Language::new(language)?;
    let score_all = |lines: &[String]| {
        let shard = Shard::annotate(
            &language,
            lines.iter().map(|line| (termhood_read::Document::new("", line), None)).collect(),
            true,
            None,
        );
        let word = |token: usize| word_id(model, &language, &shard.form(token).text, shard.tags[token]);
        let score = |document| {
            model.score(&shard.sentences(document).flatten().map(word).collect::<Vec<_>>(), scoring)
        };
        shard.documents.iter().map(score).collect::<Vec<_>>()
    };
    Ok(lines.par_chunks(LINES_PER_SHARD).flat_map_iter(score_all).collect())
}

fn word_id(model: &Model, language: &Language, form: &str, tag: Tag) -> WordId {
    match model.unit() {
        Some(unit @ (Unit::Lemmas | Unit::Forms)) => model.word(&unit_of(language, unit, form, tag)),
        // Nothing says how another program's model was cut, so the nearest spelling that it knows is taken.
        _ => [model.word(form), model.word(&lower(form)), model.word(&language.lemma(form, tag))]
            .into_iter()
            .find(|word| !word.is_unknown())
            .unwrap_or(WordId::UNKNOWN),
    }
}

/// A model with its id for each form of a corpus.
pub(crate) struct Bound<M> {
    pub model: M,
    words: Vec<WordId>,
}

impl<M: std::ops::Deref<Target = Model> + Sync> Bound<M> {
    pub fn new(model: M, candidates: &Candidates) -> Self {
        let vocabulary = &candidates.vocabulary;
        let word = |id: u32| {
            let classes = vocabulary.word(FormId(id)).classes;
            let commonest = (0..classes.len()).rev().max_by_key(|&class| classes[class]).unwrap_or(0);
            word_id(&model, &candidates.language, &vocabulary.form(FormId(id)).text, Tag::ALL[commonest])
        };
        let words = (0..vocabulary.forms.len() as u32).into_par_iter().map(word).collect();
        Self { model, words }
    }

    pub fn knows(&self, form: FormId) -> bool {
        !self.words[form.0 as usize].is_unknown()
    }

    pub fn score(&self, forms: &[FormId], scoring: Scoring) -> Score {
        let words: smallvec::SmallVec<[WordId; 8]> =
            forms.iter().map(|id| self.words[id.0 as usize]).collect();
        self.model.score(&words, scoring)
    }
}
