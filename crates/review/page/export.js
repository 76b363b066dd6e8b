// The dialog that downloads the term base.

import * as api from "./api.js";
import { byId, count, dialog, el, fill, onSubmit, report } from "./dom.js";
import { messageOf } from "./messages.js";
import { drained } from "./outbox.js";
import { ordering, summary } from "./store.js";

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
  {
    format: "html",
    ending: "html",
    name: "Glossary page",
    use: "to search, print or send to a client",
    table: false,
  },
  { format: "csv", ending: "csv", name: "CSV", use: "for other spreadsheets", table: true },
  { format: "tbx3", ending: "tbx", name: "TBX 3", use: "the 2019 standard", table: false },
  { format: "skos", ending: "ttl", name: "SKOS", use: "a thesaurus, with nested categories", table: false },
  { format: "tsv", ending: "tsv", name: "TSV", use: "for scripts", table: true },
  { format: "jsonl", ending: "jsonl", name: "JSON Lines", use: "for programs", table: true },
];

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
  report(
    byId("export-result"),
    "Gathering examples and definitions…",
    async () => {
      await drained();
      const [format, terms] = [chosen("format"), chosen("terms")];
      if (terms === "accepted" && summary.accepted === 0) throw new Error("No term has been accepted yet.");
      const href = URL.createObjectURL(
        await api.exported({ format, terms, length: UNDECIDED, queue: ordering }),
      );
      const download = `${summary.name}${terms === "accepted" ? "" : `-${terms}`}.${FORMATS.find((known) => known.format === format)?.ending}`;
      el("a", { href, download }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      return [el("p", {}, `Downloaded ${download}.`)];
    },
    messageOf,
  ),
);
