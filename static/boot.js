// Downloads the runtime, shows the progress, and starts PyScript on it.
// PyScript imports this module as its "interpreter", so Pyodide starts before PyScript asks for it.

const build = JSON.parse(document.getElementById("build").textContent);
const address = (name) => new URL(build.files[name].url, location.href).href;
const [panel, bar, note] = ["boot", "boot-progress", "boot-note"].map((id) => document.getElementById(id));
const cacheName = `throng ${new URL(".", location.href)} ${build.id}`; // as in sw.js
const firstVisit = !navigator.serviceWorker?.controller;
const STALL_MS = 30_000;
const INTERRUPTED = "Throng could not be downloaded. Check your connection, then try again.";
const BROKEN = "Throng could not start. If trying again does not help, update your browser.";

document.getElementById("boot-stalled").remove();
// While this tab is open, the service worker keeps this build's files.
navigator.locks?.request(cacheName, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});

function fail(message) {
  if (panel.dataset.failed) return;
  panel.dataset.failed = "true";
  const alert = Object.assign(document.createElement("p"), { textContent: message });
  alert.setAttribute("role", "alert");
  const retry = Object.assign(document.createElement("button"), { textContent: "Retry", onclick: reload });
  panel.append(alert, retry);
}

// If the saved build is what fails, a newer one must be able to replace it without Python's help.
async function reload() {
  const registration = await navigator.serviceWorker?.getRegistration().catch(() => {});
  if (!registration?.waiting || registration.scope !== new URL(".", location.href).href) location.reload();
  else {
    registration.waiting.onstatechange = () => location.reload();
    registration.waiting.postMessage("activate");
  }
}

let total = 0;
let loaded = 0;
let stall;

function advance(bytes) {
  if (!firstVisit) return;
  loaded += bytes;
  bar.value = loaded / total;
  note.textContent = loaded < total ? `Downloading… ${Math.floor((100 * loaded) / total)}%` : "Starting…";
  clearTimeout(stall);
  if (loaded < total) stall = setTimeout(fail, STALL_MS, INTERRUPTED);
}

function interrupted(error) {
  fail(INTERRUPTED);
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
    count(response.clone(), build.files[name].size).catch(() => fail(INTERRUPTED));
    // Leave a copy for the service worker, which checks it and need not download it again.
    const copy = response.clone();
    window.caches?.open(cacheName).then((cache) => cache.put(address(name), copy)).catch(() => {});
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
      fail(BROKEN); // Pyodide would only log it, and wait for ever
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

async function start() {
  await painted();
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

  // PyScript runs main.py after code that writes out its Python package, which our packs hold compiled.
  const run = pyodide.runPythonAsync;
  pyodide.runPythonAsync = (code, ...rest) => {
    pyodide.runPythonAsync = run;
    const done = run(code.replace(/^import os as _os\n[^]*?\ndel _pyscript\n/m, "import pyscript\n"), ...rest);
    done.catch(() => fail(BROKEN));
    return done;
  };
  return pyodide;
}

new MutationObserver(() => panel.remove()).observe(document.documentElement, { attributeFilter: ["data-ready"] });

const started = start().catch((error) => {
  fail(BROKEN);
  console.warn(error);
  return new Promise(() => {}); // the message is up: PyScript has nothing to add
});

export const version = build.lock.info.abi_version;
export const loadPyodide = () => started;
