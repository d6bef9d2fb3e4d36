"""Names stay text in the terminal and in exports, and an effect reaches only its images."""

import json
import sys
from xml.etree import ElementTree

import pytest
from effects import effect_of, rate
from foreign import image_bytes, opened, pex, pixi, plist
from PIL import Image

from motefx.editor.files.bundle import export_bundle
from motefx.editor.layers.transfer import copy_layer, paste_layers
from motefx.editor.library.entries import save_preset
from motefx.engine import Effect, EffectError, load

MARKUP = "\x1b[2J\x9b[bold]<b>&\nerror\r\x07"
NAMES = [MARKUP, "../../up", "C:\\up", "/up", "CON", "..", "]]><a b='", "a\0b"]
BAKE = "--frames", "1", "--size", "8", "--renderer", "software"
only_linux = pytest.mark.skipif(sys.platform != "linux", reason="no such file name exists here")


def named(*names, **layer):
    layers = [
        {"name": name, "group": name, "counters": rate(9), "delay": 0.1} | layer for name in names
    ]
    return effect_of(*layers, name=names[0], description=names[0], tags=names)


def showing(image):
    return named("a", look={"sprite": {"image": image}})


def every_command(file, out):
    yield "check", file
    yield "render", file, "-o", out / "a.png", "--size", "8", "--renderer", "software"
    yield "bake", file, "-o", out / "baked", *BAKE
    yield "bake", file, "-o", out / "groups", *BAKE, "--start", "1", "--by-group", "--godot"
    for target in ("motefx", "pixi", "yage", "plist", "pex"):
        yield "convert", file, "-o", out / target, "--to", target


def assert_plain(text):
    assert all(line.isprintable() and line != "error" for line in text.split("\n")), text


@only_linux
@pytest.mark.parametrize("stem", [MARKUP, "caf\udce9"], ids=["markup", "not UTF-8"])
def test_no_command_prints_a_control_character(motefx, tmp_path, stem):
    folder = tmp_path / "in"
    folder.mkdir()
    named(MARKUP, look={"blend": "screen", "sprite": {"image": "\x9b.png"}}).save(
        good := folder / f"{stem}.json"
    )
    (foreign := folder / f"{stem}.pex").write_text(pex())
    (broken := folder / f"{stem}2.json").write_text("{")
    for command in every_command(good, tmp_path):
        status, out, errors = motefx(*command)
        assert status == 0 and (out or errors)
        assert_plain(out + errors)
    assert motefx("convert", foreign, "-o", tmp_path / "imported")[0] == 0
    failing = [*every_command(broken, tmp_path)]
    failing += [("convert", folder, "-o", tmp_path / "all"), ("--plugin", broken, "presets")]
    for command in failing:
        status, out, errors = motefx(*command)
        assert status == 1 and repr(stem)[1:-1] in errors
        assert_plain(out + errors)


def test_a_message_that_lists_layers_is_plain(motefx, tmp_path):
    data = named(MARKUP, "b").to_dict()
    data["emitters"][1]["behaviors"] = [{"type": "sub_emitter", "emitter": "nothing like it"}]
    (tmp_path / "a.json").write_text(json.dumps(data))
    status, _, errors = motefx("check", tmp_path / "a.json")
    assert status == 1 and "Choose from: \\x1b[2J" in errors
    assert_plain(errors)


@pytest.mark.parametrize("key", ["name", "description", "tags", "layer"])
def test_half_of_a_character_is_refused_by_its_field(key):
    half = "\ud83d"
    with pytest.raises(EffectError, match=key.replace("layer", "name")) as caught:
        if key == "layer":
            effect_of({"name": half})
        effect_of(**{key: [half] if key == "tags" else half})
    assert str(caught.value).isprintable()


def test_no_name_leads_out_of_the_folder_or_into_xml(motefx, tmp_path):
    out = tmp_path / "deep" / "down"
    out.mkdir(parents=True)
    named(*NAMES).save(out / "in.json")
    for command in every_command(out / "in.json", out):
        assert motefx(*command)[0] == 0
    for name in NAMES:
        save_preset(named(name), out / "library")
    written = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert all(out in (path.parent, path.parent.parent) for path in written)
    assert not any(path.stem.upper() == "CON" or set(path.name) & set('<>:"\\') for path in written)
    documents = [path for path in written if path.suffix in (".pex", ".plist")]
    assert len(documents) == 2 * len(NAMES)
    for path in documents:
        assert not {"a", "b"} & {element.tag for element in ElementTree.parse(path).iter()}


@only_linux
@pytest.mark.parametrize("target", ["pex", "plist"])
def test_the_outputs_own_name_is_not_markup_either(motefx, tmp_path, target):
    output = tmp_path / "out" / f'"><b>&\x1b.{target}'
    assert motefx("convert", "fountain", "-o", output, "--to", target)[0] == 0
    documents = list(output.parent.glob(f"*.{target}"))
    assert documents and all(ElementTree.parse(path).find(".//b") is None for path in documents)


@pytest.mark.parametrize("name", ["secret.txt", "secret.png", "secret.tga", "disguised.key"])
def test_no_export_copies_a_file_that_is_not_an_image(motefx, tmp_path, name):
    secret, out = b"a private key", tmp_path / "out"
    out.mkdir()
    (tmp_path / name).write_bytes(image_bytes() * name.startswith("disguised") + secret * 9)
    showing(name).save(tmp_path / "a.json")
    for command in every_command(tmp_path / "a.json", out):
        assert motefx(*command)[0] == 0
    if name.startswith("disguised"):
        export_bundle(load(tmp_path / "a.json"), out / "bundle.json")
        assert Image.open(out / "disguised.png").size == (8, 4)
    else:
        with pytest.raises(EffectError, match="is not one of PNG"):
            export_bundle(load(tmp_path / "a.json"), out / "bundle.json")
    assert not any(secret in path.read_bytes() for path in out.rglob("*") if path.is_file())


SHARED = "//host.invalid/art/a.png"


@pytest.mark.parametrize("image", [SHARED, SHARED.replace("/", "\\"), f"//?/UNC{SHARED[1:]}"])
def test_an_image_on_another_computer_is_missing_without_asking(motefx, tmp_path, probed, image):
    file = tmp_path / "a.json"
    showing(image).save(file)
    for command in every_command(file, tmp_path):
        assert motefx(*command)[0] == 0
    assert "is on a network share" in motefx("check", file)[1]
    opened(tmp_path / "a.plist", plist(textureFileName=image))
    opened(tmp_path / "b.json", pixi({"textureSingle": {"texture": image}}))
    assert not probed
    effect = load(file)
    for moved in (load(tmp_path / "motefx/a.json"), paste_layers(effect, copy_layer(effect, 0), 0)):
        assert moved.emitters[0].look.sprite.image == image.replace("\\", "/")


def test_an_effect_on_a_share_may_use_that_share():
    effect = Effect.from_dict(showing(SHARED).to_dict(), "//host.invalid/art/effects")
    assert effect.locate(SHARED) == effect.locate("../a.png") == SHARED
    assert effect.locate("//host.invalid/other/a.png").startswith("data:")
