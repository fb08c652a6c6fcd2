// Two sides that take turns, either of which may be the computer's. The field `played` holds
// each position since the first, so its length tells whose turn it is.
import { button } from "../dom.js";

/** @typedef {import("../form.js").Values} Values */
/** @typedef {import("../api.js").View} View */
/** @typedef {{ side: string, result: string, position: string, from?: number }} Move */

/**
 * @typedef {object} Turn
 * @property {string[]} played
 * @property {string} mover
 * @property {string} waiter the other side
 * @property {Move[]} options the mover's
 * @property {View} [beforeReply] if the computer has just moved
 * @property {number} undoneTo how many moves there were before the person's last; below 0 if none
 */

/**
 * The parts of a game's plan that take the turns. The view's data gains `turn`.
 * @param {string} command which solves one position
 * @param {string} start the name of the field that holds the first position
 * @param {Values} sides the label of each
 * @param {(view: View) => Move[]} movesOf
 */
export function takingTurns(command, start, sides, movesOf) {
  const [left = "", right = ""] = Object.keys(sides);
  /** @param {string} side */
  const other = (side) => (side === left ? right : left);

  /** @type {import("../panel.js").Solver} */
  async function solve(given, run, { played: record = "", first = left, side }) {
    const played = record.split("\n").filter(Boolean);
    const mover = () => (played.length % 2 === 0 ? first : other(first));
    const look = () => run(command, { ...given, [start]: played.at(-1) ?? given[start] });
    /** @param {View} view */
    const optionsIn = (view) => movesOf(view).filter((move) => move.side === mover());
    let view = await look();
    const moves = side === other(mover()) ? optionsIn(view) : [];
    const reply =
      moves.find(({ result }) => result === "wins") ??
      moves.find(({ result }) => result === "draws") ??
      moves[played.length % moves.length];
    const beforeReply = reply && view;
    if (reply) {
      played.push(reply.position);
      view = await look();
    }
    /** @type {Turn} */
    const turn = {
      played,
      mover: mover(),
      waiter: other(mover()),
      options: optionsIn(view),
      beforeReply,
      undoneTo: played.length - (side === mover() ? 2 : 1),
    };
    return { ...view, data: { ...view.data, turn } };
  }

  const choice = /** @type {const} */ ({
    kind: "choice",
    value: left,
    local: true,
    restarts: true,
    half: true,
  });
  /** @type {import("../form.js").Field[]} */
  const fields = [
    { ...choice, name: "side", label: "You play", choices: { ...sides, both: "Both" } },
    { ...choice, name: "first", label: "First move", choices: sides },
    { name: "hints", label: "Hints", kind: "check", local: true },
    { ...misere, restarts: true },
    { name: "played", local: true },
  ];
  return {
    command,
    fields,
    solve,
    fresh: { played: "" },
    isOver: (/** @type {View} */ view) => view.data.turn.options.length === 0,
    hasBegun: (/** @type {View} */ view) => view.data.turn.undoneTo >= 0,
  };
}

/** @type {import("../form.js").Field} */
export const misere = { name: "misere", label: "Misère: whoever cannot move wins", kind: "check" };

/**
 * Records the computer's reply, and gives what a board needs to go on.
 * @param {View} view
 * @param {import("../game.js").Game} game
 */
export function presentTurn(view, game) {
  const turn = /** @type {Turn} */ (view.data.turn);
  const { played, options, undoneTo, mover, waiter } = turn;
  game.amend({ played: played.join("\n") });
  /** @param {string[]} positions */
  const goTo = (positions) => game.move({ played: positions.join("\n") });
  return {
    ...turn,
    winner: options.length > 0 ? undefined : game.form.values.misere ? mover : waiter,
    play: (/** @type {Move} */ move) => goTo([...played, move.position]),
    buttons: [
      button("Undo", () => goTo(played.slice(0, undoneTo)), { disabled: undoneTo < 0 }),
      button("New game", () => game.newGame(), { class: options.length === 0 && "primary" }),
    ],
  };
}
