// A room's whole state is in the URL: #/ROOM/TAB?name=value
import { html } from "./dom.js";

export function currentPlace() {
  const [path = "", query = ""] = location.hash.slice("#/".length).split(/\?(.*)/s);
  return { parts: path.split("/").filter(Boolean), state: new URLSearchParams(query) };
}

/**
 * Records the state without drawing the room again.
 * @param {Record<string, string>} state
 * @param {boolean} isStep whether the browser's Back button should return to the old state
 */
export function saveState(state, isStep) {
  const query = new URLSearchParams(state).toString();
  const hash = `#/${currentPlace().parts.join("/")}${query && "?"}${query}`;
  if (hash !== location.hash) {
    history[isStep ? "pushState" : "replaceState"](null, "", hash);
  }
}

/** A seed for a new game. The server turns it into the rolls or the deal. */
export function freshSeed() {
  return String(Math.floor(Math.random() * 1e6));
}

/**
 * A link to another room or tab.
 * @param {string} label
 * @param {string} place
 * @param {Record<string, string>} state
 */
export function onward(label, place, state) {
  return html("a", { class: "button", href: `#/${place}?${new URLSearchParams(state)}` }, label);
}
