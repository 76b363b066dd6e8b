//! Words of one family, such as *Installation* and *installieren*, which a translator may exchange.

/// Endings that make verbs and their nouns in the Germanic and Romance languages.
const SUFFIXES: &str = "e n en ung ion ation ieren ierung eren ering atie ing ning era a o ar er ir re are ere ire \
                        ado ada ido ida é ée ato ción ación ición azione ção ação miento amiento imiento mento amento \
                        ement age tion ure";
/// In letters. A shorter root is shared by chance.
const SHORTEST_ROOT: usize = 4;
/// Prefixes that turn a verb into its opposite.
const REVERSING: [&str; 12] = ["de", "des", "dis", "ent", "ont", "un", "in", "av", "ab", "af", "miss", "ver"];
/// The longest prefix that leaves a verb's meaning much as it is, as *aus* does in *auswählen*.
const LONGEST_PARTICLE: usize = 5;

fn roots(word: &str) -> impl Iterator<Item = &str> {
    let stripped = SUFFIXES.split(' ').filter_map(move |suffix| word.strip_suffix(suffix));
    stripped.chain([word]).filter(|root| root.chars().count() >= SHORTEST_ROOT)
}

/// The letters of the longest root that two lower-case words share, or 0.
pub(super) fn shared_root(a: &str, b: &str) -> usize {
    if a.chars().next() != b.chars().next() {
        return 0;
    }
    roots(a)
        .filter(|root| roots(b).any(|other| other == *root))
        .map(|root| root.chars().count())
        .max()
        .unwrap_or(0)
}

/// Whether `verb` is `base` with a particle before it.
pub(super) fn has_particle(verb: &str, base: &str) -> bool {
    let particle = verb.strip_suffix(base).filter(|_| base.chars().count() > SHORTEST_ROOT);
    particle.is_some_and(|particle| {
        (2..=LONGEST_PARTICLE).contains(&particle.len()) && !REVERSING.contains(&particle)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_family_differs_only_in_known_affixes() {
        assert_eq!(
            [shared_root("installation", "installieren"), shared_root("cancelar", "cancelación")],
            [7, 6]
        );
        assert_eq!([shared_root("dateisystem", "dateiserver"), shared_root("datei", "daten")], [0, 0]);
        assert!(has_particle("auswählen", "wählen") && !has_particle("entsperren", "sperren"));
    }
}
