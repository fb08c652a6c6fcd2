// Forms whose errors appear beside the field that caused them. Every value is text.
import { asRefusal } from "./api.js";
import { fold, html, redraw } from "./dom.js";
import { filePicker, unpack } from "./files.js";

/** @typedef {Record<string, string>} Values */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} [label] without one the field is state only, and is not shown
 * @property {"text" | "code" | "script" | "number" | "decimal" | "range" | "lines" | "list" | "check"
 *   | "choice" | "file" | "seed"} [kind] a list is sent as an array of its lines; a script is
 *   code that may have several, and that Enter submits
 * @property {string} [value] the default; "on" ticks a check box
 * @property {string} [hint]
 * @property {Values | [string, string][]} [choices] the label of each value
 * @property {number} [max] of a range, or the length of text
 * @property {number} [rows] of lines or a list
 * @property {boolean} [multiple] whether several files may be chosen, and sent as an array
 * @property {boolean} [more] whether it is folded away under "More options"
 * @property {boolean} [half] whether it shares a line with its neighbour
 * @property {(values: Values) => unknown} [when] otherwise it is hidden, and not sent
 * @property {boolean} [local] whether it is the page's own, and never sent
 * @property {boolean} [shared] whether it follows the user to the room's other tabs
 * @property {Values} [resets] the values that other fields take when it changes
 * @property {boolean} [restarts] whether changing it begins a new game
 * @property {MakeWidget} [widget] a control of its own
 */

/** @typedef {{ control: HTMLElement, element: HTMLElement, value: string }} Widget */

/**
 * @callback MakeWidget
 * @param {Field} field
 * @param {import("./dom.js").Attributes} attributes for the control that the label names
 * @param {(next: () => string | Promise<string>) => unknown} change gives the field a new value
 * @returns {Widget}
 */

let fieldCount = 0;

/** @param {KeyboardEvent & { target: HTMLTextAreaElement }} event */
function submitOnEnter(event) {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    event.target.form?.requestSubmit();
  }
}

/**
 * @param {Field} field
 * @param {import("./dom.js").Attributes} shared
 */
function makeControl(field, shared) {
  const typed = { ...shared, autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  switch (field.label && field.kind) {
    case "lines":
    case "list":
      return html("textarea", { ...typed, rows: field.rows ?? 6, wrap: "off" });
    case "script":
      return html("textarea", { ...typed, rows: 2, enterkeyhint: "go", onkeydown: submitOnEnter });
    case "choice": {
      const choices = Array.isArray(field.choices)
        ? field.choices
        : Object.entries(field.choices ?? {});
      return html(
        "select",
        shared,
        ...choices.map(([value, label]) => html("option", { value }, label)),
      );
    }
    case "check":
      return html("input", { ...shared, type: "checkbox" });
    case "range":
      return html("input", { ...shared, type: "range", max: field.max });
    case "number":
      return html("input", { ...typed, inputmode: "numeric" });
    case "decimal":
      return html("input", { ...typed, inputmode: "decimal" });
    default:
      return field.label
        ? html("input", { ...typed, class: field.kind, maxlength: field.max })
        : html("input", { ...shared, type: "hidden" });
  }
}

/** @type {MakeWidget} */
function plainWidget(field, attributes) {
  const control = makeControl(field, attributes);
  const box = control instanceof HTMLInputElement && control.type === "checkbox" && control;
  return {
    control,
    element: control,
    get value() {
      return box && !box.checked ? "" : control.value;
    },
    // A link may hold a value that the control does not offer. It must not become another.
    set value(value) {
      if (box) {
        box.checked = value !== "";
        return;
      }
      if (field.kind === "range" && Number(value) > Number(control.getAttribute("max"))) {
        control.setAttribute("max", value);
      }
      control.value = value;
      if (control instanceof HTMLSelectElement && control.selectedIndex < 0 && value) {
        control.add(new Option(value, value, false, true));
      }
      if (control instanceof HTMLSelectElement && control.selectedIndex < 0) {
        control.selectedIndex = 0;
      }
    },
  };
}

/**
 * A choice whose options are all in sight.
 * @type {MakeWidget}
 */
export function radioWidget(field, attributes, change) {
  let value = "";
  const radios = Object.entries(field.choices ?? {}).map(([choice, label]) => {
    const onchange = () => change(() => choice);
    return {
      choice,
      label,
      input: html("input", { type: "radio", name: attributes.id, onchange }),
    };
  });
  const element = html(
    "div",
    {
      ...attributes,
      name: undefined,
      class: "radios",
      role: "radiogroup",
      "aria-label": field.label,
    },
    ...radios.map(({ input, label }) => html("label", {}, input, String(label))),
  );
  return {
    control: element,
    element,
    get value() {
      return value;
    },
    set value(chosen) {
      value = chosen;
      radios.forEach(({ choice, input }) => (input.checked = choice === chosen));
    },
  };
}

/**
 * The line that a message points at, with the place marked.
 * @param {string} text what was typed
 * @param {string} message
 */
export function markPlace(text, message) {
  const [, line, column] = message.match(/\bline (\d+)(?:, column (\d+))?:/) ?? [];
  const at = Number(column ?? message.match(/^column (\d+):/)?.[1] ?? 0) - 1;
  const letters = [...(text.split("\n")[Number(line ?? 1) - 1] ?? "")];
  if (at < 0) {
    return line && letters.length > 0 && html("code", {}, html("mark", {}, letters.join("")));
  }
  const rest = letters.slice(at).join("");
  const word = rest.match(/^(\w+|.)/u)?.[0] ?? "";
  return html(
    "code",
    {},
    at > 24 && "…",
    letters.slice(Math.max(at - 24, 0), at).join(""),
    html("mark", {}, word || "\u00A0"),
    rest.slice(word.length, word.length + 24),
  );
}

export class Form {
  /**
   * @param {Field[]} fields
   * @param {string | undefined} action the label of its button, if it has one
   * @param {(values: Values) => unknown} submit may throw a refusal
   */
  constructor(fields, action, submit) {
    /**
     * Called when a choice, check box, range or file has changed.
     * @type {(field: Field, before: string) => unknown}
     */
    this.onchoice = () => undefined;
    /** @type {Promise<unknown>} a file being read */
    this.reading = Promise.resolve();
    this.inputs = fields.map((field) => this.makeInput(field));
    this.error = html("p", { class: "error", role: "alert" });
    const extras = this.inputs.filter(({ field }) => field.more).map(({ element }) => element);
    this.more = fold("More options", html("div", { class: "fields" }, ...extras));
    const defaults = Object.fromEntries(fields.map((field) => [field.name, field.value ?? ""]));
    /** @type {HTMLFormElement} */
    this.element = html(
      "form",
      {
        class: "fields",
        oninput: () => this.refresh(),
        onsubmit: (event) => {
          event.preventDefault();
          this.attempt(() => submit(this.values));
        },
        onreset: (event) => {
          event.preventDefault();
          this.values = defaults;
        },
      },
      ...this.inputs.filter(({ field }) => !field.more).map(({ element }) => element),
      extras.length > 0 && this.more,
      // Enter submits a form of several fields only if it has a button.
      html("button", { class: "primary", hidden: !action }, action),
      this.error,
    );
    this.values = defaults;
  }

  /** @param {Field} field */
  makeInput(field) {
    const id = `field-${++fieldCount}`;
    const make = field.widget ?? (field.kind === "file" ? filePicker : plainWidget);
    const attributes = { id, name: field.name, "aria-describedby": `${id}-error ${id}-hint` };
    const widget = make(field, attributes, (next) => {
      this.reading = this.attempt(async () => {
        const before = widget.value;
        this.values = { [field.name]: await next() };
        this.onchoice(field, before);
      }, field.name);
    });
    const error = html("p", { id: `${id}-error`, class: "error", role: "alert" });
    const reading = html("output", { for: id, "aria-hidden": "true" });
    const element = html(
      "div",
      { class: `field ${field.kind === "check" ? "check" : ""} ${field.half ? "half" : ""}` },
      html("label", { for: id }, field.label, reading),
      widget.element,
      error,
      field.hint && html("p", { id: `${id}-hint`, class: "muted small" }, field.hint),
    );
    const input = { field, widget, control: widget.control, error, element, reading, last: "" };
    if (make === plainWidget && widget.control.matches("select, input[type]")) {
      widget.control.addEventListener("change", () => {
        const before = input.last;
        input.last = widget.value;
        this.onchoice(field, before);
      });
    }
    return input;
  }

  refresh() {
    const values = this.values;
    for (const { field, widget, element, reading } of this.inputs) {
      element.hidden = !field.label || (field.when !== undefined && !field.when(values));
      reading.textContent = field.kind === "range" ? widget.value : "";
    }
  }

  /** @returns {Values} */
  get values() {
    return Object.fromEntries(this.inputs.map(({ field, widget }) => [field.name, widget.value]));
  }

  /** @param {Values} values those to change */
  set values(values) {
    for (const input of this.inputs) {
      const value = values[input.field.name];
      if (value !== undefined) {
        input.widget.value = input.last = value;
        this.more.open ||= Boolean(input.field.more) && value !== (input.field.value ?? "");
      }
    }
    this.refresh();
  }

  /** The chosen file, ready to send; undefined if there is none. */
  async chosenFile() {
    await this.reading;
    const input = this.inputs.find(({ field }) => field.kind === "file");
    return input && unpack(input.widget.value, input.field.name)[0];
  }

  clearErrors() {
    this.error.textContent = "";
    for (const { control, error } of this.inputs) {
      control.removeAttribute("aria-invalid");
      error.textContent = "";
    }
  }

  /**
   * Runs `work`, and shows its refusal if there is one.
   * @param {() => unknown} work
   * @param {string} [field] the one at fault, if the refusal could only be about it
   */
  async attempt(work, field) {
    this.clearErrors();
    try {
      await work();
    } catch (error) {
      this.showRefusal(asRefusal(error), field);
    }
  }

  /**
   * A command names its parameters in quotes. Here they have labels.
   * @param {string} message
   */
  reword(message) {
    return this.inputs.reduce(
      (text, { field }) =>
        field.label ? text.replaceAll(`"${field.name}"`, `“${field.label}”`) : text,
      message,
    );
  }

  /**
   * @param {import("./api.js").Refusal} refusal
   * @param {string} [field]
   * @returns {HTMLElement} where it is shown
   */
  showRefusal(refusal, field = refusal.field) {
    const shown = this.inputs.filter((input) => !input.element.hidden);
    const culprit =
      shown.find((input) => input.field.name === field) ??
      (shown.length === 1 &&
      !refusal.isPassing &&
      !this.inputs.some((input) => input.field.name === field)
        ? shown[0]
        : undefined);
    culprit?.control.setAttribute("aria-invalid", "true");
    this.more.open ||= Boolean(culprit?.field.more);
    const isTyped = culprit?.control.matches("textarea, input:not([type])");
    const place = culprit && isTyped && markPlace(culprit.widget.value, refusal.message);
    const { error } = culprit ?? this;
    redraw(error, this.reword(refusal.message), place);
    return error;
  }
}
