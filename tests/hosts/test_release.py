"""The examples and the manual's code of the last release run, unchanged, on today's package."""

import re
import shlex
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import hosting
import numpy as np
import pytest
from PIL import Image

from motefx import presets
from motefx.engine import load

RELEASE = "65c6d8f"
ROOT = Path(__file__).parents[2]
FILES = ZipFile(
    BytesIO(
        subprocess.check_output(
            ["git", "archive", "--format=zip", RELEASE, "README.md", "docs", "examples", "presets"],
            cwd=ROOT,
        )
    )
)
EXAMPLES = [name for name in FILES.namelist() if re.fullmatch(r"examples/\w+\.py", name)]


def blocks(page, language):
    text = FILES.read(page).decode()
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def pages(language):
    return [name for name in FILES.namelist() if name.endswith(".md") and blocks(name, language)]


@pytest.fixture
def folder(tmp_path):
    FILES.extractall(tmp_path)
    for name in ("fountain", "explosion", "fire"):
        load(tmp_path / "presets" / f"{name}.json").save(tmp_path / f"{name}.json")
    return tmp_path


@pytest.mark.parametrize("example", EXAMPLES)
def test_its_examples_draw_moving_pictures(folder, example):
    output, display = folder / "frames.npz", "x11" if "pyglet" in example else "headless"
    hosting.run_hosted(hosting.__file__, folder / example, output, "2,20", "K_UP", display=display)
    with np.load(output) as saved:
        first, later = (frame.astype(int) for frame in saved.values())
    assert abs(first - later).max() > 50


@pytest.mark.parametrize("page", pages("python"))
def test_its_manuals_python_runs(folder, page):
    (folder / "page.py").write_text("\n".join(blocks(page, "python")), "utf-8")
    subprocess.run([sys.executable, "page.py"], cwd=folder, check=True)


@pytest.mark.parametrize("page", ["docs/baking.md", "docs/formats.md", "docs/rendering.md"])
def test_its_manuals_commands_run(folder, page):
    def run(line):
        arguments = shlex.split(line, comments=True)[1:]
        subprocess.run([sys.executable, "-m", "motefx.ui.cli", *arguments], cwd=folder, check=True)

    # The files that the pages take a reader to have.
    run("motefx convert fountain.json -o effects/")
    run("motefx convert fountain.json -o old-effects/ --to plist")
    run("motefx convert fountain.json -o fire.plist --to plist")
    (folder / "fire-pool.plist").rename(folder / "fire.plist")
    Image.radial_gradient("L").resize((4, 4)).convert("RGB").save(folder / "colors.png")
    lines = "".join(blocks(page, "sh")).splitlines()
    commands = [line for line in lines if re.match("motefx (bake|convert|render)", line)]
    assert commands
    for line in commands:
        run(line)


def test_its_presets_open_and_keep_their_names(folder):
    files = list((folder / "presets").glob("*.json"))
    assert len(files) == 40
    assert all(load(file).emitters and file.stem in presets.names() for file in files)
