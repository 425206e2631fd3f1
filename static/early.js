// What must work before Python is up: the last screen, and taps on it. Also the page's side of drawing.
(() => {
  const scope = `throng:${location.pathname.replace(/[^/]*$/, "")}`;
  const root = document.documentElement;
  const app = document.getElementById("app");
  const early = [];
  let place, timer, opener;

  try {
    root.dataset.theme = JSON.parse(localStorage[`${scope}settings`] ?? "{}").theme ?? "auto";
    const { hash, html } = JSON.parse(localStorage[`${scope}screen`]);
    if ([hash, ""].includes(location.hash)) {
      app.innerHTML = html;
      root.dataset.early = "";
    }
  } catch {
    // No copy, or no storage: wait for Python.
  }

  const flush = () => {
    if (!place) return;
    try {
      localStorage[`${scope}place`] = place;
      localStorage[`${scope}screen`] = JSON.stringify({
        hash: location.hash,
        html: document.getElementById("screen").outerHTML.replace(' inert=""', ""),
      });
    } catch {
      // The copy is a convenience; the fight itself is in IndexedDB.
    }
    place = null;
  };
  addEventListener("pagehide", flush);
  document.addEventListener("visibilitychange", flush);

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-do]");
    if (!button) return;
    if (throng.tap) return throng.tap(button.dataset.do, button.dataset.with);
    button.classList.add("waiting");
    early.push([button.dataset.do, button.dataset.with]);
  });

  const follow = () => {
    for (const each of document.querySelectorAll("[data-follow]")) {
      each.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  };

  const parser = document.createElement("div");
  const parsed = (html) => {
    parser.innerHTML = html;
    return parser.firstElementChild;
  };

  const options = {
    // A field's own value is not in its attributes, and a fold stays as the user left it.
    onBeforeElUpdated(old, fresh) {
      if (old.tagName === "DETAILS" && old.open) fresh.open = true;
      return !old.isEqualNode(fresh) || old.closest("#panel") !== null;
    },
  };

  window.throng = {
    tap: null,
    nextEarlyTap() {
      const buttons = [...app.querySelectorAll("[data-do]:enabled")];
      while (early.length) {
        const [name, args] = early.shift();
        if (buttons.some(({ dataset }) => dataset.do === name && dataset.with === args)) return [name, args];
      }
    },
    morph(id, html) {
      const element = document.getElementById(id);
      const before = document.activeElement;
      const focused = element.contains(before) && before.matches(":focus-visible");
      const did = before.dataset.do;
      const fresh = parsed(html);
      // Swapping is quicker, where there is no focus, typing or scrolling to keep.
      const unlike = id === "hand" && element.hasAttribute("data-pad") !== fresh.hasAttribute("data-pad");
      if (!focused && (unlike || id === "line")) element.replaceWith(fresh);
      else morphdom(element, fresh, options);
      if (html.includes("data-follow")) requestAnimationFrame(follow);
      if (id === "app" || id === "panel") {
        const sheet = document.querySelector(".sheet");
        document.getElementById("screen").inert = sheet !== null;
        if (sheet && !sheet.contains(document.activeElement)) sheet.focus();
        if (!sheet && opener) opener.focus({ preventScroll: true });
        opener = sheet ? (opener ?? before) : null;
      }
      // A toggle or a pad's key keeps the focus. After anything else it is on the main button.
      const stays = before.isConnected && before.dataset.do === did && did !== "fight.play";
      if (focused && !stays && id === "hand") {
        (element.querySelector("[data-main]") ?? element.querySelector("button"))?.focus();
      }
    },
    reveal(selector) {
      const element = document.querySelector(selector);
      element?.focus();
      element?.scrollIntoView({ block: "nearest" });
    },
    // Pyodide cannot take MQTT.js's own kind of byte array.
    withPlainBytes: (listener) => (_topic, bytes) => listener(new Uint8Array(bytes)),
    keep(text) {
      place = text;
      clearTimeout(timer);
      timer = setTimeout(flush, 250);
    },
  };
})();
