import pytest

import termhood

TEXTS = [
    "A kiln is an oven that dries malt with hot air. Kilns need a steady fire.",
    "The drum kiln turns the malt. A drum kiln dries evenly, and older kilns do not.",
]


def test_a_glossary_has_headwords_definitions_and_broader_terms(tmp_path):
    glossary = termhood.glossary(TEXTS, lang="en", title="Malting")
    rows = {row.term: row for row in glossary}
    assert glossary[0].term == "kiln" and "kilns" in [form.lower() for form in glossary[0].variants]
    assert rows["kiln"].definition == "A kiln is an oven that dries malt with hot air."
    assert rows["drum kiln"].broader == ("kiln",)
    glossary.save(tmp_path / "glossary.html")
    assert "Malting" in (tmp_path / "glossary.html").read_text("utf-8")
    assert glossary.to_polars()["term"].to_list() == list(rows)


def test_listed_terms_stay_as_given_and_count_their_plurals():
    rows = termhood.glossary(TEXTS, lang="en", terms=iter(["Kiln", "mash tun"]))
    assert [(row.term, row.frequency) for row in rows] == [("Kiln", 5), ("mash tun", 0)]


def test_a_list_alone_is_arranged():
    rows = termhood.glossary(terms=["drum kiln", "kiln"], lang="en")
    assert [row.broader for row in rows] == [("kiln",), ()]
    with pytest.raises(termhood.SettingError, match="documents"):
        termhood.glossary()
