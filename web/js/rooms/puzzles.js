// Triangulation, and the five olympiad problems with their official inputs.
import { asRefusal, download, run } from "../api.js";
import { button, fold, html, redraw, row } from "../dom.js";
import { asFile, panelTab } from "../panel.js";
import { showItems, showReport, without } from "../report.js";
import { openSketch } from "./sketch.js";

/** @typedef {import("../panel.js").Plan} Plan */

/** @param {string} problem */
function statement(problem) {
  const element = html("section", { class: "card stack statement", "aria-busy": "true" });
  run("olympiad show", { problem })
    .then((view) => {
      const items = without(view, "fact");
      const formats = items.findIndex(({ kind }) => kind === "heading");
      redraw(
        element,
        html("h2", {}, view.data.answer),
        ...items.slice(0, formats).map(({ text }) => html("p", {}, text)),
        fold("The exact input and output", showItems(items.slice(formats))),
      );
    })
    .catch((error) => redraw(element, html("p", { class: "error" }, asRefusal(error).message)))
    .finally(() => element.removeAttribute("aria-busy"));
  return element;
}

/**
 * @param {string} verb
 * @param {string} hint
 * @param {Record<string, string>} inputs to try, by label; the first is the default
 * @param {import("../form.js").Field[]} more
 * @returns {Plan}
 */
function solverPlan(verb, hint, inputs, more = []) {
  const value = Object.values(inputs)[0] ?? "";
  const rows = Math.min(value.split("\n").length + 1, 6);
  return {
    command: `olympiad ${verb}`,
    fields: [
      {
        name: "file",
        label: "Input",
        kind: "lines",
        value,
        rows,
        hint,
        when: ({ upload }) => !upload,
      },
      ...more,
      { name: "upload", label: "A file, in place of the input", kind: "file", more: true },
    ],
    action: "Solve",
    examples: Object.fromEntries(
      Object.entries(inputs).map(([label, file]) => [label, { file, upload: "" }]),
    ),
    prepare: ({ upload, ...given }) => ({
      ...given,
      file: upload ?? asFile(given.file),
      explain: true,
    }),
  };
}

/**
 * @param {string} label
 * @param {Parameters<typeof solverPlan>} problem
 */
function problemTab(label, ...problem) {
  return panelTab(label, { ...solverPlan(...problem), about: () => statement(problem[0]) });
}

/** @type {Plan["show"]} */
const showMesh = (view, panel) => {
  const { file } = panel.gatherArguments();
  const saving = Object.entries({ geojson: "GeoJSON", wkt: "WKT" }).map(([as, name]) =>
    button(`Save as ${name}`, () =>
      panel.form.attempt(() =>
        download("olympiad triangulate", { file, as }, { format: "text" }, `triangles.${as}`),
      ),
    ),
  );
  return [...showReport(view), row(...saving)];
};

export const tabs = {
  draw: { label: "Draw a polygon", open: openSketch },
  paste: panelTab("Paste a polygon", {
    ...solverPlan("triangulate", "WKT, GeoJSON, or x and y on each line.", {
      WKT: "POLYGON (\n(0 0, 12 0, 12 5, 9 5,\n9 8, 4 10, 0 8, 0 0),\n(3 2, 7 3, 6 6, 3 2))",
      Points: "0 0\n8 0\n8 6\n4 2\n0 6",
    }),
    show: showMesh,
  }),
  squares: problemTab(
    "Squares",
    "squares",
    "A number, and how many times to sum the squares of its digits.",
    {
      "A trillion steps": "2026 1000000000000",
      "A happy number": "7 5",
    },
  ),
  blocks: problemTab(
    "Blocks",
    "blocks",
    "The total length, and which row is wanted.",
    {
      "A long row": "20 100000",
      "A short row": "4 3",
    },
    [
      { name: "count", label: "Only count the rows", kind: "check", more: true },
      { name: "largest", label: "The longest block", kind: "number", value: "9", more: true },
    ],
  ),
  river: problemTab(
    "River",
    "river",
    "The number of friends and the river's length; then each friend's cuts.",
    {
      "Four friends": "4 20\n3 9 15\n5 7 12\n2 10 18\n6 11 14",
    },
  ),
  spies: problemTab(
    "Spies",
    "spies",
    "The number of spies; then each pair that meets; then -1 -1.",
    {
      "Six spies": "6\n1 2\n1 3\n1 4\n2 3\n2 5\n3 6\n4 5\n5 6\n-1 -1",
    },
  ),
  cave: problemTab(
    "Cave",
    "cave",
    "The numbers of roof and floor points; then x and y of each, from left to right.",
    { "A jagged cave": "7 5\n0 3\n2 7\n4 5\n6 8\n9 4\n11 7\n14 4\n0 3\n3 0\n6 3\n10 0\n14 4" },
    [
      {
        name: "method",
        label: "Method",
        kind: "choice",
        value: "sweep",
        choices: { sweep: "Sweep", ears: "Cut off ears" },
      },
    ],
  ),
};
