// A game of any ruleset that the calculator knows. A move is chosen by the position it leaves.
import { html, row } from "../dom.js";
import { gameTab } from "../game.js";
import { onward } from "../place.js";
import { showCautions } from "../report.js";
import { paged } from "../table.js";
import { presentTurn, takingTurns } from "./turns.js";

/** @type {Record<string, string>} */
const sides = { left: "Left", right: "Right" };

/** @type {Record<string, string>} by the ruleset's name */
const howToPlay = {
  domineering: "Left lays dominoes upright, and Right lays them across.",
  cram: "Either player lays a domino, either way round.",
  clobber: "A stone takes a neighbour of the other colour. Left is x.",
  amazons:
    "An amazon moves as a chess queen, then shoots an arrow the same way, which blocks a square. Left is x.",
  nim: "Take any number from one heap.",
  kayles: "Knock down one pin, or two that stand together.",
  toppling: "Topple one of your own dominoes either way, and all beyond it fall. Left's are l.",
  backsliding_toads:
    "Toads are Left. Pieces may also slide backwards, so a game can go on for ever.",
};

/**
 * The rows of cells of a board or of heaps; undefined for any other position.
 * @param {string} position
 */
function cellsOf(position) {
  const board = position.match(/^\w+\((?:"[^"]*", *)*"([\w.#|]{1,100})"\)$/)?.[1];
  const heaps = position.match(/^(?:nim|kayles)\((\d(?:,\d)*)\)$/)?.[1];
  return board?.split("|") ?? heaps?.split(",").map((size) => "*".repeat(Number(size)));
}

/**
 * @param {string} position
 * @param {string} [earlier] cells that differ from this position's are marked
 */
function diagram(position, earlier = position) {
  const rows = cellsOf(position);
  if (!rows) {
    return html("code", {}, position);
  }
  const old = cellsOf(earlier) ?? rows;
  const lines = rows.map((cells, y) =>
    html(
      "span",
      {},
      ...[...cells].map((letter, x) =>
        html("span", {
          "data-cell": letter,
          class: old[y]?.length === cells.length && old[y]?.[x] !== letter && "changed",
        }),
      ),
    ),
  );
  return html("span", { class: "diagram", role: "img", "aria-label": position }, ...lines);
}

/**
 * @param {string | undefined} side the person's
 * @param {{ mover: string, winner?: string }} turn
 */
function headline(side, { mover, winner }) {
  if (winner) {
    return `${sides[mover]} cannot move, so ${side === winner ? "you win!" : `${sides[winner]} wins.`}`;
  }
  return side === mover ? `Your turn, as ${sides[mover]}.` : `${sides[mover]} is to move.`;
}

/**
 * @param {import("../api.js").View} view
 * @param {import("../game.js").Game} game
 */
function showGame(view, game) {
  const turn = presentTurn(view, game);
  const { position: start = "", side, hints, misere = "" } = game.form.values;
  // A board of a given size is drawn from its empty cells.
  const first = start.replace(
    /^(domineering|cram)\((\d)x(\d)\)$/,
    (_, name, rows, columns) =>
      `${name}("${Array(Number(rows)).fill(".".repeat(columns)).join("|")}")`,
  );
  const [before, now = first] = [first, first, ...turn.played].slice(-2);
  const options = paged(turn.options, (page) =>
    html(
      "div",
      { class: "row options", role: "group", "aria-label": "Your moves" },
      ...page.map((move) =>
        html(
          "button",
          { type: "button", class: hints && move.result, onclick: () => turn.play(move) },
          diagram(move.position, now),
          hints && html("small", {}, move.result),
        ),
      ),
    ),
  );
  return [
    html("p", { class: "answer two-lines" }, headline(side, turn)),
    html("div", { class: "position" }, diagram(now, before)),
    html(
      "p",
      { class: "note" },
      howToPlay[start.match(/^\w+/)?.[0] ?? ""],
      ` Whoever cannot move ${misere ? "wins" : "loses"}. Choose the position to leave.`,
    ),
    options,
    hints && html("p", { class: "hint" }, view.data.answer),
    ...showCautions(view),
    row(...turn.buttons, onward("Its value", "toads/calculator", { expression: now, misere })),
  ];
}

const turns = takingTurns("cgt moves", "position", sides, (view) => view.data.moves);

export const anyGameTab = gameTab("Play other games", {
  ...turns,
  fields: [
    {
      name: "position",
      label: "Position",
      kind: "code",
      value: "domineering(4x4)",
      hint: "Anything that the calculator reads, a sum included.",
      restarts: true,
    },
    ...turns.fields,
  ],
  action: "Play this position",
  examples: {
    Domineering: "domineering(4x4)",
    Nim: "nim(3,4,5)",
    Clobber: 'clobber("xox|oxo")',
    Amazons: 'amazons("x..|..o")',
    "Toppling dominoes": 'toppling("lrrlrl")',
    "Backsliding toads": 'backsliding_toads("TT..FF")',
  },
  show: showGame,
});
