// Draws the evidence on a term: its occurrences, its forms and its relatives.

import { byId, el, fill, number, refill, sign } from "./dom.js";
import { saveAndSay, summary } from "./store.js";

/** @typedef {import("./api.js").Card} Card */
/** @typedef {import("./api.js").Details} Details */

/** @param {import("./api.js").Occurrence} found */
function line(found) {
  const file = found.document.includes(".") ? found.document.replace(/^.*[\\/]/, "") : found.document;
  const page = found.page === null ? "" : `, p. ${found.page}`;
  const text = el(
    "p",
    { lang: summary.language, dir: "auto" },
    el("span", { className: "before" }, el("span", {}, found.left)),
    el("mark", {}, found.term),
    el("span", { className: "after" }, found.right),
  );
  const item = el("li", { title: found.document + page }, text, el("cite", {}, file + page));
  item.addEventListener("click", () => getSelection()?.isCollapsed && item.classList.toggle("open"));
  return item;
}

/** @param {Details} details */
export function drawConcordance({ concordance }) {
  const absent = el(
    "li",
    { className: "empty" },
    "This term does not occur in the documents as it is written.",
  );
  fill(byId("concordance"), ...concordance.map(line), concordance.length === 0 && absent);
  // A few occurrences have room to be read in full.
  byId("concordance").classList.toggle("roomy", concordance.length <= 4);
}

/** @param {Card} card */
export function drawForms(card) {
  /** @param {string} text @param {string} ariaLabel @param {string} kind @param {string} form @param {string} said */
  const action = (text, ariaLabel, kind, form, said) =>
    el(
      "button",
      {
        className: "link",
        ariaLabel,
        title: ariaLabel,
        onclick: () => saveAndSay({ kind, form }, said, card.term),
      },
      text,
    );
  const written = (/** @type {string} */ form) =>
    el("span", { className: "form", lang: summary.language, dir: "auto" }, form);
  const variant = (/** @type {string} */ form) =>
    el(
      "li",
      {},
      written(form),
      action("Prefer", `Prefer ${form}`, "prefer", form, `“${form}” is now the preferred form`),
      action("Split", `Split off ${form}`, "split", form, `“${form}” is now a term of its own`),
    );
  refill(
    byId("forms"),
    el("li", {}, written(card.term), el("small", {}, "preferred")),
    ...card.variants.map(variant),
  );
}

/** A term that opens when it is pressed. @param {Card} card @param {(card: Card) => void} visit */
export function termButton(card, visit) {
  const term = el("span", { lang: summary.language, dir: "auto" }, card.term);
  return el(
    "button",
    { className: "term", title: card.term, onclick: () => visit(card) },
    term,
    sign(card.decision),
  );
}

/** @param {Details} details @param {(card: Card) => void} visit */
export function drawRelatives({ longer, shorter, similar }, visit) {
  const item = (/** @type {Card} */ card) => {
    const button = termButton(card, visit);
    button.append(el("small", {}, number(card.frequency)));
    return el("li", {}, button);
  };
  /** @param {string} title @param {Card[] | null} cards */
  const group = (title, cards) => [
    el("h3", {}, title),
    cards?.length
      ? el("ul", { className: "relatives" }, ...cards.map(item))
      : el("p", { className: "hint" }, cards ? "None" : "Looking…"),
  ];
  refill(
    byId("relatives"),
    ...group("Longer terms", longer),
    ...group("Shorter terms", shorter),
    ...group("Similar terms", similar),
  );
}
