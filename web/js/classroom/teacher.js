// The teacher's screen, which follows the class as it rolls.
import { asRefusal, pause, request } from "../api.js";
import { card, html, redraw } from "../dom.js";
import { showAnswer, showItems } from "../report.js";
import { manageClass } from "./manage.js";

/**
 * @typedef {object} Lesson
 * @property {string} name
 * @property {boolean} open
 * @property {number} version changes whenever anything else does
 * @property {string} join_url
 * @property {boolean} phones_can_join
 * @property {({ id: number, games: number } & import("./team.js").Team)[]} teams best first
 * @property {{ id: number, name: string }[]} tallies
 */

/** A report on the class, computed again whenever what it depends on has changed. */
class LiveReport {
  /**
   * @param {string} path
   * @param {string} placeholder shown until there is something to report
   * @param {(view: import("../api.js").View) => HTMLElement[]} show
   */
  constructor(path, placeholder, show) {
    this.path = path;
    this.placeholder = placeholder;
    this.show = show;
    this.element = html("div", { class: "stack" });
    this.isLoading = false;
    /** @type {string | undefined} */
    this.shownBasis = undefined;
  }

  /** @param {string} basis stands for its inputs; "" while there are none */
  async follow(basis) {
    if (this.isLoading || basis === this.shownBasis) {
      return;
    }
    this.isLoading = true;
    try {
      const view = basis && (await request("GET", `${this.path}?format=view`));
      redraw(
        this.element,
        ...(view ? this.show(view) : [html("p", { class: "muted" }, this.placeholder)]),
      );
      this.shownBasis = basis;
    } catch (error) {
      const refusal = asRefusal(error);
      if (!refusal.isPassing) {
        redraw(this.element, html("p", { class: "muted" }, refusal.message));
        this.shownBasis = basis;
      }
    } finally {
      this.isLoading = false;
    }
  }
}

/**
 * @param {string} code
 * @param {Lesson} lesson
 */
function invitation(code, lesson) {
  return [
    html(
      "p",
      { class: "muted" },
      lesson.open ? "Scan to join, or type this code" : "This class is closed",
    ),
    html("p", { class: "join-code" }, code),
    html("img", { src: `/api/v1/classes/${code}/qr.svg`, alt: `QR code for ${lesson.join_url}` }),
    html("a", { class: "small", href: lesson.join_url }, lesson.join_url),
    !lesson.phones_can_join &&
      html(
        "p",
        { class: "muted small" },
        "Only this computer can join. For phones, start with talus serve --host 0.0.0.0",
      ),
  ];
}

/** @param {Lesson["teams"]} teams */
function standings(teams) {
  if (teams.length === 0) {
    return html("p", { class: "muted" }, "No team has joined yet.");
  }
  const rows = teams.map(({ name, games, score, turn, rolls }) => [
    name,
    ...[games, score, turn, rolls].map((number) => /** @type {[string]} */ ([String(number)])),
  ]);
  const labels = ["Team", "Games", "Score", "Turn", "Rolls"];
  const rolls = teams.reduce((sum, team) => sum + team.rolls, 0);
  const text = `Standings after ${rolls} ${rolls === 1 ? "roll" : "rolls"}`;
  return showItems([{ kind: "table", key: "standings", text, labels, rows }]);
}

/** @param {string} path */
function liveReports(path) {
  /**
   * @param {import("../api.js").View} view
   * @param {string} key
   */
  const part = (view, key) => showItems(view.items.filter((item) => item.key === key));
  return {
    charts: new LiveReport(
      `${path}/reports/estimate`,
      "Charts I and II appear with the first roll.",
      (view) => [
        showAnswer(view),
        html("div", { class: "columns" }, part(view, "positions"), part(view, "scores")),
      ],
    ),
    policy: new LiveReport(
      `${path}/reports/solve`,
      "The best strategy for your pigs appears here.",
      (view) => [
        showAnswer(view),
        html("div", { class: "columns" }, part(view, "policy"), part(view, "crib")),
      ],
    ),
    roundRobin: new LiveReport(
      `${path}/reports/tournament`,
      "Once there are rolls, the teams' stopping rules play each other here.",
      (view) => [
        showAnswer(view),
        html(
          "div",
          { class: "columns" },
          ...["plot", "table"].map((kind) =>
            showItems(view.items.filter((item) => item.kind === kind)),
          ),
        ),
      ],
    ),
  };
}

/**
 * @param {string} code
 * @param {string} key
 * @param {AbortSignal} left
 */
export function teacherScreen(code, key, left) {
  const path = `classes/${code}`;
  const title = html("h1");
  const trouble = html("p", { class: "error", role: "alert" });
  const invite = html("section", { class: "card invitation" });
  const table = card();
  const manager = manageClass(code, key);
  const { charts, policy, roundRobin } = liveReports(path);
  /** @type {Lesson | undefined} */
  let shown;

  /** @param {Lesson} lesson */
  function show(lesson) {
    if (lesson.open !== shown?.open) {
      redraw(invite, ...invitation(code, lesson));
    }
    if (lesson.version !== shown?.version) {
      title.textContent = lesson.name;
      redraw(table, standings(lesson.teams));
      manager.show(lesson);
    }
    shown = lesson;
    const hasData = lesson.tallies.length > 0 || lesson.teams.some((team) => team.rolls > 0);
    const basis = hasData ? String(lesson.version) : "";
    charts.follow(basis);
    policy.follow(basis);
    roundRobin.follow(lesson.teams.some((team) => team.rule) ? basis : "");
  }

  async function followClass() {
    while (!left.aborted) {
      try {
        show(await request("GET", path, { seconds: 8 }));
        trouble.textContent = "";
      } catch (error) {
        const refusal = asRefusal(error);
        trouble.textContent = refusal.message;
        if (!refusal.isPassing) {
          return;
        }
      }
      await pause(1);
    }
  }

  followClass();
  const takeAway = html(
    "div",
    { class: "row" },
    html("a", { class: "button", href: `/api/v1/${path}/rolls.csv` }, "Download the rolls"),
    html(
      "a",
      { class: "button", href: `/api/v1/${path}/reports/worksheet?format=html`, target: "_blank" },
      "Handout",
    ),
  );
  return html(
    "div",
    { class: "lesson" },
    html("div", { class: "stack" }, title, trouble, invite, table, takeAway, manager.element),
    html(
      "div",
      { class: "stack" },
      card(html("h2", { class: "muted" }, "How the pigs land"), charts.element),
      card(html("h2", { class: "muted" }, "When to stop"), policy.element),
      card(html("h2", { class: "muted" }, "Round-robin"), roundRobin.element),
    ),
  );
}
