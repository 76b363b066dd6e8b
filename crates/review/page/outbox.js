// Changes on their way to the server. They go one at a time and in order, and each is sent until it is
// answered, also after a reload. The server knows a request by its number, and carries it out only once.

import * as api from "./api.js";
import { ask, dismissNote, messageOf, toast } from "./messages.js";
import { adopt, fire, on, ordering, recall, refresh, remember } from "./store.js";

const RETRY_MILLISECONDS = 500;

/**
 * @typedef {object} Change
 * @property {api.Command} command
 * @property {number} seen the last action that the reader had seen of what it changes
 * @property {string} said what it does, in the past tense
 * @property {string} key names it while it is on its way, and afterwards
 * @property {string} [follows] the key of the change whose action this one undoes or redoes
 * @property {string} [draft] the typed text that it saves
 * @property {api.Request} [request] as it was last sent
 *
 * @typedef {{change: Change, saved: boolean, declined: boolean, action: number | null}} Settled
 */

/** A duplicated tab copies what its original stored, so each load takes a name of its own. */
const client = crypto.randomUUID();
let requests = 0;
let changes = 0;

/** Oldest first. @type {Change[]} */
export const waiting = [];
/** Whether the first of them was sent and got no answer. */
export let isInDoubt = false;
let isSending = false;
/** The action that each answered change became, by its key. @type {Map<string, number>} */
const actions = new Map();
/** @type {Map<string, (saved: boolean) => void>} */
const listeners = new Map();

function keep() {
  remember("outbox", waiting);
  fire("outbox");
}

/** @param {Change} change @param {boolean} confirmed */
function address(change, confirmed) {
  change.request = { client, number: ++requests, seen: change.seen, confirmed, command: change.command };
  keep();
  return change.request;
}

/** @param {api.Request} request */
async function sendUntilAnswered(request) {
  for (;;) {
    try {
      return await api.command(request, ordering);
    } catch (error) {
      if (!(error instanceof api.Unanswered)) throw error;
      isInDoubt = true;
      fire("outbox");
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  }
}

/** Resolves to null if the server had a question, and the reader said no. @param {Change} change */
async function deliver(change) {
  try {
    return await sendUntilAnswered(change.request ?? address(change, false));
  } catch (error) {
    if (!(error instanceof api.Question)) throw error;
    isInDoubt = false;
    fire("outbox");
    const question = `Not saved yet: ${change.said}.\n${messageOf(error)}`;
    const isConfirmed = await ask(question, "Save it anyway", "Leave it as it is");
    return isConfirmed ? sendUntilAnswered(address(change, true)) : null;
  }
}

/** @param {Change} change @param {Omit<Settled, "change">} outcome @param {api.Summary} [latest] */
function settle(change, outcome, latest) {
  waiting.shift();
  if (outcome.action !== null) {
    actions.set(change.key, outcome.action);
    const followers = waiting.filter((later) => later.follows === change.key);
    followers.forEach((later) => (later.command.action = outcome.action));
  }
  if (isInDoubt && outcome.saved) toast(`Saved: ${change.said}`);
  isInDoubt = false;
  keep();
  if (latest) adopt(latest);
  else refresh().catch(() => {});
  fire("settled", { change, ...outcome });
  listeners.get(change.key)?.(outcome.saved);
  listeners.delete(change.key);
}

async function send() {
  if (isSending) return;
  isSending = true;
  while (waiting.length > 0) {
    const [change] = waiting;
    const unsaved = { saved: false, declined: false, action: null };
    if (change.follows && change.command.action === undefined) {
      // The change that it would undo came to nothing.
      settle(change, unsaved);
      continue;
    }
    await deliver(change).then(
      (answer) =>
        settle(
          change,
          { saved: Boolean(answer), declined: !answer, action: answer?.action ?? null },
          answer?.summary,
        ),
      (error) => {
        toast(`Not saved: ${change.said}. ${messageOf(error)}.`, "error");
        settle(change, unsaved);
      },
    );
  }
  isSending = false;
}

/**
 * Sends a change after those that wait. `saved` resolves to true once it is on the disk; a refusal is shown.
 * @param {Omit<Change, "key">} wanted
 * @returns {{key: string, saved: Promise<boolean>}}
 */
export function post(wanted) {
  const change = { ...wanted, key: `${client} ${++changes}` };
  if (change.follows) change.command.action = actions.get(change.follows);
  const saved = new Promise((resolve) => listeners.set(change.key, resolve));
  waiting.push(change);
  dismissNote();
  keep();
  send();
  return { key: change.key, saved };
}

/** Takes note of an action that came about another way, and gives it a key. @param {number} action */
export function adoptAction(action) {
  const key = `action ${action}`;
  actions.set(key, action);
  return key;
}

/** @param {string} key */
export const actionOf = (key) => actions.get(key);

/** Resolves once nothing waits, so that what follows sees every change made so far. @returns {Promise<void>} */
export const drained = () =>
  new Promise((resolve) => {
    const look = () => (waiting.length === 0 ? resolve() : setTimeout(look, 20));
    look();
  });

on("start", () => {
  waiting.push(...recall("outbox", []));
  isInDoubt = waiting.length > 0;
  send();
});
