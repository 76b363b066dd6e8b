//! SubRip, WebVTT, YouTube's SBV and SubStation Alpha: what is said, with sentences joined across cues.

use std::io::BufRead;

use regex::Captures;

use crate::bytes::decode;
use crate::entity::entity;
use crate::error::{Result, too_large, unreadable};
use crate::limits::DOCUMENT_BYTES;
use crate::pattern::pattern;
use crate::prose::Prose;

pattern!(TIMES = r"^[0-9:]+:[0-9]+[,.][0-9]+\s*(?:-->\s*|,)[0-9:]+:[0-9]+[,.][0-9]+");
pattern!(
    /// Readings, formatting, positions, and descriptions of sounds such as `[music]`.
    NOT_SPOKEN = r"<rt>.*?</rt>|</?[A-Za-z0-9][^<>]*>|\{[^{}]*\}|\[[^\[\]]*\]|♪"
);
pattern!(ENTITY = r"&(#?[0-9A-Za-z]+);");

/// SubStation Alpha has this many fields before the text.
const DIALOGUE_FIELDS: usize = 9;

#[derive(Default)]
struct Speech {
    /// Automatic captions roll up, so each line comes in several cues.
    last_line: String,
    is_in_cue: bool,
    has_cues: bool,
    /// Only WebVTT has names and notes between its cues. Elsewhere text may follow an empty line.
    is_web_vtt: bool,
    /// A line of digits, which is the next cue's number if times follow it.
    number: String,
    bytes: usize,
}

pub(super) fn push(prose: &mut Prose, input: &mut dyn BufRead) -> Result {
    let mut speech = Speech::default();
    decode::each_line(input, None, |_, line| speech.add_line(prose, line))?;
    if speech.has_cues || speech.bytes == 0 {
        return Ok(());
    }
    Err(unreadable(
        "no subtitle has times such as 00:00:01,200 --> 00:00:04,000; if it is plain text, name it .txt",
    ))
}

impl Speech {
    fn add_line(&mut self, prose: &mut Prose, whole_line: &str) -> Result {
        let (line, number) = (whole_line.trim(), std::mem::take(&mut self.number));
        self.is_web_vtt |= self.bytes == 0 && line.starts_with("WEBVTT");
        self.bytes += line.len();
        if TIMES.is_match(line) {
            (self.is_in_cue, self.has_cues) = (true, true);
        } else if let Some(fields) = line.strip_prefix("Dialogue:").filter(|_| !self.is_in_cue) {
            self.has_cues = true;
            let text = fields.splitn(DIALOGUE_FIELDS + 1, ',').nth(DIALOGUE_FIELDS).unwrap_or_default();
            text.replace("\\h", " ").replace("\\n", " ").split("\\N").for_each(|line| self.say(prose, line));
        } else if self.is_in_cue {
            self.say(prose, &number);
            self.is_in_cue = !(self.is_web_vtt && whole_line.is_empty());
            if line.bytes().all(|byte| byte.is_ascii_digit()) {
                line.clone_into(&mut self.number);
            } else {
                self.say(prose, line);
            }
        }
        if self.bytes > DOCUMENT_BYTES { Err(too_large()) } else { Ok(()) }
    }

    fn say(&mut self, prose: &mut Prose, line: &str) {
        let spoken = NOT_SPOKEN.replace_all(line, "");
        let spoken = ENTITY.replace_all(&spoken, |found: &Captures| {
            entity(&found[1]).unwrap_or_else(|| found[0].to_owned())
        });
        let spoken = spoken.trim();
        if spoken.is_empty() || spoken == self.last_line {
            return;
        }
        // A dash or `>>` brings in another speaker, and dots carry a sentence over to the next cue.
        let words = spoken.trim_start_matches(['-', '–', '>', ' ']);
        let runs_on = words.starts_with(['.', '…']) || words.starts_with(char::is_lowercase);
        if words.len() < spoken.len() || (self.last_line.ends_with(['.', '?', '!', '。']) && !runs_on) {
            prose.boundary();
        }
        prose.push(words.trim_start_matches(['.', '…']).trim_end_matches('…').trim_end_matches("..."));
        prose.push(" ");
        spoken.clone_into(&mut self.last_line);
    }
}
