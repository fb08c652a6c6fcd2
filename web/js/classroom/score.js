// The score after a list of moves, so that a phone with no signal still keeps it.
// What each roll does comes from the server, which keeps the same score for the class.

/**
 * @typedef {object} Face
 * @property {string} name
 * @property {string} title
 * @property {boolean} together every die shows it, or none does
 * @property {Record<string, number | "bust" | "lose_everything" | "reroll">} with each other face
 */

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {string} piece
 * @property {string} pieces
 * @property {string} bust
 * @property {number} dice
 * @property {number} goal
 * @property {Face[]} faces
 */

/** @typedef {{ id: string, pig1?: string, pig2?: string, hold?: boolean, starts?: string, side?: string }} Move */

/**
 * @typedef {object} Standing
 * @property {number[]} scores of Us, then Them; the final ones until the next game's first roll
 * @property {number} mover
 * @property {number} turn
 * @property {number} rolls
 * @property {boolean} isBetweenGames
 * @property {{ id: string, scores: number[] }[]} results each with the move that won it
 * @property {{ move: Move, side: number, outcome: string, points: number }} [last]
 */

/**
 * @param {Standing} now
 * @param {Move} move
 * @param {Game} game
 */
function apply(now, move, game) {
  if (now.isBetweenGames) {
    now.scores.fill(0);
    now.mover = Number((move.side ?? move.starts) === "them") % now.scores.length;
  }
  const side = now.mover;
  const banked = now.scores[side] ?? 0;
  const first = game.faces.find((face) => face.name === move.pig1);
  const effect = first?.with[move.pig2 ?? first.name] ?? "hold";
  const points = typeof effect === "number" ? effect : effect === "hold" ? now.turn : 0;
  let outcome = typeof effect === "number" ? "points" : effect;
  now.rolls += Number(effect !== "hold");
  now.turn += outcome === "points" ? points : 0;
  now.isBetweenGames = banked + now.turn >= game.goal;
  if (now.isBetweenGames || outcome === "hold") {
    now.scores[side] = banked + now.turn;
  } else if (outcome === "lose_everything") {
    now.scores[side] = 0;
  }
  if (now.isBetweenGames) {
    outcome = "goal";
    now.results.push({ id: move.id, scores: [...now.scores] });
  }
  if (outcome !== "points" && outcome !== "reroll") {
    now.turn = 0;
    now.mover = (side + 1) % now.scores.length;
  }
  now.last = { move, side, outcome, points };
}

/**
 * @param {Move[]} moves
 * @param {Game} game
 * @param {number} sides
 */
export function standingAfter(moves, game, sides) {
  const scores = Array(sides).fill(0);
  /** @type {Standing} */
  const now = { scores, mover: 0, turn: 0, rolls: 0, isBetweenGames: true, results: [] };
  moves.forEach((move) => apply(now, move, game));
  return now;
}
