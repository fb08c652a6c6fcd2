// Higher or Lower: the call to make, a game followed at the table, and how a class should play.
import { button, html, row, scoreboard } from "../dom.js";
import { Form } from "../form.js";
import { gameTab } from "../game.js";
import { printButtons } from "../handout.js";
import { asFile, panelTab } from "../panel.js";
import { onward } from "../place.js";
import { showAnswer, showItems, showReport, without } from "../report.js";

/** @typedef {import("../form.js").Field} Field */
/** @typedef {import("../form.js").Values} Values */

const cards = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];

/** @type {Field} */
const players = { name: "players", label: "Players, counting you", kind: "number", value: "15" };

/** @type {Field} */
const rounds = {
  name: "rounds",
  label: "Rounds that you watched",
  kind: "lines",
  value: "card,higher,lower\n7,11,4\nQ,1,10\n4,9,1\n9,3,6\n8,4,2\n5,12,3\nJ,2,10\n6,7,3",
  hint: "A line for each round: the card, and how many called each way. Cells pasted from a spreadsheet work too.",
  local: true,
  shared: true,
};

/** @type {Field[]} */
const cardRules = [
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
    more: true,
    shared: true,
  },
  { name: "ace-low", label: "The ace is low", kind: "check", more: true, shared: true },
];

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
      watched: "Call as I have seen them do",
    },
    shared: true,
  },
  { ...rounds, when: ({ crowd }) => crowd === "watched" },
  { name: "in-turn", label: "Calls are made in turn", kind: "check", shared: true },
  ...cardRules,
  {
    name: "no-winner",
    label: "If all are wrong, nobody wins",
    kind: "check",
    more: true,
    shared: true,
  },
  {
    name: "deck",
    label: "Cards in the deck",
    kind: "number",
    hint: "Such as 52. Empty if each card is put back.",
    more: true,
    shared: true,
  },
];

/** Chances that must be sampled come out the same each time. */
const seed = { name: "seed", value: "1" };

/** @type {Field} */
const model = {
  name: "model",
  label: "Method",
  kind: "choice",
  choices: { "": "Solve the whole game", simple: "Survivors share the prize" },
  more: true,
};

/** @type {Field} */
const seen = {
  name: "seen",
  label: "Cards already gone",
  kind: "code",
  hint: "Such as K 3 10.",
  more: true,
};

/** @type {NonNullable<import("../panel.js").Plan["prepare"]>} */
function prepare(given, values) {
  return given.crowd === "watched"
    ? { ...given, crowd: asFile(values.rounds, "your rounds") }
    : given;
}

/**
 * The controls that answer the question now due.
 * @param {Record<string, any>} state
 * @param {(answer: string) => unknown} reply
 */
function replyControls({ question, players: count, seen_higher, seen_lower, call }, reply) {
  /**
   * @param {[string, string, string][]} boxes the name, label and first value of each
   * @param {string} action
   */
  const counts = (boxes, action) =>
    new Form(
      boxes.map(([name, label, value]) => ({
        name,
        label,
        value,
        kind: "number",
        half: boxes.length > 1,
      })),
      action,
      (values) => reply(boxes.map(([name]) => values[name]?.replaceAll(";", "") || "0").join(" ")),
    ).element;
  switch (question) {
    case "calls_seen":
      return counts(
        [
          ["higher", "Have called higher", ""],
          ["lower", "Have called lower", ""],
        ],
        "Advise me",
      );
    case "your_call":
      return html(
        "div",
        { class: "actions" },
        ...["Higher", "Lower"].map((side) =>
          button(side, () => reply(side.toLowerCase()), {
            class: call === side.toLowerCase() && "primary",
          }),
        ),
      );
    case "all_calls":
      return counts([["higher", `From ${seen_higher} to ${count - 1 - seen_lower}`, ""]], "Next");
    default:
      return html(
        "div",
        { class: "ranks" },
        ...cards.map((card) => button(card, () => reply(card))),
      );
  }
}

/** @type {Values} */
const questions = {
  first_card: "Which card shows first?",
  calls_seen: "How many calls have you seen? Leave both empty if none.",
  your_call: "What do you call?",
  all_calls: "In the end, how many of the others called higher?",
  next_card: "Which card came next?",
};

/**
 * @param {import("../api.js").View} view
 * @param {import("../game.js").Game} game
 */
function showLive(view, game) {
  const { question, card, round, players: count } = view.data;
  const answers = (game.form.values.answers ?? "").split(";").filter(Boolean);
  /** @param {string[]} all */
  const record = (all) => game.move({ answers: all.join(";") });
  const scores = scoreboard({ Round: round, Card: card ?? "?", "Players in": count });
  scores.children[1]?.classList.add(card === game.previous?.data.card ? "showing" : "turned");
  const table = html(
    "div",
    { class: "stack live" },
    scores,
    showAnswer(view),
    question && html("h2", {}, questions[question]),
    question && replyControls(view.data, (answer) => record([...answers, answer])),
    row(
      button("Undo", () => record(answers.slice(0, -1)), { disabled: answers.length === 0 }),
      button("New game", () => game.newGame(), { class: !question && "primary" }),
    ),
  );
  return [html("div", { class: "columns" }, table, showItems(without(view, "seed")))];
}

/**
 * @param {string} label
 * @param {import("../panel.js").Plan} plan
 */
function hiloTab(label, plan) {
  return panelTab(label, {
    prepare,
    show: (view) => [showAnswer(view), showItems(without(view, "seed"))],
    ...plan,
  });
}

export const tabs = {
  adviser: hiloTab("Adviser", {
    command: "hilo advise",
    about:
      "Everyone calls the next card higher or lower. Those who are wrong leave, and the last one left wins.",
    fields: [
      {
        name: "card",
        label: "The card that shows",
        kind: "choice",
        value: "5",
        choices: Object.fromEntries(cards.map((card) => [card, card])),
      },
      players,
      { name: "higher", label: "Have called higher", kind: "number", value: "12", half: true },
      { name: "lower", label: "Have called lower", kind: "number", value: "1", half: true },
      ...setting,
      seen,
      model,
      seed,
    ],
    action: "Advise",
  }),
  live: gameTab("At the table", {
    command: "hilo replay",
    fields: [
      ...[players, ...setting].map((field) => ({ ...field, restarts: true })),
      seed,
      { name: "answers" },
    ],
    action: "Start",
    fresh: { answers: "" },
    isOver: (view) => !view.data.question,
    prepare,
    show: showLive,
  }),
  table: hiloTab("A table to play from", {
    command: "hilo table",
    fields: [{ ...players, value: "30" }, ...setting],
    action: "Make the table",
    show: (view, panel) => [
      ...showReport(view),
      printButtons(panel, "hilo table", "higher-or-lower"),
    ],
  }),
  equilibrium: hiloTab("Equilibrium", {
    command: "hilo solve",
    fields: [players, ...setting, model, seed],
    action: "Solve",
  }),
  bet: hiloTab("The side bet", {
    command: "hilo bet",
    about:
      "Before the game you may leave it, and guess the first card instead. Is that worth more than playing?",
    fields: [
      { ...players, half: true },
      { name: "others", label: "Others who take the bet", kind: "number", value: "0", half: true },
      { name: "spread", label: "They guess different cards", kind: "check" },
      { name: "separate-prizes", label: "The game has its own prize", kind: "check" },
      ...setting,
      seed,
    ],
    action: "Compare",
  }),
  fit: panelTab("Your class", {
    command: "hilo fit",
    fields: [rounds, { name: "file", label: "Or a file of rounds", kind: "file" }, ...cardRules],
    action: "How do they call?",
    prepare: (given, values) => ({
      ...given,
      file: given.file ?? asFile(values.rounds, "your rounds"),
    }),
    show: (view, panel) => {
      const { file, ...state } = panel.stateOf(panel.form.values);
      const reply = onward("The best reply to them", "hilo/equilibrium", {
        ...state,
        crowd: "watched",
      });
      return [...showReport(view), !file && row(reply)];
    },
  }),
  simulate: hiloTab("Check by playing", {
    command: "hilo simulate",
    fields: [
      { ...players, half: true },
      { name: "games", label: "Games to play", kind: "number", value: "10000", half: true },
      ...setting,
      { name: "seed", kind: "seed" },
    ],
    action: "Play",
  }),
};
