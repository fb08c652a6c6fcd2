// A Hearts table. The server deals, plays the other seats and knows the rules.
import { button, html } from "../dom.js";
import { panelTab } from "../panel.js";
import { freshSeed } from "../place.js";
import { showAnswer, showItems } from "../report.js";
import { playingCard } from "./cards.js";

/** @typedef {{ seat: number, player: string, card: string, wins: boolean }} Play */
/** @typedef {{ seat: number, name: string, total: string, hand_score: string }} Player */

/**
 * @typedef {object} Game
 * @property {string} phase
 * @property {string[]} hand
 * @property {string[]} legal
 * @property {string} [best] the cards that a hint names
 * @property {Play[]} trick
 * @property {Play[]} last_trick
 * @property {Player[]} players
 * @property {string} history
 * @property {string | null} undo
 */

const newGame = { history: "", moves: "" };

/** @param {Game} game */
function felt({ players, trick }) {
  const seats = players.map(({ seat, name, total, hand_score }) => {
    const card = trick.find((play) => play.seat === seat)?.card;
    return html(
      "div",
      { class: `seat seat-${seat}` },
      card ? playingCard("span", card) : html("span", { class: "playing-card absent" }),
      html(
        "div",
        {},
        html("b", {}, name),
        html("div", { class: "total" }, total),
        html("div", { class: "muted small" }, `hand ${hand_score}`),
      ),
    );
  });
  return html("div", { class: "felt" }, ...seats);
}

/** @param {Play[]} trick */
function lastTrick(trick) {
  const winner = trick.find((play) => play.wins)?.player;
  return html(
    "div",
    { class: "row last-trick muted small" },
    winner && `Last trick, taken by ${winner}:`,
    ...trick.map((play) => playingCard("span", play.card)),
  );
}

/**
 * The person's cards. In a pass they are chosen first, and go together.
 * @param {Game} game
 * @param {(moves: string) => unknown} play
 */
function hand(game, play) {
  const isPass = game.phase === "pass";
  /** @type {Set<string>} */
  const chosen = new Set();
  const pass = button("Pass", () => play([...chosen].join(" ")), {
    class: "primary",
    disabled: true,
    hidden: !isPass,
  });
  const cards = game.hand.map((card) => {
    const choose = () => {
      if (!chosen.delete(card)) {
        chosen.add(card);
      }
      element.setAttribute("aria-pressed", String(chosen.has(card)));
      pass.disabled = chosen.size !== 3;
    };
    const element = playingCard("button", card, {
      disabled: game.phase === "moon" || !game.legal.includes(card),
      "aria-pressed": isPass && "false",
      "data-hinted": game.best?.split(" ").includes(card),
      onclick: isPass ? choose : () => play(card),
    });
    return element;
  });
  return {
    cards: html("div", { class: "hand", role: "group", "aria-label": "Your hand" }, ...cards),
    pass,
  };
}

/**
 * @param {import("../api.js").View} view
 * @param {import("../panel.js").Panel} panel
 */
function showTable(view, panel) {
  const game = /** @type {Game} */ (view.data);
  // The history holds the opponents' replies too, so that they need not think again.
  panel.form.values = { history: game.history, moves: "" };
  panel.saveState(false);
  /** @param {string} moves */
  const play = (moves) => panel.move({ moves });
  const { cards, pass } = hand(game, play);
  const moon =
    game.phase === "moon"
      ? [button("From my total", () => play("self")), button("To the others", () => play("others"))]
      : [];
  const actions = html(
    "div",
    { class: "row" },
    pass,
    ...moon,
    button("Undo", () => panel.move({ history: game.undo ?? "" }), {
      disabled: game.undo === null,
    }),
    button("New game", () => panel.change({ ...newGame, seed: freshSeed() })),
  );
  const drawnHere = [
    "hand",
    "legal",
    "hint",
    "trick",
    "last_trick",
    "players",
    "seed",
    "hand_number",
  ];
  const items = view.items.filter((item) => !drawnHere.includes(item.key));
  const table = html(
    "div",
    { class: "stack" },
    felt(game),
    lastTrick(game.last_trick),
    showAnswer(view),
    view.data.hint && html("p", { class: "hint" }, view.data.hint),
    cards,
    actions,
  );
  return [
    html(
      "div",
      { class: "columns" },
      table,
      showItems(items.filter((item) => item.kind === "plot")),
    ),
    showItems(items.filter((item) => item.kind !== "plot")),
  ];
}

export const tabs = {
  table: panelTab("Play", {
    command: "hearts game",
    fields: [
      {
        name: "rules",
        label: "Rules",
        kind: "choice",
        value: "complex",
        choices: { complex: "Complex Hearts", standard: "Plain Hearts" },
        resets: newGame,
      },
      {
        name: "opponents",
        label: "Opponents",
        kind: "choice",
        value: "talus",
        choices: { talus: "talus, the strongest", cascade: "cascade", random: "random" },
      },
      { name: "hint", label: "Hints", kind: "check" },
      { name: "odds", label: "Card odds", kind: "check" },
      { name: "seed", value: "1" },
      { name: "history" },
      { name: "moves" },
    ],
    show: showTable,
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
