// A bar at the foot of the screen, over the page, so that nothing moves when it appears.
// It shows long work, a lost connection, or an answer that is out of sight.
import { button, html, isCalm, redraw } from "./dom.js";

/** @param {Element} element */
export function bringIntoView(element) {
  const { top } = element.getBoundingClientRect();
  if (top < 0 || top > innerHeight * 0.6) {
    element.scrollIntoView({ block: "start", behavior: isCalm() ? "auto" : "smooth" });
  }
}

export class StatusBar {
  /**
   * @param {HTMLElement} answer
   * @param {AbortSignal} left
   */
  constructor(answer, left) {
    this.news = html("div", { class: "status", role: "status", hidden: true });
    this.peek = button("", () => bringIntoView(answer), { class: "status peek" });
    this.element = html("div", { class: "status-bar" }, this.news, this.peek);
    this.timer = 0;
    const watcher = new IntersectionObserver(
      (entries) => {
        const { isIntersecting, boundingClientRect } = entries.at(-1) ?? {};
        const isBelow = !isIntersecting && (boundingClientRect?.top ?? 0) > 0;
        this.element.classList.toggle("is-below", isBelow);
      },
      { rootMargin: "0px 0px -90px" },
    );
    watcher.observe(answer);
    left.addEventListener("abort", () => {
      watcher.disconnect();
      this.clear();
    });
  }

  /** @param {string} sentence offered while the answer is below the screen */
  offer(sentence) {
    redraw(this.peek, sentence && html("span", {}, sentence));
  }

  /** @param {...import("./dom.js").Child} children */
  tell(...children) {
    clearTimeout(this.timer);
    redraw(this.news, ...children);
    this.news.hidden = false;
  }

  clear() {
    clearTimeout(this.timer);
    this.news.hidden = true;
  }

  /**
   * Shows progress and Cancel, once the work has lasted long enough to notice.
   * @param {() => void} cancel
   * @returns {(share?: number, words?: string) => void} takes news of the work
   */
  beginWork(cancel) {
    const label = html("span", {}, "Working…");
    const bar = html("progress", { "aria-label": "Progress" });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.tell(label, bar, button("Cancel", cancel)), 600);
    return (share, words) => {
      label.textContent = words || "Working…";
      if (share === undefined) {
        bar.removeAttribute("value");
      } else {
        bar.value = share;
      }
    };
  }
}
