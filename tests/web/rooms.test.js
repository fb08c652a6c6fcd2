// Each room's own job, done as a visitor would.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  enter,
  looksRight,
  phone,
  picture,
  press,
  sees,
  settled,
  smallPhone,
  visit,
} from "./harness.js";

function follow(page, name) {
  return page.getByRole("link", { name, exact: true }).click();
}

function board(page) {
  return page
    .locator(".board li")
    .evaluateAll((all) =>
      all.map((li) => li.querySelector("button")?.className[0] ?? ".").join(""),
    );
}

async function playOut(page, selector) {
  while (await page.locator(selector).count()) {
    await page.locator(selector).first().press("Enter");
    await settled(page);
  }
}

test("toads: the frogs reply, and a game played on hints is won", async (t) => {
  const page = await visit(t, "#/toads?hints=on", phone);
  await settled(page);
  await enter(page, "Board", "TT..FF");
  await settled(page);
  await press(page, /^toad on 2/);
  await settled(page);
  assert.equal(await board(page), "t.tf.f");
  await looksRight(page, "toads-playing");
  await page.reload();
  await press(page, "Undo");
  await settled(page);
  assert.equal(await board(page), "tt..ff");
  await playOut(page, ".board .wins button");
  await sees(page, ".answer", "The frogs cannot move, so you win!");

  await enter(page, "Board", "TTX");
  await sees(page, ".field:has([aria-invalid=true]) .error", "X");
  await enter(page, "Board", "");
  await sees(page, ".field .error", "“Board”");
  await looksRight(page, "toads-error");
});

test("toads: the computer wins a board on which it should", async (t) => {
  const page = await visit(t, "#/toads?board=TT..FF&first=frogs");
  await settled(page);
  assert.equal(await board(page), "tt.f.f");
  await playOut(page, ".board button:enabled");
  await sees(page, ".answer", "The toads cannot move, so the frogs win.");
});

test("any ruleset is played to its end, and misère play changes the winner", async (t) => {
  const page = await visit(t, "#/toads/any?position=nim(1,2,2)&hints=on", phone);
  await settled(page);
  await playOut(page, ".options .wins");
  await sees(page, ".answer", "Right cannot move, so you win!");
  await page.goto("#/toads/any?position=nim(1)&misere=on");
  await sees(page, ".answer", "Your turn");
  await playOut(page, ".options button");
  await sees(page, ".answer", "Right cannot move, so Right wins.");
  await press(page, "Domineering");
  await page.getByRole("button", { name: 'domineering(".#..|.#..|....|....")' }).click();
  await settled(page);
  assert.equal(await page.locator('.position [data-cell="#"]').count(), 4);
  await looksRight(page, "toads-domineering");
});

test("the calculator draws a thermograph, and marks the place of an error", async (t) => {
  const page = await visit(t, "#/toads/calculator", phone);
  await enter(page, "Game", "{5|1} + 1/2");
  await sees(page, ".facts div", "Temperature2");
  assert.match(await picture(page), /mean 7\/2/);
  await enter(page, "Game", "{1|0} + ) 3");
  await sees(page, ".error mark", /^\)$/);
  await looksRight(page, "calculator-error");
  await enter(page, "Game", "G := 2\n1 + )\nG + G");
  await sees(page, ".output mark", /^\)$/);
});

test("trees: a count leads to its rule, with the table's own n, and to its proof", async (t) => {
  const page = await visit(t, "#/trees", phone);
  await sees(page, ".answer", "6,564,120,420");
  await follow(page, "Zero");
  await sees(page, ".answer", "proved for all n");
  assert.match(await page.locator(".output").textContent(), /a\(1\) at x\^1/);
  await looksRight(page, "trees-proved");
  await follow(page, "The proof by Dyck paths");
  await sees(page, ".answer", /Proved for all n.*exactly one hill/);
  await page.getByLabel("Thinkless games").selectOption("fuzzy");
  await sees(page, ".answer", /Proved for all n.*returns/);
  await page.getByLabel("Thinkless games").selectOption("all");
  await sees(page, ".answer", /Proved for all n.*Catalan/);

  await page.goto("#/trees/guess?offset=1&outcome=zero");
  await sees(page, ".output", "a guess, not a proof");
  assert.match(await page.locator(".answer").textContent(), /^Guess:/);
});

test("trees: every example is found, and a random game has its value", async (t) => {
  const page = await visit(t, "#/trees/lookup");
  await settled(page);
  for (const example of await page.getByLabel("Examples").getByRole("button").all()) {
    await example.click();
    await settled(page);
    assert.match(await page.locator(".answer").textContent(), /The terms match/);
  }
  await follow(page, "A random game");
  await page.getByLabel("Outcome").selectOption("zero");
  await settled(page);
  await follow(page, "Find its value");
  await sees(page, ".answer", "The value is 0");
});

test("hilo: the adviser avoids the crowd, and the best reply is the known one", async (t) => {
  const page = await visit(t, "#/hilo");
  await sees(page, ".answer", "Call lower");
  await enter(page, "Have called higher", "2");
  await sees(page, ".answer", "Call higher");
  await enter(page, "Have called higher", "20");
  await sees(page, ".error", "15");

  await follow(page, "Equilibrium");
  await sees(page, ".answer", "at once");
  await page.getByLabel("The others").selectOption("likelier");
  await sees(page, ".facts", "33.73%");
  await follow(page, "Your class");
  await follow(page, "The best reply to them");
  await sees(page, ".note", "88 calls observed");
});

test("hilo: a game is followed to its end", async (t) => {
  const page = await visit(t, "#/hilo/live?players=4", phone);
  const answer = async (name) => {
    await page.getByRole("button", { name, exact: true }).press("Enter");
    await settled(page);
  };
  await settled(page);
  await answer("6");
  await enter(page, "Have called higher", "9");
  await sees(page, ".status .error", "4");
  await enter(page, "Have called higher", "3");
  await sees(page, ".live", "What do you call?");
  await sees(page, ".answer", "Call lower on the 6");
  await looksRight(page, "hilo-calling");
  await answer("Lower");
  await answer("2");
  await sees(page, ".answer", "You win.");
});

test("puzzles: a polygon is drawn on paper that stays still, with no errors on the way", async (t) => {
  const page = await visit(t, "#/puzzles", smallPhone);
  await press(page, "Clear");
  const paper = page.locator(".paper");
  const place = await paper.boundingBox();
  for (const [x, y, words] of [
    [0.35, 0.8, "two more corners"],
    [0.65, 0.8, "one more corner"],
    [0.65, 0.2, "1 triangle"],
    [0.9, 0.6, "Not a polygon yet"],
  ]) {
    await paper.click({ position: { x: x * place.width, y: y * place.height } });
    await sees(page, ".answer", words);
    assert.deepEqual(await paper.boundingBox(), place);
    assert.equal(await page.locator(".error:not(:empty)").count(), 0);
  }
  await press(page, "Undo");
  for (const key of [...Array(12).fill("ArrowLeft"), "ArrowUp", "ArrowUp", "Enter"]) {
    await paper.press(key);
  }
  await sees(page, ".answer", "2 triangles");
  assert.equal(await page.locator(".mesh polygon").count(), 2);
  await follow(page, "Spies");
  await sees(page, ".statement", "hands a secret");
});
