// The tree of categories: create, rename, nest and remove.

import { byId, control, count, el, kbd, onSubmit, refill } from "./dom.js";
import { saveAndSay, summary, toast } from "./store.js";
import { openTable } from "./table.js";

/** @typedef {import("./api.js").Category} Category */

/** The categories under `parent`, each before those inside it. @param {string | null} parent @returns {[Category, number][]} */
function descendants(parent, depth = 0) {
  const children = summary.categories.filter((category) => category.parent === parent);
  return children.flatMap((child) => [[child, depth], ...descendants(child.name, depth + 1)]);
}

/** @param {[Category, number]} place */
function row([category, depth]) {
  const { name, parent, terms } = category;
  const title = el("input", {
    value: name,
    ariaLabel: `Name of ${name}`,
    maxLength: 1000,
    className: "name",
  });
  title.addEventListener("change", async () => {
    const to = title.value.trim();
    if (!(await saveAndSay({ kind: "rename-category", name, to }, `Renamed ${name} to ${to}`)))
      title.value = name;
  });

  const inside = new Set([category, ...descendants(name).map(([inner]) => inner)]);
  const options = summary.categories
    .filter((other) => !inside.has(other))
    .map((other) => new Option(`Inside ${other.name}`, other.name));
  const place = el(
    "select",
    { ariaLabel: `Broader category of ${name}` },
    new Option("At the top", ""),
    ...options,
  );
  place.value = parent ?? "";
  place.addEventListener("change", () =>
    saveAndSay({ kind: "nest-category", name, parent: place.value }, `Moved ${name}`),
  );

  const key = summary.categories.indexOf(category) + 1;
  const remove = () =>
    saveAndSay(
      { kind: "remove-category", name },
      `Removed ${name}; its terms ${parent ? `are now in ${parent}` : "are kept"}`,
    );
  const item = el(
    "li",
    { ariaLevel: String(depth + 1) },
    kbd(key <= 9 ? String(key) : "·"),
    title,
    el("button", { className: "link size", onclick: () => openTable("accept", name) }, count(terms, "term")),
    place,
    el("button", { className: "quiet", ariaLabel: `Remove ${name}`, onclick: remove }, "Remove"),
  );
  item.style.setProperty("--depth", String(depth));
  return item;
}

let drawn = "";

export function update() {
  const stamp = JSON.stringify(summary.categories);
  if (stamp !== drawn) refill(byId("tree"), ...descendants(null).map(row));
  drawn = stamp;
}

export const enter = update;

onSubmit("new-category-form", async () => {
  const name = control("new-category").value.trim();
  if (summary.categories.some((known) => known.name.toLowerCase() === name.toLowerCase()))
    return toast(`${name} exists already`);
  if (await saveAndSay({ kind: "nest-category", name, parent: "" }, `Created ${name}`))
    control("new-category").value = "";
});
