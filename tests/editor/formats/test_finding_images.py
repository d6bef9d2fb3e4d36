"""An import finds its image wherever the tool that wrote it leaves one."""

import json
import plistlib

import numpy as np
import pytest
from foreign import image_bytes, libgdx, opened, packed, pex, pixi, plist, said
from PIL import Image

from motefx.engine.images import read_image

UUID = "0c4a9d5e-7b1f-4c53-9a86-2f0e6d1b8a37"
KEPT = (np.arange(2 * 3 * 4).reshape(2, 3, 4) * 10 | [0, 0, 0, 255]).astype(np.uint8)
"""3 × 2 pixels, which lie 1 from the left and 2 from the top of an image that is 7 × 5."""
WHOLE = np.pad(KEPT, ((2, 1), (1, 3), (0, 0)))


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    text = json.dumps(content) if isinstance(content, dict) else content
    path.write_bytes(text.encode() if isinstance(text, str) else text)


def put_sheet(path, turns):
    """With `KEPT` at (4, 1), turned anticlockwise, among other images."""
    sheet, part = np.full((12, 12, 4), 99, np.uint8), np.rot90(KEPT, turns)
    sheet[1 : 1 + len(part), 4 : 4 + part.shape[1]] = part
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(sheet).save(path)


def image_of(imported):
    return imported.effect.emitters[0].look.sprite.image


def texture_packer(turned):
    frame = {"frame": {"x": 4, "y": 1, "w": 3, "h": 2}, "rotated": turned}
    frame |= {"spriteSourceSize": {"x": 1, "y": 2}, "sourceSize": {"w": 7, "h": 5}}
    return {"frames": {"dot.png": frame}, "meta": {"image": "sheet.png"}}


def phaser(turned):
    frames = [texture_packer(turned)["frames"]["dot.png"] | {"filename": "fx/dot"}]
    return {
        "textures": [{"image": "no.png", "frames": []}, {"image": "sheet.png", "frames": frames}]
    }


def cocos_2(turned):
    frame = {"frame": "{{4,1},{3,2}}", "offset": "{-1,-0.5}", "sourceSize": "{7,5}"}
    return plistlib.dumps({"frames": {"dot.png": frame | {"rotated": turned}}})


def cocos_3(turned):
    frame = {"textureRect": "{{4,1},{3,2}}", "spriteOffset": "{-1,-0.5}"}
    frame |= {"spriteSourceSize": "{7,5}", "textureRotated": turned}
    return plistlib.dumps(
        {"frames": {"dot.png": frame}, "metadata": {"textureFileName": "sheet.png"}}
    )


def starling(turned):
    size = 'width="2" height="3" rotated="true"' if turned else 'width="3" height="2"'
    trim = 'frameX="-1" frameY="-2" frameWidth="7" frameHeight="5"'
    entry = f'<SubTexture name="dot" x="4" y="1" {size} {trim}/>'
    return f'<TextureAtlas imagePath="sheet.png">{entry}</TextureAtlas>'


def libgdx_old(turned):
    page = "size: 12,12\nformat: RGBA8888\nfilter: Linear,Linear\nrepeat: none\n"
    region = "  xy: 4, 1\n  size: 3, 2\n  orig: 7, 5\n  offset: 1, 1\n  index: -1\n"
    pages = f"\nother.png\n{page}dots\n{region}\nsheet.png\n{page}"
    return f"{pages}dot\n  rotate: {str(turned).lower()}\n{region}".replace("\n", "\r\n")


def libgdx_new(turned):
    return (
        "sheet.png\nsize:12,12\nfx/dot\nbounds:4,1,3,2\noffsets:1,1,7,5\n" + "rotate:true" * turned
    )


ATLASES = {
    texture_packer: (".json", -1, pixi({"textureSingle": {"texture": "dot.png"}})),
    phaser: (".json", -1, {"lifetime": 1, "texture": "dot"}),
    cocos_2: (".plist", -1, plist(textureFileName="dot.png")),
    cocos_3: (".plist", -1, plist(textureFileName="dot.png")),
    starling: (".xml", -1, pex('<texture name="dot.png"/>')),
    libgdx_old: (".atlas", 1, libgdx(images=["C:\\raw\\dot.png"])),
    libgdx_new: (".atlas", 1, libgdx()),
}


@pytest.mark.parametrize("atlas", ATLASES)
@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("folder", ["assets/fx", "assets/packed/hd"])
def test_a_region_of_each_kind_of_atlas(tmp_path, atlas, turned, folder):
    suffix, turns, effect = ATLASES[atlas]
    put(tmp_path / folder / f"sheet{suffix}", atlas(turned))
    put_sheet(tmp_path / folder / "sheet.png", turns * turned)
    imported = opened(tmp_path / "assets" / "fx" / "effect", effect)
    assert "no image" not in said(imported.notes)
    assert np.array_equal(read_image(image_of(imported)).pixels, WHOLE)


def test_a_numbered_image_is_a_libgdx_region_with_that_index(tmp_path):
    regions = "dot\nindex:1\nbounds:0,0,1,1\ndot\nindex:2\nbounds:4,1,3,2\n"
    put(tmp_path / "game.atlas", f"sheet.png\n{regions}")
    put_sheet(tmp_path / "sheet.png", 0)
    imported = opened(tmp_path / "effect", libgdx(images=["dot_2.png"]))
    assert np.array_equal(read_image(image_of(imported)).pixels, KEPT)


@pytest.mark.parametrize(
    ("atlas", "reason"),
    [
        ("gone.png\ndot\nbounds:4,1,3,2", "its atlas's sheet, 'gone.png', was not found"),
        ("sheet.png\ndot\nbounds:40,1,3,2", "lies outside the sheet"),
        ("sheet.png\ndot\nbounds:4,1,99999,2", "impossible size"),
        ("sheet.png\ndot\nbounds:4,1", "'dot.png' was not found"),
    ],
)
def test_a_bad_atlas_gives_a_note(tmp_path, atlas, reason):
    put(tmp_path / "game.atlas", atlas)
    put_sheet(tmp_path / "sheet.png", 0)
    assert reason in said(opened(tmp_path / "effect", libgdx()).notes)


@pytest.mark.parametrize(
    ("effect", "name", "image"),
    [
        ("game/assets/fx/boss/a", "dot.png", "game/assets/ui/shared/dot.png"),
        ("game/Resources/fx/a", "dot.png", "game/Resources/particles/Dot.PNG"),
        ("game/data/fx/boss/a", "pictures/dot.png", "game/data/pictures/dot.png"),
        ("site/src/fx/a", "/pictures/dot.png", "site/pictures/dot.png"),
        ("loose/a", "dot.png", "loose/any/folder/dot.png"),
    ],
)
def test_a_file_elsewhere_in_the_game(tmp_path, effect, name, image):
    put(tmp_path / image, image_bytes())
    imported = opened(tmp_path / effect, plist(textureFileName=name))
    assert (tmp_path / effect).parent.joinpath(image_of(imported)).samefile(tmp_path / image)


def test_the_nearest_file_of_that_name_is_taken(tmp_path):
    for folder in ("a/far", "fx/art/near"):
        put(tmp_path / "assets" / folder / "dot.png", image_bytes())
    imported = opened(tmp_path / "assets/fx/effect", libgdx())
    assert image_of(imported) == "art/near/dot.png"


@pytest.mark.parametrize(
    ("keys", "meta"),
    [
        ({"textureUuid": UUID}, {"uuid": UUID}),
        ({"spriteFrameUuid": UUID}, {"uuid": "other", "subMetas": {"dot": {"uuid": UUID}}}),
        (
            {"spriteFrameUuid": f"{UUID}@f9941"},
            {"uuid": UUID, "subMetas": {"f9941": {"uuid": f"{UUID}@f9941", "name": "spriteFrame"}}},
        ),
    ],
)
@pytest.mark.parametrize("folder", ["fx", "art/effects/soft"])
def test_cocos_creator_names_its_image_by_uuid(tmp_path, keys, meta, folder):
    put(tmp_path / "assets/fx/another.png.meta", "{broken")
    put(tmp_path / "assets" / folder / "dot.png", image_bytes())
    put(tmp_path / "assets" / folder / "dot.png.meta", meta)
    stand_in = {"textureFileName": "gone.png", "textureImageData": packed(image_bytes((2, 2)))}
    imported = opened(tmp_path / "assets/fx/a.plist", plist(**keys, **stand_in))
    assert (image_of(imported).endswith("dot.png"), imported.notes) == (True, ())


def test_a_uuid_may_be_a_frame_of_an_atlas(tmp_path):
    put(tmp_path / "sheet.plist", cocos_3(False))
    put(tmp_path / "sheet.plist.meta", {"uuid": "other", "subMetas": {"dot.png": {"uuid": UUID}}})
    put_sheet(tmp_path / "sheet.png", 0)
    imported = opened(tmp_path / "a.plist", plist(spriteFrameUuid=UUID))
    assert np.array_equal(read_image(image_of(imported)).pixels, WHOLE)


@pytest.mark.parametrize(
    ("data", "outcome"), [("", "a soft circle"), (packed(image_bytes()), "the file's own image")]
)
def test_an_unknown_uuid_is_noted(tmp_path, data, outcome):
    notes = said(opened(tmp_path / "a", plist(textureUuid=UUID, textureImageData=data)).notes)
    assert "no .meta file has the uuid" in notes
    assert outcome in notes
