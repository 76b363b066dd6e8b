// The tree of categories: create, rename, nest and remove.

import { saveAndSay } from "./changes.js";
import { byId, control, count, el, fill, kbd } from "./dom.js";
import { Field } from "./fields.js";
import { category, summary } from "./store.js";
import { openTable } from "./table.js";

/** @typedef {import("./api.js").Category} Category */

const NUMBER_KEYS = 9;

/** The categories under `parent`, each before those inside it. @param {string | null} parent @returns {[Category, number][]} */
function descendants(parent, depth = 0) {
  const children = summary.categories.filter((known) => known.parent_id === parent);
  return children.flatMap((child) => [[child, depth], ...descendants(child.id, depth + 1)]);
}

/** A category's row. It is kept from one drawing to the next, so that a name being typed is not disturbed. */
class Row {
  name = el("input", { maxLength: 1000, className: "name", autocomplete: "off" });
  field = new Field(this.name);
  key = kbd("");
  size = el("button", { className: "link size" });
  place = el("select");
  remove = el("button", { className: "quiet" }, "Remove");
  item = el("li", {}, this.key, this.name, this.size, this.place, this.remove);

  /** @param {Category} shown @param {number} depth */
  draw(shown, depth) {
    const { id, name } = shown;
    const [seen, at] = [summary.action, summary.categories.indexOf(shown) + 1];
    this.item.ariaLevel = String(depth + 1);
    this.item.style.setProperty("--depth", String(depth));
    this.key.textContent = at <= NUMBER_KEYS ? String(at) : "·";
    this.name.ariaLabel = `Name of ${name}`;
    this.field.show({
      key: `name ${id}`,
      value: name,
      seen,
      save: (to, about) =>
        saveAndSay(
          { kind: "rename-category", category: { id }, to },
          { ...about, said: `Renamed ${name} to ${to}` },
        ),
    });
    this.size.textContent = count(shown.total, "term");
    this.size.onclick = () => openTable("accept", id);
    this.drawPlace(shown, seen);
    const parent = category(shown.parent_id);
    const said = `Removed ${name}; its terms ${parent ? `are now in ${parent.name}` : "are kept"}`;
    this.remove.ariaLabel = `Remove ${name}`;
    this.remove.onclick = () => saveAndSay({ kind: "remove-category", category: { id } }, { said, seen });
  }

  /** @param {Category} shown @param {number} seen */
  drawPlace({ id, name, parent_id }, seen) {
    const inside = new Set([id, ...descendants(id).map(([inner]) => inner.id)]);
    const others = summary.categories.filter((other) => !inside.has(other.id));
    fill(
      this.place,
      new Option("At the top", ""),
      ...others.map((other) => new Option(`Inside ${other.name}`, other.id)),
    );
    this.place.ariaLabel = `Broader category of ${name}`;
    this.place.value = parent_id ?? "";
    this.place.onchange = async () => {
      const parent = this.place.value ? { id: this.place.value } : null;
      if (
        !(await saveAndSay(
          { kind: "nest-category", category: { id }, parent },
          { said: `Moved ${name}`, seen },
        ))
      )
        enter();
    };
  }
}

/** By their categories' ids. @type {Map<string, Row>} */
const rows = new Map();
const newCategory = new Field(control("new-category"), { isLine: true });
let drawn = "";

export function enter() {
  drawn = JSON.stringify(summary.categories);
  for (const [id, row] of rows) {
    if (category(id)) continue;
    row.field.dispose();
    row.item.remove();
    rows.delete(id);
  }
  descendants(null).forEach(([shown, depth], at) => {
    const row = rows.get(shown.id) ?? new Row();
    rows.set(shown.id, row);
    row.draw(shown, depth);
    const there = byId("tree").children[at];
    if (there !== row.item) byId("tree").insertBefore(row.item, there ?? null);
  });
  newCategory.show({
    key: "new category",
    value: "",
    seen: summary.action,
    save: (name, about) =>
      saveAndSay({ kind: "create-category", name }, { ...about, said: `Created ${name}` }),
  });
}

export function update() {
  if (JSON.stringify(summary.categories) !== drawn) enter();
}

byId("create-category").addEventListener("click", () => newCategory.commit());
