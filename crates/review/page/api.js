// The server's requests, and the shapes of its answers.

/**
 * @typedef {"accept" | "reject" | "skip"} Decision
 * @typedef {{category: string, category_id: string, confidence: number, like: string[]}} Suggestion
 * @typedef {{id: string, seen: number, term: string, dictionary_form: string | null, kind: string,
 *   variants: string[], frequency: number, score: number | null, new: boolean, decision: Decision | null,
 *   category: string | null, category_id: string | null, suggestion: Suggestion | null,
 *   definition: string | null, note: string,
 *   do_not_translate: boolean}} Card `seen` is the last action that it takes in.
 * @typedef {{document: string, page: number | null, left: string, term: string, right: string}} Occurrence
 * @typedef {{text: string, source: string}} Quotation
 * @typedef {"preferred" | "admitted" | "deprecated"} Status
 * @typedef {{text: string, status: Status | null, confidence: number | null, count: number | null}} Equivalent
 * @typedef {{source: string[], target: string[]}} Pair each side's text before, of and after the term
 * @typedef {{language: string, equivalents: Equivalent[], pairs: Pair[]}} Translation
 * @typedef {{card: Card, reasons: [string, number][], concordance: Occurrence[], longer: Card[],
 *   shorter: Card[], similar: Card[] | null, definitions: Quotation[], deprecated: string[],
 *   synonyms: Card[], broader: Card[], broader_is_proposed: boolean, translations: Translation[]}} Details
 * @typedef {{id: string, name: string, parent_id: string | null, terms: number, total: number}} Category
 * @typedef {{order: string | null, kind: string | null}} Ordering
 * @typedef {{project: string, name: string, language: string, documents: number, tokens: number,
 *   candidates: number, accepted: number, rejected: number, skipped: number, remaining: number, new: number,
 *   categories: Category[], order: string, queue: Card[], action: number, fitted: number, generation: number,
 *   advice: number}} Summary
 * @typedef {{action: number, time: string, said: string}} Step
 * @typedef {{curve: number[][], forecast: number[][], recent: number[], steps: Step[], undone: Step[]}} Progress
 * @typedef {{id: string, term: string, broader: string[], is_proposed: boolean}} Branch
 * @typedef {{kind: string} & Record<string, unknown>} Command
 * @typedef {{client: string, number: number, seen: number, confirmed: boolean, command: Command}} Request
 * @typedef {{id: number, name: string, documents: number}} Source
 * @typedef {{name: string, added: boolean, said: string}} Outcome
 * @typedef {{new: number, changed: number, unchanged: number, new_terms: string[]}} Added
 * @typedef {{accepted: number, rejected: number, changed: number}} Decided
 */

const UPLOAD_MEGABYTES = 512;
const QUEUE_LENGTH = 30;
const QUESTION = 409;
const OTHER_PROJECT = 412;

/** No answer came from this project's server, so what became of the request is not known. */
export class Unanswered extends Error {}

/** The server did nothing, and will do it if it is asked again with a confirmation. */
export class Question extends Error {}

/** The project that this page was loaded for. The server refuses requests that name another. */
let project = "";

/** @param {string} path @param {object} body */
async function post(path, body) {
  const isFile = body instanceof Blob;
  const type = isFile ? "application/octet-stream" : "application/json";
  let response, content;
  try {
    response = await fetch(`api/${path}`, {
      method: "POST",
      headers: { "Content-Type": type, ...(project && { "Termhood-Project": project }) },
      body: isFile ? body : JSON.stringify(body),
    });
    content = await response.blob();
  } catch {
    throw new Unanswered("termhood is not answering. Start it again, and this page goes on.");
  }
  if (response.ok) return content;
  const Failure = { [QUESTION]: Question, [OTHER_PROJECT]: Unanswered }[response.status] ?? Error;
  throw new Failure(await content.text());
}

/** @param {string} path @param {object} body */
const ask = async (path, body = {}) => JSON.parse(await (await post(path, body)).text());

/** @param {string} path @param {File[]} files @param {object} options */
async function upload(path, files, options) {
  const head = { files: files.map((file) => [file.name, file.size]), ...options };
  const body = new Blob([JSON.stringify(head), "\n", ...files]);
  if (body.size > UPLOAD_MEGABYTES * 2 ** 20) {
    throw new Error(`That is more than ${UPLOAD_MEGABYTES} MB. Add fewer files at a time.`);
  }
  return ask(path, body);
}

/** @param {Ordering} ordering @returns {Promise<Summary>} */
export async function summary(ordering) {
  const answer = await ask("summary", { ...ordering, length: QUEUE_LENGTH });
  project = answer.project;
  return answer;
}

/** @returns {Promise<Progress>} */
export const progress = () => ask("progress");

/** @param {{id: string} | {term: string}} concept @param {number} lines @returns {Promise<Details>} */
export const details = (concept, lines) => ask("details", { ...concept, lines });

/** @param {object} filter @returns {Promise<{total: number, rows: Card[]}>} */
export const table = (filter) => ask("table", filter);

/** @param {object} filter @returns {Promise<{total: number, ids: string[]}>} */
export const listing = (filter) => ask("listing", filter);

/** One that has been merged into another, or has gone, is null. @param {string[]} ids @returns {Promise<(Card | null)[]>} */
export const cards = (ids) => ask("cards", { ids });

/** @returns {Promise<{seen: number, branches: Branch[]}>} */
export const tree = () => ask("tree");

/** @param {Request} request @param {Ordering} ordering @returns {Promise<{action: number | null, summary: Summary}>} */
export const command = (request, ordering) =>
  ask("command", { request, queue: { ...ordering, length: QUEUE_LENGTH } });

/** @returns {Promise<Source[]>} */
export const sources = () => ask("sources");

/** @param {Source} source @returns {Promise<number>} */
export const removeSource = ({ id, name }) => ask("remove", { id, name });

/**
 * @param {File[]} files
 * @param {"replace" | "keep-both"} namesakes what to do with a file whose name the project has
 * @returns {Promise<{added: Added, outcomes: Outcome[], notices: string[]}>}
 */
export const addDocuments = (files, namesakes) => upload("documents", files, { namesakes });

/**
 * @param {File} file
 * @param {"ask" | "keep" | "overrule"} conflicts what to do where the project has another answer
 * @returns {Promise<{decided: Decided, action: number | null, notices: string[]}>}
 */
export const addDecisions = (file, conflicts) => upload("decisions", [file], { conflicts });

/** @param {{format: string, terms: string, length: number, queue: Ordering}} request */
export const exported = (request) => post("export", request);
