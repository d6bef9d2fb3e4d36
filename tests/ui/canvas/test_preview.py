from threading import current_thread, main_thread
from typing import Literal

import numpy as np
import pytest
from benches import EMPTY, WHITE, block
from driving import answering
from effects import burst, effect_of, rate
from PIL import Image
from pointing import (
    LEFT,
    click,
    click_tool,
    color_at,
    double_click,
    drag,
    hover,
    move,
    pick,
    pixel,
    press,
    wheel,
)
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton

from motefx.engine import Behavior
from motefx.ui.canvas.heat import LEVELS

CORNER = -12 - 12j
BARE = 40 + 40j
"""A place on screen where there is no handle."""


def running_timers(bench):
    return [timer for timer in bench.findChildren(QTimer) if timer.isActive()]


def test_it_plays_by_itself_and_does_nothing_when_paused_or_hidden(open_bench, qtbot):
    bench = open_bench({"counters": rate(100)}, time=0)
    QTest.keyClick(bench.canvas, Qt.Key.Key_Space)
    qtbot.waitUntil(lambda: bench.playback.time > 0.1 and "fps" in bench.preview.status.text())
    bench.hide()
    qtbot.waitUntil(lambda: not running_timers(bench))
    bench.show()
    assert running_timers(bench)
    bench.timeline.play_action.trigger()
    qtbot.waitUntil(lambda: not running_timers(bench) and not bench.canvas.is_drawing)
    count, simulate, draw, pace, renderer = bench.preview.status.text().split("  ·  ")
    assert int(count.split()[0]) == len(bench.playback.batches()[0]) > 0
    assert (simulate.split()[::2], draw.split()[::2]) == (["simulate", "ms"], ["draw", "ms"])
    assert pace == "paused"
    assert renderer == "Software"


@pytest.mark.parametrize("is_playing", [True, False])
def test_an_edit_shows_in_the_next_frame(open_bench, qtbot, is_playing):
    bench = open_bench(block())
    if is_playing:
        bench.playback.play()
    with qtbot.waitSignal(bench.canvas.frame_received):
        bench.document.set(("emitters", 0, "look", "color"), "#ff0000")
        assert bench.playback.time == 0.5
    assert pixel(bench.canvas, bench.canvas.view.to_screen(CORNER)) == "#ff0000"


def test_the_wheel_zooms_about_the_pointer_and_the_middle_button_pans(open_bench):
    canvas = open_bench(block()).canvas
    edge = canvas.view.to_screen(-20 - 20j)
    wheel(canvas, edge, 4)
    assert canvas.view.zoom == pytest.approx(1.2**4)
    assert [pixel(canvas, edge + (1 + 1j) * step) for step in (-2, 2, 78)] == [EMPTY, WHITE, WHITE]
    drag(canvas, BARE, BARE + 100, button=Qt.MouseButton.MiddleButton)
    assert [pixel(canvas, edge + 2j + step) for step in (98, 102)] == [EMPTY, WHITE]


def test_an_effect_is_framed_on_opening_and_by_fit(open_bench):
    bench = open_bench(block())
    canvas = bench.canvas
    bench.document.open(effect_of(block(200, speed=2000, lifetime=1), loop=False))
    for _ in range(2):
        canvas.finish_drawing()
        left, right = (canvas.view.to_screen(x).real / canvas.width() for x in (-100, 2000))
        assert 0 < left < 0.15
        assert 0.85 < right < 1
        wheel(canvas, BARE, 5)
        QTest.keyClick(canvas, Qt.Key.Key_F)


def test_a_small_effect_fills_the_view_at_a_whole_zoom_and_an_empty_one_does_not(open_bench):
    bench, zooms = open_bench(), []
    for layers in ([block(48)], [block(2)], []):
        bench.document.open(effect_of(*layers))
        bench.canvas.finish_drawing()
        zooms.append(bench.canvas.view.zoom)
    assert zooms[0] % 1 == 0 and 0.7 < 48 * zooms[0] / bench.canvas.height() < 0.9
    assert zooms[1] == 16 and zooms[2] <= 2


@pytest.mark.parametrize(
    "behavior",
    [
        {"type": "attractor", "x": -900, "y": 500},
        {"type": "collide"},
        {"type": "gravity", "y": 4000},
    ],
)
def test_fit_takes_in_the_selected_layers_handles_and_opening_does_not(open_bench, behavior):
    bench = open_bench(block())
    canvas = bench.canvas

    def has_every_handle():
        canvas.finish_drawing()
        spots = [canvas.view.to_screen(handle.spot) for handle in canvas.overlay.handles]
        return all(
            9 < s.real < canvas.width() - 9 and 9 < s.imag < canvas.height() - 9 for s in spots
        )

    bench.document.open(effect_of({"behaviors": [behavior]}, block()))
    assert not has_every_handle()
    on_opening = canvas.view
    QTest.keyClick(canvas, Qt.Key.Key_F)
    assert has_every_handle()
    QTest.keyClick(canvas, Qt.Key.Key_H)
    QTest.keyClick(canvas, Qt.Key.Key_F)
    canvas.finish_drawing()
    assert canvas.view == on_opening


def test_dragging_the_background_moves_the_emitter_and_edits_nothing(open_bench):
    bench = open_bench(block())
    canvas = bench.canvas
    drag(canvas, BARE, BARE + 100)
    assert (color_at(canvas, 100 + CORNER), color_at(canvas, CORNER)) == (WHITE, EMPTY)
    press(canvas, BARE)
    move(canvas, BARE + 80j)
    QTest.keyClick(canvas, Qt.Key.Key_Escape)
    assert color_at(canvas, 100 + CORNER) == WHITE
    double_click(canvas, BARE)
    assert color_at(canvas, CORNER) == WHITE
    assert not bench.document.is_modified


def test_an_emitter_that_follows_the_mouse_leaves_an_unbroken_trail(open_bench):
    trail = block(12, counters=[{"type": "distance", "spacing": 5}], max_particles=500)
    bench = open_bench(trail)
    pick(bench.preview.motion_menu, "Follow Mouse")
    bench.playback.wait()
    bench.playback.play()
    hover(bench.canvas, bench.canvas.view.to_screen(-200))
    bench.playback.advance(0.05)
    assert {color_at(bench.canvas, -x) for x in range(10, 120, 11)} == {WHITE}
    QTest.keyClick(bench.canvas, Qt.Key.Key_Escape)
    assert bench.playback.stage.motion == "still"


@pytest.mark.parametrize(
    ("motion", "place"), [("Circle", 120 * np.exp(1.25j)), ("Line", -120 + 150)]
)
def test_the_emitter_moves_along_a_path(open_bench, motion, place):
    bench = open_bench(block(space="local"))
    pick(bench.preview.motion_menu, motion)
    assert (color_at(bench.canvas, place + CORNER), color_at(bench.canvas, CORNER)) == (
        WHITE,
        EMPTY,
    )


def test_clicks_fire_copies_that_end_and_follow_edits(open_bench):
    bench = open_bench(block(lifetime=1))
    canvas = bench.canvas
    click_tool(bench.preview.toolbar, bench.preview.fire_action)
    for place in (-150, 150):
        click(canvas, canvas.view.to_screen(place))
    bench.document.set(("emitters", 0, "look", "color"), "#00ff00")
    assert [color_at(canvas, place) for place in (-150, 150)] == ["#00ff00"] * 2
    for _ in range(5):
        bench.playback.advance(0.25)
        bench.playback.wait()
    assert [color_at(canvas, place) for place in (-150, 0)] == [EMPTY, "#00ff00"]


def test_backgrounds_take_part_in_blending_and_are_remembered(open_bench, qtbot, tmp_path):
    bench = open_bench(block(color="#00ffff", look={"blend": "multiply"}))
    menu, canvas = bench.preview.background_menu, bench.canvas
    pick(menu, "White")
    assert (color_at(canvas, CORNER), pixel(canvas, BARE)) == ("#00ffff", WHITE)
    pick(menu, "Checkered")
    canvas.finish_drawing()
    assert pixel(canvas, 5 + 5j) == pixel(canvas, 15 + 15j) != pixel(canvas, 15 + 5j)

    Image.new("RGB", (200, 100), "#ffff00").save(tmp_path / "level.png")
    with answering(tmp_path / "level.png"):
        pick(menu, "Screenshot")
        qtbot.waitUntil(lambda: color_at(canvas, CORNER) == "#00ff00")
    assert (color_at(canvas, -98), color_at(canvas, -102)) == ("#ffff00", EMPTY)
    assert color_at(open_bench().canvas, -98) == "#ffff00"


def test_any_color_can_be_the_background_but_only_an_image_a_screenshot(
    open_bench, qtbot, tmp_path
):
    bench = open_bench()

    def choose(dialog):
        dialog.setCurrentColor(QColor("#204060"))
        dialog.accept()

    with answering(choose):
        pick(bench.preview.background_menu, "Other Color")
        qtbot.waitUntil(lambda: pixel(bench.canvas, BARE) == "#204060")
    (tmp_path / "notes.png").write_text("no picture")
    with answering(tmp_path / "notes.png"), qtbot.waitSignal(bench.workspace.refused) as refusal:
        pick(bench.preview.background_menu, "Screenshot")
    assert "notes.png" in refusal.args[0]
    assert pixel(bench.canvas, BARE) == "#204060"


def test_a_screenshot_is_decoded_off_the_ui_thread(open_bench, qtbot, tmp_path, monkeypatch):
    bench, threads, open_image = open_bench(), [], Image.open
    Image.new("RGB", (900, 900), "#204060").save(tmp_path / "level.png")

    def spy(*arguments, **options):
        threads.append(current_thread())
        return open_image(*arguments, **options)

    monkeypatch.setattr(Image, "open", spy)
    with answering(tmp_path / "level.png"):
        pick(bench.preview.background_menu, "Screenshot")
        qtbot.waitUntil(lambda: pixel(bench.canvas, BARE) == "#204060")
    assert threads and main_thread() not in threads


@pytest.mark.parametrize(("name", "choice"), [("Background", "Black"), ("Motion", "Line")])
def test_a_menus_button_is_not_left_lit_after_a_choice(open_bench, qtbot, name, choice):
    bench = open_bench()
    button = next(b for b in bench.preview.toolbar.findChildren(QToolButton) if b.text() == name)
    menu, unlit = button.menu(), pixel(button, 3 + 10j)
    entry = next(action for action in menu.actions() if action.text() == choice)

    def choose():
        # On a real display, the button is not told that the pointer has left it for the menu.
        button.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
        assert pixel(button, 3 + 10j) != unlit
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(entry).center())

    QTimer.singleShot(0, choose)
    QTest.mouseClick(button, LEFT)
    qtbot.waitUntil(entry.isChecked)
    assert pixel(button, 3 + 10j) == unlit


def test_the_grid_is_brightest_through_the_origin(open_bench):
    canvas = open_bench().canvas
    QTest.keyClick(canvas, Qt.Key.Key_G)
    between, line, axis = (QColor(color_at(canvas, x + 25j)).value() for x in (25, 50, 0))
    assert QColor(EMPTY).value() == between < line < axis


def test_the_pixel_art_view_shows_whole_square_pixels(open_bench):
    bench = open_bench(block(look={"sprite": {"shape": "soft_circle", "size": 16}}))
    bench.preview.handles_action.setChecked(False)
    canvas = bench.canvas
    canvas.set_view(0j, 8.7)

    def shades():
        return len({color_at(canvas, 3.5j + 3 + part / 8) for part in range(1, 7)})

    assert shades() > 2
    click_tool(bench.preview.toolbar, bench.preview.pixel_art_action)
    assert (canvas.view.zoom, shades()) == (8, 1)
    wheel(canvas, BARE, 1)
    assert canvas.view.zoom == 10


def test_the_heat_map_counts_overlapping_quads(open_bench):
    soft = {"sprite": {"shape": "soft_circle", "size": 100}, "alpha": 0.1}
    bench = open_bench(block(counters=burst(7), max_particles=7, look=soft), block(200))
    click_tool(bench.preview.toolbar, bench.preview.overdraw_action)
    seen = [color_at(bench.canvas, -x * (1 + 1j)) for x in (45, 80, 110)]
    assert seen == [LEVELS[8], LEVELS[1], LEVELS[0]]


@pytest.mark.parametrize(("background", "overdraw"), [("Checkered", False), ("White", True)])
def test_the_background_does_not_jump_when_a_pans_frame_arrives(open_bench, background, overdraw):
    bench = open_bench(block())
    canvas, preview = bench.canvas, bench.preview
    pick(preview.background_menu, background)
    preview.overdraw_action.setChecked(overdraw)
    canvas.finish_drawing()
    drag(canvas, BARE, BARE + (33 + 17j), button=Qt.MouseButton.MiddleButton)
    meanwhile = canvas.grab().toImage()
    assert canvas.is_drawing
    canvas.finish_drawing()
    assert canvas.grab().toImage() == meanwhile


def test_the_last_effect_is_not_shown_in_the_next_ones_framing(open_bench):
    bench = open_bench(block())
    bench.document.open(effect_of(block(color="#ff0000")))
    assert pixel(bench.canvas, bench.canvas.view.to_screen(CORNER)) == EMPTY
    assert color_at(bench.canvas, CORNER) == "#ff0000"


def test_an_image_that_changes_on_disk_repaints(open_bench, qtbot, tmp_path):
    file = tmp_path / "spark.png"
    Image.new("RGB", (40, 40), "#ff0000").save(file)
    canvas = open_bench(block(look={"sprite": {"image": str(file)}})).canvas
    assert color_at(canvas, CORNER) == "#ff0000"
    Image.new("RGB", (40, 40), "#0000ff").save(file)
    qtbot.waitUntil(lambda: color_at(canvas, CORNER) == "#0000ff")


def test_a_plug_ins_exception_is_shown_as_text_and_the_document_survives(
    open_bench, qtbot, monkeypatch
):
    monkeypatch.setattr(Behavior, "types", dict(Behavior.types))

    class Faulty(Behavior):
        type: Literal["faulty"] = "faulty"

        def update(self, particles, dt):
            raise RuntimeError("<b>oops</b>")

    bench = open_bench(block(behaviors=[{"type": "faulty"}]), time=0)
    effect, banner = bench.document.effect, bench.preview.banner
    QTest.keyClick(bench.canvas, Qt.Key.Key_Space)
    qtbot.waitUntil(banner.isVisible)
    assert "RuntimeError: <b>oops</b>" in banner.text()
    assert banner.textFormat() == Qt.TextFormat.PlainText
    assert not bench.playback.is_playing
    assert bench.document.effect is effect

    bench.document.set(("emitters", 0, "behaviors", 0, "enabled"), False)
    assert color_at(bench.canvas, CORNER) == WHITE
    assert not banner.isVisible()


def test_the_grid_and_the_handles_are_remembered(open_bench):
    def shown(canvas):
        return color_at(canvas, 25j + 50) != EMPTY, bool(canvas.overlay.handles)

    canvas = open_bench(block()).canvas
    assert shown(canvas) == (False, True)
    QTest.keyClicks(canvas, "gh")
    assert shown(canvas) == shown(open_bench(block()).canvas) == (True, False)
