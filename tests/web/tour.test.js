// Every tab of every room opens on something to do, on two phones and on a projector.
import assert from "node:assert/strict";
import { test } from "node:test";
import { looksRight, phone, projector, settled, smallPhone, visit } from "./harness.js";

function places(page, selector) {
  return page.locator(selector).evaluateAll((all) => all.map((link) => link.dataset.place));
}

async function open(page, place) {
  await page.goto(`#/${place}`);
  await page.locator(`a[aria-current][data-place="${place}"]`).waitFor({ state: "attached" });
  await settled(page);
}

/** On a phone, the answer is either on the first screen or offered at its foot. */
function answerIsInSight() {
  const { top } = document.querySelector(".output").getBoundingClientRect();
  return top < innerHeight - 80 || document.querySelector(".peek").checkVisibility();
}

for (const [viewport, colorScheme, checks] of [
  [smallPhone, "light", {}],
  [phone, "dark", { axeRules: ["color-contrast"] }],
  [projector, "light", { withAxe: false }],
]) {
  test(`a tour at ${viewport.width} px, ${colorScheme}`, async (t) => {
    const page = await visit(t, "#/", viewport, colorScheme);
    await settled(page);
    await looksRight(page, "home");
    const wanted = new RegExp(process.env.TALUS_TOUR ?? "");
    const rooms = (await places(page, "#rooms a")).filter((room) => room !== "class");
    assert.equal(rooms.length, 8);
    for (const room of rooms) {
      await page.goto(`#/${room}`);
      await page.locator(`main[data-place="${room}"]`).waitFor();
      for (const tab of (await places(page, ".tabs a")).filter((place) => wanted.test(place))) {
        await t.test(tab, async () => {
          await open(page, tab);
          await looksRight(page, tab.replace("/", "-"), checks);
          assert.deepEqual(await page.locator(".error:not(:empty)").allTextContents(), []);
          assert.notEqual(await page.locator(".answer").first().textContent(), "");
          await page.waitForFunction(answerIsInSight);
        });
      }
    }
  });
}
