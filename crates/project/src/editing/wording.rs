//! Actions and states in a reviewer's words, for the history and for questions.

use indexmap::IndexSet;

use super::text::shortened;
use crate::journal::{Action, Author, Decision, Edit, Field, Mention};
use crate::ledger::{Aspect, Ledger, Note};

/// How many of an action's terms a line names.
const NAMED: usize = 3;

/// What a concept is called now, or else what it was called then.
fn name<'a>(ledger: &'a Ledger, mention: &'a Mention) -> &'a str {
    let entry = ledger.grouping.mentioned(mention).filter(|&unit| ledger.grouping.is_entry(unit));
    entry.map_or(&mention.text, |entry| ledger.text(entry))
}

fn subjects(ledger: &Ledger, edits: &[Edit]) -> String {
    let of_concepts =
        edits.iter().filter(|edit| !edit.field.is_of_category() && edit.field == edits[0].field);
    let names: IndexSet<&str> = of_concepts.map(|edit| name(ledger, &edit.subject)).collect();
    let named: Vec<String> = names.iter().take(NAMED).map(|name| format!("“{name}”")).collect();
    match names.len() - named.len() {
        0 => named.join(", "),
        more => format!("{} and {more} more", named.join(", ")),
    }
}

/// What an action did. It must have edits.
pub fn describe(ledger: &Ledger, action: &Action) -> String {
    let edits = &action.effect.edits;
    let (first, last, terms) = (&edits[0], &edits[edits.len() - 1], subjects(ledger, edits));
    if action.author.origin != Author::REVIEW {
        return format!("Loaded from {}: {terms}", action.author.origin);
    }
    let (subject, value) = (&first.subject.text, &first.value.text);
    match first.field {
        Field::Decision => {
            let verb = match Decision::named(value) {
                Some(Decision::Accept) => "Accepted",
                Some(Decision::Reject) => "Rejected",
                Some(Decision::Skip) => "Skipped",
                None => "Cleared the decision on",
            };
            let category =
                edits.iter().find(|edit| edit.field == Field::Category && !edit.value.text.is_empty());
            format!(
                "{verb} {terms}{}",
                category.map(|edit| format!(" as {}", edit.value.text)).unwrap_or_default()
            )
        }
        Field::Category if edits.iter().any(|edit| edit.value != first.value) => {
            format!("Categorised {terms}")
        }
        Field::Category if value.is_empty() => format!("Cleared the category of {terms}"),
        Field::Category => format!("Put {terms} in {value}"),
        Field::Definition if value.is_empty() => format!("Cleared the definition of {terms}"),
        Field::Definition => format!("Defined {terms}"),
        Field::Headword => format!("Preferred “{value}” for “{subject}”"),
        Field::Prefer => format!("Preferred “{subject}”"),
        Field::Note => format!("Changed the note on {terms}"),
        Field::DoNotTranslate => {
            format!("Marked {terms} as {}to be translated", if value.is_empty() { "" } else { "not " })
        }
        Field::Broader if last.value.text.is_empty() => format!("Put {terms} at the top"),
        Field::Broader => format!("Put {terms} under “{}”", name(ledger, &last.value)),
        Field::Term => format!(
            "Marked “{value}” as {} for {terms}",
            first.detail().status.as_deref().unwrap_or("withdrawn")
        ),
        Field::Passage => format!("Added a passage to {terms}"),
        Field::NotSynonym => format!("Kept “{value}” apart from {terms}"),
        Field::Merge => format!("Merged {terms} into “{}”", name(ledger, &first.value)),
        Field::Unmerge | Field::Detach | Field::Split => format!("Split off “{subject}”"),
        Field::CreateCategory => format!("Created the category {subject}"),
        Field::NestCategory if value.is_empty() => format!("Put the category {subject} at the top"),
        Field::NestCategory => format!("Put the category {subject} inside {value}"),
        Field::RenameCategory => format!("Renamed the category {subject} to {value}"),
        Field::JoinCategory => format!("Joined the category {subject} to {value}"),
        Field::RemoveCategory => format!("Removed the category {subject}"),
    }
}

/// What a note says of one aspect, if it says anything, to follow "it has been".
pub fn standing(ledger: &Ledger, note: &Note, aspect: Aspect) -> Option<String> {
    match aspect {
        Aspect::Decision => note.verdict().map(|decision| decision.participle().into()),
        Aspect::Category => Some(format!("put in {}", ledger.categories.name(note.category?)?)),
        Aspect::Definition => Some(format!("defined as “{}”", shortened(&note.definition.as_ref()?.text))),
        Aspect::Headword => Some(format!("headed “{}”", note.preferred.as_ref()?)),
        Aspect::Note => {
            (!note.remarks.is_empty()).then(|| format!("noted as “{}”", shortened(&note.remarks)))
        }
        Aspect::Broader => Some(format!(
            "put under “{}”",
            ledger.text(ledger.grouping.entry_of(*note.broader.as_ref()?.first()?))
        )),
        _ => None,
    }
}
