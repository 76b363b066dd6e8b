//! The steps of training a pack, each with the models of the steps before it.

use std::path::Path;

use termhood_lang::{Error, Language};

use super::accuracy::{Accuracy, evaluate};
use super::files::{read, save};
use super::recipe::Recipe;
use super::treebank::{Sentence, Treebank};
use super::{dictionary, lemmas, perceptron, segmenter, word_lists};

/// Each training treebank's sentences, less those that a test treebank has too.
fn sources<'a>(recipe: &'a Recipe, treebanks: &Path) -> Result<Vec<(&'a Treebank, Vec<Sentence>)>, Error> {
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
    Ok(sources)
}

/// Writes the models into a language's `folder`, and scores them.
///
/// `lists` holds what the scripts in `models/` write, as `CODE.frequencies.tsv` and so on. A model whose list is
/// missing is left out. Vectors go into the folder `CODE-vectors` beside the language's own.
pub fn train(folder: &Path, treebanks: &Path, lists: &Path) -> Result<Vec<Accuracy>, Error> {
    let code = folder.file_name().unwrap_or_default().to_string_lossy();
    let recipe = Recipe::of(folder)?;
    let list = |name: &str| {
        let path = lists.join(format!("{code}.{name}"));
        if path.exists() { read(&path) } else { Ok(String::new()) }
    };
    let model = |name: &'static str, bytes| save(&folder.join(name), bytes).map(|bytes| (name, bytes));
    let sources = sources(&recipe, treebanks)?;
    let mut files = vec![("rules.toml", read(&folder.join("rules.toml"))?.leak().as_bytes())];

    let sentences = sources.iter().flat_map(|(_, sentences)| sentences);
    let lexicon = word_lists::lexicon(&list("frequencies.tsv")?, &list("forms.tsv")?, sentences);
    files.push(model("lexicon.bin", lexicon)?);

    let with_lemmas = sources.iter().filter(|(treebank, _)| !treebank.skip_lemmas);
    files.push(model("lemmas.bin", lemmas::train(with_lemmas.flat_map(|(_, sentences)| sentences)))?);

    let inflections = list("inflections.tsv")?;
    if !inflections.is_empty() {
        files.push(model(
            "dictionary.bin",
            dictionary::build(&inflections).map_err(|e| Error::file(lists, e))?,
        )?);
    }

    let letters = list("letters.tsv")?;
    if !letters.is_empty() {
        files.push(model("letters.bin", word_lists::letters(&letters))?);
    }

    let [words, connections, characters, unknown] = segmenter::FILES.map(list);
    let texts = [words?, connections?, characters?, unknown?];
    if !texts[0].is_empty() {
        let bytes =
            segmenter::build(texts.each_ref().map(String::as_str)).map_err(|e| Error::file(lists, e))?;
        files.push(model("segmenter.bin", bytes)?);
    }

    let vectors = list("vectors.txt")?;
    if !vectors.is_empty() {
        let path = folder.with_file_name(format!("{code}-vectors")).join("vectors.bin");
        save(&path, word_lists::vectors(&vectors))?;
    }

    let untagged = Language::from_files(&code, &files)?;
    files.push(model("tagger.bin", perceptron::train(&untagged, &sources, recipe.epochs))?);
    evaluate(&Language::from_files(&code, &files)?, folder, treebanks)
}
