"""Documents that are read once and used for many jobs."""

from __future__ import annotations

import weakref
from typing import TYPE_CHECKING

from . import _native
from ._arguments import FilePath, check_range
from ._sources import Source, resolve
from .errors import SettingError

if TYPE_CHECKING:
    from distributed import Client


def reading(
    lang: str | None,
    column: str | None = None,
    strict: bool = False,
    memory: int | None = None,
    threads: int | None = None,
) -> dict[str, object]:
    check_range(1 << 20, 1 << 60, memory=memory)
    check_range(1, 1024, threads=threads)
    return {"lang": lang, "column": column, "strict": strict, "memory": memory, "threads": threads or 0}


class Corpus:
    """Documents that have been read, split into tokens and tagged.

    Args:
        source: A file or folder; `pathlib.Path`s; or texts, spaCy documents or (name, text) pairs.
        lang: A code such as `en`. It is detected if not given.
        column: The table column or JSON field that holds the text.
        strict: Whether a file that cannot be read is an error rather than a notice.
        tagged: Whether to find parts of speech. Background text and concordances need none.
        memory: A budget in bytes, 4 GiB by default. Text beyond it goes to the temporary folder.
        threads: How many to use, here and in all work on the corpus. By default, one for each core.
        client: A Dask client whose workers read and scan the files.
        scratch: With `client`, a folder that every worker sees at the same path.
    """

    def __init__(
        self,
        source: Source,
        *,
        lang: str | None = None,
        column: str | None = None,
        strict: bool = False,
        tagged: bool = True,
        memory: int | None = None,
        threads: int | None = None,
        client: Client | None = None,
        scratch: FilePath | None = None,
    ) -> None:
        if (client is None) != (scratch is None):
            raise SettingError("`client` and `scratch`, a folder that all its workers share, go together")
        found, own_lang = resolve(source)
        cluster = None
        if scratch is not None:
            if not isinstance(found, list):
                raise SettingError("a cluster reads files; save the texts on its shared storage first")
            from ._dask import Cluster

            cluster = (Cluster(client), scratch)
        settings = reading(lang or own_lang, column, strict, memory, threads)
        self._native = _native.Corpus(found, settings, tagged, cluster)
        # Python does not promise to free objects at exit, and temporary files would stay.
        self._close = weakref.finalize(self, self._native.close)

    @property
    def lang(self) -> str:
        """The code of its language."""
        return self._native.lang

    @property
    def documents(self) -> int:
        """How many documents it has."""
        return self._native.documents

    @property
    def tokens(self) -> int:
        """How many words and punctuation marks it has."""
        return self._native.tokens

    def close(self) -> None:
        """Frees its memory and temporary files now. Its results keep their rows, but cannot be saved."""
        self._close()

    def __enter__(self) -> Corpus:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Corpus of {self.documents:,} documents and {self.tokens:,} tokens in {self.lang}>"


def corpus_of(source: Corpus | Source, lang: str | None, tagged: bool = True) -> Corpus:
    if not isinstance(source, Corpus):
        return Corpus(source, lang=lang, tagged=tagged)
    if lang is not None and lang.lower().replace("_", "-").split("-")[0] != source.lang.split("-")[0]:
        raise SettingError(f"the corpus was read as `{source.lang}`, not `{lang}`; give `lang` to Corpus")
    return source
