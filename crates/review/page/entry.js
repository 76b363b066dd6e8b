// The editable entry of the term on show: its forms, synonyms, definition, broader concepts and note.

import { saveAndSay } from "./changes.js";
import { byId, control, el, kbd, link, refill } from "./dom.js";
import { fileName, termButton } from "./evidence.js";
import { Field } from "./fields.js";
import { offerTerms } from "./names.js";
import { current, details, seen } from "./queue.js";
import { headword, summary } from "./store.js";

/** @typedef {import("./api.js").Card} Card */
/** @typedef {import("./api.js").Command} Command */
/** @typedef {[Command, string]} Edit a command, and what to say of it */

/** @param {Card} card */
const editsOf = (card) => {
  const [concept, term] = [{ id: card.id }, `“${headword(card)}”`];
  return {
    /** @type {(form: string) => Edit} */
    prefer: (form) => [{ kind: "prefer", concept, form }, `Made “${form}” the preferred form`],
    /** @type {(form: string) => Edit} */
    split: (form) => [{ kind: "split", concept, form }, `Made “${form}” a term of its own`],
    /** @type {(form: string, id?: string) => Edit} */
    merge: (form, id) => [
      { kind: "merge", concepts: [id ? { id } : { form }], into: concept },
      `Merged “${form}” into ${term}`,
    ],
    /** @type {(other: Card) => Edit} */
    dismiss: (other) => [
      { kind: "dismiss-synonym", concept, other: { id: other.id } },
      `Kept “${headword(other)}” apart from ${term}`,
    ],
    /** @type {(text: string, source?: string) => Edit} */
    define: (text, source = "") => [
      { kind: "define", concept, text, source },
      `Saved the definition of ${term}`,
    ],
    /** @type {(text: string) => Edit} */
    note: (text) => [{ kind: "note", concept, text }, `Saved the note on ${term}`],
    /** @type {(broader: object[]) => Edit} */
    place: (broader) => [{ kind: "place", concept, broader }, `Saved the broader concepts of ${term}`],
    /** @type {(on: boolean) => Edit} */
    untranslated: (on) => [
      { kind: "do-not-translate", concept, on },
      `Marked ${term} as ${on ? "not " : ""}to be translated`,
    ],
  };
};

/** Makes an edit to the term on show. @param {(edits: ReturnType<typeof editsOf>) => Edit} choose */
function edit(choose) {
  if (!current) return;
  const [command, said] = choose(editsOf(current));
  saveAndSay(command, { said, seen, card: current });
}

const fields = {
  headword: new Field(control("headword-input"), { isLine: true }),
  merge: new Field(control("merge-input"), { isLine: true }),
  definition: new Field(control("definition")),
  broader: new Field(control("broader-input"), { isLine: true }),
  note: new Field(control("note")),
};

/** @param {Card} card */
function showFields(card) {
  const edits = editsOf(card);
  /** @param {keyof typeof fields} name @param {string} value @param {(text: string) => Edit} make */
  const show = (name, value, make) => {
    /** @param {string} text @param {{seen: number, draft: string}} about */
    const save = (text, about) => {
      const [command, said] = make(text);
      saveAndSay(command, { ...about, said, card });
    };
    fields[name].show({ key: `${name} ${card.id}`, value, seen: card.seen, save });
  };
  const confirmed = details?.broader_is_proposed ? [] : (details?.broader ?? []).map(({ id }) => ({ id }));
  show("headword", "", edits.prefer);
  show("merge", "", edits.merge);
  show("definition", card.definition ?? "", edits.define);
  show("broader", "", (form) => edits.place([...confirmed, { form }]));
  show("note", card.note, edits.note);
}

/** The forms other than the one that heads the page. @param {Card} card */
const otherForms = (card) => [card.term, ...card.variants].filter((form) => form !== headword(card));

/** @param {Card} card */
function drawForms(card) {
  const written = (/** @type {string} */ form) =>
    el("span", { className: "form", lang: summary.language, dir: "auto" }, form);
  const variant = (/** @type {string} */ form) =>
    el(
      "li",
      {},
      written(form),
      link("Prefer", `Prefer ${form}`, () => edit((edits) => edits.prefer(form))),
      form !== card.term && link("Split", `Split off ${form}`, () => edit((edits) => edits.split(form))),
    );
  const deprecated = details?.deprecated ?? [];
  refill(
    byId("forms"),
    el(
      "li",
      {},
      written(headword(card)),
      el("small", {}, card.dictionary_form ? "dictionary form" : "preferred"),
    ),
    ...otherForms(card)
      .filter((form) => !deprecated.includes(form))
      .map(variant),
    ...deprecated.map((form) =>
      el("li", { className: "deprecated" }, written(form), el("small", {}, "deprecated")),
    ),
  );
}

/** @param {Card | undefined} other */
export const confirmSynonym = (other = details?.synonyms[0]) =>
  other && edit((edits) => edits.merge(headword(other), other.id));

/** @param {Card | undefined} other */
export const dismissSynonym = (other = details?.synonyms[0]) =>
  other && edit((edits) => edits.dismiss(other));

function drawSynonyms() {
  const proposal = (/** @type {Card} */ other, /** @type {number} */ at) =>
    el(
      "li",
      {},
      termButton(other),
      link(
        "Same",
        `${headword(other)} is the same concept`,
        () => confirmSynonym(other),
        at === 0 && kbd("Y"),
      ),
      link("Not", `${headword(other)} is another concept`, () => dismissSynonym(other), at === 0 && kbd("X")),
    );
  const synonyms = details?.synonyms ?? [];
  byId("synonyms-part").hidden = synonyms.length === 0;
  refill(byId("synonyms"), ...synonyms.map(proposal));
}

/** @param {import("./api.js").Quotation} quotation */
const pickDefinition = ({ text, source }) => edit((edits) => edits.define(text, source));

/** Takes the quotation after the one that is the definition now. */
export function pickNextDefinition() {
  const offered = details?.definitions ?? [];
  const at = offered.findIndex(({ text }) => text === current?.definition);
  const isOwn = current?.definition && at < 0;
  if (offered.length && !isOwn) pickDefinition(offered[(at + 1) % offered.length]);
}

/** @param {Card} card */
function drawDefinitions(card) {
  const offer = (/** @type {import("./api.js").Quotation} */ quotation) => {
    const ariaPressed = String(quotation.text === card.definition);
    const words = el("span", { lang: summary.language, dir: "auto" }, quotation.text);
    const properties = {
      className: "quotation",
      ariaPressed,
      title: quotation.source,
      onclick: () => pickDefinition(quotation),
    };
    return el("li", {}, el("button", properties, words, el("small", {}, fileName(quotation.source))));
  };
  const offered = details?.definitions ?? [];
  byId("definitions-part").hidden = offered.length === 0;
  refill(byId("definitions"), ...offered.map(offer));
}

function drawBroader() {
  const broader = details?.broader ?? [];
  const place = (/** @type {Card[]} */ cards) =>
    edit((edits) => edits.place(cards.map(({ id }) => ({ id }))));
  const item = (/** @type {Card} */ above) =>
    el(
      "li",
      {},
      termButton(above),
      Boolean(details?.broader_is_proposed) &&
        link("Confirm", `Confirm ${headword(above)} as broader`, () => place([above])),
      link("Remove", `Remove ${headword(above)} as broader`, () =>
        place(broader.filter((other) => other !== above)),
      ),
    );
  refill(byId("broader"), ...broader.map(item));
}

export function preferNext() {
  const form = current && otherForms(current)[0];
  if (form) edit((edits) => edits.prefer(form));
}

/** @param {Card} card */
export function drawEntry(card) {
  drawForms(card);
  drawSynonyms();
  drawDefinitions(card);
  drawBroader();
  showFields(card);
  control("untranslated").checked = card.do_not_translate;
}

byId("untranslated").addEventListener("change", () =>
  edit((edits) => edits.untranslated(control("untranslated").checked)),
);
for (const id of ["merge-input", "broader-input"]) offerTerms(control(id), () => current?.id);
