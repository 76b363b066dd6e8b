//! The second pass: how each term is used and written, and how each word is.

use std::ops::Range;

use compact_str::CompactString;
use foldhash::HashMap;

use serde::{Deserialize, Serialize};
use termhood_lang::{Gender, mix, stable_hash};

use super::keyed::Keyed;
use super::matcher::Matcher;
use super::usage::{ENTROPY_UNIT, Surroundings, Usage, WORD_CLASSES, word_class};
use crate::corpus::{Form, Is, Pass, Shard};

/// Stands between two tokens of a spelling that no space parts.
pub(super) const GLUE: char = '\u{1}';

#[derive(Serialize, Deserialize)]
pub(crate) struct Tally {
    pub(super) matcher: Matcher,
    pub(super) terms: u32,
    /// Whether to gather the ways in which each term is written.
    pub(super) spellings: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Spelling {
    pub term: u32,
    pub count: u32,
    /// Its occurrences whose case is the writer's choice.
    pub cased: u32,
    pub text: CompactString,
}

#[derive(Serialize, Deserialize)]
pub(super) struct FormUsage {
    pub form: Form,
    pub count: u32,
    pub cased: u32,
    pub classes: [u32; WORD_CLASSES],
    /// Its occurrences after an article of each gender.
    pub genders: [u32; Gender::ALL.len()],
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Tallies {
    pub(super) usages: Keyed<u32, Usage>,
    pub(super) spellings: Keyed<u64, Spelling>,
    pub(super) forms: Keyed<u64, FormUsage>,
    /// A term's frequency in a document that spans shards, by the hash of the document's id.
    pub(super) in_long_documents: HashMap<(u32, u64), u32>,
}

impl Usage {
    pub(super) fn add_document(&mut self, frequency: u32) {
        self.documents += 1;
        if frequency > 1 {
            self.entropy_sum += (f64::from(frequency) * f64::from(frequency).ln() * ENTROPY_UNIT) as u64;
        }
    }
}

fn spell(shard: &Shard, tokens: Range<usize>) -> CompactString {
    let mut text = shard.form(tokens.start).text.clone();
    for token in tokens.skip(1) {
        text.push(if shard.is_spaced(token) { ' ' } else { GLUE });
        text.push_str(&shard.form(token).text);
    }
    text
}

fn form_usages(shard: &Shard) -> Vec<FormUsage> {
    let mut counts = vec![0; shard.forms.len()];
    shard.form_ids.iter().for_each(|&form| counts[form as usize] += 1);
    let counted = |(form, count): (&Form, u32)| FormUsage {
        form: form.clone(),
        count,
        cased: 0,
        classes: [0; WORD_CLASSES],
        genders: Default::default(),
    };
    let mut usages: Vec<FormUsage> = shard.forms.iter().zip(counts).map(counted).collect();
    for sentence in shard.all_sentences().filter(|_| !shard.tags.is_empty()) {
        for token in sentence.clone() {
            let usage = &mut usages[shard.form_ids[token] as usize];
            usage.cased += u32::from(shard.shows_case(token, &sentence));
            usage.classes[word_class(shard.tags[token])] += 1;
            if token > sentence.start
                && shard.tags[token].is_nominal()
                && let Some(gender) = shard.form(token - 1).article
            {
                usage.genders[gender as usize] += 1;
            }
        }
    }
    usages
}

/// A term as met in one shard.
struct Met {
    term: u32,
    in_document: u32,
    /// The hash and place of its latest spelling, which the next occurrence usually repeats.
    spelling: (u64, u32),
}

impl Pass for Tally {
    const STAGE: &'static str = "Counting terms";
    type Sum = Tallies;

    fn scan(&self, shard: &Shard) -> Tallies {
        let mut sum = Tallies::default();
        let hash = |form: &Form| stable_hash(&form.text) ^ u64::from(form.is(Is::Shouted));
        let hashes: Vec<u64> = shard.forms.iter().map(hash).collect();

        // Each term's place in `met` and `usages`, plus one.
        let mut places = vec![0_u32; self.terms as usize];
        let (mut met, mut usages, mut in_document) = (Vec::<Met>::new(), Vec::<Usage>::new(), Vec::new());
        let mut spelling_places = HashMap::<u64, u32>::default();
        let (mut matching, mut around) = (self.matcher.in_shard(shard), Surroundings::new());
        for document in &shard.documents {
            for (sentence, passage) in shard.passages(document) {
                around.enter(shard, sentence.clone(), passage);
                matching.find(&sentence, |term, tokens| {
                    if places[term as usize] == 0 {
                        met.push(Met { term, in_document: 0, spelling: (0, 0) });
                        usages.push(Usage::default());
                        places[term as usize] = met.len() as u32;
                    }
                    let place = places[term as usize] as usize - 1;
                    usages[place].observe(shard, &around, tokens.clone());
                    let met = &mut met[place];
                    if met.in_document == 0 {
                        in_document.push(place);
                    }
                    met.in_document += 1;
                    if !self.spellings {
                        return;
                    }
                    let hash = tokens.clone().fold(u64::from(term), |hash, token| {
                        let glued = token > tokens.start && shard.is_glued(token);
                        mix(hash ^ hashes[shard.form_ids[token] as usize]) + u64::from(glued)
                    });
                    if met.spelling.0 != hash {
                        let place = spelling_places.entry(hash).or_insert_with(|| {
                            let text = spell(shard, tokens.clone());
                            sum.spellings.keys.push(hash);
                            sum.spellings.values.push(Spelling { term, count: 0, cased: 0, text });
                            sum.spellings.keys.len() as u32 - 1
                        });
                        met.spelling = (hash, *place);
                    }
                    let spelling = &mut sum.spellings.values[met.spelling.1 as usize];
                    spelling.count += 1;
                    spelling.cased += u32::from(shard.shows_case(tokens.start, &sentence));
                });
            }
            let long = document.piece.map(|_| stable_hash(&document.id));
            for place in in_document.drain(..) {
                let frequency = std::mem::take(&mut met[place].in_document);
                match long {
                    Some(id) => *sum.in_long_documents.entry((met[place].term, id)).or_default() += frequency,
                    None => usages[place].add_document(frequency),
                }
            }
        }
        sum.usages = Keyed::new(met.iter().map(|met| met.term).collect(), usages);
        sum.forms = Keyed::new(hashes, form_usages(shard));
        sum
    }

    fn merge(&self, sum: &mut Tallies, other: Tallies) {
        sum.usages.merge(other.usages, |known, usage| known.add(&usage));
        sum.spellings.merge(other.spellings, |known, spelling| {
            (known.count, known.cased) = (known.count + spelling.count, known.cased + spelling.cased);
        });
        sum.forms.merge(other.forms, |known, usage| {
            (known.count, known.cased) =
                (known.count.saturating_add(usage.count), known.cased.saturating_add(usage.cased));
            known.classes =
                std::array::from_fn(|class| known.classes[class].saturating_add(usage.classes[class]));
            known.genders =
                std::array::from_fn(|gender| known.genders[gender].saturating_add(usage.genders[gender]));
        });
        for (pair, frequency) in other.in_long_documents {
            *sum.in_long_documents.entry(pair).or_default() += frequency;
        }
    }
}
