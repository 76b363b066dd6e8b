// What all views share: the project's summary, and what this tab remembers across a reload.

import * as api from "./api.js";

/** The latest summary. It is there before any view is shown. @type {api.Summary} */
export let summary;

/** Fires `summary` when that changes, `outbox` when a change is sent or answered, and `settled` when it is over. */
export const events = new EventTarget();

/** @param {string} name @param {unknown} [detail] */
export const fire = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

/** @template T @param {string} name @param {(detail: T) => unknown} work */
export const on = (name, work) =>
  events.addEventListener(name, (event) => work(/** @type {CustomEvent<T>} */ (event).detail));

/** The order and the kind of term that the reader has chosen for the queue. @type {api.Ordering} */
export const ordering = JSON.parse(sessionStorage.getItem("ordering") ?? "null") ?? {
  order: null,
  kind: null,
};

/** @template T @param {string} name @param {T} otherwise @returns {T} */
export const recall = (name, otherwise) =>
  JSON.parse(sessionStorage.getItem(`${summary.project} ${name}`) ?? "null") ?? otherwise;

/** @param {string} name @param {unknown} value */
export function remember(name, value) {
  try {
    sessionStorage.setItem(`${summary.project} ${name}`, JSON.stringify(value));
  } catch {
    // It is too large to store. The page still holds it, and asks before it is left.
    sessionStorage.removeItem(`${summary.project} ${name}`);
  }
}

/** Counts the summaries adopted, so that a slow poll cannot put an older one back. */
let adopted = 0;

/** @param {api.Summary} latest */
export function adopt(latest) {
  const stamp = (/** @type {api.Summary} */ of) => [of.action, of.fitted, of.generation, of.advice].join();
  const isFirst = !summary;
  const changed = isFirst || stamp(summary) !== stamp(latest);
  summary = latest;
  adopted += 1;
  if (isFirst) fire("start");
  if (changed) fire("summary");
}

/** Changes with every decision, addition and new suggestion, but not with a refit. */
export const revision = () => [summary.action, summary.generation, summary.advice].join();

/** Takes in what other tabs and programs have done. */
export async function refresh() {
  const before = adopted;
  const latest = await api.summary(ordering);
  if (adopted === before) adopt(latest);
}

/** @param {api.Ordering} chosen */
export async function chooseOrdering(chosen) {
  Object.assign(ordering, chosen);
  sessionStorage.setItem("ordering", JSON.stringify(ordering));
  adopt(await api.summary(ordering));
}

/** @param {string | null | undefined} id */
export const category = (id) => summary.categories.find((known) => known.id === id);

/** What a card is called on the page, and in the term base once it is accepted here. @param {api.Card} card */
export const headword = (card) => card.dictionary_form ?? card.term;
