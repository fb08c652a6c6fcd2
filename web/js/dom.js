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
    if (next instanceof HTMLElement) {
      next.focus({ preventScroll: true });
    }
  }
}
