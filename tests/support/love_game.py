"""Runs a piece of Lua as a game in the real LÖVE, with the built package."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image

from motefx.editor.packs.writing import pack_bytes

HARNESS = Path(__file__).parents[1] / "hosts" / "love" / "harness.lua"
CONF = """function love.conf(t)
  t.identity, t.modules.audio, t.modules.joystick = "test", false, false
  t.window.width, t.window.height = 400, 400
  %s
end"""


def lua(value):
    """A Lua literal."""
    if isinstance(value, dict):
        return f"{{{', '.join(f'[{lua(key)}] = {lua(item)}' for key, item in value.items())}}}"
    if isinstance(value, list | tuple):
        return f"{{{', '.join(map(lua, value))}}}"
    return json.dumps(value, ensure_ascii=False)


class Game:
    def __init__(self, package, folder):
        self.folder, self.home = folder / "game", folder / "Jörg's home"
        self.home.mkdir()
        shutil.copytree(package / "motefx", self.folder / "motefx")
        shutil.copy(HARNESS, self.folder)

    def add(self, name, **effects):
        (self.folder / f"{name}.mfx").write_bytes(pack_bytes(effects))

    def write(self, script, settings="", loading='motefx = require "motefx"'):
        main = f'require("harness")(function() {loading}; world = motefx.newWorld() {script}\nend)'
        (self.folder / "main.lua").write_text(main, "utf-8")
        (self.folder / "conf.lua").write_text(CONF % settings, "utf-8")

    def start(self, *command):
        settings = {"XDG_DATA_HOME": str(self.home), "SDL_VIDEODRIVER": "offscreen"}
        return subprocess.Popen(
            command or ["love", self.folder],
            env=os.environ | settings,
            cwd=self.home,
            stdout=subprocess.PIPE,
            stderr=sys.stderr,
        )

    def result(self, process):
        """What the script returned."""
        try:
            output = process.communicate(timeout=200)[0].decode()
        finally:
            process.kill()
        assert process.returncode == 0, output
        return json.loads(output.splitlines()[-1])

    def run(self, script, **options):
        self.write(script, **options)
        return self.result(self.start())

    def picture(self, name):
        """One that the script saved with `snap`."""
        return np.asarray(Image.open(next(self.home.rglob(f"{name}.png"))).convert("RGBA"), int)
