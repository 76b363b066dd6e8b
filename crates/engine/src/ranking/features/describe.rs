//! The features of a candidate by itself, group by group.

use std::sync::Arc;

use smallvec::SmallVec;
use termhood_lang::{HeadSide, Tag};
use termhood_lm::Model;

use super::meanings::Meanings;
use super::own_vectors::OwnVectors;
use super::phrase::Phrase;
use super::relatives::Relatives;
use super::row::{Group, Row};
use super::subject::Relevance;
use super::words::{self, WordFacts};
use crate::candidates::{Candidates, ENTROPY_UNIT, TermId, Usage, WORD_CLASSES};
use crate::corpus::Is;
use crate::error::Result;
use crate::ranking::reference::Reference;

/// How a fact about words is summed up for a phrase. The last three are over its content words.
const SUMMARY: [&str; 5] = ["head", "outer", "least", "most", "mean"];
const CLASSES: [&str; WORD_CLASSES] = ["noun", "name", "adjective", "verb", "adverb", "other"];
#[rustfmt::skip]
const NEIGHBOURS: [&str; 13] = [
    "edge", "noun", "adjective", "verb", "auxiliary", "determiner", "linker", "preposition", "number",
    "conjunction", "opening", "closing", "other",
];
const ADJECTIVE: usize = Tag::Adj as usize;
const VERB: usize = Tag::Verb as usize;
/// Frequencies are also scaled to a corpus of this many words, the size of those that the ranker learns from.
const USUAL_CORPUS: f32 = 5e4;
/// The sketch of a term's neighbours has this many bits.
const VARIETY_BITS: f32 = 32.0;
/// The head and the outer word are also described alone, by this many of their first dimensions.
const WORD_DIMENSIONS: usize = 32;

/// What is known of a corpus's words, from which its candidates are described.
pub(crate) struct Features {
    pub candidates: Arc<Candidates>,
    pub reference: Reference,
    words: Vec<WordFacts>,
    meanings: Option<Meanings>,
    own_vectors: Option<OwnVectors>,
    running_words: f32,
}

impl Features {
    /// `inputs` are the names that will be read. What is costly is only prepared if one of them needs it.
    pub fn new(
        candidates: Arc<Candidates>,
        reference: Option<&Arc<Model>>,
        inputs: &[String],
    ) -> Result<Self> {
        let reference = Reference::new(&candidates, reference)?;
        let words = words::facts(&candidates, &reference);
        let can_have_own = candidates.language.has_vectors() && reference.model.is_some();
        let own_vectors =
            (can_have_own && Self::needs_english(inputs)).then(|| OwnVectors::new(&candidates, &words));
        let meanings = Meanings::new(&candidates, &words);
        let running_words = candidates.vocabulary.running_words().max(1) as f32;
        // Built now, on all threads, rather than by each thread that first asks.
        candidates.nesting();
        Ok(Self { candidates, reference, words, meanings, own_vectors, running_words })
    }

    /// Whether any of these features needs the word vectors and n-gram model that only English has.
    pub fn needs_english(inputs: &[String]) -> bool {
        inputs.iter().any(|name| name.starts_with("head_vector"))
    }

    /// Replaces `row` with a term's features. With `relatives`, those of the second look follow.
    pub fn describe(&self, term: TermId, relatives: Option<&Relatives>, row: &mut Row) {
        let candidate = Described::new(self, term);
        row.values.clear();
        candidate.frequency(row);
        candidate.nesting(row);
        candidate.specificity(row);
        candidate.grammar(row);
        candidate.spelling(row);
        candidate.surroundings(row);
        if let Some(vectors) = &self.own_vectors {
            candidate.own_vectors(vectors, row);
        }
        if let Some(meanings) = &self.meanings {
            candidate.meaning(meanings, row);
        }
        if let Some(relatives) = relatives {
            relatives.describe(&self.candidates, term, &candidate.phrase, row);
            candidate.relevance(&relatives.relevance, row);
        }
    }

    /// What the second look needs, from each candidate's probability at the first.
    pub fn relatives(&self, first: Vec<f32>) -> Relatives {
        Relatives::new(&self.candidates, &self.words, self.meanings.as_ref(), first)
    }
}

/// Logarithms of counts are capped below, so that a corpus larger than any trained on stays in range.
struct Described<'a> {
    features: &'a Features,
    candidates: &'a Candidates,
    term: TermId,
    usage: &'a Usage,
    /// At least 1.
    frequency: f32,
    phrase: Phrase,
    head: &'a WordFacts,
    outer: &'a WordFacts,
    /// The content words, and the head whatever it is.
    content: SmallVec<[usize; 8]>,
}

impl<'a> Described<'a> {
    fn new(features: &'a Features, term: TermId) -> Self {
        let candidates = &*features.candidates;
        let (usage, phrase) = (candidates.usage(term), Phrase::new(candidates, term));
        let words = phrase.words.iter().copied().enumerate();
        let content = words.filter(|&(at, word)| features.words[word].content || at == phrase.head_at);
        Self {
            features,
            candidates,
            term,
            usage,
            frequency: usage.frequency.max(1) as f32,
            head: &features.words[phrase.head()],
            outer: &features.words[phrase.outer()],
            content: content.map(|(_, word)| word).collect(),
            phrase,
        }
    }

    fn words(&self) -> impl Iterator<Item = &WordFacts> {
        self.phrase.words.iter().map(|&word| &self.features.words[word])
    }

    /// The share of its occurrences that `count` are.
    fn share(&self, count: u32) -> f32 {
        count as f32 / self.frequency
    }

    /// The values of [`SUMMARY`] for one of the words' facts.
    #[inline]
    fn summary(&self, fact: impl Fn(&WordFacts) -> f32) -> [f32; 5] {
        self.summary_by(|word| fact(&self.features.words[word]))
    }

    #[inline]
    fn summary_by(&self, fact: impl Fn(usize) -> f32) -> [f32; 5] {
        let (mut least, mut most, mut sum) = (f32::MAX, f32::MIN, 0.0);
        for value in self.content.iter().map(|&word| fact(word)) {
            (least, most, sum) = (least.min(value), most.max(value), sum + value);
        }
        [fact(self.phrase.head()), fact(self.phrase.outer()), least, most, sum / self.content.len() as f32]
    }

    fn frequency(&self, row: &mut Row) {
        let (frequency, log_frequency) = (self.frequency, self.frequency.ln());
        let entropy = log_frequency - (self.usage.entropy_sum as f64 / ENTROPY_UNIT) as f32 / frequency;
        let most_entropy = frequency.min(self.candidates.size.documents as f32).ln();
        row.start(Group::Frequency);
        row.put("log_frequency", log_frequency.min(6.0));
        row.put("inverse_frequency", 1.0 / frequency);
        row.put("scaled_frequency", (frequency / self.features.running_words * USUAL_CORPUS).ln_1p());
        row.put("spread", (entropy + 1.0) / (most_entropy + 1.0));
    }

    fn nesting(&self, row: &mut Row) {
        let (usage, frequency) = (self.usage, self.frequency);
        let longer = self.candidates.nesting().containers[self.term];
        row.start(Group::Nesting);
        row.put("containers", (longer.count as f32).ln_1p().min(5.0));
        row.put("containers_ending_with_it", (longer.ending as f32).ln_1p().min(4.0));
        row.put("share_in_commonest_container", self.share(longer.most_frequent).min(1.0));
        row.put("share_maximal", self.share(usage.maximal));
        row.put("count_maximal", (usage.maximal as f32).ln_1p().min(5.0));

        let part_frequency = |part| self.candidates.usage(part).frequency.max(usage.frequency).max(1) as f32;
        let of_parts =
            self.phrase.parts.map(|part| part.map_or(0.0, |part| frequency / part_frequency(part)));
        row.parts("share_of_part", &["without_outer", "without_other"], of_parts);
        let [_, outer, rarest, ..] = self.summary(|word| word.log_count);
        row.parts(
            "share_of_word",
            &["rarest", "outer"],
            [rarest, outer].map(|count| frequency.ln_1p() - count),
        );

        // Against the bits that as many different neighbours as occurrences would set.
        let expected = VARIETY_BITS * (1.0 - (1.0 - 1.0 / VARIETY_BITS).powf(frequency));
        let variety = |bits: u32| (bits.count_ones().max(1) as f32 / expected).ln();
        row.parts("variety", &["before", "after"], usage.variety.map(variety));
        for (name, word) in [("head_phrases", self.head), ("outer_phrases", self.outer)] {
            row.parts(name, &["as_head", "as_modifier"], [word.as_head.min(5.0), word.as_modifier.min(5.0)]);
        }
    }

    fn specificity(&self, row: &mut Row) {
        row.start(Group::Specificity);
        row.parts("zipf", &SUMMARY, self.summary(|word| word.zipf));
        row.parts("weirdness", &SUMMARY, self.summary(|word| word.weirdness));
        row.parts("family_weirdness", &SUMMARY, self.summary(|word| word.family));
        row.parts("word_count", &SUMMARY, self.summary(|word| word.log_count).map(|count| count.min(7.0)));
    }

    fn grammar(&self, row: &mut Row) {
        let (usage, length) = (self.usage, self.phrase.words.len());
        let [first, last] =
            [usage.first_class, usage.last_class].map(|tags| tags.map(|count| self.share(count)));
        let (outer_tags, other_tags) = if self.phrase.outer_at == 0 { (first, last) } else { (last, first) };
        row.start(Group::Grammar);
        row.flag("one_word", length == 1);
        row.flag("two_words", length == 2);
        row.flag("three_words", length == 3);
        row.put("content_words", self.content.len().min(6) as f32);
        row.flag("has_function_word", self.content.len() < length);
        row.put("share_inflected", self.share(usage.inflected));
        row.put("outer_participle", if self.outer.participle { outer_tags[VERB] } else { 0.0 });
        row.put("head_participle", if self.head.participle { other_tags[VERB] } else { 0.0 });
        row.parts("outer_end_tag", &CLASSES, outer_tags);
        row.parts("other_end_tag", &CLASSES, other_tags);
        row.parts("head_usual_tag", &CLASSES, self.head.classes);
        row.parts("outer_usual_tag", &CLASSES, self.outer.classes);
        row.put("adjectives", self.words().map(|word| word.classes[ADJECTIVE]).sum());
        row.put("verbs", self.words().map(|word| word.classes[VERB]).sum());
        let (forms, vocabulary) = (&self.candidates.terms[self.term].forms, &self.candidates.vocabulary);
        let linkers = forms.iter().filter(|&&form| vocabulary.form(form).is(Is::Linker)).count();
        row.put("linkers", linkers as f32);
        row.put("other_function_words", (length - self.content.len()).saturating_sub(linkers) as f32);
        let rules = self.candidates.language.rules();
        row.flag("language_has_head_first", rules.head == HeadSide::First);
        row.flag("language_has_closed_compounds", rules.closed_compounds);
        row.flag("language_has_capitalised_nouns", rules.capitalised_nouns);
    }

    fn spelling(&self, row: &mut Row) {
        let (usage, head, outer) = (self.usage, self.head, self.outer);
        let capital = match self.candidates.language.rules().capitalised_nouns {
            true => head.capitalised,
            // The head's habit counts as half an occurrence.
            false => (usage.capitalised as f32 + 0.5 * head.capitalised) / (usage.cased as f32 + 0.5),
        };
        row.start(Group::Spelling);
        row.parts("capitalised", &SUMMARY, self.summary(|word| word.capitalised));
        row.parts("generally_capitalised", &SUMMARY, self.summary(|word| word.generally_capitalised));
        row.put("share_capitalised", capital);
        row.parts("letters", &["head", "outer"], [head.length, outer.length]);
        row.flag("has_short_form", self.candidates.terms[self.term].abbreviated);
        row.flag("head_inner_capitals", head.inner_capitals);
        row.flag("has_digits", self.words().any(|word| word.digits));
        row.flag("has_inner_capitals", self.words().any(|word| word.inner_capitals));
        row.flag("head_hyphenated", head.hyphenated);
        row.flag("outer_hyphenated", outer.hyphenated);
    }

    fn surroundings(&self, row: &mut Row) {
        let usage = self.usage;
        row.start(Group::Surroundings);
        row.parts("before", &NEIGHBOURS, usage.before.map(|count| self.share(count)));
        row.parts("after", &NEIGHBOURS, usage.after.map(|count| self.share(count)));
        row.put("share_alone", self.share(usage.alone));
        row.put("share_in_name", self.share(usage.in_name));
        row.put("share_verbless", self.share(usage.verbless));
    }

    /// What kind of word it is, such as abstract or evaluative, says much in any domain.
    fn meaning(&self, meanings: &Meanings, row: &mut Row) {
        row.start(Group::Meaning);
        row.vector("meaning", &meanings.of_phrase(&self.phrase.words));
        row.vector("head_meaning", &meanings.of_word(self.phrase.head())[..WORD_DIMENSIONS]);
        row.vector("outer_meaning", &meanings.of_word(self.phrase.outer())[..WORD_DIMENSIONS]);
    }

    fn relevance(&self, words: &[Relevance], row: &mut Row) {
        row.start(Group::Relatives);
        row.parts("terms_with_word", &SUMMARY, self.summary_by(|word| words[word].terms));
        row.parts("score_with_word", &SUMMARY, self.summary_by(|word| words[word].score));
        if self.features.meanings.is_some() {
            row.start(Group::Subject);
            row.parts("like_subject", &SUMMARY, self.summary_by(|word| words[word].to_centre));
            row.parts("like_likely_terms", &SUMMARY, self.summary_by(|word| words[word].to_contrast));
        }
    }

    /// By the language's own word vectors and n-gram model.
    fn own_vectors(&self, vectors: &OwnVectors, row: &mut Row) {
        let (features, forms) = (self.features, &self.candidates.terms[self.term].forms);
        let (head, outer) = (self.phrase.head(), self.phrase.outer());
        row.start(Group::Meaning);
        row.put(
            "general_cohesion",
            features.reference.cohesion(forms) as f32 / (forms.len().max(2) - 1) as f32,
        );
        row.flag("head_has_vector", vectors.has(head));
        row.flag("outer_has_vector", vectors.has(outer));
        row.vector("head_vector", &vectors.weighted(head));
        row.vector("outer_vector", &vectors.weighted(outer));
        for (at, name) in
            ["like_key_centre", "like_nearest_key_word", "like_nearest_key_words"].iter().enumerate()
        {
            row.parts(name, &SUMMARY, self.summary_by(|word| vectors.affinities[word][at]));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::corpus::Corpus;

    #[test]
    fn features_agree_with_a_worked_example_and_no_name_is_used_twice() {
        let text = "The relief valve opens. A relief valve is a valve. Each valve leaks.";
        let corpus = Corpus::builder().language("en").texts([text]).unwrap();
        let candidates = Candidates::of_list(&corpus, &["relief valve".into(), "valve".into()]).unwrap();
        let features = Features::new(Arc::new(candidates), None, &[]).unwrap();
        let mut row = Row::default();
        features.describe(TermId(0), None, &mut row);
        let names = Row::names(|row| features.describe(TermId(0), None, row));
        let named: HashMap<&str, f32> =
            names.iter().map(|name| name.text.as_str()).zip(row.values.iter().copied()).collect();
        assert_eq!(named.len(), row.values.len());
        assert_eq!(named["log_frequency"], 2_f32.ln());
        assert_eq!(named["share_of_part.without_outer"], 0.5);
        assert_eq!([named["one_word"], named["two_words"], named["before.determiner"]], [0.0, 1.0, 1.0]);
    }
}
