// Each room's own job, done as a visitor would.
import assert from "node:assert/strict";
import { test } from "node:test";
import { enter, looksRight, picture, press, sees, settled, visit } from "./harness.js";

test("pigs: a whole game against the optimal strategy, on its advice", async (t) => {
  const page = await visit(t, "#/pigs");
  await page.getByLabel("Advice").check();
  await sees(page, ".hint", "begins with a roll");
  for (let move = 0; await page.locator(".hint").count(); move++) {
    const advice = await page.locator(".hint").textContent();
    await press(page, advice.includes("Best to hold") ? "Hold" : "Roll");
    await settled(page);
    if (move === 12) {
      await looksRight(page, "pigs-playing");
    }
  }
  await sees(page, ".answer", "won");
  await sees(page, "tr", /^You\d+0\.00%$/);
});

test("pigs: the policy follows the game and the tally", async (t) => {
  const page = await visit(t, "#/pigs/policy");
  await page.getByLabel("Game").selectOption("pig");
  await sees(page, ".answer", "53.06%");
  await page.getByLabel("Game").selectOption("worksheet");
  await page.getByLabel("Your tally").setInputFiles("examples/class-tally.csv");
  await sees(page, ".note", "class-tally.csv");

  await page.getByLabel("Your tally").setInputFiles({
    name: "typo.csv",
    mimeType: "text/csv",
    buffer: Buffer.from("dot,30\nsnootr,3\n"),
  });
  await sees(page, ".field:has([type=file]) .error", /line 2.*snouter/i);
});

test("toads: a move changes the board, and Back and a reload keep the place", async (t) => {
  const page = await visit(t, "#/toads");
  await sees(page, ".facts", "+-1/8");
  await press(page, "toad on 4: its move wins");
  await sees(page, ".answer", "Positive");
  await page.reload();
  assert.equal(await page.getByLabel("Board").first().inputValue(), "TT..FTFF");
  await page.goBack();
  await sees(page, ".answer", "Fuzzy");

  await enter(page, "Board", "TTX");
  await sees(page, ".field:has([aria-invalid=true]) .error", "X");
  await looksRight(page, "toads-error");
});

test("the calculator draws a thermograph", async (t) => {
  const page = await visit(t, "#/toads/calculator");
  await enter(page, "Game", "{5|1} + 1/2");
  await sees(page, ".facts div", "Temperature2");
  assert.match(await picture(page), /mean 7\/2/);
});

test("trees: a count leads to its rule, and a random game to its value", async (t) => {
  const page = await visit(t, "#/trees");
  await sees(page, ".answer", "6,564,120,420");
  await page.getByRole("link", { name: "All", exact: true }).click();
  await sees(page, "main", "24466267020");
  await page.getByRole("link", { name: "Look it up" }).click();
  await sees(page, "main", "A000108");

  await page.getByRole("link", { name: "A random game" }).click();
  await page.getByLabel("Outcome").selectOption("zero");
  await settled(page);
  await page.getByRole("link", { name: "Find its value" }).click();
  await sees(page, ".answer", "The value is 0");
});

test("hilo: the adviser avoids the crowd, and the best reply is the known one", async (t) => {
  const page = await visit(t, "#/hilo");
  await sees(page, ".answer", "Call lower");
  await enter(page, "Have called higher", "2");
  await sees(page, ".answer", "Call higher");
  await enter(page, "Have called higher", "20");
  await sees(page, ".error", "15");

  await page.getByRole("link", { name: "Equilibrium" }).click();
  await page.getByLabel("The others").selectOption("likelier");
  await sees(page, "main", "0.337258");
});

test("puzzles: a polygon drawn by pointer and keys is cut up", async (t) => {
  const page = await visit(t, "#/puzzles");
  await press(page, "Clear");
  const paper = page.locator(".paper");
  const { width, height } = await paper.boundingBox();
  for (const [x, y] of [
    [0.35, 0.8],
    [0.65, 0.8],
    [0.65, 0.2],
  ]) {
    await paper.click({ position: { x: x * width, y: y * height } });
  }
  await sees(page, ".answer", "1 triangle");
  for (const key of ["ArrowLeft", "ArrowLeft", "ArrowLeft", "Enter"]) {
    await paper.press(key);
  }
  await sees(page, ".answer", "2 triangles");
  assert.equal(await page.locator(".mesh polygon").count(), 2);
});
