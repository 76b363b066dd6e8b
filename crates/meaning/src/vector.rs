//! The arithmetic of meaning vectors.

/// The length of a [`Vector`].
pub const DIMENSIONS: usize = 128;

/// A point in the space of meanings. The first dimensions tell most, so a prefix is a coarser vector.
pub type Vector = [f32; DIMENSIONS];

/// Running sums in a fixed order vectorise, and give the same bits on every processor.
const LANES: usize = 16;

/// The dot product. For unit vectors it is the cosine: about 0 for unrelated texts, and 1 for the same.
#[inline]
pub fn similarity(a: &Vector, b: &Vector) -> f32 {
    let mut sums = [0.0; LANES];
    for (a, b) in a.as_chunks::<LANES>().0.iter().zip(b.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    let folded: [f32; 4] =
        std::array::from_fn(|lane| (sums[lane] + sums[lane + 8]) + (sums[lane + 4] + sums[lane + 12]));
    (folded[0] + folded[2]) + (folded[1] + folded[3])
}

pub(crate) fn length(vector: &Vector) -> f32 {
    similarity(vector, vector).sqrt()
}

/// Scales a vector to unit length, unless it is zero.
pub fn normalise(vector: &mut Vector) {
    let length = length(vector);
    if length > 0.0 {
        vector.iter_mut().for_each(|value| *value /= length);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_dimension_counts_once() {
        let rising: Vector = std::array::from_fn(|at| at as f32);
        assert_eq!(similarity(&rising, &[1.0; DIMENSIONS]), 127.0 * 128.0 / 2.0);
    }

    #[test]
    fn zero_stays_zero() {
        let mut vector = [0.0; DIMENSIONS];
        normalise(&mut vector);
        assert_eq!(vector, [0.0; DIMENSIONS]);
    }
}
