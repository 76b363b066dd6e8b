//! Stand-in seeds for a category that has only a name.

use termhood_meaning::{covers, similarity, vector};

use super::meaning::meaning;
use crate::corpus::Corpus;
use crate::error::some_of;
use crate::ranking::Ranking;

/// More would mostly be terms that are only related to the name.
const STAND_INS: usize = 8;
/// A stand-in is at least this like the name, and nearly as like it as the best.
const LEAST_LIKENESS: f32 = 0.3;
const SHARE_OF_BEST: f32 = 0.6;

/// For each of `names` that no seed has as its category, the believed terms that are nearest to it in meaning.
pub(super) fn stand_ins(
    corpus: &Corpus,
    ranking: &Ranking,
    names: &[String],
    seeds: &[(String, String)],
) -> Vec<(String, String)> {
    let is_bare =
        |name: &&String| seeds.iter().all(|(_, category)| category.to_lowercase() != name.to_lowercase());
    let bare: Vec<_> = names.iter().filter(is_bare).map(|name| (name, vector(name))).collect();
    if bare.is_empty() {
        return Vec::new();
    }
    let taken: foldhash::HashSet<_> =
        seeds.iter().filter_map(|(term, _)| ranking.candidates.find(term)).collect();
    let mut nearest = vec![Vec::new(); bare.len()];
    let terms = ranking.believed().filter(|term| term.frequency() > 0 && !taken.contains(&term.id));
    for term in terms.filter(|_| covers(corpus.language())) {
        let Some(own) = meaning(&ranking.candidates, term.id) else { continue };
        let likenesses = bare.iter().map(|(_, name)| name.map_or(0.0, |name| similarity(&own, &name)));
        if let Some((best, likeness)) = likenesses.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)) {
            nearest[best].push((likeness, term));
        }
    }
    let mut stand_ins = Vec::new();
    for ((name, _), mut terms) in bare.into_iter().zip(nearest) {
        terms.sort_by(|a, b| b.0.total_cmp(&a.0));
        let least = terms.first().map_or(0.0, |best| LEAST_LIKENESS.max(SHARE_OF_BEST * best.0));
        // One for each head, or they would all be kinds of the same thing.
        let mut heads = foldhash::HashSet::default();
        let fitting = terms.iter().take_while(|(likeness, _)| *likeness >= least).filter(|(_, term)| {
            let (candidates, forms) = (&ranking.candidates, &ranking.candidates.terms[term.id].forms);
            heads.insert(candidates.vocabulary.word_id(forms[candidates.head(forms)]))
        });
        let chosen: Vec<&str> = fitting.take(STAND_INS).map(|(_, term)| term.text()).collect();
        corpus.notice(match chosen.is_empty() {
            true => format!("no term is near `{name}` in meaning; give that category a seed"),
            false => format!("`{name}` has no seed, and starts from {}", some_of(&chosen)),
        });
        stand_ins.extend(chosen.into_iter().map(|term| (term.to_string(), name.clone())));
    }
    stand_ins
}

#[cfg(test)]
mod tests {
    use crate::categories::Classifier;
    use crate::corpus::Corpus;
    use crate::ranking::Extractor;

    #[test]
    fn categories_start_from_their_names_in_any_language() {
        let terms = ["horse", "dog", "goat", "hammer", "screwdriver", "wrench"];
        let text = terms.map(|term| format!("We saw the {term} there. ")).concat();
        let corpus = Corpus::builder().language("en").texts([text]).unwrap();
        let ranking = Extractor::new().terms(terms).extract(&corpus).unwrap();
        let no_seeds: [(&str, &str); 0] = [];
        let classifier = Classifier::new().categories(["animal", "Werkzeug"]);
        let classification = classifier.classify(&corpus, &ranking, &no_seeds).unwrap();
        let rows = classification.best();
        let row = |term| rows.iter().find(|row| row.term.text() == term).unwrap();
        assert_eq!([row("dog").category, row("screwdriver").category], [Some("animal"), Some("Werkzeug")]);
        assert!(row("dog").confidence < 1.0, "a stand-in is a guess, and no seed");
    }
}
