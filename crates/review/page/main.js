// Starts the page: the views, the keyboard, and the watch on the server.

import * as categories from "./categories.js";
import { byId, control, count, dialog, fill } from "./dom.js";
import "./files.js";
import * as progress from "./progress.js";
import * as review from "./queue.js";
import { dismiss, events, messageOf, refresh, summary, undo } from "./store.js";
import * as terms from "./table.js";

const POLL_MILLISECONDS = 1000;

/** @type {Record<string, {enter: () => unknown, update: () => unknown}>} */
const views = { review, terms, categories, progress };
let active = "";

function route() {
  const wanted = location.hash.slice(1);
  const name = Object.hasOwn(views, wanted) ? wanted : "review";
  if (!summary || name === active) return;
  if (active === "review") review.leave();
  active = name;
  Object.keys(views).forEach((view) => (byId(`view-${view}`).hidden = view !== name));
  for (const link of document.querySelectorAll("nav a"))
    link.ariaCurrent = link.getAttribute("href") === `#${name}` ? "page" : null;
  byId(`view-${name}`).focus({ preventScroll: true });
  views[name].enter();
}

events.addEventListener("summary", () => {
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
  const everywhere = { u: () => undo(), "/": search, "?": () => dialog("help-dialog").showModal() };
  const plain = () => everywhere[key] ?? (active === "review" ? review.shortcut(key) : undefined);
  const work = event.ctrlKey || event.metaKey ? key === "z" && !event.shiftKey && everywhere.u : plain();
  if (!work) return;
  event.preventDefault();
  work();
});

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

async function watch() {
  try {
    if (!document.hidden || !summary) await refresh();
    byId("offline").hidden = true;
  } catch (error) {
    if (byId("offline").hidden) byId("offline").textContent = messageOf(error);
    byId("offline").hidden = false;
  }
  setTimeout(watch, POLL_MILLISECONDS);
}

watch();
