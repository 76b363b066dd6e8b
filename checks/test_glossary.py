"""Fails if the glossary's key terms or definitions regress. Each floor is a little under the docs' figure."""

from statistics import mean

from glossary import MANUALS, authors_definitions, defining_sentences, key_terms


def test_the_authors_terms_come_early():
    figures = [key_terms(manual) for manual in MANUALS]
    assert mean(row["recall_200"] for row in figures) >= 0.52
    assert mean(row["recall_500"] for row in figures) >= 0.68


def test_the_authors_definitions_are_quoted():
    assert all(authors_definitions(manual) >= 0.9 for manual in MANUALS)


def test_defining_sentences_are_told_from_others():
    figures = defining_sentences()
    assert figures["precision"] >= 0.95 and figures["f1"] >= 0.85
