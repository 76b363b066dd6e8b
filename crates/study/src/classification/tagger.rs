//! The contrast with an entity tagger: what a CRF finds when trained only on the mentions of the seeds.

use std::collections::BTreeSet;
use std::ops::Range;

use compact_str::CompactString;
use crfs::{Attribute, Trainer};
use foldhash::HashMap;
use termhood_engine::evaluate::key;
use termhood_engine::{Error, Result};
use termhood_lang::lower;

use super::task::Task;

/// The tagger reads this much of the corpus at most, which covers GENIA.
const MOST_TOKENS: usize = 600_000;
const ITERATIONS: usize = 60;
/// crfs goes through every weight once for each sequence, so sentences are joined into long ones.
const SEQUENCE_SENTENCES: usize = 500;

pub(super) struct Outcome {
    pub training: &'static str,
    pub sentences: usize,
    pub mentions: usize,
    /// The distinct phrases that it tags, apart from seeds, and those of them that are in the category.
    pub proposed: usize,
    pub found: Vec<String>,
}

/// Its text, and whether a space comes before it.
type Token = (CompactString, bool);

/// Some tokens as an evaluation compares them.
fn phrase<'a>(tokens: impl IntoIterator<Item = &'a Token>) -> String {
    key(&tokens
        .into_iter()
        .flat_map(|(word, spaced)| [if *spaced { " " } else { "" }, word])
        .collect::<String>())
}

struct Sentence {
    tokens: Vec<Token>,
    labels: Vec<&'static str>,
}

fn sentences(task: &Task) -> Result<Vec<Sentence>> {
    let seeds: Vec<u32> =
        task.seeds.iter().filter(|&&seed| task.positive[seed]).map(|&seed| seed as u32).collect();
    let keys: BTreeSet<String> = seeds.iter().map(|&seed| key(task.text(seed as usize))).collect();
    let (matcher, mut all) = (task.candidates.matcher.subset(&seeds), Vec::new());
    // Ordered by a hash of their words, the sentences are a sample that neither shards nor threads can affect.
    let keep_first = |all: &mut Vec<(u64, Sentence)>| {
        all.sort_unstable_by(|a, b| (a.0, &a.1.tokens).cmp(&(b.0, &b.1.tokens)));
        let mut tokens = 0;
        all.retain(|(_, sentence)| {
            tokens += sentence.tokens.len();
            tokens <= MOST_TOKENS
        });
    };
    for slot in &task.corpus.shards {
        slot.with(|shard| {
            let mut matching = matcher.in_shard(shard);
            for sentence in shard.all_sentences() {
                let token =
                    |at: usize| (shard.form(at).text.clone(), at > sentence.start && !shard.is_glued(at));
                let tokens: Vec<Token> = sentence.clone().map(token).collect();
                let mut spans: Vec<Range<usize>> = Vec::new();
                matching
                    .find(&sentence, |_, at| spans.push(at.start - sentence.start..at.end - sentence.start));
                // The matcher also finds a seed inside a token, which would teach the tagger a longer term.
                spans.retain(|span| keys.contains(&phrase(&tokens[span.clone()])));
                // Of mentions that overlap, the longest is labelled.
                spans.sort_by_key(|span| (std::cmp::Reverse(span.len()), span.start));
                let mut labels = vec!["O"; sentence.len()];
                for span in spans {
                    if labels[span.clone()].iter().all(|&label| label == "O") {
                        labels[span.clone()].fill("I");
                        labels[span.start] = "B";
                    }
                }
                let hash =
                    sentence.clone().fold(0, |hash, at| termhood_lang::mix(hash ^ shard.form(at).lower));
                all.push((hash, Sentence { tokens, labels }));
            }
        })?;
        keep_first(&mut all);
    }
    Ok(all.into_iter().map(|(_, sentence)| sentence).collect())
}

/// A word with its letters and digits reduced to their kinds: `Aa-0` for `Tax-12`.
fn shape(word: &str) -> String {
    let kind = |c: char| match c {
        _ if c.is_uppercase() => 'A',
        _ if c.is_alphabetic() => 'a',
        _ if c.is_numeric() => '0',
        _ => c,
    };
    let mut kinds: Vec<char> = word.chars().map(kind).collect();
    kinds.dedup();
    kinds.into_iter().collect()
}

/// Orthographic and contextual features: each word with its shape and affixes, and its neighbours.
fn features(sentence: &Sentence) -> Vec<Vec<Attribute>> {
    let words: Vec<[String; 2]> =
        sentence.tokens.iter().map(|(word, _)| [lower(word), shape(word)]).collect();
    let of_token = |at: usize| {
        let mut names = vec!["bias".to_string()];
        for (side, near) in [("", at), ("<", at.wrapping_sub(1)), (">", at + 1)] {
            let [word, shape] = words.get(near).map_or(["", ""], |[word, shape]| [word, shape]);
            names.extend([format!("{side}word={word}"), format!("{side}shape={shape}")]);
        }
        let word = &words[at][0];
        names.push(format!("prefix={}", &word[..word.floor_char_boundary(3)]));
        names.push(format!("suffix={}", &word[word.floor_char_boundary(word.len().saturating_sub(3))..]));
        names.into_iter().map(|name| Attribute::new(name, 1.0)).collect()
    };
    (0..words.len()).map(of_token).collect()
}

/// The phrases that a CRF trained on `taught` tags in `all`.
fn tagged(
    taught: &[&Sentence],
    all: &[Sentence],
    model: &std::path::Path,
) -> std::io::Result<BTreeSet<String>> {
    let mut phrases = BTreeSet::new();
    let mut trainer = Trainer::lbfgs().with_c2(1.0)?.with_max_iterations(ITERATIONS)?;
    for sentences in taught.chunks(SEQUENCE_SENTENCES) {
        let (mut items, mut labels) = (Vec::new(), Vec::<&str>::new());
        for sentence in sentences {
            items.extend(features(sentence).into_iter().chain([vec![Attribute::new("gap", 1.0)]]));
            labels.extend(sentence.labels.iter().chain(&["O"]));
        }
        trainer.append(&items, &labels)?;
    }
    trainer.train(model)?;
    let bytes = std::fs::read(model)?;
    let model = crfs::Model::new(&bytes)?;
    let tagger = model.tagger()?;
    for sentence in all {
        let labelled: Vec<_> = sentence.tokens.iter().zip(tagger.tag(&features(sentence))?).collect();
        for span in labelled.chunk_by(|a, b| a.1 != "O" && b.1 == "I").filter(|span| span[0].1 != "O") {
            phrases.insert(phrase(span.iter().map(|&(token, _)| token)));
        }
    }
    Ok(phrases)
}

/// The paper does not say whether sentences without a seed were shown, so both are tried.
pub(super) fn run(task: &Task) -> Result<Vec<Outcome>> {
    let all = sentences(task)?;
    let folder = tempfile::TempDir::with_prefix("termhood-").map_err(Error::file(&std::env::temp_dir()))?;
    let model = folder.path().join("tagger");
    let tested = task.tested(&task.seeds);
    let mut wanted = HashMap::<String, usize>::default();
    wanted.extend((0..task.len()).filter(|&t| task.positive[t] && tested[t]).map(|t| (key(task.text(t)), t)));
    let mentions = all.iter().flat_map(|sentence| &sentence.labels).filter(|&&label| label == "B").count();
    let outcome = |(training, every): (&'static str, bool)| {
        task.corpus.check_cancelled()?;
        let taught: Vec<&Sentence> =
            all.iter().filter(|sentence| every || sentence.labels.contains(&"B")).collect();
        let mut phrases = match mentions {
            0 => BTreeSet::new(),
            _ => tagged(&taught, &all, &model).map_err(Error::file(&model))?,
        };
        task.seeds.iter().for_each(|&seed| _ = phrases.remove(&key(task.text(seed))));
        let found =
            phrases.iter().filter_map(|phrase| wanted.get(phrase)).map(|&term| task.text(term).into());
        Ok(Outcome {
            training,
            sentences: taught.len(),
            mentions,
            proposed: phrases.len(),
            found: found.collect(),
        })
    };
    [("every sentence", true), ("sentences with a seed", false)].into_iter().map(outcome).collect()
}
