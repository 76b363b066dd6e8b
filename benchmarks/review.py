"""Prints the figures of docs/review.md and docs/projects.md: `review.py [learning] [latency] [adding]`."""

import http.client
import json
import re
import subprocess
import sys
import tempfile
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import mean, median, quantiles
from typing import Any

from common import DATA, SETS, TERMHOOD, rows, termhood

ENGLISH = ["acter-en-corp", "acter-en-equi", "acter-en-wind"]
OTHERS = ["acter-fr-wind", "acter-nl-wind", "rdtec"]
DECISIONS = 500
ELIFE = DATA / "elife/elife.jsonl"


class Refusal(Exception):
    """The server's message for a request that it did not carry out."""


class Client:
    """Speaks to `termhood review` as its page does."""

    def __init__(self, process: "subprocess.Popen[str]", url: str) -> None:
        self.process, self.url = process, url
        self.port = int(url.rstrip("/").rsplit(":", 1)[1])
        self.connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)

    def ask(self, path: str, **body: object) -> Any:
        self.connection.request(
            "POST", f"/api/{path}", json.dumps(body), {"Content-Type": "application/json"}
        )
        response = self.connection.getresponse()
        text = response.read().decode()
        if response.status != 200:
            raise Refusal(text)
        return json.loads(text)

    def decide(self, term: str, is_term: bool, category: str | None = None) -> Any:
        decision = "accept" if is_term else "reject"
        return self.ask("change", kind="decide", terms=[term], decision=decision, category=category)[
            "summary"
        ]

    def settled(self) -> Any:
        """The summary, once the refit has taken in the last decision."""
        while (summary := self.ask("summary"))["fitted"] != summary["action"]:
            time.sleep(0.002)
        return summary


@contextmanager
def serve(*arguments: object, port: int = 0, **options: Any) -> Iterator[Client]:
    command = [TERMHOOD, "--quiet", "review", "--no-open", "--port", str(port), *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            assert process.stdout
            yield Client(process, process.stdout.readline().strip())
        finally:
            process.kill()


@contextmanager
def by_probability(documents: Path) -> Iterator[str]:
    """A project whose queue starts with the likeliest terms."""
    with tempfile.TemporaryDirectory() as scratch:
        termhood("add", scratch, documents)
        with (Path(scratch) / "termhood.toml").open("a") as settings:
            settings.write('order = "probability"\n')
        yield scratch


def key(term: str) -> str:
    """As the reference scorer compares terms."""
    return " ".join(
        re.findall(r"\w+|[^\w\s]", unicodedata.normalize("NFKC", term).casefold().replace("’", "'"))
    )


def following(queue: list[Any], shown: str) -> str:
    """The term that the page shows as next, which stays next whatever the refit makes of this decision."""
    return str(next(card["term"] for card in queue if card["term"] != shown))


def simulate(name: str) -> dict[str, float]:
    """A reviewer who accepts an entry if one of its written forms is in the gold list."""
    gold = {key(row[0]) for row in rows((SETS / name / "gold.tsv").read_text("utf-8"))}
    with by_probability(SETS / name / "docs") as scratch, serve(scratch) as client:
        entries = rows(termhood("extract", scratch, "--all"))
        is_term = {
            row[0]: any(key(form) in gold for form in [row[0], *row[4].split(" | ")]) for row in entries
        }
        by_c_value = rows(termhood("extract", scratch, "--measure", "c-value", "--top", DECISIONS))
        queue = client.ask("summary")["queue"]
        shown, found = queue[0]["term"], []
        judged = set()
        for _ in range(DECISIONS):
            assert shown not in judged, f"{shown} is shown twice"
            judged.add(shown)
            upcoming = following(queue, shown)
            queue = client.decide(shown, is_term[shown])["queue"]
            found += [shown] * is_term[shown]
            shown, summary = upcoming, client.settled()
        forecast = client.ask("progress")["forecast"]
        ahead = client.ask("table", show="undecided", limit=DECISIONS)["rows"]
    return {
        "c-value": sum(is_term[row[0]] for row in by_c_value),
        "fixed": sum(is_term[row[0]] for row in entries[:DECISIONS]),
        "learning": len({key(term) for term in found}),
        "main form only": sum(key(term) in gold for term in found),
        "left, estimated": summary["remaining"],
        "left, true": sum(is_term.values()) - len(found),
        "next 500, estimated": forecast[-1][1] - forecast[0][1],
        "next 500, true": sum(is_term[card["term"]] for card in ahead),
    }


def learning(names: list[str]) -> None:
    results = {name: simulate(name) for name in names}
    columns = list(results[names[0]])
    results["mean"] = {column: mean(result[column] for result in results.values()) for column in columns}
    print("set", *columns, sep="\t")
    for name, result in results.items():
        print(name, *(round(result[column]) for column in columns), sep="\t")


def latency(decisions: int = 600) -> dict[str, float]:
    """Milliseconds, without a pause between decisions, while both kinds of refit run."""
    with tempfile.TemporaryDirectory() as scratch:
        articles = Path(scratch) / "articles.jsonl"
        with ELIFE.open("rb") as source:
            articles.write_bytes(b"".join(source.readline() for _ in range(130)))
        with serve(articles, "--project", Path(scratch) / "project") as client:
            summary = client.ask("summary")
            assert summary["candidates"] >= 200_000, summary["candidates"]
            shown, saved, whole, fits = summary["queue"][0]["term"], [], [], set()
            for number in range(decisions):
                upcoming, is_term = following(summary["queue"], shown), number % 3 > 0
                start = time.perf_counter()
                summary = client.decide(shown, is_term, f"kind {len(shown) % 5}" if is_term else None)
                saved.append(1000 * (time.perf_counter() - start))
                details = client.ask("details", term=upcoming, lines=14)
                whole.append(1000 * (time.perf_counter() - start))
                assert details["concordance"]
                shown = upcoming
                fits.add(summary["fitted"])
    assert summary["accepted"] + summary["rejected"] == decisions
    return {
        "candidates": summary["candidates"],
        "refits seen": len(fits) - 1,
        "saved, median": median(saved),
        "saved, 95th percentile": quantiles(saved, n=20)[-1],
        "with the next term's evidence, median": median(whole),
        "with the next term's evidence, 95th percentile": quantiles(whole, n=20)[-1],
    }


def timed(*arguments: object) -> float:
    start = time.perf_counter()
    termhood(*arguments)
    return time.perf_counter() - start


def adding(appended: bool) -> dict[str, float]:
    """Seconds to add the last 1% of eLife's articles, and to build the project afresh with them."""
    lines = ELIFE.read_bytes().splitlines(keepends=True)
    first = len(lines) * 100 // 101
    with tempfile.TemporaryDirectory() as scratch:
        documents, grown, fresh = (Path(scratch) / name for name in ["documents", "grown", "fresh"])
        documents.mkdir()

        def write(numbers: range) -> None:
            for number in numbers:
                with (documents / ("all.jsonl" if appended else f"{number}.jsonl")).open("ab") as file:
                    file.write(lines[number])

        write(range(first))
        termhood("add", grown, documents)
        write(range(first, len(lines)))
        more, afresh = timed("add", grown, documents), timed("add", fresh, documents)
        found = [termhood("concordance", project, "--term", "stem cell") for project in [grown, fresh]]
        assert found[0] == found[1] and len(rows(found[0])) > 100
    return {"1% more": more, "afresh": afresh, "ratio": more / afresh}


def show(title: str, figures: dict[str, float]) -> None:
    print(title, *(f"  {name}: {round(value, 2)}" for name, value in figures.items()), sep="\n")


if __name__ == "__main__":
    wanted = sys.argv[1:] or ["learning", "others", "latency", "adding"]
    if "learning" in wanted:
        learning(ENGLISH)
    if "others" in wanted:
        learning(OTHERS)
    if "latency" in wanted:
        show("latency in ms", latency())
    if "adding" in wanted:
        show("adding files, in s", adding(appended=False))
        show("appending to one file, in s", adding(appended=True))
