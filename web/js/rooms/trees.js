// Counting and drawing game trees, and the rules behind sequences.
import { button, html, row } from "../dom.js";
import { panelTab } from "../panel.js";
import { freshSeed, onward } from "../place.js";
import { showAnswer, showItems, showReport, without } from "../report.js";
import { catalan, compareTab, guessTab, proofsTab } from "./proofs.js";

/** @typedef {import("../form.js").Field} Field */

/** @type {Field} */
const level = {
  name: "level",
  label: "Options for each side",
  kind: "choice",
  value: "1",
  choices: {
    1: "At most one (thinkless)",
    2: "At most two",
    3: "At most three",
    1000: "Any number",
  },
};

const outcomes = { zero: "Zero", positive: "Positive", negative: "Negative", fuzzy: "Fuzzy" };

/** @type {Field} */
const outcome = {
  name: "outcome",
  label: "Outcome",
  kind: "choice",
  choices: { "": "Any", ...outcomes },
};

/** @param {string} game in braces */
function gameLinks(game) {
  return [onward("Find its value", "toads/calculator", { expression: game })];
}

export const tabs = {
  count: panelTab("Count", {
    command: "trees count",
    about:
      "A game is two sets of games: the moves of Left and of Right. Whoever cannot move loses. A game is zero if the second player wins it, fuzzy if the first does, positive if Left always does, and negative if Right does.",
    fields: [{ name: "size", label: "Up to this many nodes", kind: "number", value: "20" }, level],
    action: "Count",
    show: (view) => {
      /** @type {Record<string, string>[]} */
      const sizes = view.data.sizes.slice(0, 60);
      const links = Object.entries({ all: "All", ...outcomes }).map(([key, name]) =>
        onward(name, "trees/guess", {
          terms: sizes.map((size) => size[key]).join(", "),
          offset: "1",
          ...(view.data.level === 1 && { outcome: key }),
        }),
      );
      return [showAnswer(view), row("Guess the rule for:", ...links), showItems(view.items)];
    },
  }),
  guess: guessTab,
  proofs: proofsTab,
  sample: panelTab("A random game", {
    command: "trees sample",
    fields: [
      { name: "size", label: "Nodes", kind: "number", value: "24" },
      { ...level, value: "2" },
      outcome,
      { name: "seed", kind: "seed", value: "1" },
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
          ...gameLinks(game),
        ),
        showItems(without(view, "table", "seed")),
        html("pre", { class: "wrapped" }, game),
      ];
    },
  }),
  list: panelTab("List", {
    command: ({ rank }) => (rank ? "trees unrank" : "trees list"),
    fields: [
      { name: "size", label: "Nodes", kind: "number", value: "4" },
      level,
      { ...outcome, when: ({ rank }) => !rank },
      {
        name: "rank",
        label: "Only the game at this place",
        kind: "number",
        hint: "Places count from 0. Leave it empty for every game.",
      },
    ],
    action: "List",
    prepare: (given) => ({ ...given, notation: "braces" }),
  }),
  draw: panelTab("Draw a game", {
    command: "trees draw",
    fields: [
      {
        name: "game",
        label: "Game",
        kind: "code",
        value: "{{|},{{|}|}|{|{|}}}",
        hint: "Left's moves, a bar, then Right's. {|} has none.",
      },
    ],
    action: "Draw",
    solve: async (given, run) => {
      const [drawn, ranked] = [
        await run("trees draw", given),
        await run("trees rank", given).catch(() => undefined),
      ];
      return { ...drawn, data: { ...drawn.data, place: ranked?.data.answer } };
    },
    show: (view) => [
      ...showReport(view),
      html("p", {}, view.data.place),
      row(...gameLinks(view.data.braces)),
    ],
  }),
  lookup: panelTab("Look it up", {
    command: "seq lookup",
    fields: [{ name: "terms", label: "Terms", kind: "code", value: catalan }],
    action: "Look up",
    examples: {
      Catalan: catalan,
      "Zero games": "1, 0, 2, 4, 13, 40, 130, 432",
      Siteswaps: "1, 3, 12, 42, 156, 554, 2028",
    },
  }),
  compare: compareTab,
};
