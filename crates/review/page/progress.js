// How far the review has come, and whether it is worth going on.

import * as api from "./api.js";
import { redo, undo } from "./changes.js";
import { byId, count, el, fill, link, number, refill, roughly } from "./dom.js";
import { messageOf, toast } from "./messages.js";
import { summary } from "./store.js";

const PLOT = { left: 52, right: 836, top: 12, bottom: 256 };

/** @param {string} tag @param {Record<string, string | number>} attributes @param {string} [text] */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, String(value)));
  element.textContent = text;
  return element;
}

/** Round numbers from 0 to at least `most`. @param {number} most */
function ticks(most) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(most / 6)));
  const step = ([1, 2, 5].find((factor) => factor * power * 6 >= most) ?? 10) * power;
  return Array.from({ length: Math.max(1, Math.ceil(most / step)) + 1 }, (_, at) => at * step);
}

/** @param {api.Progress} progress */
function drawPlot({ curve, forecast }) {
  const [made, found] = forecast[0];
  const [across, up] = forecast[forecast.length - 1].map(ticks);
  const x = (/** @type {number} */ value) =>
    PLOT.left + (value / across[across.length - 1]) * (PLOT.right - PLOT.left);
  const y = (/** @type {number} */ value) =>
    PLOT.bottom - (value / up[up.length - 1]) * (PLOT.bottom - PLOT.top);
  const points = (/** @type {number[][]} */ line) =>
    line.map(([decisions, terms]) => `${x(decisions)},${y(terms)}`).join(" ");
  byId("plot").ariaLabel = `${count(found, "term")} found in ${count(made, "decision")}`;
  fill(
    byId("plot"),
    ...up.map((value) => shape("line", { x1: PLOT.left, x2: PLOT.right, y1: y(value), y2: y(value) })),
    ...up.map((value) =>
      shape("text", { x: PLOT.left - 10, y: y(value) + 4, "text-anchor": "end" }, number(value)),
    ),
    ...across.map((value) =>
      shape("text", { x: x(value), y: PLOT.bottom + 20, "text-anchor": "middle" }, number(value)),
    ),
    shape(
      "text",
      { x: (PLOT.left + PLOT.right) / 2, y: PLOT.bottom + 40, "text-anchor": "middle" },
      "decisions",
    ),
    shape("polygon", { points: points([...curve, [made, 0]]) }),
    shape("polyline", { points: points(forecast), class: "expected" }),
    shape("polyline", { points: points(curve) }),
    shape("circle", { cx: x(made), cy: y(found), r: 5 }),
  );
}

/** @param {api.Progress} progress */
function outlook({ forecast }) {
  const [[made, found], [later, expected]] = [forecast[0], forecast[forecast.length - 1]];
  if (later === made) return "Every candidate has been judged.";
  const rate = (expected - found) / (later - made);
  const verdict =
    rate >= 0.3
      ? "Going on pays well."
      : rate >= 0.1
        ? "Terms are getting scarcer."
        : "This is a good place to stop.";
  return `The next ${count(later - made, "decision")} should find about ${roughly(expected - found)} more terms. ${verdict}`;
}

/** @param {api.Step} step @param {boolean} isUndone */
function stepItem(step, isUndone) {
  const when = new Date(step.time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  const [verb, reverse] = isUndone ? ["Redo", redo] : ["Undo", undo];
  const button = link(verb, `${verb}: ${step.said}`, () => reverse(step));
  return el(
    "li",
    { className: isUndone ? "undone" : "" },
    el("span", {}, step.said),
    el("time", { dateTime: step.time }, when),
    button,
  );
}

export async function update() {
  const progress = await api.progress().catch((error) => toast(messageOf(error), "error"));
  if (!progress) return;
  const [hits, tries] = progress.recent;
  const figures = [
    [number(summary.accepted), "accepted"],
    [number(summary.rejected), "rejected"],
    [tries ? `${hits} of ${tries}` : "–", "latest decisions found a term"],
    [`about ${roughly(summary.remaining)}`, "terms still to find"],
  ];
  fill(
    byId("figures"),
    ...figures.map(([value, label]) =>
      el("div", { className: "panel" }, el("dt", {}, label), el("dd", {}, value)),
    ),
  );
  byId("outlook").textContent = outlook(progress);
  drawPlot(progress);
  const steps = [...progress.steps, ...progress.undone].sort((a, b) => b.action - a.action);
  refill(
    byId("steps"),
    ...steps.map((step) => stepItem(step, progress.undone.includes(step))),
    steps.length === 0 && el("li", { className: "hint" }, "None yet"),
  );
}

export const enter = update;
