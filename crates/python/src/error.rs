//! The library's errors as the exceptions of `termhood.errors`.

use std::io::ErrorKind;

use pyo3::prelude::*;
use termhood::{Error, export, lm};

fn unreadable(kind: Option<ErrorKind>) -> &'static str {
    if kind == Some(ErrorKind::NotFound) { "MissingFileError" } else { "ReadError" }
}

fn language_model_class(error: &lm::Error) -> &'static str {
    match error {
        lm::Error::File { error, .. } => language_model_class(error),
        lm::Error::Order(_) | lm::Error::Pruning(_) => "SettingError",
        lm::Error::Empty => "EmptyCorpusError",
        lm::Error::Io(error) => unreadable(Some(error.kind())),
        _ => "ReadError",
    }
}

fn class(error: &Error) -> &'static str {
    match error {
        Error::Read(error) => unreadable(error.io_kind()),
        Error::File { source, .. } if source.kind() == ErrorKind::NotFound => "MissingFileError",
        Error::File { .. } => "FileError",
        Error::Damaged { .. } => "ReadError",
        Error::LanguageModel(error) => language_model_class(error),
        Error::Export(export::Error::UnknownExtension(_) | export::Error::UnknownFormat(_))
        | Error::Language(_)
        | Error::Setting(_) => "SettingError",
        Error::Export(_) => "WriteError",
        Error::EmptyCorpus => "EmptyCorpusError",
        Error::Examples(_) => "ExamplesError",
        Error::Project(_) => "ProjectError",
        Error::Cluster(_) => "ClusterError",
        _ => "Error",
    }
}

pub fn exception(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    Python::attach(|py| {
        let make = || py.import("termhood.errors")?.call_method1(class(&error), (error.to_string(),));
        make().map_or_else(|failure| failure, PyErr::from_value)
    })
}
