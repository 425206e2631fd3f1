"""Builds the site into the wheel. That needs Node.js; an editable install builds no site."""

import runpy
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface[Any]):
    def dependencies(self) -> list[str]:
        """At the locked versions, so that any installer builds the same site."""
        pins = self.metadata.config["tool"]["uv"]["constraint-dependencies"]
        return [pin for pin in pins if pin.partition("==")[0] in self.config["needs"]]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        sys.path.insert(0, str(Path(self.root, "py")))
        from throng.host import HostError

        self._site = tempfile.TemporaryDirectory()
        try:
            runpy.run_path(str(Path(self.root, "build.py")))["build"](Path(self._site.name))
        except HostError as error:
            sys.exit(str(error))
        build_data["force_include"][self._site.name] = "throng/host/built"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if version != "editable":
            self._site.cleanup()
