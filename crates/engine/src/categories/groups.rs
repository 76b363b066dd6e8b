//! Named groups of terms, for a user who has no categories yet: spherical k-means over their meanings.

use rayon::prelude::*;
use termhood_meaning::{DIMENSIONS, Vector, covers, normalise, similarity};

use super::meaning::meaning;
use crate::candidates::{Candidates, TermId};
use crate::vectors::add_scaled;

/// About as many as a reader takes in. Below it, a list of n terms is cut into √n groups.
const MOST_GROUPS: usize = 20;
/// Groups are found among the first terms, and the rest only join them.
const MOST_FOUNDERS: usize = 1000;
const ROUNDS: usize = 10;
/// A term less like a group's centre than this is in no group. Two terms this alike are close.
const MEMBER: f32 = 0.55;
const SMALLEST_GROUP: usize = 4;
/// What each further word costs a name, in likeness to the centre: a group's name should be general.
const LONG_NAME: f32 = 0.15;
/// The same for the logarithm of its place in the list.
const LATE_NAME: f32 = 0.03;

/// Terms of like meaning.
#[derive(Clone, Debug)]
pub struct Group {
    /// The member that stands best for them all.
    pub name: TermId,
    /// In the order in which they were given.
    pub terms: Vec<TermId>,
}

/// Groups some of `terms`, which are given most important first.
pub fn groups(candidates: &Candidates, terms: &[TermId]) -> Vec<Group> {
    let known = terms.par_iter().filter(|_| covers(candidates.language.code()));
    let (terms, vectors): (Vec<TermId>, Vec<Vector>) =
        known.filter_map(|&term| Some((term, meaning(candidates, term)?))).unzip();
    let founders = &vectors[..vectors.len().min(MOST_FOUNDERS)];
    let mut centres = first_centres(founders, founders.len().isqrt().min(MOST_GROUPS));
    for _ in 0..ROUNDS {
        for (centre, members) in members(&centres, founders).into_iter().enumerate() {
            centres[centre] = [0.0; DIMENSIONS];
            members.into_iter().for_each(|member| add_scaled(&mut centres[centre], 1.0, &founders[member]));
            normalise(&mut centres[centre]);
        }
    }
    let group = |(members, centre): (Vec<usize>, &Vector)| {
        let fitness = |&member: &usize| {
            let words = candidates.terms[terms[member]].forms.len() as f32;
            // Of names that fit about as well, the more important is better known.
            similarity(&vectors[member], centre) - LONG_NAME * words - LATE_NAME * (member as f32).ln_1p()
        };
        let name = members.iter().max_by(|a, b| fitness(a).total_cmp(&fitness(b)))?;
        let group =
            Group { name: terms[*name], terms: members.iter().map(|&member| terms[member]).collect() };
        (members.len() >= SMALLEST_GROUP).then_some(group)
    };
    members(&centres, &vectors).into_iter().zip(&centres).filter_map(group).collect()
}

/// One after another, the vector that is close to most of those that no earlier centre is close to.
fn first_centres(vectors: &[Vector], count: usize) -> Vec<Vector> {
    let close =
        |own: &Vector| (0..vectors.len()).filter(|&at| similarity(own, &vectors[at]) >= MEMBER).collect();
    let neighbours: Vec<Vec<usize>> = vectors.par_iter().map(close).collect();
    let (mut covered, mut centres) = (vec![false; vectors.len()], Vec::new());
    while centres.len() < count {
        let gain = |&at: &usize| neighbours[at].iter().filter(|&&other| !covered[other]).count();
        let Some(best) = (0..vectors.len()).rev().filter(|&at| !covered[at]).max_by_key(gain) else { break };
        neighbours[best].iter().for_each(|&other| covered[other] = true);
        centres.push(vectors[best]);
    }
    centres
}

/// For each centre, the places of the vectors that are nearest to it, and near enough.
fn members(centres: &[Vector], vectors: &[Vector]) -> Vec<Vec<usize>> {
    let mut members = vec![Vec::new(); centres.len()];
    for (place, vector) in vectors.iter().enumerate() {
        let likenesses = centres.iter().map(|centre| similarity(vector, centre)).enumerate();
        if let Some((centre, MEMBER..)) = likenesses.max_by(|a, b| a.1.total_cmp(&b.1)) {
            members[centre].push(place);
        }
    }
    members
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::Corpus;

    #[test]
    fn groups_take_the_name_of_a_general_member_and_leave_a_stranger_out() {
        let terms = "income tax, tax, sales tax, customs tax, taxation, steam engine, diesel engine, engine, motor, violin";
        let terms: Vec<String> = terms.split(", ").map(String::from).collect();
        let corpus = Corpus::builder().language("en").texts([terms.join(". ")]).unwrap();
        let candidates = Candidates::of_list(&corpus, &terms).unwrap();
        let found = groups(&candidates, &candidates.ids().collect::<Vec<_>>());
        let shown: Vec<_> =
            found.iter().map(|group| (terms[group.name].as_str(), group.terms.len())).collect();
        assert_eq!(shown, [("tax", 5), ("engine", 4)]);
    }
}
