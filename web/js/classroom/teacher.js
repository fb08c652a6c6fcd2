// The teacher's screen. Controls come first and keep their places; what grows is below them.
import { request } from "../api.js";
import { card, html } from "../dom.js";
import { Form } from "../form.js";
import { percent, showAnswer, showItems, showReport } from "../report.js";
import { LiveReport, bases, invitation, rollsOf, table, teamsOf } from "./board.js";
import { paceControls } from "./controls.js";
import { follow } from "./follow.js";
import { liveBoard } from "./live.js";
import { manageClass } from "./manage.js";
import { update } from "./steady.js";
import { counted, listed } from "./words.js";

/** @typedef {import("./board.js").Lesson} Lesson */

/** @param {Lesson} lesson */
function standings(lesson) {
  const teams = teamsOf(lesson);
  if (teams.length === 0) {
    return [html("p", { class: "muted" }, "No team has joined yet.")];
  }
  const rules = teams.flatMap(({ name, rule }) => (rule ? [[name, rule]] : []));
  return [
    table(
      `Scores after ${counted(rollsOf(lesson), "roll")}`,
      ["Team", "Us", "Them", "Games", "Rolls"],
      teams.map(({ name, score, them, games, rolls }) => [name, score, them, games, rolls]),
    ),
    rules.length > 0 && table("Stopping rules", ["Team", "Rule"], rules, 2),
  ];
}

/**
 * @param {import("../api.js").View} view
 * @param {string} key or a kind
 */
function piece(view, key) {
  return showItems(view.items.filter((item) => item.key === key || item.kind === key));
}

/** @param {import("../api.js").View} view */
function showRoundRobin(view) {
  /** @type {{ rank: number, name: string, strategy: string, wins: number, against_optimal: number }[]} */
  const entrants = view.data.standings;
  const rows = entrants.map(({ rank, name, strategy, wins, against_optimal: againstBest }) => [
    `${rank}. ${name}`,
    strategy,
    percent(wins),
    percent(againstBest),
  ]);
  const labels = ["Team", "Rule", "Wins", "Against optimal"];
  return [showAnswer(view), table("Each rule plays every other", labels, rows, 2)];
}

/** @param {string} path */
function liveReports(path) {
  return {
    charts: new LiveReport(
      `${path}/reports/estimate`,
      "Charts I and II appear with the first roll.",
      (view) => [
        showAnswer(view),
        html("div", { class: "columns" }, piece(view, "positions"), piece(view, "scores")),
        piece(view, "note"),
      ],
    ),
    strategy: new LiveReport(
      `${path}/reports/solve`,
      "The best strategy is hidden until there are rolls and you choose Reveal.",
      (view) => [showAnswer(view), piece(view, "policy"), piece(view, "crib"), piece(view, "note")],
      Math.min(640, innerWidth - 44),
    ),
    roundRobin: new LiveReport(
      `${path}/reports/tournament`,
      "After the reveal, the teams' stopping rules play each other here.",
      showRoundRobin,
    ),
    review: new LiveReport(`${path}/review`, "The best play appears at the end.", showReport),
  };
}

/** @param {Lesson} lesson */
function links({ code, pass, live }) {
  const api = `/api/v1/classes/${code}`;
  /** @type {(label: string, href: string, target?: string) => HTMLElement} */
  const link = (label, href, target) => html("a", { class: "button", href, target }, label);
  return [
    link("Project", `#/class/${code}/screen`, "_blank"),
    link("Handout", `${api}/reports/worksheet?format=html&pass=${pass}`, "_blank"),
    link("Statistics", `${api}/reports/lesson?format=html&pass=${pass}`, "_blank"),
    live?.game === "hilo"
      ? link("Download the rounds", `${api}/rounds.csv`)
      : link("Download the rolls", `${api}/rolls.csv`),
  ];
}

/** @param {Lesson} lesson */
function advice({ claims = [], teams, phones_can_join: reachesPhones }) {
  const asking = teams.filter((team) => claims.some((claim) => claim.id === team.id));
  return [
    asking.length > 0 &&
      html(
        "p",
        { class: "error" },
        `Asking to come back: ${listed(asking.map((team) => team.name))}. See Manage the class.`,
      ),
    !reachesPhones &&
      html(
        "p",
        { class: "muted small" },
        "Only this computer can join. To let phones in, double-click talus.exe, or start it as talus serve --host 0.0.0.0",
      ),
  ];
}

/**
 * @param {string} code
 * @param {string} key
 * @param {() => void} onWrongKey
 * @param {AbortSignal} left
 */
export function teacherScreen(code, key, onWrongKey, left) {
  const path = `classes/${code}`;
  const errors = new Form([], undefined, () => {});
  /** @type {import("./controls.js").Act} */
  const act = (method, part, body) =>
    errors.attempt(() => request(method, path + part, { key, body }));
  const title = html("h1", {}, `Class ${code}`);
  const takeAway = html("div", { class: "row" });
  const trouble = html("p", { class: "error", role: "alert" });
  const invite = html("section", { class: "card invitation" });
  const teams = card();
  const board = html("div");
  const pace = paceControls(act);
  const manager = manageClass(code, key);
  const { charts, strategy, roundRobin, review } = liveReports(path);
  const chartsTitle = html("h2", { class: "muted" });
  const dice = html(
    "div",
    { class: "stack" },
    card(chartsTitle, charts.element),
    card(html("h2", { class: "muted" }, "When to stop"), strategy.element),
    card(html("h2", { class: "muted" }, "Round-robin"), roundRobin.element),
  );
  const game = card(board, review.element);
  const lessonView = html(
    "div",
    { class: "lesson", hidden: true },
    html(
      "div",
      { class: "stack" },
      card(pace.element, errors.element),
      manager.element,
      game,
      dice,
    ),
    html("div", { class: "stack" }, invite, teams),
  );

  /** @param {Lesson} lesson */
  function show(lesson) {
    if (!lesson.pass) {
      return onWrongKey();
    }
    const basis = bases(lesson);
    update(trouble);
    update(title, lesson.name);
    update(takeAway, ...links(lesson));
    update(invite, ...invitation(lesson), ...advice(lesson));
    update(teams, ...standings(lesson));
    update(chartsTitle, `How the ${lesson.game.pieces} land`);
    update(board, lesson.live && liveBoard(lesson.live));
    [lessonView.hidden, dice.hidden, game.hidden] = [false, Boolean(lesson.live), !lesson.live];
    pace.show(lesson);
    manager.show(lesson);
    charts.follow(basis.charts);
    strategy.follow(basis.strategy);
    roundRobin.follow(basis.roundRobin);
    review.follow(basis.review);
  }

  /** @param {import("../api.js").Refusal} refusal */
  function onTrouble(refusal) {
    const isGone = refusal.status === 404;
    update(trouble, isGone ? "This class has been deleted." : refusal.message);
    if (isGone) {
      lessonView.hidden = true;
      update(takeAway, html("a", { class: "button", href: "#/class" }, "Back to the classroom"));
    }
  }

  follow({ path, key, counter: "version", rest: 0.25, left, onNews: show, onTrouble });
  return html(
    "div",
    { class: "stack" },
    html("header", { class: "row lesson-head" }, title, trouble, takeAway),
    lessonView,
  );
}
