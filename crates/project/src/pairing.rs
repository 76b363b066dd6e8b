//! Stores the segment pairs of bilingual files, and of documents aligned with their translations.

use std::collections::BTreeMap;
use std::path::PathBuf;

use termhood_bilingual::{Input, Memory, Reader};
use termhood_engine::{Error, Observer, Result};
use termhood_lang::Language;
use termhood_read::Options;

use crate::documents::{Documents, Source};
use crate::paths::{self, Incoming};

/// How the pairs of one addition are read.
pub struct Pairing<'a> {
    pub documents: &'a Documents,
    pub options: &'a Options,
    pub observer: &'a dyn Observer,
    /// The code of the documents' language.
    pub source: &'a str,
}

/// The codes of some target languages, checked.
pub fn target_codes(source: &str, targets: &[String]) -> Result<Vec<String>> {
    let code = |target: &String| match Language::new(target)?.code() {
        code if code == source => Err(Error::Setting(format!(
            "the documents and the translation are both in {code}; check --lang and --to"
        ))),
        code => Ok(code.to_string()),
    };
    targets.iter().map(code).collect()
}

/// The pairs of each file, by its place. A document's name begins with its file's path.
fn by_file<'m>(memory: &'m Memory, files: &[&Incoming]) -> BTreeMap<usize, Vec<(&'m str, &'m str)>> {
    let (mut pairs, mut last) = (BTreeMap::<usize, Vec<_>>::new(), ("", 0));
    for number in 0..memory.pairs.len() {
        let document = memory.origins.document(number);
        if document != last.0 {
            let holds = |place: &usize| document.starts_with(&*files[*place].file.to_string_lossy());
            let place =
                (0..files.len()).filter(holds).max_by_key(|&place| files[place].file.as_os_str().len());
            last = (document, place.unwrap_or(files.len() - 1));
        }
        pairs.entry(last.1).or_default().push(memory.pairs.get(number));
    }
    pairs
}

impl Pairing<'_> {
    /// Replaces the pairs in `target` of each file that gives some. Returns how many they are, and whether
    /// any is new.
    pub fn store(
        &self,
        originals: &[&Incoming],
        translations: &[PathBuf],
        target: &str,
    ) -> Result<(usize, bool)> {
        paths::check(translations)?;
        let translations: Vec<Incoming> =
            termhood_read::files(translations)?.into_iter().map(Incoming::at).collect();
        let translations: Vec<&Incoming> = translations.iter().collect();
        let input = |files: &[&Incoming]| Input::Files(files.iter().map(|file| file.file.clone()).collect());
        let reader =
            Reader { options: self.options, lines: false, notice: &|message| self.observer.notice(message) };
        let memory = reader.memory(
            input(originals),
            input(&translations),
            Language::new(self.source)?,
            Language::new(target)?,
        )?;

        let (files, mut known, mut is_new) =
            ([originals, &translations].concat(), self.documents.sources()?, false);
        for (place, pairs) in by_file(&memory, &files) {
            let Incoming { identity, name, .. } = files[place];
            if !known.contains_key(identity) {
                let id = known.values().map(|source| source.id).max().unwrap_or(0) + 1;
                let source = Source { id, name: name.clone(), digest: None, column: None, has_marks: true };
                self.documents.save_source(identity, &source)?;
                known.insert(identity.clone(), source);
            }
            is_new |= self.documents.replace_pairs(known[identity].id, target, &pairs)?;
        }
        Ok((memory.pairs.len(), is_new))
    }
}
