//! Trains a language pack from the treebanks that its folder's `training.toml` names.

mod lemmas;
mod perceptron;
mod treebank;
mod word_lists;

use std::fs;
use std::path::Path;

use serde::Deserialize;

use crate::language::Pack;
use crate::{Error, Language, Tag, Tagging, lower};
use treebank::{Sentence, Treebank};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Recipe {
    epochs: usize,
    train: Vec<Treebank>,
    test: Vec<Treebank>,
}

/// How a pack did on a treebank that it was not trained on.
#[derive(Debug)]
#[non_exhaustive]
pub struct Accuracy {
    /// The test treebank's name.
    pub name: String,
    /// How many tokens were tagged.
    pub tokens: usize,
    /// The share of right tags.
    pub upos: f64,
    /// The share of right lemmas, from the predicted tags and apart from case.
    pub lemma: f64,
}

fn recipe(folder: &Path) -> Result<Recipe, Error> {
    let path = folder.join("training.toml");
    toml::from_str(&read(&path)?).map_err(|error| Error::file(path, error))
}

fn read(path: &Path) -> Result<String, Error> {
    fs::read_to_string(path).map_err(|error| Error::file(path, error))
}

/// Writes the models into a language's `folder`, and scores them.
///
/// `lists` may hold `CODE.frequencies.tsv`, `CODE.forms.tsv` and `CODE.vectors.txt`.
pub fn train(folder: &Path, treebanks: &Path, lists: &Path) -> Result<Vec<Accuracy>, Error> {
    let code = folder.file_name().unwrap_or_default().to_string_lossy();
    let recipe = recipe(folder)?;
    let list = |name: &str| {
        let path = lists.join(format!("{code}.{name}"));
        if path.exists() { read(&path) } else { Ok(String::new()) }
    };
    let save = |name: &str, bytes: Vec<u8>| -> Result<&'static [u8], Error> {
        fs::write(folder.join(name), &bytes).map_err(|error| Error::file(folder.join(name), error))?;
        Ok(bytes.leak())
    };

    let text = |sentence: &Sentence| sentence.iter().map(|word| word.form.as_str()).collect::<String>();
    let mut held_out = foldhash::HashSet::default();
    for treebank in &recipe.test {
        held_out.extend(treebank.read(treebanks)?.iter().filter(|sentence| sentence.len() > 5).map(text));
    }
    let mut sources = Vec::new();
    for treebank in &recipe.train {
        let mut sentences = treebank.read(treebanks)?;
        // Releases of a treebank share sentences across their splits.
        sentences.retain(|sentence| !held_out.contains(&text(sentence)));
        sources.push((treebank, sentences));
    }
    let sentences = || sources.iter().flat_map(|(_, sentences)| sentences);

    let mut pack = Pack { rules: read(&folder.join("rules.toml"))?.leak().as_bytes(), ..Pack::default() };
    pack.lexicon = save(
        "lexicon.bin",
        word_lists::lexicon(&list("frequencies.tsv")?, &list("forms.tsv")?, sentences()),
    )?;
    let with_lemmas = sources.iter().filter(|(treebank, _)| !treebank.skip_lemmas);
    pack.lemmas = save("lemmas.bin", lemmas::train(with_lemmas.flat_map(|(_, sentences)| sentences)))?;
    let vectors = list("vectors.txt")?;
    if !vectors.is_empty() {
        save("vectors.bin", word_lists::vectors(&vectors))?;
    }
    let untagged = Language::from_pack(&code, pack)?;
    pack.tagger = save("tagger.bin", perceptron::train(&untagged, &sources, recipe.epochs))?;
    evaluate(&Language::from_pack(&code, pack)?, folder, treebanks)
}

/// Scores a language on the test treebanks of its `folder`.
pub fn evaluate(language: &Language, folder: &Path, treebanks: &Path) -> Result<Vec<Accuracy>, Error> {
    let score = |treebank: &Treebank| {
        let (mut tokens, mut tags_right, mut lemmas_right) = (0, 0, 0);
        for sentence in treebank.read(treebanks)? {
            let mut tagging = Tagging::new(language);
            sentence.iter().for_each(|word| tagging.add_form(&word.form));
            let mut tags = vec![Tag::X; sentence.len()];
            tagging.tag(&(0..sentence.len() as u32).collect::<Vec<_>>(), &mut tags);
            for (word, tag) in sentence.iter().zip(tags) {
                tokens += 1;
                tags_right += usize::from(word.tag == tag);
                lemmas_right += usize::from(language.lemma(&word.form, tag) == lower(&word.lemma));
            }
        }
        let share = |right: usize| right as f64 / tokens as f64;
        Ok(Accuracy {
            name: treebank.name.clone(),
            tokens,
            upos: share(tags_right),
            lemma: share(lemmas_right),
        })
    };
    recipe(folder)?.test.iter().map(score).collect()
}
