// Shows a command's report.
import { html } from "./dom.js";

/** @typedef {import("./api.js").Item} Item */

/** @param {Item} item */
function showTable({ text, labels = [], rows = [] }) {
  const shown = rows.slice(0, 500);
  /** @param {number} column */
  const style = (column) =>
    shown.some((row) => Array.isArray(row[column])) ? "number" : undefined;
  const styles = labels.map((_, column) => style(column));
  const table = html(
    "table",
    {},
    html(
      "caption",
      {},
      text,
      rows.length > shown.length && ` (the first ${shown.length} of ${rows.length})`,
    ),
    html(
      "thead",
      {},
      html(
        "tr",
        {},
        ...labels.map((label, i) => html("th", { scope: "col", class: styles[i] }, label)),
      ),
    ),
    html(
      "tbody",
      {},
      ...shown.map((row) =>
        html("tr", {}, ...row.map((cell, i) => html("td", { class: styles[i] }, String(cell)))),
      ),
    ),
  );
  return html("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": text }, table);
}

/**
 * Leaves out the clauses that point to an option of the terminal, such as --table.
 * @param {string} note
 */
function withoutOptions(note) {
  const clauses = note.split(/(?<=[.;]) /).filter((clause) => !/(^| )--[a-z]/.test(clause));
  return clauses.join(" ").replace(/;(?=$| [A-Z])/g, ".");
}

/** @param {Item} item */
function showItem(item) {
  switch (item.kind) {
    case "plot": {
      // As an image, the SVG keeps its own styles and can run nothing.
      const src = `data:image/svg+xml,${encodeURIComponent(item.svg ?? "")}`;
      return html("figure", { class: "plot" }, html("img", { src, alt: item.text }));
    }
    case "table":
      return showTable(item);
    case "heading":
      return html("h3", {}, item.text);
    case "listing":
      return html("pre", { tabindex: 0 }, item.text);
    default:
      return html("p", { class: "note" }, withoutOptions(item.text));
  }
}

/**
 * Facts first, then plots, then the rest in order.
 * @param {Item[]} items
 */
export function showItems(items) {
  const facts = items
    .filter((item) => item.kind === "fact")
    .map((fact) => html("div", {}, html("dt", {}, fact.text), html("dd", {}, fact.value)));
  return html(
    "div",
    { class: "report" },
    facts.length > 0 && html("dl", { class: "facts" }, ...facts),
    ...items.filter((item) => item.kind === "plot").map(showItem),
    ...items.filter((item) => item.kind !== "plot" && item.kind !== "fact").map(showItem),
  );
}

/** @param {import("./api.js").View} view */
export function showAnswer(view) {
  return html("p", { class: "answer" }, view.data.answer);
}

/** @param {import("./api.js").View} view */
export function showReport(view) {
  return [showAnswer(view), showItems(view.items)];
}
