// Toads and Frogs, and the calculator of game values.
import { fold, html, row } from "../dom.js";
import { markPlace } from "../form.js";
import { panelTab } from "../panel.js";
import { onward } from "../place.js";
import { showAnswer, showItems, showReport, without } from "../report.js";
import { anyGameTab } from "./any-game.js";
import { misere } from "./turns.js";
import { boardExamples, boardField, boardTab } from "./toads-board.js";

/** @type {import("../form.js").Field[]} */
const effort = [
  { name: "outcome-only", label: "Only who wins, which is faster", kind: "check", more: true },
  { name: "full", label: "Write out all of a long value", kind: "check", more: true },
];

function notation() {
  const entries = Object.entries({
    "3/4, *2, ^, v3, +-1, Tiny(1)": "numbers, nimbers, ups, downs and switches",
    "{1, * | 0}, {2 || 1 | 0}": "Left's options, then Right's",
    'toads("TT.FF"), domineering(4x4), nim(1,2,3)':
      "positions; also clobber, amazons, hackenbush, kayles and more",
    "G + H, -G, G > H, compare(G, H)": "sums and comparisons",
    "G := {1|0}; G + G": "variables",
    "G.Mean, G.Temperature, G.LeftOptions, G.Cool(1)": "parts of a game, under CGSuite's names",
    "[kayles(n) for n from 1 to 9]": "a family",
    "first(g for g in boards(toads, 6) if g == 1/4)": "a search",
  });
  const lines = entries.map(([code, meaning]) =>
    html("p", {}, html("code", {}, code), html("br"), html("span", { class: "note" }, meaning)),
  );
  return fold("What can I type?", ...lines);
}

export const tabs = {
  board: boardTab,
  solve: panelTab("Solve a board", {
    command: "toads solve",
    fields: [boardField, misere, ...effort],
    action: "Solve",
    examples: boardExamples,
    show: (view, { form }) => [
      showAnswer(view),
      row(
        onward("Play this board", "toads/board", {
          board: view.data.board,
          misere: form.values.misere ?? "",
        }),
      ),
      showItems(without(view, "listing")),
    ],
  }),
  any: anyGameTab,
  calculator: panelTab("Calculator", {
    command: "cgt eval",
    fields: [
      {
        name: "expression",
        label: "Game",
        kind: "script",
        value: "{4|{1|-2}} + *",
        hint: "Shift and Enter begins another line.",
      },
      misere,
      ...effort,
    ],
    action: "Evaluate",
    examples: {
      Domineering: "domineering(3x4)",
      "A sum": 'toads("TTT..FF") + hackenbush("RBB") + nim(1,2)',
      Cooling: "cool({5|{2|-3}}, 1)",
      Comparing: "compare(^ + ^, *)",
      Amazons: 'amazons("x..|..o")',
      "A family": "[toads(T^n B^3 F^3) for n from 3 to 6]",
      "A search": "argmax(g.Temperature for g in boards(domineering, 3, 3))",
      "Your own rules": 'rewrite("T. -> .T, TF. -> .FT", ".F -> F., .TF -> FT.", "TT..FF")',
      Loopy: "over + under",
    },
    about: notation,
    show: (view, { form }) => {
      /** @type {{ message: string }[]} */
      const errors = view.data.errors ?? [];
      const marks = errors.map(({ message }) => markPlace(form.values.expression ?? "", message));
      const [answer, items] = showReport(view);
      return [answer, ...marks, items];
    },
  }),
  heaps: panelTab("Heap games", {
    command: "cgt period",
    about:
      "Players take turns to take counters from a heap. Do the heaps' Nim values repeat, and from where?",
    fields: [
      {
        name: "rules",
        label: "What may be taken",
        kind: "code",
        value: "1,3,4",
        hint: "The amounts, or an octal code such as 0.77.",
      },
      { name: "limit", label: "Largest heap to try", kind: "number", value: "32768", more: true },
    ],
    action: "Find the period",
    examples: { Kayles: "0.77", "Dawson's Kayles": "0.07", "Take 2, 5 or 7": "2,5,7" },
  }),
  census: panelTab("Census", {
    command: ({ ruleset }) => (ruleset ? "cgt census" : "toads census"),
    fields: [
      { name: "length", label: "Boards up to this length", kind: "number", value: "14" },
      {
        name: "ruleset",
        label: "Another game",
        kind: "code",
        hint: "Its name, or its rewrite rules. Empty for Toads and Frogs.",
      },
      { name: "rows", label: "Rows", kind: "number", value: "1", when: ({ ruleset }) => ruleset },
      misere,
    ],
    action: "Count",
    examples: {
      "Toads and Frogs": { ruleset: "", length: "14" },
      Clobber: { ruleset: "clobber", length: "8", rows: "1" },
      Domineering: { ruleset: "domineering", length: "5", rows: "2" },
      "Toads that never jump": {
        ruleset: 'rewrite("T. -> .T", ".F -> F.")',
        length: "7",
        rows: "1",
      },
    },
  }),
};
