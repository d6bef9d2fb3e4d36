"""Wildcards and folders on the command line. No shell expands these arguments."""

from pathlib import Path

import pytest
from commands import motefx  # noqa: F401
from disks import contents
from effects import burst, effect_of

SMALL = ("--size", "8", "--renderer", "software")


@pytest.fixture(autouse=True)
def effects(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("[fx]/a.json", "[fx]/b.JSON", "[fx]/deep/c.json", "[fx]/.old/d.json", "f/e.json"):
        Path(name).parent.mkdir(exist_ok=True)
        effect_of({"counters": burst(1)}, bake={"frames": 1}).save(name)
    Path("[fx]/deep/package.txt").write_text("{")


@pytest.fixture
def run(motefx):  # noqa: F811
    return motefx


def checked(output):
    return [Path(line.removesuffix(": ok")).stem for line in output.splitlines()]


@pytest.mark.parametrize(
    ("name", "found"), [("[fx]/?.*", "ab"), ("[fx]/**/c.js*", "c"), ("[fx]", "abc"), (".", "abce")]
)
def test_check_takes_wildcards_and_folders(run, name, found):
    Path("[fx]/deep/package.json").write_text('{"name": "a game"}')
    status, output, errors = run("check", name)
    assert (status, checked(output), errors) == (0, list(found), "")


def test_a_broken_file_fails_its_folder_and_stops_no_other(run):
    Path("[fx]/a.json").write_text("{")
    status, output, errors = run("check", "[fx]")
    assert (status, checked(output), "a.json: invalid JSON" in errors) == (1, ["b", "c"], True)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("check *.plist", "*.plist: no file matches this"),
        ("check empty", "empty: this folder holds no effect files"),
        ("render [fx]/?.* -o a.png", "this matches 2 files: name one"),
        ("[fx]/?.*", "this matches 2 files: name one"),
        ("convert [fx]/?.* -o a.json", "2 effects need a folder"),
        ("render f/e.json -o a.png/", "this is a folder"),
        ("convert f/e.json -o [fx]/a.json/", "it is a file, not a folder"),
    ],
)
def test_a_name_that_does_not_suit_gets_one_message(run, tmp_path, line, message):
    Path("empty").mkdir()
    before = contents(tmp_path)
    status, _, errors = run(*line.split())
    assert (status, errors.count("\n"), contents(tmp_path)) == (1, 1, before)
    assert message in errors


def test_the_other_commands_take_wildcards(run):
    assert run("render", "f/*.json", "-o", "e.png", *SMALL)[0] == 0
    assert run("convert", "[fx]/?.*", "f/e.json", "-o", "out")[0] == 0
    assert sorted(contents(Path("out"))) == ["a.json", "b.json", "e.json"]
    for _ in range(2):  # the second time, the pattern matches the atlas too
        assert run("bake", "f/*.json", "-o", "f", *SMALL)[0] == 0


@pytest.mark.parametrize(("line", "file"), [(("convert",), "e.json"), (("bake", *SMALL), "e.png")])
def test_a_closing_slash_makes_the_output_a_folder(run, line, file):
    assert run(*line, "f/e.json", "-o", "out/v1.2/")[0] == 0
    assert Path("out/v1.2", file).is_file()
