//! Treebanks in CoNLL-U, brought into line with the tokeniser and with each other.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use termhood_lang::models::normalise;
use termhood_lang::{Error, Gender, Language, Tag};

use super::files::read;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Treebank {
    pub name: String,
    /// Globs under the data folder. With `lists`, `{}` stands for each line of those files.
    files: Vec<String>,
    #[serde(default)]
    lists: Vec<String>,
    /// Its UPOS column is a plain mapping of Penn tags, without AUX or SCONJ.
    #[serde(default)]
    penn_tags: bool,
    #[serde(default)]
    pub skip_lemmas: bool,
    /// How often a sentence is seen in an epoch, on average.
    #[serde(default = "once")]
    pub weight: f32,
}

fn once() -> f32 {
    1.0
}

#[derive(Clone)]
pub(super) struct Word {
    pub form: String,
    pub lemma: String,
    pub tag: Tag,
    pub gender: Option<Gender>,
    pub space_after: bool,
}

pub(super) type Sentence = Vec<Word>;

impl Treebank {
    fn paths(&self, root: &Path) -> Result<Vec<PathBuf>, Error> {
        let mut patterns = self.files.clone();
        if !self.lists.is_empty() {
            let lines = self
                .lists
                .iter()
                .map(|list| read(&root.join(list)))
                .collect::<Result<Vec<_>, _>>()?
                .join("\n");
            let named = |line| self.files.iter().map(move |pattern| pattern.replace("{}", line));
            patterns = lines.split_whitespace().flat_map(named).collect();
        }
        let mut paths = Vec::new();
        for pattern in patterns.iter().map(|pattern| root.join(pattern)) {
            let before = paths.len();
            paths.extend(
                glob::glob(&pattern.to_string_lossy()).map_err(|e| Error::file(&pattern, e))?.flatten(),
            );
            if paths.len() == before {
                return Err(Error::file(pattern, "no such treebank file"));
            }
        }
        Ok(paths)
    }

    pub fn read(&self, root: &Path) -> Result<Vec<Sentence>, Error> {
        let mut sentences = vec![Sentence::new()];
        for path in self.paths(root)? {
            // A contraction without an apostrophe (du, im) is one token to the tokeniser, tagged as its first word.
            let mut contraction: Option<(&str, &str)> = None;
            let text = read(&path)?;
            for (number, line) in text.lines().enumerate().filter(|(_, line)| !line.starts_with('#')) {
                if line.trim().is_empty() {
                    sentences.push(Sentence::new());
                    continue;
                }
                let fault = |reason| Error::file(&path, format!("line {}: {reason}", number + 1));
                let fields: Vec<&str> = line.split('\t').collect();
                let &[id, mut written, lemma, upos, xpos, features, _, relation, _, misc] = &fields[..]
                else {
                    return Err(fault("CoNLL-U has ten fields, separated by tabs"));
                };
                if let Some((_, last)) = id.split_once('-') {
                    contraction = (!written.contains(['\'', '’'])).then_some((written, last));
                    continue;
                }
                if let Some((whole, last)) = contraction {
                    contraction = (id != last).then_some(("", last));
                    written = whole;
                }
                if id.contains('.') || written.is_empty() {
                    continue;
                }
                let tag = Tag::from_name(upos).ok_or_else(|| fault("the fourth field is not a UPOS tag"))?;
                let tag = if self.penn_tags { from_penn(tag, xpos, lemma, relation) } else { tag };
                let mut form = String::new();
                normalise(written, &mut form);
                // Some treebanks mark the parts of a compound in its lemma.
                let lemma = if written.contains('_') { lemma.to_string() } else { lemma.replace('_', "") };
                let word = Word {
                    form,
                    lemma,
                    tag,
                    gender: gender(features),
                    space_after: !misc.contains("SpaceAfter=No"),
                };
                sentences.last_mut().into_iter().for_each(|sentence| sentence.push(word.clone()));
            }
            sentences.push(Sentence::new());
        }
        sentences.retain(|sentence| !sentence.is_empty());
        Ok(sentences)
    }
}

fn gender(features: &str) -> Option<Gender> {
    match features.split('|').find_map(|feature| feature.strip_prefix("Gender="))? {
        "Masc" => Some(Gender::Masculine),
        "Fem" => Some(Gender::Feminine),
        "Neut" => Some(Gender::Neuter),
        "Com" => Some(Gender::Common),
        _ => None,
    }
}

/// The tag that the Universal Dependencies guidelines give a word with this Penn tag and relation.
fn from_penn(tag: Tag, penn: &str, lemma: &str, relation: &str) -> Tag {
    match (penn, lemma) {
        ("MD", _) => Tag::Aux,
        _ if tag == Tag::Verb && (lemma == "be" || matches!(relation, "aux" | "auxpass")) => Tag::Aux,
        ("IN", _) if relation == "mark" => Tag::Sconj,
        ("PRP$" | "WP$", _) => Tag::Pron,
        ("DT" | "WDT", _) if !matches!(relation, "det" | "predet" | "neg") => Tag::Pron,
        ("RB", "not") => Tag::Part,
        _ => tag,
    }
}

/// The sentence with its hyphenated words in one piece, as the tokeniser gives them.
pub(super) fn join_hyphens(sentence: &Sentence) -> Sentence {
    let mut joined = Sentence::new();
    for word in sentence {
        let is_word = |word: &Word| word.form.contains(char::is_alphanumeric);
        match &mut joined[..] {
            [.., first, hyphen]
                if hyphen.form == "-"
                    && !first.space_after
                    && !hyphen.space_after
                    && is_word(first)
                    && is_word(word) =>
            {
                first.tag = match (first.tag, word.tag) {
                    (_, Tag::Verb) if first.form.len() > 4 || first.tag.is_nominal() => Tag::Adj,
                    (Tag::Noun | Tag::Propn, Tag::Num | Tag::Sym | Tag::X) => first.tag,
                    (_, Tag::Adp | Tag::Part | Tag::Det | Tag::Cconj) => Tag::Noun,
                    (_, last) => last,
                };
                first.form = format!("{}-{}", first.form, word.form);
                first.space_after = word.space_after;
                joined.pop();
            }
            _ => joined.push(word.clone()),
        }
    }
    joined
}

/// The sentence with the words in one piece that the segmenter takes for one, such as a noun and its suffix.
pub(super) fn join_segments(language: &Language, sentence: &Sentence) -> Sentence {
    let mut tokens = Vec::new();
    let text: String = sentence
        .iter()
        .flat_map(|word| [word.form.as_str(), if word.space_after { " " } else { "" }])
        .collect();
    language.tokenise(&text, &mut tokens);
    let (mut joined, mut start) = (Sentence::new(), 0);
    for word in sentence {
        let is_inside = tokens.iter().any(|token| token.start < start && start < token.end);
        start += word.form.len() as u32 + u32::from(word.space_after);
        match joined.last_mut().filter(|_| is_inside) {
            Some(first) => {
                first.tag = match (first.tag, word.tag) {
                    (Tag::Propn, Tag::Part | Tag::Noun) => Tag::Propn,
                    (Tag::Num | Tag::Det, _) => first.tag,
                    (_, Tag::Part | Tag::Noun) => Tag::Noun,
                    (_, Tag::Aux | Tag::Adp | Tag::Sconj) | (Tag::Verb, _) => first.tag,
                    (_, last) => last,
                };
                first.form.push_str(&word.form);
            }
            None => joined.push(word.clone()),
        }
    }
    joined
}
