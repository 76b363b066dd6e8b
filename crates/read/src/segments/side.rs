//! The segments of one language, as one document.

use std::collections::BTreeSet;

use super::unit::{Unit, Visit};
use crate::error::Result;
use crate::language::{LanguageTag, no_such_language};
use crate::output::Output;
use crate::prose::Prose;

/// Reads the units that `read_units` gives. With no language chosen, the file's source language is taken.
pub(crate) fn read(name: &str, output: &mut Output, read_units: impl FnOnce(Visit) -> Result) -> Result {
    let mut wanted = output.options.language.as_deref().map(LanguageTag::new);
    let (mut prose, mut found) = (Prose::default(), BTreeSet::new());
    read_units(&mut |unit| {
        let Some(source) = unit.variants.first() else { return Ok(()) };
        let wanted =
            wanted.get_or_insert_with(|| unit.usual_source.as_ref().unwrap_or(&source.language).clone());
        if let Some(index) = unit.find(wanted, None).filter(|&index| !is_untranslated(&unit, index)) {
            let segment = &unit.variants[index].segment;
            for text in [&segment.text].into_iter().chain(&segment.subflows) {
                prose.push_paragraphs(&unit.prose(index, text));
                prose.boundary();
            }
        }
        if prose.is_empty() {
            let filled = unit.variants.into_iter().filter(|variant| !variant.segment.text.trim().is_empty());
            found.extend(filled.map(|variant| variant.language));
        }
        prose.flush(name, output)
    })?;
    match wanted {
        Some(wanted) if prose.is_empty() && found.iter().any(|tag| *tag != wanted) => {
            Err(no_such_language(wanted.as_str(), found))
        }
        _ => output.emit(prose.take(name)),
    }
}

/// Whether a target only repeats its source. One word may well be the same in both languages.
fn is_untranslated(unit: &Unit, index: usize) -> bool {
    index > 0
        && !unit.is_confirmed
        && unit.is_copy(0, index)
        && unit.variants[index].segment.text.trim().contains(' ')
}
