// Starts the page: the views, the keyboard, and the watch on the server.

import * as categories from "./categories.js";
import { redo, undo } from "./changes.js";
import * as concepts from "./concepts.js";
import "./documents.js";
import { byId, control, count, dialog, fill } from "./dom.js";
import "./export.js";
import { commitAll, hasDrafts } from "./fields.js";
import { dismiss, messageOf } from "./messages.js";
import { isInDoubt, waiting } from "./outbox.js";
import * as progress from "./progress.js";
import * as review from "./review.js";
import { on, refresh, summary } from "./store.js";
import * as terms from "./table.js";

const POLL_MILLISECONDS = 1000;
/** A save that is quicker than this needs no sign. */
const SLOW_MILLISECONDS = 300;

/** @type {Record<string, {enter: () => unknown, update: () => unknown}>} */
const views = { review, terms, concepts, categories, progress };
let active = "";

function route() {
  const wanted = location.hash.slice(1);
  const name = Object.hasOwn(views, wanted) ? wanted : "review";
  if (!summary || name === active) return;
  if (active) commitAll();
  active = name;
  Object.keys(views).forEach((view) => (byId(`view-${view}`).hidden = view !== name));
  for (const link of document.querySelectorAll("nav a"))
    link.ariaCurrent = link.getAttribute("href") === `#${name}` ? "page" : null;
  byId(`view-${name}`).focus({ preventScroll: true });
  views[name].enter();
}

on("summary", () => {
  document.title = `${summary.name} · termhood`;
  byId("project-name").textContent = summary.name;
  byId("project-size").textContent =
    `${count(summary.documents, "document")} · ${count(summary.candidates, "candidate")}`;
  const names = summary.categories.map(({ name }) => name);
  const list = byId("category-names");
  if (list.textContent !== names.join("")) fill(list, ...names.map((name) => new Option(name)));
  if (active) views[active].update();
  else route();
});
addEventListener("hashchange", route);

function search() {
  location.hash = "terms";
  route();
  control("search").select();
}

addEventListener("keydown", (event) => {
  if (!active || document.querySelector("dialog[open]")) return;
  const field =
    event.target instanceof Element && event.target.matches("textarea, select, input:not([type=checkbox])");
  if (event.key === "Escape") {
    dismiss();
    if (field) byId(`view-${active}`).focus();
  }
  // A key that is held down must not judge terms that nobody has seen.
  if (field || event.repeat || event.altKey || !control("shortcuts").checked) return;
  const key = event.key.toLowerCase();
  /** @type {Record<string, () => unknown>} */
  const everywhere = {
    u: () => (event.shiftKey ? redo() : undo()),
    "/": search,
    "?": () => dialog("help-dialog").showModal(),
  };
  const plain = () => everywhere[key] ?? (active === "review" ? review.shortcut(key) : undefined);
  const work = event.ctrlKey || event.metaKey ? key === "z" && everywhere.u : plain();
  if (!work) return;
  event.preventDefault();
  work();
});

// One press is one action: the second click of a double click, or a held key, would hit whatever came next.
const isButton = (/** @type {EventTarget | null} */ target) =>
  target instanceof Element && target.closest("button:not(.repeats)") !== null;
/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopPropagation();
}
addEventListener("click", (event) => event.detail > 1 && isButton(event.target) && ignore(event), true);
addEventListener(
  "keydown",
  (event) => event.repeat && event.key === "Enter" && !event.shiftKey && ignore(event),
  true,
);

const root = document.documentElement;
root.dataset.theme = localStorage.getItem("theme") ?? "";
byId("theme").addEventListener("click", () => {
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme);
});
control("shortcuts").checked = localStorage.getItem("shortcuts") !== "false";
byId("shortcuts").addEventListener("change", () =>
  localStorage.setItem("shortcuts", String(control("shortcuts").checked)),
);
byId("open-help").addEventListener("click", () => dialog("help-dialog").showModal());
byId("toast-undo").addEventListener("click", () => undo());
byId("toast-close").addEventListener("click", dismiss);

/** Why the server cannot be reached, if it cannot. */
let fault = "";
let slowTimer = 0;

function drawConnection() {
  const doubt = isInDoubt && waiting.length > 0;
  const more = waiting.length > 1 ? `, and ${count(waiting.length - 1, "later change")} not sent` : "";
  const unsaved = doubt
    ? `Not known whether this was saved: ${waiting[0].said}${more}. The page keeps trying.`
    : "";
  const message = [fault, unsaved].join(" ").trim();
  if (byId("offline").textContent !== message) byId("offline").textContent = message;
  byId("offline").hidden = !message;

  byId("saving").textContent = `Saving ${count(waiting.length, "change")}…`;
  byId("saving").dataset.waiting = String(waiting.length);
  if (waiting.length > 0) {
    slowTimer ||= setTimeout(() => (byId("saving").hidden = false), SLOW_MILLISECONDS);
  } else {
    clearTimeout(slowTimer);
    [slowTimer, byId("saving").hidden] = [0, true];
  }
}

on("outbox", drawConnection);
addEventListener("beforeunload", (event) => (waiting.length > 0 || hasDrafts()) && event.preventDefault());

async function watch() {
  try {
    if (!document.hidden || !summary) await refresh();
    if (fault && active) views[active].update();
    fault = "";
  } catch (error) {
    fault = messageOf(error);
  }
  drawConnection();
  setTimeout(watch, POLL_MILLISECONDS);
}

watch();
