"""Lasting work: documents and decisions in a folder, shared with the command and the review page."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import _native
from ._arguments import FilePath, check_range, is_missing, refuse_frame
from ._results import Table, Term
from .errors import ExamplesError, SettingError

_DECISIONS = {"accept": True, "reject": False, True: True, False: False}


@dataclass(frozen=True, slots=True)
class Added:
    """Counts of documents, and the likely terms that they brought. `left_out` are in another language."""

    new: int
    changed: int
    unchanged: int
    removed: int
    left_out: int
    new_terms: list[str]


@dataclass(frozen=True, slots=True)
class Decided:
    """Counts of entries, and the terms that were kept although they do not occur."""

    accepted: int
    rejected: int
    changed: int
    absent: list[str]


@dataclass(frozen=True, slots=True, kw_only=True)
class Status:
    """Where a project stands. `remaining` estimates how many terms the undecided candidates hold."""

    lang: str | None
    documents: int
    tokens: int
    candidates: int
    accepted: int
    rejected: int
    skipped: int
    remaining: int
    categories: list[str]


class Project:
    """A project's folder. With `create`, it is made if it is new. It can be the source of any job."""

    def __init__(self, folder: FilePath, *, create: bool = False) -> None:
        self._folder = Path(folder).absolute()
        self._native = _native.Project(self._folder, create)

    def add(
        self,
        *sources: FilePath,
        lang: str | None = None,
        column: str | None = None,
        strict: bool = False,
        to: str | Iterable[str] = (),
        translation: FilePath | Iterable[FilePath] = (),
    ) -> Added:
        """Adds files and folders. A file that was added before is brought up to date.

        Args:
            to: Languages to find equivalents in, from bilingual files and from `translation`.
            translation: The translated documents: a file or folder for each language, or several for one.
        """
        targets = [to] if isinstance(to, str) else list(to)
        translations = [translation] if isinstance(translation, str | os.PathLike) else list(translation)
        return Added(*self._native.add(sources, lang, column, strict, (targets, translations)))

    def decide(
        self,
        decisions: FilePath
        | Mapping[str, bool | str]
        | Iterable[tuple[str, bool | str] | tuple[str, bool | str, str | None]],
        *,
        overrule: bool = False,
    ) -> Decided:
        """Records decisions, all of them or none.

        Args:
            decisions: A list file, a mapping of term to decision, or rows of term, decision and perhaps
                category. A decision is `accept`, `reject`, True or False; a row without one changes nothing.
            overrule: Take a workbook's answers even where the project has been changed since it was exported.
        """
        if isinstance(decisions, str | os.PathLike):
            return Decided(*self._native.decide(decisions, overrule))
        refuse_frame(decisions, 'zip(frame["term"], frame["decision"], frame["category"])')
        rows: Iterable[Any] = decisions.items() if isinstance(decisions, Mapping) else decisions
        return Decided(*self._native.decide([label for row in rows if (label := _label(row))], overrule))

    def terms(self, *, rejected: bool = False, undecided: int | None = None) -> Table[Term]:
        """The accepted terms. The table's `save` exports them as the project then stands.

        Args:
            rejected: List the rejected terms too, with a `decision` column.
            undecided: List this many candidates from the head of the review queue instead.
        """
        check_range(0, undecided=undecided)
        if rejected and undecided is not None:
            raise SettingError("`undecided` lists no decided terms; leave out `rejected`")
        return Table(
            Term,
            self._native.columns(rejected, undecided),
            lambda path, format: self._native.save(path, format, rejected, undecided),
        )

    def status(self) -> Status:
        """Where it stands."""
        return Status(**self._native.status())

    def __fspath__(self) -> str:
        return str(self._folder)

    def __repr__(self) -> str:
        return f"Project({str(self._folder)!r})"


def _label(row: Any) -> tuple[str, bool, str | None] | None:
    if isinstance(row, str) or len(row) not in (2, 3):
        raise TypeError(f"{row!r} is not a row of term, decision and perhaps category")
    term, decision, category = row[0], row[1], row[2] if len(row) == 3 else None
    decision = decision.strip().lower() or None if isinstance(decision, str) else decision
    if is_missing(decision):
        return None
    if decision not in _DECISIONS:
        raise ExamplesError(f"the decision on `{term}` is {decision!r}; give accept, reject, True or False")
    return term, _DECISIONS[decision], None if is_missing(category) else category or None
