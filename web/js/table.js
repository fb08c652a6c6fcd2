// Tables and long lists: a page at a time, and all of it to download.
import { save } from "./api.js";
import { button, html, redraw } from "./dom.js";

/** @typedef {import("./api.js").Item & { records?: Record<string, unknown>[] }} Table */

const count = new Intl.NumberFormat("en");

/**
 * Shows a list in pages. The buttons are above it, where a shorter page cannot move them.
 * @template T
 * @param {T[]} list
 * @param {(part: T[]) => Node} draw
 * @param {number} size of a page; a list only a little longer is shown whole
 */
export function paged(list, draw, size = 25) {
  const body = html("div", { class: "page" });
  if (list.length <= size * 1.6) {
    body.append(draw(list));
    return body;
  }
  const pages = Math.ceil(list.length / size);
  const place = html("span", { "aria-live": "polite" });
  let page = 0;
  /** @param {number} next */
  const turnTo = (next) => {
    page = Math.min(Math.max(next, 0), pages - 1);
    const [from, to] = [page * size, Math.min((page + 1) * size, list.length)];
    place.textContent = `${count.format(from + 1)}–${count.format(to)} of ${count.format(list.length)}`;
    redraw(body, draw(list.slice(from, to)));
  };
  /**
   * @param {string} sign
   * @param {string} name
   * @param {() => number} target
   */
  const turner = (sign, name, target) =>
    button(sign, () => turnTo(target()), { "aria-label": `${name} page` });
  turnTo(0);
  return html(
    "div",
    { class: "page" },
    html(
      "div",
      { class: "pager" },
      turner("«", "First", () => 0),
      turner("‹", "Previous", () => page - 1),
      place,
      turner("›", "Next", () => page + 1),
      turner("»", "Last", () => pages),
    ),
    body,
  );
}

/**
 * A spreadsheet would take text that starts with a sign for a formula.
 * @param {unknown} cell
 */
function csvCell(cell) {
  const text = Array.isArray(cell) ? cell.join(", ") : String(cell ?? "");
  const isFormula = /^\s*[=+\-@]/.test(text) && !/^-?[\d.]+(e[+-]?\d+|\/\d+|%)?$/.test(text);
  const safe = isFormula ? `'${text}` : text;
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/**
 * Saves rows as a spreadsheet reads them. The first row holds the headings.
 * @param {string} name without its ending
 * @param {unknown[][]} rows
 */
export function saveCsv(name, rows) {
  const lines = rows.map((cells) => `${cells.map(csvCell).join(",")}\r\n`);
  save(`${name}.csv`, `\uFEFF${lines.join("")}`, "text/csv");
}

/** @param {Table} table */
export function showTable({ key, text, labels = [], rows = [], records }) {
  const styles = labels.map((_, column) => {
    if (rows.some((cells) => Array.isArray(cells[column]))) {
      return "number";
    }
    return rows.some((cells) => (cells[column]?.length ?? 0) > 30) ? "wordy" : undefined;
  });
  const heads = () =>
    labels.map((label, i) =>
      label ? html("th", { scope: "col", class: styles[i] }, label) : html("td"),
    );
  /** @param {typeof rows} part */
  const draw = (part) => {
    const lines = part.map((cells) =>
      html("tr", {}, ...cells.map((cell, i) => html("td", { class: styles[i] }, String(cell)))),
    );
    const table = html(
      "table",
      {},
      html("caption", { class: "unseen" }, text),
      html("thead", {}, html("tr", {}, ...heads())),
      html("tbody", {}, ...lines),
    );
    return html("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": text }, table);
  };
  // The report's own records have every digit.
  const download = () =>
    saveCsv(
      key || "table",
      records?.[0] ? [Object.keys(records[0]), ...records.map(Object.values)] : [labels, ...rows],
    );
  return html(
    "div",
    { class: "table" },
    html(
      "div",
      { class: "caption" },
      html("b", { "aria-hidden": "true" }, text),
      button("Download", download, { class: "quiet", "aria-label": `Download: ${text}` }),
    ),
    paged(rows, draw),
  );
}
