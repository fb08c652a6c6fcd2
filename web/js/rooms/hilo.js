// Higher or Lower: the call to make, and how a whole class should play.
import { panelTab } from "../panel.js";

/** @typedef {import("../form.js").Field} Field */

const cards = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];

/** @type {Field} */
const players = { name: "players", label: "Players, counting you", kind: "number", value: "15" };

/** @type {Field[]} */
const setting = [
  {
    name: "crowd",
    label: "The others",
    kind: "choice",
    choices: {
      "": "Play their best",
      likelier: "Call the likelier side",
      matching: "Match the chances",
      random: "Call at random",
    },
  },
  {
    name: "ties",
    label: "An equal card",
    kind: "choice",
    value: "wrong",
    choices: {
      wrong: "Makes everyone wrong",
      lower: "Counts as lower",
      higher: "Counts as higher",
    },
  },
  { name: "in-turn", label: "Calls are made in turn", kind: "check" },
];

export const tabs = {
  adviser: panelTab("Adviser", {
    command: "hilo advise",
    fields: [
      {
        name: "card",
        label: "The card that shows",
        kind: "choice",
        value: "5",
        choices: Object.fromEntries(cards.map((card) => [card, card])),
      },
      players,
      { name: "higher", label: "Have called higher", kind: "number", value: "12" },
      { name: "lower", label: "Have called lower", kind: "number", value: "1" },
      ...setting,
    ],
    action: "Advise",
  }),
  equilibrium: panelTab("Equilibrium", {
    command: "hilo solve",
    fields: [players, ...setting],
    action: "Solve",
  }),
};
