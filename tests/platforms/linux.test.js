// The static talus and the self-contained libtalus.so.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { dirname } from "node:path";
import { test } from "node:test";
import { dist, post, publicFunctions, root, scratch, shell } from "./builds.js";

const library = `${root}/build/package/linux/libtalus.so`;

test("talus needs no other file, and has its licences", () => {
  assert.doesNotMatch(shell(`readelf -ld ${dist}/talus`).text, /INTERP|NEEDED/);
  const solved = shell(`env -i ${dist}/talus pigs solve examples/class-tally.csv --prior 0`, root);
  assert.match(solved.text, /\b21\b/);
  assert.match(shell(`${dist}/talus --licences`).text, /== gmp .*== libc6 .*LESSER GENERAL/s);
});

test("it judges a program", () => {
  assert.equal(shell(`${dist}/talus judge squares examples/olympiad/squares.c`, root).status, 0);
});

test("it serves by name, with workers", async (t) => {
  const words = ["serve", "--host", "localhost", "--port", "0", "--database", `${scratch}/c.db`];
  const server = spawn(`${dist}/talus`, words, { stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => server.kill());
  const address = String((await once(server.stdout, "data"))[0]).trim();
  assert.equal((await post(address, "pigs/solve", { rules: "pig" })).hold_at, 20);
});

test("libtalus.so exports the public functions, and needs only glibc 2.28", () => {
  const exported = shell(`nm -Dj --defined-only ${library}`).text.trim().split("\n");
  assert.deepEqual(exported.sort(), publicFunctions());
  const { text } = shell(`readelf -dV ${library}`);
  for (const [, needed] of text.matchAll(/NEEDED.*\[(.*)\]/g)) {
    assert.match(needed, /^(lib(c|m|pthread|dl|rt)\.so|ld-linux)/);
  }
  const newest = Math.max(...[...text.matchAll(/GLIBC_2\.(\d+)/g)].map(([, minor]) => minor));
  assert.ok(newest <= 28, `needs glibc 2.${newest}`);
});

test("libtalus.so gives one answer on any number of threads", () => {
  const caller = `${scratch}/caller`;
  const built = shell(`cc -Iinclude tests/platforms/caller.c ${library} -o ${caller}`, root);
  assert.equal(built.status, 0, built.text);
  const [one, four] = ["1", "4"].map((OMP_NUM_THREADS) =>
    shell(caller, root, { OMP_NUM_THREADS, LD_LIBRARY_PATH: dirname(library) }),
  );
  assert.deepEqual(
    JSON.parse(one.text),
    JSON.parse(shell("build/talus trees count 200 --level 2 --json", root).text),
  );
  assert.equal(four.text, one.text);
});
