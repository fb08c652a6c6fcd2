// Shows a command's report.
import { save } from "./api.js";
import { button, html } from "./dom.js";
import { showTable } from "./table.js";

/** @typedef {import("./api.js").Item} Item */
/** @typedef {import("./api.js").View} View */

const smallestText = 11;

/**
 * The width to draw plots at, for a place that holds two side by side if it can.
 * @param {HTMLElement} holder
 */
export function plotWidth(holder) {
  const { paddingLeft, paddingRight, fontSize } = getComputedStyle(holder);
  const inside = holder.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
  const rem = parseFloat(fontSize);
  const width = inside >= 48.9 * rem ? (inside - 2 * rem) / 2 : inside;
  // On a projector the page's text is larger, and the plots' grows with it.
  return Math.floor(Math.min(Math.max((width * 16) / rem || innerWidth - 44, 240), 720));
}

/**
 * A chance as one would say it. One that is not quite 0 or 1 never reads as either.
 * @param {number} chance
 * @param {number} decimals
 */
export function percent(chance, decimals = 1) {
  const text = (100 * chance).toFixed(decimals);
  const step = 10 ** -decimals;
  if (chance > 0 && Number(text) === 0) {
    return `under ${step.toFixed(decimals)}%`;
  }
  return chance < 1 && Number(text) === 100
    ? `over ${(100 - step).toFixed(decimals)}%`
    : `${text}%`;
}

/**
 * As an image, the SVG keeps its own styles and can run nothing. It shrinks only while its text
 * stays readable, and past that it scrolls.
 * @param {Item} item
 */
function showPlot({ key, text, svg = "" }) {
  const [, width = 720, height = 440] = svg.match(/width="([\d.]+)" height="([\d.]+)"/) ?? [];
  const sizes = new Set([...svg.matchAll(/font-size="([\d.]+)"/g)].map(([, size]) => Number(size)));
  const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  const image = html("img", { src, alt: text, width, height });
  const frame = html("div", { class: "frame" }, image);
  image.addEventListener("load", () => {
    if (frame.scrollWidth > frame.clientWidth) {
      Object.assign(frame, { tabIndex: 0, role: "group", ariaLabel: text });
      frame.classList.add("is-wide");
    }
  });
  const figure = html(
    "figure",
    { class: "plot" },
    frame,
    button("Save picture", () => save(`${key}.svg`, svg, "image/svg+xml"), {
      class: "quiet",
      "aria-label": `Save picture: ${text}`,
    }),
  );
  figure.style.setProperty("--drawn", `${Number(width) / 16}rem`);
  figure.style.setProperty("--least", `${(Number(width) * smallestText) / Math.min(...sizes)}px`);
  return figure;
}

/** @param {Item} item */
function showItem(item) {
  switch (item.kind) {
    case "plot":
      return showPlot(item);
    case "table":
      return showTable(item);
    case "heading":
      return html("h2", {}, item.text);
    case "listing":
      return item.text.includes("\n")
        ? html("pre", { tabindex: 0 }, item.text)
        : html("pre", { class: "wrapped" }, item.text.trim());
    default:
      return html("p", { class: "note" }, item.text);
  }
}

/** @param {Item} fact */
function showFact({ text, value = "" }) {
  const shown = /^https:\/\/oeis\.org\/\S*$/.test(value)
    ? html("a", { href: value, target: "_blank", rel: "noreferrer" }, value)
    : value;
  return html(
    "div",
    { class: value.length > 11 && "wide" },
    html("dt", {}, text),
    html("dd", value.length > 150 ? { class: "long", tabindex: 0 } : {}, shown),
  );
}

/**
 * Under each heading, facts come first, then plots, then the rest in order.
 * Cautions are left to showAnswer.
 * @param {Item[]} items
 */
export function showItems(items) {
  /** @type {Item[][]} */
  const sections = [[]];
  for (const item of items) {
    if (item.kind === "heading") {
      sections.push([]);
    }
    sections.at(-1)?.push(item);
  }
  const parts = sections.flatMap((section) => {
    /** @param {string[]} kinds */
    const only = (...kinds) => section.filter((item) => kinds.includes(item.kind));
    const facts = only("fact").map(showFact);
    return [
      ...only("heading").map(showItem),
      facts.length > 0 && html("dl", { class: "facts" }, ...facts),
      ...only("plot").map(showItem),
      ...only("note", "listing", "table").map(showItem),
    ];
  });
  return html("div", { class: "report" }, ...parts);
}

/** @param {View} view */
export function showCautions(view) {
  return view.items
    .filter((item) => item.kind === "caution")
    .map((item) => html("p", { class: "caution" }, html("b", {}, "Caution: "), item.text));
}

/**
 * The answer never appears without its cautions.
 * @param {View} view
 * @param {string} sentence in place of the command's own
 */
export function showAnswer(view, sentence = view.data.answer) {
  return html(
    "div",
    { class: "verdict-block" },
    html("p", { class: "answer" }, sentence),
    ...showCautions(view),
  );
}

/**
 * The items but those with the given keys or kinds.
 * @param {View} view
 * @param {...string} unwanted
 */
export function without(view, ...unwanted) {
  return view.items.filter((item) => !unwanted.includes(item.key) && !unwanted.includes(item.kind));
}

/** @param {View} view */
export function showReport(view) {
  return [showAnswer(view), showItems(view.items)];
}

/**
 * Gives each table its records, so that a download has every digit.
 * @param {View} view
 */
export function withRecords(view) {
  const items = view.items.map((item) =>
    item.kind === "table" && Array.isArray(view.data[item.key])
      ? { ...item, records: view.data[item.key] }
      : item,
  );
  return { ...view, items };
}
