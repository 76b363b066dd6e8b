//! Importance: how central a concept is to these documents.
//!
//! Termhood asks whether a phrase is a term, so a rare and obvious term beats the subject's central one.
//! Importance is the logarithm of how much the documents use a term, times a factor for each sign that it is a
//! term, that the authors dwell on it, and that it would make a good entry. `docs/glossary.md` lists them.

use rayon::prelude::*;
use termhood_lang::Tag;
use termhood_termbase::Kind;

use super::reference::Reference;
use crate::candidates::{Candidates, Neighbour, Presentation, TermId, word_class};
use crate::corpus::Is;

/// How many uses in prose each other kind of occurrence is worth.
const FRAGMENT: f32 = 0.15;
const IN_HEADING: f32 = 0.5;
const AS_HEADING: f32 = 2.0;
const EMPHASISED: f32 = 0.5;
const INTRODUCED: f32 = 6.0;
const EXPLAINED: f32 = 2.0;
/// An entry in the authors' own glossary is worth this many uses, and is a term with at least this probability.
const GLOSSED: f32 = 40.0;
const GLOSSED_TERMHOOD: f32 = 0.9;
/// A mark says less each time that it is repeated.
const REPEATED_MARKS: f32 = 0.7;

/// log10 of how much commoner than in general language a term must be for that to stop mattering.
const FULL_KEYNESS: f32 = 2.5;
const LEAST_KEYNESS: f32 = 0.05;
/// log10 of the share of general text from which a word is common: thirty in a million.
const COMMON_LOG10: f64 = -4.5;
/// A term is local if fewer than one document in this many has it.
const LOCAL_SHARE: u64 = 10;
/// If licence text holds more than this share of all occurrences, licences are the subject.
const LICENCES_AS_SUBJECT: f64 = 0.4;

/// What is left of a candidate that is no term of the subject, or that any manual would have.
const NAME: f32 = 0.6;
const CODE_OR_FOREIGN: f32 = 0.3;
const VAGUE_WORD: f32 = 0.25;
const GENERAL_WORD: f32 = 0.33;
const COMMON_VERB: f32 = 0.6;
/// An unexplained short form of one or two documents is often a ticker or a label in an example.
const LOCAL_SHORT_FORM: f32 = 0.7;
const VAGUE_HEAD: f32 = 0.8;
const PASSING_MODIFIER: f32 = 0.55;
/// Authors abbreviate what they use much.
const ABBREVIATED: f32 = 1.15;

struct Scale<'a> {
    candidates: &'a Candidates,
    reference: &'a Reference,
    running_words: f32,
    counts_licences: bool,
}

/// A share that a few occurrences cannot push to 0.
fn share(part: u32, whole: u32) -> f32 {
    (part as f32 + 0.5) / (whole as f32 + 0.5)
}

/// Its marks, as so many uses in prose.
fn marks(shown: &Presentation) -> f32 {
    let worth = |weight: f32, count: u16| {
        if count > 0 { weight * f32::from(count).powf(REPEATED_MARKS) } else { 0.0 }
    };
    worth(IN_HEADING, shown.in_heading)
        + worth(AS_HEADING, shown.heading.into())
        + worth(EMPHASISED, shown.emphasised.into())
        + worth(INTRODUCED, shown.introduced.into())
        + worth(EXPLAINED, shown.explained.into())
        + worth(GLOSSED, shown.glossed.min(1).into())
}

impl Scale<'_> {
    /// Its uses in the documents' own content.
    fn uses(&self, shown: &Presentation) -> f32 {
        let licensed = if self.counts_licences { shown.licence } else { 0 };
        (shown.prose as f32 + FRAGMENT * shown.fragments as f32) * shown.freshness() + licensed as f32
    }

    fn keyness(&self, term: TermId, uses: f32) -> f32 {
        let general = self.reference.phrase_log10(self.candidates, &self.candidates.terms[term].forms) as f32;
        let expected = self.running_words * 10_f32.powf(general);
        (((uses + 1.0) / (expected + 1.0)).log10().clamp(LEAST_KEYNESS, FULL_KEYNESS) / FULL_KEYNESS)
            .powf(0.2)
    }

    /// How far the authors dwell on it: they introduce it, build terms on it, return to it, or name commands after it.
    fn prominence(&self, term: TermId) -> f32 {
        let (usage, longer) = (self.candidates.usage(term), self.candidates.nesting().containers[term]);
        let shown = &usage.presentation;
        let pointed_out = 0.5 * f32::from(shown.introduced).ln_1p()
            + 0.15 * f32::from(shown.explained).ln_1p()
            + 0.1 * f32::from(shown.emphasised).ln_1p();
        let built_on = 0.3 * (longer.ending as f32).ln_1p();
        let spread = (1.0 + (usage.documents.max(1) as f32).ln()).powf(0.3);
        let as_keyword = shown.code as f32 / usage.frequency as f32;
        ((1.0 + pointed_out) * (1.0 + built_on) * spread * (1.0 + as_keyword)).sqrt()
    }

    /// How far it is used as a whole noun phrase, and not as a verb or as a part of one longer term.
    fn wholeness(&self, term: TermId) -> f32 {
        let candidates = self.candidates;
        let (usage, forms) = (candidates.usage(term), &candidates.terms[term].forms);
        let classes = if candidates.head(forms) == 0 { usage.first_class } else { usage.last_class };
        let as_noun =
            share(classes[word_class(Tag::Noun)] + classes[word_class(Tag::Propn)], usage.frequency);
        let in_one_term =
            share(candidates.nesting().containers[term].most_frequent, usage.frequency + 1).min(1.0);
        let with_article = share(usage.before[Neighbour::Determiner as usize], usage.frequency);
        let without_complement =
            1.0 - usage.after[Neighbour::Linker as usize] as f32 / (usage.frequency + 2) as f32;
        as_noun.powf(0.25)
            * (1.02 - in_one_term.powi(3)).powf(0.4)
            * with_article.powf(0.04)
            * without_complement.powf(0.15)
    }

    fn is_common_verb(&self, term: TermId) -> bool {
        let (usage, word) = (self.candidates.usage(term), self.candidates.terms[term].forms[0]);
        3 * usage.last_class[word_class(Tag::Verb)] > 2 * usage.frequency
            && self.reference.word_log10(self.candidates, word) > COMMON_LOG10
    }

    fn is_local_short_form(&self, term: TermId) -> bool {
        let (candidate, documents) = (&self.candidates.terms[term], self.candidates.usage(term).documents);
        let is_local = u64::from(documents) * LOCAL_SHARE < self.candidates.size.documents;
        let is_in_capitals =
            candidate.text.contains(char::is_uppercase) && !candidate.text.contains(char::is_lowercase);
        is_local && documents <= 2 && is_in_capitals && !candidate.abbreviated
    }

    /// What its kind and its words leave of it.
    fn wording(&self, term: TermId) -> f32 {
        let (candidates, candidate) = (self.candidates, &self.candidates.terms[term]);
        let head = candidates.vocabulary.form(candidate.forms[candidates.head(&candidate.forms)]);
        let words = match candidate.forms.len() {
            1 if head.is(Is::Vague) => VAGUE_WORD,
            1 if head.is(Is::General) => GENERAL_WORD,
            1 if self.is_common_verb(term) => COMMON_VERB,
            1 if self.is_local_short_form(term) => LOCAL_SHORT_FORM,
            1 => 1.0,
            _ if candidate.forms.iter().any(|&form| candidates.vocabulary.form(form).is(Is::Passing)) => {
                PASSING_MODIFIER
            }
            _ if head.is(Is::Vague) => VAGUE_HEAD,
            _ => 1.0,
        };
        let kind = match candidates.kind(term) {
            Kind::Term => 1.0,
            Kind::Name => NAME,
            _ => CODE_OR_FOREIGN,
        };
        words * kind * if candidate.abbreviated { ABBREVIATED } else { 1.0 }
    }

    fn importance(&self, term: TermId, probability: f32) -> f32 {
        let usage = self.candidates.usage(term);
        let (shown, uses) = (&usage.presentation, self.uses(&usage.presentation));
        let weight = (uses * share(usage.maximal, usage.frequency).sqrt() + marks(shown)).ln_1p();
        match (weight > 0.0, shown.glossed > 0) {
            (false, _) => 0.0,
            // The authors have settled whether it makes an entry.
            (true, true) => weight * probability.max(GLOSSED_TERMHOOD).powf(0.35) * self.prominence(term),
            (true, false) => {
                let is_term = probability.powf(0.35) * self.keyness(term, uses);
                weight * is_term * self.prominence(term) * self.wholeness(term) * self.wording(term)
            }
        }
    }
}

/// Each candidate's importance, by id. It is 0 for one that occurs only outside the documents' content.
pub(super) fn importance(candidates: &Candidates, probabilities: &[f32], reference: &Reference) -> Vec<f64> {
    let total = |count: fn(&crate::candidates::Usage) -> u32| {
        candidates.ids().map(|term| u64::from(count(candidates.usage(term)))).sum::<u64>() as f64
    };
    let scale = Scale {
        candidates,
        reference,
        running_words: candidates.vocabulary.running_words() as f32,
        counts_licences: total(|usage| usage.presentation.licence)
            > LICENCES_AS_SUBJECT * total(|usage| usage.frequency),
    };
    // Built now, so that the threads below do not each build it.
    candidates.nesting();
    candidates.par_ids().map(|term| scale.importance(term, probabilities[term]).into()).collect()
}

#[cfg(test)]
mod tests {
    use crate::corpus::Corpus;
    use crate::ranking::{Extractor, Measure};

    fn scores<const N: usize>(texts: &[&str], terms: [&str; N]) -> [f64; N] {
        let corpus = Corpus::builder().language("en").texts(texts.iter().copied()).unwrap();
        let ranking = Extractor::new().measure(Measure::Importance).extract(&corpus).unwrap();
        terms.map(|term| ranking.find(term).unwrap().score())
    }

    #[test]
    fn the_central_term_beats_a_rare_one_and_a_general_word() {
        let text = "An account holds each payment and its value. Open an account for the value of the house. The \
            account shows a value. A savings account earns interest. Amortisation lowers the value.";
        let [account, amortisation, value] = scores(&[text], ["account", "amortisation", "value"]);
        assert!(account > amortisation && account > value, "{account} {amortisation} {value}");
    }

    #[test]
    fn a_line_that_every_page_repeats_counts_about_once() {
        let pages: Vec<String> = ["dries", "heats", "roasts", "cools", "holds", "turns", "smokes", "cures"]
            .iter()
            .zip(1..)
            .map(|(verb, days)| {
                format!("The kiln {verb} {}malt. The flue carries the fumes away.", "pale ".repeat(days))
            })
            .collect();
        let [kiln, flue] = scores(&pages.iter().map(String::as_str).collect::<Vec<_>>(), ["kiln", "flue"]);
        assert!(kiln > 1.3 * flue, "{kiln} {flue}");
    }

    #[test]
    fn licence_text_counts_only_where_licences_are_the_subject() {
        let licence = "This License binds the sublicensee. Under this License a sublicensee may copy the work. \
            The sublicensee accepts this License.";
        let manual = "The kiln dries the green malt with a steady stream of hot air from below. ".repeat(12);
        assert_eq!(scores(&[licence, &manual], ["sublicensee"]), [0.0]);
        assert!(scores(&[licence], ["sublicensee"])[0] > 0.0);
    }
}
