//! LaTeX: the prose, without the preamble, comments, keys and formulas. Nothing is run or included.

mod commands;
mod reading;
mod source;

pub(super) use reading::push;
