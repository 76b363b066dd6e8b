"""Fails if equivalents or sentence alignment regress on real data, or a memory stops being readable."""

from statistics import mean

import pytest
from bilingual import SIX, equivalents, sentences
from common import ROOT, termhood
from translate.storage import tmx


def test_equivalents_in_software_manuals():
    table = [equivalents(name) for name in SIX]
    assert mean(figures["accuracy"] for figures in table) >= 0.94
    assert min(figures["surest_half"] for figures in table) >= 0.98


@pytest.mark.parametrize(("name", "floor"), [("wmt23-en-de", 0.76), ("suse-en-ja", 0.9), ("suse-en-zh", 0.9)])
def test_rare_terms_and_scripts_without_spaces(name, floor):
    assert equivalents(name)["accuracy"] >= floor


def test_sentence_alignment():
    assert sentences([f"test{number}" for number in range(7)])["f1"] >= 0.91


def test_another_tool_reads_the_memory(tmp_path):
    manual = ROOT / "examples/bicycle"
    termhood("align", manual / "en", "--translation", manual / "de", "-o", tmp_path / "memory.tmx")
    pairs = {unit.source: unit.target for unit in tmx.tmxfile.parsefile(str(tmp_path / "memory.tmx")).units}
    assert pairs["Pull out the inner tube."] == "Ziehen Sie den Schlauch heraus."
