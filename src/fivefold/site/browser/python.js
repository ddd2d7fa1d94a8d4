// Starting Python with the core imported. That is done in full once, and later from a snapshot of its memory.
//
// A snapshot holds neither the compiled libraries that NumPy has opened, nor the table of functions that points into
// them. So they are opened before Python starts, in one order, and land at the same addresses each time.

const ENVIRONMENT = { PYTHONPATH: "/lib/python3.14" };
const NO_PACKAGES = { info: { abi_version: "2026_0", python: "3.14" }, packages: {} };

function checked(response) {
  if (!response.ok) throw new TypeError(`${response.url} gave the status ${response.status}.`);
  return response;
}

/** The pack is gzip of a line of JSON, and then the files that it lists, end to end. */
async function fetchFiles(url) {
  const stream = checked(await fetch(url)).body.pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let end = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return index.map(([path, size]) => [path, bytes.subarray(end, (end += size))]);
}

/** Pyodide would wait for ever if its module failed, or if the host gave it another media type. */
function watchInstantiation(fail) {
  const instantiate = WebAssembly.instantiateStreaming;
  const headers = { "Content-Type": "application/wasm" };
  WebAssembly.instantiateStreaming = async (source, imports) => {
    try {
      const response = checked(await source);
      const typed = response.headers.get("Content-Type") === headers["Content-Type"];
      return await instantiate(typed ? response : new Response(response.body, { headers }), imports);
    } catch (error) {
      fail(error);
      throw error;
    }
  };
}

async function load(folder, files, options, fail) {
  const scripts = ["pyodide.js", "pyodide.asm.js"].map((name) => import(folder + name));
  const [{ loadPyodide }, { default: create }] = await Promise.all(scripts);
  let module;

  async function fill(FS) {
    for (const [path, bytes] of await files) {
      FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      FS.writeFile(path, bytes, { canOwn: true });
    }
    if (options._loadSnapshot) module.growMemory(options._loadSnapshot.byteLength);
    for (const [path, bytes] of (await files).filter(([path]) => path.endsWith(".so"))) {
      const exports = await module.loadWebAssemblyModule(bytes, { loadAsync: true }, path, {});
      module.LDSO.loadedLibsByName[path] = { name: path, exports, global: false, refcount: Infinity };
    }
  }

  return loadPyodide({
    ...options,
    indexURL: folder,
    stdLibURL: "data:,", // The standard library is among the files.
    env: { ...ENVIRONMENT },
    lockFileContents: NO_PACKAGES,
    createPyodideModule: (settings) => create({ ...settings, preRun: [...settings.preRun, (made) => (module = made)] }),
    fsInit: (FS) => fill(FS).catch(fail),
  });
}

/** Free a large buffer now, and not when garbage is next collected, by sending it to a port that is closed. */
function release(buffer) {
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(null, [buffer]);
  port1.close();
}

/** The one snapshot that is kept. Where the browser will keep none, starting is only slower. */
class Snapshot {
  constructor(root, engine) {
    this.shelf = `snapshot ${root}`;
    // What Pyodide adds to the table depends on the browser's version.
    this.key = `${engine}snapshot?${encodeURIComponent(navigator.userAgent)}`;
  }

  async read() {
    const response = await caches.match(this.key, { cacheName: this.shelf });
    return response && { memory: await response.arrayBuffer(), functions: Number(response.headers.get("Functions")) };
  }

  async write(memory, functions) {
    await this.drop();
    await (await caches.open(this.shelf)).put(this.key, new Response(memory, { headers: { functions } }));
  }

  async drop() {
    await caches.delete(this.shelf);
  }
}

export async function startPython({ root, pyodide, engine }) {
  const { promise: failed, reject: fail } = Promise.withResolvers();
  const [files, snapshot] = [fetchFiles(`${engine}files.bin`), new Snapshot(root, engine)];
  files.catch(fail);
  failed.catch(() => {}); // It is awaited below.
  watchInstantiation(fail);
  const kept = await snapshot.read().catch(() => undefined);
  const options = kept ? { _loadSnapshot: kept.memory } : { _makeSnapshot: true };
  try {
    const python = await Promise.race([load(pyodide, files, options, fail), failed]);
    const table = python._module.wasmTable;
    if (kept) {
      table.grow(kept.functions - table.length);
      release(kept.memory); // Pyodide keeps its options, and would keep this copy.
    } else {
      python.runPython("import fivefold.site.worker as worker; worker.prepare()");
      const memory = python.makeMemorySnapshot();
      snapshot.write(new Blob([memory]), table.length).catch(() => {});
      release(memory.buffer);
    }
    return python;
  } catch (error) {
    await snapshot.drop().catch(() => {});
    throw error;
  }
}
