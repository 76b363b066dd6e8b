// The server's requests, and the shapes of its answers.

/**
 * @typedef {"accept" | "reject" | "skip"} Decision
 * @typedef {{category: string, confidence: number, like: string[]}} Suggestion
 * @typedef {{term: string, variants: string[], frequency: number, score: number | null, new: boolean,
 *   decision: Decision | null, category: string | null, suggestion: Suggestion | null,
 *   definition: string | null}} Card
 * @typedef {{document: string, page: number | null, left: string, term: string, right: string}} Occurrence
 * @typedef {{card: Card, reasons: [string, number][], concordance: Occurrence[], longer: Card[],
 *   shorter: Card[], similar: Card[] | null}} Details
 * @typedef {{name: string, parent: string | null, terms: number}} Category
 * @typedef {{name: string, language: string, documents: number, tokens: number, candidates: number,
 *   accepted: number, rejected: number, skipped: number, remaining: number, new: number,
 *   categories: Category[], queue: Card[], action: number, generation: number, advice: number}} Summary
 * @typedef {{action: number, time: string, origin: string, edits: number, first: string[]}} Step
 * @typedef {{curve: number[][], forecast: number[][], recent: number[], steps: Step[]}} Progress
 * @typedef {{kind: string} & Record<string, unknown>} Change
 * @typedef {{new: number, changed: number, unchanged: number, new_terms: string[]}} Added
 * @typedef {{accepted: number, rejected: number, changed: number, absent: string[], conflicting: string[],
 *   kept_apart: string[]}} Decided
 */

const UPLOAD_MEGABYTES = 512;

/** @param {string} path @param {object} body */
async function post(path, body) {
  const isFile = body instanceof Blob;
  const response = await fetch(`api/${path}`, {
    method: "POST",
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Error("termhood is not answering. Start it again: all that this page confirmed is saved.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @param {string} path @param {object} body */
const ask = async (path, body = {}) => (await post(path, body)).json();

/** @param {string} path @param {File[]} files */
async function upload(path, files) {
  const body = new Blob([JSON.stringify(files.map((file) => [file.name, file.size])), "\n", ...files]);
  if (body.size > UPLOAD_MEGABYTES * 2 ** 20) {
    throw new Error(`That is more than ${UPLOAD_MEGABYTES} MB. Add fewer files at a time.`);
  }
  return ask(path, body);
}

/** @returns {Promise<Summary>} */
export const summary = () => ask("summary");

/** @returns {Promise<Progress>} */
export const progress = () => ask("progress");

/** @param {string} term @param {number} lines @returns {Promise<Details>} */
export const details = (term, lines) => ask("details", { term, lines });

/** @param {object} filter @returns {Promise<{total: number, rows: Card[]}>} */
export const table = (filter) => ask("table", filter);

/** @param {Change} wanted @returns {Promise<{action: number | null, summary: Summary}>} */
export const change = (wanted) => ask("change", wanted);

/** @param {File[]} files @returns {Promise<{added: Added, notices: string[]}>} */
export const addDocuments = (files) => upload("documents", files);

/** @param {File[]} files @returns {Promise<{decided: Decided, notices: string[]}>} */
export const addDecisions = (files) => upload("decisions", files);

/** @param {{format: string, terms: string, length: number}} request */
export const exported = async (request) => (await post("export", request)).blob();
