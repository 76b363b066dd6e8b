//! Lemmas: the treebank's own for the words that it holds, and its endings for the rest.

use crate::lexicon::Lexicon;
use crate::table::Table;
use crate::{Tag, mix, stable_hash};

pub(crate) const LONGEST_ENDING: usize = 6;
/// The edit that changes nothing. Edits are numbered from 1, so that 0 means none.
pub(crate) const KEEP: u16 = 1;

/// Keys are a whole word or an ending, with a tag; values are up to three edits, likeliest first.
pub(crate) struct Lemmatiser {
    table: Table<6>,
    /// Each edit's ending to remove and ending to add, commonest first.
    pub edits: Vec<(&'static str, &'static str)>,
}

pub(crate) fn word_key(word: &str, tag: Option<Tag>) -> u64 {
    mix(stable_hash(word) ^ tag.map_or(99, |tag| tag as u64))
}

pub(crate) fn ending_key(ending: &str, tag: Tag) -> u64 {
    mix(word_key(ending, Some(tag)))
}

/// A word's endings, longest first, leaving a stem of at least two letters.
pub(crate) fn endings(word: &str) -> impl Iterator<Item = &str> {
    let skipped = word.chars().count().saturating_sub(LONGEST_ENDING).max(2);
    word.char_indices().skip(skipped).map(|(start, _)| &word[start..])
}

impl Lemmatiser {
    pub fn new(table: Table<6>) -> Self {
        Self { table, edits: table.note.lines().filter_map(|line| line.split_once('\t')).collect() }
    }

    fn results(&self, key: u64, word: &str) -> impl Iterator<Item = String> {
        let edits = self.table.get(key).into_iter().flat_map(|value| value.as_chunks().0);
        edits.filter_map(move |&edit| {
            let (remove, add) = self.edits.get(usize::from(u16::from_le_bytes(edit)).checked_sub(1)?)?;
            Some([word.strip_suffix(remove)?, add].concat())
        })
    }

    /// The lemma that the treebank gives this word with this tag.
    pub fn attested(&self, word: &str, tag: Tag) -> Option<String> {
        self.results(word_key(word, Some(tag)), word).next()
    }

    /// Whether the treebank holds this word with any tag.
    pub fn knows(&self, word: &str) -> bool {
        self.table.get(word_key(word, None)).is_some()
    }

    /// The likeliest result of an ending's edits that is a real word, or else the likeliest.
    pub fn guess(&self, word: &str, tag: Tag, lexicon: &Lexicon) -> String {
        let own = lexicon.zipf(word);
        let mut likeliest = None;
        let known = endings(word).filter(|ending| self.table.get(ending_key(ending, tag)).is_some());
        let mut lemmas: Vec<String> =
            known.take(2).flat_map(|ending| self.results(ending_key(ending, tag), word)).collect();
        // A lemma that the treebank has with this tag is surer than one that the ending only suggests.
        // So is any real word that a long one shortens to, since long words rarely meet by chance.
        let sure = |lemma: &String| match lemma.len() {
            ..4 => false,
            8.. if lemma != word && lexicon.zipf(lemma) > 0.0 => true,
            _ => self.attested(lemma, tag).as_ref() == Some(lemma),
        };
        lemmas.sort_by_key(|lemma| !sure(lemma));
        for lemma in lemmas {
            // A lemma far rarer than its supposed inflection is another word: "lens" is no plural of "len".
            if lexicon.zipf(&lemma) > (own - 1.0).max(0.0) {
                return lemma;
            }
            likeliest.get_or_insert(lemma);
        }
        likeliest.filter(|_| own < 2.5).unwrap_or_else(|| word.to_string())
    }

    pub fn lemma(&self, word: &str, tag: Tag, lexicon: &Lexicon) -> String {
        self.attested(word, tag).unwrap_or_else(|| match tag {
            Tag::Noun | Tag::Verb | Tag::Adj => self.guess(word, tag, lexicon),
            _ => word.to_string(),
        })
    }
}
