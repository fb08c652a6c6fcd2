// The static talus against the release, whose path is the argument, and WebAssembly against native.
// Every time is by the clock, and the least of several.
/* global console, process, performance, document, atob, Blob, Response, DecompressionStream */
/* global Worker, URL, WebAssembly, TextDecoder */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { browsers, drop, sees } from "../../tests/platforms/browsers.js";
import { dist, native, root } from "../../tests/platforms/builds.js";

const repeats = 3;
const hand = "5C 9C 3D JD KD 4H 8H QH 2S 6S 7S TS AS";
const jobs = [
  ["Pig to 500", 2, "pigs solve", { rules: "pig", goal: 500 }],
  ["Hearts advice", 2, "hearts advise", { hand, played: "2C KC AC", level: 3, seed: 1 }],
  ["The census of length 19", 3, "toads census", { length: 19 }],
];

function line(label, text) {
  console.log(`  ${label.padEnd(52)} ${text}`);
}

function ratioLine(label, ratio, bound, target) {
  const isMet = bound === "at least" ? ratio >= target : ratio <= target;
  line(label, `${ratio.toFixed(2)} (target: ${bound} ${target}, ${isMet ? "met" : "MISSED"})`);
}

function timed(program, words, threads) {
  const start = performance.now();
  const { status, stdout } = spawnSync(program, words, {
    cwd: root,
    env: { ...process.env, OMP_NUM_THREADS: threads },
    encoding: "utf8",
    maxBuffer: 1e9,
  });
  assert.equal(status, 0);
  return { milliseconds: performance.now() - start, stdout };
}

/** One shell starts them all, since node takes longer to start a program than talus to run. */
function wholeCommand(program) {
  const runs = 100;
  const loop = `for i in $(seq ${runs}); do "$0" pigs solve examples/class-tally.csv; done >/dev/null`;
  return timed("sh", ["-ec", loop, program]).milliseconds / runs;
}

function compareWithRelease() {
  console.log("The whole of `pigs solve examples/class-tally.csv`");
  const programs = [process.argv[2], native, `${dist}/talus`];
  const rounds = Array.from({ length: repeats }, () => programs.map(wholeCommand));
  const [release, dynamic, whole] = programs.map((_, i) => Math.min(...rounds.map((r) => r[i])));
  line("The release", `${release.toFixed(1)} ms`);
  line("With shared libraries", `${dynamic.toFixed(1)} ms`);
  line("The static talus", `${whole.toFixed(1)} ms`);
  ratioLine("Times as fast as the release", release / whole, "at least", 3);
}

/** Runs in the page: times a request in a Worker made as the page makes its own. */
async function timeInWorker({ request, times }) {
  const text = (id) => document.getElementById(id).textContent;
  const zipped = new Blob([Uint8Array.from(atob(text("engine")), (one) => one.charCodeAt(0))]);
  const unzipped = new Response(zipped.stream().pipeThrough(new DecompressionStream("gzip")));
  const worker = new Worker(URL.createObjectURL(new Blob([text("worker")])));
  worker.postMessage({
    module: await WebAssembly.compile(await unzipped.arrayBuffer()),
    files: [],
  });
  const milliseconds = [];
  let answer;
  while (milliseconds.length < times) {
    const start = performance.now();
    worker.postMessage({ request });
    const { bytes } = await new Promise((done) => {
      worker.onmessage = ({ data }) => data.reply && done(data.reply);
    });
    milliseconds.push(performance.now() - start);
    answer = new TextDecoder().decode(bytes).split("\n")[0];
  }
  worker.terminate();
  return { milliseconds, answer };
}

function timeNatively(command, given) {
  const options = Object.entries(given).flatMap(([name, value]) =>
    name === "length" ? [String(value)] : [`--${name}`, String(value)],
  );
  const words = [...command.split(" "), ...options];
  const runs = Array.from({ length: repeats }, () => timed(`${dist}/talus`, words, "1"));
  return {
    milliseconds: Math.min(...runs.map((run) => run.milliseconds)),
    answer: runs[0].stdout.split("\n")[0],
  };
}

/** From asking for the file to the strategy for a dropped tally, by the page's own clock. */
async function firstStrategy(browser) {
  await browser.open(`file://${dist}/talus.html#/pigs/tally`);
  await sees(browser, "main form");
  await drop(browser, "tally.csv", readFileSync(`${root}/examples/class-tally.csv`, "utf8"));
  await sees(browser, "main .answer", /first player wins 53\.10%/);
  return browser.evaluate(() => performance.now());
}

compareWithRelease();
const baselines = jobs.map(([, , command, given]) => timeNatively(command, given));
for (const [name, start] of Object.entries(browsers)) {
  console.log(`talus.html in ${name}, against the static talus on one core`);
  const browser = await start();
  line(
    "From opening the file to the first strategy",
    `${Math.round(await firstStrategy(browser))} ms`,
  );
  for (const [index, [label, target, command, given]] of jobs.entries()) {
    const request = { command, arguments: given, format: "text" };
    const { milliseconds, answer } = await browser.evaluate(timeInWorker, {
      request,
      times: repeats + 1,
    });
    const [least, baseline] = [Math.min(...milliseconds), baselines[index].milliseconds];
    assert.equal(answer, baselines[index].answer);
    const shown = [least, milliseconds[0], baseline].map(Math.round);
    line(label, `${shown[0]} ms; ${shown[1]} ms the first time; ${shown[2]} ms native`);
    ratioLine("  times the native time", least / baseline, "at most", target);
  }
  await browser.close();
}
