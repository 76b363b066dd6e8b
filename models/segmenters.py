"""Write the Chinese and Japanese segmenters' dictionaries in MeCab's form, and the tables of letters.

segmenters.py IPADIC OUT
"""

import csv
import sys
from collections import defaultdict
from collections.abc import Iterable
from importlib.resources import files
from math import log
from pathlib import Path

import wordfreq

# MeCab's costs are whole numbers.
COST_UNIT = 100
# A character that jieba's dictionary lacks costs more than any word that it has.
UNKNOWN_COST = 20 * COST_UNIT
IPADIC_NAMES = {"Noun.name", "Noun.org", "Noun.place", "Noun.proper"}


def write(path: Path, lines: Iterable[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def is_unspaced(word: str) -> bool:
    """Latin letters, digits and punctuation are left to the shared tokeniser."""
    return all("\u3041" <= c <= "\u9fff" and c != "・" or c in "々〆〇" for c in word)


def write_chinese(out: Path) -> None:
    """jieba's model: the likeliest sequence of words, each independent of its neighbours."""
    pairs = (files("opencc") / "dictionary/TSCharacters.txt").read_text(encoding="utf-8").splitlines()
    simplified = {pair[0]: pair[2] for pair in pairs if pair[0] not in pair[2:]}
    write(out / "zh.letters.tsv", (f"{old}\t{new}" for old, new in simplified.items()))

    rows = [line.split() for line in (files("jieba") / "dict.txt").read_text(encoding="utf-8").splitlines()]
    total = sum(int(count) for _, count, _ in rows)
    common = wordfreq.get_frequency_dict("zh", "best")
    words = (
        f"{word},0,0,{round(COST_UNIT * log(total / int(count)))},{tag}"
        for word, count, tag in rows
        # Rare names of people are a fifth of the dictionary.
        if is_unspaced(word)
        and not simplified.keys() & set(word)
        and (tag != "nr" or int(count) > 3 or word in common)
    )
    write(out / "zh.lex.csv", words)
    write(out / "zh.matrix.def", ["1 1", "0 0 0"])
    write(out / "zh.char.def", ["DEFAULT 0 0 1"])
    write(out / "zh.unk.def", [f"DEFAULT,0,0,{UNKNOWN_COST},?"])


def write_japanese(ipadic: Path, out: Path) -> None:
    """IPADIC without its rare names and verbs. A word's features shrink to numbers for its classes."""
    common = wordfreq.get_frequency_dict("ja", "best")
    rows = [
        row
        for path in sorted(ipadic.glob("*.csv"))
        for row in csv.reader(path.read_text(encoding="euc-jp").splitlines())
        if is_unspaced(row[0]) and (path.stem not in {*IPADIC_NAMES, "Verb", "Adj"} or row[10] in common)
    ]
    classes = defaultdict(list)
    for row in sorted(rows, key=lambda row: int(row[3])):
        classes[row[0]].append(f"{row[4]}{row[5]}")
    numbers: dict[object, int] = {}

    def features(word: str) -> str:
        likeliest, possible = classes[word][0], frozenset(classes[word])
        return " ".join(f"{numbers.setdefault(key, len(numbers)):x}" for key in (likeliest, possible))

    write(out / "ja.lex.csv", dict.fromkeys(",".join([*row[:4], features(row[0])]) for row in rows))
    for name in ("matrix.def", "char.def"):
        write(out / f"ja.{name}", (ipadic / name).read_text(encoding="euc-jp").splitlines())
    unknown = csv.reader((ipadic / "unk.def").read_text(encoding="euc-jp").splitlines())
    write(out / "ja.unk.def", (",".join([*row[:4], row[0]]) for row in unknown))


if __name__ == "__main__":
    ipadic, out = map(Path, sys.argv[1:])
    write_chinese(out)
    write_japanese(ipadic, out)
    write(out / "ru.letters.tsv", ["ё\tе"])
