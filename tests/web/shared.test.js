// What every room relies on: safe moves, kept input, whole tables, progress and old links.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  enter,
  looksRight,
  phone,
  picture,
  press,
  projector,
  sees,
  settled,
  smallPhone,
  visit,
} from "./harness.js";

function state(page, name) {
  return new URLSearchParams(page.url().split("?")[1]).get(name);
}

function tab(page, name) {
  return page.locator(".tabs").getByRole("link", { name }).click();
}

async function openGame(t, query) {
  const page = await visit(t, `#/pigs/play${query}`, phone);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await settled(page);
  return page;
}

test("a double tap is one move", async (t) => {
  const page = await openGame(t, "?seed=4");
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  const { x, y } = await page.getByRole("button", { name: "Roll" }).boundingBox();
  await page.mouse.click(x + 20, y + 20);
  await sees(page, ".last-event", "You:");
  await page.clock.runFor(300);
  await page.mouse.click(x + 20, y + 20);
  await page.clock.resume();
  await settled(page);
  assert.equal(state(page, "events"), "roll");
});

test("a move made offline is kept, and no other is played past it", async (t) => {
  const page = await openGame(t, "?seed=4&events=roll");
  await page.context().setOffline(true);
  await press(page, "Roll");
  await sees(page, ".status", "Your move is kept");
  await looksRight(page, "offline", { withAxe: false });
  await page.getByRole("button", { name: "Hold" }).press("Enter");
  assert.equal(state(page, "events"), "roll");
  await page.context().setOffline(false);
  await settled(page);
  assert.equal(state(page, "events"), "roll roll");

  await page.context().setOffline(true);
  await press(page, "Roll");
  await press(page, "Take it back");
  await page.context().setOffline(false);
  await settled(page);
  assert.equal(state(page, "events"), "roll roll");
  page.faults = page.faults.filter((fault) => !fault.includes("DISCONNECTED"));
});

test("a game outlasts another tab, and is restarted only after asking", async (t) => {
  const page = await openGame(t, "?seed=4&events=roll");
  await page.getByLabel("Opponent").selectOption("hold:20");
  await looksRight(page, "asking");
  await press(page, "Keep it");
  await tab(page, "One more roll");
  await page.getByLabel("Points in hand").fill("33");
  await page.getByLabel("Game").selectOption("pig");
  await page.getByLabel("My score").fill("7");
  await tab(page, "Play");
  await sees(page, ".last-event", "You:");
  assert.match(page.url(), /play\?seed=4&events=roll$/);
  await page.getByLabel("Opponent").selectOption("hold:20");
  await page.getByRole("dialog").getByRole("button", { name: "New game" }).click();
  await sees(page, ".last-event", "as often as you dare");
  assert.equal(state(page, "player"), "hold:20");
  await tab(page, "One more roll");
  await sees(page, ".answer", "With 33 in hand");
  assert.equal(await page.getByLabel("My score").inputValue(), "7");
});

test("visitors get rolls of their own, and a bad link offers a new game", async (t) => {
  const [first, second] = [await openGame(t, ""), await openGame(t, "")];
  assert.notEqual(state(first, "seed"), state(second, "seed"));
  await first.goto("#/pigs/play?events=hold+hold");
  await sees(first, ".error", "nothing to hold");
  await looksRight(first, "bad-link");
  await press(first, "New game");
  await sees(first, ".answer", "Your turn");
});

test("a long table has pages, a download, and a first column that stays", async (t) => {
  const page = await visit(t, "#/trees/count?size=600", smallPhone);
  await sees(page, ".pager", "1–25 of 600");
  await press(page, "Last page");
  await sees(page, ".pager", "576–600 of 600");
  const cell = page.locator("tbody td").first();
  const { x } = await cell.boundingBox();
  await page.locator(".scroll").evaluate((table) => table.scrollBy(300, 0));
  assert.equal((await cell.boundingBox()).x, x);
  const [saved] = await Promise.all([page.waitForEvent("download"), press(page, /^Download/)]);
  const lines = readFileSync(await saved.path(), "utf8")
    .trim()
    .split("\r\n");
  assert.deepEqual([lines.length, lines[4]], [601, "4,14,4,4,4,2"]);
});

test("a phone scrolls to the answer, and plots follow the width", async (t) => {
  const page = await visit(t, "#/hilo", smallPhone);
  assert.match(await picture(page), /width="27\d"/);
  await enter(page, "Have called higher", "2");
  await page.waitForFunction(
    () => document.querySelector(".answer").getBoundingClientRect().top < 60,
  );
  await page.setViewportSize({ width: 568, height: 320 });
  await page.waitForFunction(() => document.querySelector(".plot img").naturalWidth > 480);
});

test("long work can be cancelled, and tried again", async (t) => {
  const page = await visit(t, "#/toads/census?length=5");
  await settled(page);
  await page.route("**/census*", () => {}, { times: 1 });
  await enter(page, "Boards up to this length", "6");
  await page.getByRole("progressbar").waitFor();
  await press(page, "Cancel");
  await sees(page, ".output", "Cancelled");
  await press(page, "Try again");
  await sees(page, ".answer", "729 boards");
});

test("links of the first release open the same positions", async (t) => {
  const page = await visit(t, "#/", projector);
  // The expected words are what commit 67bc0ad answered.
  for (const [link, selector, words] of [
    [
      "#/pigs?player=hold%3A20&events=roll+roll+roll",
      ".last-event",
      "You: Snouter and Dot. +10; 10 in hand.",
    ],
    ["#/pigs/policy?rules=pig&them=30", ".answer", "53.06%"],
    ["#/pigs/advice?me=10&turn=30", ".answer", "20.40%"],
    ["#/toads?board=TT..FTFF", ".board", "12345678"],
    ["#/toads/calculator?expression=%7B5%7C1%7D", ".facts", "Temperature2"],
    ["#/trees/sample?size=5", "pre", "{{|{|}}|{|{|}}}"],
    ["#/trees/guess?terms=1%2C2%2C4%2C8%2C16%2C32", ".facts", "2*a(n-1) for n >= 1"],
    ["#/hilo?card=5&lower=2", ".answer", "wins 8.21%"],
    ["#/puzzles?rings=1.1-9.1-9.9-1.9", ".answer", "2 triangles"],
    ["#/puzzles/squares?file=111+6", ".answer", "37"],
  ]) {
    await page.goto(link);
    await sees(page, selector, words);
  }
});
