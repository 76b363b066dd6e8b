"""Write the plain inputs that the language packs are trained from.

prepare.py DATA OUT [frequencies | english]
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import wordfreq
from gensim.models import Word2Vec

PACKS = Path(__file__).parent.parent / "packs"
FREQUENCY_WORDS = 200_000
VECTOR_WORDS = 70_000
WORD = re.compile(r"[^\W_]+")


def write_frequencies(out: Path) -> None:
    for folder in sorted(recipe.parent for recipe in PACKS.glob("*/training.toml")):
        words = list(wordfreq.get_frequency_dict(folder.name, "best").items())[:FREQUENCY_WORDS]
        lines = (f"{word}\t{share:.3e}\n" for word, share in words)
        (out / f"{folder.name}.frequencies.tsv").write_text("".join(lines), encoding="utf-8")


def wikipedia(data: Path) -> Iterator[str]:
    for path in sorted((data / "wikipedia").glob("A?/*")):
        yield from (line for line in path.read_text(encoding="utf-8").split("\n") if not line.startswith("<"))


def paragraphs(data: Path) -> Iterator[str]:
    yield from wikipedia(data)
    with open(data / "elife/elife.jsonl", encoding="utf-8") as articles:
        for article in articles:
            yield from json.loads(article)["text"].split("\n")
    for path in sorted((data / "patents").glob("*/patent.md")):
        yield from path.read_text(encoding="utf-8").split("\n")


def write_english(data: Path, out: Path) -> None:
    """Skip-gram vectors, and how Wikipedia's words are capitalised inside a sentence."""
    forms = Counter(form for line in wikipedia(data) for form in re.findall(r"(?<=[\w,] )[^\W\d_]+", line))
    lines = (f"{form}\t{count}\n" for form, count in forms.most_common())
    (out / "en.forms.tsv").write_text("".join(lines), encoding="utf-8")

    text = out / "en.txt"
    with open(text, "w", encoding="utf-8") as file:
        for paragraph in sorted(paragraphs(data), key=lambda line: line[::-1]):  # mixes the three sources
            if len(words := WORD.findall(paragraph.lower())) > 3:
                print(*words, file=file)
    # One worker keeps the result repeatable.
    model = Word2Vec(
        corpus_file=str(text),
        sg=1,
        vector_size=96,
        window=5,
        sample=5e-5,
        min_count=5,
        epochs=5,
        workers=1,
    )
    kept = [word for word in model.wv.index_to_key if not word.isdigit()][:VECTOR_WORDS]
    model.wv.vectors_for_all(kept).save_word2vec_format(str(out / "en.vectors.txt"))


if __name__ == "__main__":
    data, out, *steps = sys.argv[1:]
    Path(out).mkdir(parents=True, exist_ok=True)
    if steps != ["english"]:
        write_frequencies(Path(out))
    if steps != ["frequencies"]:
        write_english(Path(data), Path(out))
