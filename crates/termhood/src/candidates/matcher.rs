//! Finds every occurrence of a set of terms, nested ones included, whatever their tags.

use std::ops::Range;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use termhood_lang::{Language, lower, stable_hash};

use crate::corpus::{Hash, Is, Shard};

/// Marks a hash that only begins some term.
const PREFIX: u32 = u32::MAX;

/// Terms are numbered from 0.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Matcher {
    /// Terms that match in any inflection and spelling, by the hash of their parts.
    folded: HashMap<u64, u32>,
    /// A bit for each slice of the hash range that holds a folded term: most phrases need no look-up.
    filter: Vec<u64>,
    /// The most tokens that a folded term may span.
    longest: usize,
    /// Whether some folded term begins with a stop word or holds punctuation, which candidates never do.
    irregular: bool,
    /// Terms that match as written, in any case and also inside hyphenated words, with their prefixes.
    written: HashMap<u64, u32>,
    /// Further terms that are written the same but for case.
    twins: HashMap<u32, Vec<u32>>,
}

const SPACE: u64 = 0x5a5a_1234_9876_a5a5;

/// Cuts a lower-case form at the places where a listed term may begin or end.
fn pieces(form: &str) -> impl Iterator<Item = &str> {
    let mut rest = form;
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let bytes = rest.as_bytes();
        let inside = |at: usize, c: char| match c {
            '.' | ',' => bytes[at - 1].is_ascii_digit() && bytes.get(at + 1).is_some_and(u8::is_ascii_digit),
            _ => c.is_alphanumeric() || matches!(c, '+' | '#' | '&' | '_'),
        };
        let end = rest.char_indices().skip(1).find(|&(at, c)| !first.is_alphanumeric() || !inside(at, c));
        let piece;
        (piece, rest) = rest.split_at(end.map_or(rest.len(), |(at, _)| at));
        Some(piece)
    })
}

/// The hash of each prefix of a term as written, the whole term last.
pub(crate) fn written_hashes(language: &Language, term: &str) -> Vec<u64> {
    let (mut tokens, mut buffer, mut hashes) = (Vec::new(), String::new(), Vec::new());
    language.tokenise(term, &mut tokens);
    let (mut hash, mut end) = (Hash::EMPTY, None);
    for token in tokens {
        let mut space = if end.is_some_and(|end| end != token.start) { SPACE } else { 0 };
        for piece in pieces(&lower(token.form(term, &mut buffer))) {
            hash = hash.then(Hash::of(stable_hash(piece) ^ std::mem::take(&mut space)));
            hashes.push(hash.value);
        }
        end = Some(token.end);
    }
    hashes
}

impl Matcher {
    pub fn of_candidates(folded: HashMap<u64, u32>, longest: usize) -> Self {
        let mut matcher = Self { folded, longest, ..Self::default() };
        matcher.refilter();
        matcher
    }

    fn refilter(&mut self) {
        self.filter = vec![0; (self.folded.len() / 4).next_power_of_two().max(1024)];
        for &parts in self.folded.keys() {
            let (word, bit) = filter_place(parts, self.filter.len());
            self.filter[word] |= bit;
        }
    }

    /// Adds a term that a user typed, unless another has its key.
    pub fn add_folded(&mut self, parts: u64, tokens: usize, term: u32) {
        self.folded.entry(parts).or_insert(term);
        // Hyphenated words in the term may be written apart in the text.
        (self.longest, self.irregular) = (self.longest.max(tokens + 2), true);
        if self.filter.is_empty() {
            self.refilter();
        }
        let (word, bit) = filter_place(parts, self.filter.len());
        self.filter[word] |= bit;
    }

    pub fn add_written(&mut self, hashes: &[u64], term: u32) {
        let Some((&whole, prefixes)) = hashes.split_last() else { return };
        prefixes.iter().for_each(|&prefix| _ = self.written.entry(prefix).or_insert(PREFIX));
        match self.written.entry(whole).or_insert(PREFIX) {
            slot @ &mut PREFIX => *slot = term,
            first => self.twins.entry(*first).or_default().push(term),
        }
    }

    pub fn folded_term(&self, parts: u64) -> Option<u32> {
        self.folded.get(&parts).copied()
    }

    pub fn written_term(&self, hash: u64) -> Option<u32> {
        self.written.get(&hash).copied().filter(|&term| term != PREFIX)
    }

    /// Gives each folded term the number at its place in `numbers`, or drops it.
    pub fn renumber(&mut self, numbers: &[Option<u32>]) {
        self.folded.retain(|_, term| numbers[*term as usize].inspect(|&number| *term = number).is_some());
    }

    /// The matcher of only these terms, numbered by their place in `terms`.
    pub fn subset(&self, terms: &[u32]) -> Matcher {
        let numbers: HashMap<u32, u32> = terms.iter().copied().zip(0..).collect();
        let folded =
            self.folded.iter().filter_map(|(&parts, term)| Some((parts, *numbers.get(term)?))).collect();
        let mut subset = Self { irregular: self.irregular, ..Self::of_candidates(folded, self.longest) };
        for (&hash, term) in &self.written {
            subset.written.insert(hash, PREFIX);
            for twin in [term].into_iter().chain(self.twins.get(term).into_iter().flatten()) {
                numbers.get(twin).into_iter().for_each(|&number| subset.add_written(&[hash], number));
            }
        }
        subset
    }

    pub fn in_shard<'a>(&'a self, shard: &'a Shard) -> Matching<'a> {
        let mut matching =
            Matching { matcher: self, shard, pieces: Vec::new(), bounds: vec![0], stream: Vec::new() };
        for form in shard.forms.iter().filter(|_| !self.written.is_empty()) {
            let mut add = |hash| matching.pieces.push((hash, self.written.get(&hash).copied()));
            if form.text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
                add(form.lower);
            } else {
                pieces(&lower(&form.text)).for_each(|piece| add(stable_hash(piece)));
            }
            matching.bounds.push(matching.pieces.len() as u32);
        }
        matching
    }
}

#[inline]
fn filter_place(hash: u64, words: usize) -> (usize, u64) {
    ((hash >> 38) as usize & (words - 1), 1 << ((hash >> 32) & 63))
}

/// A matcher made ready for one shard.
pub(crate) struct Matching<'a> {
    matcher: &'a Matcher,
    shard: &'a Shard,
    /// The pieces of each form, and what each matches by itself.
    pieces: Vec<(u64, Option<u32>)>,
    bounds: Vec<u32>,
    /// The current sentence's pieces: hash with any space before it, what it matches alone, and token.
    stream: Vec<(u64, Option<u32>, u32)>,
}

impl Matching<'_> {
    /// Calls `found` with the term and the tokens of each occurrence in a sentence.
    #[inline]
    pub fn find(&mut self, sentence: &Range<usize>, mut found: impl FnMut(u32, Range<usize>)) {
        if !self.matcher.folded.is_empty() {
            self.find_folded(sentence, &mut found);
        }
        if !self.matcher.written.is_empty() {
            self.find_written(sentence, &mut found);
        }
    }

    fn find_folded(&self, sentence: &Range<usize>, found: &mut impl FnMut(u32, Range<usize>)) {
        let Matching { matcher, shard, .. } = self;
        for first in sentence.clone() {
            let opener = shard.form(first);
            let opens = opener.is(Is::Number)
                || opener.is(Is::Word) && (!opener.is(Is::Stop) || opener.is(Is::Capitalised));
            if !opens && !matcher.irregular {
                continue;
            }
            let mut hash = Hash::EMPTY;
            for last in first..sentence.end.min(first + matcher.longest) {
                let form = shard.form(last);
                if !matcher.irregular && (form.is(Is::Opening) || form.is(Is::Closing)) {
                    break;
                }
                hash = hash.then(form.key.parts);
                let (word, bit) = filter_place(hash.value, matcher.filter.len());
                if matcher.filter[word] & bit != 0
                    && let Some(&term) = matcher.folded.get(&hash.value)
                {
                    found(term, first..last + 1);
                }
            }
        }
    }

    fn find_written(&mut self, sentence: &Range<usize>, found: &mut impl FnMut(u32, Range<usize>)) {
        let Matching { matcher, shard, pieces, bounds, stream } = self;
        stream.clear();
        for token in sentence.clone() {
            let form = shard.form_ids[token] as usize;
            let mut space = if token > sentence.start && !shard.is_glued(token) { SPACE } else { 0 };
            for &(hash, alone) in &pieces[bounds[form] as usize..bounds[form + 1] as usize] {
                stream.push((hash ^ std::mem::take(&mut space), alone, token as u32));
            }
        }
        for (at, &(spaced, alone, first)) in stream.iter().enumerate() {
            let Some(mut term) = alone else { continue };
            let opens_token = at > 0 && stream[at - 1].2 != first && !shard.is_glued(first as usize);
            let (mut hash, mut last) = (Hash::of(if opens_token { spaced ^ SPACE } else { spaced }), at);
            loop {
                if term != PREFIX {
                    let tokens = first as usize..stream[last].2 as usize + 1;
                    if !matcher.twins.is_empty() {
                        matcher
                            .twins
                            .get(&term)
                            .into_iter()
                            .flatten()
                            .for_each(|&twin| found(twin, tokens.clone()));
                    }
                    found(term, tokens);
                }
                last += 1;
                let Some(&(next, ..)) = stream.get(last) else { break };
                hash = hash.then(Hash::of(next));
                let Some(&longer) = matcher.written.get(&hash.value) else { break };
                term = longer;
            }
        }
    }
}
