//! XLIFF 1.2 and 2, and the dialects of Trados, memoQ and Phrase: a unit for each segment.

use std::collections::HashMap;

use super::inline::Content;
use super::unit::{Segment, Unit, Visit};
use crate::error::Result;
use crate::language::LanguageTag;
use crate::xml::{Node, Xml};

/// The states of version 1.2 in which a target is a placeholder or a guess. Version 2's `initial` is its
/// default, so it says nothing.
const UNTRANSLATED: [&str; 3] = ["new", "needs-translation", "needs-l10n"];
const CONFIRMED: [&str; 4] = ["translated", "reviewed", "signed-off", "final"];

/// What a `trans-unit` or `segment` holds.
#[derive(Default)]
struct Entry {
    line: usize,
    id: Option<String>,
    languages: [LanguageTag; 2],
    source: Content,
    target: Content,
    is_confirmed: bool,
}

pub(super) fn read(xml: &mut Xml, visit: Visit) -> Result {
    // Version 2 names the languages on the root, and version 1 on each file.
    let mut languages = [language(xml, "srcLang"), language(xml, "trgLang")].map(Option::unwrap_or_default);
    // Whether each open element is to be translated, from the root down.
    let (mut translatable, mut id) = (vec![true], None);
    while xml.next_element()? {
        translatable.truncate(xml.path.len() - 1);
        let inherited = translatable.last().copied().unwrap_or(true);
        let is_translatable = xml.attribute("translate").map_or(inherited, |value| value != "no");
        translatable.push(is_translatable);
        match xml.name() {
            "file" => {
                if let Some(source) = language(xml, "source-language") {
                    languages = [source, language(xml, "target-language").unwrap_or_default()];
                }
            }
            "unit" => id = xml.attribute("id"),
            "trans-unit" if xml.has("restype", &["x-gettext-domain-header"]) => xml.skip()?,
            "trans-unit" | "segment" => {
                let id = if xml.name() == "segment" { id.clone() } else { xml.attribute("id") };
                let mut entry =
                    Entry { line: xml.line(), id, languages: languages.clone(), ..Entry::default() };
                entry.read(xml, is_translatable)?;
                entry.visit_segments(visit)?;
            }
            "header" | "skeleton" | "matches" | "bin-unit" => xml.skip()?,
            _ => {}
        }
    }
    Ok(())
}

fn language(xml: &Xml, attribute: &str) -> Option<LanguageTag> {
    xml.attribute(attribute).map(|tag| LanguageTag::new(&tag))
}

impl Entry {
    fn read(&mut self, xml: &mut Xml, is_translatable: bool) -> Result {
        let depth = xml.path.len();
        self.is_confirmed = xml.has("state", &CONFIRMED) || xml.has("approved", &["yes"]);
        while let Some(node) = xml.next_within(depth)? {
            match (node, xml.name()) {
                (Node::Open, "source") if self.source.marked.is_empty() => self.source = Content::read(xml)?,
                (Node::Open, "seg-source") => {
                    let segmented = Content::read(xml)?;
                    if !segmented.marked.is_empty() {
                        self.source = segmented;
                    }
                }
                (Node::Open, "target") => {
                    self.is_confirmed |= xml.has("state", &CONFIRMED);
                    let is_guess =
                        xml.has("state", &UNTRANSLATED) || xml.has("state-qualifier", &["fuzzy-match"]);
                    if let Some(language) = language(xml, "lang") {
                        self.languages[1] = language;
                    }
                    let target = Content::read(xml)?;
                    if is_translatable && (self.is_confirmed || !is_guess) {
                        self.target = target;
                    }
                }
                // Alternative translations have a source and target of their own.
                (Node::Open, _) => xml.skip()?,
                _ => {}
            }
        }
        Ok(())
    }

    /// Pairs marked segments by their `mid`, since a translation may reorder them.
    fn visit_segments(self, visit: Visit) -> Result {
        let Self { line, id, languages, source, target, is_confirmed } = self;
        let mut visit = |segments| {
            visit(Unit { id: id.clone(), is_confirmed, ..Unit::bilingual(line, &languages, segments) })
        };
        let is_unsegmented = target.marked.is_empty() && !target.unmarked.text.trim().is_empty();
        if source.marked.is_empty() || is_unsegmented {
            return visit([source.whole(), target.whole()]);
        }
        let mut targets = target.marked;
        let places: HashMap<String, usize> =
            targets.iter().enumerate().map(|(at, (mid, _))| (mid.clone(), at)).collect();
        for (mid, segment) in source.marked {
            visit([
                segment,
                places.get(&mid).map(|&at| std::mem::take(&mut targets[at].1)).unwrap_or_default(),
            ])?;
        }
        // What has no partner is still text in its language.
        let has_text = |segment: &Segment| !segment.text.trim().is_empty();
        if has_text(&source.unmarked) {
            visit([source.unmarked, Segment::default()])?;
        }
        let unpaired = targets.into_iter().map(|(_, segment)| segment).chain([target.unmarked]);
        unpaired.filter(has_text).try_for_each(|segment| visit([Segment::default(), segment]))
    }
}
