// Siteswap: watch a pattern, check it, find more, join two, and open Juggling Lab's files.
import { download, run, save } from "../api.js";
import { button, html, row } from "../dom.js";
import { Panel, panelTab } from "../panel.js";
import { onward } from "../place.js";
import { showAnswer, showItems, showReport, without } from "../report.js";
import { paged, saveCsv } from "../table.js";
import { Player } from "./juggle-player.js";

/** @typedef {import("../api.js").View} View */

const mostFound = 10000;

/** @type {import("../form.js").Field} */
const pattern = {
  name: "pattern",
  label: "Pattern",
  kind: "code",
  value: "531",
  shared: true,
  hint: "A siteswap such as 441, (4,2x)* or <3p|3p>, a trick’s name, or a link from Juggling Lab.",
};

const showpieces = {
  Bouncing: "5BL",
  "Passing clubs": "<3p 3|3p 3>;prop=club",
  "Three in a ring": "<3p 3|3p 3|3p 3>;prop=club",
  "Four hands": "78627;hss=4;prop=club;title=Why not",
  Walking: "3;body=(0,75)....(90,0,75)....(180,-75)....(270,0,-75)....;title=Walking",
};

/** @param {string} text */
function watch(text, label = text) {
  return onward(label, "juggle/watch", { pattern: text });
}

/**
 * Buttons that walk round the jugglers, and rise above them.
 * @param {Panel} panel
 */
function viewButtons(panel) {
  /** @param {"turn" | "tilt"} name */
  const angle = (name) => Number(panel.form.values[name] || panel.view?.data[name]) || 0;
  /** @param {number} by */
  const turn = (by) => () => panel.change({ turn: String((angle("turn") + by) % 360) });
  /** @param {number} by */
  const tilt = (by) => () =>
    panel.change({ tilt: String(Math.min(Math.max(angle("tilt") + by, 0), 90)) });
  return html(
    "div",
    { class: "buttons", role: "group", "aria-label": "Where you watch from" },
    button("Left", turn(-30), { "aria-label": "Watch from further left" }),
    button("Right", turn(30), { "aria-label": "Watch from further right" }),
    button("Higher", tilt(15), { "aria-label": "Watch from higher" }),
    button("Lower", tilt(-15), { "aria-label": "Watch from lower" }),
  );
}

/** @param {Panel} panel */
function saveButtons(panel) {
  const saveGif = () => {
    const given = panel.gatherArguments();
    const slowdown = panel.form.values.slowdown;
    const parameters = slowdown === "1" ? given : { ...given, slowdown };
    return download("juggle animate", parameters, { format: "gif" }, "juggling.gif");
  };
  const svg = () => panel.view?.items.find((item) => item.kind === "plot")?.svg ?? "";
  return row(
    button("Save picture", () => save("juggling.svg", svg(), "image/svg+xml"), { class: "quiet" }),
    button("Save as GIF", () => panel.form.attempt(saveGif), { class: "quiet" }),
  );
}

/** @param {Panel} panel */
async function addTricks(panel) {
  /** @type {{ name: string }[]} */
  const tricks = (await run("juggle tricks", {})).data.tricks;
  const choices = [...tricks.map(({ name }) => [name, name]), ...Object.entries(showpieces)];
  const buttons = choices.map(([label = "", text = ""]) =>
    button(label, () => panel.submit({ pattern: text, turn: "", tilt: "" }), { class: "slight" }),
  );
  panel.controls.append(
    html("div", { class: "row", role: "group", "aria-label": "Tricks" }, ...buttons),
  );
}

/** @returns {HTMLElement} */
function openStage() {
  /** @type {Panel} */
  const panel = new Panel({
    command: "juggle animate",
    fields: [
      pattern,
      {
        name: "slowdown",
        label: "Speed",
        kind: "choice",
        value: "1",
        choices: { 1: "As in life", 2: "Half", 4: "A quarter", 10: "A tenth" },
        local: true,
        half: true,
      },
      {
        name: "prop",
        label: "Juggle with",
        kind: "choice",
        choices: { "": "Its own", ball: "Balls", club: "Clubs", ring: "Rings" },
        half: true,
      },
      { name: "ladder", label: "Ladder diagram", kind: "check" },
      { name: "turn" },
      { name: "tilt" },
    ],
    action: "Juggle",
    show: (view) => {
      const { svg = "", text = "" } = view.items.find((item) => item.kind === "plot") ?? {};
      player.slowdown = Math.max(Number(panel.form.values.slowdown) || 1, 1);
      player.load({ svg, title: text, seconds: view.data.seconds, beats: view.data.beats });
      return [theatre, showAnswer(view), showItems(without(view, "plot")), saving];
    },
  });
  const player = new Player(panel.left);
  const remote = html("div", { class: "remote" }, player.controls, viewButtons(panel));
  const theatre = html("div", { class: "theatre" }, remote, player.screen);
  const saving = saveButtons(panel);
  // The picture comes first, which on a phone is above the form.
  panel.element.classList.add("game");
  panel.element.append(panel.controls);
  panel.form.attempt(() => addTricks(panel));
  return panel.element;
}

/** @param {View} view */
function showFound(view) {
  /** @type {{ pattern: string }[]} */
  const found = view.data.patterns;
  const rows = () => [["pattern"], ...found.map((one) => [one.pattern])];
  const isCut = found.length === mostFound && Number(view.data.count) !== mostFound;
  return [
    showAnswer(view),
    isCut && html("p", { class: "note" }, "Only the first 10,000 are listed."),
    paged(found, (part) => row(...part.map((one) => watch(one.pattern))), 100),
    found.length > 0 &&
      row(button("Save the list", () => saveCsv("patterns", rows()), { class: "quiet" })),
  ];
}

/** @param {View} view */
function showEntries(view) {
  /** @type {{ name: string, heading: string, text: string }[]} */
  const entries = view.data.entries;
  const draw = (/** @type {typeof entries} */ part) =>
    html(
      "div",
      { class: "row entries" },
      ...part.flatMap(({ name, heading, text }, index) => [
        heading && heading !== part[index - 1]?.heading && html("h2", {}, heading),
        watch(text, name || "No name"),
      ]),
    );
  return [showAnswer(view), paged(entries, draw, 50)];
}

export const tabs = {
  watch: { label: "Watch", open: openStage },
  check: panelTab("Check", {
    command: "juggle check",
    fields: [pattern],
    action: "Check",
    examples: {
      Excited: "771",
      Multiplex: "[54]24",
      "A collision": "543",
    },
    show: (view, panel) => [
      ...showReport(view),
      view.data.valid && row(watch(panel.form.values.pattern ?? "", "Watch it")),
    ],
  }),
  search: panelTab("Find patterns", {
    command: "juggle generate",
    fields: [
      { name: "balls", label: "Balls", kind: "number", value: "3", half: true },
      { name: "max-throw", label: "Highest throw", kind: "number", value: "6", half: true },
      {
        name: "period",
        label: "Period",
        kind: "text",
        value: "4",
        hint: "Beats, such as 4 or 1-6.",
      },
      { name: "ground", label: "Only those that follow on from a cascade", kind: "check" },
      { name: "prime", label: "Only primes, which hold no shorter pattern", kind: "check" },
      {
        name: "with",
        label: "With these throws",
        kind: "code",
        more: true,
        hint: "Such as 5, 441.",
      },
      { name: "without", label: "Without these throws", kind: "code", more: true },
      { name: "multiplex", label: "Most balls in one throw", kind: "number", more: true },
      { name: "synchronous", label: "Both hands throw together", kind: "check", more: true },
    ],
    action: "Find",
    prepare: (given) => ({ ...given, first: mostFound }),
    show: showFound,
  }),
  join: panelTab("Join two", {
    command: "juggle transition",
    fields: [
      { name: "from", label: "From", kind: "code", value: "3" },
      { name: "to", label: "To", kind: "code", value: "51" },
    ],
    action: "Join",
    show: (view, { form }) => [
      ...showReport(view),
      row(watch(`${form.values.from}, ${form.values.to}`, "Watch them joined")),
    ],
  }),
  states: panelTab("States", {
    command: "juggle states",
    about:
      "A state shows on which of the coming beats a ball will land. Each throw leads to " +
      "another state, and every pattern is a loop among them.",
    fields: [
      { name: "balls", label: "Balls", kind: "number", value: "3", half: true },
      { name: "max-throw", label: "Highest throw", kind: "number", value: "5", half: true },
    ],
    action: "Draw",
  }),
  file: panelTab("Open a file", {
    command: "juggle list",
    fields: [{ name: "file", label: "A JML file from Juggling Lab", kind: "file" }],
    waiting: ({ file }) => (file ? undefined : "Choose a file, and then a pattern to watch."),
    show: showEntries,
  }),
};
