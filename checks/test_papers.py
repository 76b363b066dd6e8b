"""Checks the papers' methods on real data, and the SVM against scikit-learn's.

Run with `TERMHOOD=... TERMHOOD_DATA=... pytest checks/test_papers.py`. It needs numpy and scikit-learn.
"""

import csv
import os
import random
import re
import subprocess
import tarfile
from pathlib import Path
from xml.etree import ElementTree

import numpy
import pytest
import short_documents
from short_documents import average_precision, key
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC

DATA = Path(os.environ["TERMHOOD_DATA"])
WIND = DATA / "sets/acter-en-wind"
FEATURES = ["words", "logprob_general", "ppl_general", "logprob_domain", "ppl_domain", "logprob_ratio"]


def rows(tsv: str) -> list[dict[str, str]]:
    return list(csv.DictReader(tsv.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))


def table(path: Path) -> list[dict[str, str]]:
    return rows(path.read_text(encoding="utf-8"))


def termhood(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    command = [os.environ["TERMHOOD"], *arguments, "--lang", "en"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True)


def test_foos_protocol_beats_the_baseline_and_its_svm_is_scikit_learns(tmp_path: Path) -> None:
    termhood("study", "termhood", WIND / "docs", "--gold", WIND / "gold.tsv", "-o", tmp_path)
    baseline, svm = table(tmp_path / "results.tsv")[:2]
    assert float(svm["precision"]) > float(baseline["precision"]) + 0.04
    assert float(svm["recall"]) > 0.8

    phrases = table(tmp_path / "phrases.tsv")
    points = numpy.array([[float(row[name]) for name in FEATURES] for row in phrases])
    is_term = numpy.array([row["decision"] == "accept" for row in phrases])
    taught = numpy.array([row["part"] == "train" for row in phrases])
    assert (taught.sum(), (~taught).sum(), is_term[~taught].sum()) == (1200, 600, 368)
    scaled = MinMaxScaler().fit(points[taught]).transform(points)
    scaled = (scaled - scaled[taught].mean(axis=0)) / scaled[taught].std(axis=0, ddof=1)
    expected = SVC(C=1, gamma=1 / 6).fit(scaled[taught], is_term[taught]).decision_function(scaled[~taught])
    found = numpy.array([float(row["svm"]) for row in phrases if row["part"] == "test"])
    assert numpy.abs(found - expected).max() < 0.01


def test_the_patents_run_unlabelled(tmp_path: Path) -> None:
    termhood("study", "termhood", *sorted(DATA.glob("patents/*/patent.md"))[:20], "-o", tmp_path)
    phrases = table(tmp_path / "phrases.tsv")
    assert len(phrases) == 1800
    assert {row["decision"] for row in phrases} == {""}


@pytest.mark.parametrize("count", [100, 500])
@pytest.mark.parametrize("drawn_from", ["top", "default list"])
@pytest.mark.parametrize("domain", ["corp", "equi", "wind"])
def test_training_beats_the_built_in_ranker_on_unlabelled_terms(
    tmp_path: Path, domain: str, drawn_from: str, count: int
) -> None:
    folder = DATA / f"sets/acter-en-{domain}"
    gold = {key(row["term"]) for row in table(folder / "gold.tsv")}

    def extract(*flags: str | Path) -> list[list[str]]:
        listed = rows(termhood("extract", folder / "docs", *flags).stdout)
        return [[row["term"], *filter(None, row["variants"].split(" | "))] for row in listed]

    listed = extract()
    labelled = listed[:count] if drawn_from == "top" else random.Random(0).sample(listed, count)
    lines = [
        f"{forms[0]}\t{'reject' if gold.isdisjoint(map(key, forms)) else 'accept'}" for forms in labelled
    ]
    (tmp_path / "labels.tsv").write_text("\n".join(["term\tdecision", *lines]), encoding="utf-8")
    notes = termhood("train", folder / "docs", "--labels", tmp_path / "labels.tsv", "-o", tmp_path / "model")
    assert re.search(r"average precision 0\.\d+|too few labels", notes.stderr)

    known = {key(form) for forms in labelled for form in forms}

    def score(*flags: str | Path) -> float:
        ranked = dict.fromkeys(key(form) for forms in extract("--all", *flags) for form in forms)
        return average_precision([term for term in ranked if term not in known], gold - known)

    before, after = score(), score("--model", tmp_path / "model")
    print(f"{domain}, {count} labels from the {drawn_from}: AP {before:.3f} before and {after:.3f} after")
    assert after > before


def test_a_domain_model_helps_short_documents() -> None:
    results = short_documents.measure(DATA, every=4)
    for domain in short_documents.DOMAINS:
        helped = results[domain, "default with the domain model"][0]
        assert helped > results[domain, "default"][0] > results[domain, "c-value"][0]


def test_the_study_reads_genias_markup_as_an_xml_parser_does(tmp_path: Path) -> None:
    root = ElementTree.parse(DATA / "GENIA_term_3.02/GENIAcorpus3.02.xml").getroot()
    for article in root.findall("article")[25:]:
        root.remove(article)
    ElementTree.ElementTree(root).write(tmp_path / "genia.xml")
    with tarfile.open(tmp_path / "genia.tgz", "w:gz") as archive:
        archive.add(tmp_path / "genia.xml", "GENIA/genia.xml")
    termhood("study", "classification", tmp_path / "genia.tgz", "-o", tmp_path)

    marked = [
        ("".join(cons.itertext()).lower(), cons.get("sem", "")) for cons in root.iterfind(".//cons[@sem]")
    ]
    found = [
        (int(row["all_terms"]), int(row["in_the_category"])) for row in table(tmp_path / "statistics.tsv")
    ]
    assert found[0] == (len(marked), sum(sem.startswith("G#protein") for _, sem in marked))
    assert found[1] == (len(dict(marked)), len({text for text, sem in marked if "G#protein" in sem}))
    assert len(table(tmp_path / "cells.tsv")) == 48 * 3 * 3
