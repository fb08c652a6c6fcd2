// A server and a real Chromium for the tests. Any error in a page's console fails its test.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { chromium } from "playwright-core";

export const talus = process.env.TALUS ?? "build/talus";
export const phone = { width: 360, height: 740 };
export const projector = { width: 1440, height: 900 };
export const scratch = mkdtempSync(join(tmpdir(), "talus-page-"));

let server;
let browser;
let address;

before(async () => {
  server = spawn(talus, ["serve", "--port", "0", "--database", join(scratch, "classes.db")], {
    stdio: ["ignore", "pipe", "ignore"],
  });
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
  page.setDefaultTimeout(60_000);
  page.faults = [];
  page.on("console", (message) => message.type() === "error" && page.faults.push(message.text()));
  page.on("pageerror", (error) => page.faults.push(error.stack));
  page.on("request", (request) => {
    if (!request.url().startsWith(address) && !request.url().startsWith("data:")) {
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

/** Checks the layout, and with $TALUS_SCREENSHOTS saves a picture in that folder. */
export async function looksRight(page, name) {
  const problems = await page.evaluate(async () => {
    await Promise.all([...document.images].map((image) => image.decode()));
    const controls = [...document.querySelectorAll("main :is(button, a, input, select, textarea)")];
    const nameless = controls.filter(
      (control) =>
        control.checkVisibility() &&
        !(control.ariaLabel || control.textContent.trim() || control.labels?.[0]?.textContent),
    );
    const overflow = document.documentElement.scrollWidth - innerWidth;
    return [
      ...nameless.map((control) => `no name: ${control.outerHTML}`),
      ...(overflow > 0 ? [`${overflow} px too wide`] : []),
    ];
  });
  assert.deepEqual(problems, [], name);
  if (process.env.TALUS_SCREENSHOTS) {
    const path = join(process.env.TALUS_SCREENSHOTS, `${name}-${page.viewportSize().width}.png`);
    await page.screenshot({ path, fullPage: true });
  }
}
