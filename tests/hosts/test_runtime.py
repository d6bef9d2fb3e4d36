"""A game installs the runtime's wheel alone, draws in arcade, and is frozen with PyInstaller."""

import os
import runpy
import subprocess
import tomllib
import venv
from pathlib import Path

import hosting
import numpy as np
import pytest

ROOT = Path(__file__).parents[2]
RUNTIME = ROOT / "player" / "python"
GAME = """
import pygame
from motefx import presets
from motefx.engine import World, load
from motefx.engine.render import PygameRenderer

screen, world = pygame.Surface((640, 480)), World()
engines = {world.play(load(presets.path(name)), 320, 240).engine for name in presets.names()}
world.skip(0.2)
PygameRenderer().draw(screen, world.batches())
print(*engines, len(presets.names()), sum(screen.get_at((320, 240))[:3]) > 100)
"""


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """That of a new environment, which has the runtime and not the editor."""
    folder = tmp_path_factory.mktemp("game")
    here = runpy.run_path(str(ROOT / "player" / "build.py"))["host_target"]()
    packaging = runpy.run_path(str(ROOT / "player" / "wheels" / "package.py"))
    packaging["build_wheels"](RUNTIME, folder, [here])
    [wheel] = folder.glob("motefx_runtime-*.whl")
    venv.create(folder / "venv", with_pip=True)
    python = folder / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
    packages = f"{wheel}[pygame,opengl]", "arcade>=3.3,<4", "pyinstaller>=6"
    subprocess.run([python, "-m", "pip", "install", "-q", "--no-compile", *packages], check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONPATH", raising=False)
        yield python


def test_it_asks_for_the_editors_versions():
    editor, runtime = (
        tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))["project"]
        for folder in (ROOT, RUNTIME)
    )
    extras = [each for extra in runtime["optional-dependencies"].values() for each in extra]
    wanted = {requirement.partition(";")[0] for requirement in editor["dependencies"]}
    assert {*runtime["dependencies"], *extras} < wanted
    assert runtime["version"] == editor["version"]


def test_it_brings_neither_the_editor_nor_qt(python):
    environment = python.parents[1]
    [package] = environment.glob("**/site-packages/motefx")
    assert {folder.name for folder in package.iterdir()} == {"engine", "presets"}
    assert not list(package.parent.glob("PySide*"))


def test_arcade_shows_the_fire_over_its_sprite(python, tmp_path):
    example, output = ROOT / "examples" / "minimal_arcade.py", tmp_path / "frames.npz"
    hosting.run_hosted(hosting.__file__, example, output, "3", display="x11", python=python)
    with np.load(output) as saved:
        [frame] = (each.astype(int) for each in saved.values())
    rows, columns = np.nonzero((frame[..., 0] > 180) & (frame[..., 0] > frame[..., 2] + 60))
    assert len(rows) > 2000 and abs(columns.mean() - 320) < 25
    assert rows.min() < 280 and 330 < rows.max() < 420
    assert (frame[480 - 74 : 480 - 58, 262:378] == (90, 56, 30)).all()


def test_a_frozen_game_plays_every_preset_with_no_flags(python, tmp_path):
    (tmp_path / "game.py").write_text(GAME, "utf-8")
    subprocess.run([python, "-m", "PyInstaller", "game.py"], cwd=tmp_path, check=True)
    said = subprocess.check_output([tmp_path / "dist" / "game" / "game"], text=True)
    assert said.split()[-3:] == ["native", str(len(list(ROOT.glob("presets/*.json")))), "True"]
