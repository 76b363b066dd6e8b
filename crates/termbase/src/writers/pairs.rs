//! Plain lists of a source term and its translation, as translation tools take them.

use std::collections::HashSet;
use std::io::Write;

use crate::error::Error;
use crate::model::concept::Concept;
use crate::model::term::{Origin, Term};
use crate::remarks::DO_NOT_TRANSLATE;
use crate::text::one_line;
use crate::writers::delimited::io_error;
use crate::writers::delivery::Delivery;

struct Pair {
    source: String,
    target: String,
    comment: String,
}

pub(crate) fn write_omegat(delivery: &Delivery, out: &mut dyn Write) -> Result<(), Error> {
    for Pair { source, target, comment } in pairs(delivery)? {
        writeln!(out, "{source}\t{target}\t{comment}")?;
    }
    Ok(())
}

pub(crate) fn write_weblate(delivery: &Delivery, out: &mut dyn Write) -> Result<(), Error> {
    let pairs = pairs(delivery)?;
    // Weblate guesses the dialect, which quotation marks around every cell make plain.
    let mut writer = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Always).from_writer(out);
    writer.write_record(["source", "target", "developer_comments"]).map_err(io_error)?;
    for Pair { source, target, comment } in pairs {
        writer.write_record([source, target, comment]).map_err(io_error)?;
    }
    Ok(writer.flush()?)
}

/// A machine can apply only one translation to a term, so of several the best-ranked is written.
pub(crate) fn write_for_machines(delivery: &Delivery, out: &mut dyn Write) -> Result<(), Error> {
    let mut written = HashSet::new();
    for Pair { source, target, .. } in pairs(delivery)? {
        if written.insert(source.clone()) {
            writeln!(out, "{source}\t{target}")?;
        }
    }
    Ok(())
}

fn pairs(delivery: &Delivery) -> Result<Vec<Pair>, Error> {
    let (source, target) = (delivery.base.language.as_str(), target_language(delivery)?);
    let pairs: Vec<_> =
        delivery.concepts.iter().flat_map(|concept| pairs_of(concept, source, target)).collect();
    if pairs.is_empty() {
        return Err(Error::DoesNotFit(format!(
            "no term has an equivalent in {target}; choose another format"
        )));
    }
    Ok(pairs)
}

fn target_language<'a>(delivery: &Delivery<'a>) -> Result<&'a str, Error> {
    let problem = match (delivery.base.targets.as_slice(), &delivery.base.languages()[1..]) {
        ([target], _) => return Ok(target),
        (_, [target]) => return Ok(target),
        (_, []) => "there is only one; add equivalents with --to".to_owned(),
        (_, targets) => format!("there are equivalents in {}; choose one with --to", targets.join(", ")),
    };
    Err(Error::DoesNotFit(format!("this format holds one pair of languages, and {problem}")))
}

fn pairs_of(concept: &Concept, source: &str, target: &str) -> Vec<Pair> {
    let allowed = |language| concept.listed_terms(language).into_iter().filter(|term| term.is_allowed());
    // These lists cannot mark a doubt, so the runners-up among proposed equivalents stay out.
    let is_sure = |(n, term): &(usize, &Term)| *n == 0 || term.origin == Origin::Confirmed;
    let targets: Vec<_> = allowed(target).enumerate().filter(is_sure).map(|(_, term)| term).collect();
    let comment = comment(concept, source, target);
    let tidy = |term: &Term| one_line(&term.text).trim().to_owned();
    let mut pairs = Vec::new();
    for term in allowed(source) {
        let translations = if concept.do_not_translate { &[term][..] } else { &targets };
        let pair = |translation: &&Term| Pair {
            source: tidy(term),
            target: tidy(translation),
            comment: comment.clone(),
        };
        pairs.extend(translations.iter().map(pair));
    }
    pairs
}

fn comment(concept: &Concept, source: &str, target: &str) -> String {
    let mut parts = Vec::new();
    parts.extend(concept.do_not_translate.then(|| DO_NOT_TRANSLATE.to_owned()));
    parts.extend(concept.definition(source).map(|definition| definition.text.clone()));
    parts.extend(concept.notes.iter().cloned());
    let forbidden = concept.terms_in(target).filter(|term| !term.is_allowed());
    parts.extend(forbidden.map(|term| format!("not: {}", term.text)));
    one_line(&parts.join("; ")).into_owned()
}
