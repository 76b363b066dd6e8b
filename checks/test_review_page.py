"""The page in Chromium and Firefox. Needs both with their drivers on PATH, and selenium and openpyxl."""

import signal
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest
from browser import Page, labelled, launch, until
from common import ROOT, termhood
from review import Client, serve
from selenium.webdriver import Keys

MARKUP = '<img src="x" onerror="document.title=1">'
SEEDS = "term,decision,category\nmash tun,yes,vessel\nkettle,yes,vessel\nyeast,yes,organism\n"


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request, tmp_path_factory):
    downloads = tmp_path_factory.mktemp("downloads")
    with launch(request.param, downloads) as driver:
        driver.set_window_size(1400, 1000)
        yield driver, downloads


@pytest.fixture
def project(tmp_path: Path) -> Path:
    termhood("add", tmp_path / "brewing", ROOT / "examples/brewing")
    return tmp_path / "brewing"


@pytest.fixture
def client(project: Path) -> Iterator[Client]:
    """The server, and with it a second reviewer."""
    with serve(project) as client:
        yield client


@pytest.fixture
def page(browser, client: Client) -> Iterator[Page]:
    page = Page(browser[0], client.url, browser[1])
    yield page
    assert page.run("return faults") == []


def card(client: Client, term: str):
    return client.ask("details", term=term, lines=0)["card"]


def entries(page: Page) -> dict[str, list[str]]:
    """Each exported entry's texts, by its first term."""
    found = ElementTree.parse(page.download()).iter("termEntry")
    return {entry.findtext(".//term", ""): list(entry.itertext()) for entry in found}


def write(folder: Path, name: str, text: str) -> Path:
    (folder / name).write_text(text)
    return folder / name


def stop(client: Client) -> None:
    client.process.kill()
    client.process.wait()


def test_from_documents_through_decisions_to_a_term_base(page: Page, tmp_path: Path) -> None:
    first = page.judge("a")
    page.judge("r")
    page.judge("s")
    mistake = page.judge("a")
    page.press("u")
    page.expect("#term", mistake)
    page.judge("r")
    page.press("d", "A thing that brewers use.", Keys.ENTER, "c", "equipment")
    defined = page.judge(Keys.ENTER)
    page.find("#chips .chip")
    numbered = page.judge("1")

    text = f"The brewer wrote {MARKUP} on the hop cannon. A hop cannon is cleaned after each use."
    page.upload("#document-files", write(tmp_path, "<b>new.txt", text))
    page.expect_part("#add-result", "1 new document")
    page.close_dialog()
    page.visit("hop cannon")
    page.expect_part("#facts", "New")
    page.expect_part("#concordance", MARKUP)
    assert page.texts("#concordance cite") == ["<b>new.txt"] * 2
    page.press("h", MARKUP, Keys.ENTER)
    page.expect("#term", MARKUP)
    assert len(page.texts("img")) == 1
    page.judge("a")
    page.settle()

    page.reload()
    page.expect("#tally-accepted", "4")
    exported = entries(page)
    assert set(exported) == {first, defined, numbered, MARKUP}
    assert {"equipment", "A thing that brewers use."} <= set(exported[defined])
    assert "equipment" in exported[numbered]
    assert "A thing that brewers use." in page.download("html").read_text()


def test_text_typed_while_the_server_is_down_is_saved_once_it_is_back(page, client, project) -> None:
    term = page.text("#term")
    page.press("d", "Typed in the dark.")
    stop(client)
    page.press(Keys.ENTER)
    page.expect_part("#offline", "Not known")
    page.expect("#definition", "Typed in the dark.")
    with serve(project, port=client.port):
        page.press("a")
        page.settle()
        assert "Typed in the dark." in entries(page)[term]


def test_leaving_or_accepting_saves_and_escape_cancels(page: Page, client: Client) -> None:
    page.visit("mash tun")
    page.press("h", "mashing vessel", Keys.TAB, "lauter tun")
    page.type("#definition", "One.")
    page.press_shifted(Keys.ENTER)
    page.press("rare")
    page.type("#note", "Never mind", Keys.ESCAPE)
    page.type("#category-input", "vessel")
    page.click("#accept")
    page.settle()
    saved = card(client, "lauter tun")
    assert [saved[key] for key in ["term", "decision", "category", "definition", "note"]] == [
        *["mashing vessel", "accept", "vessel", "One.\nrare", ""]
    ]
    assert client.ask("summary")["rejected"] == 0

    term = page.text("#term")
    page.press("d", "Half a thou")
    page.reload()
    page.expect("#term", term)
    page.expect("#definition", "Half a thou")
    page.type("#merge-input", "qqq zzz", Keys.ENTER)
    page.expect_part("#toast", "not among the terms")
    page.expect("#merge-input", "qqq zzz")

    page.click("nav a", "Categories")
    page.type(labelled("Name of vessel"), "wrong", Keys.ESCAPE)
    page.expect(labelled("Name of vessel"), "vessel")
    page.type(labelled("Name of vessel"), "tank")
    page.settle()
    page.reload()
    page.expect(labelled("Name of vessel"), "tank")
    assert card(client, term)["definition"] == "Half a thou"


def test_what_another_tab_did_is_never_overruled_unseen(page: Page, client: Client) -> None:
    term = page.text("#term")
    page.press("d")
    client.ask("change", kind="define", term=term, definition="From the other tab.")
    page.click("#accept")
    page.settle()
    assert card(client, term)["definition"] == "From the other tab."

    term = page.text("#term")
    client.decide(term, True)
    page.press("r")
    page.answer("has been accepted in another tab", yes=False)
    page.settle()
    assert card(client, term)["decision"] == "accept"

    page.search("tun")
    page.click(labelled("Select mash tun"))
    page.click(labelled("Select lauter tun"))
    client.decide("lauter tun", False)
    page.click("#bulk-accept")
    page.answer("“lauter tun” has been rejected", yes=True)
    page.settle()
    assert card(client, "lauter tun")["decision"] == "accept"

    page.click("#rows .term", "mash tun")
    page.press("h", "lauter tun", Keys.ENTER)
    page.answer("is another term, which is accepted", yes=False)
    page.expect("#term", "mash tun")


def test_keys_and_clicks_act_once_and_on_what_is_shown(page: Page, client: Client) -> None:
    listed = page.texts("#upcoming .term span")
    page.press("h", "citation form", Keys.ENTER)
    page.expect("#term", "citation form")
    page.press("a", "r")
    page.settle()
    assert [card(client, term)["decision"] for term in ["citation form", listed[0]]] == ["accept", "reject"]
    client.settled()
    page.expect("#tally-accepted", "1")
    assert [page.text("#term"), *page.texts("#upcoming .term span")[:3]] == listed[1:]

    def actions() -> int:
        page.settle()
        return int(client.ask("summary")["action"])

    before = actions()
    page.double_click("#accept")
    page.double_click("#undo")
    assert actions() == before + 2
    page.press_shifted("u")
    page.expect("#tally-accepted", "2")
    held = "new KeyboardEvent('keydown', {key: 'Enter', repeat: true, bubbles: true, cancelable: true})"
    assert not page.run(f"return arguments[0].dispatchEvent({held})", page.find("#accept"))
    page.click("nav a", "All terms")
    page.type("#missed", "turbid mash")
    page.double_click("#missed-form button")
    page.expect("#rows .term", "turbid mash")
    assert actions() == before + 4
    page.click("nav a", "Categories")
    for name in ["first", "second"]:
        page.type("#new-category", name, Keys.ENTER)
        page.find(labelled(f"Remove {name}"))
    page.double_click(labelled("Remove first"))
    assert actions() == before + 7


def test_another_project_on_the_same_port_is_left_alone(page: Page, client: Client, tmp_path: Path) -> None:
    page.judge("a")
    page.settle()
    stop(client)
    with serve(ROOT / "examples/brewing", "--project", tmp_path / "other", port=client.port) as other:
        other.decide("wort", True)
        page.press("a", "u", "u")
        page.expect_part("#offline", "Another project")
        assert [other.ask("summary")[key] for key in ["action", "accepted"]] == [1, 1]


def test_a_slow_or_lost_reply_is_shown_as_such_and_no_key_is_dropped(page: Page, client: Client) -> None:
    client.process.send_signal(signal.SIGSTOP)
    judged = [page.judge(key) for key in "ara"]
    page.expect("#saving", "Saving 3 changes…")
    client.process.send_signal(signal.SIGCONT)
    page.settle()
    assert [card(client, term)["decision"] for term in judged] == ["accept", "reject", "accept"]

    page.cut("command", "reply")
    term = page.judge("a")
    page.expect_part("#offline", f"Not known whether this was saved: Accepted “{term}”")
    page.reload()
    page.expect_part("#toast", f"Saved: Accepted “{term}”")
    page.press("u")
    page.expect_part("#toast", f"Undone: Accepted “{term}”")
    assert [client.ask("summary")[key] for key in ["action", "accepted"]] == [5, 2]


def test_the_table_holds_still(page: Page, client: Client) -> None:
    def rows() -> list[str]:
        return page.texts("#rows .term")

    page.click("nav a", "All terms")
    page.choose("#show", "Undecided")
    first = until(rows)
    time.sleep(0.2)
    page.click("#choose-page")
    page.click("#bulk-accept")
    until(lambda: len(page.texts("#rows .badge.accept")) == 100)
    client.settled()
    assert (rows(), page.text("#chosen")) == (first, "100 selected")
    page.type("#bulk-category", "brewing", Keys.ENTER)
    page.expect("#rows td", "brewing")

    page.click("#choose-none")
    page.click("#rows tr:nth-child(99) input")
    page.click("#next")
    page.expect_part("#range", "101 to 200")
    assert len(set(first + rows())) == 200
    page.shift_click("#rows tr:nth-child(2) input")
    page.expect("#chosen", "4 selected, 2 of them on other pages")
    page.type("#search", "e")
    page.expect_part("#range", "1 to 100")
    page.shift_click("#rows tr:nth-child(5) input")
    page.expect("#chosen", "1 selected")

    page.click("#next")
    page.expect_part("#range", "101 to")
    page.reload()
    page.expect_part("#range", "101 to")
    page.expect("#search", "e")


def test_suggestions_appear_and_are_taken_as_shown(page: Page, client: Client, tmp_path: Path) -> None:
    page.search("tun")
    page.upload("#decision-file", write(tmp_path, "seeds.csv", SEEDS))
    page.expect_part("#add-result", "3 terms changed")
    page.close_dialog()
    page.expect("#rows i", "vessel?")
    page.click(labelled("Select lauter tun"))
    client.ask("change", kind="rename-category", name="vessel", to="tank")
    page.click("#bulk-suggested")
    page.settle()
    assert card(client, "lauter tun")["category"] == "tank"

    page.visit("lager yeast")
    page.expect("#suggestion .chip span", "organism")
    time.sleep(0.5)
    client.ask("change", kind="decide", terms=["yeast", "ale yeast"], decision="accept", category="tank")
    until(lambda: (card(client, "lager yeast")["suggestion"] or {}).get("category") == "tank")
    page.expect("#tally-accepted", "4")
    page.judge("g")
    page.settle()
    assert card(client, "lager yeast")["category"] == "organism"

    page.click("nav a", "Categories")
    page.choose(labelled("Broader category of organism"), "Inside tank")
    page.expect("#tree li[aria-level='1'] .size", "5 terms")
    page.driver.set_window_size(500, 800)
    page.run("document.body.style.width = '360px'")
    edges = (
        "return [...document.querySelectorAll('#tree li > *')].map((e) => e.getBoundingClientRect().right)"
    )
    right, name = max(page.run(edges)), page.find("#tree .name").size["width"]
    page.driver.set_window_size(1400, 1000)
    assert right <= 360 and name > 200


def test_a_workbook_comes_back_with_its_conflicts_shown_first(page: Page, client, tmp_path: Path) -> None:
    earlier = page.judge("a")
    book = openpyxl.load_workbook(page.download("xlsx", "undecided"))
    header, first, second, *_ = book.worksheets[0].rows
    column = [cell.value for cell in header].index("decision")
    first[column].value, second[column].value = "reject", "Accept"
    book.save(tmp_path / "marked.xlsx")
    client.decide(str(first[0].value), True)

    page.upload("#decision-file", tmp_path / "marked.xlsx")
    page.answer("has been accepted since the export", yes=False)
    page.expect_part("#add-result", "1 term changed")
    page.close_dialog()
    page.expect("#tally-accepted", "3")
    page.press("u")
    page.expect_part("#toast", "Undone: Loaded")
    assert [card(client, str(term))["decision"] for term in [earlier, second[0].value]] == ["accept", None]
    page.click("nav a", "Progress")
    page.click("#steps .undone button", "Redo")
    page.expect("#figures dd", "3")


def test_each_file_has_its_outcome_and_can_be_removed(page: Page, tmp_path: Path) -> None:
    for name, text in [("one.txt", "The hop cannon is loud."), ("two.txt", "The coolship is shallow.")]:
        with zipfile.ZipFile(tmp_path / "more.zip", "w") as archive:
            archive.writestr(name, text)
        page.upload("#document-files", tmp_path / "more.zip")
        page.expect_part("#sources", "more.zip")
    page.answer("has more.zip already", yes=False)
    page.expect_part("#add-result", "as more (2).zip")

    files = {
        "empty.txt": "",
        "bad.jsonl": '{"text": "A"}\n{',
        "seeds.csv": SEEDS,
        "good.txt": "Wort is sweet.",
    }
    page.cut("documents", "hold")
    page.upload("#document-files", *(write(tmp_path, name, text) for name, text in files.items()))
    page.close_dialog()
    page.cut("documents", None)
    page.expect_part("#toast", "1 new document")
    page.click("#open-add")
    for outcome in [
        "empty.txt: not added",
        "bad.jsonl: not added",
        "seeds.csv: not added",
        "good.txt: 1 new",
    ]:
        page.expect_part("#add-result", outcome)
    page.click(labelled("Remove more.zip"))
    page.answer("Take more.zip out", yes=True)
    page.expect_part("#project-size", "5 documents")


def test_definitions_are_picked_and_concepts_are_arranged(page: Page, client: Client) -> None:
    page.visit("fermentation")
    quotation = page.text("#definitions .quotation span")
    page.press("q")
    page.expect("#definition", quotation)
    page.judge("a")
    client.ask("change", kind="decide", terms=["yeast", "ale yeast", "lautering"], decision="accept")
    page.click("nav a", "Concepts")
    page.click(labelled("Confirm ale yeast under yeast"))
    page.click(labelled("Move lautering"))
    page.press("fermentation", Keys.ENTER)
    page.find(labelled("Detach lautering from fermentation"))
    assert page.texts("#concepts .badge") == []
    assert page.download("skos").read_text().count("skos:broader") == 2

    page.click("nav a", "Review")
    page.choose("#queue-order", "Likeliest term first")
    likeliest = client.settled() and client.ask("summary", order="probability")["queue"][0]
    page.press("o")
    page.expect("#term", likeliest["dictionary_form"] or likeliest["term"])
    page.choose("#queue-kind", "Foreign words")
    page.expect_part("#finished", "Nothing of this kind")


def test_equivalents_are_confirmed_forbidden_and_corrected(browser, tmp_path: Path) -> None:
    bicycle = ROOT / "examples/bicycle"
    with serve(bicycle / "en", "--to", "de", "--translation", bicycle / "de", cwd=tmp_path) as client:
        page = Page(browser[0], client.url, browser[1])
        page.visit("chain")
        page.expect("#pairs .source mark", "chain")
        page.expect("#pairs .target mark", "Kette")
        page.press("f")
        page.expect("#equivalents .deprecated .form", "Kette")
        page.press("t", "Fahrradkette", Keys.ENTER)
        page.expect("#equivalents .preferred .form", "Fahrradkette")
        while page.text("#equivalents [aria-current=true] .form") != "Kette":
            page.press("n")
        page.press("e")
        page.expect("#equivalents .admitted .form", "Fahrradkette")

        page.double_click("#pairs .target mark")
        selected = until(lambda: page.text("#equivalent-input"))
        page.press(Keys.END, "ntrieb", Keys.ENTER)
        page.expect("#equivalents .preferred .form", f"{selected}ntrieb")
        page.judge("a")
        assert {"Kette", "Fahrradkette", f"{selected}ntrieb"} <= set(entries(page)["chain"])


def test_one_key_merges_a_proposed_synonym_and_another_dismisses_it(browser, tmp_path: Path) -> None:
    examples = [ROOT / "examples/brewing", ROOT / "examples/bicycle/en"]
    with serve(*examples, cwd=tmp_path) as client:
        until(lambda: client.ask("summary")["advice"])
        leading = client.ask("table", order="importance", limit=300)["rows"]
        evidence = (client.ask("details", id=row["id"], lines=0) for row in leading)
        pair = next([found["card"], found["synonyms"][0]] for found in evidence if found["synonyms"])
        term, synonym = (one["dictionary_form"] or one["term"] for one in pair)
        page = Page(browser[0], client.url, browser[1])
        page.visit(term)
        page.expect("#synonyms .term span", synonym)
        page.press("x")
        until(lambda: synonym not in page.texts("#synonyms .term span"))
        page.press("u")
        page.expect("#synonyms .term span", synonym)
        page.press("y")
        page.expect("#forms .form", pair[1]["term"])
        assert card(client, synonym)["id"] == pair[0]["id"]
