//! The pass that keeps each term's best definitions and examples.

use std::ops::Range;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use termhood_termbase::Quote;

use super::definition::{DOUBTFUL, SURE};
use super::sentence::{Merit, Sentence, when};
use super::wording::Wording;
use crate::candidates::{Candidates, Matcher, Matching, TermId};
use crate::corpus::{Corpus, Entry, Is, Pass, Passage, Shard, ShardDocument};
use crate::error::Result;
use crate::text::{one_line, widen};

/// A longer quotation is cut to this many characters on each side of the term.
const WIDEST: usize = 400;
/// What a fragment loses, or a sentence of a licence or in another language: more than any other fault costs.
const UNFIT: Merit = -1000;
/// A definition that a cross-reference leads to is worth a little less than the term's own.
const REFERRED: Merit = -20;

/// What the documents say about one term, best first.
#[derive(Clone, Debug, Default)]
pub struct Quotations {
    /// The passages that may define it. Only the first `sure` of them are believed to.
    pub definitions: Vec<Quote>,
    /// How many of the definitions are likelier to be one than not.
    pub sure: usize,
    /// Passages that show its use. Only the first `whole` of them are whole sentences of the documents' content.
    pub examples: Vec<Quote>,
    /// How many of the examples are fit to print.
    pub whole: usize,
}

impl Quotations {
    /// The best definition, unless none is believed.
    pub fn definition(&self) -> Option<&Quote> {
        self.definitions[..self.sure].first()
    }

    /// The best whole sentence that is not part of that definition.
    pub fn example(&self) -> Option<&Quote> {
        let is_new =
            |example: &&Quote| self.definition().is_none_or(|given| !given.text.contains(&example.text));
        self.examples[..self.whole].iter().find(is_new)
    }

    /// That example, or else any place where the term is used.
    pub fn context(&self) -> Option<&Quote> {
        self.example().or(self.examples.first())
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Quoting {
    matcher: Matcher,
    wording: Wording,
    /// How many definitions, and how many examples, to keep for each term.
    kept: usize,
}

/// The greatest is the best; the text and source settle ties the same way in every run.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Choice {
    merit: Merit,
    text: String,
    source: String,
}

/// The best few choices, best first, no two with the same text.
#[derive(Default, Serialize, Deserialize)]
struct Shortlist(Vec<Choice>);

impl Shortlist {
    /// Builds the choice only if it has a chance.
    fn offer(&mut self, kept: usize, merit: Merit, choice: impl FnOnce() -> Choice) {
        if self.0.get(kept - 1).is_some_and(|last| last.merit > merit) {
            return;
        }
        let choice = choice();
        if self.0.iter().any(|known| known.text == choice.text && *known >= choice) {
            return;
        }
        self.0.retain(|known| known.text != choice.text);
        self.0.insert(self.0.partition_point(|known| *known > choice), choice);
        self.0.truncate(kept);
    }

    fn merge(&mut self, kept: usize, other: Self) {
        other.0.into_iter().for_each(|choice| self.offer(kept, choice.merit, || choice));
    }
}

/// Terms are known by their place in the list that is being quoted.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Found {
    definitions: HashMap<u32, Shortlist>,
    examples: HashMap<u32, Shortlist>,
    /// The entries of glossaries, by the key of each head, for cross-references to lead to.
    entries: HashMap<u64, Shortlist>,
    /// A term, and the key of the head that its entry refers to.
    references: Vec<(u32, u64)>,
}

/// One document being searched.
struct Search<'a, 'm> {
    pass: &'a Quoting,
    shard: &'a Shard,
    document: &'a ShardDocument,
    matching: &'a mut Matching<'m>,
    found: &'a mut Found,
}

/// Quotes `tokens`, cut around `focus` if they are too long.
fn quote(
    shard: &Shard,
    document: &ShardDocument,
    tokens: Range<usize>,
    focus: Range<usize>,
    merit: Merit,
) -> Choice {
    let (whole, span) = (shard.span(document, tokens), shard.span(document, focus));
    let window = widen(&document.text, &span, WIDEST);
    let ellipsis = |cut: bool| if cut { "…" } else { "" };
    let text = one_line(&document.text[window.start.max(whole.start)..window.end.min(whole.end)]);
    let page = document.page(span.start).map(|page| format!(", p. {page}"));
    Choice {
        merit,
        text: [ellipsis(window.start > whole.start), &text, ellipsis(window.end < whole.end)].concat(),
        source: document.id.clone() + &page.unwrap_or_default(),
    }
}

impl Search<'_, '_> {
    fn sentence(&mut self, tokens: Range<usize>, passage: Passage) {
        let Self { pass, shard, document, matching, found } = self;
        let sentence = Sentence { shard, wording: &pass.wording, tokens: tokens.clone() };
        let mut readability = None;
        matching.find(&tokens, |term, place| {
            let fitness = || when(passage != Passage::Content || !sentence.is_whole(), UNFIT);
            let merit = *readability.get_or_insert_with(|| sentence.readability() + fitness())
                + sentence.shows(&place);
            let example = || quote(shard, document, tokens.clone(), place.clone(), merit);
            found.examples.entry(term).or_default().offer(pass.kept, merit, example);

            let defining = if passage == Passage::Content { sentence.defines(&place) } else { None };
            let Some(defining) = defining.filter(|defining| defining.merit >= DOUBTFUL) else { return };
            let first = match defining.needs_previous {
                true if shard.starts_paragraph(document, tokens.start) => return,
                true => shard.sentence(shard.sentence_of(tokens.start - 1)).start,
                false => tokens.start,
            };
            let definition = || quote(shard, document, first..tokens.end, place.clone(), defining.merit);
            found.definitions.entry(term).or_default().offer(pass.kept, defining.merit, definition);
        });
    }

    /// The key of the head that a body such as "See kiln (oven)." refers to.
    fn reference(&self, body: &Range<usize>) -> Option<u64> {
        let is_wording = |token: &usize| self.shard.form(*token).is(Is::Word);
        let start = (body.start + 1..body.end).find(is_wording)?;
        let end = (start..body.end).find(|token| !is_wording(token)).unwrap_or(body.end);
        let refers = self.pass.wording.cross_references.has(self.shard.form(body.start));
        refers.then(|| self.shard.key(start..end).letters.value)
    }

    fn entry(&mut self, entry: &Entry) {
        let reference = self.reference(&entry.body);
        let Self { pass, shard, document, matching, found } = self;
        let merit = Sentence { shard, wording: &pass.wording, tokens: entry.body.clone() }.explains(entry);
        if merit < DOUBTFUL {
            return;
        }
        let body =
            || quote(shard, document, entry.body.clone(), entry.body.start..entry.body.start + 1, merit);
        for head in &entry.heads {
            if entry.in_glossary && reference.is_none() {
                found.entries.entry(shard.key(head.clone()).letters.value).or_default().offer(1, merit, body);
            }
            matching.find(head, |term, place| match reference {
                _ if place != *head => {}
                Some(key) => found.references.push((term, key)),
                None => found.definitions.entry(term).or_default().offer(pass.kept, merit, body),
            });
        }
    }
}

impl Pass for Quoting {
    const STAGE: &'static str = "Choosing examples";
    type Sum = Found;

    fn scan(&self, shard: &Shard) -> Found {
        let (mut matching, mut found) = (self.matcher.in_shard(shard), Found::default());
        for document in &shard.documents {
            let mut search =
                Search { pass: self, shard, document, matching: &mut matching, found: &mut found };
            shard.passages(document).for_each(|(sentence, passage)| search.sentence(sentence, passage));
            document.entries.iter().for_each(|entry| search.entry(entry));
        }
        found
    }

    fn merge(&self, sum: &mut Found, other: Found) {
        for (lists, others) in
            [(&mut sum.definitions, other.definitions), (&mut sum.examples, other.examples)]
        {
            others.into_iter().for_each(|(term, list)| lists.entry(term).or_default().merge(self.kept, list));
        }
        other.entries.into_iter().for_each(|(key, list)| sum.entries.entry(key).or_default().merge(1, list));
        sum.references.extend(other.references);
    }
}

/// Up to `count` definitions and examples of each of `terms`, which must all be different.
pub fn quotations(
    corpus: &Corpus,
    candidates: &Candidates,
    terms: &[TermId],
    count: usize,
) -> Result<Vec<Quotations>> {
    // One more, since the best example is often the definition.
    let kept = count + 1;
    let pass =
        Quoting { matcher: candidates.matcher.subset(terms), wording: Wording::new(&corpus.language), kept };
    let Found { mut definitions, mut examples, entries, references } = corpus.run(&pass)?;
    for (term, key) in references {
        if let Some(entry) = entries.get(&key).and_then(|list| list.0.first()) {
            let merit = entry.merit + REFERRED;
            definitions.entry(term).or_default().offer(kept, merit, || Choice { merit, ..entry.clone() });
        }
    }
    let quotes = |choices: Vec<Choice>| {
        choices.into_iter().map(|choice| Quote::new(choice.text, choice.source)).collect()
    };
    let gather = |term: u32| {
        let mut defining = definitions.remove(&term).unwrap_or_default().0;
        defining.truncate(count);
        let sure = defining.partition_point(|choice| choice.merit >= SURE);
        let showing = examples.remove(&term).unwrap_or_default().0;
        let whole = showing.partition_point(|choice| choice.merit > UNFIT / 2);
        Quotations { definitions: quotes(defining), sure, examples: quotes(showing), whole }
    };
    Ok((0..terms.len() as u32).map(gather).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn quoted(language: &str, text: &str, term: &str) -> Quotations {
        let corpus = Corpus::builder().language(language).texts([text]).unwrap();
        let candidates = Candidates::of_list(&corpus, &[term.to_string()]).unwrap();
        quotations(&corpus, &candidates, &[TermId(0)], 3).unwrap().remove(0)
    }

    #[test]
    fn a_definition_names_a_kind_and_sets_the_term_apart() {
        for (language, term, sentence) in [
            ("en", "kiln", "A kiln is an oven that dries malt with hot air."),
            (
                "en",
                "kiln",
                "In malting, a kiln (from Latin culina), also called an oast, is a chamber for drying grain.",
            ),
            ("en", "lautering", "Lautering refers to the separation of the wort from the spent grain."),
            ("en", "trub", "The sediment that settles at the bottom of the kettle is called trub."),
            ("de", "Darre", "Unter einer Darre versteht man einen Ofen zum Trocknen von Malz."),
            ("fr", "touraille", "La touraille est un four qui sèche le malt à l'air chaud."),
            ("nl", "eest", "Een eest is een oven waarin mout met hete lucht wordt gedroogd."),
            ("es", "mosto", "El mosto es un líquido dulce que se extrae de la malta."),
            ("sv", "vört", "Vört är en söt vätska som utvinns ur malt."),
        ] {
            assert_eq!(
                quoted(language, sentence, term).definition().map(|quote| quote.text.as_str()),
                Some(sentence)
            );
        }
    }

    #[test]
    fn a_remark_is_no_definition() {
        for sentence in [
            "Malting is a separate topic treated elsewhere.",
            "Malting is the most important step of the whole process.",
            "Malting is not a task for beginners in a small brewery.",
            "Malting is done in the spring by the older workers.",
            "Floor malting is a method that spreads the grain on stone.",
            "The yearly report is also called a \"Malting and Brewing\" statement by the auditors.",
            "Malting is the start of most recipes in the older books.",
            "Is malting a process that you can do at home?",
        ] {
            assert_eq!(quoted("en", sentence, "malting").definition(), None, "{sentence}");
        }
    }

    #[test]
    fn a_glossary_beats_a_sentence_and_its_cross_references_are_followed() {
        let text = "An oast is a building that stands on many farms.\n\nGlossary\n\n\
            Kiln: An oven for drying malt.\nOast: See kiln (oven).\n";
        assert_eq!(quoted("en", text, "oast").definition().unwrap().text, "An oven for drying malt.");
    }

    #[test]
    fn a_name_given_to_what_went_before_is_quoted_with_it() {
        let text = "The beer is moved off its sediment. This is known as \"racking\".";
        assert_eq!(quoted("en", text, "racking").definition().unwrap().text, text);
    }

    #[test]
    fn an_example_is_a_whole_sentence_about_the_term_and_not_the_definition() {
        let text = "Kiln\n\nSee Figure 3 for the kiln. A kiln is an oven that dries malt with a stream of hot air from \
            below. We then open the kiln door again. A kiln stops germination by heating the green malt for about a day.";
        let example = quoted("en", text, "kiln").example().unwrap().text.clone();
        assert_eq!(quoted("en", "Kiln\n\nSize of the kiln", "kiln").example(), None);
        assert_eq!(example, "A kiln stops germination by heating the green malt for about a day.");
    }
}
