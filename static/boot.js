// Downloads the runtime, shows the progress, and starts PyScript on it.
// bootFailed() is in index.html.
// PyScript imports this module as its "interpreter", so Pyodide starts before PyScript asks for it.

const build = JSON.parse(document.getElementById("build").textContent);
const address = (name) => new URL(build.files[name].url, location.href).href;
const [panel, bar, note] = ["boot", "boot-progress", "boot-note"].map((id) => document.getElementById(id));
const cacheName = `throng ${new URL(".", location.href)} ${build.id}`; // as in sw.js
const firstVisit = !navigator.serviceWorker?.controller;
const STALL_MS = 30_000;
const STUCK = "Throng is taking too long to start. Your fights are safe, and you can try again.";
const BROKEN = "Throng could not start. If trying again does not help, update your browser.";

// While this tab is open, the service worker keeps this build's files.
navigator.locks?.request(cacheName, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});

window.bootCopies = []; // throng.ui.offline waits for these before it installs the service worker

let total = 0;
let loaded = 0;
let stall;

// If the start does end after all, the message goes with the panel.
function advance(bytes) {
  loaded += bytes;
  clearTimeout(stall);
  stall = setTimeout(bootFailed, STALL_MS, firstVisit && loaded < total ? undefined : STUCK);
  if (!firstVisit) return;
  bar.value = loaded / total;
  note.textContent = loaded < total ? `Downloading… ${Math.floor((100 * loaded) / total)}%` : "Starting…";
}

function interrupted(error) {
  bootFailed();
  throw error;
}

async function count(response, size) {
  const reader = response.body.getReader();
  for (let part; !(part = await reader.read()).done; size -= part.value.length) advance(part.value.length);
  if (size) throw new Error(`${response.url} has the wrong length`);
}

async function download(name) {
  total += build.files[name].size;
  const response = await fetch(address(name)).catch(interrupted);
  if (!response.ok) interrupted(new Error(`${name}: HTTP ${response.status}`));
  if (firstVisit) {
    // Leave a copy for the service worker, which checks it and need not download it again.
    const copy = response.clone();
    const keep = async () => (await caches.open(cacheName)).put(address(name), copy);
    const counted = count(response.clone(), build.files[name].size);
    bootCopies.push(counted.then(() => keep().catch(() => {}), () => bootFailed()));
  }
  return response;
}

async function bytes(name) {
  return new Uint8Array(await (await download(name)).arrayBuffer().catch(interrupted));
}

async function script(name) {
  total += build.files[name].size;
  const module = await import(address(name)).catch(interrupted);
  advance(build.files[name].size);
  return module;
}

async function compileWasm() {
  let response = await download("pyodide.asm.wasm");
  const headers = { "Content-Type": "application/wasm" }; // not every host knows the type
  if (response.headers.get("Content-Type") !== headers["Content-Type"]) response = new Response(response.body, { headers });
  return WebAssembly.compileStreaming(response).catch((error) => {
    if (error instanceof WebAssembly.CompileError) throw error;
    interrupted(error);
  });
}

// Resolves once the saved screen is on the glass. A hidden tab gets no frames.
function painted() {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, document.hidden ? 0 : 500);
  });
}

// Pyodide has no option to take a download under way, so we stand in for two functions while it starts.
async function startPyodide(loader, factory, wasm, first, packs) {
  const real = { fetch, instantiateStreaming: WebAssembly.instantiateStreaming };
  const indexURL = new URL("assets/", location.href).href;
  WebAssembly.instantiateStreaming = async (_, imports) => {
    WebAssembly.instantiateStreaming = real.instantiateStreaming;
    const instance = await WebAssembly.instantiate(wasm, imports).catch((error) => {
      bootFailed(BROKEN); // Pyodide would only log it, and wait for ever
      throw error;
    });
    return { module: wasm, instance };
  };
  window.fetch = async (url) => ({ ok: true, arrayBuffer: () => first, url });
  return loader.loadPyodide({
    indexURL,
    lockFileContents: build.lock,
    createPyodideModule(settings) {
      window.fetch = real.fetch;
      return factory.default(settings);
    },
    fsInit(FS) {
      FS.mkdir("/packs");
      packs.forEach((pack, index) => FS.writeFile(`/packs/${index}`, pack, { canOwn: true }));
    },
  });
}

// PyScript opens a database to remember packages, and never starts if storage is blocked. We have no
// packages, so it gets an empty stand-in. Returns a function that puts the real IndexedDB back.
function hideIndexedDB() {
  const succeed = (result) => {
    const request = {};
    queueMicrotask(() => request.onsuccess({ target: { result } }));
    return request;
  };
  const store = { getAllKeys: () => succeed([]) };
  const database = { transaction: () => ({ objectStore: () => store }), close() {} };
  const real = Object.getOwnPropertyDescriptor(window, "indexedDB");
  if (real && !real.configurable) return () => {};
  Object.defineProperty(window, "indexedDB", { value: { open: () => succeed(database) }, configurable: true });
  return () => (real ? Object.defineProperty(window, "indexedDB", real) : delete window.indexedDB);
}

let restoreIndexedDB;

async function start() {
  await painted();
  if (bootFailed.already) throw new Error("The stylesheet or a script is missing");
  restoreIndexedDB = hideIndexedDB();
  const parts = Promise.all([
    script("pyodide.mjs"),
    script("pyodide.asm.mjs"),
    compileWasm(),
    bytes("first.zip"),
    Promise.all([bytes("runtime.pack"), bytes("app.pack")]),
    script("morphdom.js"),
  ]);
  const pyscript = Promise.all([script("pyscript.js"), script("pyscript-error.js")]);
  advance(0);
  const [pyodide] = await Promise.all([parts.then((parts) => startPyodide(...parts)), pyscript]);

  const run = pyodide.runPythonAsync;
  pyodide.runPythonAsync = (code, ...rest) => {
    // Before main.py, PyScript writes out its Python package, which our packs already hold compiled.
    const done = run(code.replace(/^import os as _os\n[^]*?\ndel _pyscript\n/, "import pyscript\n"), ...rest);
    done.catch(() => bootFailed(BROKEN)); // PyScript would only log it
    return done;
  };
  return pyodide;
}

new MutationObserver(() => panel.remove()).observe(document.documentElement, { attributeFilter: ["data-ready"] });

const started = start().catch((error) => {
  bootFailed(BROKEN);
  console.warn(error);
  return new Promise(() => {}); // the message is up: PyScript has nothing to add
});

export function loadPyodide() {
  restoreIndexedDB();
  return started;
}
