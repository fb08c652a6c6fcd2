// Runs commands in Workers, when the page carries the engine as WebAssembly, as talus.html does.

/** @typedef {{ status: number, bytes: ArrayBuffer }} Reply as the server would give */

const mostWorkers = 3;
/** Work that is stopped may finish for this long, which is quicker than starting a Worker. */
const graceMilliseconds = 250;

const packed = document.getElementById("engine");
export const hasEngine = packed !== null;

/** @type {Promise<{ module: WebAssembly.Module, script: string }> | undefined} */
let engine;
/** @type {Worker[]} */
const idle = [];
/** @type {(() => void)[]} */
const waiting = [];
let busy = 0;
/** @type {Map<string, Uint8Array>} slow solves, which outlive the Worker that made them */
const keptFiles = new Map();

async function unpack() {
  const text = atob(packed?.textContent ?? "");
  const zipped = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) {
    zipped[i] = text.charCodeAt(i);
  }
  const stream = new Blob([zipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  const source = document.getElementById("worker")?.textContent ?? "";
  return {
    module: await WebAssembly.compile(await new Response(stream).arrayBuffer()),
    script: URL.createObjectURL(new Blob([source], { type: "text/javascript" })),
  };
}

async function startWorker() {
  const { module, script } = await (engine ??= unpack());
  const worker = new Worker(script);
  worker.postMessage({ module, files: keptFiles });
  return worker;
}

/**
 * @param {string} error
 * @returns {Reply}
 */
function refusal(error) {
  return { status: 422, bytes: new TextEncoder().encode(JSON.stringify({ error })).buffer };
}

/**
 * Resolves when the Worker is free again or gone.
 * @param {Worker} worker
 * @param {object} request
 * @param {import("../api.js").Watch} watch
 * @param {(reply: Reply) => void} answer
 * @returns {Promise<void>}
 */
function converse(worker, request, { signal, onProgress }, answer) {
  return new Promise((resolve) => {
    let timer = 0;
    /** @param {boolean} isSound */
    const finish = (isSound) => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
      worker.onmessage = worker.onerror = null;
      if (isSound) {
        idle.push(worker);
      } else {
        worker.terminate();
      }
      resolve();
    };
    const stop = () => {
      timer = setTimeout(() => finish(false), graceMilliseconds);
    };
    const fail = () => {
      answer(
        refusal("this needs more memory than a page may use; the talus program may manage it"),
      );
      finish(false);
    };
    signal?.addEventListener("abort", stop);
    worker.onerror = fail;
    worker.onmessage = ({ data }) => {
      if (data.hasCrashed) {
        fail();
      } else if (data.reply) {
        for (const [path, bytes] of data.files) {
          keptFiles.set(path, bytes);
        }
        answer(data.reply);
        finish(!data.isBloated);
      } else if (!signal?.aborted) {
        onProgress?.(data.share, data.words);
      }
    };
    worker.postMessage({ request });
  });
}

/**
 * @param {object} request
 * @param {import("../api.js").Watch} watch
 * @param {(reply: Reply) => void} answer
 */
async function takeTurn(request, watch, answer) {
  while (busy >= mostWorkers) {
    await new Promise((resolve) => waiting.push(() => resolve(undefined)));
  }
  busy++;
  try {
    const worker = idle.pop() ?? (await startWorker());
    if (watch.signal?.aborted) {
      idle.push(worker);
    } else {
      await converse(worker, request, watch, answer);
    }
  } catch {
    answer(refusal("this browser cannot run talus; one from 2023 or later can"));
  }
  busy--;
  waiting.shift()?.();
}

/**
 * @param {object} request for talus_run
 * @param {import("../api.js").Watch} watch
 * @returns {Promise<Reply>}
 */
export function runInPage(request, watch) {
  return new Promise((answer) => {
    const stop = () => answer(refusal("stopped"));
    if (watch.signal?.aborted) {
      stop();
      return;
    }
    watch.signal?.addEventListener("abort", stop);
    takeTurn(request, watch, answer).then(() => watch.signal?.removeEventListener("abort", stop));
  });
}

// The engine warms up while the user looks at the first screen.
if (hasEngine) {
  engine = unpack();
  engine.catch(() => {});
}
