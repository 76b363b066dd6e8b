//! The words that people use in headers and for decisions.

use super::row::ListKind;

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// A name that can only be a header, even in a list of one column.
    Term,
    /// A name for the term column that might itself be a term.
    Entry,
    Variants,
    /// The form to show in place of the term.
    Preferred,
    Category,
    Decision,
    Definition,
    /// The terms of one language in a multilingual glossary.
    Language(&'static str),
    /// A familiar column that is not read.
    Other,
}

const ROLES: [(Role, &str); 8] = [
    (
        Role::Term,
        "term|terms|seed term|seed terms|source term|preferred term|candidate term|term candidate|stop word|\
         stop words|stopword|stopwords|terme|termes|termen|termer|término|términos|termino|benennung|terminus",
    ),
    (
        Role::Entry,
        "seed|seeds|word|words|phrase|keyword|keywords|candidate|entry|headword|expression|name|entity|text|\
         lemma|item|begriff|wort|mot|woord|ord|palabra",
    ),
    (Role::Variants, "variants|variant|synonyms|synonym|variantes|varianten|varianter|synonyme|synonymes"),
    (Role::Preferred, "preferred|preferred form"),
    (
        Role::Category,
        "category|categories|class|classes|type|concept category|semantic type|subject field|subjectfield|\
         domain|catégorie|categorie|classe|kategorie|klasse|kategori|klass|categoría|categoria|clase|\
         domaine|fachgebiet|sachgebiet|domein|vakgebied|dominio|ämnesområde",
    ),
    (
        Role::Decision,
        "decision|accept|accepted|is term|keep|valid|verdict|décision|entscheidung|beslissing|beslut|decisión",
    ),
    (Role::Definition, "definition|définition|definitie|definición|description"),
    (
        Role::Other,
        "score|frequency|freq|count|documents|rank|id|no|nr|#|index|example|context|source|target|page|note|\
         notes|comment|comments|translation|target term|pos|part of speech|language|date|author|termhood",
    ),
];

const LANGUAGES: [(&str, &str); 6] = [
    ("en", "english|englisch|anglais|engels|engelska|inglés"),
    ("de", "german|deutsch|allemand|duits|tyska|alemán"),
    ("fr", "french|français|französisch|frans|franska|francés"),
    ("nl", "dutch|nederlands|niederländisch|néerlandais"),
    ("es", "spanish|español|spanisch|espagnol|spaans|spanska"),
    ("sv", "swedish|svenska|schwedisch|suédois"),
];

fn among(names: &str, name: &str) -> bool {
    names.split('|').any(|known| known == name)
}

pub(super) fn role(cell: &str, kind: ListKind) -> Option<Role> {
    // A remark, as in "Decision (yes/no)", is not part of the name.
    let (name, remark) = cell.split_once(['(', '[']).unwrap_or((cell, ""));
    let name = name.to_lowercase().replace('_', " ");
    let name = name.trim_start_matches("# ").trim_matches([' ', ':', '?', '*', '.', '"']);
    let name = name.strip_prefix('#').filter(|rest| !rest.is_empty()).unwrap_or(name);
    if among("label|labels|status", name) {
        return Some(match kind {
            ListKind::Labels => Role::Decision,
            _ if name == "status" => Role::Other,
            _ => Role::Category,
        });
    }
    let role = ROLES.iter().find(|(_, names)| among(names, name)).map(|&(role, _)| role);
    match role {
        Some(Role::Term) => language(&remark.trim_end_matches([')', ']']).to_lowercase()).or(role),
        None => language(name.trim_end_matches(" term").trim_start_matches("term ")),
        _ => role,
    }
}

/// The role of a header cell that is one typing error away from a column's name.
pub(super) fn mistyped(cell: &str) -> Option<Role> {
    let names = [
        ("category", Role::Category),
        ("decision", Role::Decision),
        ("definition", Role::Definition),
        ("variants", Role::Variants),
        ("preferred", Role::Preferred),
    ];
    let near = |name: &str| cell.len() < 20 && strsim::osa_distance(&cell.to_lowercase(), name) == 1;
    names.into_iter().find(|(name, _)| near(name)).map(|(_, role)| role)
}

fn language(name: &str) -> Option<Role> {
    let code = name.split_once('-').filter(|(_, region)| region.len() == 2).map_or(name, |(code, _)| code);
    LANGUAGES
        .iter()
        .find(|(known, names)| *known == code || among(names, name))
        .map(|&(code, _)| Role::Language(code))
}

/// The decision that a cell states: `Some(None)` is undecided, and `None` is not a decision at all.
pub(super) fn decision(cell: &str) -> Option<Option<bool>> {
    const YES: &str = "accept|accepted|yes|y|1|1.0|1,0|+1|+|true|t|x|✓|✔|ok|keep|term|positive|approved|\
                       ja|j|oui|sí|si|wahr|vrai|waar|sant|verdadero";
    const NO: &str = "reject|rejected|no|n|0|0.0|0,0|-1|-|false|f|✗|✘|drop|non-term|nonterm|negative|\
                      nein|non|nee|nej|falsch|faux|onwaar|falskt|falso";
    match cell.to_lowercase().as_str() {
        "" | "?" | "undecided" | "skip" | "skipped" | "maybe" | "n/a" | "na" => Some(None),
        word if among(YES, word) => Some(Some(true)),
        word if among(NO, word) => Some(Some(false)),
        _ => None,
    }
}
