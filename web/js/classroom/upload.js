// Adds a tally to a class, once the teacher has seen how it was read.
import { asRefusal, request, run } from "../api.js";
import { button, html, redraw, row } from "../dom.js";
import { unpack } from "../files.js";
import { Form } from "../form.js";
import { noCorrections, readingEditor } from "../reading.js";
import { showItems } from "../report.js";

/**
 * @param {string} path the class's
 * @param {string} key
 */
export function tallyUploader(path, key) {
  let rules = "";
  const hint = "A spreadsheet or text. You see how it was read before it is pooled with the rolls.";
  const picker = new Form(
    [{ name: "file", label: "Add a tally", kind: "file", hint }],
    undefined,
    () => {},
  );
  const preview = html("div", { class: "stack" });

  /** @param {{ name: string, base64: string }} file */
  function showPreview(file) {
    let corrections = noCorrections();
    let anyway = false;
    const warning = html("p", { class: "error", role: "alert" });

    /** @param {boolean} trial whether only to ask if it would be taken */
    async function send(trial) {
      const body = { ...file, ...corrections, anyway, trial };
      pool.disabled = true;
      try {
        await request("POST", `${path}/tallies`, { key, body });
        if (!trial) {
          picker.element.reset();
          redraw(preview, html("p", { role: "status" }, `${file.name} is pooled.`));
        }
      } catch (error) {
        const refusal = asRefusal(error);
        warning.textContent = refusal.message;
        anyway ||= refusal.field === "anyway";
      }
      pool.textContent = anyway ? "Pool it anyway" : "Pool it";
      pool.disabled = false;
    }

    async function showCounts() {
      const asked = corrections;
      const view = await run("pigs read", { file: [file], rules, ...asked }).catch(asRefusal);
      if (asked === corrections && !(view instanceof Error)) {
        redraw(
          counts,
          showItems(
            view.items.filter(({ key: name }) => name === "positions" || name === "scores"),
          ),
        );
      }
    }

    const counts = html("div");
    const pool = button("Pool it", () => send(false), { class: "primary", disabled: true });
    const editor = readingEditor({ file: [file], rules }, (next, isRead) => {
      [corrections, anyway, pool.disabled, warning.textContent] = [next, false, true, ""];
      redraw(counts);
      return isRead && Promise.all([send(true), showCounts()]);
    });
    redraw(preview, editor, warning, row(pool), counts);
  }

  picker.onchoice = () => {
    const [file] = unpack(picker.values.file ?? "", "file");
    return file ? showPreview(file) : redraw(preview);
  };

  /** @param {import("./score.js").Game} game */
  function use(game) {
    rules = game.name;
  }

  return { element: html("div", { class: "stack" }, picker.element, preview), use };
}
