// Shows the room that the URL names.
import { hasServer } from "./api.js";
import { openClassroom } from "./classroom/classroom.js";
import { pigPicture } from "./classroom/positions.js";
import { button, html } from "./dom.js";
import { beginVisit, currentPlace, enterTab, recall } from "./place.js";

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
    blurb: "Play Pass the Pigs against the best strategy, or find the best one for your own pigs.",
    emblem: () => pigPicture("snouter"),
    load: () => import("./rooms/pigs.js"),
  },
  dice: {
    title: "Dice",
    blurb: "Play SKUNK, Farkle, Yahtzee or a game of your own, and find its best strategy.",
    emblem: () => "⚀ ⚂ ⚄",
    load: () => import("./rooms/dice.js"),
  },
  toads: {
    title: "Toads and Frogs",
    blurb: "Play against perfect frogs, see who should win a board, and calculate with games.",
    emblem: () => "TT·FF",
    load: () => import("./rooms/toads.js"),
  },
  trees: {
    title: "Trees",
    blurb: "Count and draw game trees, guess the rule behind a sequence, and prove it.",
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
    { class: tabs.length > 0 ? "intro has-tabs" : "intro" },
    html("h1", {}, title),
    html("p", { class: "muted" }, blurb),
    tabs.length > 1 && html("nav", { class: "tabs", "aria-label": title }, ...tabs),
  );
}

function home() {
  const doors = Object.entries(rooms).map(([name, room]) =>
    html(
      "a",
      { class: "card", href: recall(name) },
      html("div", { class: "emblem", "aria-hidden": "true" }, room.emblem()),
      html("h2", {}, room.title),
      html("p", { class: "muted" }, room.blurb),
    ),
  );
  return [
    intro(
      "Small games, solved exactly",
      `Each room gives the right answer, its reason and a picture.${hasServer ? "" : " Nothing leaves this computer."}`,
    ),
    html(
      "p",
      { class: "shortcut" },
      html(
        "a",
        { class: "button", href: recall("pigs", "tally") },
        "Rolled some pigs? Find their best strategy",
      ),
    ),
    html("div", { class: "doors" }, ...doors),
  ];
}

/**
 * A link to a room or a tab, as the user left it.
 * @param {string} place "ROOM" or "ROOM/TAB"
 * @param {string} label
 * @param {boolean} isCurrent
 */
function link(place, label, isCurrent) {
  return html(
    "a",
    { href: `#/${place}`, "data-place": place, "aria-current": isCurrent && "page" },
    label,
  );
}

function updateLinks() {
  for (const item of document.querySelectorAll("a[data-place]")) {
    const [room = "", tab] = item.getAttribute("data-place")?.split("/") ?? [];
    item.setAttribute("href", recall(room, tab));
  }
}

/** Slides each row of links to its current one, without moving the page. */
function centreLinks() {
  for (const current of document.querySelectorAll("nav a[aria-current]")) {
    const [own, all] = [current, current.parentElement].map((one) => one?.getBoundingClientRect());
    if (own && all) {
      current.parentElement?.scrollBy(own.left - all.left - (all.width - own.width) / 2, 0);
    }
  }
}

const main = /** @type {HTMLElement} */ (document.getElementById("room"));

/**
 * A tab is put on the page in the same step as it is opened, so that it can measure itself.
 * @param {string[]} parts
 * @param {AbortSignal} left fires when the user goes elsewhere
 */
async function open([name = "", ...rest], left) {
  const room = Object.hasOwn(rooms, name) ? rooms[name] : undefined;
  /** @param {() => HTMLElement[]} make */
  const show = (make) => left.aborted || main.replaceChildren(...make());
  document.title = room ? `${room.title} · talus` : "talus";
  if (!room) {
    return show(home);
  }
  if (!room.load) {
    const screen = await openClassroom(rest, intro(room.title, room.blurb), left);
    return show(() => screen);
  }
  const tabs = Object.entries((await room.load().catch(() => undefined))?.tabs ?? {});
  const [currentKey = "", current] = tabs.find(([key]) => key === rest[0]) ?? tabs[0] ?? [];
  return show(() => {
    if (!current) {
      const reload = button("Try again", () => location.reload(), { class: "primary" });
      return [intro(room.title, "This room could not be fetched. Check the connection."), reload];
    }
    enterTab(name, currentKey);
    const links = tabs.map(([key, tab]) => link(`${name}/${key}`, tab.label, tab === current));
    return [intro(room.title, room.blurb, links), current.open()];
  });
}

/** @param {Event} [move] absent when the page has just loaded */
async function showPlace(move) {
  const left = beginVisit();
  const { parts } = currentPlace();
  const links = Object.entries(rooms).map(([name, room]) =>
    link(name, room.title, name === parts[0]),
  );
  document.getElementById("rooms")?.replaceChildren(...links);
  const before = main.dataset.place;
  await open(parts, left);
  if (!left.aborted) {
    main.dataset.place = parts.join("/");
    updateLinks();
    centreLinks();
    if (move) {
      main.focus({ preventScroll: true });
    }
    if (move && main.dataset.place !== before) {
      scrollTo(0, 0);
    }
  }
}

document.getElementById("skip")?.addEventListener("click", () => main.focus());
addEventListener("hashchange", showPlace);
addEventListener("remember", updateLinks);
showPlace();
