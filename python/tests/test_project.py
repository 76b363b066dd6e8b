"""A project is the same from Python as from the command."""

from pathlib import Path

import pytest

import termhood


@pytest.fixture
def project(docs):
    project = termhood.Project("work", create=True)
    assert project.add(docs, lang="en").new == 12
    return project


def test_decisions_last_and_are_exported(project, command):
    rows = [("Gear Box", " Accept", "part"), ("year", False), ("zeppelin", True, None), ("furnace", None)]
    assert project.decide(rows) == termhood.Decided(accepted=2, rejected=1, changed=3, absent=["zeppelin"])

    again = termhood.Project("work")
    assert {row.term.lower(): row.category for row in again.terms()} == {"gear box": "part", "zeppelin": None}
    assert {row.term: row.decision for row in again.terms(rejected=True)}["year"] == "reject"
    assert (again.status().accepted, again.status().categories) == (2, ["part"])
    assert again.add("docs").unchanged == 12
    again.terms().save("terms.tbx")
    assert Path("terms.tbx").read_bytes() == command("export", "work", "--format", "tbx")


def test_a_decided_term_leaves_the_queue(project):
    [first] = project.terms(undecided=1)
    Path("marked.csv").write_text(f"term,decision\n{first.term},reject\n")
    assert project.decide("marked.csv").rejected == 1
    assert first.term not in [row.term for row in project.terms(undecided=1000)]


def test_a_project_is_a_source_with_its_own_settings(project, command):
    with open("work/termhood.toml", "a") as settings:
        settings.write('\nexclude = ["furnace"]\nstop-words = ["steel"]\n')
    terms = termhood.extract(project, all=True)
    assert "gear box" in [row.term for row in terms]
    assert not [row for row in terms if row.term == "furnace" or "steel" in row.term]
    terms.save("terms.tsv")
    assert Path("terms.tsv").read_bytes() == command("extract", "work", "--all")


def test_mistakes_change_nothing(project):
    with pytest.raises(termhood.ExamplesError, match="maybe"):
        project.decide({"gear box": True, "furnace": "maybe"})
    assert not project.terms()
    with pytest.raises(termhood.ProjectError, match="not a project"):
        termhood.Project("wrok")
    assert not Path("wrok").exists()


def test_a_translation_gives_equivalents(project):
    Path("chain.txt").write_text("Check the chain. The chain is old. Oil the chain.")
    Path("kette.txt").write_text("Prüfen Sie die Kette. Die Kette ist alt. Ölen Sie die Kette.", "utf-8")
    project.add("chain.txt", to="de", translation="kette.txt")
    project.decide({"chain": "accept"})
    project.terms().save("terms.tbx")
    assert "<term>Kette</term>" in Path("terms.tbx").read_text("utf-8")
