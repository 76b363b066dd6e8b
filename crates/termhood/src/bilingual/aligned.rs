//! Aligned sentences, as a table or a translation memory.

use std::io::{BufWriter, Read, Write};
use std::path::Path;

use termhood_bilingual::{Alignment, Bead, Passage, TMX_TOOL, write_tmx};
use termhood_engine::{Error, Result};
use termhood_termbase::{Cell, Table, save_atomically};

/// The pairs of a real translation are surer than this on average, and those of unrelated texts seldom are.
const USUAL_CONFIDENCE: f32 = 0.7;

/// Documents and their translations, sentence by sentence.
#[derive(Clone, Debug)]
pub struct Aligned {
    pub(super) alignment: Alignment,
    pub(super) languages: [String; 2],
    /// Whether the sentences were given as lines.
    pub(super) lines: bool,
}

fn note(bead: &Bead) -> Option<&'static str> {
    match (&bead.source, &bead.target) {
        (_, None) => Some("omitted"),
        (None, _) => Some("added"),
        _ => bead.is_untranslated().then_some("untranslated"),
    }
}

fn line_numbers(passage: &Passage) -> String {
    passage.places.iter().map(usize::to_string).collect::<Vec<_>>().join(",")
}

impl Aligned {
    /// How many pairs of a sentence and its translation there are.
    pub fn pairs(&self) -> usize {
        self.alignment.beads.iter().filter_map(Bead::pair).count()
    }

    /// Leaves out the rows whose confidence is lower.
    #[must_use]
    pub fn at_least(mut self, confidence: f64) -> Self {
        self.alignment.beads.retain(|bead| f64::from(bead.confidence) >= confidence);
        self
    }

    pub(super) fn summary(&self) -> String {
        let count = |kind| self.alignment.beads.iter().filter(|bead| note(bead) == Some(kind)).count();
        let [omitted, added, untranslated] = ["omitted", "added", "untranslated"].map(count);
        let pairs = self.alignment.beads.iter().filter(|bead| bead.pair().is_some());
        let sureness: f32 = pairs.map(|bead| bead.confidence).sum();
        let is_doubtful =
            self.pairs() < omitted.min(added) || sureness < USUAL_CONFIDENCE * self.pairs() as f32;
        let doubt = if is_doubtful {
            "; they fit badly, so check that these are translations of each other"
        } else {
            ""
        };
        format!(
            "sentence pairs: {}; omitted: {omitted}, added: {added}, untranslated: {untranslated}{doubt}",
            self.pairs()
        )
    }

    /// A row for each pair, and for each sentence that is omitted, added or left untranslated.
    pub fn table(&self) -> Table {
        let lines: &[&str] = if self.lines { &["source_lines", "target_lines"] } else { &[] };
        let columns =
            [&["source", "target", "confidence"], lines, &["note", "source_document", "target_document"]];
        let (mut table, names) =
            (Table::new(columns.concat()), [&self.alignment.sources, &self.alignment.translations]);
        for bead in &self.alignment.beads {
            let sides = [bead.source.as_ref(), bead.target.as_ref()];
            let mut row: Vec<Cell> =
                sides.iter().map(|side| side.map(|passage| &passage.text).into()).collect();
            row.push(((f64::from(bead.confidence) * 1000.0).round() / 1000.0).into());
            row.extend(sides.iter().take(lines.len()).map(|side| side.map(line_numbers).into()));
            row.push(note(bead).into());
            row.extend(
                sides
                    .iter()
                    .zip(names)
                    .map(|(side, names)| side.map(|passage| &names[passage.document]).into()),
            );
            table.push(row);
        }
        table
    }

    /// Writes the pairs as TMX 1.4. `out` need not be buffered.
    pub fn write_tmx(&self, out: impl Write) -> std::io::Result<()> {
        let mut out = BufWriter::new(out);
        write_tmx(&self.alignment, [&self.languages[0], &self.languages[1]], &mut out)?;
        out.flush()
    }

    /// Saves them so, atomically. A memory that another tool wrote is not replaced.
    pub fn save_tmx(&self, path: &Path) -> Result<()> {
        Self::check_tmx_replaceable(path)?;
        Ok(save_atomically(path, |out| self.write_tmx(out))?)
    }

    /// Whether a path and the name of a format, if one is given, ask for TMX.
    #[doc(hidden)]
    pub fn is_tmx(path: Option<&Path>, format: Option<&str>) -> bool {
        format.or_else(|| path?.extension()?.to_str()).is_some_and(|name| name.eq_ignore_ascii_case("tmx"))
    }

    /// Fails if the file is a memory from elsewhere, which may hold years of translations.
    #[doc(hidden)]
    pub fn check_tmx_replaceable(path: &Path) -> Result<()> {
        const HEADER_BYTES: u64 = 400;
        let mut start = Vec::new();
        if path.is_file() {
            std::fs::File::open(path)
                .and_then(|file| file.take(HEADER_BYTES).read_to_end(&mut start))
                .map_err(Error::file(path))?;
        }
        if start.is_empty()
            || String::from_utf8_lossy(&start).contains(&format!("creationtool=\"{TMX_TOOL}\""))
        {
            return Ok(());
        }
        let path = path.display();
        Err(Error::Setting(format!(
            "{path} is not replaced, since termhood did not write it; write to another name, or remove it"
        )))
    }
}
