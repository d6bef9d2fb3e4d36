import os
import runpy
import shutil
from pathlib import Path

import host_cases
import pytest
from godot_host import SCRIPTS, errors_in, make_project, run


@pytest.fixture(scope="session")
def needs_godot():
    if not shutil.which("godot"):
        stop = pytest.fail if os.environ.get("MOTEFX_NEEDS_HOSTS") else pytest.skip
        stop("Godot 4 is not on the path as `godot`. On Debian, .ci/hosts/godot puts it there.")


@pytest.fixture(scope="session")
def built(needs_godot, tmp_path_factory):
    """What `dist` makes for Godot on this platform."""
    dist = runpy.run_path(str(Path(__file__).parents[3] / "scripts" / "dist.py"))
    return dist["build"]("godot", tmp_path_factory.mktemp("dist"), here_only=True)


@pytest.fixture(scope="session")
def unimported(built, tmp_path_factory):
    """A project with the tests' scripts, and the add-on dropped in."""
    folder = shutil.copytree(SCRIPTS, tmp_path_factory.mktemp("unimported") / "game")
    shutil.copytree(built / "addons", folder / "addons", dirs_exist_ok=True)
    return folder


@pytest.fixture(scope="session")
def imported(unimported, tmp_path_factory):
    """The same, once the editor has seen it."""
    packs = {"fire": host_cases.pack("torch")}
    folder = make_project(tmp_path_factory.mktemp("imported") / "game", unimported, packs)
    assert not errors_in(run(folder, "--import", renderer=None))
    return folder
