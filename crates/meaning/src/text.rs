//! The vector of a text: the sum of its words', in which function words weigh little.

use crate::pieces;
use crate::vector::{DIMENSIONS, Vector, length, normalise};
use crate::words::{fold, is_unspaced, runs};

/// The languages whose words the table was fitted to.
const LANGUAGES: [&str; 11] = ["de", "en", "es", "fr", "it", "ja", "nl", "pt", "ru", "sv", "zh"];

/// Whether the table knows the language of this two-letter code. Vectors of other languages mean little.
pub fn covers(language: &str) -> bool {
    LANGUAGES.contains(&language)
}

/// Adds the vector of a text to `sum`, unscaled: each content word adds a length of about 1.
pub fn add(text: &str, sum: &mut Vector) {
    for run in runs(&fold(text)) {
        let mut word = [0.0; DIMENSIONS];
        pieces::rows(run, |row| row.add_to(&mut word));
        // A compound weighs as one word, but a run of unspaced letters is many.
        let scale = if run.starts_with(is_unspaced) { 1.0 } else { length(&word).max(1.0).recip() };
        sum.iter_mut().zip(word).for_each(|(sum, value)| *sum += scale * value);
    }
}

/// The unit vector of a word, phrase or sentence in any letter case, or `None` if it has no known letter.
pub fn vector(text: &str) -> Option<Vector> {
    let mut sum = [0.0; DIMENSIONS];
    add(text, &mut sum);
    normalise(&mut sum);
    (length(&sum) > 0.0).then_some(sum)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vector::similarity;

    fn likeness(a: &str, b: &str) -> f32 {
        similarity(&vector(a).unwrap(), &vector(b).unwrap())
    }

    #[test]
    fn a_translation_is_nearer_than_another_term() {
        let translations = [
            "Wassertemperatur",
            "température de l'eau",
            "watertemperatuur",
            "temperatura del agua",
            "vattentemperatur",
            "temperatura da água",
            "temperatura dell'acqua",
            "температура воды",
            "水的温度",
            "水の温度",
        ];
        for translation in translations {
            let [right, wrong] =
                ["water temperature", "bank account"].map(|term| likeness(term, translation));
            assert!(right > 0.7 && wrong < 0.3, "{translation}: {right}, {wrong}");
        }
    }

    #[test]
    fn case_and_function_words_change_little() {
        assert_eq!(vector("RELIEF VALVE"), vector("relief valve"));
        assert!(likeness("the valve of a pump", "pump valve") > 0.98);
    }

    #[test]
    fn a_text_without_known_letters_has_no_vector() {
        assert_eq!([vector(""), vector("3.14 %"), vector("שלום")], [None; 3]);
    }
}
