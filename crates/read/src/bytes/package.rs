//! Zip archives, and the documents that are zip archives inside.

use std::io::{self, Read, Seek};

use zip::ZipArchive;
use zip::result::ZipError;

use super::budget::Budget;
use super::decode;
use crate::error::{Fault, Result, damaged, encrypted, unreadable};

pub(crate) trait Seekable: Read + Seek {}

impl<T: Read + Seek> Seekable for T {}

pub(crate) struct Package<'a> {
    archive: ZipArchive<Box<dyn Seekable + 'a>>,
    pub budget: &'a Budget,
}

impl<'a> Package<'a> {
    pub fn open(input: impl Seekable + 'a, budget: &'a Budget) -> Result<Self> {
        let input: Box<dyn Seekable + 'a> = Box::new(input);
        let archive = ZipArchive::new(input).map_err(fault)?;
        // The stated sizes may lie, so members are counted again as they are read.
        budget.check(archive.decompressed_size().map_or(0, |size| size.try_into().unwrap_or(u64::MAX)))?;
        Ok(Self { archive, budget })
    }

    /// The members' names, sorted.
    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.archive.file_names().flatten().map(Into::into).collect();
        names.sort();
        names
    }

    pub fn has(&self, name: &str) -> bool {
        self.archive.index_for_name(name).is_some()
    }

    pub fn member(&mut self, name: &str) -> Result<impl Read> {
        match self.archive.by_name(name) {
            Ok(member) => Ok(self.budget.spending(member)),
            Err(ZipError::FileNotFound) => Err(damaged("file", format!("its part {name} is missing"))),
            Err(error) => Err(fault(error)),
        }
    }

    pub fn bytes(&mut self, name: &str) -> Result<Vec<u8>> {
        decode::read_all(self.member(name)?)
    }

    /// The archive itself, for a library that has no limits, once every member has been measured.
    pub fn into_measured(mut self) -> Result<Box<dyn Seekable + 'a>> {
        for name in self.names() {
            io::copy(&mut self.member(&name)?, &mut io::sink())?;
        }
        let mut input = self.archive.into_inner();
        input.rewind()?;
        Ok(input)
    }
}

/// The name of the member that a link in the member `base` leads to.
pub(crate) fn resolve(base: &str, link: &str) -> String {
    let link =
        percent_encoding::percent_decode_str(link.split('#').next().unwrap_or(link)).decode_utf8_lossy();
    let mut path: Vec<&str> = if link.starts_with('/') { Vec::new() } else { base.split('/').collect() };
    path.pop();
    for step in link.split('/') {
        match step {
            "" | "." => {}
            ".." => drop(path.pop()),
            step => path.push(step),
        }
    }
    path.join("/")
}

fn fault(error: ZipError) -> Fault {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => encrypted(),
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            unreadable(format!("packed in a way that is not read ({error}); unpack it first"))
        }
        error => damaged("file", error),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn links_are_relative_to_their_member() {
        let links = ["one%20a.xhtml#top", "../notes/n.xml", "/word/document.xml"];
        let resolved = links.map(|link| super::resolve("a/b/c.opf", link));
        assert_eq!(resolved, ["a/b/one a.xhtml", "a/notes/n.xml", "word/document.xml"]);
    }
}
