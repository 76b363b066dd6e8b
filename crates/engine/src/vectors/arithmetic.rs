//! Arithmetic on dense vectors, in a fixed order.

/// A dot product in sixteen running sums, which vectorises and is the same on every processor.
#[inline]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a_blocks, a_rest), (b_blocks, b_rest)) = (a.as_chunks::<16>(), b.as_chunks::<16>());
    let mut sums = [0.0; 16];
    for (a, b) in a_blocks.iter().zip(b_blocks) {
        (0..16).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    let folded: [f32; 4] =
        std::array::from_fn(|lane| (sums[lane] + sums[lane + 8]) + (sums[lane + 4] + sums[lane + 12]));
    a_rest
        .iter()
        .zip(b_rest)
        .fold((folded[0] + folded[2]) + (folded[1] + folded[3]), |sum, (a, b)| sum + a * b)
}

/// Adds a multiple of `vector` to `sum`.
#[inline]
pub fn add_scaled(sum: &mut [f32], factor: f32, vector: &[f32]) {
    sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += factor * value);
}

/// Scales a vector to unit length, unless it is zero.
pub fn normalise(vector: &mut [f32]) {
    let length = dot(vector, vector).sqrt();
    if length > 1e-12 {
        vector.iter_mut().for_each(|value| *value /= length);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dot_product_takes_in_the_values_after_the_last_whole_block() {
        let rising: Vec<f32> = (1..=19_u8).map(f32::from).collect();
        assert_eq!(dot(&rising, &[1.0; 19]), 190.0);
    }

    #[test]
    fn a_vector_gets_unit_length_unless_it_is_zero() {
        let mut vectors = [[3.0, 4.0], [0.0, 0.0]];
        vectors.iter_mut().for_each(|vector| normalise(vector));
        assert_eq!(vectors, [[0.6, 0.8], [0.0, 0.0]]);
    }
}
