// Sends a team's moves and calls in order, and keeps each until the server has acknowledged it.
// Every one names itself, so one that is sent twice counts once.
import { asRefusal, pause, request } from "../api.js";
import { recall, remember } from "./memory.js";

/**
 * @typedef {object} Letter
 * @property {"PUT" | "DELETE"} method
 * @property {"calls"} [to] without it, moves
 * @property {string} id of the move, or of the round
 * @property {Record<string, any>} [body]
 */

export class Outbox {
  /**
   * @param {string} path the team's
   * @param {string} key
   * @param {AbortSignal} left
   */
  constructor(path, key, left) {
    this.path = path;
    this.key = key;
    this.left = left;
    this.isSending = false;
    /** @type {(letter: Letter, answer: any) => void} */
    this.onSent = () => {};
    /** @type {(letter: Letter, refusal: import("../api.js").Refusal, isKept: boolean) => void} */
    this.onRefused = () => {};
  }

  /** @returns {Letter[]} */
  get waiting() {
    return recall(`outbox ${this.path} ${this.key}`) ?? [];
  }

  set waiting(letters) {
    remember(`outbox ${this.path} ${this.key}`, letters.length > 0 ? letters : null);
  }

  /** @param {Letter} letter */
  post(letter) {
    this.waiting = [...this.waiting, letter];
    this.send();
  }

  /** @param {Letter} sent */
  strikeOff(sent) {
    const letters = this.waiting;
    if (JSON.stringify(letters[0]) === JSON.stringify(sent)) {
      this.waiting = letters.slice(1);
    }
  }

  async send() {
    if (this.isSending) {
      return;
    }
    this.isSending = true;
    for (let letter; !this.left.aborted && (letter = this.waiting[0]);) {
      try {
        const path = `${this.path}/${letter.to ?? "moves"}/${letter.id}`;
        const options = { key: this.key, body: letter.body, seconds: 8 };
        const answer = await request(letter.method, path, options);
        this.strikeOff(letter);
        this.onSent(letter, answer);
      } catch (error) {
        const refusal = asRefusal(error);
        // A closed class may open again, and a missing one may only be in another database.
        const isOnHold = refusal.field === "code" || [403, 404].includes(refusal.status);
        if (!refusal.isPassing && !isOnHold) {
          this.strikeOff(letter);
        }
        this.onRefused(letter, refusal, refusal.isPassing || isOnHold);
        if (isOnHold) {
          break;
        }
        await pause(refusal.isPassing ? 0.5 + Math.random() : 0);
      }
    }
    this.isSending = false;
  }
}

/**
 * The moves that stand once these letters have arrived.
 * @param {import("./score.js").Move[]} moves
 * @param {Letter[]} letters
 */
export function withLetters(moves, letters) {
  let result = moves;
  for (const { method, to, id, body } of letters) {
    if (method === "DELETE") {
      result = result.filter((move) => move.id !== id);
    } else if (!to && !result.some((move) => move.id === id)) {
      result = [...result, { id, ...body }];
    }
  }
  return result;
}
