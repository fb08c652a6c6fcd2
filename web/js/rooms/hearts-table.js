// A game of Hearts, dealt by talus or played at a real table. The engine knows the rules.
import { save } from "../api.js";
import { button, fold, html, row } from "../dom.js";
import { asFile } from "../panel.js";
import { percent, showAnswer, showItems } from "../report.js";
import { bringIntoView } from "../status.js";
import { cardName, deck, playingCard, withPips } from "./cards.js";
import { animatePlay, felt, isComplex, lastHand, lastTrick } from "./hearts-felt.js";
import { chooser, resultForm } from "./hearts-result.js";

/** @typedef {import("./hearts-felt.js").Position} Position */
/** @typedef {import("../api.js").View} View */
/** @typedef {import("../game.js").Game} Game */
/** @typedef {(moves: string) => unknown} Mover */

/** @type {Record<string, number>} how many cards are chosen together, by phase */
const cardsWanted = { deal: 13, pass: 3, receive: 3 };

/**
 * @param {View} view
 * @param {...string} keys
 */
function items(view, ...keys) {
  const chosen = view.items.filter((item) => keys.includes(item.key));
  return chosen.length > 0 && showItems(chosen);
}

/**
 * Cards to tap, in places that stay put. Where several are wanted they go together.
 * @param {Position} position
 * @param {string[]} places every card that has one
 * @param {string[]} allowed
 * @param {Mover} move
 */
function picker({ phase, best, received, played }, places, allowed, move) {
  const wanted = cardsWanted[phase];
  const label = phase === "pass" ? "Pass" : "Done";
  /** @type {Set<string>} */
  const chosen = new Set();
  const send = button(label, () => move([...chosen].join(" ")), {
    class: "primary",
    disabled: true,
  });
  const count = html("span", { class: "muted small" }, `0 of ${wanted} chosen`);
  const cards = places.map((card) => {
    const play = played.find((one) => one.card === card);
    if (play) {
      return html("span", { class: "gap", "data-was": play.seat === 0 && card });
    }
    const choose = () => {
      if (!chosen.delete(card)) {
        chosen.add(card);
      }
      element.setAttribute("aria-pressed", String(chosen.has(card)));
      send.disabled = chosen.size !== wanted;
      count.textContent = `${chosen.size} of ${wanted} chosen`;
    };
    const element = playingCard("button", card, {
      disabled: !allowed.includes(card),
      "aria-pressed": wanted !== undefined && "false",
      "data-hinted": best?.split(" ").includes(card),
      "data-received": received.includes(card),
      onclick: wanted ? choose : () => move(card),
    });
    return element;
  });
  return { cards, actions: wanted ? [send, count] : [] };
}

/**
 * Buttons for the answers that are not cards.
 * @param {Position} position
 * @param {Mover} move
 */
function otherAnswers({ phase, turn }, move) {
  const answers =
    phase === "moon"
      ? { self: turn === 0 ? "From my total" : "From the shooter's", others: "To the others" }
      : phase === "lead"
        ? { left: "Left", across: "Across", right: "Right" }
        : {};
  return Object.entries(answers).map(([word, label]) =>
    button(label, () => move(word), { class: "primary" }),
  );
}

/**
 * What has just happened to the person, until the first trick is over.
 * @param {Position} position
 */
function news({ corrected, received, passed, pass, players, played, phase, hand_number }) {
  const shooter = players.find((player) => player.shot_moon)?.name;
  const last = players[0]?.last_hand;
  if (corrected) {
    return corrected;
  }
  if (received.length > 0 && phase !== "over") {
    return `You passed ${passed.join(" ")} ${pass}, and received ${received.join(" ")}.`;
  }
  if (last && (phase === "over" || !played.some(({ seat }) => seat === 0))) {
    const moon = shooter ? `${shooter} shot the moon, and ` : "";
    return `In hand ${hand_number - Number(phase !== "over")}, ${moon}you scored ${last}.`;
  }
  return pass === "hold" && phase !== "over" ? "No cards are passed in this hand." : "";
}

/** @param {View} view */
export function showOdds(view) {
  const table = view.items.filter((item) => item.key === "odds" && item.kind === "table");
  const rest = view.items.filter(
    (item) => ["odds", "styles"].includes(item.key) && !table.includes(item),
  );
  return table.length > 0
    ? [showItems(rest), fold("The odds of every card, in figures", showItems(table))]
    : [];
}

/** @param {View} view of `hearts review` */
export function showReview(view) {
  /** @type {{ hand: number, moment: string, chosen: string, best: string, why: string,
   *    loss: number, low: number, high: number }[]} */
  const decisions = view.data.decisions;
  const lines = decisions.map(({ hand, moment, chosen, best, why, loss, low, high }) =>
    html(
      "li",
      {},
      html("b", {}, withPips(`Hand ${hand}, ${moment}: ${best} rather than ${chosen}`)),
      html("p", {}, withPips(why)),
      html(
        "p",
        { class: "muted small" },
        low > 0
          ? `It cost about ${percent(loss)} of your chance to win (${percent(low)} to ${percent(high)}).`
          : `It may have cost about ${percent(loss)}, but it is too close to be sure.`,
      ),
    ),
  );
  return html(
    "section",
    { class: "stack review", "aria-label": "Review" },
    html("h2", {}, "Review"),
    html("p", {}, withPips(view.data.answer)),
    lines.length > 0 && html("ol", { class: "stack" }, ...lines),
  );
}

/**
 * The game, and its review while that is asked for.
 * @type {NonNullable<import("../panel.js").Plan["solve"]>}
 */
export async function solveGame(given, run, values) {
  const view = await run("hearts game", { ...given, record: true });
  if (values.review) {
    const record = asFile(view.data.record, "the game");
    view.data.review = await run("hearts review", { record, top: 5, seed: 1 });
  }
  return view;
}

/**
 * @param {View} view
 * @param {Game} game
 * @param {{ cards: Node, actions: Node[], extras?: Node[] }} parts
 */
function layOut(view, game, { cards, actions, extras = [] }) {
  const position = /** @type {Position} */ (view.data);
  const { hint, why, undo } = position;
  const before = game.previous?.data;
  const review = view.data.review && showReview(view.data.review);
  // The history holds the opponents' replies too, so that they need not think again.
  game.amend({ history: position.history, moves: "" });
  const table = html(
    "div",
    { class: "stack card-table" },
    felt(position),
    lastTrick(position),
    html("p", { class: "news" }, withPips(news(position))),
    showAnswer(view, withPips(position.answer)),
    cards,
    html("div", { class: "row answers" }, ...actions),
    hint && html("div", { class: "hint" }, html("b", {}, withPips(hint)), " ", withPips(why ?? "")),
    html(
      "div",
      { class: "game-buttons" },
      button("Undo", () => game.move({ history: undo ?? "", review: "" }), {
        disabled: undo === null,
      }),
      button("Review my play", () => game.move({ review: "on" }), { disabled: undo === null }),
      button("Save the game", () => save("game.hearts", view.data.record, "text/plain")),
      button("New game", () => game.newGame()),
    ),
    ...extras,
  );
  queueMicrotask(() => {
    if (before) {
      animatePlay(table, position, /** @type {Position} */ (before));
    }
    if (review && !before?.review) {
      bringIntoView(review);
    }
  });
  const choices = items(view, "cards", "best_passes");
  const side = html(
    "div",
    { class: "stack scores-kept" },
    review,
    lastHand(position),
    choices && fold("What each choice is worth", choices),
    ...showOdds(view),
    items(view, "scores", "totals"),
  );
  return [html("div", { class: "columns" }, table, side)];
}

/**
 * @param {View} view
 * @param {Game} game
 */
export function showDealtGame(view, game) {
  const position = /** @type {Position} */ (view.data);
  const { hand, legal, played } = position;
  /** @type {Mover} */
  const move = (moves) => game.move({ moves, review: "" });
  const dealt = deck.filter(
    (card) => hand.includes(card) || played.some((play) => play.card === card && play.seat === 0),
  );
  const { cards, actions } = picker(position, dealt, legal, move);
  return layOut(view, game, {
    cards: html("div", { class: "hand", role: "group", "aria-label": "Your hand" }, ...cards),
    actions: [...actions, ...otherAnswers(position, move)],
  });
}

/**
 * @param {Position} position
 * @param {Mover} move
 */
function correction({ hand_number, phase }, move) {
  const names = ["Which card?", ...deck.map(cardName)];
  const wrong = chooser("I entered", names, deck);
  const right = chooser("But it was", names, deck);
  const latest = hand_number - Number(phase === "deal");
  const hands = Array.from({ length: latest }, (_, i) => String(latest - i));
  const hand = chooser("In hand", hands);
  const fix = button(
    "Correct it",
    () => move(`fix ${wrong.select.value} ${right.select.value} @${hand.select.value || latest}`),
    { disabled: true },
  );
  const onchange = () => (fix.disabled = !wrong.select.value || !right.select.value);
  return fold(
    "Correct an earlier card",
    html("div", { class: "choosers", onchange }, wrong.element, right.element, hand.element),
    row(fix),
  );
}

/**
 * @param {View} view
 * @param {Game} game
 */
export function showRealTable(view, game) {
  const position = /** @type {Position} */ (view.data);
  const { phase, turn, hand, legal, players, history } = position;
  /** @type {Mover} */
  const move = (moves) => game.move({ moves, review: "" });
  const isOthers = phase === "deal" || phase === "receive" || (phase === "play" && turn !== 0);
  const allowed = isOthers ? deck.filter((card) => !hand.includes(card)) : legal;
  const { cards, actions } = picker(position, deck, allowed, move);
  for (const card of cards.filter(({ dataset }) => hand.includes(dataset.card ?? ""))) {
    card.toggleAttribute("data-mine");
  }
  const suits = [0, 13, 26, 39].map((first) =>
    html("div", { class: "hand" }, ...cards.slice(first, first + 13)),
  );
  const names = players.map(({ name }) => name);
  return layOut(view, game, {
    cards: html("div", { class: "deck", role: "group", "aria-label": "The cards" }, ...suits),
    actions: [...actions, ...otherAnswers(position, move)],
    extras: [
      ...(history ? [correction(position, move)] : []),
      ...(phase === "over"
        ? []
        : [
            fold(
              "Lost track? Enter only the hand's result",
              resultForm(names, isComplex(position), (result) => move(`took ${result}`)),
            ),
          ]),
    ],
  });
}
