// Pass the Pigs: play the optimal strategy, explore it, and try a rule against it.
import { panelTab } from "../panel.js";
import { duelTab } from "./duel.js";

/** @typedef {import("../form.js").Field} Field */

/** @type {Field} */
const rules = {
  name: "rules",
  label: "Game",
  kind: "choice",
  value: "worksheet",
  choices: {
    worksheet: "Pass the Pigs",
    retail: "Pass the Pigs, retail rules",
    pig: "Pig, with one die",
    "two-dice-pig": "Two-dice Pig",
    "big-pig": "Big Pig",
  },
};

/** @type {Field} */
const tally = {
  name: "file",
  label: "Your tally",
  kind: "file",
  hint: "CSV, text or XLSX. Without one, Kern's 6,000 rolls are used.",
};

/**
 * @param {string} name
 * @param {string} label
 * @param {string} value
 * @returns {Field}
 */
function score(name, label, value) {
  return { name, label, kind: "range", value, max: 99 };
}

export const tabs = {
  play: duelTab,
  policy: panelTab("The best strategy", {
    command: "pigs solve",
    fields: [
      rules,
      tally,
      { name: "goal", label: "Goal", kind: "number", value: "100" },
      score("them", "Their score, for the section", "0"),
    ],
    action: "Solve",
  }),
  advice: panelTab("Roll or hold?", {
    command: "pigs advise",
    fields: [
      score("me", "My score", "40"),
      score("them", "Their score", "70"),
      score("turn", "At stake this turn", "22"),
      rules,
      tally,
    ],
  }),
  compare: panelTab("Try a rule", {
    command: "pigs compare",
    fields: [
      {
        name: "a",
        label: "Hold when",
        kind: "code",
        value: "turn >= 20 + (them - me) / 8",
        hint: "Use me, them, turn and goal.",
      },
      {
        name: "b",
        label: "Against",
        kind: "code",
        value: "optimal",
        hint: "optimal, hold:20, rolls:3, keep-pace, or another rule.",
      },
      rules,
      tally,
    ],
    action: "Compare",
    examples: { "Stop at 20": "hold:20", "Three rolls": "rolls:3", "Keep pace": "keep-pace" },
  }),
};
