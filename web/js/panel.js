// A form, the command that it runs, and the answer. The form's values are the URL's state.
import { run } from "./api.js";
import { button, html, redraw } from "./dom.js";
import { Form } from "./form.js";
import { currentPlace, saveState } from "./place.js";
import { showReport } from "./report.js";

/** @typedef {Record<string, string>} Values */
/** @typedef {import("./api.js").View} View */

/**
 * @typedef {object} Plan
 * @property {string} command
 * @property {import("./form.js").Field[]} fields each named after a parameter
 * @property {string} [action] the label of the form's button
 * @property {Record<string, string>} [examples] values to try in the first field, by label
 * @property {(given: Record<string, any>) => Record<string, unknown>} [prepare] adapts the arguments
 * @property {(view: View, panel: Panel) => import("./dom.js").Child[]} [show] in place of the report
 */

export class Panel {
  /** @param {Plan} plan */
  constructor(plan) {
    this.plan = plan;
    this.latest = 0;
    this.form = new Form(plan.fields, plan.action, () => this.load(true));
    this.form.values = Object.fromEntries(currentPlace().state);
    for (const { field, control } of this.form.inputs) {
      if (control.matches("select, input[type]")) {
        control.addEventListener("change", () => this.change(field.resets ?? {}));
      }
    }
    const examples = Object.entries(plan.examples ?? {}).map(([label, value]) =>
      button(label, () => this.change({ [plan.fields[0]?.name ?? ""]: value }), {
        class: "slight",
      }),
    );
    this.controls = html(
      "div",
      { class: "card stack" },
      this.form.element,
      examples.length > 0 &&
        html("div", { class: "row", role: "group", "aria-label": "Examples" }, ...examples),
    );
    this.output = html("section", { class: "card stack", "aria-label": "Answer" });
    this.announcer = html("p", { class: "unseen", role: "status" });
    this.element = html(
      "div",
      { class: "panel" },
      this.controls,
      html("div", { class: "stack" }, this.output),
      this.announcer,
    );
    this.form.attempt(() => this.load(false));
  }

  /**
   * Sets some fields, and runs the command again.
   * @param {Values} values
   */
  change(values) {
    this.form.values = values;
    return this.form.attempt(() => this.load(true));
  }

  /**
   * Makes a move in a game, unless the last one is still being answered.
   * @param {Values} values
   */
  move(values) {
    return this.output.hasAttribute("aria-busy") || this.change(values);
  }

  async gatherArguments() {
    const values = this.form.values;
    /** @type {Record<string, unknown>} */
    const given = {};
    for (const { name, kind } of this.plan.fields) {
      const value = kind === "file" ? await this.form.chosenFile() : values[name];
      if (value) {
        given[name] = kind === "check" || value;
      }
    }
    return this.plan.prepare?.(given) ?? given;
  }

  /** @param {boolean} isStep whether Back should return to the state before */
  saveState(isStep) {
    const changed = Object.entries(this.form.values).filter(([name, value]) =>
      this.plan.fields.some((field) => field.name === name && value !== (field.value ?? "")),
    );
    saveState(Object.fromEntries(changed), isStep);
  }

  /** @param {boolean} isStep */
  async load(isStep) {
    this.saveState(isStep);
    const ticket = ++this.latest;
    this.output.setAttribute("aria-busy", "true");
    try {
      const view = await run(this.plan.command, await this.gatherArguments());
      if (ticket === this.latest) {
        redraw(this.output, ...(this.plan.show?.(view, this) ?? showReport(view)));
        this.announcer.textContent = view.data.answer;
        this.output.classList.remove("stale");
      }
    } catch (error) {
      if (ticket === this.latest) {
        this.output.classList.add("stale");
        throw error;
      }
    } finally {
      if (ticket === this.latest) {
        this.output.removeAttribute("aria-busy");
      }
    }
  }
}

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
