// Building and finding elements. Text only ever enters the page as text nodes, never as markup.

/** @typedef {Node | string | null | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.filter((child) => child !== null && child !== false));
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** An input, select, text area or button. @param {string} id */
export const control = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @param {string} id @param {() => unknown} work */
export function onSubmit(id, work) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    work();
  });
}

/** Drawings that wait for a press to end: a control that is replaced under the pointer loses its click. @type {Map<Element, Child[]>} */
const postponed = new Map();
/** @type {Node | null} */
let pressed = null;

addEventListener("pointerdown", (event) => (pressed = /** @type {Node} */ (event.target)), true);
for (const ending of ["pointerup", "pointercancel"]) {
  const catchUp = () => {
    pressed = null;
    [...postponed].forEach(([parent, children]) => refill(parent, ...children));
  };
  addEventListener(ending, () => setTimeout(catchUp), true);
}

/** Redraws `parent`, and gives the keyboard back to the control of the same name. @param {Element} parent @param {Child[]} children */
export function refill(parent, ...children) {
  if (parent.contains(pressed)) return void postponed.set(parent, children);
  postponed.delete(parent);
  const nameOf = (/** @type {Element} */ element) => element.ariaLabel ?? element.textContent;
  const focused = document.activeElement;
  const name = focused && parent.contains(focused) ? nameOf(focused) : null;
  fill(parent, ...children);
  if (name === null) return;
  const controls = /** @type {HTMLElement[]} */ ([...parent.querySelectorAll("button, input, select")]);
  controls.find((candidate) => nameOf(candidate) === name)?.focus();
}

/** A button that looks like a link. @param {string} text @param {string} label @param {() => unknown} onclick @param {Child} key */
export const link = (text, label, onclick, key = null) =>
  el("button", { className: "link", ariaLabel: label, title: label, onclick }, text, key);

/**
 * Shows that work is under way, and then what came of it.
 * @param {Element} parent
 * @param {string} doing
 * @param {() => Promise<Child[]>} work
 * @param {(error: unknown) => string} explain
 */
export async function report(parent, doing, work, explain) {
  fill(parent, el("p", {}, doing), el("progress", { ariaLabel: doing }));
  fill(parent, ...(await work().catch((error) => [el("p", { className: "fault" }, explain(error))])));
}

/** @param {number} value */
export const number = (value) => value.toLocaleString("en-GB");

/** @param {number} value @param {string} noun */
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** An estimate, to two figures. @param {number} value */
export const roughly = (value) => number(Number(value.toPrecision(2)));

/** @param {number} share */
export function meter(share) {
  const level = el("span");
  level.style.width = percent(share);
  return el("span", { className: "meter", ariaHidden: "true" }, level);
}

/** @param {string} key */
export const kbd = (key) => el("kbd", { ariaHidden: "true" }, key);

export const DECIDED = { accept: "Accepted", reject: "Rejected", skip: "Skipped" };

/** @param {import("./api.js").Decision | null} decision */
export const badge = (decision) =>
  decision && el("span", { className: `badge ${decision}` }, DECIDED[decision]);

/** A decision as a sign that does not rest on colour. @param {import("./api.js").Decision | null} decision */
export function sign(decision) {
  const signs = { accept: "✓", reject: "✕", skip: "–" };
  return (
    decision &&
    el("span", { className: `sign ${decision}`, role: "img", ariaLabel: DECIDED[decision] }, signs[decision])
  );
}
