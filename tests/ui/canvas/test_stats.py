from typing import Literal

import numpy as np
import pytest
from benches import block
from effects import burst, effect_of, rate
from pointing import LEFT, pick
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from motefx.editor.costs import measure_costs
from motefx.editor.preview.stage import Stage
from motefx.engine import Behavior
from motefx.engine.render import PygameRenderer
from motefx.ui import theme
from motefx.ui.stats.panel import StatsPanel


def shows(widget, color):
    image = widget.grab().toImage()
    pixels = np.frombuffer(image.constBits(), np.uint32)
    return (pixels == color.rgb()).sum() > 10


def open_stats(bench, qtbot):
    panel = StatsPanel(bench.workspace)
    qtbot.addWidget(panel)
    panel.resize(750, 190)
    panel.show()
    qtbot.waitUntil(lambda: panel.costs is not None)
    return panel


def cells(panel, column):
    table = panel.table
    return [table.topLevelItem(row).text(column) for row in range(table.topLevelItemCount())]


def test_the_plot_and_its_legend_show_the_whole_timeline_without_playing_it(open_bench, qtbot):
    late = block(100, counters=burst(7, time=0.5), lifetime=0.25, max_particles=7)
    stream = block(10, counters=rate(60), lifetime=2, max_particles=99)
    bench = open_bench(late, stream, time=0, duration=1, loop=False)
    panel = open_stats(bench, qtbot)
    times = panel.plot.bands[0].getData()[0]
    assert (times[0], times[-1]) == (0, pytest.approx(3))
    tops = [np.interp([0.25, 0.6, 1.5], *band.getData()) for band in panel.plot.bands]
    np.testing.assert_allclose(tops, [[0, 7, 0], [15, 43, 60]], atol=1)
    assert [cells(panel, n) for n in range(3)] == [["a", "b"], ["7", "60"], ["70k", "6k"]]
    assert panel.peak_label.text().startswith("peak 60 at ")
    assert shows(panel.plot, theme.layer_color(0)) and not shows(panel.plot, theme.layer_color(1))

    pick(panel.quantity_menu, "Pixels")
    assert panel.peak_label.text().startswith("peak 74.") and " at 0.7" in panel.peak_label.text()
    second = panel.table.visualItemRect(panel.table.topLevelItem(1)).center()
    QTest.mouseClick(panel.table.viewport(), LEFT, pos=second)
    assert bench.document.selected == 1 and shows(panel.plot, theme.layer_color(1))

    spot = panel.plot.mapFromScene(panel.plot.getViewBox().mapViewToScene(QPointF(2, 1)))
    QTest.mouseClick(panel.plot.viewport(), LEFT, pos=spot)
    assert bench.playback.time == pytest.approx(2, abs=0.02)
    qtbot.waitUntil(lambda: panel.plot.playhead.value() == bench.playback.time)

    bench.document.set(("emitters", 1, "enabled"), False)
    qtbot.waitUntil(lambda: cells(panel, 1) == ["7", "0"])
    bench.document.open(effect_of())
    qtbot.waitUntil(lambda: not panel.plot.bands and not cells(panel, 0))


def test_another_effect_never_shows_the_last_ones_figures(open_bench, qtbot):
    bench = open_bench(block(counters=burst(7), max_particles=7, lifetime=0.25), loop=False)
    panel = open_stats(bench, qtbot)
    bench.document.open(effect_of(block(lifetime=0.25), loop=False))
    assert (cells(panel, 1), panel.plot.bands, panel.peak_label.text()) == ([], [], "measuring…")
    qtbot.waitUntil(lambda: cells(panel, 1) == ["1"])


def test_a_layers_time_is_its_own_and_not_its_parents_or_its_neighbors(monkeypatch):
    """The clock moves only when a plug-in or the renderer says that it has worked."""
    monkeypatch.setattr(Behavior, "types", dict(Behavior.types))
    clock = [0.0]

    class Work(Behavior):
        type: Literal["work"] = "work"
        seconds: float = 0

        def update(self, particles, dt):
            clock[0] += self.seconds

    def draw(renderer, surface, batches, camera):
        clock[0] += 100 + sum(map(len, batches))

    def working(seconds, *others, **fields):
        return block(behaviors=[{"type": "work", "seconds": seconds}, *others], **fields)

    monkeypatch.setattr("motefx.editor.costs.perf_counter", lambda: clock[0])
    monkeypatch.setattr(PygameRenderer, "draw", draw)
    spawn = {"type": "sub_emitter", "on": "birth", "emitter": "b", "count": 3}
    layers = (
        working(1, spawn, lifetime=0.5),
        working(10, counters=[], lifetime=0.5, max_particles=3),
        working(5, lifetime=0.5),
    )
    costs = measure_costs(effect_of(*layers, duration=0.1, loop=False), Stage(), lambda: None)
    assert (costs.simulate.tolist(), costs.draw.tolist()) == ([1, 10, 5], [1, 3, 1])


def test_the_badge_leads_to_the_advice_and_the_advice_to_the_field(open_editor, qtbot):
    window = open_editor(effect_of({"counters": rate(10)}, {"counters": rate(10)}))
    badge, path = window.advice_badge, ("emitters", 1, "max_particles")
    assert not badge.isVisible()
    window.document.set(path, 3)
    qtbot.waitUntil(badge.isVisible)
    assert badge.text() == "1 warning"
    QTest.mouseClick(badge, LEFT)
    advice = window.stats.advice_list
    assert advice.isVisible()
    assert "starved" in advice.item(0).text()

    with qtbot.waitSignal(window.workspace.reveal_requested) as revealed:
        QTest.mouseClick(
            advice.viewport(), LEFT, pos=advice.visualItemRect(advice.item(0)).center()
        )
    assert (revealed.args, window.document.selected) == ([path], 1)
    window.document.undo()
    qtbot.waitUntil(lambda: not badge.isVisible())
    assert not advice.isVisible()


def test_advice_about_the_whole_effect_leads_to_its_field_too(open_editor, qtbot):
    window = open_editor(effect_of({"counters": rate(100_000), "max_particles": 100_000}), time=0)
    window.document.set(("prewarm",), 21)
    qtbot.waitUntil(window.advice_badge.isVisible, timeout=20_000)
    QTest.mouseClick(window.advice_badge, LEFT)
    advice = window.stats.advice_list
    QTest.mouseClick(advice.viewport(), LEFT, pos=advice.visualItemRect(advice.item(0)).center())
    assert window.inspector.field_at(("prewarm",)).isVisible()


def test_it_says_when_and_why_python_plays_the_effect(open_editor, monkeypatch):
    monkeypatch.setattr(Behavior, "types", dict(Behavior.types))

    class Idle(Behavior):
        type: Literal["idle"] = "idle"

    window = open_editor(effect_of({"counters": rate(10), "name": "<b>smoke"}))
    note = window.show_panel("Stats").engine_note
    assert not note.isVisible()
    window.document.set(("emitters", 0, "behaviors"), [{"type": "idle"}])
    assert note.isVisible()
    assert all(words in note.text() for words in ("Python engine", "Idle", "<b>smoke"))
    window.document.undo()
    assert not note.isVisible()
