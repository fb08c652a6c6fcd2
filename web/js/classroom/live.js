// What the live games look like. The server plays them; this only finds the words.
import { html } from "../dom.js";
import { chipList } from "./board.js";
import { capital, listed } from "./words.js";

/** @typedef {{ plays: boolean, score: number, call: string | null }} Seat */
/** @typedef {{ id: number, name: string, plays: number, score: number, has_called: number }} Player */

/**
 * @typedef {object} Round
 * @property {number} id
 * @property {string} game
 * @property {string} title
 * @property {string[]} choices
 * @property {number} legs
 * @property {number} number
 * @property {number} leg
 * @property {number} stake
 * @property {number} playing
 * @property {boolean} asks
 * @property {boolean} locked
 * @property {boolean} over
 * @property {{ id: number, draw: string, leg: number, stake: number, playing: number, calls: Record<string, number> } | null} last
 * @property {Player[]} [players] for a screen
 * @property {Record<string, number> | null} [calls] for a screen, once they are locked
 * @property {Seat | null} [seat] for a phone
 * @property {Seat | null} [last_seat]
 * @property {number} [top_score]
 */

/**
 * @typedef {object} Look
 * @property {string} label
 * @property {string} rules
 * @property {string} deal the label of the button that has talus make the draw
 * @property {string[][]} draws for each part of a draw, what it can be
 * @property {(round: Round) => HTMLElement} table what lies before the players
 * @property {(round: Round) => string} outcome of the last draw
 * @property {(round: Round, seat: Seat) => string} fate of one player
 * @property {(players: Player[]) => Player[]} winners
 */

/** @type {Look} */
const hilo = {
  label: "Higher or Lower",
  rules: "Will the next card be higher or lower? Aces are high. The last one in wins.",
  deal: "Deal a card",
  draws: [["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]],
  table: ({ last }) => html("p", { class: "live-card" }, last?.draw ?? "?"),
  outcome({ last, number, playing }) {
    if (!last || number === 2) {
      return "";
    }
    const calls = `${last.calls.higher} called higher and ${last.calls.lower} lower.`;
    return `${calls} ${last.playing > playing ? `${last.playing - playing} out.` : "Nobody is out."}`;
  },
  fate({ over, playing, last_seat: before }, { plays }) {
    if (!plays) {
      return before?.plays && !before.call ? "You made no call, so you are out." : "You are out.";
    }
    return over && playing === 1 ? "You win!" : `You are one of ${playing} still in.`;
  },
  winners: (players) => players.filter((player) => player.plays),
};

/** @type {Record<string, Look>} */
export const looks = {
  hilo,
};

/** @param {Round} round */
export function lookOf(round) {
  return looks[round.game] ?? hilo;
}

/** @param {Round} round */
function headline(round) {
  const { players = [], calls, playing } = round;
  if (round.over) {
    const names = lookOf(round)
      .winners(players)
      .map((player) => player.name);
    const verb = names.length > 1 ? "share the win" : "wins";
    return names.length > 0 ? `${listed(names)} ${verb}!` : "The game has ended.";
  }
  if (calls) {
    return round.choices.map((choice) => `${capital(choice)} ${calls[choice]}`).join(" · ");
  }
  const called = players.filter((player) => player.has_called).length;
  return round.asks ? `${called} of ${playing} have called` : lookOf(round).rules;
}

/**
 * The game as the whole class sees it.
 * @param {Round} round
 */
export function liveBoard(round) {
  const look = lookOf(round);
  const ranked = [...(round.players ?? [])].sort((a, b) => b.score - a.score || b.plays - a.plays);
  const chips = ranked.map(({ name, plays, score, has_called: hasCalled }) =>
    html(
      "li",
      { class: plays || (round.over && round.legs > 1) ? hasCalled > 0 && "called" : "out" },
      hasCalled > 0 && "✓ ",
      html("span", {}, name),
      round.legs > 1 && html("b", {}, score),
    ),
  );
  return html(
    "div",
    { class: "live-board" },
    look.table(round),
    html(
      "div",
      { class: "stack" },
      html("p", { class: "headline" }, headline(round)),
      html("p", {}, look.outcome(round)),
      chipList(chips),
    ),
  );
}
