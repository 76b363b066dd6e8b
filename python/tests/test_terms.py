"""The package gives what the command gives."""

from pathlib import Path

import pytest

import termhood

KNN = termhood.Knn(
    window=2, direction="left", ordered=True, k=3, metric="euclidean", dimensions=64, random_seed=5
)
KNN_FLAGS = "--window 2 --direction left --ordered --k 3 --metric euclidean --dimensions 64 --random-seed 5"
JOBS = {
    "extract": lambda docs: termhood.extract(docs),
    "extract --all --explain --examples": lambda docs: termhood.extract(
        docs, all=True, explain=True, examples=True
    ),
    "extract --measure c-value --top 3": lambda docs: termhood.extract(docs, measure="c-value", top=3),
    "extract --terms seeds.tsv": lambda docs: termhood.extract(docs, terms="seeds.tsv"),
    "extract --all --exclude seeds.tsv --min-frequency 20 --pattern NOUN+": lambda docs: termhood.extract(
        docs, all=True, exclude="seeds.tsv", min_frequency=20, patterns=["NOUN+"]
    ),
    "classify --seeds seeds.tsv": lambda docs: termhood.classify(docs, "seeds.tsv"),
    "classify --seeds seeds.tsv --method knn": lambda docs: termhood.classify(
        docs, "seeds.tsv", method="knn"
    ),
    f"classify --seeds seeds.tsv --all {KNN_FLAGS}": lambda docs: termhood.classify(
        docs, "seeds.tsv", all=True, method=KNN
    ),
    "classify --seeds seeds.tsv --category metal --background docs/0.txt": lambda docs: termhood.classify(
        docs, "seeds.tsv", category="metal", background="docs/0.txt"
    ),
    "similar --term furnace --top 4": lambda docs: termhood.similar(docs, "furnace", top=4),
    "suggest --top 4": lambda docs: termhood.suggest(docs, top=4),
    "concordance --term furnace --width 9": lambda docs: termhood.concordance(docs, "furnace", width=9),
}


@pytest.mark.parametrize("line", JOBS)
def test_each_job_matches_the_command(line, docs, command):
    table = JOBS[line](docs)
    table.save("out.tsv")
    expected = command(*line.split(), docs)
    assert Path("out.tsv").read_bytes() == expected

    header, *rows = (row.split("\t") for row in expected.decode().splitlines())
    assert table.columns == header
    assert len(table) == len(rows) > 0
    for row, cells in zip(table, rows, strict=True):
        for name, cell in zip(header, cells, strict=True):
            value = getattr(row, name)
            if isinstance(value, float):
                assert value == pytest.approx(float(cell), rel=1e-3, abs=1e-6)
            else:
                assert cell == (
                    " | ".join(value) if name == "variants" else "" if value is None else str(value)
                )


@pytest.mark.parametrize("extension", ["csv", "xlsx", "jsonl", "parquet", "tbx", "tbx3", "ttl", "vec"])
def test_every_format_matches_the_command(extension, docs, seeds, command):
    termhood.classify(docs, seeds).save(f"ours.{extension}")
    command("classify", docs, "--seeds", "seeds.tsv", "-o", f"theirs.{extension}")
    assert Path(f"ours.{extension}").read_bytes() == Path(f"theirs.{extension}").read_bytes()


def test_unseen_terms_get_their_categories(texts, seeds):
    result = termhood.classify(texts, seeds.items(), terms=["gear box", "nickel alloy"], method="knn")
    assert {row.term: row.category for row in result} == {"gear box": "part", "nickel alloy": "metal"}
    assert result.seed_quality["metal"].seeds == 2


def test_frames_hold_the_rows(texts, seeds):
    table = termhood.classify(texts, seeds, all=True)
    rows = [{name: getattr(row, name) for name in table.columns} for row in table]
    assert table.to_pandas()[["term", "score", "variants"]].values.tolist() == [
        [row.term, row.score, row.variants] for row in table
    ]
    assert table.to_polars().to_dicts() == [row | {"variants": list(row["variants"])} for row in rows]
    empty = termhood.extract(texts, top=0)
    assert list(empty.to_pandas().columns) == empty.to_polars().columns == empty.columns
    assert table[-2:] == list(table)[-2:]


def test_tables_show_text_as_text():
    table = termhood.concordance(["A <b>pump</b> & a \x1b[31m valve."] * 30, "pump", lang="en")
    page = table._repr_html_()
    assert "&lt;b&gt;" in page and "<b>" not in page and page.count("<tr>") == 21
    assert repr(table).endswith("(the first 20 of 30 rows)") and "\x1b" not in repr(table)


@pytest.mark.parametrize(
    ("unit", "flags"), [("lemmas", []), ("forms", ["--forms"]), ("tokenised", ["--tokenised"])]
)
def test_language_models_match_the_command(unit, flags, docs, texts, command):
    command("lm", "train", docs, "--order", 2, *flags, "-o", "theirs.arpa")
    model = termhood.LanguageModel.train(docs, order=2, unit=unit)
    model.save("ours.arpa")
    assert Path("ours.arpa").read_bytes() == Path("theirs.arpa").read_bytes()
    assert termhood.LanguageModel.train(texts, order=2, unit=unit).ngram_counts == model.ngram_counts

    lines = ["They melt cast iron", "iron cast melt They"]
    Path("lines.txt").write_text("\n".join(lines))
    model.save("ours.lm")
    scores = termhood.LanguageModel.open("ours.lm").score(lines)
    scores.save("scores.tsv")
    assert Path("scores.tsv").read_bytes() == command("lm", "score", "theirs.arpa", "lines.txt")
    assert scores[0].log10 > scores[1].log10


def test_a_reference_model_changes_what_stands_out(texts):
    def best(general):
        reference = termhood.LanguageModel.train([general] * 20, lang="en")
        return termhood.extract(texts, measure="weirdness", terms=["steel", "turbine"], reference=reference)[
            0
        ].term

    assert (best("The steel is here."), best("The turbine is here.")) == ("turbine", "steel")
