// Squared paper on which to draw a polygon, by pointer or by keys. The server cuts it up.
import { button, card, html, row, svg } from "../dom.js";
import { Panel, asFile } from "../panel.js";
import { showAnswer, showItems, without } from "../report.js";

/** @typedef {[number, number]} Point */

const width = 24;
const height = 14;

/** Rings as the URL holds them: x.y for a point, - between points, _ before a hole. */
const shapes = {
  Courtyard: "2.2-21.1-22.7-17.7-18.12-9.13-2.10-5.6_8.4-14.4-13.9-9.9",
  Star: "12.13-10.9-5.9-9.6-7.1-12.4-17.1-15.6-19.9-14.9",
  Comb: "2.1-22.1-22.13-19.4-17.13-14.4-12.13-10.4-7.13-5.4-2.13",
};

/**
 * @param {string} text
 * @returns {Point[][]}
 */
function readRings(text) {
  return text
    .split("_")
    .map((ring) => [...ring.matchAll(/(\d+)\.(\d+)/g)].map(([, x, y]) => [Number(x), Number(y)]));
}

/** @param {Point[][]} rings */
function writeRings(rings) {
  return rings.map((ring) => ring.map((point) => point.join(".")).join("-")).join("_");
}

/** @param {(Point | undefined)[]} points */
function outline(points) {
  return points.map((point) => point && `${point[0]},${height - point[1]}`).join(" ");
}

class Paper {
  /** @param {(point: Point) => void} onPoint */
  constructor(onPoint) {
    /** @type {Point} */
    this.pen = [width / 2, height / 2];
    this.mesh = svg("g", { class: "mesh" });
    this.rings = svg("g", { class: "rings" });
    this.nib = svg("circle", { class: "nib", r: 0.45 });
    const lines = [
      ...Array.from({ length: width + 1 }, (_, x) => `M${x} 0V${height}`),
      ...Array.from({ length: height + 1 }, (_, y) => `M0 ${y}H${width}`),
    ];
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      const place = new DOMPoint(event.clientX, event.clientY).matrixTransform(
        this.element.getScreenCTM()?.inverse(),
      );
      this.movePen(place.x, height - place.y);
      onPoint(this.pen);
    };
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] }[
        event.key
      ];
      if (step) {
        this.movePen(this.pen[0] + (step[0] ?? 0), this.pen[1] + (step[1] ?? 0));
      } else if (event.key === "Enter" || event.key === " ") {
        onPoint(this.pen);
      } else {
        return;
      }
      event.preventDefault();
    };
    /** @type {SVGSVGElement} */
    this.element = svg(
      "svg",
      {
        class: "paper",
        viewBox: `-1.6 -1.4 ${width + 2.4} ${height + 2.2}`,
        tabindex: 0,
        role: "application",
        onclick,
        onkeydown,
      },
      svg("path", { class: "grid", d: lines.join("") }),
      this.mesh,
      this.rings,
      this.nib,
    );
    this.movePen(...this.pen);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  movePen(x, y) {
    this.pen = [
      Math.min(Math.max(Math.round(x), 0), width),
      Math.min(Math.max(Math.round(y), 0), height),
    ];
    this.nib.setAttribute("transform", `translate(${outline([this.pen])})`);
    this.element.setAttribute(
      "aria-label",
      `Squared paper, with the pen at ${this.pen.join(", ")}`,
    );
  }

  /**
   * @param {Point[][]} rings
   * @param {{ a: number, b: number, c: number }[]} triangles
   */
  draw(rings, triangles) {
    const points = rings.flat();
    this.mesh.replaceChildren(
      ...triangles.map(({ a, b, c }) =>
        svg("polygon", { points: outline([points[a], points[b], points[c]]) }),
      ),
    );
    this.rings.replaceChildren(
      ...rings.map((ring) => svg("polygon", { points: outline(ring) })),
      ...points.flatMap(([x, y], index) => [
        svg("circle", { cx: x, cy: height - y, r: 0.2 }),
        svg("text", { x: x - 0.1, y: height - y - 0.3 }, index),
      ]),
    );
  }
}

/**
 * What to do next, while the last ring is too short to be one.
 * @param {Point[][]} rings
 */
function nextStep(rings) {
  const missing = 3 - (rings.at(-1)?.length ?? 0);
  const whose = rings.length > 1 ? "the hole" : "your polygon";
  if (missing <= 0) {
    return undefined;
  }
  return missing === 3
    ? `Tap the first corner of ${whose}.`
    : `Tap ${missing === 2 ? "two more corners" : "one more corner"} of ${whose}.`;
}

export function openSketch() {
  const paper = new Paper((point) =>
    edit((ring) => {
      if (!ring.some(([x, y]) => x === point[0] && y === point[1])) {
        ring.push(point);
      }
    }),
  );
  const panel = new Panel({
    command: "olympiad triangulate",
    fields: [{ name: "rings", value: shapes.Courtyard }],
    examples: shapes,
    waiting: (values) => {
      const rings = readRings(values.rings ?? "");
      paper.draw(rings, []);
      return nextStep(rings);
    },
    prepare: (given) => {
      const rings = readRings(given.rings ?? "");
      const lines = rings.map((ring) => ring.map((point) => point.join(" ")).join("\n"));
      return { file: asFile(lines.join("\n\n"), "the drawing"), explain: true };
    },
    show: (view, { form }) => {
      paper.draw(readRings(form.values.rings ?? ""), view.data.triangles);
      return [showAnswer(view), showItems(without(view, "plot"))];
    },
    // Most polygons cross themselves at some stage of being drawn, and that is no error.
    rescue: async ({ field }) =>
      field === "file"
        ? [
            html("p", { class: "answer" }, "Not a polygon yet: carry on, or undo a corner."),
            html(
              "p",
              { class: "note" },
              "Sides may not cross or run along each other, and a hole must lie inside.",
            ),
          ]
        : undefined,
  });

  /** @param {(last: Point[], rings: Point[][]) => unknown} change */
  function edit(change) {
    const rings = readRings(panel.form.values.rings ?? "");
    change(rings.at(-1) ?? [], rings);
    panel.change({ rings: writeRings(rings) });
  }

  // Nothing that changes size comes before the paper, so it never moves.
  panel.controls.before(
    card(
      paper.element,
      row(
        button("Clear", () => panel.change({ rings: "" })),
        button("Undo", () => edit((last, rings) => last.pop() ?? rings.pop())),
        button("Start a hole", () => edit((last, rings) => last.length >= 3 && rings.push([]))),
      ),
    ),
  );
  panel.controls.prepend(
    html(
      "p",
      {},
      "Clear the paper and tap each corner in turn. The arrow keys and Enter work too.",
    ),
  );
  panel.element.classList.add("sketch");
  return panel.element;
}
