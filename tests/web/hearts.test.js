// The Hearts room, used as a visitor would.
import assert from "node:assert/strict";
import { test } from "node:test";
import { looksRight, phone, press, sees, settled, visit } from "./harness.js";

test("hearts: a whole hand by keyboard, with hints and odds", async (t) => {
  const page = await visit(t, "#/hearts/table?opponents=cascade", phone);
  const hand = page.locator(".hand button");
  await page.getByLabel("Hints").check();
  await page.getByLabel("Card odds").check();
  await sees(page, ".hint", "Pass");
  await settled(page);
  for (const card of await page.locator(".hand [data-hinted]").all()) {
    await card.press("Space");
  }
  await page.getByRole("button", { name: "Pass", exact: true }).press("Enter");
  for (let held = 13; held > 0; held--) {
    await sees(page, ".answer", "Which card");
    await settled(page);
    assert.equal(await hand.count(), held);
    if (held === 9) {
      await looksRight(page, "hearts-playing");
      await page.reload();
      await settled(page);
    }
    await page.locator(".hand [data-hinted]").press("Enter");
    await settled(page);
  }
  await sees(page, ".answer", "pass right");
  assert.ok(
    (await page.locator(".seat .total").allTextContents()).some((total) => total !== "0 + 0i"),
  );
  await press(page, "Undo");
  await sees(page, ".answer", "Which card");
  assert.ok((await hand.count()) < 13);
});
