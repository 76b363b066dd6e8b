//! Foo's experiment: can an SVM tell term candidates by the scores of two language models?

use rayon::prelude::*;
use termhood_engine::candidates::{Candidates, TermId};
use termhood_engine::corpus::Corpus;
use termhood_engine::ranking::Extractor;
use termhood_engine::ranking::foo::{FEATURES, Point};
use termhood_engine::ranking::guidelines::Breach;
use termhood_engine::ranking::svm::{Scaling, Svm};
use termhood_engine::ranking::training::{average_precision, precision_and_recall};
use termhood_engine::{Error, Result};
use termhood_termbase::{Cell, Table};

use super::plot::{Mark, Series, chart};
use super::report::{Page, Report, row};

/// His sample, a third of which is held back, and its term candidates if they are spread as in that third.
const SAMPLE: usize = 1800;
const SAMPLE_TERMS: usize = 1104;
const SMALLEST_SAMPLE: usize = 30;
const DRAWS: u64 = 10;
/// Phrases of this many words or more are treated as one length.
const LONG: usize = 4;
const METHODS: [&str; 5] =
    ["accept everything", "SVM", "SVM without standardising", "SVM for each length", "guidelines, then SVM"];

struct Phrase<'a> {
    text: &'a str,
    frequency: u32,
    point: Point,
    breach: Option<Breach>,
    is_term: bool,
}

impl Phrase<'_> {
    fn length(&self) -> usize {
        (self.point[0] as usize).min(LONG)
    }
}

/// One random sample, and what each of the methods makes of its held-back part.
struct Draw<'a> {
    taught: Vec<&'a Phrase<'a>>,
    tested: Vec<&'a Phrase<'a>>,
    decisions: Vec<[f64; METHODS.len()]>,
}

impl<'a> Draw<'a> {
    fn new(phrases: &'a [Phrase], sizes: [usize; 2], seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut taught, mut tested) = (Vec::new(), Vec::new());
        for (is_term, size) in [true, false].into_iter().zip(sizes) {
            let mut class: Vec<&Phrase> = phrases.iter().filter(|phrase| phrase.is_term == is_term).collect();
            random.shuffle(&mut class);
            tested.extend(&class[..size / 3]);
            taught.extend(&class[size / 3..size]);
        }
        let fit = |length: Option<usize>, scaling| {
            let chosen =
                taught.iter().filter(|phrase: &&&Phrase| length.is_none_or(|l| phrase.length() == l));
            Svm::fit(&chosen.map(|phrase| (phrase.point, phrase.is_term)).collect::<Vec<_>>(), scaling)
        };
        let [standard, unit_range] =
            [Scaling::standard, Scaling::unit_range].map(|scaling| fit(None, scaling));
        let by_length: Vec<Svm> = (1..=LONG).map(|length| fit(Some(length), Scaling::standard)).collect();
        let decide = |phrase: &&Phrase| {
            let [standard, unit_range, by_length] = [&standard, &unit_range, &by_length[phrase.length() - 1]]
                .map(|svm| svm.decision(&phrase.point));
            let filtered = if phrase.breach.is_some() { standard - 1e6 } else { standard };
            [1.0, standard, unit_range, by_length, filtered]
        };
        Self { decisions: tested.iter().map(decide).collect(), taught, tested }
    }

    fn scored(&self, method: usize, length: Option<usize>) -> Vec<(f64, bool)> {
        let all = self.tested.iter().zip(&self.decisions);
        let chosen = all.filter(|(phrase, _)| length.is_none_or(|length| phrase.length() == length));
        chosen.map(|(phrase, decisions)| (decisions[method], phrase.is_term)).collect()
    }
}

fn mean_and_deviation(values: &[f64]) -> (f64, f64) {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    (
        mean,
        (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (values.len() - 1) as f64).sqrt(),
    )
}

fn results(draws: &[Draw]) -> Table {
    let mut table = Table::new(["method", "precision", "recall", "f1", "ap", "precision_sd", "recall_sd"]);
    for (method, name) in METHODS.into_iter().enumerate() {
        let figures = |draw: &Draw| {
            let scored = draw.scored(method, None);
            let (precision, recall) = precision_and_recall(&scored, 0.0);
            [
                precision,
                recall,
                2.0 * precision * recall / (precision + recall).max(1e-9),
                average_precision(&scored),
            ]
        };
        let figures: Vec<[f64; 4]> = draws.iter().map(figures).collect();
        let [precision, recall, f1, ap] =
            std::array::from_fn(|at| mean_and_deviation(&figures.iter().map(|f| f[at]).collect::<Vec<_>>()));
        // The baseline ranks nothing, and is the same in every draw.
        let [ap, precision_sd, recall_sd] = [ap.0, precision.1, recall.1].map(|v| (method > 0).then_some(v));
        table.push(row![name, precision.0, recall.0, f1.0, ap, precision_sd, recall_sd]);
    }
    table
}

fn by_length(draws: &[Draw]) -> Table {
    let mut table = Table::new(["words", "phrases", "method", "precision", "recall"]);
    for length in 1..=LONG {
        for method in [0, 1, 3] {
            let scored: Vec<_> = draws.iter().flat_map(|draw| draw.scored(method, Some(length))).collect();
            let (precision, recall) = precision_and_recall(&scored, 0.0);
            let words = format!("{length}{}", if length == LONG { " or more" } else { "" });
            table.push(row![words, scored.len() / draws.len(), METHODS[method], precision, recall]);
        }
    }
    table
}

/// The phrases with their features, as `train` reads them once the decisions are filled in.
fn sheet<'a>(phrases: impl Iterator<Item = (&'a Phrase<'a>, Option<(&'a str, Option<f64>)>)>) -> Table {
    let columns = ["term", "decision", "frequency", "guideline"].into_iter().chain(FEATURES);
    let mut table = Table::new(columns.chain(["part", "svm"]));
    for (phrase, part) in phrases {
        let decision = part.map(|_| if phrase.is_term { "accept" } else { "reject" });
        let guideline = phrase.breach.map(|breach| Breach::WORDING[breach as usize]);
        let mut row = row![phrase.text, decision, phrase.frequency, guideline];
        row.extend(phrase.point.map(Cell::from));
        row.extend(row![part.map(|(name, _)| name), part.and_then(|(_, decision)| decision)]);
        table.push(row);
    }
    table
}

/// Figures 2 to 4, with one colour for each group of phrases.
fn feature_figures(page: &mut Page, groups: &[(String, Vec<&Phrase>)]) {
    let points: Vec<Point> =
        groups.iter().flat_map(|(_, phrases)| phrases).map(|phrase| phrase.point).collect();
    let scaling = Scaling::unit_range(&points);
    for (feature, axis, caption) in [
        (1, "general log probability", "Figure 2. Log probability under the general language model"),
        (3, "domain log probability", "Figure 3. Log probability under the domain's language model"),
        (
            5,
            "ratio",
            "Figure 4. The domain's log probability over the general one, so low for the domain's own phrases",
        ),
    ] {
        let mut places = (1..).map(f64::from);
        let series = groups.iter().enumerate().map(|(colour, (name, phrases))| {
            let values = phrases.iter().map(|phrase| scaling.apply(&phrase.point)[feature]);
            Series::new(name, colour, Mark::Dots, values.zip(places.by_ref()).map(|(y, x)| (x, y)))
        });
        page.figure(chart(["phrases", axis], series.collect()), format!("{caption}, scaled to 0-1."));
    }
}

fn labelled(corpus: &Corpus, phrases: &[Phrase], mut page: Page) -> Result<Report> {
    let terms = phrases.iter().filter(|phrase| phrase.is_term).count();
    let others = phrases.len() - terms;
    let size = SAMPLE.min(terms * SAMPLE / SAMPLE_TERMS).min(others * SAMPLE / (SAMPLE - SAMPLE_TERMS));
    if size < SMALLEST_SAMPLE {
        return Err(Error::Examples(format!(
            "{terms} noun phrases of the documents are in the gold list and {others} are not, which is too few \
             for a sample of {SMALLEST_SAMPLE} with 61% terms; check that the list belongs to these documents"
        )));
    }
    if size < SAMPLE {
        corpus.notice(format!(
            "{terms} noun phrases are gold terms and {others} are not, so the sample has {size} rather than {SAMPLE}"
        ));
    }
    let sizes = [SAMPLE_TERMS, SAMPLE - SAMPLE_TERMS].map(|part| size * part / SAMPLE);
    let draws: Vec<Draw> = (0..DRAWS).into_par_iter().map(|seed| Draw::new(phrases, sizes, seed)).collect();
    let (first, summary, lengths) = (&draws[0], results(&draws), by_length(&draws));

    page.section("Results").text(format!(
        "Means over {DRAWS} random samples, each of {} phrases to train on and {} to test on, 61% of them gold \
         terms. Foo's one sample of cement patents, labelled by a person as candidates or not, gave precision \
         0.664 and recall 0.880, against 0.613 for accepting everything.",
        first.taught.len(),
        first.tested.len()
    ));
    page.table(&summary).text(
        "The SVM has an RBF kernel, C = 1 and gamma = 1/6. Foo scales the features to 0-1, and his library then \
         standardises them by default; the third row leaves that second step out. The fourth is the next step \
         that he proposes. AP is the average precision of the test phrases ranked by decision value.",
    );
    page.section("Each length apart").table(&lengths).section("The first sample, terms first");
    let class = |name: &str, is_term: bool| {
        let sample = first.taught.iter().chain(&first.tested).copied();
        (name.to_string(), sample.filter(|phrase| phrase.is_term == is_term).collect::<Vec<_>>())
    };
    let [terms, all] = [sizes[0], sizes[0] + sizes[1]].map(|count| count as f64);
    let correct = Series::new("terms so far", 0, Mark::Line, [(0.0, 0.0), (terms, terms), (all, terms)]);
    page.figure(
        chart(["phrases", "terms"], vec![correct]),
        "Figure 1. The count of terms stops rising where the other phrases begin.",
    );
    feature_figures(&mut page, &[class("terms", true), class("other phrases", false)]);

    let taught = first.taught.iter().map(|&phrase| (phrase, Some(("train", None))));
    let tested = first.tested.iter().zip(&first.decisions).map(|(&p, d)| (p, Some(("test", Some(d[1])))));
    let sample = sheet(taught.chain(tested));
    let tables = vec![("results.tsv", summary.clone()), ("lengths.tsv", lengths), ("phrases.tsv", sample)];
    Ok(Report { summary, tables, page })
}

fn unlabelled(phrases: &[Phrase], statistics: Table, mut page: Page) -> Report {
    let mut sample: Vec<&Phrase> = phrases.iter().collect();
    fastrand::Rng::with_seed(0).shuffle(&mut sample);
    sample.truncate(SAMPLE);
    page.section("A sample to label").text(format!(
        "There is no gold list, so no SVM was trained and there is no precision or recall. phrases.tsv holds {} \
         random noun phrases: fill in accept or reject, and give it to termhood train --method svm. The figures \
         show them by length, since there are no terms to put first.",
        sample.len()
    ));
    let group = |length: usize| {
        let name = ["one word", "two words", "three words", "four or more"][length - 1];
        (name.to_string(), sample.iter().copied().filter(|phrase| phrase.length() == length).collect())
    };
    feature_figures(&mut page, &(1..=LONG).map(group).collect::<Vec<_>>());

    let mut allowed: Vec<&Phrase> = phrases.iter().filter(|phrase| phrase.breach.is_none()).collect();
    allowed.sort_by(|a, b| a.point[5].total_cmp(&b.point[5]));
    let mut top = Table::new(["phrase", "frequency", "ratio"]);
    allowed.iter().take(25).for_each(|phrase| top.push(row![phrase.text, phrase.frequency, phrase.point[5]]));
    page.section("The lowest ratios among the phrases that the guidelines allow").table(&top);
    let sample = sheet(sample.into_iter().map(|phrase| (phrase, None)));
    Report {
        tables: vec![("results.tsv", statistics.clone()), ("phrases.tsv", sample)],
        summary: statistics,
        page,
    }
}

fn statistics(corpus: &Corpus, phrases: &[Phrase], gold: Option<&[String]>) -> Result<Table> {
    let mut sentences = 0;
    for slot in &corpus.shards {
        sentences += slot.with(|shard| shard.all_sentences().count())?;
    }
    let count = |keep: &dyn Fn(&Phrase) -> bool| phrases.iter().filter(|phrase| keep(phrase)).count();
    let mut table = Table::new(["statistic", "value"]);
    table.push(row!["sentences", sentences]);
    table.push(row!["tokens", corpus.tokens()]);
    table.push(row!["noun phrases", phrases.len()]);
    if let Some(gold) = gold {
        table.push(row!["gold terms", gold.len()]);
        table.push(row!["noun phrases that are gold terms", count(&|phrase| phrase.is_term)]);
        table.push(row!["of those, refused by a guideline", count(&|p| p.is_term && p.breach.is_some())]);
    }
    for (number, wording) in Breach::WORDING.into_iter().enumerate() {
        let refused = count(&|phrase| phrase.breach.is_some_and(|breach| breach as usize == number));
        table.push(row![format!("refused by guideline {wording}"), refused]);
    }
    Ok(table)
}

/// Runs Foo's experiment on the noun phrases of `corpus`, with the language models of `extractor`.
///
/// The phrases in `gold` are the term candidates. Without it there is no SVM, only the features, the
/// figures and a sample to label.
pub fn termhood(corpus: &Corpus, extractor: &Extractor, gold: Option<&[String]>) -> Result<Report> {
    let candidates: &Candidates = &*extractor.clone().noun_phrases(true).candidates(corpus)?;
    let contrast = extractor.contrast(corpus, candidates)?;
    let guidelines = extractor.guidelines(candidates)?;
    let describe = |term: TermId| Phrase {
        text: &candidates.terms[term].text,
        frequency: candidates.usage(term).frequency,
        point: contrast.point(&candidates.terms[term].forms),
        breach: guidelines.breach(term),
        is_term: false,
    };
    let mut phrases: Vec<Phrase> = candidates.par_ids().map(describe).collect();
    for term in gold.into_iter().flatten().filter_map(|text| candidates.find(text)) {
        phrases[term].is_term = true;
    }
    corpus.check_cancelled()?;

    let statistics = statistics(corpus, &phrases, gold)?;
    let mut page = Page::new("Termhood from language models");
    page.text(
        "The experiment of Jody Foo's “Exploring termhood using language models”. His C04B patents and the \
         British National Corpus are not public: these documents stand in for the one, and a model of Wikipedia \
         (or the reference that was given) for the other.",
    );
    page.section("The corpus (his Table 1)").table(&statistics);
    if gold.is_some() { labelled(corpus, &phrases, page) } else { Ok(unlabelled(&phrases, statistics, page)) }
}
