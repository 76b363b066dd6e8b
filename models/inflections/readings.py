"""What a written form may be, and which of its readings is the likeliest."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from math import log10

import wordfreq

NOUN, PLURAL_NOUN, NAME, ADJECTIVE, VERB = "NPRAV"
# A cell is a column in a case. The numbers are those of `Cells` in crates/lang/src/dictionary.rs.
MASCULINE, FEMININE, NEUTER, MASCULINE_PLURAL, FEMININE_PLURAL = (1 << column for column in range(5))
COLUMNS = 5
SINGULAR = MASCULINE | FEMININE | NEUTER
PLURAL = MASCULINE_PLURAL | FEMININE_PLURAL
# A form stays a word of its own unless the word that it could inflect is this much commoner, in Zipf units.
OWN_WORD_BONUS = 0.6


@dataclass(frozen=True)
class Reading:
    kind: str
    # The lemma. An adjective's is followed by its form before a headword of each column.
    citations: tuple[str, ...]
    gender: str = ""
    cells: int = 0
    # Zipf units against it, where the form is more often something else.
    penalty: float = 0.0


Entry = tuple[str, Reading]


@cache
def frequencies(code: str) -> dict[str, float]:
    return {word: log10(share) + 9 for word, share in wordfreq.get_frequency_dict(code, "best").items()}


def zipf(code: str, word: str) -> float:
    return frequencies(code).get(word.casefold(), 0.0)


def noun(lemma: str, gender: str, forms: Iterable[str], penalty: float = 0.0) -> Iterator[Entry]:
    """A noun of a language whose cases need not be told apart."""
    for form in {lemma, *forms}:
        yield form, Reading(NOUN, (lemma,), gender, 0, penalty)


def lines(code: str, entries: Iterable[Entry], plural_nouns: set[str]) -> Iterator[str]:
    """Each form's readings, the one that it folds by first."""

    def likelihood(form: str, reading: Reading) -> float:
        lemma = reading.citations[0]
        if reading.kind == PLURAL_NOUN and lemma in plural_nouns:
            return 100.0
        # A participle or an adjective is not left to a verb or a surname that is spelt like it.
        if reading.kind in (VERB, NAME) and any(other.kind == ADJECTIVE for other in by_form[form]):
            return 0.0
        if reading.kind == VERB:
            # A verb's forms stay apart, so this only keeps a common verb from folding into a rare noun.
            return zipf(code, form) + 9.0 - reading.penalty
        rank = {NOUN: 10.0, PLURAL_NOUN: 10.0, NAME: 9.0, ADJECTIVE: 5.0}[reading.kind]
        return rank + zipf(code, lemma) + OWN_WORD_BONUS * (lemma == form) - reading.penalty

    by_form: dict[str, set[Reading]] = defaultdict(set)
    for form, reading in entries:
        if form.replace("-", "").replace("'", "").isalpha():
            by_form[form].add(reading)
    for form, readings in sorted(by_form.items()):
        cells: dict[tuple[str, str, tuple[str, ...]], int] = defaultdict(int)
        for reading in sorted(readings, key=lambda r: (-likelihood(form, r), r.kind, r.citations, r.gender)):
            cells[reading.kind, reading.gender, reading.citations] |= reading.cells
        for (kind, gender, citations), mask in cells.items():
            yield f"{form}\t{kind}\t{gender}\t{mask}\t{','.join(citations)}\n"
