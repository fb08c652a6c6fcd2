// The dice room: a game to its end, real dice tapped in, and a game of one's own.
import assert from "node:assert/strict";
import { test } from "node:test";
import { looksRight, phone, press, sees, settled, visit } from "./harness.js";

/** Takes a turn by keyboard, which has no pause between moves. */
async function choose(page, name) {
  await page.getByRole("button", { name }).first().press("Enter");
  await settled(page);
}

test("Farkle is played to its end by following the hints", async (t) => {
  const page = await visit(t, "#/dice/play?rules=farkle&goal=500&hints=on&seed=3", phone);
  await settled(page);
  await choose(page, "Throw");
  await sees(page, ".dice-hint", "you win");
  await looksRight(page, "dice-farkle");
  const moves = page.getByRole("button", { name: /^(Throw|Do that)$/ });
  while (await moves.count()) {
    await choose(page, /^(Throw|Do that)$/);
  }
  await sees(page, ".answer", "won");
});

test("real dice are tapped in, kept and scored", async (t) => {
  const page = await visit(t, "#/dice/real?rules=yahtzee&against=nobody&set=bonus%3D0", phone);
  await settled(page);
  for (const face of ["1", "2", "3", "4", "4"]) {
    await choose(page, face);
  }
  await sees(page, ".dice-hint", "points on average");
  await looksRight(page, "dice-yahtzee");
  await choose(page, "4");
  await choose(page, "Roll the rest");
  await sees(page, ".answer", "throw 4 dice");
  await choose(page, "Undo");
  await choose(page, "Take 30 in Small Straight");
  assert.match(await page.locator(".scores").innerText(), /30/);
});

test("a built-in game is copied, changed and solved", async (t) => {
  const page = await visit(t, "#/dice/solve?rules=skunk");
  await sees(page, ".answer", "36.29");
  await looksRight(page, "dice-card");
  await press(page, "Change this game's rules");
  const file = page.getByLabel("Rule file");
  await file.waitFor();
  await settled(page);
  await file.fill((await file.inputValue()).replace("rounds = 5", "rounds = 1"));
  await press(page, "Solve");
  await sees(page, ".answer", "8.10");
  await file.fill("[game]\nrounds = many");
  await press(page, "Solve");
  await sees(page, ".error", "line 2");
});

test("games are simulated, with a row for each", async (t) => {
  const page = await visit(t, "#/dice/simulate?rules=farkle&goal=500&games=40&seed=1", phone);
  await sees(page, ".answer", "in 40 games");
  await page.getByLabel("List each game").check();
  await press(page, "Simulate");
  await page.getByRole("button", { name: "Download: Each game" }).waitFor();
  await looksRight(page, "dice-simulate");
  await page.getByLabel("Game", { exact: true }).selectOption("shut-the-box");
  await sees(page, ".answer", "shut every tile");
  await page.getByLabel("Game", { exact: true }).selectOption("hog");
  await sees(page, ".answer", "dice:5");
});
