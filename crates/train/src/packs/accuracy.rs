//! Scores a pack on the treebanks that it did not learn from.

use std::collections::BTreeMap;
use std::path::Path;

use termhood_lang::{Error, Evidence, Language, Tag, Tagging};

use super::recipe::Recipe;
use super::treebank::{Sentence, Treebank, Word};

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
    /// The F1 of the words that the segmenter finds, in a language that has one.
    pub segmentation: Option<f64>,
    /// How its common nouns fare as headwords.
    pub nouns: NounAccuracy,
}

/// Shares of a treebank's distinct common nouns, each taken without its sentence.
#[derive(Debug)]
#[non_exhaustive]
pub struct NounAccuracy {
    /// Those whose headword is the treebank's lemma.
    pub headword: f64,
    /// Of those that have a gender, those that are given one.
    pub gendered: f64,
    /// Of those, the ones that are given the right one.
    pub gender: f64,
}

struct KnownNoun;

impl Evidence for KnownNoun {
    fn tag(&self) -> Option<Tag> {
        Some(Tag::Noun)
    }
}

fn noun_accuracy(language: &Language, sentences: &[Sentence]) -> NounAccuracy {
    let nouns = sentences
        .iter()
        .flatten()
        .filter(|word| word.tag == Tag::Noun && word.form.chars().all(char::is_alphabetic));
    let nouns: BTreeMap<&str, &Word> = nouns.map(|word| (word.form.as_str(), word)).collect();
    let (mut right, mut with_gender, mut gendered, mut right_gender) = (0, 0, 0, 0);
    for (form, word) in &nouns {
        let headword = language.headword_of(&[form], &KnownNoun);
        right += usize::from(language.plain(&headword.text) == language.plain(&word.lemma));
        with_gender += usize::from(word.gender.is_some());
        gendered += usize::from(word.gender.is_some() && headword.gender.is_some());
        right_gender += usize::from(word.gender.is_some() && headword.gender == word.gender);
    }
    let share = |part: usize, whole: usize| part as f64 / whole.max(1) as f64;
    NounAccuracy {
        headword: share(right, nouns.len()),
        gendered: share(gendered, with_gender),
        gender: share(right_gender, gendered),
    }
}

fn segmentation_f1(language: &Language, sentences: &[Sentence]) -> f64 {
    let (mut right, mut words, mut tokens) = (0, 0, Vec::new());
    for sentence in sentences {
        let (mut text, mut spans) = (String::new(), Vec::new());
        for word in sentence {
            spans.push((text.len() as u32, (text.len() + word.form.len()) as u32));
            text.extend([word.form.as_str(), if word.space_after { " " } else { "" }]);
        }
        language.tokenise(&text, &mut tokens);
        right += tokens.iter().filter(|token| spans.contains(&(token.start, token.end))).count();
        words += spans.len() + tokens.len();
    }
    2.0 * right as f64 / words as f64
}

/// Scores a language on the test treebanks of its `folder`.
pub fn evaluate(language: &Language, folder: &Path, treebanks: &Path) -> Result<Vec<Accuracy>, Error> {
    let score = |treebank: &Treebank| {
        let (mut tokens, mut tags_right, mut lemmas_right) = (0, 0, 0);
        let sentences = treebank.read(treebanks)?;
        for sentence in &sentences {
            let mut tagging = Tagging::new(language);
            sentence.iter().for_each(|word| tagging.add_form(&word.form));
            let mut tags = vec![Tag::X; sentence.len()];
            tagging.tag(&(0..sentence.len() as u32).collect::<Vec<_>>(), &mut tags);
            for (word, tag) in sentence.iter().zip(tags) {
                tokens += 1;
                tags_right += usize::from(word.tag == tag);
                lemmas_right += usize::from(language.lemma(&word.form, tag) == language.plain(&word.lemma));
            }
        }
        let share = |right: usize| right as f64 / tokens as f64;
        Ok(Accuracy {
            name: treebank.name.clone(),
            tokens,
            upos: share(tags_right),
            lemma: share(lemmas_right),
            nouns: noun_accuracy(language, &sentences),
            segmentation: language.is_segmented().then(|| segmentation_f1(language, &sentences)),
        })
    };
    Recipe::of(folder)?.test.iter().map(score).collect()
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    use super::*;

    #[test]
    #[ignore = "needs the treebanks in TERMHOOD_DATA"]
    fn the_shipped_taggers_reach_their_targets_on_unseen_text() {
        let data = PathBuf::from(std::env::var_os("TERMHOOD_DATA").unwrap());
        let floors = [
            ("en", 0.94),
            ("fr", 0.95),
            ("nl", 0.94),
            ("de", 0.93),
            ("es", 0.94),
            ("sv", 0.94),
            ("pt", 0.95),
            ("it", 0.94),
            ("ru", 0.95),
            ("zh", 0.86),
            ("ja", 0.93),
        ];
        for (code, target) in floors {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../packs").join(code);
            for score in evaluate(&Language::new(code).unwrap(), &folder, &data).unwrap() {
                println!("{score:.3?}");
                assert!(score.upos >= if score.name.contains("CRAFT") { 0.96 } else { target }, "{score:?}");
            }
        }
    }
}
