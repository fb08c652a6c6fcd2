// A tab's whole state is in the URL: #/ROOM/TAB?name=value
// Each tab's last state is also remembered, so that its link leads back to where one left off.
import { html } from "./dom.js";

/** @typedef {Record<string, string>} Values */

/**
 * @typedef {object} RoomMemory
 * @property {string} [tab] the last one opened
 * @property {Values} shared the fields that follow the user from tab to tab
 * @property {Record<string, { state: Values, isSettled: boolean }>} tabs
 */

/** @type {Record<string, RoomMemory>} */
const memory = JSON.parse(recallText("places") ?? "{}");

/** Where the user is, with the tab named even if the URL leaves it out. */
let here = { room: "", tab: "", visit: new AbortController() };

/**
 * Browsers may refuse storage, and then the page forgets on a reload.
 * @param {string} key
 */
export function recallText(key) {
  try {
    return sessionStorage.getItem(`talus-${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {string} text
 */
export function keepText(key, text) {
  try {
    sessionStorage.setItem(`talus-${key}`, text);
  } catch {
    // Full or forbidden: see recallText.
  }
}

/** @param {string} room */
function memoryOf(room) {
  return (memory[room] ??= { shared: {}, tabs: {} });
}

export function currentPlace() {
  const [path = "", query = ""] = location.hash.slice("#/".length).split(/\?(.*)/s);
  return { parts: path.split("/").filter(Boolean), state: new URLSearchParams(query) };
}

/** Ends the work of the last place, and gives a signal that fires when this one is left. */
export function beginVisit() {
  here.visit.abort();
  here = { room: "", tab: "", visit: new AbortController() };
  return here.visit.signal;
}

export function currentVisit() {
  return here.visit.signal;
}

/**
 * @param {string} room
 * @param {string} tab
 */
export function enterTab(room, tab) {
  here = { ...here, room, tab };
  memoryOf(room).tab = tab;
}

/**
 * @param {string} path
 * @param {Values} state
 */
function address(path, state) {
  const query = new URLSearchParams(state).toString();
  return `#/${path}${query && "?"}${query}`;
}

/**
 * The address of a tab as the user left it; without a tab, of the room's last.
 * @param {string} room
 * @param {string} [tab]
 */
export function recall(room, tab = memoryOf(room).tab) {
  if (!tab) {
    return address(room, {});
  }
  const { shared, tabs } = memoryOf(room);
  const state = { ...tabs[tab]?.state };
  for (const [name, value] of Object.entries(tabs[tab]?.isSettled ? {} : shared)) {
    state[name] = value;
    if (!value) {
      delete state[name];
    }
  }
  return address(`${room}/${tab}`, state);
}

/**
 * Notes what the tab holds, even if it has not been sent.
 * @param {Values} state
 * @param {Values} shared what the room's other tabs should take; "" for a default
 * @param {boolean} isSettled whether this tab takes nothing from them, as in mid-game
 */
export function remember(state, shared, isSettled) {
  const room = memoryOf(here.room);
  room.tabs[here.tab] = { state, isSettled };
  Object.assign(room.shared, shared);
  keepText("places", JSON.stringify(memory));
  dispatchEvent(new Event("remember"));
}

/**
 * Records the state without drawing the room again.
 * @param {Values} state
 * @param {boolean} isStep whether the browser's Back button should return to the old state
 */
export function saveState(state, isStep) {
  const hash = address(currentPlace().parts.join("/"), state);
  if (hash !== location.hash) {
    history[isStep ? "pushState" : "replaceState"](null, "", hash);
  }
}

/** A seed for a new game. The server turns it into the rolls or the deal. */
export function freshSeed() {
  return String(Math.floor(Math.random() * 1e9));
}

/**
 * A link to another room or tab.
 * @param {string} label
 * @param {string} place
 * @param {Values} state
 */
export function onward(label, place, state) {
  const given = Object.fromEntries(Object.entries(state).filter(([, value]) => value !== ""));
  return html("a", { class: "button", href: address(place, given) }, label);
}
