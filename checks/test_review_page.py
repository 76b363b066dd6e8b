"""The page in headless Chromium. Needs `chromium` on PATH, and the packages playwright and openpyxl."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest
from common import ROOT
from playwright.sync_api import Browser, Page, expect, sync_playwright
from review import Client, serve

MARKUP = '<img src="x" onerror="document.title=1">'


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def client(tmp_path: Path) -> Iterator[Client]:
    with serve(ROOT / "examples/brewing", cwd=tmp_path) as client:
        yield client


@pytest.fixture
def page(browser: Browser, client: Client) -> Iterator[Page]:
    """The open page. It must raise no error, and ask nothing of any other server."""
    faults: list[object] = []
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page = context.new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: None if client.url in request.url else faults.append(request.url))
        page.goto(client.url)
        expect(page.locator("#concordance mark").first).to_be_visible()
        yield page
    assert not faults


def judge(page: Page, key: str) -> str:
    """Presses a key, sees the promised term follow, and returns the one that was judged."""
    term, following = page.inner_text("#term"), page.inner_text("#upcoming li:first-child .term span")
    page.keyboard.press(key)
    expect(page.locator("#term")).to_have_text(following)
    return term


def visit(page: Page, term: str) -> None:
    page.keyboard.press("/")
    page.keyboard.type(term)
    page.locator("#rows").get_by_role("button", name=term, exact=True).click()
    expect(page.get_by_role("heading", name=term, exact=True)).to_be_visible()


def download(page: Page, *choices: str) -> Path:
    page.get_by_role("button", name="Export").click()
    for choice in choices:
        page.get_by_role("radio", name=choice).check()
    with page.expect_download() as started:
        page.get_by_role("button", name="Download").click()
    page.get_by_role("button", name="Close").click()
    return started.value.path()


def tbx_entries(page: Page) -> dict[str, list[str]]:
    """Each entry's texts, by its first term."""
    entries = ElementTree.parse(download(page)).iter("termEntry")
    return {entry.findtext(".//term", ""): list(entry.itertext()) for entry in entries}


def upload(page: Page, field: str, name: str, content: bytes, outcome: str) -> None:
    page.get_by_role("button", name="Add documents").click()
    page.set_input_files(field, {"name": name, "mimeType": "application/octet-stream", "buffer": content})
    expect(page.locator("#add-result")).to_contain_text(outcome)
    page.get_by_role("button", name="Close").click()


def test_from_documents_through_decisions_to_tbx(page: Page) -> None:
    first = judge(page, "a")
    judge(page, "r")
    judge(page, "s")
    mistake = judge(page, "a")
    page.keyboard.press("u")
    expect(page.locator("#term")).to_have_text(mistake)
    judge(page, "r")

    page.keyboard.press("d")
    page.keyboard.type("A thing that brewers use.\n")
    expect(page.locator("#toast")).to_contain_text("Saved the definition")
    page.keyboard.press("c")
    page.keyboard.type("equipment")
    defined = judge(page, "Enter")
    numbered = judge(page, "1")

    text = b"The hop cannon shoots hop pellets into the tank. A hop cannon is cleaned after each use."
    upload(page, "#document-files", "new.txt", text, "1 new document")
    visit(page, "hop cannon")
    expect(page.locator("#facts")).to_contain_text("New")
    expect(page.locator("#concordance cite")).to_have_text(["new.txt"] * 2)
    judge(page, "a")

    page.reload()
    expect(page.locator("#tally-accepted")).to_have_text("4")
    entries = tbx_entries(page)
    assert set(entries) == {first, defined, numbered, "hop cannon"}
    assert {"equipment", "A thing that brewers use."} <= set(entries[defined])
    assert "equipment" in entries[numbered]


def test_categories_are_suggested_renamed_and_nested(page: Page) -> None:
    seeds = "term,decision,category\nmash tun,yes,vessel\nkettle,yes,vessel\nyeast,yes,organism\n"
    upload(page, "#decision-file", "seeds.csv", seeds.encode(), "3 terms changed")
    visit(page, "lauter tun")
    expect(page.locator("#suggestion")).to_contain_text("“mash tun”", timeout=15_000)
    judge(page, "g")
    page.keyboard.press("/")
    page.keyboard.type("lager yeast")
    page.get_by_label("Select lager yeast", exact=True).check()
    page.get_by_role("button", name="Take suggestions").click()
    expect(page.get_by_role("cell", name="organism", exact=True)).to_be_visible()

    page.get_by_role("link", name="Categories").click()
    page.get_by_label("New category").fill("equipment")
    page.keyboard.press("Enter")
    page.get_by_label("Broader category of vessel").select_option("equipment")
    expect(page.locator("#tree li[aria-level='2']")).to_contain_text("3 terms")
    page.get_by_label("Name of vessel").fill("tank")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Name of tank")).to_be_visible()
    assert "tank" in tbx_entries(page)["lauter tun"]


def test_the_table_merges_and_the_forms_are_edited(page: Page) -> None:
    page.keyboard.press("/")
    page.keyboard.type("tun")
    page.get_by_label("Select mash tun", exact=True).wait_for()
    expect(page.get_by_label("Select yeast", exact=True)).to_have_count(0)
    for button in ["Accept", "Merge"]:
        for term in ["mash tun", "lauter tun"]:
            page.get_by_label(f"Select {term}", exact=True).check()
        page.get_by_role("button", name=button, exact=True).click()
        expect(page.locator("#chosen")).to_contain_text("candidates")
    page.get_by_role("button", name="mash tun", exact=True).click()
    page.get_by_role("button", name="Prefer lauter tun", exact=True).click()
    expect(page.locator("#term")).to_have_text("lauter tun")
    assert "mash tun" in tbx_entries(page)["lauter tun"]

    page.get_by_role("link", name="Progress", exact=True).click()
    expect(page.get_by_role("img", name="1 term found in 1 decision")).to_be_visible()
    page.get_by_role("button", name="Undo: Merged").click()
    expect(page.get_by_role("img", name="2 terms found in 2 decisions")).to_be_visible()


def test_a_typed_headword_is_exported(page: Page) -> None:
    written = page.locator("#term").inner_text()
    page.get_by_label("Type another preferred form").fill("citation form")
    page.keyboard.press("Enter")
    expect(page.locator("#term")).to_have_text("citation form")
    page.keyboard.press("a")
    expect(page.locator("#tally-accepted")).to_have_text("1")
    assert written in tbx_entries(page)["citation form"]


def test_a_marked_up_workbook_comes_back(page: Page, tmp_path: Path) -> None:
    path = tmp_path / "marked.xlsx"
    shutil.copy(download(page, "for an expert"), path)
    book = openpyxl.load_workbook(path)
    header, first, second, *_ = book.worksheets[0].rows
    column = [cell.value for cell in header].index("decision")
    first[column].value, second[column].value = "reject", "Accept"
    book.save(path)
    upload(page, "#decision-file", path.name, path.read_bytes(), "2 terms changed")
    page.reload()
    expect(page.locator("#tally-accepted")).to_have_text("1")
    assert list(tbx_entries(page)) == [second[0].value]


def test_markup_shows_as_text(page: Page) -> None:
    text = f"The brewer wrote {MARKUP} on the hop cannon, and went home."
    upload(page, "#document-files", "<b>notes.txt", text.encode(), "1 new document")
    visit(page, "hop cannon")
    expect(page.locator("#concordance")).to_contain_text(MARKUP)
    expect(page.locator("#concordance cite")).to_have_text("<b>notes.txt")
    page.keyboard.press("c")
    page.keyboard.type(MARKUP)
    judge(page, "Enter")
    page.keyboard.press("/")
    page.get_by_label("A term that was missed").fill(MARKUP)
    page.keyboard.press("Enter")
    page.locator("#rows").get_by_role("button", name=MARKUP).click()
    expect(page.locator("#term")).to_have_text(MARKUP)
    expect(page.locator("body img")).to_have_count(1)
    assert MARKUP in tbx_entries(page)


def test_two_tabs_do_not_overrule_each_other_unseen(page: Page, client: Client) -> None:
    other = page.context.new_page()
    other.goto(client.url)
    expect(other.locator("#term")).to_have_text(page.inner_text("#term"))
    # The second tab has not heard of the first one's decision when its reader acts.
    for path in ["summary", "details"]:
        other.route(f"**/api/{path}", lambda route: route.abort())
    term = judge(page, "a")
    other.keyboard.press("r")
    expect(other.locator("#toast")).to_contain_text("accepted in another tab")
    other.unroute_all()
    expect(other.locator("#chance")).to_have_text("Accepted")
    expect(other.locator("#term")).to_have_text(term)


def test_a_stopped_server_is_named_and_nothing_seems_saved(page: Page, client: Client) -> None:
    term = page.inner_text("#term")
    client.process.kill()
    client.process.wait()
    page.keyboard.press("a")
    expect(page.locator("#toast")).to_contain_text("Not saved")
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    expect(page.locator("#term")).to_have_text(term)
