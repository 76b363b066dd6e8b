//! What kind of thing a term names, by the meaning table alone.

use termhood_meaning::{DIMENSIONS, Vector, add, normalise, similarity, vector};

use crate::candidates::{Candidates, TermId};
use crate::vectors::add_scaled;

/// A unit vector, to which the head adds as much as the whole term does.
pub(super) fn meaning(candidates: &Candidates, term: TermId) -> Option<Vector> {
    let forms = &candidates.terms[term].forms;
    let text = |at: usize| candidates.vocabulary.form(forms[at]).text.as_str();
    let mut sum = [0.0; DIMENSIONS];
    (0..forms.len()).for_each(|at| add(text(at), &mut sum));
    normalise(&mut sum);
    add_scaled(&mut sum, 1.0, &vector(text(candidates.head(forms)))?);
    normalise(&mut sum);
    Some(sum)
}

/// The category of the seed that is nearest to a term in meaning, if it is near enough to be of the same kind.
///
/// A single word shares no letters and few contexts with the seeds, so the regression is unsure of it.
pub(super) fn category_of_nearest(own: &Vector, seeds: &[(Vector, Option<usize>)]) -> Option<usize> {
    const SAME_KIND: f32 = 0.55;
    let likenesses = seeds.iter().map(|(seed, category)| (similarity(own, seed), *category));
    let (likeness, category) = likenesses.max_by(|a, b| a.0.total_cmp(&b.0))?;
    category.filter(|_| likeness >= SAME_KIND)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_takes_the_category_of_a_near_seed_unless_that_is_an_example_of_none() {
        let seeds =
            [("salary", Some(3)), ("window", None)].map(|(text, category)| (vector(text).unwrap(), category));
        let found =
            ["payroll", "windows", "giraffe"].map(|text| category_of_nearest(&vector(text).unwrap(), &seeds));
        assert_eq!(found, [Some(3), None, None]);
    }
}
