// How the teacher sets the pace: the stages of the dice lesson, and the rounds of a live game.
import { ask, button, html } from "../dom.js";
import { lookOf, looks } from "./live.js";
import { update } from "./steady.js";

/** @typedef {(method: string, part: string, body?: object) => unknown} Act on the class */

const stages = { collect: "1. Collect", guess: "2. Guess a rule", reveal: "3. Reveal" };

/** @param {Act} act */
export function paceControls(act) {
  const tabs = html("div", { class: "row pace" });
  const rounds = html("div", { class: "stack" });
  /** @type {import("./board.js").Lesson} */
  let lesson;
  /** @type {string[]} the parts of a draw that have been entered so far */
  let entered = [];

  /** @param {() => unknown} leave */
  async function leaveGame(leave) {
    const isUnderWay = lesson.live && !lesson.live.over && lesson.live.number > 1;
    if (!isUnderWay || (await ask("Leave this game unfinished?", "Leave it"))) {
      leave();
    }
  }

  /**
   * A second click of a double click would otherwise settle the next round unseen.
   * @param {string} label
   * @param {() => unknown} work
   * @param {import("../dom.js").Attributes} attributes
   */
  function once(label, work, attributes = {}) {
    const onclick = (/** @type {MouseEvent} */ event) => event.detail < 2 && work();
    return html("button", { type: "button", onclick, ...attributes }, label);
  }

  /** @param {string} [typed] */
  function draw(typed) {
    entered = [];
    return act("PUT", `/rounds/${lesson.live?.id}/draw`, { draw: typed });
  }

  /**
   * @param {number} index
   * @param {string} value
   */
  function enter(index, value) {
    entered[index] = value;
    if (lesson.live && lookOf(lesson.live).draws.every((_, i) => entered[i])) {
      draw(entered.join("+"));
    }
    show(lesson);
  }

  /** @param {import("./live.js").Round} round */
  function roundControls(round) {
    const { deal, draws } = lookOf(round);
    const { over, locked, asks, last } = round;
    /** @param {object} body */
    const change = (body) => act("PATCH", `/rounds/${lesson.live?.id}`, body);
    const end = async () => (await ask("End this game now?", "End it")) && change({ over: true });
    const again = () => act("POST", "/rounds", { game: lesson.live?.game });
    const rows = draws.map((values, i) =>
      html(
        "div",
        { class: "row", role: "group", "aria-label": draws.length > 1 ? `Die ${i + 1}` : "Drawn" },
        ...values.map((value) =>
          once(value, () => enter(i, value), {
            disabled: over,
            "aria-pressed": String(entered[i] === value),
          }),
        ),
      ),
    );
    return [
      html(
        "div",
        { class: "row" },
        once(over ? "Play again" : deal, over ? again : () => draw(), { class: "primary" }),
        once(locked ? "Allow calls" : "Stop the calls", () => change({ locked: !locked }), {
          disabled: over || !asks,
        }),
        once("Take back", () => act("DELETE", `/rounds/${lesson.live?.last?.id}/draw`), {
          disabled: !last,
        }),
        once("End the game", end, { disabled: over || !last }),
      ),
      html("p", { class: "muted small" }, "Or stop the calls, use your own, and enter what came:"),
      ...rows,
    ];
  }

  /** @param {import("./board.js").Lesson} news */
  function show(news) {
    lesson = news;
    const { live } = lesson;
    update(
      tabs,
      ...Object.entries(stages).map(([stage, label]) =>
        button(label, () => leaveGame(() => act("PATCH", "", { stage })), {
          "aria-pressed": String(!live && stage === lesson.stage),
        }),
      ),
      html("span", { class: "muted" }, "Live:"),
      ...Object.entries(looks).map(([game, { label }]) =>
        button(label, () => leaveGame(() => act("POST", "/rounds", { game })), {
          "aria-pressed": String(game === live?.game),
        }),
      ),
    );
    rounds.hidden = !live;
    update(rounds, ...(live ? roundControls(live) : []));
  }

  return { element: html("div", { class: "stack" }, tabs, rounds), show };
}
