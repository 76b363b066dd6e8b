//! The `revision` cell of an exported workbook. It tells an answer that is older than the project's from a
//! newer one, and a cell that someone has edited from one that termhood filled in.

use std::fmt;

use xxhash_rust::xxh3::xxh3_64;

use crate::editing::text::one_line;
use crate::id::ActionId;
use crate::journal::Journal;

pub const COLUMN: &str = "revision";

/// Enough to notice an edit, and short enough for a cell.
const DIGEST_BITS: u32 = 24;

fn short(digest: u64) -> u64 {
    digest >> (u64::BITS - DIGEST_BITS)
}

/// A spreadsheet may change a cell's white space.
fn of_cell(text: &str) -> u64 {
    short(xxh3_64(one_line(text).as_bytes()))
}

/// The cells that are stamped.
#[derive(Clone, Copy)]
pub enum Stamped {
    Term,
    Preferred,
    Definition,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    action: ActionId,
    history: u64,
    cells: [u64; 3],
}

impl Stamp {
    /// Of the journal as it stands, and of no cells yet.
    pub fn of(journal: &Journal) -> Self {
        let action = journal.last();
        Self { action, history: short(journal.digest_at(action).unwrap_or(0)), cells: [0; 3] }
    }

    /// The cells are in the order of [`Stamped`].
    pub fn on(self, cells: [&str; 3]) -> Self {
        Self { cells: cells.map(of_cell), ..self }
    }

    pub fn parse(cell: &str) -> Option<Self> {
        let mut parts = cell.strip_prefix('r')?.split('.');
        let action = parts.next()?.parse().ok()?;
        let mut digest = || u64::from_str_radix(parts.next()?, 16).ok();
        Some(Self { action, history: digest()?, cells: [digest()?, digest()?, digest()?] })
    }

    /// The action after which it was exported, if that was from this project.
    pub fn action_in(self, journal: &Journal) -> Option<ActionId> {
        (journal.digest_at(self.action).map(short) == Some(self.history)).then_some(self.action)
    }

    pub fn is_unedited(self, cell: Stamped, text: &str) -> bool {
        self.cells[cell as usize] == of_cell(text)
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [term, preferred, definition] = self.cells;
        write!(f, "r{}.{:x}.{term:x}.{preferred:x}.{definition:x}", self.action, self.history)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stamp_comes_back_and_notices_an_edit() {
        let stamp = Stamp { action: 12, history: 7, cells: [0; 3] }.on(["Kilns", "kiln", "A hot\ntube."]);
        assert_eq!(Stamp::parse(&stamp.to_string()), Some(stamp));
        assert!(
            stamp.is_unedited(Stamped::Definition, "A hot tube.")
                && !stamp.is_unedited(Stamped::Term, "kilns")
        );
    }
}
