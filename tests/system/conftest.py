"""WebKitGTK, the nearest thing to an iPhone that runs on Linux."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

import pytest
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

from tests.support.webkit import Phone


def program(name: str, package: str) -> str:
    return shutil.which(name) or pytest.fail(f"The system suite needs {name}: apt-get install {package}")


@pytest.fixture(scope="session")
def display() -> Iterator[str]:
    """A virtual screen."""
    command = [program("Xvfb", "xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        try:
            number = xvfb.stdout.readline().strip()
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            xvfb.terminate()


@pytest.fixture
def webkit(display: str, tmp_path: Path) -> Iterator[Phone]:
    """A small window, in which any error fails the test."""
    folders = {f"XDG_{kind}_HOME": str(tmp_path / kind) for kind in ("CACHE", "CONFIG", "DATA")}
    environment = os.environ | folders | {"DISPLAY": display, "GDK_BACKEND": "x11"}
    service = WebKitGTKService(program("WebKitWebDriver", "webkit2gtk-driver"), env=environment)
    with WebKitGTK(options=WebKitGTKOptions(), service=service) as driver:
        driver.implicitly_wait(30)
        driver.set_window_size(360, 660)
        phone = Phone(driver, tmp_path)
        yield phone
        assert not phone.errors()
