// Playing cards, from the server's names such as "QS" and "TD".
import { html } from "../dom.js";

/** @type {Record<string, string>} */
const ranks = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };

/** @type {Record<string, string>} */
const suits = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** @type {Record<string, string>} */
const pips = { C: "♣", D: "♦", H: "♥", S: "♠" };

/**
 * @param {"button" | "span"} tag
 * @param {string} card
 * @param {import("../dom.js").Attributes} attributes
 */
export function playingCard(tag, card, attributes = {}) {
  const [rank = "", suit = ""] = card;
  return html(
    tag,
    {
      class: `playing-card ${suits[suit]}`,
      role: tag === "span" && "img",
      "aria-label": `${ranks[rank] ?? rank} of ${suits[suit]}`,
      ...attributes,
    },
    html("span", {}, rank === "T" ? "10" : rank),
    html("span", {}, `${pips[suit]}\uFE0E`),
  );
}
