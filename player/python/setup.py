"""Has setuptools build the player too. Everything else is in pyproject.toml."""

import runpy
from pathlib import Path

from setuptools import setup

PLAYER = Path(__file__).resolve().parent.parent

setup(**runpy.run_path(str(PLAYER / "setup_commands.py"))["OPTIONS"])
