"""Equivalents and sentence alignment: quality, speed against eflomal, and growth.

    bilingual.py [equivalents] [reversed] [sentences] [speed] [growth]

`speed` needs eflomal's `eflomal-align` on the path, or named by EFLOMAL.
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean
from xml.etree import ElementTree
from xml.sax.saxutils import escape

from common import DATA, SHARED, TERMHOOD, rows, termhood

SETS = DATA / "bilingual"
SIX = ["suse-en-de", "suse-en-fr", "gnome-en-de", "gnome-en-es", "gnome-en-nl", "gnome-en-sv"]
NEWER = ["suse-en-ja", "suse-en-zh", "suse-en-it", "suse-en-pt"]
TUNED_ON = ["suse-en-es", "gnome-en-fr", "gnome-en-ja", "gnome-en-zh", "wmt23-en-cs"]
Figures = dict[str, float]


def scored(scorer: str, *arguments: object) -> Figures:
    command = [sys.executable, str(SHARED / "tools" / scorer), *map(str, arguments)]
    figures: Figures = json.loads(subprocess.check_output(command))
    return figures


def glossary(name: str, terms: Path, backwards: bool = False) -> list[object]:
    source, target = name.split("-")[1:][:: -1 if backwards else 1]
    return ["glossary", SETS / name / "memory.tmx", "--lang", source, "--to", target, "--terms", terms]


def score_pairs(table: str, gold: Sequence[Sequence[str]]) -> Figures:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "list.tsv").write_text(table, encoding="utf-8")
        lines = ["term\tequivalent\tsegments", *map("\t".join, gold)]
        (folder / "gold.tsv").write_text("\n".join(lines) + "\n", encoding="utf-8")
        return scored("score_pairs.py", folder / "list.tsv", folder)


def gold_of(name: str) -> list[list[str]]:
    return rows((SETS / name / "gold.tsv").read_text(encoding="utf-8"))


def equivalents(name: str, even_lines: bool = False) -> Figures:
    """With `even_lines`, only for the terms on the even lines of the list, which no setting was chosen on."""
    terms, gold = SETS / name / "terms.txt", gold_of(name)
    if even_lines:
        kept = {term.lower() for term in terms.read_text(encoding="utf-8").splitlines()[1::2]}
        gold = [row for row in gold if row[0].lower() in kept]
    return score_pairs(termhood(*glossary(name, terms)), gold)


def reversed_equivalents(name: str) -> Figures:
    """From each gold translation back to any English term that it translates."""
    gold = [[equivalent, term, segments] for term, equivalent, segments in gold_of(name)]
    with tempfile.TemporaryDirectory() as scratch:
        terms = Path(scratch) / "terms.txt"
        terms.write_text("".join(sorted({row[0] + "\n" for row in gold})), encoding="utf-8")
        return score_pairs(termhood(*glossary(name, terms, backwards=True)), gold)


def sentences(documents: Sequence[str]) -> Figures:
    folder, arguments = SETS / "textberg-de-fr", []
    with tempfile.TemporaryDirectory() as scratch:
        for name in documents:
            sides = folder / f"{name}.de.txt", "--translation", folder / f"{name}.fr.txt"
            aligned = Path(scratch) / f"{name}.tsv"
            termhood("align", *sides, "--lang", "de", "--to", "fr", "--sentences", "-o", aligned)
            arguments += [folder / f"{name}.gold.tsv", aligned]
        return scored("score_links.py", *arguments)


def measure(*command: object) -> Figures:
    """Seconds on the clock and of CPU, and peak memory in GB."""
    started = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    clock, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    return {"seconds": round(clock, 2), "cpu": round(cpu, 2), "gb": round(usage.ru_maxrss / 1e6, 2)}


def pairs_of(name: str) -> list[list[str]]:
    units = ElementTree.parse(SETS / name / "memory.tmx").iter("tu")
    return [[" ".join((segment.text or "").split()) for segment in unit.iter("seg")] for unit in units]


def speed(folder: Path, name: str = "suse-en-de") -> None:
    """The whole job against eflomal's alignment, in both directions, of text that is already tokenised."""
    for side, texts in zip("st", zip(*pairs_of(name), strict=True), strict=True):
        lines = (" ".join(re.findall(r"\w+|[^\w\s]", text.lower())) + "\n" for text in texts)
        (folder / side).write_text("".join(lines), encoding="utf-8")
    peer = [os.environ.get("EFLOMAL", "eflomal-align"), "--overwrite"]
    peer += [part for flag in "stfr" for part in (f"-{flag}", str(folder / flag))]
    own = [TERMHOOD, "--quiet", *glossary(name, SETS / name / "terms.txt")]
    runs = [(measure(*peer), measure(*own)) for _ in range(3)]
    for figure in ("seconds", "cpu"):
        theirs, ours = (min(run[side][figure] for run in runs) for side in (0, 1))
        print(f"{name} {figure}: eflomal {theirs}, termhood {ours}, {theirs / ours:.1f} times faster")


def generated(count: int) -> Iterator[list[str]]:
    """The German sets over and over. Rare words change in each copy, so that the vocabulary grows."""
    pairs = [pair for name in ("suse-en-de", "gnome-en-de", "wmt23-en-de") for pair in pairs_of(name)]
    uses = Counter(word for pair in pairs for text in pair for word in text.split())
    shuffler, prefixes = random.Random(1), defaultdict[int, str](str)
    for number in range(count):
        copy, at = divmod(number, len(pairs))
        if at == 0:
            shuffler.shuffle(pairs)
            prefixes[copy] = "".join(shuffler.choices("bdfghlmnprstv", k=3))
        words = (text.split() for text in pairs[at])
        yield [" ".join(prefixes[copy] + w if uses[w] == 1 else w for w in text) for text in words]


def growth(folder: Path, sizes: Sequence[int] = (100_000, 1_000_000)) -> None:
    terms = SETS / "suse-en-de" / "terms.txt"
    for count in sizes:
        with open(folder / "memory.tmx", "w", encoding="utf-8") as memory:
            memory.write('<tmx version="1.4"><header srclang="en"/><body>\n')
            for pair in generated(count):
                sides = zip(("en", "de"), map(escape, pair), strict=True)
                variants = (f'<tuv xml:lang="{tag}"><seg>{text}</seg></tuv>' for tag, text in sides)
                memory.write(f"<tu>{''.join(variants)}</tu>\n")
            memory.write("</body></tmx>\n")
        job = "glossary", folder / "memory.tmx", "--lang", "en", "--to", "de", "--terms", terms
        print(f"glossary, {count} pairs:", measure(TERMHOOD, "--quiet", *job))
        # Every tenth sentence is missing from the translation.
        originals, translations = zip(*generated(count // 10), strict=True)
        (folder / "en.txt").write_text("\n".join(originals), encoding="utf-8")
        kept = (text for number, text in enumerate(translations) if number % 10)
        (folder / "de.txt").write_text("\n".join(kept), encoding="utf-8")
        texts = folder / "en.txt", "--translation", folder / "de.txt", "--lang", "en", "--to", "de"
        print(f"align, {count // 10} lines:", measure(TERMHOOD, "--quiet", "align", *texts, "--sentences"))


def main(parts: Sequence[str]) -> None:
    if "equivalents" in parts:
        table = {name: equivalents(name) for name in [*SIX, "wmt23-en-de", *NEWER, *TUNED_ON]}
        for name, figures in table.items():
            print(name, figures)
        print("wmt23-en-de, even lines", equivalents("wmt23-en-de", even_lines=True))
        print(f"mean of the six: {mean(table[name]['accuracy'] for name in SIX):.3f}")
    if "reversed" in parts:
        for name in ["suse-en-de", "suse-en-fr", *NEWER]:
            print(name, "into English", reversed_equivalents(name))
    if "sentences" in parts:
        print("textberg dev", sentences(["dev"]))
        print("textberg test", sentences([f"test{number}" for number in range(7)]))
    with tempfile.TemporaryDirectory() as scratch:
        if "speed" in parts:
            speed(Path(scratch))
        if "growth" in parts:
            growth(Path(scratch))


if __name__ == "__main__":
    main(sys.argv[1:] or ["equivalents", "reversed", "sentences"])
