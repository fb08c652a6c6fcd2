// Builds elements. Strings become text nodes, so users' text can never become markup.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes `onclick` and the like are listeners; false leaves one out
 * @param {Child[]} children
 * @returns {T}
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice("on".length), value);
    } else if (value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
function present(children) {
  return children.flatMap((child) => {
    if (child === null || child === undefined || child === false) {
      return [];
    }
    return [typeof child === "number" ? String(child) : child];
  });
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} attributes
 */
export function button(label, onclick, attributes = {}) {
  return html("button", { type: "button", onclick, ...attributes }, label);
}

/** @param {...Child} children */
export function card(...children) {
  return html("section", { class: "card stack" }, ...children);
}

/**
 * Large numbers under their names.
 * @param {Record<string, string | number>} scores
 */
export function scoreboard(scores) {
  const pairs = Object.entries(scores).map(([name, score]) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, score)),
  );
  return html("dl", { class: "scores" }, ...pairs);
}

/**
 * Replaces the children. Keyboard focus moves to the new control of the same name, or else
 * to the first button, so that a game can be played without finding one's place again.
 * @param {HTMLElement} parent
 * @param {...Child} children
 */
export function redraw(parent, ...children) {
  /** @param {Element} control */
  const nameOf = (control) => control.getAttribute("aria-label") ?? control.textContent;
  const focused = document.activeElement;
  const hadFocus = focused && parent.contains(focused);
  parent.replaceChildren(...present(children));
  if (hadFocus && !focused.isConnected) {
    const controls = [...parent.querySelectorAll("button:enabled, [tabindex], a[href]")];
    const next = controls.find((control) => nameOf(control) === nameOf(focused)) ?? controls[0];
    if (next instanceof HTMLElement || next instanceof SVGElement) {
      next.focus({ preventScroll: true });
    }
  }
}

/** A second tap this soon is taken for part of the first. */
export const doubleTapMilliseconds = 450;

/** Whether the user has asked for less motion. */
export function isCalm() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * Moves an element, which must be on the page, from where it seemed to be to where it is.
 * @param {Element} element
 * @param {DOMRect} from
 * @param {{ delay?: number, hop?: number }} options in milliseconds, and pixels of height
 */
export function glide(element, from, { delay = 0, hop = 0 } = {}) {
  if (isCalm()) {
    return;
  }
  const to = element.getBoundingClientRect();
  const [x, y] = [from.x - to.x, from.y - to.y];
  element.animate(
    { translate: [`${x}px ${y}px`, `${x / 2}px ${y / 2 - hop}px`, "0 0"] },
    { duration: 320, delay, easing: "ease-in-out", fill: "backwards" },
  );
}

/**
 * Asks before something is thrown away.
 * @param {string} question
 * @param {string} yes the label of the button that agrees
 * @returns {Promise<boolean>}
 */
export function ask(question, yes) {
  const dialog = html("dialog", { class: "card", "aria-label": question });
  // The second half of a double tap must not agree.
  const agree = button(yes, () => dialog.close("yes"), { class: "primary", disabled: true });
  setTimeout(() => (agree.disabled = false), doubleTapMilliseconds);
  dialog.append(
    html(
      "div",
      { class: "stack" },
      html("p", { class: "question" }, question),
      html(
        "div",
        { class: "row" },
        agree,
        button("Keep it", () => dialog.close(), { autofocus: true }),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  // An answer must not outlive the screen that it was about.
  addEventListener("hashchange", () => dialog.close(), { once: true });
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    }),
  );
}

/**
 * Something that opens on request.
 * @param {string} title
 * @param {...Child} children
 */
export function fold(title, ...children) {
  return html(
    "details",
    {},
    html("summary", {}, title),
    html("div", { class: "stack" }, ...children),
  );
}

/** @param {...Child} children */
export function row(...children) {
  return html("div", { class: "row" }, ...children);
}
