//! The spans of one translation that may render one occurrence of a term.
//!
//! A span scores, in log odds, by how well it agrees with the links in both directions, less the cost of its shape.

use std::ops::Range;

use termhood_lang::Tag;

use super::shape::{FUNCTION_WORD_AT_EDGE, Shape};
use crate::text::{Class, Unit};
use crate::words::Link;

const MOST_PROPOSALS: usize = 8;
/// A span has a unit with at least this much of a link to the term, and each edge lies within [`REACH`] of one.
const FAINT_LINK: f32 = 0.05;
const REACH: usize = 2;
/// Articles and prepositions are linked less reliably than content words.
const FUNCTION_WORD_WEIGHT: f32 = 0.3;
/// The weights of a span's target units belonging in it, and of the term's units being covered by it.
const BELONGING: f32 = 0.8;
const COVERAGE: f32 = 0.6;

/// A span of target units.
#[derive(Clone, Debug)]
pub(super) struct Proposal {
    pub span: Range<usize>,
    pub score: f32,
    /// How many of its content words nothing else in the source accounts for.
    pub unclaimed: f32,
    /// Whether it is a prepositional phrase for a single word, as *en ligne* is for *online*.
    pub prepositional: bool,
    /// The share of the term's words whose links into it rest on more than position.
    pub attested: f32,
}

/// A term in a pair.
pub(super) struct Context<'a> {
    pub source: &'a [Unit],
    pub target: &'a [Unit],
    pub target_text: &'a str,
    pub links: &'a [Link],
    pub term: Range<usize>,
    /// Whether both languages have a tagger.
    pub tagged: bool,
}

/// One target unit's links to the term and to the rest of the source, in each direction.
#[derive(Clone, Copy, Default)]
struct Origin {
    from_term: f32,
    from_rest: f32,
    to_term: f32,
    to_rest: f32,
    /// How far both directions agree that it renders a content word of the term, as *nicht* does *non-*.
    renders: f32,
}

fn weight(unit: &Unit) -> f32 {
    if unit.class == Class::Content { 1.0 } else { FUNCTION_WORD_WEIGHT }
}

impl Origin {
    /// The log odds that the unit belongs to the term's translation. One without a link more likely does not.
    fn belonging(&self) -> f32 {
        const SLACK: f32 = 0.05;
        let unlinked = (1.0 - self.from_term - self.from_rest).max(0.0);
        let inside = self.from_term + 0.5 * self.to_term.min(1.0) + 0.3 * unlinked;
        let outside = self.from_rest + self.to_rest.min(1.0) + 0.5 * unlinked;
        ((SLACK + inside) / (SLACK + outside)).ln()
    }

    fn unclaimed(&self) -> f32 {
        (1.0 - self.from_rest - self.to_rest).max(0.0)
    }
}

impl Context<'_> {
    /// The best spans, best first.
    pub fn proposals(&self) -> Vec<Proposal> {
        let (origins, term_links) = (self.origins(), self.term_links());
        let shape = Shape::new(self.source, self.term.clone(), self.tagged);
        let is_linked = |at: usize| origins[at].from_term + origins[at].to_term > FAINT_LINK;
        let near_link =
            |&at: &usize| (at.saturating_sub(REACH)..self.target.len().min(at + REACH + 1)).any(is_linked);
        let edges: Vec<usize> = (0..self.target.len()).filter(near_link).collect();
        let longest = 3 * self.term.len() + 4;
        let mut scored: Vec<(f32, Range<usize>)> = Vec::new();
        for (nth, &first) in edges.iter().enumerate() {
            let (mut belonging, mut end) = (0.0, first);
            for &last in edges[nth..].iter().take_while(|&&last| last - first < longest) {
                belonging +=
                    (end..=last).map(|at| weight(&self.target[at]) * origins[at].belonging()).sum::<f32>();
                end = last + 1;
                if (first..end).any(is_linked) {
                    let opens = f32::from(self.target[first].class == Class::Function)
                        * origins[first].renders.min(1.0);
                    let links = FUNCTION_WORD_AT_EDGE * opens
                        + BELONGING * belonging
                        + COVERAGE * self.coverage(term_links, first..end);
                    scored.push((links - shape.cost(self.target_text, self.target, first..end), first..end));
                }
            }
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let proposal = |(score, span): (f32, Range<usize>)| {
            let content = span.clone().filter(|&at| self.target[at].class == Class::Content);
            let first = &self.target[span.start];
            let prepositional =
                self.term.len() == 1 && first.tag == Tag::Adp && first.class == Class::Function;
            Proposal {
                score,
                unclaimed: content.map(|at| origins[at].unclaimed()).sum(),
                prepositional,
                attested: self.attested(term_links, &span),
                span,
            }
        };
        scored.drain(..).take(MOST_PROPOSALS).map(proposal).collect()
    }

    fn origins(&self) -> Vec<Origin> {
        let mut origins = vec![Origin::default(); self.target.len()];
        for link in self.links {
            let (origin, source) = (&mut origins[usize::from(link.target)], usize::from(link.source));
            if self.term.contains(&source) {
                origin.from_term += link.forward();
                origin.to_term += link.backward();
                origin.renders +=
                    f32::from(self.source[source].class == Class::Content) * link.forward() * link.backward();
            } else {
                origin.from_rest += link.forward() * weight(&self.source[source]).sqrt();
                origin.to_rest += link.backward() * weight(&self.source[source]);
            }
        }
        origins
    }

    fn term_links(&self) -> &[Link] {
        let before = |unit: usize| self.links.partition_point(|link| usize::from(link.source) < unit);
        &self.links[before(self.term.start)..before(self.term.end)]
    }

    fn attested(&self, term_links: &[Link], span: &Range<usize>) -> f32 {
        let of_unit = |links: &[Link]| {
            let inside = links.iter().filter(|link| span.contains(&usize::from(link.target)));
            weight(&self.source[usize::from(links[0].source)])
                * inside.map(Link::attested).fold(0.0, f32::max)
        };
        let attested: f32 = term_links.chunk_by(|a, b| a.source == b.source).map(of_unit).sum();
        attested / self.source[self.term.clone()].iter().map(weight).sum::<f32>()
    }

    /// The log probability that each unit of the term has its translation in the span.
    fn coverage(&self, term_links: &[Link], span: Range<usize>) -> f32 {
        const SLACK: f32 = 0.1;
        let of_unit = |links: &[Link]| {
            let inside = links.iter().filter(|link| span.contains(&usize::from(link.target)));
            let covered: f32 = inside.map(|link| link.backward() + 0.3 * link.forward()).sum();
            weight(&self.source[usize::from(links[0].source)])
                * ((SLACK + covered.min(1.0)) / (SLACK + 1.0)).ln()
        };
        term_links.chunk_by(|a, b| a.source == b.source).map(of_unit).sum()
    }
}
