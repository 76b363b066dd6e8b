//! Finds every occurrence of a set of terms, nested ones included, whatever their tags.

use std::ops::Range;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use termhood_lang::{Language, is_unspaced, lower, stable_hash};

use super::sieve::Sieve;
use crate::corpus::{Hash, Is, Shard};

/// Marks a hash that only begins some term.
const PREFIX: u32 = u32::MAX;
/// Marks a piece that is no term and begins none.
const NOTHING: u32 = u32::MAX - 1;

/// A set of terms to find, each known by a number from 0: its place in the list that the matcher was made for.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Matcher {
    /// Terms that match in any inflection and spelling, by the hash of their parts.
    folded: Sieve,
    /// The most tokens that a folded term may span.
    longest: usize,
    /// Whether some folded term begins with a stop word or holds punctuation, which candidates never do.
    irregular: bool,
    /// Terms that match as written, in any case and also inside hyphenated words, with their prefixes.
    written: Sieve,
    /// Further terms that are written the same but for case.
    twins: HashMap<u32, Vec<u32>>,
}

/// Mixed into the hash of a piece that a space precedes. Any number with well-mixed bits would do.
const SPACE: u64 = 0x5a5a_1234_9876_a5a5;

/// Cuts a lower-case form at the places where a listed term may begin or end.
fn pieces(form: &str) -> impl Iterator<Item = &str> {
    let mut rest = form;
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let bytes = rest.as_bytes();
        let inside = |at: usize, c: char| match c {
            '.' | ',' => bytes[at - 1].is_ascii_digit() && bytes.get(at + 1).is_some_and(u8::is_ascii_digit),
            _ if is_unspaced(c) => false,
            _ => c.is_alphanumeric() || matches!(c, '+' | '#' | '&' | '_'),
        };
        let stands_alone = !first.is_alphanumeric() || is_unspaced(first);
        let end = rest.char_indices().skip(1).find(|&(at, c)| stands_alone || !inside(at, c));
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
        let is_spaced = |end: u32| {
            let (before, after) = (&term[..end as usize], &term[token.start as usize..]);
            end != token.start && !before.ends_with(is_unspaced) && !after.starts_with(is_unspaced)
        };
        let mut space = if end.is_some_and(is_spaced) { SPACE } else { 0 };
        for piece in pieces(&lower(token.form(term, &mut buffer))) {
            hash = hash.then(Hash::of(stable_hash(piece) ^ std::mem::take(&mut space)));
            hashes.push(hash.value);
        }
        end = Some(token.end);
    }
    hashes
}

impl Matcher {
    pub(super) fn of_candidates(folded: HashMap<u64, u32>, longest: usize) -> Self {
        Self { folded: Sieve::new(folded), longest, ..Self::default() }
    }

    /// Adds a term that a user typed, unless another has its key.
    pub fn add_folded(&mut self, parts: u64, tokens: usize, term: u32) {
        self.folded.or_insert(parts, term);
        // Hyphenated words in the term may be written apart in the text.
        (self.longest, self.irregular) = (self.longest.max(tokens + 2), true);
    }

    pub(crate) fn add_written(&mut self, hashes: &[u64], term: u32) {
        let Some((&whole, prefixes)) = hashes.split_last() else { return };
        prefixes.iter().for_each(|&prefix| _ = self.written.or_insert(prefix, PREFIX));
        match self.written.or_insert(whole, PREFIX) {
            slot @ &mut PREFIX => *slot = term,
            first => self.twins.entry(*first).or_default().push(term),
        }
    }

    /// The term that has this hash of its parts.
    pub fn folded_term(&self, parts: u64) -> Option<u32> {
        self.folded.get(parts)
    }

    pub(super) fn written_term(&self, hash: u64) -> Option<u32> {
        self.written.get(hash).filter(|&term| term != PREFIX)
    }

    /// Gives each folded term the number at its place in `numbers`, or drops it.
    pub(super) fn renumber(&mut self, numbers: &[Option<u32>]) {
        self.folded.renumber(numbers);
    }

    /// The matcher of only these terms, numbered by their place in `terms`.
    pub fn subset(&self, terms: &[impl Copy + Into<u32>]) -> Matcher {
        let numbers: HashMap<u32, u32> = terms.iter().map(|&term| term.into()).zip(0..).collect();
        let folded =
            self.folded.iter().filter_map(|(parts, term)| Some((parts, *numbers.get(&term)?))).collect();
        let mut subset = Self { irregular: self.irregular, ..Self::of_candidates(folded, self.longest) };
        for (hash, term) in self.written.iter() {
            subset.written.or_insert(hash, PREFIX);
            for twin in [&term].into_iter().chain(self.twins.get(&term).into_iter().flatten()) {
                numbers.get(twin).into_iter().for_each(|&number| subset.add_written(&[hash], number));
            }
        }
        subset
    }

    /// Makes it ready to search one shard.
    pub fn in_shard<'a>(&'a self, shard: &'a Shard) -> Matching<'a> {
        let (mut first_pieces, mut later_pieces) = (Vec::new(), vec![Piece::default()]);
        let piece = |hash| Piece { hash, alone: self.written.get(hash).unwrap_or(NOTHING), next: 0 };
        for form in shard.forms.iter().filter(|_| !self.written.is_empty()) {
            if form.text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
                first_pieces.push(piece(form.lower));
                continue;
            }
            let hashes: SmallVec<[u64; 8]> = pieces(&lower(&form.text)).map(stable_hash).collect();
            let linked = hashes.into_iter().rev().map(piece).reduce(|later, earlier| {
                later_pieces.push(later);
                Piece { next: later_pieces.len() as u32 - 1, ..earlier }
            });
            first_pieces.push(linked.unwrap_or_else(|| piece(form.lower)));
        }
        Matching {
            matcher: self,
            shard,
            has_unspaced: shard.forms.iter().any(|form| form.is(Is::Unspaced)),
            first_pieces,
            later_pieces,
            fetched: Vec::new(),
            stream: Vec::new(),
            openers: Vec::new(),
        }
    }
}

/// A part of a form, as [`pieces`] cuts it.
#[derive(Clone, Copy, Default)]
struct Piece {
    hash: u64,
    /// The term that it is by itself, or [`PREFIX`], or [`NOTHING`].
    alone: u32,
    /// The place of the form's next piece, or 0.
    next: u32,
}

/// A matcher made ready for one shard.
pub struct Matching<'a> {
    matcher: &'a Matcher,
    shard: &'a Shard,
    /// Whether any space may be one that does not count.
    has_unspaced: bool,
    /// By form.
    first_pieces: Vec<Piece>,
    later_pieces: Vec<Piece>,
    /// The first piece of each token of the current sentence.
    fetched: Vec<Piece>,
    /// The current sentence's pieces: the hash with any space before it, and the token.
    stream: Vec<(u64, u32)>,
    /// Those that begin a term, with their places in `stream`.
    openers: Vec<(Piece, usize)>,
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
                if let Some(term) = matcher.folded.get(hash.value) {
                    found(term, first..last + 1);
                }
            }
        }
    }

    fn find_written(&mut self, sentence: &Range<usize>, found: &mut impl FnMut(u32, Range<usize>)) {
        let Matching { matcher, shard, has_unspaced, first_pieces, later_pieces, fetched, stream, openers } =
            self;
        stream.clear();
        openers.clear();
        // Fetched in a loop of their own, so that they wait for memory together.
        fetched.clear();
        fetched.extend(shard.form_ids[sentence.clone()].iter().map(|&form| first_pieces[form as usize]));
        for (token, mut piece) in sentence.clone().zip(fetched.iter().copied()) {
            let is_spaced = token > sentence.start
                && if *has_unspaced { shard.is_spaced(token) } else { !shard.is_glued(token) };
            let mut space = if is_spaced { SPACE } else { 0 };
            loop {
                // Taking it back is quicker than a branch that the processor cannot foresee.
                openers.push((piece, stream.len()));
                openers.truncate(openers.len() - usize::from(piece.alone == NOTHING));
                stream.push((piece.hash ^ space, token as u32));
                if piece.next == 0 {
                    break;
                }
                (piece, space) = (later_pieces[piece.next as usize], 0);
            }
        }
        for &(opener, first) in &*openers {
            let (mut term, mut hash, mut last) = (opener.alone, Hash::of(opener.hash), first);
            loop {
                if term != PREFIX {
                    let tokens = stream[first].1 as usize..stream[last].1 as usize + 1;
                    if !matcher.twins.is_empty() {
                        let twins = matcher.twins.get(&term).into_iter().flatten();
                        twins.for_each(|&twin| found(twin, tokens.clone()));
                    }
                    found(term, tokens);
                }
                last += 1;
                let Some(&(next, _)) = stream.get(last) else { break };
                hash = hash.then(Hash::of(next));
                let Some(longer) = matcher.written.get(hash.value) else { break };
                term = longer;
            }
        }
    }
}
