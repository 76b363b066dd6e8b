"""Kills a review at random moments, and counts the confirmed decisions that were lost: `kills.py [KILLS]`.

After each kill the request that got no answer is sent again, as the page does, and must be carried out once.
"""

import contextlib
import http.client
import random
import sys
import tempfile
import threading
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from common import ROOT, rows, termhood
from review import Client, serve

# Long enough for a few saves, so that most kills fall inside one.
LONGEST_LIFE = 0.06


@dataclass
class Reviewer:
    """Decides one new term after another."""

    chance: random.Random
    confirmed: dict[str, str] = field(default_factory=dict)
    unanswered: dict[str, Any] | None = None
    # How many unanswered requests proved to have been saved.
    saved_unseen: int = 0

    def resume(self, client: Client) -> None:
        self.saved_unseen += client.ask("summary")["action"] > len(self.confirmed)

    def decide(self, client: Client) -> None:
        number = len(self.confirmed) + 1
        term, decision = f"term {number}", self.chance.choice(["accept", "reject"])
        command = {"kind": "decide", "concepts": [{"form": term}], "decision": decision}
        self.unanswered = self.unanswered or command
        client.ask(
            "command", request={"client": "one", "number": number, "seen": 0, "command": self.unanswered}
        )
        self.confirmed[term], self.unanswered = self.unanswered["decision"], None


def run(project: Path, kills: int) -> dict[str, int]:
    """The project must have no decisions yet."""
    reviewer = Reviewer(random.Random(2))
    for _ in range(kills):
        with serve(project) as client:
            reviewer.resume(client)
            killer = threading.Timer(reviewer.chance.uniform(0, LONGEST_LIFE), client.process.kill)
            killer.start()
            with contextlib.suppress(OSError, http.client.HTTPException):
                while True:
                    reviewer.decide(client)
            killer.join()
    history = rows(termhood("status", project, "--history"))
    recorded = Counter((subject, value) for _, _, _, subject, _, value, _ in history)
    return {
        "kills": kills,
        "confirmed": len(reviewer.confirmed),
        "saved but not yet answered at a kill": reviewer.saved_unseen,
        "lost": sum(decision not in recorded for decision in reviewer.confirmed.items()),
        "recorded twice": sum(count > 1 for count in recorded.values()),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        termhood("add", scratch, ROOT / "examples/brewing")
        figures = run(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 1000)
    print(*(f"{name}: {count}" for name, count in figures.items()), sep="\n")
    sys.exit(bool(figures["lost"] or figures["recorded twice"]))
