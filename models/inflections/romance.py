"""French, Spanish, Portuguese and Italian: lemmas, inflected by the first rule that gives a real word."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from unicodedata import normalize

from .readings import (
    ADJECTIVE,
    FEMININE,
    FEMININE_PLURAL,
    MASCULINE,
    MASCULINE_PLURAL,
    NOUN,
    PLURAL,
    PLURAL_NOUN,
    SINGULAR,
    VERB,
    Entry,
    Reading,
    zipf,
)
from .sources import ByEnding, Sources, by_lemma

RAREST_VERB = 2.0
# `ending>replacement`, the most particular first.
PLURALS = {
    "fr": "s>s x>x z>z al>aux ail>aux au>aux eu>eux ou>oux >s",
    "es": "z>ces a>as e>es o>os >es s>s x>x >s",
    "pt": "ão>ões ão>ães m>ns al>ais el>éis el>eis ol>óis ul>uis il>is il>eis r>res z>zes s>ses s>s x>x >s",
    "it": "ca>che ga>ghe cia>ce gia>ge ma>mi ista>isti a>e io>i co>chi go>ghi o>i e>i >",
}
FEMININES = {
    "fr": """e>e eau>elle er>ère eux>euse eur>euse eur>rice f>ve el>elle eil>eille en>enne on>onne
             et>ète et>ette >e c>que c>che g>gue s>sse x>sse x>se ul>ulle""",
    "es": "o>a or>ora ón>ona és>esa án>ana ín>ina ol>ola >",
    "pt": "ão>ã eu>eia o>a or>ora ês>esa ol>ola >",
    "it": "o>a tore>trice >",
}
PARTICIPLES = {
    "fr": "(é|i|u|it|is|rt|nt)$",
    "es": "([aií]d|[ceilprsu]t|ch|s)o$",
    "pt": "([aií]d|t|s)o$",
    "it": "[ts]o$",
}
MASCULINE_ENDINGS = {
    "fr": "(age|isme|ment)$",
    "es": "(o|or|aje|[éí]n|[^i]ón|[ae]r|[ei]l)$",
    "pt": "([^ã]o|or|l)$",
    "it": "(o|ore|[^aeiouàù])$",
}
INFINITIVES = {"fr": "(er|ir|re)$", "es": "[aeií]r$", "pt": "[aeioô]r$", "it": "re$"}


@dataclass
class Lemmas:
    """What a language's lexicon says. A noun's gender is empty where it has either or is not given."""

    nouns: dict[str, str] = field(default_factory=dict)
    adjectives: set[str] = field(default_factory=set)
    plural_nouns: dict[str, str] = field(default_factory=dict)
    plurals: dict[str, set[str]] = field(default_factory=dict)


def unaccented(word: str) -> str:
    return normalize("NFC", re.sub("[\u0301\u0302]", "", normalize("NFD", word)))


def inflector(code: str, rules: str, lemmas: dict[str, str]) -> Callable[[str], str]:
    pairs = [rule.split(">") for rule in rules.split()]
    spellings = defaultdict(list)
    for form in filter(str.islower, lemmas if code in ("es", "pt") else ()):
        spellings[unaccented(form)].append(form)

    def respell(form: str, word: str) -> str:
        """A written accent may come or go with a syllable: "imagen, imágenes", "almacén, almacenes"."""
        bare = unaccented(form)
        others = [other for other in spellings.get(bare, ()) if lemmas[other] == word or other == bare]
        return (
            max([form, *others], key=lambda spelling: zipf(code, spelling))
            if len(form) > len(word) + 1
            else form
        )

    def inflect(word: str) -> str:
        forms = [respell(word.removesuffix(old) + new, word) for old, new in pairs if word.endswith(old)]
        listed = (form for form in forms[:-1] if form in lemmas and lemmas[form] in (word, lemmas.get(word)))
        usual = (form for form in forms[-1:] if form != word and lemmas.get(form) == word)
        used = (form for form in forms if zipf(code, form) > max(zipf(code, word) - 2.0, 0.0))
        return next(chain(listed, usual, used), forms[-1])

    return inflect


def entries(sources: Sources, known: Lemmas) -> Iterator[Entry]:
    code, lemmas = sources.code, sources.lemmas()
    plural, feminine = inflector(code, PLURALS[code], lemmas), inflector(code, FEMININES[code], lemmas)
    gender_of = ByEnding(sources.treebank_genders() | {noun: g for noun, g in known.nouns.items() if g})
    kind_of = ByEnding(dict.fromkeys(known.nouns, NOUN) | dict.fromkeys(known.adjectives, ADJECTIVE))

    for lemma, forms in by_lemma(lemmas).items():
        if len(forms) > 12 and re.search(INFINITIVES[code], lemma):
            yield from ((form, Reading(VERB, (lemma,))) for form in forms if zipf(code, form) >= RAREST_VERB)
            participles = (form for form in forms if re.search(PARTICIPLES[code], form) and zipf(code, form))
            known.adjectives |= {
                form for form in participles if is_participle(form, feminine(form), plural, lemmas)
            }
        elif lemma not in kind_of.known and len(forms) > 1 and plural(lemma) in forms:
            has_feminine = feminine(lemma) in forms - {lemma}
            if has_feminine or kind_of(lemma) == ADJECTIVE:
                known.adjectives.add(lemma)
            else:
                known.nouns[lemma] = ""

    # A word for what does something is a noun as well: "controlador".
    known.nouns = {lemma: "m" for lemma in known.adjectives if re.search("[dts]ore?$", lemma)} | known.nouns
    for lemma in known.adjectives:
        forms = (lemma, feminine(lemma), plural(lemma), plural(feminine(lemma)))
        if any(zipf(code, form) for form in forms):
            citations = (lemma, forms[0], forms[1], forms[0], forms[2], forms[3])
            for form, cells in zip(
                forms, (MASCULINE, FEMININE, MASCULINE_PLURAL, FEMININE_PLURAL), strict=True
            ):
                yield form, Reading(ADJECTIVE, citations, "", cells)

    listed_plurals = sources.plural_nouns()
    for lemma, gender in known.nouns.items():
        gender = gender or gender_of(lemma) or ("m" if re.search(MASCULINE_ENDINGS[code], lemma) else "")
        column = {"m": MASCULINE | MASCULINE_PLURAL, "f": FEMININE | FEMININE_PLURAL}.get(
            gender, SINGULAR | PLURAL
        )
        plurals = known.plurals.get(lemma) or {plural(lemma)}
        # Some lexicons list a plural as a lemma too. A loan is one by right, as "file" is in Italian.
        singular = lemmas.get(lemma, lemma)
        is_plural = singular != lemma and singular in known.nouns and plural(singular) == lemma
        is_plural &= zipf("en", lemma) < zipf(code, lemma)
        if not is_plural and any(zipf(code, form) for form in (lemma, *plurals)):
            yield lemma, Reading(NOUN, (lemma,), gender, column & SINGULAR)
            yield from ((form, Reading(NOUN, (lemma,), gender, column & PLURAL)) for form in plurals)
            known.plural_nouns |= dict.fromkeys(plurals & listed_plurals, gender)
    for lemma, gender in known.plural_nouns.items():
        cells = {"m": MASCULINE_PLURAL, "f": FEMININE_PLURAL}.get(gender, PLURAL)
        yield lemma, Reading(PLURAL_NOUN, (lemma,), gender, cells, 1.0)


def is_participle(form: str, feminine: str, plural: Callable[[str], str], lemmas: dict[str, str]) -> bool:
    """Other forms of a verb end alike, but have no feminine plural."""
    return (
        feminine != form
        and feminine in lemmas
        and plural(feminine) in lemmas
        and plural(feminine) != feminine
    )


def from_treebank(sources: Sources) -> Lemmas:
    words = {(lemma, tag) for lemma, tag, _ in sources.treebank_words() if lemma.isalpha()}
    # Treebanks leave some lemmas inflected.
    lemmas = sources.lemmas()
    words = {(word, tag) for word, tag in words if not word.endswith(("s", "i")) or lemmas.get(word) == word}
    adjectives = {word for word, tag in words if tag == "ADJ" and lemmas.get(word) == word}
    return Lemmas({word: "" for word, tag in sorted(words) if tag == "NOUN"}, adjectives)


def french(sources: Sources) -> Iterator[Entry]:
    known = Lemmas()
    feminine = inflector("fr", FEMININES["fr"], sources.lemmas())
    for word, flags, description in sources.hunspell_entries("fr_FR.dic"):
        if "po:adj" in description and "is:pl" not in description and "is:fem" not in description:
            known.adjectives.add(word)
        if "po:nom" in description and not ("-" in word and "is:pl" in description):
            gender = "f" if "is:fem" in description else "" if "is:epi" in description else "m"
            nouns = known.plural_nouns if "is:pl" in description else known.nouns
            nouns[word] = gender if nouns.get(word, gender) == gender else ""
            # These flags give a word for a person its feminine.
            if flags.startswith(("F", "W")) and feminine(word) != word:
                known.nouns.setdefault(feminine(word), "f")
    return entries(sources, known)


def spanish(sources: Sources) -> Iterator[Entry]:
    known, index = from_treebank(sources), sources.spacy_table("lemma_index")
    known.nouns |= dict.fromkeys(index["noun"], "")
    known.adjectives |= set(index["adj"])
    return entries(sources, known)


def portuguese(sources: Sources) -> Iterator[Entry]:
    known = from_treebank(sources)
    for european, _, description in sources.hunspell_entries("pt_PT.dic"):
        facts = dict(re.findall(r"(\w+)=(\w+)", description)) if "$" not in description else {}
        brazilian = re.sub("[óé](?=[mn][aeiou])", lambda vowel: {"ó": "ô", "é": "ê"}[vowel[0]], european)
        for word in (european, brazilian):
            if facts.get("CAT") in ("adj", "a_nc") and facts.get("G") != "f" and facts.get("N") != "p":
                known.adjectives.add(word)
            if facts.get("CAT") in ("nc", "a_nc"):
                nouns = known.plural_nouns if facts.get("N") == "p" else known.nouns
                nouns[word] = facts["G"] if facts.get("G") in ("m", "f") else ""
    return entries(sources, known)


def italian(sources: Sources) -> Iterator[Entry]:
    known = from_treebank(sources)
    known.adjectives |= {
        lemma for lemma in sources.spacy_table("lemma_lookup_adj").values() if lemma.islower()
    }
    for lemma, forms in by_lemma(sources.spacy_table("lemma_lookup_noun")).items():
        plurals = forms - {lemma}
        endings = {lemma[-1] + plural[-1] for plural in plurals}
        known.nouns[lemma] = (
            "f" if "ae" in endings else "m" if endings & {"oi", "ai"} and lemma != "mano" else ""
        )
        known.plurals[lemma] = plurals
    return entries(sources, known)
