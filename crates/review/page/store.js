// What all views share: the project's summary, the changes made in this tab, and messages.

import * as api from "./api.js";
import { byId } from "./dom.js";

const TOAST_MILLISECONDS = 6000;

/** The latest summary. It is there before any view is shown. @type {api.Summary} */
export let summary;

/** @typedef {{action: number, said: string, term?: string, decision?: api.Decision}} Done */
/** This tab's changes, oldest first. @type {Done[]} */
export const done = [];

/** Fires `summary` when that changes, and `undone` with the term of an undone change. */
export const events = new EventTarget();

/** Changes go one at a time and in order, and no poll's older answer can overtake one. @type {Promise<unknown>} */
let turn = Promise.resolve();

/**
 * @template T
 * @param {() => Promise<T>} work
 */
function inTurn(work) {
  const outcome = turn.then(work);
  turn = outcome.catch(() => {});
  return outcome;
}

/** @param {api.Summary} latest */
function adopt(latest) {
  const stamp = (/** @type {api.Summary} */ of) => [of.action, of.generation, of.advice, of.remaining].join();
  const changed = !summary || stamp(summary) !== stamp(latest);
  summary = latest;
  if (changed) events.dispatchEvent(new Event("summary"));
}

/** Changes with every decision and addition, but not with a refit. */
export const revision = () => [summary.action, summary.generation].join();

/** Takes in what other tabs and programs have done. */
export const refresh = () => inTurn(async () => adopt(await api.summary()));

/** Tells a screen reader. @param {string} message */
export function speak(message) {
  byId("spoken").textContent = message;
}

let toastTimer = 0;

/** An error stays until it is dismissed or a change succeeds. @param {string} message @param {"note" | "undoable" | "error"} kind */
export function toast(message, kind = "note") {
  byId("toast-text").textContent = message;
  byId("toast").className = `toast ${kind}`;
  byId("toast").hidden = false;
  speak(message);
  clearTimeout(toastTimer);
  if (kind !== "error") toastTimer = setTimeout(dismiss, TOAST_MILLISECONDS);
}

export function dismiss() {
  byId("toast").hidden = true;
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Resolves to true once the change is on the disk. A failure is shown, and resolves to false.
 * @param {api.Change} change
 * @param {Omit<Done, "action"> | null} step how to recall it, if it can be undone
 */
export function save(change, step) {
  return inTurn(async () => {
    try {
      const answer = await api.change(change);
      if (step && answer.action !== null) done.push({ ...step, action: answer.action });
      dismiss();
      adopt(answer.summary);
      return true;
    } catch (error) {
      toast(`Not saved: ${messageOf(error)}`, "error");
      return false;
    }
  });
}

/** As `save`, and says what was done. @param {api.Change} change @param {string} said @param {string} [term] */
export async function saveAndSay(change, said, term) {
  const saved = await save(change, { said, term });
  if (saved) toast(said, "undoable");
  return saved;
}

let undoing = false;

/** Undoes an action, or else this tab's last. @param {number} [action] */
export async function undo(action) {
  if (undoing) return;
  undoing = true;
  await turn;
  const step = done.findLast((candidate) => action === undefined || candidate.action === action);
  const wanted = action ?? step?.action;
  if (wanted === undefined) {
    toast("There is nothing to undo in this tab. Earlier changes are listed under Progress.");
  } else if (await save({ kind: "undo", action: wanted }, null)) {
    if (step) done.splice(done.indexOf(step), 1);
    toast(step ? `Undone: ${step.said}` : "Undone");
    events.dispatchEvent(new CustomEvent("undone", { detail: step?.term }));
  }
  undoing = false;
}
