// A panel whose state is a game. A move changes the state and the link only once it has been
// accepted, and moves are sent one at a time, so none is lost, doubled or played out of turn.
import { asRefusal } from "./api.js";
import { ask, button, doubleTapMilliseconds, html } from "./dom.js";
import { Panel, cancelled } from "./panel.js";
import { freshSeed } from "./place.js";
import { bringIntoView } from "./status.js";

/** @typedef {import("./panel.js").Values} Values */
/** @typedef {import("./api.js").View} View */
/** @typedef {(values: Values, view: View | undefined) => Values} Move gives the fields to change */

/**
 * @typedef {import("./panel.js").Plan<Game> & {
 *   fresh: Values,
 *   isOver?: (view: View) => unknown,
 *   hasBegun?: (view: View) => unknown,
 * }} GamePlan `fresh` holds the fields that record the play, as they are in a new game;
 *   `hasBegun` is for a game in which the computer may move first
 */

const retryMilliseconds = 2000;

export class Game extends Panel {
  /** @param {GamePlan} plan */
  constructor(plan) {
    super(plan);
    this.rules = plan;
    /** @type {Move[]} the first is being sent */
    this.moves = [];
    /** The values that the position on show came from. */
    this.accepted = this.form.values;
    this.isTapping = false;
    this.isResting = false;
    this.element.classList.add("game");
    this.element.addEventListener("pointerdown", () => (this.isTapping = true), true);
    this.element.addEventListener("keydown", () => (this.isTapping = false), true);
    this.controls.before(this.output.parentElement ?? "");
  }

  /** Whether there is play that a new game would throw away. */
  isUnderWay(values = this.accepted) {
    const isBegun = Object.entries(this.rules.fresh).some(
      ([name, start]) => values[name] !== start,
    );
    const { view, rules } = this;
    return Boolean(view && isBegun && (rules.hasBegun?.(view) ?? true) && !rules.isOver?.(view));
  }

  /** @param {Values} values */
  remember(values) {
    super.remember(values, this.isUnderWay(values));
  }

  keepDraft() {
    if (!this.isUnderWay()) {
      super.keepDraft();
    }
  }

  /** A game stays in play while its next settings are typed. */
  showWhetherStale() {}

  /** The settings that the game on show began with, whatever has been typed since. */
  settings() {
    const fields = this.plan.fields.filter(({ restarts }) => restarts);
    return Object.fromEntries(fields.map(({ name }) => [name, this.accepted[name] ?? ""]));
  }

  refresh() {
    if (this.view) {
      this.form.values = this.settings();
    }
    return super.refresh();
  }

  /**
   * Rewrites the state to another that gives the same position.
   * @param {Values} values
   */
  amend(values) {
    this.form.values = values;
    this.accepted = { ...this.accepted, ...values };
    this.saveState(false);
  }

  /** @param {View} view */
  present(view) {
    super.present(view);
    this.accepted = this.form.values;
    this.remember(this.accepted);
  }

  /**
   * Makes a move. Plain values were chosen by looking at the position on show, so they are
   * ignored while it is about to change. A function waits its turn.
   * @param {Values | Move} move
   */
  move(move) {
    const isEarly = typeof move !== "function" && this.output.hasAttribute("aria-busy");
    if (isEarly || (this.isResting && this.isTapping)) {
      return undefined;
    }
    if (this.isTapping) {
      this.isResting = true;
      setTimeout(() => {
        this.isResting = false;
        this.showWhetherBusy();
      }, doubleTapMilliseconds);
    }
    return this.enqueue(typeof move === "function" ? move : () => move);
  }

  /** @param {Values} values */
  change(values) {
    return this.view ? this.enqueue(() => values) : super.change(values);
  }

  /** @param {Values} values those that the new game changes */
  async newGame(values = {}) {
    if (this.isUnderWay() && !(await ask("Give up this game and start a new one?", "New game"))) {
      return;
    }
    const seeds = this.plan.fields.filter((field) => field.kind === "seed");
    const dealt = Object.fromEntries(seeds.map(({ name }) => [name, freshSeed()]));
    await this.change({ ...this.rules.fresh, ...dealt, ...values });
    if (!this.left.aborted && !this.form.element.querySelector(".error:not(:empty)")) {
      bringIntoView(this.output);
    }
  }

  /**
   * Typed settings and examples begin a new game, if one that `restarts` has changed.
   * @param {Values} values
   */
  submit(values) {
    const wanted = { ...this.form.values, ...values };
    const changed = this.plan.fields.filter(
      ({ name, restarts }) => restarts && (name in values || wanted[name] !== this.accepted[name]),
    );
    if (changed.length === 0) {
      return super.submit(values);
    }
    return this.newGame({
      ...Object.fromEntries(changed.map(({ name }) => [name, wanted[name] ?? ""])),
      ...values,
    });
  }

  /** @type {Panel["choose"]} */
  choose(field, before) {
    const values = { ...field.resets, [field.name]: this.form.values[field.name] ?? "" };
    if (!field.restarts && !field.resets) {
      return this.change(values);
    }
    if (this.isUnderWay()) {
      this.form.values = { [field.name]: before };
    }
    return this.newGame(values);
  }

  /** @param {boolean} isInSight */
  waysOut(isInSight) {
    const begin = button("New game", () => this.newGame(), { class: "primary" });
    return [begin, ...super.waysOut(isInSight)];
  }

  showWhetherBusy() {
    if (this.isResting || this.moves.length > 0) {
      this.output.setAttribute("aria-busy", "true");
    } else {
      this.output.removeAttribute("aria-busy");
    }
  }

  /** @param {Move} move */
  async enqueue(move) {
    if (this.moves.push(move) > 1) {
      return;
    }
    this.showWhetherBusy();
    for (let next; (next = this.moves[0]) && !this.left.aborted; this.moves.shift()) {
      await this.play(next);
    }
    this.showWhetherBusy();
  }

  /** @param {Move} move */
  async play(move) {
    const kept = this.settings();
    const before = { ...this.form.values, ...kept };
    const changes = move(before, this.view);
    const values = { ...before, ...changes };
    this.form.clearErrors();
    // Leaving the tab now must not lose the move.
    this.remember(values);
    try {
      const view = await this.computeOnceConnected(values);
      if (!this.left.aborted) {
        this.form.values = { ...kept, ...changes };
        this.saveState(true);
        this.present(view);
      }
    } catch (error) {
      // Later moves were meant to follow this one.
      this.moves.length = 1;
      this.remember(this.accepted);
      await this.showRefusedMove(asRefusal(error), changes);
    }
  }

  /**
   * @param {import("./api.js").Refusal} refusal
   * @param {Values} changes
   */
  async showRefusedMove(refusal, changes) {
    if (refusal.status === cancelled || this.left.aborted) {
      return;
    }
    const isSetting = this.plan.fields.some(
      ({ name, label }) => label && (name === refusal.field || name in changes),
    );
    if (isSetting) {
      this.form.values = changes;
      this.saveState(true);
      this.presentRefusal(refusal, await this.plan.rescue?.(refusal, this));
    } else {
      const message = html("span", { class: "error" }, this.form.reword(refusal.message));
      this.status.tell(
        message,
        button("OK", () => this.status.clear()),
      );
    }
  }

  /** @param {Values} values */
  async computeOnceConnected(values) {
    for (;;) {
      try {
        return await this.compute(values);
      } catch (error) {
        if (!asRefusal(error).isPassing) {
          throw error;
        }
        if (!(await this.waitToRetry())) {
          asRefusal(error).status = cancelled;
          throw error;
        }
      }
    }
  }

  /** @returns {Promise<boolean>} whether the user still wants the move */
  async waitToRetry() {
    const done = new AbortController();
    const isWanted = await new Promise((resolve) => {
      this.status.tell(
        html("span", {}, "No connection. Your move is kept, and will be sent."),
        button("Take it back", () => {
          resolve(false);
          this.work.abort();
          this.status.clear();
        }),
      );
      addEventListener("online", () => resolve(true), { signal: done.signal });
      setTimeout(() => resolve(!this.left.aborted), retryMilliseconds);
    });
    done.abort();
    return isWanted;
  }
}

/**
 * A tab that is just one game.
 * @param {string} label
 * @param {GamePlan} plan
 * @returns {import("./main.js").Tab}
 */
export function gameTab(label, plan) {
  return { label, open: () => new Game(plan).element };
}
