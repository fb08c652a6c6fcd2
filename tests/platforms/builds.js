// The files that ./run package leaves, and how to start each of them.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const root = resolve(fileURLToPath(import.meta.url), "../../..");
export const dist = join(root, "build/dist");
export const native = join(root, "build/talus");

export const scratch = mkdtempSync(join(tmpdir(), "talus-platforms-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

const starts = {
  native: `exec '${native}'`,
  linux: `exec '${dist}/talus'`,
  // A write past a limit on file sizes must fail, as on a full disk, and not end wine.
  windows: `trap '' XFSZ; exec wine '${dist}/talus.exe'`,
  wasm: `exec '${process.execPath}' '${root}/build/package/wasm/talus.cjs'`,
};

/** A folder whose `talus` is that build. */
export function folderOf(build) {
  const folder = join(scratch, `bin-${build}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "talus"), `#!/bin/sh\n${starts[build]} "$@"\n`, { mode: 0o755 });
  return folder;
}

/** Runs a line of sh, and returns its exit code with its output and error as one text. */
export function shell(line, cwd, env = {}) {
  const { status, stdout } = spawnSync("sh", ["-c", `exec 2>&1 </dev/null; ${line}`], {
    cwd,
    env: { ...process.env, ...env },
    encoding: "utf8",
    maxBuffer: 1e9,
    timeout: 600e3,
  });
  return { status, text: stdout };
}

/** Waits until `find` gives something. */
export async function until(what, find, seconds = 120) {
  for (const end = Date.now() + seconds * 1000; Date.now() < end;) {
    const found = await find();
    if (found) {
      return found;
    }
    await new Promise((done) => setTimeout(done, 25));
  }
  throw new Error(`gave up waiting for ${what}`);
}

/** The functions and tables that the public headers declare. */
export function publicFunctions() {
  const { text } = shell("find include -name '*.h' -exec cat {} +", root);
  return [...text.matchAll(/^TALUS_API[^([;]*?(\w+)[([;]/gm)].map(([, name]) => name).sort();
}

/** Asks a server on this machine to run a command. */
export async function post(address, command, body) {
  const reply = await fetch(`${address}api/v1/commands/${command}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  return { status: reply.status, ...(await reply.json()) };
}
