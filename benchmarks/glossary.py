"""The figures of docs/glossary.md: key terms, the authors' own definitions, and defining sentences."""

import html
import json
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from common import DATA, SHARED, rows, termhood

MANUALS = sorted((DATA / "manuals").glob("*/"))
WCL = DATA / "more-sets/wcl"
# A quotation is the authors' if it begins as their entry does.
COMPARED_LETTERS = 30


def score(what: str, table: str, folder: Path) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "glossary.tsv"
        path.write_text(table, encoding="utf-8")
        command = [sys.executable, str(SHARED / "tools/score_glossary.py"), what, str(path), str(folder)]
        figures: dict[str, float] = json.loads(subprocess.check_output(command))
        return figures


def key_terms(manual: Path) -> dict[str, float]:
    return score("key", termhood("glossary", manual / "docs", "--top", 500), manual)


def letters(markup: str) -> str:
    return re.sub(r"\W", "", html.unescape(re.sub(r"<[^>]*>", "", markup))).casefold()


def authors_entries(manual: Path) -> dict[str, list[str]]:
    """The letters of each head of the manual's glossary, with those of its definition and any referred to."""
    page = (manual / "glossary.html").read_text("utf-8")
    bodies: dict[str, list[str]] = {}
    for head, body in re.findall(r"<dt[ >](.*?)<dd[^>]*>(.*?)(?=</dd>|<dt[ >])", page, re.DOTALL):
        name = letters(
            re.sub(r"\(.*", "", head.partition(">")[2] if head[0] != "<" else head, flags=re.DOTALL)
        )
        bodies.setdefault(name, []).append(body)
    entries = {name: [letters(body) for body in own] for name, own in bodies.items()}
    for name, own in bodies.items():
        target = re.match(r"\s*See ([^(.]*)", re.sub(r"<[^>]*>", "", own[0]))
        entries[name] += [letters(body) for body in bodies.get(letters(target[1]), [])] if target else []
    return entries


def authors_definitions(manual: Path) -> float:
    """The share of the gold terms that the default list has with the authors' definition."""
    definitions: dict[str, set[str]] = {}
    for row in rows(termhood("glossary", manual / "docs", manual / "glossary.html")):
        term, variants, definition = row[0], row[4], row[6]
        for form in [term, *variants.split(" | ")]:
            definitions.setdefault(letters(form), set()).add(letters(definition)[:COMPARED_LETTERS])
    entries = authors_entries(manual)
    gold = [letters(row[0]) for row in rows((manual / "gold.tsv").read_text("utf-8"))]

    def is_right(term: str) -> bool:
        given = definitions.get(term, set()) - {""}
        return any(own.startswith(start) for own in entries.get(term, []) for start in given)

    return statistics.mean(map(is_right, gold))


def defining_sentences() -> dict[str, float]:
    return score(
        "definitions", termhood("glossary", WCL / "docs", "--terms", WCL / "terms.txt", "--lang", "en"), WCL
    )


def main() -> None:
    figures = {manual.name: [*key_terms(manual).values(), authors_definitions(manual)] for manual in MANUALS}
    figures["mean"] = [statistics.mean(column) for column in zip(*figures.values(), strict=True)]
    print("manual       first 200  first 500  authors' definition")
    for name, row in figures.items():
        print(f"{name:12}", *(f"{figure:9.3f} " for figure in row))
    print("wcl", defining_sentences())


if __name__ == "__main__":
    main()
