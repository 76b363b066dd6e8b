//! Sentences as a translation memory wants them: a cut in the wrong place costs more than one that is missed.

use std::borrow::Cow;
use std::ops::Range;

use termhood_lang::Language;

/// In bytes: the number of a section or of an item.
const LONGEST_LABEL: usize = 16;

/// Whether the tokeniser's cut between two stretches of a paragraph is no end of a sentence.
fn runs_on(before: &str, gap: &str, after: &str) -> bool {
    let in_name = gap.is_empty() && before.ends_with(|c: char| c.is_ascii());
    let is_label = before.len() <= LONGEST_LABEL && !before.contains(char::is_alphabetic);
    let is_debris = !after.contains(char::is_alphanumeric);
    let after_plain_stop = before.strip_suffix('.').is_some_and(|rest| !rest.ends_with(['.', ' ']));
    let goes_on = after.starts_with(|c: char| c.is_lowercase() || c == ',') && !after_plain_stop;
    !gap.contains(['\n', '\t']) && (in_name || is_label || is_debris || goes_on)
}

/// The bytes of each sentence.
pub(super) fn split(text: &str, language: &Language) -> Vec<Range<usize>> {
    let (mut tokens, mut sentences) = (Vec::new(), Vec::<Range<usize>>::new());
    language.tokenise(text, &mut tokens);
    for stretch in tokens.chunk_by(|_, next| !next.starts_sentence) {
        let next = stretch[0].start as usize..stretch[stretch.len() - 1].end as usize;
        let joins = |last: &&mut Range<usize>| {
            runs_on(&text[last.start..last.end], &text[last.end..next.start], &text[next.clone()])
        };
        match sentences.last_mut().filter(joins) {
            Some(last) => last.end = next.end,
            None => sentences.push(next),
        }
    }
    sentences
}

/// A sentence with the words that a line's end broke made whole.
pub(super) fn mend<'a>(sentence: &'a str, language: &Language) -> Cow<'a, str> {
    if !sentence.contains('\n') {
        return sentence.into();
    }
    let (mut tokens, mut buffer, mut mended, mut copied) = (Vec::new(), String::new(), String::new(), 0);
    language.tokenise(sentence, &mut tokens);
    for token in tokens.iter().filter(|token| token.written(sentence).contains('\n')) {
        mended.extend([&sentence[copied..token.start as usize], token.form(sentence, &mut buffer)]);
        copied = token.end as usize;
    }
    (mended + &sentence[copied..]).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sentences<'a>(code: &str, text: &'a str) -> Vec<&'a str> {
        split(text, &Language::new(code).unwrap()).into_iter().map(|bytes| &text[bytes]).collect()
    }

    #[test]
    fn file_names_numbers_and_asides_end_no_sentence() {
        for whole in [
            "It is in /etc/cron.daily/backup now.",
            "4.1. Required files",
            "Fix it (even on Unix!) and send it.",
            "It is marked. .",
        ] {
            assert_eq!(sentences("en", whole), [whole]);
        }
    }

    #[test]
    fn a_typesetters_hyphen_is_removed() {
        assert_eq!(
            mend("the distri-\nbution is\nold", &Language::new("en").unwrap()),
            "the distribution is\nold"
        );
    }

    #[test]
    fn real_ends_are_kept() {
        assert_eq!(sentences("en", "It works. Stop it!\n\n12\n\nGo"), ["It works.", "Stop it!", "12", "Go"]);
        assert_eq!(sentences("zh", "打开文件。关闭窗口。"), ["打开文件。", "关闭窗口。"]);
    }
}
