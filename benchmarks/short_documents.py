"""Foo's use case: the terms of one short new document, with a model of a larger collection.

    TERMHOOD=target/release/termhood TERMHOOD_DATA=... python benchmarks/short_documents.py

Each annotated ACTER text is cut into pieces of about 1,000 words, and each piece is ranked by itself. Its
gold terms are those that occur in it. The collection is ACTER's unannotated text of the domain, less every
paragraph that shares a run of eight words with the annotated text. Figures are means over the pieces.
"""

import argparse
import csv
import os
import re
import subprocess
import tempfile
import unicodedata
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean

Words = tuple[str, ...]
SHARED_RUN = 8
LONGEST_TERM = 12
DOMAINS = ["wind", "equi"]


def key(text: str) -> Words:
    """Text as `termhood evaluate` compares it."""
    return tuple(re.findall(r"\w+|[^\w\s]", unicodedata.normalize("NFKC", text).casefold().replace("’", "'")))


def runs(words: Words, lengths: range) -> set[Words]:
    return {words[at : at + length] for length in lengths for at in range(len(words) - length + 1)}


def long_runs(text: str) -> set[Words]:
    return runs(tuple(re.findall(r"\w+", text.casefold())), range(SHARED_RUN, SHARED_RUN + 1))


def texts(folder: Path) -> list[str]:
    return [path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.txt"))]


def pieces(text: str, size: int) -> Iterator[str]:
    """Runs of whole lines. A last one of under half the size is dropped."""
    piece = ""
    for line in text.splitlines(keepends=True):
        piece += line
        if len(piece.split()) >= size:
            yield piece
            piece = ""
    if len(piece.split()) >= size // 2:
        yield piece


def termhood(*arguments: str | Path, text: str) -> list[list[Words]]:
    """The forms of each row that a command lists."""
    command = [os.environ["TERMHOOD"], *arguments, "-", "--lang", "en", "--quiet", "--threads", "1"]
    output = subprocess.run(command, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    rows = csv.DictReader(output.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    return [[key(form) for form in [row["term"], *row["variants"].split(" | ")] if form] for row in rows]


def average_precision(ranked: list[Words], gold: set[Words]) -> float:
    hits = [rank for rank, term in enumerate(ranked, 1) if term in gold]
    return sum(found / rank for found, rank in enumerate(hits, 1)) / len(gold)


def score(piece: str, flags: list[str | Path], gold: set[Words], seen: set[Words]) -> list[float | None]:
    """AP, F1 of the default list, and AP among the multi-word phrases that the collection lacks."""
    ranked, believed = (
        list(dict.fromkeys(form for row in termhood("extract", *flags, *more, text=piece) for form in row))
        for more in (["--all"], [])
    )
    unseen = {term for term in gold if len(term) > 1 and term not in seen}
    new = [term for term in ranked if len(term) > 1 and term not in seen]
    f1 = 2 * len(gold.intersection(believed)) / (len(gold) + len(believed))
    return [average_precision(ranked, gold), f1, average_precision(new, unseen) if unseen else None]


def collection(data: Path, domain: str) -> str:
    annotated = set().union(*map(long_runs, texts(data / f"sets/acter-en-{domain}/docs")))
    lines = (line for text in texts(data / f"acter-unannotated/en-{domain}") for line in text.splitlines())
    return "\n".join(line for line in lines if annotated.isdisjoint(long_runs(line)))


def measure(data: Path, size: int = 1000, every: int = 1) -> dict[tuple[str, str], list[float]]:
    """The three figures of `score` for each domain and method."""
    results = {}
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        collections = {domain: collection(data, domain) for domain in DOMAINS}
        models = {domain: Path(folder, f"{domain}.lm") for domain in DOMAINS}
        for domain in DOMAINS:
            termhood("lm", "train", "-o", models[domain], text=collections[domain])
        for domain, other in zip(DOMAINS, reversed(DOMAINS), strict=True):
            lines = (data / f"sets/acter-en-{domain}/gold.tsv").read_text(encoding="utf-8").splitlines()
            terms = {key(line.split("\t")[0]) for line in lines[1:]}
            seen = runs(key(collections[domain]), range(2, LONGEST_TERM))
            cut = [p for text in texts(data / f"sets/acter-en-{domain}/docs") for p in pieces(text, size)]
            tasks = [(piece, terms & runs(key(piece), range(1, LONGEST_TERM))) for piece in cut[::every]]
            tasks = [(piece, gold) for piece, gold in tasks if gold]
            print(f"{domain}: {len(tasks)} pieces, {len(collections[domain].split()):,} words of collection")
            methods: dict[str, list[str | Path]] = {
                "c-value": ["--measure", "c-value"],
                "lm-ratio with the domain model": ["--measure", "lm-ratio", "--domain-model", models[domain]],
                "default": [],
                "default with the domain model": ["--domain-model", models[domain]],
                "default with the other domain's model": ["--domain-model", models[other]],
            }
            for method, flags in methods.items():
                jobs = [pool.submit(score, piece, flags, gold, seen) for piece, gold in tasks]
                columns = zip(*(job.result() for job in jobs), strict=True)
                results[domain, method] = [mean(v for v in column if v is not None) for column in columns]
    return results


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--words", type=int, default=1000, help="the size of a piece")
    table = measure(Path(os.environ["TERMHOOD_DATA"]), parser.parse_args().words)
    print("domain\tmethod\tap\tf1\tap_unseen")
    for names, figures in table.items():
        print(*names, *(f"{figure:.3f}" for figure in figures), sep="\t")
