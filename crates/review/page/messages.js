// What the page tells and asks its reader.

import { byId, dialog } from "./dom.js";

const TOAST_MILLISECONDS = 6000;

/** Tells a screen reader. @param {string} message */
export function speak(message) {
  byId("spoken").textContent = message;
}

let toastTimer = 0;
const showsError = () => !byId("toast").hidden && byId("toast").classList.contains("error");

/**
 * An error stays until it is dismissed: later errors join it, and later notes are only spoken.
 * @param {string} message
 * @param {"note" | "undoable" | "error"} kind
 */
export function toast(message, kind = "note") {
  speak(message);
  if (showsError() && kind !== "error") return;
  const earlier = showsError() ? (byId("toast-text").textContent ?? "").split("\n") : [];
  byId("toast-text").textContent = [...new Set([...earlier, message])].join("\n");
  byId("toast").className = `toast ${kind}`;
  byId("toast").hidden = false;
  clearTimeout(toastTimer);
  if (kind !== "error") toastTimer = setTimeout(dismiss, TOAST_MILLISECONDS);
}

export function dismiss() {
  byId("toast").hidden = true;
}

/** A note that offers Undo must not outlive its place as the last change. */
export function dismissNote() {
  if (!showsError()) dismiss();
}

/** @param {unknown} error */
export function messageOf(error) {
  const message = error instanceof Error ? error.message : String(error);
  return message
    .replace(/`([^`]*)`/g, "“$1”")
    .replace(/^(?!termhood)[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1));
}

/** Questions wait for each other. @type {Promise<unknown>} */
let asking = Promise.resolve();

/**
 * Resolves to true or false for the two answers, and to null if the reader leaves with Escape.
 * @param {string} question
 * @param {string} yes
 * @param {string} no the answer that Enter gives, so it must be the harmless one
 * @returns {Promise<boolean | null>}
 */
export function ask(question, yes, no) {
  const box = dialog("question-dialog");
  /** @param {(answer: boolean | null) => void} resolve */
  const put = (resolve) => {
    byId("question").textContent = question;
    byId("question-yes").textContent = yes;
    byId("question-no").textContent = no;
    box.returnValue = "";
    box.addEventListener("close", () => resolve(box.returnValue ? box.returnValue === "yes" : null), {
      once: true,
    });
    box.showModal();
  };
  const answer = asking.then(() => new Promise(put));
  asking = answer;
  return answer;
}
