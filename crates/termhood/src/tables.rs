//! Results that are plain tables, with the columns that every front end shows.

use termhood_engine::changes::Change;
use termhood_engine::concordance::Occurrence;
use termhood_lm::Score;
use termhood_termbase::Table;

/// A concordance, a row for each occurrence.
pub fn concordance(occurrences: Vec<Occurrence>) -> Table {
    let mut table = Table::new(["left", "term", "right", "document", "page", "offset"]).align_right("left");
    for Occurrence { left, term, right, document, page, offset, .. } in occurrences {
        let (left, right) = (left.trim().into(), right.trim().into());
        table.push(vec![left, term.into(), right, document.into(), page.into(), offset.into()]);
    }
    table
}

/// The terms whose use has changed.
pub fn changes(changes: Vec<Change>) -> Table {
    let mut table = Table::new(["term", "change", "old_frequency", "frequency", "example", "source"]);
    for Change { term, trend, old_frequency, frequency, example, .. } in changes {
        let (example, source) = example.map(|quote| (quote.text, quote.source)).unzip();
        table.push(vec![
            term.into(),
            trend.name().into(),
            old_frequency.into(),
            frequency.into(),
            example.into(),
            source.into(),
        ]);
    }
    table.for_reading(&["example"])
}

/// What a language model makes of each line.
pub fn scores(lines: &[String], scores: &[Score]) -> Table {
    let mut table = Table::new(["text", "log10", "perplexity", "words", "unknown"]);
    for (line, score) in lines.iter().zip(scores) {
        let (log10, perplexity) = (score.log10.into(), score.perplexity().into());
        table.push(vec![line.into(), log10, perplexity, score.words.into(), score.unknown.into()]);
    }
    table
}
