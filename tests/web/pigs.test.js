// The Pigs room: a game, and the way from a tally to a handout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { looksRight, phone, press, sees, settled, talus, visit } from "./harness.js";

const tally = "examples/class-tally.csv";
const solved = JSON.parse(execFileSync(talus, ["pigs", "solve", tally, "--json"])).answer;

function tab(page, name) {
  return page.locator(".tabs").getByRole("link", { name }).click();
}

function csv(name, text) {
  return { name, mimeType: "text/csv", buffer: Buffer.from(text) };
}

/** Keys are never taken for a double tap, so they need no wait. */
async function key(page, name) {
  await page.getByRole("button", { name, exact: true }).press("Enter");
  await settled(page);
}

test("a whole game on advice but for one hold, and a review of that mistake", async (t) => {
  const page = await visit(t, "#/pigs?advice=on&goal=40&seed=2", phone);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await sees(page, ".hint", "begins with a roll");
  let hasErred = false;
  while (await page.locator(".hint").count()) {
    const advice = await page.locator(".hint").textContent();
    const errs = !hasErred && advice.includes("Best to roll");
    hasErred ||= errs;
    await key(page, errs || advice.includes("Best to hold") ? "Hold" : "Roll");
  }
  await sees(page, ".answer", "won");
  await sees(page, ".review h2", "1 mistake in");
  assert.equal(await page.locator(".review ol li").count(), 1);
  await looksRight(page, "pigs-review");
});

test("the opponent's turn is played out, and the buttons stay where they are", async (t) => {
  const page = await visit(t, "#/pigs/play?seed=4&events=roll", phone);
  const roll = page.getByRole("button", { name: "Roll" });
  await settled(page);
  const place = await roll.boundingBox();
  await press(page, "Hold");
  await sees(page, ".answer", "opponent's turn");
  assert.deepEqual(await roll.boundingBox(), place);
  await sees(page, ".answer", "Your turn");
  assert.deepEqual(await roll.boundingBox(), place);
});

test("a file survives another tab, Back, a reload and a shared link", async (t) => {
  const page = await visit(t, "#/pigs/tally", phone);
  await page.getByLabel("Your file").setInputFiles(tally);
  await sees(page, ".answer", solved);
  await looksRight(page, "pigs-file");
  await tab(page, "The best strategy");
  await sees(page, ".note", "class-tally.csv");
  const friend = await visit(t, page.url());
  await sees(friend, ".answer", solved);
  await page.goBack();
  await sees(page, ".files", "class-tally.csv");
  await page.reload();
  await sees(page, ".answer", solved);
  await page.goBack();
  await sees(page, ".output", "not for a tally of yours");
  await press(page, "Use my tally");
  await sees(page, ".answer", solved);
});

test("a file too large for a link is asked for, and never replaced by other rolls", async (t) => {
  const page = await visit(t, "#/pigs/tally");
  const rolls = "dot,no dot\nrazorback,dot\nno dot,no dot\ntrotter,no dot\n".repeat(700);
  await page.getByLabel("Your file").setInputFiles(csv("log.csv", `pig1,pig2\n${rolls}`));
  await sees(page, ".note", "log.csv");
  await tab(page, "Roll or hold?");
  await sees(page, ".note", "log.csv");
  const friend = await visit(t, page.url());
  await sees(friend, ".error", "log.csv was too large");
  assert.equal(await friend.locator(".answer").count(), 0);
});

test("typed counts lead to the strategy, the map of doubt and the handout", async (t) => {
  const page = await visit(t, "#/pigs/tally", phone);
  await page.getByLabel("Type my counts").check();
  await sees(page, ".answer", "Type your counts");
  await page.getByLabel("Dot", { exact: true }).evaluate((box) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "1,294\t1344\t767\t365\t137");
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
  });
  await page.getByLabel("Leaning Jowler").fill("3 2");
  await press(page, "Find the strategy");
  await sees(page, ".error", "Leaning Jowler: “3 2” is not a whole number");
  await page.getByLabel("Leaning Jowler").fill("32");
  await press(page, "Find the strategy");
  await sees(page, ".answer", solved);
  await looksRight(page, "pigs-chart");

  await page.getByRole("link", { name: "How sure is that?" }).click();
  await page.getByLabel("Times to solve it again").fill("40");
  await press(page, "Solve");
  await sees(page, "tr", /Hold at the start21\d+\d+/);
  await page.getByAltText("Where more data could change the advice").waitFor();

  await tab(page, "The best strategy");
  await settled(page);
  const [policy] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Download the whole strategy"),
  ]);
  assert.equal(
    readFileSync(await policy.path(), "utf8")
      .trim()
      .split("\n").length,
    1 + 100 * 100,
  );

  await tab(page, "Handout");
  const [saved] = await Promise.all([page.waitForEvent("download"), press(page, "Save it")]);
  assert.match(readFileSync(await saved.path(), "utf8"), /3,939/);
});

test("a reading is shown, and corrected", async (t) => {
  const page = await visit(t, "#/pigs/tally", phone);
  const counts = readFileSync(tally, "utf8").replace("Trotter", "Haxe");
  await page.getByLabel("Your file").setInputFiles(csv("german.csv", counts));
  await page.getByLabel("What Haxe means").waitFor();
  await looksRight(page, "pigs-unknown");
  await tab(page, "The best strategy");
  await page.getByRole("link", { name: "Go to your tally" }).click();
  await page.getByLabel("What Haxe means").selectOption("Trotter");
  await sees(page, ".answer", solved);
  await tab(page, "The best strategy");
  await sees(page, ".answer", solved);
});

test("a doubtful table is asked about, and a column can be left out", async (t) => {
  const page = await visit(t, "#/pigs/tally", phone);
  const table = (rows) =>
    ["Dot", "No Dot", "Razorback", "Trotter", "Snouter"]
      .map((name, i) => `${name}\t${rows[i]}`)
      .join("\n");
  const paste = async (text) => {
    await page.getByLabel("Your table").fill(text);
    await press(page, "Find the strategy");
  };
  await page.getByLabel("Paste a table").check();
  await paste(
    `Position\tRed\tBlue\n${table(["30%\t36%", "35%\t38%", "22%\t17%", "9%\t7%", "4%\t2%"])}`,
  );
  await sees(page, ".answer", "Which do you mean?");
  await looksRight(page, "pigs-doubt");
  const rival = page.locator(".rival", { hasText: "Blue" });
  const [advice] = (await rival.textContent()).match(/hold at \d+/);
  await rival.click();
  await sees(page, ".answer", advice);
  await press(page, "Undo the corrections");

  await paste(`Position\tRed\tBlue\n${table(["31\t27", "36\t33", "24\t20", "9\t7", "3\t4"])}`);
  await sees(page, ".reading", "194 pigs");
  await page.getByText("See and correct").click();
  await page.getByLabel("The role of Blue").selectOption("ignore");
  await sees(page, ".reading", "103 pigs");
});

test("real pigs are scored, and taps made offline arrive in order", async (t) => {
  const page = await visit(t, "#/pigs/score", phone);
  await settled(page);
  await page.context().setOffline(true);
  for (const face of ["Snouter", "Dot", "Dot", "No dot", "Trotter", "Razorback"]) {
    await press(page, face);
  }
  await sees(page, ".status", "No connection");
  await page.context().setOffline(false);
  await sees(page, ".answer", "10 in hand for Blue");
  page.faults = page.faults.filter((fault) => !fault.includes("DISCONNECTED"));
  await press(page, "Hold");
  await sees(page, ".scores", "Red0Blue10");
  await looksRight(page, "pigs-scoring");
  await page.getByRole("link", { name: "Use them as my tally" }).click();
  await sees(page, ".note", "3 rolls");
});
