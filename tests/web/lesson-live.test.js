// The games that a whole class plays at once.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { looksRight, press, sees, talus, visit } from "./harness.js";
import * as kit from "./lesson-kit.js";

test("live games", async (t) => {
  const { teacher, code } = await kit.openClass(t, "Year 10");
  const screen = await visit(t, `#/class/${code}/screen`, kit.laptop);
  const ann = await kit.join(t, code, "Ann");
  const bob = await kit.join(t, code, "Bob", "dark");
  const crowd = [];
  for (let i = 1; i <= 18; i++) {
    crowd.push(await kit.robot(code, `Pupil ${i}`));
  }
  const round = async () => (await kit.api("GET", `classes/${code}`)).live;

  /** @param {(index: number) => string | false} choose */
  async function crowdCalls(choose) {
    const { id, players } = await round();
    for (const [i, pupil] of crowd.entries()) {
      if (players[i + 2].plays && choose(i)) {
        await pupil.put(`calls/${id}`, { call: choose(i) });
      }
    }
  }

  async function call(page, choice) {
    await press(page, choice);
    await sees(page, ".receipt", `You called ${choice.toLowerCase()}`);
  }

  /** Enters a card, or a number for each die, and waits for the teacher's screen to show it. */
  async function draw(...values) {
    const { id } = await round();
    const shown = teacher.waitForResponse(async (response) => {
      const isNews = response.url().includes("?after=");
      return isNews && (await response.json()).live?.id > id;
    });
    for (const [i, name] of values.entries()) {
      const row = teacher.getByRole("group", { name: /Die|Drawn/ }).nth(i);
      await row.getByRole("button", { name, exact: true }).click();
    }
    await shown;
    await teacher.evaluate(() => new Promise(requestAnimationFrame));
  }

  await t.test("Higher or Lower, to its winner and the equilibrium", async () => {
    await press(teacher, "Higher or Lower");
    await sees(ann, ".event", "Wait for the teacher");
    await draw("5");
    await sees(ann, ".live-card", "5");
    let asked = 0;
    ann.on("request", (request) => (asked += request.url().includes("/news")));
    await pause(300);
    asked = 0;
    await call(ann, "Lower");
    await call(bob, "Higher");
    await crowdCalls((i) => i < 17 && (i < 2 ? "lower" : "higher"));
    await sees(screen, ".headline", "19 of 20 have called");
    assert.ok(asked <= 1, "a phone sleeps while the others call");
    await looksRight(ann, "class-hilo-phone");
    await looksRight(screen, "class-hilo-screen");
    await press(teacher, "Stop the calls");
    await sees(screen, ".headline", "Higher 16 · Lower 3");
    await draw("K");
    await sees(ann, ".event", "You are out");
    await press(teacher, "Take back");
    await sees(teacher, ".live-card", "5");
    await draw("3");
    await sees(ann, ".event", "one of 3 still in");
    await sees(bob, ".event", "You are out");
    assert.ok(await bob.getByRole("button", { name: "Higher" }).isDisabled());
    await call(ann, "Lower");
    await crowdCalls(() => "higher");
    await draw("2");
    await sees(ann, ".event", "You win!");
    await sees(screen, ".headline", "Ann wins!");
    await sees(screen, ".answer", "Avoiding the crowd gave the better chance on 1 of 2 cards");
    await sees(teacher, "th", "Equilibrium");
    await sees(screen, "tr", "516384%75%4.7%6.2%3");
    await looksRight(screen, "class-hilo-review");
    await looksRight(teacher, "class-hilo-teacher");
    const [download] = await Promise.all([
      teacher.waitForEvent("download"),
      teacher.getByText("Download the rounds").click(),
    ]);
    const fit = execFileSync(talus, ["hilo", "fit", await download.path(), "--json"]);
    assert.equal(JSON.parse(fit).calls, 22);
  });

  await t.test("talus deals one card for a double click, and a late call is told", async () => {
    await press(teacher, "Play again");
    await teacher.getByRole("button", { name: "Deal a card" }).dblclick({ delay: 150 });
    await sees(ann, ".receipt", "Make your call");
    assert.equal((await round()).number, 2);
    kit.expectFailures(ann, /ERR_INTERNET_DISCONNECTED|409/);
    await ann.context().setOffline(true);
    await press(ann, "Higher");
    await sees(ann, ".receipt", "Sending");
    await press(teacher, "Stop the calls");
    await sees(screen, ".headline", "Higher 0");
    await ann.context().setOffline(false);
    await sees(ann, ".task", "Not counted: your call came too late");
    await kit.tap(teacher, "End the game", "End it");
    await sees(screen, ".answer", "Too few calls");
  });

  await t.test("SKUNK, through its five letters to the best play", async () => {
    await press(teacher, "SKUNK");
    await sees(ann, ".legs", "SKUNK");
    await teacher.getByRole("group", { name: "Die 2" }).waitFor();
    await draw("6", "6");
    await call(bob, "Sit");
    await crowdCalls((i) => i % 3 === 0 && "sit");
    await draw("5", "4");
    await sees(bob, ".event", "You are sitting, with 12 points kept");
    await sees(ann, ".stake", "21 at stake");
    await call(ann, "Sit");
    await crowdCalls((i) => i === 1 && "stand");
    await looksRight(ann, "class-skunk-phone");
    await looksRight(screen, "class-skunk-screen");
    await draw("1", "3");
    await sees(screen, "p", "Those standing lost this round's points");
    for (let letter = 1; letter < 5; letter++) {
      await draw("2", "1");
    }
    await sees(ann, ".event", "You win, with 21 points!");
    await sees(screen, ".answer", "The class averaged 5.2 points. Best play averages 36.3");
    await sees(screen, "caption", "Best play sits at");
    await looksRight(screen, "class-skunk-review");
    await looksRight(teacher, "class-skunk-teacher", { withAxe: false });
  });

  await t.test("the teacher brings the phones back to the pigs", async () => {
    await press(teacher, "1. Collect");
    assert.deepEqual(await kit.scores(bob), [0, 0, 0]);
  });
});
