// From a guessed rule to its proof, and the homework's two theorems on Dyck paths.
import { asRefusal } from "../api.js";
import { fold, html, row } from "../dom.js";
import { panelTab } from "../panel.js";
import { onward } from "../place.js";
import { showAnswer, showItems, showReport, without } from "../report.js";

/** @typedef {import("../api.js").View} View */

export const catalan = "1, 2, 5, 14, 42, 132, 429, 1430, 4862, 16796";

const paths =
  "A Dyck path goes up and down by steps, never below its start, and ends level with it. It is a row of arches, so the paths have the series C = 1 + xC². A hill is an arch with nothing inside. A path with no hill is empty, or another arch and then such a path: F = 1 + x(C − 1)F.";

/** @type {Record<string, { claim: string, reason: string, series: string }>} */
const theorems = {
  zero: {
    claim:
      "the zero games of size n are as many as the Dyck paths of 2n steps with exactly one hill (A065601)",
    reason: `${paths} A path with one hill is a path with none, the hill, and a path with none: y = FxF.`,
    series: "C = 1 + x C^2, F = 1 + x (C - 1) F, y = F x F; 0, 1",
  },
  fuzzy: {
    claim:
      "the fuzzy games of size n are as many as the returns to the ground in all Dyck paths of 2n − 2 steps with no hill (A114495)",
    reason: `${paths} Each return ends one arch, so mark that arch: R = Fx(C − 1)F. One more x moves n − 1 to n.`,
    series: "C = 1 + x C^2, F = 1 + x (C - 1) F, R = F x (C - 1) F, y = x R; 0, 0, 0, 1",
  },
  all: {
    claim:
      "the games of size n are as many as the Dyck paths of 2n steps: Catalan's number (A000108)",
    reason: `${paths} Leave out the empty path: y = C − 1.`,
    series: "C = 1 + x C^2, y = C - 1; 0, 1",
  },
};

/**
 * Derives the equation of some thinkless games, and compares it with another series.
 * @param {import("../panel.js").Runner} run
 * @param {string} outcome
 * @param {string} series
 */
async function proveCount(run, outcome, series) {
  const derived = await run("trees equation", { outcome });
  return { derived, proof: await run("seq prove", { a: derived.data.series, b: series }) };
}

/** @param {{ derived: View, proof: View }} steps */
function showSteps({ derived, proof }, middle = html("div", { hidden: true })) {
  return [
    html("h2", {}, "The games"),
    html("p", {}, derived.data.answer),
    showItems(without(derived, "series")),
    middle,
    html("h2", {}, "The two series are one"),
    showItems(proof.items),
  ];
}

export const proofsTab = panelTab("The proofs", {
  command: "seq prove",
  fields: [
    {
      name: "outcome",
      label: "Thinkless games",
      kind: "choice",
      value: "zero",
      choices: { zero: "Zero", fuzzy: "Fuzzy", all: "All" },
    },
  ],
  waiting: ({ outcome = "" }) =>
    Object.hasOwn(theorems, outcome) ? undefined : "Choose zero, fuzzy or all games.",
  solve: async ({ outcome }, run) => {
    const steps = await proveCount(run, outcome, theorems[outcome]?.series ?? "");
    return { items: [], data: { steps, outcome } };
  },
  show: ({ data: { steps, outcome } }) => {
    const { claim, reason } = theorems[outcome] ?? {};
    const middle = html(
      "div",
      { class: "stack" },
      html("h2", {}, "The paths"),
      html("p", {}, reason),
    );
    return [
      showAnswer(steps.proof, steps.proof.data.equal ? `Proved for all n: ${claim}.` : undefined),
      ...showSteps(steps, middle),
    ];
  },
});

/**
 * Terms that came from the table of counts are named by `outcome`. They may have been edited
 * since, so a guess is called proved only if it is proved equal to the games' own equation.
 * @type {import("../panel.js").Solver}
 */
async function guessAndProve(given, run, { outcome }) {
  const view = await run("seq guess", given);
  const steps =
    outcome && view.data.series && view.data.offset === 1
      ? await proveCount(run, outcome, view.data.series).catch((error) => void asRefusal(error))
      : undefined;
  return { ...view, data: { ...view.data, steps: steps?.proof.data.equal ? steps : undefined } };
}

/** @param {string} terms */
const example = (terms, offset = "") => ({ terms, offset, outcome: "" });

export const guessTab = panelTab("Guess a sequence", {
  command: "seq guess",
  fields: [
    { name: "terms", label: "Terms", kind: "code", value: catalan },
    { name: "offset", label: "First n", kind: "code", half: true, hint: "0 if empty." },
    { name: "extend", label: "Further terms", kind: "number", value: "5", half: true },
    { name: "outcome", local: true },
  ],
  action: "Guess",
  examples: {
    Catalan: example(catalan, "1"),
    Fibonacci: example("1, 1, 2, 3, 5, 8, 13, 21, 34, 55", "1"),
    Pyramids: example("1, 5, 14, 30, 55, 91, 140, 204", "1"),
    Bell: example("1, 1, 2, 5, 15, 52, 203, 877, 4140, 21147, 115975, 678570, 4213597"),
    Partitions: example("1, 1, 2, 3, 5, 7, 11, 15, 22, 30, 42, 56, 77, 101, 135, 176"),
    Fractions: example("1/2, 2/3, 3/4, 4/5, 5/6, 6/7, 7/8, 8/9, 9/10, 10/11", "1"),
  },
  solve: guessAndProve,
  show: (view, { form }) => {
    const { steps } = view.data;
    const { terms = "", outcome = "" } = form.values;
    const lookup = onward("Look these terms up", "trees/lookup", { terms });
    if (!steps) {
      return [...showReport(view), row(lookup)];
    }
    return [
      showAnswer(
        view,
        `Guessed, then proved for all n: if y is the sum of a(n)·xⁿ over ${outcome === "all" ? "all" : `the ${outcome}`} games, then ${steps.derived.data.equation}.`,
      ),
      row(
        outcome in theorems && onward("The proof by Dyck paths", "trees/proofs", { outcome }),
        lookup,
      ),
      ...showSteps(steps),
      fold("The guess, before it was proved", ...showReport(view)),
    ];
  },
});

export const compareTab = panelTab("Compare two series", {
  command: "seq prove",
  about:
    "Give each power series y by its equations in x, then a semicolon and its first terms. The answer is a proof that they agree, or the first place where they differ.",
  fields: [
    { name: "a", label: "Series A", kind: "code", value: "y = 1 + x y^2; 1, 1" },
    { name: "b", label: "Series B", kind: "code", value: "y = 2/(1 + s), s^2 = 1 - 4x; 1, 1" },
  ],
  action: "Compare",
});
