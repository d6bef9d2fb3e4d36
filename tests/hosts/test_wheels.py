"""Each wheel has its own platform's library alone, and this platform's installs and plays."""

import os
import runpy
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

ROOT = Path(__file__).parents[2]
PLAY = """
from motefx import engine, presets
from motefx.editor.packs.page import page_bytes
assert b"motefx/page.js" in page_bytes(b"", "")
world = engine.World()
fire = world.play(engine.load(presets.path("fire")))
world.skip(1)
print(engine.__file__, fire.engine, fire.count > 0)
"""


def test_wheels_hold_one_library_each_and_install(tmp_path):
    player = runpy.run_path(str(ROOT / "player" / "build.py"))
    here = player["host_target"]()
    targets = ["x86_64-linux-gnu" if "windows" in here else "x86_64-windows-gnu", here]
    packaging = runpy.run_path(str(ROOT / "player" / "wheels" / "package.py"))
    packaging["build_wheels"](ROOT, tmp_path, targets)
    for target in targets:
        [wheel] = tmp_path.glob(f"motefx-*-py3-none-{player['TARGETS'][target]}.whl")
        with ZipFile(wheel) as archive:
            names = [
                name for name in archive.namelist() if name.endswith((".so", ".dll", ".dylib"))
            ]
        assert names == [f"motefx/engine/native/{player['library_name'](target)}"]

    with ZipFile(wheel) as archive:
        assert {"motefx/docs/editor.md", "motefx/docs/images/editor.png"} < set(archive.namelist())

    site = tmp_path / "site"
    install = "install", "--quiet", "--no-deps", "--no-compile", "--target", site, wheel
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    environment = os.environ | {"PYTHONPATH": str(site)}
    said = subprocess.check_output(
        [sys.executable, "-c", PLAY], cwd=site, env=environment, text=True
    )
    assert said.startswith(str(site)) and said.split()[-2:] == ["native", "True"]
