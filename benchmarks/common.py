"""What the benchmarks and the checks on real data share.

TERMHOOD names the binary, TERMHOOD_DATA the unpacked data, and TERMHOOD_SHARED the folder with the
archives and the reference scorer.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TERMHOOD = os.environ.get("TERMHOOD", str(ROOT / "target/release/termhood"))
DATA = Path(os.environ.get("TERMHOOD_DATA", ROOT / "target/data"))
SHARED = Path(os.environ.get("TERMHOOD_SHARED", ROOT.parent / "shared"))
SETS = DATA / "sets"


def termhood(*arguments: object) -> str:
    """What the command prints."""
    command = [TERMHOOD, "--quiet", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def rows(table: str) -> list[list[str]]:
    """The rows of a TSV table, without its header."""
    return [line.split("\t") for line in table.split("\n")[1:] if line]


def score(ranked: str, folder: Path, category: str | None = None) -> dict[str, float]:
    """The reference scorer's figures for a ranked table against a set's gold list."""
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "ranked.tsv"
        path.write_text(ranked, encoding="utf-8")
        command = [sys.executable, str(SHARED / "tools/score.py"), str(path), str(folder)]
        chosen = ["--category", category] if category else []
        figures: dict[str, float] = json.loads(subprocess.check_output(command + chosen))
        return figures
