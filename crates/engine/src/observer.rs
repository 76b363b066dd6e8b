//! How long work tells a front end what is going on.

/// Receives notices and progress, and can stop the work. Methods are called from any thread.
pub trait Observer: Send + Sync {
    /// Something that the user should know, such as a skipped file or the detected language.
    fn notice(&self, _message: &str) {}

    /// `done` of a stage's `total` units are finished.
    fn progress(&self, _stage: &str, _done: u64, _total: u64) {}

    /// Whether to stop, with [`Error::Cancelled`](crate::Error::Cancelled).
    fn cancelled(&self) -> bool {
        false
    }
}

/// Hears nothing, and never stops the work.
pub struct Silent;

impl Observer for Silent {}
