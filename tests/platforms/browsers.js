// Chromium and Firefox behind the same few calls. Neither can look up a name, so a page that
// needed the network would fail. Playwright drives only its own Firefox, so that one is
// spoken to in Marionette, its built-in protocol.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { scratch, shell, until } from "./builds.js";

/**
 * @typedef {object} Browser
 * @property {(address: string) => Promise<unknown>} open
 * @property {(work: Function, given?: unknown) => Promise<any>} evaluate runs it in the page
 * @property {string} downloads the folder that saved files go to
 * @property {() => Promise<unknown>} close
 */

function makeFolder(name) {
  mkdirSync(join(scratch, name), { recursive: true });
  return join(scratch, name);
}

/** @returns {Promise<Browser>} */
async function startChromium() {
  const downloads = makeFolder("chromium-downloads");
  const browser = await chromium.launch({
    executablePath: shell("command -v chromium").text.trim(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  page.on("download", (file) => file.saveAs(join(downloads, file.suggestedFilename())));
  return {
    open: (address) => page.goto("about:blank").then(() => page.goto(address)),
    evaluate: (work, given) => page.evaluate(work, given),
    downloads,
    close: () => browser.close(),
  };
}

/** Each message is its length in bytes, a colon, and JSON. */
async function* messagesFrom(socket) {
  let pending = Buffer.alloc(0);
  for await (const bytes of socket) {
    pending = Buffer.concat([pending, bytes]);
    for (let colon; (colon = pending.indexOf(":")) > 0;) {
      const end = colon + 1 + Number(pending.subarray(0, colon));
      if (pending.length < end) {
        break;
      }
      yield JSON.parse(pending.subarray(colon + 1, end));
      pending = pending.subarray(end);
    }
  }
}

/** @returns {Promise<Browser>} */
async function startFirefox() {
  const [profile, downloads] = ["firefox", "firefox-downloads"].map(makeFolder);
  const settings = {
    "marionette.port": 0,
    "network.dns.disabled": true,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "network.trr.mode": 5,
    "browser.download.folderList": 2,
    "browser.download.dir": downloads,
    "browser.download.alwaysOpenPanel": false,
  };
  const lines = Object.entries(settings).map(
    (pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`,
  );
  writeFileSync(join(profile, "user.js"), lines.join("\n"));
  const firefox = spawn("firefox-esr", ["--headless", "--marionette", "--profile", profile], {
    stdio: "ignore",
    env: { ...process.env, HOME: profile },
  });
  process.on("exit", () => firefox.kill());
  const note = join(profile, "MarionetteActivePort");
  const port = await until("Firefox", () => existsSync(note) && Number(readFileSync(note)));
  const socket = connect(port, "127.0.0.1");
  const messages = messagesFrom(socket);
  await messages.next();
  let count = 0;
  const ask = async (command, given) => {
    const text = JSON.stringify([0, ++count, `WebDriver:${command}`, given]);
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const [, , error, result] = (await messages.next()).value;
    if (error) {
      throw new Error(error.message);
    }
    return result?.value;
  };
  await ask("NewSession", { timeouts: { script: 600e3 } });
  return {
    open: (url) => ask("Navigate", { url: "about:blank" }).then(() => ask("Navigate", { url })),
    evaluate: (work, given = null) =>
      ask("ExecuteScript", { script: `return (${work})(arguments[0]);`, args: [given] }),
    downloads,
    close: () => {
      socket.destroy();
      firefox.kill();
      return once(firefox, "exit");
    },
  };
}

export const browsers = { Chromium: startChromium, Firefox: startFirefox };

/** Waits until an element that the selector finds matches, and returns its text. */
export function sees(browser, selector, pattern = /./) {
  const texts = (wanted) => [...document.querySelectorAll(wanted)].map((one) => one.textContent);
  return until(`${pattern} in ${selector}`, async () =>
    (await browser.evaluate(texts, selector)).find((text) => pattern.test(text)),
  );
}

/** Drops a file on the page. */
export function drop(browser, name, text) {
  return browser.evaluate(
    (file) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([file.text], file.name));
      const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
      document.querySelector("main").dispatchEvent(event);
    },
    { name, text },
  );
}
