"""Russian, from OpenCorpora's dictionary as pymorphy3 reads it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any

import pymorphy3

from .readings import (
    ADJECTIVE,
    COLUMNS,
    FEMININE,
    MASCULINE,
    NAME,
    NEUTER,
    NOUN,
    OWN_WORD_BONUS,
    PLURAL,
    PLURAL_NOUN,
    SINGULAR,
    VERB,
    Entry,
    Reading,
    frequencies,
    zipf,
)
from .sources import Sources

COMMONEST_WORDS = 260_000
RAREST_VERB_OR_NAME = 2.7
# How much rarer than the lemma that form usually is, in Zipf units.
INSTRUMENTAL_RARITY = 0.8
CASES = {"nomn": 0, "gent": 1, "gen2": 1, "ablt": 2, "datv": 3, "accs": 4, "acc2": 4, "loct": 5, "loc2": 5}
GENDERS = {"masc": MASCULINE, "femn": FEMININE, "neut": NEUTER}
NAMES = {"Name", "Surn", "Patr", "Geox", "Orgn", "Trad"}
IRREGULAR = {
    "Abbr",
    "Erro",
    "Dist",
    "Arch",
    "Infr",
    "V-be",
    "V-oy",
    "V-ey",
    "V-ie",
    "V-bi",
    "Init",
    "Apro",
    "Supr",
}
ADJECTIVE_ENDINGS = ("ый", "ий", "ой", "ая", "яя", "ое", "ее", "ые", "ие")


def plain(word: str) -> str:
    return word.replace("ё", "е")


def cells(tag: Any) -> int:
    column = PLURAL if tag.number == "plur" else GENDERS.get(tag.gender, SINGULAR)
    return column << COLUMNS * CASES[tag.case] if tag.case in CASES else 0


def regular_forms(parse: Any) -> list[Any]:
    return [form for form in parse.lexeme if not IRREGULAR & form.tag.grammemes]


def noun(parse: Any, plural_nouns: set[str]) -> Iterator[Entry]:
    lemma, forms = plain(parse.normal_form), regular_forms(parse)
    kind = PLURAL_NOUN if "Pltm" in parse.tag else NOUN
    gender = str(parse.tag.gender or "")[:1]
    # A noun that declines as an adjective folds as one, or "рабочих станций" would miss "рабочая станция".
    is_adjectival = lemma.endswith(ADJECTIVE_ENDINGS) and any(
        form.word.endswith(("ых", "их")) for form in forms
    )
    penalty = 9.0 if is_adjectival and lemma not in plural_nouns else 0.0
    # Two nouns may share most forms, as "политик" and "политика" do, but hardly the instrumental singular.
    instrumental = max((zipf("ru", form.word) for form in forms if {"ablt", "sing"} in form.tag), default=0)
    if kind == NOUN:
        penalty += zipf("ru", lemma) - max(instrumental, 1.0) - INSTRUMENTAL_RARITY
    for form in forms:
        no_bonus = OWN_WORD_BONUS * (plain(form.word) == lemma)
        yield plain(form.word), Reading(kind, (lemma,), gender, cells(form.tag), penalty + no_bonus)


def adjectives(parse: Any) -> Iterator[Entry]:
    """The long forms of an adjective, or of each of a verb's participles."""
    groups = defaultdict(list)
    for form in regular_forms(parse):
        # An animate accusative looks like the genitive, and would seem to agree with any noun's accusative.
        if form.tag.POS in ("ADJF", "PRTF") and form.tag.animacy != "anim":
            groups[form.tag.tense, form.tag.voice].append(form)
    for forms in groups.values():
        nominatives = {cells(form.tag): plain(form.word) for form in reversed(forms)}
        columns = (MASCULINE, MASCULINE, FEMININE, NEUTER, PLURAL, PLURAL)
        if all(column in nominatives for column in columns) and any(
            zipf("ru", form.word) > 1.8 for form in forms
        ):
            citations = tuple(nominatives[column] for column in columns)
            yield from (
                (plain(form.word), Reading(ADJECTIVE, citations, "", cells(form.tag))) for form in forms
            )


def russian(sources: Sources) -> Iterator[Entry]:
    analyser, seen, plural_nouns = pymorphy3.MorphAnalyzer(), set(), sources.plural_nouns()
    for word in islice(frequencies("ru"), COMMONEST_WORDS):
        for parse in analyser.parse(word) if analyser.word_is_known(word) else ():
            tag, lemma = parse.tag, plain(parse.normal_form)
            is_name = bool(NAMES & tag.grammemes)
            if is_name or tag.POS in ("VERB", "INFN", "GRND", "PRTS"):
                if zipf("ru", word) >= RAREST_VERB_OR_NAME and "Init" not in tag:
                    yield plain(word), Reading(NAME if is_name else VERB, (lemma,), "", cells(tag), 1.0)
            elif (
                lexeme := (lemma, tag.POS, tag.gender if tag.POS == "NOUN" else "", tag.animacy)
            ) not in seen:
                seen.add(lexeme)
                yield from noun(parse, plural_nouns) if tag.POS == "NOUN" else adjectives(parse)
