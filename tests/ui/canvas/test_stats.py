from typing import Literal

import numpy as np
from effects import burst, effect_of, rate
from pointing import LEFT
from PySide6.QtTest import QTest

from motefx.engine import Behavior
from motefx.ui import theme
from motefx.ui.stats.panel import StatsPanel


def shows(widget, color):
    image = widget.grab().toImage()
    pixels = np.frombuffer(image.constBits(), np.uint32)
    return (pixels == color.rgb()).sum() > 10


def test_the_plots_follow_each_layers_count_and_the_frame_times(open_bench, qtbot):
    ribboned = {"counters": burst(7), "lifetime": 9, "look": {"ribbon": {}}}
    bench = open_bench({"counters": rate(100), "lifetime": 9}, ribboned, time=0, duration=9)
    panel = StatsPanel(bench.workspace)
    qtbot.addWidget(panel)
    panel.resize(700, 190)
    panel.show()
    for time in (0.2, 0.4, 0.6):
        bench.playback.seek(time)
        bench.canvas.finish_drawing()

    def latest():
        return [curve.getData()[1][-3:].tolist() for curve in panel.count_curves]

    qtbot.waitUntil(lambda: latest() == [[20, 40, 60], [7, 7, 7]])
    assert (panel.total_curve.getData()[1] > panel.simulate_curve.getData()[1]).all()
    assert shows(panel.count_plot, theme.layer_color(0))

    bench.document.open(effect_of())
    qtbot.waitUntil(lambda: not panel.count_curves)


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
    assert advice.item(0).text() == "No warnings"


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
