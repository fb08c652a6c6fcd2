// The table of a dice game in play: the scores, the dice, and a control for each legal move.
import { button, fold, html, redraw, row, scoreboard } from "../dom.js";
import { showAnswer, showCautions, showItems, without } from "../report.js";

/** @typedef {import("../api.js").View} View */
/** @typedef {import("../game.js").Game} Game */
/** @typedef {{ move: string, action: string, what: number, points: number | null }} Choice */
/** @typedef {(move: string) => unknown} Play */

/** Which of nine places have a pip, for each face of an ordinary die. */
const pips = /** @type {Record<string, string>} */ ({
  1: "4",
  2: "26",
  3: "246",
  4: "0268",
  5: "02468",
  6: "023568",
});

/**
 * @param {string} face
 * @param {string} [colour] the kind of die, in a game with a bag
 */
function die(face, colour) {
  const label = colour ? `${colour} ${face}` : face;
  const places = colour ? undefined : pips[face];
  if (!places) {
    return html("span", { class: "die named", "data-colour": colour?.toLowerCase() ?? "" }, label);
  }
  const dots = [..."012345678"].map((place) =>
    html("i", { class: places.includes(place) ? "pip" : "" }),
  );
  return html("span", { class: "die", role: "img", "aria-label": label }, ...dots);
}

/** @param {...import("../dom.js").Child} dice */
function tray(...dice) {
  return html("div", { class: "dice-tray" }, ...dice);
}

/** @param {string} text */
function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Keys for tapping in a throw of real dice. The last die sends it.
 * @param {any} data
 * @param {Play} play
 */
function keypad(data, play) {
  /** @type {[string, string | undefined][]} */
  const landed = [];
  const soFar = html("div", { class: "dice-tray", "aria-live": "polite" });
  const showSoFar = () =>
    redraw(
      soFar,
      ...landed.map(([face, colour]) => die(face, colour)),
      html("span", { class: "muted" }, `${landed.length} of ${data.dice} tapped in`),
    );
  /** @type {(face: string, colour?: string) => void} */
  const add = (face, colour) => {
    const isWhole = data.whole_rolls.includes(face);
    landed.push([face, colour]);
    if (isWhole || landed.length === data.dice) {
      const names = landed.splice(0).map(([own, kind]) => (kind ? `${kind} ${own}` : own));
      play(isWhole ? face : names.join(", "));
    }
    showSoFar();
  };
  const colours = data.bag.length > 0 ? data.bag : [{}];
  const keys = colours.map((/** @type {{ colour?: string }} */ { colour }) =>
    tray(
      ...data.faces.map((/** @type {string} */ face) =>
        html(
          "button",
          { type: "button", class: "die-key", onclick: () => add(face, colour) },
          die(face, colour),
        ),
      ),
    ),
  );
  const takeBack = button("Take one back", () => {
    landed.pop();
    showSoFar();
  });
  showSoFar();
  return [soFar, ...keys, data.dice > 1 && row(takeBack)];
}

/**
 * Dice that are tapped to keep them, and the moves that this allows.
 * @param {any} data
 * @param {Play} play
 */
function keeper(data, play) {
  /** @type {string[]} */
  const shown = data.shown;
  const facesOf = (/** @type {number} */ mask) => shown.filter((_, i) => mask & (1 << i)).join();
  const actions = data.choice === "boxes" ? ["roll"] : ["roll", "hold"];
  let kept = 0;
  /** @type {(action: string) => Choice | undefined} */
  const choiceFor = (action) =>
    data.choices.find(
      (/** @type {Choice} */ own) => own.action === action && facesOf(own.what) === facesOf(kept),
    );
  const buttons = actions.map((action) =>
    button(
      action === "roll" ? "Roll the rest" : "Hold",
      () => play(choiceFor(action)?.move ?? ""),
      {
        class: "primary",
      },
    ),
  );
  const worth = html("span", { class: "muted", "aria-live": "polite" });
  const update = () => {
    actions.forEach((action, i) => buttons[i]?.toggleAttribute("disabled", !choiceFor(action)));
    const points = choiceFor("roll")?.points;
    const idle =
      kept && data.choice !== "boxes" ? "Keep only dice that score." : "Tap the dice to keep.";
    worth.textContent = points ? `These score ${points}.` : idle;
  };
  const keys = shown.map((face, i) => {
    const key = html(
      "button",
      { type: "button", class: "die-key", "aria-pressed": "false" },
      die(face),
    );
    key.addEventListener("click", () => {
      kept ^= 1 << i;
      key.setAttribute("aria-pressed", String((kept & (1 << i)) !== 0));
      update();
    });
    return key;
  });
  update();
  return [tray(...keys), row(...buttons, worth)];
}

/**
 * @param {any} data
 * @param {Play} play
 */
function controls(data, play) {
  /** @type {Choice[]} */
  const choices = data.choices;
  const latest = data.events.findLast((/** @type {any} */ event) => event.faces.length > 0);
  const lying =
    data.shown.length > 0
      ? tray(...data.shown.map((/** @type {string} */ face) => die(face)))
      : latest &&
        data.turn > 0 &&
        tray(
          ...latest.faces.map((/** @type {string} */ face, /** @type {number} */ i) =>
            die(face, latest.colours[i]),
          ),
        );
  if (data.throw_due) {
    const thrower = row(button("Throw", () => play("roll"), { class: "primary" }));
    return [lying, ...(data.simulated ? [thrower] : keypad(data, play))];
  }
  if (choices.some(({ action }) => action === "roll") && data.shown.length > 0) {
    return keeper(data, play);
  }
  // In the rules' order, so that the buttons give no hint.
  const offered = choices
    .filter(({ action }) => action !== "fill")
    .sort((a, b) => b.action.localeCompare(a.action) || a.what - b.what);
  const style = { class: offered.length <= 2 ? "primary" : "" };
  return [
    lying,
    row(...offered.map(({ move }) => button(sentence(move), () => play(move), style))),
  ];
}

/**
 * @param {any} data
 * @param {Play} play
 */
function scoreSheet(data, play) {
  /** @type {(box: any, index: number, seat: number) => import("../dom.js").Child} */
  const cell = (box, index, seat) => {
    /** @type {Choice | undefined} */
    const choice = data.choices.find(
      (/** @type {Choice} */ { action, what }) => action === "fill" && what === index,
    );
    return choice && seat === data.mover
      ? button(`Take ${choice.points}`, () => play(choice.move), {
          "aria-label": `Take ${choice.points} in ${box.name}`,
        })
      : String([box.first, box.second][seat] ?? "");
  };
  /** @type {any[]} */
  const players = data.players;
  const heads = ["Box", ...players.map(nameOf)].map((name) => html("th", { scope: "col" }, name));
  const rows = data.sheet.map((/** @type {any} */ box, /** @type {number} */ index) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, box.name),
      ...players.map((_, seat) => html("td", {}, cell(box, index, seat))),
    ),
  );
  return html(
    "table",
    { class: "dice-sheet" },
    html("thead", {}, html("tr", {}, ...heads)),
    html("tbody", {}, ...rows),
  );
}

/** @param {any} data */
function tiles(data) {
  return data.players.map((/** @type {any} */ player, /** @type {number} */ seat) =>
    tray(
      html("b", {}, nameOf(player)),
      ...data.sheet.map((/** @type {any} */ { name, first, second }) =>
        [first, second][seat] === null
          ? html("span", { class: "dice-tile" }, name)
          : html("span", { class: "dice-tile shut", role: "img", "aria-label": `${name} is shut` }),
      ),
    ),
  );
}

/** @param {any} data */
function bag(data) {
  /** @type {(key: string) => string} */
  const list = (key) =>
    data.bag
      .filter((/** @type {any} */ kind) => kind[key] > 0)
      .map((/** @type {any} */ kind) => `${kind[key]} ${kind.colour}`)
      .join(", ") || "none";
  const text = `Strikes: ${list("strikes")}. To throw again: ${list("again")}. In the bag: ${list("cup")}.`;
  return html("p", { class: "muted" }, text);
}

/** @param {{ name: string }} player */
function nameOf({ name }) {
  return sentence(name);
}

/** @param {any} data */
function aimOf({ game, goal, rounds, ending }) {
  const parts = [
    goal && `to ${ending === "exact" ? "exactly " : ""}${goal.toLocaleString("en")}`,
    rounds && `in ${rounds} round${rounds === 1 ? "" : "s"}`,
  ].filter(Boolean);
  return parts.length > 0 && html("p", { class: "muted" }, [game, ...parts].join(" "));
}

/**
 * What has happened since the user last did something.
 * @param {any} data
 */
function news(data) {
  /** @type {{ typed: boolean, text: string }[]} */
  const events = data.events;
  const recent = events.slice(Math.max(events.map(({ typed }) => typed).lastIndexOf(true), 0));
  const lines = recent.map(({ text }) => html("li", {}, sentence(text)));
  return (
    lines.length > 0 && html("ul", { class: "dice-news", "aria-label": "Latest moves" }, ...lines)
  );
}

/**
 * @param {View} view
 * @param {Game} game
 */
export function showTable(view, game) {
  const { data } = view;
  const { events = "", hints } = game.form.values;
  /** @type {Play} */
  const play = (move) => game.move({ events: events ? `${events};${move}` : move });
  const undo = button("Undo", () =>
    game.move({ events: events.split(";").slice(0, -1).join(";") }),
  );
  undo.toggleAttribute("disabled", !events);
  const scores = data.players.map((/** @type {any} */ player) => [nameOf(player), player.score]);
  const stake = ["boxes", "tiles", "how-many"].includes(data.choice)
    ? []
    : [["In hand", data.turn]];
  const hint =
    hints &&
    data.advice &&
    html(
      "div",
      { class: "dice-hint stack" },
      html("p", {}, data.advice),
      data.hold_share === null && row(button("Do that", () => play(data.move))),
      fold("Every choice", showItems(view.items.filter(({ key }) => key === "choices"))),
    );
  const review = showItems(without(view, "choices", "sheet"));
  const task = sentence(data.over ? data.answer : `${data.task}.`);
  return [
    scoreboard(Object.fromEntries([...scores, ...stake])),
    !data.over && aimOf(data),
    data.over ? showAnswer(view, task) : html("p", { class: "answer" }, task),
    ...(data.over ? [] : [...showCautions(view), ...controls(data, play)]),
    hint,
    data.choice === "bag" && !data.over && bag(data),
    ...(data.choice === "tiles" ? tiles(data) : []),
    data.choice === "boxes" && scoreSheet(data, play),
    news(data),
    row(
      undo,
      button("New game", () => game.newGame(), { class: data.over ? "primary" : "" }),
    ),
    data.over ? review : fold("The rules, and the game so far", review),
  ];
}
