// What only the teacher may do: close the class, let a team back in or remove it, pool a tally.
import { request } from "../api.js";
import { ask, button, html } from "../dom.js";
import { Form } from "../form.js";
import { teamsOf } from "./board.js";
import { rememberClass } from "./memory.js";
import { update } from "./steady.js";
import { tallyUploader } from "./upload.js";

/**
 * @param {string} code
 * @param {string} key
 */
export function manageClass(code, key) {
  const path = `classes/${code}`;
  const errors = new Form([], undefined, () => {});
  /** @type {import("./controls.js").Act} */
  const act = (method, part, body) =>
    errors.attempt(() => request(method, path + part, { key, body }));

  async function deleteClass() {
    if (await ask("Delete this class and all its rolls for ever?", "Delete it")) {
      await request("DELETE", path, { key });
      rememberClass(code, undefined);
      location.hash = "#/class";
    }
  }

  /**
   * @param {string} name
   * @param {string} part of the class's path
   * @param {string} question
   * @param {import("../dom.js").Child} more
   */
  function entry(name, part, question, more = undefined) {
    const remove = async () => (await ask(question, "Remove it")) && act("DELETE", part);
    const attributes = { class: "slight", "aria-label": `Remove ${name}` };
    return html("li", {}, button("Remove", remove, attributes), html("span", {}, name), more);
  }

  /** @param {{ id: number, tag: string }} claim */
  const grant = ({ id, tag }) => act("PUT", `/teams/${id}/claim`, { tag });

  /** @param {{ id: number, tag: string } | undefined} claim */
  function letIn(claim) {
    return (
      claim && button(`Let phone ${claim.tag} in`, () => grant(claim), { class: "slight primary" })
    );
  }

  const switches = html("div", { class: "row" });
  const tallyList = html("ul", { class: "entries" });
  const teamList = html("ul", { class: "entries" });
  const uploader = tallyUploader(path, key);
  const secret = html(
    "details",
    {},
    html("summary", {}, "Show the teacher's key"),
    html("code", {}, key),
    html("p", { class: "muted small" }, `With the code ${code}, it opens this class anywhere.`),
  );

  /** @param {import("./board.js").Lesson} lesson */
  function show(lesson) {
    const { open, tallies, claims = [] } = lesson;
    uploader.use(lesson.game);
    update(
      switches,
      button(open ? "Close the class" : "Open the class again", () =>
        act("PATCH", "", { open: !open }),
      ),
      button("Delete the class", () => errors.attempt(deleteClass)),
    );
    update(
      tallyList,
      ...tallies.map(({ id, name }) => entry(name, `/tallies/${id}`, `Remove the tally ${name}?`)),
    );
    update(
      teamList,
      html(
        "li",
        {},
        html("h3", {}, "Teams"),
        claims.length > 1 &&
          button("Let them all in", () => claims.forEach(grant), { class: "slight" }),
      ),
      ...teamsOf(lesson).map(({ id, name }) =>
        entry(
          name,
          `/teams/${id}`,
          `Remove the team ${name} and its rolls?`,
          letIn(claims.find((claim) => claim.id === id)),
        ),
      ),
    );
  }

  const element = html(
    "details",
    { class: "card" },
    html("summary", {}, "Manage the class"),
    html(
      "div",
      { class: "stack" },
      switches,
      errors.element,
      secret,
      uploader.element,
      tallyList,

      teamList,
    ),
  );
  return { element, show };
}
