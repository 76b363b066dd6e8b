//! Lemmas: the treebank's own for the words that it holds, and its endings for the rest.

use crate::hash::{mix, stable_hash};
use crate::lexicon::Lexicon;
use crate::table::Table;
use crate::tag::Tag;

const LONGEST_ENDING: usize = 6;
/// The edit that changes nothing. Edits are numbered from 1, so that 0 means none.
pub const KEEP: u16 = 1;

/// Keys are a whole word or an ending, with a tag; values are up to three edits, likeliest first.
pub(crate) struct Lemmatiser {
    table: Table<6>,
    /// Each edit's ending to remove and ending to add, commonest first.
    pub edits: Vec<(&'static str, &'static str)>,
}

/// The key of a whole word with a tag.
pub fn word_key(word: &str, tag: Tag) -> u64 {
    mix(stable_hash(word) ^ tag as u64)
}

/// The key of the words with this ending and tag.
pub fn ending_key(ending: &str, tag: Tag) -> u64 {
    mix(word_key(ending, tag))
}

/// A word's endings, longest first, leaving a stem of at least two letters.
pub fn endings(word: &str) -> impl Iterator<Item = &str> {
    let skipped = word.chars().count().saturating_sub(LONGEST_ENDING).max(2);
    word.char_indices().skip(skipped).map(|(start, _)| &word[start..])
}

impl Lemmatiser {
    pub fn new(table: Table<6>) -> Self {
        Self { table, edits: table.note.lines().filter_map(|line| line.split_once('\t')).collect() }
    }

    /// The stem and new ending that each of a table entry's edits makes of `word`.
    fn results<'a>(&self, entry: &'static [u8; 6], word: &'a str) -> impl Iterator<Item = [&'a str; 2]> {
        entry.as_chunks().0.iter().filter_map(move |&edit| {
            let &(remove, add) = self.edits.get(usize::from(u16::from_le_bytes(edit)).checked_sub(1)?)?;
            Some([if remove.is_empty() { word } else { word.strip_suffix(remove)? }, add])
        })
    }

    /// The lemma that the treebank gives this word with this tag.
    pub fn attested(&self, word: &str, tag: Tag) -> Option<String> {
        Some(self.results(self.table.get(word_key(word, tag))?, word).next()?.concat())
    }

    /// The likeliest result of an ending's edits that is a real word, or else the likeliest.
    pub fn guess(&self, word: &str, tag: Tag, lexicon: &Lexicon) -> String {
        let entries = endings(word).filter_map(|ending| self.table.get(ending_key(ending, tag)));
        let results: Vec<[&str; 2]> = entries.take(2).flat_map(|entry| self.results(entry, word)).collect();
        if results.iter().all(|[stem, ending]| stem.len() == word.len() && ending.is_empty()) {
            return word.to_string();
        }
        let mut lemmas: Vec<String> = results.iter().map(|result| result.concat()).collect();
        let (own, mut likeliest) = (lexicon.zipf(word), None);
        // A lemma that the treebank has with this tag is surer than one that the ending only suggests.
        // So is any real word that a long one shortens to, since long words rarely meet by chance.
        let sure = |lemma: &String| match lemma.len() {
            ..4 => false,
            8.. if lemma != word && lexicon.zipf(lemma) > 0.0 => true,
            _ => self.attested(lemma, tag).as_ref() == Some(lemma),
        };
        lemmas.sort_by_cached_key(|lemma| !sure(lemma));
        for lemma in lemmas {
            // A lemma far rarer than its supposed inflection is another word: "lens" is no plural of "len".
            if lexicon.zipf(&lemma) > (own - 1.0).max(0.0) {
                return lemma;
            }
            likeliest.get_or_insert(lemma);
        }
        likeliest.filter(|_| own < 2.5).unwrap_or_else(|| word.to_string())
    }
}
