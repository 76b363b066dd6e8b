//! Runs every check that needs no term base.

use termhood_bilingual::{Bitext, Pairs};
use termhood_lang::Language;
use termhood_read::Document;
use termhood_termbase::Finding;

use super::segments::{Segment, Side};
use super::spellings::spellings;
use super::synonyms::synonyms;
use super::translations::inconsistencies;
use crate::candidates::TermId;
use crate::corpus::{Corpus, CorpusBuilder};
use crate::error::Result;
use crate::ranking::{Extractor, Ranking};

/// A term that occurs once cannot be translated in two ways.
const LEAST_FREQUENCY: u64 = 2;

/// The competing spellings and the synonyms in documents. `ranking` is that of `corpus`.
pub fn within_documents(corpus: &Corpus, ranking: &Ranking) -> Result<Vec<Finding>> {
    let terms: Vec<TermId> = ranking.believed().map(|term| term.id).collect();
    let mut findings = spellings(corpus)?;
    findings.extend(synonyms(corpus, ranking, &terms)?);
    Ok(findings)
}

/// The same on both sides of segments, and the terms that are translated in several ways.
pub fn within_segments(
    builder: &CorpusBuilder,
    segments: &[Segment],
    source: &str,
    target: &str,
) -> Result<Vec<Finding>> {
    let corpus_of = |side: Side, language: &str| {
        let documents = segments
            .iter()
            .enumerate()
            .map(|(number, segment)| Document::new(number.to_string(), segment.text(side)));
        builder.clone().language(language).tagged(true).documents(documents)
    };
    let originals = corpus_of(Side::Source, source)?;
    let ranking = Extractor::new().extract(&originals)?;
    let mut findings = within_documents(&originals, &ranking)?;
    findings.extend(spellings(&corpus_of(Side::Target, target)?)?);
    for finding in &mut findings {
        let Some(segment) = finding.document.parse().ok().and_then(|number: usize| segments.get(number))
        else {
            continue;
        };
        (finding.document, finding.place, finding.offset) =
            (segment.document.clone(), segment.place.clone(), segment.number);
    }

    let repeated = ranking.believed().filter(|term| term.frequency() >= LEAST_FREQUENCY);
    // Verbs and adjectives are rightly translated in many ways.
    let nouns = repeated.filter(|term| term.part_of_speech() == "noun");
    let terms: Vec<String> = nouns.map(|term| term.headword()).collect();
    let mut pairs = Pairs::default();
    segments.iter().for_each(|segment| pairs.push(&segment.source, &segment.target));
    let bitext = Bitext::learn(pairs, Language::new(source)?, Language::new(target)?);
    originals.check_cancelled()?;
    findings.extend(inconsistencies(&bitext, segments, &terms));
    Ok(findings)
}
