//! The command, run as users run it.

mod bad_input;
mod bilingual;
mod cases;
mod categories;
mod checking;
mod exports;
mod extraction;
mod glossary;
mod language_models;
mod languages;
mod repeatability;
mod run;
