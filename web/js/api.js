// Calls to the server, which does all the mathematics.

/**
 * @typedef {object} Item one part of a report, as people see it
 * @property {"fact" | "heading" | "note" | "listing" | "table" | "plot"} kind
 * @property {string} key
 * @property {string} text
 * @property {string} [value]
 * @property {string[]} [labels]
 * @property {(string | [string])[][]} [rows] a number is wrapped in an array
 * @property {string} [svg]
 */

/** @typedef {{ items: Item[], data: Record<string, any> }} View `data` is what --json prints */

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if the server could not be reached
   * @param {string} [field] the input at fault
   */
  constructor(message, status, field) {
    super(message);
    this.status = status;
    this.field = field;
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

/**
 * @param {string} method
 * @param {string} path below /api/v1/
 * @param {{ body?: object, key?: string, seconds?: number }} options
 * @returns {Promise<any>}
 */
export async function request(method, path, { body, key, seconds = 50 } = {}) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), seconds * 1000);
  let response;
  let answer;
  try {
    response = await fetch(`/api/v1/${path}`, {
      method,
      headers: {
        ...(body && { "Content-Type": "application/json" }),
        ...(key && { Authorization: `Bearer ${key}` }),
      },
      body: body && JSON.stringify(body),
      signal: patience.signal,
    });
    answer = await response.json();
  } catch {
    throw new Refusal("the server cannot be reached", 0);
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok || answer.error) {
    throw new Refusal(answer.error, response.status, answer.field);
  }
  return answer;
}

/**
 * @param {string} command such as "pigs solve"
 * @param {Record<string, unknown>} parameters
 * @returns {Promise<View>}
 */
export function run(command, parameters) {
  return request("POST", `commands/${command.replace(" ", "/")}?format=view`, { body: parameters });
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
