"""Prints the figures of docs/categories.md."""

import random
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean, stdev

from common import DATA, SETS, rows, score, termhood

CATEGORIES = {
    "genia": ["protein", "DNA", "cell_type", "cell_line", "virus", "other_organic_compound"],
    "rdtec": ["tech", "lr", "model"],
    "materials": ["material", "operation", "apparatus"],
}
PAPER = ("--method", "knn", "--direction", "left", "--window", "6", "--k", "25")

Seeds = list[tuple[str, str]]


def listed(name: str) -> tuple[object, ...]:
    return SETS / name / "docs", "--terms", SETS / name / "terms.txt"


def labelled(name: str, terms: list[str]) -> Seeds:
    """The terms with all their gold categories, as a labeller would give them."""
    gold = defaultdict(list)
    for term, category in rows((SETS / name / "gold.tsv").read_text(encoding="utf-8")):
        gold[term.lower()].append(category)
    return [(term, category) for term in terms for category in gold[term.lower()]]


def given_seeds(name: str) -> Seeds:
    return [(term, category) for term, category in rows((SETS / name / "seeds.tsv").read_text("utf-8"))]


def nap(name: str, category: str, seeds: Seeds, *flags: object, raw: bool = False) -> float:
    """NAP at full recall, the seeds left out. A category without a seed scores 0."""
    if all(own != category for _, own in seeds):
        return 0.0
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "gold.tsv").symlink_to(SETS / name / "gold.tsv")
        lines = [f"{term}\t{own}\n" for term, own in [("term", "category"), *seeds]]
        (folder / "seeds.tsv").write_text("".join(lines), encoding="utf-8")
        source = listed(name)[:1] if raw else listed(name)
        chosen = ("--seeds", folder / "seeds.tsv", "--category", category, "--all")
        return score(termhood("classify", *source, *chosen, *flags), folder, category)["ap"]


def naps(name: str, seeds: Seeds, *flags: object, raw: bool = False) -> list[float]:
    return [nap(name, category, seeds, *flags, raw=raw) for category in CATEGORIES[name]]


def suggested(name: str) -> Seeds:
    return labelled(name, [row[0] for row in rows(termhood("suggest", *listed(name), "--top", 100))])


def drawn(name: str, count: int, draw: int) -> Seeds:
    terms = (SETS / name / "terms.txt").read_text(encoding="utf-8").splitlines()
    return labelled(name, random.Random(draw).sample(terms, count))


def show(label: str, figures: list[float]) -> None:
    print(f"  {label:34} mean {mean(figures):.3f}  ", *(f"{figure:.3f}" for figure in figures), flush=True)


def main() -> None:
    for name, categories in CATEGORIES.items():
        print(name, *categories)
        seeds = given_seeds(name)
        show("k-NN, left 6", naps(name, seeds, *PAPER))
        show("combined", naps(name, seeds))
        if name == "rdtec":  # the other two trained the ranker
            show("combined, from raw text", naps(name, seeds, raw=True))
        chosen = suggested(name)
        show("suggested seeds", naps(name, chosen))
        print("    seeds of each:", *(sum(own == category for _, own in chosen) for category in categories))
        draws = [naps(name, drawn(name, 100, draw)) for draw in range(5)]
        for label, figures in [("mean", [mean(d) for d in draws]), (categories[0], [d[0] for d in draws])]:
            print(
                f"  five random draws, {label}: {mean(figures):.3f}, standard deviation {stdev(figures):.3f}"
            )
        first = categories[0]
        show(f"{first}, ten random seeds", [nap(name, first, drawn(name, 10, draw)) for draw in range(5)])
        positives = [seed for seed in seeds if seed[1] == first][:10]
        show(f"{first}, ten positives alone", [nap(name, first, positives)])
    background = ("--background", DATA / "elife", "--min-terms", 3)
    show("genia protein with eLife", [nap("genia", "protein", given_seeds("genia"), *background)])


if __name__ == "__main__":
    main()
