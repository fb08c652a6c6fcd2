// The score of Us and Them, and a button for each way to land. Nothing here changes its height,
// so a button is always where the thumb expects it.
import { button, html } from "../dom.js";
import { randomKey } from "./memory.js";
import { pigPicture } from "./positions.js";
import { update } from "./steady.js";

/** @typedef {import("./score.js").Game} Game */
/** @typedef {import("./score.js").Standing} Standing */

const sideNames = ["Us", "Them"];

/**
 * @param {Standing} now
 * @param {Game} game
 */
function describeLastMove({ last, scores }, game) {
  if (!last) {
    return `Roll, then tap how ${game.dice > 1 ? "each" : "the"} ${game.piece} landed.`;
  }
  const { move, side, outcome, points } = last;
  const faces = [move.pig1, move.pig2].flatMap((name) =>
    game.faces.filter((face) => face.name === name),
  );
  const roll = faces[0]?.together ? faces[0].title : faces.map((face) => face.title).join(" and ");
  const pass = `Pass the ${game.dice > 1 ? game.pieces : game.piece}.`;
  const winner = scores.length > 1 ? `${side ? "They" : "We"} win!` : "You reached the goal!";
  /** @type {Record<string, string>} */
  const words = {
    points: `${roll}: +${points}`,
    bust: `${roll}: ${game.bust}! ${pass}`,
    lose_everything: `${roll}: the whole score is lost! ${pass}`,
    reroll: `${roll}: roll again.`,
    hold: `Banked ${points}. ${pass}`,
    goal: `${roll}: +${points}. ${winner} Roll for a new game.`,
  };
  return words[outcome];
}

/**
 * @param {Standing} now
 * @param {number} mover
 */
function scoreCells({ scores, turn, rolls }, mover) {
  /** @type {(name: string, score?: number, isMover?: boolean) => HTMLElement} */
  const cell = (name, score, isMover) =>
    html("div", { class: isMover && "mover" }, html("dt", {}, name), html("dd", {}, score));
  return scores.length > 1
    ? [
        cell("Us", scores[0], mover === 0),
        cell("This turn", turn),
        cell("Them", scores[1], mover === 1),
      ]
    : [cell("Score", scores[0]), cell("This turn", turn), cell("Rolls", rolls)];
}

/**
 * @param {Game} game
 * @param {(letter: import("./outbox.js").Letter) => void} post
 */
export function scorePad(game, post) {
  /** @type {string | undefined} */
  let first;
  let starter = 0;
  /** @type {Standing} */
  let now;
  let isOpen = true;

  /** @param {Record<string, unknown>} body */
  function move(body) {
    first = undefined;
    const starts = now.isBetweenGames && starter ? "them" : undefined;
    post({ method: "PUT", id: randomKey(), body: { ...body, starts } });
  }

  /** @param {import("./score.js").Face} face */
  function tap({ name, together }) {
    if (game.dice === 1) {
      move({ pig1: name });
    } else if (together || first) {
      move({ pig1: together ? name : first, pig2: name });
    } else {
      first = name;
      show(now, isOpen);
    }
  }

  function undo() {
    if (first) {
      first = undefined;
      show(now, isOpen);
    } else if (now.last) {
      post({ method: "DELETE", id: now.last.move.id });
    }
  }

  const faces = game.faces.map((face) =>
    html(
      "button",
      { type: "button", value: face.name, onclick: () => tap(face) },
      game.piece === "pig" && pigPicture(face.name),
      face.title,
    ),
  );
  const scores = html("dl", { class: "scores" });
  const event = html("p", { class: "event", role: "status" });
  const question = html("h2");
  const holdButton = button("Hold", () => move({ hold: true }), { class: "primary" });
  const undoButton = button("Undo", undo);
  const swap = () => {
    starter = 1 - starter;
    show(now, isOpen);
  };
  const swapButton = button("", swap, { class: "slight" });

  /**
   * @param {Standing} standing
   * @param {boolean} takesMoves
   */
  function show(standing, takesMoves) {
    [now, isOpen] = [standing, takesMoves];
    const mover = now.isBetweenGames ? starter : now.mover;
    const hasSides = now.scores.length > 1;
    const piece = `${game.dice === 1 ? "the" : first ? "second" : "first"} ${game.piece}`;
    update(scores, ...scoreCells(now, mover));
    update(event, describeLastMove(now, game));
    update(question, hasSides ? `${sideNames[mover]}: tap ${piece}` : `Tap ${piece}`);
    update(swapButton, starter ? "We start" : "They start");
    swapButton.hidden = !hasSides || !now.isBetweenGames || !isOpen;
    for (const face of faces) {
      face.setAttribute("aria-pressed", String(face.value === first));
      face.disabled = !isOpen;
    }
    holdButton.disabled = !isOpen || Boolean(first) || now.turn === 0;
    undoButton.disabled = !isOpen || !(first || now.last);
  }

  const element = html(
    "section",
    { class: "card pad" },
    scores,
    event,
    html("div", { class: "prompt" }, question, swapButton),
    html("div", { class: `positions ${game.piece === "pig" ? "" : "plain"}` }, ...faces),
    html("div", { class: "actions" }, undoButton, holdButton),
  );
  return { element, show };
}
