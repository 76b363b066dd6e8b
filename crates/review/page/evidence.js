// Draws the evidence on a term: its occurrences and its relatives.

import { byId, el, fill, number, refill, sign } from "./dom.js";
import { lines, showLines, visit } from "./queue.js";
import { headword, summary } from "./store.js";

/** @typedef {import("./api.js").Card} Card */
/** @typedef {import("./api.js").Details} Details */

const MORE_LINES = 200;
/** Up to this many occurrences have room to be read in full. */
const FEW_LINES = 4;

/** A document's name without its folders. @param {string} document */
export const fileName = (document) => (document.includes(".") ? document.replace(/^.*[\\/]/, "") : document);

/** @param {import("./api.js").Occurrence} found */
function line(found) {
  const page = found.page === null ? "" : `, p. ${found.page}`;
  const text = el(
    "p",
    { lang: summary.language, dir: "auto" },
    el("span", { className: "before" }, el("span", {}, found.left)),
    el("mark", {}, found.term),
    el("span", { className: "after" }, found.right),
  );
  const item = el(
    "li",
    { title: found.document + page },
    text,
    el("cite", {}, fileName(found.document) + page),
  );
  item.addEventListener("click", () => getSelection()?.isCollapsed && item.classList.toggle("open"));
  return item;
}

/** What is drawn, so that an answer which changes nothing leaves opened lines and selected text alone. */
let drawn = "";

/** @param {Details | undefined} details */
export function drawConcordance(details) {
  const stamp = JSON.stringify([details?.card.id, details?.concordance]);
  if (stamp === drawn) return;
  drawn = stamp;
  const [found, frequency] = [details?.concordance ?? [], details?.card.frequency ?? 0];
  const absent = el("li", { className: "empty" }, "This term does not occur in the documents.");
  fill(byId("concordance"), ...found.map(line), details !== undefined && found.length === 0 && absent);
  byId("concordance").classList.toggle("roomy", found.length <= FEW_LINES);
  byId("context-title").textContent =
    found.length < frequency ? `In context: ${found.length} of ${number(frequency)}` : "In context";
  byId("more-lines").hidden = found.length >= frequency || lines === MORE_LINES;
}

/** A term that opens when it is pressed. @param {Card} card @param {Card["decision"]} decision */
export function termButton(card, decision = card.decision) {
  const term = el("span", { lang: summary.language, dir: "auto" }, headword(card));
  return el(
    "button",
    { className: "term", title: headword(card), onclick: () => visit(card) },
    term,
    sign(decision),
  );
}

/** @param {Details | undefined} details */
export function drawRelatives(details) {
  const item = (/** @type {Card} */ card) => {
    const button = termButton(card);
    button.append(el("small", {}, number(card.frequency)));
    return el("li", {}, button);
  };
  /** @param {string} title @param {Card[] | null | undefined} cards */
  const group = (title, cards) =>
    cards?.length ? [el("h3", {}, title), el("ul", { className: "relatives" }, ...cards.map(item))] : [];
  refill(
    byId("relatives"),
    ...group("Longer terms", details?.longer),
    ...group("Shorter terms", details?.shorter),
    ...group("Similar terms", details?.similar),
  );
}

byId("more-lines").addEventListener("click", () => showLines(MORE_LINES));
