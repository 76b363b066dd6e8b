//! The dictionary form of a translation.

use termhood_lang::{Evidence, Gender, Tag, WordUse};

use super::election::Choice;
use super::phrases::joint_at;
use crate::text::{Class, Joint, Side, Unit};

/// More occurrences than this would not change which forms are commonest.
const MOST_CHOICES: usize = 200;
/// A form counts for less where its capital may come from its place, or it is cut out of a compound.
const AT_START: f32 = 0.3;
const IN_COMPOUND: f32 = 0.01;

/// A translation as a dictionary would list it.
pub(super) struct Citation {
    pub text: String,
    pub gender: Option<Gender>,
}

/// What the occurrences of one wording show.
struct Usage<'a> {
    target: &'a Side,
    /// Commonest first.
    forms: Vec<&'a str>,
    /// The commonest tag of the last word.
    tag: Option<Tag>,
    always_capitalised: bool,
}

impl Evidence for Usage<'_> {
    fn word(&self, form: &str) -> Option<WordUse> {
        // All the forms of a word would have to be counted to tell that it is never singular.
        self.target.uses.get(form.to_lowercase().as_str()).map(|used| WordUse { count: 1, ..*used })
    }

    fn tag(&self) -> Option<Tag> {
        self.tag
    }

    fn is_always_capitalised(&self) -> bool {
        self.always_capitalised
    }
}

/// Each distinct item once, with the heaviest first.
fn by_weight<T: PartialEq>(items: impl Iterator<Item = (T, f32)>) -> Vec<T> {
    let mut totals: Vec<(T, f32)> = Vec::new();
    for (item, weight) in items {
        match totals.iter_mut().find(|(held, _)| *held == item) {
            Some((_, total)) => *total += weight,
            None => totals.push((item, weight)),
        }
    }
    totals.sort_by(|a, b| b.1.total_cmp(&a.1));
    totals.into_iter().map(|(item, _)| item).collect()
}

/// Whether a span is only part of a closed compound.
pub(super) fn is_cut_out(choice: &Choice, target: &Side) -> bool {
    [choice.span.start, choice.span.end]
        .iter()
        .any(|&edge| joint_at(target.units_of(choice.pair), edge) == Joint::Closed)
}

impl<'a> Usage<'a> {
    fn new(choices: &[Choice], target: &'a Side) -> Self {
        let sample = choices.iter().step_by(choices.len() / MOST_CHOICES + 1);
        let written = |choice: &Choice| {
            &target.segments.get(choice.pair)[target.bytes(choice.pair, choice.span.clone())]
        };
        let weight = |choice: &Choice| match choice.span.start {
            _ if is_cut_out(choice, target) => IN_COMPOUND,
            0 => AT_START,
            _ => 1.0,
        };
        let last_tag = |choice: &Choice| target.units_of(choice.pair)[choice.span.end - 1].tag;
        let mut inside = sample.clone().filter(|choice| choice.span.start > 0).peekable();
        Self {
            target,
            forms: by_weight(
                sample.clone().map(|choice| (written(choice), choice.probability * weight(choice))),
            ),
            tag: by_weight(sample.map(|choice| (last_tag(choice), weight(choice)))).first().copied(),
            always_capitalised: inside.peek().is_some()
                && inside.all(|choice| written(choice).starts_with(char::is_uppercase)),
        }
    }
}

fn with_first_letter<I: Iterator<Item = char>>(text: &str, change: impl Fn(char) -> I) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(change).chain(letters).collect()
}

/// Whether a span is no noun phrase, so that nothing in it is to be inflected: *en ligne*, *rückgängig machen*.
fn is_fixed(units: &[Unit]) -> bool {
    let is_phrase = units[1..].iter().any(|unit| unit.joint == Joint::Free);
    let (first, last) = (&units[0], &units[units.len() - 1]);
    is_phrase
        && (first.class == Class::Function
            || (last.tag == Tag::Verb && units.iter().all(|unit| !unit.tag.is_nominal())))
}

/// Puts back the words that are the source term's own, since the target's endings do not apply to them:
/// *Datei rules* is no plural of *Datei rule*.
fn spare_loans(term: &str, headword: &str, usage: &Usage) -> String {
    const SHORTEST_STEM: usize = 3;
    let language = &usage.target.language;
    let words = |text: &str| text.split([' ', '-']).map(str::to_string).collect::<Vec<_>>();
    let (own, written) = (words(&term.to_lowercase()), words(usage.forms[0]));
    if written.len() != words(headword).len() {
        return headword.to_string();
    }
    let spare = |(piece, written): (&str, &String)| {
        let cited = piece.trim_end_matches([' ', '-']);
        let (cited_lower, written_lower) = (cited.to_lowercase(), written.to_lowercase());
        let is_unknown = usage.word(cited).is_none() && language.usage(&cited_lower).zipf == 0.0;
        let resembles = |own: &String| {
            own.starts_with(
                &cited_lower[..cited_lower
                    .floor_char_boundary(cited_lower.len().saturating_sub(1).max(SHORTEST_STEM))],
            )
        };
        let is_loan = own.contains(&written_lower) || (is_unknown && own.iter().any(resembles));
        [
            if is_loan && cited_lower != written_lower { written.as_str() } else { cited },
            &piece[cited.len()..],
        ]
        .concat()
    };
    headword.split_inclusive([' ', '-']).zip(&written).map(spare).collect()
}

/// The form under which a dictionary would list what these occurrences of `term` chose.
pub(super) fn cite(term: &str, choices: &[Choice], target: &Side) -> Citation {
    let (usage, language) = (Usage::new(choices, target), &target.language);
    let plain =
        |text: String| Citation { text: text.split_whitespace().collect::<Vec<_>>().join(" "), gender: None };
    let units = &target.units_of(choices[0].pair)[choices[0].span.clone()];
    // A name or a borrowed phrase does not follow the target's grammar.
    let is_name = term.contains(char::is_uppercase)
        && usage.word(term).and_then(|used| used.capitalised).is_some_and(|share| share > 0.0);
    let is_copy = usage.forms[0].eq_ignore_ascii_case(term) && usage.forms.contains(&term);
    if is_copy && (is_name || term.contains(' ')) {
        return plain(term.to_string());
    }
    if !language.has_pack() || is_fixed(units) {
        let first_word = usage.forms[0].split(' ').next().unwrap_or_default();
        let is_common =
            usage.word(first_word).and_then(|used| used.capitalised).is_some_and(|share| share < 0.5);
        let has_capitals_inside = first_word.chars().skip(1).any(char::is_uppercase);
        return plain(if is_common && !has_capitals_inside {
            with_first_letter(usage.forms[0], char::to_lowercase)
        } else {
            usage.forms[0].into()
        });
    }
    let lacks_capital = language.rules().capitalised_nouns
        && usage.tag.is_some_and(Tag::is_nominal)
        && units.iter().skip(1).all(|unit| unit.joint != Joint::Free);
    let headword = if lacks_capital && choices.iter().all(|choice| is_cut_out(choice, target)) {
        language.headword_of(&[&with_first_letter(usage.forms[0], char::to_uppercase)], &usage)
    } else {
        language.headword_of(&usage.forms, &usage)
    };
    Citation { gender: headword.gender, ..plain(spare_loans(term, &headword.text, &usage)) }
}
