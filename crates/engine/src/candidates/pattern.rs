//! Tag patterns, such as `ADJ* NOUN+ ("of" NOUN)?`, compiled to one automaton.
//!
//! A token is two bytes to the automaton: its class, and which quoted word it is, if any.

use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::util::{primitives::StateID, start, syntax};
use regex_automata::{Anchored, MatchKind, nfa::thompson};
use termhood_lang::{Tag, lower, stable_hash};

use crate::corpus::{Form, Is};
use crate::error::{Error, Result};

/// The class of a verb that ends as a participle does. `VERB` matches it too.
const PARTICIPLE: u8 = Tag::COUNT as u8;
/// The class of a noun in a case that lets it follow another. `NOUN` matches it too.
const OBLIQUE: u8 = PARTICIPLE + 1;
/// The class of the first half of a compound, which ends in a hanging hyphen.
const HALF: u8 = OBLIQUE + 1;
/// The class of a stop word that is tagged as a content word; only its quoted form matches it.
const STOP: u8 = HALF + 1;
/// What nothing matches.
pub(super) const BARRED: [u8; 2] = [STOP + 1, 0];
const LARGEST_AUTOMATON: usize = 16 << 20;

pub(super) struct Patterns {
    automaton: dense::DFA<Vec<u32>>,
    start: StateID,
    /// The hashes of the quoted words.
    words: Vec<u64>,
}

fn translate(pattern: &str, words: &mut Vec<u64>) -> std::result::Result<String, String> {
    let mut regex = String::new();
    let mut rest = pattern.trim_start();
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        if first == '"' {
            let (word, _) = rest[1..].split_once('"').ok_or("a quotation mark is not closed")?;
            length = word.len() + 2;
            let hash = stable_hash(&lower(word));
            let number = words.iter().position(|&known| known == hash).unwrap_or_else(|| {
                words.push(hash);
                words.len() - 1
            });
            let number = u8::try_from(number + 1).map_err(|_| "there are more than 255 quoted words")?;
            regex += &format!(r"(?:.\x{number:02x})");
        } else if first.is_ascii_alphabetic() {
            length = rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len());
            let name = &rest[..length];
            let classes = match Tag::from_name(name) {
                Some(Tag::Verb) => [Tag::Verb as u8, PARTICIPLE],
                Some(Tag::Noun) => [Tag::Noun as u8, OBLIQUE],
                Some(tag) => [tag as u8; 2],
                None if name.eq_ignore_ascii_case("PARTICIPLE") => [PARTICIPLE; 2],
                None if name.eq_ignore_ascii_case("OBLIQUE") => [OBLIQUE; 2],
                None if name.eq_ignore_ascii_case("HALF") => [HALF; 2],
                None => {
                    return Err(format!(
                        "`{name}` is neither PARTICIPLE, OBLIQUE, HALF nor a UPOS tag such as NOUN, PROPN, ADJ or ADP"
                    ));
                }
            };
            regex += &format!(r"(?:[\x{:02x}\x{:02x}].)", classes[0], classes[1]);
        } else if first == '{' {
            length = rest.find('}').ok_or("a `{` is not closed")? + 1;
            regex += &rest[..length];
        } else if "()|*+?".contains(first) {
            regex.push(first);
        } else {
            return Err(format!("`{first}` has no meaning here"));
        }
        rest = rest[length..].trim_start();
    }
    Ok(regex)
}

impl Patterns {
    pub fn new(patterns: &[String]) -> Result<Self> {
        let syntax = syntax::Config::new().unicode(false).utf8(false).dot_matches_new_line(true);
        let mut words = Vec::new();
        let mut regexes = Vec::new();
        for pattern in patterns {
            let valid = |regex: String| match syntax::parse_with(&regex, &syntax) {
                Ok(_) => Ok(regex),
                Err(_) => Err("its brackets or repetitions do not match up".to_string()),
            };
            regexes.push(translate(pattern, &mut words).and_then(valid).map_err(|reason| {
                Error::Setting(format!(
                    r#"the pattern `{pattern}` is wrong: {reason}; write it like ADJ* NOUN+ ("of" NOUN)?"#
                ))
            })?);
        }
        let limit = Some(LARGEST_AUTOMATON);
        let config =
            dense::Config::new().start_kind(StartKind::Anchored).match_kind(MatchKind::All).accelerate(false);
        let too_large =
            || Error::Setting("the patterns are too intricate; use fewer or smaller repetitions".into());
        let automaton = dense::Builder::new()
            .syntax(syntax)
            .thompson(thompson::Config::new().utf8(false).nfa_size_limit(limit))
            .configure(config.dfa_size_limit(limit).determinize_size_limit(limit))
            .build_many(&regexes)
            .map_err(|_| too_large())?;
        let start =
            automaton.start_state(&start::Config::new().anchored(Anchored::Yes)).map_err(|_| too_large())?;
        Ok(Self { automaton, start, words })
    }

    /// Which quoted word a form is, or 0.
    pub fn word(&self, form: &Form) -> u8 {
        self.words.iter().position(|&word| word == form.lower).map_or(0, |number| number as u8 + 1)
    }

    /// Calls `found` with the length of each prefix of `tokens` that a pattern matches.
    #[inline]
    pub fn prefixes(&self, tokens: &[[u8; 2]], mut found: impl FnMut(usize)) {
        let mut state = self.start;
        for (before, &[class, word]) in tokens.iter().enumerate() {
            state = self.automaton.next_state(self.automaton.next_state(state, class), word);
            if self.automaton.is_dead_state(state) {
                return;
            }
            if self.automaton.is_match_state(self.automaton.next_eoi_state(state)) {
                found(before + 1);
            }
        }
    }
}

/// A token's class: its tag, put right where the form shows that the tagger cannot be.
#[inline]
pub(super) fn class(form: &Form, tag: Tag, shows_case: bool, after_noun: bool) -> u8 {
    let content = matches!(tag, Tag::Noun | Tag::Propn | Tag::Adj | Tag::Verb | Tag::Adv | Tag::Num | Tag::X);
    match tag {
        // The A of "vitamin A" is no article, and the I of "troponin I" is no pronoun.
        _ if form.is(Is::Stop)
            && form.text.len() == 1
            && form.is(Is::Capitalised)
            && shows_case
            && (tag != Tag::Pron || after_noun) =>
        {
            Tag::Noun as u8
        }
        _ if form.is(Is::Stop) => {
            if content {
                STOP
            } else {
                tag as u8
            }
        }
        _ if form.is(Is::Number) => Tag::Num as u8,
        _ if !form.is(Is::Word) => {
            if content {
                STOP
            } else {
                tag as u8
            }
        }
        _ if form.is(Is::Half) => HALF,
        Tag::Noun if form.is(Is::Oblique) => OBLIQUE,
        Tag::Verb if form.is(Is::Participle) => PARTICIPLE,
        Tag::Num if !form.text.chars().all(char::is_alphabetic) => Tag::Noun as u8,
        Tag::Sym | Tag::Punct | Tag::Intj => Tag::Noun as u8,
        Tag::Pron | Tag::Det | Tag::Adp | Tag::Aux if form.is(Is::Capitalised) && shows_case => {
            Tag::Propn as u8
        }
        _ => tag as u8,
    }
}
