// Chosen files as a field's value, so that Back, a reload and a shared link all keep them.
// A value is "NAME:CONTENTS" for each file, parted by spaces. The contents are in base64url,
// or "@KEY" for a file too large for a link, which then stays in this browser tab.
import { Refusal, upload } from "./api.js";
import { button, html, redraw } from "./dom.js";
import { keepText, recallText } from "./place.js";

const longestInLink = 30_000;

/** @type {Map<string, string>} */
const largeFiles = new Map();

/** @param {File[]} files */
async function pack(files) {
  let room = longestInLink;
  const entries = (await Promise.all(files.map(upload))).map(({ name, base64 }) => {
    let contents = base64.replaceAll("+", "-").replaceAll("/", "_");
    if (contents.length > room) {
      contents = `@${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
      largeFiles.set(contents, base64);
      keepText(contents, base64);
    }
    room -= contents.length;
    return `${new URLSearchParams({ name }).toString().slice("name=".length)}:${contents}`;
  });
  return entries.join(" ");
}

/** @param {string} value */
function entriesOf(value) {
  return value
    .split(" ")
    .filter(Boolean)
    .map((entry) => {
      const [name = "", contents = ""] = entry.split(":");
      return { entry, name: new URLSearchParams(`name=${name}`).get("name") ?? "", contents };
    });
}

/**
 * The files of a value, ready to send.
 * @param {string} value
 * @param {string} field blamed if one of them is not at hand
 */
export function unpack(value, field) {
  return entriesOf(value).map(({ name, contents }) => {
    const base64 = contents.startsWith("@")
      ? (largeFiles.get(contents) ?? recallText(contents))
      : contents.replaceAll("-", "+").replaceAll("_", "/");
    if (base64 === undefined) {
      throw new Refusal(
        `${name} was too large to travel in the link. Choose it again.`,
        400,
        field,
      );
    }
    return { name, base64 };
  });
}

/** @type {import("./form.js").MakeWidget} */
export function filePicker(field, attributes, change) {
  let value = "";
  /** @param {FileList | null | undefined} files */
  const choose = (files) => {
    const chosen = [...(files ?? [])].slice(0, field.multiple ? undefined : 1);
    control.value = "";
    return chosen.length > 0 && change(() => pack(chosen));
  };
  /** @type {HTMLInputElement} */
  const control = html("input", {
    ...attributes,
    type: "file",
    multiple: field.multiple,
    onchange: () => choose(control.files),
  });
  const list = html("ul", { class: "files" });
  const zone = html(
    "div",
    {
      class: "drop",
      ondragover: (event) => event.preventDefault(),
      ondrop: (event) => {
        event.preventDefault();
        choose(event.dataTransfer?.files);
      },
    },
    control,
    html("span", { "aria-hidden": "true" }, html("b", {}, "Choose a file"), " or drop it here"),
  );
  return {
    control,
    element: html("div", {}, zone, list),
    get value() {
      return value;
    },
    set value(text) {
      value = text;
      const entries = entriesOf(text);
      const items = entries.map((file) => {
        const others = entries.filter((other) => other !== file).map(({ entry }) => entry);
        return html(
          "li",
          {},
          html("span", {}, file.name, file.contents.startsWith("@") && " (too large for a link)"),
          button("Remove", () => change(() => others.join(" ")), {
            class: "slight",
            "aria-label": `Remove ${file.name}`,
          }),
        );
      });
      redraw(list, ...items);
    },
  };
}
