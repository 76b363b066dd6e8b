"""Ask the teacher, a multilingual sentence encoder, what each common word of the table's languages means.

teacher.py WORK writes WORK/words.json and WORK/teacher.npy, a row for each word.
"""

import json
import re
import sys
import unicodedata
from collections import defaultdict
from pathlib import Path

import numpy as np
import wordfreq
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

TEACHER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# More for the languages that inflect or compound more. Past these the teacher only guesses from pieces.
WORDS = {
    "en": 90_000,
    "de": 65_000,
    "nl": 50_000,
    "fr": 45_000,
    "ru": 45_000,
    "es": 36_000,
    "sv": 36_000,
    "pt": 28_000,
    "it": 28_000,
    "zh": 28_000,
    "ja": 24_000,
}
# Kana and Han characters. `crates/meaning/src/words.rs` has the same ranges.
UNSPACED = re.compile("[\u3005\u3040-\u30ff\u3400-\u9fff]+")
SPACED = re.compile("[a-zà-öø-ſα-ωа-яё]+")
LONGEST_WORD = 30
TOKENS_IN_A_BATCH = 768


def fold(text: str) -> str:
    """The spelling that the table knows a word by."""
    return unicodedata.normalize("NFKC", text).lower().replace("ß", "ss").replace("ς", "σ")


def teachers_pieces() -> list[tuple[str, float]]:
    """The teacher's subword pieces, each with its log probability."""
    described = json.loads(Path(hf_hub_download(TEACHER, "tokenizer.json")).read_text(encoding="utf-8"))
    return [(piece, score) for piece, score in described["model"]["vocab"]]


def common_words() -> dict[str, dict[str, float]]:
    """Each word's share of the text of each language that uses it."""
    words: dict[str, dict[str, float]] = defaultdict(dict)
    for language, count in WORDS.items():
        for word, share in list(wordfreq.get_frequency_dict(language, "best").items())[:count]:
            if len(word) <= LONGEST_WORD and (SPACED.fullmatch(word) or UNSPACED.fullmatch(word)):
                words[fold(word)].setdefault(language, share)
    # Every character has a meaning of its own, traditional ones too.
    for piece, _ in teachers_pieces():
        if len(piece) == 1 and UNSPACED.fullmatch(piece) and piece.isalpha():
            words[fold(piece)].setdefault("zh", 1e-8)
    return words


def tokenise(words: dict[str, dict[str, float]]) -> list[list[int]]:
    """The lists are in lower case, but the teacher knows a German noun by its capital."""
    tokenizer = Tokenizer.from_file(hf_hub_download(TEACHER, "tokenizer.json"))
    tokenizer.no_padding()

    def ids(word: str, shares: dict[str, float]) -> list[int]:
        german = max(shares, key=shares.__getitem__) == "de"
        spellings = [word.capitalize(), word] if german else [word]
        return min((list(tokenizer.encode(spelling).ids) for spelling in spellings), key=len)

    return [ids(word, shares) for word, shares in words.items()]


def encode(sequences: list[list[int]]) -> np.ndarray:
    import torch
    import transformers

    model = transformers.AutoModel.from_pretrained(TEACHER, attn_implementation="eager", dtype=torch.bfloat16)
    vectors = np.zeros((len(sequences), model.config.hidden_size), np.float16)
    # Words of one length need no padding.
    by_length = defaultdict(list)
    for place, sequence in enumerate(sequences):
        by_length[len(sequence)].append(place)
    with torch.inference_mode():
        for length, places in sorted(by_length.items()):
            print(f"{len(places)} words of {length} tokens", flush=True)
            step = TOKENS_IN_A_BATCH // length
            for batch in (places[start : start + step] for start in range(0, len(places), step)):
                states = model(torch.tensor([sequences[place] for place in batch])).last_hidden_state
                vectors[batch] = states.float().mean(1).numpy()
    return vectors


def main(work: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    words = common_words()
    (work / "words.json").write_text(json.dumps(words), encoding="utf-8")
    sequences = tokenise(words)
    print(f"{len(words)} words, {sum(map(len, sequences))} tokens", flush=True)
    np.save(work / "teacher.npy", encode(sequences))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
