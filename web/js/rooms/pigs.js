// Pass the Pigs: play, bring a tally, explore its best strategy, and try rules against it.
import { download } from "../api.js";
import { button, row } from "../dom.js";
import { printButtons } from "../handout.js";
import { panelTab } from "../panel.js";
import { showAnswer, showItems, showReport, without } from "../report.js";
import { showWhose } from "../tally.js";
import { duelTab, scorerTab } from "./duel.js";
import { rules, strategyHint, withTally } from "./pigs-shared.js";
import { openTally } from "./pigs-tally.js";

/** @typedef {import("../form.js").Field} Field */
/** @typedef {import("../panel.js").Plan} Plan */

/**
 * @param {string} name
 * @param {string} label
 * @param {string} value
 * @returns {Field}
 */
function score(name, label, value) {
  return { name, label, kind: "number", value, half: true };
}

/**
 * @param {import("../api.js").View} view
 * @param {import("../panel.js").Panel} panel
 */
function showWithoutReading(view, panel) {
  return [showAnswer(view), showWhose(panel), showItems(without(view, "reading"))];
}

/**
 * @param {string} label
 * @param {Plan} plan
 */
function pigsTab(label, plan) {
  return panelTab(label, withTally({ show: showWithoutReading, ...plan }));
}

/** @type {Field} */
const seed = { name: "seed", kind: "seed" };

/** @param {...string} questions */
const asking =
  (...questions) =>
  (/** @type {Record<string, string>} */ { question = "" }) =>
    questions.includes(question);

export const tabs = {
  play: duelTab,
  tally: { label: "Your tally", open: openTally },
  policy: pigsTab("The best strategy", {
    command: "pigs solve",
    fields: [
      {
        name: "players",
        label: "Players",
        kind: "choice",
        value: "2",
        choices: { 1: "One, in the fewest turns", 2: "Two", 3: "Three", 4: "Four" },
        hint: "Three take a while. For four, lower the goal to about 30 under More options.",
      },
      {
        name: "them",
        label: "Their score, for the second picture",
        kind: "range",
        value: "0",
        max: 99,
        when: ({ players }) => players === "2",
      },
    ],
    action: "Solve",
    show: (view, panel) => {
      const given = panel.gatherArguments();
      const save = () =>
        download("pigs solve", given, { format: "csv", table: "turns" }, "strategy.csv");
      return [
        ...showWithoutReading(view, panel),
        given.players === "2" &&
          row(button("Download the whole strategy", () => panel.form.attempt(save))),
      ];
    },
  }),
  sure: pigsTab("How sure?", {
    command: "pigs solve",
    about:
      "Another afternoon of rolling would give other counts. The game is solved again for hundreds of sets of chances that fit the tally, to see what could change.",
    fields: [
      { name: "draws", label: "Times to solve it again", kind: "number", value: "200" },
      { name: "seed", value: "1" },
    ],
    action: "Solve",
    prepare: (given) => ({ ...given, uncertainty: true }),
    show: (view, panel) => {
      // The report's part on doubt runs from its intervals to the fixed thresholds.
      const items = without(view, "plot");
      const [from, to] = ["intervals", "thresholds"].map((key) =>
        items.findIndex((item) => item.key === key),
      );
      const [intervals, ...rest] = items.slice(from, to);
      const map = view.items.filter(({ key }) => key === "doubt");
      return [
        showAnswer(view),
        showWhose(panel),
        intervals && showItems([intervals]),
        showItems([...map, ...rest]),
      ];
    },
  }),
  advice: pigsTab("Roll or hold?", {
    command: "pigs advise",
    fields: [
      score("me", "My score", "40"),
      score("them", "Their score", "70"),
      { ...score("turn", "At stake this turn", "22"), half: false },
      { name: "uncertainty", label: "Could more rolls change it?", kind: "check" },
      { name: "draws", value: "200", when: ({ uncertainty }) => uncertainty },
      { name: "seed", value: "1", when: ({ uncertainty }) => uncertainty },
    ],
    action: "Advise",
  }),
  expect: pigsTab("One more roll", {
    command: "pigs expect",
    fields: [score("turn", "Points in hand", "15"), score("me", "My score", "0")],
    action: "Work it out",
  }),
  compare: pigsTab("Try a rule", {
    command: ({ question }) => `pigs ${question || "compare"}`,
    fields: [
      {
        name: "a",
        label: "Hold when",
        kind: "code",
        value: "turn >= 20 + (them - me) / 8",
        hint: strategyHint,
      },
      {
        name: "question",
        label: "Question",
        kind: "choice",
        local: true,
        choices: {
          "": "How often does it win?",
          simulate: "Play many games to check",
          length: "How long is a game?",
          turn: "What does one turn score?",
        },
      },
      {
        name: "b",
        label: "Against",
        kind: "code",
        value: "optimal",
        when: asking("", "simulate", "length"),
      },
      { name: "games", label: "Games", kind: "number", value: "100000", when: asking("simulate") },
      { ...seed, when: asking("simulate") },
      { ...score("me", "My score", "0"), when: asking("turn") },
      { ...score("them", "Their score", "0"), when: asking("turn") },
    ],
    prepare: ({ a, ...given }, { question }) => ({
      ...given,
      [question === "turn" ? "strategy" : "a"]: a,
    }),
    action: "Compare",
    examples: { "Stop at 20": "hold:20", "Three rolls": "rolls:3", "Keep pace": "keep-pace" },
  }),
  tournament: pigsTab("Tournament", {
    command: "pigs tournament",
    fields: [
      {
        name: "strategy",
        label: "Rules, one a line",
        kind: "list",
        value: "optimal\nhold:20\nrolls:3\nkeep-pace\nturn >= 25",
        hint: strategyHint,
      },
      { name: "name", label: "Their names, in the same order", kind: "list", rows: 3, more: true },
    ],
    action: "Play them all",
  }),
  score: scorerTab,
  lesson: pigsTab("Statistics lesson", {
    command: "pigs lesson",
    fields: [
      { name: "guess", label: "Our guess at the chance of a Pig Out", hint: "Such as 25% or 1/4." },
    ],
    action: "Test it",
    show: (view, panel) => [
      printButtons(panel, "pigs lesson", "statistics-lesson"),
      ...showWithoutReading(view, panel),
    ],
  }),
  sheet: panelTab("Recording sheet", {
    command: "pigs sheet",
    about:
      "A blank sheet to print, or to fill in on a computer. Your tally reads the filled-in file.",
    fields: [
      {
        name: "layout",
        label: "Record",
        kind: "choice",
        value: "positions",
        choices: {
          positions: "How each one lands",
          scores: "What each roll scores",
          rolls: "Every roll, in order",
        },
      },
      {
        name: "team",
        label: "Teams, one a line",
        kind: "list",
        rows: 4,
        when: ({ layout }) => layout !== "rolls",
      },
      {
        name: "rolls",
        label: "Rolls",
        kind: "number",
        value: "25",
        when: ({ layout }) => layout === "rolls",
      },
      { name: "title", label: "Heading" },
      rules,
    ],
    action: "Update",
    show: (view, panel) => [
      printButtons(panel, "pigs sheet", "recording-sheet", { csv: "Save it to fill in" }),
      ...showReport(view),
    ],
  }),
  handout: pigsTab("Handout", {
    command: "pigs worksheet",
    fields: [
      { name: "title", label: "Heading" },
      { name: "class", label: "Class" },
      {
        name: "game",
        label: "Final scores, a game on each line",
        kind: "list",
        rows: 2,
        hint: "Such as Red 104, Blue 61",
        more: true,
      },
      {
        name: "strategy",
        label: "The class's own rules, one a line",
        kind: "list",
        rows: 3,
        hint: strategyHint,
      },
    ],
    action: "Update",
    show: (view, panel) => [
      printButtons(panel, "pigs worksheet", "handout"),
      ...showWithoutReading(view, panel),
    ],
  }),
};
