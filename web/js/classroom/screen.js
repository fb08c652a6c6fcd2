// The projected view: one thing at a time, in large type. It needs no key and shows none.
import { html } from "../dom.js";
import { showAnswer, showCautions } from "../report.js";
import { LiveReport, bases, chipList, invitation, rollsOf, table, teamsOf } from "./board.js";
import { follow } from "./follow.js";
import { liveBoard } from "./live.js";
import { update } from "./steady.js";
import { counted } from "./words.js";

/** @typedef {import("./board.js").Lesson} Lesson */

const MOST_RANKED = 5;
const CRIB_LINES = 5;
const FEW_ROLLS = 100;

/**
 * @param {[string, number, string][]} rows each a name, a length and a figure
 * @param {number} longest
 */
function bars(rows, longest) {
  const cells = rows.flatMap(([name, value, figure]) => [
    html("span", {}, name),
    html("div", { style: `width: ${(100 * value) / longest}%` }),
    html("b", {}, figure),
  ]);
  return html("div", { class: "bars" }, ...cells);
}

/** @param {import("../api.js").View} view */
function landings(view) {
  /** @type {{ title: string, count: number }[]} */
  const positions = view.data.positions;
  const counts = positions.map(({ count }) => Number(count));
  const all = counts.reduce((sum, count) => sum + count, 0);

  if (!all) {
    return [showAnswer(view)];
  }
  /** @type {[string, number, string][]} */
  const rows = positions.map(({ title, count }) => [
    title,
    count,
    `${count} (${Math.round((100 * count) / all)}%)`,
  ]);
  return [bars(rows, Math.max(...counts)), ...showCautions(view)];
}

/** @param {import("../api.js").View} view */
function ranking(view) {
  /** @type {{ name: string, wins: number }[]} */
  const entrants = view.data.standings;
  /** @type {[string, number, string][]} */
  const rows = entrants
    .slice(0, MOST_RANKED)
    .map(({ name, wins }) => [name, wins, `${(100 * wins).toFixed(1)}%`]);
  return [html("p", { class: "muted" }, "Games won in the round-robin"), bars(rows, 1)];
}

/**
 * Every few rows and columns of the table of when to hold, which then reads from afar.
 * @param {import("../api.js").View} view
 */
function crib({ items }) {
  const { text = "", labels = [], rows = [] } = items.find((item) => item.key === "crib") ?? {};
  const stride = Math.ceil(rows.length / CRIB_LINES);
  /** @param {(string | [string])[]} cells */
  const thinned = (cells) => cells.filter((_, i) => i === 0 || (i - 1) % stride === 0).map(String);
  const scores = thinned(labels);
  const kept = rows.map(thinned).filter(([score]) => scores.map(Number).includes(Number(score)));
  return table(text, scores, kept, 0);
}

/**
 * The answer, and the start of the review's first table.
 * @param {import("../api.js").View} view
 */
function reviewAtAGlance(view) {
  const {
    text = "",
    labels = [],
    rows = [],
  } = view.items.find((item) => item.kind === "table") ?? {};
  const caption = rows.length > CRIB_LINES ? `${text} (the first ${CRIB_LINES})` : text;
  const shown = rows.slice(0, CRIB_LINES).map((cells) => cells.map(String));
  return [showAnswer(view), rows.length > 0 && table(caption, labels, shown, 0)];
}

/** @param {Lesson} lesson */
function teamChips(lesson) {
  const isGuessing = lesson.stage === "guess";
  const chips = teamsOf(lesson).map(({ name, rule, rolls }) =>
    html(
      "li",
      { class: isGuessing && Boolean(rule) && "called" },
      html("span", {}, name),
      html("b", {}, isGuessing ? (rule ?? "?") : rolls),
    ),
  );
  return chipList(chips);
}

/** @param {Lesson} lesson */
function heading(lesson) {
  const { stage, live, game, tallies } = lesson;
  const rolls = rollsOf(lesson);
  const isRough = tallies.length === 0 && rolls < FEW_ROLLS;
  const headings = {
    collect: `${counted(rolls, "roll")}${tallies.length > 0 ? ", and added tallies" : ""}: how the ${game.pieces} land`,
    guess: "When should you stop rolling?",
    reveal: `The best strategy${tallies.length > 0 ? "" : ` from ${counted(rolls, "roll")}`}${isRough ? ": a rough guide" : ""}`,
  };
  return live?.title ?? headings[stage];
}

/**
 * @param {string} code
 * @param {AbortSignal} left
 */
export function projectedScreen(code, left) {
  const path = `classes/${code}`;
  const title = html("h1");
  const trouble = html("p", { class: "error", role: "alert" });
  const invite = html("aside", { class: "invitation" });
  const people = html("div");
  const reports = {
    charts: new LiveReport(`${path}/reports/estimate`, "Roll, and tap how they land.", landings),
    strategy: new LiveReport(`${path}/reports/solve`, "It needs some rolls first.", (view) => [
      showAnswer(view),
      crib(view),
    ]),
    roundRobin: new LiveReport(`${path}/reports/tournament`, "", ranking),
    review: new LiveReport(`${path}/review`, "", reviewAtAGlance),
  };
  const { charts, strategy, roundRobin, review } = reports;
  const element = html(
    "div",
    { class: "projected" },
    html(
      "div",
      { class: "stack" },
      html("header", {}, title, trouble),
      charts.element,
      people,
      html("div", { class: "reveal" }, strategy.element, roundRobin.element),
      review.element,
    ),
    invite,
  );

  /** @param {Lesson} lesson */
  function show(lesson) {
    const { live } = lesson;
    const scene = live ? (live.over ? "review" : "live") : lesson.stage;
    const basis = bases(lesson);
    element.dataset.scene = scene;
    update(trouble);
    update(title, heading(lesson));
    update(invite, html("p", {}, lesson.name), ...invitation(lesson));
    update(people, live ? liveBoard(live) : scene !== "reveal" && teamChips(lesson));
    charts.element.hidden = scene !== "collect";
    strategy.element.hidden = scene !== "reveal";
    charts.follow(scene === "collect" ? basis.charts : "");
    strategy.follow(basis.strategy);
    roundRobin.follow(basis.roundRobin);
    review.follow(basis.review);
  }

  follow({
    path,
    counter: "version",
    rest: 0.25,
    left,
    onNews: show,
    onTrouble: (refusal) => update(trouble, refusal.message),
  });
  return element;
}
