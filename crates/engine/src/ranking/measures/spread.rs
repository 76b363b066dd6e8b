//! Measures of how a phrase is spread over the documents.

/// Frequency × ln(1 + all documents / its documents). The 1 keeps a lone document's terms above zero.
pub(super) fn tf_idf(frequency: f64, documents: f64, all_documents: f64) -> f64 {
    frequency * (1.0 + all_documents / documents.max(1.0)).ln()
}

/// Domain consensus: the entropy, in nats, of a phrase's occurrences over the documents.
/// With `entropy_sum` = Σ f ln f, −Σ (f/F) ln (f/F) is ln F − `entropy_sum` / F.
pub(super) fn consensus(frequency: f64, entropy_sum: f64) -> f64 {
    let entropy = frequency.ln() - entropy_sum / frequency;
    // The sum is rounded, which would leave a trace where the entropy is 0.
    (entropy * 1e4).round().abs() / 1e4
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tf_idf_favours_the_phrase_in_fewer_documents() {
        assert!((tf_idf(6.0, 2.0, 8.0) - 9.6566).abs() < 1e-4);
        assert!((tf_idf(6.0, 8.0, 8.0) - 4.1589).abs() < 1e-4);
    }

    #[test]
    fn consensus_is_the_entropy_over_documents() {
        // Counts of 2, 1 and 1 have shares 1/2, 1/4 and 1/4: 1.5 ln 2.
        assert_eq!(consensus(4.0, 2.0 * 2_f64.ln()), 1.0397);
        assert_eq!(consensus(4.0, 4.0 * 4_f64.ln()), 0.0);
    }
}
