// The term's equivalents in other languages, with the segment pairs that they come from.

import { saveAndSay } from "./changes.js";
import { byId, control, el, fill, kbd, link, percent, refill } from "./dom.js";
import { Field } from "./fields.js";
import { current, details, seen } from "./queue.js";
import { headword, summary } from "./store.js";

/** @typedef {import("./api.js").Equivalent} Equivalent */
/** @typedef {import("./api.js").Status} Status */
/** @typedef {import("./api.js").Card} Card */

/** The language on show, where a project has several. */
let language = "";
/** The equivalent that the keys act on. It stays while its term is on show. */
let picked = { concept: "", text: "" };

const typed = new Field(control("equivalent-input"), { isLine: true });
const translation = () => details?.translations.find((known) => known.language === language);
const VERBS = { preferred: "Confirmed", admitted: "Allowed", deprecated: "Forbade", cleared: "Withdrew" };

/** @param {Card} card @param {string} language @param {string} text @param {Status | null} status @param {{seen: number}} about */
function mark(card, language, text, status, about = { seen }) {
  const said = `${VERBS[status ?? "cleared"]} “${text}” for “${headword(card)}”`;
  saveAndSay(
    { kind: "mark-term", concept: { id: card.id }, language, text, status },
    { ...about, said, card },
  );
}

/** @param {Status} status */
export function markPicked(status) {
  if (!current || !picked.text || picked.concept !== current.id) return;
  mark(current, language, picked.text, status);
  if (status === "deprecated") pickNext();
}

export function pickNext() {
  const equivalents = translation()?.equivalents ?? [];
  const at = equivalents.findIndex(({ text }) => text === picked.text);
  picked.text = equivalents[(at + 1) % equivalents.length]?.text ?? "";
  if (current) drawEquivalents(current);
}

export function turnLanguage() {
  const languages = details?.translations.map((known) => known.language) ?? [];
  showLanguage(languages[(languages.indexOf(language) + 1) % languages.length] ?? "");
}

/** @param {string} wanted */
function showLanguage(wanted) {
  [language, picked] = [wanted, { concept: "", text: "" }];
  if (current) drawEquivalents(current);
}

/** @param {Card} card @param {Equivalent} equivalent */
function item(card, { text, status, confidence, count }) {
  const isPicked = text === picked.text;
  /** @param {Status | null} wanted @param {string} label @param {string} [key] */
  const action = (wanted, label, key) =>
    wanted !== status &&
    link(
      label,
      `${label} ${text}`,
      () => mark(card, language, text, wanted),
      Boolean(isPicked && key) && kbd(key ?? ""),
    );
  const evidence = [confidence !== null && `${percent(confidence)} sure`, count !== null && `${count}×`]
    .filter(Boolean)
    .join(", ");
  return el(
    "li",
    { className: status ?? "proposed", ariaCurrent: String(isPicked) },
    el("span", { className: "form", lang: language, dir: "auto" }, text),
    el("small", {}, status ?? evidence),
    action("preferred", "Confirm", "E"),
    action("admitted", "Allow"),
    action("deprecated", "Forbid", "F"),
    action(null, "Withdraw"),
  );
}

/** @param {import("./api.js").Pair} pair */
function pairItem({ source, target }) {
  /** @param {string[]} parts @param {string} lang @param {string} className */
  const side = ([before, term, after], lang, className) =>
    el("p", { lang, className, dir: "auto" }, before, term !== "" && el("mark", {}, term), after);
  return el("li", {}, side(source, summary.language, "source"), side(target, language, "target"));
}

/** What is drawn, so that an answer which changes nothing leaves selected words alone. */
let drawnPairs = "";

/** @param {Card} card */
export function drawEquivalents(card) {
  if (details) byId("translation").hidden = details.translations.length === 0;
  const languages = details?.translations.map((known) => known.language) ?? [language];
  if (!languages.includes(language)) language = languages[0] ?? "";
  const { equivalents = [], pairs = [] } = translation() ?? {};
  if (picked.concept !== card.id || !equivalents.some(({ text }) => text === picked.text)) {
    picked = {
      concept: card.id,
      text: equivalents.find(({ status }) => status !== "deprecated")?.text ?? "",
    };
  }
  const tab = (/** @type {string} */ tag) =>
    el(
      "button",
      {
        className: tag === language ? "chip chosen" : "chip",
        ariaPressed: String(tag === language),
        onclick: () => showLanguage(tag),
      },
      tag,
    );
  refill(byId("languages"), ...languages.map(tab));
  refill(byId("equivalents"), ...equivalents.map((equivalent) => item(card, equivalent)));
  const stamp = JSON.stringify(pairs);
  if (stamp !== drawnPairs) fill(byId("pairs"), ...pairs.map(pairItem));
  drawnPairs = stamp;
  const shown = language;
  typed.show({
    key: `equivalent ${shown} ${card.id}`,
    value: "",
    seen,
    save: (text, about) => mark(card, shown, text, "preferred", about),
  });
}

// Selected words are put in the field, where they can be given their dictionary form before Enter saves them.
byId("pairs").addEventListener("pointerup", () => {
  const selection = getSelection();
  const words = selection?.toString().trim();
  const [from, to] = [selection?.anchorNode, selection?.focusNode].map((node) =>
    node?.parentElement?.closest(".target"),
  );
  if (!words || !from || from !== to) return;
  typed.type(words);
  typed.input.focus();
});
