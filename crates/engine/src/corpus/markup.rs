//! Carries a document's marks, which are spans of bytes, over to its tokens and sentences.

use foldhash::HashSet;
use termhood_lang::Language;
use termhood_read::{Mark, MarkKind};

use super::key::Key;
use super::layout::{Passage, Style};
use super::shard::Shard;

/// The most tokens of an index term that is looked for in the text.
const LONGEST_INDEX_TERM: usize = 5;

fn style(kind: MarkKind) -> Option<Style> {
    match kind {
        MarkKind::Heading(_) => Some(Style::Heading),
        MarkKind::Emphasis => Some(Style::Emphasis),
        MarkKind::Code => Some(Style::Code),
        MarkKind::Label => Some(Style::Label),
        MarkKind::Link => Some(Style::Link),
        MarkKind::Term | MarkKind::IndexTerm => Some(Style::Introduced),
        _ => None,
    }
}

pub(super) fn apply(shard: &mut Shard, document: usize, marks: &[Mark]) {
    for mark in marks {
        let tokens = shard.tokens_in(&shard.documents[document], mark.range());
        match style(mark.kind) {
            _ if tokens.is_empty() => {}
            Some(style) => shard.add_style(tokens, style),
            None if mark.kind == MarkKind::Furniture => {
                let sentences = shard.sentence_of(tokens.start)..=shard.sentence_of(tokens.end - 1);
                shard.passages[sentences].fill(Passage::Furniture);
            }
            None => {}
        }
    }
}

/// An index entry that the page does not show marks the first place where the document has its words.
pub(super) fn apply_index(shard: &mut Shard, document: usize, index_terms: &[String], language: &Language) {
    let mut wanted: HashSet<u64> =
        index_terms.iter().map(|term| Key::readings(language, term)[0].parts.value).collect();
    let tokens = shard.tokens(&shard.documents[document]);
    for first in tokens.clone() {
        if wanted.is_empty() {
            return;
        }
        let mut key = Key::EMPTY;
        for last in first..tokens.end.min(first + LONGEST_INDEX_TERM) {
            key = key.then(shard.form(last).key);
            if wanted.remove(&key.parts.value) {
                shard.add_style(first..last + 1, Style::Introduced);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use termhood_read::Document;

    use super::*;

    #[test]
    fn marks_and_hidden_index_terms_reach_their_tokens() {
        let mut document = Document::new("d", "Next page\n\nRun make on the kilns. A kiln is hot.");
        document.marks = vec![Mark::new(0, 9, MarkKind::Furniture), Mark::new(15, 19, MarkKind::Code)];
        document.index_terms = vec!["Kiln".into()];
        let shard = Shard::annotate(&Language::new("en").unwrap(), vec![(document, None)], true, None);
        let styled = |style| {
            let tokens = (0..shard.tags.len()).filter(|&token| shard.styles(token).has(style));
            tokens.map(|token| shard.form(token).text.as_str()).collect::<Vec<_>>()
        };
        assert_eq!((styled(Style::Code), styled(Style::Introduced)), (vec!["make"], vec!["kilns"]));
        assert_eq!(shard.passages, [Passage::Furniture, Passage::Content, Passage::Content]);
    }
}
