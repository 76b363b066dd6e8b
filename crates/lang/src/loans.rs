//! English words in other languages' text, which those languages' endings would mangle: *apt* is no form of a
//! German verb, nor *file* of a Swedish one.

use crate::language::Language;
use crate::morphology::Analysis;

/// By how much, in Zipf units, English must use a word more for it to overrule the language's own dictionary.
const LEAD_OVER_LISTED: f32 = 1.4;
/// By how much an English singular may be rarer than its plural.
const RAREST_SINGULAR: f32 = 0.7;
/// In bytes. Shorter words that end in *s* are seldom plurals.
const SHORTEST_SINGULAR: usize = 3;

impl Language {
    /// Whether a word with this analysis is better read as English.
    pub(crate) fn is_loan(&self, word: &str, analysis: Analysis) -> bool {
        let lead = self.english.zipf(word) - self.lexicon.zipf(word);
        let native = analysis.readings.first().filter(|reading| analysis.listed && !reading.is_verb());
        match native.map(|reading| reading.lemma(word)) {
            // Both languages agree about it.
            Some(lemma) if lemma == word || word.strip_suffix('s') == Some(&lemma) => false,
            Some(_) => lead > LEAD_OVER_LISTED,
            None => lead > 0.0,
        }
    }

    /// The singular of a loan, or the loan itself.
    pub(crate) fn loan_singular(&self, word: &str) -> String {
        let zipf = |word: &str| self.english.zipf(word);
        let endings = [("s", ""), ("ies", "y"), ("es", "")].into_iter().filter(|_| !word.ends_with("ss"));
        let mut singulars =
            endings.filter_map(|(plural, singular)| Some([word.strip_suffix(plural)?, singular].concat()));
        let is_word = |singular: &String| {
            singular.len() >= SHORTEST_SINGULAR && zipf(singular) > zipf(word) - RAREST_SINGULAR
        };
        singulars.find(is_word).unwrap_or_else(|| word.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loan_loses_only_an_english_plural() {
        let german = Language::new("de").unwrap();
        let folds =
            ["Volumes", "Repositories", "apt", "Module", "Tasten"].map(|form| german.fold(form, false));
        assert_eq!(folds, ["volume", "repository", "apt", "modul", "taste"]);
        assert_eq!(Language::new("sv").unwrap().headword("packages").text, "package");
    }
}
