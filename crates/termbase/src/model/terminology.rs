//! The concepts of one subject, with their categories and languages.

use std::collections::BTreeMap;

use crate::model::concept::Concept;
use crate::model::id::CategoryId;

/// A class of concepts, such as *material*.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Category {
    /// Its identity, which a change of name leaves alone.
    pub id: CategoryId,
    /// The name by which concepts refer to it.
    pub name: String,
    /// The names of the categories directly above it.
    pub broader: Vec<String>,
}

impl Category {
    /// A category with nothing above it, and the id derived from its name.
    pub fn new(language: &str, name: impl Into<String>) -> Self {
        let name = name.into();
        Self { id: CategoryId::derived(language, &name), name, broader: Vec::new() }
    }
}

/// Which columns a table of concepts has. The other formats always carry everything that they can.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// Those of `termhood glossary`.
    #[default]
    Glossary,
    /// Those of `extract`, `classify` and `export`.
    Ranked {
        /// Whether there is a `category` column.
        categories: bool,
        /// Whether there are `example`, `source` and `definition` columns.
        quotes: bool,
    },
}

/// A term base: concepts in one or more languages, the most important first.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Terminology {
    /// The tag of the source language, which the `term` column has.
    pub language: String,
    /// Languages that get columns, in this order, even if no concept has a term in them.
    pub targets: Vec<String>,
    /// The heading of an HTML page. It may be empty.
    pub title: String,
    /// The concepts.
    pub concepts: Vec<Concept>,
    /// Categories that have a stored id, a parent or no concept. Those that only concepts name are implied.
    pub categories: Vec<Category>,
    /// The names of the columns of [`Concept::extra`]. Cells that have no name are not written.
    pub extra_columns: Vec<String>,
    /// The columns of a table.
    pub layout: Layout,
}

impl Terminology {
    /// `language` is a tag such as `en` or `pt-BR`.
    pub fn new(language: impl Into<String>, concepts: Vec<Concept>) -> Self {
        Self {
            language: language.into(),
            targets: Vec::new(),
            title: String::new(),
            concepts,
            categories: Vec::new(),
            extra_columns: Vec::new(),
            layout: Layout::default(),
        }
    }

    /// Replaces the hierarchy with these pairs of a category and a broader one, and lists every category.
    pub(crate) fn set_category_parents(&mut self, pairs: &[(String, String)]) {
        let parentless =
            |category: Category| (category.name.clone(), Category { broader: Vec::new(), ..category });
        let mut listed: BTreeMap<_, _> = self.categories.drain(..).map(parentless).collect();
        let pairs = pairs.iter().filter(|(child, parent)| child != parent);
        let used = self.concepts.iter().flat_map(|concept| &concept.categories).map(|name| (name, None));
        for (name, parent) in
            used.chain(pairs.flat_map(|(child, parent)| [(parent, None), (child, Some(parent))]))
        {
            let category = listed.entry(name.clone()).or_insert_with(|| Category::new(&self.language, name));
            category.broader.extend(parent.cloned());
        }
        self.categories = listed.into_values().collect();
    }

    /// The source language, the [targets](Self::targets), and then any other that a term or definition has.
    pub fn languages(&self) -> Vec<&str> {
        let used = self.concepts.iter().flat_map(|concept| {
            let defined = concept.definitions.iter().map(|definition| &definition.language);
            concept.terms.iter().map(|term| &term.language).chain(defined)
        });
        let mut languages = vec![self.language.as_str()];
        for language in self.targets.iter().chain(used) {
            if !languages.contains(&language.as_str()) {
                languages.push(language);
            }
        }
        languages
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::term::Term;

    #[test]
    fn languages_start_with_the_source_and_the_targets() {
        let mut concept = Concept::new("en", "kiln");
        concept.terms.extend([Term::new("sv", "ugn"), Term::new("de", "Ofen")]);
        let mut base = Terminology::new("en", vec![concept]);
        base.targets = vec!["fr".into(), "de".into()];
        assert_eq!(base.languages(), ["en", "fr", "de", "sv"]);
    }
}
