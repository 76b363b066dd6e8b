"""Checks every export against the official schemas and against other people's readers.

Run with `TERMHOOD_DATA=... pytest checks/test_exports.py`. It needs cargo, jing, Chromium, LibreOffice, the
command, and the Python packages gensim, lxml, openpyxl, pyarrow, rdflib, saxonche,
selenium and translate-toolkit.
"""

import csv
import json
import os
import resource
import subprocess
from pathlib import Path

import openpyxl
import pyarrow.parquet
import pytest
import rdflib
import saxonche
from browser import launch
from common import ROOT, TERMHOOD
from gensim.models import KeyedVectors
from lxml import etree
from rdflib.namespace import DCTERMS, RDF, SKOS
from selenium.webdriver.common.by import By
from translate.storage import csvl10n, tbx

# What crates/termbase/examples/sample.rs writes.
TERMS = [
    "fly ash",
    "AT&T protocol",
    "<110> direction",
    '3/4" pipe',
    "=> operator",
    "-OH group",
    "OCT4",
    "1e5",
    "β-catenin",
    "C:\\new folder",
]
SCORES = [(2 - n) / 3 for n in range(len(TERMS))]
COLUMNS = ["term", "score", "frequency", "documents", "variants", "category", "termhood"]
COLUMNS += ["example", "source", "definition"]
EXAMPLE = "Add fly ash if a < b & x[y[0]]> 1."
DEFINITION = 'Fly ash is a "fine" residue.'

RNG_2 = "TBX-Basic-Package-v2/TBXBasicRNGV02.rng"
SCHEMATRON_3 = "TBX-Basic_dialect/DCA/TBX-Basic_DCA.sch"


@pytest.fixture(scope="module")
def exports(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("exports")
    command = ["cargo", "run", "--quiet", "--release", "--example", "sample", "--", str(folder)]
    subprocess.run(command, cwd=ROOT, check=True)
    return folder


@pytest.fixture(scope="module")
def schemas() -> Path:
    return Path(os.environ["TERMHOOD_DATA"]) / "formats" / "tbx"


def schematron_failures(schema: Path, document: str) -> list[str]:
    """Evaluates each assertion: version 2's with lxml, and version 3's, which need XPath 2, with Saxon."""
    rules = etree.parse(schema).getroot()
    with saxonche.PySaxonProcessor(license=False) as saxon:
        if rules.get("queryBinding") == "xslt2":
            xpath = saxon.new_xpath_processor()
            xpath.declare_namespace("tbx", "urn:iso:std:iso:30042:ed-2")
            xpath.set_context(xdm_item=saxon.parse_xml(xml_text=document, encoding="UTF-8"))
            finds = xpath.effective_boolean_value
        else:
            finds = etree.fromstring(document.encode()).xpath
        return [
            assertion.text
            for rule in rules.iter("{*}rule")
            for assertion in rule.iter("{*}assert")
            if finds(f"//{rule.get('context')}[not({assertion.get('test')})]")
        ]


@pytest.mark.parametrize("name", ["terms", "glossary"])
def test_tbx_2_follows_the_dtd(exports: Path, schemas: Path, name: str) -> None:
    dtd = etree.DTD(schemas / "TBX-Basic-Package-v2/TBXBasiccoreStructV02.dtd")
    dtd.assertValid(etree.parse(exports / f"{name}.tbx"))


@pytest.mark.parametrize(
    ("extension", "schema"),
    [
        ("tbx", RNG_2),
        ("tbx3", "TBX_Core_RNG/TBXcoreStructV03.rng"),
        ("tbx3", "termate/TBXcoreStructV03_TBX-Basic_integrated.rng"),
    ],
)
def test_tbx_follows_relax_ng(exports: Path, schemas: Path, extension: str, schema: str) -> None:
    subprocess.run(["jing", schemas / schema, *exports.glob(f"*.{extension}")], check=True)


@pytest.mark.parametrize(("extension", "schema"), [("tbx", RNG_2), ("tbx3", SCHEMATRON_3)])
@pytest.mark.parametrize("name", ["terms", "glossary"])
def test_tbx_follows_schematron(exports: Path, schemas: Path, name: str, extension: str, schema: str) -> None:
    document = (exports / f"{name}.{extension}").read_text(encoding="utf-8")
    assert schematron_failures(schemas / schema, document) == []
    assert schematron_failures(schemas / schema, document.replace(">noun<", ">name<")), "the rules must bite"


def test_translate_toolkit_loads_tbx_2(exports: Path) -> None:
    units = tbx.tbxfile.parsestring((exports / "terms.tbx").read_bytes()).units
    assert [unit.source for unit in units] == TERMS
    assert DEFINITION in units[0].getnotes("definition")
    assert "noun" in units[0].getnotes("pos").splitlines()


def test_rdflib_reads_skos(exports: Path) -> None:
    graph = rdflib.Graph().parse(exports / "terms.ttl")
    concepts = {
        str(graph.value(node, SKOS.prefLabel)): node for node in graph.subjects(RDF.type, SKOS.Concept)
    }
    assert set(concepts) == {*TERMS, "binder", "material", "rules & methods"}
    ash = concepts["fly ash"]
    assert list(graph.transitive_objects(ash, SKOS.broader)) == [
        ash,
        concepts["binder"],
        concepts["material"],
    ]
    assert (concepts["material"], SKOS.topConceptOf, graph.value(ash, SKOS.inScheme)) in graph
    assert {str(label) for label in graph.objects(ash, SKOS.altLabel)} == {"fly-ash", "FA"}
    assert graph.value(ash, SKOS.example) == rdflib.Literal(EXAMPLE, lang="en")
    assert graph.value(ash, SKOS.definition) == rdflib.Literal(DEFINITION, lang="en")
    assert (ash, DCTERMS.source, rdflib.Literal("mix.pdf, p. 3")) in graph


def test_pyarrow_reads_parquet(exports: Path) -> None:
    table = pyarrow.parquet.read_table(exports / "terms.parquet")
    assert table.column_names == COLUMNS
    assert [str(kind) for kind in table.schema.types[:4]] == ["string", "double", "int64", "int64"]
    columns = table.to_pydict()
    assert (columns["term"], columns["score"]) == (TERMS, SCORES)
    assert columns["variants"][:2] == [["fly-ash", "FA"], []]
    assert columns["termhood"][:3] == [1.0, 0.5, None]


def test_openpyxl_reads_the_workbook(exports: Path) -> None:
    sheet = openpyxl.load_workbook(exports / "terms.xlsx")["Terms"]
    columns = {header.value: cells for header, *cells in sheet.columns}
    assert list(columns) == [*COLUMNS, "decision"]
    assert [cell.value for cell in columns["term"]] == TERMS
    assert {(cell.data_type, cell.number_format) for cell in columns["term"]} == {("s", "@")}
    assert all(cell.data_type != "f" for row in sheet.rows for cell in row)
    assert [cell.value for cell in columns["score"]] == pytest.approx(SCORES)
    assert columns["example"][0].value == EXAMPLE
    assert [cell.value for cell in columns["decision"][:2]] == ["accept", None]
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("B2", "A1:K11")
    [choices] = sheet.data_validations.dataValidation
    assert (choices.formula1, str(choices.sqref)) == ('"accept,reject"', "K2:K11")


def test_gensim_reads_the_vectors(exports: Path) -> None:
    vectors = KeyedVectors.load_word2vec_format(exports / "terms.vec")
    assert vectors.index_to_key == [term.replace(" ", "_") for term in TERMS]
    assert list(vectors["β-catenin"]) == pytest.approx([8, -0.25, 1e-7])


def test_python_reads_the_text_formats(exports: Path) -> None:
    with (exports / "terms.tsv").open(encoding="utf-8", newline="") as file:
        assert [row["term"] for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)] == TERMS
    with (exports / "terms.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["term"].removeprefix("'") for row in csv.DictReader(file)] == TERMS
    with (exports / "terms.jsonl").open(encoding="utf-8") as file:
        assert [json.loads(line)["term"] for line in file] == TERMS


def test_translate_toolkit_loads_the_equivalents(exports: Path) -> None:
    base = tbx.tbxfile.parsestring((exports / "glossary.tbx").read_bytes())
    assert [(unit.source, unit.target) for unit in base.units[:2]] == [
        ("fly ash", "Flugasche"),
        ("binder", "Bindemittel"),
    ]
    pairs = csvl10n.csvfile.parsestring((exports / "weblate.csv").read_bytes())
    assert {unit.source: unit.target for unit in pairs.units} == {
        "fly ash": "Flugasche",
        "FA": "Flugasche",
        "binder": "Bindemittel",
        "Éclair mixer": "Éclair mixer",
    }


def test_rdflib_reads_labels_by_language(exports: Path) -> None:
    graph = rdflib.Graph().parse(exports / "glossary.ttl")
    ash = graph.value(None, SKOS.prefLabel, rdflib.Literal("Flugasche", lang="de"))
    assert {label.n3() for label in graph.objects(ash, SKOS.prefLabel)} == {
        '"fly ash"@en',
        '"Flugasche"@de',
        '"flygaska"@sv',
    }
    assert (ash, SKOS.hiddenLabel, rdflib.Literal("flue dust", lang="en")) in graph
    assert (ash, SKOS.broader, rdflib.URIRef("urn:termhood:en:concept:7")) in graph
    assert (None, SKOS.prefLabel, rdflib.Literal("process", lang="en")) in graph


def test_a_workbook_goes_through_libreoffice_and_back(exports: Path, tmp_path: Path) -> None:
    office = ["soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    for folder, old, new in [(exports, "xlsx", "ods"), (tmp_path, "ods", "xlsx")]:
        files = folder.glob(f"*.{old}")
        subprocess.run([*office, "--convert-to", new, "--outdir", str(tmp_path), *files], check=True)
    for name in ["terms.xlsx", "glossary.xlsx"]:
        before, after = (openpyxl.load_workbook(folder / name)["Terms"] for folder in (exports, tmp_path))
        assert list(after.values) == list(before.values)
    (tmp_path / "text.txt").write_text("Never add flue dust to the mix.")
    command = [str(TERMHOOD), "check", "text.txt", "--lang", "en", "--base", "glossary.xlsx"]
    findings = subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True)
    assert "flue dust\tdeprecated\tflue dust\tfly ash" in findings.stdout


def test_a_workbook_with_no_room_is_an_error(tmp_path: Path) -> None:
    def limit_files() -> None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    (tmp_path / "terms.xlsx").write_bytes(b"old")
    command = [str(TERMHOOD), "extract", str(ROOT / "examples/brewing"), "-o", "terms.xlsx"]
    # Python ignores SIGXFSZ, and the command must inherit that to see a failed write.
    result = subprocess.run(
        command, cwd=tmp_path, preexec_fn=limit_files, restore_signals=False, capture_output=True, text=True
    )
    assert result.returncode == 1 and "TMPDIR" in result.stderr and "panicked" not in result.stderr
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_the_glossary_page_sorts_searches_and_prints(exports: Path, tmp_path: Path) -> None:
    with launch("chromium", tmp_path) as driver:

        def shown(selector: str) -> list[str]:
            return [element.text for element in driver.find_elements(By.CSS_SELECTOR, selector)]

        driver.set_window_size(1200, 800)
        driver.get((exports / "glossary.html").as_uri())
        assert shown("th dfn") == ["binder", "Éclair mixer", "fly ash"]
        assert shown("thead th")[:3] == ["ENGLISH", "GERMAN", "SWEDISH"]
        assert shown(".example")[0].startswith("Replace <b>a fifth</b>")
        search = driver.find_element(By.ID, "search")
        for query, found in [("eclair", "Éclair mixer"), ("fly ashes", "fly ash"), ("flugasche", "fly ash")]:
            search.clear()
            search.send_keys(query)
            assert shown("th dfn") == [found]
        driver.find_element(By.LINK_TEXT, "binder").click()
        driver.find_element(By.ID, "ranked").click()
        assert shown("th dfn") == ["fly ash", "binder", "Éclair mixer"]
        assert driver.execute_script("return performance.getEntriesByType('resource')") == []
        driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
        assert not search.is_displayed()
