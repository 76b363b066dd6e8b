"""Two worker processes on loopback give the bytes that threads give."""

import os
import signal
from pathlib import Path

import pytest
from distributed import Client, LocalCluster, WorkerPlugin

import termhood


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    # Dask's defaults would listen on every interface and look up a route to a public address.
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            processes=True,
            host="127.0.0.1",
            protocol="tcp://",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
            local_directory=str(tmp_path_factory.mktemp("dask")),
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture
def scratch(tmp_path):
    (tmp_path / "scratch").mkdir()
    return tmp_path / "scratch"


def saved(table):
    table.save("out.tsv")
    return Path("out.tsv").read_bytes()


def test_relative_paths_and_notices_are_as_on_one_machine(client, docs, seeds, scratch, caplog):
    def results(**where):
        caplog.clear()
        with termhood.Corpus(docs, **where) as corpus:
            tables = [
                termhood.extract(corpus, all=True, examples=True),
                termhood.classify(corpus, seeds),
                termhood.classify(corpus, seeds, method="knn", background=corpus),
                termhood.concordance(corpus, "furnace"),
            ]
            assert bool(list(scratch.iterdir())) == bool(where)
            return [*map(saved, tables)], [r.getMessage() for r in caplog.records if r.name == "termhood"]

    Path("docs/broken.pdf").write_bytes(b"%PDF-1.4 and no more")
    assert client.submit(os.getcwd).result() != os.getcwd()
    assert results(client=client, scratch="scratch") == results()
    assert not list(scratch.iterdir())


def test_a_workers_error_keeps_its_type(client, docs, scratch):
    Path("docs/broken.pdf").write_bytes(b"%PDF-1.4 and no more")
    with pytest.raises(termhood.ReadError, match="broken.pdf"):
        termhood.Corpus(docs, strict=True, client=client, scratch=scratch)
    assert not list(scratch.iterdir())


def test_what_a_cluster_cannot_do_is_refused(client, docs, texts, scratch):
    with pytest.raises(termhood.SettingError, match="scratch"):
        termhood.Corpus(docs, client=client)
    with pytest.raises(termhood.SettingError, match="reads files"):
        termhood.Corpus(texts, client=client, scratch=scratch)
    with pytest.raises(termhood.SettingError, match="one machine"):
        termhood.Corpus(termhood.Project("work", create=True), client=client, scratch=scratch)
    with pytest.raises(termhood.MissingFileError, match="nowhere"):
        termhood.Corpus(docs, client=client, scratch="nowhere")


@pytest.mark.skipif("TERMHOOD_DATA" not in os.environ, reason="needs the eLife corpus")
def test_elife_is_the_same_when_workers_are_killed(client, scratch, tmp_path, monkeypatch):
    class Mortal(WorkerPlugin):
        """Once in each of two stages, a worker that has done a step dies as it starts the next."""

        def __init__(self):
            self.done = set()

        def transition(self, key, start, finish, **_):
            stage = key.split("-")[0]
            if finish == "executing" and stage in self.done & {"termhood_reading", "termhood_counting_terms"}:
                try:
                    (tmp_path / f"{stage}.killed").touch(exist_ok=False)
                except FileExistsError:
                    return
                os.kill(os.getpid(), signal.SIGKILL)
            if finish == "executing":
                self.done.add(stage)

    def result(**where):
        with termhood.Corpus(elife, **where) as corpus:
            return saved(termhood.extract(corpus, all=True))

    elife = Path(os.environ["TERMHOOD_DATA"], "elife").resolve()
    monkeypatch.chdir(tmp_path)
    client.register_plugin(Mortal(), name="mortal")
    same = result(client=client, scratch=scratch) == result()
    client.unregister_worker_plugin("mortal")
    assert same
    assert len(list(tmp_path.glob("*.killed"))) == 2
    assert not list(scratch.iterdir())
