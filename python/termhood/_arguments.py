"""Checks the arguments that several functions share, and reads the lists that they name."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from . import _native
from .errors import SettingError

FilePath: TypeAlias = str | os.PathLike[str]
TermList: TypeAlias = FilePath | Iterable[str]
Seeds: TypeAlias = FilePath | Mapping[str, str] | Iterable[tuple[str, str]] | Iterable[str]


def check_range(least: int, most: int = 2**32 - 1, /, **values: int | None) -> None:
    for name, value in values.items():
        if value is not None and not least <= operator.index(value) <= most:
            raise SettingError(f"`{name}` must be from {least} to {most}, not {value}")


def is_missing(value: object) -> bool:
    """Whether this is what a frame has in an empty cell."""
    return value is None or (isinstance(value, float) and value != value) or type(value).__name__ == "NAType"


def refuse_frame(value: object, advice: str) -> None:
    # Iterating over a frame gives its columns' names, which would pass for text.
    if hasattr(type(value), "columns") and hasattr(value, "shape"):
        raise TypeError(f"this is a whole frame; pass {advice}")


def term_list(terms: TermList, lang: str, kind: str = "terms") -> list[str]:
    if isinstance(terms, str | os.PathLike):
        return [
            form for term, variants, _ in _native.read_list(terms, kind, lang) for form in (term, *variants)
        ]
    refuse_frame(terms, 'one column, such as frame["term"]')
    return [_text(getattr(term, "term", term), "a term") for term in terms if not is_missing(term)]


def seed_list(seeds: Seeds, lang: str) -> list[tuple[str, str]]:
    if isinstance(seeds, str | os.PathLike):
        return [(term, category) for term, _, category in _native.read_list(seeds, "seeds", lang)]
    refuse_frame(seeds, 'zip(frame["term"], frame["category"])')
    given: Iterable[Any] = seeds.items() if isinstance(seeds, Mapping) else seeds
    pairs = ((seed, None) if isinstance(seed, str) else seed for seed in given)
    return [
        (_text(term, "a seed"), "" if is_missing(category) else _text(category, f"the category of `{term}`"))
        for term, category in pairs
    ]


def _text(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{what} must be a string, not {type(value).__name__}")
    return value
