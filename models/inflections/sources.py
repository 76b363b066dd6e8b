"""The lexicons and treebanks that several languages draw on."""

import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

import tomllib
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

LONGEST_ENDING = 7
FEWEST_NOUNS = 4
SURE_SHARE = 0.88


@dataclass
class Sources:
    code: str
    pack: Path
    data: Path
    hunspell: Path

    def setting(self, file: str, key: str) -> Any:
        return tomllib.loads((self.pack / file).read_text(encoding="utf-8")).get(key, "")

    def plural_nouns(self) -> set[str]:
        return set(self.setting("rules.toml", "plural_nouns").split())

    def lemmas(self) -> dict[str, str]:
        """Simplemma's one lemma for each form."""
        return dict(DefaultDictionaryFactory().get_dictionary(self.code).items())

    def spacy_table(self, name: str) -> Any:
        table = files("spacy_lookups_data") / "data" / f"{self.code}_{name}.json.gz"
        return json.loads(gzip.decompress(table.read_bytes()))

    def hunspell_entries(self, name: str) -> Iterator[tuple[str, str, str]]:
        """Each word with its flags and its description."""
        for line in (self.hunspell / name).read_text(encoding="utf-8").splitlines()[1:]:
            entry, _, description = line.replace("\t", " ").partition(" ")
            word, _, flags = entry.partition("/")
            if word.islower():
                yield word, flags, description

    def treebank_words(self) -> Iterator[tuple[str, str, str]]:
        """The lemma, tag and features of each word of the training files."""
        for treebank in self.setting("training.toml", "train"):
            for path in sorted(path for pattern in treebank["files"] for path in self.data.glob(pattern)):
                for line in path.read_text(encoding="utf-8").splitlines():
                    if len(fields := line.split("\t")) == 10:
                        yield fields[2].lower().replace("_", ""), fields[3], fields[5]

    def treebank_genders(self) -> dict[str, str]:
        seen: dict[str, Counter[str]] = defaultdict(Counter)
        for lemma, tag, features in self.treebank_words():
            gender = features.partition("Gender=")[2].partition("|")[0]
            if tag == "NOUN" and gender and "," not in gender:
                seen[lemma][gender[0].lower()] += 1
        return {lemma: genders.most_common(1)[0][0] for lemma, genders in seen.items()}


def by_lemma(lemmas: dict[str, str]) -> dict[str, set[str]]:
    groups: dict[str, set[str]] = defaultdict(set)
    for form, lemma in lemmas.items():
        if form.islower() and lemma.islower():
            groups[lemma] |= {form, lemma}
    return groups


class ByEnding:
    """Labels a word as it is known, or else as nearly all known words with its ending are."""

    def __init__(self, known: dict[str, str]) -> None:
        self.known = known
        self.endings: dict[str, Counter[str]] = defaultdict(Counter)
        for word, label in known.items():
            for length in range(1, min(len(word), LONGEST_ENDING) + 1):
                self.endings[word[-length:]][label] += 1

    def __call__(self, word: str) -> str:
        if word in self.known:
            return self.known[word]
        endings = (
            self.endings.get(word[-length:]) for length in range(min(len(word), LONGEST_ENDING), 0, -1)
        )
        likeliest = ""
        for labels in (labels for labels in endings if labels and labels.total() >= FEWEST_NOUNS):
            label, count = labels.most_common(1)[0]
            # A shorter ending may confirm what a longer one suggests, but not overrule it.
            if label != (likeliest := likeliest or label):
                break
            if count >= SURE_SHARE * labels.total():
                return label
        return ""
