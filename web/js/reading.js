// How a tally was read, from the report of "pigs read", with controls to correct it.
import { asRefusal, run } from "./api.js";
import { button, fold, html, redraw, row } from "./dom.js";
import { showAnswer } from "./report.js";
import { paged } from "./table.js";

/** @typedef {Record<"sheet" | "role" | "alias", string[]>} Corrections arguments of any pigs verb */
/** @typedef {(option: keyof Corrections, values: string[]) => unknown} Correct adds some */

/**
 * @typedef {object} Part a sheet, table, row or column of the file
 * @property {string} file
 * @property {string} sheet
 * @property {string} place
 * @property {string} name
 * @property {string} role
 * @property {boolean} counted
 * @property {string} reason
 * @property {string} target
 */

/**
 * @typedef {object} Reading
 * @property {"read" | "doubtful" | "refused"} status
 * @property {Part[]} [reading]
 * @property {{ label: string, summary: string, option: keyof Corrections, values: string }[]} [choices]
 * @property {{ name: string, nearest?: string }[]} [unknown]
 * @property {{ title: string }[]} [known_positions]
 * @property {{ role: string, meaning: string }[]} [roles]
 * @property {{ name: string, hidden: boolean, used: boolean }[]} [sheets]
 */

/** @returns {Corrections} */
export function noCorrections() {
  return { sheet: [], role: [], alias: [] };
}

/**
 * @param {string} label
 * @param {[string, string][]} options
 * @param {string} current
 * @param {(value: string) => unknown} choose
 */
function menu(label, options, current, choose) {
  return html(
    "select",
    { "aria-label": label, onchange: (event) => choose(event.target.value) },
    ...options.map(([value, text]) => html("option", { value, selected: value === current }, text)),
  );
}

/**
 * @param {Reading} reading
 * @param {Correct} correct
 */
function showQuestions({ choices = [], unknown = [], known_positions = [] }, correct) {
  const rivals = choices.map(({ label, summary, option, values }) =>
    html(
      "button",
      { type: "button", class: "rival", onclick: () => correct(option, values.split("\n")) },
      html("b", {}, label),
      html("span", { class: "muted" }, summary),
    ),
  );
  const names = unknown.map(({ name, nearest }) =>
    html(
      "div",
      { class: "part" },
      html("span", {}, "What is ", html("b", {}, name), "?", nearest && ` Perhaps ${nearest}.`),
      menu(
        `What ${name} means`,
        [
          ["", "Choose…"],
          ...known_positions.map(({ title }) => /** @type {[string, string]} */ ([title, title])),
        ],
        "",
        (position) => position && correct("alias", [`${name}=${position}`]),
      ),
    ),
  );
  return [...rivals, ...names];
}

/**
 * @param {Reading} reading
 * @param {Correct} correct
 */
function showParts({ reading: parts = [], roles = [] }, correct) {
  /** @param {"file" | "sheet"} key */
  const varies = (key) => new Set(parts.map((part) => part[key])).size > 1;
  const whose = /** @type {const} */ (["file", "sheet"]).filter(varies);
  /** @param {Part} part */
  const showPart = (part) => {
    const place = [...whose.map((key) => part[key]), part.place].filter(Boolean).join(", ");
    const meanings = new Map([[part.role, part.role]]);
    roles.forEach(({ role, meaning }) => meanings.set(role, `${role}: ${meaning}`));
    return html(
      "li",
      { class: part.counted ? "part counted" : "part" },
      html(
        "span",
        {},
        html("b", {}, part.name || place),
        part.name && ` (${place})`,
        html("small", {}, part.counted ? "Counted: " : "Not counted: ", part.reason),
      ),
      part.target &&
        menu(`The role of ${part.name || place}`, [...meanings], part.role, (role) =>
          correct("role", [`${part.target}=${role}`]),
        ),
    );
  };
  return paged(parts, (page) => html("ul", { class: "parts" }, ...page.map(showPart)), 12);
}

/**
 * @param {Reading} reading
 * @param {(names: string[]) => unknown} choose
 */
function showSheets({ sheets = [] }, choose) {
  /** @type {HTMLInputElement[]} */
  const boxes = sheets.map(({ used }) =>
    html("input", {
      type: "checkbox",
      checked: used,
      onchange: () => choose(sheets.filter((_, i) => boxes[i]?.checked).map(({ name }) => name)),
    }),
  );
  const labels = sheets.map(({ name, hidden }, i) =>
    html("label", { class: "row" }, boxes[i], name, hidden && " (hidden)"),
  );
  return sheets.length > 1 && sheets.every(({ name }) => name) && row("Sheets to read:", ...labels);
}

/**
 * What was counted; or the question that the controls below it answer.
 * @param {import("./api.js").View} view of "pigs read"
 */
export function showReadingAnswer(view) {
  const { choices, unknown } = /** @type {Reading} */ (view.data);
  if (choices?.length) {
    return showAnswer(view, "This can be read in more than one way. Which do you mean?");
  }
  return unknown?.length
    ? showAnswer(view, "Some names are new to talus. What do they mean?")
    : showAnswer(view);
}

/**
 * The questions that the reader has, and every part of the file with its role.
 * @param {import("./api.js").View} view of "pigs read"
 * @param {Corrections} corrections those that it was given
 * @param {(next: Corrections) => unknown} onChange
 */
export function showReading(view, corrections, onChange) {
  const reading = /** @type {Reading} */ (view.data);
  /** @param {string} value */
  const subject = (value) => value.slice(0, value.lastIndexOf("="));
  /** @type {Correct} */
  const correct = (option, values) => {
    const kept = corrections[option].filter(
      (old) => !values.some((value) => subject(value) === subject(old)),
    );
    return onChange({ ...corrections, [option]: [...kept, ...values] });
  };
  const made = Object.values(corrections).flat();
  const parts = fold("See and correct how it was read", showParts(reading, correct));
  parts.open =
    (reading.status === "refused" && !reading.unknown?.length) || corrections.role.length > 0;
  return html(
    "div",
    { class: "stack reading" },
    ...view.items.filter(({ kind }) => kind === "note").map(({ text }) => html("p", {}, text)),
    ...showQuestions(reading, correct),
    showSheets(reading, (sheet) => onChange({ ...corrections, sheet })),
    Boolean(reading.reading?.length) && parts,
    made.length > 0 &&
      row(
        html("span", { class: "note" }, `Your corrections: ${made.join("; ")}`),
        button("Undo the corrections", () => onChange(noCorrections()), { class: "slight" }),
      ),
  );
}

/**
 * Reads a file, and lets the user correct the reading until it is right.
 * @param {Record<string, unknown>} given arguments of "pigs read", such as `file` and `rules`
 * @param {(corrections: Corrections, isRead: boolean) => unknown} onChange called at each reading
 */
export function readingEditor(given, onChange, first = noCorrections()) {
  const element = html("div", { class: "stack" });
  let latest = first;
  /** @param {Corrections} corrections */
  async function read(corrections) {
    latest = corrections;
    element.setAttribute("aria-busy", "true");
    onChange(corrections, false);
    const made = Object.entries(corrections).filter(([, values]) => values.length > 0);
    const view = await run("pigs read", { ...given, ...Object.fromEntries(made) }).catch(asRefusal);
    if (corrections !== latest) {
      return;
    }
    element.removeAttribute("aria-busy");
    if (view instanceof Error) {
      const again = button("Read it afresh", () => read(noCorrections()));
      redraw(element, html("p", { class: "error", role: "alert" }, view.message), row(again));
    } else {
      redraw(element, showReadingAnswer(view), showReading(view, corrections, read));
      onChange(corrections, view.data.status === "read");
    }
  }
  queueMicrotask(() => read(first));
  return element;
}
