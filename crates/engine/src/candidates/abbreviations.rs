//! Short forms that the text defines: "finite element method (FEM)" or "FEM (finite element method)".
//!
//! The letter matching follows Schwartz and Hearst (2003).

use std::ops::Range;

use termhood_lang::lower;

use crate::corpus::{Form, Is, Shard};

fn is_short_form(form: &Form) -> bool {
    let capitals = form.text.chars().filter(|c| c.is_uppercase()).count();
    let letters = form.text.chars().filter(|c| c.is_alphabetic()).count();
    form.is(Is::Word) && capitals >= 2 && 2 * capitals >= letters && form.text.len() <= 10
}

/// Where the shortest run of words that ends `words` and spells `short` begins.
fn long_form_start(short: &str, words: &[String]) -> Option<usize> {
    let short = lower(short.strip_suffix('s').unwrap_or(short));
    let letters: Vec<char> = short.chars().filter(|c| c.is_alphanumeric()).collect();
    let mut wanted = letters.len();
    let mut idle = 0;
    for (index, word) in words.iter().enumerate().rev() {
        let before = wanted;
        for (at, c) in word.char_indices().rev() {
            if wanted > 0 && c == letters[wanted - 1] && (wanted > 1 || at == 0 || word[..at].ends_with('-'))
            {
                wanted -= 1;
            }
        }
        // Short forms skip small words, but hardly the last word or two long ones.
        idle += usize::from(wanted == before && word.len() > 3);
        if idle > 1 || (wanted == before && index + 1 == words.len()) {
            return None;
        }
        if wanted == 0 {
            return Some(index);
        }
    }
    None
}

/// The token of the short form and the tokens of the long form, if the bracket at `open` defines one.
pub(super) fn defined_at(
    shard: &Shard,
    sentence: &Range<usize>,
    open: usize,
    longest: usize,
) -> Option<(usize, Range<usize>)> {
    let is_word = |token: &usize| shard.form(*token).is(Is::Word) || shard.form(*token).is(Is::Number);
    let close = (open + 1..sentence.end.min(open + longest + 2)).find(|token| !is_word(token))?;
    if open == sentence.start || !matches!(shard.form(close).text.as_str(), ")" | "," | ";") {
        return None;
    }
    let (short, words) = if close == open + 2 && is_short_form(shard.form(open + 1)) {
        let run = (sentence.start..open).rev().take(longest).take_while(is_word).count();
        (open + 1, open - run..open)
    } else if close > open + 1 && is_short_form(shard.form(open - 1)) {
        (open - 1, open + 1..close)
    } else {
        return None;
    };
    let text = &shard.form(short).text;
    let spelt: Vec<String> = words.clone().map(|token| lower(&shard.form(token).text)).collect();
    let start = long_form_start(text, &spelt)?;
    let long = words.start + start..words.end;
    let fits = (short > open || start == 0)
        && spelt[start..].iter().map(String::len).sum::<usize>() >= text.len() + 4
        && !spelt[start..].contains(&lower(text))
        && !shard.form(long.start).is(Is::Stop);
    fits.then_some((short, long))
}
