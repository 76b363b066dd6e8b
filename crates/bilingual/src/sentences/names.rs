//! What is left of a document's name without its language: `en/intro.html` and `de/intro.de.docx` are both `intro`.

use termhood_lang::{Language, lower, primary_code};

/// Whether a word of a name stands for one of the two languages, or for a region that their tags give.
fn names_language(word: &str, languages: [&Language; 2]) -> bool {
    languages.iter().any(|language| {
        let is_subtag = language.code().split('-').any(|subtag| subtag.eq_ignore_ascii_case(word));
        is_subtag || primary_code(word).is_some_and(|code| Some(code) == primary_code(language.code()))
    })
}

/// The words of each name, without its extension, the folders that all share, and the languages.
pub(super) fn neutral_names(names: &[&str], languages: [&Language; 2]) -> Vec<Vec<String>> {
    let paths: Vec<Vec<&str>> = names.iter().map(|name| name.split(['/', '\\']).collect()).collect();
    let is_shared =
        |depth: &usize| paths.iter().all(|path| depth + 1 < path.len() && path[*depth] == paths[0][*depth]);
    let shared = (0..paths.first().map_or(0, Vec::len)).take_while(is_shared).count();
    let neutral = |path: &Vec<&str>| {
        let name = path[shared..].join("/");
        let is_extension = |end: &str| {
            end.len() <= 5 && end.starts_with(char::is_alphabetic) && end.chars().all(char::is_alphanumeric)
        };
        let name = name
            .rsplit_once('.')
            .filter(|(_, end)| is_extension(end))
            .map_or(name.as_str(), |(name, _)| name);
        let (mut words, mut after_language) = (Vec::new(), false);
        for word in name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
            let is_region = after_language && word.len() == 2 && word.chars().all(char::is_alphabetic);
            after_language = names_language(word, languages);
            if !after_language && !is_region {
                words.push(lower(word));
            }
        }
        words
    };
    paths.iter().map(neutral).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn languages_regions_folders_and_extensions_are_left_out() {
        let languages = ["en", "de"].map(|code| Language::new(code).unwrap());
        let neutral = |names: &[&str]| neutral_names(names, [&languages[0], &languages[1]]);
        let source = neutral(&["job/source/Intro_en-US.docx", "job/source/part 2/setup.html"]);
        assert_eq!(source, neutral(&["out/intro.de.pdf", "out/part 2/setup (German).html"]));
        assert_eq!(source[1], ["part", "2", "setup"]);
    }
}
