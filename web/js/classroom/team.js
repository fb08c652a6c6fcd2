// A team's phone. It keeps its own score, and follows the teacher from game to game.
import { asRefusal, request } from "../api.js";
import { button, card, html } from "../dom.js";
import { Form } from "../form.js";
import { callCard } from "./calls.js";
import { follow } from "./follow.js";
import { claimTag, remember } from "./memory.js";
import { Outbox, withLetters } from "./outbox.js";
import { scorePad } from "./pad.js";
import { resultsCard } from "./results.js";
import { standingAfter } from "./score.js";
import { update } from "./steady.js";
import { counted } from "./words.js";

/**
 * @typedef {object} News
 * @property {number} pace
 * @property {boolean} open
 * @property {"collect" | "guess" | "reveal"} stage
 * @property {"yours" | "claimed" | "taken"} place whose phone has the team
 * @property {import("./live.js").Round | null} live
 */

/**
 * @typedef {object} Scorecard
 * @property {string} name
 * @property {string | null} rule
 * @property {number} sides
 * @property {import("./score.js").Game} game
 * @property {import("./score.js").Move[]} moves
 */

const tasks = {
  collect: "Play a game, and tap every roll.",
  guess: "Guess when to stop. Enter your rule below ↓",
  reveal: "The best strategy is on the screen.",
};

/**
 * @param {string} path
 * @param {string} key
 * @param {string | null} rule
 */
function ruleCard(path, key, rule) {
  const saved = html("p", { class: "muted", role: "status" });
  const hint =
    "A number, such as 15, stops once the turn is worth that much. A rule may also use turn, " +
    "me, them and goal: turn >= 10 + (them - me) / 4";
  const form = new Form(
    [{ name: "rule", label: "Our stopping rule", kind: "code", value: rule ?? "", max: 200, hint }],
    "Enter it in the round-robin",
    async ({ rule: typed = "" }) => {
      saved.textContent = "";
      const body = { rule: typed.replace(/^\s*(\d+)\s*$/, "turn >= $1") };
      await request("PUT", `${path}/rule`, { key, body });
      saved.textContent = `Entered: ${body.rule}. Play a game with it.`;
    },
  );
  return card(form.element, saved);
}

class Phone {
  /**
   * @param {string} code
   * @param {import("./memory.js").Place} place
   * @param {() => void} reopen draws the classroom afresh
   * @param {AbortSignal} left
   */
  constructor(code, { id, key }, reopen, left) {
    this.code = code;
    this.key = key;
    this.path = `classes/${code}/teams/${id}`;
    this.reopen = reopen;
    /** @type {News | undefined} */
    this.news = undefined;
    /** @type {Scorecard | undefined} as far as the server has acknowledged it */
    this.record = undefined;
    /** @type {import("../api.js").Refusal | undefined} why the server is not being followed */
    this.trouble = undefined;
    this.isStuck = false;
    this.isOutOfStep = true;
    this.lost = "";
    this.lostAt = 0;

    this.title = html("h1");
    this.task = html("p", { class: "task", role: "status" });
    this.notice = html("div", { class: "stack", role: "alert" });
    this.play = html("div", { class: "stack" });
    this.results = resultsCard(this.path);
    this.calls = callCard((letter) => this.post(letter));
    this.element = html(
      "div",
      { class: "phone stack" },
      html("header", {}, this.title, this.task),
      this.play,
      this.calls.element,
      this.notice,
    );

    this.outbox = new Outbox(this.path, key, left);
    this.outbox.onSent = (letter, answer) => this.noteSent(letter, answer);
    this.outbox.onRefused = (letter, refusal, isKept) => {
      this.isStuck = isKept;
      if (!isKept) {
        this.lost = `${letter.to ? "Not counted" : "A move was lost"}: ${refusal.message}.`;
        this.lostAt = Date.now();
        this.isOutOfStep ||= !letter.to;
      }
      this.catchUp().catch(asRefusal);
    };
    follow({
      path: `${this.path}/news`,
      key,
      counter: "pace",
      rest: 0.1,
      left,
      onNews: async (news) => {
        if (news.pace !== this.news?.pace && Date.now() > this.lostAt + 5000) {
          this.lost = "";
        }
        [this.news, this.trouble] = [news, undefined];
        await this.catchUp();
        if (news.open && news.place === "yours") {
          this.outbox.send();
        }
      },
      onTrouble: (refusal) => {
        this.trouble = refusal;
        this.show();
      },
    });
    this.show();
  }

  /** @param {import("./outbox.js").Letter} letter */
  post(letter) {
    this.lost = "";
    this.outbox.post(letter);
    this.show();
  }

  /**
   * @param {import("./outbox.js").Letter} letter
   * @param {any} answer
   */
  noteSent(letter, answer) {
    this.isStuck = false;
    if (letter.to) {
      this.calls.noteCounted(answer);
    } else if (this.record) {
      this.record.moves = withLetters(this.record.moves, [letter]);
      this.isOutOfStep ||= answer.move !== (this.record.moves.at(-1)?.id ?? null);
    }
    this.catchUp().catch(asRefusal);
  }

  /** Fetches the team's moves if this phone may not have them right, as when two tabs play. */
  async catchUp() {
    this.show();
    if (this.isOutOfStep && this.news?.place === "yours") {
      const before = this.record?.moves;
      /** @type {Scorecard} */
      const record = await request("GET", `${this.path}/moves`, { seconds: 8 });
      if (before !== this.record?.moves) {
        return; // a move was acknowledged meanwhile, which this answer may lack
      }
      [this.record, this.isOutOfStep] = [record, false];
      if (!this.pad) {
        this.pad = scorePad(record.game, (letter) => this.post(letter));
        this.rule = ruleCard(this.path, this.key, record.rule);
        this.play.append(this.pad.element, this.rule, this.results.element);
      }
      this.show();
    }
  }

  /** Why this phone has no team to play for, if it has none. */
  whyGone() {
    if (this.trouble?.status === 404) {
      return this.trouble.field === "code"
        ? "This class has been deleted."
        : "The teacher has removed your team.";
    }
    return this.news?.place === "taken" ? "Another phone has this team now." : undefined;
  }

  /**
   * @param {number} unsent
   * @param {boolean} hasJustEnded
   */
  currentTask(unsent, hasJustEnded) {
    const kept = unsent > 0 ? `${counted(unsent, "move")} kept here.` : "";
    if (this.trouble || (this.isStuck && this.news?.open)) {
      return `No signal. ${kept || (this.record ? "Keep playing." : "Trying again…")}`;
    }
    if (this.news && !this.news.open) {
      return `The class is closed. ${kept || "No moves were lost."}`;
    }
    const task =
      hasJustEnded && this.news?.stage !== "guess"
        ? "Game over. Its review is below ↓"
        : this.news && tasks[this.news.stage];
    return this.lost || this.news?.live?.title || task;
  }

  /**
   * @param {string | undefined} gone
   * @param {number} unsent
   */
  currentNotice(gone, unsent) {
    const leave = () => {
      remember(`team ${this.code}`, null);
      this.reopen();
    };
    if (gone) {
      const fate = unsent > 0 ? `Lost: ${counted(unsent, "move")} not yet sent.` : "";
      return card(
        html("h2", {}, gone),
        html("p", {}, fate || "No moves were waiting to be sent."),
        button("Join again", leave),
      );
    }
    if (this.news?.place === "claimed") {
      return card(
        html("h2", {}, "Ask your teacher to let you back in"),
        html("p", {}, "They will see this beside your team's name:"),
        html("p", { class: "join-code" }, claimTag(this.key)),
        button("Join as another team", leave),
      );
    }
    const isHeld = unsent > 0 && this.news?.open === false;
    const more = isHeld ? "The kept moves count only if the class opens again." : this.lost;
    return more && html("p", {}, more);
  }

  show() {
    const { news, record, outbox } = this;
    const letters = outbox.waiting;
    const gone = this.whyGone();
    const plays = !gone && news?.place === "yours";
    update(this.title, record?.name ?? `Class ${this.code}`);
    const standing =
      record && standingAfter(withLetters(record.moves, letters), record.game, record.sides);
    const hasJustEnded = record?.sides === 2 && standing?.last?.outcome === "goal";
    update(
      this.task,
      !gone && news?.place !== "claimed" && this.currentTask(letters.length, hasJustEnded),
    );
    update(this.notice, this.currentNotice(gone, letters.length));
    this.task.classList.toggle("alarm", Boolean(this.trouble || this.isStuck || this.lost));
    this.element.dataset.unsent = String(letters.length);
    this.play.hidden = !plays || Boolean(news?.live);
    this.calls.show((plays && news?.live) || undefined, letters, Boolean(news?.open));
    if (news && record && standing && this.pad && this.rule) {
      const unsent = new Set(letters.map((letter) => letter.id));
      this.pad.show(standing, news.open);
      this.results.show(record.sides > 1 && plays ? standing.results : [], unsent, news.stage);
      this.rule.hidden = news.stage === "collect";
    }
  }
}

/** @param {ConstructorParameters<typeof Phone>} given */
export function teamScreen(...given) {
  return new Phone(...given).element;
}
