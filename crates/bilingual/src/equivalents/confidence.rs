//! From shares of a term's votes to probabilities.

/// Added to the votes cast, so that one occurrence is never as sure as ten.
const DOUBT: f32 = 0.3;
/// A logistic curve over the winner's log odds: a winner with half the votes is right three times in four.
const INTERCEPT: f32 = 1.35;
const SLOPE: f32 = 1.4;

/// The probability that each translation is the term's equivalent. `votes` descend, out of `cast`.
pub(super) fn confidences(votes: &[f32], cast: f32) -> Vec<f32> {
    let Some(&most) = votes.first() else { return Vec::new() };
    let against = cast + DOUBT - most;
    let best = 1.0 / (1.0 + (-INTERCEPT - SLOPE * (most / against).ln()).exp());
    let others = votes[1..].iter().map(|votes| ((1.0 - best) * votes / against).min(best));
    std::iter::once(best).chain(others).collect()
}

#[cfg(test)]
mod tests {
    use super::confidences;

    #[test]
    fn probabilities_descend_and_leave_room_for_none() {
        for (votes, cast) in [(&[5.0, 4.9][..], 10.0), (&[1.0], 1.0), (&[0.1, 0.1, 0.05], 3.0)] {
            let found = confidences(votes, cast);
            assert!(found.is_sorted_by(|a, b| a >= b) && found.iter().sum::<f32>() < 1.0, "{found:?}");
        }
    }

    #[test]
    fn ten_occurrences_that_agree_are_surer_than_one() {
        assert!(confidences(&[10.0], 10.0)[0] > confidences(&[1.0], 1.0)[0]);
    }
}
