//! The glossary page's own words, in the language of its reader.

pub(super) struct Wording {
    pub glossary: &'static str,
    pub entries: &'static str,
    pub search: &'static str,
    pub by_importance: &'static str,
    pub all_categories: &'static str,
    pub definition: &'static str,
    pub also: &'static str,
    pub avoid: &'static str,
    pub broader: &'static str,
    pub narrower: &'static str,
    pub do_not_translate: &'static str,
    pub proposed: &'static str,
    pub nothing_found: &'static str,
}

const ENGLISH: Wording = Wording {
    glossary: "Glossary",
    entries: "Entries",
    search: "Search",
    by_importance: "By importance",
    all_categories: "All categories",
    definition: "Definition and example",
    also: "Also",
    avoid: "Avoid",
    broader: "Broader",
    narrower: "Narrower",
    do_not_translate: "Do not translate",
    proposed: "proposed",
    nothing_found: "No entry matches.",
};

const GERMAN: Wording = Wording {
    glossary: "Glossar",
    entries: "Einträge",
    search: "Suchen",
    by_importance: "Nach Wichtigkeit",
    all_categories: "Alle Kategorien",
    definition: "Definition und Beispiel",
    also: "Auch",
    avoid: "Nicht",
    broader: "Oberbegriff",
    narrower: "Unterbegriffe",
    do_not_translate: "Nicht übersetzen",
    proposed: "Vorschlag",
    nothing_found: "Kein Eintrag gefunden.",
};

const FRENCH: Wording = Wording {
    glossary: "Glossaire",
    entries: "Entrées",
    search: "Rechercher",
    by_importance: "Par importance",
    all_categories: "Toutes les catégories",
    definition: "Définition et exemple",
    also: "Aussi",
    avoid: "À éviter",
    broader: "Générique",
    narrower: "Spécifiques",
    do_not_translate: "Ne pas traduire",
    proposed: "proposition",
    nothing_found: "Aucune entrée trouvée.",
};

const DUTCH: Wording = Wording {
    glossary: "Woordenlijst",
    entries: "Begrippen",
    search: "Zoeken",
    by_importance: "Op belang",
    all_categories: "Alle categorieën",
    definition: "Definitie en voorbeeld",
    also: "Ook",
    avoid: "Vermijd",
    broader: "Ruimer",
    narrower: "Specifieker",
    do_not_translate: "Niet vertalen",
    proposed: "voorstel",
    nothing_found: "Geen begrip gevonden.",
};

const SPANISH: Wording = Wording {
    glossary: "Glosario",
    entries: "Entradas",
    search: "Buscar",
    by_importance: "Por importancia",
    all_categories: "Todas las categorías",
    definition: "Definición y ejemplo",
    also: "También",
    avoid: "Evitar",
    broader: "Genérico",
    narrower: "Específicos",
    do_not_translate: "No traducir",
    proposed: "propuesta",
    nothing_found: "No se encontró ninguna entrada.",
};

const SWEDISH: Wording = Wording {
    glossary: "Ordlista",
    entries: "Termposter",
    search: "Sök",
    by_importance: "Viktigast först",
    all_categories: "Alla kategorier",
    definition: "Definition och exempel",
    also: "Även",
    avoid: "Undvik",
    broader: "Överordnat",
    narrower: "Underordnade",
    do_not_translate: "Översätts inte",
    proposed: "förslag",
    nothing_found: "Ingen termpost hittades.",
};

impl Wording {
    pub fn of(tag: &str) -> &'static Self {
        match tag.split('-').next().unwrap_or_default() {
            "de" => &GERMAN,
            "fr" => &FRENCH,
            "nl" => &DUTCH,
            "es" => &SPANISH,
            "sv" => &SWEDISH,
            _ => &ENGLISH,
        }
    }
}
