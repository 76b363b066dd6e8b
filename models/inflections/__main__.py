"""Write each language's CODE.inflections.tsv.

python -m inflections DATA HUNSPELL OUT [CODE...]
"""

import sys
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

from . import germanic, romance, russian
from .readings import PLURAL, PLURAL_NOUN, Entry, Reading, lines
from .sources import Sources

PACKS = Path(__file__).parents[2] / "packs"
LANGUAGES: dict[str, Callable[[Sources], Iterator[Entry]]] = {
    "de": germanic.german,
    "nl": germanic.dutch,
    "sv": germanic.swedish,
    "fr": romance.french,
    "es": romance.spanish,
    "pt": romance.portuguese,
    "it": romance.italian,
    "ru": russian.russian,
}

data, hunspell, out, *codes = sys.argv[1:]
for code in codes or LANGUAGES:
    sources = Sources(code, PACKS / code, Path(data), Path(hunspell))
    entries, plural_nouns = list(LANGUAGES[code](sources)), sources.plural_nouns()
    unlisted = plural_nouns - {form for form, reading in entries if reading.kind == PLURAL_NOUN}
    added = ((form, Reading(PLURAL_NOUN, (form,), "", PLURAL)) for form in unlisted)
    text = "".join(lines(code, chain(entries, added), plural_nouns))
    (Path(out) / f"{code}.inflections.tsv").write_text(text, encoding="utf-8")
