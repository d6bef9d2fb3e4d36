"""The last release, which is taken from git and installed in an environment of its own."""

import os
import shutil
import subprocess
import sys
import venv
import zipfile
from functools import cache
from importlib.metadata import distributions
from pathlib import Path

COMMIT = "65c6d8f"
ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".released"
SOURCE = FOLDER / "source"
PRESETS = SOURCE / "presets"
PYTHON = FOLDER / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LIBRARIES = {"numpy", "pydantic", "pillow", "pygame-ce", "moderngl", "glcontext"}


@cache
def install() -> None:
    """Installs the release, with the versions of the libraries that this Python has.

    It does nothing if that has been done.
    """
    found = {each.name.lower(): each.version for each in distributions()}
    pins = sorted(f"{name}=={found[name]}" for name in LIBRARIES & set(found))
    stamp, recipe = FOLDER / "installed.txt", "\n".join([COMMIT, sys.version, *pins])
    if stamp.exists() and stamp.read_text(encoding="utf-8") == recipe:
        return
    print(f"Installing commit {COMMIT} in {FOLDER}. This happens once.", file=sys.stderr)
    shutil.rmtree(FOLDER, ignore_errors=True)
    venv.create(FOLDER / "venv", with_pip=True, symlinks=os.name != "nt")
    archive = FOLDER / "source.zip"
    subprocess.run(["git", "archive", "--output", archive, COMMIT], cwd=ROOT, check=True)
    with zipfile.ZipFile(archive) as files:
        files.extractall(SOURCE)
    pip = [PYTHON, "-E", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, *pins], check=True)
    subprocess.run([*pip, "--no-deps", SOURCE], check=True)
    stamp.write_text(recipe, encoding="utf-8")
