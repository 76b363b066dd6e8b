//! Judges whether a sentence or an entry defines a term.
//!
//! A definition names the term, says what kind of thing it is (the genus), and goes on to set it apart (the
//! differentia). Each sign for or against adds to the log odds, and below [`SURE`] the verdict is "none".

use std::ops::Range;

use termhood_lang::Tag;

use super::sentence::{Merit, Sentence, when};
use crate::corpus::{Entry, Is, Setting, Style};

/// From here up a definition is likelier than not.
pub(super) const SURE: Merit = 0;
/// Down to here one is worth a person's look.
pub(super) const DOUBTFUL: Merit = -15;
/// The authors' own glossary beats any sentence.
const IN_GLOSSARY: Merit = 100;

/// In tokens: an opening such as "In linear algebra,", an aside between a term and its verb, and a genus.
const LONGEST_OPENING: usize = 14;
const LONGEST_ASIDE: usize = 30;
const LONGEST_GENUS: usize = 12;
/// Fewer tokens than this after the verb say too little, and a sentence of more than that too much.
const SHORTEST_EXPLANATION: usize = 5;
const LONGEST_SENTENCE: usize = 70;

/// A sentence that defines a term.
pub(super) struct Defining {
    pub merit: Merit,
    /// Whether it only names what the sentence before has described: "This is called racking."
    pub needs_previous: bool,
}

impl Sentence<'_> {
    /// The merit of what stands before a term that is to be the subject.
    fn opening(&self, term: &Range<usize>) -> Option<Merit> {
        let wording = self.wording;
        let mut end = term.start - usize::from(self.is_quotation_mark(term.start.wrapping_sub(1)));
        let is_mentioned = self.is(end.wrapping_sub(1), |form| wording.naming_nouns.has(form));
        end -= usize::from(is_mentioned);
        let article = self.form(end.wrapping_sub(1)).filter(|form| wording.is_article(form));
        end -= usize::from(article.is_some());
        let before = self.tokens.start..end;
        let has_verb = before.clone().any(|token| self.tag(token) == Some(Tag::Aux));
        let sets_the_field = matches!(self.tag(before.start), Some(Tag::Adp | Tag::Sconj)) && !has_verb;
        let reference = match article {
            _ if is_mentioned => 8,
            Some(form) if wording.indefinite.has(form) => 5,
            // "The kiln" may be one particular kiln, though in French the article is the rule.
            Some(_) => when(!wording.head_is_first, -3),
            None => 0,
        };
        let fit = match (before.len(), self.text(end.wrapping_sub(1))) {
            (0, _) => 0,
            (length, _) if length > LONGEST_OPENING => return None,
            (_, "," | "，") if sets_the_field || self.tag(before.start) == Some(Tag::Adv) => -1,
            (_, "," | ":" | ";" | "-" | "–" | "—" | ")" | "•") => -10,
            // "Unter X versteht man", but not "In X, a Y is".
            (1, _) if sets_the_field && self.reads(term.end, &wording.defining).is_some() => -2,
            // "In brewing a mash is".
            (2..=5, _) if sets_the_field && article.is_some() && self.tag(end - 1) != Some(Tag::Adp) => -4,
            // "A kiln or oven is".
            (2..=5, _) if self.tag(end - 1) == Some(Tag::Cconj) && !has_verb => -10,
            _ => return None,
        };
        Some(reference + fit)
    }

    /// Whether quotation marks or type set a term off.
    fn is_set_off(&self, term: &Range<usize>) -> bool {
        self.is_quotation_mark(term.start.wrapping_sub(1))
            || [Style::Emphasis, Style::Introduced]
                .iter()
                .any(|&style| self.shard.stands_out(term, &self.tokens, style))
    }

    /// Where a term's verb may stand, past any brackets and one aside, with what the distance costs.
    fn verb_places(&self, term: &Range<usize>) -> Vec<(usize, Merit)> {
        let past_brackets = |mut token: usize| loop {
            let next = self.past_bracket(token + usize::from(self.is_quotation_mark(token)));
            if next == token {
                return token;
            }
            token = next;
        };
        let first = past_brackets(term.end);
        let mut places = vec![(first, 0)];
        let is_pause = |token| matches!(self.text(token), "," | "-" | "–" | "—" | ";");
        let is_alternative = self.tag(first) == Some(Tag::Cconj);
        if is_pause(first) || is_alternative {
            let mut token = first + 1;
            while token < self.tokens.end.min(first + LONGEST_ASIDE) {
                let next = past_brackets(token);
                let is_closed = is_pause(token - 1) || next > token;
                if is_closed || token - first <= SHORTEST_EXPLANATION {
                    places.push((next, if is_closed || is_alternative { -1 } else { -5 }));
                }
                // A verb of the aside's own ends the search: "X, which is a Y, ..." has another main verb.
                if self.tag(next) == Some(Tag::Aux) {
                    break;
                }
                token = next + 1;
            }
        }
        places
    }

    /// The merit of what follows a copula, if it is a noun phrase.
    fn genus(&self, after_copula: usize) -> Option<Merit> {
        let wording = self.wording;
        let first = (after_copula..self.tokens.end).find(|&token| {
            !matches!(self.tag(token), Some(Tag::Adv | Tag::Part)) && self.text(token) != ","
        })?;
        let opener = self.shard.form(first);
        let merit = match self.tag(first) {
            _ if wording.indefinite.has(opener) => 10,
            _ if wording.definite.has(opener) => 5,
            Some(Tag::Noun | Tag::Propn | Tag::Adj) if !opener.is(Is::Stop) => 2,
            Some(Tag::Pron) if !wording.pointing.has(opener) => return Some(0),
            _ => return None,
        };
        let start = first + usize::from(wording.is_article(opener));
        let reach = start..self.tokens.end.min(start + LONGEST_GENUS);
        let is_noun = |token: usize| self.tag(token).is_some_and(Tag::is_nominal);
        let ends_phrase = |token: usize| {
            let is_partitive = token == start && start > first;
            !is_partitive
                && matches!(self.tag(token), Some(Tag::Adp | Tag::Sconj | Tag::Aux | Tag::Part | Tag::Pron))
        };
        let mut noun =
            match reach.clone().take_while(|&token| !ends_phrase(token)).find(|&token| is_noun(token)) {
                Some(noun) => noun,
                // After an article there is a noun, whatever the tagger took it for.
                None if start > first => start,
                None => return None,
            };
        while !wording.head_is_first && is_noun(noun + 1) {
            noun += 1;
        }
        // After "the" the complement is part of the genus, and "the base of most recipes" judges too.
        let has_more = wording.head_is_first || wording.definite.has(opener);
        let judged = after_copula.saturating_sub(2)..noun + if has_more { 3 } else { 1 };
        let is_set_apart = (noun + 1..self.tokens.end).any(|token| {
            matches!(self.tag(token), Some(Tag::Adp | Tag::Pron | Tag::Sconj | Tag::Verb | Tag::Part))
        });
        // "A part of" and "a person who" classify, where "a topic" alone does not.
        let is_completed =
            self.is(noun + 1, |form| form.is(Is::Linker)) || self.tag(noun + 1) == Some(Tag::Pron);
        Some(
            merit
                + when(self.count(judged, |form| wording.judging.has(form)) > 0, -16)
                + when(self.is(noun, |form| form.is(Is::Vague)), if is_completed { -5 } else { -14 })
                + when(!is_set_apart && noun < start + 2, -10),
        )
    }

    /// The merit of a sentence that has the term as its subject.
    fn as_subject(&self, term: &Range<usize>) -> Option<Merit> {
        let opening = self.opening(term)?;
        let predicate = |(place, cost): (usize, Merit)| {
            let verb = place + usize::from(self.tag(place) == Some(Tag::Adv));
            let (end, merit) = match self.reads(verb, &self.wording.defining) {
                // One word, such as "represents", has many other uses.
                Some(end) => {
                    (end, if end - verb > 1 || self.is(verb, |form| form.is(Is::Unspaced)) { 10 } else { 3 })
                }
                None if self.is(verb, |form| self.wording.copulas.has(form)) => {
                    (verb + 1, self.genus(verb + 1)?)
                }
                None => return None,
            };
            Some(merit + cost + when(self.tokens.end - end < SHORTEST_EXPLANATION, -8))
        };
        Some(opening + self.verb_places(term).into_iter().find_map(predicate)?)
    }

    /// The merit of a sentence that describes something and gives the term as its name.
    fn as_name(&self, term: &Range<usize>) -> Option<Defining> {
        let mut end = term.start - usize::from(self.is_quotation_mark(term.start.wrapping_sub(1)));
        end -= usize::from(self.is(end.wrapping_sub(1), |form| self.wording.is_article(form)));
        let starts = end.saturating_sub(SHORTEST_EXPLANATION).max(self.tokens.start)..end;
        let start = starts.into_iter().find(|&start| self.reads(start, &self.wording.naming) == Some(end))?;
        let described = self.tokens.len() - (term.end - start);
        let points_back = self.is(self.tokens.start, |form| self.wording.pointing.has(form));
        let ends_clause = matches!(self.tag(term.end), None | Some(Tag::Punct));
        let merit = when(ends_clause, 4) + when(end - start > 1, 4) - 7
            + when(described < SHORTEST_EXPLANATION && !points_back, -12);
        // "Called a profit and loss report" names neither profit nor loss.
        let is_cut =
            self.is_quotation_mark(term.start - 1) && !self.is_quotation_mark(term.end) && !ends_clause;
        let goes_on = self.extends(term)[1] || is_cut || self.tag(term.end) == Some(Tag::Cconj);
        (!goes_on).then_some(Defining { merit, needs_previous: points_back })
    }

    /// How well it reads out of its place.
    fn independence(&self) -> Merit {
        let pointing = self.count(self.tokens.clone(), |form| self.wording.pointing.has(form));
        let code = self.count_styled(Style::Code) + self.count_styled(Style::Label);
        let judging = self.count(self.tokens.clone(), |form| self.wording.judging.has(form));
        let last = self.text(self.tokens.end - 1);
        -3 * pointing.min(3) - 2 * judging.min(2) - 2 * code.min(4)
            + when(!self.is_finished(), -6)
            + when(matches!(last, ":" | "?" | "!"), -12)
            + when(self.tokens.len() > LONGEST_SENTENCE, -4)
    }

    /// How surely it defines the term at these tokens, if it seems to at all.
    pub fn defines(&self, term: &Range<usize>) -> Option<Defining> {
        let subject = self.as_subject(term).map(|merit| Defining { merit, needs_previous: false });
        let is_introduced = self.shard.stands_out(term, &self.tokens, Style::Introduced);
        let introduces = || is_introduced.then_some(Defining { merit: -22, needs_previous: false });
        let found = subject.or_else(|| self.as_name(term)).or_else(introduces)?;
        let styles = self.shard.styles(term.start);
        let merit = found.merit
            + self.independence()
            + when(self.is_set_off(term), 10)
            + when(is_introduced, 5)
            + when(styles.has(Style::Code) || styles.has(Style::Label), -15);
        Some(Defining { merit, ..found })
    }

    /// How surely an entry, whose body this is, defines its heads.
    pub fn explains(&self, entry: &Entry) -> Merit {
        let (first, head) = (self.tokens.start, &entry.heads[0]);
        if entry.in_glossary {
            return IN_GLOSSARY + when(entry.setting == Setting::List, 10);
        }
        let styles = self.shard.styles(head.start);
        let opens = match self.form(first) {
            Some(form) if self.wording.indefinite.has(form) => 8,
            Some(form) if self.wording.definite.has(form) => 2,
            _ if matches!(self.tag(first), Some(Tag::Noun | Tag::Adj)) => -4,
            _ => -20,
        };
        // A clause about something else, as in "Warning: the kiln is hot", comes to its verb early.
        let is_clause = (first..first + SHORTEST_EXPLANATION).any(|token| self.tag(token) == Some(Tag::Aux));
        opens
            + self.independence()
            + when(entry.setting != Setting::List, -3)
            + when(is_clause, -10)
            + when(self.tokens.len() <= SHORTEST_EXPLANATION, -8)
            + when(styles.has(Style::Code) || styles.has(Style::Label) || styles.has(Style::Link), -25)
            + when(head.len() == 1 && self.shard.form(head.start).is(Is::Vague), -25)
    }
}
