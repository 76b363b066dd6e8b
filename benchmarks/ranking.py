"""Prints the figures of docs/termhood.md and docs/languages.md. With --measures, those of every measure."""

import sys
from statistics import mean

from common import SETS, rows, score, termhood

DOMAINS = ["corp", "equi", "wind"]
MEASURES = """frequency tf-idf c-value nc-value basic combo-basic weirdness keyness domain-pertinence
domain-consensus lm-ratio""".split()  # noqa: SIM905


def acter(language: str) -> list[str]:
    return [f"acter-{language}-{domain}" for domain in DOMAINS]


def average_precision(name: str, measure: str) -> float:
    return score(termhood("extract", SETS / name / "docs", "--all", "--measure", measure), SETS / name)["ap"]


def figures(name: str) -> dict[str, float]:
    """How the default ranker does on one set, from its raw text."""
    everything = termhood("extract", SETS / name / "docs", "--all")
    whole = score(everything, SETS / name)
    return {
        "rows": len(rows(everything)),
        "recall": whole["recall"],
        "ap": whole["ap"],
        "p_100": whole["p_100"],
        "f1": score(termhood("extract", SETS / name / "docs"), SETS / name)["f1"],
        "c_value_ap": average_precision(name, "c-value"),
    }


def main() -> None:
    for names in [acter("en"), ["rdtec"], acter("fr"), acter("nl")]:
        table = {name: figures(name) for name in names}
        table["mean"] = {key: mean(row[key] for row in table.values()) for key in table[names[0]]}
        for name, row in table.items():
            print(f"{name:14}", *(f"{key} {round(value, 3):<6}" for key, value in row.items()), flush=True)
    for measure in MEASURES if "--measures" in sys.argv else []:
        print(f"{measure:18} {mean(average_precision(name, measure) for name in acter('en')):.3f}")


if __name__ == "__main__":
    main()
