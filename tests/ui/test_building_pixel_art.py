"""A pixel-art sprite, made through the window alone while its baked look is on the canvas."""

import json

import numpy as np
import pointing
import pytest
from artist import Artist
from baking import read_pixels
from commands import motefx as motefx
from driving import answering, shortcut
from inspecting import click, enter
from PIL import ImageColor

PALETTE = [
    *("#120c1c", "#2c2438", "#4a4258", "#7c7890", "#3c1e14", "#64361c", "#94582c", "#581420"),
    *("#941c1c", "#d03818", "#f06818", "#fc9c20", "#ffc838", "#ffe878", "#fff8c8", "#ffffff"),
]


def build_torch(artist, qtbot, palette):
    window, canvas = artist.window, artist.canvas
    artist.start_empty(duration="1", loop=True)
    canvas.setFocus()
    shortcut(window, "B")
    column = window.preview.baked.settings
    click(column.start_buttons["Pixel Art"])
    field = column.field
    enter(field("size"), "32x48")
    with answering(palette):
        click(field("palette"))
        qtbot.waitUntil(lambda: artist.document.effect.bake.palette is not None)
    click(field("dither"))
    canvas.finish_drawing()
    pointing.drag_handle(canvas, "Pivot", 4j)

    artist.add_layer("Flash", "handle")
    artist.sprite("Log", "20")
    artist.select("look.blend", "Normal")
    artist.type({"lifetime": "1", "rotation": "90", "y": "9", "look.color": "#ffd0a0"})
    artist.type({"look.scale.start": "1", "look.fade_out": "0"})

    artist.add_layer("Stream", "flames")
    artist.sprite("Soft circle", "15")
    artist.type({"counters.0.per_second": "36", "lifetime": "0.4..0.7", "speed": "15..36"})
    artist.type({"angle": "-105..-75", "look.fade_out": "0.1"})
    artist.ramp("Fire")


def test_a_32_by_48_torch_on_a_palette_of_16_colors(open_editor, qtbot, motefx, tmp_path):
    artist, palette = Artist(open_editor(time=0)), tmp_path / "dungeon.hex"
    palette.write_text("\n".join(color[1:] for color in PALETTE))
    build_torch(artist, qtbot, palette)
    artist.save_and_reopen(tmp_path / "torch.json")
    status, _, warnings = motefx("bake", tmp_path / "torch.json", "-o", tmp_path / "torch.png")
    assert (status, warnings) == (0, "")

    sheet = read_pixels(tmp_path / "torch.png")
    used = set(map(tuple, sheet[sheet[..., 3] > 0].tolist()))
    assert len(used) >= 8 and used <= {(*ImageColor.getrgb(color), 255) for color in PALETTE}
    cells = list(json.loads((tmp_path / "torch.atlas.json").read_text())["frames"].values())
    assert len(cells) == 12 and cells[6]["anchor"] == {
        "x": 0.5,
        "y": pytest.approx(28 / 48, abs=1e-3),
    }
    x, y, width, height = cells[6]["frame"].values()
    sprite = sheet[y : y + height, x : x + width]
    assert sprite.shape == (48, 32, 4) and sprite[18:26, 14:18, 3].all()
    assert sprite[36:44, 16, 3].all() and not sprite[36:44, :10, 3].any(), "a thin handle"

    artist.go_to(0.5)
    inset = artist.window.preview.baked.look.inset_area().toRect()
    shown = artist.picture()[inset.top() + 12 :, inset.left() + 12 :][:48, :32]
    is_solid = sprite[..., 3] > 0
    np.testing.assert_array_equal(shown[is_solid], sprite[is_solid][:, :3])
    assert artist.canvas.game_zoom >= 4
