//! Measures that weigh a phrase against the longer ones that contain it.

use foldhash::HashMap;

/// Stands in for log2(1) = 0, which would erase every single word.
const SINGLE_WORD_FACTOR: f64 = 0.1;
/// The share of the C-value list whose context words NC-value learns from.
const TOP_SHARE: f64 = 0.2;

pub(super) fn length_factor(words: usize) -> f64 {
    (words as f64).log2().max(SINGLE_WORD_FACTOR)
}

pub(super) fn offset_length_factor(words: usize) -> f64 {
    (words as f64 + 0.1).log2()
}

/// C-value: the length factor times the frequency less the mean frequency of the longer candidates.
pub(super) fn c_value(length_factor: f64, frequency: f64, longer_frequency: f64, longer: u32) -> f64 {
    length_factor * (frequency - longer_frequency / f64::from(longer.max(1)))
}

/// NC-value: 0.8 C-value + 0.2 Σ f(b) t(b) / n over a term's context words b, where t(b) of the top n
/// terms stand beside b. `contexts` has each term's words with their counts.
pub(super) fn nc_values(c_values: &[f64], contexts: &[Vec<(u32, u32)>]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..c_values.len()).collect();
    order.sort_by(|&a, &b| c_values[b].total_cmp(&c_values[a]));
    let top = &order[..(order.len() as f64 * TOP_SHARE).ceil() as usize];
    let mut beside = HashMap::<u32, f64>::default();
    for &term in top {
        let words: foldhash::HashSet<u32> = contexts[term].iter().map(|&(word, _)| word).collect();
        words.into_iter().for_each(|word| *beside.entry(word).or_default() += 1.0);
    }
    let weighted =
        |&(word, count): &(u32, u32)| f64::from(count) * beside.get(&word).unwrap_or(&0.0) / top.len() as f64;
    c_values
        .iter()
        .zip(contexts)
        .map(|(c, words)| 0.8 * c + 0.2 * words.iter().map(weighted).sum::<f64>())
        .collect()
}

/// Basic: words × ln frequency + 0.72 × the number of longer candidates.
pub(super) fn basic(words: usize, frequency: f64, longer: u32) -> f64 {
    words as f64 * frequency.ln() + 0.72 * f64::from(longer)
}

/// ComboBasic: words × ln frequency + 0.75 × the longer candidates + 0.1 × the shorter ones inside it.
pub(super) fn combo_basic(words: usize, frequency: f64, longer: u32, shorter: usize) -> f64 {
    words as f64 * frequency.ln() + 0.75 * f64::from(longer) + 0.1 * shorter as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn close(found: f64, expected: f64) {
        assert!((found - expected).abs() < 1e-3, "{found} is not {expected}");
    }

    #[test]
    fn c_value_discounts_by_the_mean_of_the_longer_terms() {
        close(c_value(length_factor(3), 3.0, 0.0, 0), 4.755);
        close(c_value(length_factor(2), 6.0, 4.0, 2), 4.0);
        close(c_value(length_factor(1), 4.0, 0.0, 0), 0.4);
        close(c_value(offset_length_factor(1), 4.0, 0.0, 0), 0.550);
    }

    #[test]
    fn nc_value_credits_the_neighbours_of_the_top_terms() {
        // Of three terms the first alone is on top, so its neighbour 7 weighs 1 and word 8 nothing.
        let scores = nc_values(&[10.0, 2.0, 2.0], &[vec![(7, 3)], vec![(7, 2), (8, 5)], vec![(8, 9)]]);
        scores.into_iter().zip([8.6, 2.0, 1.6]).for_each(|(found, expected)| close(found, expected));
    }

    #[test]
    fn basic_and_combo_basic_reward_nesting() {
        close(basic(2, 6.0, 2), 3.5835 + 1.44);
        close(combo_basic(3, 3.0, 1, 2), 3.2958 + 0.75 + 0.2);
    }
}
