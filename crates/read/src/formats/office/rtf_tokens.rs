//! The tokens of RTF.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Open,
    Close,
    /// A control word or symbol, such as `b` or `~`, and its number.
    Control(&'a str, Option<i32>),
    /// A byte of text, in the code page of its font.
    Byte(u8),
}

pub(super) struct Tokens<'a>(pub &'a [u8]);

impl<'a> Tokens<'a> {
    fn take(&mut self, count: usize) -> &'a [u8] {
        let (taken, rest) = self.0.split_at(count.min(self.0.len()));
        self.0 = rest;
        taken
    }

    fn take_while(&mut self, is_taken: impl Fn(&u8) -> bool) -> &'a str {
        str::from_utf8(self.take(self.0.iter().take_while(|byte| is_taken(byte)).count())).unwrap_or_default()
    }

    /// Reads what follows a backslash.
    fn control(&mut self) -> Option<Token<'a>> {
        let word = self.take_while(u8::is_ascii_alphabetic);
        if word.is_empty() {
            return Some(match self.take(1) {
                [] => return None,
                b"'" => Token::Byte(
                    u8::from_str_radix(str::from_utf8(self.take(2)).unwrap_or_default(), 16).unwrap_or(b' '),
                ),
                &[escaped @ (b'\\' | b'{' | b'}')] => Token::Byte(escaped),
                b"\n" | b"\r" => Token::Control("par", None),
                symbol => Token::Control(str::from_utf8(symbol).unwrap_or_default(), None),
            });
        }
        let is_negative = matches!(self.0, [b'-', b'0'..=b'9', ..]);
        self.take(usize::from(is_negative));
        let number =
            self.take_while(u8::is_ascii_digit).parse::<i32>().ok().map(|n| if is_negative { -n } else { n });
        self.take(usize::from(self.0.starts_with(b" ")));
        if word == "bin" {
            self.take(number.and_then(|length| length.try_into().ok()).unwrap_or_default());
        }
        Some(Token::Control(word, number))
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.take_while(|byte| matches!(byte, b'\r' | b'\n' | 0));
        match *self.take(1).first()? {
            b'{' => Some(Token::Open),
            b'}' => Some(Token::Close),
            b'\\' => self.control(),
            byte => Some(Token::Byte(byte)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Token::*;

    #[test]
    fn a_space_ends_a_control_word_and_binary_data_is_passed_over() {
        let tokens: Vec<_> = super::Tokens(b"{\\u-5 \\'e9\r\n\\bin2 }}\\}").collect();
        assert_eq!(tokens, [Open, Control("u", Some(-5)), Byte(0xE9), Control("bin", Some(2)), Byte(b'}')]);
    }
}
