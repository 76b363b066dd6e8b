"""Documents and their translations."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

from . import _native
from ._corpus import Corpus, reading
from ._results import Table
from ._sources import Source, resolve
from .errors import SettingError


@dataclass(frozen=True, slots=True, kw_only=True)
class SentencePair:
    """Sentences that translate each other. Otherwise `note` is `omitted`, `added` or `untranslated`."""

    source: str | None
    target: str | None
    confidence: float
    source_lines: str | None = None
    target_lines: str | None = None
    note: str | None
    source_document: str | None
    target_document: str | None


def align(
    source: Source,
    translation: Source,
    *,
    lang: str | None = None,
    to: str | None = None,
    sentences: bool = False,
    min_confidence: float = 0.0,
    column: str | None = None,
    strict: bool = False,
    threads: int | None = None,
) -> Table[SentencePair]:
    """The sentence pairs of documents and their translations, which can also be saved as `.tmx`.

    Args:
        source: A file or folder; `pathlib.Path`s; or texts or (name, text) pairs.
        translation: The same for their translations, which are matched by name or content.
        lang: The documents' language. It is detected if not given, as is `to`, the translations'.
        sentences: Take each line as a sentence, and give the lines' numbers.
        min_confidence: Leave out the rows that are less likely to be right than this.
    """
    if not 0 <= min_confidence <= 1:
        raise SettingError("`min_confidence` is a probability; give one from 0 to 1")
    (originals, own_lang), (translations, own_to) = resolve(source), resolve(translation)
    settings = reading(lang or own_lang, column, strict, threads=threads)
    aligned = _native.Aligned(originals, translations, settings, to or own_to, sentences, min_confidence)
    return Table(SentencePair, aligned.columns(), aligned.save)


def with_equivalents(
    glossary: _native.Glossary,
    source: Corpus | Source,
    to: list[str],
    translation: Source | Mapping[str, Source] | None,
) -> _native.Glossary:
    if isinstance(source, Corpus):
        raise SettingError(
            "a Corpus does not keep its translations; with `to`, give the documents themselves"
        )
    translations: list[Source]
    if isinstance(translation, Mapping) and set(translation) == set(to):
        translations = [cast(Source, translation[language]) for language in to]
    else:
        translations = [] if translation is None else [translation]
    found = [resolve(given)[0] for given in translations]
    return _native.add_equivalents(glossary, resolve(source)[0], reading(None), to, found)
