"""`check` and `compare`."""

from pathlib import Path

import pytest

import termhood


def test_texts_are_checked_against_themselves(tmp_path: Path) -> None:
    findings = termhood.check(["Tick the check box. Clear the check box. The checkbox is grey."], lang="en")
    assert [(row.finding, row.found, row.expected) for row in findings] == [
        ("spelling", "checkbox", "check box")
    ]
    findings.save(tmp_path / "report.html")
    assert "<mark>checkbox</mark>" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_translations_are_checked_against_a_base(tmp_path: Path) -> None:
    base, memory = tmp_path / "base.csv", tmp_path / "memory.tsv"
    base.write_text("en,de\naccount,Konto\n")
    memory.write_text(
        "en\tde\nOpen an account.\tEin Konto anlegen.\nClose the account.\tDen Zugang sperren.\n"
    )
    [finding] = termhood.check(memory, base=base, lang="en", to="de")
    assert (finding.finding, finding.source_text) == ("missing-translation", "Close the account.")
    with pytest.raises(termhood.SettingError, match="no segments"):
        termhood.check(["Open an account."], base=base, lang="en", to="de")


def test_versions_are_compared() -> None:
    old, new = ([f"We inspect the {term} daily. " * 3] for term in ("steam turbine", "solar inverter"))
    changes = {
        row.term: (row.change, row.old_frequency, row.frequency)
        for row in termhood.compare(old, new, lang="en")
    }
    assert (changes["solar inverter"], changes["steam turbine"]) == (("new", 0, 3), ("dropped", 3, 0))
