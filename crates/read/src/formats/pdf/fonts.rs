//! Restates glyph widths in the form that the library reads rightly. Wrong widths split and join words.

use std::collections::HashMap;

use pdf_extract::{Document, Object, ObjectId};

/// The most glyphs that a font can have.
const GLYPHS: usize = 1 << 16;

/// Returns, for each Type 3 font, what its stated size must be multiplied by.
pub(super) fn repair(pdf: &mut Document) -> HashMap<ObjectId, f32> {
    let fonts = pdf
        .objects
        .iter()
        .filter(|(_, font)| font.as_dict().is_ok_and(|font| font.has(b"W") || font.has(b"FontMatrix")));
    let ids: Vec<_> = fonts.map(|(id, _)| *id).collect();
    // Far more than real fonts need, and a bound on what a few bytes of ranges can be made to cost.
    let mut allowance = 16 * GLYPHS;
    for &id in &ids {
        spell_out_ranges(pdf, id, &mut allowance);
    }
    ids.into_iter().filter_map(|id| Some((id, rescale(pdf, id)?))).collect()
}

/// Rewrites `first last width` as `first [width ...]`, since the library drops such ranges.
fn spell_out_ranges(pdf: &mut Document, id: ObjectId, allowance: &mut usize) -> Option<()> {
    let font = pdf.get_dictionary(id).ok()?;
    let default = font.get_deref(b"DW", pdf).and_then(Object::as_float).unwrap_or(1000.0);
    let entries = font.get_deref(b"W", pdf).ok()?.as_array().ok()?;
    let mut entries = entries.iter().filter_map(|entry| Some(pdf.dereference(entry).ok()?.1));
    let mut spelt = Vec::new();
    while let (Some(first), Some(second)) = (entries.next(), entries.next()) {
        let widths = if let Ok(widths) = second.as_array() {
            widths.clone()
        } else {
            let count = usize::try_from(second.as_i64().ok()?.checked_sub(first.as_i64().ok()?)?).ok()? + 1;
            let width = entries.next()?.as_float().ok()?;
            vec![width.into(); if width == default { 0 } else { count.min(GLYPHS).min(*allowance) }]
        };
        *allowance = allowance.saturating_sub(widths.len());
        spelt.extend([first.clone(), widths.into()]);
    }
    let font = pdf.get_dictionary_mut(id).ok()?;
    font.set("W", spelt);
    font.set("DW", default.round() as i64);
    Some(())
}

/// A Type 3 font has its own units, which the library takes for thousandths. Makes a mean glyph half an em.
fn rescale(pdf: &mut Document, id: ObjectId) -> Option<f32> {
    let font = pdf.get_dictionary(id).ok()?;
    let numbers = |key: &[u8]| -> Option<Vec<f32>> {
        font.get_deref(key, pdf).ok()?.as_array().ok()?.iter().map(|number| number.as_float().ok()).collect()
    };
    let (unit, widths) = (*numbers(b"FontMatrix")?.first()?, numbers(b"Widths")?);
    let mean = widths.iter().sum::<f32>() / widths.iter().filter(|&&width| width > 0.0).count() as f32;
    let factor = Some(500.0 / mean).filter(|factor| factor.is_normal())?;
    let widths: Vec<Object> = widths.iter().map(|width| (width * factor).into()).collect();
    pdf.get_dictionary_mut(id).ok()?.set("Widths", widths);
    Some(unit * 1000.0 / factor)
}
