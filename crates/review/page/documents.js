// The project's documents, and files that are brought in: more documents, or decisions made elsewhere.

import * as api from "./api.js";
import { adoptStep } from "./changes.js";
import { byId, control, count, dialog, el, fill, link, number, refill, report } from "./dom.js";
import { ask, messageOf, toast } from "./messages.js";
import { drained } from "./outbox.js";
import { refresh } from "./store.js";
import { openTable } from "./table.js";

const NAMED = 12;

/** @param {string[]} terms */
const some = (terms) =>
  terms.slice(0, NAMED).join(", ") +
  (terms.length > NAMED ? ` and ${number(terms.length - NAMED)} more` : "");

/** Uploads wait for each other, and each keeps its own lines. @type {Promise<unknown>} */
let working = Promise.resolve();
/** Whether a result has come since the dialog was last open. */
let hasNews = false;

/** @param {string} doing @param {() => Promise<import("./dom.js").Child[]>} work */
function inDialog(doing, work) {
  const result = el("div");
  byId("add-result").prepend(result);
  const before = working;
  const explain = (/** @type {unknown} */ error) =>
    error instanceof api.Unanswered
      ? `Not known whether this was done. ${messageOf(error)} Doing it again is safe.`
      : messageOf(error);
  working = report(result, doing, () => before.then(drained).then(work), explain).then(async () => {
    hasNews = !dialog("add-dialog").open;
    if (hasNews)
      toast(
        `${result.firstElementChild?.textContent} See Documents for the details.`,
        result.querySelector(".fault") ? "error" : "note",
      );
    await Promise.all([refresh(), drawSources()]).catch(() => {});
  });
}

/** @param {api.Source} source */
async function remove(source) {
  const question = `Take ${source.name} out of the project? Your decisions are kept, but only adding the file again brings its text back.`;
  if (!(await ask(question, "Remove it", "Keep it"))) return;
  inDialog(`Removing ${source.name}…`, async () => [
    el("p", {}, `Removed ${source.name}: ${count(await api.removeSource(source), "document")}.`),
  ]);
}

/** The folder that all of these paths are in. @param {string[]} paths */
function sharedFolder(paths) {
  let folder = paths[0] ?? "";
  do folder = folder.replace(/[^\\/]*[\\/]?$/, "");
  while (!paths.every((path) => path.startsWith(folder)));
  return folder;
}

async function drawSources() {
  const sources = await api.sources();
  const folder = sharedFolder(sources.map(({ name }) => name).filter((name) => /[\\/]/.test(name)));
  const item = (/** @type {api.Source} */ source) =>
    el(
      "li",
      {},
      el("span", { title: source.name }, source.name.replace(folder, "")),
      el("small", {}, source.documents ? count(source.documents, "document") : "translations"),
      link("Remove", `Remove ${source.name}`, () => remove(source)),
    );
  refill(byId("sources"), ...sources.map(item));
}

/** @param {File[]} files */
function addDocuments(files) {
  inDialog(`Reading ${count(files.length, "file")}…`, async () => {
    const known = new Set((await api.sources()).map(({ name }) => name));
    const namesakes = files.map(({ name }) => name).filter((name) => known.has(name));
    const question = `The project has ${some(namesakes)} already. Replacing drops the earlier text.`;
    const replaces = namesakes.length > 0 && (await ask(question, "Replace", "Keep both"));
    if (replaces === null) return [el("p", {}, "Nothing was added.")];
    const { added, outcomes, notices } = await api.addDocuments(files, replaces ? "replace" : "keep-both");
    const see = () => {
      dialog("add-dialog").close();
      openTable("new");
    };
    return [
      el(
        "p",
        {},
        el("b", {}, count(added.new, "new document")),
        `, ${number(added.changed)} replaced, ${number(added.unchanged)} there already.`,
      ),
      ...outcomes.map(({ name, added, said }) =>
        el("p", { className: added ? "" : "fault" }, `${name}: ${said}`),
      ),
      ...notices.map((notice) => el("p", { className: "fault" }, messageOf(notice))),
      added.new_terms.length > 0 &&
        el(
          "p",
          {},
          `New terms: ${some(added.new_terms)}. `,
          link("See all that is new", "See all that is new", see),
        ),
    ];
  });
}

/** Loads a file, asking first where it disagrees with the project. @param {File} file */
async function loadDecisions(file) {
  try {
    return await api.addDecisions(file, "ask");
  } catch (error) {
    if (!(error instanceof api.Question)) throw error;
    const overrules = await ask(messageOf(error), "Take the file’s answers", "Keep the project’s");
    return overrules === null ? null : api.addDecisions(file, overrules ? "overrule" : "keep");
  }
}

/** @param {File[]} files */
function addDecisions([file]) {
  inDialog("Reading the decisions…", async () => {
    const loaded = await loadDecisions(file);
    if (!loaded) return [el("p", {}, "Nothing was loaded.")];
    const { decided, action, notices } = loaded;
    if (action !== null) adoptStep(action, `Loaded the decisions of ${file.name}`);
    const counts = `, of ${number(decided.accepted)} accepted and ${number(decided.rejected)} rejected in the file.`;
    return [
      el("p", {}, el("b", {}, `${count(decided.changed, "term")} changed`), counts),
      ...notices.map((notice) => el("p", {}, `${messageOf(notice)}.`)),
    ];
  });
}

function open() {
  if (!hasNews)
    for (const result of [...byId("add-result").children])
      if (!result.querySelector("progress")) result.remove();
  hasNews = false;
  if (!dialog("add-dialog").open) dialog("add-dialog").showModal();
  drawSources().catch(() => fill(byId("sources")));
}

for (const [id, take] of Object.entries({ "document-files": addDocuments, "decision-file": addDecisions })) {
  byId(id).addEventListener("change", () => {
    const files = [...(control(id).files ?? [])];
    control(id).value = "";
    if (files.length) take(files);
  });
}
byId("open-add").addEventListener("click", open);
// Files may be dropped anywhere, since the browser would otherwise leave the page to show them.
addEventListener(
  "dragover",
  (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
);
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length || event.target === byId("decision-file")) return;
  event.preventDefault();
  open();
  if ([...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
    byId("add-result").prepend(
      el("p", { className: "fault" }, "That is a folder. Drop the files in it, or a zip archive of it."),
    );
  } else {
    addDocuments([...event.dataTransfer.files]);
  }
});
