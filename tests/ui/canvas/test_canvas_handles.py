import os
import subprocess
import sys
from pathlib import Path

import benches
import pytest
from benches import EMPTY, WHITE, block
from effects import burst
from pointing import (
    SHIFT,
    click_tool,
    color_at,
    double_click,
    drag,
    drag_handle,
    handle_spot,
    hover,
    move,
    pixel,
    press,
    release,
)
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from motefx.editor.edits import get_at

CORNER = -12 - 12j
"""Inside a block, and clear of its handles."""


def zoned(kind, **fields):
    return {"zone": {"type": kind} | fields}


def behaving(kind, **fields):
    return {"behaviors": [{"type": kind} | fields]}


@pytest.mark.parametrize("zoom", [0.5, 1, 2.5])
def test_dragging_the_position_is_one_step_that_moves_the_picture(open_bench, zoom):
    bench = open_bench(block(60))
    canvas, corner = bench.canvas, 2 * CORNER
    canvas.set_view(15 - 10j, zoom)
    drag_handle(canvas, "Position", 70 + 30j)
    assert (bench.layer.x, bench.layer.y) == (70, 30)
    assert (color_at(canvas, 70 + 30j + corner), color_at(canvas, corner)) == (WHITE, EMPTY)
    assert bench.document.undo_stack.count() == 1
    bench.document.undo()
    assert (color_at(canvas, 70 + 30j + corner), color_at(canvas, corner)) == (EMPTY, WHITE)


def test_the_selected_layers_keep_their_distances_when_one_is_dragged(open_bench):
    tween = {"time": 1, "y": 60}
    spawned = {"counters": []}
    layers = {"tweens": [tween]}, {"x": 10.5, "tweens": [tween]}, spawned, {}
    bench = open_bench(*({"counters": burst(1)} | layer for layer in layers))
    bench.canvas.set_view(0j, 1)
    bench.document.select(0, [1, 2])
    drag_handle(bench.canvas, "Tween 1 position", 40)
    drag_handle(bench.canvas, "Position", -70 + 30j)
    moved = bench.document.effect.emitters
    assert [(each.x, each.y) for each in moved] == [(-70, 30), (-59.5, 30), (0, 0), (0, 0)]
    assert [(each.tweens[0].x, each.tweens[0].y) for each in moved[:2]] == [(40, 60), (50.5, 60)]
    assert bench.document.undo_stack.count() == 2


FIRST = ("behaviors", 0)
CONE = {"speed": [100, 200], "angle": [-30, 30]}


@pytest.mark.parametrize(
    ("layer", "label", "by", "path", "expected"),
    [
        (zoned("disc"), "Zone radius", 25, ("zone", "radius"), 75),
        (zoned("disc"), "Zone inner radius", -20, ("zone", "inner_radius"), 20),
        (zoned("disc"), "Zone aspect", -25j, ("zone", "aspect"), 0.5),
        (zoned("disc", arc=90), "Zone arc", -50 - 50j, ("zone", "arc"), 180),
        (zoned("rect"), "Zone width", 10, ("zone", "width"), 120),
        (zoned("rect"), "Zone size", 10 + 20j, ("zone", "height"), 140),
        (zoned("line"), "Zone end", 40j, ("zone", "dy"), 40),
        (zoned("point", y=60), "Zone position", -30, ("zone", "x"), -30),
        (zoned("polygon"), "Zone point 2", 8 + 10j, ("zone", "points", 1), (60, 40)),
        (zoned("union"), "Zone 1 radius", 10, ("zone", "zones", 0, "radius"), 40),
        (CONE, "Direction and speed", 80, ("speed",), (200, 400)),
        (CONE, "Direction and speed", -110 - 110j, ("angle",), (-120, -60)),
        (CONE, "Spread", -95 - 55j, ("angle",), (-90, 90)),
        (CONE, "Least speed", -20, ("speed",), (50, 200)),
        (behaving("gravity", y=100), "Gravity", 40j, (*FIRST, "y"), 300),
        (behaving("attractor", y=80), "Attractor position", 30, (*FIRST, "x"), 30),
        (behaving("attractor", y=80, reach=40), "Attractor reach", 30, (*FIRST, "reach"), 70),
        (behaving("collide"), "Collide zone height", -20j, (*FIRST, "zone", "height"), 140),
        (behaving("hunt"), "Hunt radius", 30, (*FIRST, "radius"), 80),
        ({"tweens": [{"x": 90}]}, "Tween 1 position", 40j, ("tweens", 0, "y"), 40),
    ],
)
def test_each_handle_is_drawn_and_sets_its_field(open_bench, layer, label, by, path, expected):
    bench = open_bench(layer)
    spot = handle_spot(bench.canvas, label)
    before = bench.canvas.grab().toImage()
    hover(bench.canvas, spot)
    assert bench.canvas.grab().toImage() != before
    assert any(pixel(bench.canvas, spot + offset) != EMPTY for offset in (0, 6))
    drag_handle(bench.canvas, label, by)
    assert get_at(bench.layer, path) == expected
    assert bench.document.undo_stack.count() == 1


def test_a_larger_zone_spreads_the_particles(open_bench):
    bench = open_bench(block(30, counters=burst(300), max_particles=300, **zoned("disc")))
    assert color_at(bench.canvas, -60 - 60j) == EMPTY
    drag_handle(bench.canvas, "Zone radius", 60)
    assert color_at(bench.canvas, -60 - 60j) == WHITE


def test_shift_snaps_distances_and_angles(open_bench):
    bench = open_bench(CONE)
    drag_handle(bench.canvas, "Position", 33 - 18j, SHIFT)
    drag_handle(bench.canvas, "Direction and speed", -20 + 83j, SHIFT)
    assert (bench.layer.x, bench.layer.y, bench.layer.angle) == (30, -20, (15, 75))


def test_escape_cancels_and_a_drag_that_returns_leaves_no_step(open_bench):
    bench = open_bench(block(x=0.37))
    canvas, original = bench.canvas, bench.document.effect
    start = handle_spot(canvas, "Position")
    press(canvas, start)
    move(canvas, start + 100)
    assert color_at(canvas, CORNER) == EMPTY
    QTest.keyClick(canvas, Qt.Key.Key_Escape)
    move(canvas, start + 120)
    release(canvas, start + 120)
    assert color_at(canvas, CORNER) == WHITE

    press(canvas, start)
    move(canvas, start + 100)
    move(canvas, start)
    release(canvas, start)
    assert bench.document.effect == original
    assert bench.document.undo_stack.count() == 0


def test_polygon_points_are_added_and_deleted(open_bench):
    bench = open_bench(zoned("polygon", points=[[-100, 60], [100, 60], [0, -100]]))
    drag_handle(bench.canvas, "Zone new point", 40j)
    assert bench.layer.zone.points == ((-100, 60), (0, 100), (100, 60), (0, -100))
    double_click(bench.canvas, handle_spot(bench.canvas, "Zone point 1"))
    hover(bench.canvas, handle_spot(bench.canvas, "Zone point 3"))
    QTest.keyClick(bench.canvas, Qt.Key.Key_Delete)
    assert bench.layer.zone.points == ((0, 100), (100, 60))


def test_handles_are_the_selected_layers_and_can_be_hidden(open_bench):
    bench = open_bench({"x": -100}, {"x": 100})

    def rings():
        return [color_at(bench.canvas, x - 7) != EMPTY for x in (-100, 100)]

    assert rings() == [True, False]
    bench.document.select(1)
    assert rings() == [False, True]
    QTest.keyClick(bench.canvas, Qt.Key.Key_H)
    assert rings() == [False, False]
    spot = bench.canvas.view.to_screen(100)
    drag(bench.canvas, spot, spot + 20)
    assert bench.layer.x == 100


SCALED = """
import sys
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication
from benches import EMPTY, WHITE, Bench, block
from pointing import drag_handle

scale, application = float(sys.argv[1]), QApplication([])
QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, sys.argv[2])
bench = Bench(block(40))
bench.show()
bench.canvas.set_view(bench.canvas.view.size / 2 - (300 + 200j), 1)
drag_handle(bench.canvas, "Position", 60 + 40j)
assert (bench.layer.x, bench.layer.y) == (60, 40)
bench.canvas.finish_drawing()
image = bench.canvas.grab().toImage()
assert image.devicePixelRatio() == scale
row = [image.pixelColor(x, int(225 * scale)).name() for x in range(image.width())]
assert set(row) == {EMPTY, WHITE}, "the edge is blurred"
assert (row.index(WHITE), row.count(WHITE)) == (340 * scale, 40 * scale)
assert image.pixelColor(int(353 * scale), int(240 * scale)).name() != WHITE, "no handle"
bench.close()
"""


@pytest.mark.parametrize("scale", ["1.5", "2"])
def test_the_picture_is_crisp_and_handles_line_up_on_dense_screens(scale, tmp_path):
    support = os.pathsep.join([str(Path(benches.__file__).parent), *sys.path])
    settings = {"QT_SCALE_FACTOR": scale, "PYTHONPATH": support}
    command = [sys.executable, "-c", SCALED, scale, str(tmp_path)]
    result = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(("top", "moves"), [(400, True), (60, False)])
def test_a_new_collider_outside_the_view_is_brought_into_it(open_bench, top, moves):
    floor = {"type": "rect", "y": top + 50, "width": 4000, "height": 100}
    bench = open_bench(block() | behaving("collide", zone=floor))
    canvas, before = bench.canvas, bench.canvas.view
    bench.workspace.reveal_requested.emit(("emitters", 0, "behaviors", 0))
    assert (canvas.view != before) == moves
    for point in (top * 1j, before.to_world(1j)):
        assert 0 < canvas.view.to_screen(point).imag < canvas.height()


def test_while_playing_the_handles_wait_for_the_pointer(open_bench):
    bench = open_bench({"speed": 200})
    canvas, spot = bench.canvas, handle_spot(bench.canvas, "Direction and speed") + 3j
    click_tool(bench.preview.toolbar, bench.preview.play_action)
    assert bench.playback.is_playing
    QApplication.sendEvent(canvas, QEvent(QEvent.Type.Leave))
    assert pixel(canvas, spot) == EMPTY
    hover(canvas, 5 + 5j)
    assert pixel(canvas, spot) != EMPTY


def test_opening_an_effect_takes_the_focus_from_a_field(open_bench):
    bench = open_bench(block())
    bench.timeline.time_field.setFocus()
    bench.document.open(bench.document.effect)
    assert bench.canvas.hasFocus()
