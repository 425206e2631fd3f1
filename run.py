"""Serve or test Throng on a machine that has only Python 3.14 and Node 24.

python3 run.py serve [--port PORT]      build the site and serve it on this machine
python3 run.py test [PYTEST ARGS]       every test but the system suite
python3 run.py test-system [ARGS]       the tests that need system packages
python3 run.py uv ARGS                  run uv, fetching it first if need be
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
UV = "uv==0.11.26"


def find_uv() -> str:
    """The uv on PATH, or else our own, installed on first use."""
    tools = ROOT / ".tools"
    scripts = tools / ("Scripts" if os.name == "nt" else "bin")
    if found := shutil.which("uv") or shutil.which("uv", path=scripts):
        return found
    print("Installing uv into .tools/", flush=True)
    venv.create(tools, with_pip=True, symlinks=os.name != "nt")
    run(str(scripts / "python"), "-m", "pip", "install", "--quiet", UV)
    return str(scripts / "uv")


def run(*command: str) -> None:
    if status := subprocess.call(command, cwd=ROOT):
        sys.exit(status)


def become(*command: str) -> None:
    """Where the system allows, replace this process, so that stopping it stops the command."""
    if os.name == "posix":
        os.chdir(ROOT)
        os.execv(command[0], command)
    run(*command)


def uv_run(*command: str) -> None:
    run(find_uv(), "run", *command)


def main(arguments: list[str]) -> None:
    match arguments:
        case ["serve", *rest]:
            become(find_uv(), "run", "build.py", "--serve", *rest)
        case ["test", *rest]:
            if not (shutil.which("chromium") or shutil.which("chromium-browser")):
                uv_run("playwright", "install", "--only-shell", "chromium")
            uv_run("pytest", "--ignore=tests/system", *rest)
        case ["test-system", *rest]:
            uv_run("pytest", "-o", "testpaths=tests/system", *rest)
        case ["uv", *rest]:
            run(find_uv(), *rest)
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
