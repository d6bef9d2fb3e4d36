import os
import runpy
import shutil
import sys
from pathlib import Path

import pytest
from love_game import Game

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="session")
def package(tmp_path_factory):
    if sys.platform != "linux" or not shutil.which("love"):
        stop = pytest.fail if os.environ.get("MOTEFX_NEEDS_HOSTS") else pytest.skip
        stop("These need LÖVE 11 on Linux, which .ci/hosts/love installs.")
    build = runpy.run_path(str(ROOT / "scripts" / "dist.py"))["build"]
    return build("love", tmp_path_factory.mktemp("dist"), here_only=True)


@pytest.fixture
def game(package, tmp_path):
    return Game(package, tmp_path)
