//! Hashes that stored models and shards rely on, so they never change.

/// A hash of text that is the same on every machine and in every release.
#[inline]
pub fn stable_hash(text: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(text.as_bytes())
}

/// Spreads the bits of a number (the SplitMix64 finaliser).
#[inline]
pub fn mix(number: u64) -> u64 {
    let number = (number ^ (number >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ (number >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ (number >> 31)
}

#[cfg(test)]
mod tests {
    #[test]
    fn hashes_match_their_published_values() {
        assert_eq!(super::stable_hash(""), 0x2d06_8005_38d3_94c2);
        // The first output of SplitMix64 from the seed 0.
        assert_eq!(super::mix(0x9e37_79b9_7f4a_7c15), 0xe220_a839_7b1d_cdaf);
    }
}
