// Shows the room that the URL names.
import { openClassroom } from "./classroom/classroom.js";
import { pigPicture } from "./classroom/positions.js";
import { html } from "./dom.js";
import { currentPlace } from "./place.js";

/** @typedef {{ label: string, open: () => HTMLElement }} Tab */

/**
 * @typedef {object} Room
 * @property {string} title
 * @property {string} blurb
 * @property {() => Node | string} emblem
 * @property {() => Promise<{ tabs: Record<string, Tab> }>} [load]
 */

/** @type {Record<string, Room>} */
const rooms = {
  class: {
    title: "Classroom",
    blurb:
      "Teams tap how their pigs land; the class watches the odds and the best strategy take shape.",
    emblem: () => pigPicture("trotter"),
  },
  pigs: {
    title: "Pigs",
    blurb: "Play Pass the Pigs against the optimal strategy, and see when it stops.",
    emblem: () => pigPicture("snouter"),
    load: () => import("./rooms/pigs.js"),
  },
  toads: {
    title: "Toads and Frogs",
    blurb: "Who wins a board, by how much, and with which move. With a calculator for game values.",
    emblem: () => "TT·FF",
    load: () => import("./rooms/toads.js"),
  },
  trees: {
    title: "Trees",
    blurb: "Count game trees, draw one at random, and find the rule behind a sequence.",
    emblem: () => "1 2 5 14",
    load: () => import("./rooms/trees.js"),
  },
  hearts: {
    title: "Hearts",
    blurb: "Complex Hearts against three engines: the smallest magnitude wins.",
    emblem: () => "−4+13i",
    load: () => import("./rooms/hearts.js"),
  },
  hilo: {
    title: "Higher or Lower",
    blurb: "The last one standing wins, so it can pay to avoid the crowd.",
    emblem: () => "▲ 8 ▼",
    load: () => import("./rooms/hilo.js"),
  },
  juggle: {
    title: "Juggling",
    blurb: "Type a siteswap or choose a trick, and watch it.",
    emblem: () => "5 3 1",
    load: () => import("./rooms/juggle.js"),
  },
  puzzles: {
    title: "Puzzles",
    blurb: "Cut a polygon into triangles, and solve five olympiad problems.",
    emblem: () => "◢◤◣",
    load: () => import("./rooms/puzzles.js"),
  },
};

/**
 * @param {string} title
 * @param {string} blurb
 * @param {HTMLElement[]} tabs
 */
function intro(title, blurb, tabs = []) {
  return html(
    "header",
    { class: "intro" },
    html("h1", {}, title),
    html("p", { class: "muted" }, blurb),
    tabs.length > 1 && html("nav", { class: "tabs", "aria-label": title }, ...tabs),
  );
}

function home() {
  const doors = Object.entries(rooms).map(([name, room]) =>
    html(
      "a",
      { class: "card", href: `#/${name}` },
      html("div", { class: "emblem", "aria-hidden": "true" }, room.emblem()),
      html("h2", {}, room.title),
      html("p", { class: "muted" }, room.blurb),
    ),
  );
  return [
    intro(
      "Small games, solved exactly",
      "Each room gives the right answer, its reason and a picture.",
    ),
    html("div", { class: "doors" }, ...doors),
  ];
}

/**
 * @param {string} href
 * @param {string} label
 * @param {boolean} isCurrent
 */
function link(href, label, isCurrent) {
  return html("a", { href, "aria-current": isCurrent && "page" }, label);
}

/**
 * @param {string[]} parts
 * @param {AbortSignal} left fires when the user goes elsewhere
 * @returns {Promise<HTMLElement[]>}
 */
async function open([name = "", ...rest], left) {
  const room = Object.hasOwn(rooms, name) ? rooms[name] : undefined;
  document.title = room ? `${room.title} · talus` : "talus";
  if (!room) {
    return home();
  }
  if (!room.load) {
    return openClassroom(rest, intro(room.title, room.blurb), left);
  }
  const tabs = Object.entries((await room.load()).tabs);
  const current = (tabs.find(([key]) => key === rest[0]) ?? tabs[0])?.[1];
  const links = tabs.map(([key, tab]) => link(`#/${name}/${key}`, tab.label, tab === current));
  return left.aborted || !current ? [] : [intro(room.title, room.blurb, links), current.open()];
}

const main = /** @type {HTMLElement} */ (document.getElementById("room"));
let visit = new AbortController();

/** @param {Event} [move] absent when the page has just loaded */
async function showPlace(move) {
  visit.abort();
  visit = new AbortController();
  const left = visit.signal;
  const { parts } = currentPlace();
  const links = Object.entries(rooms).map(([name, room]) =>
    link(`#/${name}`, room.title, name === parts[0]),
  );
  document.getElementById("rooms")?.replaceChildren(...links);
  links
    .find((item) => item.hasAttribute("aria-current"))
    ?.scrollIntoView({ inline: "center", block: "nearest" });
  const children = await open(parts, left);
  if (!left.aborted) {
    main.replaceChildren(...children);
    if (move) {
      main.focus({ preventScroll: true });
    }
  }
}

document.getElementById("skip")?.addEventListener("click", () => main.focus());
addEventListener("hashchange", showPlace);
showPlace();
