// The Hearts room, used as a visitor would.
import assert from "node:assert/strict";
import { test } from "node:test";
import { looksRight, phone, press, sees, settled, smallPhone, visit } from "./harness.js";

test("hearts: a whole hand by keyboard, with hints and odds", async (t) => {
  const page = await visit(t, "#/hearts/table?opponents=cascade", phone);
  const hand = page.locator(".hand button");
  await settled(page);
  await page.getByLabel("Card odds").check();
  await settled(page);
  await page.getByLabel("Hints").check();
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
  await sees(page, ".hand-result", "Result of hand 1");
  await sees(page, ".news", /In hand 1, .*you scored/);
  await press(page, "Review my play");
  await sees(page, ".review", /Of \d+ decisions/);
  await looksRight(page, "hearts-result");
  await settled(page);
  await press(page, "Undo");
  await sees(page, ".answer", "Which card");
  assert.ok((await hand.count()) < 13);
});

const card = (page, name) => page.locator(`.hand button[data-card="${name}"]`);

/** Taps cards one after another, each once the table has answered the last. */
async function tap(page, names) {
  for (const name of names.split(" ")) {
    await card(page, name).click();
    await settled(page);
  }
}

/** Where the middle of an element is on the page. */
function placeOf(locator) {
  return locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2 + scrollX, y + height / 2 + scrollY].map(Math.round);
  });
}

async function choose(page, choices) {
  for (const [label, value] of Object.entries(choices)) {
    await page.getByLabel(label, { exact: true }).selectOption({ label: value });
  }
}

// Seed 1 against talus, after this pass: across has led 2C, and right has played 8C.
const afterThePass = "#/hearts/table?moves=TC+3D+4D";

test("hearts: an old link opens its game, and cards move but keep their places", async (t) => {
  const page = await visit(t, afterThePass, smallPhone);
  await sees(page, ".news", /received 8♦.* A♦.* Q♠/);
  await settled(page);
  assert.equal(await page.locator(".hand [data-received]").count(), 3);
  assert.equal(await page.locator(".seat-3 [data-card]").getAttribute("data-card"), "8C");
  const place = await placeOf(card(page, "QS"));
  await card(page, "AD").click();
  await page.locator("[data-leaving]").first().waitFor({ state: "attached" });
  await sees(page, ".last-trick", /taken by \w+across.*right.*you.*left/);
  await looksRight(page, "hearts-trick");
  assert.deepEqual(await placeOf(card(page, "QS")), place);
  assert.equal(await page.locator("[data-leaving]").count(), 0);
});

test("hearts: a game is played to its end", async (t) => {
  // Nine hands of playing the highest card, but for the last two tricks.
  const history = [
    "BEIciydefgmzALJGzvyqxpwWmMiflXcekIZdjTYbhFuUgEtHaPsSVoNRQBrOKnDCIJOemxgjyfkzAwDKNOXZpvtxqo",
    "zracmjlgkLiMfWhyYJeuUIdGHTbsFEVSPQRnCBDGOdeigkxJhjACyKBDIxamjbsrtuelhzopvqONZYnwMiEGFkSQUV",
    "RXPTLdgJWcfHAGEKytxqwsrzNYXZOQVWBFDvbamguMpnoIlLkUijeHhJSTdRCcPfDGIfkyjlzgimALIJxvowutyzCK",
    "GHrsnpbcemqZkliafjBhDFSQYVgMUXdORTWNEPDEHdefhijkyzAKIGxtwuvrzpPWTZLFJsROMNQSHqgamjlikEfcyD",
    "ehYoVXBdCnbUCEFflyZjxehmAFIJxvwuproyakhznqMtNZWXjeVfidUlLHKERSOTDYgGbCscPmBQACGLNYSUrpnwqm",
    "ovuljzBkHMcbeiXVPRWTZQadfOhIygKFEtJDxsCDIklzmxydefABsJDLKptyouOYVXnZrwNWRUSQPmihaMfjlxqveI",
    "FdCzE",
  ].join("");
  const page = await visit(
    t,
    `#/hearts/table?rules=standard&opponents=cascade&seed=5&history=${history}`,
  );
  for (const held of [2, 1]) {
    await sees(page, ".stage", `Trick ${14 - held}`);
    await settled(page);
    await page.locator(".hand button:enabled").last().press("Enter");
  }
  await sees(page, ".answer", "After 9 hands, left wins with 62.");
  await looksRight(page, "hearts-over");
});

test("hearts: a saved game is reviewed from its file", async (t) => {
  // A poor pass, for the review to find.
  const page = await visit(t, "#/hearts/table?opponents=cascade&moves=2H+3H+4S", phone);
  const saved = page.waitForEvent("download");
  await press(page, "Save the game");
  const path = await (await saved).path();
  await page.getByRole("link", { name: "Review a saved game" }).click();
  await page.locator("input[type=file]").setInputFiles(path);
  await sees(page, ".review li", /rather than.* after /);
  await looksRight(page, "hearts-review");
});

test("hearts: a newcomer meets talus2, on a deal of their own", async (t) => {
  const page = await visit(t, "#/hearts/table");
  await sees(page, ".answer", "pass left");
  assert.match(page.url(), /opponents=talus2/);
  assert.match(page.url(), /seed=\d{2}/);
});

test("hearts: a double tap plays one card, and a move made offline is kept", async (t) => {
  const page = await visit(t, `${afterThePass}&opponents=cascade`, phone);
  const cards = page.locator(".hand button");
  const legal = page.locator(".hand button:enabled");
  await settled(page);
  await page.evaluate(async () => {
    for (let taps = 0; taps < 2; taps++) {
      const target = document.querySelector(".hand button:enabled");
      target.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
      target.click();
      await new Promise((resolve) => setTimeout(resolve, 300));
    }
  });
  await settled(page);
  assert.equal(await cards.count(), 12);
  const link = page.url();
  await page.context().setOffline(true);
  await legal.last().click();
  await page.getByText("No connection").waitFor();
  assert.equal(page.url(), link);
  await page.context().setOffline(false);
  await settled(page);
  assert.equal(await cards.count(), 11);
  page.faults = page.faults.filter((fault) => !fault.includes("ERR_INTERNET_DISCONNECTED"));
  await press(page, "Undo");
  await settled(page);
  await page.reload();
  await settled(page);
  assert.ok((await cards.count()) >= 12);
});

test("hearts: advice at a real table, joined late, with a correction", async (t) => {
  const page = await visit(t, "#/hearts/real?totals=-90i,80,80,80i&hands-played=3", smallPhone);
  await sees(page, ".answer", "Which 13 cards");
  await sees(page, ".seat-0", "size 90.0");
  await tap(page, "5C 6C 7C 9C 3D KD 4H 8H JH 2S 6S 9S TS");
  await press(page, "Done");
  await settled(page);
  await press(page, "Right");
  await settled(page);
  await tap(page, "2C 5C AC 4C 8D QS 5D");
  await sees(page, ".hint", /Play K♦.*From 0 - 90i, the queen helps you/);
  await page.getByText("Correct an earlier card").click();
  await choose(page, { "I entered": "4 of clubs", "But it was": "3 of clubs" });
  await press(page, "Correct it");
  await sees(page, ".news", /3♣.* now stands where 4♣/);
  await settled(page);
  assert.equal(await card(page, "4C").count(), 1);
  await looksRight(page, "hearts-real");
  await page.getByText("Lost track?").click();
  await choose(page, {
    "Hearts: left": "13",
    "Queen of spades": "you",
    "Jack of diamonds": "left",
    "Ten of clubs": "right",
  });
  await press(page, "Add this hand");
  await sees(page, ".news", "In hand 4, you scored 0 + 13i.");
  await sees(page, ".seat-0 .total", "0 - 77i");
});

test("hearts: a score sheet keeps names as text, and asks how a moon is scored", async (t) => {
  const page = await visit(t, "#/hearts/sheet?names=<b>Ann,Bo,Cy,Di", smallPhone, "dark");
  await settled(page);
  await choose(page, {
    "Hearts: Bo": "13",
    "Queen of spades": "Bo",
    "Jack of diamonds": "Cy",
    "Ten of clubs": "Di",
  });
  assert.ok(await page.getByRole("button", { name: "Add this hand" }).isDisabled());
  await choose(page, { "The moon": "From the shooter's total" });
  await press(page, "Add this hand");
  await sees(page, ".answer", "<b>Ann and Di share the lead");
  await sees(page, "table", "-13 - 13i");
  await looksRight(page, "hearts-sheet");
  await settled(page);
  await press(page, "Take back the last hand");
  await sees(page, ".answer", "No hand");
});

test("hearts: one position has advice, a reason and odds", async (t) => {
  const page = await visit(t, "#/hearts/position", phone);
  await sees(page, ".answer", "Play 3♦");
  await sees(page, ".hint", "the queen 0% of the time");
  await looksRight(page, "hearts-position");
});
