// What the tests of the classroom share.
import assert from "node:assert/strict";
import { address, press, sees, visit } from "./harness.js";

export const handset = { width: 390, height: 720 };
export const laptop = { width: 1280, height: 720 };

export async function api(method, path, body, key = "") {
  const headers = { Authorization: `Bearer ${key}` };
  const response = await fetch(`${address}api/v1/${path}`, {
    method,
    headers,
    body: body && JSON.stringify(body),
  });
  assert.ok(response.ok, `${method} ${path}: ${response.status}`);
  return response.json();
}

export async function openClass(t, name, game) {
  const teacher = await visit(t, "#/class", laptop);
  await teacher.getByLabel("Class name").fill(name);
  if (game) {
    await teacher.getByLabel("Game").selectOption({ label: game });
  }
  await press(teacher, "Open a class");
  return { teacher, code: await teacher.locator(".join-code").textContent() };
}

export async function join(t, code, name, colorScheme) {
  const page = await visit(t, `#/class/${code}`, handset, colorScheme);
  await page.getByLabel("Team name").fill(name);
  await press(page, "Join");
  await sees(page, "h1", name);
  return page;
}

/** A team with no browser, which makes moves such as "dot+trotter" or "hold". */
export async function robot(code, name) {
  const { id, key } = await api("POST", `classes/${code}/teams`, { name, sides: 2 });
  let made = 0;
  const put = (part, body) => api("PUT", `classes/${code}/teams/${id}/${part}`, body, key);
  const move = (text) => {
    const [pig1, pig2] = text.split("+");
    return put(`moves/${++made}`, text === "hold" ? { hold: true } : { pig1, pig2 });
  };
  return { put, move };
}

/** Rolls as real pigs land, the same in every run. */
export function pigRolls(count, seed = 1) {
  const weights = { dot: 30, no_dot: 35, razorback: 22, trotter: 9, snouter: 3, leaning_jowler: 1 };
  const faces = Object.entries(weights).flatMap(([face, weight]) => Array(weight).fill(face));
  let state = seed * 7919;
  const land = () => faces[(state = (state * 48271) % 2147483647) % 100];
  return Array.from({ length: count }, () => `${land()}+${land()}`);
}

export async function tap(page, ...labels) {
  for (const label of labels) {
    await press(page, label);
  }
}

export async function scores(page) {
  await page.locator(".scores dd").first().waitFor();
  return (await page.locator(".scores dd").allTextContents()).map(Number);
}

export function allSent(page) {
  return page.locator('.phone[data-unsent="0"]').waitFor();
}

export async function manage(teacher) {
  if (!(await teacher.getByText("Delete the class").isVisible())) {
    await teacher.getByText("Manage the class", { exact: true }).click();
  }
}

/** Chromium itself logs a request that fails, so a test that causes some says which. */
export function expectFailures(page, pattern) {
  const { faults } = page;
  page.faults = [];
  page.faults.push = (fault) =>
    pattern.test(fault) || Array.prototype.push.call(page.faults, fault);
  faults.forEach((fault) => page.faults.push(fault));
  Object.defineProperty(page.faults, "push", { enumerable: false });
}
