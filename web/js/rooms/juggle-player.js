// Plays a juggling animation by a clock of its own, which can be paused, stepped and slowed.
import { button, html, isCalm, svg } from "../dom.js";

/** @typedef {{ svg: string, title: string, seconds: number, beats: number }} Film */

const stepsInABeat = 4;

const drawingTags = /** @type {const} */ ([
  "svg",
  "title",
  "polyline",
  "polygon",
  "rect",
  "circle",
  "text",
  "animate",
]);

/**
 * An image cannot be paused, and the page may parse no markup. So the picture is built again
 * from its plain shapes, none of which can link to anything or run it.
 * @param {string} text SVG as talus writes it
 */
function rebuild(text) {
  const holder = svg("svg");
  /** @type {SVGElement[]} */
  const open = [holder];
  for (const [, end, name, inside = "", words = ""] of text.matchAll(
    /<(\/?)(\w+)([^>]*)>([^<]*)/g,
  )) {
    const tag = drawingTags.find((known) => known === name);
    if (tag && end) {
      open.pop();
    } else if (tag) {
      const pairs = [...inside.matchAll(/ (?!on|xmlns|style|href)([\w-]+)="([^"]*)"/g)];
      const element = svg(tag, Object.fromEntries(pairs.map(([, key, value]) => [key, value])));
      element.append(words.trim().replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)));
      open.at(-1)?.append(element);
      open.push(...(inside.endsWith("/") ? [] : [element]));
    }
  }
  return holder.querySelector("svg") ?? undefined;
}

export class Player {
  /** @param {AbortSignal} left aborted when the visitor leaves the tab */
  constructor(left) {
    this.left = left;
    /** @type {Film} */
    this.film = { svg: "", title: "", seconds: 1, beats: 1 };
    /** @type {SVGSVGElement | undefined} */
    this.picture = undefined;
    this.time = 0;
    this.slowdown = 1;
    this.frame = 0;
    // The picture's rules for the dark palette must reach nothing else on the page.
    this.screen = html("div", { class: "screen" });
    this.shadow = this.screen.attachShadow({ mode: "open" });
    this.toggle = button("", () => this.play(!this.isPlaying), { class: "primary" });
    this.controls = html(
      "div",
      { class: "buttons", role: "group", "aria-label": "Playing" },
      button("Back", () => this.step(-1), { "aria-label": "Step back" }),
      this.toggle,
      button("Step", () => this.step(1), { "aria-label": "Step on" }),
    );
    this.isPlaying = false;
    this.play(!isCalm());
  }

  /**
   * Another view of the same loop goes on from the same moment.
   * @param {Film} film
   */
  load(film) {
    const isSame = film.title === this.film.title && film.seconds === this.film.seconds;
    const [, rules = ""] = film.svg.match(/<style>(.*?)<\/style>/s) ?? [];
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(
      `${rules} svg { display: block; max-width: 100%; height: auto; margin: auto }`,
    );
    this.picture = rebuild(film.svg);
    this.shadow.adoptedStyleSheets = [sheet];
    this.shadow.replaceChildren(this.picture ?? "");
    this.film = film;
    const time = isSame ? this.time : 0;
    this.seek(time);
    // Its own clock starts again when it is put on the page.
    queueMicrotask(() => this.seek(time));
  }

  /** @param {number} time in seconds, in any loop */
  seek(time) {
    const { seconds } = this.film;
    this.time = time - Math.floor(time / seconds) * seconds;
    this.picture?.pauseAnimations();
    this.picture?.setCurrentTime(this.time);
  }

  /** @param {boolean} isPlaying */
  play(isPlaying) {
    this.isPlaying = isPlaying;
    this.toggle.textContent = isPlaying ? "Pause" : "Play";
    cancelAnimationFrame(this.frame);
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      this.seek(this.time + (now - before) / 1000 / this.slowdown);
      before = now;
      this.frame = this.left.aborted ? 0 : requestAnimationFrame(tick);
    };
    if (isPlaying) {
      tick();
    }
  }

  /** @param {number} steps */
  step(steps) {
    const size = this.film.seconds / this.film.beats / stepsInABeat;
    this.play(false);
    this.seek((Math.round(this.time / size) + steps) * size);
  }
}
