// A game of Pass the Pigs against a strategy. The server rolls, from the seed in the URL.
import { pigPicture } from "../classroom/positions.js";
import { button, html, scoreboard } from "../dom.js";
import { panelTab } from "../panel.js";
import { freshSeed } from "../place.js";
import { showAnswer, showItems } from "../report.js";

/** @typedef {{ seat: number, faces: string[], text: string }} Happening */

/**
 * @typedef {object} Duel
 * @property {boolean} over
 * @property {boolean} may_hold
 * @property {number} turn
 * @property {string} action the better choice
 * @property {number} win_if_roll
 * @property {number} win_if_hold
 * @property {{ name: string, score: number }[]} players
 * @property {Happening[]} events
 */

/** @param {Duel} duel */
function advice({ may_hold, action, win_if_roll, win_if_hold }) {
  /** @param {number} chance */
  const percent = (chance) => `${(100 * chance).toFixed(1)}%`;
  return may_hold
    ? `Best to ${action}: rolling wins ${percent(win_if_roll)}, holding ${percent(win_if_hold)}.`
    : "A turn begins with a roll.";
}

/**
 * @param {import("../api.js").View} view
 * @param {import("../panel.js").Panel} panel
 */
function showDuel(view, panel) {
  const duel = /** @type {Duel} */ (view.data);
  const { events = "", advice: wantsAdvice } = panel.form.values;
  /** @param {string} choice */
  const choose = (choice) => panel.move({ events: `${events} ${choice}`.trim() });
  // The person's last move, and all that followed from it.
  const latest = duel.events.slice(Math.max(0, duel.events.map(({ seat }) => seat).lastIndexOf(0)));
  const [me, them] = duel.players;
  const table = html(
    "div",
    { class: "stack" },
    scoreboard({ You: me?.score ?? 0, "In hand": duel.turn, Opponent: them?.score ?? 0 }),
    html(
      "div",
      { class: "landed" },
      ...(latest[0]?.faces ?? ["trotter", "trotter"]).map(pigPicture),
    ),
    html(
      "div",
      { class: "actions" },
      button("Roll", () => choose("roll"), { class: "primary", disabled: duel.over }),
      button("Hold", () => choose("hold"), { disabled: !duel.may_hold }),
      button("New game", () => panel.change({ events: "", seed: freshSeed() })),
    ),
    wantsAdvice && !duel.over && html("p", { class: "hint" }, advice(duel)),
    html("ol", { class: "happenings" }, ...latest.map(({ text }) => html("li", {}, text))),
  );
  const review = view.items.filter((item) => item.key !== "chances" && item.key !== "seed");
  return [
    showAnswer(view),
    html(
      "div",
      { class: "columns" },
      table,
      showItems(view.items.filter((item) => item.key === "chances")),
    ),
    duel.over && showItems(review),
  ];
}

export const duelTab = panelTab("Play", {
  command: "pigs replay",
  fields: [
    {
      name: "player",
      label: "Opponent",
      kind: "choice",
      value: "optimal",
      choices: {
        optimal: "The optimal strategy",
        "hold:20": "Stops at 20",
        "rolls:3": "Rolls three times",
      },
      resets: { events: "" },
    },
    { name: "advice", label: "Advice", kind: "check" },
    { name: "seed", value: "2" },
    { name: "events" },
  ],
  prepare: ({ player, seed, events }) => ({ player: ["You", player], seed, events }),
  show: showDuel,
});
