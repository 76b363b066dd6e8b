// The review view. The term on show changes only when the reader acts, and then to the one that was shown as next.

import * as api from "./api.js";
import {
  DECIDED,
  badge,
  byId,
  control,
  count,
  el,
  fill,
  kbd,
  meter,
  number,
  onSubmit,
  percent,
  refill,
  roughly,
} from "./dom.js";
import { drawConcordance, drawForms, drawRelatives, termButton } from "./evidence.js";
import {
  done,
  events,
  messageOf,
  refresh,
  revision,
  save,
  saveAndSay,
  speak,
  summary,
  toast,
  undo,
} from "./store.js";

const LINES = 14;
const MORE_LINES = 200;
const UPCOMING = 9;
const RECENT = 5;

/** @type {api.Card | undefined} */
let current;
/** @type {api.Card[]} */
let upcoming = [];
/** Whether `current` was asked for, rather than taken from the queue. */
let visiting = false;
let lines = LINES;
let deciding = false;
/** Counts requests for details, so that a late answer is dropped. */
let asked = 0;
/** The next term's details, fetched while the reader is still on this one. @type {api.Details | undefined} */
let ahead;
/** The revision of the project that the list of upcoming terms takes in. */
let listed = "";

/** @param {api.Card} card @param {[string, number][]} reasons */
function drawCard(card, reasons = []) {
  byId("term").textContent = card.term;
  byId("term").lang = summary.language;
  const chance =
    card.score === null
      ? []
      : [el("span", {}, el("b", {}, percent(card.score)), " likely a term"), meter(card.score)];
  fill(byId("chance"), ...(card.decision && card.decision !== "skip" ? [] : chance), badge(card.decision));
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
    el("b", {}, count(card.frequency, "occurrence")),
    ...reasons.map(reason),
  );

  const chip = (/** @type {api.Category} */ { name }, /** @type {number} */ at) => {
    const className =
      name === card.category ? "chip chosen" : name === card.suggestion?.category ? "chip suggested" : "chip";
    return el(
      "button",
      { className, title: name, onclick: () => decide("accept", name) },
      kbd(String(at + 1)),
      el("span", {}, name),
    );
  };
  refill(byId("chips"), ...summary.categories.slice(0, 9).map(chip));
  control("category-input").placeholder = summary.categories.length ? "other…" : "a category…";
  refill(byId("suggestion"), ...advice(card));
  drawForms(card);
  if (document.activeElement !== byId("definition")) control("definition").value = card.definition ?? "";
}

/** @param {api.Card} card */
function advice({ term, category, suggestion }) {
  if (category) {
    const clear = () =>
      saveAndSay({ kind: "categorise", terms: [term], category: "" }, `“${term}” has no category now`, term);
    return [
      "Category: ",
      el("b", {}, category),
      el("button", { className: "link", onclick: clear }, "Clear"),
    ];
  }
  if (!suggestion) {
    const learning = summary.categories.some((known) => known.terms > 0);
    return [
      learning
        ? "No category is suggested for this term."
        : "Give a few terms a category, and termhood suggests one for the rest.",
    ];
  }
  const like = suggestion.like.length
    ? `, as it is like ${suggestion.like.map((seed) => `“${seed}”`).join(", ")}`
    : "";
  const take = el(
    "button",
    { className: "chip suggested", ariaKeyShortcuts: "G", onclick: takeSuggestion },
    kbd("G"),
    el("span", {}, suggestion.category),
  );
  return [
    "Suggested",
    take,
    el(
      "span",
      { className: "reason", title: like.slice(2) },
      `${percent(suggestion.confidence)} sure${like}`,
    ),
  ];
}

/** @param {api.Details} details */
function drawDetails(details) {
  current = details.card;
  drawCard(details.card, details.reasons);
  drawConcordance(details);
  drawRelatives(details, visit);
  const shown = details.concordance.length;
  byId("context-title").textContent =
    shown < current.frequency ? `In context: ${shown} of ${number(current.frequency)}` : "In context";
  byId("more-lines").hidden = shown >= current.frequency || lines === MORE_LINES;
}

function drawRail() {
  const item = (/** @type {api.Card} */ card) => el("li", {}, termButton(card, visit));
  refill(byId("upcoming"), ...upcoming.slice(0, UPCOMING).map(item));
  const recent = done
    .filter((step) => step.decision)
    .slice(-RECENT)
    .reverse();
  const past = (/** @type {import("./store.js").Done} */ { term = "", decision }) =>
    el("li", {}, termButton({ ...blank(term), decision: decision ?? null }, visit));
  refill(byId("recent"), ...recent.map(past));
  byId("recent-title").hidden = recent.length === 0;
  byId("tally-accepted").textContent = number(summary.accepted);
  byId("tally-meter").style.width = percent(
    summary.accepted / Math.max(1, summary.accepted + summary.remaining),
  );
  byId("tally-left").textContent =
    `${number(summary.rejected)} rejected · about ${roughly(summary.remaining)} to find`;
}

/** A term of which nothing is known until its details come. @param {string} term @returns {api.Card} */
const blank = (term) => ({
  term,
  variants: [],
  frequency: 0,
  score: null,
  new: false,
  decision: null,
  category: null,
  suggestion: null,
  definition: null,
});

/** What is drawn, so that an answer which changes nothing leaves the page, and any selected text, alone. */
let drawn = "";

async function load() {
  const ticket = ++asked;
  if (!current) return;
  try {
    const details = await api.details(current.term, lines);
    if (ticket !== asked) return;
    const stamp = JSON.stringify([details, summary.categories]);
    if (stamp !== drawn) drawDetails(details);
    drawn = stamp;
    if (upcoming[0]) ahead = await api.details(upcoming[0].term, LINES);
  } catch (error) {
    if (ticket === asked && byId("offline").hidden) toast(messageOf(error));
  }
}

/** @param {api.Card | undefined} card */
function show(card) {
  if (document.activeElement === byId("definition")) byId("definition").blur();
  [current, lines, drawn, listed] = [card, LINES, "", revision()];
  upcoming = summary.queue.filter((other) => other.term !== card?.term);
  byId("judging").hidden = byId("evidence").hidden = !card;
  byId("finished").hidden = Boolean(card);
  for (const id of ["category-input", "headword-input", "merge-input"]) control(id).value = "";
  if (card && ahead?.card.term === card.term) {
    drawDetails(ahead);
  } else if (card) {
    drawCard(card);
    [byId("concordance"), byId("relatives")].forEach((part) => fill(part));
  }
  byId("concordance").scrollTop = 0;
  ahead = undefined;
  drawRail();
  load();
}

/** Shows a term out of turn. @param {api.Card} card */
export function visit(card) {
  const before = visiting ? upcoming[0] : current;
  visiting = true;
  show(card);
  if (before && !before.decision && before.term !== card.term) {
    upcoming = [before, ...upcoming.filter((other) => other.term !== before.term)];
    drawRail();
  }
  speak(card.term);
  location.hash = "review";
}

/** @param {api.Decision} decision @param {string} [category] */
async function decide(decision, category) {
  if (!current || deciding) return;
  deciding = true;
  const [{ term, decision: seen }, next] = [current, upcoming[0]];
  const said = `${DECIDED[decision]} “${term}”${category ? ` as ${category}` : ""}`;
  const change = {
    kind: "decide",
    terms: [term],
    decision,
    category,
    undecided: seen === null || seen === "skip",
  };
  const saved = await save(change, { said, term, decision });
  deciding = false;
  if (!saved) {
    await refresh().catch(() => {});
    return;
  }
  visiting = false;
  show(next ?? summary.queue[0]);
  const suggested = current?.suggestion ? `, suggested ${current.suggestion.category}` : "";
  speak(
    `${said}. ${current ? `Next: ${current.term}, ${count(current.frequency, "occurrence")}${suggested}` : "The queue is empty"}`,
  );
}

function takeSuggestion() {
  if (current?.suggestion) decide("accept", current.suggestion.category);
}

function preferNext() {
  const form = current?.variants[0];
  if (form) saveAndSay({ kind: "prefer", form }, `“${form}” is now the preferred form`, form);
}

function saveDefinition() {
  const definition = control("definition").value.trim();
  if (!current || definition === (current.definition ?? "")) return;
  current.definition = definition;
  saveAndSay(
    { kind: "define", term: current.term, definition },
    `Saved the definition of “${current.term}”`,
    current.term,
  );
}

/** Brings the view up to date without changing which term it shows. */
export function update() {
  if (deciding) return;
  if (!current) return show(summary.queue[0]);
  if (listed !== revision()) {
    [upcoming, listed] = [summary.queue.filter((other) => other.term !== current?.term), revision()];
  }
  drawRail();
  load();
}

export function enter() {
  if (visiting && current) update();
  else show(summary.queue[0]);
}

export function leave() {
  visiting = false;
}

/** @param {string} key @returns {(() => unknown) | undefined} */
export function shortcut(key) {
  const category = /^[1-9]$/.test(key) ? summary.categories[Number(key) - 1] : undefined;
  /** @type {Record<string, () => unknown>} */
  const keys = {
    a: () => decide("accept"),
    r: () => decide("reject"),
    s: () => decide("skip"),
    g: takeSuggestion,
    p: preferNext,
    c: () => byId("category-input").focus(),
    d: () => byId("definition").focus(),
    m: () => byId("merge-input").focus(),
  };
  return category ? () => decide("accept", category.name) : keys[key];
}

for (const decision of /** @type {const} */ (["accept", "reject", "skip"])) {
  byId(decision).addEventListener("click", () => decide(decision));
}
byId("undo").addEventListener("click", () => undo());
byId("more-lines").addEventListener("click", () => {
  lines = MORE_LINES;
  load();
});
byId("definition").addEventListener("blur", saveDefinition);
byId("definition").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  byId("view-review").focus();
});
onSubmit("category-form", () => {
  byId("view-review").focus();
  const category = control("category-input").value.trim();
  if (category) decide("accept", category);
});
byId("merge-input").addEventListener("input", async () => {
  const search = control("merge-input").value;
  const { rows } = await api.table({ search, limit: 8 });
  const others = rows.filter((row) => row.term !== current?.term);
  if (search === control("merge-input").value)
    fill(byId("merge-names"), ...others.map((row) => new Option(row.term)));
});
onSubmit("headword-form", async () => {
  const form = control("headword-input").value.trim();
  if (!current || !form) return;
  byId("view-review").focus();
  const { term } = current;
  if (await saveAndSay({ kind: "prefer", form, term }, `“${form}” is now the preferred form`, term))
    control("headword-input").value = "";
});
onSubmit("merge-form", async () => {
  const other = control("merge-input").value.trim();
  if (!current || !other) return;
  byId("view-review").focus();
  const into = current.term;
  if (await saveAndSay({ kind: "merge", terms: [other], into }, `Merged “${other}” into “${into}”`, into))
    control("merge-input").value = "";
});
events.addEventListener("undone", async (event) => {
  const term = /** @type {CustomEvent<string | undefined>} */ (event).detail;
  if (byId("view-review").hidden) return;
  // A term that was added by the undone change is gone again.
  const details = term === undefined ? undefined : await api.details(term, LINES).catch(() => undefined);
  ahead = details;
  if (details) visit(details.card);
  else update();
});
