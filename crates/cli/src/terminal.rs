//! Notices and progress on standard error.

use std::io::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use termhood::Observer;

/// Quick work shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);

pub struct Terminal {
    bar: ProgressBar,
    started: Instant,
    quiet: bool,
}

impl Terminal {
    pub fn new(quiet: bool) -> Arc<Self> {
        let bar = if quiet { ProgressBar::hidden() } else { ProgressBar::new(1) };
        if let Ok(style) = ProgressStyle::with_template("{msg:24} {wide_bar} {percent:>3}% {elapsed:>4}") {
            bar.set_style(style);
        }
        Arc::new(Self { bar, started: Instant::now(), quiet })
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }

    pub fn error(&self, message: &str) {
        say("error", message);
    }
}

/// Names and terms come from users' files, and must not reach the terminal as control codes.
fn say(kind: &str, message: &str) {
    let plain: String =
        message.chars().map(|c| if c.is_control() && c != '\n' { '\u{fffd}' } else { c }).collect();
    _ = writeln!(std::io::stderr(), "{kind}: {plain}");
}

impl Observer for Terminal {
    fn notice(&self, message: &str) {
        match self.started.elapsed() {
            _ if self.quiet => {}
            waited if waited < PATIENCE || self.bar.message().is_empty() => say("note", message),
            _ => self.bar.suspend(|| say("note", message)),
        }
    }

    fn progress(&self, stage: &str, done: u64, total: u64) {
        if self.started.elapsed() >= PATIENCE && !self.bar.is_finished() {
            self.bar.set_length(total.max(1));
            self.bar.set_position(done);
            self.bar.set_message(stage.to_string());
        }
    }
}
