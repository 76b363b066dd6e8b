//! The study's findings as tables, and as figures in place of the paper's Figures 4 to 9.

use termhood_engine::error::some_of;
use termhood_engine::vectors::Metric;
use termhood_termbase::Table;

use super::contexts::{Contexts, TIERS, WIDEST};
use super::future::{BANDS, Future, Trial};
use super::grid::{Cell, DIRECTIONS, Family, KS, METRICS, best, name};
use super::tagger::Outcome;
use super::task::{EARLY, Nap, Task, nap};
use crate::gold::categories;
use crate::plot::{Mark, Series, changes, chart, panels};
use crate::report::{Page, Report, row};

const CORPORA: [&str; TIERS] =
    ["original", "with 1/16 of the background", "with 1/4 of the background", "enlarged"];
const CELL_COLUMNS: [&str; 8] = ["corpus", "metric", "direction", "window", "ordered", "k", "nap", "nap_200"];
const SHUFFLES: u64 = 20;

pub(super) struct Findings<'a> {
    pub task: &'a Task<'a>,
    pub contexts: &'a Contexts,
    pub tiers: &'a [usize],
    pub cells: Vec<Cell>,
    pub taggers: Vec<Outcome>,
    pub future: Future,
}

fn cell_row(cell: &Cell) -> Vec<termhood_termbase::Cell> {
    let Family { tier, direction, ordered } = cell.family;
    let (metric, direction) = (name(&METRICS, cell.metric), name(&DIRECTIONS, direction));
    row![
        CORPORA[tier],
        metric,
        direction,
        cell.window,
        if ordered { "yes" } else { "no" },
        cell.k,
        cell.nap[0],
        cell.nap[1]
    ]
}

/// Each direction without and with word order, with a name and the number of the direction.
fn families(tier: usize) -> impl Iterator<Item = (Family, String, usize)> {
    DIRECTIONS.into_iter().enumerate().flat_map(move |(number, (direction, name))| {
        [(false, name.to_string()), (true, format!("{name}, ordered"))]
            .map(|(ordered, name)| (Family { tier, direction, ordered }, name, number))
    })
}

fn trial_table<'a>(trials: impl IntoIterator<Item = &'a Trial>) -> Table {
    let mut table = Table::new(["corpus", "variant", "nap", "nap_200", "category_share"]);
    for Trial { tier, variant, nap, share } in trials {
        table.push(row![CORPORA[*tier], variant, nap[0], nap[1], *share]);
    }
    table
}

impl Findings<'_> {
    fn shuffled(&self, seed: u64) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.task.len()).collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut order);
        order
    }

    /// By C-value, by frequency, and at random.
    fn baselines(&self) -> [Nap; 3] {
        let tested = self.task.tested(&self.task.seeds);
        let score = |order: &[usize]| nap(&self.task.evaluate(order.iter().copied(), &tested));
        let random: Vec<Nap> = (0..SHUFFLES).map(|seed| score(&self.shuffled(seed))).collect();
        let mean = [0, 1].map(|kind| random.iter().map(|nap| nap[kind]).sum::<f64>() / SHUFFLES as f64);
        [score(&self.task.by_c_value), score(&self.task.by_frequency), mean]
    }

    fn under(&self, tier: usize, metric: Metric) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(move |cell| cell.family.tier == tier && cell.metric == metric)
    }

    /// The best cell of each corpus and metric by one kind of NAP, and the baselines.
    fn best_settings(&self, kind: usize) -> Table {
        let mut table = Table::new(CELL_COLUMNS);
        for &tier in self.tiers {
            METRICS
                .iter()
                .for_each(|&(metric, _)| table.push(cell_row(best(self.under(tier, metric), kind))));
        }
        for (name, nap) in
            ["C-value baseline", "frequency baseline", "random baseline"].into_iter().zip(self.baselines())
        {
            table.push(row![
                CORPORA[0],
                name,
                None::<&str>,
                None::<u32>,
                None::<&str>,
                None::<u32>,
                nap[0],
                nap[1]
            ]);
        }
        table
    }

    fn statistics(&self) -> Table {
        let task = self.task;
        let total = |all: bool, value: &dyn Fn(usize) -> u64| -> u64 {
            (0..task.len()).filter(|&term| all || task.positive[term]).map(value).sum()
        };
        // In GENIA a mention is the category's if that is its whole annotation, not part of a coordination.
        let own_mentions = |term: usize| match &task.entries[term].mentions {
            marked if marked.is_empty() => task.mentions(term),
            marked => {
                let own =
                    |sem: &str| !sem.starts_with('(') && categories(sem).any(|own| own == task.category);
                marked.iter().filter(|(sem, _)| own(sem)).map(|(_, count)| count).sum()
            }
        };
        let polysemous = |term: usize| {
            let entry = task.entries[term];
            u64::from(
                if entry.mentions.is_empty() { entry.categories.len() } else { entry.mentions.len() } > 1,
            )
        };
        let mut table = Table::new(["statistic", "all_terms", "in_the_category"]);
        table.push(row!["mentions", total(true, &|term| task.mentions(term)), total(false, &own_mentions)]);
        let is_seed = |term: usize| u64::from(task.seeds.binary_search(&term).is_ok());
        let counts: [(&str, &dyn Fn(usize) -> u64); 3] =
            [("distinct", &|_| 1), ("polysemous", &polysemous), ("seeds", &is_seed)];
        counts
            .into_iter()
            .for_each(|(name, value)| table.push(row![name, total(true, value), total(false, value)]));
        table
    }

    fn corpora(&self) -> Table {
        let mut table =
            Table::new(["corpus", "documents", "tokens", "term_occurrences", "terms_not_in_this_text"]);
        let original = &self.contexts.extents[0].frequencies;
        for &tier in self.tiers {
            let extent = &self.contexts.extents[tier];
            let before = |term: usize| if tier == 0 { 0 } else { original[term] };
            let absent =
                (0..self.task.len()).filter(|&term| extent.frequencies[term] == before(term)).count();
            let occurrences: u64 = extent.frequencies.iter().sum();
            table.push(row![CORPORA[tier], extent.documents, extent.tokens, occurrences, absent]);
        }
        table
    }

    fn share_figure(&self, page: &mut Page) {
        let task = self.task;
        let wanted = task.positive.iter().filter(|&&positive| positive).count();
        let shares = |order: &[usize]| {
            let mut found = 0;
            let share = |(&term, rank): (&usize, u32)| {
                found += u32::from(task.positive[term]);
                (f64::from(rank), f64::from(found) / f64::from(rank))
            };
            let all: Vec<_> = order.iter().zip(1..).take(wanted).map(share).collect();
            all.into_iter().skip(wanted / 400).step_by(wanted.div_ceil(400))
        };
        let series = vec![
            Series::new("by C-value", 0, Mark::Line, shares(&task.by_c_value)),
            Series::new("at random", 3, Mark::Line, shares(&self.shuffled(0))),
        ];
        page.figure(
            chart(["terms from the top", "share in the category"], series),
            format!("Figure 4. The category's share of the top {wanted} terms, seeds included."),
        );
    }

    fn frequency_figure(&self, page: &mut Page) {
        let series = |(colour, &tier): (usize, &usize)| {
            let mut falling = self.contexts.extents[tier].frequencies.clone();
            falling.sort_unstable_by(|a, b| b.cmp(a));
            falling.retain(|&frequency| frequency > 0);
            let ranks = std::iter::successors(Some(1_usize), |rank| Some(rank + rank.div_ceil(40)));
            let point = |rank: usize| Some(((rank as f64).log10(), (*falling.get(rank - 1)? as f64).log10()));
            Series::new(CORPORA[tier], colour, Mark::Line, ranks.map_while(point))
        };
        page.figure(
            chart(
                ["log10 of rank", "log10 of frequency"],
                self.tiers.iter().enumerate().map(series).collect(),
            ),
            "Figure 5. The frequencies of the terms.",
        );
    }

    /// Figures 6 and 7 for NAP at full recall, or 8 and 9 for NAP at a small one.
    fn grid_figures(&self, page: &mut Page, kind: usize) {
        let (figure, measure) =
            (6 + 2 * kind, ["NAP at full recall".into(), format!("NAP at {EARLY}")][kind].clone());
        let baselines = self.baselines();
        let panel = |tier: usize, (metric, title): (Metric, &str)| {
            let line = |(family, name, colour): (Family, String, usize)| {
                let point = |window: usize| {
                    let cells = self
                        .under(tier, metric)
                        .filter(|cell| cell.family == family && cell.window == window);
                    (window as f64, best(cells, kind).nap[kind])
                };
                Series::new(
                    &name,
                    colour,
                    if family.ordered { Mark::Dashes } else { Mark::Line },
                    (1..=WIDEST).map(point),
                )
            };
            let level = |name, mark, nap: Nap| {
                Series::new(name, 3, mark, [1.0, WIDEST as f64].map(|x| (x, nap[kind])))
            };
            let levels =
                [level("C-value", Mark::Line, baselines[0]), level("frequency", Mark::Dashes, baselines[1])];
            (format!("{}, {title}", CORPORA[tier]), families(tier).map(line).chain(levels).collect())
        };
        let all: Vec<_> =
            self.tiers.iter().flat_map(|&tier| METRICS.map(|metric| panel(tier, metric))).collect();
        page.section(&measure).table(&self.best_settings(kind)).figure(
            panels(["window", "NAP"], METRICS.len(), &all),
            format!(
                "Figure {figure}. {measure} by the size of the window, each point with its best k. \
                 Ties go to the more frequent term, so a setting that scores every term 0 \
                 meets the frequency baseline."
            ),
        );

        let &[_, enlarged] = self.tiers else { return };
        let gains = |(metric, name): (Metric, &str), k: usize| {
            // The grid lists the cells of both corpora in the same order: by family, then by window.
            let naps = |tier| self.under(tier, metric).filter(|cell| cell.k == k).map(|cell| cell.nap[kind]);
            let gains = naps(enlarged).zip(naps(0)).map(|(after, before)| after - before);
            (format!("{name}, k = {k}"), gains.collect::<Vec<f64>>())
        };
        let rows: Vec<_> = METRICS.into_iter().flat_map(|metric| KS.map(|k| gains(metric, k))).collect();
        let all = || rows.iter().flat_map(|(_, gains)| gains.iter().copied());
        let (gain, loss) = (all().fold(0.0, f64::max), all().fold(0.0, f64::min).abs());
        let groups: Vec<String> = families(0).map(|(_, name, _)| name).collect();
        page.figure(
            changes(&groups, &rows, gain.max(loss)),
            format!(
                "Figure {}. What enlarging the corpus does to {measure}, by window. Blue circles are gains (up to \
                 {gain:.3}) and orange squares are losses (up to {loss:.3}); area shows size.",
                figure + 1
            ),
        );
        let mut table = Table::new(["metric", "mean_change", "cells_that_gain", "cells_that_lose"]);
        for ((_, name), rows) in METRICS.into_iter().zip(rows.chunks(KS.len())) {
            let gains: Vec<f64> = rows.iter().flat_map(|(_, gains)| gains.iter().copied()).collect();
            let count = |sign: f64| gains.iter().filter(|&gain| gain * sign > 0.0).count();
            table.push(row![name, gains.iter().sum::<f64>() / gains.len() as f64, count(1.0), count(-1.0)]);
        }
        page.table(&table);
    }

    fn tagger_section(&self, page: &mut Page) -> Table {
        let mut table =
            Table::new(["trained_on", "sentences", "mentions", "new_phrases_tagged", "further_terms_found"]);
        for Outcome { training, sentences, mentions, proposed, found } in &self.taggers {
            table.push(row![*training, *sentences, *mentions, *proposed, found.len()]);
        }
        let left = self.task.evaluate(0..self.task.len(), &self.task.tested(&self.task.seeds)).gold();
        page.section("An entity tagger in its place").text(format!(
            "A linear-chain CRF over words, shapes, affixes and neighbours is trained on the occurrences of the \
             category's seeds, and then tags the original corpus, where {left} further terms are to be found. In \
             the paper ABNER found 16 of 8,864 proteins."
        ));
        page.table(&table);
        for Outcome { training, found, .. } in self.taggers.iter().filter(|outcome| !outcome.found.is_empty())
        {
            page.text(format!("Trained on {training}, it finds {}.", some_of(found).replace('`', "")));
        }
        table
    }

    fn future_sections(&self, page: &mut Page) -> Table {
        let Future { family, window, k, weightings, seeds, growth } = &self.future;
        page.section("Future work: correlation and PPMI").text(format!(
            "This and the next two experiments use the original corpus's best setting under the cosine without \
             word order: {} {window}, k = {k}. An index vector has as many elements of +1 as of -1, so every term \
             vector has a mean of 0, and its correlation is its cosine. PPMI needs the exact counts.",
            name(&DIRECTIONS, family.direction)
        ));
        page.table(&trial_table(weightings));

        page.section("Future work: the number of seeds");
        let line = |(colour, &tier): (usize, &usize)| {
            let trials = seeds.iter().filter(|(_, trial)| trial.tier == tier);
            Series::new(
                CORPORA[tier],
                colour,
                Mark::Line,
                trials.map(|(count, trial)| (*count as f64, trial.nap[0])),
            )
        };
        page.figure(
            chart(["seeds", "NAP"], self.tiers.iter().enumerate().map(line).collect()),
            "NAP at full recall with the top terms by C-value as seeds, always on the terms beyond the largest set.",
        );

        page.section("Future work: rare and frequent terms as the corpus grows").text(
            "Terms are banded by how often the original corpus has them, and each band is ranked by itself. A \
             random order would score about the category's share of the band.",
        );
        if self.tiers.len() > 1 {
            let line = |(colour, (_, band)): (usize, (u32, &str))| {
                let point =
                    |trial: &Trial| (self.contexts.extents[trial.tier].tokens as f64 / 1e6, trial.nap[0]);
                Series::new(
                    band,
                    colour,
                    Mark::Line,
                    growth.iter().filter(|trial| trial.variant == band).map(point),
                )
            };
            let lines = BANDS.into_iter().enumerate().map(line).collect();
            page.figure(chart(["millions of tokens", "NAP"], lines), "NAP at full recall in each band.");
        }
        page.table(&trial_table(growth));
        trial_table(weightings.iter().chain(seeds.iter().map(|(_, trial)| trial)).chain(growth))
    }

    pub fn report(&self) -> Report {
        let task = self.task;
        let mut page = Page::new(&format!("Classifying terms by their contexts: {}", task.category));
        page.text(format!(
            "The study of Behrang Q. Zadeh's “A Study on the Interplay Between the Corpus Size and Parameters of a \
             Distributional Model for Term Classification”. The terms are ranked for the category “{}” by their \
             nearest seeds, and scored by non-interpolated average precision (NAP) with the seeds left out. \
             cells.tsv has all {} results. The best settings are chosen on the terms that score them.",
            task.category,
            self.cells.len()
        ));
        for &tier in self.tiers {
            let Cell { family, window, metric, k, nap } =
                best(self.cells.iter().filter(|c| c.family.tier == tier), 0);
            page.text(format!("Best on the {} corpus, with NAP {:.3}:", CORPORA[tier], nap[0]));
            page.code(format!(
                "--metric {} --direction {} --window {window}{} --k {k}",
                name(&METRICS, *metric),
                name(&DIRECTIONS, family.direction),
                if family.ordered { " --ordered" } else { "" }
            ));
        }
        let (statistics, corpora) = (self.statistics(), self.corpora());
        page.section("Terms (Table 1) and corpora").table(&statistics).table(&corpora);
        if self.tiers.len() > 1 {
            page.text(
                "For the enlarged corpus, the last column counts the terms that the added text never has.",
            );
        }
        let mut seeds = Table::new(["term", "category"]);
        for &seed in &task.seeds {
            task.entries[seed]
                .categories
                .iter()
                .for_each(|category| seeds.push(row![task.text(seed), category]));
        }
        let own: Vec<&str> =
            task.seeds.iter().filter(|&&s| task.positive[s]).map(|&s| task.text(s)).collect();
        page.text(format!("The seeds in the category: {}.", own.join("; ")));
        self.share_figure(&mut page);
        self.frequency_figure(&mut page);
        (0..2).for_each(|kind| self.grid_figures(&mut page, kind));
        let (tagger, future) = (self.tagger_section(&mut page), self.future_sections(&mut page));

        let mut cells = Table::new(CELL_COLUMNS);
        self.cells.iter().for_each(|cell| cells.push(cell_row(cell)));
        let tables = vec![
            ("cells.tsv", cells),
            ("statistics.tsv", statistics),
            ("corpora.tsv", corpora),
            ("seeds.tsv", seeds),
            ("tagger.tsv", tagger),
            ("future.tsv", future),
        ];
        Report { summary: self.best_settings(0), tables, page }
    }
}
