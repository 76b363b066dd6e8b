//! Reads ARPA files, in the dialects of KenLM, SRILM and their kin.

use std::io::{BufRead, Read};

use foldhash::HashMap;
use rayon::prelude::*;

use crate::arpa_writer::UNIT_COMMENT;
use crate::error::Error;
use crate::trie::{LOG_ZERO, Level, Log, MAX_ORDER, Trie, find, rarest, to_log};
use crate::vocabulary::{END, MARKS, START, UNKNOWN, Unit, Words};

const MAX_LINE: usize = 1 << 20;
const MAX_PREAMBLE: usize = 1 << 20;
const MAX_LOG: f64 = 999.0;

pub(crate) fn read(input: impl BufRead) -> Result<Trie, Error> {
    let mut lines = Lines { input, line: Vec::new(), number: 0 };
    let unit = read_preamble(&mut lines)?;
    let counts = read_counts(&mut lines)?;
    let mut sections = Sections::default();
    for (n, &count) in counts.iter().enumerate() {
        lines.expect(&format!("\\{}-grams:", n + 1))?;
        if n == 0 {
            sections.read_unigrams(&mut lines, count)?;
        } else {
            sections.read_ngrams(&mut lines, count)?;
        }
    }
    lines.expect("\\end\\")?;

    let Sections { numbers, mut levels } = sections;
    levels[counts.len() - 1].backoffs = Vec::new();
    let mut words = vec![MARKS[UNKNOWN as usize]; levels[0].words.len()];
    for (word, &number) in numbers.iter().filter(|&(_, &number)| number != UNKNOWN) {
        words[number as usize] = word;
    }
    Ok(Trie { words: Words::new(words).ok_or(Error::TooLarge)?, levels, unit })
}

struct Lines<R> {
    input: R,
    line: Vec<u8>,
    number: usize,
}

impl<R: BufRead> Lines<R> {
    /// Reads one line, or the start of an overlong one, and gives its length.
    fn read(&mut self) -> Result<usize, Error> {
        self.line.clear();
        let length = self.input.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut self.line)?;
        self.number += usize::from(length > 0);
        Ok(length)
    }

    /// Moves to the next line that is not blank.
    fn advance(&mut self) -> Result<(), Error> {
        loop {
            match self.read()? {
                0 => {
                    return Err(
                        self.error("the file ends before \\end\\, so it was cut short; copy it again")
                    );
                }
                length if length > MAX_LINE => return Err(self.error("the line is longer than 1 MB")),
                _ if self.line.trim_ascii().is_empty() => {}
                _ => return Ok(()),
            }
        }
    }

    fn text(&self) -> Result<&str, Error> {
        str::from_utf8(self.line.trim_ascii())
            .map_err(|_| self.error("the text is not UTF-8; convert the file"))
    }

    fn expect(&self, heading: &str) -> Result<(), Error> {
        if self.text()?.eq_ignore_ascii_case(heading) {
            Ok(())
        } else {
            Err(self.error(format!("expected {heading}")))
        }
    }

    fn error(&self, problem: impl Into<String>) -> Error {
        Error::Arpa { line: self.number, problem: problem.into() }
    }

    /// Calls `visit` with each entry of a section, and stops on the heading after it.
    fn entries(
        &mut self,
        order: usize,
        count: usize,
        mut visit: impl FnMut(&[&str], Weights, usize) -> Result<(), String>,
    ) -> Result<(), Error> {
        for found in 0.. {
            self.advance()?;
            let text = self.text()?;
            match (text.starts_with('\\'), found == count) {
                (true, true) => break,
                (true, false) => {
                    return Err(self
                        .error(format!("the header promises {count} {order}-grams, but there are {found}")));
                }
                (false, true) => {
                    return Err(
                        self.error(format!("the header promises {count} {order}-grams, but there are more"))
                    );
                }
                (false, false) => parse_entry(text, order)
                    .and_then(|(words, weights)| visit(&words[..order], weights, self.number))
                    .map_err(|problem| self.error(problem))?,
            }
        }
        Ok(())
    }
}

/// Skips to `\data\`, and gives the unit from termhood's comment.
fn read_preamble(lines: &mut Lines<impl BufRead>) -> Result<Option<Unit>, Error> {
    let (mut unit, mut length) = (None, 0);
    while length <= MAX_PREAMBLE && lines.read()? > 0 {
        length += lines.line.len();
        let text = String::from_utf8_lossy(&lines.line);
        let text = text.trim_start_matches('\u{feff}').trim();
        if text.eq_ignore_ascii_case("\\data\\") {
            return Ok(unit);
        } else if let Some(name) = text.strip_prefix(UNIT_COMMENT) {
            let known = Unit::ALL.into_iter().find(|unit| unit.name() == name);
            unit = Some(known.ok_or_else(|| lines.error("the unit must be lemmas, forms or tokenised"))?);
        }
    }
    Err(Error::NotAModel)
}

fn read_counts(lines: &mut Lines<impl BufRead>) -> Result<Vec<usize>, Error> {
    let mut counts = Vec::new();
    loop {
        lines.advance()?;
        let text: String = lines.text()?.split_ascii_whitespace().collect();
        if text.starts_with('\\') && !counts.is_empty() {
            return Ok(counts);
        }
        let order = counts.len() + 1;
        let count = text.strip_prefix(&format!("ngram{order}=")).and_then(|count| count.parse::<u32>().ok());
        let count = count.ok_or_else(|| lines.error(format!("expected \"ngram {order}=\" and a count")))?;
        if order > MAX_ORDER {
            return Err(lines.error(format!("the highest order that can be read is {MAX_ORDER}")));
        }
        counts.push(count as usize);
    }
}

#[derive(Clone, Copy)]
struct Weights {
    probability: Log,
    backoff: Log,
}

fn parse_entry(text: &str, order: usize) -> Result<([&str; MAX_ORDER], Weights), String> {
    let shape = || format!("expected a log probability, a {order}-gram and perhaps a back-off weight");
    let mut fields = text.split([' ', '\t']).filter(|field| !field.is_empty());
    let probability = parse_log(fields.next().ok_or_else(shape)?)?;
    let mut words = [""; MAX_ORDER];
    for word in &mut words[..order] {
        *word = fields.next().ok_or_else(shape)?;
    }
    let backoff = fields.next().map_or(Ok(0), parse_log)?;
    if fields.next().is_some() {
        return Err(shape());
    }
    // Rounding leaves some toolkits' certainties a little above zero.
    if probability > to_log(0.001) {
        return Err("a log probability cannot be positive".into());
    }
    Ok((words, Weights { probability: probability.min(0), backoff }))
}

fn parse_log(field: &str) -> Result<Log, String> {
    match field.parse::<f64>() {
        Ok(log) if log < -MAX_LOG => Ok(LOG_ZERO),
        Ok(log) if log <= MAX_LOG => Ok(to_log(log)),
        _ => Err(format!(
            "expected a logarithm with a decimal point, such as -1.25, but found \"{field:.40}\""
        )),
    }
}

#[derive(Default)]
struct Sections {
    numbers: HashMap<Box<str>, u32>,
    levels: Vec<Level>,
}

impl Sections {
    fn read_unigrams(&mut self, lines: &mut Lines<impl BufRead>, count: usize) -> Result<(), Error> {
        let mut unigrams = Vec::<(Box<str>, Weights, usize)>::new();
        lines.entries(1, count, |words, weights, line| {
            unigrams.push((words[0].into(), weights, line));
            Ok(())
        })?;
        unigrams.par_sort_by(|a, b| a.0.cmp(&b.0));
        if let Some(pair) = unigrams.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(repeated(pair[0].2, pair[1].2));
        }

        let mut marks = MARKS;
        let listed = |word: &str| unigrams.binary_search_by(|unigram| (*unigram.0).cmp(word)).is_ok();
        if !listed("<unk>") && listed("<UNK>") {
            marks[UNKNOWN as usize] = "<UNK>";
        }
        let missing = [UNKNOWN, END].map(|mark| (!listed(marks[mark as usize])).then_some(mark as usize));
        self.numbers.extend(marks.into_iter().map(Box::from).zip(0..));
        let mut weights = vec![Weights { probability: LOG_ZERO, backoff: 0 }; marks.len()];
        for (word, word_weights, _) in unigrams {
            if let Some(mark) = marks.iter().position(|&mark| mark == &*word) {
                weights[mark] = word_weights;
            } else {
                self.numbers.insert(word, weights.len() as u32);
                weights.push(word_weights);
            }
        }

        let mut probabilities: Vec<Log> = weights.iter().map(|weights| weights.probability).collect();
        let Some(rarest) = rarest(&probabilities) else {
            return Err(lines.error("the model gives no word a probability"));
        };
        // Unknown words are always scored, and must come out below the known ones.
        for mark in missing.into_iter().flatten() {
            probabilities[mark] = rarest - to_log(1.0);
        }
        if probabilities[UNKNOWN as usize] <= LOG_ZERO {
            probabilities[UNKNOWN as usize] = rarest - to_log(1.0);
        }
        probabilities[START as usize] = 0;
        let backoffs = weights.iter().map(|weights| weights.backoff).collect();
        let words = (0..weights.len() as u32).collect();
        self.levels.push(Level { words, probabilities, backoffs, extensions: Vec::new() });
        Ok(())
    }

    fn read_ngrams(&mut self, lines: &mut Lines<impl BufRead>, count: usize) -> Result<(), Error> {
        let depth = self.levels.len();
        let mut ngrams = Vec::<((u32, u32), Weights, usize)>::new();
        lines.entries(depth + 1, count, |words, weights, line| {
            ngrams.push(((self.place(&words[..depth])?, self.number(words[depth])?), weights, line));
            Ok(())
        })?;
        ngrams.par_sort_unstable_by_key(|&(ngram, _, line)| (ngram, line));
        if let Some(pair) = ngrams.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(repeated(pair[0].2, pair[1].2));
        }

        let contexts = &mut self.levels[depth - 1];
        let mut next = Level::default();
        for ((context, word), weights, _) in ngrams {
            contexts.extensions.resize(context as usize + 1, next.words.len() as u32);
            next.words.push(word);
            next.probabilities.push(weights.probability);
            next.backoffs.push(weights.backoff);
        }
        contexts.extensions.resize(contexts.words.len() + 1, next.words.len() as u32);
        self.levels.push(next);
        Ok(())
    }

    fn number(&self, word: &str) -> Result<u32, String> {
        self.numbers.get(word).copied().ok_or_else(|| format!("\"{word:.40}\" is not among the 1-grams"))
    }

    fn place(&self, context: &[&str]) -> Result<u32, String> {
        let mut place = self.number(context[0])? as usize;
        for (word, pair) in context[1..].iter().zip(self.levels.windows(2)) {
            place =
                find(&pair[0].extensions, place, &pair[1].words, self.number(word)?).ok_or_else(|| {
                    format!("the context {:?} is not among the {}-grams", context.join(" "), context.len())
                })?;
        }
        Ok(place as u32)
    }
}

fn repeated(first: usize, line: usize) -> Error {
    Error::Arpa { line, problem: format!("this n-gram is already listed on line {first}") }
}
