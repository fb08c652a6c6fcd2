// Sends a team's moves in order, and keeps them until the server has acknowledged each.
// Every move has its own id, so one that is sent twice counts once.
import { asRefusal, pause, request } from "../api.js";
import { randomKey, recall, remember } from "./memory.js";

/** @typedef {{ method: "PUT" | "DELETE", id: string, body?: object }} Letter */

export class Outbox {
  /**
   * @param {string} path the team's
   * @param {string} key
   * @param {AbortSignal} left
   * @param {(team: any, refusal?: import("../api.js").Refusal) => void} onNews
   */
  constructor(path, key, left, onNews) {
    this.path = path;
    this.key = key;
    this.left = left;
    this.onNews = onNews;
    this.isSending = false;
  }

  /** @returns {Letter[]} */
  get waiting() {
    return recall(`outbox ${this.path} ${this.key}`) ?? [];
  }

  set waiting(letters) {
    remember(`outbox ${this.path} ${this.key}`, letters.length > 0 ? letters : null);
  }

  /** @param {object} body */
  move(body) {
    this.post({ method: "PUT", id: randomKey(), body });
  }

  /** @param {string} id */
  undo(id) {
    this.post({ method: "DELETE", id });
  }

  /** @param {Letter} letter */
  post(letter) {
    this.waiting = [...this.waiting, letter];
    this.send();
  }

  /** @param {Letter} sent */
  strikeOff(sent) {
    this.waiting = this.waiting.filter(
      ({ method, id }) => method !== sent.method || id !== sent.id,
    );
  }

  async send() {
    if (this.isSending) {
      return;
    }
    this.isSending = true;
    for (let letter; !this.left.aborted && (letter = this.waiting[0]);) {
      try {
        const options = { key: this.key, body: letter.body, seconds: 8 };
        const team = await request(letter.method, `${this.path}/moves/${letter.id}`, options);
        this.strikeOff(letter);
        this.onNews(team);
      } catch (error) {
        const refusal = asRefusal(error);
        if (refusal.status === 404) {
          // Kept, since the server may only have been started on another database.
          this.onNews(undefined, refusal);
          break;
        }
        if (!refusal.isPassing) {
          this.strikeOff(letter);
        }
        this.onNews(undefined, refusal);
        await pause(refusal.isPassing ? 1 + Math.random() : 0);
      }
    }
    this.isSending = false;
  }
}
