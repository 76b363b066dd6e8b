//! A concept's terms in other languages.

use serde::Serialize;
use termhood_termbase::Term;

#[derive(Serialize)]
struct Equivalent {
    text: String,
    /// Nothing while it is only proposed.
    status: Option<&'static str>,
    confidence: Option<f64>,
    count: Option<u64>,
}

/// A segment and its translation: on each side the text before the term, the term, and the text after it.
#[derive(Serialize)]
struct Pair {
    source: [String; 3],
    target: [String; 3],
}

/// A concept in one other language.
#[derive(Serialize)]
pub struct Rendering {
    language: String,
    equivalents: Vec<Equivalent>,
    pairs: Vec<Pair>,
}

pub struct Translations {
    pub source: String,
}

impl Translations {
    pub fn renderings(&self, _written: &str, marked: &[Term]) -> Vec<Rendering> {
        let languages: indexmap::IndexSet<&String> =
            marked.iter().map(|term| &term.language).filter(|&language| *language != self.source).collect();
        let equivalent = |term: &Term| Equivalent {
            text: term.text.clone(),
            status: Some(term.status.name()),
            confidence: None,
            count: None,
        };
        let rendering = |language: &String| Rendering {
            language: language.clone(),
            equivalents: marked.iter().filter(|term| term.language == *language).map(equivalent).collect(),
            pairs: Vec::new(),
        };
        languages.into_iter().map(rendering).collect()
    }
}
