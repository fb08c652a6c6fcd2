// The Hearts room.
import { button, html, row } from "../dom.js";
import { Game, gameTab } from "../game.js";
import { panelTab } from "../panel.js";
import { currentPlace } from "../place.js";
import { showAnswer, showItems, without } from "../report.js";
import { withPips } from "./cards.js";
import { resultForm } from "./hearts-result.js";
import { showDealtGame, showOdds, showRealTable, showReview, solveGame } from "./hearts-table.js";

/** @typedef {import("../form.js").Field} Field */
/** @typedef {import("../api.js").View} View */

/** @type {Field} */
const rules = {
  name: "rules",
  label: "Rules",
  kind: "choice",
  value: "complex",
  choices: { complex: "Complex Hearts", standard: "Plain Hearts" },
  restarts: true,
};

/** @type {Field[]} */
const joining = [
  {
    name: "totals",
    label: "Totals so far",
    kind: "code",
    hint: "To join a game under way: all four, clockwise, as in 4+13i, 0, -10, 9.",
    restarts: true,
    more: true,
  },
  {
    name: "hands-played",
    label: "Hands played so far",
    kind: "number",
    restarts: true,
    more: true,
  },
];

/** @type {Field[]} */
const play = [{ name: "history" }, { name: "moves" }, { name: "review", local: true }];

const table = {
  command: "hearts game",
  solve: solveGame,
  fresh: { history: "", moves: "", review: "" },
  isOver: (/** @type {View} */ view) => view.data.phase === "over",
};

const scoring =
  "In Complex Hearts a heart scores 1, the queen of spades 13i and the jack of diamonds −10, " +
  "and the ten of clubs multiplies your hand by 2i. A total's size, or magnitude, is its distance from 0. " +
  "When one reaches 100, the smallest wins.";

function openDealtGame() {
  const isNewcomer = [...currentPlace().state].length === 0;
  const game = new Game({
    ...table,
    fields: [
      rules,
      {
        name: "opponents",
        label: "Opponents",
        kind: "choice",
        value: "talus",
        choices: {
          talus2: "talus2, strong, and reads the table",
          talus: "talus, strong",
          cascade: "cascade, a beginner",
          random: "random",
        },
      },
      { name: "hint", label: "Hints", kind: "check" },
      { name: "odds", label: "Card odds", kind: "check" },
      { name: "seed", kind: "seed", value: "1" },
      ...play,
    ],
    show: showDealtGame,
  });
  game.controls.append(html("p", { class: "muted small" }, scoring));
  // A link that names no opponents means talus, so only a newcomer can be given talus2.
  if (isNewcomer) {
    game.form.values = { opponents: "talus2" };
  }
  return game.element;
}

/**
 * @param {View} view
 * @param {Game} game
 */
function showSheet(view, game) {
  const { over, hand_number, pass, players } = view.data;
  const hands = (game.form.values.hands ?? "").split(";").filter(Boolean);
  const keep = (/** @type {string[]} */ kept) => game.move({ hands: kept.join(";") });
  const names = players.map((/** @type {{ name: string }} */ { name }) => name);
  const isComplex = players[0].total.endsWith("i");
  const entry = html(
    "div",
    { class: "stack scores-kept" },
    !over && html("h2", {}, `Hand ${hand_number}: ${pass === "hold" ? "no pass" : `pass ${pass}`}`),
    !over && resultForm(names, isComplex, (result) => keep([...hands, result])),
    row(
      button("Take back the last hand", () => keep(hands.slice(0, -1)), {
        disabled: hands.length === 0,
      }),
      button("New game", () => game.newGame({ totals: "", "hands-played": "" })),
    ),
    showItems(without(view, "fact", "plot")),
  );
  const plot = showItems(view.items.filter((item) => item.kind === "plot"));
  return [showAnswer(view), html("div", { class: "columns" }, entry, plot)];
}

/** @param {View} view of `hearts advise`, with that of `hearts odds` in its data */
function showPosition(view) {
  return [
    showAnswer(view, withPips(view.data.answer)),
    html("p", { class: "hint" }, withPips(view.data.why)),
    showItems(without(view, "fact", "plot").filter(({ text }) => !text.startsWith("Why: "))),
    html("p", {}, withPips(view.data.unseen.data.answer)),
    ...showOdds(view.data.unseen),
  ];
}

export const tabs = {
  table: { label: "Play", open: openDealtGame },
  real: gameTab("At a real table", {
    ...table,
    about: "Tap your cards, and then each card as it falls. talus advises you at your turns.",
    fields: [
      rules,
      { name: "hint", label: "Advice", kind: "check", value: "on" },
      { name: "odds", label: "Card odds", kind: "check" },
      ...joining,
      ...play,
    ],
    action: "Use these",
    prepare: (given) => ({ ...given, table: true, seed: 1 }),
    show: showRealTable,
  }),
  sheet: gameTab("Score sheet", {
    command: "hearts sheet",
    fields: [
      { name: "names", label: "Players, clockwise", value: "North, East, South, West" },
      rules,
      ...joining,
      { name: "hands" },
    ],
    action: "Use these",
    fresh: { hands: "" },
    isOver: (view) => view.data.over,
    show: showSheet,
  }),
  position: panelTab("One position", {
    command: "hearts advise",
    fields: [
      {
        name: "hand",
        label: "You hold",
        kind: "code",
        value: "6C 7C 9C 3D KD 4H 8H JH 2S 6S 9S TS",
      },
      {
        name: "played",
        label: "Every card played so far, in order",
        kind: "code",
        value: "2C 5C AC 3C 8D QS 5D",
        hint: "It is your turn. With 13 cards and none played, talus advises a pass.",
      },
      { name: "totals", label: "Totals: you, left, across, right", kind: "code" },
      { ...rules, restarts: false },
      {
        name: "pass",
        label: "The pass goes",
        kind: "choice",
        choices: { "": "left, if any", across: "across", right: "right", left: "left" },
        more: true,
      },
      { name: "passed", label: "You passed", kind: "code", more: true },
      { name: "received", label: "You received", kind: "code", more: true },
    ],
    action: "Advise",
    examples: {
      "When the queen helps": {
        hand: "6C 7C 9C 3D KD 4H 8H JH 2S 6S 9S TS",
        played: "2C 5C AC 3C 8D QS 5D",
        totals: "-90i, 80, 80, 80i",
        rules: "complex",
      },
      "What to pass": { hand: "5C TC KC 3D JD 4H 8H QH AH 6S 7S QS AS", played: "", totals: "" },
    },
    solve: async (given, run) => {
      const view = await run("hearts advise", { ...given, seed: 1 });
      view.data.unseen = await run("hearts odds", given);
      return view;
    },
    show: showPosition,
  }),
  review: panelTab("Review a saved game", {
    command: "hearts review",
    fields: [{ name: "record", label: "A saved game", kind: "file" }],
    waiting: ({ record }) =>
      record ? undefined : "Choose a file that “Save the game” gave you at either table.",
    prepare: (given) => ({ ...given, seed: 1 }),
    show: (view) => [
      showAnswer(view, view.data.standing),
      showReview(view),
      showItems(view.items.filter((item) => item.key === "scores")),
    ],
  }),
  score: panelTab("Score some cards", {
    command: "hearts score",
    fields: [
      {
        name: "cards",
        label: "Cards taken",
        kind: "code",
        value: "QS JD 2H 9H TC",
        hint: "A heart is 1, QS is 13i, JD is -10, and TC multiplies by 2i.",
      },
    ],
    action: "Score",
  }),
};
