// The ways a pig can land, with their pictures.
import { svg } from "../dom.js";

/** @type {Record<string, string>} */
export const positionNames = {
  dot: "Dot",
  no_dot: "No dot",
  razorback: "Razorback",
  trotter: "Trotter",
  snouter: "Snouter",
  leaning_jowler: "Leaning jowler",
  other: "Other",
  touching: "Touching",
};

/** @param {string} position */
export function pigPicture(position) {
  return svg(
    "svg",
    { class: "pig", viewBox: "0 0 120 92", "aria-hidden": "true" },
    svg("use", { href: `/pigs.svg#${position}` }),
  );
}
