// Starts Python under Node.js, imports the core, and saves its memory. The builder puts Pyodide beside this script.

import { readFileSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { load, unpack } from "./browser/python.js";

// Node.js would quote a whole line of minified code, and cut off the error.
process.on("uncaughtException", (error) => {
  console.error(error.message ?? error);
  process.exit(1);
});

const options = { _makeSnapshot: true, indexURL: ".", stdLibURL: devNull, args: ["-OO"] };
const addresses = []; // The latest first.
function addressOf(found) {
  addresses.unshift(found);
  return found;
}
const files = unpack(readFileSync("files/pack"));
const python = await load(new URL(".", import.meta.url).href, files, options, { addressOf });
const imported = JSON.parse(python.runPython("import fivefold.site.worker as worker; worker.prepare()"));

const [snapshot, size] = [python.makeMemorySnapshot(), python._module.HEAPU8.length];
writeFileSync("files/header", snapshot.subarray(0, -size));
writeFileSync("files/memory", snapshot.subarray(-size));
const functions = python._module.wasmTable.length;
writeFileSync("files/layout", JSON.stringify({ size, functions, addresses, imported }));
