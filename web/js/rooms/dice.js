// Loaded dice.
import { panelTab } from "../panel.js";

export const tabs = {
  roll: panelTab("Roll a loaded die", {
    command: "dice roll",
    fields: [
      { name: "weights", label: "A weight for each face", kind: "code", value: "1,1,1,1,1,2" },
      { name: "times", label: "Rolls", kind: "number", value: "600" },
      { name: "seed", kind: "seed" },
    ],
    action: "Roll",
  }),
};
