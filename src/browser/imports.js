// The functions that main.c expects, in the form that emscripten's linker takes.
/* global addToLibrary, Module, UTF8ToString, HEAPU8 */
addToLibrary({
  talus_browser_progress__deps: ["$UTF8ToString"],
  talus_browser_progress: (stage, fraction) => Module.onProgress(UTF8ToString(stage), fraction),
  talus_browser_reply: (hasFailed, bytes, size) =>
    Module.onReply(hasFailed !== 0, HEAPU8.slice(bytes, bytes + size).buffer),
});
