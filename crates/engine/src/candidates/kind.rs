//! Tells terms from names, code and words of another language.

use termhood_lang::{Tag, lower};
use termhood_termbase::Kind;

use super::candidate::TermId;
use super::set::Candidates;
use super::usage::word_class;
use super::vocabulary::FormId;
use crate::corpus::{Form, Is, leaning};

/// A phrase that is marked as code this many times for each use in prose is no word of the language.
const CODE_PER_PROSE: u32 = 3;
/// The same for foreign passages. Loan words are common there too, so the bar is higher.
const FOREIGN_PER_PROSE: u32 = 6;
/// Words that lean this far towards another language, on average, are foreign unless prose adopts them.
const FOREIGN_LEANING: f32 = -0.7;
/// A word or phrase with capitals in this share of the places that show them is written so by rule.
const ALWAYS: f32 = 0.85;
/// A word that general text capitalises less often than this is a common word.
const COMMON_WORD_CAPITALS: f32 = 0.8;
/// Up to this many capitals are read as an abbreviation.
const LONGEST_ABBREVIATION: usize = 6;

/// Whether only a program would write a word so: `owner_id`, `getName`, `setup.py`, `/etc`, `--force`.
fn looks_like_code(text: &str) -> bool {
    let letters: Vec<char> = text.chars().collect();
    let joins = |mark: char| {
        letters.windows(4).any(|run| {
            run[0].is_alphanumeric() && run[1] == mark && run[2..].iter().all(char::is_ascii_lowercase)
        })
    };
    // Three small letters first, since pH, mRNA and macOS are words.
    let is_camel_case = letters.iter().take(3).all(char::is_ascii_lowercase)
        && letters
            .windows(3)
            .any(|run| run[0].is_lowercase() && run[1].is_uppercase() && run[2].is_lowercase());
    text.contains(['_', '\\', '=', '$', '@', '{', '<', '*', '~', '|'])
        || text.contains("::")
        || text.starts_with(['/', '-', '.', '%'])
        || text.matches('/').count() > 1
        || joins('.')
        || is_camel_case
}

fn is_abbreviation(form: &Form) -> bool {
    let letters = form.text.trim_end_matches('s').chars().filter(|c| c.is_alphabetic());
    let (count, capitals) = (letters.clone().count(), letters.filter(|c| c.is_uppercase()).count());
    capitals > 0 && count <= LONGEST_ABBREVIATION && 3 * capitals >= 2 * count
}

impl Candidates {
    /// What sort of expression a candidate is.
    pub fn kind(&self, term: TermId) -> Kind {
        let shown = &self.usage(term).presentation;
        if self.is_code(term) {
            Kind::Code
        } else if shown.foreign > FOREIGN_PER_PROSE * shown.prose {
            Kind::Foreign
        } else if self.is_name(term) {
            Kind::Name
        } else if (shown.foreign > shown.prose || shown.prose == 0) && self.leans_foreign(term) {
            Kind::Foreign
        } else {
            Kind::Term
        }
    }

    fn is_code(&self, term: TermId) -> bool {
        let shown = &self.usage(term).presentation;
        let is_marked =
            shown.code > CODE_PER_PROSE * shown.prose && shown.code >= shown.foreign && shown.glossed == 0;
        is_marked || self.terms[term].text.split(' ').any(looks_like_code)
    }

    fn leans_foreign(&self, term: TermId) -> bool {
        let forms = &self.terms[term].forms;
        let leanings = forms.iter().map(|&form| leaning(&self.language, self.vocabulary.form(form)));
        leanings.sum::<f32>() < FOREIGN_LEANING * forms.len() as f32
    }

    /// Whether a word is a name wherever it stands, as *Debian* is and *Account* is not.
    fn is_proper(&self, id: FormId) -> bool {
        let (form, word) = (self.vocabulary.form(id), self.vocabulary.word(id));
        if !form.is(Is::Capitalised) || form.is(Is::Stop) || form.is(Is::Shouted) || is_abbreviation(form) {
            return false;
        }
        let general = self.language.usage(&lower(&form.text));
        let has_inner_capital = form
            .text
            .split('-')
            .any(|part| part.chars().skip(1).any(char::is_uppercase) && part.contains(char::is_lowercase));
        if self.language.rules().capitalised_nouns {
            let is_tagged_so = 3 * word.classes[word_class(Tag::Propn)] > 2 * word.count;
            return !form.text.contains('-') && (has_inner_capital || is_tagged_so);
        }
        let is_always_capitalised = word.capitalised as f32 >= ALWAYS * word.cased as f32;
        let is_common = general.capitalised.is_some_and(|share| share < COMMON_WORD_CAPITALS);
        // With a digit it is a designation, such as a gene's, and not the name of one thing.
        let is_designation = form.text.contains(char::is_numeric);
        let is_shown = word.cased > 0 || general.capitalised.is_some() || has_inner_capital;
        is_always_capitalised && is_shown && !is_common && !is_designation
    }

    /// Whether a phrase is like *Accounts tab*: a common word with a capital, and a general noun without.
    fn names_a_control(&self, forms: &[FormId]) -> bool {
        let head = self.vocabulary.form(forms[self.head(forms)]);
        let is_label = |&id: &FormId| {
            let form = self.vocabulary.form(id);
            let word = self.vocabulary.word(id);
            form.is(Is::Capitalised) && !is_abbreviation(form) && word.capitalised < word.cased
        };
        head.is(Is::General) && !head.is(Is::Capitalised) && forms.iter().any(is_label)
    }

    fn is_name(&self, term: TermId) -> bool {
        let (candidate, shown) = (&self.terms[term], &self.usage(term).presentation);
        let forms = &candidate.forms;
        if self.is_proper(forms[self.head(forms)]) {
            return true;
        }
        if shown.glossed > 0 {
            return false;
        }
        if self.language.rules().capitalised_nouns {
            // Two nouns make a term only as one word, so "Konto Ertrag" names an account.
            let is_noun = |form: FormId| {
                let word = self.vocabulary.word(form);
                2 * (word.classes[word_class(Tag::Noun)] + word.classes[word_class(Tag::Propn)]) > word.count
            };
            return !candidate.abbreviated && forms.len() > 1 && forms.iter().all(|&form| is_noun(form));
        }
        // One use proves nothing, since it may open a sentence.
        if self.usage(term).frequency > 2 && self.names_a_control(forms) {
            return true;
        }
        let is_titled = shown.cased > 0 && shown.capitalised as f32 >= ALWAYS * shown.cased as f32;
        let is_label = u32::from(shown.label) > shown.prose;
        let has_proper_word = || forms.iter().any(|&form| self.is_proper(form));
        // Writers capitalise a term where they abbreviate it, so that alone makes no name.
        is_label && (is_titled || shown.prose == 0)
            || is_titled && has_proper_word() && !candidate.abbreviated
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::candidates::Search;
    use crate::corpus::Corpus;

    fn kinds<const N: usize>(language: &str, text: &str, terms: [&str; N]) -> [Kind; N] {
        let corpus = Corpus::builder().language(language).texts([text]).unwrap();
        let search = Search { also: terms.map(String::from).to_vec(), ..Search::default() };
        let candidates = Candidates::extract(&corpus, &search).unwrap();
        terms.map(|term| candidates.kind(candidates.find(term).unwrap()))
    }

    #[test]
    fn code_is_told_by_its_shape() {
        let code = ["owner_id", "getName", "setup.py", "--force", "usr/local/bin", "std::io"];
        assert!(code.into_iter().all(looks_like_code));
        assert!(
            !["pH", "mRNA", "macOS", "X.509", "I/O", "water/cement", "e.g", "C++"]
                .into_iter()
                .any(looks_like_code)
        );
    }

    #[test]
    fn a_capital_makes_a_name_only_of_what_is_no_common_word_or_abbreviation() {
        let text = "We load the Balance Sheet into PostgreSQL with OFX. The Debian package comes from the Debian \
            Project in Berlin.";
        let terms = ["Balance Sheet", "OFX", "Debian package", "PostgreSQL", "Debian Project", "Berlin"];
        assert_eq!(
            kinds("en", text, terms),
            [Kind::Term, Kind::Term, Kind::Term, Kind::Name, Kind::Name, Kind::Name]
        );
    }

    #[test]
    fn words_of_untranslated_passages_are_foreign_and_loan_words_are_not() {
        let text = "Le firewall filtre les paquets. The firewall drops the packet when the buffer is full.";
        assert_eq!(kinds("fr", text, ["firewall", "buffer"]), [Kind::Term, Kind::Foreign]);
    }
}
