"""The third-party libraries that the site ships. `throng.ui.bundles.need(name)` loads a bundle."""

# Python distributions that the first screen needs.
START_LIBRARIES = ["jinja2", "markupsafe"]

# Bundle name: the Python distribution in it.
PYTHON_BUNDLES = {
    "qr": "segno",
    "sheets": "charset-normalizer",
}
BUNDLE_WITH_ALL_CODECS = "sheets"  # a user's file may be in any encoding

# Bundle name: a script that puts parts of npm packages on `window`.
SCRIPT_BUNDLES = {
    "live": """
        import mqtt from "mqtt";
        import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
        import { ed25519, x25519 } from "@noble/curves/ed25519.js";
        import { hkdf } from "@noble/hashes/hkdf.js";
        import { sha256 } from "@noble/hashes/sha2.js";
        Object.assign(window, { mqtt, noble: { xchacha20poly1305, ed25519, x25519, hkdf, sha256 } });
    """,
}
