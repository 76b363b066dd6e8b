//! The one way in which the command and the Python package set a bilingual job up.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use termhood_bilingual::{Bitext, Input, Memory, Reader, Translator};
use termhood_engine::observer::Silent;
use termhood_engine::{Error, Observer, Result};
use termhood_lang::Language;
use termhood_project::Project;
use termhood_read::plumbing::LanguageTag;
use termhood_read::{Document, Options};
use termhood_termbase::Terminology;

use super::aligned::Aligned;

/// How documents in two languages are read.
///
/// ```
/// use termhood::Bilingual;
/// use termhood::export::{Concept, Terminology};
/// use termhood::read::Document;
///
/// let english = vec![Document::new("a", "Check the brake fluid. The brake fluid is old.")];
/// let german = vec![Document::new("a", "Prüfen Sie die Bremsflüssigkeit. Die Bremsflüssigkeit ist alt.")];
/// let mut base = Terminology::new("en", vec![Concept::new("en", "brake fluid")]);
/// Bilingual::new().add_equivalents(&mut base, english, &["de"], vec![german.into()])?;
/// assert_eq!(base.concepts[0].headword("de").unwrap().text, "Bremsflüssigkeit");
/// # Ok::<(), termhood::Error>(())
/// ```
#[derive(Clone)]
pub struct Bilingual {
    options: Options,
    lines: bool,
    observer: Arc<dyn Observer>,
}

impl Default for Bilingual {
    fn default() -> Self {
        Self { options: Options::default(), lines: false, observer: Arc::new(Silent) }
    }
}

impl Bilingual {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// The table column or JSON field that holds the text.
    #[must_use]
    pub fn column(self, name: &str) -> Self {
        Self { options: self.options.column(name), ..self }
    }

    /// Whether a file that cannot be read is an error rather than a notice.
    #[must_use]
    pub fn strict(self, strict: bool) -> Self {
        Self { options: self.options.strict(strict), ..self }
    }

    /// Whether the documents have a sentence on each line, to be left as it is.
    #[must_use]
    pub fn sentences(self, lines: bool) -> Self {
        Self { lines, ..self }
    }

    /// Who hears of notices and progress.
    #[must_use]
    pub fn observer(self, observer: Arc<dyn Observer>) -> Self {
        Self { observer, ..self }
    }

    /// Aligns documents with their translations. A language that is not given is detected.
    pub fn align(
        &self,
        source: impl Into<Input>,
        translation: impl Into<Input>,
        lang: Option<&str>,
        to: Option<&str>,
    ) -> Result<Aligned> {
        let reader = Reader {
            options: &self.options,
            lines: self.lines,
            notice: &|message| self.observer.notice(message),
        };
        let side = |input: Input, code: Option<&str>, flag: &str| {
            refuse_project(&input)?;
            let asked = code.map(Language::new).transpose()?;
            let documents = reader.documents(input, code)?;
            if documents.iter().all(|document| document.text.trim().is_empty()) {
                return Err(Error::EmptyCorpus);
            }
            Ok((asked.map_or_else(|| self.detect(&documents, flag), Ok)?, documents))
        };
        let ((source, originals), (target, translations)) =
            (side(source.into(), lang, "--lang")?, side(translation.into(), to, "--to")?);
        check_direction(source.code(), target.code())?;
        let languages = [&source, &target].map(|language| language.code().to_string());
        self.observer.progress("Aligning sentences", 0, 1);
        let aligned = Aligned {
            alignment: reader.align(&originals, &translations, source, target),
            languages,
            lines: self.lines,
        };
        if aligned.alignment.beads.is_empty() {
            let [source, target] = &aligned.languages;
            let advice = "check --lang and --to, or give each translation its original's file name";
            return Err(Error::Setting(format!(
                "no document in {source} has a translation in {target}; {advice}"
            )));
        }
        self.observer.notice(&aligned.summary());
        Ok(aligned)
    }

    fn detect(&self, documents: &[Document], flag: &str) -> Result<Language> {
        const SAMPLED: usize = 100;
        let sample =
            documents.iter().step_by(documents.len() / SAMPLED + 1).map(|document| document.text.as_str());
        let unknown =
            || Error::Setting(format!("too little running text to detect the language; give {flag}"));
        let language = termhood_lang::detect(sample).ok_or_else(unknown)?;
        self.observer.notice(&format!("detected {} ({flag} {})", language.rules().name, language.code()));
        Ok(language)
    }

    /// Adds each concept's equivalents in the languages `to`.
    ///
    /// They come from the bilingual files of `source` and `translations`, and from aligning the other documents.
    /// With one translation for each language, they go together in order; otherwise each serves every language.
    pub fn add_equivalents(
        &self,
        base: &mut Terminology,
        source: impl Into<Input>,
        to: &[impl AsRef<str>],
        translations: Vec<Input>,
    ) -> Result<()> {
        let source = source.into();
        // A project's concepts come with the equivalents of the translations that it stores.
        let has_language = |code: &str| base.languages()[1..].contains(&tag_in(base, code).as_str());
        let is_stored =
            paths(&source).any(Project::exists) && to.iter().all(|code| has_language(code.as_ref()));
        if to.is_empty() || (is_stored && translations.is_empty()) {
            return Ok(());
        }
        for input in translations.iter().chain([&source]) {
            refuse_project(input)?;
            refuse_pipe(input)?;
        }
        for (number, code) in to.iter().enumerate() {
            let own = if translations.len() == to.len() {
                &translations[number..=number]
            } else {
                &translations[..]
            };
            let memory = self.memory(&base.language, code.as_ref(), source.clone(), join(own)?)?;
            self.translate(base, code.as_ref(), memory)?;
        }
        Ok(())
    }

    fn memory(&self, lang: &str, to: &str, source: Input, translation: Input) -> Result<Memory> {
        let (source_language, target) = (Language::new(lang)?, Language::new(to)?);
        check_direction(source_language.code(), target.code())?;
        self.observer.progress("Reading translations", 0, 1);
        let reader = Reader {
            options: &self.options,
            lines: self.lines,
            notice: &|message| self.observer.notice(message),
        };
        let memory = reader.memory(source, translation, source_language, target)?;
        if memory.pairs.is_empty() {
            return Err(Error::Setting(format!(
                "found no translated segments from {lang} to {to}; give a bilingual file (TMX, XLIFF, PO or a table), \
                 or the translated documents with --translation"
            )));
        }
        Ok(memory)
    }

    fn translate(&self, base: &mut Terminology, to: &str, memory: Memory) -> Result<()> {
        self.observer.progress("Aligning words", 0, 1);
        let bitext = Bitext::learn(memory.pairs, Language::new(&base.language)?, Language::new(to)?);
        let target = tag_in(base, bitext.target_language().code());
        let translator =
            Translator { bitext: &bitext, origins: &memory.origins, source: &base.language, target: &target };
        base.concepts.par_iter_mut().try_for_each(|concept| {
            translator.translate(concept);
            if self.observer.cancelled() { Err(Error::Cancelled) } else { Ok(()) }
        })?;
        if let overlong @ 1.. = bitext.overlong() {
            self.observer.notice(&format!(
                "left out {overlong} segments that are pages long; split them with `termhood align`"
            ));
        }
        let found = base.concepts.iter().filter(|concept| concept.headword(&target).is_some()).count();
        let (concepts, pairs) = (base.concepts.len(), bitext.len());
        self.observer
            .notice(&format!("equivalents in {target}: {found} of {concepts}, from {pairs} segment pairs"));
        if !base.targets.contains(&target) {
            base.targets.push(target);
        }
        Ok(())
    }
}

/// The tag under which a term base already has a language, as it may have `de-DE` for `de`.
fn tag_in(base: &Terminology, code: &str) -> String {
    let asked = LanguageTag::new(code);
    let is_it = |tag: &&str| LanguageTag::new(tag).language() == asked.as_str();
    base.languages().into_iter().skip(1).find(is_it).unwrap_or(code).to_string()
}

fn check_direction(source: &str, target: &str) -> Result<()> {
    if LanguageTag::new(source) == LanguageTag::new(target) {
        return Err(Error::Setting(format!(
            "the documents and the translation are both in {source}; check --lang and --to"
        )));
    }
    Ok(())
}

fn paths(input: &Input) -> impl Iterator<Item = &Path> {
    let paths = if let Input::Files(paths) = input { paths.as_slice() } else { &[] };
    paths.iter().map(|path| path.as_path())
}

fn refuse_project(input: &Input) -> Result<()> {
    paths(input).find(|path| Project::exists(path)).map_or(Ok(()), |project| {
        Err(Error::Project(format!(
            "{}: this is a project; give it translations with `termhood add`, or name the documents themselves",
            project.display()
        )))
    })
}

fn refuse_pipe(input: &Input) -> Result<()> {
    let is_pipe =
        |path: &&Path| path.as_os_str() == "-" || (path.exists() && !path.is_file() && !path.is_dir());
    paths(input).find(is_pipe).map_or(Ok(()), |pipe| {
        Err(Error::Setting(format!(
            "{}: --to reads its sources twice, so save this one to a file first",
            pipe.display()
        )))
    })
}

fn join(inputs: &[Input]) -> Result<Input> {
    match inputs {
        [one] => Ok(one.clone()),
        _ if inputs.iter().all(|input| matches!(input, Input::Files(_))) => {
            Ok(Input::Files(inputs.iter().flat_map(paths).map(Path::to_path_buf).collect()))
        }
        _ => Err(Error::Setting("give one translation for each target language".into())),
    }
}
