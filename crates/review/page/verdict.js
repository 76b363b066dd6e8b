// The head of the review view: the term, the buttons that judge it, and its category.

import { saveAndSay } from "./changes.js";
import { badge, byId, control, count, el, fill, kbd, meter, percent, refill } from "./dom.js";
import { Field } from "./fields.js";
import { toast } from "./messages.js";
import { current, decide, details, seen } from "./queue.js";
import { category, headword, summary } from "./store.js";

/** @typedef {import("./api.js").Card} Card */

/** A suggestion that arrives after its term is not taken sooner than a reader could have read it. */
const READING_MILLISECONDS = 400;
const NUMBER_KEYS = 9;

/**
 * The first suggestion shown for the term on show. It stays, whatever the classifier has thought since.
 * @type {{id: string, suggestion: import("./api.js").Suggestion | null, readBy: number}}
 */
let held = { id: "", suggestion: null, readBy: 0 };

const typedCategory = new Field(control("category-input"), {
  isLine: true,
  onEnter: (name) => decide("accept", { name }),
});

/** @param {Card} card */
function hold(card) {
  if (held.id !== card.id) {
    held = { id: card.id, suggestion: card.suggestion, readBy: 0 };
  } else if (card.suggestion && !category(held.suggestion?.category_id)) {
    held = { id: card.id, suggestion: card.suggestion, readBy: performance.now() + READING_MILLISECONDS };
  }
}

const suggested = () => (current?.category_id ? undefined : category(held.suggestion?.category_id));

export function takeSuggestion() {
  const shown = suggested();
  if (shown && performance.now() >= held.readBy) decide("accept", shown);
  else
    toast(
      shown
        ? `The suggestion ${shown.name} has only just come. Press G again to take it.`
        : "No category is suggested.",
    );
}

/** @param {Card} card */
function advice(card) {
  if (card.category) {
    const command = { kind: "categorise", concepts: [{ id: card.id }], category: null };
    const clear = () =>
      saveAndSay(command, { said: `Cleared the category of “${headword(card)}”`, seen, card });
    return [
      "Category: ",
      el("b", {}, card.category),
      el("button", { className: "link", onclick: clear }, "Clear"),
    ];
  }
  const shown = suggested();
  if (!shown || !held.suggestion) {
    const isLearning = summary.categories.some((known) => known.terms > 0);
    return [
      isLearning
        ? "No category is suggested for this term."
        : "Give a few terms a category, and termhood suggests one for the rest.",
    ];
  }
  const { like, confidence } = held.suggestion;
  const reason = `${percent(confidence)} sure${like.length ? `, as it is like ${like.map((seed) => `“${seed}”`).join(", ")}` : ""}`;
  const take = el(
    "button",
    { className: "chip suggested", ariaKeyShortcuts: "G", onclick: takeSuggestion },
    kbd("G"),
    el("span", {}, shown.name),
  );
  return ["Suggested", take, el("span", { className: "reason", title: reason }, reason)];
}

/** @param {Card} card */
function drawFacts(card) {
  const isJudged = card.decision === "accept" || card.decision === "reject";
  const chance =
    card.score === null || isJudged
      ? []
      : [el("span", {}, el("b", {}, percent(card.score)), " likely a term"), meter(card.score)];
  fill(byId("chance"), ...chance, badge(card.decision));
  const reason = (/** @type {[string, number]} */ [why, effect]) =>
    el(
      "span",
      { className: effect < 0 ? "against" : "for" },
      el("span", { className: "unseen" }, effect < 0 ? "against: " : "for: "),
      why,
    );
  fill(
    byId("facts"),
    card.new && el("span", { className: "badge new" }, "New"),
    card.kind !== "term" && el("span", { className: "badge" }, card.kind),
    el("b", {}, count(card.frequency, "occurrence")),
    ...(details?.reasons ?? []).map(reason),
  );
}

/** @param {Card} card */
function drawChips(card) {
  const chip = (/** @type {import("./api.js").Category} */ known, /** @type {number} */ at) => {
    const mark = known.id === card.category_id ? "chosen" : known === suggested() ? "suggested" : "";
    const properties = {
      className: `chip ${mark}`,
      title: known.name,
      onclick: () => decide("accept", known),
    };
    return el("button", properties, kbd(String(at + 1)), el("span", {}, known.name));
  };
  refill(byId("chips"), ...summary.categories.slice(0, NUMBER_KEYS).map(chip));
  control("category-input").placeholder = summary.categories.length ? "other…" : "a category…";
}

/** @param {Card} card */
export function drawVerdict(card) {
  hold(card);
  byId("term").textContent = headword(card);
  byId("term").lang = summary.language;
  drawFacts(card);
  drawChips(card);
  refill(byId("suggestion"), ...advice(card));
  typedCategory.show({
    key: `category ${card.id}`,
    value: "",
    seen,
    save: (name, about) =>
      saveAndSay(
        { kind: "categorise", concepts: [{ id: card.id }], category: { name } },
        { ...about, said: `Put “${headword(card)}” in ${name}`, card },
      ),
  });
}

for (const decision of /** @type {const} */ (["accept", "reject", "skip"])) {
  byId(decision).addEventListener("click", () => decide(decision));
}
