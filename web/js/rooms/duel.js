// Games of Pigs: against a strategy, with rolls from the seed in the URL; or with real pigs.
import { pigPicture, positionNames } from "../classroom/positions.js";
import { button, fold, html, isCalm, redraw, row, scoreboard } from "../dom.js";
import { gameTab } from "../game.js";
import { onward } from "../place.js";
import { percent, showAnswer, showCautions, showItems } from "../report.js";
import { saveCsv } from "../table.js";
import { isPigs } from "../tally.js";
import { withTally } from "./pigs-shared.js";

/** @typedef {import("../api.js").View} View */
/** @typedef {import("../game.js").Game} Game */
/** @typedef {{ seat: number, faces: string[], text: string, turn: number, score: number }} Happening */
/** @typedef {{ seat: number, player: string, me: number, them: number, turn: number, action: string, best: string, cost: number }} Decision */

/**
 * @typedef {object} Duel
 * @property {boolean} over
 * @property {boolean} may_hold
 * @property {number | null} mover
 * @property {number | null} winner
 * @property {number} turn
 * @property {string} action the better choice
 * @property {number | null} win_if_roll
 * @property {number | null} win_if_hold
 * @property {{ name: string, score: number, is_person: boolean }[]} players
 * @property {Happening[]} events
 * @property {Decision[]} [decisions]
 */

const millisecondsToWatchARoll = 750;

/** @param {Duel} duel */
function advice({ may_hold, action, win_if_roll, win_if_hold }) {
  if (!may_hold) {
    return "A turn begins with a roll.";
  }
  return win_if_roll === null || win_if_hold === null
    ? `Against the leader, best to ${action}.`
    : `Best to ${action}: rolling wins ${percent(win_if_roll)}, holding ${percent(win_if_hold)}.`;
}

/** @param {string} face */
function facePicture(face) {
  return face in positionNames ? pigPicture(face) : html("span", { class: "die-face" }, face);
}

/**
 * The mistakes of the people who played, worst first. The rest is folded away.
 * @param {View} view
 */
function review(view) {
  const { decisions, players } = /** @type {Duel} */ (view.data);
  if (!decisions) {
    return undefined;
  }
  const own = decisions.filter(({ seat }) => players[seat]?.is_person);
  const mistakes = own.filter(({ cost }) => cost > 0).sort((a, b) => b.cost - a.cost);
  const lines = mistakes.map(({ player, me, them, turn, action, best, cost }) =>
    html(
      "li",
      {},
      html("b", {}, `${player} ${action === "hold" ? "held" : "rolled"} with ${turn} in hand`),
      `, at ${me} to ${them}. Better to ${best}, which wins ${(100 * cost).toPrecision(2)} more games in every 100.`,
    ),
  );
  const tally = `${mistakes.length || "No"} mistake${mistakes.length === 1 ? "" : "s"}`;
  return html(
    "div",
    { class: "stack review" },
    html("h2", {}, `${tally} in ${own.length} choice${own.length === 1 ? "" : "s"}`),
    lines.length > 0 && html("ol", {}, ...lines),
    fold("Every choice and roll", showItems(view.items.filter(({ kind }) => kind === "table"))),
  );
}

/**
 * @param {View} view
 * @param {HTMLElement} table
 */
function besideChances(view, table) {
  const chances = view.items.filter((item) => item.key === "chances");
  return [
    html("div", { class: "columns" }, table, view.data.events.length > 0 && showItems(chances)),
    ...showCautions(view),
    view.data.over && review(view),
  ];
}

/**
 * The scores, whose turn it is and the pigs, as they were after some of the events.
 * @param {Duel} duel
 * @param {number} count of the events
 * @param {string[]} idle the faces to show before any roll
 */
function moment(duel, count, idle) {
  const past = duel.events.slice(0, count);
  const last = past.at(-1);
  const isPresent = count === duel.events.length;
  /** @param {number} seat */
  const score = (seat) => past.filter((event) => event.seat === seat).at(-1)?.score ?? 0;
  const scores = scoreboard({ You: score(0), "In hand": last?.turn ?? 0, Opponent: score(1) });
  const mover = isPresent ? (duel.mover ?? duel.winner) : last?.seat;
  scores.children[mover === 0 ? 0 : 2]?.classList.add("to-play");
  const state = duel.over ? ["You won!", "Your opponent won."] : ["Your turn.", ""];
  const faces = past.filter((event) => event.faces.length > 0).at(-1)?.faces ?? idle;
  return [
    html(
      "p",
      { class: "answer" },
      (isPresent ? state : ["Your turn.", "Your opponent's turn…"])[mover ?? 0],
    ),
    scores,
    html(
      "div",
      { class: `landed ${last?.faces.length ? "tumbling" : ""}` },
      ...faces.map(facePicture),
    ),
    html(
      "p",
      { class: "last-event" },
      last?.text ?? "Roll as often as you dare, then hold to bank it.",
    ),
  ];
}

/**
 * @param {View} view
 * @param {Game} game
 */
function showDuel(view, game) {
  const duel = /** @type {Duel} */ (view.data);
  const { events = "", advice: wantsAdvice } = game.form.values;
  const total = duel.events.length;
  const seen = game.previous?.data.events.length ?? total;
  const idle = isPigs(game.form.values) ? ["trotter", "trotter"] : ["?"];
  const stage = html("div", { class: "stack duel" });
  const outcome = html("div", { class: "stack" });
  /** @param {string} choice */
  const choose = (choice) => !outcome.hidden && game.move({ events: `${events} ${choice}`.trim() });
  const actions = html(
    "div",
    { class: "actions" },
    button("Roll", () => choose("roll"), { class: "primary", disabled: duel.over }),
    button("Hold", () => choose("hold"), { disabled: !duel.may_hold }),
  );
  // The opponent's turn is played out roll by roll.
  /** @param {number} count */
  const watch = (count) => {
    redraw(stage, ...moment(duel, count, idle));
    outcome.hidden = count < total;
    for (const control of actions.children) {
      control.ariaDisabled = String(count < total);
    }
    game.output.classList.toggle("is-watching", count < total);
    if (count < total) {
      setTimeout(() => stage.isConnected && watch(count + 1), millisecondsToWatchARoll);
    }
  };
  watch(isCalm() || seen >= total ? total : seen + 1);
  // The person's last move, and all that followed from it.
  const latest = duel.events.slice(Math.max(0, duel.events.map(({ seat }) => seat).lastIndexOf(0)));
  redraw(
    outcome,
    wantsAdvice && !duel.over && html("p", { class: "hint" }, advice(duel)),
    latest.length > 1 &&
      html("ol", { class: "happenings" }, ...latest.map(({ text }) => html("li", {}, text))),
  );
  const again = row(button("New game", () => game.newGame(), { class: duel.over && "primary" }));
  return besideChances(view, html("div", { class: "stack" }, stage, actions, again, outcome));
}

export const duelTab = gameTab(
  "Play",
  withTally(
    /** @type {import("../game.js").GamePlan} */ ({
      command: "pigs replay",
      fields: [
        {
          name: "player",
          label: "Opponent",
          kind: "choice",
          value: "optimal",
          choices: {
            optimal: "The optimal strategy",
            "hold:20": "Stops at 20",
            "rolls:3": "Rolls three times",
            "keep-pace": "Keeps pace with you",
          },
          restarts: true,
        },
        { name: "advice", label: "Advice", kind: "check", local: true },
        { name: "seed", kind: "seed", value: "2" },
        { name: "events" },
      ],
      fresh: { events: "" },
      isOver: (view) => view.data.over,
      prepare: (given) => ({ ...given, player: ["You", given.player] }),
      show: showDuel,
    }),
    { restarts: true },
  ),
);

/**
 * A button for each way to land. A roll is sent when each pig or die has had its tap.
 * @param {Game} game
 * @param {(event: string) => unknown} record
 */
function facePad(game, record) {
  const values = game.form.values;
  const faces = isPigs(values)
    ? positionNames
    : Object.fromEntries([..."123456"].map((n) => [n, n]));
  const pieces = values.rules === "pig" ? 1 : 2;
  const prompt = html("p", { class: "last-event", role: "status" }, "Tap how each one landed.");
  /** @type {string[]} */
  let tapped = [];
  /** @param {string} face */
  const tap = (face) => {
    tapped = face === "touching" ? [face] : [...tapped, face];
    prompt.textContent = `${faces[face]}, and the other?`;
    if (face === "touching" || tapped.length === pieces) {
      prompt.textContent = "Tap how each one landed.";
      record(tapped.splice(0).join("+"));
    }
  };
  const buttons = Object.entries(faces).map(([face, name]) =>
    html(
      "button",
      { type: "button", onclick: () => tap(face) },
      isPigs(values) && pigPicture(face),
      name,
    ),
  );
  return html("div", { class: "stack pad" }, prompt, html("div", { class: "faces" }, ...buttons));
}

/** @type {WeakMap<Game, { rules?: string, pad: HTMLElement }>} kept, so that no tap is lost */
const pads = new WeakMap();

/**
 * @param {View} view
 * @param {Game} game
 */
function showScorer(view, game) {
  const duel = /** @type {Duel} */ (view.data);
  const { rules = "", advice: wantsAdvice } = game.form.values;
  /** @param {(events: string[]) => string[]} change */
  const edited =
    (change) =>
    (/** @type {Record<string, string>} */ { events = "" }) => ({
      events: change(events.split(" ").filter(Boolean)).join(" "),
    });
  /** @param {string} event */
  const record = (event) => game.enqueue(edited((events) => [...events, event]));
  if (pads.get(game)?.rules !== rules) {
    pads.set(game, { rules, pad: facePad(game, record) });
  }
  const scores = html(
    "dl",
    { class: "scores seats" },
    ...duel.players.map(({ name, score }, seat) =>
      html(
        "div",
        { class: seat === (duel.mover ?? duel.winner) && "to-play" },
        html("dt", {}, name),
        html("dd", {}, score),
      ),
    ),
  );
  const rolls = duel.events.filter(({ faces }) => faces.length > 0).map(({ faces }) => faces);
  const log = [
    (rolls[0] ?? []).map((_, i) => `${isPigs({ rules }) ? "pig" : "die"}${i + 1}`),
    ...rolls,
  ];
  const text = log.map((cells) => cells.join(",")).join("\n");
  const mover = duel.players[duel.mover ?? -1]?.name;
  const table = html(
    "div",
    { class: "stack" },
    duel.over
      ? showAnswer({ ...view, items: [] })
      : html("p", { class: "answer one-line" }, `${duel.turn} in hand for ${mover}`),
    scores,
    !duel.over && pads.get(game)?.pad,
    html(
      "div",
      { class: "actions" },
      button("Hold", () => game.move(edited((events) => [...events, "hold"])), {
        class: "primary",
        disabled: !duel.may_hold,
      }),
      button("Undo", () => game.move(edited((events) => events.slice(0, -1))), {
        disabled: duel.events.length === 0,
      }),
    ),
    html("p", { class: "last-event" }, duel.events.at(-1)?.text),
    wantsAdvice && !duel.over && html("p", { class: "hint" }, advice(duel)),
    row(
      button("New game", () => game.newGame()),
      rolls.length > 0 && button("Download the rolls", () => saveCsv("rolls", log)),
      rolls.length > 0 &&
        onward("Use them as my tally", "pigs/tally", { source: "text", text, rules }),
    ),
  );
  return besideChances(view, table);
}

export const scorerTab = gameTab(
  "Keep score",
  withTally(
    /** @type {import("../game.js").GamePlan} */ ({
      command: "pigs replay",
      fields: [
        {
          name: "player",
          label: "Players, one a line",
          kind: "list",
          rows: 3,
          value: "Red\nBlue",
          hint: "Names; or a strategy such as optimal, for which you roll too.",
          restarts: true,
        },
        { name: "advice", label: "Advice", kind: "check", local: true },
        { name: "events" },
      ],
      action: "Start",
      fresh: { events: "" },
      isOver: (view) => view.data.over,
      show: showScorer,
    }),
    { restarts: true },
  ),
);
