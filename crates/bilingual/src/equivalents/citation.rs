//! The dictionary form of a translation.

use super::election::Choice;
use super::phrases::joint_at;
use crate::text::{Joint, Side};

/// More occurrences than this would not change which forms are commonest.
const MOST_CHOICES: usize = 200;
/// A form counts for less where its capital may come from its place, or it is cut out of a compound.
const AT_START: f32 = 0.3;
const IN_COMPOUND: f32 = 0.01;

/// The written forms, commonest first.
fn forms<'a>(choices: &[Choice], target: &'a Side) -> Vec<&'a str> {
    let mut forms: Vec<(&str, f32)> = Vec::new();
    for Choice { pair, span, .. } in choices.iter().step_by(choices.len() / MOST_CHOICES + 1) {
        let units = target.units_of(*pair);
        let weight = match span.start {
            _ if [span.start, span.end].iter().any(|&edge| joint_at(units, edge) == Joint::Closed) => {
                IN_COMPOUND
            }
            0 => AT_START,
            _ => 1.0,
        };
        let written = &target.segments.get(*pair)[target.bytes(*pair, span.clone())];
        match forms.iter_mut().find(|(form, _)| *form == written) {
            Some((_, total)) => *total += weight,
            None => forms.push((written, weight)),
        }
    }
    forms.sort_by(|a, b| b.1.total_cmp(&a.1));
    forms.into_iter().map(|(form, _)| form).collect()
}

/// The form under which a dictionary would list what these occurrences chose.
pub(super) fn cite(choices: &[Choice], target: &Side) -> String {
    forms(choices, target)[0].to_string()
}
