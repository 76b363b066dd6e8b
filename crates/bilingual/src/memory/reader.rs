//! Reads bilingual files, and documents with their translations.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::PathBuf;

use foldhash::HashSet;
use termhood_lang::Language;
use termhood_read::{Document, Error, Options, Warning, files, parts, read_pairs};

use super::collected::Memory;
use super::documents::{Input, read_documents, read_lines};
use crate::sentences::{Alignment, Sentences};

/// How many names a notice lists.
const NAMED: usize = 5;

/// How the two sides are read, and who hears of what is left out.
pub struct Reader<'a> {
    /// The options for both sides, whose language is set for each.
    pub options: &'a Options,
    /// Whether each line of a file is a sentence.
    pub lines: bool,
    /// Takes each notice.
    pub notice: &'a (dyn Fn(&str) + Sync),
}

fn some_of(names: &[String]) -> String {
    let shown = names[..names.len().min(NAMED)].join(", ");
    if names.len() > NAMED { format!("{shown} and {} more", names.len() - NAMED) } else { shown }
}

impl Reader<'_> {
    /// The documents of one side. `language` chooses among those of a bilingual file.
    pub fn documents(&self, input: Input, language: Option<&str>) -> Result<Vec<Document>, Error> {
        let files = match input {
            Input::Documents(documents) => return Ok(documents),
            Input::Files(paths) => files(&paths)?,
        };
        if self.lines {
            return files.iter().map(|file| read_lines(file)).collect();
        }
        let options = language.into_iter().fold(self.options.clone(), Options::language);
        let (documents, warnings) = read_documents(&files, &options)?;
        self.report("skipped", warnings);
        Ok(documents)
    }

    /// One notice for each reason, since a manual's folder may hold hundreds of pictures.
    fn report(&self, what: &str, warnings: Vec<Warning>) {
        let mut by_reason = BTreeMap::<String, Vec<String>>::new();
        warnings
            .into_iter()
            .for_each(|warning| by_reason.entry(warning.reason).or_default().push(warning.file));
        by_reason
            .iter()
            .for_each(|(reason, files)| (self.notice)(&format!("{what} {}: {reason}", some_of(files))));
    }

    /// Aligns documents with their translations, leaving out those in other languages.
    pub fn align(
        &self,
        originals: &[Document],
        translations: &[Document],
        source: Language,
        target: Language,
    ) -> Alignment {
        let names = |documents: &[&Document]| -> HashSet<String> {
            documents.iter().map(|document| document.id.clone()).collect()
        };
        let (mut originals, mut translations) = (Vec::from_iter(originals), Vec::from_iter(translations));
        // One folder may hold both languages, and then neither is a surprise.
        let in_both = names(&translations);
        self.keep_language(&mut originals, &source, |_| false, |document| in_both.contains(&document.id));
        let (kept, name) = (
            originals.iter().map(|document| (&document.id, &document.text)).collect::<HashSet<_>>(),
            &source.rules().name,
        );
        translations.retain(|document| !kept.contains(&(&document.id, &document.text)));
        // A translation that is only begun still looks like the original.
        self.keep_language(&mut translations, &target, |found| found == name, |_| false);
        let alignment =
            Alignment::new(self.sentences(&originals, source), self.sentences(&translations, target));
        if !alignment.unmatched.is_empty() {
            (self.notice)(&format!(
                "found no counterpart by name or content for {}",
                some_of(&alignment.unmatched)
            ));
        }
        alignment
    }

    /// Drops the documents that are clearly in another language, unless that is `allowed`.
    fn keep_language(
        &self,
        documents: &mut Vec<&Document>,
        language: &Language,
        allowed: impl Fn(&str) -> bool,
        is_expected: impl Fn(&Document) -> bool,
    ) {
        let mut dropped = Vec::new();
        documents.retain(|document| {
            let other = language.other_language(&document.text).filter(|found| !allowed(found));
            dropped.extend(
                other.filter(|_| !is_expected(document)).map(|found| format!("{} ({found})", document.id)),
            );
            other.is_none()
        });
        if !dropped.is_empty() {
            (self.notice)(&format!(
                "left out what is not in {}: {}",
                language.rules().name,
                some_of(&dropped)
            ));
        }
    }

    fn sentences(&self, documents: &[&Document], language: Language) -> Sentences {
        let mut sentences = Sentences::new(language);
        let add = if self.lines { Sentences::add_lines } else { Sentences::add_text };
        documents.iter().for_each(|document| add(&mut sentences, &document.id, &document.text));
        sentences
    }

    /// The pairs of the bilingual files on either side, and of aligning the other documents if both sides have some.
    pub fn memory(
        &self,
        originals: Input,
        translations: Input,
        source: Language,
        target: Language,
    ) -> Result<Memory, Error> {
        let mut memory = Memory::default();
        let mut seen = HashSet::default();
        let mut monolingual = |input: Input| match input {
            Input::Files(paths) => {
                self.take_pairs(files(&paths)?, [&source, &target], &mut seen, &mut memory).map(Input::Files)
            }
            documents => Ok(documents),
        };
        let (originals, translations) = (monolingual(originals)?, monolingual(translations)?);
        let translations = self.documents(translations, Some(target.code()))?;
        if !translations.is_empty() {
            // Whoever read the originals for their terms has reported what was skipped.
            let originals = Reader { notice: &|_| {}, ..*self }.documents(originals, Some(source.code()))?;
            memory.add(&self.align(&originals, &translations, source, target));
        }
        Ok(memory)
    }

    /// Adds the pairs of the bilingual files that are not yet `seen`, and returns the files in one language.
    fn take_pairs(
        &self,
        files: Vec<PathBuf>,
        [source, target]: [&Language; 2],
        seen: &mut HashSet<PathBuf>,
        memory: &mut Memory,
    ) -> Result<Vec<PathBuf>, Error> {
        let (mut monolingual, mut warnings) = (Vec::new(), Vec::new());
        for file in files {
            if seen.contains(&file) {
                continue;
            }
            let (before, mut has_documents) = (memory.pairs.len(), false);
            for part in parts(std::slice::from_ref(&file), u64::MAX)? {
                let unpaired =
                    read_pairs(&part, source.code(), Some(target.code()), self.options, &mut |pair| {
                        memory.push(&pair.source, &pair.target, &pair.document);
                        ControlFlow::Continue(())
                    })?;
                warnings.extend(unpaired.warnings);
                has_documents |= !unpaired.monolingual.is_empty();
            }
            if memory.pairs.len() == before && has_documents {
                monolingual.push(file);
            } else {
                seen.insert(file);
            }
        }
        self.report("no pairs from", warnings);
        Ok(monolingual)
    }
}
