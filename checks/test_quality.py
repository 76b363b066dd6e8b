"""Fails if the quality of terms or categories on real data regresses.

Each floor is a little under the figure in the docs.
"""

import json
from statistics import mean

import pytest
from categories import CATEGORIES, PAPER, given_seeds, listed, nap, naps, suggested
from common import SETS, rows, score, termhood
from ranking import acter, figures
from relations import TEXEVAL, broader


@pytest.mark.parametrize(
    ("language", "ap", "f1", "recall"),
    [("en", 0.54, 0.515, 0.90), ("fr", 0.47, 0.47, 0.85), ("nl", 0.555, 0.53, 0.85)],
)
def test_the_default_ranker_on_acter(language, ap, f1, recall):
    table = [figures(name) for name in acter(language)]
    assert all(row["recall"] >= recall and row["rows"] <= 30_000 for row in table)
    assert mean(row["ap"] for row in table) >= max(ap, 1.5 * mean(row["c_value_ap"] for row in table))
    assert mean(row["f1"] for row in table) >= f1


def test_the_default_ranker_on_rdtec():
    assert figures("rdtec")["ap"] >= 0.48


def test_broader_terms():
    table = [broader(name) for name in TEXEVAL]
    assert mean(row["f1"] for row in table) >= 0.32
    assert mean(row["precision"] for row in table) >= 0.66
    assert broader("nerelbio-en")["f1"] >= 0.6


def test_the_knn_reproduces_the_paper():
    assert 0.385 <= nap("genia", "protein", given_seeds("genia"), *PAPER) <= 0.42


def test_the_knn_finds_proteins_in_raw_text():
    genia = SETS / "genia"
    ranked = termhood(
        "classify", genia / "docs", "--seeds", genia / "seeds.tsv", "--category", "protein", "--all", *PAPER
    )
    assert score(ranked, genia, "protein")["p_100"] >= 0.6


@pytest.mark.parametrize(("name", "floor"), [("genia", 0.61), ("rdtec", 0.54), ("materials", 0.82)])
def test_the_combined_method_and_its_suggestions(name, floor):
    given = naps(name, given_seeds(name))
    assert mean(given) >= floor
    assert name != "genia" or given[0] >= 0.75
    seeds = suggested(name)
    # On GENIA they are a little behind C-value's seeds (docs/categories.md), so a floor holds them.
    assert mean(naps(name, seeds)) > (floor if name == "genia" else mean(given))
    assert set(CATEGORIES[name]) <= {category for _, category in seeds}


def test_categories_from_raw_text():
    assert mean(naps("rdtec", given_seeds("rdtec"), raw=True)) >= 0.265


@pytest.mark.parametrize(("name", "category"), [("acter-fr-wind", None), ("genia", "DNA")])
def test_evaluate_agrees_with_the_reference_scorer(name, category, tmp_path):
    folder = SETS / name
    chosen = ("--category", category, "--seeds", folder / "seeds.tsv") if category else ()
    ranked = (
        termhood("classify", *listed(name), *chosen)
        if category
        else termhood("extract", folder / "docs", "--all")
    )
    (tmp_path / "ranked.tsv").write_text(ranked, encoding="utf-8")
    own = termhood(
        "evaluate", tmp_path / "ranked.tsv", "--gold", folder / "gold.tsv", *chosen, "--format", "jsonl"
    )
    assert json.loads(own) == pytest.approx(score(ranked, folder, category), abs=0.0006)


def test_threads_and_memory_change_no_byte():
    source = SETS / "genia/docs"
    whole = termhood("extract", source, "--all", "--threads", 1)
    assert len(rows(whole)) > 50_000
    assert termhood("extract", source, "--all", "--threads", 3, "--memory", "4M") == whole
