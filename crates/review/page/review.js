// The review view: puts the term's panels together, and gives them their keys.

import { done, redo, undo } from "./changes.js";
import { byId, control, el, number, percent, refill, roughly } from "./dom.js";
import { confirmSynonym, dismissSynonym, drawEntry, pickNextDefinition, preferNext } from "./entry.js";
import { drawEquivalents, markPicked, pickNext, turnLanguage } from "./equivalents.js";
import { drawConcordance, drawRelatives, termButton } from "./evidence.js";
import * as queue from "./queue.js";
import { on, ordering, summary } from "./store.js";
import { drawVerdict, takeSuggestion } from "./verdict.js";

const RECENT = 5;

function drawRail() {
  refill(byId("upcoming"), ...queue.upcoming.map((card) => el("li", {}, termButton(card))));
  const recent = done
    .flatMap(({ card, decision }) => (card && decision ? [{ card, decision }] : []))
    .slice(-RECENT);
  refill(
    byId("recent"),
    ...recent.reverse().map(({ card, decision }) => el("li", {}, termButton(card, decision))),
  );
  byId("recent-title").hidden = recent.length === 0;
  byId("tally-accepted").textContent = number(summary.accepted);
  byId("tally-meter").style.width = percent(
    summary.accepted / Math.max(1, summary.accepted + summary.remaining),
  );
  byId("tally-left").textContent =
    `${number(summary.rejected)} rejected · about ${roughly(summary.remaining)} to find`;
}

function draw() {
  const card = queue.current;
  byId("judging").hidden = byId("evidence").hidden = !card;
  byId("finished").hidden = Boolean(card);
  byId("finished-title").textContent = queue.isWaiting()
    ? "Waiting for termhood…"
    : `Nothing ${ordering.kind ? "of this kind " : ""}is left to judge`;
  drawRail();
  if (!card) return;
  drawVerdict(card);
  drawEntry(card);
  drawEquivalents(card);
  drawConcordance(queue.details);
  drawRelatives(queue.details);
}

const reorder = () =>
  queue.reorder({ order: control("queue-order").value, kind: control("queue-kind").value || null });

let hasStarted = false;

export function update() {
  drawRail();
  if (hasStarted) queue.update();
}

export async function enter() {
  control("queue-order").value = summary.order;
  control("queue-kind").value = ordering.kind ?? "";
  if (!hasStarted) await queue.resume();
  hasStarted = true;
  update();
}

/** @param {string} key @returns {(() => unknown) | undefined} */
export function shortcut(key) {
  const category = /^[1-9]$/.test(key) ? summary.categories[Number(key) - 1] : undefined;
  const focus = (/** @type {string} */ id) => () => byId(id).focus();
  /** @type {Record<string, () => unknown>} */
  const keys = {
    a: () => queue.decide("accept"),
    r: () => queue.decide("reject"),
    s: () => queue.decide("skip"),
    g: takeSuggestion,
    p: preferNext,
    q: pickNextDefinition,
    y: () => confirmSynonym(),
    x: () => dismissSynonym(),
    e: () => markPicked("preferred"),
    f: () => markPicked("deprecated"),
    n: pickNext,
    l: turnLanguage,
    o: reorder,
    b: focus("broader-input"),
    c: focus("category-input"),
    d: focus("definition"),
    h: focus("headword-input"),
    m: focus("merge-input"),
    t: focus("equivalent-input"),
  };
  return category ? () => queue.decide("accept", category) : keys[key];
}

on("shown", () => {
  draw();
  for (const id of ["concordance", "evidence", "pairs"]) byId(id).scrollTop = 0;
});
on("loaded", draw);
byId("undo").addEventListener("click", () => undo());
byId("redo").addEventListener("click", () => redo());
byId("reorder").addEventListener("click", reorder);
for (const id of ["queue-order", "queue-kind"]) {
  byId(id).addEventListener("change", () => {
    byId("view-review").focus({ preventScroll: true });
    reorder();
  });
}
