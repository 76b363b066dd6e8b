//! What a term base demands: no deprecated term, and an approved equivalent for each term.

use std::collections::BTreeSet;
use std::ops::Range;

use rayon::prelude::*;
use termhood_lang::{Language, Tag, lower};
use termhood_read::plumbing::LanguageTag;
use termhood_termbase::list::UNKNOWN_LANGUAGE;
use termhood_termbase::{Concept, Finding, FindingKind, PartOfSpeech, Role, Standing, Term, Terminology};

use super::equivalent::{Derivation, Equivalent, is_verb};
use super::families::shared_root;
use super::index::{Hit, Index};
use super::place::{each_shard, excerpt, findings_in, is_code};
use super::segments::{Segment, Side, annotate};
use super::words::{Placed, Text, tokens_of};
use crate::corpus::Corpus;
use crate::error::Result;

/// Segments that are tagged and checked together, as one thread's share.
const BATCH: usize = 4096;
/// Stands between alternatives in the `expected` column.
const OR: &str = " | ";

/// A concept's place in its term base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct ConceptNumber(usize);

/// The terms of one language, ready to be found.
struct Terms<'a> {
    language: &'a Language,
    index: Index,
    /// By pattern.
    listed: Vec<(ConceptNumber, &'a Term)>,
    /// By concept: the terms that may be used, best first.
    allowed: Vec<Vec<&'a Term>>,
}

/// A stretch of text that is a term.
struct Mention<'a> {
    words: Range<usize>,
    /// Several, for a homograph.
    concepts: Vec<ConceptNumber>,
    /// The term that it is nearest to.
    term: &'a Term,
}

impl<'a> Terms<'a> {
    fn new(
        language: &'a Language,
        concepts: &[Vec<&'a Term>],
        is_verb: impl Fn(ConceptNumber, &Term) -> bool,
    ) -> Self {
        let (mut index, mut listed) = (Index::default(), Vec::new());
        for (concept, terms) in
            concepts.iter().enumerate().map(|(number, terms)| (ConceptNumber(number), terms))
        {
            for &term in terms {
                // A forbidden word is forbidden in all its forms.
                let by_looks = || !term.is_allowed() || is_verb(concept, term);
                index.add(
                    language,
                    &term.text,
                    term.part_of_speech.map_or_else(by_looks, |part| part == PartOfSpeech::Verb),
                );
                listed.push((concept, term));
            }
        }
        let allowed =
            concepts.iter().map(|terms| terms.iter().copied().filter(|term| term.is_allowed()).collect());
        Self { language, index, listed, allowed: allowed.collect() }
    }

    /// `written` gives the text of some words, and whether its capitals are the writer's choice.
    fn mentions<'t>(
        &self,
        words: &[Placed],
        written: impl Fn(&Range<usize>) -> (&'t str, bool),
    ) -> Vec<Mention<'a>> {
        let mut hits = self.index.find(self.language, words);
        hits.retain(|hit| self.is_meant(hit, words));
        let mention = |hits: &[Hit]| {
            let span = hits[0].words();
            let (text, shows_case) = written(&span);
            // Spellings fold together, so the nearest says whether this one is allowed. A tie favours the writer.
            let distance = |&(_, term): &(ConceptNumber, &Term)| {
                let with_case = if shows_case { strsim::levenshtein(text, &term.text) } else { 0 };
                (strsim::levenshtein(&lower(text), &lower(&term.text)), with_case, !term.is_allowed())
            };
            let listed = || hits.iter().map(|hit| self.listed[hit.pattern.index()]);
            let (_, term) = if hits.len() == 1 { listed().next() } else { listed().min_by_key(distance) }?;
            let alike = listed().filter(|(_, other)| other.is_allowed() == term.is_allowed());
            let mut concepts: Vec<_> = alike.map(|(concept, _)| concept).collect();
            concepts.dedup();
            Some(Mention { words: span, concepts, term })
        };
        hits.chunk_by(Hit::has_extent_of).filter_map(mention).collect()
    }

    fn is_meant(&self, hit: &Hit, words: &[Placed]) -> bool {
        let (concept, term) = self.listed[hit.pattern.index()];
        // A base that forbids only "e-mail" does not forbid "email".
        let is_other_spelling = hit.is_rejoined && self.allowed[concept.0].is_empty();
        let is_conjugated = self.index.is_conjugated(self.language, hit, words);
        let is_other_class = if self.index.conjugates(hit.pattern) {
            // "a tool called X" and "closed-source" need not be translated with the verb.
            term.is_allowed() && is_conjugated && is_modifier(words, hit.words().start)
        } else {
            is_conjugated
                || (term.part_of_speech == Some(PartOfSpeech::Noun) && is_surely_verb(words, hit.words()))
        };
        !is_other_spelling && !is_other_class
    }

    fn deprecated(&self, mention: &Mention) -> Finding {
        let expected = self.allowed[mention.concepts[0].0].first().map_or("", |term| &term.text);
        Finding::new(FindingKind::Deprecated, &mention.term.text, expected)
    }
}

/// Whether a participle describes a noun beside it.
fn is_modifier(words: &[Placed], at: usize) -> bool {
    let (before, after) = (at.checked_sub(1).map(|before| words[before]), words.get(at + 1));
    let is_hyphenated =
        [before.as_ref(), after].into_iter().flatten().any(|other| other.token == words[at].token);
    let follows = |tags: &[Tag]| before.and_then(|before| before.tag).is_some_and(|tag| tags.contains(&tag));
    is_hyphenated || words[at].tag == Some(Tag::Adj) || follows(&[Tag::Noun, Tag::Det, Tag::Adj])
}

/// The tagger takes many a heading's noun for a verb, so "to", an auxiliary or a pronoun must come before.
fn is_surely_verb(words: &[Placed], span: Range<usize>) -> bool {
    let before = span.start.checked_sub(1).and_then(|before| words[before].tag);
    span.len() == 1
        && words[span.start].tag == Some(Tag::Verb)
        && matches!(before, Some(Tag::Part | Tag::Aux | Tag::Pron))
}

/// A concept's terms in the region that is nearest to a tag, best first.
fn terms_near<'a>(concept: &'a Concept, wanted: &LanguageTag, tags: &[(&str, LanguageTag)]) -> Vec<&'a Term> {
    let present = || tags.iter().filter(|(name, _)| concept.terms_in(name).next().is_some());
    let nearest =
        wanted.best_among(present().map(|(_, tag)| tag)).filter(|_| concept.standing != Standing::Rejected);
    // With no region asked for, the terms of every region will do.
    let is_taken = |tag: &LanguageTag| {
        nearest.is_some_and(|nearest| tag == nearest || wanted.as_str() == tag.language())
    };
    let names = present().filter(|(_, tag)| is_taken(tag));
    let mut terms: Vec<_> = names.flat_map(|(name, _)| concept.terms_in(name)).collect();
    terms.sort_by_key(|term| (term.role == Role::Inflection, term.status));
    terms
}

/// A term base, ready to check texts in one language and perhaps their translations into another.
pub struct Rules<'a> {
    source: Terms<'a>,
    target: Option<Target<'a>>,
}

struct Target<'a> {
    terms: Terms<'a>,
    /// By concept.
    equivalents: Vec<Vec<Equivalent>>,
}

impl<'a> Rules<'a> {
    /// Each language comes with its full tag, such as `en-GB`.
    pub fn new(
        base: &'a Terminology,
        source: (&'a Language, &str),
        target: Option<(&'a Language, &str)>,
    ) -> Self {
        // Translations whose language the file does not name are in the one that is checked.
        let tag =
            |name| LanguageTag::new(target.filter(|_| name == UNKNOWN_LANGUAGE).map_or(name, |(_, tag)| tag));
        let tags: Vec<_> = base.languages().into_iter().map(|name| (name, tag(name))).collect();
        let terms_in = |wanted: &str| {
            let wanted = LanguageTag::new(wanted);
            base.concepts.iter().map(|concept| terms_near(concept, &wanted, &tags)).collect::<Vec<_>>()
        };
        let sources = terms_in(source.1);
        let target = target.map(|(language, tag)| {
            let mut targets = terms_in(tag);
            for ((targets, sources), concept) in targets.iter_mut().zip(&sources).zip(&base.concepts) {
                if concept.do_not_translate {
                    targets.extend(sources.iter().filter(|term| term.is_allowed()));
                }
            }
            let terms = Terms::new(language, &targets, |_, _| false);
            let prepare =
                |terms: &Vec<&Term>| terms.iter().map(|term| Equivalent::new(language, &term.text)).collect();
            Target { equivalents: terms.allowed.par_iter().map(prepare).collect(), terms }
        });
        let is_verbal = |concept: ConceptNumber, term: &Term| match target
            .as_ref()
            .map(|target| &target.equivalents[concept.0][..])
        {
            Some(equivalents @ [_, ..]) => equivalents.iter().any(|equivalent| equivalent.is_verb),
            _ => is_verb(source.0, &term.text),
        };
        Self { source: Terms::new(source.0, &sources, is_verbal), target }
    }

    /// Whether the base forbids any term of the source language.
    pub fn forbids_terms(&self) -> bool {
        self.source.listed.iter().any(|(_, term)| !term.is_allowed())
    }

    /// Whether it has any term in the target language.
    pub fn has_equivalents(&self) -> bool {
        self.target.as_ref().is_some_and(|target| !target.terms.listed.is_empty())
    }

    /// The deprecated terms in documents.
    pub fn check_documents(&self, corpus: &Corpus) -> Result<Vec<Finding>> {
        let found = each_shard(corpus, |shard| {
            let text = Text::new(shard, self.source.language);
            findings_in(shard, |sentence| {
                let words = text.words(sentence.tokens.clone());
                let written = |span: &Range<usize>| {
                    let tokens = tokens_of(&words, span);
                    (
                        &sentence.document.text[shard.span(sentence.document, tokens.clone())],
                        shard.shows_case(tokens.start, &sentence.tokens),
                    )
                };
                for mention in self.source.mentions(&words, written) {
                    let tokens = tokens_of(&words, &mention.words);
                    if !mention.term.is_allowed() && !sentence.is_code(tokens.clone()) {
                        sentence.report(tokens, self.source.deprecated(&mention));
                    }
                }
            })
        })?;
        Ok(found.concat())
    }

    /// The deprecated terms on either side of segments, and the equivalents that their translations lack.
    pub fn check_segments(&self, segments: &[Segment]) -> Vec<Finding> {
        let Some(target) = &self.target else { return Vec::new() };
        let check_batch = |segments: &[Segment]| {
            let languages = [self.source.language, target.terms.language];
            let shards = [
                annotate(languages[0], segments, Side::Source),
                annotate(languages[1], segments, Side::Target),
            ];
            let texts = [Text::new(&shards[0], languages[0]), Text::new(&shards[1], languages[1])];
            let check = |(number, segment)| {
                let (original, translation) = (Half::new(&texts[0], number), Half::new(&texts[1], number));
                Pair { source: &self.source, target, segment, original, translation }.findings()
            };
            segments.iter().enumerate().flat_map(check).collect::<Vec<_>>()
        };
        segments.par_chunks(BATCH).flat_map_iter(check_batch).collect()
    }
}

/// One side of a segment.
struct Half<'a> {
    text: &'a Text<'a>,
    number: usize,
    words: Vec<Placed<'a>>,
}

impl<'a> Half<'a> {
    fn new(text: &'a Text<'a>, number: usize) -> Self {
        Self { text, number, words: text.words_of(number) }
    }

    fn whole(&self) -> &'a str {
        &self.text.shard.documents[self.number].text
    }

    fn bytes(&self, words: &Range<usize>) -> Range<usize> {
        self.text.shard.span(&self.text.shard.documents[self.number], tokens_of(&self.words, words))
    }

    fn mentions<'t>(&self, terms: &Terms<'t>) -> Vec<Mention<'t>> {
        let mut mentions =
            terms.mentions(&self.words, |span| (&self.whole()[self.bytes(span)], span.start > 0));
        mentions.retain(|mention| !is_code(self.whole(), self.bytes(&mention.words)));
        mentions
    }
}

/// One segment under inspection.
struct Pair<'a> {
    source: &'a Terms<'a>,
    target: &'a Target<'a>,
    segment: &'a Segment,
    original: Half<'a>,
    translation: Half<'a>,
}

/// Where the translation has an equivalent of a concept.
struct Rendering<'a> {
    concept: ConceptNumber,
    words: Range<usize>,
    equivalent: &'a str,
}

impl Pair<'_> {
    fn findings(&self) -> Vec<Finding> {
        let mentions = self.original.mentions(self.source);
        let mut findings = Vec::new();
        for mention in mentions.iter().filter(|mention| !mention.term.is_allowed()) {
            let found = self.original.bytes(&mention.words);
            findings.push(self.segment.locate(self.source.deprecated(mention), Side::Source, Some(found)));
        }
        let mut reported = self.report_deprecated_translations(&mentions, &mut findings);
        let renderings = self.renderings(&mentions);
        for mention in &mentions {
            let approved = || mention.concepts.iter().flat_map(|concept| &self.target.equivalents[concept.0]);
            let is_settled =
                |concept: &ConceptNumber| reported.contains(concept) || is_rendered(*concept, &renderings);
            if approved().next().is_none()
                || mention.concepts.iter().any(is_settled)
                || self.is_in_copied_name(mention)
            {
                continue;
            }
            let expected: Vec<_> = approved().map(|equivalent| equivalent.text.as_str()).collect();
            let finding =
                Finding::new(FindingKind::MissingTranslation, &mention.term.text, expected.join(OR));
            findings
                .push(self.with_original(self.segment.locate(finding, Side::Target, None), Some(mention)));
            reported.extend(&mention.concepts);
        }
        findings
    }

    /// A word is a wrong translation only of its own concept. Returns the concepts that were reported.
    fn report_deprecated_translations(
        &self,
        mentions: &[Mention],
        findings: &mut Vec<Finding>,
    ) -> BTreeSet<ConceptNumber> {
        let (terms, mut reported) = (&self.target.terms, BTreeSet::new());
        for wrong in self.translation.mentions(terms).into_iter().filter(|mention| !mention.term.is_allowed())
        {
            let translated = mentions
                .iter()
                .find(|mention| mention.concepts.iter().any(|concept| wrong.concepts.contains(concept)));
            let is_monolingual =
                wrong.concepts.iter().any(|concept| self.source.allowed[concept.0].is_empty());
            if translated.is_some() || is_monolingual {
                let found = self.translation.bytes(&wrong.words);
                let finding = self.segment.locate(terms.deprecated(&wrong), Side::Target, Some(found));
                findings.push(self.with_original(finding, translated));
                reported.extend(wrong.concepts);
            }
        }
        reported
    }

    fn renderings(&self, mentions: &[Mention]) -> Vec<Rendering<'_>> {
        let (mut renderings, mut seen) = (Vec::new(), BTreeSet::new());
        for mention in mentions {
            for &concept in mention.concepts.iter().filter(|&&concept| seen.insert(concept)) {
                let derivation = self.derivation(mention);
                for equivalent in &self.target.equivalents[concept.0] {
                    let places =
                        equivalent.find(self.target.terms.language, &self.translation.words, derivation);
                    renderings.extend(places.into_iter().map(|words| Rendering {
                        concept,
                        words,
                        equivalent: &equivalent.text,
                    }));
                }
            }
        }
        renderings
    }

    /// Where the source has *configure* as well as *configuration*, *konfigurieren* translates only the first.
    fn derivation(&self, mention: &Mention) -> Derivation {
        let [own] = &self.original.words[mention.words.clone()] else { return Derivation::Allowed };
        let is_relative = |other: &Placed| {
            other.word.fold != own.word.fold && shared_root(&other.word.fold, &own.word.fold) > 0
        };
        if self.original.words.iter().any(is_relative) { Derivation::Refused } else { Derivation::Allowed }
    }

    /// Whether the term and a capitalised neighbour stand unchanged in the translation: *GNOME Display Manager*.
    fn is_in_copied_name(&self, mention: &Mention) -> bool {
        let Range { start, end } = mention.words;
        let wider = [
            start.checked_sub(1).map(|before| before..end),
            (end < self.original.words.len()).then_some(start..end + 1),
        ];
        wider.into_iter().flatten().any(|words| {
            let name = &self.original.whole()[self.original.bytes(&words)];
            name.contains(' ')
                && name.split(' ').all(|word| word.starts_with(char::is_uppercase))
                && self.translation.whole().contains(name)
        })
    }

    fn with_original(&self, mut finding: Finding, mention: Option<&Mention>) -> Finding {
        let found = mention.map_or(0..0, |mention| self.original.bytes(&mention.words));
        finding.source_text = Some(excerpt(self.original.whole(), found));
        finding
    }
}

/// The longest term wins here too: a *Sparkonto* that translates *savings account* is not the *Konto* of another
/// *account* in the segment.
fn is_rendered(concept: ConceptNumber, renderings: &[Rendering]) -> bool {
    let is_taken = |own: &Rendering| {
        renderings.iter().any(|other| {
            other.concept != concept
                && other.words.start <= own.words.start
                && own.words.end <= other.words.end
                && other.equivalent.len() > own.equivalent.len()
                && lower(other.equivalent).contains(&lower(own.equivalent))
        })
    };
    renderings.iter().any(|own| own.concept == concept && !is_taken(own))
}
