// The table of all candidates, with its filters and bulk decisions. Its rows are listed once for each search
// or order that the reader asks for. Decisions and refits change what a row says, never where it is.

import * as api from "./api.js";
import { save, saveAndSay } from "./changes.js";
import { badge, byId, control, count, el, fill, meter, number, onSubmit, percent, refill } from "./dom.js";
import { Field } from "./fields.js";
import { messageOf, toast } from "./messages.js";
import { visit } from "./queue.js";
import { category, headword, recall, remember, revision, summary } from "./store.js";

const PAGE = 100;
const MOST_LISTED = 50_000;
const TYPING_MILLISECONDS = 120;
/** The value of the category filter that asks for terms without one. */
const NO_CATEGORY = "none";
/** The controls that choose the rows. */
const FILTERS = ["search", "show", "of-kind", "in-category"];

let view = { order: "importance", reversed: false, offset: 0 };
/** The ids of the rows on all pages. @type {string[] | undefined} */
let listed;
let total = 0;
/** The listed concepts as last shown. @type {Map<string, api.Card>} */
const cards = new Map();
/** Those that have been merged into another since. @type {Set<string>} */
const gone = new Set();
/** In the order in which they were ticked, each with the last action that its row took in then. @type {Map<string, number>} */
const selected = new Map();
/** The row from which Shift selects a range. */
let anchor = "";
let [askedListing, askedRows] = [0, 0];
/** The state of the project that the rows show. */
let shown = "";
let shownOffset = 0;

const headers = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("th[data-order]")]);
const onPage = () => (listed ?? []).slice(shownOffset, shownOffset + PAGE);
const present = (/** @type {string[]} */ ids) => ids.filter((id) => !gone.has(id));
const fail = (/** @type {unknown} */ error) =>
  void (error instanceof api.Unanswered || toast(messageOf(error), "error"));
/** The category that a row suggests, under the name that it has now. @param {api.Card | undefined} card */
const suggested = (card) =>
  card && !card.category_id && card.decision !== "reject"
    ? category(card.suggestion?.category_id)
    : undefined;

function filter() {
  const chosen = control("in-category").value;
  return {
    order: view.order,
    reversed: view.reversed,
    search: control("search").value,
    show: control("show").value,
    kind: control("of-kind").value || null,
    ...(chosen === NO_CATEGORY ? { category: "" } : { category_id: chosen || null }),
  };
}

function drawSelection() {
  const rows = present(onPage());
  byId("rows")
    .querySelectorAll("input")
    .forEach((box) => (box.checked = selected.has(box.value)));
  const whole = rows.length > 0 && rows.every((id) => selected.has(id));
  const all = present(listed ?? []).length;
  control("choose-page").checked = whole;
  control("choose-page").indeterminate = !whole && selected.size > 0;
  const elsewhere = selected.size - rows.filter((id) => selected.has(id)).length;
  const chosen = `${number(selected.size)} selected${elsewhere ? `, ${number(elsewhere)} of them on other pages` : ""}`;
  byId("chosen").textContent = selected.size ? chosen : count(total, "candidate");
  byId("choose-all").hidden = !whole || selected.size >= all;
  byId("choose-all").textContent = `Select ${total > MOST_LISTED ? "the first" : "all"} ${number(all)}`;
  byId("choose-none").hidden = selected.size === 0;
  control("bulk").disabled = selected.size === 0;
  control("bulk-suggested").disabled = ![...selected.keys()].some((id) => suggested(cards.get(id)));
  control("bulk-merge").disabled = selected.size < 2;
}

/** @param {string[]} ids @param {boolean} on */
function select(ids, on) {
  for (const id of present(ids)) {
    if (on) selected.set(id, selected.get(id) ?? cards.get(id)?.seen ?? summary.action);
    else selected.delete(id);
  }
  drawSelection();
}

/** @param {string} id @param {boolean} isRange @param {boolean} on */
function tick(id, isRange, on) {
  const ids = listed ?? [];
  const ends = [id, isRange && ids.includes(anchor) ? anchor : id].map((end) => ids.indexOf(end));
  anchor = id;
  select(ids.slice(Math.min(...ends), Math.max(...ends) + 1), on);
}

/** @param {string} id */
function row(id) {
  const card = cards.get(id);
  if (!card || gone.has(id)) {
    const term = el("th", { scope: "row" }, card ? headword(card) : "");
    return el(
      "tr",
      { className: "muted" },
      el("td"),
      term,
      el("td", { colSpan: 5 }, "No longer a term of its own"),
    );
  }
  const box = el("input", { type: "checkbox", value: id, ariaLabel: `Select ${headword(card)}` });
  box.addEventListener("click", (event) => tick(id, event.shiftKey, box.checked));
  const term = el(
    "button",
    { className: "term", lang: summary.language, dir: "auto", onclick: () => visit(card) },
    headword(card),
  );
  const forms = [card.term, ...card.variants].filter((form) => form !== headword(card));
  const suggestion = suggested(card);
  const marks = [
    card.new && el("span", { className: "badge new" }, "New"),
    card.kind !== "term" && el("span", { className: "badge" }, card.kind),
  ];
  return el(
    "tr",
    {},
    el("td", { className: "tick" }, box),
    el("th", { scope: "row" }, term, ...marks),
    el("td", { className: "muted", lang: summary.language }, forms.join(", ")),
    el(
      "td",
      { className: "score" },
      ...(card.score === null ? [] : [meter(card.score), percent(card.score)]),
    ),
    el("td", { className: "number" }, number(card.frequency)),
    el("td", {}, badge(card.decision)),
    el(
      "td",
      {},
      card.category ?? (suggestion ? el("i", { title: "Suggested" }, `${suggestion.name}?`) : null),
    ),
  );
}

/** @param {string} id @param {api.Card | null} card */
function takeIn(id, card) {
  if (!card) {
    gone.add(id);
    selected.delete(id);
    return;
  }
  const before = cards.get(id);
  // A ticked row keeps the suggestion that it was ticked with.
  const suggestion = before && selected.has(id) && suggested(before) ? before.suggestion : card.suggestion;
  gone.delete(id);
  cards.set(id, { ...card, suggestion });
}

async function loadRows() {
  if (!listed) return;
  const [ticket, offset] = [++askedRows, view.offset];
  const ids = listed.slice(offset, offset + PAGE);
  shown = revision();
  const answer = await api.cards(ids).catch(fail);
  if (ticket !== askedRows) return;
  if (!answer) return void (shown = "");
  ids.forEach((id, at) => takeIn(id, answer[at]));
  shownOffset = offset;
  refill(byId("rows"), ...ids.map(row));
  byId("no-rows").hidden = total > 0;
  const cut =
    total > listed.length
      ? `. Search or filter to reach those after the first ${number(listed.length)}.`
      : "";
  byId("range").textContent = total
    ? `${number(offset + 1)} to ${number(offset + ids.length)} of ${number(total)}${cut}`
    : "";
  control("previous").disabled = offset === 0;
  control("next").disabled = offset + PAGE >= listed.length;
  const falling = ["score", "frequency"].includes(view.order) !== view.reversed;
  for (const header of headers) {
    header.ariaSort = header.dataset.order === view.order ? (falling ? "descending" : "ascending") : null;
  }
  drawSelection();
}

/** @param {number} offset */
function turnTo(offset) {
  view.offset = offset < (listed?.length ?? 0) ? Math.max(0, offset) : 0;
  remember("table", { view, filters: FILTERS.map((id) => control(id).value) });
  byId("table-scroll").scrollTop = 0;
  return loadRows();
}

/** Asks for the rows afresh. */
async function list(offset = 0) {
  const ticket = ++askedListing;
  const listing = await api.listing({ ...filter(), limit: MOST_LISTED }).catch(fail);
  if (!listing || ticket !== askedListing) return;
  ({ ids: listed, total } = listing);
  anchor = "";
  [selected, cards, gone].forEach((earlier) => earlier.clear());
  await turnTo(offset);
}

function drawCategories() {
  const menu = control("in-category");
  const value = menu.value;
  const options = summary.categories.map(({ id, name }) => new Option(name, id));
  fill(menu, new Option("Any category", ""), new Option("No category", NO_CATEGORY), ...options);
  menu.value = value;
  if (!menu.value) menu.value = "";
}

export function update() {
  if (shown === revision()) return;
  drawCategories();
  loadRows();
}

/** The additions of documents that the listing takes in. */
let generation = -1;

export function enter() {
  drawCategories();
  showBulkCategory();
  if (generation < 0) {
    const stored = recall("table", { view, filters: FILTERS.map((id) => control(id).value) });
    view = stored.view;
    FILTERS.forEach((id, at) => (control(id).value = stored.filters[at]));
  }
  // An empty list has no rows to hold still.
  if (generation === summary.generation && listed?.length) loadRows();
  else list(view.offset);
  generation = summary.generation;
}

/** Opens the table on some of the terms. @param {string} show @param {string} [categoryId] @param {string} [search] */
export function openTable(show, categoryId = "", search = "") {
  drawCategories();
  [search, show, "", categoryId].forEach((value, at) => (control(FILTERS[at]).value = value));
  [generation, view.offset] = [summary.generation, 0];
  list();
  location.hash = "terms";
}

/**
 * @param {(concepts: {id: string}[]) => api.Command} command
 * @param {string} verb
 * @param {{ids?: string[], draft?: string}} options
 */
function bulk(command, verb, { ids = [...selected.keys()], draft } = {}) {
  const only = ids.length === 1 && cards.get(ids[0]);
  const said = `${verb} ${only ? `“${headword(only)}”` : count(ids.length, "term")}`;
  const seen = ids.reduce((least, id) => Math.min(least, selected.get(id) ?? least), summary.action);
  saveAndSay(command(ids.map((id) => ({ id }))), { said, seen, draft });
}

/** @param {api.Decision | null} decision @param {string} verb */
function decideSelected(decision, verb) {
  const offered = [...selected.keys()]
    .map((id) => [id, cards.get(id)?.dictionary_form])
    .filter(([, form]) => form);
  bulk((concepts) => ({ kind: "decide", concepts, decision, headwords: Object.fromEntries(offered) }), verb);
}

function takeSuggestions() {
  const ids = [...selected.keys()].filter((id) => suggested(cards.get(id)));
  const pairs = ids.map((id) => [{ id }, { id: suggested(cards.get(id))?.id }]);
  bulk(() => ({ kind: "categorise-each", pairs }), "Took the suggested category for", { ids });
}

const bulkCategory = new Field(control("bulk-category"), { isLine: true });

function showBulkCategory() {
  /** @type {import("./fields.js").Save} */
  const categorise = (name, { draft }) =>
    bulk(
      (concepts) => ({ kind: "categorise", concepts, category: { name } }),
      `Gave the category ${name} to`,
      { draft },
    );
  bulkCategory.show({ key: "category of the selection", value: "", seen: summary.action, save: categorise });
}

async function addMissed() {
  const form = control("missed").value.trim();
  control("missed").value = "";
  const said = `Accepted “${form}”`;
  // Nothing was seen of it, so that an earlier rejection in another tab is shown first.
  if (!(await save({ kind: "decide", concepts: [{ form }], decision: "accept" }, { said, seen: 0 }))) {
    control("missed").value ||= form;
    return;
  }
  toast(said, "undoable");
  openTable("accept", "", (await api.details({ term: form }, 0).catch(fail))?.card.term);
}

/** The rows of other pages are fetched too, for their dictionary forms and suggestions. */
async function selectAll() {
  const ids = listed ?? [];
  const answer = await api.cards(ids).catch(fail);
  if (!answer || ids !== listed) return;
  ids.forEach((id, at) => cards.has(id) || takeIn(id, answer[at]));
  select(ids, true);
}

/** @param {string} id @param {() => unknown} work */
const onClick = (id, work) => byId(id).addEventListener("click", work);

let typing = 0;
byId("search").addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(list, TYPING_MILLISECONDS);
});
FILTERS.slice(1).forEach((id) => byId(id).addEventListener("change", () => list()));
for (const header of headers) {
  header.addEventListener("click", () => {
    view.reversed = view.order === header.dataset.order && !view.reversed;
    view.order = header.dataset.order ?? "";
    list();
  });
}
onClick("relist", () => {
  view = { order: summary.order === "probability" ? "score" : "importance", reversed: false, offset: 0 };
  list();
});
onClick("previous", () => turnTo(view.offset - PAGE));
onClick("next", () => turnTo(view.offset + PAGE));
onClick("choose-page", () => select(onPage(), control("choose-page").checked));
onClick("choose-all", selectAll);
onClick("choose-none", () => select([...selected.keys()], false));
onClick("bulk-accept", () => decideSelected("accept", "Accepted"));
onClick("bulk-reject", () => decideSelected("reject", "Rejected"));
onClick("bulk-clear", () => decideSelected(null, "Cleared the decision on"));
onClick("bulk-merge", () => bulk(([into, ...concepts]) => ({ kind: "merge", concepts, into }), "Merged"));
onClick("bulk-suggested", takeSuggestions);
onSubmit("missed-form", addMissed);
