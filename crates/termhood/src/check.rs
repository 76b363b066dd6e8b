//! Sets up a check of documents and translations.

use std::path::{Path, PathBuf};

use termhood_engine::check::{self, Rules, Segment, Sources};
use termhood_engine::ranking::{Measure, Settings};
use termhood_engine::{Error, Observer, Result};
use termhood_lang::Language;
use termhood_project::{Corpus, CorpusBuilder, Project, Selection};
use termhood_read::Options;
use termhood_read::plumbing::LanguageTag;
use termhood_termbase::list::{ListKind, UNKNOWN_LANGUAGE, read_base};
use termhood_termbase::{Finding, Format, Report, Terminology};

use crate::job::Job;

/// Translations that are enough to tell their language by.
const SAMPLED_SEGMENTS: usize = 500;

/// A check against a term base or, without one, of where a text disagrees with itself.
///
/// ```
/// use termhood::{Check, Corpus};
///
/// let text = "Tick the check box. Clear the check box. The checkbox is grey.";
/// let report = Check::new().of_corpus(&Corpus::builder().language("en").texts([text])?)?;
/// assert_eq!(report.findings[0].text.found, "checkbox");
/// # Ok::<(), termhood::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Check {
    base: Option<PathBuf>,
    target: Option<String>,
}

impl Check {
    /// A check without a term base.
    pub fn new() -> Self {
        Self::default()
    }

    /// The term base: a list, workbook, TBX, MultiTerm or SKOS file, or a project's folder.
    #[must_use]
    pub fn base(self, path: impl Into<PathBuf>) -> Self {
        Self { base: Some(path.into()), ..self }
    }

    /// The language of the translations. By default, each file's first after the source language.
    #[must_use]
    pub fn to(self, language: &str) -> Self {
        Self { target: Some(language.to_owned()), ..self }
    }

    /// Checks files and folders of documents and of translations, or one project's documents.
    pub fn of_files(&self, builder: &CorpusBuilder, sources: &[PathBuf]) -> Result<Report> {
        let reading = builder.engine();
        let observer = &*reading.observer;
        let documents_only = || self.of_documents(&builder.read(sources)?, reading.asked_language());
        if sources.iter().any(Project::exists) {
            return documents_only();
        }
        let files = self.without_base(builder.files(sources)?);
        // A pipe can be read only once, so it is taken for what the flags suggest.
        if !files.iter().all(|file| file.is_file()) {
            if self.target.is_none() {
                return documents_only();
            } else if reading.asked_language().is_none() {
                return Err(Error::Setting("translations from a pipe need --lang as well as --to".into()));
            }
        }
        let detected =
            || reading.choose_language(|| reading.sample(&files)).map(|language| language.code().to_owned());
        let tag = reading.asked_language().map_or_else(detected, |tag| Ok(tag.to_owned()))?;
        let found = Sources::read(&files, &tag, self.target.as_deref(), &reading.annotation.options)?;
        found.notices.iter().for_each(|notice| observer.notice(notice));
        if found.segments.is_empty() {
            self.refuse_target()?;
        }

        let base = self.read_base(&tag, observer)?;
        let mut findings = Vec::new();
        for (stated, segments) in &found.segments {
            let target = target_tag(stated, segments, base.as_ref())?;
            findings.extend(match &base {
                Some(base) => segments_against(base, segments, &tag, &target, observer)?,
                None => check::within_segments(reading, segments, &tag, &target)?,
            });
        }
        if !found.documents.is_empty() {
            match builder.clone().language(&tag).read(found.documents) {
                Err(Error::EmptyCorpus) if !found.segments.is_empty() => {}
                corpus => findings.extend(documents(&corpus?, &tag, base.as_ref())?),
            }
        } else if found.segments.is_empty() {
            return Err(Error::EmptyCorpus);
        }
        Ok(Report::new(findings))
    }

    /// Checks documents that have been read.
    pub fn of_corpus(&self, corpus: &Corpus) -> Result<Report> {
        self.of_documents(corpus, None)
    }

    fn of_documents(&self, corpus: &Corpus, tag: Option<&str>) -> Result<Report> {
        self.refuse_target()?;
        let tag = tag.unwrap_or(corpus.language());
        Ok(Report::new(documents(corpus, tag, self.read_base(tag, &*corpus.observer)?.as_ref())?))
    }

    /// A check that was asked to look at translations must not pass because it found none.
    fn refuse_target(&self) -> Result<()> {
        self.target.as_ref().map_or(Ok(()), |target| {
            Err(Error::Setting(format!(
                "the sources have no segments translated into {target}; give TMX, XLIFF or PO files or a table, \
                 or pair documents with `termhood align` first"
            )))
        })
    }

    /// A term base in the folder that is checked is no text to check.
    fn without_base(&self, mut files: Vec<PathBuf>) -> Vec<PathBuf> {
        if let Some(base) = self.base.as_ref().and_then(|base| base.canonicalize().ok()) {
            files.retain(|file| {
                file.file_name() != base.file_name() || file.canonicalize().is_ok_and(|file| file != base)
            });
        }
        files
    }

    fn read_base(&self, tag: &str, observer: &dyn Observer) -> Result<Option<Terminology>> {
        let Some(path) = &self.base else { return Ok(None) };
        let base = if path.is_dir() { of_project(path, tag)? } else { of_file(path, tag, observer)? };
        if base.concepts.is_empty() {
            return Err(Error::Examples(format!("{}: the term base has no terms", path.display())));
        }
        Ok(Some(base))
    }
}

fn of_project(folder: &Path, tag: &str) -> Result<Terminology> {
    let base = Project::open(folder)?.export(Selection::Accepted, Format::Tbx2)?.to_terminology();
    let (wanted, languages) = (LanguageTag::new(tag), base.languages());
    if !languages.iter().any(|language| LanguageTag::new(language).is_same_language(&wanted)) {
        let (folder, languages) = (folder.display(), languages.join(", "));
        return Err(Error::Setting(format!(
            "{folder}: the project has no terms in {tag} (found: {languages}); choose one with --lang"
        )));
    }
    Ok(base)
}

fn of_file(path: &Path, tag: &str, observer: &dyn Observer) -> Result<Terminology> {
    let listed = read_base(path, ListKind::Base, &Options::default().language(tag))?;
    if !listed.ignored.is_empty() {
        observer.notice(&format!("{}: not used: {}", path.display(), listed.ignored.join(", ")));
    }
    Ok(listed.into_terminology())
}

/// For a table that does not name the language of its translations: the base's only other one, or else a guess.
fn target_tag(stated: &str, segments: &[Segment], base: Option<&Terminology>) -> Result<String> {
    if !stated.is_empty() {
        return Ok(stated.to_owned());
    }
    if let Some([_, only]) = base.map(Terminology::languages).as_deref()
        && *only != UNKNOWN_LANGUAGE
    {
        return Ok((*only).to_owned());
    }
    let detected =
        termhood_lang::detect(segments.iter().take(SAMPLED_SEGMENTS).map(|segment| segment.target.as_str()));
    detected.map(|language| language.code().to_owned()).ok_or_else(|| {
        Error::Setting(format!(
            "{}: the language of its translations is not stated; name it with --to",
            segments[0].document
        ))
    })
}

fn segments_against(
    base: &Terminology,
    segments: &[Segment],
    source: &str,
    target: &str,
    observer: &dyn Observer,
) -> Result<Vec<Finding>> {
    let languages = (Language::new(source)?, Language::new(target)?);
    let rules = Rules::new(base, (&languages.0, source), Some((&languages.1, target)));
    if !rules.has_equivalents() {
        observer.notice(&format!(
            "the term base has no terms in {target}, so the translations into it are not checked"
        ));
    }
    Ok(rules.check_segments(segments))
}

fn documents(corpus: &Corpus, tag: &str, base: Option<&Terminology>) -> Result<Vec<Finding>> {
    let Some(base) = base else {
        return check::within_documents(
            corpus,
            &Job::new(corpus, Settings::default())?.rank(Measure::Learned)?,
        );
    };
    let rules = Rules::new(base, (&corpus.language, tag), None);
    if !rules.forbids_terms() {
        corpus.notice(format!(
            "the term base deprecates no term in {tag}, so documents in one language cannot break it; \
             without --base, their spellings and synonyms are checked"
        ));
    }
    rules.check_documents(corpus)
}
