import subprocess
import sys

import pytest
from benches import EMPTY, WHITE, block
from effects import burst, rate
from pointing import (
    CONTROL,
    SHIFT,
    click,
    click_tool,
    color_at,
    drag,
    move,
    pick,
    pixel,
    press,
    release,
    wheel,
)
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from motefx.ui import theme
from motefx.ui.timeline.scale import ROW, mute_area, solo_area

CORNER = -12 - 12j
RUNNER = block(speed=200, lifetime=2)
ONCE = {"duration": 2, "loop": False}


def at(bench, time, y=ROW / 2):
    return complex(bench.timeline.tracks.scale.x(time), y)


def drag_time(bench, start, end, y=ROW / 2, **keys):
    drag(bench.timeline.tracks, at(bench, start, y), at(bench, end, y), **keys)


def middle(area):
    return complex(area.center().x(), area.center().y())


def test_dragging_a_bar_sets_the_delay_in_one_step(open_bench):
    bench = open_bench(block(), RUNNER, **ONCE)
    bench.document.set(("emitters", 0, "lifetime"), 2)
    tracks = bench.timeline.tracks
    before = pixel(tracks, at(bench, 0.3, ROW * 1.5))
    drag_time(bench, 1, 1.8, ROW * 1.5)
    assert bench.document.selected == 1
    assert bench.layer.delay == 0.8
    assert pixel(tracks, at(bench, 0.3, ROW * 1.5)) != before
    assert color_at(bench.canvas, 100 + CORNER) == EMPTY
    bench.document.undo()
    assert color_at(bench.canvas, 100 + CORNER) == WHITE


def test_dragging_a_bars_end_sets_the_length_or_lets_it_run_to_the_end(open_bench):
    bench = open_bench(block(counters=rate(20), max_particles=99, lifetime=0.1), **ONCE)
    assert color_at(bench.canvas, CORNER) == WHITE
    drag_time(bench, 2, 0.3)
    assert bench.layer.length == 0.3
    assert color_at(bench.canvas, CORNER) == EMPTY
    drag_time(bench, 0.3, 2.08)
    assert bench.layer.length is None


def test_markers_move_bursts_and_tweens(open_bench):
    tween = {"time": 1, "duration": 0.5, "x": 100}
    layer = block(counters=burst(1, time=0.1), delay=0.2, lifetime=1, space="local", tweens=[tween])
    bench = open_bench(layer, **ONCE)
    drag_time(bench, 0.3, 0.7)
    assert bench.layer.counters[0].time == 0.5
    assert color_at(bench.canvas, CORNER) == EMPTY
    drag_time(bench, 0.7, 0)
    assert bench.layer.counters[0].time == 0

    drag_time(bench, 1.2, 0.2, ROW - 3)
    drag_time(bench, 0.5, 1, ROW - 3)
    assert (bench.layer.tweens[0].time, bench.layer.tweens[0].duration) == (0, 1)
    assert color_at(bench.canvas, 50 + CORNER) == WHITE


def test_shift_snaps_and_escape_cancels(open_bench):
    bench = open_bench(RUNNER, **ONCE)
    tracks = bench.timeline.tracks
    drag_time(bench, 1, 1.31, keys=SHIFT)
    assert bench.layer.delay == 0.3
    press(tracks, at(bench, 1))
    move(tracks, at(bench, 1.5))
    assert bench.layer.delay == 0.8
    QTest.keyClick(tracks, Qt.Key.Key_Escape)
    release(tracks, at(bench, 1.5))
    assert bench.layer.delay == 0.3
    assert bench.document.undo_stack.count() == 1


def test_the_rulers_flag_sets_the_duration(open_bench):
    bench = open_bench(RUNNER, **ONCE)
    drag(bench.timeline.ruler, at(bench, 2, 18), at(bench, 1.5, 18))
    assert bench.document.effect.duration == 1.5


def test_scrubbing_goes_both_ways_and_pauses(open_bench):
    bench = open_bench(RUNNER, **ONCE)
    bench.playback.play()
    ruler = bench.timeline.ruler
    press(ruler, at(bench, 0.1, 5))
    for time in (1.5, 0.25, 1):
        move(ruler, at(bench, time, 5))
        assert bench.playback.time == pytest.approx(time)
        assert color_at(bench.canvas, 200 * time + CORNER) == WHITE
        assert pixel(bench.timeline.tracks, at(bench, time, 2 * ROW)) == "#5aa2ff"
    release(ruler, at(bench, 1, 5))
    assert not bench.playback.is_playing
    assert bench.timeline.time_field.text() == "1.000"


def test_the_playhead_shows_where_a_prewarmed_loop_is_in_its_cycle(open_bench):
    bench = open_bench(RUNNER, duration=2, prewarm=0.5)
    click(bench.timeline.ruler, at(bench, 1, 5))
    assert bench.playback.time == pytest.approx(0.5)
    assert color_at(bench.canvas, 200 + CORNER) == WHITE
    assert pixel(bench.timeline.tracks, at(bench, 1, 2 * ROW)) == "#5aa2ff"


def test_keys_and_buttons_step_by_whole_frames_and_restart(open_bench):
    bench = open_bench(block(speed=3000), time=0.04)
    timeline = bench.timeline
    QTest.keyClick(bench.canvas, Qt.Key.Key_Period)
    assert timeline.frame_label.text() == "frame 3"
    assert color_at(bench.canvas, 150 + CORNER) == WHITE
    QTest.keyClick(bench.canvas, Qt.Key.Key_Comma)
    click_tool(timeline.toolbar, timeline.back_action)
    assert color_at(bench.canvas, 50 + CORNER) == WHITE
    QTest.keyClick(bench.canvas, Qt.Key.Key_R)
    assert bench.playback.time == 0


def test_a_typed_time_is_gone_to(open_bench):
    bench = open_bench(RUNNER)
    field = bench.timeline.time_field
    field.selectAll()
    QTest.keyClicks(field, "0,755")
    QTest.keyClick(field, Qt.Key.Key_Return)
    assert bench.playback.time == 0.755
    assert color_at(bench.canvas, 151 + CORNER) == WHITE


def test_a_loop_range_repeats_and_can_be_adjusted_and_cleared(open_bench):
    bench = open_bench(RUNNER, **ONCE)
    playback, ruler = bench.playback, bench.timeline.ruler
    drag(ruler, at(bench, 1, 5), at(bench, 0.5, 5), CONTROL)
    drag(ruler, at(bench, 1, 18), at(bench, 0.8, 18))
    assert playback.loop_range == pytest.approx((0.5, 0.8))
    playback.play()
    for expected in (0.7, 0.5, 0.7):
        playback.wait()
        playback.advance(0.2)
        assert playback.time == pytest.approx(expected)
    playback.pause()
    assert color_at(bench.canvas, 140 + CORNER) == WHITE
    QTest.keyClick(ruler, Qt.Key.Key_I)
    assert playback.loop_range == pytest.approx((0.7, 0.8))
    QTest.keyClick(ruler, Qt.Key.Key_L)
    assert playback.loop_range is None


def test_slow_motion(open_bench):
    bench = open_bench(RUNNER)
    bench.preview.handles_action.setChecked(False)
    pick(bench.timeline.speed_menu, "0.1×")
    bench.playback.play()
    bench.playback.wait()
    bench.playback.advance(1)
    bench.playback.pause()
    assert bench.playback.time == pytest.approx(0.6)
    assert color_at(bench.canvas, 120 + CORNER) == WHITE


def test_solo_is_for_the_preview_alone_and_mute_is_an_edit(open_bench):
    bench = open_bench(block(x=-100), block(x=100))
    tracks = bench.timeline.tracks

    def seen():
        return [color_at(bench.canvas, x + CORNER) for x in (-100, 100)]

    click(tracks, middle(solo_area(1)))
    assert (seen(), bench.document.is_modified) == ([EMPTY, WHITE], False)
    click(tracks, middle(solo_area(1)))
    click(tracks, middle(mute_area(1)))
    assert (seen(), bench.document.effect.emitters[1].enabled) == ([WHITE, EMPTY], False)
    bench.document.undo()
    assert seen() == [WHITE, WHITE]


def test_control_and_the_wheel_zoom_time(open_bench):
    bench = open_bench(RUNNER, **ONCE)
    span = bench.timeline.tracks.scale.span
    wheel(bench.timeline.tracks, at(bench, 1), 1, CONTROL)
    assert bench.timeline.ruler.scale.span == pytest.approx(span / 1.25)


def test_what_opens_with_the_window_loads_neither_pyqtgraph_nor_the_baker():
    modules = "motefx.ui.timeline.panel, motefx.ui.stats.badge, motefx.ui.canvas.preview"
    later = {"pyqtgraph", "motefx.editor.baking"}
    code = f"import sys, {modules}; sys.exit(bool({later} & sys.modules.keys()))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_in_a_later_cycle_a_thin_line_marks_the_same_point_on_the_bars(open_bench):
    bench = open_bench({"counters": rate(5), "lifetime": 1.5}, duration=2, time=2.5)
    tracks = bench.timeline.tracks
    below = [at(bench, time, ROW * 2) + 0.5 for time in (0.5, 0.7, 2.5)]
    assert [pixel(tracks, point) for point in below] == [theme.TEXT, EMPTY, theme.ACCENT]
