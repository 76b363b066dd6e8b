//! `termhood._native`, which the Python package wraps. Defaults and documentation live on the Python side.

mod bilingual;
mod call;
mod checks;
mod cluster;
mod corpus;
mod error;
mod glossary;
mod language_model;
mod open;
mod project;
mod results;
mod settings;
mod source;
mod table;
mod terms;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        bilingual::{Aligned, add_equivalents},
        checks::{Report, check_corpus, check_files, compare},
        cluster::run_step,
        corpus::Corpus,
        glossary::Glossary,
        language_model::LanguageModel,
        project::Project,
        settings::read_list,
        table::Table,
        terms::Terms,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn is_document_name(name: &str) -> bool {
        termhood::read::is_document_name(name)
    }

    #[pyfunction]
    fn command(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| termhood_cli::run(arguments))
    }
}
