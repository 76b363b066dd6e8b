//! The rarer rows of the meaning table, apart because a published crate holds 10 MB at most.

/// The rows after those of the first part.
pub static ROWS: &[u8] = include_bytes!("../rows.bin");
