//! The sentences of one language's documents.

use std::ops::Range;

use termhood_lang::Language;

use super::splitting::{mend, split};
use crate::text::{Segments, Side, is_unspaced};

/// Where a sentence stands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    /// Its line from 1, or its first byte, as the document was added.
    pub place: usize,
    pub starts_paragraph: bool,
    /// Whether it is a paragraph without a closing mark.
    pub is_heading: bool,
    /// Whether it seems to carry on the one before, as after a semicolon.
    pub carries_on: bool,
    /// Its characters, without spaces.
    pub length: u32,
}

/// A document's name, and its sentences' numbers in the collection.
#[derive(Clone, Debug)]
pub(super) struct Document {
    pub name: String,
    pub sentences: Range<usize>,
}

/// The documents of one language, in sentences.
pub struct Sentences {
    language: Language,
    texts: Segments,
    positions: Vec<Position>,
    documents: Vec<Document>,
}

/// The same, cut into units.
pub(super) struct Collection {
    pub side: Side,
    pub positions: Vec<Position>,
    pub documents: Vec<Document>,
}

/// Appends text after a space, unless its script has none.
pub(super) fn append(text: &mut String, more: &str) {
    let is_wide = |c: char| is_unspaced(c) || matches!(c, '\u{3000}'..='\u{303f}' | '\u{ff01}'..='\u{ff1f}');
    let unspaced = text.ends_with(is_wide) && more.starts_with(is_wide);
    if !text.is_empty() && !unspaced {
        text.push(' ');
    }
    text.push_str(more);
}

impl Sentences {
    /// No documents yet.
    pub fn new(language: Language) -> Self {
        Self { language, texts: Segments::default(), positions: Vec::new(), documents: Vec::new() }
    }

    /// Adds running text. Text with the name of the last document carries that one on.
    pub fn add_text(&mut self, name: &str, text: &str) {
        let (mut unwrapped, mut previous_end) = (String::new(), 0);
        for Range { start, end } in split(text, &self.language) {
            unwrapped.clear();
            mend(&text[start..end], &self.language)
                .lines()
                .for_each(|line| append(&mut unwrapped, line.trim()));
            let starts_paragraph = previous_end == 0 || text[previous_end..start].contains(['\n', '\t']);
            self.push(name, &unwrapped, start, starts_paragraph);
            previous_end = end;
        }
    }

    /// Adds a document with a sentence on each line, which is left as it is. Blank lines only keep their numbers.
    pub fn add_lines(&mut self, name: &str, text: &str) {
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
            self.push(name, line.trim(), number, false);
        }
    }

    /// Whether there is no sentence.
    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    fn push(&mut self, name: &str, sentence: &str, place: usize, starts_paragraph: bool) {
        let number = self.texts.len();
        match self.documents.last_mut().filter(|last| last.name == name) {
            Some(document) => document.sentences.end = number + 1,
            None => self.documents.push(Document { name: name.to_string(), sentences: number..number + 1 }),
        }
        let after_pause = number > 0 && self.texts.get(number - 1).ends_with([',', ';', ':', '；', '：']);
        let carries_on = after_pause || sentence.starts_with(char::is_lowercase);
        self.texts.push(sentence);
        let length = sentence.chars().filter(|c| !c.is_whitespace()).count() as u32;
        let is_heading = starts_paragraph && sentence.ends_with(char::is_alphanumeric);
        self.positions.push(Position { place, starts_paragraph, is_heading, carries_on, length });
    }

    pub(super) fn analyse(self) -> Collection {
        Collection {
            side: Side::new(self.texts, self.language),
            positions: self.positions,
            documents: self.documents,
        }
    }
}

impl Collection {
    /// The same documents in another order.
    pub fn reordered(self, order: &[usize]) -> Self {
        if order.is_sorted() {
            return self;
        }
        let mut sentences = Sentences::new(self.side.language);
        for document in order.iter().map(|&number| &self.documents[number]) {
            for sentence in document.sentences.clone() {
                let Position { place, starts_paragraph, .. } = self.positions[sentence];
                sentences.push(&document.name, self.side.segments.get(sentence), place, starts_paragraph);
            }
        }
        sentences.analyse()
    }

    /// The characters of consecutive sentences.
    pub fn length(&self, sentences: Range<usize>) -> f32 {
        self.positions[sentences].iter().map(|position| u64::from(position.length)).sum::<u64>() as f32
    }

    pub fn document_of(&self, sentence: usize) -> usize {
        self.documents.partition_point(|document| document.sentences.end <= sentence)
    }

    pub fn texts(&self, sentences: Range<usize>) -> impl Iterator<Item = &str> {
        sentences.map(|sentence| self.side.segments.get(sentence))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn running_text_is_split_and_unwrapped() {
        let mut sentences = Sentences::new(Language::new("en").unwrap());
        sentences.add_text("a", "Pumps\n\nThe pump moves the water to\nthe tank. It is loud.");
        assert_eq!(
            sentences.texts.iter().collect::<Vec<_>>(),
            ["Pumps", "The pump moves the water to the tank.", "It is loud."]
        );
        assert_eq!(
            sentences.positions.iter().map(|p| p.starts_paragraph).collect::<Vec<_>>(),
            [true, true, false]
        );
    }

    #[test]
    fn blank_lines_keep_their_numbers() {
        let mut sentences = Sentences::new(Language::new("en").unwrap());
        sentences.add_lines("a", "One. Two.\r\n\r\nThree\r\n");
        assert_eq!(sentences.positions.iter().map(|p| p.place).collect::<Vec<_>>(), [1, 3]);
    }

    #[test]
    fn no_space_is_put_between_chinese_sentences() {
        let mut text = "好。".to_string();
        append(&mut text, "是。");
        assert_eq!(text, "好。是。");
    }
}
