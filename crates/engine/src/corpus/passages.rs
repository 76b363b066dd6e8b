//! Finds the sentences that are not a document's own content: those in another language, and licence text.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::AhoCorasick;
use termhood_lang::{Language, lower};

use super::form::{Form, Is};
use super::layout::Passage;
use super::shard::Shard;

/// Wording of the standard licences and their translations, which other text seldom has.
#[rustfmt::skip]
const LICENCE_WORDING: [&str; 32] = [
    "this License", "This License", "Invariant Section", "Cover Text", "Modified Version", "Public License",
    "Free Documentation", "Free Software Foundation", "WARRANT", "MERCHANTAB", "All rights reserved",
    "Permission is granted", "Permission is hereby", "Redistribution", "Derivative Works", "Licensed under",
    "Creative Commons", "copyright notice", "covered work", "Copyright ©", "Copyright (", "ieser Lizenz",
    "iese Lizenz", "présente Licence", "ette Licence", "sta Licencia", "eze Licentie", "enna licens",
    "uesta Licenza", "sta Licença", "этой Лицензи", "настоящей Лицензи",
];
/// What lies between two such phrases is licence text too, if they are at most this many bytes apart.
const LICENCE_GAP: usize = 1500;
/// With fewer phrases in a row, the text only mentions a licence.
const LICENCE_PHRASES: usize = 3;

/// The commonest words of the languages that English text quotes, less those that are English words too.
const FOREIGN_TO_ENGLISH: &str = "le les des du un une est dans pour que qui pas sont avec sur il elle et la de \
    der das und ist nicht ein eine den dem mit von zu für auf sich wird werden sie het een van en niet voor zijn \
    och att är som på det för av el los las y es una por con para del se di che è gli della não uma os em";
/// A word's leaning is log10 of how much commoner it is in the document's language, up to this either way.
const STRONGEST_LEANING: f32 = 2.0;
/// The Zipf value of a word that a list lacks.
const UNLISTED_ZIPF: f32 = 1.5;
/// A sentence is foreign if its leanings add up to less than this, and average less than that.
const FOREIGN_SUM: f32 = -3.0;
const FOREIGN_MEAN: f32 = -0.3;

static LICENCES: LazyLock<AhoCorasick> =
    LazyLock::new(|| AhoCorasick::new(LICENCE_WORDING).expect("a few short phrases fit an automaton"));
static ENGLISH: LazyLock<Option<Language>> = LazyLock::new(|| Language::new("en").ok());

/// How far a form speaks for the document's language (positive), or for another.
///
/// Other languages are weighed against English, which is what their manuals leave untranslated.
pub(crate) fn leaning(language: &Language, form: &Form) -> f32 {
    if !form.is(Is::Word) || !language.has_pack() {
        return 0.0;
    }
    match &*ENGLISH {
        Some(english) if !language.code().starts_with("en") => {
            let word = lower(&form.text);
            let [own, other] =
                [language, english].map(|language| language.usage(&word).zipf.max(UNLISTED_ZIPF));
            (own - other).clamp(-STRONGEST_LEANING, STRONGEST_LEANING)
        }
        _ if form.is(Is::Stop) && form.text.len() > 1 => STRONGEST_LEANING,
        _ if form.text.len() <= "werden".len() && FOREIGN_WORDS.contains(&form.lower) => -STRONGEST_LEANING,
        _ => 0.0,
    }
}

static FOREIGN_WORDS: LazyLock<foldhash::HashSet<u64>> =
    LazyLock::new(|| FOREIGN_TO_ENGLISH.split_whitespace().map(termhood_lang::stable_hash).collect());

/// The bytes of `text` that are licence text.
fn licence_spans(text: &str) -> Vec<Range<usize>> {
    let phrases: Vec<Range<usize>> = LICENCES.find_iter(text).map(|found| found.range()).collect();
    let mut spans = Vec::new();
    for run in phrases.chunk_by(|earlier, later| later.start - earlier.end <= LICENCE_GAP) {
        match run {
            [first, .., last] if run.len() >= LICENCE_PHRASES => spans.push(first.start..last.end),
            _ => spans.extend_from_slice(run),
        }
    }
    let covered: usize = spans.iter().map(Range::len).sum();
    if 2 * covered > text.len() { std::iter::once(0..text.len()).collect() } else { spans }
}

/// Gives every sentence of the shard its sort of passage.
pub(super) fn sort(shard: &mut Shard, language: &Language) {
    let leanings: Vec<f32> = shard.forms.iter().map(|form| leaning(language, form)).collect();
    let passage = |sentence: Range<usize>| {
        let sum: f32 = shard.form_ids[sentence.clone()].iter().map(|&form| leanings[form as usize]).sum();
        let is_foreign = sum < FOREIGN_SUM && sum < FOREIGN_MEAN * sentence.len() as f32;
        if is_foreign { Passage::Foreign } else { Passage::Content }
    };
    let mut passages: Vec<Passage> = shard.all_sentences().map(passage).collect();
    for document in &shard.documents {
        for span in licence_spans(&document.text) {
            let tokens = shard.tokens_in(document, span);
            if !tokens.is_empty() {
                passages[shard.sentence_of(tokens.start)..=shard.sentence_of(tokens.end - 1)]
                    .fill(Passage::Licence);
            }
        }
    }
    shard.passages = passages;
}

#[cfg(test)]
mod tests {
    use termhood_read::Document;

    use super::*;

    fn passages(language: &str, text: &str) -> Vec<Passage> {
        let documents = vec![(Document::new("d", text), None)];
        Shard::annotate(&Language::new(language).unwrap(), documents, true, None).passages
    }

    #[test]
    fn an_untranslated_sentence_is_foreign_and_a_loan_word_is_not() {
        let text = "Le firewall filtre les paquets du cloud. This option sets the size of the buffer.";
        assert_eq!(passages("fr", text), [Passage::Content, Passage::Foreign]);
        let text = "The de facto standard is a la carte. Die Pumpe ist nicht mit dem Motor verbunden.";
        assert_eq!(passages("en", text), [Passage::Content, Passage::Foreign]);
    }

    #[test]
    fn a_licence_runs_from_its_first_standard_phrase_to_its_last() {
        let content = "The pump moves the wort from the kettle to the whirlpool. ".repeat(5);
        let licence = "This License applies to any manual. You may copy it. Keep the Invariant Sections. \
            You accept this License by copying.";
        let sorted = passages("en", &format!("{content}{licence} The yeast settles."));
        let expected =
            [[Passage::Content; 5].as_slice(), &[Passage::Licence; 4], &[Passage::Content]].concat();
        assert_eq!(sorted, expected);
    }
}
