// Which term is on show, and which follow. Both hold still: only the reader's own step or request moves them.
// What the model learns decides which terms join the end of the list.

import * as api from "./api.js";
import { save } from "./changes.js";
import { DECIDED, byId, count } from "./dom.js";
import { commitAll } from "./fields.js";
import { messageOf, speak, toast } from "./messages.js";
import { chooseOrdering, fire, headword, on, recall, remember, revision, summary } from "./store.js";

export const LINES = 14;
/** The longer this list, the later a lesson reaches the term on show. */
const UPCOMING = 5;

/** @type {api.Card | undefined} */
export let current;
/** The evidence on `current`, once it has come. @type {api.Details | undefined} */
export let details;
/** @type {api.Card[]} */
export let upcoming = [];
/** The last action that `current` took in when it was put on show. Later ones are news to the reader. */
export let seen = 0;
export let lines = LINES;
/** The next term's details, fetched while the reader is still on this one. @type {api.Details | undefined} */
let ahead;
/** The terms whose decision the server has not answered yet, with how many are on their way. @type {Map<string, number>} */
const deciding = new Map();
/** Counts requests, so that a late answer is dropped. */
let asked = 0;
/** The revision of the project that the cards take in. */
let loaded = "";

export const isWaiting = () => deciding.size > 0;

/** @param {api.Card} card */
const isOpen = (card) => card.decision === null || card.decision === "skip";

function topUp() {
  const listed = new Set([current, ...upcoming].map((card) => card?.id));
  const fresh = summary.queue.filter((card) => !listed.has(card.id) && !deciding.has(card.id));
  upcoming = [...upcoming, ...fresh].slice(0, Math.max(UPCOMING, upcoming.length));
  remember(
    "queue",
    [current, ...upcoming].flatMap((card) => card?.id ?? []),
  );
}

/** @param {api.Card | undefined} card */
function show(card) {
  commitAll();
  details = card && ahead?.card.id === card.id ? ahead : undefined;
  [current, seen, lines, ahead] = [card, card?.seen ?? 0, LINES, undefined];
  upcoming = upcoming.filter((other) => other.id !== card?.id);
  topUp();
  fire("shown");
  load();
}

/** Brings the term on show and those that follow up to date. */
async function load() {
  const ticket = ++asked;
  loaded = revision();
  if (!current) return;
  try {
    const [own, ...following] = await api.cards([current, ...upcoming].map((card) => card.id));
    if (ticket !== asked) return;
    upcoming = following.filter((card) => card !== null).filter(isOpen);
    topUp();
    // A term that has been merged is shown as the one that it joined. One whose addition was undone has gone.
    const answer = await api.details({ id: current.id }, lines).catch((error) => {
      if (own || error instanceof api.Unanswered) throw error;
    });
    if (ticket !== asked) return;
    if (!answer) return advance();
    if (!own) {
      toast(`“${headword(current)}” is now part of “${headword(answer.card)}”`);
      return show(answer.card);
    }
    [current, details] = [answer.card, answer];
    fire("loaded");
    if (upcoming[0]) ahead = await api.details({ id: upcoming[0].id }, LINES);
  } catch (error) {
    loaded = "";
    if (ticket === asked && !(error instanceof api.Unanswered)) toast(messageOf(error));
  }
}

function advance() {
  topUp();
  show(upcoming[0]);
}

/** Brings the view up to date without changing which term it shows. */
export function update() {
  if (!current) return advance();
  if (loaded !== revision()) load();
}

/** @param {number} wanted */
export function showLines(wanted) {
  lines = wanted;
  load();
}

/** Shows a term out of turn. The one that it displaces comes next. @param {api.Card} card */
export function visit(card) {
  if (current && isOpen(current) && current.id !== card.id) upcoming.unshift(current);
  show(card);
  speak(headword(card));
  location.hash = "review";
}

/** Takes the queue afresh from the server. @param {api.Ordering} ordering */
export async function reorder(ordering) {
  await chooseOrdering(ordering).catch((error) => toast(messageOf(error), "error"));
  commitAll();
  [current, upcoming] = [undefined, []];
  advance();
}

/**
 * The next term is shown at once, so each key acts on the term that is on show when it is pressed.
 * @param {api.Decision} decision
 * @param {{id?: string, name: string}} [category]
 */
export async function decide(decision, category) {
  if (!current) return;
  commitAll();
  const card = current;
  const said = `${DECIDED[decision]} “${byId("term").textContent}”${category ? ` as ${category.name}` : ""}`;
  const command = {
    kind: "decide",
    concepts: [{ id: card.id }],
    decision,
    category: category && (category.id ? { id: category.id } : { name: category.name }),
    headwords: card.dictionary_form ? { [card.id]: card.dictionary_form } : {},
  };
  const saving = save(command, { said, seen, card, decision });
  deciding.set(card.id, (deciding.get(card.id) ?? 0) + 1);
  advance();
  const next = current && `Next: ${headword(current)}, ${count(current.frequency, "occurrence")}`;
  speak(`${said}. ${next ?? "The queue is empty"}`);

  const saved = await saving;
  const others = (deciding.get(card.id) ?? 1) - 1;
  if (others > 0) deciding.set(card.id, others);
  else deciding.delete(card.id);
  // A term that was refused comes next, unless it proves to have been decided elsewhere.
  if (!saved && current?.id !== card.id) upcoming.unshift(card);
  if (!current) advance();
  else if (!saved) load();
}

/** Goes on where this tab was before a reload. */
export async function resume() {
  /** @type {(api.Card | null)[]} */
  const cards = await api.cards(recall("queue", [])).catch(() => []);
  if (current) return;
  upcoming = cards.filter((card) => card !== null).filter((card, at) => at === 0 || isOpen(card));
  advance();
}

on("undo", (/** @type {import("./changes.js").Step} */ { card }) => {
  if (card && card.id !== current?.id && !byId("view-review").hidden) visit(card);
});

on("redo", (/** @type {import("./changes.js").Step} */ { card, decision }) => {
  if (decision && card?.id === current?.id) advance();
});
