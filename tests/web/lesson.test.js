// A teacher, a projector and some teams go through the lesson of Pass the Pigs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { looksRight, press, sees, talus, visit } from "./harness.js";
import * as kit from "./lesson-kit.js";

const { allSent, expectFailures, join, manage, scores, tap } = kit;

async function openHandout(teacher) {
  const [handout] = await Promise.all([
    teacher.waitForEvent("popup"),
    teacher.getByRole("link", { name: "Handout" }).click(),
  ]);
  await handout.waitForLoadState();
  const text = await handout.locator("body").innerText();
  await handout.close();
  return text;
}

async function upload(teacher, name, text) {
  await manage(teacher);
  const file = { name, mimeType: "text/csv", buffer: Buffer.from(text) };
  await teacher.getByLabel("Add a tally").setInputFiles(file);
}

function fitsOnScreen(page) {
  return page.evaluate(() => document.documentElement.scrollHeight <= innerHeight);
}

test("a lesson, from opening the class to the reveal", async (t) => {
  const { teacher, code } = await kit.openClass(t, "Year 8 maths");
  const screen = await visit(t, `#/class/${code}/screen`, kit.laptop);
  const script = await join(t, code, "<script>", "light");
  const formula = await join(t, code.toLowerCase(), "=1+1", "dark");
  const longName = "W".repeat(40);

  await t.test("the handout before any roll is a sentence", async () => {
    assert.equal(
      await openHandout(teacher),
      "There is nothing to show: the class has no rolls yet.",
    );
  });

  await t.test("one phone keeps the score of Us and Them, with undo", async () => {
    await tap(script, "Snouter", "Trotter", "Razorback", "Dot");
    assert.deepEqual(await scores(script), [0, 20, 0]);
    await tap(script, "Dot", "No Dot");
    await sees(script, ".event", "Pig Out");
    await sees(script, ".mover", "Them");
    await tap(script, "Undo", "Hold", "Dot", "Trotter", "Hold");
    assert.deepEqual(await scores(script), [20, 0, 5]);
    await allSent(script);
    await script.reload();
    assert.deepEqual(await scores(script), [20, 0, 5]);
    await looksRight(script, "class-team");
  });

  await t.test("Them may start, and a team can play by keyboard alone", async () => {
    for (const key of ["Tab", "Enter", "Tab", "Enter", "Tab", "Space"]) {
      await formula.keyboard.press(key);
    }
    await sees(formula, ".event", "Dot and No Dot: Pig Out");
    await sees(formula, ".mover", "Us");
    await looksRight(formula, "class-team-dark");
  });

  await t.test("a game ends with its scores, and keeps the strategy hidden", async () => {
    await tap(script, "Snouter", "Snouter", "Snouter", "Snouter");
    await sees(script, ".event", "We win!");
    await sees(script, ".results", "Game 1: Us 100, Them 5");
    await sees(script, ".results", /given up, all decisions added: We [\d.]+%, They [\d.]+%/);
    assert.equal(await script.locator(".results table").count(), 0);
  });

  await t.test("the screens follow, names stay text, and every figure shows", async () => {
    for (const [i, name] of ["The Flying Trotters", longName, "Émile", "Total"].entries()) {
      const team = await kit.robot(code, name);
      for (const roll of kit.pigRolls(i < 3 ? 50 : 44, i + 1)) {
        await team.move(roll);
      }
      await team.put("rule", { rule: `turn >= ${12 + 7 * i}` });
    }
    await sees(teacher, "tr", "<script>100515");
    await sees(teacher, "caption", "after 200 rolls");
    await sees(screen, "h1", "200 rolls");
    await sees(screen, ".bars", "Razorback");
    assert.equal(await teacher.locator("main script").count(), 0);
    const clipped = await teacher
      .locator(".scroll:visible")
      .evaluateAll((all) =>
        all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.ariaLabel),
      );
    assert.deepEqual(clipped, []);
    await looksRight(screen, "class-screen-collect");
    assert.ok(await fitsOnScreen(screen));
  });

  await t.test("the download is read by the command, and not pooled again unawares", async () => {
    const [download] = await Promise.all([
      teacher.waitForEvent("download"),
      teacher.getByText("Download the rolls").click(),
    ]);
    const path = await download.path();
    const text = readFileSync(path, "utf8");
    assert.match(text, /^'=1\+1,dot,no_dot$/m);
    assert.equal(JSON.parse(execFileSync(talus, ["pigs", "estimate", path, "--json"])).rolls, 200);
    expectFailures(teacher, /409/);
    await upload(teacher, "saved again.csv", text.replaceAll(",", ";").replaceAll("\n", "\r\n"));
    await sees(teacher, ".error", "200 of its rolls are here already");
    await sees(teacher, "button", "Pool it anyway");
  });

  await t.test("teams guess a rule while the best strategy stays hidden", async () => {
    assert.equal(await script.getByLabel("Our stopping rule").isVisible(), false);
    await press(teacher, "2. Guess a rule");
    expectFailures(script, /422/);
    await script.getByLabel("Our stopping rule").fill("turn >= twenty");
    await press(script, "Enter it in the round-robin");
    await sees(script, ".field:has([aria-invalid=true]) .error", "twenty");
    for (const [team, rule] of [
      [script, "turn >= 20 + (them - me) / 8"],
      [formula, "15"],
    ]) {
      await team.getByLabel("Our stopping rule").fill(rule);
      await press(team, "Enter it in the round-robin");
      await sees(team, "[role=status]", "Entered");
    }
    await sees(screen, ".chips li", "=1+1turn >= 15");
    await looksRight(screen, "class-screen-guess");
    for (const page of [teacher, screen]) {
      assert.doesNotMatch(await page.locator("main").innerText(), /hold at/i);
    }
  });

  await t.test(
    "an upload is corrected before it is pooled, and the handout uses it all",
    async () => {
      const before = await openHandout(teacher);
      const chart = "Position,Count\nDot,60\nNo Dot,70\nRazorback,120\nHaxe,40\nSnouter,16\n";
      await upload(teacher, "Chart I.csv", chart);
      await teacher.getByLabel("What Haxe means").selectOption("Trotter");
      await sees(teacher, ".answer", "306");
      await sees(teacher, "details tr", "Trotter40");
      await looksRight(teacher, "class-upload");
      await press(teacher, "Pool it");
      await sees(teacher, ".entries", "Chart I.csv");
      assert.equal((await kit.api("GET", `classes/${code}/reports/estimate`)).pigs, 706);
      await sees(teacher, ".note", /counts in Chart II are of the 200 .* chances come from all/);

      const after = await openHandout(teacher);
      const answers = (text) => text.split(/^[1-5]\. /m).slice(2);
      assert.equal(answers(after).length, 4);
      answers(after).forEach((answer, i) => assert.notEqual(answer, answers(before)[i]));
      assert.match(after, /Year 8 maths/);
      assert.match(after, /<script>: Us 100, Them 5/);
      assert.match(after.split(/^2\. /m)[0], /The Flying Trotters\s+\d/);
      assert.match(answers(after)[1], /Émile.*turn >= 26/);
      await teacher.getByText("Manage the class", { exact: true }).click();
    },
  );

  await t.test(
    "the reveal shows the strategy, the round-robin and each decision's cost",
    async () => {
      await press(teacher, "3. Reveal");
      await sees(screen, ".answer", /hold at \d+/);
      await sees(screen, ".bars", "optimal play");
      await sees(screen, "tbody tr:nth-child(5)", /\d/);
      await sees(teacher, "tr", /=1\+1.*turn >= 15.*%/);
      await sees(script, ".results tr", /They held on 50 to 20−[\d.]+%/);
      await looksRight(script, "class-team-review");
      await looksRight(screen, "class-screen-reveal");
      assert.ok(await fitsOnScreen(screen));
      const key = await teacher.locator("details code").textContent();
      assert.ok(!(await screen.content()).includes(key));
      await looksRight(teacher, "class-teacher");
      await teacher.setViewportSize(kit.handset);
      await teacher.reload();
      await sees(teacher, "tr", /=1\+1.*turn >= 15.*%/);
      await looksRight(teacher, "class-teacher", { withAxe: false });
    },
  );
});

test("a class plays Two-Dice Pig, and phone and server agree on the score", async (t) => {
  const { teacher, code } = await kit.openClass(t, "Year 7", "Two-Dice Pig");
  const team = await join(t, code, "Reds");
  await tap(team, "6", "5", "Hold", "3", "3", "Hold", "2", "2", "1", "1");
  await sees(team, ".event", "the whole score is lost");
  await tap(team, "4", "2", "Hold");
  assert.deepEqual(await scores(team), [0, 0, 12]);
  await sees(teacher, "tr", "Reds01205");
  await sees(teacher, "h2", "How the dice land");
  await looksRight(team, "class-team-dice", { withAxe: false });

  // As the first release left a phone: a team that plays alone, and a move still to send.
  const { id, key } = await kit.api("POST", `classes/${code}/teams`, { name: "Alone" });
  const stored = {
    [`team ${code}`]: { id, key },
    [`outbox classes/${code}/teams/${id} ${key}`]: [
      { method: "PUT", id: "a", body: { pig1: "4", pig2: "5" } },
    ],
  };
  await team.evaluate(
    (all) =>
      Object.entries(all).forEach(([name, value]) =>
        localStorage.setItem(name, JSON.stringify(value)),
      ),
    stored,
  );
  await team.reload();
  await tap(team, "Hold", "2", "3");
  assert.deepEqual(await scores(team), [9, 5, 2]);
  await sees(teacher, "tr", "Alone9002");
});
