// The Worker of talus.html. ./run package puts this after emscripten's script, which defines
// createTalus; src/browser/main.c is the other side.
/* global createTalus */

const cacheFolder = "/home/web_user/.cache/talus";
/** WebAssembly never gives memory back, so a Worker that has grown past this is replaced. */
const bloatedBytes = 400e6;

/** @type {any} */
const scope = self;

// A browser closes a tab that takes too much, so a large job is refused well before that.
const gigabytes = scope.navigator.deviceMemory ?? (/Mobile/.test(navigator.userAgent) ? 1.5 : 4);
const mostBytes = (gigabytes / 4) * 1e9;

/** @type {Promise<any>} */
let starting;
/** @type {import("./engine.js").Reply} */
let reply;
/** @type {Map<string, number>} the files that the page has too, by the number of each */
const shared = new Map();

/**
 * @param {WebAssembly.Module} module
 * @param {Map<string, Uint8Array>} files
 */
async function start(module, files) {
  // @ts-expect-error defined by the script before this one
  const talus = await createTalus({
    instantiateWasm: (/** @type {any} */ imports, /** @type {any} */ done) => {
      WebAssembly.instantiate(module, imports).then(done, crash);
      return {};
    },
    onProgress: (/** @type {string} */ words, /** @type {number} */ share) =>
      scope.postMessage({ share, words }),
    onReply: (/** @type {boolean} */ hasFailed, /** @type {ArrayBuffer} */ bytes) => {
      reply = { status: hasFailed ? 422 : 200, bytes };
    },
    printErr: () => {},
  });
  talus.FS.mkdirTree(cacheFolder);
  for (const [path, bytes] of files) {
    talus.FS.writeFile(path, bytes, { canOwn: true });
    shared.set(path, talus.FS.stat(path).ino);
  }
  return talus;
}

/**
 * The slow solves that the last command kept. A file that is replaced gets a new number.
 * @param {any} FS
 */
function newFiles(FS) {
  const files = new Map();
  for (const name of FS.readdir(cacheFolder)) {
    const path = `${cacheFolder}/${name}`;
    const { ino, mode } = FS.stat(path);
    if (FS.isFile(mode) && shared.get(path) !== ino) {
      shared.set(path, ino);
      files.set(path, FS.readFile(path));
    }
  }
  return files;
}

function crash() {
  scope.postMessage({ hasCrashed: true });
}

/** @param {object} request */
async function run(request) {
  const talus = await starting;
  const text = talus.stringToNewUTF8(JSON.stringify(request));
  talus._talus_browser_run(text, mostBytes);
  talus._free(text);
  const files = newFiles(talus.FS);
  const moved = [reply.bytes, ...[...files.values()].map((bytes) => bytes.buffer)];
  scope.postMessage({ reply, files, isBloated: talus.HEAPU8.length > bloatedBytes }, moved);
}

scope.onmessage = (/** @type {MessageEvent} */ { data }) => {
  if (data.module) {
    starting = start(data.module, data.files);
  } else {
    run(data.request).catch(crash);
  }
};
