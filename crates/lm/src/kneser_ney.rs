//! Interpolated modified Kneser-Ney smoothing (Chen and Goodman 1998), with KenLM's conventions for the
//! sentence marks, unknown words and pruning.

use std::mem::take;
use std::ops::Range;

use rayon::prelude::*;

use crate::counts::Counts;
use crate::trie::{Level, Log, find, span, to_log};
use crate::vocabulary::{END, START};

/// Contexts that one task handles.
const BLOCK: usize = 4096;

/// What is taken from adjusted counts of 0, 1, 2, and 3 or more.
#[derive(Clone, Copy, Debug)]
struct Discounts([f64; 4]);

impl Discounts {
    const FALLBACK: Self = Self([0.0, 0.5, 1.0, 1.5]);

    /// Chen and Goodman's equation 26.
    fn estimate(adjusted: &[u32]) -> Option<Self> {
        let mut tally = [0usize; 6];
        for &count in adjusted {
            tally[count.min(5) as usize] += 1;
        }
        let n = tally.map(|n| n as f64);
        let y = n[1] / (n[1] + 2.0 * n[2]);
        let discount = |k: usize| k as f64 - (k + 1) as f64 * y * n[k + 1] / n[k];
        // A discount of zero could leave a context with nothing for the words not seen after it.
        let valid = (1..=3).all(|k| tally[k] > 0 && discount(k) > 1e-9);
        valid.then(|| Self([0.0, discount(1), discount(2), discount(3)]))
    }

    /// Fills in the probabilities of the words seen after one context and gives its back-off weight.
    /// `lower` is the probability of the nth of them after the context without its first word.
    fn interpolate(
        self,
        adjusted: &[u32],
        kept: &[bool],
        lower: impl Fn(usize) -> f64,
        out: &mut [f32],
    ) -> f64 {
        if adjusted.is_empty() {
            return 1.0;
        }
        let discount = |count: u32| self.0[count.min(3) as usize];
        let (mut total, mut reserved) = (0.0, 0.0);
        for (&count, &kept) in adjusted.iter().zip(kept) {
            total += f64::from(count);
            reserved += if kept { discount(count) } else { f64::from(count) };
        }
        for (n, (&count, out)) in adjusted.iter().zip(out).enumerate() {
            *out = ((f64::from(count) - discount(count) + reserved * lower(n)) / total) as f32;
        }
        reserved / total
    }
}

/// Marks the n-grams that pruning leaves. No threshold is below a lower order's, so their parts are left too.
pub(crate) fn survivors(counts: &[Counts], thresholds: &[u64], min_word_count: u64) -> Vec<Vec<bool>> {
    let floor = thresholds[0].max(min_word_count.saturating_sub(1));
    let words = counts[0].occurrences.iter().zip(0..);
    let mut kept: Vec<Vec<bool>> =
        vec![words.map(|(&count, word)| word <= END || u64::from(count) > floor).collect()];
    for (n, level) in counts.iter().enumerate().skip(1) {
        let frequent = level.occurrences.par_iter().map(|&count| u64::from(count) > thresholds[n]);
        let mut level_kept: Vec<bool> = frequent.collect();
        if floor > thresholds[0] {
            for (context, &context_kept) in kept[n - 1].iter().enumerate() {
                for ngram in span(&counts[n - 1].extensions, context) {
                    level_kept[ngram] &= context_kept && kept[0][level.words[ngram] as usize];
                }
            }
        }
        kept.push(level_kept);
    }
    kept
}

/// Gives the levels of the n-grams in `kept`, and the orders that needed the fallback discounts.
pub(crate) fn estimate(mut counts: Vec<Counts>, kept: &[Vec<bool>]) -> (Vec<Level>, Vec<usize>) {
    let mut suffixes = suffixes(&counts);
    adjust(&mut counts, &suffixes);

    let mut levels = Vec::<Level>::new();
    let mut fallback_orders = Vec::new();
    let mut lower = Vec::<f32>::new();
    for (n, Counts { words, occurrences: adjusted, extensions }) in counts.into_iter().enumerate() {
        let discounts = Discounts::estimate(&adjusted).unwrap_or_else(|| {
            fallback_orders.push(n + 1);
            Discounts::FALLBACK
        });
        let mut probabilities = vec![0.0; words.len()];
        if let Some(contexts) = levels.last_mut() {
            let suffixes = take(&mut suffixes[n]);
            contexts.backoffs = map_contexts(&contexts.extensions, &mut probabilities, |_, span, out| {
                let lower = |nth: usize| f64::from(lower[suffixes[span.start + nth] as usize]);
                log(discounts.interpolate(&adjusted[span.clone()], &kept[n][span.clone()], lower, out))
            });
        } else {
            // Neither pruned words nor `<s>`, which is never predicted, share the uniform distribution.
            let uniform = 1.0 / (kept[0].iter().filter(|&&kept| kept).count() - 1) as f64;
            discounts.interpolate(&adjusted, &kept[0], |_| uniform, &mut probabilities);
            probabilities[START as usize] = 1.0;
        }
        drop(adjusted);
        let logs = probabilities.par_iter().map(|&probability| log(probability.into())).collect();
        levels.push(Level { words, probabilities: logs, backoffs: Vec::new(), extensions });
        lower = probabilities;
    }
    prune(&mut levels, kept);
    (levels, fallback_orders)
}

fn log(probability: f64) -> Log {
    to_log(probability.log10()).min(0)
}

/// For each n-gram past the unigrams, the place one level down of the n-gram without its first word.
fn suffixes(counts: &[Counts]) -> Vec<Vec<u32>> {
    let mut suffixes = vec![Vec::new()];
    suffixes.extend(counts.get(1).map(|bigrams| bigrams.words.clone()));
    for n in 2..counts.len() {
        let mut places = vec![0; counts[n].words.len()];
        map_contexts(&counts[n - 1].extensions, &mut places, |context, span, out| {
            let shorter = suffixes[n - 1][context] as usize;
            for (&word, out) in counts[n].words[span].iter().zip(out) {
                let place = find(&counts[n - 2].extensions, shorter, &counts[n - 1].words, word);
                *out = place.expect("every part of an n-gram is counted") as u32;
            }
        });
        suffixes.push(places);
    }
    suffixes
}

/// Below the top order, replaces each count with the number of distinct words seen before the n-gram.
fn adjust(counts: &mut [Counts], suffixes: &[Vec<u32>]) {
    counts.par_iter_mut().zip(&suffixes[1..]).for_each(|(level, suffixes)| {
        let mut preceding = vec![0u32; level.words.len()];
        for &suffix in suffixes {
            preceding[suffix as usize] += 1;
        }
        // Nothing precedes an n-gram that starts with `<s>`, so it keeps its count.
        for (count, preceding) in level.occurrences.iter_mut().zip(preceding) {
            if preceding > 0 {
                *count = preceding;
            }
        }
    });
    counts[0].occurrences[START as usize] = 0;
}

/// Calls `visit` in parallel with each context, the places of its extensions and their part of `values`.
fn map_contexts<T: Send, R: Send + Clone + Default>(
    extensions: &[u32],
    mut values: &mut [T],
    visit: impl Fn(usize, Range<usize>, &mut [T]) -> R + Sync,
) -> Vec<R> {
    let mut results = vec![R::default(); extensions.len() - 1];
    let mut blocks = Vec::new();
    for (first, results) in (0..).step_by(BLOCK).zip(results.chunks_mut(BLOCK)) {
        let (block, rest) =
            values.split_at_mut((extensions[first + results.len()] - extensions[first]) as usize);
        blocks.push((first, results, block));
        values = rest;
    }
    blocks.into_par_iter().for_each(|(first, results, block)| {
        let base = extensions[first] as usize;
        for (context, result) in (first..).zip(results) {
            let span = span(extensions, context);
            *result = visit(context, span.clone(), &mut block[span.start - base..span.end - base]);
        }
    });
    results
}

fn prune(levels: &mut [Level], kept: &[Vec<bool>]) {
    if kept.iter().flatten().all(|&kept| kept) {
        return;
    }
    let renumbered = new_places(&kept[0]);
    levels.par_iter_mut().enumerate().for_each(|(n, level)| {
        retain(&mut level.words, &kept[n]);
        retain(&mut level.probabilities, &kept[n]);
        retain(&mut level.backoffs, &kept[n]);
        retain(&mut level.extensions, &kept[n]);
        level.words.iter_mut().for_each(|word| *word = renumbered[*word as usize]);
        if let Some(next) = kept.get(n + 1) {
            let places = new_places(next);
            level.extensions.iter_mut().for_each(|start| *start = places[*start as usize]);
        }
    });
}

/// How many are kept before each place, the end included.
fn new_places(kept: &[bool]) -> Vec<u32> {
    let totals = kept.iter().scan(0, |total, &kept| {
        *total += u32::from(kept);
        Some(*total)
    });
    [0].into_iter().chain(totals).collect()
}

/// Values past the end of `kept` stay: that is the closing offset of the extensions.
fn retain<T>(values: &mut Vec<T>, kept: &[bool]) {
    let mut kept = kept.iter();
    values.retain(|_| kept.next().is_none_or(|&kept| kept));
}

#[cfg(test)]
mod tests {
    use super::Discounts;

    fn with_tally(tally: [usize; 4]) -> Option<Discounts> {
        let counts: Vec<u32> = (1..).zip(tally).flat_map(|(count, times)| vec![count; times]).collect();
        Discounts::estimate(&counts)
    }

    #[test]
    fn discounts_follow_the_worked_example() {
        // Y = 6 / 14
        let expected = [0.0, 3.0 / 7.0, 19.0 / 14.0, 15.0 / 7.0];
        let Discounts(found) = with_tally([6, 4, 2, 1]).unwrap();
        assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-12));
    }

    #[test]
    fn discounts_that_are_undefined_negative_or_zero_are_refused() {
        assert!(with_tally([22, 3, 0, 0]).is_none());
        assert!(with_tally([19, 3, 1, 1]).is_none());
        assert!(with_tally([4, 2, 2, 3]).is_none());
        assert_eq!(with_tally([6, 4, 2, 0]).unwrap().0[3], 3.0);
    }
}
