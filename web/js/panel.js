// A form, the command that it runs, and the answer. The form's values are the URL's state.
import { Refusal, asRefusal, run } from "./api.js";
import { button, html, redraw, row } from "./dom.js";
import { unpack } from "./files.js";
import { Form } from "./form.js";
import { currentPlace, currentVisit, freshSeed, remember, saveState } from "./place.js";
import { plotWidth, showReport, withRecords } from "./report.js";
import { StatusBar, bringIntoView } from "./status.js";

/** @typedef {Record<string, string>} Values */
/** @typedef {Record<string, any>} Arguments */
/** @typedef {import("./api.js").View} View */
/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./form.js").Field} Field */
/** @typedef {(command: string, given: Arguments) => Promise<View>} Runner */
/** @typedef {(given: Arguments, run: Runner, values: Values) => Promise<View>} Solver */

/**
 * @template [Owner=Panel]
 * @typedef {object} Plan
 * @property {string | ((values: Values) => string)} command
 * @property {Field[]} fields each named after a parameter
 * @property {string | (() => Node)} [about] what to read before the form
 * @property {string} [action] the label of the form's button
 * @property {Record<string, string | Values>} [examples] by label; text goes in the first field
 * @property {(values: Values) => string | undefined} [waiting] says what is still missing
 * @property {(given: Arguments, values: Values) => Arguments} [prepare] adapts the arguments
 * @property {Solver} [solve] for an answer that takes several commands
 * @property {(view: View, panel: Owner) => Child[]} [show] in place of the report
 * @property {(refusal: Refusal, panel: Owner) => Promise<Child[] | undefined>} [rescue]
 *   a way out of a refusal, shown in place of the answer
 */

/**
 * @param {Field} field
 * @param {string} value
 */
function toArgument({ name, kind, multiple }, value) {
  switch (kind) {
    case "check":
      return true;
    case "list":
      return value.split("\n").flatMap((line) => line.trim() || []);
    case "file":
      return multiple ? unpack(value, name) : unpack(value, name)[0];
    default:
      return value;
  }
}

/**
 * The link's values. A newcomer gets a seed of their own. A link that has a state but no seed
 * was made when the field's default was left out of links, and means that default.
 * @param {Field[]} fields
 */
function linkedValues(fields) {
  const { state } = currentPlace();
  const isNewcomer = !fields.some((field) => !field.shared && state.has(field.name));
  const seeds = fields.filter((field) => field.kind === "seed" && (isNewcomer || !field.value));
  return Object.fromEntries([...seeds.map((field) => [field.name, freshSeed()]), ...state]);
}

export class Panel {
  /** @param {Plan<any>} plan */
  constructor(plan) {
    this.plan = plan;
    this.left = currentVisit();
    /** @type {View | undefined} the one on show */
    this.view = undefined;
    /** @type {View | undefined} the one before it */
    this.previous = undefined;
    this.work = new AbortController();
    this.width = 0;
    /** The values that the view answers. */
    this.answered = "";
    this.form = new Form(plan.fields, plan.action, () => this.submit({}));
    this.form.values = linkedValues(plan.fields);
    this.form.onchoice = (field, before) => this.choose(field, before);
    this.form.element.addEventListener("input", () => {
      this.keepDraft();
      this.showWhetherStale();
    });
    this.controls = html("div", { class: "card stack controls" }, this.form.element);
    this.output = html("section", { class: "card stack output", "aria-label": "Answer" });
    this.output.setAttribute("aria-busy", "true");
    this.announcer = html("p", { class: "unseen", role: "status" });
    this.status = new StatusBar(this.output, this.left);
    const { about } = plan;
    this.element = html(
      "div",
      { class: "panel" },
      about && html("div", { class: "about" }, typeof about === "string" ? about : about()),
      this.controls,
      html("div", { class: "stack results" }, this.output),
      this.announcer,
      this.status.element,
    );
    this.addExamples();
    this.left.addEventListener("abort", () => this.work.abort());
    // By then the panel is on the page, and has a width.
    queueMicrotask(() => this.start());
  }

  addExamples() {
    const examples = Object.entries(this.plan.examples ?? {}).map(([label, example]) => {
      const first = this.plan.fields[0]?.name ?? "";
      const values = typeof example === "string" ? { [first]: example } : example;
      return button(label, () => this.submit(values), { class: "slight" });
    });
    if (examples.length > 0) {
      this.controls.append(
        html("div", { class: "row", role: "group", "aria-label": "Examples" }, ...examples),
      );
    }
  }

  start() {
    let timer = 0;
    const redrawPlots = () => {
      const hasPlot = this.output.querySelector(".plot");
      const isIdle = !this.output.hasAttribute("aria-busy");
      if (hasPlot && isIdle && Math.abs(plotWidth(this.output) - this.width) > 24) {
        this.refresh();
      }
    };
    const onresize = () => {
      clearTimeout(timer);
      timer = setTimeout(redrawPlots, 300);
    };
    addEventListener("resize", onresize, { signal: this.left });
    this.refresh();
  }

  /** Runs the command again, as no new step in the browser's history. */
  refresh() {
    return this.load(false);
  }

  /**
   * Sets some fields, and runs the command again.
   * @param {Values} values
   */
  change(values) {
    this.form.values = values;
    return this.load(true);
  }

  /**
   * The same, unless the last change is still being answered.
   * @param {Values} values
   */
  move(values) {
    return this.output.hasAttribute("aria-busy") ? undefined : this.change(values);
  }

  /**
   * The same, and then shows the user the answer or the error.
   * @param {Values} values
   */
  async submit(values) {
    await this.change(values);
    const error = this.form.element.querySelector(".error:not(:empty)");
    if (!this.left.aborted) {
      bringIntoView(error?.closest(".field") ?? error ?? this.output);
    }
  }

  /** @type {(field: Field, before: string) => unknown} */
  choose(field) {
    return this.change(field.resets ?? {});
  }

  /** @param {Values} values */
  gatherArguments(values = this.form.values) {
    /** @type {Arguments} */
    const given = {};
    for (const field of this.plan.fields) {
      const value = values[field.name];
      if (value && !field.local && (field.when?.(values) ?? true)) {
        given[field.name] = toArgument(field, value);
      }
    }
    return this.plan.prepare?.(given, values) ?? given;
  }

  /**
   * What a link must hold to give these values.
   * @param {Values} values
   */
  stateOf(values) {
    const changed = this.plan.fields.filter(
      ({ name, kind, value = "" }) => kind === "seed" || values[name] !== value,
    );
    return Object.fromEntries(changed.map(({ name }) => [name, values[name] ?? ""]));
  }

  /**
   * @param {Values} values
   * @param {boolean} isSettled whether to neither give values to other tabs nor take any
   */
  remember(values, isSettled = false) {
    if (!this.left.aborted) {
      const state = this.stateOf(values);
      const shared = this.plan.fields.filter((field) => field.shared && !isSettled);
      const offered = Object.fromEntries(shared.map(({ name }) => [name, state[name] ?? ""]));
      remember(state, offered, isSettled);
    }
  }

  /** What is typed survives a visit to another tab. */
  keepDraft() {
    this.remember(this.form.values);
  }

  /** An answer fades while the form holds something that it does not answer. */
  showWhetherStale() {
    const isStale = this.view !== undefined && JSON.stringify(this.form.values) !== this.answered;
    this.element.classList.toggle("is-stale", isStale);
  }

  /** @param {boolean} isStep whether Back should return to the state before */
  saveState(isStep) {
    if (!this.left.aborted) {
      saveState(this.stateOf(this.form.values), isStep);
      this.remember(this.form.values);
    }
  }

  /**
   * Runs the command, with progress and Cancel, in place of any that is still running.
   * @param {Values} values
   */
  async compute(values) {
    this.work.abort();
    const work = (this.work = new AbortController());
    const onProgress = this.status.beginWork(() => work.abort("cancelled"));
    this.width = plotWidth(this.output);
    /** @type {Runner} */
    const runner = (command, given) =>
      run(command, given, { width: this.width, signal: work.signal, onProgress }).then(withRecords);
    const { command, solve } = this.plan;
    try {
      const given = this.gatherArguments(values);
      return await (solve?.(given, runner, values) ??
        runner(typeof command === "string" ? command : command(values), given));
    } catch (error) {
      throw work.signal.aborted ? new Refusal("Cancelled.", cancelled) : error;
    } finally {
      if (work === this.work) {
        this.status.clear();
      }
    }
  }

  /**
   * @param {View} view
   * @param {Values} [values] those that it answers, if the form may have changed since
   */
  present(view, values) {
    [this.previous, this.view] = [this.view, view];
    redraw(this.output, ...(this.plan.show?.(view, this) ?? showReport(view)));
    this.answered = JSON.stringify(values ?? this.form.values);
    this.showWhetherStale();
    const sentence = this.output.querySelector(".answer")?.textContent ?? "";
    const cautions = [...this.output.querySelectorAll(".caution")].map((one) => one.textContent);
    this.announcer.textContent = [sentence, ...cautions].join(" ");
    this.status.offer(cautions.length > 0 ? `With a caution: ${sentence}` : sentence);
  }

  /**
   * Takes the answer away, since it is not the answer to what the form now holds.
   * @param {...Child} children
   */
  presentInstead(...children) {
    this.view = undefined;
    this.showWhetherStale();
    this.status.offer("");
    redraw(this.output, ...children);
  }

  /**
   * Buttons that lead away from a state that cannot be answered.
   * @param {boolean} isInSight whether the fault is in a field that the user can mend
   */
  waysOut(isInSight) {
    const defaults = this.plan.fields.map(({ name, kind, value = "" }) => [
      name,
      kind === "seed" ? freshSeed() : value,
    ]);
    return isInSight
      ? []
      : [button("Start afresh", () => this.change(Object.fromEntries(defaults)))];
  }

  /**
   * @param {Refusal} refusal
   * @param {Child[]} [rescue]
   */
  presentRefusal(refusal, rescue) {
    if (rescue) {
      this.presentInstead(...rescue);
      this.status.offer(this.output.querySelector("h2")?.textContent ?? "");
    } else if (refusal.isPassing || refusal.status === cancelled) {
      this.presentInstead(
        html("p", { class: refusal.isPassing && "error", role: "alert" }, refusal.message),
        row(button("Try again", () => this.refresh(), { class: "primary" })),
      );
    } else {
      const place = this.form.showRefusal(refusal);
      const label = place.closest(".field")?.querySelector("label")?.firstChild?.textContent;
      this.presentInstead(
        label
          ? html("p", { class: "muted" }, `There is no answer yet: see “${label}”.`)
          : html("p", { class: "error", role: "alert" }, place.textContent),
        row(...this.waysOut(Boolean(label))),
      );
      this.form.error.textContent = "";
    }
  }

  /** @param {boolean} isStep */
  async load(isStep) {
    this.saveState(isStep);
    this.form.clearErrors();
    const missing = this.plan.waiting?.(this.form.values);
    if (missing) {
      this.work.abort();
      this.work = new AbortController();
      this.status.clear();
      this.output.removeAttribute("aria-busy");
      this.presentInstead(html("p", { class: "answer" }, missing));
      return;
    }
    this.output.setAttribute("aria-busy", "true");
    const values = this.form.values;
    const answer = this.compute(values);
    const work = this.work;
    const isWanted = () => work === this.work && !this.left.aborted;
    try {
      const view = await answer;
      if (isWanted()) {
        this.present(view, values);
      }
    } catch (error) {
      const refusal = asRefusal(error);
      const rescue = isWanted() ? await this.plan.rescue?.(refusal, this) : undefined;
      if (isWanted()) {
        this.presentRefusal(refusal, rescue);
      }
    } finally {
      if (isWanted()) {
        this.output.removeAttribute("aria-busy");
      }
    }
  }
}

/** The status of a refusal that stands for the user's own Cancel. */
export const cancelled = 499;

/**
 * A tab that is just one panel.
 * @param {string} label
 * @param {Plan} plan
 * @returns {import("./main.js").Tab}
 */
export function panelTab(label, plan) {
  return { label, open: () => new Panel(plan).element };
}

/**
 * Typed lines, in the form that a file parameter takes.
 * @param {string | undefined} text
 * @param {string} name for messages
 */
export function asFile(text, name = "your input") {
  return { name, text: text ?? "" };
}
