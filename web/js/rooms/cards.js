// Playing cards, from the server's names such as "QS" and "TD".
import { html } from "../dom.js";

/** @type {Record<string, string>} */
const ranks = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };

/** @type {Record<string, string>} */
const suits = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** @type {Record<string, string>} */
const pips = { C: "♣\uFE0E", D: "♦\uFE0E", H: "♥\uFE0E", S: "♠\uFE0E" };

/** In the server's order. */
export const deck = [..."CDHS"].flatMap((suit) => [..."23456789TJQKA"].map((rank) => rank + suit));

/** @param {string} card */
export function cardName(card) {
  const [rank = "", suit = ""] = card;
  return `${ranks[rank] ?? rank} of ${suits[suit]}`;
}

/**
 * Writes the cards of a sentence as they look: "Play TC" becomes "Play 10♣".
 * @param {string} text
 */
export function withPips(text) {
  return text.replace(
    /\b([2-9TJQKA])([CDHS])\b/g,
    (_, rank, suit) => `${rank === "T" ? "10" : rank}${pips[suit]}`,
  );
}

/**
 * The stylesheet draws the face, so that the card's name is all that is read out.
 * @param {"button" | "span"} tag
 * @param {string} card
 * @param {import("../dom.js").Attributes} attributes
 */
export function playingCard(tag, card, attributes = {}) {
  const [rank = "", suit = ""] = card;
  return html(tag, {
    class: `playing-card ${suits[suit]}`,
    type: tag === "button" && "button",
    role: tag === "span" && "img",
    "aria-label": cardName(card),
    "data-card": card,
    "data-rank": rank === "T" ? "10" : rank,
    "data-pip": pips[suit],
    ...attributes,
  });
}
