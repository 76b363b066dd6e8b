"""A project survives being killed, a full disk and other processes. Needs only the binary in TERMHOOD."""

import contextlib
import json
import random
import resource
import shutil
import sqlite3
import subprocess
import time
from pathlib import Path

import kills
import pytest
from common import ROOT, TERMHOOD, rows, termhood
from review import Refusal, serve

EXAMPLES = ROOT / "examples/brewing"
WORDS = " ".join(path.read_text("utf-8") for path in sorted(EXAMPLES.iterdir())).split()
KILLS = 50


def documents(path: Path, count: int, chance: random.Random) -> Path:
    starts = (chance.randrange(len(WORDS) - 300) for _ in range(count))
    path.write_text("".join(json.dumps({"text": " ".join(WORDS[at : at + 300])}) + "\n" for at in starts))
    return path


def status(project: Path) -> dict[str, str]:
    return {item: value for item, value in rows(termhood("status", project))}


def decisions(project: Path) -> dict[str, str]:
    history = rows(termhood("status", project, "--history"))
    return {subject: value for _, _, _, subject, change, value, _ in history if change == "decision"}


@pytest.fixture
def project(tmp_path: Path) -> Path:
    termhood("add", tmp_path / "project", EXAMPLES)
    (tmp_path / "list.tsv").write_text("term\tdecision\nwort\taccept\n")
    termhood("decide", tmp_path / "project", "--from", tmp_path / "list.tsv")
    return tmp_path / "project"


def test_an_add_that_is_killed_is_whole_or_absent(project: Path, tmp_path: Path) -> None:
    chance = random.Random(1)
    more, copy = documents(tmp_path / "more.jsonl", 150, chance), tmp_path / "copy"
    seconds, expected = {}, {}
    for is_first in [False, True]:
        shutil.rmtree(copy, ignore_errors=True)
        if not is_first:
            shutil.copytree(project, copy)
        start = time.perf_counter()
        termhood("add", copy, more)
        seconds[is_first], expected[is_first] = time.perf_counter() - start, termhood("extract", copy)

    killed = 0
    for attempt in range(20 * KILLS):
        is_first = attempt % 4 == 0
        shutil.rmtree(copy)
        if not is_first:
            shutil.copytree(project, copy)
        with subprocess.Popen([TERMHOOD, "--quiet", "add", copy, more]) as process:
            time.sleep(chance.uniform(0, seconds[is_first]))
            process.kill()
        killed += process.returncode < 0
        if not is_first:
            assert (status(copy)["documents"], decisions(copy)) in [
                (n, {"wort": "accept"}) for n in ["3", "153"]
            ]
        elif (copy / "termhood.toml").exists():
            assert status(copy)["documents"] in ["0", "150"]
        termhood("add", copy, more)
        assert termhood("extract", copy) == expected[is_first]
        if killed == KILLS:
            return
    pytest.fail(f"only {killed} kills came in time")


def test_a_review_that_is_killed_loses_and_repeats_no_decision(tmp_path: Path) -> None:
    termhood("add", tmp_path, EXAMPLES)
    figures = kills.run(tmp_path, KILLS)
    assert figures["confirmed"] > 0 and (figures["lost"], figures["recorded twice"]) == (0, 0)


def test_a_full_disk_is_named_and_loses_nothing(project: Path, tmp_path: Path) -> None:
    """A limit on the size of files stands in for the disk. Its signal stays ignored, as it is in Python."""
    unlimited = resource.RLIM_INFINITY
    more = documents(tmp_path / "more.jsonl", 150, random.Random(3))
    failed = subprocess.run(
        [TERMHOOD, "add", project, more],
        capture_output=True,
        text=True,
        restore_signals=False,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, unlimited)),
    )
    assert failed.returncode == 1 and ("disk is full" in failed.stderr or "too large" in failed.stderr)
    assert status(project)["documents"] == "3"

    with serve(project, restore_signals=False) as client:
        resource.prlimit(client.process.pid, resource.RLIMIT_FSIZE, (0, unlimited))
        with pytest.raises(Refusal, match="disk is full"):
            client.decide("yeast", True)
        assert client.ask("summary")["accepted"] == 1
        resource.prlimit(client.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        client.decide("malt", True)
    assert decisions(project) == {"wort": "accept", "malt": "accept"}


def test_processes_share_a_project(project: Path, tmp_path: Path) -> None:
    files = [documents(tmp_path / f"{n}.jsonl", 10, random.Random(n)) for n in range(3)]
    with serve(project) as first, serve(project) as second:
        adders = [subprocess.Popen([TERMHOOD, "--quiet", "add", project, file]) for file in files]
        first.decide("yeast", True)
        assert second.decide("malt", True)["accepted"] == 3
        assert [adder.wait() for adder in adders] == [0, 0, 0]
        deadline = time.monotonic() + 30
        while (seen := first.ask("summary"))["documents"] < 33 and time.monotonic() < deadline:
            time.sleep(0.1)
        assert (seen["documents"], seen["accepted"]) == (33, 3)


def test_a_long_add_holds_up_another_add_but_no_decision(project: Path) -> None:
    with serve(project) as client, contextlib.closing(sqlite3.connect(project / "documents.sqlite")) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert client.decide("yeast", True)["accepted"] == 2
        waited = subprocess.run([TERMHOOD, "add", project, EXAMPLES], capture_output=True, text=True)
        assert waited.returncode == 1 and "another process is using the project" in waited.stderr
