"""`align`, and `glossary` with `to`."""

from pathlib import Path

import pytest

import termhood

BICYCLE = Path(__file__).parents[2] / "examples/bicycle"


def test_an_alignment_is_a_memory_that_gives_equivalents(tmp_path):
    pairs = termhood.align(BICYCLE / "en", BICYCLE / "de")
    assert [pair.source[:11] for pair in pairs if pair.note == "omitted"] == ["Our dealers"]
    pairs.save(tmp_path / "memory.tmx")
    [concept] = termhood.glossary(tmp_path / "memory.tmx", lang="en", to="de", terms=["tyre pressure"])
    assert (concept.equivalent, concept.other_equivalents) == ("Reifendruck", ("Luftdruck (1)",))
    assert 0.5 < concept.equivalent_confidence < 1


def test_texts_in_memory_and_several_languages():
    texts = iter(["Check the hydraulic pump. The hydraulic pump is old."])
    translation = {
        "de": ["Prüfen Sie die Hydraulikpumpe. Die Hydraulikpumpe ist alt."],
        "fr": ["Vérifiez la pompe hydraulique. La pompe hydraulique est vieille."],
    }
    options = {"lang": "en", "terms": ["hydraulic pump"]}
    [concept] = termhood.glossary(texts, to=["de", "fr"], translation=translation, **options)
    assert (concept.equivalent, concept.more["equivalent_fr"]) == ("Hydraulikpumpe", "pompe hydraulique")


def test_lines_are_numbered():
    pairs = termhood.align(
        ["One pump.\n\nTwo valves."], ["Eine Pumpe.\nZwei Ventile."], lang="en", to="de", sentences=True
    )
    assert [(pair.source_lines, pair.target_lines) for pair in pairs] == [("1", "1"), ("3", "2")]


def test_a_missing_translation_is_named():
    with pytest.raises(termhood.SettingError, match="no translated segments"):
        termhood.glossary(BICYCLE / "en", to="de")
    with pytest.raises(termhood.SettingError, match="`to`"):
        termhood.glossary(BICYCLE / "en", translation=BICYCLE / "de")
