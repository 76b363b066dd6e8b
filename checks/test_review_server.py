"""The review server's guards, and what its learning is worth. Those on real sets need TERMHOOD_DATA."""

import http.client
import json
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from common import ROOT, SETS, TERMHOOD
from review import ENGLISH, Client, Refusal, serve, simulate

EXAMPLES = ROOT / "examples/brewing"
JSON = {"Content-Type": "application/json"}


@pytest.fixture
def client(tmp_path: Path) -> Iterator[Client]:
    with serve(EXAMPLES, cwd=tmp_path) as client:
        yield client


def send(client: Client, method: str, path: str, headers: dict[str, str]) -> int:
    body = (
        json.dumps({"kind": "decide", "terms": ["wort"], "decision": "accept"}) if method == "POST" else None
    )
    connection = http.client.HTTPConnection("127.0.0.1", client.port)
    connection.request(method, path, body, headers)
    return connection.getresponse().status


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's table of sockets")
def test_it_listens_on_loopback_only(client: Client) -> None:
    tables = [path for path in map(Path, ["/proc/net/tcp", "/proc/net/tcp6"]) if path.exists()]
    sockets = [line.split() for table in tables for line in table.read_text().splitlines()]
    listening = [
        fields[1] for fields in sockets if fields[3] == "0A" and fields[1].endswith(f":{client.port:04X}")
    ]
    assert listening == [f"0100007F:{client.port:04X}"]


def test_other_origins_and_hosts_are_refused(client: Client) -> None:
    for foreign in [
        {"Host": f"example.test:{client.port}"},
        {"Host": f"localhost.example.test:{client.port}"},
        {"Origin": "http://example.test"},
        {"Origin": "null"},
        {"Origin": f"http://127.0.0.1:{client.port + 1}"},
        {"Sec-Fetch-Site": "cross-site"},
    ]:
        assert send(client, "POST", "/api/change", JSON | foreign) == 403, foreign
        assert send(client, "GET", "/", foreign) == 403, foreign
    assert send(client, "POST", "/api/change", {"Content-Type": "text/plain"}) == 403
    assert client.ask("summary")["accepted"] == 0
    assert send(client, "POST", "/api/change", JSON | {"Origin": client.url.rstrip("/")}) == 200
    assert client.ask("summary")["accepted"] == 1


def test_bad_requests_get_a_message(client: Client) -> None:
    for terms, message in [
        ([" "], "cannot be empty"),
        (["x" * 5000], "longer than 1000"),
        (3, "invalid type"),
    ]:
        with pytest.raises(Refusal, match=message):
            client.ask("change", kind="decide", terms=terms, decision="accept")
    assert client.decide("???", True)["accepted"] == 1
    assert client.ask("details", term="???", lines=5)["concordance"] == []


def test_a_port_in_use_is_named_and_documents_find_their_project_again(
    client: Client, tmp_path: Path
) -> None:
    command = [TERMHOOD, "review", EXAMPLES, "--no-open", "--port", str(client.port)]
    assert "choose another with --port" in subprocess.run(command, capture_output=True, text=True).stderr
    client.decide("wort", True)
    with serve(EXAMPLES, cwd=tmp_path) as again:
        assert again.ask("summary")["accepted"] == 1
    assert [path.name for path in tmp_path.iterdir()] == ["brewing.termhood"]


@pytest.mark.parametrize("name", ["acter-en-corp", "acter-fr-wind"])
def test_every_entry_can_be_decided_by_the_form_that_is_shown(name: str, tmp_path: Path) -> None:
    with serve(SETS / name / "docs", cwd=tmp_path) as client:
        terms = [card["term"] for card in client.ask("table", limit=10**6)["rows"]]
        summary = client.ask("change", kind="decide", terms=terms, decision="reject")["summary"]
        assert (summary["queue"], summary["rejected"]) == ([], len(terms))


def test_a_restart_changes_no_term_and_no_count(tmp_path: Path) -> None:
    def accepted(client: Client) -> dict[str, tuple[str, int]]:
        rows = client.ask("table", show="accept", limit=10**6)["rows"]
        return {card["id"]: (card["term"], card["frequency"]) for card in rows}

    with serve(SETS / "genia/docs", "--project", tmp_path) as client:
        shown = client.ask("details", term="A-T", lines=0)["card"]
        terms = [card["term"] for card in client.ask("table", limit=3000)["rows"]]
        client.ask("change", kind="decide", terms=[*terms, "A-T", "in vitro"], decision="accept")
        before, added = accepted(client), client.ask("details", term="in vitro", lines=1000)
    assert before[shown["id"]] == (shown["term"], shown["frequency"])
    assert added["card"]["frequency"] == len(added["concordance"]) > 380
    with serve(tmp_path) as client:
        assert accepted(client) == before


def test_terms_that_were_picked_out_do_not_inflate_the_estimate(tmp_path: Path) -> None:
    with serve(SETS / "acter-en-wind/docs", cwd=tmp_path) as client:
        before = client.ask("summary")["remaining"]
        for card in client.ask("table", order="term", limit=15)["rows"]:
            client.decide(card["term"], True)
        assert before - 15 <= client.settled()["remaining"] <= before


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's account of a process")
def test_many_requests_at_once_take_little_more_memory_than_one(tmp_path: Path) -> None:
    with serve(SETS / "acter-en-wind/docs", cwd=tmp_path) as client:

        def ask(_: int) -> int:
            other = Client(client.process, client.url)
            other.connection.request("POST", "/api/table", '{"limit": 100}' + " " * 2**21, JSON)
            return len(json.load(other.connection.getresponse())["rows"])

        def peak_kilobytes() -> int:
            return int(Path(f"/proc/{client.process.pid}/status").read_text().split("VmHWM:")[1].split()[0])

        ask(0)
        alone = peak_kilobytes()
        with ThreadPoolExecutor(200) as pool:
            assert set(pool.map(ask, range(200))) == {100}
        assert peak_kilobytes() < alone + 200_000


def test_a_simulated_reviewer_finds_350_terms_in_500_decisions() -> None:
    results = [simulate(name) for name in ENGLISH]
    assert sum(result["learning"] for result in results) / len(results) >= 350
    assert all(result["learning"] > result["fixed"] for result in results)
