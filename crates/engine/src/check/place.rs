//! Says where in a document a finding is, and quotes its sentence.

use std::ops::Range;
use std::path::Path;

use rayon::prelude::*;
use termhood_termbase::{Excerpt, Finding};

use crate::corpus::{Corpus, Shard, ShardDocument, Slot, Style};
use crate::error::Result;
use crate::text::{one_line, widen};

/// Characters quoted on each side of a finding, where a sentence goes on that long.
const CONTEXT: usize = 300;

/// Quotes the bytes `found` of `text` with what surrounds them.
pub(super) fn excerpt(text: &str, found: Range<usize>) -> Excerpt {
    let shown = widen(text, &found, CONTEXT);
    let (before, after) = (one_line(&text[shown.start..found.start]), one_line(&text[found.end..shown.end]));
    Excerpt::new(before.trim_start(), one_line(&text[found]), after.trim_end())
}

/// One sentence of a document, in which findings can be placed.
pub(super) struct Sentence<'a> {
    pub shard: &'a Shard,
    pub document: &'a ShardDocument,
    pub tokens: Range<usize>,
    found: Vec<(usize, Finding)>,
}

impl Sentence<'_> {
    /// Whether these tokens are marked as code, or are part of a path, an option or an identifier, where words cannot be chosen.
    pub fn is_code(&self, tokens: Range<usize>) -> bool {
        self.shard.styles(tokens.start).has(Style::Code)
            || is_code(&self.document.text, self.shard.span(self.document, tokens))
    }

    /// Fills in what was found, and where.
    pub fn report(&mut self, tokens: Range<usize>, mut finding: Finding) {
        let (whole, span) =
            (self.shard.span(self.document, self.tokens.clone()), self.shard.span(self.document, tokens));
        finding.text =
            excerpt(&self.document.text[whole.clone()], span.start - whole.start..span.end - whole.start);
        finding.document = self.document.id.clone();
        self.found.push((span.start, finding));
    }
}

pub(super) fn is_code(text: &str, span: Range<usize>) -> bool {
    let (before, after) = (&text[..span.start], &text[span.end..]);
    let continues =
        |mark: char| after.strip_prefix(mark).is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
    let follows_name = before.strip_suffix('.').is_some_and(|rest| rest.ends_with(char::is_alphanumeric));
    // "read/write" is prose, where "/etc/hosts" is not.
    let chunk = before.rsplit(|c: char| !c.is_ascii_graphic()).next().unwrap_or_default();
    let is_path = chunk.trim_start_matches(['(', '"', '\'']).starts_with(['/', '~']) || chunk.contains("://");
    before.ends_with(['_', '$', '%', '{', '\\', '@', '`'])
        || before.ends_with("--") && !before.ends_with("---") && chunk.len() == 2
        || after.starts_with(['_', '=', '}'])
        || after.starts_with("()")
        || continues('.')
        || follows_name
        || is_path
}

/// Does `work` on every shard, and gives the results in the shards' order.
pub(super) fn each_shard<T: Send>(corpus: &Corpus, work: impl Fn(&Shard) -> T + Sync) -> Result<Vec<T>> {
    let on_slot = |slot: &Slot| corpus.check_cancelled().and_then(|()| slot.with(&work));
    corpus.shards.par_iter().with_max_len(1).map(on_slot).collect()
}

/// Lets `inspect` report on each sentence of a shard, and gives the findings their places.
pub(super) fn findings_in(shard: &Shard, mut inspect: impl FnMut(&mut Sentence)) -> Vec<Finding> {
    let mut findings = Vec::new();
    for document in &shard.documents {
        let mut sentence = Sentence { shard, document, tokens: 0..0, found: Vec::new() };
        for tokens in shard.sentences(document) {
            sentence.tokens = tokens;
            inspect(&mut sentence);
        }
        sentence.found.sort_by_key(|(offset, _)| *offset);
        let mut counter = Counter::new(document);
        for (offset, mut finding) in sentence.found {
            finding.place = counter.place(offset);
            finding.offset = document.piece.map_or(0, |piece| piece.offset) + offset as u64;
            findings.push(finding);
        }
    }
    findings
}

/// Counts lines or paragraphs up to offsets that only grow.
struct Counter<'a> {
    document: &'a ShardDocument,
    unit: &'static str,
    separator: &'static str,
    offset: usize,
    number: usize,
}

impl<'a> Counter<'a> {
    fn new(document: &'a ShardDocument) -> Self {
        // Only plain text keeps the lines of its file.
        let is_plain =
            Path::new(&document.id).extension().is_none_or(|extension| extension.eq_ignore_ascii_case("txt"));
        let (unit, separator) = if is_plain { ("line", "\n") } else { ("paragraph", "\n\n") };
        Self { document, unit, separator, offset: 0, number: 1 }
    }

    fn place(&mut self, offset: usize) -> String {
        if let Some(page) = self.document.page(offset) {
            return format!("page {page}");
        }
        if let Some(piece) = self.document.piece.filter(|piece| piece.offset > 0) {
            return format!("byte {}", piece.offset + offset as u64);
        }
        self.number += self.document.text[self.offset..offset].matches(self.separator).count();
        self.offset = offset;
        format!("{} {}", self.unit, self.number)
    }
}

#[cfg(test)]
mod tests {
    use super::is_code;

    #[test]
    fn paths_options_and_identifiers_are_code() {
        let holds = |text: &str| is_code(text, text.find("host").unwrap()..text.find("host").unwrap() + 4);
        assert!(
            ["see /etc/host now", "use --host", "my_host", "host.conf", "%{host}", "host()"]
                .into_iter()
                .all(holds)
        );
        assert!(!["the host.", "guest/host", "(host)", "guest--host"].into_iter().any(holds));
    }
}
