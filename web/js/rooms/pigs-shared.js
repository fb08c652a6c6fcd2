// What every tab of the Pigs room has: the game, the tally, and a way out of a misread tally.
import { html, row } from "../dom.js";
import { tallyArguments, tallyFields } from "../tally.js";
import { recall } from "../place.js";

/** @typedef {import("../form.js").Field} Field */

/** @type {Field} */
export const rules = {
  name: "rules",
  label: "Game",
  kind: "choice",
  value: "worksheet",
  shared: true,
  choices: {
    worksheet: "Pass the Pigs",
    retail: "Pass the Pigs, retail rules",
    pig: "Pig, with one die",
    "two-dice-pig": "Two-dice Pig",
    "big-pig": "Big Pig",
  },
};

/** @type {Field} */
export const goal = {
  name: "goal",
  label: "Goal",
  kind: "number",
  value: "100",
  shared: true,
  more: true,
};

/** @type {Field[]} how counts become chances */
export const modelFields = [
  {
    name: "model",
    label: "Take the chances from",
    kind: "choice",
    choices: { "": "All the data", singles: "Single pigs only", pairs: "Whole rolls only" },
  },
  {
    name: "prior",
    label: "Imaginary extra rolls",
    kind: "decimal",
    hint: "One by default, so that what you never saw is not called impossible. 0 gives plain frequencies.",
  },
  {
    name: "position",
    label: "New positions",
    kind: "list",
    rows: 2,
    hint: "One a line, with its points: Belly Flop=25",
  },
].map((field) => /** @type {Field} */ ({ ...field, shared: true, more: true }));

export const strategyHint =
  "A rule that uses me, them, turn and goal; or optimal, hold:20, rolls:3 or keep-pace.";

/**
 * Adds the shared fields to a plan.
 * @template {import("../panel.js").Plan<any>} P
 * @param {P} plan
 * @param {Partial<Field>} setting added to each field that changes the game
 * @returns {P}
 */
export function withTally(plan, setting = {}) {
  const game = [rules, goal, ...modelFields].map((field) => ({ ...field, ...setting }));
  return {
    ...plan,
    fields: [...plan.fields, ...game, ...tallyFields],
    prepare: (given, values) => {
      const all = { ...given, ...tallyArguments(values) };
      return plan.prepare?.(all, values) ?? all;
    },
    rescue: async ({ field = "", message }) =>
      tallyFields.some(({ name }) => name === field)
        ? [
            html("h2", {}, "Your tally needs a look"),
            html("p", { class: "error", role: "alert" }, message),
            row(html("a", { class: "button", href: recall("pigs", "tally") }, "Go to your tally")),
          ]
        : undefined,
  };
}
