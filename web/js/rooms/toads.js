// A Toads and Frogs board to play on, and the calculator of game values.
import { button, html } from "../dom.js";
import { panelTab } from "../panel.js";
import { showAnswer, showItems } from "../report.js";

/** @typedef {{ from: number, to: number, board: string, wins: boolean, value?: string }} Move */

/** @type {Record<string, { name: string, face: string }>} */
const pieces = { T: { name: "toad", face: "T▸" }, F: { name: "frog", face: "◂F" } };

/**
 * One square. A piece that can move is a button, with what the move leads to under it.
 * @param {string} letter
 * @param {number} place from 1
 * @param {Move | undefined} move
 * @param {(board: string) => unknown} play
 */
function square(letter, place, move, play) {
  const piece = pieces[letter];
  const verdict = move && (move.wins ? "wins" : "loses");
  return html(
    "li",
    { class: verdict },
    piece
      ? button(piece.face, () => move && play(move.board), {
          class: piece.name,
          disabled: !move,
          "aria-label": `${piece.name} on ${place}: ${move ? `its move ${verdict}` : "stuck"}`,
        })
      : html("div", { class: "blank" }),
    html("span", { class: "verdict" }, verdict),
    html("span", { class: "muted", title: move?.value }, move?.value),
  );
}

/**
 * @param {import("../api.js").View} view
 * @param {import("../panel.js").Panel} panel
 */
function showBoard(view, panel) {
  /** @type {Move[]} */
  const moves = view.data.moves ?? [];
  const squares = [...String(view.data.board)].map((letter, index) =>
    square(
      letter,
      index + 1,
      moves.find((move) => move.from === index + 1),
      (board) => panel.move({ board }),
    ),
  );
  return [
    showAnswer(view),
    html("ol", { class: "board", "aria-label": "Squares" }, ...squares),
    html(
      "p",
      { class: "note" },
      "Press a piece to move it, and Back to undo. Under it: whether that move wins for its side, and the value it leaves.",
    ),
    showItems(
      view.items.filter(
        (item) => item.kind !== "listing" && item.key !== "board" && item.key !== "tree",
      ),
    ),
  ];
}

export const tabs = {
  board: panelTab("Board", {
    command: "toads solve",
    fields: [
      {
        name: "board",
        label: "Board",
        kind: "code",
        value: "TT.TF.FF",
        hint: "T is a toad, F a frog, and a dot is a blank.",
      },
    ],
    action: "Solve",
    examples: { "A star": "TT..FF", "Frogs win": "TT.TF.F.F", "A long one": "T^4 B^3 F^4" },
    show: showBoard,
  }),
  calculator: panelTab("Calculator", {
    command: "cgt eval",
    fields: [
      {
        name: "expression",
        label: "Game",
        kind: "code",
        value: "{4|{1|-2}} + *",
        hint: "Numbers, *2, ^, +-1, {2||1|0}, and sums of positions.",
      },
    ],
    action: "Evaluate",
    examples: {
      Domineering: "domineering(3x4)",
      "A sum": 'toads("TTT..FF") + hackenbush("RBB") + nim(1,2)',
      Cooling: "cool({5|{2|-3}}, 1)",
      Comparing: "compare(^ + ^, *)",
    },
  }),
  census: panelTab("Census", {
    command: "toads census",
    fields: [{ name: "length", label: "Boards up to this length", kind: "number", value: "14" }],
    action: "Count",
  }),
};
