// talus.html, opened from disk and from a plain static host, in Chromium and Firefox.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, before, describe, test } from "node:test";
import { browsers, drop, sees } from "./browsers.js";
import { dist, root, shell, until } from "./builds.js";

const page = readFileSync(`${dist}/talus.html`);
const onDisk = `file://${dist}/talus.html`;
const tally = readFileSync(`${root}/examples/class-tally.csv`, "utf8");
const nativeAnswer = (words) =>
  JSON.parse(shell(`build/talus ${words} --json 2>&-`, root).text).answer;

test("it is under 8 MB, forbids itself the network, and has its licences", () => {
  assert.ok(page.length < 8e6, `${page.length} bytes`);
  assert.match(String(page), /Content-Security-Policy" content="default-src 'none'/);
  assert.match(String(page), /== gmp .*== emscripten.*LESSER GENERAL/s);
});

for (const [name, start] of Object.entries(browsers)) {
  describe(name, () => {
    let browser;
    before(async () => (browser = await start()));
    after(() => browser.close());

    const go = (place) => browser.evaluate((hash) => (location.hash = hash), place);
    const press = async (label) => {
      await sees(browser, "button", new RegExp(`^${label}$`));
      await browser.evaluate((text) => {
        [...document.querySelectorAll("button")].find((one) => one.textContent === text).click();
      }, label);
    };
    const links = (selector) =>
      browser.evaluate(
        (wanted) => [...document.querySelectorAll(wanted)].map((a) => a.hash),
        selector,
      );
    /** Goes to a room or tab, and returns its errors once it has its answer. */
    const visit = async (place) => {
      await go(place);
      const isSettled = (path) =>
        document.querySelector("main").dataset.place === path &&
        !document.querySelector("[aria-busy=true]");
      await until(place, () => browser.evaluate(isSettled, place.slice(2).split("?")[0]));
      return browser.evaluate(() =>
        [...document.querySelectorAll(".error")].map((one) => one.textContent).join(""),
      );
    };

    test("a tally goes in, and the strategy and the handout come out", async () => {
      await browser.open(`${onDisk}#/pigs/tally`);
      await sees(browser, ".answer");
      await drop(browser, "class-tally.csv", tally);
      const wanted = nativeAnswer("pigs solve examples/class-tally.csv");
      await until(wanted, async () => (await sees(browser, ".answer")) === wanted);
      const [handout] = await links("main a[href^='#/pigs/handout']");
      await visit(handout);
      await press("Save it");
      const saved = `${browser.downloads}/handout.html`;
      await until("the handout", () => existsSync(saved) && /<\/html>/.test(readFileSync(saved)));
      assert.match(readFileSync(saved, "utf8"), /<svg/);
    });

    test("every tab of every room gives its answer", async () => {
      await browser.open(onDisk);
      await sees(browser, ".doors");
      const rooms = (await links("#rooms a")).map((hash) => hash.match(/#\/\w+/)[0]);
      assert.ok(rooms.length >= 8);
      for (const room of rooms) {
        assert.equal(await visit(room), "", room);
        for (const tab of await links(".tabs a")) {
          assert.equal(await visit(tab), "", tab);
        }
      }
    });

    test("the classroom tab says how to start a class", async () => {
      await browser.open(`${onDisk}#/class`);
      await sees(browser, "main", /talus\.exe/);
    });

    test("long work shows progress and can be cancelled; too much is refused", async () => {
      await browser.open(`${onDisk}#/toads/census?length=23`);
      await until("progress", () =>
        browser.evaluate(() => document.querySelector("progress")?.value),
      );
      await press("Cancel");
      await sees(browser, "[role=alert]", /Cancelled/);
      await go("#/toads/census?length=28");
      await sees(browser, ".error", /needs .*GB/);
      await go("#/toads/census?length=9");
      const wanted = nativeAnswer("toads census 9");
      await until(wanted, async () => (await sees(browser, ".answer")) === wanted);
    });

    test("a static host is asked for the one file and nothing more", async (t) => {
      const asked = [];
      const host = createServer((request, reply) => {
        asked.push(request.url);
        reply.writeHead(200, { "Content-Type": "text/html" }).end(page);
      }).listen(0, "127.0.0.1");
      t.after(() => host.close().closeAllConnections());
      await once(host, "listening");
      await browser.open(`http://127.0.0.1:${host.address().port}/maths/talus.html#/pigs/policy`);
      assert.equal(await sees(browser, ".answer"), nativeAnswer("pigs solve"));
      assert.deepEqual(asked, ["/maths/talus.html"]);
    });
  });
}
