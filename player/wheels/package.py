"""Builds the editor's and the runtime's wheels for each platform. One serves every Python."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[2]


def package(folder: Path, targets: list[str]) -> None:
    for project in (ROOT, ROOT / "player" / "python"):
        build_wheels(project, folder, targets)


def build_wheels(project: Path, folder: Path, targets: list[str]) -> None:
    command = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", folder, project]
    with TemporaryDirectory() as scratch:
        # The usual build folder keeps files that have since been deleted, and would ship them.
        settings = Path(scratch, "setup.cfg")
        settings.write_text(f"[build]\nbuild_base = {scratch}\n", "utf-8")
        for target in targets:
            variables = {"MOTEFX_TARGET": target, "DIST_EXTRA_CONFIG": str(settings)}
            subprocess.run(command, env=os.environ | variables, check=True)
