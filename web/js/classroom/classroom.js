// The classroom's door: #/class, then #/class/CODE for a team or #/class/CODE/teacher.
import { Refusal, asRefusal, request } from "../api.js";
import { card, html } from "../dom.js";
import { Form } from "../form.js";
import { myClasses, randomKey, recall, remember, rememberClass } from "./memory.js";
import { teacherScreen } from "./teacher.js";
import { teamScreen } from "./team.js";

/** @param {string | undefined} typed */
function tidyCode(typed = "") {
  return typed.replace(/[^a-z0-9]/gi, "").toUpperCase();
}

/** @param {string} hash */
function go(hash) {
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
  const form = new Form(
    [
      { name: "code", label: "Join code", kind: "code", value: knownCode, max: 12 },
      { name: "name", label: "Team name", max: 40 },
    ],
    "Join",
    async (values) => {
      const code = tidyCode(values.code);
      if (!code) {
        throw new Refusal("type the code on your teacher's screen", 422, "code");
      }
      // A team that types its code and name again gets its own place back.
      const key = recall(`team ${code}`)?.key ?? freshKey;
      const team = await request("POST", `classes/${code}/teams`, {
        body: { name: values.name, key },
      });
      remember(`team ${code}`, { id: team.id, key });
      go(`#/class/${code}`);
    },
  );
  return card(html("h2", {}, "Join a class"), form.element);
}

function teachCard() {
  const form = new Form(
    [{ name: "name", label: "Class name", value: "Our class", max: 60 }],
    "Open a class",
    async (body) => {
      const { code, name, key } = await request("POST", "classes", { body });
      rememberClass(code, { name, key });
      go(`#/class/${code}/teacher`);
    },
  );
  const earlier = Object.entries(myClasses()).map(([code, { name }]) =>
    html("a", { class: "button", href: `#/class/${code}/teacher` }, `${name} (${code})`),
  );
  return card(
    html("h2", {}, "Teach"),
    form.element,
    earlier.length > 0 && html("div", { class: "row" }, ...earlier),
  );
}

/** @param {string} code */
function keyCard(code) {
  const hint = "On the computer that opened the class, it is under Manage the class.";
  const form = new Form(
    [{ name: "key", label: "Teacher's key", kind: "code", hint }],
    "Continue",
    async (values) => {
      const key = (values.key ?? "").replace(/[^0-9a-f]/gi, "");
      const { name } = await request("PATCH", `classes/${code}`, { key, body: {} });
      rememberClass(code, { name, key });
      go(location.hash);
    },
  );
  return card(html("h2", {}, `Teach class ${code}`), form.element);
}

/**
 * @param {string} code
 * @param {AbortSignal} left
 * @returns {Promise<HTMLElement | undefined>} undefined if this browser has no team there
 */
async function resumeTeam(code, left) {
  const mine = recall(`team ${code}`);
  if (!mine) {
    return undefined;
  }
  const path = `classes/${code}/teams/${mine.id}`;
  try {
    return teamScreen(path, mine.key, await request("GET", path), left);
  } catch (error) {
    const refusal = asRefusal(error);
    if (refusal.isPassing) {
      return card(
        html("p", { class: "error" }, `${refusal.message}; load the page again in a moment`),
      );
    }
    // The key is kept: the server may only have been started on another database.
    return undefined;
  }
}

/**
 * @param {string[]} parts of the URL, after "class"
 * @param {HTMLElement} intro
 * @param {AbortSignal} left
 * @returns {Promise<HTMLElement[]>}
 */
export async function openClassroom([typedCode, role], intro, left) {
  const code = tidyCode(typedCode);
  if (!code) {
    return [intro, html("div", { class: "columns" }, teachCard(), joinCard(""))];
  }
  if (role === "teacher") {
    const taught = myClasses()[code];
    return taught ? [teacherScreen(code, taught.key, left)] : [intro, keyCard(code)];
  }
  return [(await resumeTeam(code, left)) ?? html("div", { class: "phone" }, joinCard(code))];
}
