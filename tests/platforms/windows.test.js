// talus.exe and talus.dll, under wine.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { test } from "node:test";
import { dist, folderOf, post, publicFunctions, root, scratch, shell, until } from "./builds.js";

const bin = folderOf("windows");
const compiler = "x86_64-w64-mingw32-gcc-posix";
const library = `${root}/build/package/windows/talus.dll`;
const run = (line, cwd = root) => shell(line, cwd, { PATH: `${bin}:${process.env.PATH}` });
const onDrive = (path) => `Z:${path.replaceAll("/", "\\")}`;

function gather(stream) {
  const gathered = { text: "" };
  stream.on("data", (bytes) => (gathered.text += bytes));
  return gathered;
}

test("each is one file that needs only Windows", () => {
  for (const file of [`${dist}/talus.exe`, library]) {
    const { text } = shell(`x86_64-w64-mingw32-objdump -p ${file}`);
    for (const [, name] of text.matchAll(/DLL Name: (.*)/g)) {
      assert.match(name, /^(advapi32|bcrypt|iphlpapi|kernel32|msvcrt|psapi|shell32|ws2_32)\.dll/i);
    }
  }
  assert.match(run("talus --licences").text, /== gmp .*== mingw.*LESSER GENERAL/s);
});

test("accented and Japanese paths are read, written and saved over", () => {
  const folder = `${scratch}/5ème B 数学`;
  mkdirSync(folder);
  writeFileSync(`${folder}/lancés.csv`, readFileSync(`${root}/examples/class-tally.csv`));
  writeFileSync(`${folder}/stratégie.svg`, "old");
  const whole = onDrive(folder);
  const solved = run(`talus pigs solve '${whole}\\lancés.csv' --plot stratégie.svg`, folder);
  assert.equal(solved.status, 0, solved.text);
  assert.match(readFileSync(`${folder}/stratégie.svg`, "utf8"), /<svg/);
  assert.match(run("talus pigs solve lancés.csv --output LANCÉS.CSV", folder).text, /an input/);
  assert.match(run("talus pigs solve déjà.csv", folder).text, /cannot read déjà\.csv/);
  assert.deepEqual(readdirSync(folder).sort(), ["lancés.csv", "stratégie.svg"]);
});

test("what needs Linux says so", () => {
  assert.match(run("talus judge squares a.c --stress 5").text, /judge.*need Linux/);
  assert.match(run("talus --help").text, /MPI need Linux/);
  const match = run("talus hearts match --players 'mine=cat,random,random,random' --hands 4");
  assert.match(match.text, /outside players need talus for Linux/);
});

test("Ctrl-C stops the work and leaves the old file", async () => {
  const file = `${scratch}/kept.txt`;
  writeFileSync(file, "old");
  const talus = spawn(`${bin}/talus`, ["toads", "census", "24", "--progress", "--output", file]);
  const errors = gather(talus.stderr);
  await until("progress", () => /%/.test(errors.text));
  talus.kill("SIGINT");
  assert.notEqual((await once(talus, "close"))[0], 0);
  assert.match(errors.text, /cancelled|stopped/i);
  assert.equal(readFileSync(file, "utf8"), "old");
});

test("workers answer side by side, and keep their budgets", async (t) => {
  const words = ["serve", "--port", "0", "--database", `${scratch}/données.db`];
  const server = spawn(`${bin}/talus`, words, { stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => server.kill("SIGKILL"));
  const address = String((await once(server.stdout, "data"))[0]).trim();
  const slow = post(address, "pigs/simulate", { a: "optimal", b: "hold:20", games: 1e9 });
  const quick = [1, 2, 3, 4, 5].map(() => post(address, "pigs/solve", { rules: "pig" }));
  for (const answer of await Promise.all(quick)) {
    assert.equal(answer.hold_at, 20);
  }
  assert.match((await post(address, "toads/census", { length: 28 })).error, /memory/);
  assert.match((await slow).error, /than the page allows/);
  server.kill("SIGINT");
  assert.equal((await once(server, "exit"))[0], 0);
});

test("the storage tests pass", () => {
  const { status, text } = shell("build/tests/test-serve-storage", root, { TALUS_FOLDER: bin });
  assert.equal(status, 0, text);
});

test("a double click starts the classroom and opens the browser", async (t) => {
  const explorer = `${scratch}/explorer.exe`;
  assert.equal(
    shell(`${compiler} tests/platforms/windows/explorer.c -o ${explorer}`, root).status,
    0,
  );
  const note = `${scratch}/opened.txt`;
  const browser = `${onDrive(explorer)} ${onDrive(note)} %1`;
  run(`wine reg add 'HKCR\\http\\shell\\open\\command' /ve /f /d '${browser}'`);
  run("wine reg delete 'HKCR\\http\\shell\\open\\ddeexec' /f");
  const own = run("wine cmd /c 'echo %LOCALAPPDATA%'").text.trim();
  const folder = `${process.env.WINEPREFIX}/drive_c${own.slice(2).replaceAll("\\", "/")}/talus`;
  rmSync(`${folder}/classes.db`, { force: true });

  // Another program has the usual port.
  const squatter = createServer().on("error", () => {});
  t.after(() => squatter.close());
  await new Promise((done) => squatter.once("error", done).listen(8314, "0.0.0.0", done));

  const desktop = spawn("wine", [explorer, "click", onDrive(`${dist}/talus.exe`)]);
  t.after(() => desktop.stdin.end());
  const shown = gather(desktop.stdout);
  const opened = await until("the browser", () => existsSync(note) && readFileSync(note, "utf8"));
  const [, port] = opened.match(/^http:\/\/localhost:(\d+)\/#\/class$/);
  assert.match(await (await fetch(`http://127.0.0.1:${port}/`)).text(), /<title>talus/);
  assert.ok(existsSync(`${folder}/classes.db`));
  desktop.stdin.end("\n");
  await once(desktop, "close");
  assert.match(shown.text, new RegExp(`On phones: +(http://[\\d.]+:${port}/|join a network)`));
  assert.match(shown.text, /exit 0/);
});

test("talus.dll exports the public functions, and runs a command", () => {
  const { text } = shell(`x86_64-w64-mingw32-objdump -p ${library}`);
  const exported = [...text.matchAll(/^\t\[ *\d+\] (\w+)$/gm)].map(([, name]) => name);
  assert.deepEqual(exported.sort(), publicFunctions());
  const build = `cp ${library} ${scratch} && ${compiler} -Iinclude tests/platforms/caller.c`;
  const called = run(`${build} ${library} -o ${scratch}/caller.exe && wine ${scratch}/caller.exe`);
  const wanted = shell("build/talus trees count 200 --level 2 --json", root);
  assert.deepEqual(JSON.parse(called.text), JSON.parse(wanted.text));
});
