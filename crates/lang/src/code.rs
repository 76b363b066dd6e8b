//! Language codes and names, by ISO 639.

/// The shortest code of the language that a tag or an English name stands for: `eng`, `English` and `en_GB`
/// all give `en`.
pub fn primary_code(tag: &str) -> Option<&'static str> {
    let language = identify(primary_subtag(tag))?;
    Some(language.to_639_1().unwrap_or(language.to_639_3()))
}

pub(crate) fn primary_subtag(tag: &str) -> &str {
    tag.trim().split(['-', '_']).next().unwrap_or_default()
}

pub(crate) fn english_name(tag: &str) -> Option<&'static str> {
    identify(primary_subtag(tag)).map(|language| language.to_name())
}

fn identify(subtag: &str) -> Option<isolang::Language> {
    let subtag = subtag.to_ascii_lowercase();
    match subtag.as_str() {
        // Detection names Mandarin, whose texts are tagged as Chinese.
        "cmn" => Some(isolang::Language::Zho),
        code if code.len() == 2 => isolang::Language::from_639_1(code),
        code if code.len() == 3 => isolang::Language::from_639_3(code),
        _ => isolang::Language::match_names(move |name| name.eq_ignore_ascii_case(&subtag)).next(),
    }
}

#[cfg(test)]
mod tests {
    use super::primary_code;

    #[test]
    fn codes_tags_and_names_give_the_shortest_code() {
        for tag in ["en", "EN", "eng", "english", " en_GB", "en-Latn-US"] {
            assert_eq!(primary_code(tag), Some("en"), "{tag}");
        }
        assert_eq!(["cmn", "gsw", "klingonese", ""].map(primary_code), [Some("zh"), Some("gsw"), None, None]);
    }
}
