// Dice games: play against the best strategy, get advice on real dice, and invent a game.
import { run } from "../api.js";
import { button, row } from "../dom.js";
import { gameTab } from "../game.js";
import { panelTab } from "../panel.js";
import { showReport } from "../report.js";
import { showTable } from "./dice-table.js";

/** @typedef {import("../form.js").Field} Field */
/** @typedef {import("../form.js").Values} Values */
/** @typedef {import("../panel.js").Arguments} Arguments */

/** Each built-in game's title, and the kind of choice that decides which fields it needs. */
const games = /** @type {Record<string, [string, string]>} */ ({
  pig: ["Pig", "hold"],
  "two-dice-pig": ["Two-Dice Pig", "hold"],
  "big-pig": ["Big Pig", "hold"],
  piglet: ["Piglet", "hold"],
  worksheet: ["Pass the Pigs", "hold"],
  retail: ["Pass the Pigs, by the box's rules", "hold"],
  skunk: ["SKUNK", "shared"],
  "greedy-pig": ["Greedy Pig", "shared"],
  hog: ["Hog", "many"],
  farkle: ["Farkle", "groups"],
  "farkle-facebook": ["Facebook Farkle", "penalty"],
  zilch: ["Zilch", "penalty"],
  "zombie-dice": ["Zombie Dice", "bag"],
  "shut-the-box": ["Shut the Box", "tiles"],
  yahtzee: ["Yahtzee", "boxes"],
  yatzy: ["Yatzy", "boxes"],
  own: ["A game of my own", "any"],
});

const ownGame = `# Throw four dice. Set aside 6s and pairs, then hold or roll the rest.
[game]
title = Sixes and Pairs
dice = 4
goal = 60

[groups]
6 = 3
a a = 1 x a
run of 4 = 15
`;

/**
 * @param {...string} kinds
 * @returns {(values: Values) => boolean}
 */
function inGames(...kinds) {
  return ({ rules = "" }) => [...kinds, "any"].includes(games[rules]?.[1] ?? "any");
}

const races = ["hold", "many", "groups", "penalty", "bag"];
const pushesLuck = inGames(...races, "shared");

/** @type {Field[]} */
const houseRules = [
  { name: "goal", label: "Goal", kind: "number", when: pushesLuck, half: true },
  { name: "rounds", label: "Or rounds", kind: "number", when: pushesLuck, half: true },
  {
    name: "ending",
    label: "At the goal",
    kind: "choice",
    choices: {
      "": "As the rules say",
      now: "The game is won at once",
      "last-turn": "The other player has a last turn",
      "finish-round": "The round is finished",
      exact: "It must be hit exactly",
    },
    when: inGames(...races),
  },
  {
    name: "min-bank",
    label: "Least that a turn may bank",
    kind: "number",
    when: inGames("hold", "groups", "penalty", "bag", "shared"),
  },
  {
    name: "set",
    label: "Other house rules",
    kind: "list",
    rows: 2,
    hint: "Lines of a rule file, such as: joker = free",
  },
  {
    name: "weights",
    label: "Loaded dice",
    kind: "code",
    hint: "A weight for each face, such as 1,1,1,1,1,2.",
  },
  { name: "file", label: "Or a tally of your own dice", kind: "file" },
];

/**
 * The fields that say which game it is. They follow the user from tab to tab.
 * @param {Values} resets what else a change of game clears
 * @returns {Field[]}
 */
function gameFields(resets = {}) {
  const follows = { shared: true, restarts: true };
  return [
    {
      name: "rules",
      label: "Game",
      kind: "choice",
      value: "pig",
      choices: Object.entries(games).map(([name, [title]]) => [name, title]),
      resets: { ...Object.fromEntries(houseRules.map(({ name }) => [name, ""])), ...resets },
      ...follows,
    },
    {
      name: "text",
      label: "Rule file",
      kind: "lines",
      rows: 11,
      value: ownGame,
      local: true,
      when: ({ rules }) => rules === "own",
      ...follows,
    },
    ...houseRules.map((field) => ({ ...field, ...follows, more: true })),
  ];
}

/** @type {(given: Arguments, values: Values) => Arguments} */
function prepare(given, { rules, text = "" }) {
  return rules === "own" ? { ...given, rules: { name: "Rule file", text } } : given;
}

/** @type {Field} */
const aim = {
  name: "aim",
  label: "Aim",
  kind: "choice",
  choices: {
    "": "As the rules say",
    win: "To beat another player",
    points: "Alone: the most points",
    turns: "Alone: the goal in the fewest turns",
    target: "Alone: the goal within the rounds",
  },
  when: pushesLuck,
};

/**
 * @param {string} label
 * @param {boolean} isReal whether the dice are on the user's own table
 */
function playTab(label, isReal) {
  return gameTab(label, {
    command: "dice replay",
    about: isReal ? "Throw your own dice, tap in how they land, and get advice." : undefined,
    fields: [
      ...gameFields(),
      {
        name: "against",
        label: "Against",
        kind: "choice",
        value: isReal ? "Friend" : "optimal",
        choices: {
          optimal: "The best strategy",
          card: "The strategy card",
          Friend: "A friend",
          nobody: "Nobody",
        },
        local: true,
        restarts: true,
      },
      { name: "hints", label: "Show hints", kind: "check", value: isReal ? "on" : "", local: true },
      { name: "events" },
      ...(isReal ? [] : [/** @type {Field} */ ({ name: "seed", kind: "seed" })]),
    ],
    action: "Start",
    fresh: { events: "" },
    isOver: (view) => view.data.over,
    prepare: (given, values) => ({
      ...prepare(given, values),
      player: values.against === "nobody" ? ["You"] : ["You", values.against],
    }),
    show: showTable,
  });
}

/**
 * @param {string} name
 * @param {string} label
 * @param {Field["when"]} when
 * @returns {Field}
 */
function count(name, label, when) {
  return { name, label, kind: "number", when, half: true };
}

const hasBoxes = inGames("boxes");

/** @type {Field[]} */
const position = [
  {
    name: "dice",
    label: "The dice as they lie",
    kind: "code",
    hint: "Such as 1 5 5 2 3 4. From a bag, each throw of this turn: gb gf rs; gb yb yf",
    when: inGames("groups", "penalty", "bag", "tiles", "boxes"),
  },
  count("me", "My score", inGames(...races, "shared", "boxes")),
  count("them", "Their score", pushesLuck),
  count("turn", "Already in hand", inGames("hold", "shared", "groups", "penalty")),
  count("round", "Round", (values) => values.rounds || inGames("shared")(values)),
  count("my-busts", "My busts running", inGames("penalty")),
  count("their-busts", "Theirs", inGames("penalty")),
  count("roll", "Which roll", hasBoxes),
  count("upper", "Upper points", hasBoxes),
  { name: "used", label: "Boxes filled, or tiles shut", when: inGames("boxes", "tiles") },
  { name: "extra", label: "I have scored all dice alike", kind: "check", when: hasBoxes },
  { name: "second", label: "They began the game", kind: "check", when: inGames(...races) },
  { name: "they-held", label: "They have sat down", kind: "check", when: inGames("shared") },
];

/** @type {Field[]} */
const strategies = [
  {
    name: "strategy",
    label: "Rules for when to hold, one to a line",
    kind: "list",
    rows: 4,
    value: "rolls >= 3 or turn >= 20\noptimal",
    hint: "Use me, them, turn, goal, rolls, round and dice; or write optimal or card. In SKUNK and Greedy Pig, list the whole class.",
    when: inGames("hold", "shared", "groups", "penalty", "bag"),
  },
  {
    name: "throws",
    label: "How many to throw, one rule to a line",
    kind: "list",
    rows: 4,
    value: "dice:5\noptimal",
    hint: "Such as dice:5, or dice >= 4 + (them - me) / 10; or write optimal or card.",
    when: ({ rules = "" }) => games[rules]?.[1] === "many",
  },
];

/**
 * With boxes or tiles, the only strategies are the card and best play.
 * @type {typeof prepare}
 */
function prepareContest({ throws, ...given }, values) {
  const fixed = pushesLuck(values) ? throws : ["card", "optimal"];
  return prepare(fixed ? { ...given, strategy: fixed } : given, values);
}

/**
 * @param {import("../api.js").View} view
 * @param {import("../panel.js").Panel} panel
 */
function showSolution(view, panel) {
  const { rules = "" } = panel.form.values;
  const copyRules = async () => {
    const { data } = await run("dice games", { name: rules });
    return panel.change({ rules: "own", text: data.text });
  };
  const actions = row(
    button("Print the card", () => print()),
    rules !== "own" && button("Change this game's rules", copyRules),
  );
  return [...showReport(view), actions];
}

export const tabs = {
  play: playTab("Play", false),
  real: playTab("Real dice", true),
  solve: panelTab("Best strategy", {
    command: "dice solve",
    fields: [...gameFields({ aim: "" }), aim],
    action: "Solve",
    prepare,
    show: showSolution,
  }),
  advise: panelTab("One position", {
    command: "dice advise",
    fields: [
      ...gameFields(Object.fromEntries([aim, ...position].map(({ name }) => [name, ""]))),
      aim,
      ...position,
    ],
    action: "Advise",
    prepare,
  }),
  compare: panelTab("Compare rules", {
    command: "dice compare",
    fields: [...gameFields({ aim: "" }), ...strategies, aim, { name: "seed", kind: "seed" }],
    action: "Compare",
    prepare: prepareContest,
  }),
  simulate: panelTab("Simulate", {
    command: "dice simulate",
    about: "Let the computer play many games, and see how near they come to the exact answer.",
    fields: [
      ...gameFields({ aim: "" }),
      ...strategies,
      aim,
      { name: "games", label: "Games", kind: "number", value: "1000" },
      { name: "each-game", label: "List each game", kind: "check" },
      { name: "seed", kind: "seed" },
    ],
    action: "Simulate",
    prepare: prepareContest,
  }),
  roll: panelTab("Roll a loaded die", {
    command: "dice roll",
    fields: [
      { name: "weights", label: "A weight for each face", kind: "code", value: "1,1,1,1,1,2" },
      { name: "times", label: "Rolls", kind: "number", value: "600" },
      { name: "seed", kind: "seed" },
    ],
    action: "Roll",
  }),
};
