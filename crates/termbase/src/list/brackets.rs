//! Remarks in brackets after a term, as in *net present value (NPV)* and *charge (verb)*.

use crate::list::listed::ListedConcept;
use crate::list::row::ListKind;
use crate::list::words;
use crate::model::term::{Role, Status, Term};

/// Moves each remark to where it belongs in the concept.
pub(super) fn take_apart(entry: &mut ListedConcept, kind: ListKind) {
    // termhood's own terms are as the documents have them.
    if entry.concept.figures.is_some() {
        return;
    }
    let named: Vec<_> = entry.concept.terms.iter_mut().filter_map(move_remark).collect();
    entry.concept.terms.extend(named);

    // A decision is about the term. Other lists are answered row by row, so their terms stay as given.
    if kind == ListKind::Labels {
        strip_row(entry);
    }
}

fn strip_row(ListedConcept { row, concept, .. }: &mut ListedConcept) {
    let mut forms = Vec::new();
    for (bare, remark) in [&row.term].into_iter().chain(&row.variants).filter_map(|form| split(form)) {
        forms.push(bare.to_owned());
        forms.extend(other_name(bare, remark).map(|_| remark.to_owned()));
    }
    if let Some((bare, remark)) = split(&row.term) {
        let is_forbidden = words::status(remark) == Some(Status::Deprecated);
        row.decision = row.decision.map(|is_accepted| is_accepted && !is_forbidden);
        row.term = bare.to_owned();
    }
    let bare = |form: String| split(&form).map_or(form.as_str(), |(bare, _)| bare).to_owned();
    row.preferred = row.preferred.take().map(bare);
    row.variants.retain(|form| split(form).is_none());
    for form in forms {
        let is_allowed = concept.terms.iter().all(|term| term.text != form || term.is_allowed());
        if is_allowed && form != row.term && !row.variants.contains(&form) {
            row.variants.push(form);
        }
    }
}

/// Returns the abbreviation or full form, if the remark is one.
fn move_remark(term: &mut Term) -> Option<Term> {
    let (bare, remark) = split(&term.text).map(|(bare, remark)| (bare.to_owned(), remark.to_owned()))?;
    term.text = bare;
    if let Some(role) = other_name(&term.text, &remark) {
        let status = term.status.max(Status::Admitted);
        return Some(Term {
            origin: term.origin,
            ..Term::new(&term.language, remark).with_role(role).with_status(status)
        });
    }
    match (words::status(&remark), words::part_of_speech(&remark), words::gender(&remark)) {
        (Some(status), ..) => term.status = status,
        // "n." is a noun in English, and neuter in German.
        (_, _, Some(gender)) if !term.language.starts_with("en") => term.gender = Some(gender),
        (_, Some(part), _) => term.part_of_speech = Some(part),
        _ => term.notes.push(remark),
    }
    None
}

fn other_name(bare: &str, remark: &str) -> Option<Role> {
    let initial = |text: &str| text.chars().flat_map(char::to_lowercase).next();
    Some(Role::guess(remark, bare)).filter(|&role| role != Role::Variant && initial(bare) == initial(remark))
}

/// The term and the remark at its end. The brackets of *iron (III)*, *poly (A)* and *f(x)* are part of the term.
fn split(text: &str) -> Option<(&str, &str)> {
    let (bare, remark) = [(" (", ')'), (" [", ']'), ("（", '）')]
        .into_iter()
        .find_map(|(open, close)| text.strip_suffix(close)?.rsplit_once(open))?;
    let is_numeral = remark.chars().all(|c| !c.is_alphabetic() || matches!(c, 'I' | 'V' | 'X'));
    let is_letter = remark.chars().count() == 1 && !matches!(remark, "m" | "f" | "n" | "v");
    let is_remark = !is_numeral && !is_letter && !remark.contains([')', ']']) && !bare.trim().is_empty();
    is_remark.then_some((bare.trim_end(), remark.trim()))
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn only_a_remark_at_the_end_is_split_off() {
        assert_eq!(split("net present value (NPV)"), Some(("net present value", "NPV")));
        assert_eq!(split("charge [verb]"), Some(("charge", "verb")));
        for whole in ["iron (III)", "poly (A)", "f(x)", "vitamin B (12)", "interleukin (IL) gene", "(draft)"]
        {
            assert_eq!(split(whole), None, "{whole}");
        }
    }
}
