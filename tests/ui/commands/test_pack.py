"""`motefx pack`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from c_player import OK, c, load_pack
from commands import motefx as motefx
from disks import contents
from effects import burst, effect_of
from pictures import picture, showing
from pinning import FIXTURES

from motefx import presets
from motefx.editor.packs.writing import pack_bytes
from motefx.engine import load


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("fx/deeper").mkdir(parents=True)
    for name in ("fx/b", "fx/a", "fx/deeper/c"):
        effect_of({"counters": burst(3)}, name="Not this").save(f"{name}.json")
    Path("fx/other.json").write_text("{}")
    return tmp_path


def places(file, *names):
    """Where the player finds each name."""
    status, address = load_pack(Path(file).read_bytes())
    assert status == OK
    found = [c.find_effect(address, name.encode()) for name in names]
    c.pack_free(address)
    return found


def test_a_preset_is_packed_under_its_name(motefx):
    status, said, _ = motefx("pack", "fire", "-o", "game/flame.mfx")
    assert (status, "flame.mfx: fire (" in said) == (0, True)
    assert Path("game/flame.mfx").read_bytes() == pack_bytes({"fire": load(presets.path("fire"))})


def test_effects_are_named_by_their_files_and_sorted(motefx):
    assert motefx("pack", "sparks", "fx", "fx/a.json", "-o", "all.mfx")[0] == 0
    assert places("all.mfx", "a", "b", "sparks", "c", "other") == [0, 1, 2, -1, -1]


@pytest.mark.parametrize(
    ("source", "name"), [("fx", "fx"), ("fx/", "fx"), ("fx/a.json", "a"), ("smoke", "smoke")]
)
def test_in_a_folder_the_pack_takes_its_input_s_name(motefx, source, name):
    assert motefx("pack", source, "-o", "out")[0] == 0
    assert list(contents(Path("out"))) == [f"{name}.mfx"]


def test_an_accented_name_is_the_same_on_every_system(motefx):
    shutil.copy("fx/a.json", "fume\u0301e.json")
    assert motefx("pack", "fume\u0301e.json", "-o", "x.mfx")[0] == 0
    assert places("x.mfx", "fum\u00e9e") == [0]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("fx/a.json -o fx/b.json", "the name should end in .mfx"),
        ("fx/a.json fx/b.json -o out", "needs a file's name"),
        ("fx a.json -o x.mfx", "would have the same name in the pack"),
        ("fx broken.json -o x.mfx", "broken.json"),
        ("fx artless.json -o x.mfx", "gone.png"),
        ("empty -o x.mfx", "holds no effect files"),
        ("fier -o x.mfx", "fire"),
    ],
)
def test_a_refusal_names_the_cause_and_writes_nothing(here, motefx, line, reason):
    shutil.copy("fx/a.json", "a.json")
    Path("broken.json").write_text('{"format": "motefx",')
    showing(here, "gone.png").save("artless.json")
    Path("empty").mkdir()
    before = contents(here)
    status, _, errors = motefx("pack", *line.split())
    assert (status, reason in errors, contents(here)) == (1, True, before)


def run(*words, **environment):
    command = [sys.executable, "-c", "from motefx.ui.cli import main; main()", *words]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


def test_a_plug_in_is_refused_by_name():
    Path("mine.py").write_text(
        "from typing import Literal\nfrom motefx.engine import Behavior\n"
        "class Swirl(Behavior):\n    type: Literal['swirl'] = 'swirl'\n"
    )
    Path("fx/b.json").write_text(
        '{"format": "motefx", "version": 1,'
        ' "emitters": [{"name": "dust", "behaviors": [{"type": "swirl"}]}]}'
    )
    result = run("--plugin", "mine.py", "pack", "fx", "-o", "x.mfx")
    assert result.returncode == 1 and not Path("x.mfx").exists()
    assert "b.json: dust: Swirl (swirl) is a Python plug-in" in result.stderr


def test_the_same_input_gives_the_same_bytes_anywhere(here, motefx):
    shutil.copytree(FIXTURES[0].parent, "one")
    showing(here / "one", picture(here / "one/art/dot.png").as_posix()).save("one/dot.json")
    shutil.copytree("one", "far/away/two")
    assert motefx("pack", "one", "-o", "first.mfx")[0] == 0
    files = sorted(map(str, Path("far/away/two").resolve().glob("*.json")), reverse=True)
    files = [file for file in files if places("first.mfx", Path(file).stem) != [-1]]
    assert run("pack", *files, "-o", "second.mfx", PYTHONHASHSEED="7").returncode == 0
    assert Path("first.mfx").read_bytes() == Path("second.mfx").read_bytes()
