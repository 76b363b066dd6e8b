//! Turns a software string into prose: without HTML, placeholders and the marks of access keys.

use std::borrow::Cow;

use regex::Captures;

use crate::entity::entity;
use crate::pattern::pattern;
use crate::prose::{Element, Prose};

/// The tags that a term may run through.
const INLINE_TAGS: &str = "a abbr acronym b big cite code dfn em emphasis font g i ins kbd link mark nobr q s \
                           samp small span strike strong sub tt u var";
/// The tags that end a paragraph. Any other is a placeholder, as in `<file>`, unless it is closed too.
const BLOCK_TAGS: &str = "blockquote body br center dd div dl dt h1 h2 h3 h4 h5 h6 head hr html li ol p para pre qt \
                          table tbody td th thead title tr ul";
/// A string of more words is a sentence rather than a label.
const LABEL_WORDS: usize = 8;

pattern!(
    TAG = r#"(?is)<!--.*?-->|<!doctype[^>]*>|<style\b.*?</style>|<(/?)([a-z][a-z0-9:_-]*|[0-9]+)(?:\s+[a-z:-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s<>]+))*\s*/?>"#
);
pattern!(ENTITY = r"&(#?[0-9A-Za-z]+);");
pattern!(
    /// The placeholders of printf, Python, Qt, Ruby, .NET, Java, shells and template languages.
    PLACEHOLDER = r"(?x) %%
        | %[A-Z][A-Z_0-9]{3,}%? | %[a-z_]{3,}%
        | %(?: \([A-Za-z_0-9]+\) | <[A-Za-z_0-9]+> | [0-9]+\$ )? [-+\#0']* [0-9*]* (?:\.[0-9*]+)? (?:hh?|ll?|[zjtL])? [sdiufFeEgGxXocpSrmn@]
        | %L?[0-9]+ | \$[0-9]+\$ | \$[A-Za-z_][A-Za-z_0-9]*\$ | \$\([A-Za-z_0-9]+\)
        | \{\{[^{}]{1,80}\}\} | [%$\#]?\{ \s? \$?[A-Za-z_0-9.\[\]]* (?:[:,!][^{}]{0,40})? \s? \}"
);
pattern!(
    /// The start of an ICU message that chooses among texts.
    CHOICE = r"\{\s*[A-Za-z_0-9]+\s*,\s*(?:plural|select|selectordinal)\s*,(?:\s*offset:[0-9]+)?"
);
pattern!(CHOICE_PART = r"(?:^|\})\s*(?:=[0-9]+|[a-z]+)\s*\{|\}\s*\}");
pattern!(
    /// Chinese and Japanese labels name their key in brackets.
    BRACKETED_KEY = r"[(（][&_~][A-Za-z0-9][)）]"
);
pattern!(ESCAPED_BREAK = r"(?:\\r)?\\n|\\t");

pub(super) fn is_placeholder(text: &str) -> bool {
    PLACEHOLDER.find(text).is_some_and(|found| found.len() == text.len())
}

/// `is_in_translation` says whether a word stands unchanged in another language, as a name in code does.
pub(super) fn prose(string: &str, is_in_translation: &dyn Fn(&str) -> bool) -> String {
    let mut prose = Prose::default();
    if !string.contains(['<', '&', '%', '{', '$', '_', '~', '\\']) {
        prose.push_paragraphs(string);
        return prose.take("").text;
    }
    let string = without_choices(string);
    let string = if string.contains(":\\") {
        string
    } else {
        ESCAPED_BREAK.replace_all(&string, "\n\n").into_owned().into()
    };
    let string = without_placeholders(&string);
    let mut from = 0;
    for tag in TAG.captures_iter(&string) {
        let whole = tag.get_match();
        push_text(&mut prose, &string[from..whole.start()], is_in_translation);
        apply_tag(&mut prose, &tag, string.contains("</"));
        from = whole.end();
    }
    push_text(&mut prose, &string[from..], is_in_translation);
    prose.take("").text
}

/// Makes each text of an ICU choice a paragraph.
fn without_choices(string: &str) -> Cow<'_, str> {
    let mut parts = CHOICE.split(string);
    let before = Cow::from(parts.next().unwrap_or_default());
    parts.fold(before, |text, choice| {
        (text.into_owned() + &CHOICE_PART.replace_all(choice, "\n\n").replace('#', "…")).into()
    })
}

fn without_placeholders(string: &str) -> Cow<'_, str> {
    PLACEHOLDER.replace_all(string, |found: &Captures| {
        let found = found.get_match();
        let (before, after) = (&string[..found.start()], &string[found.end()..]);
        // German has "100%ige".
        if found.as_str().starts_with('%')
            && before.ends_with(|c: char| c.is_ascii_digit())
            && after.starts_with(char::is_alphabetic)
        {
            return found.as_str().to_owned();
        }
        let space = |touches: bool| if touches { " " } else { "" };
        match found.as_str() {
            "%%" => "%".to_owned(),
            _ => format!(
                "{}…{}",
                space(before.ends_with(char::is_alphanumeric)),
                space(after.starts_with(char::is_alphanumeric))
            ),
        }
    })
}

fn apply_tag(prose: &mut Prose, tag: &Captures, has_end_tags: bool) {
    let name = tag.get(2).map_or_else(String::new, |name| name.as_str().to_ascii_lowercase());
    let is_among = |names: &str| names.split(' ').any(|known| known == name);
    match name.as_str() {
        "sup" if tag[1].is_empty() && has_end_tags => {
            prose.open(Element::Inline);
            prose.set_raised(true);
        }
        "del" | "rt" | "rp" if tag[1].is_empty() && has_end_tags => {
            prose.open(Element::Inline);
            prose.hide();
        }
        "sup" | "del" | "rt" | "rp" if has_end_tags => prose.close(),
        _ if is_among(BLOCK_TAGS) => prose.boundary(),
        _ if name.is_empty() || is_among(INLINE_TAGS) || (has_end_tags && !tag[0].ends_with("/>")) => {}
        _ => prose.push(" … "),
    }
}

fn push_text(prose: &mut Prose, text: &str, is_in_translation: &dyn Fn(&str) -> bool) {
    let text =
        ENTITY.replace_all(text, |found: &Captures| entity(&found[1]).unwrap_or_else(|| found[0].to_owned()));
    let mut text = BRACKETED_KEY.replace_all(&text, "").into_owned();
    if let Some(at) = ['&', '_', '~'].into_iter().find_map(|mark| access_key(&text, mark, is_in_translation))
    {
        text.remove(at);
    }
    prose.push_paragraphs(&text.replace(" && ", " & "));
}

/// Where `mark` stands before the letter that is the label's access key. A label has at most one.
fn access_key(text: &str, mark: char, is_in_translation: &dyn Fn(&str) -> bool) -> Option<usize> {
    let is_before_letter = |&at: &usize| text[at + 1..].starts_with(char::is_alphanumeric);
    let places = text.match_indices(mark).map(|(at, _)| at).filter(is_before_letter);
    // `R&D` and `AT&T` are words.
    let is_between_capitals = |at: usize| {
        text[..at].ends_with(char::is_uppercase) && text[at + 1..].starts_with(char::is_uppercase)
    };
    let mut places = places.filter(|&at| !is_between_capitals(at));
    let at = places.next().filter(|_| places.next().is_none())?;
    let start = text[..at].trim_end_matches(|c: char| !c.is_whitespace()).len();
    let word =
        text[start..].split_whitespace().next()?.trim_matches(|c: char| !c.is_alphanumeric() && c != mark);
    if word.contains(['=', '/', '.']) || (mark == '~' && text[at + 1..].starts_with(char::is_numeric)) {
        return None;
    }
    let is_label = text.split_whitespace().count() <= LABEL_WORDS
        && text.trim_start().starts_with(|c: char| c.is_uppercase() || c == mark)
        && (!text.ends_with('.') || text.ends_with(".."));
    let is_capitalised = word.trim_start_matches(mark).starts_with(char::is_uppercase);
    let is_name_in_code = is_in_translation(word) && !(is_capitalised && is_label);
    (mark == '&' || (!is_name_in_code && (is_label || word.starts_with(mark)))).then_some(at)
}

#[cfg(test)]
mod tests {
    #[test]
    fn strings_become_prose() {
        for (string, expected) in [
            ("Open the %1$sbackup folder%2$s now", "Open the … backup folder … now"),
            ("%(quota)d, %.2f, %1, %{a}, {0}, {{b}}, ${c}, %PRODUCTNAME", "…, …, …, …, …, …, …, …"),
            ("50% of the 100%ige, 5%% more", "50% of the 100%ige, 5% more"),
            ("A <a href='/a?b=1&c'>dis</a>count&nbsp;code<br/>x < y", "A discount\u{A0}code\n\nx < y"),
            ("Copy <file> to <gui>Home</gui>", "Copy to Home"),
            ("<ruby>避<rt>ひ</rt>難</ruby> <del>old </del>pump", "避難 pump"),
            ("Copy <file> here", "Copy … here"),
            ("soil compaction<sup>12</sup>.", "soil compaction."),
            ("Layer mas&k for R&D && QA", "Layer mask for R&D & QA"),
            ("Pre_ferences", "Preferences"),
            ("~Open", "Open"),
            ("開く(_O)", "開く"),
            ("Set owner_id", "Set owner_id"),
            ("It reads max_size first.", "It reads max_size first."),
            ("See a.org/?a&b, ~5 s", "See a.org/?a&b, ~5 s"),
            ("Moved.\\nYou can", "Moved.\n\nYou can"),
            ("{n, plural, one {# file} other {# files}}", "… file\n\n… files"),
        ] {
            assert_eq!(super::prose(string, &|word| word == "owner_id"), expected);
        }
    }
}
