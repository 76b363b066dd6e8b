// Offers the project's terms while one is being typed.

import * as api from "./api.js";
import { byId, fill } from "./dom.js";

const OFFERED = 8;

/** @param {HTMLInputElement} input @param {() => string | undefined} except the id of a concept to leave out */
export function offerTerms(input, except) {
  input.setAttribute("list", "term-names");
  input.addEventListener("input", async () => {
    const search = input.value;
    const page = await api.table({ search, limit: OFFERED }).catch(() => undefined);
    if (!page || search !== input.value) return;
    const others = page.rows.filter((row) => row.id !== except());
    fill(byId("term-names"), ...others.map((row) => new Option(row.term)));
  });
}
