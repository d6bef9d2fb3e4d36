"""Adds the player to what setuptools builds, for the editor's distribution and the runtime's.

MOTEFX_TARGET, one of the targets in build.py, makes the wheel of another platform.
"""

import os
import runpy
from pathlib import Path

from setuptools import Distribution
from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_py import build_py

player = runpy.run_path(str(Path(__file__).with_name("build.py")))
target = os.environ.get("MOTEFX_TARGET") or player["host_target"]()


class BuildWithPlayer(build_py):
    def run(self) -> None:
        super().run()
        if self.editable_mode:
            player["build_in_place"]()
            return
        folder = Path(self.build_lib, "motefx", "engine", "native")
        for other in player["TARGETS"]:  # setuptools reuses this folder from wheel to wheel
            (folder / player["library_name"](other)).unlink(missing_ok=True)
        library = folder / player["library_name"](target)
        player["compile_library"](player["sources"](), library, target)
        if "motefx.editor" in self.packages:
            player["build_page_player"](Path(self.build_lib, "motefx", "editor", "packs", "web"))


class WheelForEveryPython(bdist_wheel):
    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", player["TARGETS"][target]


class PlatformDistribution(Distribution):
    def has_ext_modules(self) -> bool:
        return True


OPTIONS = {
    "cmdclass": {"build_py": BuildWithPlayer, "bdist_wheel": WheelForEveryPython},
    "distclass": PlatformDistribution,
}
