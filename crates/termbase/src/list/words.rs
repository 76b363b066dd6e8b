//! The words that people and tools use for decisions, statuses and grammar.

use crate::model::term::{Gender, PartOfSpeech, Role, Status};

/// Whether `word` is in a list that has bars between its items.
pub(super) fn among(list: &str, word: &str) -> bool {
    list.split('|').any(|known| known == word)
}

fn look_up<T: Copy>(table: &[(T, &str)], text: &str) -> Option<T> {
    // Tools write "notRecommended", people "not recommended", and dictionaries "adj.".
    let word = text.to_lowercase().replace([' ', '-', '_', '.'], "");
    table.iter().find(|(_, words)| among(words, &word)).map(|&(meaning, _)| meaning)
}

/// The decision that a cell states: `Some(None)` is undecided, and `None` is not a decision at all.
pub(super) fn decision(cell: &str) -> Option<Option<bool>> {
    const YES: &str = "accept|accepted|yes|y|1|1.0|1,0|+1|+|true|t|x|✓|✔|ok|keep|term|positive|approved|\
                       ja|j|oui|sí|si|wahr|vrai|waar|sant|verdadero";
    const NO: &str = "reject|rejected|no|n|0|0.0|0,0|-1|-|false|f|✗|✘|drop|non-term|nonterm|negative|\
                      nein|non|nee|nej|falsch|faux|onwaar|falskt|falso";
    const OPEN: &str = "|?|undecided|skip|skipped|maybe|n/a|na|proposed|candidate|pending|draft";
    match cell.to_lowercase().as_str() {
        word if among(OPEN, word) => Some(None),
        word if among(YES, word) => Some(Some(true)),
        word if among(NO, word) => Some(Some(false)),
        _ => None,
    }
}

pub(super) fn status(text: &str) -> Option<Status> {
    const STATUSES: [(Status, &str); 3] = [
        (
            Status::Preferred,
            "preferred|recommended|standardized|standardised|bevorzugt|vorzugsbenennung|vorzugsterm|préféré|\
             privilégié|recommandé|voorkeur|voorkeursterm|preferido|recomendado|rekommenderad|föredragen",
        ),
        (
            Status::Admitted,
            "admitted|allowed|permitted|acceptable|accepted|approved|legal|regulated|erlaubt|zulässig|zugelassen|\
             freigegeben|admis|autorisé|toléré|toegestaan|toegelaten|admitido|permitido|tillåten|accepterad",
        ),
        (
            Status::Deprecated,
            "deprecated|superseded|notrecommended|obsolete|outdated|forbidden|prohibited|banned|blacklisted|\
             rejected|avoid|donotuse|don'tuse|notallowed|verboten|abgelehnt|veraltet|unzulässig|gesperrt|\
             nichtverwenden|nichtempfohlen|interdit|déconseillé|àéviter|obsolète|désuet|rejeté|verboden|afgeraden|\
             verouderd|afgekeurd|prohibido|obsoleto|desaconsejado|rechazado|förbjuden|avrådd|föråldrad",
        ),
    ];
    // TBX has "preferredTerm-admn-sts".
    let text = text.to_lowercase();
    let word = text.trim_end_matches("-admn-sts");
    look_up(&STATUSES, word).or_else(|| look_up(&STATUSES, word.strip_suffix("term")?))
}

pub(super) fn part_of_speech(text: &str) -> Option<PartOfSpeech> {
    const PARTS: [(PartOfSpeech, &str); 5] = [
        (
            PartOfSpeech::Noun,
            "noun|n|propernoun|substantiv|subst|nomen|nom|substantif|sustantivo|zelfstandignaamwoord",
        ),
        (PartOfSpeech::Verb, "verb|v|vb|verbe|verbo|werkwoord"),
        (PartOfSpeech::Adjective, "adjective|adj|adjektiv|adjectif|adjetivo|bijvoeglijknaamwoord"),
        (PartOfSpeech::Adverb, "adverb|adv|adverbe|adverbio|bijwoord"),
        (PartOfSpeech::Other, "other"),
    ];
    look_up(&PARTS, text)
}

pub(super) fn gender(text: &str) -> Option<Gender> {
    const GENDERS: [(Gender, &str); 4] = [
        (Gender::Masculine, "masculine|m|masc|maskulin|maskulinum|männlich|der|masculin|masculino|mannelijk"),
        (Gender::Feminine, "feminine|f|fem|feminin|femininum|weiblich|die|féminin|femenino|vrouwelijk"),
        (Gender::Neuter, "neuter|n|nt|neut|neutrum|sächlich|das|neutre|neutro|onzijdig|het"),
        // TBX-Basic has no better word for the common gender than "other".
        (Gender::Common, "common|c|utrum|de|other"),
    ];
    look_up(&GENDERS, text)
}

/// The role that a `termType` names.
pub(super) fn role(text: &str) -> Option<Role> {
    const ROLES: [(Role, &str); 4] = [
        (Role::Plain, "entryterm|synonym|phrase"),
        (Role::FullForm, "fullform|longform"),
        (Role::Abbreviation, "abbreviation|acronym|initialism|shortform|abbreviatedform"),
        (Role::Variant, "variant|spellingvariant"),
    ];
    look_up(&ROLES, text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn statuses_are_read_as_standards_tools_and_people_write_them() {
        for word in [
            "deprecatedTerm-admn-sts",
            "supersededTerm",
            "notRecommended",
            "Do not use",
            "FORBIDDEN",
            "à éviter",
        ] {
            assert_eq!(status(word), Some(Status::Deprecated), "{word}");
        }
        assert_eq!(
            ["Preferred term", "admitted", "soon"].map(status),
            [Some(Status::Preferred), Some(Status::Admitted), None]
        );
    }
}
