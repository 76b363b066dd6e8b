// The accepted concepts as a tree, each under its broader ones: proposed at first, and then the reader's own.

import * as api from "./api.js";
import { saveAndSay } from "./changes.js";
import { byId, control, count, el, link, number, refill } from "./dom.js";
import { Field } from "./fields.js";
import { messageOf, toast } from "./messages.js";
import { offerTerms } from "./names.js";
import { visit } from "./queue.js";
import { revision, summary } from "./store.js";

/** More rows than this would slow the page. The search reaches the rest. */
const MOST_ROWS = 2000;

/** @type {{seen: number, branches: api.Branch[]}} */
let tree = { seen: 0, branches: [] };
/** The concepts whose narrower ones are folded away. @type {Set<string>} */
const folded = new Set();
/** The concept that is being dragged, or given a broader one by name. @type {api.Branch | undefined} */
let moving;
let [asked, shown] = [0, ""];

const broaderField = new Field(control("move-input"), { isLine: true });

/** @param {api.Branch} branch @param {object[]} broader @param {string} where @param {{seen: number}} about */
const place = ({ id, term }, broader, where, about = { seen: tree.seen }) =>
  saveAndSay({ kind: "place", concept: { id }, broader }, { ...about, said: `Put “${term}” ${where}` });

/** @param {api.Branch} branch */
function startMove(branch) {
  moving = branch;
  byId("move-bar").hidden = false;
  byId("move-label").textContent = `Put “${branch.term}” under`;
  broaderField.show({
    key: `move ${branch.id}`,
    value: "",
    seen: tree.seen,
    save: async (form, about) => {
      if ((await place(branch, [{ form }], `under “${form}”`, about)) && moving === branch)
        byId("move-bar").hidden = true;
    },
  });
  control("move-input").focus();
}

/** @param {HTMLElement} element @param {api.Branch} branch */
function allowDragging(element, branch) {
  element.draggable = true;
  element.ondragstart = (event) => {
    moving = branch;
    event.dataTransfer?.setData("text/plain", branch.term);
  };
  element.ondragover = (event) => void (moving && moving !== branch && event.preventDefault());
  element.ondrop = (event) => {
    if (!moving || event.dataTransfer?.files.length) return;
    event.preventDefault();
    place(moving, [{ id: branch.id }], `under “${branch.term}”`);
  };
}

/** @param {api.Branch} branch @param {api.Branch | undefined} parent @param {number} narrower */
function line(branch, parent, narrower) {
  const { id, term } = branch;
  const open = async () => (await api.cards([id])).forEach((card) => card && visit(card));
  const fold = () => {
    if (!folded.delete(id)) folded.add(id);
    draw();
  };
  const others = branch.broader.filter((above) => above !== parent?.id).map((above) => ({ id: above }));
  const handle = {
    className: "quiet fold",
    ariaLabel: `Narrower than ${term}`,
    ariaExpanded: String(!folded.has(id)),
    onclick: fold,
  };
  const element = el(
    "div",
    { className: "branch" },
    narrower ? el("button", handle, folded.has(id) ? "▸" : "▾") : el("span", { className: "fold" }),
    el("button", { className: "term", lang: summary.language, dir: "auto", onclick: open }, term),
    narrower > 0 && el("small", {}, number(narrower)),
    parent !== undefined && branch.is_proposed && el("span", { className: "badge" }, "proposed"),
    el(
      "span",
      { className: "push" },
      parent !== undefined &&
        branch.is_proposed &&
        link("Confirm", `Confirm ${term} under ${parent.term}`, () =>
          place(branch, [{ id: parent.id }], `under “${parent.term}”`),
        ),
      parent !== undefined &&
        link("Detach", `Detach ${term} from ${parent.term}`, () =>
          place(branch, others, `apart from “${parent.term}”`),
        ),
      link("Move", `Move ${term}`, () => startMove(branch)),
    ),
  );
  allowDragging(element, branch);
  return element;
}

function draw() {
  const search = control("concept-search").value.trim().toLowerCase();
  const known = new Set(tree.branches.map(({ id }) => id));
  /** @type {Map<string, api.Branch[]>} */
  const narrower = new Map();
  for (const branch of tree.branches) {
    const above = branch.broader.filter((id) => known.has(id));
    for (const id of above.length ? above : [""])
      narrower
        .set(id, narrower.get(id) ?? [])
        .get(id)
        ?.push(branch);
  }
  /** @type {Map<string, boolean>} */
  const found = new Map();
  /** @param {api.Branch} branch @returns {boolean} */
  const matches = ({ id, term }) => {
    if (!found.has(id))
      found.set(id, term.toLowerCase().includes(search) || (narrower.get(id) ?? []).some(matches));
    return found.get(id) ?? false;
  };
  let room = MOST_ROWS;
  /** @param {api.Branch | undefined} parent @param {number} level @returns {HTMLElement[]} */
  const items = (parent, level) =>
    (narrower.get(parent?.id ?? "") ?? []).filter(matches).flatMap((branch) => {
      if (room-- <= 0) return [];
      const inner = folded.has(branch.id) && !search ? [] : items(branch, level + 1);
      const own = line(branch, parent, narrower.get(branch.id)?.length ?? 0);
      return el("li", { ariaLevel: String(level) }, own, inner.length > 0 && el("ul", {}, ...inner));
    });
  refill(byId("concepts"), ...items(undefined, 1));
  const cut = room < 0 ? " Search to reach those that are not listed." : "";
  byId("concepts-count").textContent = tree.branches.length
    ? `${count(tree.branches.length, "accepted concept")}.${cut}`
    : "No term has been accepted yet.";
}

export async function enter() {
  const ticket = ++asked;
  shown = revision();
  const answer = await api.tree().catch((error) => toast(messageOf(error), "error"));
  if (!answer || ticket !== asked) return;
  tree = answer;
  draw();
}

export function update() {
  if (shown !== revision()) enter();
}

byId("concept-search").addEventListener("input", draw);
byId("move-input").addEventListener(
  "keydown",
  (event) => event.key === "Escape" && (byId("move-bar").hidden = true),
);
offerTerms(control("move-input"), () => moving?.id);
