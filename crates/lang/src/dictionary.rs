//! The inflection dictionary: what a written word may be a form of.
//!
//! A transducer maps each form, and each telling ending, to a record. A record has a line for each reading,
//! likeliest first, and is shared by all the words that inflect alike:
//! `kind <tab> gender <tab> cells <tab> letters to cut <tab> the citation forms' endings`.
//!
//! Layout: the length of the records (`u32`), the records with a zero byte after each, then the transducer.

use std::ops::{BitAnd, BitOr};

use fst::raw::{Fst, Output};

use crate::gender::Gender;

/// Begins the key of an ending, whose letters follow from the last to the first.
pub const ENDING_MARK: char = '-';

/// A reading's part of speech.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Noun,
    /// A noun that has no singular, or means something else in it.
    PluralNoun,
    Name,
    Adjective,
    Verb,
}

/// A gender in the singular or plural: what an adjective must agree with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Column {
    Masculine,
    Feminine,
    Neuter,
    MasculinePlural,
    FemininePlural,
}

impl Column {
    const COUNT: u32 = 5;

    pub fn of(gender: Gender, plural: bool) -> Self {
        match (gender, plural) {
            (Gender::Feminine, true) => Self::FemininePlural,
            (_, true) => Self::MasculinePlural,
            (Gender::Feminine, false) => Self::Feminine,
            (Gender::Neuter, false) => Self::Neuter,
            (Gender::Masculine | Gender::Common, false) => Self::Masculine,
        }
    }
}

/// The places in a table of columns by cases that a form can fill. Words agree if they share one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cells(pub u32);

impl Cells {
    pub const ALL: Cells = Cells(u32::MAX);
    /// The second and third case: the genitive and the instrumental.
    pub const OBLIQUE: Cells = Cells(0x3ff << Column::COUNT);

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn meets(self, other: Cells) -> bool {
        !(self & other).is_empty()
    }

    /// Whether it has a cell of this column, in any case.
    pub fn has(self, column: Column) -> bool {
        (column as u32..u32::BITS).step_by(Column::COUNT as usize).any(|cell| self.0 >> cell & 1 == 1)
    }

    /// The gender, if all its cells have the same.
    pub fn gender(self) -> Option<Gender> {
        let masculine = self.has(Column::Masculine) || self.has(Column::MasculinePlural);
        let feminine = self.has(Column::Feminine) || self.has(Column::FemininePlural);
        match (masculine, feminine) {
            (true, false) => Some(Gender::Masculine),
            (false, true) => Some(Gender::Feminine),
            _ => None,
        }
    }
}

impl BitAnd for Cells {
    type Output = Cells;

    fn bitand(self, other: Cells) -> Cells {
        Cells(self.0 & other.0)
    }
}

impl BitOr for Cells {
    type Output = Cells;

    fn bitor(self, other: Cells) -> Cells {
        Cells(self.0 | other.0)
    }
}

/// One thing that a form may be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reading {
    pub kind: Kind,
    pub gender: Option<Gender>,
    pub cells: Cells,
    cut: usize,
    /// Of the lemma, and for an adjective of each [`Column`] too, with commas between them.
    endings: &'static str,
}

impl Reading {
    fn parse(line: &'static str) -> Option<Self> {
        let mut fields = line.split('\t');
        let kind = match fields.next()? {
            "N" => Kind::Noun,
            "P" => Kind::PluralNoun,
            "R" => Kind::Name,
            "A" => Kind::Adjective,
            _ => Kind::Verb,
        };
        Some(Self {
            kind,
            gender: Gender::from_initial(fields.next()?),
            cells: Cells(fields.next()?.parse().unwrap_or(0)),
            cut: fields.next()?.parse().ok()?,
            endings: fields.next()?,
        })
    }

    pub fn is_noun(self) -> bool {
        matches!(self.kind, Kind::Noun | Kind::PluralNoun | Kind::Name)
    }

    pub fn is_adjective(self) -> bool {
        self.kind == Kind::Adjective
    }

    pub fn is_verb(self) -> bool {
        self.kind == Kind::Verb
    }

    /// The lemma of `written`, which keeps the capitals and spelling of its stem.
    pub fn lemma(self, written: &str) -> String {
        self.citation(written, 0)
    }

    /// The form that this adjective has beside a headword.
    pub fn agreeing(self, written: &str, column: Column) -> String {
        self.citation(written, 1 + column as usize)
    }

    fn citation(self, written: &str, number: usize) -> String {
        let Some(ending) = self.endings.split(',').nth(number) else { return written.to_string() };
        let cut = written.char_indices().rev().take(self.cut).last().map_or(written.len(), |(at, _)| at);
        let mut letters = ending.chars();
        match letters.next() {
            // The change reaches the first letter, as from Äpfel to Apfel.
            Some(first) if cut == 0 && written.starts_with(char::is_uppercase) => {
                first.to_uppercase().chain(letters).collect()
            }
            _ => [&written[..cut], ending].concat(),
        }
    }
}

/// A form's readings, likeliest first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Readings(&'static str);

impl Readings {
    pub fn iter(self) -> impl Iterator<Item = Reading> {
        self.0.lines().filter_map(Reading::parse)
    }

    pub fn first(self) -> Option<Reading> {
        self.iter().next()
    }

    /// From the first that is no verb.
    pub fn after_verbs(mut self) -> Self {
        while self.first().is_some_and(Reading::is_verb) {
            self.0 = self.0.split_once('\n').map_or("", |(_, rest)| rest);
        }
        self
    }

    /// All the cells of the readings that pass a test.
    pub fn cells(self, test: impl Fn(Reading) -> bool) -> Cells {
        self.iter()
            .filter(|&reading| test(reading))
            .fold(Cells::default(), |cells, reading| cells | reading.cells)
    }
}

#[derive(Default)]
pub(crate) struct Dictionary {
    records: &'static [u8],
    forms: Option<Fst<&'static [u8]>>,
}

impl Dictionary {
    /// No bytes give an empty dictionary; bytes of another layout give `None`.
    pub fn new(bytes: &'static [u8]) -> Option<Self> {
        if bytes.is_empty() {
            return Some(Self::default());
        }
        let (length, rest) = bytes.split_first_chunk()?;
        let (records, forms) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        Some(Self { records, forms: Some(Fst::new(forms).ok()?) })
    }

    pub fn is_empty(&self) -> bool {
        self.forms.is_none()
    }

    fn record(&self, place: Output) -> Option<Readings> {
        let record = self.records.get(place.value() as usize..)?.split(|&byte| byte == 0).next()?;
        str::from_utf8(record).ok().filter(|record| !record.is_empty()).map(Readings)
    }

    /// The readings of a lower-case word that is listed.
    pub fn get(&self, word: &str) -> Option<Readings> {
        self.record(self.forms.as_ref().filter(|_| !word.starts_with(ENDING_MARK))?.get(word)?)
    }

    /// The readings of most listed words that end as this one does, if they agree. Two letters stay as its stem.
    pub fn guess(&self, word: &str) -> Option<Readings> {
        let forms = self.forms.as_ref()?;
        let ending = word.chars().rev().take(word.chars().count().saturating_sub(2));
        let key: String = [ENDING_MARK].into_iter().chain(ending).collect();
        let (mut node, mut output, mut longest) = (forms.root(), Output::zero(), None);
        for byte in key.bytes() {
            let Some(step) = node.find_input(byte).map(|input| node.transition(input)) else { break };
            (node, output) = (forms.node(step.addr), output.cat(step.out));
            if node.is_final() {
                longest = Some(output.cat(node.final_output()));
            }
        }
        self.record(longest?)
    }

    /// Whether some listed word begins so.
    pub fn has_prefix(&self, prefix: &str) -> bool {
        self.forms.as_ref().is_some_and(|forms| {
            let step =
                |node: fst::raw::Node, byte| Some(forms.node(node.transition_addr(node.find_input(byte)?)));
            prefix.bytes().try_fold(forms.root(), step).is_some()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reading_changes_only_the_ending_of_what_is_written() {
        let plural = Reading::parse("N\tm\t\t5\tapfel").unwrap();
        assert_eq!([plural.lemma("Äpfel"), plural.lemma("Augäpfel")], ["Apfel", "Augapfel"]);
        let adjective = Reading::parse("A\t\t16\t3\tf,f,ve,f,fs,ves").unwrap();
        assert_eq!(adjective.agreeing("actives", Column::Feminine), "active");
        assert_eq!(adjective.cells.gender(), Some(Gender::Feminine));
        assert!(adjective.cells.has(Column::FemininePlural) && !adjective.cells.has(Column::Feminine));
    }
}
