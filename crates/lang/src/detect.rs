//! Which language a text is in.

use crate::code::{english_name, primary_code};
use crate::form::{is_han, is_kana, is_unspaced, lower};
use crate::language::Language;

/// Running text in a language has about a third or more of its words among the stop words.
const TYPICAL_STOP_SHARE: f32 = 0.27;
const FEWEST_WORDS: usize = 20;
const WORDS_PER_PLACE: usize = 60;
/// The share of a text's letters that makes it Chinese or Japanese. A manual's commands are in Latin letters,
/// of which a word takes three times as many.
const TYPICAL_IDEOGRAPHIC_SHARE: f32 = 0.15;
/// The share of those that are kana in Japanese, at the least.
const LEAST_KANA_SHARE: f32 = 0.1;
const LETTERS_PER_PLACE: usize = 400;

/// A place at or just after `at` that cuts no word, since a word's tail may be a stop word elsewhere.
fn word_start(text: &str, at: usize) -> usize {
    let at = text.floor_char_boundary(at);
    let tail = text[at..].chars().take(40).take_while(|&c| at > 0 && c.is_alphabetic() && !is_unspaced(c));
    at + tail.map(char::len_utf8).sum::<usize>()
}

/// Words from three places in the text, since a title page or abstract may be in another language.
fn sample(text: &str) -> Vec<&str> {
    let cut = |n: usize| word_start(text, n * text.len() / 3);
    let places = (0..3).map(|n| &text[cut(n)..cut(n + 1)]);
    let words = places.flat_map(|place| {
        let middle = word_start(place, (place.len() / 2).saturating_sub(8 * WORDS_PER_PLACE));
        place[middle..]
            .split(|c: char| !c.is_alphabetic())
            .filter(|word| !word.is_empty())
            .take(WORDS_PER_PLACE)
    });
    words.collect()
}

/// `zh` or `ja`, if a text's script shows it, and the number of letters that do.
fn by_script(text: &str) -> Option<(&'static str, usize)> {
    let place =
        |n: usize| text[text.floor_char_boundary(n * text.len() / 3)..].chars().take(LETTERS_PER_PLACE);
    let places = if text.len() > 3 * LETTERS_PER_PLACE { 3 } else { 1 };
    let (mut han, mut kana, mut letters) = (0, 0, 0);
    for c in (0..places).flat_map(place) {
        han += usize::from(is_han(c));
        kana += usize::from(is_kana(c));
        letters += usize::from(c.is_alphabetic());
    }
    let ideographic = (han + kana) as f32;
    let code = if kana as f32 >= LEAST_KANA_SHARE * ideographic { "ja" } else { "zh" };
    (ideographic > TYPICAL_IDEOGRAPHIC_SHARE * letters as f32).then_some((code, han + kana))
}

fn stop_share(language: &Language, words: &[&str]) -> f32 {
    words.iter().filter(|word| language.is_stop_word(&lower(word))).count() as f32 / words.len().max(1) as f32
}

fn identify(words: &[&str]) -> Option<whatlang::Lang> {
    let found =
        whatlang::detect(&words.join(" ")).filter(|found| found.is_reliable() && words.len() >= FEWEST_WORDS);
    found.map(|found| found.lang())
}

/// The language of most of these texts, or `None` where they hold too little to tell.
pub fn detect<'a>(texts: impl IntoIterator<Item = &'a str>) -> Option<Language> {
    let texts: Vec<&str> = texts.into_iter().collect();
    let bytes_in = |code| -> usize {
        texts.iter().filter(|text| by_script(text).map(|found| found.0) == code).map(|text| text.len()).sum()
    };
    if let Some(code) =
        [Some("zh"), Some("ja"), None].into_iter().max_by_key(|&code| bytes_in(code)).flatten()
    {
        return Language::new(code).ok();
    }
    let samples: Vec<(usize, Vec<&str>)> = texts.into_iter().map(|text| (text.len(), sample(text))).collect();
    let words: Vec<&str> = samples.iter().flat_map(|(_, words)| words).copied().collect();
    let english = Language::new("en").ok()?;
    // The commonest case loads no other language.
    if stop_share(&english, &words) >= TYPICAL_STOP_SHARE {
        return Some(english);
    }
    let mut votes = std::collections::BTreeMap::<&str, usize>::new();
    for (length, words) in &samples {
        if let Some(found) = identify(words) {
            *votes.entry(found.code()).or_default() += length;
        }
    }
    let voted = votes.into_iter().max_by_key(|&(_, length)| length).map(|(code, _)| code);
    let named = voted
        .or_else(|| identify(&words).map(|found| found.code()))
        .and_then(|code| Language::new(code).ok());
    let known = Language::codes().filter_map(|code| Language::new(code).ok());
    let (share, likeliest) = known.map(|l| (stop_share(&l, &words), l)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    match named {
        // Trigram detection mistakes short, repetitive technical text for a neighbouring language.
        Some(named) if named.has_pack() || share < 1.3 * TYPICAL_STOP_SHARE => Some(named),
        _ => (share >= TYPICAL_STOP_SHARE / 2.0 && share * words.len() as f32 > 1.5).then_some(likeliest),
    }
}

impl Language {
    /// The English name of the language that `text` is clearly in, if that is not this one.
    pub fn other_language(&self, text: &str) -> Option<&'static str> {
        if let Some((code, letters)) = by_script(text).filter(|_| self.has_pack()) {
            let is_other = primary_code(self.code()) != Some(code) && letters >= 2 * FEWEST_WORDS;
            return english_name(code)
                .filter(|_| is_other && stop_share(self, &sample(text)) < TYPICAL_STOP_SHARE);
        }
        let words = sample(text);
        let share = stop_share(self, &words);
        if !self.has_pack() || share >= TYPICAL_STOP_SHARE {
            return None;
        }
        // A translated manual's commands and untranslated passages may be all that the sample met.
        if self.is_segmented() && text.chars().filter(|&c| is_unspaced(c)).count() * 50 > text.len() {
            return None;
        }
        let found =
            identify(&words).filter(|found| primary_code(found.code()) != primary_code(self.code()))?;
        // Tables and formulas have few stop words in any language, and are no reason to drop a document.
        let other = Language::new(found.code()).ok()?;
        let convincing = match other.has_pack() {
            true => stop_share(&other, &words) > (1.5 * share).max(0.2),
            false => words.iter().filter(|w| self.usage(&lower(w)).zipf >= 3.0).count() * 2 < words.len(),
        };
        convincing.then(|| found.eng_name())
    }
}
