//! A listed term as folded words around a head.

use termhood_lang::{HeadSide, Language, Tag, Tagging};

use crate::corpus::{Form, Is};

/// A longer entry is a sentence rather than a term, and only its start is read.
const MOST_TOKENS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Content,
    /// A preposition, which starts a complement.
    Linker,
    /// A conjunction or comma.
    Joint,
    /// A word such as *non*.
    Negation,
}

pub(super) struct Word {
    pub fold: String,
    pub role: Role,
}

pub(super) struct Phrase {
    /// Without articles and what stands in brackets.
    pub words: Vec<Word>,
    pub head: usize,
}

impl Phrase {
    /// `None` if the text has no word.
    pub fn new(language: &Language, text: &str) -> Option<Self> {
        let mut texts = language.forms(text);
        texts.truncate(MOST_TOKENS);
        let (mut words, mut first_noun, mut depth) = (Vec::new(), None, 0_usize);
        for (text, tag) in texts.iter().zip(tags(language, &texts)) {
            let form = Form::new(language, text, false);
            depth += usize::from(form.is(Is::Opening) && !words.is_empty());
            if let Some(role) = role(language, &form, tag).filter(|_| depth == 0) {
                if role == Role::Content && matches!(tag, Tag::Noun | Tag::Propn) {
                    first_noun.get_or_insert(words.len());
                }
                words.push(Word { fold: language.fold(text, false), role });
            }
            depth = depth.saturating_sub(usize::from(form.is(Is::Closing)));
        }
        let complement = (1..words.len()).find(|&at| words[at].role == Role::Linker).unwrap_or(words.len());
        let is_name =
            |&at: &usize| words[at].role == Role::Content && words[at].fold.chars().any(char::is_alphabetic);
        let mut possible = (0..complement).filter(is_name);
        let head = match language.rules().head {
            HeadSide::First => first_noun.filter(|&at| at < complement).or_else(|| possible.next()),
            // A last letter only numbers the head, as in "hepatitis B".
            HeadSide::Last => {
                possible.clone().rfind(|&at| words[at].fold.len() > 1).or_else(|| possible.next())
            }
        };
        Some(Self { head: head?, words })
    }

    /// The folds of some of its words, which is how phrases are looked up.
    pub fn key(words: &[Word]) -> String {
        words.iter().flat_map(|word| word.fold.split(' ')).collect()
    }
}

fn tags(language: &Language, forms: &[String]) -> Vec<Tag> {
    let (mut tagging, mut tags) = (Tagging::new(language), vec![Tag::Noun; forms.len()]);
    if forms.len() > 1 {
        forms.iter().for_each(|form| tagging.add_form(form));
        tagging.tag(&Vec::from_iter(0..forms.len() as u32), &mut tags);
    }
    tags
}

fn role(language: &Language, form: &Form, tag: Tag) -> Option<Role> {
    let text = form.text.as_str();
    match tag {
        _ if form.is(Is::Linker) => Some(Role::Linker),
        _ if matches!(text, "," | "/" | "&" | "、") => Some(Role::Joint),
        _ if language.rules().negating_prefixes.iter().any(|prefix| prefix == text) => Some(Role::Negation),
        Tag::Cconj if form.is(Is::Stop) => Some(Role::Joint),
        Tag::Adp if form.is(Is::Stop) => Some(Role::Linker),
        Tag::Det if form.is(Is::Stop) && text.len() > 1 => None,
        _ => (form.is(Is::Word) || form.is(Is::Number)).then_some(Role::Content),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_head_is_the_noun_before_any_complement() {
        for (code, text, head) in [
            ("en", "annual rate of return (ARR)", "rate"),
            ("en", "hepatitis B", "hepatitis"),
            ("fr", "petite entreprise de transport", "entreprise"),
        ] {
            let language = Language::new(code).unwrap();
            let phrase = Phrase::new(&language, text).unwrap();
            assert_eq!(phrase.words[phrase.head].fold, language.fold(head, false));
        }
        assert!(Phrase::new(&Language::new("en").unwrap(), "(?)").is_none());
    }
}
