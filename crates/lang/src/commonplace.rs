//! Words that say little about any subject.

use foldhash::HashMap;

use crate::language::Language;

/// Which of the lists in a language's rules a word is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Commonplace {
    /// `vague_nouns`.
    Vague,
    /// `general_nouns`.
    General,
    /// `passing_adjectives`.
    Passing,
}

impl Language {
    /// The list that the word with this [fold](Self::fold) is on, if any.
    pub fn commonplace(&self, fold: &str) -> Option<Commonplace> {
        let lists = self.commonplaces.get_or_init(|| {
            let lists = [
                (&self.rules.passing_adjectives, Commonplace::Passing),
                (&self.rules.general_nouns, Commonplace::General),
                (&self.rules.vague_nouns, Commonplace::Vague),
            ];
            let mut by_fold = HashMap::default();
            for (words, list) in lists {
                by_fold.extend(words.iter().map(|word| (self.fold(word, false), list as u8)));
            }
            by_fold
        });
        lists
            .get(fold)
            .map(|&list| [Commonplace::Vague, Commonplace::General, Commonplace::Passing][usize::from(list)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_found_in_any_inflection() {
        let english = Language::new("en").unwrap();
        let lists = ["Examples", "buttons", "existing", "kiln"]
            .map(|word| english.commonplace(&english.fold(word, false)));
        assert_eq!(
            lists,
            [Some(Commonplace::Vague), Some(Commonplace::General), Some(Commonplace::Passing), None]
        );
    }
}
