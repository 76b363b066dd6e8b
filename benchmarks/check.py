"""How many planted wrong terms `termhood check` finds, and how often it flags a correct segment.

Usage: python benchmarks/check.py [SET...]

Each set's gold pairs are the term base. A segment counts as correct if every term of its source has the stem
of a gold translation in its target, by a crude test that shares nothing with the product. In a fifth of those
that allow it, one translation is replaced by that of another term: half of the time a random one, and half of
the time the one that is spelt most alike.
"""

import difflib
import random
import re
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import escape

from common import DATA, rows, termhood

SETS = [f"suse-en-{code}" for code in ("de", "es", "fr", "it", "pt", "ja", "zh")]
SETS += [f"gnome-en-{code}" for code in ("de", "es", "fr", "nl", "sv", "ja", "zh")]
PLANTED_SHARE = 0.2
UNSPACED = ("ja", "zh")

Base = dict[str, list[str]]


@dataclass
class Segment:
    source: str
    target: str
    terms: list[str]
    is_correct: bool = False
    planted: str | None = None


@dataclass
class Result:
    planted: int
    found: int
    correct: int
    false_alarms: int
    untouched: int
    flagged: int


def read_base(folder: Path) -> Base:
    base: Base = defaultdict(list)
    for term, equivalent, *_ in rows((folder / "gold.tsv").read_text(encoding="utf-8")):
        # AND and OR are operators, and would match every conjunction here.
        if term not in ("AND", "OR"):
            base[term.lower()].append(equivalent)
    return base


def has_stem(text: str, equivalent: str) -> bool:
    """Whether the text has each word of the equivalent, but for its last letter."""
    return all(word[: max(4, len(word) - 1)] in text.lower() for word in equivalent.lower().split())


def read_segments(folder: Path, base: Base) -> list[Segment]:
    longest_first = "|".join(map(re.escape, sorted(base, key=len, reverse=True)))
    pattern = re.compile(rf"\b({longest_first})(?:e?s)?\b")
    segments = []
    for unit in ElementTree.parse(folder / "memory.tmx").iter("tu"):
        source, target = (seg.text or "" for seg in unit.iter("seg"))
        terms = pattern.findall(source.lower())
        is_correct = bool(terms) and all(any(has_stem(target, e) for e in base[term]) for term in terms)
        segments.append(Segment(source, target, terms, is_correct))
    return segments


def plant(segment: Segment, base: Base, language: str, chance: random.Random) -> None:
    """Replaces one term's translation, if that leaves the segment with none."""
    term = chance.choice(segment.terms)
    edge = "" if language in UNSPACED else r"\b"
    for right in base[term]:
        others = {e for equivalents in base.values() for e in equivalents}
        wrongs = sorted(other for other in others if not any(has_stem(other, e) for e in base[term]))
        alike = difflib.get_close_matches(right, wrongs, 1, 0)[0]
        wrong = alike if chance.random() < 0.5 else chance.choice(wrongs)
        target, count = re.subn(edge + re.escape(right) + edge, wrong, segment.target, flags=re.IGNORECASE)
        if count and not any(has_stem(target, equivalent) for equivalent in base[term]):
            segment.target, segment.planted = target, term
            return


def write_inputs(folder: Path, segments: list[Segment], base: Base, language: str) -> None:
    def variant(tag: str, text: str) -> str:
        return f'<tuv xml:lang="{tag}"><seg>{escape(text)}</seg></tuv>'

    units = (
        f'<tu tuid="{number}">{variant("en", segment.source)}{variant(language, segment.target)}</tu>\n'
        for number, segment in enumerate(segments)
    )
    memory = f'<tmx version="1.4"><header srclang="en"/><body>\n{"".join(units)}</body></tmx>'
    (folder / "memory.tmx").write_text(memory, encoding="utf-8")
    lines = "".join(f"{term}\t{' | '.join(equivalents)}\n" for term, equivalents in base.items())
    (folder / "base.tsv").write_text(f"en\t{language}\n{lines}", encoding="utf-8")


def measure(name: str) -> Result:
    language, base = name.rsplit("-", 1)[1], read_base(DATA / "bilingual" / name)
    segments, chance = read_segments(DATA / "bilingual" / name, base), random.Random(0)
    for segment in segments:
        if segment.is_correct and chance.random() < PLANTED_SHARE:
            plant(segment, base, language, chance)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_inputs(folder, segments, base, language)
        arguments = ["--base", folder / "base.tsv", "--lang", "en", "--to", language]
        findings = rows(termhood("check", folder / "memory.tmx", *arguments))
    flagged: dict[int, set[str]] = defaultdict(set)
    for term, _, _, _, _, place, *_ in findings:
        flagged[int(place.split()[1].rstrip(","))].add(term)
    planted = {number: segment.planted for number, segment in enumerate(segments) if segment.planted}
    correct = {number for number, segment in enumerate(segments) if segment.is_correct} - planted.keys()
    return Result(
        planted=len(planted),
        found=sum(term in flagged.get(number, ()) for number, term in planted.items()),
        correct=len(correct),
        false_alarms=len(correct & flagged.keys()),
        untouched=len(segments) - len(planted),
        flagged=len(flagged.keys() - planted.keys()),
    )


def main() -> None:
    print("| Set | Planted | Found | Correct segments | False alarms | All untouched segments flagged |")
    print("|---|---|---|---|---|---|")
    for name in sys.argv[1:] or SETS:
        result = measure(name)
        found, alarms = result.found / result.planted, result.false_alarms / result.correct
        flagged = result.flagged / result.untouched
        print(
            f"| `{name}` | {result.planted} | {found:.1%} | {result.correct} | {alarms:.1%} | {flagged:.1%} |"
        )


if __name__ == "__main__":
    main()
