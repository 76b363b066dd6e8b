//! Writes the dialect of ARPA that KenLM reads.

use std::io::{self, Write};
use std::ops::Range;

use rayon::prelude::*;

use crate::trie::{Log, MAX_ORDER, Trie};

pub(crate) const UNIT_COMMENT: &str = "# termhood unit: ";

/// Lines that one task formats.
const BLOCK: usize = 8192;

pub(crate) fn write(trie: &Trie, mut out: impl Write) -> io::Result<()> {
    let mut header = Vec::new();
    if let Some(unit) = trie.unit {
        writeln!(header, "{UNIT_COMMENT}{}", unit.name())?;
    }
    writeln!(header, "\\data\\")?;
    for (n, level) in trie.levels.iter().enumerate() {
        writeln!(header, "ngram {}={}", n + 1, level.words.len())?;
    }
    out.write_all(&header)?;

    // One set of buffers is written while the other is filled.
    let mut full = vec![Vec::new(); 8 * rayon::current_num_threads()];
    let mut filling = full.clone();
    for (n, level) in trie.levels.iter().enumerate() {
        out.write_all(format!("\n\\{}-grams:\n", n + 1).as_bytes())?;
        let (count, batch) = (level.words.len(), BLOCK * full.len());
        // The last turn fills nothing and writes what remains.
        for first in (0..count + batch).step_by(batch) {
            rayon::in_place_scope(|scope| {
                scope.spawn(|_| {
                    filling.par_iter_mut().enumerate().for_each(|(block, text)| {
                        let start = first + block * BLOCK;
                        text.clear();
                        format_lines(trie, n, start..count.min(start + BLOCK), text);
                    });
                });
                full.iter().try_for_each(|text| out.write_all(text))
            })?;
            std::mem::swap(&mut full, &mut filling);
        }
    }
    out.write_all(b"\n\\end\\\n")?;
    out.flush()
}

fn format_lines(trie: &Trie, depth: usize, ngrams: Range<usize>, text: &mut Vec<u8>) {
    let level = &trie.levels[depth];
    // The place at each level of the n-gram's first word, first two words and so on.
    let mut path = [0; MAX_ORDER];
    path[depth] = ngrams.start;
    for n in (0..depth).rev() {
        path[n] = trie.levels[n].extensions.partition_point(|&start| start as usize <= path[n + 1]) - 1;
    }
    for ngram in ngrams {
        path[depth] = ngram;
        for n in (0..depth).rev() {
            while trie.levels[n].extensions[path[n] + 1] as usize <= path[n + 1] {
                path[n] += 1;
            }
        }
        format_log(level.probabilities[ngram], text);
        for (n, &place) in path[..=depth].iter().enumerate() {
            text.push(if n == 0 { b'\t' } else { b' ' });
            text.extend_from_slice(trie.words.get(trie.levels[n].words[place]));
        }
        if let Some(&backoff) = level.backoffs.get(ngram) {
            text.push(b'\t');
            format_log(backoff, text);
        }
        text.push(b'\n');
    }
}

fn format_log(log: Log, text: &mut Vec<u8>) {
    if log == 0 {
        return text.push(b'0');
    }
    if log < 0 {
        text.push(b'-');
    }
    let size = log.unsigned_abs();
    let digit = |place: u32| b'0' + (size / 10u32.pow(place) % 10) as u8;
    text.extend((7..10).rev().filter(|&place| size >= 10u32.pow(place)).map(digit));
    text.extend_from_slice(&[digit(6), b'.', digit(5), digit(4), digit(3), digit(2), digit(1), digit(0)]);
}

#[cfg(test)]
mod tests {
    #[test]
    fn logarithms_get_six_decimals() {
        for log in [-1, 250_000, -1_301_030, -10_000_000, -99_000_000, i32::MIN] {
            let mut text = Vec::new();
            super::format_log(log, &mut text);
            assert_eq!(String::from_utf8(text).unwrap(), format!("{:.6}", f64::from(log) / 1e6));
        }
    }
}
