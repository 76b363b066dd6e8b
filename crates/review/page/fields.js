// The one rule of every field that edits something: what was typed is kept until it is saved, also across
// a reload. Enter, leaving the field or deciding the term saves it, and Escape cancels it.

import { on, recall, remember } from "./store.js";

/**
 * @typedef {{key: string, value: string, seen: number, save: Save}} Subject what a field is editing
 * @typedef {(text: string, about: {seen: number, draft: string}) => unknown} Save
 * @typedef {{text: string, seen: number, isSent: boolean}} Draft
 */

/** By their subjects' keys. @type {Record<string, Draft>} */
let drafts = {};
/** The action that last saved each subject. A card from before it holds the old text. @type {Map<string, number>} */
const savedAt = new Map();
/** The subjects with a change on its way, whose value on show may no longer be the saved one. @type {Set<string>} */
const sentBefore = new Set();
/** @type {Set<Field>} */
const fields = new Set();

/** @param {string} key @param {Draft | undefined} draft */
function setDraft(key, draft) {
  if (draft) drafts[key] = draft;
  else delete drafts[key];
  remember("drafts", drafts);
}

export const hasDrafts = () => Object.keys(drafts).length > 0;

export class Field {
  /** @type {Subject | undefined} */
  subject;

  /**
   * @param {HTMLInputElement | HTMLTextAreaElement} input
   * @param {{isLine?: boolean, onEnter?: (text: string) => unknown}} options A line asks for something, such
   *   as a term to merge, and is empty again once that is saved. `onEnter` takes the text in place of saving.
   */
  constructor(input, { isLine = false, onEnter } = {}) {
    this.input = input;
    this.isLine = isLine;
    this.onEnter = onEnter;
    fields.add(this);
    input.addEventListener("input", () => this.noteTyping());
    input.addEventListener("keydown", (event) => this.escape(/** @type {KeyboardEvent} */ (event)));
    // Unlike keydown, this is not fired by the Enter that picks one of a field's suggestions.
    input.addEventListener("keypress", (event) => this.enter(/** @type {KeyboardEvent} */ (event)));
    // Turning to another window blurs the field too, but leaves the cursor in it.
    input.addEventListener("blur", () => document.activeElement !== input && this.commit());
  }

  /** @param {Subject | undefined} subject */
  show(subject) {
    const isOther = subject?.key !== this.subject?.key;
    if (isOther && this.subject) this.commit();
    const isStale = !isOther && !this.isLine && subject && subject.seen < (savedAt.get(subject.key) ?? 0);
    if (isStale) return;
    this.subject = subject;
    this.draw();
  }

  draft() {
    return this.subject && drafts[this.subject.key];
  }

  draw() {
    const draft = this.draft();
    const text = draft?.text ?? this.subject?.value ?? "";
    if (this.input.value !== text) this.input.value = text;
    this.input.classList.toggle("unsaved", Boolean(draft));
  }

  /** Puts text in the field as if it had been typed. @param {string} text */
  type(text) {
    this.input.value = text;
    this.noteTyping();
  }

  noteTyping() {
    if (!this.subject) return;
    const seen = this.draft()?.seen ?? this.subject.seen;
    setDraft(this.subject.key, { text: this.input.value, seen, isSent: false });
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  escape(event) {
    if (event.key !== "Escape" || event.isComposing) return;
    this.cancel();
    this.leave();
  }

  /** @param {KeyboardEvent} event */
  enter(event) {
    const breaksLine = event.shiftKey && this.input instanceof HTMLTextAreaElement;
    if (event.key !== "Enter" || breaksLine) return;
    event.preventDefault();
    const text = this.input.value.trim();
    if (this.onEnter && text) {
      this.cancel();
      this.onEnter(text);
    }
    this.leave();
  }

  leave() {
    this.input.closest("section")?.focus({ preventScroll: true });
  }

  cancel() {
    if (this.subject && !this.draft()?.isSent) setDraft(this.subject.key, undefined);
    this.draw();
  }

  commit() {
    const [subject, draft] = [this.subject, this.draft()];
    if (!subject || !draft || draft.isSent) return;
    const text = draft.text.trim();
    const isUnchanged = text === subject.value && !sentBefore.has(subject.key);
    if (isUnchanged || (this.isLine && !text)) return this.cancel();
    setDraft(subject.key, { ...draft, isSent: true });
    sentBefore.add(subject.key);
    subject.save(text, { seen: draft.seen, draft: subject.key });
  }

  /** Forgets a field whose element has left the page. */
  dispose() {
    this.commit();
    fields.delete(this);
  }
}

export function commitAll() {
  fields.forEach((field) => field.commit());
}

on("start", () => (drafts = recall("drafts", {})));

on("settled", (/** @type {import("./outbox.js").Settled} */ { change, saved, declined, action }) => {
  const key = change.draft ?? "";
  const draft = drafts[key];
  sentBefore.delete(key);
  // If more has been typed since, that is still to be saved.
  if (!draft?.isSent) return;
  setDraft(key, saved || declined ? undefined : { ...draft, isSent: false });
  if (action !== null) savedAt.set(key, action);
  for (const field of fields) {
    if (field.subject?.key !== key) continue;
    if (saved && !field.isLine) field.subject.value = draft.text.trim();
    field.draw();
  }
});
