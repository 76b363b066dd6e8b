//! The names that people and tools give to columns and fields.

use termhood_read::plumbing::LanguageTag;

use crate::list::row::ListKind;
use crate::list::words::among;

/// What a column or field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Field {
    /// A name that can only be a header, even in a list of one column.
    Term,
    /// A name for the term column that might itself be a term.
    Entry,
    /// The terms of the language that the heading names.
    Language,
    /// Where a quotation is from or, beside a column of translations, the term.
    Source,
    Variants,
    Synonyms,
    Abbreviations,
    Deprecated,
    /// The form to show in place of the term.
    Preferred,
    Category,
    Decision,
    Status,
    Definition,
    Example,
    ExampleSource,
    Note,
    Broader,
    Id,
    Kind,
    PartOfSpeech,
    Gender,
    TermType,
    DoNotTranslate,
    Confirmed,
    Score,
    Frequency,
    Documents,
    Confidence,
    /// The tag of the row's language.
    Tag,
    /// A familiar column that is not read.
    Other,
}

/// The language that a column is about.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Side {
    Unstated,
    /// That of the translations, whichever it is.
    Target,
    Language(LanguageTag),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Heading {
    pub field: Field,
    pub side: Side,
}

const FIELDS: [(Field, &str); 28] = [
    (
        Field::Term,
        "term|terms|seed term|seed terms|source term|preferred term|candidate term|term candidate|stop word|\
         stop words|stopword|stopwords|terme|termes|termen|termer|término|términos|termino|benennung|terminus|\
         terme source|término de origen|bronterm|källterm|ausgangsterm|termine|termo|термин|术语|術語|用語|용어",
    ),
    (
        Field::Entry,
        "seed|seeds|word|words|phrase|keyword|keywords|candidate|entry|headword|expression|name|entity|text|\
         lemma|item|begriff|wort|mot|woord|ord|palabra",
    ),
    (
        Field::Source,
        "source|source text|src|quelle|ausgangssprache|ausgangstext|bron|brontaal|fuente|origen|källa|källspråk",
    ),
    (Field::Variants, "variants|variant|variantes|varianten|varianter"),
    (Field::Synonyms, "synonyms|synonym|synonyme|synonymes|synoniemen|sinónimos|synonymer|admitted terms"),
    (
        Field::Abbreviations,
        "abbreviation|abbreviations|acronym|abkürzung|abréviation|sigle|afkorting|abreviatura|förkortning",
    ),
    (
        Field::Deprecated,
        "deprecated|deprecated term|deprecated terms|forbidden|forbidden term|forbidden terms|avoid|do not use|\
         verboten|nicht verwenden|à éviter|vermijden|evitar|undvik",
    ),
    (Field::Preferred, "preferred|preferred form|use instead|replacement"),
    (
        Field::Category,
        "category|categories|class|classes|type|concept category|semantic type|subject field|subjectfield|\
         domain|catégorie|categorie|classe|kategorie|klasse|kategori|klass|categoría|categoria|clase|\
         domaine|fachgebiet|sachgebiet|domein|vakgebied|dominio|ämnesområde",
    ),
    (
        Field::Decision,
        "decision|accept|accepted|is term|keep|valid|verdict|décision|entscheidung|beslissing|beslut|decisión",
    ),
    (
        Field::Status,
        "status|term status|termstatus|usage status|usagestatus|administrative status|administrativestatus|\
         normativeauthorization|statut|estado",
    ),
    (Field::Definition, "definition|définition|definitie|definición|description"),
    (Field::Example, "example|context|beispiel|kontext|exemple|contexte|voorbeeld|ejemplo|contexto|exempel"),
    (Field::ExampleSource, "example source"),
    (
        Field::Note,
        "note|notes|comment|comments|remark|remarks|usage note|usagenote|developer comments|\
         translator comments|anmerkung|kommentar|remarque|commentaire|opmerking|nota|comentario|anmärkning",
    ),
    (Field::Broader, "broader|broader term|broader concept|hypernym|oberbegriff|terme générique"),
    (Field::Id, "id|concept id|entry id"),
    (Field::Kind, "kind"),
    (Field::PartOfSpeech, "pos|part of speech|partofspeech|wortart"),
    (Field::Gender, "gender|grammatical gender|grammaticalgender"),
    (Field::TermType, "term type|termtype"),
    (Field::DoNotTranslate, "do not translate|dnt|untranslatable|nicht übersetzen|ne pas traduire"),
    (Field::Confirmed, "confirmed"),
    (Field::Score, "score"),
    (Field::Frequency, "frequency|freq|count"),
    (Field::Documents, "documents"),
    (Field::Tag, "language|lang|locale|sprache|langue|taal|idioma|språk"),
    (Field::Other, "rank|no|nr|#|index|page|date|author|termhood|location|fuzzy"),
];

/// Columns about the translations.
const TARGET_FIELDS: [(Field, &str); 8] = [
    (
        Field::Language,
        "equivalent|target|target term|target text|tgt|translation|übersetzung|zielsprache|zieltext|zielterm|ziel|\
         traduction|cible|terme cible|vertaling|doeltaal|doelterm|traducción|destino|översättning|målspråk",
    ),
    (Field::Confidence, "equivalent confidence"),
    (Field::Synonyms, "other equivalents"),
    (Field::Deprecated, "deprecated equivalents|forbidden translation|forbidden translations"),
    (Field::Gender, "equivalent gender"),
    (Field::Definition, "equivalent definition"),
    (Field::Example, "equivalent example"),
    (Field::Tag, "equivalent language|target language"),
];

/// Languages' names in other languages. Their own and their English ones come from the standard.
const LANGUAGES: [(&str, &str); 12] = [
    ("en", "englisch|anglais|engels|engelska|inglés"),
    ("de", "allemand|duits|tyska|alemán"),
    ("fr", "französisch|frans|franska|francés"),
    ("nl", "niederländisch|néerlandais|nederländska|neerlandés"),
    ("es", "spanisch|espagnol|spaans|spanska"),
    ("sv", "schwedisch|suédois|zweeds|sueco"),
    ("it", "italienisch|italien|italiaans|italienska"),
    ("pt", "portugiesisch|portugais|portugees|portugisiska|portugués"),
    ("pl", "polnisch|polonais|pools|polska|polaco"),
    ("ru", "russisch|russe|ryska|ruso"),
    ("ja", "japanisch|japonais|japans|japanska|japonés"),
    ("zh", "chinesisch|chinois|chinees|kinesiska|chino"),
];

/// The other three-letter codes are too often words, as `cat`, `run` and `sun` are.
const THREE_LETTER_CODES: &str = "eng|deu|ger|fra|fre|nld|dut|spa|swe|ita|por|pol|rus|jpn|zho|chi|kor";

/// No heading is longer, and a sentence need not be looked up word by word.
const LONGEST_HEADING: usize = 80;

pub(super) fn heading(cell: &str, kind: ListKind) -> Option<Heading> {
    if cell.len() > LONGEST_HEADING {
        return None;
    }
    let cell = cell.trim_start_matches("# ").trim_matches([' ', ':', '：', '?', '*', '.', '"']);
    let cell = cell.strip_prefix('#').filter(|rest| !rest.is_empty()).unwrap_or(cell);
    // A remark, as in "Decision (yes/no)", is not part of the name.
    let (name, remark) = cell.split_once(['(', '[']).unwrap_or((cell, ""));
    let name = name.trim_matches([' ', ':', '?', '*', '.']);
    if let Some(heading) = named(name, kind) {
        let side = language(remark.trim_end_matches([')', ']'])).map_or(heading.side, Side::Language);
        return Some(Heading { side, ..heading });
    }
    let alone = || Some(Heading { field: Field::Language, side: Side::Language(language(cell)?) });
    with_language(name, kind).or_else(alone)
}

fn named(name: &str, kind: ListKind) -> Option<Heading> {
    let name = name.to_lowercase().replace(['_', '-'], " ");
    if among("label|labels", &name) {
        let field = if kind == ListKind::Labels { Field::Decision } else { Field::Category };
        return Some(Heading { field, side: Side::Unstated });
    }
    let find = |table: &[(Field, &str)], side: Side| {
        table.iter().find(|(_, names)| among(names, &name)).map(|&(field, _)| Heading { field, side })
    };
    find(&FIELDS, Side::Unstated).or_else(|| find(&TARGET_FIELDS, Side::Target))
}

/// A name with a language before or after it, as in `equivalent_fr` and `English term`.
fn with_language(cell: &str, kind: ListKind) -> Option<Heading> {
    let joined = |name: &str, tag: &str| {
        let field = named(name.trim(), kind).filter(|heading| heading.field != Field::Other)?.field;
        Some(Heading { field, side: Side::Language(language(tag)?) })
    };
    cell.match_indices([' ', '_', '-', ':']).find_map(|(at, _)| {
        let (before, after) = (&cell[..at], &cell[at + 1..]);
        joined(before, after).or_else(|| joined(after, before))
    })
}

pub(super) fn language(name: &str) -> Option<LanguageTag> {
    let lower = name.trim().to_lowercase();
    if let Some((code, _)) = LANGUAGES.iter().find(|(_, names)| among(names, &lower)) {
        return Some(LanguageTag::new(code));
    }
    let is_doubtful = lower.len() == 3 && !among(THREE_LETTER_CODES, &lower);
    if lower.is_empty() || is_doubtful { None } else { LanguageTag::known(name) }
}

/// The heading of a cell that is one typing error away from a column's name.
pub(super) fn mistyped(cell: &str) -> Option<Heading> {
    let names = [
        ("category", Field::Category),
        ("decision", Field::Decision),
        ("definition", Field::Definition),
        ("variants", Field::Variants),
        ("preferred", Field::Preferred),
    ];
    let is_near =
        |name: &str| cell.len() < LONGEST_HEADING && strsim::osa_distance(&cell.to_lowercase(), name) == 1;
    names
        .into_iter()
        .find(|(name, _)| is_near(name))
        .map(|(_, field)| Heading { field, side: Side::Unstated })
}

impl Heading {
    /// Whether it can only be the name of a column of terms.
    pub fn names_terms(&self) -> bool {
        self.field == Field::Term
    }

    /// Whether its column holds the main terms of some language.
    pub fn holds_terms(&self) -> bool {
        matches!(self.field, Field::Term | Field::Entry | Field::Language)
    }

    /// Whether it is one of the many columns that an export has besides those of a plain list.
    pub fn is_detail(&self) -> bool {
        use Field::{Category, Decision, Definition, Preferred, Synonyms, Variants};
        self.side == Side::Target
            || !(self.holds_terms()
                || matches!(self.field, Category | Decision | Definition | Preferred | Synonyms | Variants))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_gives_its_field_and_its_language() {
        for (cell, field, tag) in [
            ("Term (en):", Field::Term, "en"),
            ("English term", Field::Term, "en"),
            ("Japanese", Field::Language, "ja"),
            ("en_GB", Field::Language, "en-GB"),
            ("English (UK)", Field::Language, "en-GB"),
            ("Definition DE", Field::Definition, "de"),
            ("other_equivalents_pt-BR", Field::Synonyms, "pt-BR"),
        ] {
            let side = Side::Language(LanguageTag::new(tag));
            assert_eq!(heading(cell, ListKind::Terms), Some(Heading { field, side }), "{cell}");
        }
        assert_eq!(["cat", "gear pump", ""].map(|cell| heading(cell, ListKind::Terms)), [None, None, None]);
    }
}
