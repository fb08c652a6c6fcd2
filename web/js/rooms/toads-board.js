// A game of Toads and Frogs. The state is the first board and each board since.
import { button, glide, html, row, svg } from "../dom.js";
import { gameTab } from "../game.js";
import { onward } from "../place.js";
import { showCautions } from "../report.js";

/** @typedef {import("../form.js").Values} Values */
/** @typedef {{ side: string, from: number, board: string, wins: boolean, value?: string }} Move */

/** @type {Values} */
const species = { T: "toad", F: "frog" };

/** @param {string} side */
const other = (side) => (side === "toads" ? "frogs" : "toads");

/** @param {Values} values */
const boardsOf = ({ played = "" }) => played.split(" ").filter(Boolean);

/**
 * @param {Values} values
 * @param {number} moveCount
 */
function moverAfter({ first = "toads" }, moveCount) {
  return moveCount % 2 === 0 ? first : other(first);
}

/**
 * @param {Values} values
 * @param {string} side
 */
function isComputer(values, side) {
  return values.side !== "both" && values.side !== side;
}

/**
 * Solves the board, and lets the computer reply if it is its turn.
 * @type {import("../panel.js").Solver}
 */
async function solveAndReply(given, run, values) {
  const boards = boardsOf(values);
  const solve = () => run("toads solve", { ...given, board: boards.at(-1) ?? given.board });
  let view = await solve();
  const mover = moverAfter(values, boards.length);
  const moves = /** @type {Move[]} */ (view.data.moves ?? []).filter(({ side }) => side === mover);
  const reply = moves.find(({ wins }) => wins) ?? moves[boards.length % moves.length];
  const before = view.data.board;
  if (reply && isComputer(values, mover)) {
    boards.push(reply.board);
    view = await solve();
  }
  const toMove = moverAfter(values, boards.length);
  const options = /** @type {Move[]} */ (view.data.moves ?? []).filter(
    ({ side }) => side === toMove,
  );
  const hasPersonMoved = boards.length > Number(isComputer(values, moverAfter(values, 0)));
  return {
    ...view,
    data: { ...view.data, boards, before, mover: toMove, options, hasPersonMoved },
  };
}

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
  const verdict = move && withHints ? (move.wins ? "wins" : "loses") : undefined;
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
 * @param {Values} values
 * @param {string} mover
 * @param {boolean} isStuck
 */
function headline(values, mover, isStuck) {
  if (!isStuck) {
    return values.side === "both"
      ? `The ${mover} are to move.`
      : `Your turn: move a ${mover.slice(0, -1)}.`;
  }
  const winner = values.misere ? mover : other(mover);
  const result = values.side === winner ? "you win!" : `the ${winner} win.`;
  return `The ${mover} cannot move, so ${result}`;
}

/**
 * @param {import("../api.js").View} view
 * @param {import("../game.js").Game} game
 */
function showBoard(view, game) {
  const { boards, before, mover } =
    /** @type {{ boards: string[], before: string, mover: string }} */ (view.data);
  const options = /** @type {Move[]} */ (view.data.options);
  const now = String(view.data.board);
  game.amend({ played: boards.join(" ") });
  const values = game.form.values;
  /** @param {Move} move */
  const play = (move) => game.move({ played: [...boards, move.board].join(" ") });
  const squares = [...now].map((letter, i) =>
    square(
      letter,
      i + 1,
      options.find(({ from }) => from === i + 1),
      Boolean(values.hints),
      play,
    ),
  );
  const board = html("ol", { class: "board", "aria-label": "Squares", tabindex: 0 }, ...squares);
  const previous = game.previous?.data;
  if (previous && previous.boards.length < boards.length) {
    queueMicrotask(() => {
      animate(board, previous.board, before, 0);
      animate(board, before, now, 420);
    });
  }
  // Back to the last board on which a person was to move.
  const back = boards.length - (isComputer(values, moverAfter(values, boards.length + 1)) ? 2 : 1);
  const reply = moveBetween(before, now);
  return [
    html("p", { class: "answer two-lines" }, headline(values, mover, options.length === 0)),
    board,
    row(
      button("Undo", () => game.move({ played: boards.slice(0, back).join(" ") }), {
        disabled: back < 0,
      }),
      button("New game", () => game.newGame(), { class: options.length === 0 && "primary" }),
      onward("Who should win?", "toads/solve", {
        board: now,
        ...(values.misere && { misere: "on" }),
      }),
    ),
    reply &&
      html(
        "p",
        { role: "status" },
        `The ${other(mover)} moved from ${reply.from + 1} to ${reply.to + 1}.`,
      ),
    values.hints && html("p", { class: "hint" }, view.data.answer),
    ...showCautions(view),
    html(
      "p",
      { class: "note" },
      "Toads (blue) go right and frogs (orange) go left: a step into a blank, or a jump over one opponent. ",
      `Whoever cannot move ${values.misere ? "wins" : "loses"}.`,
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

export const boardTab = gameTab("Play", {
  command: "toads solve",
  fields: [
    { ...boardField, restarts: true },
    {
      name: "side",
      label: "You play",
      kind: "choice",
      value: "toads",
      choices: { toads: "The toads", frogs: "The frogs", both: "Both sides" },
      local: true,
      restarts: true,
      half: true,
    },
    {
      name: "first",
      label: "First move",
      kind: "choice",
      value: "toads",
      choices: { toads: "Toads", frogs: "Frogs" },
      local: true,
      restarts: true,
      half: true,
    },
    { name: "hints", label: "Hints", kind: "check", local: true },
    { name: "played", local: true },
  ],
  action: "Play this board",
  examples: boardExamples,
  fresh: { played: "" },
  isOver: (view) => view.data.options.length === 0,
  hasBegun: (view) => view.data.hasPersonMoved,
  solve: solveAndReply,
  show: showBoard,
});
