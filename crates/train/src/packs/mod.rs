//! Trains a language pack from the treebanks that its folder's `training.toml` names.

mod accuracy;
mod dictionary;
mod files;
mod lemmas;
mod pack;
mod perceptron;
mod recipe;
mod segmenter;
mod treebank;
mod word_lists;

pub use accuracy::{Accuracy, NounAccuracy, evaluate};
pub use pack::train;
