// Files in and out: adding documents, importing decisions, and exporting.

import * as api from "./api.js";
import { byId, control, count, dialog, el, fill, number, onSubmit } from "./dom.js";
import { messageOf, refresh, summary } from "./store.js";
import { openTable } from "./table.js";

const NAMED = 12;
const UNDECIDED = 500;
const FORMATS = [
  { format: "tbx2", ending: "tbx", name: "TBX", use: "for translation tools", table: false },
  {
    format: "xlsx",
    ending: "xlsx",
    name: "Excel workbook",
    use: "to read, or mark up and bring back",
    table: true,
  },
  { format: "csv", ending: "csv", name: "CSV", use: "for other spreadsheets", table: true },
  { format: "tbx3", ending: "tbx", name: "TBX 3", use: "the 2019 standard", table: false },
  { format: "skos", ending: "ttl", name: "SKOS", use: "a thesaurus, with nested categories", table: false },
  { format: "tsv", ending: "tsv", name: "TSV", use: "for scripts", table: true },
  { format: "jsonl", ending: "jsonl", name: "JSON Lines", use: "for programs", table: true },
];

/** Shows that work is under way, and then what came of it. @param {string} id @param {string} doing @param {() => Promise<import("./dom.js").Child[]>} work */
async function report(id, doing, work) {
  fill(byId(id), el("p", {}, doing), el("progress", { ariaLabel: doing }));
  fill(byId(id), ...(await work().catch((error) => [el("p", { className: "fault" }, messageOf(error))])));
}

/** @param {string[]} terms */
const some = (terms) =>
  terms.slice(0, NAMED).join(", ") +
  (terms.length > NAMED ? ` and ${number(terms.length - NAMED)} more` : "");

/** @param {File[]} files */
function addDocuments(files) {
  report("add-result", `Reading ${count(files.length, "file")}…`, async () => {
    const { added, notices } = await api.addDocuments(files);
    await refresh();
    const see = () => {
      dialog("add-dialog").close();
      openTable("new");
    };
    const hasNew = added.new_terms.length > 0;
    return [
      el(
        "p",
        {},
        el("b", {}, `${count(added.new, "new document")}`),
        `, ${number(added.changed)} replaced, ${number(added.unchanged)} there already.`,
      ),
      hasNew &&
        el(
          "p",
          {},
          `New terms: ${some(added.new_terms)}. `,
          el("button", { className: "link", onclick: see }, "See all that is new"),
        ),
      ...notices.map((notice) => el("p", { className: "fault" }, notice)),
    ];
  });
}

/** @param {File[]} files */
function addDecisions(files) {
  report("add-result", "Reading the decisions…", async () => {
    const { decided, notices } = await api.addDecisions(files);
    const { accepted, rejected, changed, absent, conflicting, kept_apart } = decided;
    await refresh();
    return [
      el(
        "p",
        {},
        el("b", {}, `${count(changed, "term")} changed`),
        `, of ${number(accepted)} accepted and ${number(rejected)} rejected in the file.`,
      ),
      ...notices.map((notice) => el("p", {}, notice)),
      absent.length > 0 && el("p", {}, `Kept, though not found in the documents: ${some(absent)}.`),
      kept_apart.length > 0 && el("p", {}, `Not merged as variants: ${some(kept_apart)}.`),
      conflicting.length > 0 &&
        el(
          "p",
          { className: "fault" },
          `These overrule an earlier row for the same term: ${some(conflicting)}.`,
        ),
    ];
  });
}

for (const [id, take] of Object.entries({ "document-files": addDocuments, "decision-file": addDecisions })) {
  byId(id).addEventListener("change", () => {
    const files = [...(control(id).files ?? [])];
    control(id).value = "";
    if (files.length) take(files);
  });
}

function openAdding() {
  fill(byId("add-result"));
  dialog("add-dialog").showModal();
}

byId("open-add").addEventListener("click", openAdding);
// Files may be dropped anywhere, since the browser would otherwise leave the page to show them.
addEventListener(
  "dragover",
  (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
);
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length || event.target === byId("decision-file")) return;
  event.preventDefault();
  openAdding();
  if ([...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
    fill(
      byId("add-result"),
      el("p", { className: "fault" }, "That is a folder. Drop the files in it, or a zip archive of it."),
    );
  } else {
    addDocuments([...event.dataTransfer.files]);
  }
});

const form = /** @type {HTMLFormElement} */ (byId("export-form"));
const chosen = (/** @type {string} */ name) => String(new FormData(form).get(name));
const radios = FORMATS.map(({ format, name, use }, at) => {
  const radio = el("input", { type: "radio", name: "format", value: format, checked: at === 0 });
  byId("formats").append(el("label", {}, radio, el("span", {}, `${name} `, el("small", {}, use))));
  return radio;
});

form.addEventListener("change", () => {
  radios.forEach((radio, at) => (radio.disabled = chosen("terms") !== "accepted" && !FORMATS[at].table));
  const usable = radios.filter((radio) => !radio.disabled);
  if (!usable.some((radio) => radio.checked)) usable[0].checked = true;
});
byId("open-export").addEventListener("click", () => {
  byId("export-accepted").textContent = count(summary.accepted, "accepted term");
  fill(byId("export-result"));
  dialog("export-dialog").showModal();
});
byId("export-close").addEventListener("click", () => dialog("export-dialog").close());
onSubmit("export-form", () =>
  report("export-result", "Gathering examples and definitions…", async () => {
    const [format, terms] = [chosen("format"), chosen("terms")];
    if (terms === "accepted" && summary.accepted === 0) throw new Error("No term has been accepted yet.");
    const href = URL.createObjectURL(await api.exported({ format, terms, length: UNDECIDED }));
    const download = `${summary.name}${terms === "accepted" ? "" : `-${terms}`}.${FORMATS.find((known) => known.format === format)?.ending}`;
    el("a", { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return [el("p", {}, `Downloaded ${download}.`)];
  }),
);
