// The main job: a tally in; how it was read, the strategy and the chances out.
import { html, row } from "../dom.js";
import { Panel } from "../panel.js";
import { recall } from "../place.js";
import { showReading, showReadingAnswer } from "../reading.js";
import { showAnswer, showItems, without } from "../report.js";
import {
  correctionsOf,
  missingTally,
  showWhose,
  tallyArguments,
  tallyEditorFields,
  uncorrected,
} from "../tally.js";
import { goal, modelFields, rules } from "./pigs-shared.js";

/** @typedef {import("../api.js").View} View */

/** @type {import("../panel.js").Solver} */
async function readAndSolve(given, run) {
  const read = given.file && (await run("pigs read", given));
  if (read && read.data.status !== "read") {
    return { items: [], data: { read } };
  }
  const solved = await run("pigs solve", given);
  return { ...solved, data: { ...solved.data, read, estimate: await run("pigs estimate", given) } };
}

/**
 * @param {View} view
 * @param {Panel} panel
 */
function showTally(view, panel) {
  const { read, estimate } = /** @type {{ read?: View, estimate?: View }} */ (view.data);
  const reading =
    read &&
    showReading(read, correctionsOf(panel.form.values), (next) =>
      panel.change(
        Object.fromEntries(Object.entries(next).map(([name, made]) => [name, made.join("\n")])),
      ),
    );
  if (!estimate) {
    return [read && showReadingAnswer(read), reading];
  }
  /** @type {[string, string][]} */
  const next = [
    ["How sure is that?", "sure"],
    ["The whole strategy", "policy"],
    ["Print the handout", "handout"],
  ];
  return [
    showAnswer(view),
    showWhose(panel),

    reading,
    row(
      ...next.map(([label, tab]) =>
        html("a", { class: "button", href: recall("pigs", tab) }, label),
      ),
    ),
    html("h2", {}, estimate.data.answer),
    showItems(without(estimate, "reading")),
  ];
}

export function openTally() {
  const panel = new Panel({
    command: "pigs solve",
    fields: [...tallyEditorFields, rules, goal, ...modelFields],
    action: "Find the strategy",
    examples: {
      "A class's chart": {
        ...uncorrected,
        rules: "worksheet",
        source: "chart",
        singles: "93_107_67_28_9_1_1",
        pairs: "",
      },
    },
    waiting: missingTally,
    prepare: (given, values) => ({ ...given, ...tallyArguments(values) }),
    solve: readAndSolve,
    show: showTally,
  });
  panel.element.addEventListener("pastedtable", (event) =>
    panel.submit({
      ...uncorrected,
      source: "text",
      text: /** @type {CustomEvent} */ (event).detail,
    }),
  );
  // A file dropped anywhere is meant for the file field; the browser would open it instead.
  const picker = panel.form.element.querySelector("input[type=file]");
  const options = { signal: panel.left };
  addEventListener("dragover", (event) => event.preventDefault(), options);
  addEventListener(
    "drop",
    (event) => {
      const files = event.dataTransfer?.files;
      if (files?.length && !event.defaultPrevented && picker instanceof HTMLInputElement) {
        event.preventDefault();
        picker.files = files;
        picker.dispatchEvent(new Event("change"));
      }
    },
    options,
  );
  return panel.element;
}
