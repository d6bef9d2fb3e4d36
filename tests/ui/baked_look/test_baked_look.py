"""The canvas shows the very frames that `motefx bake` writes, and edits their settings."""

from threading import Event, current_thread, main_thread

import numpy as np
import pytest
from baking import over, read_pixels, spray
from benches import EMPTY, WHITE, block
from commands import motefx as motefx
from driving import answering
from effects import effect_of
from inspecting import click, enter
from PIL import Image, ImageQt
from pointing import (
    SHIFT,
    click_tool,
    color_at,
    double_click,
    drag,
    drag_handle,
    handle_spot,
    move,
    pick,
    press,
    wheel,
)
from pointing import click as click_point
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from motefx.editor.baking import bake

CELL = {"size": [32, 48], "fps": 10, "frames": 6, "pixel_art": True}
COLOR = ("emitters", 0, "look", "color")


@pytest.fixture
def open_baked(open_bench):
    def open_baked(*layers, **settings):
        bench = open_bench(*layers, **settings)
        QTest.keyClick(bench.canvas, Qt.Key.Key_B)
        bench.parts = bench.preview.baked
        settle(bench)
        return bench

    return open_baked


def settle(bench):
    QTest.qWait(1)  # the new panels take their room
    bench.canvas.finish_drawing()


def picture(widget):
    return np.asarray(ImageQt.fromqpixmap(widget.grab()).convert("RGB"), int)


def shown_cell(bench):
    """The screen's pixels within the cell, and how many there are to each of the sprite's."""
    settle(bench)
    look, view = bench.parts.look, bench.canvas.view
    (width, height), pivot, zoom = look.live.framing
    scale = round(view.zoom / zoom)
    assert view.zoom / zoom == pytest.approx(scale)
    corner = view.to_screen(look.origin) - complex(*pivot) * scale
    left, top = int(corner.real + 0.5), int(corner.imag + 0.5)
    return picture(bench.canvas)[top : top + height * scale, left : left + width * scale], scale


def go_to_frame(bench, frame):
    strip = bench.parts.film.strip
    click_point(strip, complex(*strip.frame_area(frame).center().toTuple()))


@pytest.mark.parametrize(
    "settings",
    [
        CELL
        | {
            "loop": True,
            "center_y": -8,
            "palette": "game.png",
            "alpha_threshold": 0.4,
            "dither": True,
        },
        {"frames": 4, "fps": 8, "start": 0.3, "zoom": 0.5, "alpha": "premultiplied"},
        {"frames": 4, "loop": True, "size": 40, "fit": True},
    ],
)
def test_every_frame_on_the_canvas_is_the_one_that_the_command_writes(
    open_baked, motefx, tmp_path, settings
):
    colors = np.random.default_rng(1).integers(0, 256, (1, 16, 3), np.uint8)
    Image.fromarray(colors).save(tmp_path / "game.png")
    if "palette" in settings:
        settings = settings | {"palette": str(tmp_path / "game.png")}
    layers = spray(look={"color": "#ff8030"}), spray(look={"color": "#3060ff", "blend": "add"})
    bench = open_baked(*layers, bake=settings)
    pick(bench.preview.background_menu, "Gray")
    QTest.keyClick(bench.canvas, Qt.Key.Key_H)
    bench.document.save(tmp_path / "effect.json")
    motefx("bake", tmp_path / "effect.json", "-o", tmp_path / "out.png", "--format", "sequence")

    files = sorted(tmp_path.glob("out_*.png"))
    assert len(files) == settings["frames"]
    for frame, file in enumerate(files):
        go_to_frame(bench, frame)
        written, (shown, scale) = read_pixels(file), shown_cell(bench)
        assert scale > 3 and written.any()
        wanted = over(written, 127, "alpha" in settings).repeat(scale, 0).repeat(scale, 1)
        slack = 0 if "palette" in settings else 1.5  # blending rounds
        np.testing.assert_allclose(shown, wanted, atol=slack)


def test_the_corners_and_the_pivot_are_handles(open_baked):
    bench = open_baked(block(8), bake=CELL)
    canvas, document, view = bench.canvas, bench.document, bench.canvas.view

    def cell():
        baked = bake(document.effect, renderer="software")
        return baked.size, baked.pivot, document.undo_stack.index()

    drag_handle(canvas, "Cell top left", -3 + 10j)
    assert cell() == ((35, 38), (19, 14), 1)
    drag_handle(canvas, "Cell bottom right", 6 - 5j, SHIFT)
    assert cell() == ((40, 32), (19, 14), 2)
    corner = handle_spot(canvas, "Cell top left")
    drag_handle(canvas, "Pivot", -4 + 12j)
    assert cell() == ((40, 32), (15, 26), 3)
    assert handle_spot(canvas, "Cell top left") == corner and canvas.view == view
    assert (color_at(canvas, -6.5 + 9.5j), color_at(canvas, 2.5 - 2.5j)) == (WHITE, EMPTY)

    press(canvas, spot := handle_spot(canvas, "Pivot"))
    move(canvas, spot + 40)
    QTest.keyClick(canvas, Qt.Key.Key_Escape)
    assert cell() == ((40, 32), (15, 26), 3) and handle_spot(canvas, "Pivot") == spot
    double_click(canvas, handle_spot(canvas, "Cell top left"))
    assert bench.parts.settings.field("size").hasFocus()
    drag_handle(canvas, "Position", 3)
    assert bench.layer.x == 3, "the layer's own handle is beside the pivot"


@pytest.mark.parametrize(
    "settings", [None, {"size": 50, "fit": True, "frames": 1}, CELL | {"zoom": 0.3}]
)
def test_a_drag_fixes_any_cell_where_it_is(open_baked, settings):
    bench = open_baked(block(70, x=9, lifetime=0.1), loop=False, time=0.05, bake=settings)
    before = bench.parts.look.live.framing
    assert not bench.document.is_modified
    for grown in range(1, 3):
        drag_handle(bench.canvas, "Cell top left", -(1 + 1j) / before.zoom)
        after = bake(bench.document.effect, renderer="software")
        assert after.size == tuple(side + grown for side in before.size)
        assert after.pivot == pytest.approx([at + grown for at in before.pivot], abs=1e-4)
        assert after.zoom == before.zoom


def test_a_pixel_of_the_screenshot_is_a_pixel_of_the_sprite(open_baked, qtbot, tmp_path):
    bench = open_baked(block(16, "#ff0000"), bake=CELL | {"zoom": 0.25})
    canvas, level = bench.canvas, np.random.default_rng(2).integers(0, 256, (200, 200, 3), np.uint8)
    Image.fromarray(level).save(tmp_path / "level.png")
    with answering(tmp_path / "level.png"):
        pick(bench.preview.background_menu, "Screenshot")
        qtbot.waitUntil(lambda: canvas.options.backdrop.picture is not None)
    click_tool(bench.preview.toolbar, bench.preview.handles_action)
    scale = shown_cell(bench)[1]
    assert bench.preview.zoom_button.text() == f"{scale}00%"
    drag(canvas, 20 + 20j, 20 + 20j + 3.3 * scale)
    level[98:102, 101:105] = 255, 0, 0
    shown = shown_cell(bench)[0][scale // 2 :: scale, scale // 2 :: scale]
    np.testing.assert_array_equal(shown, level[76:124, 87:119])
    inset = bench.parts.look.inset_area().toRect()
    np.testing.assert_array_equal(
        picture(canvas)[inset.top() : inset.bottom() + 1, inset.left() : inset.right() + 1],
        level[64:136, 75:131],
    )


def test_fit_and_the_wheel_keep_whole_pixels_and_the_pivot_in_view(open_baked):
    bench = open_baked(block(8), bake=CELL | {"center_y": -90, "zoom": 0.7})
    canvas, fitted = bench.canvas, bench.canvas.view
    assert 0 < canvas.view.to_screen(0j).imag < canvas.height()
    zooms = [canvas.game_zoom]
    for _ in range(2):
        wheel(canvas, 50 + 50j, 1)
        zooms.append(canvas.game_zoom)
    assert zooms == pytest.approx(np.rint(zooms)) and zooms == sorted(set(zooms))
    QTest.keyClick(canvas, Qt.Key.Key_F)
    assert canvas.view == fitted
    QTest.keyClick(canvas, Qt.Key.Key_B)
    assert not (bench.parts.film.isVisible() or bench.parts.settings.isVisible())
    assert color_at(canvas, -3 - 3j) == WHITE and canvas.options.baked_pixel is None


def test_the_frame_keys_go_by_baked_frames_and_the_onion_skin_shows_their_neighbors(open_baked):
    bench = open_baked(block(4, speed=50, x=-12), loop=False, time=0.1, bake=CELL)
    canvas, film = bench.canvas, bench.parts.film
    QTest.keyClick(canvas, Qt.Key.Key_H)
    QTest.keyClick(canvas, Qt.Key.Key_Period)
    assert bench.playback.time == pytest.approx(0.2)
    assert film.summary.text.startswith("Frame 3  ·  6 frames")
    assert [color_at(canvas, x) for x in (-7, -2, 3)] == [EMPTY, WHITE, EMPTY]
    bench.playback.seek(0.29)
    click_tool(film.toolbar, film.onion_action)
    before, now, after = (QColor(color_at(canvas, x)) for x in (-7, -2, 3))
    assert (
        now.name() == WHITE and before.red() > 2 * before.blue() and after.blue() > 2 * after.red()
    )
    bench.playback.seek(0.6)
    assert {color_at(canvas, x) for x in (8, 13, 15)} == {EMPTY}, "the sheet has ended"


def test_it_plays_the_frames_and_goes_on_to_the_next_effect(open_baked, qtbot):
    bench = open_baked(block(4, speed=50, x=-12), loop=False, time=0, bake=CELL)
    QTest.keyClick(bench.canvas, Qt.Key.Key_Space)
    qtbot.waitUntil(lambda: bench.playback.time > 0.1)
    bench.document.open(effect_of(block(120, "#ff0000"), bake={"frames": 1, "start": 0.5}))
    bench.playback.pause()
    bench.playback.seek(0.5)
    shown, _ = shown_cell(bench)
    assert len(shown) > 2 * 120 and (shown[9, 9] == (255, 0, 0)).all()


def test_the_settings_are_edits_and_a_bad_one_is_explained(open_baked, qtbot, tmp_path):
    bench = open_baked(block(8, lifetime=1), loop=False)
    canvas, document, column = bench.canvas, bench.document, bench.parts.settings
    click(column.start_buttons["Pixel Art"])
    enter(column.field("fps"), "5")
    settle(bench)
    assert document.effect.bake.pixel_art and document.undo_stack.index() == 2
    assert bench.parts.film.summary.text.endswith("at 5 fps")

    document.set(("bake", "palette"), str(palette := tmp_path / "game.png"))
    assert color_at(canvas, -3 - 3j) == WHITE, "the particles show in place of the frames"
    assert "game.png" in bench.parts.film.summary.toolTip()
    Image.new("RGB", (1, 1), "#00ff00").save(palette)
    qtbot.waitUntil(lambda: color_at(canvas, -3 - 3j) == "#00ff00")
    assert "game.png" not in bench.parts.film.summary.toolTip()
    for _ in range(3):
        document.undo()
    assert column.start_buttons["Pixel Art"].isVisible()
    assert color_at(canvas, -3 - 3j) == WHITE


def test_a_click_finds_the_layer_in_the_baked_frame_and_not_in_the_previews_own(open_baked):
    """The loop starts every 0.2 s, so it has squares where one play of the effect has none."""
    layers = block(2, y=20, lifetime=0.1), block(4, speed=50, x=-14, lifetime=0.6, max_particles=9)
    bench = open_baked(*layers, loop=False, time=0.1, bake=CELL | {"loop": True, "frames": 2})
    assert color_at(bench.canvas, 11 + 1j) == WHITE
    click_point(bench.canvas, bench.canvas.view.to_screen(11 + 1j))
    bench.canvas.finish_drawing()
    assert bench.document.selected == 1


def test_the_saved_version_is_baked_for_a_comparison(open_baked, qtbot):
    bench = open_baked(block(8, "#ffffff80"), bake=CELL | {"alpha_threshold": 0.3})
    bench.document.set(COLOR, "#ff0000")
    QTest.keyPress(bench.canvas, Qt.Key.Key_C)
    assert color_at(bench.canvas, -3 - 3j) == WHITE
    QTest.keyRelease(bench.canvas, Qt.Key.Key_C)
    qtbot.waitUntil(lambda: color_at(bench.canvas, -3 - 3j) == "#ff0000")


def test_a_slow_bake_holds_nothing_up_and_a_draft_stands_in(open_baked, qtbot, monkeypatch):
    bench, gate = open_baked(block(8, "#ffffff80"), bake=CELL | {"alpha_threshold": 0.3}), Event()

    def slow_bake(*arguments, **options):
        assert current_thread() is not main_thread() and gate.wait(20)
        return bake(*arguments, **options)

    def shown():
        spot = bench.canvas.view.to_screen(-3 - 3j)
        return picture(bench.canvas)[int(spot.imag), int(spot.real)].tolist()

    monkeypatch.setattr("motefx.editor.baked_look.live_bake.bake", slow_bake)
    try:
        bench.document.set(COLOR, "#ff000080")
        assert shown() == [255, 255, 255]
        qtbot.waitUntil(lambda: shown() == [255, 0, 0])
        assert "draft" in bench.parts.film.summary.text
    finally:
        gate.set()
    settle(bench)
    assert shown() == [255, 0, 0] and "6 frames" in bench.parts.film.summary.text
