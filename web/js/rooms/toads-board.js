// A game of Toads and Frogs.
import { glide, html, row, svg } from "../dom.js";
import { gameTab } from "../game.js";
import { onward } from "../place.js";
import { showCautions } from "../report.js";
import { presentTurn, takingTurns } from "./turns.js";

/** @typedef {import("./turns.js").Move} Move */

/** @type {Record<string, string>} */
const species = { T: "toad", F: "frog" };

/** A toad faces right. The style sheet turns a frog round. */
function creature() {
  return svg(
    "svg",
    { viewBox: "0 0 40 40", "aria-hidden": "true" },
    svg("path", {
      d: "M4 33Q2 17 18 14Q20 7 26 8Q31 8 31 13Q38 16 37 20Q35 25 29 26L31 31H35V34H27L24 28L20 31H24V34H7Z",
    }),
    svg("circle", { class: "eye", cx: 26, cy: 13, r: 3 }),
    svg("circle", { class: "pupil", cx: 27, cy: 13, r: 1.4 }),
    svg("path", { class: "crease", d: "M36 20H28M9 25Q17 19 19 27L14 31" }),
  );
}

/**
 * One square. A piece is a button; with hints, what its move leads to is under it.
 * @param {string} letter
 * @param {number} place from 1
 * @param {Move | undefined} move
 * @param {boolean} withHints
 * @param {(move: Move) => unknown} play
 */
function square(letter, place, move, withHints, play) {
  const name = species[letter];
  const verdict = withHints ? move?.result : undefined;
  const piece = html(
    "button",
    {
      type: "button",
      class: name,
      disabled: !move,
      "aria-label": `${name} on ${place}${verdict ? `: its move ${verdict}` : ""}`,
      onclick: () => move && play(move),
    },
    creature(),
  );
  return html(
    "li",
    { class: verdict },
    html("div", { class: "square" }, name && piece),
    html("span", { class: "verdict" }, verdict ?? place),
  );
}

/**
 * The squares, from 0, of the one move that leads from a board to another.
 * @param {string} before
 * @param {string} after
 */
function moveBetween(before, after) {
  const changed = [...after].flatMap((letter, i) => (letter === before[i] ? [] : [i]));
  const from = changed.find((i) => after[i] === ".");
  const to = changed.find((i) => before[i] === ".");
  return changed.length === 2 && from !== undefined && to !== undefined ? { from, to } : undefined;
}

/**
 * Slides the piece that differs between two boards.
 * @param {HTMLElement} board
 * @param {string} before
 * @param {string} after
 * @param {number} delay
 */
function animate(board, before, after, delay) {
  const { from = -1, to = -1 } = moveBetween(before, after) ?? {};
  const piece = board.children[to]?.querySelector("button");
  const start = board.children[from]?.getBoundingClientRect();
  if (piece && start) {
    glide(piece, start, { delay, hop: start.width * (Math.abs(to - from) > 1 ? 0.7 : 0.15) });
  }
}

/**
 * @param {string | undefined} side the person's
 * @param {{ mover: string, winner?: string }} turn
 */
function headline(side, { mover, winner }) {
  if (winner) {
    return `The ${mover} cannot move, so ${side === winner ? "you win!" : `the ${winner} win.`}`;
  }
  return side === mover ? `Your turn: move a ${mover.slice(0, -1)}.` : `The ${mover} are to move.`;
}

/**
 * @param {import("../api.js").View} view
 * @param {import("../game.js").Game} game
 */
function showBoard(view, game) {
  const turn = presentTurn(view, game);
  const { side, hints, misere = "" } = game.form.values;
  const now = String(view.data.board);
  const before = turn.beforeReply?.data.board ?? now;
  const squares = [...now].map((letter, i) =>
    square(
      letter,
      i + 1,
      turn.options.find(({ from }) => from === i + 1),
      Boolean(hints),
      turn.play,
    ),
  );
  const board = html("ol", { class: "board", "aria-label": "Squares" }, ...squares);
  board.style.setProperty("--squares", String(squares.length));
  const previous = game.previous?.data;
  if (previous && previous.turn.played.length < turn.played.length) {
    queueMicrotask(() => {
      animate(board, previous.board, before, 0);
      animate(board, before, now, 420);
    });
  }
  const reply = moveBetween(before, now);
  return [
    html("p", { class: "answer two-lines" }, headline(side, turn)),
    board,
    row(...turn.buttons, onward("Who should win?", "toads/solve", { board: now, misere })),
    reply &&
      html(
        "p",
        { role: "status" },
        `The ${turn.waiter} moved from ${reply.from + 1} to ${reply.to + 1}.`,
      ),
    hints && html("p", { class: "hint" }, view.data.answer),
    ...showCautions(view),
    html(
      "p",
      { class: "note" },
      "Toads (blue) go right and frogs (orange) go left: a step into a blank, or a jump over one opponent. ",
      `Whoever cannot move ${misere ? "wins" : "loses"}.`,
    ),
  ];
}

/** @type {import("../form.js").Field} */
export const boardField = {
  name: "board",
  label: "Board",
  kind: "code",
  value: "TT.TF.FF",
  hint: "T is a toad, F a frog, and a dot is a blank. T^3 is TTT.",
};

export const boardExamples = {
  "A star": "TT..FF",
  "Frogs win": "TT.TF.F.F",
  "A long one": "T^4 B^3 F^4",
};

const turns = takingTurns("toads solve", "board", { toads: "Toads", frogs: "Frogs" }, (view) =>
  view.data.moves.map((/** @type {Move & { wins: boolean, board: string }} */ move) => ({
    ...move,
    result: move.wins ? "wins" : "loses",
    position: move.board,
  })),
);

export const boardTab = gameTab("Play", {
  ...turns,
  fields: [{ ...boardField, restarts: true }, ...turns.fields],
  action: "Play this board",
  examples: boardExamples,
  show: showBoard,
});
