//! The occurrences of a term agree on its translations.

use std::ops::Range;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::index::Index;
use super::occurrences::Occurrence;
use super::spans::Proposal;
use crate::text::{Side, WordId};

/// What the other occurrences add to a span's log odds: times its Dice coefficient with the term,
const DICE: f32 = 4.0;
/// for each unclaimed word that it always has,
const HABITUAL_WORD: f32 = 0.7;
/// and for a preposition that it always has.
const HABITUAL_PREPOSITION: f32 = 6.0;
/// The score at which the best span is as likely as the term's having no translation in the pair.
const EVEN_ODDS: f32 = -4.5;
/// What a vote is worth that rests only on the words' positions.
const BY_POSITION: f32 = 0.5;
/// An occurrence that is less likely to be translated has no vote.
const HOPELESS: f32 = 0.1;

/// What one occurrence proposes.
pub(super) struct Ballot {
    pub occurrence: Occurrence,
    pub proposals: Vec<Proposal>,
    /// The probability that the pair is a translation.
    pub trust: f32,
    /// Whether the term was copied with its surroundings, which shows little of how it is translated.
    pub verbatim: bool,
}

/// An occurrence's likeliest translation.
pub(super) struct Choice {
    pub pair: usize,
    pub term: Range<usize>,
    pub span: Range<usize>,
    pub probability: f32,
}

/// One wording of the translation, in any inflection.
#[derive(Default)]
pub(super) struct Wording {
    /// The weighted sum of its probabilities over the occurrences.
    pub votes: f32,
    pub choices: Vec<Choice>,
    /// How many occurrences propose it.
    proposed: usize,
    /// How often it occurs in all the translations.
    frequency: usize,
}

impl Wording {
    /// What the other occurrences say for one proposal of this wording.
    fn support(&self, proposal: &Proposal, ballots: usize) -> f32 {
        let others = (self.proposed - 1) as f32;
        let dice = 2.0 * others / (ballots + self.frequency - 1) as f32;
        let habit = others / (ballots as f32 - 0.5);
        let preposition = if proposal.prepositional { HABITUAL_PREPOSITION * habit.powi(3) } else { 0.0 };
        DICE * dice + HABITUAL_WORD * habit.powi(2) * proposal.unclaimed + preposition
    }
}

/// The wordings that some occurrence chose, with the most votes first.
pub(super) fn elect(ballots: &[Ballot], target: &Side, index: &Index) -> Vec<Wording> {
    let mut wordings: Vec<Wording> = Vec::new();
    let mut ids: HashMap<SmallVec<[WordId; 4]>, usize> = HashMap::default();
    let mut proposed: Vec<SmallVec<[usize; 8]>> = Vec::with_capacity(ballots.len());
    for ballot in ballots {
        let (units, mut own) = (target.units_of(ballot.occurrence.pair), SmallVec::new());
        for proposal in &ballot.proposals {
            let words = units[proposal.span.clone()].iter().map(|unit| unit.word).collect();
            let id = *ids.entry(words).or_insert_with_key(|words| {
                wordings.push(Wording { frequency: index.count(target, words), ..Wording::default() });
                wordings.len() - 1
            });
            wordings[id].proposed += usize::from(!own.contains(&id));
            own.push(id);
        }
        proposed.push(own);
    }
    for (ballot, ids) in ballots.iter().zip(&proposed) {
        vote(ballot, ids, &mut wordings, ballots.len());
    }
    wordings.retain(|wording| !wording.choices.is_empty());
    wordings.sort_by(|a, b| b.votes.total_cmp(&a.votes));
    wordings
}

/// Shares one occurrence's weight among its proposals, whose wordings are `ids`, and records its choice.
fn vote(ballot: &Ballot, ids: &[usize], wordings: &mut [Wording], ballots: usize) {
    let scored = ballot.proposals.iter().zip(ids);
    let scores: SmallVec<[f32; 8]> =
        scored.map(|(proposal, &id)| proposal.score + wordings[id].support(proposal, ballots)).collect();
    let Some((best, &top)) = scores.iter().enumerate().rev().max_by(|a, b| a.1.total_cmp(b.1)) else {
        return;
    };
    // The worse even the best span is, the likelier the translator said it another way.
    let translated = ballot.trust / (1.0 + (EVEN_ODDS - top).exp());
    if translated < HOPELESS {
        return;
    }
    let total: f32 = scores.iter().map(|score| (score - top).exp()).sum();
    let (Occurrence { pair, units, weight }, mut probability) = (&ballot.occurrence, 0.0);
    for ((&id, score), proposal) in ids.iter().zip(&scores).zip(&ballot.proposals) {
        let attested = BY_POSITION + (1.0 - BY_POSITION) * proposal.attested;
        let share = translated * attested * (score - top).exp() / total;
        wordings[id].votes += weight * share;
        probability += if id == ids[best] { share } else { 0.0 };
    }
    let probability = if ballot.verbatim { probability / 2.0 } else { probability };
    let span = ballot.proposals[best].span.clone();
    wordings[ids[best]].choices.push(Choice { pair: *pair, term: units.clone(), span, probability });
}
