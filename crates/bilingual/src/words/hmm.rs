//! The forward-backward algorithm for one direction of one pair.
//!
//! The states are the units of one segment, and the observations those of the other. An observation may
//! translate nothing, and the model then keeps its place (Och and Ney, 2003).

/// Longer jumps are all equally likely, which keeps a step linear in the number of states.
const REACH: usize = 5;
const NEAR_JUMPS: usize = 2 * REACH + 1;

/// How likely the next word is to come from each place around the last one's origin.
#[derive(Clone, Debug)]
pub(super) struct Jumps {
    near: [f32; NEAR_JUMPS],
    /// Shared among all places.
    anywhere: f32,
}

impl Default for Jumps {
    fn default() -> Self {
        Self::from_counts([1, 1, 2, 3, 6, 6, 36, 9, 4, 2, 1], 20)
    }
}

impl Jumps {
    fn from_counts(near: [u64; NEAR_JUMPS], far: u64) -> Self {
        let total = (near.iter().sum::<u64>() + far) as f32;
        Self { near: near.map(|count| count as f32 / total), anywhere: far as f32 / total }
    }

    /// The distribution of these jumps, leaning on the default where they are few.
    pub fn estimate(jumps: impl Iterator<Item = isize>) -> Self {
        const PRIOR_JUMPS: f32 = 500.0;
        let prior = Self::default();
        let mut near = prior.near.map(|share| (share * PRIOR_JUMPS) as u64);
        let mut far = (prior.anywhere * PRIOR_JUMPS) as u64;
        for jump in jumps {
            *REACH.checked_add_signed(jump).and_then(|at| near.get_mut(at)).unwrap_or(&mut far) += 1;
        }
        Self::from_counts(near, far)
    }
}

/// Scratch space, kept between pairs.
#[derive(Default)]
pub(super) struct Hmm {
    /// One over the sum of the jumps from each state.
    norms: Vec<f32>,
    /// A row with [`REACH`] zeros at each end.
    padded: Vec<f32>,
    row: Vec<f32>,
    /// For each observation and state, the forward probability of being there, and of having just emitted there.
    placed: Vec<f32>,
    emitted: Vec<f32>,
    scales: Vec<f32>,
    after: Vec<f32>,
}

/// `out[i] = base + Σ weights[k] · padded[i + k]`.
#[inline(always)]
fn convolve(padded: &[f32], weights: &[f32; NEAR_JUMPS], base: f32, out: &mut [f32]) {
    for (out, window) in out.iter_mut().zip(padded.windows(NEAR_JUMPS)) {
        *out = window.iter().zip(weights).fold(base, |sum, (value, weight)| sum + value * weight);
    }
}

impl Hmm {
    /// Turns `cells`, a row of emission probabilities for each observation, into the posterior of each link.
    /// `unlinked` is each observation's probability of coming from nothing. Returns the log likelihood.
    #[inline(always)]
    pub fn posteriors(&mut self, jumps: &Jumps, cells: &mut [f32], unlinked: &[f32]) -> f32 {
        let states = cells.len() / unlinked.len();
        let anywhere = jumps.anywhere / states as f32;
        let mut arriving = jumps.near;
        arriving.reverse();
        let Self { norms, padded, row, placed, emitted, scales, after } = self;
        let inner = REACH..REACH + states;
        padded.clear();
        padded.resize(states + 2 * REACH, 0.0);
        padded[inner.clone()].fill(1.0);
        for buffer in [&mut *norms, &mut *row, &mut *after] {
            buffer.resize(states, 0.0);
        }
        convolve(padded, &jumps.near, jumps.anywhere, norms);
        norms.iter_mut().for_each(|norm| *norm = norm.recip());
        emitted.resize(cells.len(), 0.0);
        placed.resize(states, 0.0);
        scales.clear();

        // The first word comes as if after a jump from just before the first state.
        let start = |state: usize| anywhere + jumps.near.get(REACH + 1 + state).copied().unwrap_or(0.0);
        let start_total: f32 = (0..states).map(start).sum();
        placed.fill(0.0);
        placed[0] = 1.0;
        for (observation, (emissions, emitted)) in
            cells.chunks(states).zip(emitted.chunks_mut(states)).enumerate()
        {
            if observation == 0 {
                row.iter_mut().enumerate().for_each(|(state, arrives)| *arrives = start(state) / start_total);
            } else {
                for ((leaving, placed), norm) in padded[inner.clone()].iter_mut().zip(&*placed).zip(&*norms) {
                    *leaving = placed * norm;
                }
                convolve(padded, &arriving, anywhere * padded.iter().sum::<f32>(), row);
            }
            for ((emitted, arrives), emission) in emitted.iter_mut().zip(&*row).zip(emissions) {
                *emitted = arrives * emission;
            }
            let scale = (emitted.iter().sum::<f32>() + unlinked[observation]).recip();
            for (placed, emitted) in placed.iter_mut().zip(emitted) {
                *emitted *= scale;
                *placed = *emitted + *placed * unlinked[observation] * scale;
            }
            scales.push(scale);
        }

        after.fill(1.0);
        for (observation, (cells, emitted)) in
            cells.chunks_mut(states).zip(emitted.chunks(states)).enumerate().rev()
        {
            for (((onward, cell), after), emitted) in
                padded[inner.clone()].iter_mut().zip(cells).zip(&*after).zip(emitted)
            {
                *onward = *cell * after;
                *cell = emitted * after;
            }
            convolve(padded, &jumps.near, anywhere * padded.iter().sum::<f32>(), row);
            for ((after, onward), norm) in after.iter_mut().zip(&*row).zip(&*norms) {
                *after = (onward * norm + *after * unlinked[observation]) * scales[observation];
            }
        }
        -scales.iter().map(|scale| scale.ln()).sum::<f32>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Sums over every alignment. `None` is a word that translates nothing.
    fn by_enumeration(jumps: &Jumps, cells: &[f32], unlinked: &[f32]) -> Vec<f32> {
        let states = cells.len() / unlinked.len();
        let weight = |from: isize, to: usize| {
            let near = REACH.checked_add_signed(to as isize - from).and_then(|at| jumps.near.get(at));
            near.unwrap_or(&0.0) + jumps.anywhere / states as f32
        };
        let (mut sums, mut total) = (vec![0.0; cells.len()], 0.0);
        for code in 0..(states + 1).pow(unlinked.len() as u32) {
            let origin = |word: usize| (code / (states + 1).pow(word as u32) % (states + 1)).checked_sub(1);
            let (mut probability, mut place) = (1.0, -1);
            for word in 0..unlinked.len() {
                probability *= origin(word).map_or(unlinked[word], |to| {
                    cells[word * states + to] * weight(place, to)
                        / (0..states).map(|to| weight(place, to)).sum::<f32>()
                });
                place = origin(word).map_or(place.max(0), |to| to as isize);
            }
            total += probability;
            for (word, to) in (0..unlinked.len()).filter_map(|word| Some((word, origin(word)?))) {
                sums[word * states + to] += probability;
            }
        }
        sums.into_iter().map(|sum| sum / total).collect()
    }

    #[test]
    fn posteriors_are_those_of_summing_over_all_alignments() {
        let (mut random, mut hmm) = (fastrand::Rng::with_seed(2), Hmm::default());
        for (states, words) in [(8, 4), (1, 3), (3, 1), (4, 5)] {
            let mut cells: Vec<f32> = (0..states * words).map(|_| random.f32()).collect();
            let unlinked: Vec<f32> = (0..words).map(|_| 0.2 * random.f32()).collect();
            let expected = by_enumeration(&Jumps::default(), &cells, &unlinked);
            hmm.posteriors(&Jumps::default(), &mut cells, &unlinked);
            assert!(cells.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 1e-4), "{cells:?} {expected:?}");
        }
    }
}
