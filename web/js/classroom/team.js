// A team's phone: tap how each pig landed. The server keeps the score.
import { request } from "../api.js";
import { button, card, html, scoreboard } from "../dom.js";
import { Form } from "../form.js";
import { Outbox } from "./outbox.js";
import { pigPicture, positionNames } from "./positions.js";

/**
 * @typedef {object} Team
 * @property {string} name
 * @property {string | null} rule
 * @property {number} score
 * @property {number} turn
 * @property {number} rolls
 * @property {string | null} move the id of its last move
 * @property {string | null} pig1
 * @property {string | null} pig2
 * @property {string | null} outcome
 * @property {number} points
 */

/** @param {Team} team */
function describeLastMove({ pig1, pig2, outcome, points }) {
  const pigs =
    pig1 === "touching"
      ? "Touching"
      : `${positionNames[pig1 ?? ""]} and ${positionNames[pig2 ?? ""]?.toLowerCase()}`;
  /** @type {Record<string, string>} */
  const words = {
    points: `${pigs}: +${points}`,
    bust: `${pigs}: Pig Out! Pass the pigs.`,
    reroll: `${pigs}: roll again.`,
    hold: `Banked ${points}. Pass the pigs.`,
    goal: `${pigs}: +${points}. You reached the goal! Roll to start a new game.`,
  };
  return words[outcome ?? ""] ?? "Roll both pigs, then tap each one.";
}

/**
 * @param {string} path
 * @param {string} key
 * @param {string | null} rule
 */
function ruleCard(path, key, rule) {
  const saved = html("p", { class: "muted", role: "status" });
  const hint =
    "Say when to stop, using turn, me, them and goal. For example: turn >= 20 + (them - me) / 8";
  const form = new Form(
    [{ name: "rule", label: "Our stopping rule", kind: "code", value: rule ?? "", max: 200, hint }],
    "Enter it in the round-robin",
    async (body) => {
      saved.textContent = "";
      await request("PUT", `${path}/rule`, { key, body });
      saved.textContent = "Entered. The results are on your teacher's screen.";
    },
  );
  return card(form.element, saved);
}

/**
 * @param {string} path
 * @param {string} key
 * @param {Team} team as the server last described it
 * @param {AbortSignal} left
 */
export function teamScreen(path, key, team, left) {
  /** @type {string | undefined} */
  let firstPig;
  const scores = html("div");
  const event = html("p", { class: "event", role: "status" });
  const trouble = html("p", { class: "error", role: "alert" });
  const question = html("h2");
  const outbox = new Outbox(path, key, left, (news, refusal) => {
    team = news ?? team;
    const advice = refusal?.isPassing
      ? ". Keep playing: your moves are kept here and will be sent."
      : "";
    trouble.textContent = refusal ? refusal.message + advice : "";
    show();
  });

  /** @param {string} position */
  function tap(position) {
    if (position === "touching" || firstPig) {
      outbox.move({ pig1: position === "touching" ? position : firstPig, pig2: position });
      firstPig = undefined;
    } else {
      firstPig = position;
    }
    show();
  }

  function hold() {
    outbox.move({ hold: true });
    show();
  }

  /** The id of the move that Undo would take back, if that is known yet. */
  function lastMove() {
    const waiting = outbox.waiting;
    const undone = waiting
      .filter((letter) => letter.method === "DELETE")
      .map((letter) => letter.id);
    const made = [team.move, ...waiting.map((letter) => letter.id)];
    return made.filter((id) => id && !undone.includes(id)).at(-1);
  }

  function undo() {
    const move = lastMove();
    if (!firstPig && move) {
      outbox.undo(move);
    }
    firstPig = undefined;
    show();
  }

  const positions = Object.entries(positionNames).map(([position, name]) =>
    html(
      "button",
      { type: "button", value: position, onclick: () => tap(position) },
      pigPicture(position),
      name,
    ),
  );
  const holdButton = button("Hold", hold, { class: "primary" });
  const undoButton = button("Undo", undo);

  function show() {
    const waiting = outbox.waiting.length;
    scores.replaceChildren(
      scoreboard({ Score: team.score, "This turn": team.turn, Rolls: team.rolls }),
    );
    scores.setAttribute("aria-busy", String(waiting > 0));
    event.textContent = waiting > 1 ? `${waiting} moves to send` : describeLastMove(team);
    question.textContent = firstPig ? "And the second pig?" : "How did the first pig land?";
    for (const position of positions) {
      position.setAttribute("aria-pressed", String(position.value === firstPig));
    }
    holdButton.disabled = Boolean(firstPig) || (team.turn === 0 && waiting === 0);
    undoButton.disabled = !firstPig && !lastMove();
  }

  show();
  outbox.send();
  return html(
    "div",
    { class: "phone stack" },
    html("h1", {}, team.name),
    card(
      scores,
      event,
      trouble,
      question,
      html("div", { class: "positions" }, ...positions),
      html("div", { class: "actions" }, undoButton, holdButton),
    ),
    ruleCard(path, key, team.rule),
  );
}
