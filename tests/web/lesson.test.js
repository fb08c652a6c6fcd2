// A teacher and two teams go through a lesson.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { looksRight, phone, press, sees, settled, talus, visit } from "./harness.js";

async function join(t, code, name, colorScheme) {
  const page = await visit(t, `#/class/${code}`, phone, colorScheme);
  await page.getByLabel("Team name").fill(name);
  await press(page, "Join");
  await sees(page, "h1", name);
  return page;
}

async function roll(page, ...pigs) {
  for (const pig of pigs) {
    await press(page, pig);
  }
}

async function totals(page) {
  await settled(page);
  return (await page.locator(".scores dd").allTextContents()).map(Number);
}

/** Chromium itself logs a request that fails, so a test that causes one takes that line back. */
function forgive(page, pattern) {
  assert.ok(
    page.faults.length > 0 && page.faults.every((fault) => pattern.test(fault)),
    page.faults.join(),
  );
  page.faults.length = 0;
}

test("a lesson, from opening the class to deleting it", async (t) => {
  const teacher = await visit(t, "#/class");
  await teacher.getByLabel("Class name").fill("Year 8 maths");
  await looksRight(teacher, "class-door");
  await press(teacher, "Open a class");
  const code = await teacher.locator(".join-code").textContent();
  const script = await join(t, code, "<script>", "light");
  const formula = await join(t, code.toLowerCase(), "=1+1", "dark");

  await t.test("teams keep score by the worksheet's rules, with undo", async () => {
    await roll(script, "Snouter", "Trotter", "Razorback", "Dot");
    assert.deepEqual(await totals(script), [0, 20, 2]);
    await roll(script, "Dot", "No dot");
    await sees(script, ".event", "Pig Out");
    await press(script, "Undo");
    assert.deepEqual(await totals(script), [0, 20, 2]);
    await press(script, "Hold");
    assert.deepEqual(await totals(script), [20, 0, 2]);
    await script.reload();
    assert.deepEqual(await totals(script), [20, 0, 2]);
    await looksRight(script, "class-team");
  });

  await t.test("a team can play by keyboard alone", async () => {
    for (const key of ["Tab", "Enter", "Tab", "Space"]) {
      await formula.keyboard.press(key);
    }
    await sees(formula, ".event", "Dot and no dot: Pig Out");
  });

  await t.test("a roll whose reply was lost counts once", async () => {
    await formula.route("**/moves/*", async (route) => (await route.fetch()) && route.abort(), {
      times: 1,
    });
    await roll(formula, "Razorback", "Razorback");
    await sees(formula, ".event", "+20");
    assert.deepEqual(await totals(formula), [0, 20, 2]);
    forgive(formula, /ERR_FAILED/);
  });

  await t.test("rolls made with no signal arrive when it returns", async () => {
    await formula.context().setOffline(true);
    await roll(formula, "Dot", "Dot", "No dot", "Trotter");
    await sees(formula, ".error", "your moves are kept");
    await formula.context().setOffline(false);
    assert.deepEqual(await totals(formula), [0, 26, 4]);
    forgive(formula, /ERR_INTERNET_DISCONNECTED/);
    await looksRight(formula, "class-team-dark");
  });

  await t.test("a team that joins again by its name gets its place back", async () => {
    await script.goto("#/class");
    await script.getByLabel("Join code").fill(code);
    await script.getByLabel("Team name").fill("<script>");
    await press(script, "Join");
    await sees(script, "h1", "<script>");
    assert.deepEqual(await totals(script), [20, 0, 2]);
  });

  await t.test("a server that has mislaid the class costs a team nothing", async () => {
    const json = { error: "no class has the code" };
    await script.route("**/teams/**", (route) => route.fulfill({ status: 404, json }));
    await roll(script, "Dot", "Trotter");
    await sees(script, ".error", json.error);
    await script.reload();
    await sees(script, "h2", "Join a class");
    await script.unroute("**/teams/**");
    await script.reload();
    assert.deepEqual(await totals(script), [20, 5, 3]);
    await press(script, "Undo");
    assert.deepEqual(await totals(script), [20, 0, 2]);
    forgive(script, /404/);
  });

  await t.test("the teacher's screen follows, and names stay text", async () => {
    await sees(teacher, "tr", "<script>02002");
    await sees(teacher, "tr", "=1+100264");
    await sees(teacher, "caption", "after 6 rolls");
    await sees(teacher, "tr", /^Razorback3/);
    assert.equal(await teacher.locator("main script").count(), 0);
  });

  await t.test("the rolls download as a file that the command reads", async () => {
    const [download] = await Promise.all([
      teacher.waitForEvent("download"),
      teacher.getByText("Download the rolls").click(),
    ]);
    const path = await download.path();
    assert.match(readFileSync(path, "utf8"), /^'=1\+1,razorback,razorback$/m);
    const { positions } = JSON.parse(execFileSync(talus, ["pigs", "estimate", path, "--json"]));
    assert.equal(Number(positions.find(({ name }) => name === "razorback").count), 3);
  });

  await t.test("a tally is pooled, and rules meet in the round-robin", async () => {
    await teacher.getByText("Manage the class").click();
    await teacher.getByLabel("Add a tally").setInputFiles("examples/class-tally.csv");
    await press(teacher, "Upload");
    await sees(teacher, "button", "Remove class-tally.csv");
    await teacher.getByText("Manage the class").click();

    await script.getByLabel("Our stopping rule").fill("turn >= twenty");
    await press(script, "Enter it in the round-robin");
    await sees(script, ".field:has([aria-invalid=true]) .error", "twenty");
    forgive(script, /422/);
    for (const [team, rule] of [
      [script, "turn >= 20 + (them - me) / 8"],
      [formula, "rolls:2"],
    ]) {
      await team.getByLabel("Our stopping rule").fill(rule);
      await press(team, "Enter it in the round-robin");
      await sees(team, "[role=status]", "Entered");
    }
    await sees(teacher, "tr", /=1\+1.*rolls:2/);
    assert.ok((await teacher.locator(".plot img").count()) >= 3);
    await looksRight(teacher, "class-teacher");
    await teacher.setViewportSize(phone);
    await looksRight(teacher, "class-teacher");
  });

  await t.test("the handout opens ready to print", async () => {
    const [handout] = await Promise.all([
      teacher.waitForEvent("popup"),
      teacher.getByText("Handout").click(),
    ]);
    await handout.locator("svg").first().waitFor();
    assert.ok((await handout.locator("h2").count()) >= 5);
  });

  await t.test("the teacher deletes the class", async () => {
    teacher.on("dialog", (dialog) => dialog.accept());
    await teacher.getByText("Manage the class").click();
    await press(teacher, "Delete the class");
    await sees(teacher, "h2", "Teach");
    assert.equal((await teacher.request.get(`api/v1/classes/${code}`)).status(), 404);
    teacher.faults = teacher.faults.filter((fault) => !/404/.test(fault)); // a poll may cross the deletion
  });
});
