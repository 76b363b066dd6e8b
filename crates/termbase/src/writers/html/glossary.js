// Sorts and searches the glossary. Without it the page is a complete list, by importance.

/**
 * @template {HTMLElement} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * Takes out case, accents and hyphens, so that "plug in" finds "Plug-in".
 * @param {string} text
 */
function fold(text) {
  return text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/\p{Pd}/gu, " ")
    .toLowerCase();
}

const language = document.documentElement.lang;
const body = find("tbody", HTMLTableSectionElement);
const search = find("#search", HTMLInputElement);
const category = find("#category", HTMLSelectElement);
const ranked = find("#ranked", HTMLInputElement);
const letters = find("#letters", HTMLElement);
const columns = document.querySelectorAll("thead th").length;
const collator = new Intl.Collator(language, { sensitivity: "base", numeric: true });

const byImportance = Array.from(body.rows, (row) => ({
  row,
  term: row.dataset.term ?? "",
  forms: fold(row.dataset.forms ?? ""),
  text: fold(
    Array.from(row.querySelectorAll(".definition, .example, .note"), (p) => p.textContent).join(" "),
  ),
  categories: Array.from(row.querySelectorAll(".category"), (tag) => tag.textContent),
}));
const byAlphabet = [...byImportance].sort((a, b) => collator.compare(a.term, b.term));

/**
 * The letter that a term is filed under. Scripts without an alphabet get no headings.
 * @param {string} term
 */
function initial(term) {
  const [first = ""] = term.toLocaleUpperCase(language);
  if (!/\p{Lu}/u.test(first)) return /\p{L}/u.test(first) ? "" : "#";
  const [bare = first] = first.normalize("NFD");
  return collator.compare(bare, first) === 0 ? bare : first;
}

/**
 * Adds a letter's heading to the table, and a link to it to the tools.
 * @param {string} letter
 */
function addHeading(letter) {
  const id = `letter:${letters.children.length}`;
  const row = Object.assign(document.createElement("tr"), { className: "letter", id });
  row.append(Object.assign(document.createElement("th"), { colSpan: columns, textContent: letter }));
  body.append(row);
  letters.append(Object.assign(document.createElement("a"), { href: `#${id}`, textContent: letter }));
}

function show() {
  const words = fold(search.value).split(/\s+/).filter(Boolean);
  const entries = (ranked.checked ? byImportance : byAlphabet).filter(
    (entry) =>
      (!category.value || entry.categories.includes(category.value)) &&
      words.every((word) => entry.forms.includes(word) || entry.text.includes(word)),
  );
  // The term that was typed comes first, then terms that contain it, then entries that mention it.
  /** @param {(typeof entries)[number]} entry */
  const closeness = (entry) =>
    Number(fold(entry.term) === words.join(" ")) + Number(words.every((word) => entry.forms.includes(word)));
  if (words.length > 0) entries.sort((a, b) => closeness(b) - closeness(a));

  body.replaceChildren();
  letters.replaceChildren();
  let current = "";
  for (const entry of entries) {
    const letter = ranked.checked || words.length > 0 ? "" : initial(entry.term);
    if (letter && letter !== current) addHeading(letter);
    current = letter;
    body.append(entry.row);
  }
  const total = byImportance.length;
  find("#count", HTMLElement).textContent =
    entries.length < total ? `${entries.length} / ${total}` : `${total}`;
  find("#nothing", HTMLElement).hidden = entries.length > 0;
}

function nameLanguages() {
  const names = new Intl.DisplayNames([language, "en"], { type: "language" });
  for (const heading of document.querySelectorAll("th[data-language]")) {
    try {
      heading.textContent = names.of(heading.getAttribute("data-language") ?? "") ?? heading.textContent;
    } catch {
      // A private tag has no name, and stays as it is.
    }
  }
}

for (const control of [search, category, ranked]) control.addEventListener("input", show);
// A link may lead to an entry that the search has hidden.
body.addEventListener("click", (event) => {
  if (!(event.target instanceof HTMLAnchorElement) || !(search.value || category.value)) return;
  search.value = "";
  category.value = "";
  show();
});
find("#tools", HTMLElement).hidden = false;
nameLanguages();
show();
document.getElementById(location.hash.slice(1))?.scrollIntoView();
