"""Finds the terms in documents and sorts them into concept categories.

>>> import termhood
>>> termhood.glossary("manuals/").save("glossary.html")
"""

from ._bilingual import SentencePair, align
from ._checks import Change, Finding, check, compare
from ._corpus import Corpus
from ._glossary import Concept, glossary
from ._language_model import LanguageModel
from ._native import VERSION as _VERSION
from ._project import Added, Decided, Project, Status
from ._results import Classification, Occurrence, Score, SeedQuality, Table, Term
from ._terms import Knn, classify, concordance, extract, similar, suggest
from .errors import (
    ClusterError,
    EmptyCorpusError,
    Error,
    ExamplesError,
    FileError,
    MissingFileError,
    ProjectError,
    ReadError,
    SettingError,
    WriteError,
)

__version__ = _VERSION
__all__ = [
    "Added",
    "Change",
    "Classification",
    "ClusterError",
    "Concept",
    "Corpus",
    "Decided",
    "EmptyCorpusError",
    "Error",
    "ExamplesError",
    "FileError",
    "Finding",
    "Knn",
    "LanguageModel",
    "MissingFileError",
    "Occurrence",
    "Project",
    "ProjectError",
    "ReadError",
    "Score",
    "SeedQuality",
    "SentencePair",
    "SettingError",
    "Status",
    "Table",
    "Term",
    "WriteError",
    "align",
    "check",
    "classify",
    "compare",
    "concordance",
    "extract",
    "glossary",
    "similar",
    "suggest",
]
