// One answer everywhere: each build in $TALUS_BUILDS runs the manual's examples, and must print and
// write what the native one does. A plain example runs again as JSON, which shows every digit.
// $TALUS_PAGES narrows the check to the pages whose paths contain it.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folderOf, root, scratch, shell } from "./builds.js";

const builds = (process.env.TALUS_BUILDS ?? "linux windows wasm").split(" ");
const needsLinux = /talus judge|ls practice|talus-mpi|mpirun|=sh |=talus |python|talus serve/;

/** Numbers that do not fit in 32 bits, and work that goes through each of FLINT's word sizes. */
const wideExamples = [
  "talus trees unrank 30 5000000000",
  "talus trees count 25",
  "talus trees count 60 --level 2",
  "talus trees list 30",
  "talus trees sample 40 --seed 9007199254740991",
  "talus trees sample 30 --level 2 --seed 4294967296",
  "talus olympiad squares 2009 9223372036854775807",
  "talus olympiad blocks 64 --count --largest 10",
  "talus cgt eval '5000000000 + 1/8589934592 + *1073741823'",
  "talus seq guess 1 4294967297 8589934593 12884901889 17179869185 21474836481 25769803777",
  "talus seq prove 'y = 1 + 4294967291 x y^2' 'y = 1 + x y^3'",
  "talus toads census 13",
  "talus toads solve T4294967298.F",
  "talus pigs simulate optimal hold:20 --games 2000 --seed 5000000000",
];

function examplesOf(page) {
  const blocks = readFileSync(join(root, page), "utf8").matchAll(/^```console\n(.*?)^```/gms);
  return [...blocks].flatMap(([, block]) =>
    [...block.matchAll(/^\$ ((?:.*\\\n)*.*)/gm)].map(([, line]) => line),
  );
}

function withJson(line) {
  const unquoted = line.replace(/'[^']*'|"[^"]*"/g, "");
  const isPlain = /^(talus|\.\/run) [^|<>&;#]*$/.test(unquoted);
  const writes =
    /--(json|csv|html|help|version|plot|output|table|checkpoint)\b| (play|import|train) /;
  return isPlain && !writes.test(line) ? [line, `${line} --json`] : [line];
}

/** What each line printed, and then what each file holds. */
function outcomes(build, page, lines) {
  const home = join(scratch, build, page);
  const work = join(home, "work");
  mkdirSync(work, { recursive: true });
  cpSync(join(root, "examples"), join(work, "examples"), { recursive: true });
  symlinkSync(join(folderOf(build), "talus"), join(work, "run"));
  const env = { PATH: `${folderOf(build)}:${process.env.PATH}`, HOME: home };
  const found = new Map();
  lines.forEach((line, index) => {
    const { status, text } = shell(line, work, { ...env, XDG_DATA_HOME: "", XDG_CACHE_HOME: "" });
    // The user's own folder is the one thing that a platform may name differently.
    const plain = text.replace(/[^\s"]*[\\/]talus[\\/]+oeis\.txt/g, "oeis.txt");
    found.set(`${index + 1}: ${line}`, `${plain}exit ${status}`);
  });
  for (const name of readdirSync(work, { recursive: true })) {
    if (name !== "run" && statSync(join(work, name)).isFile()) {
      found.set(name, readFileSync(join(work, name), "latin1"));
    }
  }
  return found;
}

/** Only a number with all of a double's digits may differ, and by at most 1e-12 of its size or of 1. */
function firstDifference(wanted, got) {
  const float = /(-?\d+\.\d+(?:e[-+]?\d+)?|-?\d+e[-+]?\d+)/;
  const [mine, theirs] = [wanted.split(float), got.split(float)];
  const index = mine.findIndex(
    (part, i) =>
      part !== theirs[i] &&
      !(i % 2 && Math.abs(part - theirs[i]) <= 1e-12 * Math.max(1, Math.abs(part))),
  );
  if (index < 0) {
    return mine.length === theirs.length ? undefined : "more follows";
  }
  const [a, b] = [mine, theirs].map((parts) => parts.slice(index, index + 3).join(""));
  const at = Math.max(0, [...a].findIndex((letter, i) => letter !== b[i]) - 60);
  const before = mine.slice(0, index).join("").slice(-60);
  return `after "${before}"\n  native: ${a.slice(at, at + 200)}\n  here:   ${b.slice(at, at + 200)}`;
}

test("the comparison allows the last digits of a float and nothing else", () => {
  assert.ok(!firstDifference("p 0.530592725273 x", "p 0.5305927252731 x"));
  assert.ok(firstDifference("p 0.5306", "p 0.5307"));
  assert.ok(firstDifference("5000000000000000", "5000000000000001"));
  assert.ok(firstDifference("a 0.5", "a 0.5 0.5"));
});

const pages = ["README.md", ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`)];
const groups = [
  ["wide numbers", wideExamples],
  ...pages.filter((page) => page.endsWith(".md")).map((page) => [page, examplesOf(page)]),
].filter(([page, lines]) => lines.length > 0 && page.includes(process.env.TALUS_PAGES ?? ""));

for (const [page, examples] of groups) {
  const lines = examples.filter((line) => !needsLinux.test(line)).flatMap(withJson);
  const name = page.replace(/\W/g, "-");
  let wanted;
  for (const build of builds) {
    test(`${page} on ${build}: ${lines.length} runs`, () => {
      wanted ??= outcomes("native", name, lines);
      const got = outcomes(build, name, lines);
      assert.deepEqual([...got.keys()].sort(), [...wanted.keys()].sort());
      const faults = [...wanted].flatMap(([key, text]) => {
        const difference = firstDifference(text, got.get(key));
        return difference ? `${key}\n${difference}` : [];
      });
      assert.ok(faults.length === 0, faults.join("\n"));
    });
  }
}
