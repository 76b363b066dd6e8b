//! The Symbol font, which keeps Greek letters at the codes of Latin ones, as in Word's "NF-κB".

/// Windows moves the codes of a symbol font into the private use area by adding this.
const PRIVATE_OFFSET: u32 = 0xF000;

/// Whether a font's name, or a list of them as in CSS, asks for Symbol first.
pub(crate) fn is_symbol_font(name: &str) -> bool {
    let first = name.split(',').next().unwrap_or_default().trim_matches([' ', '"', '\'']);
    ["Symbol", "SymbolMT", "Symbol MT"].iter().any(|symbol| first.eq_ignore_ascii_case(symbol))
}

/// What the Symbol font shows for a character.
pub(crate) fn shown(character: char) -> char {
    let code = u32::from(character);
    let Ok(code) = u8::try_from(code.checked_sub(PRIVATE_OFFSET).unwrap_or(code)) else { return character };
    let nth = |letters: &str, first: u8| letters.chars().nth(usize::from(code - first)).unwrap_or(character);
    match code {
        b'a'..=b'z' => nth("αβχδεφγηιϕκλμνοπθρστυϖωξψζ", b'a'),
        b'A'..=b'Z' => nth("ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ", b'A'),
        0xA2 => '′',
        0xA3 => '≤',
        0xAE => '→',
        0xB0 => '°',
        0xB1 => '±',
        0xB3 => '≥',
        0xB4 => '×',
        0xD2 | 0xE2 => '®',
        0xD4 | 0xE4 => '™',
        0x80.. => '·',
        _ => char::from(code),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_may_be_moved_to_the_private_area() {
        assert_eq!("a\u{F062}-1Wγ\u{F0B0}".chars().map(shown).collect::<String>(), "αβ-1Ωγ°");
        assert!(is_symbol_font("'symbol', serif") && !is_symbol_font("Segoe UI Symbol"));
    }
}
