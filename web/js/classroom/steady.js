// Redraws a screen that changes under the user's hand.
import { html } from "../dom.js";

/** @type {WeakMap<Node, Node>} for each button on the screen, the one that it now stands for */
const twins = new WeakMap();

/**
 * Listeners cannot be copied, so a button that stays hands its clicks to its newest twin.
 * @param {Node} old
 * @param {Node} fresh
 */
function handOver(old, fresh) {
  /** @param {Event} click */
  const forward = (click) => {
    click.stopImmediatePropagation();
    twins.get(old)?.dispatchEvent(new MouseEvent("click", click));
  };
  if (!twins.has(old)) {
    old.addEventListener("click", forward, { capture: true });
  }
  twins.set(old, fresh);
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function mend(old, fresh) {
  if (old instanceof Text && fresh instanceof Text) {
    return old.data === fresh.data || (old.data = fresh.data);
  }
  if (old.nodeName !== fresh.nodeName || !(old instanceof Element && fresh instanceof Element)) {
    return old.parentNode?.replaceChild(fresh, old);
  }
  if (old.nodeName === "BUTTON") {
    handOver(old, fresh);
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (value === null) {
      old.removeAttribute(name);
    } else if (value !== old.getAttribute(name)) {
      old.setAttribute(name, value);
    }
  }
  mendChildren(old, fresh);
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function mendChildren(old, fresh) {
  const kept = [...old.childNodes];
  const wanted = [...fresh.childNodes];
  wanted.forEach((node, i) => (kept[i] ? mend(kept[i], node) : old.append(node)));
  kept.slice(wanted.length).forEach((node) => node.remove());
}

/**
 * Makes the children of `parent` look like these, touching only what differs, so that a press,
 * a scroll or the keyboard's focus is not interrupted.
 * @param {Element} parent
 * @param {...import("../dom.js").Child} children
 */
export function update(parent, ...children) {
  mendChildren(parent, html("div", {}, ...children));
}
