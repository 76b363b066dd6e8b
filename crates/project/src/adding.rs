//! Adds documents to a project, in one transaction, and works only on those that are new or changed.

use std::collections::{HashMap, HashSet};
use std::io::BufRead;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use rayon::prelude::*;
use serde::Serialize;
use termhood_engine::corpus::CorpusBuilder;
use termhood_engine::corpus::Gathered;
use termhood_engine::{Error, Result};
use termhood_lang::Language;
use termhood_read::Part;
use xxhash_rust::xxh3::Xxh3;

use crate::database::lock;
use crate::documents::{Batch, Documents, Record, Source, Stored};
use crate::pairing::{Pairing, target_codes};
use crate::paths::Incoming;
use crate::project::Project;
use crate::settings::Settings;
use crate::{paths, sources};

/// Begins the path of a file that came without one.
pub const UPLOADED: &str = "uploaded:";

/// How [`Project::add`] reads documents. The first language and column become the project's settings.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    language: Option<String>,
    column: Option<String>,
    strict: bool,
    to: Vec<String>,
    translations: Vec<PathBuf>,
    /// Whether a file that fails leaves the others to be added.
    each_alone: bool,
}

impl Reading {
    /// The documents' language. It is detected if the project has none yet.
    pub fn language(self, code: &str) -> Self {
        Self { language: Some(code.into()), ..self }
    }

    /// The table column or JSON field that holds the text.
    pub fn column(self, name: &str) -> Self {
        Self { column: Some(name.into()), ..self }
    }

    /// Whether a file that cannot be read is an error rather than a notice.
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// A language to find equivalents in, from the bilingual files among the documents and from any
    /// [`translation`](Self::translation). It may be given several times, and joins the project's settings.
    pub fn to(mut self, code: &str) -> Self {
        self.to.push(code.into());
        self
    }

    /// A file or folder with the documents' translations. With one for each language, they go together in
    /// order; otherwise each serves every language.
    pub fn translation(mut self, source: impl Into<PathBuf>) -> Self {
        self.translations.push(source.into());
        self
    }

    pub(crate) fn each_alone(self) -> Self {
        Self { each_alone: true, ..self }
    }

    fn builder(&self, project: &Project, settings: &Settings, column: Option<&String>) -> CorpusBuilder {
        let builder = project.builder.clone().strict(self.strict);
        let language = settings.language.as_ref().or(self.language.as_ref());
        let builder = language.into_iter().fold(builder, |builder, code| builder.language(code));
        let column = self.column.as_ref().or(column).or(settings.column.as_ref());
        column.into_iter().fold(builder, |builder, name| builder.column(name))
    }
}

/// What [`Project::add`] did, counted in documents.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Added {
    /// Those that the project did not have.
    pub new: u64,
    /// Those whose text was replaced.
    pub changed: u64,
    /// Those that were there already.
    pub unchanged: u64,
    /// Those that are no longer in their file.
    pub removed: u64,
    /// Those of the new and changed that are in another language. They are kept, but give no terms.
    pub left_out: u64,
    /// The likely terms that no earlier document had, best first. Empty for a project's first documents.
    pub new_terms: Vec<String>,
}

/// What became of one [`Incoming`].
#[derive(Clone, Default)]
pub struct Report {
    pub added: Added,
    /// Why none of it was taken.
    pub fault: Option<String>,
}

/// A file that has to be read, and how its documents compare with those that are stored.
struct Comparison<'a> {
    input: &'a Incoming,
    /// Its place among the inputs.
    place: usize,
    source: Source,
    builder: CorpusBuilder,
    /// By digest: the stored records that have not been met again.
    unmet: Mutex<HashMap<i64, Vec<Stored>>>,
    /// The names of the records that were not stored before, and whether each begins its document.
    fresh: Mutex<Vec<(String, bool)>>,
    kept: AtomicU64,
    /// The first reason for which some of it was skipped.
    skipped: Mutex<Option<String>>,
}

pub fn digest(file: &Path) -> Option<i64> {
    let (mut hasher, file) = (Xxh3::new(), std::fs::File::open(file).ok()?);
    let mut input = std::io::BufReader::with_capacity(1 << 18, file);
    loop {
        let block = input.fill_buf().ok()?;
        let length = block.len();
        if length == 0 {
            return Some(hasher.digest() as i64);
        }
        hasher.update(block);
        input.consume(length);
    }
}

impl Project {
    /// Adds files and folders, all of them or none. Every decision is kept.
    ///
    /// A file that was added before is brought up to date. One that has since been deleted stays in the project.
    pub fn add(
        &self,
        sources: impl IntoIterator<Item = impl Into<PathBuf>>,
        reading: &Reading,
    ) -> Result<Added> {
        let sources: Vec<PathBuf> = sources.into_iter().map(Into::into).collect();
        paths::check(&sources)?;
        let files = sources::document_files(&sources, &*self.builder.observer)?;
        self.add_inputs(&files.into_iter().map(Incoming::at).collect::<Vec<_>>(), reading)
            .map(|(added, _)| added)
    }

    pub(crate) fn add_inputs(&self, inputs: &[Incoming], reading: &Reading) -> Result<(Added, Vec<Report>)> {
        let documents = Documents::open(&self.folder)?;
        documents.begin_writing()?;
        let settings = self.settings()?;
        settings.check_language(&self.folder, reading.language.as_deref())?;
        let builder = reading.builder(self, &settings, None);
        let files = || inputs.iter().map(|input| input.file.clone()).collect::<Vec<_>>();
        let language = Arc::new(builder.choose_language(|| builder.sample(&files()))?);
        let before = documents.batches()?;
        // Swept now rather than at the end, so that the shards that a reader has open outlive one addition.
        documents.sweep(&before, &language);

        let (mut added, mut reports) = (Added::default(), vec![Report::default(); inputs.len()]);
        let mut gathered = Gathered::default();
        documents.attempt()?;
        let comparisons = loop {
            let comparisons = self.compare(&documents, inputs, reading, &settings, &mut reports)?;
            let outcomes =
                self.store(&documents, &comparisons, before.last().map_or(1, |batch| batch.id + 1))?;
            let mut has_failed = false;
            for (place, outcome) in outcomes {
                match outcome {
                    Ok(notices) => gathered.notices.extend(notices),
                    Err(Error::Read(error)) if reading.each_alone => {
                        let Incoming { file, name, .. } = &inputs[place];
                        reports[place].fault =
                            Some(error.to_string().replace(&*file.to_string_lossy(), name));
                        has_failed = true;
                    }
                    Err(error) => return Err(error),
                }
            }
            if !has_failed {
                break comparisons;
            }
            // Part of a broken file may have been stored, so the others are read again without it.
            gathered.notices.clear();
            documents.abandon()?;
        };
        let fresh = documents.batches()?.split_off(before.len());
        let (tokens, left_out) = self.annotate(&documents, &fresh, &language)?;
        added.left_out = left_out.len() as u64;
        gathered.notices.extend(left_out);
        // Only its notices, and its refusal of a first addition without text, are wanted of this corpus.
        gathered.size.tokens = tokens + before.len() as u64;
        builder.finish(language.clone(), gathered)?;

        let mut new_candidates = Vec::new();
        if !before.is_empty() && tokens > 0 {
            (new_candidates, added.new_terms) = self.new_terms(&documents, &before, &fresh, &language)?;
        }
        for comparison in &comparisons {
            comparison.settle(&documents, &mut reports[comparison.place])?;
        }
        for Report { added: own, .. } in &reports {
            added.new += own.new;
            added.changed += own.changed;
            added.unchanged += own.unchanged;
            added.removed += own.removed;
        }
        let thinned = documents
            .batches()?
            .into_iter()
            .filter(|batch| !before.contains(batch) && !fresh.contains(batch));
        let thinned: Vec<Batch> = thinned.collect();
        self.annotate(&documents, &thinned, &language)?;
        // Unless languages are asked for, only the files that have changed can give other pairs.
        let paired = match reading.to.is_empty() && reading.translations.is_empty() {
            true => comparisons.iter().map(|comparison| comparison.input).collect(),
            false => Vec::from_iter(inputs),
        };
        let (options, observer) = (&builder.annotation.options, &*self.builder.observer);
        let pairing = Pairing { documents: &documents, options, observer, source: language.code() };
        let has_new_pairs = self.pair(&pairing, &paired, reading, &settings)?;
        if !fresh.is_empty() || added.removed + added.changed > 0 || has_new_pairs {
            documents.note_addition(&new_candidates)?;
        }
        if settings.language.is_none() {
            Settings::set(&self.folder, "language", language.code().into())?;
        }
        if let (true, None, Some(column)) = (before.is_empty(), &settings.column, &reading.column) {
            Settings::set(&self.folder, "column", column.as_str().into())?;
        }
        documents.commit().map(|()| (added, reports))
    }

    /// Stores the pairs of some files in each target language, and returns whether any pair or language is new.
    fn pair(
        &self,
        pairing: &Pairing,
        files: &[&Incoming],
        reading: &Reading,
        settings: &Settings,
    ) -> Result<bool> {
        let (asked, mut known) =
            (target_codes(pairing.source, &reading.to)?, target_codes(pairing.source, &settings.to)?);
        let targets = if asked.is_empty() { known.clone() } else { asked };
        if targets.is_empty() && !reading.translations.is_empty() {
            return Err(Error::Setting("say which language the translation is in, with --to".into()));
        }
        let mut is_new = false;
        for (place, target) in targets.iter().enumerate().filter(|_| !files.is_empty()) {
            let all = &reading.translations[..];
            let (pairs, has_new) = pairing.store(
                files,
                if all.len() == targets.len() { &all[place..=place] } else { all },
                target,
            )?;
            is_new |= has_new;
            if pairs > 0 {
                pairing.observer.notice(&format!("segment pairs in {target}: {pairs}"));
            } else if !reading.to.is_empty() {
                pairing.observer.notice(&format!(
                    "found no segments translated into {target}, so no equivalents are proposed; give a bilingual file, or the \
                     translated documents with --translation"
                ));
            }
        }
        let before = known.len();
        targets.into_iter().for_each(|target| known.extend((!known.contains(&target)).then_some(target)));
        if known.len() > before {
            Settings::set(&self.folder, "to", known.clone().into())?;
        }
        Ok(is_new || known.len() > before)
    }

    /// The inputs whose bytes are not in the project yet.
    fn compare<'a>(
        &self,
        documents: &Documents,
        inputs: &'a [Incoming],
        reading: &Reading,
        settings: &Settings,
        reports: &mut [Report],
    ) -> Result<Vec<Comparison<'a>>> {
        let known = documents.sources()?;
        let mut by_digest = HashMap::<i64, Vec<&String>>::new();
        for (path, source) in &known {
            source.digest.into_iter().for_each(|digest| by_digest.entry(digest).or_default().push(path));
        }
        let mut last_id = known.values().map(|source| source.id).max().unwrap_or(0);
        let digests: Vec<Option<i64>> = inputs.par_iter().map(|input| digest(&input.file)).collect();
        let mut comparisons = Vec::new();
        for (place, (input, digest)) in inputs.iter().zip(digests).enumerate() {
            if reports[place].fault.is_some() {
                continue;
            }
            let is_upload = input.identity.starts_with(UPLOADED);
            // The same bytes under another path are the same file if it has moved, or is uploaded again.
            let mut moved = || {
                let paths = by_digest.get_mut(&digest?)?;
                let at = paths.iter().position(|path| is_upload || !Path::new(path).exists())?;
                Some(&known[paths.swap_remove(at)])
            };
            let earlier = known.get(&input.identity).or_else(&mut moved);
            let source = earlier.cloned().unwrap_or_else(|| {
                last_id += 1;
                Source { id: last_id, name: input.name.clone(), digest: None, column: None, has_marks: true }
            });
            let stored = documents.stored(source.id)?;
            let column = reading.column.clone().or(source.column.clone());
            if digest.is_some() && digest == source.digest && column == source.column && source.has_marks {
                reports[place].added.unchanged = documents.count(source.id)?;
                if !is_upload && !known.contains_key(&input.identity) {
                    documents.save_source(&input.identity, &source)?;
                }
                continue;
            }
            comparisons.push(Comparison {
                input,
                place,
                builder: reading.builder(self, settings, column.as_ref()),
                source: Source { digest, column, has_marks: true, ..source },
                unmet: Mutex::new(stored),
                fresh: Mutex::default(),
                kept: AtomicU64::new(0),
                skipped: Mutex::default(),
            });
        }
        Ok(comparisons)
    }

    /// Reads the files, and stores their new records in batches from `first_batch` on. Returns the notices or
    /// the fault of each part of a file, with that file's place among the inputs.
    fn store(
        &self,
        documents: &Documents,
        comparisons: &[Comparison],
        first_batch: i64,
    ) -> Result<Vec<(usize, Result<Vec<String>>)>> {
        let (observer, batch_bytes) = (&self.builder.observer, self.builder.annotation.shard_bytes);
        let mut parts: Vec<(&Comparison, Part)> = Vec::new();
        for comparison in comparisons {
            let own = termhood_read::parts(std::slice::from_ref(&comparison.input.file), batch_bytes as u64)?;
            parts.extend(own.into_iter().map(|part| (comparison, part)));
        }
        let (total, done) = (parts.iter().map(|(_, part)| part.bytes()).sum(), AtomicU64::new(0));
        let filling = Mutex::new((first_batch, 0));
        let read = |(comparison, part): &(&Comparison, Part)| {
            let path = comparison.input.file.to_string_lossy();
            let notices = comparison.builder.annotation.read(part, |batch| {
                let is_upload = comparison.input.identity.starts_with(UPLOADED);
                for (mut document, piece) in batch {
                    // An upload without text is reported as such, rather than counted as a document.
                    if is_upload && piece.is_none() && document.text.trim().is_empty() {
                        continue;
                    }
                    if let Some(rest) = document.id.strip_prefix(&*path) {
                        document.id = format!("{}{rest}", comparison.source.name);
                    }
                    let record = Record::new(document, piece);
                    if comparison.is_fresh(&record) {
                        let (batch, bytes) = &mut *lock(&filling);
                        if *bytes >= batch_bytes {
                            (*batch, *bytes) = (*batch + 1, 0);
                        }
                        *bytes += record.text.len() + 64;
                        documents.insert(comparison.source.id, *batch, &record)?;
                    }
                }
                if observer.cancelled() { Err(Error::Cancelled) } else { Ok(()) }
            })?;
            let notices: Vec<String> =
                notices.iter().map(|notice| notice.replace(&*path, &comparison.input.name)).collect();
            notices
                .first()
                .into_iter()
                .for_each(|first| _ = lock(&comparison.skipped).get_or_insert(first.clone()));
            observer.progress("Reading", done.fetch_add(part.bytes(), Relaxed) + part.bytes(), total);
            Ok(notices)
        };
        Ok(parts.par_iter().with_max_len(1).map(|part| (part.0.place, read(part))).collect())
    }

    /// Puts the batches' shards in the cache. Returns their number of tokens, and a notice for each document
    /// that they leave out.
    fn annotate(
        &self,
        documents: &Documents,
        batches: &[Batch],
        language: &Language,
    ) -> Result<(u64, HashSet<String>)> {
        let (observer, done, notices) =
            (&self.builder.observer, AtomicU64::new(0), Mutex::new(HashSet::new()));
        let annotate = |&batch: &Batch| {
            if observer.cancelled() {
                return Err(Error::Cancelled);
            }
            let (shard, left_out) = documents.annotate(batch, language)?;
            lock(&notices).extend(left_out);
            documents.keep(batch, language, &shard)?;
            observer.progress("Tagging", done.fetch_add(1, Relaxed) + 1, batches.len() as u64);
            Ok(shard.size().tokens)
        };
        let tokens = batches.par_iter().with_max_len(1).map(annotate).sum::<Result<u64>>()?;
        Ok((tokens, std::mem::take(&mut *lock(&notices))))
    }

    /// The candidates of the `fresh` batches that occur in none of the `old`, and the likely terms among them.
    fn new_terms(
        &self,
        documents: &Documents,
        old: &[Batch],
        fresh: &[Batch],
        language: &Arc<Language>,
    ) -> Result<(Vec<String>, Vec<String>)> {
        let ranking = self.extractor()?.extract(&documents.corpus(
            fresh,
            language.clone(),
            &self.silent().builder,
        )?)?;
        let seen: Vec<AtomicBool> = (0..ranking.candidates.len()).map(|_| AtomicBool::new(false)).collect();
        old.par_iter().with_max_len(1).try_for_each(|&batch| {
            let (shard, _) = documents.shard(batch, language)?;
            let mut matching = ranking.candidates.matcher.in_shard(&shard);
            let see = |term: u32| {
                // Writing only once keeps the threads off each other's cache lines.
                if !seen[term as usize].load(Relaxed) {
                    seen[term as usize].store(true, Relaxed);
                }
            };
            shard.all_sentences().for_each(|sentence| matching.find(&sentence, |term, _| see(term)));
            Ok::<(), Error>(())
        })?;
        let unseen = |length: usize| {
            let terms = ranking.all().take(length).filter(|term| !seen[term.id].load(Relaxed));
            terms.map(|term| term.text().to_string()).collect()
        };
        Ok((unseen(ranking.len()), unseen(ranking.believed().len())))
    }
}

impl Comparison<'_> {
    fn is_fresh(&self, record: &Record) -> bool {
        let is_first = record.offset.unwrap_or(0) == 0;
        let met = lock(&self.unmet).get_mut(&record.digest).and_then(Vec::pop).is_some();
        if met {
            self.kept.fetch_add(is_first.into(), Relaxed);
        } else {
            lock(&self.fresh).push((record.name.clone(), is_first));
        }
        !met
    }

    /// Removes the records that the file no longer has, and counts what became of its documents.
    fn settle(&self, documents: &Documents, Report { added, fault }: &mut Report) -> Result<()> {
        let (unmet, fresh, kept) = (lock(&self.unmet), lock(&self.fresh), self.kept.load(Relaxed));
        // A file that cannot be read now keeps the text that it had, and is tried again next time.
        if fresh.is_empty() && kept == 0 {
            fault.clone_from(&lock(&self.skipped));
            // An empty upload must not wipe its namesake either.
            if fault.is_some() || self.input.identity.starts_with(UPLOADED) || unmet.is_empty() {
                return Ok(());
            }
        }
        let gone: Vec<&Stored> = unmet.values().flatten().collect();
        gone.iter().try_for_each(|record| documents.remove(record.id))?;
        let pieces = fresh.iter().map(|(name, first)| (name, *first, true));
        let pieces = pieces.chain(gone.iter().map(|record| (&record.name, record.is_first, false)));
        // By name: how many documents begin among the gone records, and among the fresh.
        let (mut begun, mut altered) = (HashMap::<&String, [u64; 2]>::new(), HashSet::new());
        for (name, is_first, is_fresh) in pieces {
            if is_first {
                begun.entry(name).or_default()[usize::from(is_fresh)] += 1;
            } else {
                altered.insert(name);
            }
        }
        let altered_within = altered.iter().filter(|name| !begun.contains_key(**name)).count() as u64;
        added.changed += altered_within;
        added.unchanged += kept.saturating_sub(altered_within);
        for [gone, fresh] in begun.into_values() {
            added.changed += gone.min(fresh);
            added.new += fresh.saturating_sub(gone);
            added.removed += gone.saturating_sub(fresh);
        }
        documents.save_source(&self.input.identity, &self.source)
    }
}
