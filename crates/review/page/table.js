// The table of all candidates, with its filters and bulk decisions.

import * as api from "./api.js";
import { badge, byId, control, count, el, fill, meter, number, onSubmit, percent, refill } from "./dom.js";
import { visit } from "./queue.js";
import { messageOf, revision, saveAndSay, summary, toast } from "./store.js";

const PAGE = 100;
const MOST_SELECTED = 50_000;
const TYPING_MILLISECONDS = 120;
/** The values of the category filter begin with this, so that no name can be taken for "any". */
const NAMED = "=";

const view = { order: "score", reversed: false, offset: 0 };
/** @type {api.Card[]} */
let rows = [];
let total = 0;
/** By term, in the order in which they were ticked. @type {Map<string, api.Card>} */
const selected = new Map();
let lastTicked = 0;
let asked = 0;
/** The state of the project that the rows show. A refit alone does not move them. */
let shown = "";

const headers = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("th[data-order]")]);

function filter() {
  const category = control("in-category").value;
  return {
    ...view,
    search: control("search").value,
    show: control("show").value,
    category: category ? category.slice(NAMED.length) : null,
  };
}

function drawSelection() {
  byId("rows")
    .querySelectorAll("input")
    .forEach((box, at) => (box.checked = selected.has(rows[at].term)));
  const whole = rows.length > 0 && rows.every((row) => selected.has(row.term));
  control("choose-page").checked = whole;
  control("choose-page").indeterminate = !whole && selected.size > 0;
  byId("chosen").textContent = selected.size
    ? `${number(selected.size)} selected`
    : count(total, "candidate");
  byId("choose-all").hidden = !whole || selected.size >= Math.min(total, MOST_SELECTED);
  byId("choose-all").textContent =
    total > MOST_SELECTED ? `Select the first ${number(MOST_SELECTED)}` : `Select all ${number(total)}`;
  control("bulk").disabled = selected.size === 0;
  control("bulk-suggested").disabled = ![...selected.values()].some((card) => card.suggestion);
  control("bulk-merge").disabled = selected.size < 2;
}

/** @param {api.Card[]} cards @param {boolean} on */
function select(cards, on) {
  cards.forEach((card) => (on ? selected.set(card.term, card) : selected.delete(card.term)));
  drawSelection();
}

/** @param {api.Card} card @param {number} at */
function row(card, at) {
  const box = el("input", { type: "checkbox", ariaLabel: `Select ${card.term}` });
  box.addEventListener("click", (event) => {
    const from = event.shiftKey ? lastTicked : at;
    lastTicked = at;
    select(rows.slice(Math.min(from, at), Math.max(from, at) + 1), box.checked);
  });
  const term = el(
    "button",
    { className: "term", lang: summary.language, dir: "auto", onclick: () => visit(card) },
    card.term,
  );
  const suggested =
    card.suggestion &&
    card.decision !== "reject" &&
    el("i", { title: "Suggested" }, `${card.suggestion.category}?`);
  return el(
    "tr",
    {},
    el("td", { className: "tick" }, box),
    el("th", { scope: "row" }, term, card.new && el("span", { className: "badge new" }, "New")),
    el("td", { className: "muted", lang: summary.language }, card.variants.join(", ")),
    el(
      "td",
      { className: "score" },
      ...(card.score === null ? [] : [meter(card.score), percent(card.score)]),
    ),
    el("td", { className: "number" }, number(card.frequency)),
    el("td", {}, badge(card.decision)),
    el("td", {}, card.category ?? suggested),
  );
}

/** @returns {Promise<void>} */
async function load() {
  const ticket = ++asked;
  shown = revision();
  const page = await api
    .table({ ...filter(), limit: PAGE })
    .catch((error) => toast(messageOf(error), "error"));
  if (!page || ticket !== asked) return;
  if (page.rows.length === 0 && view.offset > 0) return turnTo(0);
  ({ rows, total } = page);
  refill(byId("rows"), ...rows.map(row));
  byId("no-rows").hidden = total > 0;
  byId("range").textContent = total
    ? `${number(view.offset + 1)} to ${number(view.offset + rows.length)} of ${number(total)}`
    : "";
  control("previous").disabled = view.offset === 0;
  control("next").disabled = view.offset + PAGE >= total;
  const falling = ["score", "frequency"].includes(view.order) !== view.reversed;
  headers.forEach(
    (header) =>
      (header.ariaSort = header.dataset.order === view.order ? (falling ? "descending" : "ascending") : null),
  );
  drawSelection();
}

/** @param {number} offset */
function turnTo(offset) {
  view.offset = offset;
  byId("table-scroll").scrollTop = 0;
  return load();
}

function refilter() {
  selected.clear();
  turnTo(0);
}

/** @param {string} [category] the one to filter by */
function drawCategories(category) {
  const menu = control("in-category");
  const value = category === undefined ? menu.value : NAMED + category;
  const options = summary.categories.map(({ name }) => new Option(name, NAMED + name));
  fill(menu, new Option("Any category", ""), new Option("No category", NAMED), ...options);
  menu.value = value;
  if (!menu.value) menu.value = "";
}

export function update() {
  if (shown !== revision()) enter();
}

export function enter() {
  drawCategories();
  load();
}

/** Opens the table on some of the terms. @param {string} show @param {string} [category] */
export function openTable(show, category) {
  control("search").value = control("in-category").value = "";
  control("show").value = show;
  drawCategories(category);
  refilter();
  location.hash = "terms";
}

/** @param {(terms: string[]) => api.Change} change @param {string} verb */
async function bulk(change, verb) {
  const terms = [...selected.keys()];
  if (await saveAndSay(change(terms), `${verb} ${count(terms.length, "term")}`)) {
    selected.clear();
    drawSelection();
  }
}

/** @param {string} id @param {() => unknown} work */
const onClick = (id, work) => byId(id).addEventListener("click", work);

let typing = 0;
byId("search").addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(refilter, TYPING_MILLISECONDS);
});
byId("show").addEventListener("change", refilter);
byId("in-category").addEventListener("change", refilter);
for (const header of headers) {
  header.addEventListener("click", () => {
    view.reversed = view.order === header.dataset.order && !view.reversed;
    view.order = header.dataset.order ?? "score";
    turnTo(0);
  });
}
onClick("previous", () => turnTo(Math.max(0, view.offset - PAGE)));
onClick("next", () => turnTo(view.offset + PAGE));
onClick("choose-page", () => {
  if (!control("choose-page").checked) selected.clear();
  select(rows, control("choose-page").checked);
});
onClick("choose-all", async () =>
  select((await api.table({ ...filter(), offset: 0, limit: MOST_SELECTED })).rows, true),
);
onClick("bulk-accept", () => bulk((terms) => ({ kind: "decide", terms, decision: "accept" }), "Accepted"));
onClick("bulk-reject", () => bulk((terms) => ({ kind: "decide", terms, decision: "reject" }), "Rejected"));
onClick("bulk-clear", () =>
  bulk((terms) => ({ kind: "decide", terms, decision: null }), "Cleared the decision on"),
);
onClick("bulk-merge", () => bulk(([into, ...terms]) => ({ kind: "merge", terms, into }), "Merged"));
onClick("bulk-suggested", () => {
  const pairs = [...selected.values()].flatMap(({ term, suggestion }) =>
    suggestion ? [[term, suggestion.category]] : [],
  );
  select(
    [...selected.values()].filter((card) => !card.suggestion),
    false,
  );
  bulk(() => ({ kind: "categorise-each", pairs }), "Took the suggested category for");
});
onSubmit("bulk-form", () => {
  const category = control("bulk-category").value.trim();
  bulk(
    (terms) => ({ kind: "categorise", terms, category }),
    category ? `Gave the category ${category} to` : "Cleared the category of",
  );
});
onSubmit("missed-form", async () => {
  const term = control("missed").value.trim();
  if (!(await saveAndSay({ kind: "decide", terms: [term], decision: "accept" }, `Accepted “${term}”`)))
    return;
  control("missed").value = control("in-category").value = "";
  control("search").value = (await api.details(term, 0)).card.term;
  control("show").value = "accept";
  refilter();
});
