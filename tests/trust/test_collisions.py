"""Every command, in every format, against everything that may be in the way of its outputs."""

import json
import shutil
from pathlib import Path

import pytest
from disks import contents, hold_open, link
from effects import burst, effect_of
from foreign import image_bytes, pex, plist
from pictures import picture, showing

from motefx.editor.baking import SUFFIXES
from motefx.editor.files.signature import is_signed
from motefx.editor.formats import TARGETS
from motefx.editor.formats.converting import suffix_of
from motefx.engine import Effect, load
from motefx.ui.commands.app import app

SMALL = "--size 8 --renderer software"
LINES = [f"render in/a.json {SMALL} --time 0.1 -o out/a.png"]
for name, suffix in SUFFIXES.items():
    bake = f"bake {{}} {SMALL} --frames 2 --format {name} -o out/"
    LINES += [bake.format("in/a.json") + f"a{suffix}", bake.format("in")]
for name in ("motefx", *TARGETS):
    convert = f"convert {{}} --to {name} -o out/"
    LINES += [convert.format("in/a.json") + f"a{suffix_of(name)}", convert.format("in")]
LINES += ["pack in/a.json -o out/a.mfx", "pack in -o out/", "pack in/a.json -o out/a.html"]


def save_effect(color, *images, name="a"):
    """Two layers, so that an export has several files. Further layers only name their images."""
    layer = {"counters": burst(3), "look": {"color": color, "sprite": {"image": "dot.png"}}}
    unseen = [{"enabled": False, "look": {"sprite": {"image": image}}} for image in images]
    data = effect_of(layer, layer, *unseen).to_dict()
    Effect.from_dict(data, "in").save(f"in/{name}.json")


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    picture(tmp_path / "in/dot.png", "white")
    Path("out").mkdir()
    return tmp_path


@pytest.fixture(params=LINES)
def command(request, here, motefx):
    """It has been run once, and its effect has changed since."""

    class Command:
        words = request.param.split()
        is_folder = words[1] == "in"

        def run(self, *more):
            return motefx(*self.words, *more)

        def is_refused(self, reason, *more):
            before = contents(here)
            status, _, errors = self.run(*more)
            return (status, reason in errors, contents(here)) == (1, True, before)

        def each_output(self, only_unnamed=False):
            """One output after another, with the folder as the first run left it each time."""
            for name in first:
                shutil.rmtree("out")
                Path("out").mkdir()
                for each, content in first.items():
                    Path("out", each).write_bytes(content)
                if not (only_unnamed and f"out/{name}" == self.words[-1]):
                    yield Path("out", name)

    save_effect("#ff0000")
    assert Command().run()[0] == 0
    Command.first = first = contents(Path("out"))
    save_effect("#0000ff")
    return Command()


def test_every_command_that_writes_is_walked():
    commands = (each.callback for each in app.registered_commands)
    writing = {each.__name__ for each in commands if "output" in each.__annotations__}
    assert writing == {line.split()[0] for line in LINES}


def test_a_run_replaces_its_own_earlier_output(command):
    assert all(map(is_signed, command.first.values()))
    assert command.run()[0] == 0
    again = contents(Path("out"))
    assert again.keys() == command.first.keys() and again != command.first


def test_an_image_of_any_effect_in_the_run_is_never_replaced(command):
    for output in command.each_output():
        output.write_bytes(art := image_bytes())
        save_effect("#0000ff", f"../{output.as_posix()}", name="z" if command.is_folder else "a")
        status, _, errors = command.run("--overwrite")
        assert output.read_bytes() == art
        # An export gives its own file another name.
        assert "an image that" in errors if status else command.words[0] == "convert"


def test_an_input_is_never_replaced_under_another_name(command):
    for source in ("a.json", "dot.png"):
        output = next(command.each_output())
        output.unlink()
        link(output, f"../in/{source}")
        before = contents(Path("in"))
        status, _, errors = command.run("--overwrite")
        assert contents(Path("in")) == before
        assert "may not replace" in errors if status else Path("out/a.motefx.json").exists()


def test_an_unnamed_file_that_is_not_our_untouched_output_needs_overwrite(command):
    for output in command.each_output(only_unnamed=True):
        ours = output.read_bytes()
        edited = (
            ours.replace(b"\n", b"\n ", 1) if ours[:1] in b"{<" else ours[:20] + b"!" + ours[21:]
        )
        for theirs in (image_bytes(), edited):
            output.write_bytes(theirs)
            assert command.is_refused(f"{output}: motefx does not recognize this file")
        assert command.run("--overwrite")[0] == 0
        assert is_signed(output.read_bytes())


def test_one_file_that_cannot_be_replaced_keeps_all_as_they_were(command, monkeypatch):
    for output in command.each_output():
        with monkeypatch.context() as patch:
            hold_open(patch, output)
            assert command.is_refused(f"{output.name}: cannot be written: Access is denied")
    output.chmod(0o444)
    assert command.is_refused("read-only", "--overwrite")
    output.chmod(0o644)
    output.unlink()
    (output / "inner").mkdir(parents=True)
    if Path(command.words[-1]) != output:  # or it is the folder to write into
        assert command.is_refused("it is a folder", "--overwrite")


def test_a_failed_swap_takes_back_the_files_that_are_new(here, motefx, monkeypatch):
    save_effect("#ff0000")
    hold_open(monkeypatch, Path("out/a.atlas.json"))
    assert motefx(*f"bake in -o out --frames 2 {SMALL}".split())[0] == 1
    assert contents(Path("out")) == {}


@pytest.mark.parametrize("line", ["render a.json -o smoke.png", "bake a.json -o smoke.png"])
def test_a_named_image_is_replaced_unless_an_effect_nearby_uses_it(here, motefx, line):
    words = f"{line} {SMALL}".split()
    effect_of({"counters": burst(1)}).save("a.json")
    art = picture(here / "smoke.png").read_bytes()
    showing(here, "smoke.png").save("torch.json")
    status, _, errors = motefx(*words)
    assert (status, "torch.json uses this image" in errors) == (1, True)
    assert Path("smoke.png").read_bytes() == art
    Path("torch.json").unlink()
    assert motefx(*words)[0] == 0
    showing(here, "smoke.png").save("torch.json")  # as a flipbook that is baked again
    assert motefx(*words, "--zoom", "0.1")[0] == 0


def test_the_name_of_a_missing_image_is_not_taken(here, motefx):
    showing(here, "fire.png").save("fire.json")
    assert motefx("render", "fire.json", "-o", "fire.png")[0] == 1
    assert not Path("fire.png").exists()


def test_a_plug_in_is_an_input_too(here, motefx):
    Path("mine.py").write_text("# nothing yet\n")
    assert "a plug-in" in motefx("--plugin", "mine.py", "convert", "fire", "-o", "mine.py")[2]
    assert Path("mine.py").read_text() == "# nothing yet\n"


def test_an_atlas_that_an_import_cuts_its_image_from_is_an_input(here, motefx):
    frames = {"spark.png": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}}
    Path("in/a.json").write_text(json.dumps({"frames": frames, "meta": {"image": "a.png"}}))
    picture(Path("in/a.png"))
    Path("in/a.plist").write_bytes(plist(textureFileName="spark.png"))
    before = contents(here)
    assert "a file that a.plist uses" in motefx("convert", "in/a.plist", "-o", "in/a.json")[2]
    assert motefx("convert", "in/a.plist", "-o", "in", "--to", "pex", "--overwrite")[0] == 0
    assert before.items() < contents(here).items()


def test_two_outputs_of_one_run_do_not_share_a_name(here, motefx):
    layer = {"counters": burst(1)}
    effect_of(layer, bake={"format": "sequence", "frames": 1}).save("in/a.json")
    effect_of(layer, bake={"frames": 2}).save("in/a_0000.json")
    status, _, errors = motefx(*f"bake in -o out {SMALL}".split())
    assert (status, "two outputs of this run" in errors) == (1, True)
    assert list(contents(Path("out"))) == ["a_0000.png"]


def test_an_import_that_was_saved_in_the_editor_is_no_longer_an_output(here, motefx):
    Path("in/a.pex").write_text(pex())
    assert motefx("convert", "in", "-o", "out")[0] == 0
    load("out/a.json").changed(seed=9).save("out/a.json")
    assert motefx("convert", "in", "-o", "out")[0] == 1
    assert load("out/a.json").seed == 9


@pytest.mark.parametrize("target", ["motefx", *TARGETS])
def test_converting_in_place_again_makes_no_more_files(here, motefx, target):
    Path("in/a.pex").write_text(pex())
    first = motefx("convert", "in", "-o", "in", "--to", target), contents(here)
    assert (motefx("convert", "in", "-o", "in", "--to", target), contents(here)) == first


def test_the_unsigned_output_of_an_earlier_release_is_known(here, motefx, monkeypatch):
    bake, export = (
        f"bake in -o out {SMALL} --frames".split(),
        ["convert", "in", "-o", "out/x", "--to", "pex"],
    )
    save_effect("#ff0000")
    with monkeypatch.context() as patch:
        patch.setattr("motefx.editor.files.writer.signed", bytes)
        assert (motefx(*bake, 2)[0], motefx(*export)[0]) == (0, 0)
    sheet = Path("out/a.png").read_bytes()
    picture(Path("out/a.png"))
    assert motefx(*bake, 3)[0] == 1, "that is not the sheet which the atlas describes"
    Path("out/a.png").write_bytes(sheet)
    assert (motefx(*bake, 3)[0], motefx(*export)[0]) == (0, 0)
