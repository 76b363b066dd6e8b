//! Scores a pack on the treebanks that it did not learn from.

use std::path::Path;

use termhood_lang::{Error, Language, Tag, Tagging, lower};

use super::recipe::Recipe;
use super::treebank::Treebank;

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
        for (code, target) in
            [("en", 0.94), ("fr", 0.94), ("nl", 0.92), ("de", 0.90), ("es", 0.90), ("sv", 0.90)]
        {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../packs").join(code);
            for score in evaluate(&Language::new(code).unwrap(), &folder, &data.join("treebanks")).unwrap() {
                println!("{score:?}");
                assert!(score.upos >= if score.name.contains("CRAFT") { 0.96 } else { target }, "{score:?}");
            }
        }
    }
}
