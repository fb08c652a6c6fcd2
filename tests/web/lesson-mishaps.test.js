// What goes wrong in a real classroom: no signal, dead phones, double clicks, a busy screen.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { looksRight, press, sees, serverNotices, visit } from "./harness.js";
import * as kit from "./lesson-kit.js";

const { allSent, api, expectFailures, join, manage, scores, tap } = kit;

function buttonPlaces(page) {
  return page
    .locator(".positions button, .pad .actions button")
    .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().bottom + scrollY));
}

function delay(page, pattern) {
  return page.route(pattern, async (route) => {
    await pause(400);
    await route.continue();
  });
}

test("a phone with a poor signal", async (t) => {
  const { teacher, code } = await kit.openClass(t, "Year 8");
  const team = await join(t, code, "Reds");
  expectFailures(team, /ERR_INTERNET_DISCONNECTED|ERR_FAILED|40[49]/);
  const places = await buttonPlaces(team);
  assert.ok(Math.max(...places) <= kit.handset.height);
  const offline = (isOffline) => team.context().setOffline(isOffline);

  await t.test("keeps the score with no signal, and its buttons stay put", async () => {
    await tap(team, "Dot", "Trotter");
    await allSent(team);
    await offline(true);
    await tap(team, "Dot", "No Dot");
    await sees(team, ".event", "Pig Out");
    await sees(team, ".task", "No signal. 1 move kept here.");
    assert.ok(await team.getByRole("button", { name: "Hold" }).isDisabled());
    assert.deepEqual(await buttonPlaces(team), places);
    await looksRight(team, "class-team-offline");
    await tap(team, "Undo");
    assert.deepEqual(await scores(team), [0, 5, 0]);
    await tap(team, "Leaning Jowler", "Leaning Jowler", "Leaning Jowler", "Leaning Jowler");
    await sees(team, ".event", "We win!");
    assert.deepEqual(await buttonPlaces(team), places);
    await offline(false);
    await sees(teacher, "tr", "Reds125013");
    await sees(team, ".results", "given up");
    assert.deepEqual(await buttonPlaces(team), places);
  });

  await t.test("undoes twice when the server is slow", async () => {
    await delay(team, "**/moves/*");
    await tap(team, "Undo", "Undo");
    assert.deepEqual(await scores(team), [0, 5, 0]);
    await sees(teacher, "tr", "Reds0001");
    await allSent(team);
    await team.unroute("**/moves/*");
  });

  await t.test("counts a roll once when its reply was lost", async () => {
    const loseReply = async (route) => (await route.fetch()) && route.abort();
    await team.route("**/moves/*", loseReply, { times: 1 });
    await tap(team, "Razorback", "Razorback");
    await allSent(team);
    await team.reload();
    assert.deepEqual(await scores(team), [0, 25, 0]);
  });

  await t.test("finds its way back from the Classroom tab, which sends its moves", async () => {
    await offline(true);
    await tap(team, "Hold");
    await team.getByRole("link", { name: "Classroom" }).click();
    await sees(team, "a", `Back to Reds (${code}): 1 move to send`);
    await looksRight(team, "class-door");
    await offline(false);
    await sees(teacher, "tr", "Reds25002");
    await team.getByRole("link", { name: "Back to Reds" }).click();
    assert.deepEqual(await scores(team), [25, 0, 0]);
  });

  await t.test("loses nothing to a server that has mislaid the class", async () => {
    const json = { error: "no class has the code", field: "code" };
    await offline(true);
    await tap(team, "Dot", "Trotter");
    await team.route("**/teams/**", (route) => route.fulfill({ status: 404, json }));
    await offline(false);
    await team.reload();
    await sees(team, "h2", "This class has been deleted");
    await team.unroute("**/teams/**");
    await team.reload();
    await sees(teacher, "tr", "Reds25003");
  });

  await t.test("hears that the class has closed, and keeps its moves until it opens", async () => {
    await manage(teacher);
    await press(teacher, "Close the class");
    await sees(team, ".task", "The class is closed. No moves were lost.");
    await press(teacher, "Open the class again");
    await sees(team, ".task", "Play a game");
    await offline(true);
    await tap(team, "Dot", "Dot");
    await press(teacher, "Close the class");
    await sees(teacher, ".invitation", "closed");
    await offline(false);
    await sees(team, ".task", "The class is closed. 1 move kept here.");
    await press(teacher, "Open the class again");
    await sees(teacher, "tr", "Reds25004");
  });

  await t.test("dies, and a new one gets the team's place from the teacher", async () => {
    const spare = await visit(t, `#/class/${code}`, kit.handset);
    expectFailures(spare, /40[49]/);
    await spare.getByLabel("Team name").fill("REDS");
    await press(spare, "Join");
    await press(spare, /That team is us/);
    const tag = await spare.locator(".join-code").textContent();
    await sees(teacher, ".error", "Asking to come back: Reds");
    await press(teacher, `Let phone ${tag} in`);
    assert.deepEqual(await scores(spare), [25, 6, 0]);
    await sees(team, "h2", "Another phone has this team now");

    await spare.context().setOffline(true);
    expectFailures(spare, /ERR_INTERNET_DISCONNECTED|404/);
    await tap(spare, "Hold");
    await tap(teacher, "Remove Reds", "Remove it");
    await sees(team, "h2", "The teacher has removed your team");
    await spare.context().setOffline(false);
    await sees(spare, "p", "Lost: 1 move not yet sent.");
    await spare.reload();
    await sees(spare, "p", "Lost: 1 move not yet sent.");
    await looksRight(spare, "class-team-removed", { withAxe: false });
  });
});

test("the teacher's screen", async (t) => {
  const teacher = await visit(t, "#/class", kit.laptop);
  expectFailures(teacher, /404/);
  const link = serverNotices().match(/#\/class\/mine\/(\w+)/);
  let code;

  await t.test("opens one class for a double click", async () => {
    await delay(teacher, "**/classes");
    await teacher.getByLabel("Class name").fill("Twice");
    await teacher.getByRole("button", { name: "Open a class" }).dblclick();
    code = await teacher.locator(".join-code").textContent();
    const { classes } = await api("GET", "classes", undefined, link[1]);
    assert.equal(classes.filter(({ name }) => name === "Twice").length, 1);
  });

  await t.test("takes every click, and keeps its scroll and order, while teams roll", async () => {
    const teams = [];
    for (let i = 0; i < 30; i++) {
      teams.push(await kit.robot(code, `Team ${i}`));
    }
    await manage(teacher);
    await sees(teacher, ".entries", "Team 29");
    const names = await teacher.locator(".entries span").allTextContents();
    const standings = teacher.getByRole("group", { name: /Scores after/ });
    await standings.evaluate((table) => (table.scrollTop = 120));
    let isRolling = true;
    const rolling = (async () => {
      for (let i = 0; isRolling && i < 3000; i++) {
        await teams[(i * 7) % 30].move("snouter+snouter");
        await pause(30);
      }
    })();
    try {
      for (const name of names.slice(0, 8)) {
        await teacher
          .getByRole("button", { name: `Remove ${name}`, exact: true })
          .click({ delay: 300 });
        await sees(teacher, "dialog", `Remove the team ${name} and`);
        await press(teacher, "Keep it");
      }
    } finally {
      isRolling = false;
      await rolling;
    }
    assert.deepEqual(await teacher.locator(".entries span").allTextContents(), names);
    assert.equal(await standings.evaluate((table) => table.scrollTop), 120);
  });

  await t.test("comes back in a browser that has lost its key", async () => {
    const byKey = await visit(t, "#/class", kit.laptop);
    await byKey.getByText("Open a class by its code and key").click();
    await byKey.getByLabel("Class code").fill(code.toLowerCase());
    await byKey
      .getByLabel("Teacher's key")
      .fill(await teacher.locator("details code").textContent());
    await press(byKey, "Continue");
    await sees(byKey, "h1", "Twice");
    await byKey.close();

    const byLink = await visit(t, link[0], kit.laptop);
    expectFailures(byLink, /404/);
    await byLink.getByRole("link", { name: `Twice (${code})` }).click();
    const idle = await join(t, code, "Idle");
    expectFailures(idle, /404/);
    await manage(byLink);
    await tap(byLink, "Delete the class", "Delete it");
    await sees(idle, "h2", "This class has been deleted");
    await sees(idle, "p", "No moves were waiting");
  });

  await t.test("stops listing a class that was deleted elsewhere", async () => {
    await sees(teacher, ".error", "This class has been deleted");
    await teacher.getByRole("link", { name: "Back to the classroom" }).click();
    await sees(teacher, "h2", "Teach");
    await teacher.getByRole("link", { name: "Twice" }).waitFor({ state: "detached" });
  });
});
