//! Fills a concept in from what the documents say of a candidate.

use termhood_lang::{Headword, Language, Tag, lower};
use termhood_termbase::{self as termbase, Concept, Figures, PartOfSpeech, Passage, Quote, Role};

use crate::corpus::Key;
use crate::quotes::Quotations;
use crate::ranking::Term;

/// Gives a concept's first term the word class and gender that it lacks.
pub(super) fn add_grammar(term: &mut termbase::Term, headword: &Headword) {
    let part_of_speech = match headword.tag {
        Tag::Verb => PartOfSpeech::Verb,
        Tag::Adj => PartOfSpeech::Adjective,
        Tag::Adv => PartOfSpeech::Adverb,
        _ => PartOfSpeech::Noun,
    };
    let gender = headword.gender.map(|gender| match gender {
        termhood_lang::Gender::Masculine => termbase::Gender::Masculine,
        termhood_lang::Gender::Feminine => termbase::Gender::Feminine,
        termhood_lang::Gender::Neuter => termbase::Gender::Neuter,
        termhood_lang::Gender::Common => termbase::Gender::Common,
    });
    term.part_of_speech.get_or_insert(part_of_speech);
    term.gender = term.gender.or(gender);
}

/// How a form in the text relates to the headword, and to the other terms that the concept has so far.
fn role(language: &Language, form: &str, concept: &Concept) -> Role {
    let gaps = |text: &str| text.chars().filter(|&c| c == ' ' || c == '-').collect::<String>();
    let key = |text: &str| Key::readings(language, text)[1].parts;
    // A plural has the same words and hyphens as its singular, and a dictionary form that is that singular.
    let inflects = |term: &termbase::Term| {
        gaps(form) == gaps(&term.text)
            && (lower(form).starts_with(&lower(&term.text))
                || key(form) == key(&term.text) && lower(&language.headword(form).text) != lower(form))
    };
    if concept.terms_in(language.code()).any(inflects) {
        Role::Inflection
    } else {
        Role::guess(form, &concept.terms[0].text)
    }
}

/// Adds a candidate's kind, figures and written forms.
pub(super) fn add_usage(concept: &mut Concept, language: &Language, term: Term) {
    concept.kind = term.kind();
    concept.figures = Some(Figures::new(term.score(), term.frequency(), term.documents()));
    let mut forms: Vec<&str> = [term.text()].into_iter().chain(term.variants()).collect();
    forms.retain(|form| !concept.terms_in(language.code()).any(|known| lower(&known.text) == lower(form)));
    // Shortest first, so that a spelling is met before its own plural.
    let mut by_length = forms.clone();
    by_length.sort_by_key(|form| form.len());
    let known = concept.terms.len();
    for form in by_length {
        let role = role(language, form, concept);
        concept.terms.push(termbase::Term::new(language.code(), form).with_role(role));
    }
    concept.terms[known..].sort_by_key(|term| forms.iter().position(|&form| form == term.text));
}

/// Adds a definition and an example, unless the concept has its own.
pub(super) fn add_quotations(concept: &mut Concept, language: &str, found: &Quotations) {
    let passage = |quote: &Quote| Passage::new(language, &quote.text, &quote.source);
    if concept.definition(language).is_none() {
        concept.definitions.extend(found.definition().map(passage));
    }
    if concept.example(language).is_none() {
        concept.examples.extend(found.example().map(passage));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plurals_are_inflections_and_other_spellings_are_terms() {
        let english = Language::new("en").unwrap();
        let concept = Concept::new("en", "colour library");
        let roles = ["colour libraries", "Colour Library", "color library", "colour-library", "CL"]
            .map(|form| role(&english, form, &concept));
        assert_eq!(
            roles,
            [Role::Inflection, Role::Inflection, Role::Variant, Role::Variant, Role::Abbreviation]
        );
    }
}
