// The parts of a class that the teacher's screen and the projected one both show.
import { asRefusal, pause, request } from "../api.js";
import { html } from "../dom.js";
import { plotWidth } from "../report.js";
import { update } from "./steady.js";

/**
 * @typedef {object} Team
 * @property {number} id
 * @property {string} name
 * @property {string | null} rule
 * @property {number} games
 * @property {number} score
 * @property {number} them
 * @property {number} rolls
 */

/**
 * @typedef {object} Lesson
 * @property {string} code
 * @property {string} name
 * @property {boolean} open
 * @property {number} version changes whenever anything else does
 * @property {"collect" | "guess" | "reveal"} stage
 * @property {string} join_url
 * @property {boolean} phones_can_join
 * @property {import("./score.js").Game} game
 * @property {Team[]} teams
 * @property {{ id: number, name: string }[]} tallies
 * @property {import("./live.js").Round | null} live
 * @property {string} [pass] for the teacher: opens the handout before the reveal
 * @property {{ id: number, tag: string }[]} [claims] for the teacher: teams that ask to return
 */

/** @typedef {import("../api.js").View} View */

/** A report on the class, computed again whenever what it depends on has changed. */
export class LiveReport {
  /**
   * @param {string} path
   * @param {string} placeholder shown until there is something to report
   * @param {(view: View) => import("../dom.js").Child[]} show
   * @param {number} [width] to draw plots at, if not side by side
   */
  constructor(path, placeholder, show, width) {
    this.width = width;
    this.path = path;
    this.show = show;
    this.placeholder = placeholder;
    this.element = html("div", { class: "stack" });
    this.isLoading = false;
    this.wanted = "";
    /** @type {string | undefined} */
    this.shown = undefined;
  }

  /** @param {string} basis stands for its inputs; "" while there is nothing to show */
  async follow(basis) {
    this.wanted = basis;
    if (!basis) {
      this.say(this.placeholder, "");
    }
    if (this.isLoading) {
      return;
    }
    this.isLoading = true;
    while (this.wanted !== this.shown) {
      await this.load(this.wanted);
      await pause(0.7);
      this.wanted = this.element.isConnected ? this.wanted : (this.shown ?? "");
    }
    this.isLoading = false;
  }

  /**
   * @param {string} sentence
   * @param {string} basis
   */
  say(sentence, basis) {
    update(this.element, html("p", { class: "muted" }, sentence));
    this.shown = basis;
  }

  /** @param {string} basis */
  async load(basis) {
    try {
      const width = this.width ?? plotWidth(this.element);
      const view = basis && (await request("GET", `${this.path}?format=view&width=${width}`));
      if (view && this.wanted) {
        update(this.element, ...this.show(view));
        this.shown = basis;
      } else {
        this.say(this.placeholder, "");
      }
    } catch (error) {
      const refusal = asRefusal(error);
      if (!refusal.isPassing) {
        this.say(refusal.message, basis);
      }
    }
  }
}

/**
 * What each report rests on: "" while it has nothing to show.
 * @param {Lesson} lesson
 */
export function bases({ teams, tallies, stage, live, version }) {
  const hasData = tallies.length > 0 || teams.some((team) => team.rolls > 0);
  const charts = hasData && !live ? String(version) : "";
  const strategy = stage === "reveal" ? charts : "";
  return {
    charts,
    strategy,
    roundRobin: teams.some((team) => team.rule) ? strategy : "",
    review: live?.over ? String(live.id) : "",
  };
}

/** @param {Lesson} lesson */
export function invitation({ code, open, join_url: url }) {
  return [
    html(
      "p",
      { class: "muted" },
      open ? "Scan to join, or type this code" : "This class is closed",
    ),
    html("p", { class: "join-code" }, code),
    html("img", {
      src: `/api/v1/classes/${code}/qr.svg?for=${encodeURIComponent(url)}`,
      alt: `QR code for ${url}`,
    }),
    html("a", { href: url }, new URL(url).host),
  ];
}

/**
 * A table whose words wrap, so that its figures always show.
 * @param {string} caption
 * @param {string[]} labels
 * @param {(string | number)[][]} rows
 * @param {number} words how many of the columns, which come first, hold words
 */
export function table(caption, labels, rows, words = 1) {
  /** @type {(tag: "th" | "td", cells: (string | number)[]) => HTMLElement} */
  const row = (tag, cells) =>
    html(
      "tr",
      {},
      ...cells.map((cell, i) => html(tag, { class: i < words ? "words" : "number" }, cell)),
    );
  return html(
    "div",
    { class: "scroll wrapping", tabindex: 0, role: "group", "aria-label": caption },
    html(
      "table",
      {},
      html("caption", {}, caption),
      html("thead", {}, row("th", labels)),
      html("tbody", {}, ...rows.map((cells) => row("td", cells))),
    ),
  );
}

/**
 * As many names as a projector can hold.
 * @param {HTMLElement[]} chips
 */
export function chipList(chips, most = 48) {
  const rest =
    chips.length > most && html("li", { class: "out" }, `and ${chips.length - most} more`);
  return html("ul", { class: "chips" }, ...chips.slice(0, most), rest);
}

/**
 * In the order in which they joined, so that nobody's row moves.
 * @param {Lesson} lesson
 */
export function teamsOf({ teams }) {
  return [...teams].sort((a, b) => a.id - b.id);
}

/** @param {Lesson} lesson */
export function rollsOf({ teams }) {
  return teams.reduce((sum, team) => sum + team.rolls, 0);
}
