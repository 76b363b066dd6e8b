//! What the page can ask for.

use std::collections::HashMap;

use serde::Deserialize;

use crate::id::{ActionId, CategoryId, ConceptId};
use crate::journal::Decision;

/// Names a concept.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ConceptRef {
    /// One that the page shows.
    Id(ConceptId),
    /// One that was typed, in any case, number or spelling.
    Form(String),
}

/// Names a category.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CategoryRef {
    /// One that the page shows.
    Id(CategoryId),
    /// One that was typed. Giving it to a concept makes it.
    Name(String),
}

/// One step of a review. An empty text clears.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
#[allow(missing_docs)]
pub enum Command {
    /// A form that is no candidate is added.
    Decide {
        concepts: Vec<ConceptRef>,
        decision: Option<Decision>,
        category: Option<CategoryRef>,
        /// The dictionary forms under which they were shown. Accepting makes each preferred, if none is yet.
        #[serde(default)]
        headwords: HashMap<ConceptId, String>,
    },
    Categorise {
        concepts: Vec<ConceptRef>,
        category: Option<CategoryRef>,
    },
    CategoriseEach {
        pairs: Vec<(ConceptRef, CategoryRef)>,
    },
    /// With a source, it is a quotation.
    Define {
        concept: ConceptRef,
        text: String,
        #[serde(default)]
        source: String,
    },
    Note {
        concept: ConceptRef,
        text: String,
    },
    DoNotTranslate {
        concept: ConceptRef,
        on: bool,
    },
    /// A form of another concept merges that one in.
    Prefer {
        concept: ConceptRef,
        form: String,
    },
    /// Gives a term in some language a status, or withdraws it.
    MarkTerm {
        concept: ConceptRef,
        language: String,
        text: String,
        status: Option<String>,
    },
    /// Says which concepts are directly above it.
    Place {
        concept: ConceptRef,
        broader: Vec<ConceptRef>,
    },
    Merge {
        concepts: Vec<ConceptRef>,
        into: ConceptRef,
    },
    Split {
        concept: ConceptRef,
        form: String,
    },
    DismissSynonym {
        concept: ConceptRef,
        other: ConceptRef,
    },
    CreateCategory {
        name: String,
    },
    NestCategory {
        category: CategoryRef,
        parent: Option<CategoryRef>,
    },
    /// Another category's name joins the two.
    RenameCategory {
        category: CategoryRef,
        to: String,
    },
    RemoveCategory {
        category: CategoryRef,
    },
    Undo {
        action: ActionId,
    },
    Redo {
        action: ActionId,
    },
}

/// A command that is carried out at most once, and only against the state that its sender has seen.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// Any name that no other sender has.
    pub client: String,
    /// Rises with each of the client's requests, and is the same when one is sent again.
    pub number: i64,
    /// The last action that the sender had seen. It is asked before it overrules a later one of another's.
    pub seen: ActionId,
    /// Whether the sender has answered yes to the question that this command raised.
    #[serde(default)]
    pub confirmed: bool,
    /// What to do.
    pub command: Command,
}
