//! A language's `rules.toml`: what is written down about it rather than learned.

use serde::{Deserialize, Deserializer};

/// Which noun of a phrase, before any preposition, names the kind of thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum HeadSide {
    /// As in *pompe hydraulique*.
    First,
    /// As in *hydraulic pump*.
    #[default]
    Last,
}

/// The rules of one language. Lists of words are written as one string, separated by white space.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// The language's name in English.
    pub name: String,
    /// Tag patterns of term candidates.
    pub patterns: Vec<String>,
    /// Where the head of a phrase stands.
    pub head: HeadSide,
    /// Whether compounds are written as one word, with the head last.
    pub closed_compounds: bool,
    /// Whether common nouns begin with a capital, so that a capital is no sign of a name.
    pub capitalised_nouns: bool,
    /// Whether adjectives agree with their noun, so that their endings must be folded too.
    pub adjectives_agree: bool,
    /// Whether nouns show their case, so that a modifier is known by agreeing with the noun after it.
    pub cases: bool,
    /// Words that neither begin nor end a term.
    #[serde(deserialize_with = "words")]
    pub stop_words: Vec<String>,
    /// Prepositions that attach a complement, such as *of*.
    #[serde(deserialize_with = "words")]
    pub linkers: Vec<String>,
    /// What stands between a term and examples of it, such as *including*.
    pub before_examples: Vec<String>,
    /// What stands between examples and their broader term, such as *and other*.
    pub after_examples: Vec<String>,
    /// What stands between a sentence's subject and its kind, such as *is a type of*.
    pub before_kind: Vec<String>,
    /// What stands between two names of one thing, such as *also called*.
    pub before_synonym: Vec<String>,
    /// What turns a word into its opposite, such as *non*.
    #[serde(deserialize_with = "words")]
    pub negating_prefixes: Vec<String>,
    /// Words that join two equal parts, such as *and*.
    #[serde(deserialize_with = "words")]
    pub conjunctions: Vec<String>,
    /// `article>gender` for the articles that show one gender: `m`, `f`, `n` or `c`.
    #[serde(deserialize_with = "pairs")]
    pub articles: Vec<(String, String)>,
    /// Nouns whose headword is plural.
    #[serde(deserialize_with = "words")]
    pub plural_nouns: Vec<String>,
    /// Adjectives that precede their noun in a language whose others follow it.
    #[serde(deserialize_with = "words")]
    pub leading_adjectives: Vec<String>,
    /// Endings that a mark attaches to a short form, such as *'s* in *CD's*.
    #[serde(deserialize_with = "words")]
    pub attached_endings: Vec<String>,
    /// `ending>singular` for what follows the mark in an inclusive spelling. An empty singular drops it.
    #[serde(deserialize_with = "pairs")]
    pub inclusive_endings: Vec<(String, String)>,
    /// `letter>accented` for the accents that a capital may be written without.
    #[serde(deserialize_with = "pairs")]
    pub capital_accents: Vec<(String, String)>,
    /// Words whose full stop does not end a sentence.
    #[serde(deserialize_with = "words")]
    pub abbreviations: Vec<String>,
    /// Words that lose a vowel and attach to the next, such as *l'*.
    #[serde(deserialize_with = "words")]
    pub elisions: Vec<String>,
    /// Words that attach to the one before, such as *'s*.
    #[serde(deserialize_with = "words")]
    pub clitics: Vec<String>,
    /// Endings of the verb forms that can modify a noun.
    #[serde(deserialize_with = "words")]
    pub participle_endings: Vec<String>,
    /// `plural>singular` endings that the treebank is too small to teach; `^` marks the start of the word.
    #[serde(deserialize_with = "pairs")]
    pub inflections: Vec<(String, String)>,
    /// `one>other` spellings of the same word; `$` marks the end of the word.
    #[serde(deserialize_with = "pairs")]
    pub spellings: Vec<(String, String)>,
    /// What follows a term in a sentence that says outright that it defines it.
    pub defining_phrases: Vec<String>,
    /// What precedes a term in a sentence that defines it.
    pub naming_phrases: Vec<String>,
    /// Nouns that announce a term, as in *the term kiln*.
    #[serde(deserialize_with = "words")]
    pub naming_nouns: Vec<String>,
    /// The forms of *to be*, which define a term only if a kind of thing follows.
    #[serde(deserialize_with = "words")]
    pub copulas: Vec<String>,
    /// Articles and the like that speak of any member of a kind.
    #[serde(deserialize_with = "words")]
    pub indefinite_articles: Vec<String>,
    /// Articles that speak of a known one.
    #[serde(deserialize_with = "words")]
    pub definite_articles: Vec<String>,
    /// Words that point outside their sentence, or to its writer.
    #[serde(deserialize_with = "words")]
    pub pointing_words: Vec<String>,
    /// Words that judge, compare or deny, where a definition would classify.
    #[serde(deserialize_with = "words")]
    pub judging_words: Vec<String>,
    /// Nouns about the text itself, or that say next to nothing.
    #[serde(deserialize_with = "words")]
    pub vague_nouns: Vec<String>,
    /// Nouns that any manual has, whatever its subject.
    #[serde(deserialize_with = "words")]
    pub general_nouns: Vec<String>,
    /// Adjectives and participles that pick out an instance, and make no new concept.
    #[serde(deserialize_with = "words")]
    pub passing_adjectives: Vec<String>,
    /// Words that begin a cross-reference, such as *see*.
    #[serde(deserialize_with = "words")]
    pub cross_references: Vec<String>,
    /// Words of a heading that announce a glossary. The first always does, and the others if it names no subject.
    #[serde(deserialize_with = "words")]
    pub glossary_titles: Vec<String>,
    /// Adjectives that refer or judge, such as *desired* (Foo's guideline 2g).
    #[serde(deserialize_with = "words")]
    pub subjective_adjectives: Vec<String>,
}

fn words<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    Ok(String::deserialize(deserializer)?.split_whitespace().map(str::to_string).collect())
}

fn pairs<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<(String, String)>, D::Error> {
    let pair = |word: &String| match word.split_once('>') {
        Some((from, to)) => Ok((from.to_string(), to.to_string())),
        None => Err(serde::de::Error::custom(format!("`{word}` should be written as from>to"))),
    };
    words(deserializer)?.iter().map(pair).collect()
}
