"""Every way of giving documents, and what is said of a wrong one."""

import sqlite3
from pathlib import Path

import pandas
import polars
import pytest

import termhood


def cursor(texts):
    """Works only on the thread that made it."""
    database = sqlite3.connect(":memory:")
    database.execute("create table texts (text)")
    database.executemany("insert into texts values (?)", [(text,) for text in texts])
    return database.execute("select rowid, text from texts")


SOURCES = {
    "paths": lambda texts: Path("docs").iterdir(),
    "list": list,
    "generator": lambda texts: (text for text in texts),
    "mapping": lambda texts: dict(enumerate(texts)),
    "cursor": cursor,
    "pandas": lambda texts: pandas.Series([None, *texts]),
    "nullable pandas": lambda texts: pandas.Series([None, *texts], dtype="string"),
    "polars": lambda texts: polars.Series([*texts, None]),
}


@pytest.mark.parametrize("kind", SOURCES)
def test_any_source_gives_the_same_terms(kind, docs, texts):
    assert list(termhood.extract(SOURCES[kind](texts), all=True)) == list(termhood.extract(docs, all=True))


def test_a_long_stream_is_read_whole_on_one_thread(texts):
    corpus = termhood.Corpus(cursor(texts * 2000), threads=1, tagged=False)
    assert corpus.tokens == 2000 * termhood.Corpus(texts).tokens


def test_spacy_gives_the_tokens_tags_and_language():
    spacy = pytest.importorskip("spacy")
    words = ["Ο", "ηλιακός", "συλλέκτης", "θερμαίνει", "νερό", "\n\n", "Πηγή", "🙂", "."]
    tags = ["DET", "ADJ", "NOUN", "VERB", "NOUN", "SPACE", "NOUN", "SYM", "PUNCT"]
    document = spacy.tokens.Doc(spacy.blank("el").vocab, words=words, pos=tags)
    corpus = termhood.Corpus([("greek", document)])
    assert (corpus.lang, corpus.tokens) == ("el", 8)
    terms = termhood.extract(corpus, patterns=["ADJ* NOUN+"], all=True)
    assert {row.term.lower() for row in terms} == {"ηλιακός συλλέκτης", "συλλέκτης", "νερό", "πηγή"}
    [found] = termhood.concordance(corpus, "νερό")
    assert (found.document, found.offset) == ("greek", document.text.encode().index("νερό".encode()))
    assert termhood.concordance(document[2:5], "νερό")[0].left == "συλλέκτης θερμαίνει"


def test_untagged_spacy_documents_get_termhoods_tags(texts):
    nlp = pytest.importorskip("spacy").blank("en")
    nlp.add_pipe("sentencizer")
    assert list(termhood.extract(nlp.pipe(texts))) == list(termhood.extract(texts))


def test_notices_go_to_the_log(docs, caplog):
    Path("docs/broken.pdf").write_bytes(b"%PDF-1.4 and no more")
    termhood.Corpus(docs)
    assert any(record.name == "termhood" and "broken.pdf" in record.getMessage() for record in caplog.records)
    with pytest.raises(termhood.ReadError, match="broken.pdf"):
        termhood.Corpus(docs, strict=True)


def closed(docs):
    with termhood.Corpus(docs) as corpus:
        return corpus


def failing():
    yield from ["Some text."] * 20_000
    raise ZeroDivisionError("from the iterator")


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: termhood.extract("nowhere"), FileNotFoundError, "nowhere"),
        (lambda: termhood.extract("A text.\nMore."), termhood.SettingError, "in a list"),
        (lambda: termhood.extract(["docs/1.txt", "docs/2.txt"]), termhood.SettingError, "pathlib.Path"),
        (lambda: termhood.extract(["docs/1.txt", "docs/*.PDF"]), termhood.SettingError, "pathlib.Path"),
        (lambda: termhood.extract("docs").save("docs/1.txt"), termhood.SettingError, "like a document"),
        (lambda: termhood.extract("docs", column="text"), TypeError, "termhood.Corpus"),
        (lambda: termhood.extract(pandas.DataFrame({"text": ["a pump"]})), TypeError, "one column"),
        (lambda: termhood.extract(polars.DataFrame({"text": ["a pump"]})), TypeError, "one column"),
        (lambda: termhood.extract(["a pump", b"bytes"]), TypeError, "item 2"),
        (lambda: termhood.extract([]), termhood.EmptyCorpusError, "no text"),
        (lambda: termhood.extract(failing()), ZeroDivisionError, "from the iterator"),
        (lambda: termhood.extract("docs", measure="best"), termhood.SettingError, "c-value"),
        (lambda: termhood.extract("docs", top=-1), termhood.SettingError, "`top`"),
        (lambda: termhood.extract("docs", language="en"), TypeError, "language"),
        (lambda: termhood.extract("docs", terms=["a"], min_frequency=2), termhood.SettingError, "leave out"),
        (lambda: termhood.extract(termhood.Corpus("docs"), lang="fr"), termhood.SettingError, "read as `en`"),
        (lambda: termhood.extract(closed("docs")), termhood.SettingError, "closed"),
        (lambda: termhood.extract("docs").save("terms.doc"), termhood.SettingError, "xlsx"),
        (lambda: termhood.extract("docs").save("nowhere/terms.tsv"), termhood.WriteError, "nowhere"),
        (lambda: termhood.classify("docs", {"part": ["gear box"]}), TypeError, "category of `part`"),
        (lambda: termhood.classify("docs", "seeds.tsv", category="gas"), termhood.ExamplesError, "metal"),
        (lambda: termhood.similar("docs", "zeppelin"), termhood.ExamplesError, "zeppelin"),
        (lambda: termhood.LanguageModel.open("seeds.tsv"), termhood.ReadError, "ARPA"),
        (lambda: termhood.LanguageModel.open("none.lm"), termhood.MissingFileError, "none.lm"),
    ],
)
def test_mistakes_raise_typed_errors(call, error, words, docs):
    with pytest.raises(error, match=words):
        call()
