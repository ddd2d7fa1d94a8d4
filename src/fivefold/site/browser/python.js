// Starting Python. The builder does that in full, and a browser goes on from a snapshot of its memory.
//
// A snapshot holds neither the compiled libraries that NumPy has opened, nor the table of functions that points into
// them. So they are opened before Python starts, in one order, and land at the same addresses each time.
//
// The linker gives a function a new address unless it finds it in the table, and Safari finds fewer than others do. So
// the builder notes what each of those searches found, and a browser is given the same findings.

const NO_PACKAGES = { info: { abi_version: "2026_0", python: "3.14" }, packages: {} };
const NETWORK_DOWN = 38; // Emscripten's number for ENETDOWN.

const isLibrary = (path) => path.endsWith(".so");
const unreachable = (error) => Promise.reject(new DOMException(error.message, "NetworkError"));

/** Each file's bytes by its path. The pack is a line of JSON, and then the files that it lists, end to end. */
export function unpack(bytes) {
  let end = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return new Map(index.map(([path, size]) => [path, bytes.subarray(end, (end += size))]));
}

/**
 * `files` may be a promise. `addressOf` is given each address that the linker finds, or 0, and returns the one to use.
 * `restore` is given the module when its libraries are open, before Python starts.
 */
export async function load(folder, files, options, { addressOf, restore }) {
  const scripts = ["pyodide.js", "pyodide.asm.js"].map((name) => import(folder + name).catch(unreachable));
  const [{ loadPyodide }, { default: create }] = await Promise.all(scripts);
  let module;

  async function fill(FS) {
    for (const [path, bytes] of await files) {
      FS.mkdirTree(`/${path}`.replace(/[^/]*$/, ""));
      FS.writeFile(`/${path}`, isLibrary(path) ? "" : new Uint8Array(bytes), { canOwn: true });
    }
    for (const [path, bytes] of [...(await files)].filter(([path]) => isLibrary(path))) {
      const name = `/${path}`;
      const exports = await module.loadWebAssemblyModule(bytes, { loadAsync: true }, name, {});
      module.LDSO.loadedLibsByName[name] = { name, exports, global: false, refcount: Infinity };
    }
  }

  async function createPyodideModule(settings) {
    await create({ ...settings, addressOf, preRun: [...settings.preRun, (made) => (module = made)] });
    await restore?.(module);
    return module;
  }

  // Pyodide would wait for ever if its module or our files failed.
  return new Promise((resolve, reject) => {
    watchInstantiation(files, reject);
    loadPyodide({
      indexURL: folder,
      stdLibURL: "data:,", // The standard library is among the files.
      env: { PYTHONPATH: "/lib/python3.14" },
      _sysExecutable: "/python",
      lockFileContents: NO_PACKAGES,
      createPyodideModule,
      fsInit: (FS) => fill(FS).catch(reject),
      ...options,
    }).then(resolve, reject);
  });
}

async function fetched(request) {
  const response = await request.catch(unreachable);
  return response.ok ? response : unreachable(new Error(`${response.url} gave the status ${response.status}.`));
}

/** Not every host gives the module its media type. It is linked only once the `files` are there. */
function watchInstantiation(files, fail) {
  const instantiate = WebAssembly.instantiateStreaming;
  const headers = { "Content-Type": "application/wasm" };
  WebAssembly.instantiateStreaming = async (source, imports) => {
    try {
      const response = await fetched(source);
      const typed = response.headers.get("Content-Type") === headers["Content-Type"];
      const made = await instantiate(typed ? response : new Response(response.body, { headers }), imports);
      await files;
      return made;
    } catch (error) {
      fail(error);
      throw error;
    }
  };
}

/** The service worker keeps its copies unzipped, which spares later visits the work. */
async function unzipped(url) {
  const response = await fetched(fetch(url));
  if (response.headers.has("Unzipped")) return new Uint8Array(await response.arrayBuffer());
  const [reader, chunks] = [response.body.pipeThrough(new DecompressionStream("gzip")).getReader(), []];
  for (let read; !(read = await reader.read().catch(unreachable)).done;) chunks.push(read.value);
  const whole = new Uint8Array(chunks.reduce((size, { length }) => size + length, 0));
  let end = 0;
  for (const chunk of chunks) {
    whole.set(chunk, end);
    end += chunk.length;
  }
  release(...chunks);
  return whole;
}

/** Free large buffers now, and not when garbage is next collected, by sending them to a port that is closed. */
function release(...arrays) {
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(null, [...new Set(arrays.map(({ buffer }) => buffer))]);
  port1.close();
}

/** A file that is fetched when Python first reads it. If that fails, Python gets an OSError. */
function addOnDemand(FS, path, size, url) {
  FS.writeFile(path, "");
  let bytes;
  function download() {
    const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
    request.open("GET", url, false);
    try {
      request.send();
      if (request.response.byteLength === size) return new Uint8Array(request.response);
    } catch {
      // It is reported below.
    }
    throw new FS.ErrnoError(NETWORK_DOWN);
  }
  const properties = { usedBytes: { value: size }, contents: { get: () => (bytes ??= download()) } };
  Object.defineProperties(FS.lookupPath(path).node, properties);
}

export async function startPython({ pyodide, engine, carries }) {
  const carried = fetched(fetch(carries)).then((response) => response.text().catch(unreachable));
  const [pack, memory] = ["files.bin", "memory.bin"].map((name) => unzipped(engine + name));
  let layout;
  const files = pack.then((bytes) => {
    const all = unpack(bytes);
    layout = JSON.parse(new TextDecoder().decode(all.get("layout")));
    return all;
  });
  // Pyodide is given a snapshot with no memory in it, and finds that in place.
  const options = { _loadSnapshot: files.then((all) => all.get("header").slice()) };
  async function restore(module) {
    delete module.addressOf;
    module.growMemory(layout.size);
    for (const [address, page] of unpack(await memory)) module.HEAPU8.set(page, Number(address));
    module.wasmTable.grow(layout.functions - module.wasmTable.length);
  }
  const loading = load(pyodide, files, options, { addressOf: () => layout.addresses.pop(), restore });
  const [python] = await Promise.all([loading, memory, carried, options._loadSnapshot]);
  for (const [path, size] of Object.entries(layout.onDemand))
    addOnDemand(python.FS, `/${path}`, size, engine + path.split("/").pop());
  release(await pack, await memory);
  python.pyimport("fivefold.site.worker").carry(await carried);
  return python;
}
