// Keeps a screen up to date. The server holds each request until it has something new to say.
import { asRefusal, pause, request } from "../api.js";

/**
 * @param {object} plan
 * @param {string} plan.path
 * @param {string} [plan.key]
 * @param {"version" | "pace"} plan.counter the member of the answer that tells what is new
 * @param {number} plan.rest the seconds to leave between one answer and the next request
 * @param {AbortSignal} plan.left
 * @param {(news: any) => unknown} plan.onNews
 * @param {(refusal: import("../api.js").Refusal) => void} plan.onTrouble
 */
export async function follow({ path, key, counter, rest, left, onNews, onTrouble }) {
  let query = "";
  let attempt = new AbortController();
  // A phone that wakes or finds its signal may be waiting on a connection that has died.
  const restart = () => attempt.abort();
  left.addEventListener("abort", restart);
  addEventListener("online", restart, { signal: left });
  document.addEventListener("visibilitychange", restart, { signal: left });
  while (!left.aborted) {
    const { signal } = (attempt = new AbortController());
    try {
      const news = await request("GET", path + query, { key, signal, seconds: query ? 30 : 8 });
      query = `?after=${news[counter]}`;
      await onNews(news);
      await pause(rest);
    } catch (error) {
      const refusal = asRefusal(error);
      query = "";
      if (!signal.aborted) {
        onTrouble(refusal);
        // What is gone may come back: the server may only have been started on another database.
        await pause(refusal.isPassing ? 0.5 + Math.random() : 5);
      }
    }
  }
}
