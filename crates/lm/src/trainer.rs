//! Collects sentences as word numbers.

use std::io::{self, Write};

use foldhash::HashMap;
use rayon::prelude::*;

use crate::trie::{MAX_ORDER, Trie};
use crate::vocabulary::{END, MARKS, START, Unit, Words, escape, is_separator};
use crate::{Error, Model, arpa_writer, counts, kneser_ney};

/// Bytes of text that one task numbers: enough that merging its vocabulary costs little.
const PIECE: usize = 2 << 20;

/// Estimates a model from sentences. The result depends on neither their order nor the number of threads.
#[derive(Debug)]
pub struct Trainer {
    /// One for each order.
    thresholds: Vec<u64>,
    min_word_count: u64,
    unit: Option<Unit>,
    numbers: HashMap<Box<str>, u32>,
    /// Every sentence, between its marks.
    tokens: Vec<u32>,
}

impl Trainer {
    /// Starts a model of n-grams up to `order` words long, from 1 to [`MAX_ORDER`].
    pub fn new(order: usize) -> Result<Self, Error> {
        if !(1..=MAX_ORDER).contains(&order) {
            return Err(Error::Order(order));
        }
        let numbers = MARKS.into_iter().map(Box::from).zip(0..).collect();
        Ok(Self { thresholds: vec![0; order], min_word_count: 0, unit: None, numbers, tokens: Vec::new() })
    }

    /// Drops the n-grams that occur no more often than their order's threshold, as `lmplz --prune` does.
    ///
    /// The thresholds start with unigrams and may not decrease. The last also serves the orders after it.
    pub fn prune(mut self, thresholds: &[u64]) -> Result<Self, Error> {
        let order = self.thresholds.len();
        if thresholds.len() > order || !thresholds.is_sorted() {
            return Err(Error::Pruning(order));
        }
        self.thresholds = thresholds.to_vec();
        self.thresholds.resize(order, thresholds.last().copied().unwrap_or(0));
        Ok(self)
    }

    /// Drops the words that occur fewer than `count` times, and every n-gram that holds one.
    #[must_use]
    pub fn min_word_count(mut self, count: u64) -> Self {
        self.min_word_count = count;
        self
    }

    /// Records what the words are. It has no effect on the estimate.
    #[must_use]
    pub fn unit(mut self, unit: Unit) -> Self {
        self.unit = Some(unit);
        self
    }

    /// Adds one sentence, without its marks. Empty words and sentences are ignored.
    pub fn add_sentence<'a>(&mut self, words: impl IntoIterator<Item = &'a str>) {
        let mut words = words.into_iter().filter(|word| !word.is_empty()).peekable();
        if words.peek().is_none() {
            return;
        }
        self.tokens.push(START);
        for word in words {
            let number = self.number(word);
            self.tokens.push(number);
        }
        self.tokens.push(END);
    }

    /// Adds whole lines of text, each a sentence whose words are separated by ASCII white space.
    ///
    /// As in `lmplz`, a blank line is a sentence of no words.
    pub fn add_tokenised(&mut self, text: &str) {
        for batch in pieces(text).chunks(4 * rayon::current_num_threads()) {
            let numbered: Vec<_> = batch.par_iter().map(|piece| number_piece(piece)).collect();
            for (words, tokens) in numbered {
                let numbers: Vec<u32> =
                    (0..=END).chain(words.into_iter().map(|word| self.number(word))).collect();
                self.tokens.extend(tokens.into_iter().map(|token| numbers[token as usize]));
            }
        }
    }

    /// Estimates the model. It is an error to have added no words.
    pub fn finish(self) -> Result<Estimate, Error> {
        let Self { thresholds, min_word_count, unit, numbers, mut tokens } = self;
        if numbers.len() == MARKS.len() {
            return Err(Error::Empty);
        }
        if u32::try_from(tokens.len() + MARKS.len()).is_err() {
            return Err(Error::TooLarge);
        }

        // Numbering the words alphabetically frees the result from the order of the sentences.
        let mut words: Vec<(&str, u32)> = numbers.iter().map(|(word, &number)| (&**word, number)).collect();
        words.par_sort_unstable_by_key(|&(word, number)| (number.min(END + 1), word));
        let mut renumbered = vec![0; words.len()];
        for (new, &(_, old)) in (0..).zip(&words) {
            renumbered[old as usize] = new;
        }
        tokens.par_iter_mut().for_each(|token| *token = renumbered[*token as usize]);

        let counts = counts::count(&tokens, words.len(), thresholds.len());
        drop(tokens);
        let kept = kneser_ney::survivors(&counts, &thresholds, min_word_count);
        let spellings = words.iter().zip(&kept[0]).filter(|&(_, &kept)| kept).map(|(&(word, _), _)| word);
        let spellings = Words::new(spellings).ok_or(Error::TooLarge)?;
        let (levels, fallback_orders) = kneser_ney::estimate(counts, &kept);
        let trie = Trie { words: spellings, levels, unit };
        Ok(Estimate { trie, fallback_orders })
    }

    fn number(&mut self, word: &str) -> u32 {
        let word = escape(word);
        if let Some(&number) = self.numbers.get(&*word) {
            return number;
        }
        let number = self.numbers.len() as u32;
        self.numbers.insert(word.into(), number);
        number
    }
}

/// Cuts text into runs of whole lines.
fn pieces(mut text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    while !text.is_empty() {
        let line_end = text.bytes().skip(PIECE).position(|byte| byte == b'\n');
        let (piece, rest) = text.split_at(line_end.map_or(text.len(), |end| PIECE + end + 1));
        pieces.push(piece);
        text = rest;
    }
    pieces
}

/// Gives a piece's distinct words, and its tokens with those words numbered from just after the marks.
fn number_piece(piece: &str) -> (Vec<&str>, Vec<u32>) {
    let mut numbers = HashMap::<&str, u32>::default();
    let (mut words, mut tokens) = (Vec::new(), Vec::with_capacity(piece.len() / 4));
    for line in piece.lines() {
        tokens.push(START);
        let mut start = 0;
        for length in line.as_bytes().split(|&byte| is_separator(byte)).map(<[u8]>::len) {
            if length > 0 {
                let word = &line[start..start + length];
                tokens.push(*numbers.entry(word).or_insert_with(|| {
                    words.push(word);
                    END + words.len() as u32
                }));
            }
            start += length + 1;
        }
        tokens.push(END);
    }
    (words, tokens)
}

/// A newly estimated model, to be written as ARPA or packed for scoring.
#[derive(Debug)]
pub struct Estimate {
    trie: Trie,
    fallback_orders: Vec<usize>,
}

impl Estimate {
    /// The orders, counted from 1, whose counts gave no valid discounts and which use 0.5, 1 and 1.5.
    pub fn fallback_orders(&self) -> &[usize] {
        &self.fallback_orders
    }

    /// The number of n-grams of each order, after pruning.
    pub fn ngram_counts(&self) -> Vec<usize> {
        self.trie.levels.iter().map(|level| level.words.len()).collect()
    }

    /// Writes the model as an ARPA file, in large blocks that need no buffering.
    pub fn write_arpa(&self, out: impl Write) -> io::Result<()> {
        arpa_writer::write(&self.trie, out)
    }

    /// Packs the model into its binary form.
    pub fn into_model(self) -> Model {
        Model::pack(&self.trie)
    }
}
