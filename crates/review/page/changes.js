// The changes made in this tab, which U takes back and Shift+U makes again.

import { toast } from "./messages.js";
import { actionOf, adoptAction, post } from "./outbox.js";
import { fire, on, recall, remember, summary } from "./store.js";

/** How many changes can still be undone after a reload. */
const REMEMBERED = 50;

/**
 * @typedef {import("./api.js").Card} Card
 * @typedef {{said: string, card?: Card, decision?: import("./api.js").Decision}} Described
 * @typedef {Described & {key: string}} Step `card` is the term as it was before.
 */

/** Oldest first. @type {Step[]} */
export const done = [];
/** @type {Step[]} */
const undone = [];

function keep() {
  const stored = (/** @type {Step[]} */ steps) =>
    steps.slice(-REMEMBERED).map((step) => ({ ...step, action: actionOf(step.key) }));
  remember("steps", [stored(done), stored(undone)]);
}

/** @param {Step[]} steps @param {(step: Step) => boolean} isMeant */
function take(steps, isMeant) {
  const at = steps.findLastIndex(isMeant);
  return at < 0 ? undefined : steps.splice(at, 1)[0];
}

/**
 * Resolves to true once the change is on the disk.
 * @param {import("./api.js").Command} command
 * @param {Described & {seen: number, draft?: string}} about
 */
export function save(command, { seen, draft, ...described }) {
  const { key, saved } = post({ command, seen, draft, said: described.said });
  done.push({ ...described, key });
  undone.length = 0;
  keep();
  return saved;
}

/** As `save`, and says what was done. @type {typeof save} */
export async function saveAndSay(command, about) {
  const saving = save(command, about);
  const step = done.at(-1);
  const saved = await saving;
  if (saved) toast(about.said, done.at(-1) === step ? "undoable" : "note");
  return saved;
}

/** Makes an action that came about another way this tab's last. @param {number} action @param {string} said */
export function adoptStep(action, said) {
  done.push({ key: adoptAction(action), said });
  undone.length = 0;
  keep();
}

/** @param {"undo" | "redo"} kind @param {import("./api.js").Step} [listed] a step from the project's history */
async function reverse(kind, listed) {
  const [from, to] = kind === "undo" ? [done, undone] : [undone, done];
  const own = take(from, (step) => !listed || actionOf(step.key) === listed.action);
  const step = own ?? (listed && { key: adoptAction(listed.action), said: listed.said });
  if (!step)
    return toast(`There is nothing to ${kind} in this tab. Earlier changes are listed under Progress.`);
  to.push(step);
  keep();
  const said = `${kind === "undo" ? "Undone" : "Redone"}: ${step.said}`;
  const { saved } = post({ command: { kind }, follows: step.key, seen: summary.action, said });
  fire(kind, step);
  if (await saved) toast(said);
  // It keeps its place, so that pressing the key again cannot reach an earlier change by surprise.
  else if (take(to, (other) => other === step) && own && actionOf(step.key)) from.push(step);
}

/** @param {import("./api.js").Step} [listed] */
export const undo = (listed) => reverse("undo", listed);

/** @param {import("./api.js").Step} [listed] */
export const redo = (listed) => reverse("redo", listed);

on("settled", (/** @type {import("./outbox.js").Settled} */ { change, action }) => {
  if (action === null) [done, undone].forEach((steps) => take(steps, (step) => step.key === change.key));
  keep();
});

on("start", () => {
  /** @type {(Step & {action?: number})[][]} */
  const stored = recall("steps", [[], []]);
  [done, undone].forEach((steps, at) => {
    for (const step of stored[at])
      steps.push(step.action ? { ...step, key: adoptAction(step.action) } : step);
  });
});
