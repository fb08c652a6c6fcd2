// What the live games look like. The server plays them; this only finds the words.
import { html } from "../dom.js";
import { chipList } from "./board.js";
import { capital, counted, listed } from "./words.js";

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

/**
 * @param {string} label
 * @param {string[]} legNames
 * @param {number} dice
 * @param {string} danger
 * @returns {Look}
 */
function sharedDice(label, legNames, dice, danger) {
  /** @param {string} text */
  const die = (text) => html("span", { class: `live-die ${text === "1" ? "one" : ""}` }, text);
  return {
    label,
    rules: `Stay standing to add each roll, or sit to keep your points. ${danger}`,
    deal: dice > 1 ? "Roll the dice" : "Roll the die",
    draws: Array(dice).fill(["1", "2", "3", "4", "5", "6"]),
    table: ({ leg, stake, last, over }) =>
      html(
        "div",
        { class: "live-table" },
        html(
          "p",
          { class: "legs" },
          ...legNames.map((name, i) => html("span", { "aria-current": i === leg && "step" }, name)),
        ),
        html("p", {}, ...(last?.draw ? last.draw.split("+") : Array(dice).fill("?")).map(die)),
        html("p", { class: "stake" }, over ? "Game over" : `${stake} at stake`),
      ),
    outcome({ last, leg }) {
      if (!last || last.leg === leg) {
        return last?.calls.sit ? `${last.calls.sit} sat down with ${last.stake}.` : "";
      }
      const lost = last.draw === "1+1" ? "all their points" : "this round's points";
      return last.draw ? `Those standing lost ${lost}.` : "Everyone sat down.";
    },
    fate({ over, top_score: top }, { plays, score }) {
      const points = counted(score, "point");
      if (over) {
        return score === top
          ? `You win, with ${points}!`
          : `You have ${points}; the winner ${top}.`;
      }
      return `You are ${plays ? "standing" : "sitting"}, with ${points} kept.`;
    },
    winners(players) {
      const top = Math.max(...players.map((player) => player.score));
      return players.filter((player) => player.score === top);
    },
  };
}

const tenRounds = Array.from({ length: 10 }, (_, i) => String(i + 1));

/** @type {Record<string, Look>} */
export const looks = {
  hilo,
  skunk: sharedDice("SKUNK", [..."SKUNK"], 2, "One 1 loses the round's, and two 1s lose all."),
  "greedy-pig": sharedDice("Greedy Pig", tenRounds, 1, "A 1 loses the round's."),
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
