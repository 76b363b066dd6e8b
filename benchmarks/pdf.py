"""PDF reading against `pdftotext`: the share of its five-word runs that termhood has too, and CPU time.

    cargo build --release --example show
    python benchmarks/pdf.py target/release/examples/show FILE.pdf...

`--peers` adds the engines pdf-oxide and pypdfium2, which must be installed with pip.

A run is five words in a row in pdftotext's output. Three shares are given:

    all    of the runs in its paragraphs
    prose  the same, without entries that have dot leaders and lines that recur at a page's top or
           bottom, which termhood removes on purpose
    lines  of the runs inside single lines of that prose, so that the order of a table's cells does not count
"""

from __future__ import annotations

import argparse
import re
import resource
import subprocess
import sys
import unicodedata
from collections import Counter
from pathlib import Path

RUN = 5
REPEATS = 3
MARGIN_LINES = 3
PEERS = {
    "pdf-oxide": "import pdf_oxide as p; d=p.PdfDocument(f); t=map(d.extract_text, range(d.page_count()))",
    "pdfium": "import pypdfium2 as p; t = (g.get_textpage().get_text_range() for g in p.PdfDocument(f))",
}

Run = tuple[str, ...]


def timed(command: list[str], repeats: int = REPEATS) -> tuple[str, float]:
    """What a command prints, and its least CPU time."""
    times = []
    for _ in range(repeats):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        output = subprocess.run(command, capture_output=True, check=True).stdout
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return output.decode(errors="replace"), min(times)


def words(text: str) -> list[str]:
    """Runs of letters, with words rejoined where a line ends in a hyphen, as pdftotext does."""
    joined = re.sub(r"[-\u00ad\u2010]\r?\n(?!\n)|[\u00ad\ufffe\x02]", "", text)
    return re.findall(r"[^\W\d_]+", unicodedata.normalize("NFKC", joined).lower())


def runs(text: str) -> list[Run]:
    found = words(text)
    return [tuple(found[at : at + RUN]) for at in range(len(found) - RUN + 1)]


def prose(text: str) -> str:
    pages = [page.split("\n") for page in text.split("\f")]
    margins = [[line for line in page if line.strip()] for page in pages]
    recurring = Counter(
        key
        for page in margins
        for key in {tuple(words(line)) for line in page[:MARGIN_LINES] + page[-MARGIN_LINES:]}
    )

    def is_prose(line: str, page: list[str]) -> bool:
        is_in_margin = line in page[:MARGIN_LINES] or line in page[-MARGIN_LINES:]
        return not re.search(r"(\. ?){4}", line) and not (is_in_margin and recurring[tuple(words(line))] >= 3)

    return "\n\n".join(
        "\n".join(line if is_prose(line, filled) else "" for line in page)
        for page, filled in zip(pages, margins, strict=True)
    )


def share(reference: str, text: str, boundary: str = r"\n\n|\f") -> float:
    own = set(runs(text))
    wanted = [run for paragraph in re.split(boundary, reference) for run in runs(paragraph)]
    return sum(run in own for run in wanted) / len(wanted)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("show")
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--peers", action="store_true")
    options = parser.parse_args()
    print("file\tengine\tall\tprose\tlines\tseconds\tof pdftotext's")
    for file in options.files:
        reference, reference_time = timed(["pdftotext", str(file), "-"])
        body = prose(reference)
        results = {"termhood": timed([options.show, "documents", str(file)])}
        for name, code in PEERS.items() if options.peers else ():
            program = f"import sys; f = sys.argv[1]; {code}; print('\\n\\n'.join(t))"
            results[name] = timed([sys.executable, "-c", program, str(file)], repeats=1)
        for name, (text, time) in results.items():
            shares = share(reference, text), share(body, text), share(body, text, r"\n|\f")
            figures = [*(f"{figure:.3f}" for figure in shares), f"{time:.2f}", f"{time / reference_time:.2f}"]
            print(file.name, name, *figures, sep="\t")


if __name__ == "__main__":
    main()
