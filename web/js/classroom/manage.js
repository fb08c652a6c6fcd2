// What only the teacher may do: add a tally, close the class, remove a team, delete it all.
import { Refusal, request } from "../api.js";
import { button, html, redraw } from "../dom.js";
import { Form } from "../form.js";
import { rememberClass } from "./memory.js";

/**
 * @param {string} code
 * @param {string} key
 * @returns {{ element: HTMLElement, show: (lesson: import("./teacher.js").Lesson) => void }}
 */
export function manageClass(code, key) {
  const path = `classes/${code}`;
  const hint = "CSV, text or XLSX. It is pooled with the teams' rolls.";
  /** @type {Form} */
  const uploader = new Form(
    [{ name: "file", label: "Add a tally", kind: "file", hint }],
    "Upload",
    async () => {
      const body = await uploader.chosenFile();
      if (!body) {
        throw new Refusal("choose a file first", 422, "file");
      }
      await request("POST", `${path}/tallies`, { key, body });
      uploader.element.reset();
    },
  );
  const errors = new Form([], undefined, () => {});

  /**
   * @param {string} part of the class's path
   * @param {string} question
   */
  function remove(part, question) {
    return errors.attempt(async () => {
      if (confirm(question)) {
        await request("DELETE", path + part, { key });
        if (!part) {
          rememberClass(code, undefined);
          location.hash = "#/class";
        }
      }
    });
  }

  const buttons = html("div", { class: "row" });
  const secret = html(
    "details",
    {},
    html("summary", {}, "Show the teacher's key"),
    html("code", {}, key),
  );

  /** @param {import("./teacher.js").Lesson} lesson */
  function show({ open, teams, tallies }) {
    const toggle = () =>
      errors.attempt(() => request("PATCH", path, { key, body: { open: !open } }));
    const slight = { class: "slight team-name" };
    redraw(
      buttons,
      button(open ? "Close the class" : "Open the class again", toggle),
      button("Delete the class", () => remove("", "Delete this class and all its rolls for ever?")),
      ...tallies.map(({ id, name }) =>
        button(
          `Remove ${name}`,
          () => remove(`/tallies/${id}`, `Remove the tally ${name}?`),
          slight,
        ),
      ),
      ...teams.map(({ id, name }) =>
        button(
          `Remove ${name}`,
          () => remove(`/teams/${id}`, `Remove the team ${name} and its rolls?`),
          slight,
        ),
      ),
    );
  }

  const element = html(
    "details",
    { class: "card" },
    html("summary", {}, "Manage the class"),
    html("div", { class: "stack" }, uploader.element, buttons, errors.element, secret),
  );
  return { element, show };
}
