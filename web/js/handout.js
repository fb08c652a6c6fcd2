// Buttons that print or save what a panel shows.
import { download, openHandout } from "./api.js";
import { button, row } from "./dom.js";

/**
 * @param {import("./panel.js").Panel} panel
 * @param {string} command
 * @param {string} name of the saved file, without its ending
 * @param {Record<string, string>} formats the label of each button that saves
 */
export function printButtons(panel, command, name, formats = { html: "Save it" }) {
  // The form may be edited later: what is printed is what is on show.
  const given = panel.gatherArguments();
  /** @param {() => Promise<unknown>} work */
  const attempt = (work) => () => panel.form.attempt(work);
  return row(
    button(
      "Print",
      attempt(() => openHandout(command, given)),
      { class: "primary" },
    ),
    ...Object.entries(formats).map(([format, label]) =>
      button(
        label,
        attempt(() => download(command, given, { format }, `${name}.${format}`)),
      ),
    ),
  );
}
