"""`motefx convert`."""

import json

import pytest
from effects import effect_of, rate
from foreign import at, image_bytes, libgdx, pex, pixi, plist

from motefx.editor.formats import TARGETS, open_any
from motefx.engine import load
from motefx.engine.images import read_image
from motefx.ui.cli import main


@pytest.fixture
def convert(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(["convert", *map(str, arguments)])
        return (ended.value.code, *capsys.readouterr())

    return run


def tree(folder):
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())


def test_an_import_still_finds_its_image_from_another_folder(convert, tmp_path):
    (tmp_path / "dot.png").write_bytes(image_bytes())
    (tmp_path / "a.p").write_text(libgdx())
    code, out, err = convert("a.p", "-o", "new/é.json")
    effect = load(tmp_path / "new" / "é.json")
    assert (code, err, "warning" in out) == (0, "", False)
    assert not read_image(effect.locate(effect.emitters[0].look.sprite.image)).problem


@pytest.mark.parametrize("target", TARGETS)
def test_a_preset_exports_a_file_for_each_layer_and_lists_its_losses(convert, tmp_path, target):
    code, out, _ = convert("fountain", "-o", "out", "--to", target)
    assert code == 0
    assert (
        open_any(tmp_path / "out" / f"fountain-drops{TARGETS[target].suffix}").format_name == target
    )
    assert "warning: prewarm: dropped" in out


def test_flip_y(convert, tmp_path):
    (tmp_path / "a.pex").write_text(pex(speed=100, angle=90))
    convert("a.pex", "-o", "a.json", "--flip-y")
    assert at(load(tmp_path / "a.json"), 0.5).velocity[0] == pytest.approx([0, -100], abs=0.01)


def test_pixels_per_unit(convert, tmp_path):
    (tmp_path / "a.p").write_text(libgdx())
    convert("a.p", "-o", "a.json", "--pixels-per-unit", "3")
    assert load(tmp_path / "a.json").emitters[0].look.sprite.size == 48


@pytest.fixture
def folder(tmp_path):
    files = {
        "a.plist": plist(),
        "a.pex": pex().encode(),
        "[red]broken.pex": b"<particleEmitterConfig>",
        "deep/b.json": json.dumps(pixi()).encode(),
        "deep/no suffix": libgdx().encode(),
        "deep/atlas.json": b'{"frames": {}}',
        "sheet.plist": b"<plist><dict/></plist>",
        "LICENSE.txt": b"words",
        "dot.png": image_bytes(),
    }
    for name, content in files.items():
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_bytes(content)
    return tmp_path / "in"


def test_one_bad_file_does_not_stop_a_folder(convert, folder, tmp_path):
    code, out, err = convert("in", "-o", "out")
    assert code == 1
    assert out.splitlines()[-1] == "4 of 5 converted, 3 with notes, 1 failed"
    assert "[red]broken.pex: invalid XML at line 1" in err
    assert tree(tmp_path / "out") == [
        "a.json",
        "a.motefx.json",
        "deep/b.json",
        "deep/no suffix.json",
    ]


def test_a_terminal_gets_a_progress_bar(convert, folder, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "5/5" in convert("in", "-o", "out")[2]


@pytest.mark.parametrize("target", ["motefx", "pixi", "pex"])
def test_converting_in_place_changes_no_source(convert, folder, target):
    before = {name: (folder / name).read_bytes() for name in tree(folder) if name != "dot.png"}
    assert "4 of 5 converted" in convert("in", "-o", "in", "--to", target)[1]
    assert {name: (folder / name).read_bytes() for name in before} == before


def test_earlier_output_inside_the_folder_is_not_converted_again(convert, folder):
    assert convert("in", "-o", "in/out")[1] == convert("in", "-o", "in/out")[1]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("in/deep/b.json", "-o", "in/deep/b.json"), "may not replace the input"),
        (("in/a.pex", "-o", "in/deep/b.json"), "another tool's effect"),
        (("in/a.pex", "-o", "b.plist"), "--to motefx writes a .json file"),
        (("gone.plist", "-o", "b.json"), "cannot be read"),
        (("in/LICENSE.txt", "-o", "b.json"), "not an effect"),
    ],
)
def test_mistakes_get_one_message(convert, folder, arguments, reason):
    code, out, err = convert(*arguments)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert reason in err


def test_a_name_cannot_drive_the_terminal(convert, tmp_path):
    effect_of({"name": "\x1b[2J[b]", "counters": rate(50), "delay": 0.5}).save(tmp_path / "a.json")
    assert "\\x1b[2J[b]: delay: dropped" in convert("a.json", "-o", "a.pex", "--to", "pex")[1]
