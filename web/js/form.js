// Forms whose errors appear beside the field that caused them.
import { asRefusal, upload } from "./api.js";
import { html } from "./dom.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} [label] without one the field is state only, and is not shown
 * @property {"text" | "code" | "number" | "range" | "lines" | "check" | "choice" | "file"} [kind]
 * @property {string} [value] the default; "on" ticks a check box
 * @property {string} [hint]
 * @property {Record<string, string>} [choices] the label of each value
 * @property {number} [max] of a range, or the length of text
 * @property {Record<string, string>} [resets] the values that other fields take when it changes
 */

let fieldCount = 0;

/**
 * @param {Field} field
 * @param {import("./dom.js").Attributes} shared
 */
function makeControl(field, shared) {
  const typed = { ...shared, autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  switch (field.kind) {
    case "lines":
      return html("textarea", { ...typed, rows: 6, wrap: "off" });
    case "choice": {
      const choices = Object.entries(field.choices ?? {});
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
    case "file":
      return html("input", { ...shared, type: "file" });
    case "number":
      return html("input", { ...typed, inputmode: "numeric" });
    default:
      return html("input", { ...typed, class: field.kind, maxlength: field.max });
  }
}

/** @param {Field} field */
function makeField(field) {
  const id = `field-${++fieldCount}`;
  const control = makeControl(field, {
    id,
    name: field.name,
    "aria-describedby": `${id}-error ${id}-hint`,
  });
  const error = html("p", { id: `${id}-error`, class: "error", role: "alert" });
  const reading = html("output", { for: id, "aria-hidden": "true" });
  const showReading = () => (reading.textContent = field.kind === "range" ? control.value : "");
  control.addEventListener("input", showReading);
  const element = html(
    "div",
    { class: `field ${field.kind === "check" ? "check" : ""}`, hidden: !field.label },
    html("label", { for: id }, field.label, reading),
    control,
    error,
    field.hint && html("p", { id: `${id}-hint`, class: "muted small" }, field.hint),
  );
  return { field, control, error, element, showReading };
}

export class Form {
  /**
   * @param {Field[]} fields
   * @param {string | undefined} action the label of its button, if it has one
   * @param {(values: Record<string, string>) => unknown} submit may throw a refusal
   */
  constructor(fields, action, submit) {
    this.inputs = fields.map(makeField);
    this.error = html("p", { class: "error", role: "alert" });
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.attempt(() => submit(this.values));
    };
    this.element = html(
      "form",
      { class: "stack", onsubmit },
      ...this.inputs.map((input) => input.element),
      action && html("button", { class: "primary" }, action),
      this.error,
    );
    this.values = Object.fromEntries(fields.map((field) => [field.name, field.value ?? ""]));
  }

  /** @returns {Record<string, string>} every field but the files */
  get values() {
    /** @type {Record<string, string>} */
    const values = {};
    for (const { field, control } of this.inputs) {
      if (field.kind !== "file") {
        values[field.name] =
          field.kind === "check" && !control.matches(":checked") ? "" : control.value;
      }
    }
    return values;
  }

  /** @param {Record<string, string>} values those to change */
  set values(values) {
    for (const { field, control, showReading } of this.inputs) {
      const value = values[field.name];
      if (value === undefined || field.kind === "file") {
        continue;
      }
      if (control instanceof HTMLInputElement && field.kind === "check") {
        control.checked = value !== "";
      } else {
        control.value = value;
        showReading();
      }
    }
  }

  /** The chosen file, ready to send; undefined if there is none. */
  async chosenFile() {
    const control = this.inputs.find((input) => input.field.kind === "file")?.control;
    const file = control instanceof HTMLInputElement ? control.files?.[0] : undefined;
    return file && upload(file);
  }

  /**
   * Runs `work`, and shows its refusal if there is one.
   * @param {() => unknown} work
   */
  async attempt(work) {
    this.error.textContent = "";
    for (const { control, error } of this.inputs) {
      control.removeAttribute("aria-invalid");
      error.textContent = "";
    }
    try {
      await work();
    } catch (error) {
      this.showRefusal(asRefusal(error));
    }
  }

  /** @param {import("./api.js").Refusal} refusal */
  showRefusal(refusal) {
    const shown = this.inputs.filter((input) => input.field.label);
    const culprit =
      shown.find((input) => input.field.name === refusal.field) ??
      (shown.length === 1 && !refusal.isPassing ? shown[0] : undefined);
    culprit?.control.setAttribute("aria-invalid", "true");
    // The server names a parameter as the terminal does; here it has a label.
    const option = new RegExp(`^--${culprit?.field.name}\\b`);
    (culprit ?? this).error.textContent = refusal.message.replace(option, "This");
  }
}
