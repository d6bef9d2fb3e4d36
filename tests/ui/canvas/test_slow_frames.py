"""The preview when drawing is slow, or fails."""

from threading import Event
from time import sleep

import pytest
from benches import EMPTY, WHITE, block
from effects import burst, effect_of
from hosting import has_opengl
from pointing import (
    click_tool,
    color_at,
    pixel,
    wheel,
)
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from motefx.engine.render import PygameRenderer, open_renderer
from motefx.ui.canvas.heat import LEVELS

CORNER = -12 - 12j


def spy_on_drawing(monkeypatch, before=lambda: None):
    """Lists the draw lists that the software renderer is given."""
    calls = []

    def render(renderer, batches, *rest, real=PygameRenderer.render):
        calls.append(batches)
        before()
        return real(renderer, batches, *rest)

    monkeypatch.setattr(PygameRenderer, "render", render)
    return calls


@pytest.mark.parametrize(
    ("driver", "delay", "chosen"),
    [("Apple M2", 0, "OpenGL"), ("Old GPU", 0.3, "Software"), ("llvmpipe", 0, "Software")],
)
def test_slow_frames_move_to_a_faster_gpu(open_bench, monkeypatch, driver, delay, chosen):
    """The machine may have no GPU, so its OpenGL goes by another name, and software is slowed."""
    if not has_opengl():
        pytest.skip("no OpenGL")
    opened = []

    def open_disguised(kind):
        renderer = open_renderer(kind)
        if kind == "gl":
            opened.append(render := renderer.render)
            renderer.name = f"OpenGL ({driver})"
            renderer.render = lambda *arguments: sleep(delay) or render(*arguments)
        return renderer

    monkeypatch.setattr("motefx.editor.fastest_renderer.open_renderer", open_disguised)
    bench = open_bench(block())
    preview = bench.preview
    assert not opened
    spy_on_drawing(monkeypatch, lambda: sleep(0.1))
    for _ in range(5):
        wheel(bench.canvas, bench.canvas.view.size / 2, 1)
        assert color_at(bench.canvas, CORNER) == WHITE
    assert (preview.status.text().split()[-1], len(opened)) == (chosen, 1)
    click_tool(preview.toolbar, preview.overdraw_action)
    assert color_at(bench.canvas, CORNER) == LEVELS[1]
    preview.software_action.trigger()
    bench.canvas.finish_drawing()
    assert preview.status.text().endswith("Software")


def test_the_controls_work_while_a_frame_is_being_drawn(open_bench, qtbot, monkeypatch):
    bench, gate = open_bench(block()), Event()
    calls = spy_on_drawing(monkeypatch, lambda: gate.wait(20))
    try:
        QTest.keyClick(bench.canvas, Qt.Key.Key_Space)
        qtbot.waitUntil(lambda: bool(calls))
        QTest.keyClick(bench.canvas, Qt.Key.Key_Space)
        for color in ("#00ff00", "#0000ff", "#ff0000"):
            bench.document.set(("emitters", 0, "look", "color"), color)
            bench.playback.wait()
            QApplication.processEvents()
        assert not bench.playback.is_playing
        assert pixel(bench.canvas, bench.canvas.view.to_screen(CORNER)) == WHITE
    finally:
        gate.set()
    qtbot.waitUntil(lambda: not bench.canvas.is_drawing)
    assert pixel(bench.canvas, bench.canvas.view.to_screen(CORNER)) == "#ff0000"
    assert len(calls) == 2


def test_a_renderers_exception_is_reported_and_the_next_frame_is_drawn(
    open_bench, qtbot, monkeypatch
):
    bench = open_bench(block())
    with monkeypatch.context() as patch, qtbot.captureExceptions() as raised:
        spy_on_drawing(patch, lambda: 1 / 0)
        bench.canvas.redraw()
        qtbot.waitUntil(lambda: not bench.canvas.is_drawing)
    assert [kind for kind, _, _ in raised] == [ZeroDivisionError]
    bench.document.set(("emitters", 0, "look", "color"), "#ff0000")
    assert color_at(bench.canvas, CORNER) == "#ff0000"


def sheets(count):
    """So many faint squares, each larger than the canvas, that a frame is drawn in passes."""
    look = {"color": {"palette": ["#ff000002", "#00ff0002"]}}
    return block(1000, counters=burst(count), max_particles=count, look=look)


def test_a_heavy_frame_comes_out_whole(open_bench, monkeypatch):
    calls = spy_on_drawing(monkeypatch)
    bench = open_bench()
    bench.preview.software_action.setChecked(True)
    bench.document.open(effect_of(sheets(400)))
    bench.playback.seek(0.5)
    bench.canvas.set_view(0j, 1)
    shown = color_at(bench.canvas, CORNER)
    assert 0 < sum(map(len, calls[-1])) < 400
    whole = PygameRenderer().render(bench.playback.batches(), (1, 1), None, EMPTY)
    assert shown == "#" + whole[0, 0, :3].tobytes().hex()


def test_a_very_slow_frame_gives_way_to_an_edit(open_bench, qtbot, monkeypatch):
    bench = open_bench(block())
    bench.preview.software_action.setChecked(True)
    calls = spy_on_drawing(monkeypatch)
    bench.document.set(("emitters",), [sheets(200_000) | {"name": "a"}])
    qtbot.waitUntil(lambda: any(sum(map(len, call)) > 1 for call in calls))
    assert pixel(bench.canvas, bench.canvas.view.to_screen(CORNER)) == WHITE
    bench.document.set(("emitters",), [block(color="#ff0000") | {"name": "a"}])
    assert color_at(bench.canvas, CORNER) == "#ff0000"
    assert sum(len(batch) for call in calls for batch in call) < 20_000


def test_an_effect_too_heavy_for_the_machine_slows_down_and_says_so(open_bench, qtbot, monkeypatch):
    bench = open_bench(block(), time=0)
    bench.preview.software_action.setChecked(True)
    calls = spy_on_drawing(monkeypatch, lambda: sleep(0.2))
    QTest.keyClick(bench.canvas, Qt.Key.Key_Space)
    qtbot.waitUntil(lambda: len(calls) > 3 and "slowed" in bench.preview.status.text())
    assert 0 < bench.playback.time < 0.15 * len(calls)
