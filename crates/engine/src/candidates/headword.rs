//! A candidate's dictionary form, with what its corpus shows about capitals, number and gender.

use smallvec::SmallVec;
use termhood_lang::{Evidence, Gender, Headword, Tag, WordUse, lower};

use super::candidate::TermId;
use super::set::Candidates;
use super::usage::Usage;
use super::vocabulary::{Vocabulary, Word};

/// The share of a word's articles that must agree on its gender.
const SURE_GENDER_SHARE: f32 = 0.75;
/// The share of capitals inside sentences from which a term is taken always to have them.
const NEARLY_ALWAYS: f32 = 0.9;
/// One use in a sentence may only quote a heading.
const FEWEST_USES_IN_SENTENCES: u32 = 2;

struct InCorpus<'a> {
    vocabulary: &'a Vocabulary,
    usage: &'a Usage,
}

fn gender(word: &Word) -> Option<Gender> {
    let articles: f32 = word.genders.iter().map(|&count| count as f32).sum();
    Gender::ALL
        .into_iter()
        .find(|&gender| word.genders[gender as usize] as f32 > SURE_GENDER_SHARE * articles)
}

impl Evidence for InCorpus<'_> {
    fn word(&self, form: &str) -> Option<WordUse> {
        let id = self.vocabulary.find(form).or_else(|| self.vocabulary.find(&lower(form)))?;
        // The words of a user's list are in the vocabulary, whether they occur or not.
        let word = Some(self.vocabulary.word(id)).filter(|word| word.count > 0)?;
        let capitalised = (word.cased > 0).then(|| word.capitalised as f32 / word.cased as f32);
        Some(WordUse { count: word.count, capitalised, gender: gender(word) })
    }

    fn tag(&self) -> Option<Tag> {
        let classes = self.usage.last_class.into_iter().zip(Tag::ALL).filter(|&(count, _)| count > 0);
        classes.rev().max_by_key(|&(count, _)| count).map(|(_, tag)| tag)
    }

    fn is_always_capitalised(&self) -> bool {
        let Usage { frequency, verbless, cased, capitalised, .. } = *self.usage;
        cased.min(frequency - verbless) >= FEWEST_USES_IN_SENTENCES
            && capitalised as f32 >= NEARLY_ALWAYS * cased as f32
    }
}

impl Candidates {
    /// A term's dictionary form, with its gender and part of speech. It takes a few microseconds, and is not kept.
    pub fn headword(&self, term: TermId) -> Headword {
        let candidate = &self.terms[term];
        let forms: SmallVec<[&str; 8]> =
            [&candidate.text].into_iter().chain(&candidate.variants).map(|form| form.as_str()).collect();
        let evidence = InCorpus { vocabulary: &self.vocabulary, usage: self.usage(term) };
        let mut headword = self.language.headword_of(&forms, &evidence);
        if self.has_only_a_glossary_capital(term) {
            headword.text = headword.text.to_lowercase();
        }
        headword
    }

    /// Glossaries capitalise their heads, so there an unknown word's capital does not show that it is a name.
    fn has_only_a_glossary_capital(&self, term: TermId) -> bool {
        let (candidate, usage) = (&self.terms[term], self.usage(term));
        usage.presentation.glossed > 0
            && !self.language.rules().capitalised_nouns
            && !candidate.text.chars().skip(1).any(char::is_uppercase)
            && self.vocabulary.word(candidate.forms[0]).cased == 0
            && self
                .language
                .usage(&lower(&self.vocabulary.form(candidate.forms[0]).text))
                .capitalised
                .is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::candidates::search::Search;
    use crate::corpus::Corpus;

    fn headword(language: &str, text: &str, term: &str) -> Headword {
        let corpus = Corpus::builder().language(language).texts([text]).unwrap();
        let candidates = Candidates::extract(&corpus, &Search::default()).unwrap();
        candidates.headword(candidates.find(term).unwrap())
    }

    #[test]
    fn a_heading_loses_its_capitals_and_a_name_keeps_them() {
        let text = "Unrealized Gains\n\nWe start Make here. It then calls Make again. They reimbursed us.";
        assert_eq!(headword("en", text, "unrealized gains").text, "unrealized gain");
        assert_eq!(headword("en", text, "Make").text, "Make");
        let verb = headword("en", text, "reimbursed");
        assert_eq!((verb.text.as_str(), verb.tag), ("reimburse", Tag::Verb));
    }

    #[test]
    fn articles_give_the_gender_of_a_loan() {
        let text = "Wir legen das Volume an. Danach werden die logischen Volumes geprüft.";
        let found = headword("de", text, "logischen Volumes");
        assert_eq!((found.text.as_str(), found.gender), ("logisches Volume", Some(Gender::Neuter)));
    }
}
