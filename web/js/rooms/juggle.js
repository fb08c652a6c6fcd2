// Siteswap: watch a pattern, check it, and join two.
import { run } from "../api.js";
import { button, html } from "../dom.js";
import { Panel, panelTab } from "../panel.js";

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
  join: panelTab("Join two", {
    command: "juggle transition",
    fields: [
      { name: "from", label: "From", kind: "code", value: "3" },
      { name: "to", label: "To", kind: "code", value: "51" },
    ],
    action: "Join",
  }),
};
