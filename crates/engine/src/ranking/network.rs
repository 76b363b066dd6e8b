//! A network with one hidden layer, and its training by Adam.

use multiversion::multiversion;
use serde::{Deserialize, Serialize};

const HIDDEN: usize = 64;
const BATCH: usize = 64;
/// Standardised inputs are cut off here, so that a corpus far larger than those trained on stays in range.
const FARTHEST: f32 = 4.0;
/// The shares of units and of inputs that each training example goes without.
const HIDDEN_DROPOUT: f32 = 0.25;
const INPUT_DROPOUT: f32 = 0.05;
/// An input that hardly varies in training is not magnified past this deviation.
const LEAST_DEVIATION: f32 = 0.1;
/// The range of a new network's random weights.
const FIRST_WEIGHTS: f32 = 0.15;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Network {
    means: Vec<f32>,
    scales: Vec<f32>,
    /// A row of `HIDDEN` for each input, then the hidden biases, the output weights and the output bias.
    weights: Vec<f32>,
}

pub(super) struct Example {
    pub inputs: Vec<f32>,
    pub is_term: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub steps: usize,
    pub rate: f32,
    /// How strongly weights are drawn back to where they started, or to zero in a new network.
    pub decay: f32,
}

/// The probability that has these log odds.
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn hidden_layer(weights: &[f32], inputs: &[f32]) -> [f32; HIDDEN] {
    let (rows, _) = weights.as_chunks::<HIDDEN>();
    let mut hidden = rows[inputs.len()];
    for (row, &input) in rows.iter().zip(inputs) {
        (0..HIDDEN).for_each(|unit| hidden[unit] += input * row[unit]);
    }
    hidden.map(|sum| sum.max(0.0))
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn add_outer_product(gradient: &mut [f32], inputs: &[f32], errors: &[f32; HIDDEN]) {
    for (row, &input) in gradient.as_chunks_mut::<HIDDEN>().0.iter_mut().zip(inputs.iter().chain([&1.0])) {
        (0..HIDDEN).for_each(|unit| row[unit] += input * errors[unit]);
    }
}

impl Network {
    pub fn inputs(&self) -> usize {
        self.means.len()
    }

    pub fn is_whole(&self) -> bool {
        self.scales.len() == self.inputs() && self.weights.len() == (self.inputs() + 2) * HIDDEN + 1
    }

    fn standardise(&self, inputs: &mut [f32]) {
        for ((input, mean), scale) in inputs.iter_mut().zip(&self.means).zip(&self.scales) {
            *input = ((*input - mean) * scale).clamp(-FARTHEST, FARTHEST);
        }
    }

    fn output(&self, hidden: &[f32; HIDDEN]) -> f32 {
        let last = &self.weights[(self.inputs() + 1) * HIDDEN..];
        crate::vectors::dot(hidden, &last[..HIDDEN]) + last[HIDDEN]
    }

    /// The log odds of being a term. `inputs` is used up.
    pub fn logit(&self, inputs: &mut [f32]) -> f32 {
        self.standardise(inputs);
        self.output(&hidden_layer(&self.weights, inputs))
    }

    /// Trains a new network on groups of examples, each group with its share of the training.
    pub fn fit(groups: &[(f32, Vec<Example>)], schedule: Schedule) -> Self {
        let inputs = groups[0].1[0].inputs.len();
        let total: f32 = groups.iter().map(|(share, _)| share).sum();
        let mean = |value: &dyn Fn(&Example) -> f32| {
            let of_group = |(share, examples): &(f32, Vec<Example>)| {
                f64::from(share / total) * examples.iter().map(|e| f64::from(value(e))).sum::<f64>()
                    / examples.len() as f64
            };
            groups.iter().map(of_group).sum::<f64>() as f32
        };
        let means: Vec<f32> = (0..inputs).map(|at| mean(&|example| example.inputs[at])).collect();
        let scales = (0..inputs)
            .map(|at| {
                1.0 / mean(&|example| (example.inputs[at] - means[at]).powi(2)).sqrt().max(LEAST_DEVIATION)
            })
            .collect();
        let mut random = fastrand::Rng::with_seed(1);
        let weights = (0..(inputs + 2) * HIDDEN + 1).map(|_| (random.f32() - 0.5) * FIRST_WEIGHTS).collect();
        let mut network = Self { means, scales, weights };
        network.descend(groups, schedule, &vec![0.0; network.weights.len()]);
        network
    }

    /// This network, with a constant added to its log odds.
    pub fn shifted(mut self, shift: f32) -> Self {
        if let Some(bias) = self.weights.last_mut() {
            *bias += shift;
        }
        self
    }

    /// This network, moved towards new examples.
    pub fn tuned(&self, examples: Vec<Example>, schedule: Schedule) -> Self {
        let mut network = self.clone();
        network.descend(&[(1.0, examples)], schedule, &self.weights);
        network
    }

    fn descend(&mut self, groups: &[(f32, Vec<Example>)], schedule: Schedule, anchor: &[f32]) {
        let mut random = fastrand::Rng::with_seed(2);
        let total: f32 = groups.iter().map(|(share, _)| share).sum();
        let size = self.weights.len();
        let (mut gradient, mut momentum, mut variance) = (vec![0.0; size], vec![0.0; size], vec![0.0; size]);
        let mut inputs = Vec::new();
        for step in 1..=schedule.steps {
            for _ in 0..BATCH {
                let mut point = random.f32() * total;
                let drawn = groups.iter().find(|(share, _)| {
                    point -= share;
                    point < 0.0
                });
                let (_, examples) = drawn.unwrap_or(&groups[0]);
                let example = &examples[random.u32(..examples.len() as u32) as usize];
                inputs.clone_from(&example.inputs);
                self.standardise(&mut inputs);
                self.add_gradient(&mut inputs, example.is_term, &mut random, &mut gradient);
            }
            // The rate falls to zero, which leaves the weights at an average of their last wanderings.
            let rate = schedule.rate * (1.0 - (step - 1) as f32 / schedule.steps as f32);
            // Adam, with the decay rates of Kingma and Ba (2015).
            let (first_bias, second_bias) =
                (1.0 - 0.9_f32.powi(step as i32), 1.0 - 0.999_f32.powi(step as i32));
            for at in 0..size {
                let slope = std::mem::take(&mut gradient[at]) / BATCH as f32
                    + schedule.decay * (self.weights[at] - anchor[at]);
                // Values that fade into the subnormal range would slow the arithmetic a hundredfold.
                let slope = if slope.abs() < 1e-12 { 1e-12 } else { slope };
                momentum[at] = 0.9 * momentum[at] + 0.1 * slope;
                variance[at] = 0.999 * variance[at] + 0.001 * slope * slope;
                self.weights[at] -=
                    rate * momentum[at] / first_bias / ((variance[at] / second_bias).sqrt() + 1e-6);
            }
        }
    }

    fn add_gradient(
        &self,
        inputs: &mut [f32],
        is_term: bool,
        random: &mut fastrand::Rng,
        gradient: &mut [f32],
    ) {
        let mut drop_some = |values: &mut [f32], rate: f32| {
            values
                .iter_mut()
                .for_each(|value| *value *= if random.f32() < rate { 0.0 } else { 1.0 / (1.0 - rate) });
        };
        drop_some(inputs, INPUT_DROPOUT);
        let mut hidden = hidden_layer(&self.weights, inputs);
        drop_some(&mut hidden, HIDDEN_DROPOUT);
        let error = sigmoid(self.output(&hidden)) - f32::from(u8::from(is_term));
        let last = (self.inputs() + 1) * HIDDEN;
        let passed_back = |unit: usize| {
            if hidden[unit] > 0.0 { error * self.weights[last + unit] / (1.0 - HIDDEN_DROPOUT) } else { 0.0 }
        };
        add_outer_product(gradient, inputs, &std::array::from_fn(passed_back));
        gradient[last..]
            .iter_mut()
            .zip(hidden.iter().chain([&1.0]))
            .for_each(|(slope, value)| *slope += error * value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn learns_what_no_straight_line_separates() {
        let corners = [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]];
        let examples =
            corners.iter().map(|c| Example { inputs: c.to_vec(), is_term: c[0] != c[1] }).collect();
        let network = Network::fit(&[(1.0, examples)], Schedule { steps: 200, rate: 0.02, decay: 0.0 });
        for mut corner in corners {
            let expected = corner[0] != corner[1];
            assert_eq!(network.logit(&mut corner) > 0.0, expected);
        }
    }
}
