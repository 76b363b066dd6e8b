//! What the corpus is about, by the first look's scores, and how near each word is to that.
//!
//! This is what finds terms made of plain words: *money* is a term in a text on bribery, and not in one on wind.

use super::meanings::Meanings;
use super::words::WordFacts;
use crate::candidates::Candidates;

/// How a word stands to the likely terms.
#[derive(Clone, Copy, Default)]
pub(super) struct Relevance {
    /// Its likeness in meaning to the likely and frequent terms.
    pub to_centre: f32,
    /// Its likeness to what sets likely terms apart from all candidates.
    pub to_contrast: f32,
    /// ln(1 + the expected number of terms that hold it).
    pub terms: f32,
    /// The mean score of the candidates that hold it.
    pub score: f32,
}

/// Sums over the candidates that hold a word. The last three give each candidate's words a unit length in all.
#[derive(Clone, Copy, Default)]
struct Sums {
    candidates: f32,
    scores: f32,
    share: f32,
    scored_share: f32,
    central_share: f32,
}

/// By word. `first` is each candidate's probability at the first look, and `prior` their mean.
pub(super) fn relevance(
    candidates: &Candidates,
    facts: &[WordFacts],
    meanings: Option<&Meanings>,
    first: &[f32],
    prior: f32,
) -> Vec<Relevance> {
    let mut sums = vec![Sums::default(); facts.len()];
    let capitals_mark_names = !candidates.language.rules().capitalised_nouns;
    for (term, &probability) in candidates.ids().zip(first) {
        let (forms, usage) = (&candidates.terms[term].forms, candidates.usage(term));
        let words = || {
            let all = forms.iter().map(|&form| candidates.vocabulary.word_id(form).0 as usize);
            all.filter(|&word| facts[word].content)
        };
        // Names score well, and say little about the subject.
        let name =
            if capitals_mark_names { usage.capitalised as f32 / (usage.cased as f32 + 0.5) } else { 0.0 };
        let (score, share) = (probability * (1.0 - name), (words().count() as f32).sqrt().recip());
        let centrality = score * (usage.frequency as f32).ln_1p().min(5.0).powi(2);
        for word in words() {
            let sums = &mut sums[word];
            sums.candidates += 1.0;
            sums.scores += score;
            sums.share += share;
            sums.scored_share += share * score;
            sums.central_share += share * centrality;
        }
    }
    let mut relevance: Vec<Relevance> = sums
        .iter()
        .map(|sums| Relevance {
            terms: sums.scores.ln_1p().min(5.0),
            score: (sums.scores + prior) / (sums.candidates + 1.0),
            ..Relevance::default()
        })
        .collect();
    if let Some(meanings) = meanings {
        let total = |part: fn(&Sums) -> f32| sums.iter().map(|sums| f64::from(part(sums))).sum::<f64>();
        let mean_score = (total(|sums| sums.scored_share) / total(|sums| sums.share).max(1.0)) as f32;
        let centre = meanings.likeness_to_sum(sums.iter().map(|sums| sums.central_share));
        let contrast =
            meanings.likeness_to_sum(sums.iter().map(|sums| sums.scored_share - mean_score * sums.share));
        for (word, (centre, contrast)) in relevance.iter_mut().zip(centre.into_iter().zip(contrast)) {
            (word.to_centre, word.to_contrast) = (centre, contrast);
        }
    }
    relevance
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::Corpus;
    use crate::ranking::features::words::facts;
    use crate::ranking::reference::Reference;

    #[test]
    fn a_word_is_relevant_if_it_means_something_like_the_likely_terms() {
        let terms = ["bribery", "fraud", "tax evasion", "money", "weather"].map(String::from);
        let corpus = Corpus::builder().language("en").texts([terms.join(", ")]).unwrap();
        let candidates = Candidates::of_list(&corpus, &terms).unwrap();
        let facts = facts(&candidates, &Reference::new(&candidates, None).unwrap());
        let meanings = Meanings::new(&candidates, &facts);
        let relevance = relevance(&candidates, &facts, meanings.as_ref(), &[0.9, 0.9, 0.9, 0.0, 0.0], 0.5);
        let vocabulary = &candidates.vocabulary;
        let [money, weather] = ["money", "weather"]
            .map(|word| relevance[vocabulary.word_id(vocabulary.find(word).unwrap()).0 as usize]);
        assert!(money.to_centre > weather.to_centre + 0.1);
        assert_eq!(money.score, 0.25);
    }
}
