//! A word as pieces of the table: itself if it is there, or else the likeliest pieces of a unigram model
//! (Kudo, 2018), as the teacher's tokenizer finds them.

use std::sync::LazyLock;

use fst::raw::{Fst, Output};

use crate::rows::RowId;
use crate::words::is_unspaced;

/// Begins the pieces that begin a word.
const START: &str = "▁";
/// Begins the short words, which stand only for themselves: *cat* is no part of *catalyst*.
const WHOLE: &str = "=";
/// A key's value is its row, above this many bits of its cost: its negative log probability.
const COST_BITS: u32 = 8;
/// Passing over a letter that no piece covers costs more than any piece.
const UNKNOWN_COST: u64 = 265;

/// Opening the index reads its header, and nothing more.
static INDEX: LazyLock<Fst<&'static [u8]>> =
    LazyLock::new(|| Fst::new(termhood_pack_meaning_1::INDEX).expect("the embedded index is whole"));

/// The cheapest way to a place in a word.
#[derive(Clone, Copy)]
struct Path {
    cost: u64,
    /// Where its last piece starts, and the piece's row unless it is an unknown letter.
    start: usize,
    row: Option<RowId>,
}

fn row_and_cost(output: Output) -> (RowId, u64) {
    (RowId((output.value() >> COST_BITS) as u32), output.value() & ((1 << COST_BITS) - 1))
}

/// Calls `visit` with the length and value of each piece that `text` starts with.
fn pieces_starting(text: &[u8], mut visit: impl FnMut(usize, Output)) {
    let index = &*INDEX;
    let (mut node, mut output) = (index.root(), Output::zero());
    for (&byte, length) in text.iter().zip(1..) {
        let Some(next) = node.find_input(byte) else { return };
        let transition = node.transition(next);
        (node, output) = (index.node(transition.addr), output.cat(transition.out));
        if node.is_final() {
            visit(length, output.cat(node.final_output()));
        }
    }
}

/// Viterbi's search. Gives the start and row of each of the cheapest pieces, the last first.
fn split(text: &str, mut visit: impl FnMut(usize, Option<RowId>)) {
    let mut best = vec![Path { cost: u64::MAX, start: 0, row: None }; text.len() + 1];
    best[0].cost = 0;
    for (start, letter) in text.char_indices() {
        let before = best[start].cost;
        let mut offer = |length: usize, row: Option<RowId>, cost: u64| {
            if before + cost < best[start + length].cost {
                best[start + length] = Path { cost: before + cost, start, row };
            }
        };
        pieces_starting(&text.as_bytes()[start..], |length, output| {
            let (row, cost) = row_and_cost(output);
            offer(length, Some(row), cost);
        });
        offer(letter.len_utf8(), None, UNKNOWN_COST);
    }
    let mut end = text.len();
    while end > 0 {
        visit(best[end].start, best[end].row);
        end = best[end].start;
    }
}

/// Calls `visit` with the row of each piece of a folded run of letters.
pub(crate) fn rows(word: &str, mut visit: impl FnMut(RowId)) {
    let marked = [if word.starts_with(is_unspaced) { "" } else { START }, word].concat();
    match INDEX.get([WHOLE, word].concat()).or_else(|| INDEX.get(&marked)) {
        Some(output) => visit(row_and_cost(output).0),
        None => split(&marked, |_, row| row.into_iter().for_each(&mut visit)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pieces(text: &str) -> Vec<&str> {
        let (mut pieces, mut end) = (Vec::new(), text.len());
        split(text, |start, _| {
            pieces.insert(0, &text[start..end]);
            end = start;
        });
        pieces
    }

    /// The fixture is from Hugging Face's `tokenizers`, which the teacher uses, given the table's pieces.
    #[test]
    fn words_of_every_language_are_split_as_the_teachers_tokenizer_splits_them() {
        let lines: Vec<&str> = include_str!("../tests/splits.txt").lines().collect();
        assert!(lines.len() > 400);
        for line in lines {
            assert_eq!(pieces(&line.replace(' ', "")).join(" "), line);
        }
    }

    #[test]
    fn letters_of_other_scripts_have_no_rows() {
        rows("שלום", |row| panic!("found {row:?}"));
    }
}
