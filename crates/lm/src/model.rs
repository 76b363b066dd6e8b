//! Loads and queries a model.

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use crate::binary::{self, Layout, MAGIC};
use crate::column::Column;
use crate::trie::{LOG_UNIT, MAX_ORDER, Trie, to_log};
use crate::vocabulary::{END, START, UNKNOWN, escape};
use crate::{Error, Score, Scoring, Unit, WordId, arpa_reader, arpa_writer};

/// The places of the n-grams that end at the latest word, shortest first.
type History = [Option<usize>; MAX_ORDER];

/// A back-off n-gram model, held and queried in its binary form.
#[derive(Clone)]
pub struct Model {
    bytes: Cow<'static, [u8]>,
    layout: Layout,
}

impl Model {
    /// Loads an ARPA or binary file, told apart by their content.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let load = || {
            let (mut file, mut bytes) = (File::open(path)?, Vec::new());
            Read::by_ref(&mut file).take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
            if bytes == MAGIC {
                file.read_to_end(&mut bytes)?;
                Self::from_bytes(bytes)
            } else {
                let text = BufReader::with_capacity(1 << 16, bytes.chain(file));
                Ok(Self::pack(&arpa_reader::read(text)?))
            }
        };
        load().map_err(|error| Error::File { path: path.into(), error: Box::new(error) })
    }

    /// Whether a file that begins with these bytes is meant as a model.
    pub fn recognises(start: &[u8]) -> bool {
        start.starts_with(MAGIC)
            || start.split(|&byte| byte == b'\n').any(|line| line.trim_ascii() == b"\\data\\")
    }

    /// Loads the content of an ARPA or binary file.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, Error> {
        if !bytes.starts_with(MAGIC) {
            return Ok(Self::pack(&arpa_reader::read(bytes.as_slice())?));
        }
        let layout = Layout::read(&bytes)?;
        if !binary::checksum_matches(&bytes) {
            return Err(Error::Damaged);
        }
        Ok(Self { bytes: bytes.into(), layout })
    }

    /// Uses an embedded binary model where it lies, at any alignment.
    ///
    /// Only the headers are read, so the checksum is not verified.
    pub fn from_static(bytes: &'static [u8]) -> Result<Self, Error> {
        Ok(Self { layout: Layout::read(bytes)?, bytes: bytes.into() })
    }

    pub(crate) fn pack(trie: &Trie) -> Self {
        let bytes = binary::encode(trie);
        Self { layout: Layout::read(&bytes).expect("the model was just encoded"), bytes: bytes.into() }
    }

    /// The content of the model's binary file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Writes the model as an ARPA file, in large blocks that need no buffering.
    pub fn write_arpa(&self, out: impl Write) -> io::Result<()> {
        let damaged = || io::Error::new(io::ErrorKind::InvalidData, Error::Damaged);
        arpa_writer::write(&self.layout.unpack(&self.bytes).ok_or_else(damaged)?, out)
    }

    /// The length of the longest n-grams.
    pub fn order(&self) -> usize {
        self.layout.levels.len()
    }

    /// The number of n-grams of each order.
    pub fn ngram_counts(&self) -> Vec<usize> {
        self.layout.levels.iter().map(|level| level.probabilities.len).collect()
    }

    /// The number of words that can be predicted: every unigram but `<s>`.
    pub fn vocabulary_size(&self) -> usize {
        self.layout.levels[0].probabilities.len - 1
    }

    /// What the words are. Other toolkits' files do not say.
    pub fn unit(&self) -> Option<Unit> {
        self.layout.unit
    }

    /// Looks up a word of a text. Letter case counts, and a literal `<s>` is a word like any other.
    pub fn word(&self, word: &str) -> WordId {
        WordId(self.layout.word(&self.bytes, escape(word).as_bytes()))
    }

    /// Scores a phrase or a sentence, without allocating. Unknown words are scored, never skipped.
    pub fn score(&self, words: &[WordId], scoring: Scoring) -> Score {
        let mut history: History = [None; MAX_ORDER];
        if scoring.sentence_marks {
            history[0] = Some(START as usize);
        }
        let mut log: i64 = words.iter().map(|word| self.predict(&mut history, word.0)).sum();
        if scoring.sentence_marks {
            log += self.predict(&mut history, END);
        }
        let unknown = words.iter().filter(|word| word.is_unknown()).count();
        if unknown > 0 && scoring.shared_vocabulary > 0 {
            let size = scoring.shared_vocabulary.max(self.vocabulary_size());
            let shared = i64::from(self.layout.unknown_mass) - i64::from(to_log((size as f64).log10()));
            log +=
                unknown as i64 * (shared - self.log(&self.layout.levels[0].probabilities, UNKNOWN as usize));
        }
        let sentences = usize::from(scoring.sentence_marks);
        Score { log10: log as f64 / LOG_UNIT, words: words.len(), unknown, sentences }
    }

    /// Gives the log probability of `word` after `history`, and moves the history on.
    fn predict(&self, history: &mut History, word: u32) -> i64 {
        let (bytes, levels) = (&*self.bytes, &self.layout.levels);
        let (mut longest, mut backoffs) = (None, 0);
        for n in (1..levels.len()).rev() {
            history[n] = history[n - 1].and_then(|context| {
                let found = levels[n].words.find(bytes, levels[n - 1].extensions.span(bytes, context), word);
                match found {
                    _ if longest.is_some() => {}
                    Some(ngram) => longest = Some((n, ngram)),
                    None => backoffs += self.log(&levels[n - 1].backoffs, context),
                }
                found
            });
        }
        history[0] = Some(word as usize);
        let (n, ngram) = longest.unwrap_or((0, word as usize));
        backoffs + self.log(&levels[n].probabilities, ngram)
    }

    fn log(&self, column: &Column, ngram: usize) -> i64 {
        column.get(&self.bytes, ngram).cast_signed().into()
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model").field("ngrams", &self.ngram_counts()).field("unit", &self.unit()).finish()
    }
}
