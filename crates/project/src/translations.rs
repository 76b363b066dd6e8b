//! A project's segment pairs, and what they say of a concept in each other language.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use indexmap::IndexSet;
use rayon::prelude::*;
use serde::Serialize;
use termhood_bilingual::{Bitext, Memory, Origins, Translations as Found, Translator};
use termhood_engine::Result;
use termhood_engine::text::{one_line, widen};
use termhood_lang::{Language, lower};
use termhood_read::plumbing::LanguageTag;
use termhood_termbase::{Concept, Origin};

use crate::database::lock;
use crate::documents::Documents;
use crate::project::Project;

const PROPOSED: usize = 5;
const PAIRS: usize = 12;
/// Characters on each side of the term, in a segment that is longer.
const WIDTH: usize = 160;

#[derive(Serialize)]
struct Equivalent {
    text: String,
    /// Nothing while it is only proposed.
    status: Option<&'static str>,
    confidence: Option<f32>,
    count: Option<usize>,
}

/// A segment and its translation: on each side the text before the term, the term, and the text after it.
#[derive(Serialize)]
struct Pair {
    source: [String; 3],
    target: [String; 3],
}

/// A concept in one other language.
#[derive(Serialize)]
pub struct Rendering {
    language: String,
    equivalents: Vec<Equivalent>,
    pairs: Vec<Pair>,
}

struct Learned {
    bitext: Bitext,
    origins: Origins,
}

struct Target {
    code: String,
    /// Learned when it is first needed, since deciding and counting do without.
    learned: Mutex<Option<Arc<Learned>>>,
}

pub struct Translations {
    folder: PathBuf,
    source: String,
    targets: Vec<Target>,
}

/// The tag under which a concept has a language, as it may have `de-DE` for `de`.
fn tag_in<'a>(concept: &'a Concept, source: &str, code: &'a str) -> &'a str {
    let mut tags = concept.terms.iter().map(|term| term.language.as_str()).filter(|&tag| tag != source);
    tags.find(|&tag| tag == code || LanguageTag::new(tag).language() == code).unwrap_or(code)
}

fn around(text: &str, span: &Range<usize>) -> [String; 3] {
    let window = widen(text, span, WIDTH);
    [window.start..span.start, span.clone(), span.end..window.end].map(|part| one_line(&text[part]))
}

/// The surest pair of each equivalent, then the second surest of each, and so on.
fn evidence(bitext: &Bitext, found: &Found) -> Vec<Pair> {
    let shown = &found.equivalents[..found.equivalents.len().min(PROPOSED)];
    let places =
        (0..PAIRS).flat_map(|rank| shown.iter().filter_map(move |equivalent| equivalent.places.get(rank)));
    let pair = |place: &termhood_bilingual::Place| {
        let (source, target) = bitext.pair(place.pair);
        Pair { source: around(source, &place.source), target: around(target, &place.target) }
    };
    places.take(PAIRS).map(pair).collect()
}

impl Rendering {
    fn of_marked(concept: &Concept, language: &str) -> Self {
        let marked = concept.terms_in(language).filter(|term| term.origin == Origin::Confirmed);
        let equivalents = marked.map(|term| Equivalent {
            text: term.text.clone(),
            status: Some(term.status.name()),
            confidence: None,
            count: None,
        });
        Self { language: language.into(), equivalents: equivalents.collect(), pairs: Vec::new() }
    }

    fn add_proposals(&mut self, bitext: &Bitext, found: &Found) {
        for proposed in found.equivalents.iter().take(PROPOSED) {
            let (text, count) = (proposed.text.clone(), Some(proposed.places.len()));
            match self.equivalents.iter_mut().find(|known| lower(&known.text) == lower(&text)) {
                Some(known) => known.count = count,
                None => self.equivalents.push(Equivalent {
                    text,
                    status: None,
                    confidence: Some(proposed.confidence),
                    count,
                }),
            }
        }
        self.pairs = evidence(bitext, found);
    }
}

impl Translations {
    pub fn of(project: &Project) -> Result<Self> {
        let source = project.language()?.code().to_string();
        let codes = crate::pairing::target_codes(&source, &project.settings()?.to)?;
        let targets = codes.into_iter().map(|code| Target { code, learned: Mutex::default() }).collect();
        Ok(Self { folder: project.folder.clone(), source, targets })
    }

    fn learned(&self, target: &Target) -> Result<Arc<Learned>> {
        let mut slot = lock(&target.learned);
        if let Some(learned) = &*slot {
            return Ok(learned.clone());
        }
        let mut memory = Memory::default();
        Documents::open(&self.folder)?
            .for_each_pair(&target.code, |text, translation, file| memory.push(text, translation, file))?;
        let bitext = Bitext::learn(memory.pairs, Language::new(&self.source)?, Language::new(&target.code)?);
        Ok(slot.insert(Arc::new(Learned { bitext, origins: memory.origins })).clone())
    }

    fn translator<'a>(&'a self, learned: &'a Learned, target: &'a str) -> Translator<'a> {
        Translator { bitext: &learned.bitext, origins: &learned.origins, source: &self.source, target }
    }

    /// A concept in each of the project's languages, and in any other that it has terms in.
    pub fn renderings(&self, concept: &Concept) -> Result<Vec<Rendering>> {
        let mut renderings = Vec::new();
        let mut others: IndexSet<&str> = concept.terms.iter().map(|term| term.language.as_str()).collect();
        others.shift_remove(self.source.as_str());
        for target in &self.targets {
            let (learned, tag) = (self.learned(target)?, tag_in(concept, &self.source, &target.code));
            let mut rendering = Rendering::of_marked(concept, tag);
            rendering.add_proposals(&learned.bitext, &self.translator(&learned, tag).translations(concept));
            renderings.push(rendering);
            others.shift_remove(tag);
        }
        renderings.extend(others.into_iter().map(|language| Rendering::of_marked(concept, language)));
        Ok(renderings)
    }

    /// Proposes equivalents wherever no person has allowed one. Returns the tags of the project's languages.
    pub fn propose(&self, concepts: &mut [Concept]) -> Result<Vec<String>> {
        let mut tags = Vec::new();
        for target in &self.targets {
            let mut used = concepts.iter().map(|concept| tag_in(concept, &self.source, &target.code));
            let tag = used.find(|&tag| tag != target.code).unwrap_or(&target.code).to_string();
            let learned = self.learned(target)?;
            concepts.par_iter_mut().for_each(|concept| {
                // One language gets one column, whichever of its tags a term was confirmed under.
                concept
                    .terms
                    .iter_mut()
                    .filter(|term| term.language == target.code)
                    .for_each(|term| term.language.clone_from(&tag));
                if concept.headword(&tag).is_none() {
                    self.translator(&learned, &tag).translate(concept);
                }
            });
            tags.push(tag);
        }
        Ok(tags)
    }
}
