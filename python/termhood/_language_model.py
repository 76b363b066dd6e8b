"""N-gram language models."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

from . import _native
from ._arguments import FilePath, check_range, refuse_frame
from ._corpus import Corpus, corpus_of, reading
from ._results import Score, Table
from ._sources import Source, resolve
from .errors import SettingError


class LanguageModel:
    """A modified Kneser-Ney model, made by `train` or `open`."""

    def __init__(self, native: _native.LanguageModel, lang: str) -> None:
        self._native, self._lang = native, lang

    @classmethod
    def train(
        cls,
        source: Corpus | Source,
        *,
        order: int = 3,
        prune: Iterable[int] = (),
        unit: Literal["lemmas", "forms", "tokenised"] = "lemmas",
        lang: str | None = None,
    ) -> LanguageModel:
        """Estimates a model.

        Args:
            order: The longest n-grams, from 1 to 6.
            prune: For each order, the count up to which n-grams are dropped, such as (0, 1, 1).
            unit: What is counted. `tokenised` takes a sentence a line, split at spaces and left as it is.
        """
        prune = list(prune)
        check_range(1, 6, order=order)
        check_range(0, prune=min(prune, default=0))
        if unit not in ("lemmas", "forms", "tokenised"):
            raise SettingError(f"`{unit}` is not a unit; choose from lemmas, forms, tokenised")
        if unit != "tokenised":
            corpus = corpus_of(source, lang, tagged=unit == "lemmas")
            return cls(corpus._native.language_model(order, prune, unit == "lemmas"), corpus.lang)
        if isinstance(source, Corpus):
            raise SettingError("a Corpus has termhood's own tokens; give the files or lines themselves")
        native = _native.LanguageModel.train_tokenised(resolve(source)[0], reading(lang), order, prune)
        return cls(native, lang or "en")

    @classmethod
    def open(cls, path: FilePath, *, lang: str = "en") -> LanguageModel:
        """Loads an ARPA or binary file. `lang` says how to cut text for a model of lemmas or forms."""
        return cls(_native.LanguageModel.open(path), lang)

    @property
    def ngram_counts(self) -> list[int]:
        """How many n-grams of each order it has."""
        return self._native.ngram_counts()

    def save(self, path: FilePath) -> None:
        """Writes ARPA text if the name ends in `.arpa`, or else the compact binary form."""
        self._native.save(path)

    def score(
        self, lines: Iterable[str], *, tokenised: bool = False, sentence_marks: bool = True
    ) -> Table[Score]:
        """Scores each phrase or sentence.

        Args:
            tokenised: Split at spaces and change nothing, even for a model of lemmas or forms.
            sentence_marks: Whether each line is a whole sentence, with a start and an end.
        """
        refuse_frame(lines, 'one column, such as frame["text"]')
        lines = [lines] if isinstance(lines, str) else list(lines)
        table = self._native.score(lines, None if tokenised else self._lang, sentence_marks)
        return Table(Score, table.columns(), table.save)

    def __repr__(self) -> str:
        return f"<LanguageModel of order {len(self.ngram_counts)} with {sum(self.ngram_counts):,} n-grams>"
