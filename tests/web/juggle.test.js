// The juggling room, used as a visitor would.
import assert from "node:assert/strict";
import { test } from "node:test";
import { enter, looksRight, phone, press, sees, settled, smallPhone, visit } from "./harness.js";

/** The picture's clock, and where its last ball is drawn. */
async function moment(page) {
  await settled(page);
  return page.locator(".screen svg").evaluate(async (svg) => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const { x, y } = [...svg.querySelectorAll("circle")].at(-1).getBBox();
    return { time: svg.getCurrentTime(), place: [x, y] };
  });
}

test("juggling: a trick moves, and a collision is explained", async (t) => {
  const page = await visit(t, "#/juggle");
  await press(page, "Mills Mess");
  await sees(page, ".answer", "Mills Mess");
  assert.notDeepEqual((await moment(page)).place, (await moment(page)).place);
  await press(page, "Passing clubs");
  await sees(page, ".answer", "6 clubs");
  await looksRight(page, "juggle-passing");
  await enter(page, "Pattern", "543");
  await sees(page, ".field:has([aria-invalid=true]) .error", "beat");
});

test("juggling: the picture pauses, steps and turns, and keeps its moment", async (t) => {
  const page = await visit(t, "#/juggle/watch?pattern=3;bps%3D2.5", phone, "dark");
  await press(page, "Pause");
  assert.deepEqual(await moment(page), await moment(page));
  await press(page, "Step on");
  const first = await moment(page);
  await press(page, "Step on");
  const second = await moment(page);
  const loop = 6 / 2.5;
  assert.ok(Math.abs(((second.time - first.time + loop) % loop) - 0.1) < 1e-3, "a quarter beat");
  await press(page, "Step back");
  assert.deepEqual(await moment(page), first);

  await press(page, "Watch from further right");
  const turned = await moment(page);
  assert.equal(turned.time, first.time);
  assert.notDeepEqual(turned.place, first.place);
  assert.match(page.url(), /turn=30/);
  await looksRight(page, "juggle-turned");
});

test("juggling: an old link's slow speed is kept", async (t) => {
  const page = await visit(t, "#/juggle/watch?pattern=3;bps%3D0.1&slowdown=4");
  await moment(page);
  const ratio = await page.locator(".screen svg").evaluate(async (svg) => {
    const frame = () => new Promise((done) => requestAnimationFrame(done));
    const read = () => frame().then(() => [svg.getCurrentTime(), performance.now() / 1000]);
    const before = await read();
    await new Promise((done) => setTimeout(done, 1000));
    const after = await read();
    return (after[1] - before[1]) / (after[0] - before[0]);
  });
  assert.ok(ratio > 3 && ratio < 5, `slowed ${ratio} times`);
});

test("juggling: with reduced motion it waits for Play, on a small phone too", async (t) => {
  const page = await visit(t, "#/", smallPhone);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto("#/juggle/watch?pattern=<3p|3p|3p>&prop=ring&ladder=on");
  assert.equal((await moment(page)).time, 0);
  assert.deepEqual(await moment(page), await moment(page));
  const scale = await page
    .locator(".screen svg")
    .evaluate((svg) => svg.getBoundingClientRect().width / svg.viewBox.baseVal.width);
  assert.ok(scale > 0.995, "its text is not shrunk");
  await looksRight(page, "juggle-rings");
  await press(page, "Play");
  assert.ok((await moment(page)).time > 0);
});

test("juggling: a long list is paged, and a file's patterns can be watched", async (t) => {
  const page = await visit(t, "#/juggle/search?balls=4&max-throw=9&period=6", phone);
  await sees(page, ".answer", "There are");
  assert.equal(await page.locator(".page a").count(), 100);
  await looksRight(page, "juggle-search");
  await page.goto("#/juggle/file");
  await page.locator("input[type=file]").setInputFiles("examples/juggle/practice.jml");
  await sees(page, ".answer", "Practice has 4 patterns");
  await looksRight(page, "juggle-file");
  await page.getByRole("link", { name: "One ball, wide and slow" }).click();
  await sees(page, ".answer", "1 ball, in a loop of 2.4 seconds");
});
