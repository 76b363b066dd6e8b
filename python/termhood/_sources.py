"""Turns whatever is given as a source into paths, or into batches of documents."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any, Protocol, TypeAlias

from ._arguments import FilePath, is_missing, refuse_frame
from ._native import is_document_name
from .errors import SettingError

_BATCH_CHARACTERS = 1 << 18
_INSPECTED = 10
_FILE_NAME = re.compile(r"[^\s\ud800-\udfff]{1,260}")


class Tagged(Protocol):
    """A spaCy `Doc` or `Span`."""

    @property
    def text(self) -> str: ...

    def __iter__(self) -> Iterator[Any]: ...


Text: TypeAlias = str | Tagged
Source: TypeAlias = (
    FilePath
    | Tagged
    | Mapping[Any, Text]
    | Iterable[os.PathLike[str]]
    | Iterable[Text | None]
    | Iterable[tuple[Any, Text]]
)
# The first and past-the-end byte, the tag, the lemma, and whether a sentence starts here.
Token: TypeAlias = tuple[int, int, str, str, bool]
Document: TypeAlias = tuple[str, str, list[Token]]


def resolve(source: Source) -> tuple[list[FilePath] | Iterator[list[Document]], str | None]:
    """The paths or documents, and their language if spaCy has said which it is."""
    if isinstance(source, str) and ("\n" in source or (len(source) > 255 and not os.path.exists(source))):
        raise SettingError("a string on its own is taken as a path; put a text in a list")
    if isinstance(source, str | os.PathLike):
        return [source], None
    refuse_frame(source, 'one column, such as frame["text"]')
    items: Iterator[Any] = iter(
        [source] if _is_tagged(source) else source.items() if isinstance(source, Mapping) else source
    )
    first = list(islice(items, _INSPECTED))
    if first and all(isinstance(item, os.PathLike) for item in first):
        return [*first, *items], None
    if first and all(isinstance(item, str) and _is_path(item) for item in first):
        raise SettingError(
            f"strings in a list are taken as texts, but `{first[0]}` looks like a path; "
            "pass map(pathlib.Path, names) to read the files, or enumerate(texts, 1) if these are texts"
        )
    texts = (item[-1] if isinstance(item, tuple) and item else item for item in first)
    # `xx` is spaCy's code for no language in particular.
    langs = (text.vocab.lang for text in texts if _is_tagged(text))
    return _batches(chain(first, items)), next((lang for lang in langs if lang not in ("", "xx")), None)


def _is_path(text: str) -> bool:
    """Whether this names a file or folder, or would but for a typing error or a wildcard."""
    return os.path.exists(text) or (_FILE_NAME.fullmatch(text) is not None and is_document_name(text))


def _is_tagged(item: object) -> bool:
    return hasattr(type(item), "text_with_ws") and hasattr(type(item), "__iter__")


def _batches(items: Iterable[Any]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    size = 0
    for number, item in enumerate(items, 1):
        name, text = item if isinstance(item, tuple) and len(item) == 2 else (number, item)
        if isinstance(text, str):
            batch.append((str(name), text, []))
        elif _is_tagged(text):
            batch.append((str(name), *_tokens(text)))
        elif is_missing(text):
            continue
        else:
            raise TypeError(
                f"item {number} of the source is of type {type(text).__name__}; "
                "give only paths, or only strings, spaCy documents and (name, text) pairs"
            )
        size += len(batch[-1][1]) + 64
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    yield batch


def _tokens(document: Tagged) -> tuple[str, list[Token]]:
    pieces, tokens = [], []
    offset, starts_sentence = 0, True
    for token in document:
        text, space = token.text, token.whitespace_
        end = offset + len(text.encode())
        # A blank line ends a sentence, as it does in any other document.
        starts_sentence = starts_sentence or bool(token.is_sent_start) or text.count("\n") > 1
        if not text.isspace():
            tokens.append((offset, end, token.pos_, token.lemma_, starts_sentence))
            starts_sentence = False
        pieces.append(text + space)
        offset = end + len(space)
    return "".join(pieces), tokens
