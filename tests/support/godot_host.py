"""Runs Godot on a project that has the built add-on."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image

SCRIPTS = Path(__file__).parents[1] / "hosts" / "godot" / "project"
RENDERERS = {"opengl": "gl_compatibility", "vulkan": "forward_plus"}


def run(folder, *arguments, renderer="opengl", **environment):
    """Gives what Godot prints. Without a renderer, it has no window."""
    command = ["godot", "--audio-driver", "Dummy", "--fixed-fps", "60", *map(str, arguments)]
    if not renderer:
        command.append("--headless")
    else:
        command += ["--rendering-method", RENDERERS[renderer], "--disable-vsync"]
        if sys.platform == "linux":
            command = ["xvfb-run", "--auto-servernum", "-s", "-screen 0 1366x768x24", *command]
    # The editor must not touch the user's own settings. Nor may Godot share a shader cache with
    # another version of Mesa, which resizes its index under a running program.
    home = {f"XDG_{kind}_HOME": str(folder.parent / kind) for kind in ("CONFIG", "DATA", "CACHE")}
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | home | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=900,  # against a hang. One run may draw every scene, in software
    )
    assert done.returncode == 0, done.stdout
    assert renderer != "vulkan" or "Forward+" in done.stdout, "Godot fell back to OpenGL"
    return done.stdout


def errors_in(output):
    return [line for line in output.splitlines() if "ERROR" in line or "leaked" in line]


def make_project(folder, original, packs):
    """A copy of a project, with these packs."""
    shutil.copytree(original, folder)
    for name, data in packs.items():
        (folder / f"{name}.mfx").write_bytes(data)
    return folder


class Results(dict):
    """What a script that extends `recorder.gd` has kept, by name."""

    def __init__(self, project, script, given=None, *arguments, renderer="opengl"):
        self._folder = project.parent / f"{script}-{renderer}"
        self._folder.mkdir(exist_ok=True)
        (self._folder / "given.json").write_text(json.dumps(given), "utf-8")
        arguments = *arguments, "-s", f"res://{script}.gd"
        self.output = run(project, *arguments, renderer=renderer, RESULTS=str(self._folder))
        assert "SCRIPT ERROR" not in self.output, self.output
        super().__init__(json.loads((self._folder / "kept.json").read_text("utf-8")))

    def picture(self, name):
        return np.asarray(Image.open(self._folder / f"{name}.png").convert("RGB")).astype(int)
