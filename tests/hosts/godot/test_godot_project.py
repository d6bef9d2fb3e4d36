"""The add-on through a project's life: never opened, in the editor, and exported."""

import json
import os
import runpy
import shutil
import subprocess
from pathlib import Path

import host_cases
import numpy as np
import pytest
from godot_host import SCRIPTS, Results, errors_in, make_project, run
from PIL import Image

from motefx import presets
from motefx.engine import World, load

ROOT = Path(__file__).parents[3]


@pytest.fixture
def project(unimported, tmp_path):
    return make_project(tmp_path / "game", unimported, {"fire": host_cases.pack("torch")})


def count_after_a_second():
    world = World()
    world.play(load(presets.path("torch")), seed=3)
    world.skip(1)
    return world.count


def bright_pixels(picture):
    return (np.asarray(picture)[..., :2] > 200).all(2).sum()


def test_a_script_plays_it_in_a_project_that_was_never_opened(project):
    kept = Results(project, "unimported", renderer=None)
    assert kept["playing"]["result"] == count_after_a_second()
    assert not errors_in(kept.output)


def test_the_editor_previews_it_and_shows_its_parameters(imported, tmp_path):
    project = make_project(tmp_path / "game", imported, {})
    with (project / "project.godot").open("a", encoding="utf-8") as settings:
        settings.write('[editor_plugins]\nenabled=["res://addons/previewing/plugin.cfg"]\n')
    output = run(project, "--editor", RESULTS=str(tmp_path))
    assert "SCRIPT ERROR" not in output
    kept = json.loads((tmp_path / "kept.json").read_text("utf-8"))
    assert {"effect", "parameters/magic", "parameters/magic_color"} <= set(kept["rows"])
    assert kept["count"] > 0
    assert bright_pixels(Image.open(tmp_path / "2d.png")) > 20


def test_an_exported_game_has_its_packs(project, tmp_path):
    game = tmp_path / "exported"
    # `--export-pack` leaves the library out. A full export puts it beside the game.
    shutil.copytree(project / "addons/motefx/bin", game / "addons/motefx/bin")
    run(project, "--export-pack", "Linux", game / "game.pck", renderer=None)
    shutil.rmtree(project)
    kept = Results(game, "exported", None, "--main-pack", "game.pck")
    assert kept["playing"]["result"] == count_after_a_second()
    assert bright_pixels(kept.picture("fire")) > 20
    assert not errors_in(kept.output)


def test_in_the_example_game_a_spell_breaks_a_block_and_its_coins_are_counted(built, tmp_path):
    game = shutil.copytree(built / "example", tmp_path / "game")
    for script in ("recorder.gd", "playing.gd"):
        shutil.copy(SCRIPTS / script, game)
    run(game, "--import", renderer=None)
    kept = Results(game, "playing")
    assert int(kept["example"]["result"].split()[0]) > 0
    assert not errors_in(kept.output)


@pytest.mark.skipif(not shutil.which("wine"), reason="needs Wine")
def test_the_windows_library_starts_under_wine(tmp_path):
    package = runpy.run_path(str(ROOT / "player" / "godot" / "package.py"))
    target, source = "x86_64-windows-gnu", Path(__file__).with_name("load_library.c")
    package["build_library"](tmp_path, target)
    options = ["-target", target, "-O1", "-nostdlib", "-lkernel32", "-o", "load.exe"]
    subprocess.run([*package["BUILD"]["ZIG"], source, *options], cwd=tmp_path, check=True)
    quiet = {"WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe="}
    environment = os.environ | quiet | {"WINEPREFIX": str(Path.home() / ".cache/motefx/wine")}
    assert subprocess.call(["wine", "load.exe"], cwd=tmp_path, env=environment, timeout=240) == 42
