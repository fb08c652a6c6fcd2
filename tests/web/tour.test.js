// Every tab of every room opens on a working example, on a phone and on a projector.
import assert from "node:assert/strict";
import { test } from "node:test";
import { looksRight, phone, projector, settled, visit } from "./harness.js";

function links(page, selector) {
  return page.locator(selector).evaluateAll((all) => all.map((link) => link.getAttribute("href")));
}

async function open(page, place) {
  await page.goto(place);
  await page.locator(`a[aria-current][href="${place}"]`).waitFor({ state: "attached" });
  await settled(page);
}

for (const [viewport, colorScheme] of [
  [projector, "light"],
  [phone, "dark"],
]) {
  test(`a tour at ${viewport.width} px, ${colorScheme}`, async (t) => {
    const page = await visit(t, "#/", viewport, colorScheme);
    await settled(page);
    await looksRight(page, "home");
    const rooms = (await links(page, ".doors a")).filter((room) => room !== "#/class");
    assert.equal(rooms.length, 8);
    for (const room of rooms) {
      await t.test(room, async () => {
        await page.goto(room);
        await page.locator(`.tabs a[href^="${room}/"]`).first().waitFor();
        for (const tab of await links(page, ".tabs a")) {
          await open(page, tab);
          assert.deepEqual(await page.locator(".error:not(:empty)").allTextContents(), [], tab);
          assert.notEqual(await page.locator(".answer").first().textContent(), "", tab);
          await looksRight(page, tab.slice("#/".length).replace("/", "-"));
        }
      });
    }
  });
}
