// A small form for what four players took in a hand.
import { button, html } from "../dom.js";

/**
 * @param {string} label
 * @param {string[]} options the first is chosen to begin with, and its value is ""
 * @param {string[]} values of the options after the first
 */
export function chooser(label, options, values = options.slice(1)) {
  const select = html(
    "select",
    {},
    ...options.map((text, i) => html("option", { value: values[i - 1] ?? "" }, text)),
  );
  const element = html("label", { class: "chooser" }, html("span", {}, label), select);
  select.setAttribute("aria-label", label);
  return { select, element };
}

/**
 * @param {string[]} names clockwise
 * @param {boolean} isComplex
 * @param {(result: string) => unknown} enter takes the result as `hearts sheet` reads it
 */
export function resultForm(names, isComplex, enter) {
  const seats = names.map((_, seat) => String(seat));
  const counts = Array.from({ length: 14 }, (_, count) => String(count));
  const hearts = names.map((name) => chooser(`Hearts: ${name}`, counts));
  const specials = Object.entries({
    QS: "Queen of spades",
    ...(isComplex && { JD: "Jack of diamonds", TC: "Ten of clubs" }),
  }).map(([card, label]) => ({ card, ...chooser(label, ["Who took it?", ...names], seats) }));
  const moon = chooser(
    "The moon",
    ["How is it scored?", "From the shooter's total", "To the others"],
    ["self", "others"],
  );
  const heartsOf = (/** @type {number} */ seat) => Number(hearts[seat]?.select.value);
  const add = button(
    "Add this hand",
    () => {
      const parts = names.map((_, seat) => {
        const taken = specials.filter(({ select }) => select.value === String(seat));
        return [heartsOf(seat), ...taken.map(({ card }) => card)].join(" ");
      });
      enter([...parts, ...(moon.element.hidden ? [] : [moon.select.value])].join(", "));
    },
    { class: "primary" },
  );
  const missing = html("p", { class: "muted small", role: "status" });
  const check = () => {
    const sum = names.reduce((soFar, _, seat) => soFar + heartsOf(seat), 0);
    const queen = specials[0]?.select.value;
    moon.element.hidden = !(isComplex && queen && heartsOf(Number(queen)) === 13);
    const asked = [...specials, moon].find((one) => !one.element.hidden && !one.select.value);
    missing.textContent =
      sum !== 13
        ? `The hearts add up to ${sum} of 13.`
        : asked
          ? `Still to choose: ${asked.select.ariaLabel?.toLowerCase()}.`
          : "Every card is accounted for.";
    add.disabled = sum !== 13 || asked !== undefined;
  };
  check();
  const fields = [...hearts, ...specials, moon].map(({ element }) => element);
  return html(
    "div",
    { class: "stack", onchange: check },
    html("div", { class: "choosers" }, ...fields),
    missing,
    html("div", { class: "row" }, add),
  );
}
