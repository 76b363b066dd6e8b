"""Prints the figures of docs/languages.md for Spanish, Russian and Chinese, and each language's speed.

    languages.py [GUIDE]

GUIDE is the folder of Debian's `installation-guide-amd64`, which has one text in every language.
"""

import html
import re
import sys
import tempfile
from pathlib import Path

from common import DATA, TERMHOOD, score, termhood
from speed import in_turn

FOLDERS = {code: code for code in ["en", "de", "fr", "nl", "es", "sv", "pt", "it", "ru", "ja"]} | {
    "zh": "zh_CN"
}
# The guide is repeated up to this many bytes, so that starting up is not all that is timed.
SIZE = 4_000_000


def text_of(guide: Path) -> str:
    pages = (page.read_text(encoding="utf-8") for page in sorted(guide.glob("*.html")))
    text = "\n\n".join(html.unescape(re.sub("<[^>]*>", "", page)) for page in pages)
    encoded = re.sub("[ \t]+", " ", text).encode()
    return (encoded * (SIZE // len(encoded) + 1))[:SIZE].decode(errors="ignore")


def speed(guides: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for code, folder in FOLDERS.items():
            Path(scratch, f"{code}.txt").write_text(text_of(guides / folder), encoding="utf-8")
        commands = [
            [TERMHOOD, "--quiet", "extract", f"{scratch}/{code}.txt", "--lang", code] for code in FOLDERS
        ]
        runs = in_turn([*commands], repeats=3)
    for code, run in zip(FOLDERS, runs, strict=True):
        assert "Debian" in run.output, code
        print(f"{code} {run}, {run.cpu / runs[0].cpu:.2f} times English")


def main() -> None:
    for name in ["e3c-es", "ruserrc-ru", "cmeee-zh"]:
        folder = DATA / "more-sets" / name
        figures = score(termhood("extract", folder / "docs", "--all"), folder)
        print(f"{name:11} recall {figures['recall']:.3f} ap {figures['ap']:.3f}", flush=True)
    for guides in sys.argv[1:]:
        speed(Path(guides))


if __name__ == "__main__":
    main()
