// Toads and Frogs, and the calculator of game values.
import { row } from "../dom.js";
import { panelTab } from "../panel.js";
import { onward } from "../place.js";
import { showAnswer, showItems, without } from "../report.js";
import { boardExamples, boardField, boardTab } from "./toads-board.js";

/** @type {import("../form.js").Field[]} */
const effort = [
  { name: "outcome-only", label: "Only who wins, which is faster", kind: "check", more: true },
  { name: "full", label: "Write out all of a long value", kind: "check", more: true },
];

export const tabs = {
  board: boardTab,
  solve: panelTab("Solve a board", {
    command: "toads solve",
    fields: [boardField, ...effort],
    action: "Solve",
    examples: boardExamples,
    show: (view) => [
      showAnswer(view),
      row(onward("Play this board", "toads/board", { board: view.data.board })),
      showItems(without(view, "listing")),
    ],
  }),
  calculator: panelTab("Calculator", {
    command: "cgt eval",
    fields: [
      {
        name: "expression",
        label: "Game",
        kind: "code",
        value: "{4|{1|-2}} + *",
        hint: "Numbers, *2, ^, +-1, {2||1|0}, and sums of positions.",
      },
      ...effort,
    ],
    action: "Evaluate",
    examples: {
      Domineering: "domineering(3x4)",
      "A sum": 'toads("TTT..FF") + hackenbush("RBB") + nim(1,2)',
      Cooling: "cool({5|{2|-3}}, 1)",
      Comparing: "compare(^ + ^, *)",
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
    command: "toads census",
    fields: [{ name: "length", label: "Boards up to this length", kind: "number", value: "14" }],
    action: "Count",
  }),
};
