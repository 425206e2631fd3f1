"""The source tree, with its npm packages and a cache of finished work."""

import hashlib
import marshal
import shutil
import subprocess
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

from filelock import FileLock

from throng.host import HostError


def digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()


class Workshop:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.npm = root / "node_modules"
        self._cache = root / ".cache"
        self._cache.mkdir(exist_ok=True)
        lock = (root / "package-lock.json").read_bytes()
        # Cached work is good for as long as the build steps and the npm packages stay the same.
        self._tools = digest(
            lock, *(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
        )
        self._install(digest(lock))

    def _install(self, lock: str) -> None:
        stamp = self.npm / ".installed"
        with FileLock(self._cache / "npm.lock"):
            if not stamp.exists() or stamp.read_text() != lock:
                self.run("npm", "ci", "--include=dev", "--no-audit", "--no-fund")
                stamp.write_text(lock)

    def run(self, program: str, *arguments: str, stdin: str = "") -> bytes:
        """Run `node` or `npm` in the tree, and return what it printed."""
        path = shutil.which(program)
        if path is None:
            raise HostError(f"The build needs Node.js 24, but `{program}` is not on PATH.")
        done = subprocess.run([path, *arguments], cwd=self.root, input=stdin.encode(), capture_output=True)
        if done.returncode:
            raise HostError(f"`{program}` failed:\n{done.stderr.decode(errors='replace')}")
        return done.stdout

    def node(self, script: str) -> bytes:
        return self.run("node", "--input-type=module", stdin=script)

    def cached[T](self, make: Callable[[], T], *inputs: bytes) -> T:
        """`make()`, or its result from an earlier build with these inputs. It must be plain data."""
        path = self._cache / digest(self._tools.encode(), *inputs)
        if not path.exists():
            draft = self._cache / uuid.uuid4().hex
            draft.write_bytes(marshal.dumps(cast(Any, make())))
            draft.replace(path)  # atomic, so builds can run side by side
        return cast(T, marshal.loads(path.read_bytes()))
