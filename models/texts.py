"""Write out the texts that the samples of models/samples were drawn from.

texts.py DATA fetches Debian's manuals into DATA/debian, with apt, and writes DATA/samples/NAME/*.txt.
"""

import gzip
import html
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

SAMPLES = Path(__file__).parent / "samples"
# About 50,000 words, a common size for the documents of one job.
MOST_BYTES = 330_000
PARAGRAPH = re.compile(r"<(p|para|title|h\d)\b[^>]*>(.*?)</\1\s*>|<div class=\"para\">(.*?)</div>", re.DOTALL)
ENGLISH = re.compile(r"\b(the|and|with|this|you|are|that)\b", re.IGNORECASE)


@cache
def articles(data: Path) -> dict[str, str]:
    found = {}
    for path in (data / "wikipedia").glob("A?/*"):
        for article in path.read_text(encoding="utf-8").split('<doc id="')[1:]:
            text = re.sub("<[^>]*>|formula_", "", article.split("\n", 1)[1])
            found[article.split('"')[0]] = text.replace("\n", "\n\n")
    return found


def plain(path: Path) -> str:
    text = (gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()).decode()
    if path.suffix == ".conllu":
        return "\n\n".join(re.findall("^# text = (.*)", text, re.MULTILINE))
    if path.suffix not in (".html", ".docbook"):
        return text
    paragraphs = (html.unescape(re.sub("<[^>]*>", "", a or b)) for _, a, b in PARAGRAPH.findall(text))
    return "\n\n".join(" ".join(re.sub(r"&([\w-]+);", r"\1", words).split()) for words in paragraphs)


def fetch(package: str, folder: Path) -> None:
    if not (folder / package).exists():
        folder.mkdir(exist_ok=True)
        subprocess.run(["apt-get", "download", package], cwd=folder, check=True)
        subprocess.run(
            ["dpkg-deb", "--extract", *folder.glob(f"{package}_*.deb"), folder / package], check=True
        )


def documents(data: Path, source: str, names: list[str]) -> Iterator[str]:
    if source == "wikipedia":
        yield from (articles(data)[name] for name in names)
    elif source == "elife":
        with open(data / "elife/elife.jsonl", encoding="utf-8") as lines:
            yield from (
                row["text"].replace("\n", "\n\n") for row in map(json.loads, lines) if row["id"] in names
            )
    else:
        for pattern in names:
            if pattern.startswith("debian/"):
                fetch(pattern.split("/")[1], data / "debian")
            yield from map(plain, sorted(data.glob(pattern)))


def write(data: Path, sample: Path) -> None:
    language, texts = (line.split()[1:] for line in sample.read_text(encoding="utf-8").split("\n")[:2])
    folder, room = data / "samples" / sample.stem, MOST_BYTES
    folder.mkdir(parents=True, exist_ok=True)
    for number, text in enumerate(documents(data, texts[0].rstrip(":"), texts[1:])):
        # Translations leave some paragraphs in English.
        kept = [part for part in text.split("\n\n") if language[1] == "en" or not ENGLISH.search(part)]
        written = "\n\n".join(kept).encode()[:room].decode(errors="ignore")
        if written.strip():
            (folder / f"{number:03}.txt").write_text(written, encoding="utf-8")
        room -= len(written.encode())


if __name__ == "__main__":
    for sample in sorted(SAMPLES.glob("*.txt")):
        write(Path(sys.argv[1]), sample)
