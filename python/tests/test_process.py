"""Threads, signals and forks."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import termhood

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses named pipes, signals and fork")


@pytest.fixture
def pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe.txt")
    return tmp_path / "pipe.txt"


def test_other_threads_run_during_a_call(pipe, texts):
    # The call cannot end until this thread has written more than the pipe holds.
    writer = threading.Thread(target=lambda: pipe.write_text("\n\n".join(texts * 50)))
    writer.start()
    assert termhood.Corpus(pipe, lang="en").tokens == 50 * termhood.Corpus(texts).tokens
    writer.join()


def test_threads_can_share_a_corpus(texts):
    corpus = termhood.Corpus(texts)
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: list(termhood.extract(corpus)), range(4)))
    assert results == [list(termhood.extract(texts))] * 4


@pytest.mark.parametrize(
    "arguments",
    [
        ["-m", "termhood", "extract", "--lang", "en"],
        ["-c", "import sys, termhood; termhood.Corpus(sys.argv[1], lang='en', tagged=False)"],
    ],
)
def test_ctrl_c_ends_work_that_would_never_end(arguments, pipe, texts):
    def listen():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen([sys.executable, *arguments, pipe], preexec_fn=listen) as process:
        with pytest.raises(BrokenPipeError), open(pipe, "wb", buffering=0) as stream:
            process.send_signal(signal.SIGINT)
            for _ in range(40_000):
                stream.write("\n\n".join([*texts, ""]).encode())
        assert process.wait(60) == -signal.SIGINT


def first_term(texts):
    return termhood.extract(texts)[0]


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_can_work(texts):
    expected = first_term(texts)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(first_term, [texts]).get(60) == expected


def test_the_command_reports_failure():
    result = subprocess.run([sys.executable, "-m", "termhood", "extract", "nowhere"], capture_output=True)
    assert result.returncode == 1 and b"nowhere" in result.stderr
