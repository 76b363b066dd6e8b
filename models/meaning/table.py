"""Fit the meaning table to the teacher's vectors.

table.py WORK reads what teacher.py wrote there. It writes the rows into packs/, the keys into WORK/keys.tsv
for `meaning-index`, and the fixture of the crate's tests.

A common word has a row of its own, which is the teacher's vector. Any other word is the sum of its pieces:
long words that it is compounded of, and the teacher's own pieces, whose rows are fitted by least squares.
"""

import json
import math
import random
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import sparse
from teacher import SPACED, UNSPACED, fold, teachers_pieces
from tokenizers import Tokenizer, models

ROOT = Path(__file__).resolve().parents[2]
DIMENSIONS = 128
# Rows take 65 bytes. The first pack also holds the index, and a published crate must stay under 10 MB.
ROWS = 240_000
ROWS_IN_FIRST_PACK = 88_000
START, WHOLE = "▁", "="
# A shorter word at the start of another (cat, catalyst) seldom means there what it means alone.
SHORTEST_PART = 5
COMPOUNDING = {"de", "nl", "sv", "en"}
RAREST_LAST_PART = 5e-7
# Costs are tenths of a natural logarithm. No word costs more than the teacher's rarest pieces, and a little
# more inside a compound.
COST_UNIT, DEAREST_WORD, INSIDE_COMPOUND = 10, 140, 10
# A word with this share of some language's text weighs half (Arora, Liang and Ma's smooth inverse frequency).
HALF_WEIGHT_SHARE = 7e-4
# Between none (0) and full whitening (1), so that a few strong directions do not decide every likeness.
WHITENING = 0.5
RIDGE = 0.5

Words = dict[str, dict[str, float]]


@dataclass(frozen=True)
class Piece:
    cost: int
    # The word whose vector it has, or None if its row is fitted.
    word: str | None = None


def targets(teacher: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """The teacher's vectors along their main axes, of at most unit length."""
    vectors = teacher.astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    weights = (shares**0.5 / (shares**0.5).sum()).astype(np.float32)
    vectors -= weights @ vectors
    variances, axes = np.linalg.eigh((vectors.T * weights) @ vectors)
    variances, axes = variances[::-1][:DIMENSIONS], axes[:, ::-1][:, :DIMENSIONS]
    vectors = vectors @ (axes * variances ** (-WHITENING / 2))
    # A word that the teacher makes nothing of lies near the centre, and stays short.
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors / np.maximum(lengths, np.median(lengths))


def folded_pieces() -> dict[str, Piece]:
    """The teacher's pieces, with those that differ only in case taken together."""
    probabilities: dict[str, float] = defaultdict(float)
    for piece, score in teachers_pieces():
        letters = fold(piece.removeprefix(START))
        if UNSPACED.fullmatch(letters) and letters.isalpha():
            probabilities[letters] += math.exp(score)
        elif SPACED.fullmatch(letters):
            probabilities[fold(piece)] += math.exp(score)
    return {piece: Piece(round(-COST_UNIT * math.log(share))) for piece, share in probabilities.items()}


def with_words(base: dict[str, Piece], words: Words) -> dict[str, Piece]:
    pieces = dict(base)
    for word, shares in words.items():
        cost = min(round(-COST_UNIT * math.log(max(shares.values()))), DEAREST_WORD)
        if not UNSPACED.match(word) and len(word) < SHORTEST_PART:
            pieces[WHOLE + word] = Piece(0, word)
            continue
        key = marked(word)
        pieces[key] = Piece(min(cost, base.get(key, Piece(cost)).cost), word)
        if any(shares.get(language, 0) >= RAREST_LAST_PART for language in COMPOUNDING):
            pieces.setdefault(word, Piece(cost + INSIDE_COMPOUND, word))
    return pieces


def marked(word: str) -> str:
    return word if UNSPACED.match(word) else START + word


def split_as_unknown(word: str, pieces: dict[str, Piece]) -> list[str]:
    """The cheapest pieces of a word, were it not in the table itself."""
    text = marked(word)
    best: list[tuple[float, list[str]]] = [(0, [])] + [(math.inf, [])] * len(text)
    for end in range(1, len(text) + 1):
        for start in range(end):
            piece = pieces.get(text[start:end])
            if piece and piece.word != word and best[start][0] + piece.cost < best[end][0]:
                best[end] = (best[start][0] + piece.cost, [*best[start][1], text[start:end]])
    return best[-1][1]


def solve(design: sparse.csr_matrix, wanted: np.ndarray) -> np.ndarray:
    """Ridge regression for all columns at once, by conjugate gradients scaled by the diagonal."""
    gram = (design.T @ design + RIDGE * sparse.identity(design.shape[1], np.float32)).tocsr()
    diagonal = gram.diagonal()[:, None]
    residual = design.T @ wanted
    solution, direction = np.zeros_like(residual), residual / diagonal
    size = (residual * direction).sum(0)
    for _ in range(25):
        image = gram @ direction
        step = size / (direction * image).sum(0)
        solution += step * direction
        residual -= step * image
        size, before = (residual * residual / diagonal).sum(0), size
        direction = residual / diagonal + size / before * direction
    return solution


def fit(
    words: Words, vectors: np.ndarray, pieces: dict[str, Piece]
) -> tuple[dict[str, np.ndarray], np.ndarray]:
    """The rows of the fitted pieces, and the squared error for each word when it is made of its pieces."""
    places = {word: place for place, word in enumerate(words)}
    columns: dict[str, int] = {}
    given, free = [], []
    for place, word in enumerate(words):
        for key in split_as_unknown(word, pieces):
            if part := pieces[key].word:
                given.append((place, places[part]))
            else:
                free.append((place, columns.setdefault(key, len(columns))))

    def matrix(cells: list[tuple[int, int]], width: int) -> sparse.csr_matrix:
        return sparse.csr_matrix((np.ones(len(cells), np.float32), np.array(cells).T), (len(words), width))

    parts, design = matrix(given, len(words)), matrix(free, len(columns))
    # A compound of n words is about the square root of n times as long as each.
    wanted = vectors * np.sqrt(np.maximum(parts.sum(1).A, 1)) - parts @ vectors
    rows = solve(design, wanted)
    made = parts @ vectors + design @ rows
    made /= np.maximum(np.linalg.norm(made, axis=1, keepdims=True), 1)
    return dict(zip(columns, rows, strict=True)), ((made - vectors) ** 2).sum(1)


def quantise(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The step of each dimension, and the rows: a byte for their scale, then four bits for each value."""
    spreads = rows.std(0) / rows.std()
    values = rows / spreads
    # The best of 16 even levels for a normal distribution are 0.335 deviations apart (Max, 1960).
    steps = 0.335 * np.sqrt((values**2).mean(1, keepdims=True))
    unit = np.quantile(steps, 0.9999) / 255
    scales = np.clip(np.round(steps / unit), 1, 255)
    codes = np.clip(np.round(values / (scales * unit) + 7.5), 0, 15).astype(np.uint8)
    packed = codes[:, : DIMENSIONS // 2] | codes[:, DIMENSIONS // 2 :] << 4
    return (spreads * unit).astype("<f4"), np.hstack([scales.astype(np.uint8), packed])


def write_fixture(words: Words, pieces: dict[str, Piece]) -> None:
    """Words and made-up compounds, as the teacher's tokenizer splits them into the table's pieces."""
    vocabulary = [(key, -float(piece.cost)) for key, piece in pieces.items() if not key.startswith(WHOLE)]
    tokenizer = Tokenizer(models.Unigram([("<unk>", -255.0), *vocabulary], unk_id=0))
    chance, lines = random.Random(0), []
    for language in sorted({language for shares in words.values() for language in shares}):
        own = [word for word, shares in words.items() if language in shares]
        own = [word for word in own if bool(UNSPACED.match(word)) == (language in ("zh", "ja"))]
        for word in ("".join(chance.sample(own, count)) for count in [1, 2, 3] * 15):
            lines.append(" ".join(tokenizer.encode(marked(word)).tokens) + "\n")
    (ROOT / "crates/meaning/tests/splits.txt").write_text("".join(lines), encoding="utf-8")


def main(work: Path) -> None:
    words: Words = json.loads((work / "words.json").read_text(encoding="utf-8"))
    shares = np.array([max(own.values()) for own in words.values()])
    vectors, base = targets(np.load(work / "teacher.npy"), shares), folded_pieces()
    listed = list(words)

    # A row goes to the words that are common and that their pieces tell least about.
    worth = shares**0.5 * fit(words, vectors, with_words(base, words))[1]
    worth[[len(word) == 1 or shares[place] > 2e-5 for place, word in enumerate(listed)]] = math.inf
    order = np.argsort(-worth, kind="stable")
    pieces = with_words(base, {listed[place]: words[listed[place]] for place in order[: ROWS - 30_000]})
    fitted, errors = fit(words, vectors, pieces)
    fitted = dict(sorted(fitted.items(), key=lambda item: pieces[item[0]].cost)[:30_000])
    kept = sorted(order[: ROWS - 30_000], key=lambda place: -shares[place])
    print(
        f"{len(kept)} words, {len(fitted)} pieces; error of the rest {errors[order[len(kept) :]].mean():.3f}"
    )

    # Common rows lie together, so a run touches fewer pages.
    weights = HALF_WEIGHT_SHARE / (HALF_WEIGHT_SHARE + shares[kept, None])
    steps, rows = quantise(np.vstack([np.array(list(fitted.values())), vectors[kept] * weights]))
    (ROOT / "packs/meaning-1/steps.bin").write_bytes(steps.tobytes())
    (ROOT / "packs/meaning-1/rows.bin").write_bytes(rows[:ROWS_IN_FIRST_PACK].tobytes())
    (ROOT / "packs/meaning-2/rows.bin").write_bytes(rows[ROWS_IN_FIRST_PACK:].tobytes())

    row_of_piece = {key: row for row, key in enumerate(fitted)}
    row_of_word = {listed[place]: row for row, place in enumerate(kept, len(fitted))}
    pieces = {key: piece for key, piece in pieces.items() if piece.word or key in fitted}
    with open(work / "keys.tsv", "w", encoding="utf-8") as keys:
        for key, piece in sorted(pieces.items()):
            print(
                key,
                row_of_word[piece.word] if piece.word else row_of_piece[key],
                piece.cost,
                sep="\t",
                file=keys,
            )
    write_fixture(words, pieces)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
