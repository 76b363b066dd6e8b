//! A reader for each document format. [`choice`] picks one.

pub(crate) mod choice;
mod conllu;
mod epub;
mod html;
pub(crate) mod json;
mod latex;
mod markdown;
mod medline;
mod message;
mod office;
mod pdf;
mod subtitles;
pub(crate) mod table;
mod text;
mod wiki;
mod xml;
