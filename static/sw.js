// Keeps the site for offline use. The build puts BUILD, its id and its files' hashes, above this line.
//
// Each build has its own cache, named after the site's address too, since several copies of the site
// may share an origin. An asset's name holds its hash, so a page can only ever get its own build's files.

const SCOPE = registration.scope;
const PREFIX = `throng ${SCOPE} `;
const CACHE = PREFIX + BUILD.id;

const ourCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));
const lookUp = (url, cacheName) => caches.match(url, { cacheName, ignoreVary: true });

async function isGenuine(path, response) {
  if (!response?.ok) return false;
  // Some hosts add to HTML, so the page is known by its build id instead.
  if (path === "") return (await response.clone().text()).includes(`"${BUILD.id}"`);
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer()));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("") === BUILD.hashes[path];
}

// From any build's cache, or else the browser's, or else the network.
async function obtain(path) {
  const url = SCOPE + path;
  const sources = (await ourCaches()).map((name) => () => lookUp(url, name));
  if (path.startsWith("assets/")) sources.push(() => fetch(url, { cache: "force-cache" }));
  sources.push(() => fetch(url, { cache: "reload" }));
  for (const source of sources) {
    const response = await source();
    // A browser refuses to show a page from a response that was redirected.
    if (await isGenuine(path, response)) return response.redirected ? new Response(response.body, response) : response;
  }
  throw new Error(`${url} is missing, or belongs to another build`);
}

// Saves every file that is not yet there. With `check`, it also distrusts those that are.
async function save({ check }) {
  const cache = await caches.open(CACHE);
  const saveOne = async (path) => {
    const saved = await lookUp(SCOPE + path, CACHE);
    if (check ? await isGenuine(path, saved) : saved) return;
    await cache.put(SCOPE + path, await obtain(path));
  };
  const results = await Promise.allSettled(["", ...Object.keys(BUILD.hashes)].map(saveOne));
  const failure = results.find((result) => result.status === "rejected");
  if (failure) throw failure.reason;
}

// Each open tab holds a lock named after its build's cache.
async function dropUnusedBuilds() {
  if (registration.installing || registration.waiting) return;
  const inUse = (await navigator.locks.query()).held.map((lock) => lock.name);
  for (const name of await ourCaches()) if (name !== CACHE && !inUse.includes(name)) await caches.delete(name);
}

async function respond(request, path) {
  try {
    const own = await lookUp(SCOPE + path, CACHE);
    if (own) return own;
    // A tab that is still on an older build.
    for (const name of path.startsWith("assets/") ? await ourCaches() : []) {
      const older = await lookUp(SCOPE + path, name);
      if (older) return older;
    }
  } catch {
    // Storage is failing, but the network may not be.
  }
  return fetch(request);
}

// A failed install leaves the previous worker in charge.
addEventListener("install", (event) => event.waitUntil(save({ check: true })));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (event.request.method !== "GET" || !(origin + pathname).startsWith(SCOPE)) return;
  const path = (origin + pathname).slice(SCOPE.length).replace(/^index\.html$/, "");
  if (path === "" || path.startsWith("assets/") || Object.hasOwn(BUILD.hashes, path)) {
    event.respondWith(respond(event.request, path));
  }
});

// Tells a page which build this is and whether it is whole, after mending and tidying the caches.
async function report(port) {
  const whole = await save({ check: false }).then(() => true, () => false);
  await dropUnusedBuilds().catch(() => {});
  port.postMessage({ build: BUILD.id, whole });
}

addEventListener("message", (event) => {
  if (event.data === "activate") event.waitUntil(skipWaiting());
  if (event.data === "report") event.waitUntil(report(event.ports[0]));
});
