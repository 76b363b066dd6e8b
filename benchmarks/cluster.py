"""Times two threads against two Dask worker processes, and says where the cluster's time and bytes go.

    python benchmarks/cluster.py SOURCE SEEDS [--runs 3]

Needs Linux and termhood[dask]. Each run has a process, and a cluster, of its own.
"""

import argparse
import hashlib
import logging
import multiprocessing
import os
import re
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import psutil
from distributed import Client, LocalCluster

import termhood

CORES = 2
MOST_RATIO = 1.5


def usage(processes: list[psutil.Process]) -> Counter[str]:
    total: Counter[str] = Counter()
    for process in processes:
        io = process.io_counters()
        total.update(cpu=sum(process.cpu_times()[:2]), read=io.read_chars, written=io.write_chars)
    return total


def peak_megabytes(pid: int) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) * 1024 / 1e6


class Stages(logging.Handler):
    """Books what the workers have used to the stage that has just ended."""

    def __init__(self, workers: list[psutil.Process]) -> None:
        super().__init__()
        self.workers, self.before = workers, usage(workers)
        self.stages: dict[str, Counter[str]] = defaultdict(Counter)

    def emit(self, record: logging.LogRecord) -> None:
        stage, steps, seconds = record.args
        now = usage(self.workers)
        self.stages[stage].update(now - self.before, wall=seconds, steps=steps)
        self.before = now


def start_cluster(stack: ExitStack, folder: str) -> Client:
    # Dask's defaults would listen on every interface and look up a route to a public address.
    cluster = LocalCluster(
        n_workers=CORES,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        protocol="tcp://",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
        local_directory=folder,
    )
    return stack.enter_context(Client(stack.enter_context(cluster)))


def run(source: str, seeds: str | None, clustered: bool) -> dict:
    logging.getLogger("termhood").setLevel(logging.ERROR)
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        where, workers, launched = {}, [], time.perf_counter()
        if clustered:
            where = {"client": start_cluster(stack, folder), "scratch": folder}
            workers = [psutil.Process(pid) for pid in where["client"].run(os.getpid).values()]
        stages, log = Stages(workers), logging.getLogger("termhood.cluster")
        log.addHandler(stages)
        log.setLevel(logging.INFO)

        output, before, started = Path(folder, "terms.tsv"), usage([psutil.Process()]), time.perf_counter()
        with termhood.Corpus(source, threads=CORES, **where) as corpus:
            (termhood.classify(corpus, seeds) if seeds else termhood.extract(corpus)).save(output)
        wall = time.perf_counter() - started
        client = usage([psutil.Process()]) - before
        client["wall"] = wall - sum(stage["wall"] for stage in stages.stages.values())
        return {
            "wall": wall,
            "start": started - launched,
            "tokens": corpus.tokens,
            "stages": {**stages.stages, "On the client": client},
            "peaks": [peak_megabytes(pid) for pid in (os.getpid(), *(worker.pid for worker in workers))],
            "digest": hashlib.sha256(output.read_bytes()).hexdigest(),
        }


def compare(source: str, seeds: str | None, runs: int) -> bool:
    results: dict[bool, list[dict]] = {False: [], True: []}
    for clustered in [False, True] * runs:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            results[clustered].append(fresh.submit(run, source, seeds, clustered).result())
    threads, cluster = (sorted(each, key=lambda r: r["wall"])[runs // 2] for each in results.values())
    same = len({result["digest"] for each in results.values() for result in each}) == 1
    ratio, millions = cluster["wall"] / threads["wall"], cluster["tokens"] / 1e6

    print(f"\n{'classify' if seeds else 'extract'}, {millions:.2f} million tokens, median of {runs}")
    print(f"threads: {threads['wall']:.2f} s, peak {threads['peaks'][0]:.0f} MB")
    print(
        f"cluster: {cluster['wall']:.2f} s after {cluster['start']:.2f} s to start it, "
        f"peak {cluster['peaks'][0]:.0f} MB on the client and {max(cluster['peaks'][1:]):.0f} MB on a worker"
    )
    print(f"ratio {ratio:.2f}; the results are {'the same' if same else 'DIFFERENT'}")
    print(f"{'for each million tokens':24} wall s   CPU s  MB read  MB written  (steps in all)")
    for name, stage in cluster["stages"].items():
        wall, cpu, read, written = (stage[key] / millions for key in ("wall", "cpu", "read", "written"))
        print(f"{name:24} {wall:6.3f} {cpu:7.3f} {read / 1e6:8.1f} {written / 1e6:11.1f}  {stage['steps']}")
    return same and ratio <= MOST_RATIO


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("source")
    parser.add_argument("seeds")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    passed = [compare(arguments.source, seeds, arguments.runs) for seeds in (None, arguments.seeds)]
    sys.exit(0 if all(passed) else 1)
