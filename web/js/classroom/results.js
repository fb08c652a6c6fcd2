// A team's finished games: the final scores, and what each decision cost.
import { asRefusal, request } from "../api.js";
import { button, html } from "../dom.js";
import { percent } from "../report.js";
import { table } from "./board.js";
import { update } from "./steady.js";

/**
 * @typedef {object} Review
 * @property {{ name: string, chance_lost: number }[]} players
 * @property {{ player: string, me: number, them: number, turn: number, action: string, cost: number }[] | null} decisions
 * @property {string[]} cautions
 * @property {string[]} notes
 */

/** @param {Review} review */
function showReview({ players, decisions, cautions, notes }) {
  const costs = players.map(({ name, chance_lost }) => `${name} ${percent(chance_lost)}`);
  const rows = decisions?.map(({ player, me, them, turn, action, cost }) => [
    `${player} ${action === "hold" ? "held" : "rolled"} on ${turn}`,
    `${me} to ${them}`,
    cost > 1e-9 ? `−${percent(cost)}` : "best",
  ]);
  return [
    html("p", {}, `Chance of winning given up, all decisions added: ${costs.join(", ")}.`),
    ...cautions.map((caution) => html("p", { class: "caution" }, caution)),
    rows
      ? table("What each decision cost", ["Decision", "Score", "Cost"], rows, 2)
      : html("p", {}, "What each decision cost appears when your teacher reveals the strategy."),
    ...notes.map((note) => html("p", { class: "note" }, note)),
  ];
}

/** @param {string} path the team's */
export function resultsCard(path) {
  const games = html("div", { class: "row" });
  const review = html("div", { class: "stack" });
  const element = html("section", { class: "card stack results" }, games, review);
  let latest = "";
  let chosen = 0;
  let loaded = "";

  /**
   * @param {number} number
   * @param {string} basis
   */
  async function load(number, basis) {
    loaded = basis;
    const shown = await request("GET", `${path}/games/${number}`).then(showReview, (error) => {
      const refusal = asRefusal(error);
      loaded = refusal.isPassing && loaded === basis ? "" : loaded;
      return [html("p", { class: "muted" }, refusal.message)];
    });
    if (loaded === basis || !loaded) {
      update(review, ...shown);
    }
  }

  /** @type {[import("./score.js").Standing["results"], Set<string>, string]} */
  let given;

  /**
   * @param {import("./score.js").Standing["results"]} results
   * @param {Set<string>} unsent the ids of moves
   * @param {string} stage
   */
  function show(results, unsent, stage) {
    given = [results, unsent, stage];
    element.hidden = results.length === 0;
    if (latest !== (results.at(-1)?.id ?? "")) {
      latest = results.at(-1)?.id ?? "";
      chosen = results.length - 1;
    }
    const choices = results.map(({ scores }, i) => {
      const choose = () => {
        chosen = i;
        show(...given);
      };
      return button(`Game ${i + 1}: Us ${scores[0]}, Them ${scores[1]}`, choose, {
        "aria-pressed": String(i === chosen),
      });
    });
    update(games, ...choices);
    const id = results[chosen]?.id;
    if (id && unsent.has(id)) {
      loaded = "";
      update(review, html("p", { class: "muted" }, "The costs appear once the game is sent."));
    } else if (id && loaded !== `${id} ${stage}`) {
      load(chosen + 1, `${id} ${stage}`);
    }
  }

  return { element, show };
}
