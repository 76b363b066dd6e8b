"""Results: rows to iterate over, frames, files, and tables to look at."""

from __future__ import annotations

import html
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar, overload

from ._arguments import FilePath

if TYPE_CHECKING:
    import pandas
    import polars

_SHOWN = 20
Row = TypeVar("Row")


@dataclass(frozen=True, slots=True, kw_only=True)
class Term:
    """A row of a list of terms. A field is `None` unless its table has that column."""

    term: str
    score: float
    frequency: int
    documents: int
    variants: tuple[str, ...]
    category: str | None = None
    confidence: float | None = None
    nearest_seeds: str | None = None
    explanation: str | None = None
    decision: str | None = None
    example: str | None = None
    source: str | None = None
    definition: str | None = None
    headword: str | None = None
    kind: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Occurrence:
    """A term in its context. `offset` counts the UTF-8 bytes of the document's text before it."""

    left: str
    term: str
    right: str
    document: str
    page: int | None
    offset: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Score:
    """What a language model makes of one line."""

    text: str
    log10: float
    perplexity: float
    words: int
    unknown: int


@dataclass(frozen=True, slots=True)
class SeedQuality:
    """How well a category's seeds are recognised when each is left out in turn.

    `doubtful` maps each seed that looks mislabelled to the category that it looks like.
    """

    seeds: int
    recognised: int
    doubtful: dict[str, str]


class Table(Sequence[Row]):
    """Rows with the columns that the command writes."""

    def __init__(
        self,
        row: Callable[..., Row],
        columns: dict[str, list[Any]],
        save: Callable[[FilePath, str | None], None],
    ) -> None:
        self._row, self._columns, self._save = row, columns, save

    @property
    def columns(self) -> list[str]:
        """The columns' names."""
        return list(self._columns)

    def save(self, path: FilePath, format: str | None = None) -> None:
        """Writes a file, in the format of its extension unless another is named.

        Any table can be tsv, csv, xlsx, jsonl or parquet; terms can also be html, tbx, tbx3, ttl or vec.
        """
        self._save(path, format)

    def to_pandas(self) -> pandas.DataFrame:
        """The table as a pandas frame."""
        import pandas

        return pandas.DataFrame(self._columns)

    def to_polars(self) -> polars.DataFrame:
        """The table as a Polars frame."""
        import polars

        # Polars cannot tell the type of a column of empty lists.
        lists = [name for name, values in self._columns.items() if values and isinstance(values[0], tuple)]
        types = dict.fromkeys({*lists, *{"variants"} & self._columns.keys()}, polars.List(polars.String))
        return polars.DataFrame(self._columns, schema_overrides=types)

    def __len__(self) -> int:
        return len(next(iter(self._columns.values())))

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        if isinstance(index, slice):
            return [self[number] for number in range(len(self))[index]]
        if isinstance(index, str):
            raise TypeError(f"a table is indexed by row; for a column, use [row.{index} for row in table]")
        return self._row(**{name: values[index] for name, values in self._columns.items()})

    def __iter__(self) -> Iterator[Row]:
        return (self[number] for number in range(len(self)))

    def _shown(self) -> tuple[list[list[str]], str]:
        columns = [[name, *map(_cell, values[:_SHOWN])] for name, values in self._columns.items()]
        count = f"{len(self):,} row{'' if len(self) == 1 else 's'}"
        return columns, count if len(self) <= _SHOWN else f"the first {_SHOWN} of {count}"

    def __repr__(self) -> str:
        columns, count = self._shown()
        padded = [[cell.ljust(max(map(len, column))) for cell in column] for column in columns]
        return "\n".join([*("  ".join(row).rstrip() for row in zip(*padded, strict=True)), f"({count})"])

    def _repr_html_(self) -> str:
        columns, count = self._shown()
        head, *rows = (map(html.escape, row) for row in zip(*columns, strict=True))
        body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
        # The classes keep a notebook from setting the text between two dollar signs as a formula.
        return (
            f'<table class="tex2jax_ignore mathjax_ignore"><caption>{count}</caption>'
            f"<thead><tr><th>{'</th><th>'.join(head)}</th></tr></thead><tbody>{body}</tbody></table>"
        )


class Classification(Table[Term]):
    """Classified terms, and in `seed_quality` how good each category's seeds are."""

    seed_quality: dict[str, SeedQuality]


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    text = " | ".join(value) if isinstance(value, tuple) else "" if value is None else str(value)
    return "".join(character if character.isprintable() else " " for character in text)
