//! Different terms that a text seems to use for one concept.

use foldhash::HashMap;
use termhood_termbase::{Finding, FindingKind};

use super::families::shared_root;
use super::place::{each_shard, findings_in};
use super::words::Word;
use crate::candidates::TermId;
use crate::corpus::Corpus;
use crate::error::Result;
use crate::ranking::Ranking;
use crate::synonyms::propose;

/// A proposal for a reviewer may be a guess. A finding should more often be right than wrong.
const LEAST_SCORE: f32 = 0.6;
/// Terms with no word in common are more often opposites or neighbours, as *profit* and *loss* are.
const LEAST_SCORE_IF_UNLIKE: f32 = 0.9;

/// Every place that has the rarer of two synonyms among the terms `ids`.
pub(super) fn synonyms(corpus: &Corpus, ranking: &Ranking, ids: &[TermId]) -> Result<Vec<Finding>> {
    let mut usual = HashMap::<TermId, TermId>::default();
    for proposal in propose(corpus, ranking, ids)? {
        let [one, other] = proposal.terms.map(|id| Word::all_in(&corpus.language, ranking.term(id).text()));
        if proposal.score < least_score(&one, &other) {
            continue;
        }
        let mut terms = proposal.terms;
        terms.sort_by_key(|&id| (ranking.term(id).frequency(), std::cmp::Reverse(id)));
        usual.entry(terms[0]).or_insert(terms[1]);
    }
    let finding = |(&rare, &common): (&TermId, &TermId)| {
        let headword = ranking.term(common).headword();
        let mut finding = Finding::new(FindingKind::Synonym, &headword, &headword);
        finding.counts = Some((ranking.term(rare).frequency(), ranking.term(common).frequency()));
        (rare, finding)
    };
    let findings: HashMap<_, _> = usual.iter().map(finding).collect();
    let matcher = ranking.candidates.matcher.subset(ids);
    let found = each_shard(corpus, |shard| {
        let mut matching = matcher.in_shard(shard);
        findings_in(shard, |sentence| {
            let mut spans = Vec::new();
            matching.find(&sentence.tokens, |number, tokens| spans.push((ids[number as usize], tokens)));
            for (id, tokens) in &spans {
                let Some(finding) = findings.get(id) else { continue };
                let is_nested = spans.iter().any(|(_, other)| {
                    other.start <= tokens.start && tokens.end <= other.end && other != tokens
                });
                if !is_nested && !sentence.is_code(tokens.clone()) {
                    sentence.report(tokens.clone(), finding.clone());
                }
            }
        })
    })?;
    Ok(found.concat())
}

fn least_score(one: &[Word], other: &[Word]) -> f32 {
    let is_related = |(a, b): (&Word, &Word)| a.fold == b.fold || shared_root(&a.fold, &b.fold) > 0;
    if one.len() == other.len() && one.iter().zip(other).all(is_related) {
        // "imported data" and "importing data" differ in their grammar.
        f32::INFINITY
    } else if one.iter().any(|a| a.is_content && other.iter().any(|b| a.fold == b.fold)) {
        LEAST_SCORE
    } else {
        LEAST_SCORE_IF_UNLIKE
    }
}
