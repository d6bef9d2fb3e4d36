"""Parameters, triggers, cues, markers, the target and the level, driven by mouse and keys."""

import pytest
from benches import EMPTY, WHITE, block, shown_copy
from effects import burst, effect_of, rate
from numpy.testing import assert_allclose
from pointing import (
    LEFT,
    click,
    color_at,
    double_click,
    drag,
    drag_handle,
    hover,
    move,
    pick,
    pixel,
    press,
)
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from motefx.ui import theme
from motefx.ui.baking.dialog import BakeDialog
from motefx.ui.timeline.scale import ROW

CORNER = -12 - 12j
PARAMETERS = [{"name": "power", "default": 0}, {"name": "flame", "default": "#ffffff"}]
BINDINGS = [
    {"parameter": "power", "field": "scale", "start": 1, "end": 4},
    {"parameter": "flame", "field": "color"},
]
HEAD = block(counters=rate(30), lifetime=0.3, max_particles=99, stops_on="hit", speed=[0, 9])
IMPACT = block(counters=burst(3), lifetime=0.5, max_particles=9, starts_on="hit", x=150)
HIT = [{"trigger": "hit", "time": 0.6}]
FALLER = block(
    lifetime=10,
    speed=300,
    angle=90,
    behaviors=[
        {"type": "collide", "zone": {"type": "level"}, "bounce": 0},
        {"type": "report", "name": "thud"},
    ],
)


def play(bench, seconds):
    """In steps of its own, so that the display's clock has no say."""
    bench.canvas.hide()
    bench.playback.play()
    for _ in range(round(seconds * 50)):
        bench.playback.wait()
        bench.playback.advance(1 / 50)
    bench.playback.pause()
    bench.canvas.show()


def at(strip, time, row=0):
    return complex(strip.scale.x(time), ROW * (row + 0.5))


def choose(widget, point, text):
    spot = QPoint(int(point.real), int(point.imag))
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, spot, widget.mapToGlobal(spot))
    QApplication.sendEvent(widget, event)
    pick(QApplication.activePopupWidget(), text)


def enter(field, text):
    field.selectAll()
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)


def steps(bench):
    return bench.document.undo_stack.count()


def test_controls_are_there_only_while_the_effect_has_a_use_for_them(open_bench):
    bench = open_bench(block())
    timeline, level = bench.timeline, bench.preview.level_menu.menuAction()
    assert bench.preview.directing is None
    assert not (timeline.cues.isVisible() or timeline.markers.isVisible() or level.isVisible())
    bench.document.set(("emitters", 0, "stops_on"), "a & b")
    assert list(bench.preview.directing.buttons) == ["a & b", "stop"]
    assert timeline.cues.isVisible()
    QTest.mouseClick(bench.preview.directing.buttons["a & b"], LEFT)
    bench.document.undo()
    assert not (bench.preview.directing.isVisible() or timeline.cues.isVisible())
    assert shown_copy(bench.playback).count


def test_trying_a_value_is_no_edit_until_it_is_made_the_default(open_bench):
    bench = open_bench(block(bindings=BINDINGS), parameters=PARAMETERS)
    power, flame = bench.preview.directing.rows.values()
    assert color_at(bench.canvas, 3 * CORNER) == EMPTY
    drag(power.track, complex(power.track.x_of(0), 10), complex(power.track.x_of(1), 10))
    enter(flame.field, "ff0000")
    assert color_at(bench.canvas, 3 * CORNER) == "#ff0000"
    assert steps(bench) == 0
    QTest.mouseClick(flame.reset_button, LEFT)
    assert color_at(bench.canvas, 3 * CORNER) == WHITE
    QTest.mouseClick(power.default_button, LEFT)
    assert (bench.document.effect.parameters[0].default, steps(bench)) == (1, 1)
    assert not power.default_button.isVisible()
    bench.document.undo()
    assert color_at(bench.canvas, 3 * CORNER) == EMPTY


def test_a_value_reaches_particles_in_flight_and_escape_takes_it_back(open_bench):
    bench = open_bench(block(bindings=BINDINGS), parameters=PARAMETERS)
    track, copy = bench.preview.directing.rows["power"].track, shown_copy(bench.playback)
    bench.playback.play()
    press(track, complex(track.x_of(0), 10))
    move(track, complex(track.x_of(1), 10))
    bench.playback.advance(0.02)
    assert shown_copy(bench.playback) is copy
    assert copy.parameters["power"] == 1
    QTest.keyClick(track, Qt.Key.Key_Escape)
    assert bench.playback.stage.values == {}


def test_a_tried_value_is_dropped_when_its_parameter_no_longer_takes_it(open_bench):
    bench = open_bench(block(bindings=BINDINGS), parameters=PARAMETERS)
    enter(bench.preview.directing.rows["power"].field, "0,9")
    bench.document.set(("parameters", 0, "max"), 0.5)
    assert shown_copy(bench.playback).parameters["power"] == 0
    assert bench.preview.directing.rows["power"].field.text() == "0"


def test_the_bake_dialog_uses_the_values_being_tried(open_bench, qtbot):
    bench = open_bench(block(bindings=BINDINGS), parameters=PARAMETERS, bake={"frames": 1})
    enter(bench.preview.directing.rows["flame"].field, "#0000ff")
    dialog = BakeDialog(bench.workspace, bench)
    qtbot.waitUntil(lambda: not dialog.is_busy)
    assert dialog.player.view.result.baked.frames[0, 10, 10].tolist() == [0, 0, 255, 255]
    dialog.reject()
    assert steps(bench) == 0


def test_a_pressed_trigger_scrubs_as_it_played_and_can_be_kept(open_bench):
    bench = open_bench(HEAD, IMPACT)
    panel = bench.preview.directing
    QTest.mouseClick(panel.buttons["hit"], LEFT)
    play(bench, 0.2)
    assert color_at(bench.canvas, 150 + CORNER) == WHITE
    played, time = shown_copy(bench.playback).particles("a").position, bench.playback.time
    click(bench.timeline.ruler, at(bench.timeline.ruler, 0.3) - 8j)
    assert color_at(bench.canvas, 150 + CORNER) == EMPTY
    bench.playback.seek(time)
    assert_allclose(shown_copy(bench.playback).particles("a").position, played, atol=1e-4)
    assert steps(bench) == 0
    play(bench, 1)  # it ends and starts over, without the press
    assert bench.playback.time < 0.5
    assert not bench.playback.stage.presses
    QTest.mouseClick(panel.keep_button, LEFT)
    (cue,) = bench.document.effect.rehearsal
    assert (cue.trigger, cue.time, steps(bench)) == ("hit", 0.517, 1)
    assert not panel.keep_button.isVisible()


def test_a_press_far_into_a_loop_lands_on_the_timeline_and_keeps_the_particles(open_bench):
    bench = open_bench(HEAD, IMPACT, time=100.5)
    copy = shown_copy(bench.playback)
    QTest.mouseClick(bench.preview.directing.buttons["hit"], LEFT)
    play(bench, 0.1)
    assert shown_copy(bench.playback) is copy
    assert len(copy.particles("b")) == 3
    assert bench.playback.stage.presses[0].time == 1.517


def test_a_loop_that_its_rehearsal_ends_plays_again(open_bench):
    bench = open_bench(HEAD, IMPACT, IMPACT | {"starts_on": "miss"}, rehearsal=HIT, time=0)
    play(bench, 1.8)
    assert bench.playback.time < 0.4
    assert color_at(bench.canvas, CORNER) == WHITE


def test_cues_are_added_dragged_changed_and_deleted_and_bars_follow(open_bench):
    bench = open_bench(HEAD, IMPACT, duration=2, time=1.1)
    cues, tracks = bench.timeline.cues, bench.timeline.tracks
    choose(cues, at(cues, 0.4) + 1, "Add Cue Here: hit")
    assert bench.document.effect.rehearsal[0].time == pytest.approx(0.4, abs=0.02)
    assert color_at(bench.canvas, 150 + CORNER) == EMPTY
    drag(cues, at(cues, 0.45), at(cues, 1.05))
    time = bench.document.effect.rehearsal[0].time
    assert time == pytest.approx(1, abs=0.02)
    assert color_at(bench.canvas, 150 + CORNER) == WHITE
    bench.document.select(1)
    assert [pixel(tracks, at(tracks, t)) == theme.WELL for t in (0.8, 1.6)] == [False, True]
    bench.document.select(0)
    assert [pixel(tracks, at(tracks, t, 1)) == theme.WELL for t in (0.8, 1.6)] == [True, False]
    drag(tracks, at(tracks, 1.6, 1), at(tracks, 1.8, 1))
    assert bench.layer.delay == pytest.approx(0.2, abs=0.02)
    double_click(cues, at(cues, time) + 8)
    pick(QApplication.activePopupWidget(), "stop")
    assert bench.document.effect.rehearsal[0].trigger == "stop"
    choose(cues, at(cues, time) + 8, "Delete Cue")
    assert (bench.document.effect.rehearsal, steps(bench)) == ((), 5)


def test_markers_are_added_named_dragged_lit_and_deleted(open_bench):
    bench = open_bench(block(), duration=2, time=0.1)
    ruler, markers = bench.timeline.ruler, bench.timeline.markers
    choose(ruler, at(ruler, 0.5), "Add Marker Here")
    enter(bench.focusWidget(), "boom")
    drag(markers, at(markers, 0.55), at(markers, 1.05))
    (marker,) = bench.document.effect.markers
    assert (marker.name, marker.time) == ("boom", pytest.approx(1, abs=0.03))
    double_click(markers, flag := at(markers, marker.time) + 3)
    QTest.keyClicks(field := bench.focusWidget(), "other")
    QTest.keyClick(field, Qt.Key.Key_Escape)
    assert bench.document.effect.markers == (marker,)
    assert pixel(markers, flag - 5j) != theme.WARNING
    bench.playback.seek(marker.time + 0.2)
    bench.playback.wait()
    assert pixel(markers, flag - 5j) == theme.WARNING
    hover(markers, flag)
    QTest.keyClick(markers, Qt.Key.Key_Delete)
    assert (bench.document.effect.markers, steps(bench)) == ((), 4)


def test_dragging_the_target_edits_it_and_particles_go_there(open_bench):
    seeker = block(lifetime=9, behaviors=[{"type": "seek", "kill": False}])
    bench = open_bench(seeker, duration=9, time=3)
    drag_handle(bench.canvas, "Drag to give the effect a target", -100j)
    drag_handle(bench.canvas, "Target", -350)
    target = bench.document.effect.target
    assert (target.x, target.y, steps(bench)) == (-150, -100, 2)
    assert color_at(bench.canvas, -150 - 100j + CORNER) == WHITE


def test_particles_land_on_the_stages_floor_and_the_event_flashes_there(open_bench):
    bench = open_bench(FALLER, duration=9, time=2)
    canvas = bench.canvas
    pick(bench.preview.level_menu, "Floor and Walls")
    floor = canvas.view.to_screen(100 + bench.playback.stage.floor * 1j)
    drag(canvas, floor, canvas.view.to_screen(100 + 91j))
    assert (bench.playback.stage.floor, bench.playback.stage.anchor, steps(bench)) == (91, 0, 0)
    assert_allclose(shown_copy(bench.playback).particles().position, [[0, 90]], atol=0.1)
    label = 90j + 11 - 24j
    unlit = color_at(canvas, label + 13)
    bench.playback.seek(0.35)
    bench.playback.wait()
    (flash,) = bench.playback.frame.flashes
    assert (flash.name, flash.place) == ("thud", pytest.approx(90j, abs=0.1))
    assert {color_at(canvas, label + x + 6j) for x in range(12, 24)} != {unlit}


def test_a_stand_in_has_its_zones_handles(open_bench):
    rect = {"type": "rect", "y": 100, "width": 200, "height": 40}
    wall = {"type": "collide", "zone": {"type": "level", "stand_in": rect}}
    bench = open_bench(block(behaviors=[wall]))
    drag_handle(bench.canvas, "Collide zone position", 30j)
    drag_handle(bench.canvas, "Collide zone width", 20)
    stand_in = bench.layer.behaviors[0].zone.stand_in
    assert (stand_in.y, stand_in.width) == (130, 240)


def test_opening_another_effect_forgets_what_was_tried(open_bench):
    bench = open_bench(HEAD | {"bindings": BINDINGS}, parameters=PARAMETERS)
    enter(bench.preview.directing.rows["power"].field, "1")
    QTest.mouseClick(bench.preview.directing.buttons["hit"], LEFT)
    bench.document.open(effect_of(block()))
    assert shown_copy(bench.playback).parameters == {}
    assert not (bench.playback.stage.presses or bench.playback.last_presses)
