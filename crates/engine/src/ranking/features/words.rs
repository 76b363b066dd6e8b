//! What the ranker knows about each word of the corpus.

use rayon::prelude::*;
use termhood_lang::lower;

use crate::candidates::{Candidates, WORD_CLASSES};
use crate::corpus::Is;
use crate::ranking::reference::Reference;

/// Past this many letters a word is simply long.
const LONG_WORD: usize = 14;

#[derive(Clone, Copy)]
pub(super) struct WordFacts {
    pub content: bool,
    pub zipf: f32,
    pub log_count: f32,
    /// log10 of how much commoner it is here than in general, shrunk for rare words.
    pub weirdness: f32,
    /// ln(1 + the number of phrases) that have it as their head, and elsewhere.
    pub as_head: f32,
    pub as_modifier: f32,
    pub classes: [f32; WORD_CLASSES],
    pub capitalised: f32,
    pub generally_capitalised: f32,
    pub length: f32,
    pub digits: bool,
    pub inner_capitals: bool,
    pub hyphenated: bool,
    pub participle: bool,
    /// The weirdness of the most key word that is part of it or that it is part of, or its own.
    pub family: f32,
}

pub(super) fn facts(candidates: &Candidates, reference: &Reference) -> Vec<WordFacts> {
    let (language, vocabulary) = (&candidates.language, &candidates.vocabulary);
    let size = vocabulary.running_words().max(1) as f32;
    let mut phrases = vec![[0_u32; 2]; vocabulary.words.len()];
    for term in candidates.terms.iter().filter(|term| term.forms.len() == 2) {
        let head = candidates.head(&term.forms);
        (0..2).for_each(|at| {
            phrases[vocabulary.word_id(term.forms[at]).0 as usize][usize::from(at != head)] += 1
        });
    }
    let describe = |(number, word): (usize, &crate::candidates::Word)| {
        let (form, count, zipf) =
            (vocabulary.form(word.commonest), word.count as f32, reference.zipf[number]);
        let capitalised = (word.capitalised as f32 + if form.is(Is::Capitalised) { 0.25 } else { 0.0 })
            / (word.cased as f32 + 0.5);
        let rules = language.rules();
        // Where every noun has a capital, only the tagger can tell a name.
        let capitalised =
            if rules.capitalised_nouns { word.classes[1] as f32 / count.max(1.0) } else { capitalised };
        let general = language.usage(&lower(&form.text)).capitalised.filter(|_| language.has_vectors());
        let weirdness = ((count + 0.5) / (size * 10_f32.powf(zipf - 9.0) + 0.5)).log10();
        WordFacts {
            content: form.is(Is::Word) && !form.is(Is::Stop),
            zipf,
            log_count: count.ln_1p(),
            weirdness,
            as_head: (phrases[number][0] as f32).ln_1p(),
            as_modifier: (phrases[number][1] as f32).ln_1p(),
            classes: word.classes.map(|class| class as f32 / count.max(1.0)),
            capitalised,
            generally_capitalised: general.unwrap_or(capitalised),
            length: (form.text.chars().count().min(LONG_WORD) as f32).ln(),
            digits: form.text.contains(char::is_numeric),
            inner_capitals: !form.is(Is::Shouted) && form.text.chars().skip(1).any(char::is_uppercase),
            hyphenated: form.text.contains('-'),
            participle: form.is(Is::Participle),
            family: weirdness,
        }
    };
    let mut facts: Vec<WordFacts> = vocabulary.words.par_iter().enumerate().map(describe).collect();
    add_families(candidates, &mut facts);
    facts
}

/// Lets *rotorblad*, *rotor-side* and *rotational* share in the evidence for *rotor* and *rotation*.
fn add_families(candidates: &Candidates, facts: &mut [WordFacts]) {
    const SHORTEST_PART: usize = 4;
    let vocabulary = &candidates.vocabulary;
    let spelt = |word: &crate::candidates::Word| lower(&vocabulary.form(word.commonest).text);
    let texts: Vec<String> = vocabulary.words.par_iter().map(spelt).collect();
    let mut stems = foldhash::HashMap::<&str, f32>::default();
    for (text, word) in texts
        .iter()
        .zip(&*facts)
        .filter(|(text, word)| word.content && word.weirdness > 0.5 && text.len() >= SHORTEST_PART)
    {
        // The last letters of a long word are often an ending.
        let stem = if text.len() > 6 { &text[..text.floor_char_boundary(text.len() - 2)] } else { text };
        for part in [text.as_str(), stem] {
            stems.entry(part).and_modify(|best| *best = best.max(word.weirdness)).or_insert(word.weirdness);
        }
    }
    facts.par_iter_mut().zip(&texts).filter(|(word, _)| word.content).for_each(|(word, text)| {
        let cuts = text.char_indices().map(|(cut, _)| cut).skip(2);
        let parts =
            cuts.flat_map(|cut| [&text[..cut], &text[cut..]]).filter(|part| part.len() >= SHORTEST_PART);
        word.family = parts.filter_map(|part| stems.get(part).copied()).fold(word.weirdness, f32::max);
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::Corpus;

    #[test]
    fn a_compound_shares_in_the_weirdness_of_its_part() {
        let text = "De rotor draait. ".repeat(20) + "Het rotorblad is van hout.";
        let corpus = Corpus::builder().language("nl").texts([text]).unwrap();
        let candidates = Candidates::of_list(&corpus, &[]).unwrap();
        let facts = facts(&candidates, &Reference::new(&candidates, None).unwrap());
        let vocabulary = &candidates.vocabulary;
        let [rotor, blade, wood] = ["rotor", "rotorblad", "hout"]
            .map(|word| facts[vocabulary.word_id(vocabulary.find(word).unwrap()).0 as usize]);
        assert!(rotor.weirdness > blade.weirdness + 1.0);
        assert_eq!([blade.family, wood.family], [rotor.weirdness, wood.weirdness]);
    }
}
