//! The likeliest sequence of beads through a band, and the probability of each.

use super::band::Band;
use super::scoring::Scores;
use super::shape::{Match, SHAPES};

/// A path's last bead was a pair, or an omission. Omissions come in runs, so a further one costs less.
const PAIRED: usize = 0;
const OMITTED: usize = 1;
const OMISSIONS: [(usize, usize); 2] = [(1, 0), (0, 1)];
const OMISSION_SCORES: Weights = [-5.0, -1.0];
/// A section that is left out usually takes its heading with it.
const OMISSION_UNDER_HEADING: Weights = [-7.0, -1.0];

/// Log weights of the paths to or from a cell, by state.
type Weights = [f64; 2];
const UNREACHED: Weights = [f64::NEG_INFINITY; 2];

/// A bead that ends in some cell.
#[derive(Clone, Copy)]
struct Step {
    from: usize,
    shape: (usize, usize),
    /// The state after it.
    state: usize,
    /// Its score after each state.
    scores: Weights,
}

fn steps<'a>(band: &'a Band, scores: &Scores, row: usize, column: usize) -> impl Iterator<Item = Step> + 'a {
    let pairs = SHAPES.into_iter().zip(scores.pairs).filter(|(_, score)| score.is_finite());
    let pairs = pairs.map(|(shape, score)| (shape, PAIRED, [f64::from(score); 2]));
    let omissions = OMISSIONS.into_iter().zip(scores.under_heading);
    let all = pairs.chain(omissions.map(|(shape, under_heading)| {
        (shape, OMITTED, if under_heading { OMISSION_UNDER_HEADING } else { OMISSION_SCORES })
    }));
    all.filter_map(move |(shape, state, scores)| {
        Some(Step { from: band.before(row, column, shape)?, shape, state, scores })
    })
}

fn log_add(a: f64, b: f64) -> f64 {
    /// The smaller of two weights this far apart changes nothing that is shown.
    const NEGLIGIBLE: f64 = 20.0;
    let (high, low) = (a.max(b), a.min(b));
    if high - low < NEGLIGIBLE { high + (low - high).exp().ln_1p() } else { high }
}

fn cells(band: &Band) -> impl DoubleEndedIterator<Item = (usize, usize)> {
    band.rows().iter().enumerate().flat_map(|(row, columns)| columns.clone().map(move |column| (row, column)))
}

/// The weights of the paths from the start to each cell, joined by `combine`.
fn forward(band: &Band, scores: &[Scores], combine: impl Fn(f64, f64) -> f64) -> Vec<Weights> {
    let mut weights = vec![UNREACHED; band.cells()];
    weights[0][PAIRED] = 0.0;
    for (cell, (row, column)) in cells(band).enumerate() {
        for step in steps(band, &scores[cell], row, column) {
            let [paired, omitted] =
                [PAIRED, OMITTED].map(|state| weights[step.from][state] + step.scores[state]);
            weights[cell][step.state] = combine(weights[cell][step.state], combine(paired, omitted));
        }
    }
    weights
}

fn backward(band: &Band, scores: &[Scores]) -> Vec<Weights> {
    let mut weights = vec![UNREACHED; band.cells()];
    weights[band.cells() - 1] = [0.0; 2];
    for (cell, (row, column)) in (0..band.cells()).rev().zip(cells(band).rev()) {
        for step in steps(band, &scores[cell], row, column) {
            for state in [PAIRED, OMITTED] {
                weights[step.from][state] =
                    log_add(weights[step.from][state], step.scores[state] + weights[cell][step.state]);
            }
        }
    }
    weights
}

/// The beads of two documents, which begin at the sentences `origin`. Every sentence is in exactly one.
pub(super) fn best_path(band: &Band, scores: &[Scores], origin: (usize, usize)) -> Vec<Match> {
    let (best, before, after) =
        (forward(band, scores, f64::max), forward(band, scores, log_add), backward(band, scores));
    let likelier = |weights: Weights| if weights[PAIRED] >= weights[OMITTED] { PAIRED } else { OMITTED };
    let through = |weights: &[Weights], step: &Step| {
        [PAIRED, OMITTED].map(|state| weights[step.from][state] + step.scores[state])
    };
    let (mut cell, mut row) = (band.cells() - 1, band.rows().len() - 1);
    let (mut column, mut state) = (band.rows()[row].end - 1, likelier(best[cell]));
    let mut path = Vec::new();
    loop {
        let weight = |step: &Step| through(&best, step).into_iter().fold(f64::NEG_INFINITY, f64::max);
        let arrivals = steps(band, &scores[cell], row, column).filter(|step| step.state == state);
        let Some(step) = arrivals.max_by(|a, b| weight(a).total_cmp(&weight(b))) else { break };
        let [paired, omitted] = through(&before, &step);
        let probability =
            (log_add(paired, omitted) + after[cell][state] - after[0][PAIRED]).exp().min(1.0) as f32;
        let (source, target) = (origin.0 + row, origin.1 + column);
        path.push(Match {
            source: source - step.shape.0..source,
            target: target - step.shape.1..target,
            probability,
        });
        (cell, row, column, state) =
            (step.from, row - step.shape.0, column - step.shape.1, likelier(through(&best, &step)));
    }
    path.reverse();
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_equally_good_paths_share_the_probability() {
        // One source sentence fits either of two target sentences.
        let band = Band::around(&[], 1, 2);
        let mut scores = vec![
            Scores { pairs: [f32::NEG_INFINITY; SHAPES.len()], under_heading: [false; 2] };
            band.cells()
        ];
        for column in [1, 2] {
            scores[band.cell(1, column).unwrap()].pairs[0] = 30.0;
        }
        let path = best_path(&band, &scores, (10, 20));
        assert_eq!(path.iter().flat_map(|bead| bead.target.clone()).collect::<Vec<_>>(), [20, 21]);
        let pair = path.iter().find(|bead| bead.source == (10..11)).unwrap();
        assert!((pair.probability - 0.5).abs() < 1e-4);
    }
}
