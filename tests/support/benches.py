"""The canvas, the timeline and the stats in a window of their own, which opens quickly."""

from effects import burst, effect_of
from PySide6.QtWidgets import QVBoxLayout, QWidget

from motefx.ui.canvas.preview import Preview
from motefx.ui.theme import WELL
from motefx.ui.timeline.panel import TimelinePanel
from motefx.ui.workspace import Workspace

EMPTY, WHITE = WELL, "#ffffff"


def block(size=40, color=WHITE, **fields):
    """A layer that is one solid square."""
    look = {"sprite": {"shape": "pixel", "size": size}, "color": color} | fields.pop("look", {})
    return {"counters": burst(1), "lifetime": 100, "max_particles": 1, "look": look} | fields


class Bench(QWidget):
    def __init__(self, *layers, time=0.5, **settings):
        super().__init__()
        self.workspace = Workspace(effect_of(*layers, **settings), self)
        self.document, self.playback = self.workspace.document, self.workspace.playback
        self.playback.pause()
        self.playback.seek(time)
        self.preview, self.timeline = Preview(self.workspace), TimelinePanel(self.workspace)
        self.canvas = self.preview.canvas
        self.canvas.set_view(0j, 1)
        column = QVBoxLayout(self)
        column.addWidget(self.preview, 1)
        column.addWidget(self.timeline)
        column.addWidget(self.preview.status)
        self.timeline.setFixedHeight(150)
        self.resize(800, 660)

    @property
    def layer(self):
        return self.document.layer

    def closeEvent(self, event):
        self.preview.shut_down()


def opener(qtbot):
    """The body of a fixture that opens benches."""
    opened = []

    def open_bench(*layers, **settings):
        opened.append(bench := Bench(*layers, **settings))
        qtbot.addWidget(bench)
        with qtbot.waitActive(bench):
            bench.show()
            bench.activateWindow()
        bench.canvas.setFocus()
        bench.canvas.finish_drawing()
        return bench

    return open_bench


def shown_copy(playback):
    """The copy that the preview shows, once its thread has come to rest."""
    playback.wait()
    return playback._simulation.run.copy
