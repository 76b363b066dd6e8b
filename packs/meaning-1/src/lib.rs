//! The index and the commonest rows of the meaning table. `termhood-meaning` reads them.

/// Each piece's row and cost, as a finite-state transducer.
pub static INDEX: &[u8] = include_bytes!("../index.fst");
/// The quantiser's step in each dimension.
pub static STEPS: &[u8] = include_bytes!("../steps.bin");
/// The first rows.
pub static ROWS: &[u8] = include_bytes!("../rows.bin");
