"""Prints the figures of docs/relations.md for broader terms."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean

from common import DATA, SHARED, termhood

MORE = DATA / "more-sets"
TEXEVAL = [f"texeval2-{code}-{field}" for code in ("en", "fr", "nl") for field in ("environment", "science")]


def broader(name: str) -> dict[str, float]:
    """Precision, recall and F1 of the links that `glossary` makes among a set's terms."""
    folder = MORE / name
    language = next(part for part in name.split("-") if len(part) == 2)
    sources = [folder / "docs"] if (folder / "docs").exists() else []
    table = termhood("glossary", *sources, "--terms", folder / "terms.txt", "--lang", language)
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "glossary.tsv"
        path.write_text(table, encoding="utf-8")
        scorer = [sys.executable, SHARED / "tools/score_glossary.py", "broader", path, folder]
        figures: dict[str, float] = json.loads(subprocess.check_output(scorer))
        return figures


def main() -> None:
    table = {name: broader(name) for name in TEXEVAL}
    table["mean"] = {key: round(mean(row[key] for row in table.values()), 3) for key in table[TEXEVAL[0]]}
    table["nerelbio-en"] = broader("nerelbio-en")
    for name, row in table.items():
        print(f"{name:24}", *(f"{key} {value:<6}" for key, value in row.items()))


if __name__ == "__main__":
    main()
