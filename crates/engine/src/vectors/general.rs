//! What a word means in general language.

use termhood_lang::{Language, VECTOR_DIMENSIONS, lower};

use super::arithmetic::{add_scaled, normalise};

/// The general vector of a form: its own, its fold's, or that of its parts with the last counted twice.
pub fn general_vector(language: &Language, form: &str) -> Option<[f32; VECTOR_DIMENSIONS]> {
    let word = lower(form);
    let whole = language.vector(&word).or_else(|| language.vector(&word.replace('-', "")));
    whole.or_else(|| {
        let fold = language.fold(form, true);
        let parts = fold.split(|c: char| !c.is_alphabetic()).filter(|part| part.len() > 1);
        let vectors: Vec<_> = parts.filter_map(|part| language.vector(part)).collect();
        let mut sum = *vectors.last()?;
        vectors.iter().for_each(|vector| add_scaled(&mut sum, 1.0, vector));
        normalise(&mut sum);
        Some(sum)
    })
}
