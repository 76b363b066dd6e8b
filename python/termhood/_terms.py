"""The jobs that list terms. Keyword arguments are named after the command's flags."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypedDict, TypeVar

from . import _native
from ._arguments import FilePath, Seeds, TermList, check_range, seed_list, term_list
from ._corpus import Corpus, corpus_of
from ._language_model import LanguageModel
from ._results import Classification, Occurrence, SeedQuality, Table, Term
from ._sources import Source
from .errors import SettingError

if TYPE_CHECKING:
    from typing_extensions import Unpack

_Terms = TypeVar("_Terms", bound=Table[Term])
_READING = ("column", "strict", "memory", "threads", "client", "scratch")


class Options(TypedDict, total=False):
    """The keyword arguments that `extract`, `classify`, `similar` and `suggest` share."""

    lang: str | None
    terms: TermList | None
    min_frequency: int | None
    patterns: Iterable[str] | None
    stop_words: TermList | None
    exclude: TermList | None
    model: FilePath | None
    reference: LanguageModel | None
    domain_model: LanguageModel | None
    examples: bool


@dataclass(frozen=True, kw_only=True)
class Knn:
    """Zadeh's k-NN over random indexing, as a `method` for `classify` and `similar`."""

    window: int = 4
    direction: Literal["around", "left", "right"] = "around"
    ordered: bool = False
    k: int = 25
    metric: Literal["cosine", "euclidean", "city-block", "correlation"] = "cosine"
    dimensions: int = 2000
    random_seed: int = 0

    def __post_init__(self) -> None:
        check_range(1, window=self.window, k=self.k, dimensions=self.dimensions)
        check_range(0, 2**64 - 1, random_seed=self.random_seed)


class _Job:
    """A corpus and the settings that choose its candidates."""

    def __init__(self, source: Corpus | Source, options: Options, *, tagged: bool = True) -> None:
        if unknown := sorted(options.keys() - Options.__annotations__.keys()):
            advice = "; give it to termhood.Corpus" if unknown[0] in _READING else ""
            raise TypeError(f"unexpected keyword argument {unknown[0]!r}{advice}")
        check_range(0, min_frequency=options.get("min_frequency"))
        terms, patterns = options.get("terms"), options.get("patterns")
        searching = [
            name for name in ("min_frequency", "patterns", "stop_words") if options.get(name) is not None
        ]
        if terms is not None and searching:
            raise SettingError(f"`terms` takes the place of candidate extraction; leave out `{searching[0]}`")
        self.corpus = corpus_of(source, options.get("lang"), tagged or terms is None)
        self.native = self.corpus._native
        self.examples = options.get("examples", False)
        self.candidates = {
            "terms": self._list(terms),
            "min_frequency": options.get("min_frequency"),
            "patterns": [patterns]
            if isinstance(patterns, str)
            else None
            if patterns is None
            else list(patterns),
            "stop_words": self._list(options.get("stop_words")),
            "exclude": self._list(options.get("exclude"), "known"),
            "model": options.get("model"),
            "reference": _model(options.get("reference")),
            "domain_model": _model(options.get("domain_model")),
        }

    def _list(self, terms: TermList | None, kind: str = "terms") -> list[str] | None:
        return None if terms is None else term_list(terms, self.corpus.lang, kind)

    def comparison(
        self, method: str | Knn, background: Corpus | Source | None, min_terms: int, all: bool
    ) -> tuple[dict[str, object], _native.Corpus | None]:
        if not isinstance(method, Knn) and method not in ("combined", "knn"):
            raise SettingError(f"`{method}` is not a method; choose from combined, knn, or give a Knn")
        check_range(0, min_terms=min_terms)
        self.background = None if background is None else corpus_of(background, self.corpus.lang, False)
        settings: dict[str, object] = {
            "knn": method if isinstance(method, Knn) else Knn() if method == "knn" else None,
            "min_terms": min_terms,
            "all": all,
        }
        return settings, None if self.background is None else self.background._native

    def table(self, kind: type[_Terms], terms: _native.Terms) -> _Terms:
        # The closure keeps the corpus open, for the examples and vectors that some formats need.
        def save(path: FilePath, format: str | None) -> None:
            terms.save(path, format, self.examples)

        return kind(Term, terms.columns(self.examples), save)


def _model(model: LanguageModel | None) -> _native.LanguageModel | None:
    if not isinstance(model, LanguageModel | None):
        raise TypeError("`reference` and `domain_model` take LanguageModel.open(...) or .train(...)")
    return None if model is None else model._native


def extract(
    source: Corpus | Source,
    *,
    measure: str = "learned",
    top: int | None = None,
    all: bool = False,
    explain: bool = False,
    **options: Unpack[Options],
) -> Table[Term]:
    """The terms of `source`, best first: by default, those that the ranker believes in.

    Args:
        measure: `learned`, or a classic measure such as `c-value` or `tf-idf`.
        top: List this many candidates.
        all: List every candidate.
        explain: Say why each term scored as it did.
    """
    check_range(0, top=top)
    job = _Job(source, options)
    top = sys.maxsize if all and top is None else top
    return job.table(Table, job.native.extract(job.candidates, measure, top, explain))


def classify(
    source: Corpus | Source,
    seeds: Seeds = (),
    *,
    categories: Iterable[str] = (),
    category: str | None = None,
    method: Literal["combined", "knn"] | Knn = "combined",
    background: Corpus | Source | None = None,
    min_terms: int = 0,
    top: int | None = None,
    all: bool = False,
    **options: Unpack[Options],
) -> Classification:
    """Each term's best category, surest first.

    Args:
        seeds: A list file, a mapping or pairs of term and category, or terms that are all of one kind.
        categories: Names of categories. One without a seed starts from the terms nearest to its name.
        category: Rank the terms for this category.
        background: More text, used only for contexts and word vectors.
        min_terms: Keep only the background documents that hold this many of the terms.
        all: Take every candidate, rather than those believed to be terms.
    """
    check_range(0, top=top)
    job = _Job(source, options, tagged=False)
    pairs = seed_list(seeds, job.corpus.lang)
    comparison = job.comparison(method, background, min_terms, all)
    names = [categories] if isinstance(categories, str) else list(categories)
    terms, qualities = job.native.classify(job.candidates, *comparison, (pairs, names), category, top)
    table = job.table(Classification, terms)
    table.seed_quality = {
        name: SeedQuality(count, recognised, dict(doubtful))
        for name, count, recognised, doubtful in qualities
    }
    return table


def similar(
    source: Corpus | Source,
    term: str,
    *,
    method: Literal["combined", "knn"] | Knn = "combined",
    background: Corpus | Source | None = None,
    min_terms: int = 0,
    top: int = 20,
    all: bool = False,
    **options: Unpack[Options],
) -> Table[Term]:
    """The terms that are most like `term`. The arguments are those of `classify`."""
    check_range(0, top=top)
    job = _Job(source, options, tagged=False)
    comparison = job.comparison(method, background, min_terms, all)
    return job.table(Table, job.native.similar(job.candidates, *comparison, term, top))


def suggest(source: Corpus | Source, *, top: int = 100, **options: Unpack[Options]) -> Table[Term]:
    """The terms most worth labelling as seeds."""
    check_range(0, top=top)
    job = _Job(source, options)
    return job.table(Table, job.native.suggest(job.candidates, top))


def concordance(
    source: Corpus | Source, term: str, *, width: int = 40, top: int | None = None, lang: str | None = None
) -> Table[Occurrence]:
    """The occurrences of `term` in any case, number or spelling, with `width` characters on each side."""
    check_range(0, top=top)
    check_range(0, 65535, width=width)
    corpus = corpus_of(source, lang, tagged=False)
    table = corpus._native.concordance(term, width, top)
    return Table(Occurrence, table.columns(), table.save)
