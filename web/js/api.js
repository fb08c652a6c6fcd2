// Calls to whatever does the mathematics: the server or, in talus.html, the engine inside the page.
import { hasEngine, runInPage } from "./local/engine.js";

/**
 * @typedef {object} Item one part of a report, as people see it
 * @property {"fact" | "heading" | "note" | "caution" | "listing" | "table" | "plot"} kind
 * @property {string} key
 * @property {string} text
 * @property {string} [value]
 * @property {string[]} [labels]
 * @property {(string | [string])[][]} [rows] a number is wrapped in an array
 * @property {string} [svg]
 */

/** @typedef {{ items: Item[], data: Record<string, any> }} View `data` is what --json prints */

/**
 * @typedef {object} Watch
 * @property {AbortSignal} [signal] stops the work, which then throws a Refusal
 * @property {(share: number, words: string) => void} [onProgress] a server never calls it
 */

/** @typedef {{ format: string, table?: string, figure?: string, width?: number }} Output */

/** False in talus.html, which can run every room but the classroom. */
export const hasServer = !hasEngine;

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if the server could not be reached
   * @param {string} [field] the input at fault
   * @param {Record<string, any>} [details] whatever else the error says
   */
  constructor(message, status, field, details = {}) {
    super(message);
    this.status = status;
    this.field = field;
    this.details = details;
  }

  /** Whether the same request may work later. */
  get isPassing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/**
 * Rethrows anything but a refusal, since that would be a fault in the page.
 * @param {unknown} error
 */
export function asRefusal(error) {
  if (error instanceof Refusal) {
    return error;
  }
  throw error;
}

/** @typedef {{ body?: object, key?: string, seconds?: number, signal?: AbortSignal }} Asking */

/**
 * @param {string} method
 * @param {string} path below /api/v1/
 * @param {Asking} asking
 * @returns {Promise<{ status: number, bytes: ArrayBuffer }>}
 */
async function askServer(method, path, { body, key, seconds = 50, signal }) {
  if (!hasServer) {
    throw new Refusal("this needs the talus program, and not just its page", 404);
  }
  const patience = new AbortController();
  const giveUp = () => patience.abort();
  const timer = setTimeout(giveUp, seconds * 1000);
  signal?.addEventListener("abort", giveUp);
  try {
    const response = await fetch(`/api/v1/${path}`, {
      method,
      headers: {
        ...(body && { "Content-Type": "application/json" }),
        ...(key && { Authorization: `Bearer ${key}` }),
      },
      body: body && JSON.stringify(body),
      signal: signal?.aborted ? signal : patience.signal,
    });
    return { status: response.status, bytes: await response.arrayBuffer() };
  } catch {
    throw signal?.aborted
      ? new Refusal("stopped", 422)
      : new Refusal("the server cannot be reached", 0);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  }
}

/** @param {{ status: number, bytes: ArrayBuffer }} reply */
function readJson({ status, bytes }) {
  let answer;
  try {
    answer = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new Refusal("the server cannot be reached", 0);
  }
  if (status >= 300 || answer.error) {
    const { error, field, ...details } = answer;
    throw new Refusal(error, status, field, details);
  }
  return answer;
}

/**
 * @param {string} method
 * @param {string} path below /api/v1/
 * @param {Asking} asking
 * @returns {Promise<any>}
 */
export async function request(method, path, asking = {}) {
  return readJson(await askServer(method, path, asking));
}

/**
 * @param {string} command
 * @param {Record<string, unknown>} parameters
 * @param {Output} output
 * @param {Watch} watch
 */
function compute(command, parameters, output, watch) {
  if (!hasServer) {
    return runInPage({ command, arguments: parameters, ...output }, watch);
  }
  const given = Object.entries(output).filter(([, value]) => value !== undefined);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  const path = `commands/${command.replace(" ", "/")}?${query}`;
  return askServer("POST", path, { body: parameters, signal: watch.signal });
}

/**
 * @param {string} command such as "pigs solve"
 * @param {Record<string, unknown>} parameters
 * @param {Watch & { width?: number }} options `width` is the room for plots, in pixels
 * @returns {Promise<View>}
 */
export async function run(command, parameters, { width, ...watch } = {}) {
  const output = { format: "view", width: width ? Math.round(width) : undefined };
  return readJson(await compute(command, parameters, output, watch));
}

/**
 * @param {string} command
 * @param {Record<string, unknown>} parameters
 * @param {Output} output
 * @param {Watch} watch
 */
async function computeFile(command, parameters, output, watch) {
  const reply = await compute(command, parameters, output, watch);
  if (reply.status >= 300) {
    readJson(reply);
  }
  return reply.bytes;
}

/**
 * @param {BlobPart} contents
 * @param {string} type
 */
function addressFor(contents, type) {
  const address = URL.createObjectURL(new Blob([contents], { type }));
  setTimeout(() => URL.revokeObjectURL(address), 3600 * 1000);
  return address;
}

/**
 * Gives the user a file.
 * @param {string} name
 * @param {BlobPart} contents
 * @param {string} [type]
 */
export function save(name, contents, type = "application/octet-stream") {
  const link = document.createElement("a");
  link.href = addressFor(contents, type);
  link.download = name;
  link.click();
}

/**
 * Gives the user a command's answer as a file.
 * @param {string} command
 * @param {Record<string, unknown>} parameters
 * @param {Output} output
 * @param {string} name
 * @param {Watch} watch
 */
export async function download(command, parameters, output, name, watch = {}) {
  save(name, await computeFile(command, parameters, output, watch));
}

/**
 * Opens a command's answer in a new tab, ready to print. Saves it if the browser allows no tab.
 * @param {string} command
 * @param {Record<string, unknown>} parameters
 * @param {Watch} watch
 */
export async function openHandout(command, parameters, watch = {}) {
  const handout = await computeFile(command, parameters, { format: "html" }, watch);
  if (!window.open(addressFor(handout, "text/html;charset=utf-8"))) {
    save(`${command.replace(" ", "-")}.html`, handout, "text/html");
  }
}

/**
 * A chosen file, in the form that the server takes.
 * @param {File} file
 * @returns {Promise<{ name: string, base64: string }>}
 */
export function upload(file) {
  return new Promise((resolve, reject) => {
    if (file.size > 4e6) {
      reject(new Refusal(`${file.name} is larger than the page's limit of 4 MB`, 413, "file"));
      return;
    }
    const reader = new FileReader();
    reader.onload = () =>
      resolve({ name: file.name, base64: String(reader.result).split("base64,")[1] ?? "" });
    reader.onerror = () => reject(new Refusal(`${file.name} cannot be read`, 400, "file"));
    reader.readAsDataURL(file);
  });
}

/** @param {number} seconds */
export function pause(seconds) {
  return new Promise((resolve) => setTimeout(resolve, seconds * 1000));
}
