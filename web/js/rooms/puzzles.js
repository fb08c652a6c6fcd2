// Triangulation, and the five olympiad problems with their official inputs.
import { asFile, panelTab } from "../panel.js";
import { openSketch } from "./sketch.js";

/**
 * @param {string} label
 * @param {string} verb
 * @param {string} hint
 * @param {Record<string, string>} inputs to try, by label; the first is the default
 * @param {import("../form.js").Field[]} more
 */
function problemTab(label, verb, hint, inputs, more = []) {
  return panelTab(label, {
    command: `olympiad ${verb}`,
    fields: [
      { name: "file", label: "Input", kind: "lines", value: Object.values(inputs)[0], hint },
      ...more,
    ],
    action: "Solve",
    examples: inputs,
    prepare: (given) => ({ ...given, file: asFile(given.file), explain: true }),
  });
}

export const tabs = {
  draw: { label: "Draw a polygon", open: openSketch },
  paste: problemTab("Paste a polygon", "triangulate", "WKT, GeoJSON, or x and y on each line.", {
    WKT: "POLYGON (\n(0 0, 12 0, 12 5, 9 5,\n9 8, 4 10, 0 8, 0 0),\n(3 2, 7 3, 6 6, 3 2))",
    Points: "0 0\n8 0\n8 6\n4 2\n0 6",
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
    "The length of the day, and which arrangement is wanted.",
    {
      "A long day": "20 100000",
      "A short day": "4 3",
    },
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
