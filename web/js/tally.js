// Where the chances of a game of Pigs come from: a typed chart, pasted text or a file.
// One tab edits these fields; the room's other tabs carry them, and say which tally is in use.
import { Refusal } from "./api.js";
import { pigPicture } from "./classroom/positions.js";
import { button, html, redraw } from "./dom.js";
import { unpack } from "./files.js";
import { radioWidget } from "./form.js";

import { keepText, recallText } from "./place.js";

/** @typedef {import("./form.js").Field} Field */
/** @typedef {import("./form.js").Values} Values */

/** @type {Record<string, { title: string, heading: string, rows: string[] }>} */
const charts = {
  singles: {
    title: "Chart I: how each pig landed",
    heading: "position",
    rows: ["Dot", "No Dot", "Razorback", "Trotter", "Snouter", "Leaning Jowler", "Other"],
  },
  pairs: {
    title: "Chart II: what each roll scored",
    heading: "score",
    rows: ["Pig Out", "+1", "+5", "+10", "+15", "+20", "+25", "+40", "+60"],
  },
  faces: { title: "How often each face came up", heading: "face", rows: [..."123456"] },
};

/** @type {Values} */
const sources = {
  "": "Published rolls",
  chart: "Type my counts",
  text: "Paste a table",
  file: "Use a file",
};

/** @param {Values} values */
export function isPigs({ rules }) {
  return rules === "worksheet" || rules === "retail";
}

/**
 * A chart's boxes. Its value is their contents, parted by "_". Numbers pasted from a row or a
 * column of a spreadsheet fill them in order.
 * @type {import("./form.js").MakeWidget}
 */
function chartWidget(field, attributes) {
  const rows = charts[field.name]?.rows ?? [];
  const boxes = rows.map(() => html("input", { inputmode: "numeric", autocomplete: "off" }));
  boxes.forEach((box, index) =>
    box.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text").trim() ?? "";
      const cells = text.split(/\r?\n|\t/.test(text) ? /\r?\n|\t/ : /[,;]? +|;/);
      const isOneLine = !(text.includes("\t") && text.includes("\n"));
      if (cells.length < 2) {
        return;
      }
      event.preventDefault();
      if (isOneLine && index + cells.length <= boxes.length && !/[^\d\s,;]/.test(text)) {
        cells.forEach((cell, i) => Object.assign(boxes[index + i] ?? {}, { value: cell.trim() }));
        box.dispatchEvent(new Event("input", { bubbles: true }));
      } else {
        box.dispatchEvent(new CustomEvent("pastedtable", { bubbles: true, detail: text }));
      }
    }),
  );
  const labels = rows.map((name, index) =>
    html(
      "label",
      {},
      field.name === "singles" && pigPicture(name.toLowerCase().replace(" ", "_")),
      html("span", {}, name),
      boxes[index],
    ),
  );
  const element = html(
    "div",
    { ...attributes, name: undefined, class: "chart", role: "group", "aria-label": field.label },
    ...labels,
  );
  return {
    control: element,
    element,
    get value() {
      return boxes
        .map((box) => box.value.trim().replaceAll("_", " "))
        .join("_")
        .replace(/_+$/, "");
    },
    set value(text) {
      const counts = text.split("_");
      boxes.forEach((box, index) => (box.value = counts[index] ?? ""));
    },
  };
}

/**
 * @param {string} name
 * @param {string} value
 */
function chartText(name, value) {
  const { heading = "", rows = [] } = charts[name] ?? {};
  const counts = value.split("_");
  const lines = rows.map((label, index) => {
    const count = counts[index] || "0";
    if (!/^(\d+|\d{1,3}(,\d{3})+)$/.test(count)) {
      throw new Refusal(`${label}: “${count}” is not a whole number.`, 400, name);
    }
    return `${label},${count.replaceAll(",", "")}\n`;
  });
  return `${heading},count\n${lines.join("")}`;
}

/** @param {Values} values */
function filledCharts(values) {
  return (isPigs(values) ? ["singles", "pairs"] : ["faces"]).filter((name) => values[name]);
}

/**
 * What the chosen source still lacks, if anything.
 * @param {Values} values
 */
export function missingTally(values) {
  switch (values.source) {
    case "chart":
      return filledCharts(values).length > 0 ? undefined : "Type your counts into the chart.";
    case "text":
      return values.text?.trim() ? undefined : "Paste your table of counts, or your log of rolls.";
    case "file":
      return values.file ? undefined : "Choose a file, or drop it on the page.";
    default:
      return undefined;
  }
}

/**
 * The arguments that give a pigs verb the tally. A tally that is named but missing is refused,
 * so that nobody takes Kern's answer for their own.
 * @param {Values} values
 * @returns {Record<string, unknown>}
 */
export function tallyArguments(values) {
  const { source, text, file = "" } = values;
  if (!source) {
    return {};
  }
  if (missingTally(values) || !(source in sources)) {
    throw new Refusal("Your tally is still empty.", 400, "file");
  }
  const typed = () => filledCharts(values).map((name) => chartText(name, values[name] ?? ""));
  const files =
    source === "file"
      ? unpack(file, "file")
      : [
          source === "text"
            ? { name: "your table", text }
            : { name: "your chart", text: typed().join("\n") },
        ];
  const corrections = Object.entries(correctionsOf(values)).filter(([, made]) => made.length > 0);
  return { file: files, ...Object.fromEntries(corrections) };
}

/**
 * @param {Values} values
 * @returns {import("./reading.js").Corrections}
 */
export function correctionsOf({ sheet = "", role = "", alias = "" }) {
  /** @param {string} text */
  const lines = (text) => text.split("\n").filter(Boolean);
  return { sheet: lines(sheet), role: lines(role), alias: lines(alias) };
}

export const uncorrected = { sheet: "", role: "", alias: "" };

/** @type {Field[]} */
const editor = [
  {
    name: "source",
    label: "The rolls",
    widget: radioWidget,
    choices: sources,
    resets: uncorrected,
  },
  ...Object.entries(charts).map(([name, { title }]) => ({
    name,
    label: title,
    widget: chartWidget,
    hint: name === "pairs" ? "Fill in either chart, or both. An empty box counts as 0." : undefined,
    when: (/** @type {Values} */ values) =>
      values.source === "chart" && isPigs(values) !== (name === "faces"),
  })),
  {
    name: "text",
    label: "Your table",
    kind: "lines",
    rows: 8,
    hint: "Copy the cells from a spreadsheet, with their headings.",
    when: ({ source }) => source === "text",
  },
  {
    name: "file",
    label: "Your file",
    kind: "file",
    multiple: true,
    hint: "A spreadsheet, CSV or text. Choose several at once to pool them.",
    resets: { source: "file", ...uncorrected },
    when: ({ source }) => !source || source === "file",
  },
  ...Object.keys(uncorrected).map((name) => ({ name })),
];

/** For the tab that edits the tally. */
export const tallyEditorFields = editor.map((field) => ({ ...field, local: true, shared: true }));

/** @type {import("./form.js").MakeWidget} */
function sourceWidget(_, attributes) {
  let value = "";
  const element = html("output", { ...attributes, class: "source" });
  const words = html("span");
  element.append(words, html("a", { href: "#/pigs/tally", "data-place": "pigs/tally" }, "Change"));
  return {
    control: element,
    element,
    get value() {
      return value;
    },
    set value(source) {
      value = source;
      redraw(
        words,
        source ? `Your own ${source === "text" ? "table" : source}` : "None of your own",
      );
    },
  };
}

/**
 * Says so if an answer is not from the user's own rolls. Back, or someone's link, can lead to
 * such an answer, so their last tally is kept at hand.
 * @param {import("./panel.js").Panel} panel
 */
export function showWhose(panel) {
  const values = panel.form.values;
  if (values.source) {
    const names = ["rules", ...editor.map(({ name }) => name)];
    keepText(
      "tally",
      JSON.stringify(Object.fromEntries(names.map((name) => [name, values[name]]))),
    );
    return undefined;
  }
  const last = recallText("tally");
  return html(
    "div",
    { class: "row note" },
    `This is for ${isPigs(values) ? "Kern's 6,000 published rolls" : "fair dice"}, not for a tally of yours.`,
    last && button("Use my tally", () => panel.change(JSON.parse(last)), { class: "slight" }),
  );
}

/** @type {Field[]} for the other tabs */
export const tallyFields = tallyEditorFields.map(({ name }) => ({
  name,
  local: true,
  shared: true,
  ...(name === "source" && { label: "Tally", widget: sourceWidget }),
}));
