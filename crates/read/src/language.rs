//! Language tags as files and people write them, and which of several answers a request.

use std::fmt;

use isolang::Language;
use oxilangtag::LanguageTag as Bcp47;

use crate::error::{Fault, unreadable};

/// ISO 639-2 has a second, bibliographic code for twenty languages, which library systems and PubMed use.
const BIBLIOGRAPHIC_CODES: [(&str, &str); 20] = [
    ("alb", "sq"),
    ("arm", "hy"),
    ("baq", "eu"),
    ("bur", "my"),
    ("chi", "zh"),
    ("cze", "cs"),
    ("dut", "nl"),
    ("fre", "fr"),
    ("geo", "ka"),
    ("ger", "de"),
    ("gre", "el"),
    ("ice", "is"),
    ("mac", "mk"),
    ("mao", "mi"),
    ("may", "ms"),
    ("per", "fa"),
    ("rum", "ro"),
    ("slo", "sk"),
    ("tib", "bo"),
    ("wel", "cy"),
];

/// How many of a file's languages a message lists.
const LISTED: usize = 30;

/// A language, perhaps with a script or region, in its usual BCP 47 spelling: `en`, `en-GB`, `zh-Hant`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LanguageTag(String);

impl LanguageTag {
    /// Reads `EN_gb`, `eng`, `ger`, `English` or `Deutsch`. Anything else is kept, and equals only itself.
    pub fn new(written: &str) -> Self {
        Self::known(written).unwrap_or_else(|| Self(normalised(written.trim())))
    }

    /// As [`new`](Self::new), but only for a language with a two-letter code. Use it for a word that may be
    /// no language at all, such as a column's name: thousands of short words are codes of rare languages.
    pub fn known(written: &str) -> Option<Self> {
        let written = written.trim();
        if let Some((name, remark)) = written.split_once('(') {
            // "English (GB)" names a region, and "English (glossary)" does not.
            let (tag, remark) = (Self::known(name)?, remark.trim_end_matches(')').trim());
            return Some(match remark {
                "UK" | "United Kingdom" => Self(format!("{}-GB", tag.language())),
                "United States" => Self(format!("{}-US", tag.language())),
                _ if remark.len() == 2 => Self(normalised(&format!("{}-{remark}", tag.language()))),
                _ => tag,
            });
        }
        let (language, rest) = written.split_at(written.find(['-', '_']).unwrap_or(written.len()));
        let tag = format!("{}{}", two_letter_code(&language.to_lowercase())?, rest.replace('_', "-"));
        Bcp47::parse_and_normalize(&tag).ok().map(|tag| Self(tag.into_inner()))
    }

    /// The whole tag.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The language alone: `en` for `en-GB`.
    pub fn language(&self) -> &str {
        self.0.split('-').next().unwrap_or_default()
    }

    /// Whether both are of one language, whatever the region.
    pub fn is_same_language(&self, other: &Self) -> bool {
        self.language() == other.language()
    }

    /// The one of `offered` that answers a request for this tag: the exact region first, then the language
    /// without a region, and then the first of its other regions.
    pub fn best_among<'a>(&self, offered: impl IntoIterator<Item = &'a Self>) -> Option<&'a Self> {
        let related = offered.into_iter().filter(|tag| self.is_same_language(tag));
        related.min_by_key(|tag| self.distance(tag))
    }

    fn distance(&self, other: &Self) -> u8 {
        let shares_subtag = || self.0.split('-').skip(1).any(|own| other.0.split('-').any(|its| its == own));
        if self == other {
            0
        } else if shares_subtag() {
            1
        } else if other.0 == other.language() {
            2
        } else {
            3
        }
    }
}

impl fmt::Display for LanguageTag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn normalised(written: &str) -> String {
    let tag = Bcp47::parse_and_normalize(&written.replace('_', "-"));
    tag.map_or_else(|_| written.to_lowercase(), Bcp47::into_inner)
}

fn two_letter_code(name: &str) -> Option<&'static str> {
    if let Some((_, code)) = BIBLIOGRAPHIC_CODES.iter().find(|(long, _)| *long == name) {
        return Some(code);
    }
    if name.is_ascii() && name.len() <= 3 {
        return Language::from_639_1(name).or_else(|| Language::from_639_3(name))?.to_639_1();
    }
    // The standard's names carry remarks, as in "Modern Greek (1453-)".
    let is_name = |known: &str| {
        let known = known.split(" (").next().unwrap_or(known).trim_start_matches("Modern ");
        known.chars().flat_map(char::to_lowercase).eq(name.chars())
    };
    isolang::languages().find_map(|language| {
        let code = language.to_639_1()?;
        (is_name(language.to_name()) || language.to_autonym().is_some_and(is_name)).then_some(code)
    })
}

/// Whether two tags name one language, whatever the region: `eng` and `EN-gb` do.
pub fn same_language(a: &str, b: &str) -> bool {
    LanguageTag::new(a).is_same_language(&LanguageTag::new(b))
}

/// The fault of a multilingual file that has nothing in the chosen language.
pub fn no_such_language(wanted: &str, found: impl IntoIterator<Item = impl fmt::Display>) -> Fault {
    let found: Vec<_> = found.into_iter().take(LISTED).map(|tag| tag.to_string()).collect();
    unreadable(format!(
        "nothing in the language {wanted:?} (found: {}); choose one with --lang",
        found.join(", ")
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_and_names_get_one_spelling() {
        for (written, usual) in [
            ("EN_gb", "en-GB"),
            ("eng", "en"),
            ("English", "en"),
            ("ger", "de"),
            ("deu-CH", "de-CH"),
            ("Deutsch", "de"),
            ("français", "fr"),
            ("Greek", "el"),
            ("zh-hant-tw", "zh-Hant-TW"),
            ("English (UK)", "en-GB"),
            ("German (new)", "de"),
            ("GSW", "gsw"),
            ("*all*", "*all*"),
            ("", ""),
        ] {
            assert_eq!(LanguageTag::new(written).as_str(), usual);
        }
        assert_eq!(["pos", "term", "Note"].map(LanguageTag::known), [None, None, None]);
    }

    #[test]
    fn the_exact_region_comes_before_the_language() {
        let offered = ["es-ES", "es-MX", "en-US", "en", "zh-Hans", "zh-Hant-TW"].map(LanguageTag::new);
        let best = |wanted| LanguageTag::new(wanted).best_among(&offered).map(LanguageTag::as_str);
        assert_eq!(
            ["es-MX", "es", "en-GB", "zh-TW", "fr"].map(best),
            [Some("es-MX"), Some("es-ES"), Some("en"), Some("zh-Hant-TW"), None]
        );
    }
}
