//! Takes commands and their arguments from the front of LaTeX source.

/// An optional argument is at most this long. A longer stretch in brackets is text.
const OPTION_BYTES: usize = 300;

/// What is left to read.
pub(super) struct Source<'a>(pub &'a str);

impl<'a> Source<'a> {
    pub fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.0.split_at(bytes);
        self.0 = rest;
        taken
    }

    pub fn take_char(&mut self) -> &'a str {
        self.take(self.0.chars().next().map_or(0, char::len_utf8))
    }

    pub fn skip(&mut self, prefix: &str) -> bool {
        self.0.strip_prefix(prefix).map(|rest| self.0 = rest).is_some()
    }

    pub fn skip_spaces(&mut self) {
        self.0 = self.0.trim_start_matches([' ', '\t']);
    }

    /// Takes what comes before `end`, and `end` itself, if that comes.
    pub fn until(&mut self, end: &str) -> Option<&'a str> {
        let (before, rest) = self.0.split_once(end)?;
        self.0 = rest;
        Some(before)
    }

    /// The name of the command whose backslash has been taken, without any star.
    pub fn command(&mut self) -> &'a str {
        match self.0.bytes().take_while(u8::is_ascii_alphabetic).count() {
            0 => self.take_char(),
            length => {
                let name = self.take(length);
                self.skip("*");
                name
            }
        }
    }

    /// An argument in square brackets, if one comes next.
    pub fn option(&mut self) -> Option<&'a str> {
        let inner = self.0.trim_start_matches(' ').strip_prefix('[')?;
        let end = inner.bytes().take(OPTION_BYTES).position(|byte| byte == b']')?;
        self.0 = &inner[end + 1..];
        Some(&inner[..end])
    }

    pub fn skip_options(&mut self) {
        while self.option().is_some() {}
    }

    /// The next argument: a group in braces, a command or a character. `None` if the group never ends.
    pub fn argument(&mut self) -> Option<&'a str> {
        self.skip_options();
        self.0 = self.0.trim_start();
        let start = self.0;
        if self.skip("\\") {
            let length = 1 + self.command().len();
            return Some(&start[..length]);
        }
        if !self.skip("{") {
            return Some(if self.0.starts_with('}') { "" } else { self.take_char() });
        }
        let (mut depth, mut is_escaped) = (1, false);
        let end = self.0.bytes().position(|byte| {
            depth += if is_escaped { 0 } else { i64::from(byte == b'{') - i64::from(byte == b'}') };
            is_escaped = byte == b'\\' && !is_escaped;
            depth == 0
        })?;
        Some(&self.take(end + 1)[..end])
    }
}

/// The value of a key in a list such as `name=pump, description={Moves liquid, fast}`.
pub(super) fn value<'a>(list: &'a str, key: &str) -> Option<&'a str> {
    let mut rest = Source(list);
    loop {
        let own = rest.until("=")?.trim_matches([',', ' ', '\n', '\t', '%']);
        rest.0 = rest.0.trim_start();
        let value = if rest.0.starts_with('{') {
            rest.argument()?
        } else {
            rest.take(rest.0.find(',').unwrap_or(rest.0.len()))
        };
        if own == key {
            return Some(value);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_nest_and_may_be_bare() {
        let mut source = Source(r"[o] {a{b}\}} \c é{");
        assert_eq!([(); 4].map(|()| source.argument()), [Some(r"a{b}\}"), Some(r"\c"), Some("é"), None]);
        assert_eq!(value("name=pump, description = {a, b}", "description"), Some("a, b"));
    }
}
