//! The words inside a closed compound: *Konto* in *Sparkontonummer*, but not in *Skonto*.

use std::ops::Range;

use termhood_lang::Language;

/// In letters. Shorter words would be found inside most others, and longer strings are no words.
const SHORTEST_PART: usize = 3;
const LONGEST_WORD: usize = 64;
/// The Zipf frequency that makes a string a word. Three letters are a rare word by chance too often.
const KNOWN: f32 = 2.0;
const KNOWN_IF_SHORT: f32 = 3.7;
/// What may stand between two parts.
const LINKS: [&str; 6] = ["", "s", "es", "n", "en", "e"];

/// The bytes of each stretch of a lower-case word that has nothing but words before and after it.
pub(super) fn constituents(language: &Language, word: &str) -> Vec<Range<usize>> {
    let cuts: Vec<usize> = word.char_indices().map(|(at, _)| at).chain([word.len()]).collect();
    let letters = cuts.len() - 1;
    if !language.rules().closed_compounds || !(2 * SHORTEST_PART..=LONGEST_WORD).contains(&letters) {
        return Vec::new();
    }
    let is_part = |from: usize, to: usize| {
        to >= from + SHORTEST_PART && is_part(language, &word[cuts[from]..cuts[to]], to < letters)
    };
    let (mut starts, mut ends) = (vec![0], vec![letters]);
    for cut in 1..letters {
        if starts.iter().any(|&start| is_part(start, cut)) {
            starts.push(cut);
        }
        if ends.iter().any(|&end| is_part(letters - cut, end)) {
            ends.push(letters - cut);
        }
    }
    let stretches = starts.iter().flat_map(|&start| ends.iter().map(move |&end| (start, end)));
    let proper = stretches.filter(|&(start, end)| end >= start + SHORTEST_PART && end - start < letters);
    proper.map(|(start, end)| cuts[start]..cuts[end]).collect()
}

/// What a part may be without the link to the next: *Zugriff* for *Zugriffs*.
pub(super) fn without_links(part: &str) -> impl Iterator<Item = &str> {
    LINKS
        .iter()
        .filter_map(move |link| part.strip_suffix(link))
        .filter(|stem| stem.chars().count() >= SHORTEST_PART)
}

fn is_part(language: &Language, part: &str, is_modifier: bool) -> bool {
    let is_word = |word: &str| {
        let needed = if word.chars().count() == SHORTEST_PART { KNOWN_IF_SHORT } else { KNOWN };
        language.usage(word).zipf >= needed && !language.is_stop_word(word)
    };
    if is_modifier { without_links(part).any(is_word) } else { is_word(part) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_has_only_words_around_it() {
        let german = Language::new("de").unwrap();
        let has = |word: &str, part: &str| {
            constituents(&german, word).into_iter().any(|bytes| word[bytes] == *part)
        };
        assert!(
            has("benutzerkonto", "konto") && has("kontonummer", "konto") && has("bankkontonummer", "konto")
        );
        assert!(!has("skonto", "konto") && !has("kontore", "konto"));
        assert!(constituents(&Language::new("en").unwrap(), "keyboard").is_empty());
    }
}
