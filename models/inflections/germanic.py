"""German, Dutch and Swedish. Their compounds end in their head, so rare nouns need no entry."""

import csv
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from importlib.resources import files
from pathlib import Path

from .readings import ADJECTIVE, NOUN, PLURAL_NOUN, VERB, Entry, Reading, frequencies, noun, zipf
from .sources import Sources, by_lemma

# Outweighs any difference in frequency, and puts a noun after an adjective.
UNLIKELY = 9.0
RAREST_VERB = 2.0
# A noun this short may be the head of a compound, however rarely it stands alone.
LONGEST_RARE_NOUN = 9


def is_worth_listing(code: str, lemma: str, forms: Iterable[str]) -> bool:
    return len(lemma) <= LONGEST_RARE_NOUN or any(zipf(code, form) for form in forms)


def verb(code: str, lemma: str, forms: Iterable[str]) -> Iterator[Entry]:
    yield from (
        (form, Reading(VERB, (lemma,))) for form in forms if zipf(code, form) >= RAREST_VERB or form == lemma
    )


def german_adjectives(lemmas: dict[str, str]) -> Iterator[Entry]:
    """Any stem that takes the five endings, so participles too."""
    words = {*lemmas, *frequencies("de")}
    for stem in {form[:-2] for form in words if form.islower() and form.endswith(("em", "er"))}:
        forms = [stem + ending for ending in ("e", "er", "es", "en", "em")]
        used = sum(zipf("de", form) > 0 for form in forms)
        listed = lemmas.get(stem + "em", lemmas.get(stem + "en", stem))
        is_superlative = stem.endswith("st") and listed != stem
        # Nouns take all of these endings but -em.
        is_adjective = stem + "em" in words or re.search("(isch|lich|bar|är|ell|iert|end|ig|los)$", stem)
        if (
            is_adjective
            and sum(form in words for form in forms) >= 4
            and used >= (3 if is_superlative else 1)
        ):
            # "dunkel" and "hoch" change their stem before an ending.
            lemma = listed if stem not in lemmas and abs(len(listed) - len(stem)) == 1 else stem
            citations = (lemma, stem + "er", stem + "e", stem + "es", stem + "e", stem + "e")
            yield from ((form, Reading(ADJECTIVE, citations)) for form in [lemma, *forms])


def german(sources: Sources) -> Iterator[Entry]:
    lemmas = sources.lemmas()
    adjectives = list(german_adjectives(lemmas))
    yield from adjectives
    adjective_forms = {form for form, _ in adjectives}
    verbs = {
        lemma: forms for lemma, forms in by_lemma(lemmas).items() if lemma.endswith("n") and len(forms) > 4
    }
    # Verbs that are newer than the list, such as "booten" and "partitionieren".
    for lemma in (word for word in frequencies("de") if word.endswith("en") and word not in verbs):
        stem = lemma[:-2]
        participles = {stem + "t"} if stem.endswith("ier") else {f"ge{stem}t", f"ge{stem}et"}
        if lemmas.get(lemma, lemma) not in verbs and any(zipf("de", form) for form in participles):
            verbs[lemma] = {lemma, *participles}
    for lemma, forms in verbs.items():
        if lemma not in adjective_forms or lemma[:-2] + "te" in forms:
            yield from verb(
                "de", lemma, (form for form in forms if not re.search("(te|nde)[mrs]$|nden?$", form))
            )

    homographs: Counter[str] = Counter()
    for row in csv.DictReader((files("german_nouns") / "nouns.csv").read_text(encoding="utf-8").splitlines()):
        lemma = row["lemma"].lower()
        # "Variable" is a noun of its own, while "Neue" is an adjective at the start of a sentence.
        is_adjectival = row["pos"] == "Substantiv,adjektivische Deklination" and zipf("de", lemma) < 4.0
        if row["pos"] != "Substantiv" and not is_adjectival or row["lemma"][1:] != lemma[1:]:
            continue
        cells = {
            name: form.lower() for name, form in row.items() if form and re.search("singular|plural", name)
        }
        forms = {lemma, *cells.values()}
        if not is_worth_listing("de", lemma, forms):
            continue
        if cells and not any("singular" in name for name in cells):
            yield from ((form, Reading(PLURAL_NOUN, (lemma,))) for form in forms)
            continue
        gender = row["genus"] or row["genus 1"]
        plain = {lemma, *(form for name, form in cells.items() if not name.startswith("dativ"))}
        is_infinitive = gender == "n" and lemma in verbs
        for form in forms:
            # A plural ("Pumpen") comes before a dative, and that before an infinitive.
            penalty = 2.5 if is_infinitive else 0.0 if form in plain else 0.5
            # No dative is as common as its noun: "Speichern" is the verb, and "Tagen" is not.
            if form not in plain and form in verbs and zipf("de", form) > zipf("de", lemma) - 0.3:
                penalty = 3.0
            yield form, Reading(NOUN, (lemma,), gender, 0, penalty + 0.01 * homographs[lemma])
        # The main sense comes first.
        homographs[lemma] += 1


def dutch_stems(word: str) -> set[str]:
    """How a word may be spelt before an ending that begins with a vowel."""
    opened = re.sub(r"(aa|ee|oo|uu)([^aeiou])$", lambda found: found[1][0] + found[2], word)
    voiced = {stem[:-1] + {"f": "v", "s": "z"}.get(stem[-1], stem[-1]) for stem in (word, opened)}
    return {opened, word + word[-1], *voiced} - ({word} if opened != word else set()) | {opened}


def dutch(sources: Sources) -> Iterator[Entry]:
    index, lemmas = sources.spacy_table("lemma_index"), sources.lemmas()
    groups, verbs = by_lemma(lemmas), set(index["verb"])
    listed_neuters = (
        (Path(__file__).parent / "dutch-neuter.txt").read_text(encoding="utf-8").partition("\n")[2]
    )
    genders = sources.treebank_genders() | dict.fromkeys(listed_neuters.split(), "n")
    nouns = set(index["noun"])

    def gender(lemma: str) -> str:
        """By the list, by the ending, or by the head of a compound. Three nouns in four take "de"."""
        if lemma in genders:
            return genders[lemma]
        if re.search("(ing|heid|tie|teit|iek|ij|aar|eur|ist)$", lemma):
            return "c"
        if lemma in verbs or re.search("(um|isme|ment|sel|gram|aat|[^n]tje|[kfpgms]je)$", lemma):
            return "n"
        for cut in range(3, len(lemma) - 2):
            modifier, head = lemma[:cut], lemma[cut:]
            is_word = max(zipf("nl", modifier), zipf("nl", modifier.removesuffix("s"))) > 2.5
            if head in nouns and zipf("nl", head) > 3.0 and is_word:
                return gender(head)
        return "n" if re.fullmatch("(ge|be|ver|ont)[^aeiou]+[aeiouj]+[^aeiou]+", lemma) else "c"

    participles = {
        form for lemma in verbs for form in groups.get(lemma, ()) if re.search("(ge|^be|^ver).*[dt]$", form)
    }
    inflected_adjectives = set()
    for lemma in {*index["adj"], *participles, *(lemma + "d" for lemma in verbs)}:
        endings = [stem + "e" for stem in dutch_stems(lemma)] + [lemma[:-3] + "ële"] * lemma.endswith("eel")
        inflected = max(sorted(endings), key=lambda form: (lemmas.get(form) == lemma, zipf("nl", form)))
        if not zipf("nl", inflected) or lemma.endswith("en") and len(lemma) > 5:
            inflected = lemma
        if zipf("nl", inflected) and lemma.islower():
            citations = (lemma, inflected, inflected, lemma, inflected, inflected)
            inflected_adjectives |= {inflected} - {lemma}
            yield from ((form, Reading(ADJECTIVE, citations)) for form in (lemma, inflected))

    for lemma in filter(str.islower, index["noun"]):
        listed = {
            form for form in groups.get(lemma, ()) if not re.search("jes?$", form) or lemma.endswith("je")
        }
        # A plural that is also a form of a verb is listed under the verb.
        shared = {stem + "en" for stem in dutch_stems(lemma) if lemmas.get(stem + "en") in verbs}
        plurals = {form for form in listed if form != lemma and form.endswith(("n", "s", "a", "i"))}
        plurals |= {lemma + "s"} if zipf("nl", lemma + "s") and re.search("(e[lnr]?|eur)$", lemma) else set()
        plurals |= (
            shared if all(zipf("nl", plural) < zipf("nl", lemma) - 1.5 for plural in plurals) else set()
        )
        used_as_noun = max((zipf("nl", plural) for plural in plurals), default=0) > zipf("nl", lemma) - 1.2
        penalty = UNLIKELY if lemma in inflected_adjectives and not used_as_noun else 1.5 * (lemma in verbs)
        if is_worth_listing("nl", lemma, {lemma, *plurals}):
            yield from noun(lemma, gender(lemma), plurals, penalty)
    for lemma in verbs:
        yield from verb("nl", lemma, groups.get(lemma, ()))


def swedish_gender(lemma: str, forms: set[str], words: Container[str]) -> str:
    """By the definite singular. A neuter's definite plural also ends in -en, so -et is asked first."""
    stems = {lemma, lemma + lemma[-1], re.sub("e([lnr])$", r"\1", lemma), re.sub("um$", "", lemma)}

    def takes_bare(ending: str) -> bool:
        return lemma[-1] in "aeiouyåäöé" + "lr" * (ending == "n")

    def has(ending: str) -> bool:
        definite = {stem + "e" + ending for stem in stems} | (
            {lemma + ending} if takes_bare(ending) else set()
        )
        return any(form in forms and form + "s" in words for form in definite)

    common_plural = any(form.endswith(("arna", "orna")) for form in forms)
    return "n" if has("t") and not common_plural else "c" if has("n") else ""


def swedish(sources: Sources) -> Iterator[Entry]:
    lemmas = sources.lemmas()
    for lemma, forms in by_lemma(lemmas).items():
        is_verb = lemma.endswith("a") and bool({lemma + "r", lemma[:-1] + "er", lemma + "nde"} & forms)
        is_verb &= lemma + "ns" not in forms or lemma + "de" in forms
        if is_verb:
            yield from verb("sv", lemma, forms)
        if is_verb and zipf("sv", lemma + "d"):
            past = (lemma + "d", lemma + "d", lemma + "d", lemma + "t", lemma + "de", lemma + "de")
            yield from ((form, Reading(ADJECTIVE, past)) for form in past)
        stem = re.sub("a(l)$|e([lnr])$", r"\1\2", lemma)
        plural = next((s + "a" for s in (lemma, lemma + lemma[-1], stem) if s + "a" in forms), "")
        neuters = (lemma + "t", lemma + "tt", lemma[:-1] + "t", lemma[:-1] + "tt", lemma[:-2] + "tt")
        neuter = next((form for form in neuters if form in forms), "")
        if plural and neuter and not is_verb and (zipf("sv", lemma) or zipf("sv", plural)):
            citations = (lemma, lemma, lemma, neuter, plural, plural)
            yield from ((form, Reading(ADJECTIVE, citations)) for form in (lemma, neuter, plural))
            forms = forms - {neuter, plural, neuter + "s"} | {lemma}
        gender = swedish_gender(lemma, forms, lemmas)
        if gender and (not is_verb or lemma + "ns" in forms) and is_worth_listing("sv", lemma, forms):
            verbal = (
                {lemma + ending for ending in ("r", "de", "des", "t", "ts", "d", "nde")} if is_verb else set()
            )
            yield from noun(lemma, gender, forms - verbal)
