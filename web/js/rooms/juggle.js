// Siteswap: watch a pattern, check it, and join two.
import { run } from "../api.js";
import { button, html } from "../dom.js";
import { Panel, panelTab } from "../panel.js";
import { onward } from "../place.js";
import { showAnswer } from "../report.js";

/** @type {import("../form.js").Field} */
const pattern = {
  name: "pattern",
  label: "Pattern",
  kind: "code",
  value: "531",
  hint: "A siteswap such as 441, (4,2x)* or <3p|3p>, or the name of a trick.",
};

function openStage() {
  const panel = new Panel({
    command: "juggle animate",
    fields: [
      pattern,
      {
        name: "slowdown",
        label: "Speed",
        kind: "choice",
        value: "1",
        choices: { 1: "As in life", 2: "Half", 4: "A quarter" },
      },
      { name: "ladder", label: "Ladder diagram", kind: "check" },
    ],
    action: "Juggle",
  });
  panel.output.classList.add("stage");
  panel.form.attempt(async () => {
    /** @type {{ name: string }[]} */
    const tricks = (await run("juggle tricks", {})).data.tricks;
    const buttons = tricks.map(({ name }) =>
      button(name, () => panel.change({ pattern: name }), { class: "slight" }),
    );
    panel.controls.append(
      html("div", { class: "row", role: "group", "aria-label": "Tricks" }, ...buttons),
    );
  });
  return panel.element;
}

export const tabs = {
  watch: { label: "Watch", open: openStage },
  check: panelTab("Check", {
    command: "juggle check",
    fields: [pattern],
    action: "Check",
    examples: {
      Excited: "771",
      Multiplex: "[54]24",
      "A collision": "543",
    },
  }),
  search: panelTab("Find patterns", {
    command: "juggle generate",
    fields: [
      { name: "balls", label: "Balls", kind: "number", value: "3" },
      { name: "max-throw", label: "Highest throw", kind: "number", value: "6" },
      { name: "period", label: "Period", kind: "number", value: "4" },
      { name: "ground", label: "Only those that follow on from a cascade", kind: "check" },
      { name: "prime", label: "Only primes", kind: "check" },
    ],
    action: "Find",
    prepare: (given) => ({ ...given, first: 300 }),
    show: (view) => {
      /** @type {{ pattern: string }[]} */
      const found = view.data.patterns;
      return [
        showAnswer(view),
        html(
          "div",
          { class: "row" },
          ...found.map((row) => onward(row.pattern, "juggle/watch", { pattern: row.pattern })),
        ),
      ];
    },
  }),
  join: panelTab("Join two", {
    command: "juggle transition",
    fields: [
      { name: "from", label: "From", kind: "code", value: "3" },
      { name: "to", label: "To", kind: "code", value: "51" },
    ],
    action: "Join",
  }),
};
