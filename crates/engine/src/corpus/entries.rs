//! Finds a document's own glossary, and other lists that pair a head with an explanation.
//!
//! Markup may say which is which. Where it does not, as in text, PDF and most Word files, the layout has to.

use std::ops::Range;

use termhood_lang::{Language, Tag, lower};
use termhood_read::{Mark, MarkKind};

use super::form::Is;
use super::layout::{Entry, Setting, Style};
use super::shard::{Shard, ShardDocument};

/// In tokens. A longer head is a sentence, and a shorter body is a value or a label.
const LONGEST_HEAD: usize = 9;
const SHORTEST_BODY: usize = 4;
/// A body takes no further sentence that would make it longer than this.
const LONGEST_BODY: usize = 70;
/// The most tokens of a heading such as "Appendix B. Glossary of terms".
const LONGEST_TITLE: usize = 7;
/// The most letters of a section's number, such as "B." or "IV".
const LONGEST_NUMBERING: usize = 2;
/// The most tokens that stand before a title in its line.
const NUMBERING_TOKENS: usize = 3;
/// Where no later heading ends a glossary, this many tokens without an entry do.
const LONGEST_PAUSE: usize = 400;
/// A list without a title is a glossary if this many of its entries in a row are in alphabetical order.
const ALPHABETICAL_RUN: usize = 8;
/// Their heads must begin with this many different letters.
const FEWEST_INITIALS: usize = 6;
const SEPARATORS: [&str; 6] = [":", "：", "-", "–", "—", "="];

/// One document of a shard, with its marks.
struct Page<'a> {
    shard: &'a Shard,
    document: &'a ShardDocument,
    marks: &'a [Mark],
    language: &'a Language,
}

impl Page<'_> {
    fn tokens(&self, mark: &Mark) -> Range<usize> {
        self.shard.tokens_in(self.document, mark.range())
    }

    fn text(&self, token: usize) -> &str {
        &self.shard.form(token).text
    }

    fn starts_paragraph(&self, token: usize) -> bool {
        self.shard.starts_paragraph(self.document, token)
    }

    fn starts_line(&self, token: usize) -> bool {
        let tokens = self.shard.tokens(self.document);
        token <= tokens.start || token >= tokens.end || self.shard.gap(self.document, token).contains('\n')
    }

    /// The terms of a head: "checkpoint (process)" has one, and "write-ahead log (WAL)" and "kiln, oven" two.
    fn heads(&self, head: Range<usize>) -> Vec<Range<usize>> {
        let is_wording = |token: &usize| self.shard.form(*token).is(Is::Word);
        let Some(first) = head.clone().find(is_wording) else { return Vec::new() };
        let open = (first..head.end).find(|&token| matches!(self.text(token), "(" | "[")).unwrap_or(head.end);
        let tokens: Vec<usize> = (first..open).collect();
        let mut heads = Vec::new();
        for run in tokens.split(|&token| matches!(self.text(token), "," | ";" | "/")) {
            let is_inside = |token: &&usize| !matches!(self.text(**token), ":" | "." | "\"" | "“" | "”");
            let ends = run.iter().find(is_inside).zip(run.iter().rfind(is_inside));
            heads.extend(ends.map(|(&first, &last)| first..last + 1));
        }
        // In "realised gain/loss" the second word is no head by itself.
        if (first..open).any(|token| self.text(token) == "/") {
            let length = heads.first().map_or(0, Range::len);
            heads.retain(|head| head.len() >= length);
        }
        let is_short_form = |token: usize| self.text(token).chars().filter(|c| c.is_uppercase()).count() > 1;
        if open + 3 == head.end && is_short_form(open + 1) {
            heads.push(open + 1..open + 2);
        }
        heads
    }

    /// The first paragraph of `tokens`, less any later sentences that refer elsewhere or make it long.
    fn body(&self, tokens: Range<usize>, stop: impl Fn(usize) -> bool) -> Range<usize> {
        let end_of_sentence = |token| self.shard.sentence(self.shard.sentence_of(token)).end.min(tokens.end);
        let refers = |token| self.language.rules().cross_references.contains(&lower(self.text(token)));
        let mut end = end_of_sentence(tokens.start);
        while end < tokens.end && !self.starts_paragraph(end) && !stop(end) && !refers(end) {
            let next = end_of_sentence(end);
            let is_wrapped = self.shard.form(end - 1).is(Is::Word);
            if next - tokens.start > LONGEST_BODY && !is_wrapped {
                break;
            }
            end = next;
        }
        tokens.start..end
    }

    fn entry(&self, heads: Vec<Range<usize>>, body: Range<usize>, setting: Setting) -> Option<Entry> {
        // Markup is believed even of a body as short as "See kiln".
        let shortest = if setting == Setting::List { 1 } else { SHORTEST_BODY };
        let words = body.clone().filter(|&token| self.shard.form(token).is(Is::Word)).count();
        // In an index, what follows a head is a link to a page.
        let is_link = body.clone().all(|token| self.shard.styles(token).has(Style::Link));
        (!heads.is_empty() && body.len() >= shortest && 2 * words >= body.len() && !is_link)
            .then_some(Entry { heads, body, setting, in_glossary: false })
    }

    /// The entries that the markup shows: terms before their definition, and the first two cells of a row.
    fn marked(&self) -> Vec<Entry> {
        let (mut entries, mut terms, mut cell) = (Vec::new(), Vec::<Range<usize>>::new(), 0..0);
        for mark in self.marks {
            if !matches!(mark.kind, MarkKind::Term | MarkKind::Definition | MarkKind::Cell(1 | 2)) {
                continue;
            }
            let tokens = self.tokens(mark);
            let body = || self.body(tokens.clone(), |_| false);
            match mark.kind {
                _ if tokens.is_empty() => {}
                MarkKind::Term => {
                    // Only terms that follow each other share a definition.
                    if terms.last().is_some_and(|last| last.end + 1 < tokens.start) {
                        terms.clear();
                    }
                    terms.push(tokens);
                }
                MarkKind::Definition => {
                    let heads = terms.drain(..).flat_map(|term| self.heads(term)).collect();
                    entries.extend(self.entry(heads, body(), Setting::List));
                }
                MarkKind::Cell(1) => cell = tokens,
                _ if cell.end == tokens.start && cell.len() <= LONGEST_HEAD => {
                    entries.extend(self.entry(self.heads(cell.clone()), body(), Setting::Row));
                }
                _ => {}
            }
        }
        entries
    }

    /// The head of an entry that this sentence begins, where its body starts, and how it is set.
    fn head_at(&self, sentence: &Range<usize>) -> Option<(Range<usize>, usize, Setting)> {
        let (shard, first) = (self.shard, sentence.start);
        if !self.starts_line(first) || shard.form(first).is(Is::Stop) || shard.styles(first).has(Style::Code)
        {
            return None;
        }
        let mut reach = first + 1..sentence.end.min(first + LONGEST_HEAD + 1);
        if let Some(mark) = reach.clone().find(|&token| SEPARATORS.contains(&self.text(token))) {
            return Some((first..mark, mark + 1, Setting::RunIn));
        }
        let is_bold = |token: usize| shard.styles(token).has(Style::Emphasis);
        if let Some(plain) = reach.find(|&token| !is_bold(token)).filter(|_| is_bold(first)) {
            let start = plain + usize::from(self.text(plain) == ".");
            let begins_anew = start < shard.tags.len() && shard.form(start).is(Is::Capitalised);
            return begins_anew.then_some((first..plain, start, Setting::RunIn));
        }
        let is_short = sentence.len() <= LONGEST_HEAD && self.text(sentence.end - 1) != ".";
        is_short.then(|| (sentence.clone(), sentence.end, Setting::Stacked))
    }

    /// The entries that only the layout shows, outside those that are `marked`.
    fn laid_out(&self, marked: &[Entry]) -> Vec<Entry> {
        let end = self.shard.tokens(self.document).end;
        let is_taken = |token: usize| {
            let next = marked.partition_point(|entry| entry.body.end <= token);
            marked.get(next).is_some_and(|entry| entry.heads[0].start <= token + 1)
        };
        let begins_entry =
            |token: usize| self.head_at(&self.shard.sentence(self.shard.sentence_of(token))).is_some();
        let mut entries = Vec::new();
        for sentence in self.shard.sentences(self.document) {
            let Some((head, start, setting)) = self.head_at(&sentence) else { continue };
            let is_below = start >= sentence.end && start < end;
            if start >= end || is_taken(head.start) || (is_below && (is_taken(start) || begins_entry(start)))
            {
                continue;
            }
            entries.extend(self.entry(self.heads(head), self.body(start..end, begins_entry), setting));
        }
        entries
    }

    /// "Pump glossary" and "3. Terms and definitions" announce one, but "Function definitions" does not.
    fn is_glossary_title(&self, tokens: Range<usize>) -> bool {
        if tokens.len() > LONGEST_TITLE {
            return false;
        }
        let rules = self.language.rules();
        let words: Vec<String> = tokens.clone().map(|token| lower(self.text(token))).collect();
        let adds_no_subject = |(token, word): (usize, &String)| {
            let form = self.shard.form(token);
            rules.glossary_titles.contains(word)
                || rules.naming_nouns.iter().any(|noun| word.starts_with(noun.as_str()))
                || [Is::Stop, Is::Vague].iter().any(|&fact| form.is(fact))
                || !form.is(Is::Word)
                || word.chars().count() <= LONGEST_NUMBERING
        };
        rules.glossary_titles.first().is_some_and(|glossary| words.contains(glossary))
            || words.iter().any(|word| rules.glossary_titles.contains(word))
                && tokens.zip(&words).all(adds_no_subject)
    }

    /// The tokens under each title that announces a glossary, and whether the markup says where they end.
    fn titled_sections(&self) -> Vec<(Range<usize>, bool)> {
        let all = self.shard.tokens(self.document);
        let level = |mark: &Mark| if let MarkKind::Heading(level) = mark.kind { Some(level) } else { None };
        let headings: Vec<(u8, Range<usize>)> =
            self.marks.iter().filter_map(|mark| Some((level(mark)?, self.tokens(mark)))).collect();
        let mut sections = Vec::new();
        for (place, (level, title)) in headings.iter().enumerate() {
            if self.is_glossary_title(title.clone()) {
                let next = headings[place + 1..].iter().find(|(other, _)| other <= level);
                sections.push((title.end..next.map_or(all.end, |(_, title)| title.start), *level > 0));
            }
        }
        for sentence in self.shard.sentences(self.document).filter(|sentence| sentence.len() <= LONGEST_TITLE)
        {
            // The stop of "3." or "Appendix B." ends a sentence, so the line may begin a little earlier.
            let mut starts = sentence.start.saturating_sub(NUMBERING_TOKENS)..=sentence.start;
            let is_line = starts.any(|token| self.starts_line(token)) && self.starts_line(sentence.end);
            let styles = self.shard.styles(sentence.start);
            let is_plain =
                ![Style::Heading, Style::Link, Style::Introduced].iter().any(|&style| styles.has(style));
            if is_line
                && is_plain
                && self.text(sentence.end - 1) != "."
                && self.is_glossary_title(sentence.clone())
            {
                sections.push((sentence.end..all.end, false));
            }
        }
        sections
    }

    /// Marks the entries under a glossary's title that are set as most of them are.
    fn mark_titled(&self, entries: &mut [Entry]) {
        for (section, has_end) in self.titled_sections() {
            let first = entries.partition_point(|entry| entry.heads[0].start < section.start);
            let (mut reached, mut count) = (section.start, 0);
            for entry in &entries[first..] {
                let start = entry.heads[0].start;
                if start >= section.end || (!has_end && start > reached + LONGEST_PAUSE) {
                    break;
                }
                (reached, count) = (entry.body.end, count + 1);
            }
            let within = &mut entries[first..first + count];
            let settings = [Setting::Stacked, Setting::RunIn, Setting::Row, Setting::List];
            let usual = settings
                .into_iter()
                .max_by_key(|&setting| within.iter().filter(|e| e.setting == setting).count());
            // Below a line of a table of contents, any heading would pass for a stacked entry.
            let alike: Vec<&Entry> = within.iter().filter(|entry| Some(entry.setting) == usual).collect();
            if has_end || usual != Some(Setting::Stacked) || self.are_mostly_alphabetical(&alike) {
                within
                    .iter_mut()
                    .filter(|entry| Some(entry.setting) == usual)
                    .for_each(|e| e.in_glossary = true);
            }
        }
    }

    fn precedes(&self, earlier: &Entry, later: &Entry) -> bool {
        lower(self.text(earlier.heads[0].start)) <= lower(self.text(later.heads[0].start))
    }

    fn are_mostly_alphabetical(&self, entries: &[&Entry]) -> bool {
        let ordered = entries.windows(2).filter(|pair| self.precedes(pair[0], pair[1])).count();
        entries.len() > 2 && 5 * ordered >= 4 * (entries.len() - 1)
    }

    /// Marks long alphabetical runs of entries whose heads are words, not options or numbered items.
    fn mark_alphabetical(&self, entries: &mut [Entry]) {
        let is_word = |entry: &Entry| {
            let (head, styles) = (&entry.heads[0], self.shard.styles(entry.heads[0].start));
            let is_plain = self.text(head.start).chars().all(|c| c.is_alphabetic() || c == '-');
            is_plain && self.starts_line(head.start) && !styles.has(Style::Code) && !styles.has(Style::Link)
        };
        let goes_on =
            |a: &Entry, b: &Entry| a.setting == b.setting && is_word(a) && is_word(b) && self.precedes(a, b);
        let initial = |entry: &Entry| lower(self.text(entry.heads[0].start)).chars().next();
        // A list of commands is alphabetical too, but its entries say what to do, and so have no article.
        let names_a_thing = |entry: &&Entry| self.shard.tags[entry.body.start] == Tag::Det;
        let has_articles = !self.language.rules().definite_articles.is_empty();
        for run in entries.chunk_by_mut(goes_on).filter(|run| run.len() >= ALPHABETICAL_RUN) {
            let initials = run.chunk_by(|a, b| initial(a) == initial(b)).count();
            let defines = !has_articles || 2 * run.iter().filter(names_a_thing).count() >= run.len();
            if initials >= FEWEST_INITIALS && defines && run[0].setting != Setting::Row {
                run.iter_mut().for_each(|entry| entry.in_glossary = true);
            }
        }
    }
}

/// Records the entries of one document, and styles the heads of those in a glossary.
pub(super) fn find(shard: &mut Shard, document: usize, marks: &[Mark], language: &Language) {
    let page = Page { shard, document: &shard.documents[document], marks, language };
    let mut entries = page.marked();
    entries.extend(page.laid_out(&entries));
    entries.sort_by_key(|entry| entry.heads[0].start);
    page.mark_titled(&mut entries);
    page.mark_alphabetical(&mut entries);
    // Outside a glossary, a short line above a paragraph is only a heading.
    entries.retain(|entry| entry.in_glossary || entry.setting != Setting::Stacked);
    for head in entries.iter().filter(|entry| entry.in_glossary).flat_map(|entry| &entry.heads) {
        shard.add_style(head.clone(), Style::Glossed);
    }
    shard.documents[document].entries = entries;
}

#[cfg(test)]
mod tests {
    use termhood_read::Document;

    use super::*;

    /// Each entry of a glossary, as "head / head = body".
    fn glossary(document: Document) -> Vec<String> {
        let shard = Shard::annotate(&Language::new("en").unwrap(), vec![(document, None)], true, None);
        let document = &shard.documents[0];
        let text = |tokens: &Range<usize>| &document.text[shard.span(document, tokens.clone())];
        let shown = |entry: &Entry| {
            format!(
                "{} = {}",
                entry.heads.iter().map(text).collect::<Vec<_>>().join(" / "),
                text(&entry.body)
            )
        };
        document.entries.iter().filter(|entry| entry.in_glossary).map(shown).collect()
    }

    #[test]
    fn run_in_entries_under_a_title_are_a_glossary() {
        let text = "Note: this goes before the list of terms.\n\nGlossary\n\nOriginal gravity (OG): The density of the \
            wort. It falls later. See wort.\nTrub, break – The sediment left in the kettle.\n";
        let expected = [
            "Original gravity / OG = The density of the wort. It falls later.",
            "Trub / break = The sediment left in the kettle.",
        ];
        assert_eq!(glossary(Document::new("d", text)), expected);
    }

    #[test]
    fn headings_below_a_table_of_contents_are_no_glossary() {
        let stacked = |heads: [&str; 3]| {
            heads.map(|head| format!("{head}\n\nThe text that belongs here.\n\n")).concat()
        };
        let below = |heads| glossary(Document::new("d", format!("Glossary\n\n{}", stacked(heads))));
        assert_eq!(below(["Ale", "Grist", "Wort"]).len(), 3);
        assert_eq!(below(["Welcome", "Safety", "Brewing"]), [""; 0]);
    }

    #[test]
    fn definitions_of_something_else_are_no_glossary() {
        let below = |title| {
            glossary(Document::new("d", format!("{title}\n\nWort: The liquid that is drawn from the mash.")))
        };
        assert_eq!(
            ["3. Terms and definitions", "Brewing glossary", "Function definitions"]
                .map(|title| below(title).len()),
            [1, 1, 0]
        );
        assert_eq!(glossary(Document::new("d", "Glossary\n\nsum: | sum '+' term | sum '-' term")), [""; 0]);
    }

    #[test]
    fn an_untitled_alphabetical_list_is_a_glossary_unless_it_gives_commands() {
        let heads = ["Ale", "Bock", "Cask", "Grist", "Hop", "Kiln", "Mash", "Wort"];
        let listed =
            |body| glossary(Document::new("d", heads.map(|head| format!("{head}: {body}\n")).concat())).len();
        assert_eq!(["A thing that brewers use.", "Remove the things from it."].map(listed), [8, 0]);
    }

    #[test]
    fn a_marked_glossary_ends_at_the_next_heading_and_drops_a_qualifier() {
        let parts = [
            ("Glossary", MarkKind::Heading(1)),
            ("Rack (verb)", MarkKind::Term),
            ("To move beer.", MarkKind::Definition),
            ("Options", MarkKind::Heading(1)),
            ("Speed", MarkKind::Term),
            ("Sets the speed.", MarkKind::Definition),
        ];
        let mut document = Document::new("d", "");
        for (text, kind) in parts {
            let start = document.text.len() as u32;
            document.marks.push(Mark::new(start, start + text.len() as u32, kind));
            document.text += &format!("{text}\n\n");
        }
        assert_eq!(glossary(document), ["Rack = To move beer."]);
    }
}
