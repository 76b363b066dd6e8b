"""Checks of texts against a term base, and comparisons of their versions."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from . import _native
from ._arguments import FilePath
from ._corpus import Corpus, corpus_of, reading
from ._results import Table
from ._sources import Source, resolve
from ._terms import Options, _Job

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """One place that needs a look. `source_text` is the segment that `text` translates."""

    term: str
    finding: Literal["deprecated", "spelling", "synonym", "missing-translation", "inconsistent-translation"]
    found: str
    expected: str
    document: str
    place: str
    text: str
    source_text: str | None
    found_count: int | None
    expected_count: int | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Change:
    """A term whose use has changed, with a sentence from the version that uses it more."""

    term: str
    change: Literal["new", "dropped", "rose", "fell"]
    old_frequency: int
    frequency: int
    example: str | None
    source: str | None


def check(
    source: Corpus | Source, *, base: FilePath | None = None, lang: str | None = None, to: str | None = None
) -> Table[Finding]:
    """Where texts and translations break a term base or, without one, disagree with themselves.

    The table can also be saved as an HTML report.

    Args:
        source: Documents, or files of translations: TMX, XLIFF, PO and tables.
        base: A list, workbook, TBX, MultiTerm or SKOS file, or a project's folder.
        lang: The language of the documents, or of the segments' sources. It is detected if not given.
        to: The language of the translations. By default, each file's own.
    """
    if isinstance(source, Corpus):
        report = _native.check_corpus(corpus_of(source, lang)._native, base, to)
    else:
        found, own_lang = resolve(source)
        settings = reading(lang or own_lang)
        if isinstance(found, list):
            report = _native.check_files(found, settings, base, to)
        else:
            report = _native.check_corpus(_native.Corpus(found, settings, True, None), base, to)
    return Table(Finding, report.columns(), report.save)


def compare(old: Corpus | Source, new: Corpus | Source, **options: Unpack[Options]) -> Table[Change]:
    """The terms that are new, dropped or much changed in use between two versions of some documents."""
    later = _Job(new, options)
    earlier = corpus_of(old, options.get("lang") if isinstance(old, Corpus) else later.corpus.lang)
    table = _native.compare(earlier._native, later.candidates, later.native, later.candidates)
    return Table(Change, table.columns(), table.save)
