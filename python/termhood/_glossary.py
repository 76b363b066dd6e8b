"""A draft term base."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from . import _native
from ._arguments import FilePath, Seeds, TermList, check_range, seed_list, term_list
from ._bilingual import with_equivalents
from ._corpus import Corpus
from ._results import Table
from ._sources import Source
from ._terms import Options, _Job
from .errors import SettingError

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class Concept:
    """A row of a glossary. `more` has its cells in any further columns, by name."""

    term: str
    score: float | None
    frequency: int | None
    documents: int | None
    variants: tuple[str, ...]
    kind: str
    definition: str | None
    example: str | None
    source: str | None
    broader: tuple[str, ...]
    id: str
    equivalent: str | None = None
    equivalent_confidence: float | None = None
    other_equivalents: tuple[str, ...] = ()
    category: str | None = None
    part_of_speech: str | None = None
    gender: str | None = None
    more: Mapping[str, object] = dataclasses.field(default_factory=dict)


def _concept(**cells: object) -> Concept:
    own = {field.name for field in dataclasses.fields(Concept)}
    more = {name: cells.pop(name) for name in list(cells) if name not in own}
    return Concept(**cells, more=more)  # type: ignore[arg-type]


def _entries(terms: TermList | None) -> FilePath | list[str] | None:
    return terms if terms is None or isinstance(terms, str | os.PathLike) else term_list(terms, "")


def glossary(
    source: Corpus | Source | None = None,
    *,
    top: int | None = None,
    all: bool = False,
    seeds: Seeds | None = None,
    title: str = "",
    to: str | Sequence[str] = (),
    translation: Source | Mapping[str, Source] | None = None,
    **options: Unpack[Options],
) -> Table[Concept]:
    """A draft term base of `source`, the most important concept first.

    With `terms` it has one row for each of them, and without a `source` it only arranges them in a hierarchy.

    Args:
        top: List this many concepts, rather than as many as the documents call for.
        all: List every candidate, with names, code and foreign words.
        seeds: Terms with their categories, as for `classify`.
        title: The heading of the page, if it is saved as HTML.
        to: The languages of the equivalents, which come from bilingual files or from `translation`.
        translation: The documents' translations or a translation memory, or a dict of them by language.
    """
    check_range(0, top=top)
    targets = [to] if isinstance(to, str) else list(to)
    if (translation is not None and not targets) or (targets and source is None):
        raise SettingError("equivalents need the documents, and their language in `to`")
    if targets and isinstance(source, Iterator):
        # The documents are read twice.
        source = list(source)
    entries = options["terms"] = _entries(options.get("terms"))
    if source is None:
        needs_documents = sorted(options.keys() - {"terms", "lang"}) + ["seeds"] * (seeds is not None)
        if entries is None or needs_documents:
            raise SettingError("give the documents, or only `terms` and `lang`")
        drafted = _native.Glossary.arrange(entries, options.get("lang"), top, title)
    else:
        job = _Job(source, options)
        pairs = [] if seeds is None else seed_list(seeds, job.corpus.lang)
        drafted = job.native.glossary(job.candidates, entries, pairs, top, all, title)
        if targets:
            drafted = with_equivalents(drafted, source, targets, translation)
    return Table(_concept, drafted.columns(), drafted.save)
