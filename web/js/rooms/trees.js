// Counting and drawing game trees, and the rules behind sequences.
import { button, html } from "../dom.js";
import { panelTab } from "../panel.js";
import { freshSeed, onward } from "../place.js";
import { showAnswer, showItems, showReport } from "../report.js";

/** @typedef {import("../form.js").Field} Field */

/** @type {Field} */
const level = {
  name: "level",
  label: "Options for each side",
  kind: "choice",
  value: "1",
  choices: { 1: "At most one (thinkless)", 2: "At most two", 3: "At most three" },
};

const outcomes = { zero: "Zero", positive: "Positive", negative: "Negative", fuzzy: "Fuzzy" };

/** @type {Field} */
const terms = {
  name: "terms",
  label: "Terms",
  kind: "code",
  value: "1, 2, 5, 14, 42, 132, 429, 1430, 4862, 16796",
};

const sequences = {
  Catalan: terms.value ?? "",
  Fibonacci: "1, 1, 2, 3, 5, 8, 13, 21, 34, 55",
  Pyramids: "1, 5, 14, 30, 55, 91, 140, 204",
};

export const tabs = {
  count: panelTab("Count", {
    command: "trees count",
    fields: [{ name: "size", label: "Up to this many nodes", kind: "number", value: "20" }, level],
    action: "Count",
    show: (view) => {
      /** @type {Record<string, string>[]} */
      const sizes = view.data.sizes.slice(0, 60);
      const links = Object.entries({ all: "All", ...outcomes }).map(([key, name]) =>
        onward(name, "trees/guess", { terms: sizes.map((row) => row[key]).join(", ") }),
      );
      return [...showReport(view), html("div", { class: "row" }, "Guess the rule for:", ...links)];
    },
  }),
  sample: panelTab("A random game", {
    command: "trees sample",
    fields: [
      { name: "size", label: "Nodes", kind: "number", value: "24" },
      { ...level, value: "2" },
      { name: "outcome", label: "Outcome", kind: "choice", choices: { "": "Any", ...outcomes } },
      { name: "seed", value: "1" },
    ],
    action: "Draw",
    prepare: (given) => ({ ...given, notation: "braces" }),
    show: (view, panel) => {
      const { game } = view.data.games[0];
      return [
        showAnswer(view),
        html(
          "div",
          { class: "row" },
          button("Draw another", () => panel.change({ seed: freshSeed() })),
          onward("Find its value", "toads/calculator", { expression: game }),
        ),
        showItems(view.items.filter((item) => item.kind !== "table")),
        html("pre", { tabindex: 0 }, game),
      ];
    },
  }),
  guess: panelTab("Guess a sequence", {
    command: "seq guess",
    fields: [terms, { name: "extend", label: "Further terms", kind: "number", value: "5" }],
    action: "Guess",
    examples: sequences,
  }),
  lookup: panelTab("Look it up", {
    command: "seq lookup",
    fields: [terms],
    action: "Look up",
    examples: sequences,
  }),
};
