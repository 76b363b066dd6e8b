//! A support vector machine over Foo's features: C-SVC with an RBF kernel, C = 1 and gamma = 1/6.

use libsvm_rs::{SvmNode, SvmParameter, SvmProblem};
use serde::{Deserialize, Serialize};

use super::foo::{FEATURES, Point};

const GAMMA: f64 = 1.0 / FEATURES.len() as f64;

/// Moves and stretches each feature. A constant feature becomes 0.
#[derive(Clone, Serialize, Deserialize)]
pub struct Scaling {
    origins: Point,
    factors: Point,
}

impl Scaling {
    fn new(origins: Point, units: Point) -> Self {
        Self { origins, factors: units.map(|unit| if unit > 1e-12 { 1.0 / unit } else { 0.0 }) }
    }

    /// To the range from 0 to 1, as Foo describes.
    pub fn unit_range(points: &[Point]) -> Self {
        let column = |at: usize| points.iter().map(move |point| point[at]);
        let lows: Point = std::array::from_fn(|at| column(at).fold(f64::MAX, f64::min));
        Self::new(lows, std::array::from_fn(|at| column(at).fold(f64::MIN, f64::max) - lows[at]))
    }

    /// To mean 0 and variance 1, as e1071, his library, then does by default. Scaling to 0-1 first would
    /// change nothing.
    pub fn standard(points: &[Point]) -> Self {
        let (column, count) = (|at: usize| points.iter().map(move |point| point[at]), points.len() as f64);
        let means: Point = std::array::from_fn(|at| column(at).sum::<f64>() / count);
        let squares = |at: usize| column(at).map(|value| (value - means[at]).powi(2)).sum::<f64>();
        Self::new(means, std::array::from_fn(|at| (squares(at) / (count - 1.0).max(1.0)).sqrt()))
    }

    /// The scaled features.
    pub fn apply(&self, point: &Point) -> Point {
        std::array::from_fn(|at| (point[at] - self.origins[at]) * self.factors[at])
    }
}

/// A trained machine, with the scaling of its features.
#[derive(Clone, Serialize, Deserialize)]
pub struct Svm {
    scaling: Scaling,
    /// The support vectors, scaled, each with its weight: positive for a term.
    support: Vec<(Point, f64)>,
    bias: f64,
}

impl Svm {
    /// With examples of one class alone, it gives every phrase that class.
    pub fn fit(examples: &[(Point, bool)], scaling: fn(&[Point]) -> Scaling) -> Self {
        let points: Vec<Point> = examples.iter().map(|&(point, _)| point).collect();
        let scaling = scaling(&points);
        let labels: Vec<f64> =
            examples.iter().map(|&(_, is_term)| if is_term { 1.0 } else { -1.0 }).collect();
        if labels.iter().all(|&label| label == labels[0]) {
            return Self { scaling, support: Vec::new(), bias: labels.first().copied().unwrap_or(0.0) };
        }
        let nodes = |point: &Point| {
            scaling.apply(point).into_iter().zip(1..).map(|(value, index)| SvmNode { index, value }).collect()
        };
        libsvm_rs::set_quiet(true);
        let model = libsvm_rs::train::svm_train(
            &SvmProblem { labels, instances: points.iter().map(nodes).collect() },
            &SvmParameter { gamma: GAMMA, ..SvmParameter::default() },
        );
        // A positive decision stands for the model's first label.
        let sign = f64::from(model.label[0]);
        let support = (model.sv.iter().zip(&model.sv_coef[0]))
            .map(|(nodes, weight)| (std::array::from_fn(|at| nodes[at].value), sign * weight))
            .collect();
        Self { scaling, support, bias: -sign * model.rho[0] }
    }

    /// Positive for a term candidate.
    pub fn decision(&self, point: &Point) -> f64 {
        let point = self.scaling.apply(point);
        let kernel = |vector: &Point| {
            (-GAMMA * vector.iter().zip(&point).map(|(a, b)| (a - b) * (a - b)).sum::<f64>()).exp()
        };
        self.bias + self.support.iter().map(|(vector, weight)| weight * kernel(vector)).sum::<f64>()
    }
}

/// Platt's sigmoid, from a decision value to a probability.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Platt {
    slope: f64,
    offset: f64,
}

impl Platt {
    /// The decisions must be of examples that the machine was not trained on.
    pub fn fit(held_out: &[(f64, bool)]) -> Self {
        let (decisions, labels): (Vec<f64>, Vec<f64>) =
            held_out.iter().map(|&(decision, is_term)| (decision, if is_term { 1.0 } else { -1.0 })).unzip();
        match libsvm_rs::probability::sigmoid_train(&decisions, &labels) {
            (a, b) if a < 0.0 => Self { slope: -a, offset: -b },
            // The machine did no better than chance. Its order stands, close to the share of terms.
            _ => {
                let terms = held_out.iter().filter(|(_, is_term)| *is_term).count() as f64;
                Self { slope: 0.01, offset: ((terms + 1.0) / (labels.len() as f64 - terms + 1.0)).ln() }
            }
        }
    }

    pub fn probability(self, decision: f64) -> f32 {
        super::sigmoid((self.slope * decision + self.offset) as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn point(x: f64) -> Point {
        [x, 7.0, 0.0, 0.0, 0.0, 0.0]
    }

    #[test]
    fn two_points_give_the_worked_decision_in_either_order() {
        // Both weights reach C = 1, and the points lie 1 apart: the decision at each is ±(1 - exp(-1/6)).
        let mut examples = [(point(10.0), false), (point(30.0), true)];
        for _ in 0..2 {
            let svm = Svm::fit(&examples, Scaling::unit_range);
            assert!((svm.decision(&point(30.0)) - 0.153518).abs() < 1e-5);
            assert!((svm.decision(&point(10.0)) + 0.153518).abs() < 1e-5);
            examples.reverse();
        }
    }

    #[test]
    fn scalings_agree_with_worked_values() {
        let points = [point(1.0), point(2.0), point(3.0)];
        assert_eq!(Scaling::unit_range(&points).apply(&point(2.0))[..2], [0.5, 0.0]);
        assert_eq!(Scaling::standard(&points).apply(&point(3.0))[..2], [1.0, 0.0]);
    }

    #[test]
    fn one_class_is_given_to_everything() {
        assert!(Svm::fit(&[(point(1.0), false)], Scaling::standard).decision(&point(5.0)) < 0.0);
    }
}
