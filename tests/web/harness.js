// A server and a real Chromium for the tests. Any error in a page's console fails its test.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { chromium } from "playwright-core";

export const talus = process.env.TALUS ?? "build/talus";
export const phone = { width: 390, height: 740 };
export const smallPhone = { width: 320, height: 568 };
export const projector = { width: 1440, height: 900 };
export const scratch = mkdtempSync(join(tmpdir(), "talus-page-"));

let server;
let browser;
let notices = "";
export let address;

const axe = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** What the server has written to standard error so far. */
export function serverNotices() {
  return notices;
}

before(async () => {
  server = spawn(talus, ["serve", "--port", "0", "--database", join(scratch, "classes.db")], {
    stdio: ["ignore", "pipe", "pipe"],
  });
  server.stderr.on("data", (text) => (notices += text));
  address = String((await once(server.stdout, "data"))[0]).trim();
  browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
});

after(async () => {
  await browser?.close();
  server.kill();
  await once(server, "exit");
  rmSync(scratch, { recursive: true });
});

/** Opens a place, such as "#/toads", on a device of its own. */
export async function visit(test, place, viewport = projector, colorScheme = "light") {
  const context = await browser.newContext({ viewport, colorScheme, baseURL: address });
  const page = await context.newPage();
  page.setDefaultTimeout(Number(process.env.TALUS_PATIENCE ?? 60) * 1000);
  page.faults = [];
  page.on("console", (message) => message.type() === "error" && page.faults.push(message.text()));
  page.on("pageerror", (error) => page.faults.push(error.stack));
  page.on("request", (request) => {
    if (!request.url().startsWith(address) && !/^(data|blob):/.test(request.url())) {
      page.faults.push(`a request went to ${request.url()}`);
    }
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(page.faults, []);
  });
  await page.goto(place);
  return page;
}

export function press(page, name) {
  return page
    .getByRole("button", { name, exact: typeof name === "string" })
    .first()
    .click();
}

/** Waits until an element that the selector finds holds the text. */
export function sees(page, selector, hasText) {
  return page.locator(selector, { hasText }).first().waitFor();
}

/** Waits for the answer that is being computed. */
export function settled(page) {
  return page.waitForFunction(
    () => document.querySelector("main h1") && !document.querySelector("[aria-busy=true]"),
  );
}

/** Types into a field, and presses Enter. */
export async function enter(page, label, text) {
  const field = page.getByLabel(label, { exact: true });
  await field.fill(text);
  await field.press("Enter");
}

/** The SVG of the first plot. */
export async function picture(page) {
  await settled(page);
  return decodeURIComponent(await page.locator(".plot img").first().getAttribute("src"));
}

/** Runs in the page. */
async function layoutProblems() {
  const problems = [];
  await Promise.all([...document.images].map((image) => image.decode()));
  const moving = document.getAnimations().filter((one) => one.effect.getTiming().iterations === 1);
  await Promise.allSettled(moving.map((one) => one.finished));
  for (const image of document.querySelectorAll(".plot img")) {
    const sizes = decodeURIComponent(image.src).matchAll(/font-size="([\d.]+)"/g);
    const least = Math.min(...new Set([...sizes].map(([, size]) => Number(size))));
    const shown = (least * image.getBoundingClientRect().width) / image.naturalWidth;
    if (image.checkVisibility() && shown < 10.95) {
      problems.push(`text of ${shown} px in "${image.alt}"`);
    }
  }
  const terminal = document.querySelector(".panel")?.innerText.match(/.*(^|\s)--[a-z]{2}.*/m);
  const overflow = document.documentElement.scrollWidth - innerWidth;
  return [
    ...problems,
    ...(terminal ? [`speaks of the terminal: ${terminal[0]}`] : []),
    ...(overflow > 0 ? [`${overflow} px too wide`] : []),
  ];
}

async function barriers(page, runOnly) {
  if (!(await page.evaluate(() => "axe" in window))) {
    await page.evaluate(axe);
  }
  const { violations } = await page.evaluate((options) => window.axe.run(options), {
    resultTypes: ["violations"],
    preload: false,
    ...(runOnly && { runOnly }),
  });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 160)}`));
}

/**
 * Checks the layout, the size of the plots' text and, with axe, accessibility.
 * With $TALUS_SCREENSHOTS it saves a picture in that folder.
 */
export async function looksRight(page, name, { withAxe = true, axeRules } = {}) {
  const problems = await page.evaluate(layoutProblems);
  if (process.env.TALUS_SCREENSHOTS) {
    const path = join(process.env.TALUS_SCREENSHOTS, `${name}-${page.viewportSize().width}.png`);
    await page.screenshot({ path, fullPage: true });
  }
  assert.deepEqual([...problems, ...(withAxe ? await barriers(page, axeRules) : [])], [], name);
}
