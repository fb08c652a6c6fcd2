// What this browser remembers: its keys, and the moves that it has yet to send.

/** Stands in where the browser refuses storage; it then lasts until the page is closed. */
const fallback = new Map();

/**
 * @param {string} name
 * @returns {any}
 */
export function recall(name) {
  try {
    return fallback.has(name)
      ? fallback.get(name)
      : JSON.parse(localStorage.getItem(name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value null to forget it
 */
export function remember(name, value) {
  try {
    if (value === null) {
      localStorage.removeItem(name);
    } else {
      localStorage.setItem(name, JSON.stringify(value));
    }
    fallback.delete(name);
  } catch {
    fallback.set(name, value);
  }
}

/** @returns {Record<string, { name: string, key: string }>} the classes taught here, by code */
export function myClasses() {
  return recall("classes") ?? {};
}

/**
 * @param {string} code
 * @param {{ name: string, key: string } | undefined} taught undefined to forget the class
 */
export function rememberClass(code, taught) {
  remember("classes", { ...myClasses(), [code]: taught });
}

/** @typedef {{ id: number, key: string, name?: string }} Place a team's, in its class */

/** @returns {[string, Place][]} the teams that play here, each after its class's code */
export function myTeams() {
  const names = new Set(fallback.keys());
  try {
    Object.keys(localStorage).forEach((name) => names.add(name));
  } catch {
    // Then the fallback has them all.
  }
  return [...names]
    .filter((name) => name.startsWith("team ") && recall(name))
    .map((name) => [name.slice("team ".length), recall(name)]);
}

/**
 * What the teacher sees of a phone that asks for its team back.
 * @param {string} key
 */
export function claimTag(key) {
  return key.slice(0, 3).toUpperCase();
}

/** 128 random bits. (crypto.randomUUID is missing on a page that is not HTTPS.) */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
