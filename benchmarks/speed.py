"""Runs termhood beside its peers, checks each result, and prints the figures of docs/speed.md.

    speed.py [JOB...]    jobs: tagger jate extract knn combined lm add growth; all by default

The peers are `wc`, `jate` and `lmplz` on the PATH, and gensim in this Python. GNU time takes the measures.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path

from categories import PAPER
from common import DATA, SETS, TERMHOOD, rows, score
from ranking import acter
from review import adding

ELIFE = DATA / "elife/elife.jsonl"
GENIA = SETS / "genia"
PROTEINS = ("--terms", GENIA / "terms.txt", "--seeds", GENIA / "seeds.tsv", "--category", "protein", "--all")
TOKEN = re.compile(r"\w+(?:-\w+)*|[^\w\s]")
JATE = ("--algorithm", "basic", "--min-frequency", 1, "--output", "json")
SKIP_GRAM = """import sys, time, gensim
started = time.perf_counter()
model = gensim.models.Word2Vec(corpus_file=sys.argv[1], sg=1, epochs=10, workers=int(sys.argv[2]))
assert "kinase" in model.wv
print(time.perf_counter() - started)"""


@dataclass
class Run:
    wall: float
    cpu: float
    megabytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.wall:.2f} s, {self.cpu:.2f} CPU-s, {self.megabytes:.0f} MB"


def once(command: Sequence[object]) -> Run:
    with tempfile.NamedTemporaryFile("r") as log:
        arguments = ["time", "-o", log.name, "-f", "%e %U %S %M", *map(str, command)]
        done = subprocess.run(arguments, check=True, capture_output=True, encoding="utf-8")
        wall, user, system, kibibytes = map(float, log.read().split())
        return Run(wall, user + system, kibibytes * 1.024e-3, done.stdout)


def in_turn(commands: list[Sequence[object]], repeats: int) -> list[Run]:
    """Each command's run with the median wall time. Taking turns spreads the machine's drift over all."""
    rounds = [[once(command) for command in commands] for _ in range(repeats)]
    return [sorted(runs, key=lambda run: run.wall)[repeats // 2] for runs in zip(*rounds, strict=True)]


def timed(*command: object, repeats: int = 1) -> Run:
    return in_turn([command], repeats)[0]


def check(holds: bool, what: str) -> None:
    if not holds:
        sys.exit(f"wrong result: {what}")


def compare(job: str, own: Run, peer: str, other: Run) -> None:
    print(f"{job}: {own}; {peer}: {other}; wall time x{own.wall / other.wall:.2f}", flush=True)


def articles() -> Iterator[dict[str, str]]:
    with open(ELIFE, encoding="utf-8") as file:
        yield from map(json.loads, file)


def write_tokenised(texts: Iterator[str], path: Path) -> None:
    with open(path, "w", encoding="utf-8") as file:
        for text in texts:
            sentences = (TOKEN.findall(line.lower()) for line in re.split(r"\n|(?<=[.?!]) (?=[A-Z])", text))
            file.writelines(" ".join(tokens) + "\n" for tokens in sentences if tokens)


def tagger(scratch: Path) -> None:
    (scratch / "t.txt").write_text("cell\n")
    run = timed(TERMHOOD, "extract", ELIFE, "--terms", scratch / "t.txt", "--measure", "frequency")
    tokens = sum(len(TOKEN.findall(article["text"])) for article in articles())
    check(int(rows(run.output)[0][2]) > 10_000, "`cell` is not counted")
    print(f"read, tag and count eLife: {run}; {tokens / run.cpu / 1e6:.1f}M tokens per CPU-second")


def jate(scratch: Path) -> None:
    own, peer = [], []
    for name in acter("en"):
        own.append(timed(TERMHOOD, "extract", SETS / name / "docs", "--all", repeats=5))
        peer.append(timed("jate", "corpus", SETS / name / "docs", *JATE))
        found = "".join(entry["term"] + "\n" for entry in json.loads(peer[-1].output))
        ours, theirs = (score(table, SETS / name)["ap"] for table in (own[-1].output, "term\n" + found))
        check(ours > theirs > 0, f"AP {ours} against JATE's {theirs}")
        print(f"extract {name}: {own[-1]}, AP {ours}; jate: {peer[-1]}, AP {theirs}", flush=True)
    print(f"JATE takes {sum(run.cpu for run in peer) / sum(run.cpu for run in own):.0f} times the CPU")


def on_elife(job: str, repeats: int, *arguments: object) -> Run:
    own = [(TERMHOOD, *arguments, "--threads", threads) for threads in (2, 1)]
    words, two, one = in_turn([("wc", "-w", ELIFE), *own], repeats)
    check(one.output == two.output, "one thread and two differ")
    compare(job, two, "wc -w", words)
    print(f"  one thread: {one}; two are {one.wall / two.wall:.2f} times faster", flush=True)
    return two


def extract(scratch: Path) -> None:
    terms = {row[0] for row in rows(on_elife("extract eLife", 5, "extract", ELIFE).output)}
    check({"plasma membrane", "transcription factor"} & terms != set(), "known terms are missing")


def knn(scratch: Path) -> None:
    run = on_elife("k-NN on eLife", 15, "classify", ELIFE, *PROTEINS, *PAPER)
    check(score(run.output, GENIA, "protein")["p_100"] > 0.5, "the top is not proteins")


def combined(scratch: Path) -> None:
    write_tokenised((path.read_text("utf-8") for path in sorted((GENIA / "docs").iterdir())), scratch / "g")
    own = timed(TERMHOOD, "classify", GENIA / "docs", *PROTEINS, repeats=3)
    check(score(own.output, GENIA, "protein")["ap"] > 0.75, "NAP is low")
    training = float(timed(sys.executable, "-c", SKIP_GRAM, scratch / "g", os.cpu_count()).output)
    print(f"classify GENIA: {own}; gensim's training alone: {training:.2f} s; x{own.wall / training:.2f}")


def lm(scratch: Path) -> None:
    text, ours, theirs = scratch / "elife.txt", scratch / "own.arpa", scratch / "lmplz.arpa"
    write_tokenised((article["text"] for article in articles()), text)
    own = timed(TERMHOOD, "lm", "train", text, "--order", 3, "--tokenised", "-o", ours)
    peer = timed("lmplz", "-o", 3, "-S", "2G", "-T", scratch, "--text", text, "--arpa", theirs)
    (scratch / "some.txt").write_text("".join(islice(text.read_text("utf-8").splitlines(True), 500)), "utf-8")
    a, b = (
        rows(timed(TERMHOOD, "lm", "score", path, scratch / "some.txt").output) for path in (ours, theirs)
    )
    check(all(abs(float(x[1]) - float(y[1])) < 0.01 for x, y in zip(a, b, strict=True)), "scores differ")
    compare("lm train", own, "lmplz", peer)


def add(scratch: Path) -> None:
    for appended in (False, True):
        figures = adding(appended)
        print(
            "add 1%",
            "to one file:" if appended else "as files:",
            {k: round(v, 2) for k, v in figures.items()},
        )


def endless_text() -> Iterator[str]:
    """eLife and Wikipedia, then the same again and again with their rare words altered."""
    texts = [article["text"] for article in articles()]
    for path in sorted((DATA / "wikipedia").glob("A?/*")):
        texts += re.findall(r"<doc[^>]*>(.*?)</doc>", path.read_text(encoding="utf-8"), re.S)
    yield from texts
    counts = Counter(word for text in texts for word in text.split(" "))
    rare = [word for word, uses in counts.items() if uses <= 20 and len(word) > 4 and word[:4].isalpha()]
    for copy in count():
        altered = {word: word[:2] + "qxzjvkwy"[copy] + word[2:] for word in rare}
        yield from (" ".join([altered.get(word, word) for word in text.split(" ")]) for text in texts)


def growth(scratch: Path) -> None:
    corpus, texts, tokens = scratch / "corpus.jsonl", endless_text(), 0
    for size in (1.4e6, 14e6, 55e6, 140e6):
        with open(corpus, "a", encoding="utf-8") as file:
            while tokens < size:
                text = next(texts)
                # Running text has about 1.2 tokens for each space.
                tokens += round(1.2 * text.count(" "))
                file.write(json.dumps({"text": text}, ensure_ascii=False) + "\n")
        common = (corpus, "--lang", "en", "--memory", "3700M")
        terms = timed(TERMHOOD, "extract", *common)
        neighbours = timed(TERMHOOD, "classify", *common, *PROTEINS, *PAPER)
        check(len(rows(terms.output)) > 1000 and len(rows(neighbours.output)) == 34_077, "rows are missing")
        print(f"{size / 1e6:g}M tokens: extract {terms}; k-NN {neighbours}", flush=True)
        if size == 14e6:
            tight = timed(TERMHOOD, "extract", *common[:-1], "800M")
            check(tight.output == terms.output, "a smaller budget changes the result")
            print(f"  with --memory 800M: extract {tight}", flush=True)


JOBS: list[Callable[[Path], None]] = [tagger, jate, extract, knn, combined, lm, add, growth]

if __name__ == "__main__":
    chosen = [job for job in JOBS if job.__name__ in sys.argv[1:] or not sys.argv[1:]]
    if len(chosen) < len(sys.argv[1:]) or not shutil.which("time"):
        sys.exit(__doc__)
    for job in chosen:
        with tempfile.TemporaryDirectory() as folder:
            job(Path(folder))
