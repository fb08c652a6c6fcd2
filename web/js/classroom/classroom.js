// The classroom's door: #/class, then #/class/CODE for a team, or that and /teacher or /screen.
import { Refusal, asRefusal, hasServer, request } from "../api.js";
import { button, card, html } from "../dom.js";
import { Form } from "../form.js";
import { myClasses, myTeams, randomKey, recall, remember, rememberClass } from "./memory.js";
import { Outbox } from "./outbox.js";
import { projectedScreen } from "./screen.js";
import { teacherScreen } from "./teacher.js";
import { teamScreen } from "./team.js";
import { counted } from "./words.js";

/** @param {string | undefined} typed */
function tidyCode(typed = "") {
  return typed.replace(/[^a-z0-9]/gi, "").toUpperCase();
}

/** @param {string | undefined} typed */
function requireCode(typed) {
  if (!tidyCode(typed)) {
    throw new Refusal("type the class's code, which is on the teacher's screen", 422, "code");
  }
  return tidyCode(typed);
}

/** @param {string} hash */
function go(hash = location.hash) {
  if (location.hash === hash) {
    dispatchEvent(new Event("hashchange"));
  } else {
    location.hash = hash;
  }
}

/** @param {string} knownCode */
function joinCard(knownCode) {
  // Made once, so that a join that is sent twice makes one team.
  const freshKey = randomKey();

  /** @param {"teams" | "claims"} way */
  async function join(way) {
    const code = requireCode(form.values.code);
    // A team that types its code and name again gets its own place back.
    const key = recall(`team ${code}`)?.key ?? freshKey;
    const body = { name: form.values.name?.normalize(), key, sides: 2 };
    try {
      const { id, name } = await request("POST", `classes/${code}/${way}`, { body });
      remember(`team ${code}`, { id, key, name });
      go(`#/class/${code}`);
    } catch (error) {
      const { status, field } = asRefusal(error);
      claim.hidden = status !== 409 || field !== "name";
      throw error;
    }
  }

  const form = new Form(
    [
      { name: "code", label: "Join code", kind: "code", value: knownCode, max: 12 },
      { name: "name", label: "Team name", max: 40 },
    ],
    "Join",
    () => join("teams"),
  );
  const claim = button(
    "That team is us: ask to get back in",
    () => form.attempt(() => join("claims")),
    {
      hidden: true,
    },
  );
  return card(html("h2", {}, "Join a class"), form.element, claim);
}

/**
 * A link that goes away if the server has no such thing. Its key is kept, since the server may
 * only have been started on another database.
 * @param {string} label
 * @param {string} place
 * @param {string} path
 */
function wayBack(label, place, path) {
  const link = html("a", { class: "button", href: `#/class/${place}` }, label);
  request("GET", path).catch((error) => asRefusal(error).status === 404 && link.remove());
  return link;
}

/** @param {AbortSignal} left */
function teamLinks(left) {
  return myTeams().map(([code, { id, key, name = "my team" }]) => {
    const outbox = new Outbox(`classes/${code}/teams/${id}`, key, left);
    const link = wayBack(`Back to ${name} (${code})`, code, outbox.path);
    const unsent = link.appendChild(html("span"));
    const count = () => {
      const { length } = outbox.waiting;
      unsent.textContent = length > 0 ? `: ${counted(length, "move")} to send` : "";
    };
    outbox.onSent = outbox.onRefused = count;
    count();
    outbox.send();
    return link;
  });
}

/** @param {import("./score.js").Game[]} games */
function teachCard(games) {
  // Made once, so that a double click opens one class.
  const key = randomKey();
  const choices = Object.fromEntries(
    games.map(({ name, title }, i) => [
      name,
      games.findIndex((game) => game.title === title) < i ? `${title} (${name} rules)` : title,
    ]),
  );
  const form = new Form(
    [
      { name: "name", label: "Class name", value: "Our class", max: 60 },
      { name: "rules", label: "Game", kind: "choice", value: "worksheet", choices },
    ],
    "Open a class",
    async ({ name, rules }) => {
      const body = { name, rules, key, stage: "collect" };
      const opened = await request("POST", "classes", { body });
      rememberClass(opened.code, { name: opened.name, key });
      location.hash = `#/class/${opened.code}/teacher`;
    },
  );
  const earlier = Object.entries(myClasses()).flatMap(([code, taught]) =>
    taught ? [wayBack(`${taught.name} (${code})`, `${code}/teacher`, `classes/${code}`)] : [],
  );
  return card(
    html("h2", {}, "Teach"),
    form.element,
    earlier.length > 0 && html("div", { class: "row" }, ...earlier),
    html("details", {}, html("summary", {}, "Open a class by its code and key"), keyForm("")),
  );
}

/** @param {string} knownCode */
function keyForm(knownCode) {
  const hint =
    "It is under Manage the class. Without it, open the link for your classes that talus " +
    "shows when it starts.";
  const form = new Form(
    [
      { name: "code", label: "Class code", kind: "code", value: knownCode, max: 12 },
      { name: "key", label: "Teacher's key", kind: "code", hint },
    ],
    "Continue",
    async (values) => {
      const code = requireCode(values.code);
      const key = (values.key ?? "").replace(/[^0-9a-f]/gi, "").toLowerCase();
      const { name } = await request("PATCH", `classes/${code}`, { key, body: {} });
      rememberClass(code, { name, key });
      go(`#/class/${code}/teacher`);
    },
  );
  return form.element;
}

/**
 * Learns every class of this server, from the link that it gave to whoever started it.
 * @param {string} key
 */
async function takeClassesBack(key) {
  history.replaceState(null, "", "#/class");
  try {
    for (const { code, ...taught } of (await request("GET", "classes", { key })).classes) {
      rememberClass(code, taught);
    }
    return [];
  } catch (error) {
    return [html("p", { class: "error" }, asRefusal(error).message)];
  }
}

/**
 * @param {string[]} parts of the URL, after "class"
 * @param {HTMLElement} intro
 * @param {AbortSignal} left
 * @returns {Promise<HTMLElement[]>}
 */
export async function openClassroom([typedCode, role = ""], intro, left) {
  if (!hasServer) {
    const how =
      "A class needs the talus program on the teacher's computer. On Windows, double-click " +
      "talus.exe. On Linux, run talus serve --host 0.0.0.0. It opens this page with an address " +
      "for phones on the same Wi-Fi.";
    return [intro, card(html("p", {}, how))];
  }
  const code = tidyCode(typedCode);
  if (!code || typedCode === "mine") {
    const trouble = code ? await takeClassesBack(role) : [];
    const { games } = await request("GET", "games", { seconds: 8 }).catch(() => ({
      games: [{ name: "worksheet", title: "Pass the Pigs" }],
    }));
    return [
      intro,
      html(
        "div",
        { class: "stack" },
        html("div", { class: "row ways-back" }, ...trouble, ...teamLinks(left)),
        html("div", { class: "columns" }, teachCard(games), joinCard("")),
      ),
    ];
  }
  if (role === "screen") {
    return [projectedScreen(code, left)];
  }
  if (role === "teacher") {
    const taught = myClasses()[code];
    const askAgain = () => {
      rememberClass(code, undefined);
      go();
    };
    return taught
      ? [teacherScreen(code, taught.key, askAgain, left)]
      : [intro, card(html("h2", {}, `Teach class ${code}`), keyForm(code))];
  }
  const place = recall(`team ${code}`);
  return [
    place ? teamScreen(code, place, go, left) : html("div", { class: "phone" }, joinCard(code)),
  ];
}
