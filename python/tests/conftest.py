import random
import subprocess
import sys

import pytest

PARTS = ["steam turbine", "rotor blade", "gear box", "drive shaft"]
METALS = ["carbon steel", "cast iron", "nickel alloy", "titanium alloy"]
SENTENCES = [
    "The {part} is made of {metal}.",
    "We replaced the worn {part} last year.",
    "They melt {metal} in a furnace.",
]


@pytest.fixture(scope="session")
def texts():
    choose = random.Random(1).choice
    sentences = [choose(SENTENCES).format(part=choose(PARTS), metal=choose(METALS)) for _ in range(120)]
    return [" ".join(sentences[start : start + 10]) for start in range(0, 120, 10)]


@pytest.fixture(scope="session")
def seeds():
    return dict.fromkeys(PARTS[:2], "part") | dict.fromkeys(METALS[:2], "metal")


@pytest.fixture
def docs(texts, seeds, tmp_path, monkeypatch):
    """A relative path, with `seeds.tsv` beside it."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "docs").mkdir()
    for number, text in enumerate(texts):
        (tmp_path / "docs" / f"{number}.txt").write_text(text)
    (tmp_path / "seeds.tsv").write_text("".join(f"{term}\t{kind}\n" for term, kind in seeds.items()))
    return "docs"


@pytest.fixture(scope="session")
def command():
    def run(*arguments):
        line = [sys.executable, "-m", "termhood", *map(str, arguments)]
        return subprocess.run(line, check=True, stdout=subprocess.PIPE).stdout

    return run
