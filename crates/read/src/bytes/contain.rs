//! Keeps a library's panic on one odd file from ending the run.

use std::panic::{self, AssertUnwindSafe};

use crate::error::{Result, damaged};

/// Runs `read`, and calls the file a damaged `format` if that panics.
pub(crate) fn contain<T>(format: &str, read: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| Err(damaged(format, "its reader failed")))
}
