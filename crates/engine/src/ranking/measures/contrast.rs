//! Measures that set the corpus against general language.

/// The reference gives shares of text, not counts; keyness takes it to be the size of the BNC.
pub(super) const REFERENCE_WORDS: f64 = 1e8;

/// Weirdness: a word's share of the corpus over its share of general text; for a phrase, the geometric mean.
pub(super) fn weirdness(shares: impl ExactSizeIterator<Item = (f64, f64)>) -> f64 {
    let words = shares.len() as f64;
    (shares.map(|(own, general)| (own / general).ln()).sum::<f64>() / words).exp()
}

/// The log-likelihood ratio 2 Σ O ln(O / E) of two corpora, negative if the phrase is rarer in the first.
pub(super) fn log_likelihood(count: f64, size: f64, general_count: f64, general_size: f64) -> f64 {
    let pooled = (count + general_count) / (size + general_size);
    let part = |observed: f64, size: f64| {
        if observed > 0.0 { observed * (observed / (size * pooled)).ln() } else { 0.0 }
    };
    (2.0 * (part(count, size) + part(general_count, general_size))).copysign(count / size - pooled)
}

/// Domain pertinence: a phrase's share of this domain over its largest share of any.
pub(super) fn pertinence(share: f64, general_share: f64) -> f64 {
    share / share.max(general_share)
}

/// Foo's ratio turned over, so that a phrase that the domain makes likelier scores higher.
pub(super) fn lm_ratio(domain_log10: f64, general_log10: f64) -> f64 {
    general_log10 / domain_log10.min(-1e-6)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weirdness_of_a_phrase_is_the_geometric_mean() {
        assert!((weirdness([(0.01, 0.0001), (0.004, 0.001)].into_iter()) - 20.0).abs() < 1e-9);
    }

    #[test]
    fn log_likelihood_is_signed() {
        // The expected counts are 10 and 100: 2 (50 ln 5 + 60 ln 0.6) = 99.645.
        assert!((log_likelihood(50.0, 1e4, 60.0, 1e5) - 99.645).abs() < 1e-3);
        assert!((log_likelihood(60.0, 1e5, 50.0, 1e4) + 99.645).abs() < 1e-3);
        assert!(log_likelihood(1.0, 1e4, 0.0, 1e5).is_finite());
    }

    #[test]
    fn pertinence_is_at_most_one() {
        assert_eq!((pertinence(0.002, 0.001), pertinence(0.001, 0.004)), (1.0, 0.25));
    }

    #[test]
    fn lm_ratio_favours_what_the_domain_expects() {
        assert_eq!(lm_ratio(-4.0, -10.0), 2.5);
    }
}
