// Gives the command line, built as WebAssembly, the environment that node was started with.
/* global Module, ENV, FS */
Module.preRun = () => Object.assign(ENV, process.env);
// Emscripten takes every standard stream for a terminal.
Module.onRuntimeInitialized = () => FS.streams.forEach((stream) => (stream.tty = false));
