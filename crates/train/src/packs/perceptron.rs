//! Trains the tagger: an averaged structured perceptron with a margin (Collins 2002).

use foldhash::HashMap;
use termhood_lang::models::{
    LANES, OWN, PLACES, Scores, Table, Transitions, pair_features, transition_feature, viterbi, word_features,
};
use termhood_lang::{Language, Tag};

use super::treebank::{Sentence, Treebank, join_hyphens, join_segments};

/// How far the right tag must lead before a token stops causing updates.
const MARGIN: f32 = 40.0;
/// A word seen n times has its identity hidden with probability 1 / (1 + n / this), so that its
/// ending and shape learn to stand in for it on unknown words.
const HIDING: f32 = 1.0;
/// Features whose largest weight rounds below this are dropped.
const SMALLEST_WEIGHT: f32 = 2.5;

#[derive(Default)]
struct Weights {
    rows: HashMap<u64, u32>,
    current: Vec<Scores<f32>>,
    /// Each update times the step at which it was made, from which the average follows.
    timed: Vec<[f64; Tag::COUNT]>,
}

impl Weights {
    fn row(&mut self, feature: u64) -> u32 {
        *self.rows.entry(feature).or_insert_with(|| {
            self.current.push([0.0; LANES]);
            self.timed.push([0.0; Tag::COUNT]);
            self.current.len() as u32 - 1
        })
    }

    fn update(&mut self, row: u32, tag: Tag, change: f32, step: f64) {
        self.current[row as usize][tag as usize] += change;
        self.timed[row as usize][tag as usize] += f64::from(change) * step;
    }

    fn averaged(&self, steps: f64) -> Vec<u8> {
        let average = |row: usize| -> [f32; Tag::COUNT] {
            std::array::from_fn(|tag| self.current[row][tag] - (self.timed[row][tag] / steps) as f32)
        };
        let largest = |weights: [f32; Tag::COUNT]| weights.into_iter().map(f32::abs).fold(0.0, f32::max);
        let scale = 127.0 / (0..self.current.len()).map(|row| largest(average(row))).fold(1.0, f32::max);
        let scaled =
            self.rows.iter().map(|(&feature, &row)| (feature, average(row as usize).map(|w| w * scale)));
        let kept = scaled.filter(|&(_, weights)| largest(weights) >= SMALLEST_WEIGHT);
        Table::build(
            "",
            kept.map(|(feature, weights)| (feature, weights.map(|w| w.round() as i8 as u8))).collect(),
        )
    }
}

struct Form {
    /// The place informed, the row of weights, and whether the feature names the very word.
    features: Vec<(usize, u32, bool)>,
    hash: u64,
    uses: f32,
}

struct Example {
    forms: Vec<usize>,
    pairs: Vec<[u32; 2]>,
    tags: Vec<Tag>,
    weight: f32,
}

fn examples(
    language: &Language,
    sources: &[(&Treebank, Vec<Sentence>)],
    weights: &mut Weights,
) -> (Vec<Form>, Vec<Example>) {
    let (mut forms, mut examples) = (Vec::<Form>::new(), Vec::new());
    let mut ids = HashMap::<String, usize>::default();
    let mut intern = |text: &str, forms: &mut Vec<Form>, weights: &mut Weights| {
        *ids.entry(text.to_string()).or_insert_with(|| {
            let mut features = Vec::new();
            let hash = word_features(language, text, |place, feature, own| {
                features.push((place, weights.row(feature), own))
            });
            forms.push(Form { features, hash, uses: 0.0 });
            forms.len() - 1
        })
    };
    intern("", &mut forms, weights);
    for (treebank, sentences) in sources {
        for sentence in sentences {
            let joined = if language.is_segmented() {
                join_segments(language, sentence)
            } else {
                join_hyphens(sentence)
            };
            let versions =
                if joined.len() < sentence.len() { vec![sentence, &joined] } else { vec![sentence] };
            let share = 1.0 / versions.len() as f32;
            for version in versions {
                let ids: Vec<usize> =
                    version.iter().map(|word| intern(&word.form, &mut forms, weights)).collect();
                ids.iter().for_each(|&id| forms[id].uses += share);
                let hash = |at: usize| forms[ids.get(at).copied().unwrap_or(0)].hash;
                let pair = |at: usize| {
                    pair_features(hash(at.wrapping_sub(1)), hash(at), hash(at + 1)).map(|f| weights.row(f))
                };
                let pairs = (0..ids.len()).map(pair).collect();
                let tags = version.iter().map(|word| word.tag).collect();
                examples.push(Example { forms: ids, pairs, tags, weight: treebank.weight * share });
            }
        }
    }
    (forms, examples)
}

pub(super) fn train(language: &Language, sources: &[(&Treebank, Vec<Sentence>)], epochs: usize) -> Vec<u8> {
    let mut weights = Weights::default();
    // The transitions take the first rows, one for each previous tag and one for the start.
    (0..=Tag::COUNT).for_each(|previous| _ = weights.row(transition_feature(previous)));
    let (forms, examples) = examples(language, sources, &mut weights);
    let mut random = fastrand::Rng::with_seed(1);
    let mut step = 1.0;
    let mut rows: Vec<Vec<u32>> = Vec::new();
    for _ in 0..epochs {
        let mut order = Vec::new();
        for example in &examples {
            order.extend(std::iter::repeat_n(example, (example.weight + random.f32()) as usize));
        }
        random.shuffle(&mut order);
        for example in order {
            let length = example.tags.len();
            rows.resize_with(rows.len().max(length), Vec::new);
            let mut lattice = vec![[MARGIN; LANES]; length];
            for at in 0..length {
                rows[at].clear();
                let hidden = random.f32() * (1.0 + forms[example.forms[at]].uses / HIDING) < 1.0;
                for place in 0..PLACES {
                    let form =
                        &forms[example.forms.get((at + OWN).wrapping_sub(place)).copied().unwrap_or(0)];
                    let shown =
                        form.features.iter().filter(|f| f.0 == place && !(f.2 && hidden && place == OWN));
                    rows[at].extend(shown.map(|feature| feature.1));
                }
                rows[at].extend(example.pairs[at].iter().filter(|_| !hidden && random.u8(..) > 64));
                for &row in &rows[at] {
                    (0..LANES).for_each(|tag| lattice[at][tag] += weights.current[row as usize][tag]);
                }
                lattice[at][example.tags[at] as usize] -= MARGIN;
            }
            let mut guessed = vec![Tag::X; length];
            viterbi(&mut lattice, &Transitions::new(|previous| weights.current[previous]), &mut guessed);
            for at in 0..length {
                for (tags, change) in [(&example.tags, 1.0), (&guessed, -1.0)] {
                    let previous = at.checked_sub(1).map_or(Tag::COUNT, |before| tags[before] as usize);
                    weights.update(previous as u32, tags[at], change, step);
                    if guessed[at] != example.tags[at] {
                        rows[at].iter().for_each(|&row| weights.update(row, tags[at], change, step));
                    }
                }
            }
            step += 1.0;
        }
    }
    weights.averaged(step)
}
