// What both Hearts tables show: the four seats, the tricks as they fall, and the scores.
import { html, isCalm } from "../dom.js";
import { playingCard } from "./cards.js";

/** @typedef {{ seat: number, player: string, card: string, wins: boolean }} Play */

/**
 * @typedef {object} Player
 * @property {number} seat
 * @property {string} name
 * @property {string} total
 * @property {number} size
 * @property {string} hand_score
 * @property {string | null} last_hand
 * @property {string[]} last_taken
 * @property {boolean} shot_moon
 * @property {boolean} winner
 */

/**
 * @typedef {object} Position the data of `hearts game`
 * @property {string} answer
 * @property {string} phase
 * @property {number | null} turn
 * @property {number} hand_number
 * @property {number | null} trick_number
 * @property {string} pass
 * @property {string[]} hand
 * @property {string[]} legal
 * @property {string[]} passed
 * @property {string[]} received
 * @property {string} [best] the cards that a hint names
 * @property {string} [hint]
 * @property {string} [why]
 * @property {string | null} [corrected]
 * @property {Play[]} trick
 * @property {Play[]} last_trick
 * @property {{ seat: number, card: string }[]} played
 * @property {Player[]} players
 * @property {string} history
 * @property {string | null} undo
 */

/** In milliseconds. */
const flight = 240;
const pause = 650;

/** @param {Position} position */
export function isComplex({ players }) {
  return players.some(({ total }) => total.endsWith("i"));
}

/** @param {Position} position */
export function felt(position) {
  const { players, trick, turn, hand_number, trick_number } = position;
  const seats = players.map(({ seat, name, total, size, hand_score, winner }) => {
    const card = trick.find((play) => play.seat === seat)?.card;
    return html(
      "div",
      { class: `seat seat-${seat}`, "data-turn": seat === turn || winner },
      html("div", { class: "slot" }, card && playingCard("span", card)),
      html(
        "div",
        { class: "sitter" },
        html("b", {}, name),
        html("div", { class: "total" }, total),
        isComplex(position) && html("div", { class: "magnitude" }, `size ${size.toFixed(1)}`),
        html("div", { class: "so-far" }, `hand ${hand_score}`),
      ),
    );
  });
  const stage = html(
    "div",
    { class: "stage" },
    html("div", {}, `Hand ${hand_number}`),
    trick_number && html("div", {}, `Trick ${trick_number}`),
  );
  return html("div", { class: "felt" }, stage, ...seats);
}

/**
 * Who played each card of the last trick, and who took it.
 * @param {Position} position
 */
export function lastTrick({ last_trick }) {
  const winner = last_trick.find((play) => play.wins)?.player;
  const plays = last_trick.map(({ player, card, wins }) =>
    html("div", { "data-wins": wins }, playingCard("span", card), html("div", {}, player)),
  );
  return html(
    "div",
    { class: "last-trick" },
    winner && html("p", {}, "Last trick, taken by ", html("b", {}, winner)),
    ...plays,
  );
}

/**
 * @param {Player} player
 * @param {boolean} complex
 */
function scoringCards({ last_taken, last_hand, shot_moon }, complex) {
  const hearts = last_taken.filter((card) => card.endsWith("H")).length;
  const specials = { QS: "Q♠", ...(complex && { JD: "J♦", TC: "10♣" }) };
  const names = Object.entries(specials).filter(([card]) => last_taken.includes(card));
  const words = [shot_moon && "the moon:", hearts && `${hearts} × ♥`, ...names.map(([, n]) => n)];
  return (
    last_hand &&
    words
      .filter(Boolean)
      .join(" ")
      .replace(/[♠♦♣♥]/g, "$&\uFE0E")
  );
}

/**
 * The result of the hand that ended last.
 * @param {Position} position
 */
export function lastHand(position) {
  const { players, hand_number, phase } = position;
  if (!players[0]?.last_hand) {
    return undefined;
  }
  const complex = isComplex(position);
  const cell = (/** @type {string | null} */ text) => html("td", {}, text);
  const head = ["Player", "Scored", complex ? "Total, size" : "Total"];
  const rows = players.map((player) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, player.name),
      html(
        "td",
        {},
        player.last_hand,
        html("div", { class: "muted small" }, scoringCards(player, complex)),
      ),
      complex
        ? html("td", {}, player.total, html("div", {}, html("b", {}, player.size.toFixed(1))))
        : cell(player.total),
    ),
  );
  return html(
    "table",
    { class: "hand-result" },
    html("caption", {}, `Result of hand ${hand_number - (phase === "over" ? 0 : 1)}`),
    html("thead", {}, html("tr", {}, ...head.map((text) => html("th", { scope: "col" }, text)))),
    html("tbody", {}, ...rows),
  );
}

/**
 * @param {Element} element
 * @param {Element} place
 */
function wayTo(element, place) {
  const [from, to] = [element.getBoundingClientRect(), place.getBoundingClientRect()];
  const x = to.x + to.width / 2 - from.x - from.width / 2;
  return `${x}px ${to.y + to.height / 2 - from.y - from.height / 2}px`;
}

/**
 * Shows the cards that have fallen since `before`: each flies in from its player, and a full
 * trick slides to its winner. What is on the page is the true position all the while.
 * @param {Element} table
 * @param {Position} now
 * @param {Position} before
 */
export function animatePlay(table, now, before) {
  if (isCalm() || now.history === before.history || !now.history.startsWith(before.history)) {
    return;
  }
  const part = (/** @type {number} */ seat, /** @type {string} */ name) =>
    table.querySelector(`.seat-${seat} .${name}`) ?? table;
  let delay = 0;
  /** @type {(element: Element, play: Play) => void} */
  const fly = (element, { seat, card }) => {
    const source = table.querySelector(`[data-was="${card}"]`) ?? part(seat, "sitter");
    element.animate(
      { translate: [wayTo(element, source), "0 0"], opacity: [0, 1, 1] },
      { duration: flight, delay, easing: "ease-out", fill: "backwards" },
    );
    delay += flight;
  };
  const cardsOf = (/** @type {Play[]} */ plays) => plays.map((play) => play.card).join();
  const isNewTrick = cardsOf(now.last_trick) !== cardsOf(before.last_trick);
  const wasDown = (/** @type {Play} */ play) => before.trick.some(({ card }) => card === play.card);
  if (isNewTrick) {
    const winner = part(now.last_trick.find((play) => play.wins)?.seat ?? 0, "sitter");
    const leaving = now.last_trick.map((play) => {
      const element = playingCard("span", play.card, {
        "aria-hidden": "true",
        "data-leaving": true,
      });
      part(play.seat, "slot").append(element);
      const way = wayTo(element, winner);
      if (!wasDown(play)) {
        fly(element, play);
      }
      return { element, way };
    });
    for (const { element, way } of leaving) {
      const timing = { duration: flight, delay: delay + pause, easing: "ease-in" };
      element.animate({ translate: ["0 0", way], opacity: [1, 1, 0] }, timing).onfinish = () =>
        element.remove();
    }
    delay += pause + flight;
  }
  for (const play of now.trick.filter((one) => isNewTrick || !wasDown(one))) {
    fly(part(play.seat, "slot").firstElementChild ?? table, play);
  }
}
