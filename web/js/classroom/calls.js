// A phone in a live game: what shows, how the player stands, and the two calls.
import { button, html } from "../dom.js";
import { lookOf } from "./live.js";
import { update } from "./steady.js";
import { capital } from "./words.js";

/** @param {(letter: import("./outbox.js").Letter) => void} post */
export function callCard(post) {
  const element = html("section", { class: "card calling" });
  /** @type {{ round: number, call: string } | undefined} the last to be acknowledged */
  let counted;

  /**
   * @param {import("./live.js").Round | undefined} round
   * @param {import("./outbox.js").Letter[]} letters
   * @param {boolean} isOpen
   */
  function show(round, letters, isOpen) {
    element.hidden = !round;
    if (!round) {
      return;
    }
    const { seat, asks, locked, over } = round;
    const look = lookOf(round);
    const id = String(round.id);
    const unsent = letters.filter((letter) => letter.to && letter.id === id).at(-1)?.body?.call;
    const call = unsent ?? (counted?.round === round.id ? counted.call : seat?.call);
    const mayCall = Boolean(isOpen && asks && seat?.plays && !locked && !over);
    const fate = seat
      ? look.fate(round, seat)
      : round.number > 1 && "This game began without you. You are in the next one.";
    const receipt = unsent
      ? "Sending your call…"
      : call
        ? `You called ${call}. ${mayCall ? "You may still change it." : ""}`
        : mayCall && "Make your call.";
    const choices = round.choices.map((choice) =>
      button(
        capital(choice),
        () => post({ method: "PUT", to: "calls", id, body: { call: choice } }),
        {
          disabled: !mayCall,
          "aria-pressed": String(choice === call),
        },
      ),
    );
    update(
      element,
      look.table(round),
      html("p", { class: "event", role: "status" }, fate || "Wait for the teacher to begin."),
      html("div", { class: "actions" }, ...choices),
      html("p", { class: "receipt", role: "status" }, receipt),
      html("p", { class: "muted" }, look.outcome(round) || look.rules),
    );
  }

  /** @param {{ round: number, call: string }} answer */
  function noteCounted(answer) {
    counted = answer;
  }

  return { element, show, noteCounted };
}
