"""What the effect costs along its timeline and in each layer, over the advice."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLabel, QMenu, QSizePolicy, QWidget

from ...editor import timing
from ...editor.advice.plug_ins import plug_ins
from ...editor.costs import Costs, measure_costs
from ...editor.preview.stage import Stage
from ...editor.worker import Worker
from ...engine import Effect
from ...engine.errors import brief
from .. import theme
from ..widgets.actions import Choices, menu_button
from ..workspace import Workspace
from .advice_list import AdviceList
from .adviser import Adviser
from .amounts import short_amount
from .plot import TimePlot
from .table import CostTable

_DEBOUNCE_MS = 200
_PLAYHEAD_MS = 66
_QUANTITIES = ("Particles", "Pixels")


class StatsPanel(QWidget):
    """The Stats dock. While visible, it measures the effect a moment after each change."""

    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._document, self._playback = document, playback = workspace.document, workspace.playback
        self.costs: Costs | None = None
        self._measured: tuple[Effect, Stage] | None = None
        self._worker = Worker("costs", self)
        self._debounce = QTimer(self, singleShot=True, interval=_DEBOUNCE_MS)
        self._playhead_timer = QTimer(self, singleShot=True, interval=_PLAYHEAD_MS)
        self.plot, self.table, self.advice_list = TimePlot(), CostTable(), AdviceList(workspace)
        self.quantity_menu = QMenu("What the plot shows", self)
        self._quantities = Choices(self.quantity_menu, {name: name for name in _QUANTITIES})
        self.quantity_button = menu_button(self.quantity_menu, "chevron-down")
        self.quantity_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # so that Space still plays
        self.peak_label = _label(theme.MUTED)
        self.engine_note = _label(theme.WARNING)
        self.engine_note.setWordWrap(True)
        self._adviser = Adviser.of(workspace)
        self._lay_out()

        self._debounce.timeout.connect(self._measure)
        self._playhead_timer.timeout.connect(self._show_playhead)
        self._quantities.chosen.connect(self._show_quantity)
        self.plot.time_chosen.connect(self._go_to)
        self.table.layer_chosen.connect(self._select)
        self._adviser.changed.connect(self._show_or_hide_advice)
        document.opened.connect(self._clear)
        document.changed.connect(self._measure_soon)
        document.changed.connect(self._show_engine)
        document.selection_changed.connect(self._show_costs)
        playback.controls_changed.connect(self._measure_soon)
        playback.images_changed.connect(self._measure_again)
        playback.time_changed.connect(self._follow_time)
        self._show_quantity("Particles")
        self._show_engine()
        self._show_or_hide_advice()

    @property
    def is_current(self) -> bool:
        return not (self._debounce.isActive() or self._worker.is_busy)

    def _lay_out(self) -> None:
        self._grid = grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(4)
        grid.setVerticalSpacing(0)
        heading = QHBoxLayout()
        heading.addWidget(self.quantity_button)
        heading.addWidget(self.peak_label, 1)
        grid.addLayout(heading, 0, 0)
        grid.addWidget(self.plot, 1, 0)
        grid.addWidget(self.table, 0, 1, 2, 1)
        grid.addWidget(self.advice_list, 2, 0, 1, 2)
        grid.addWidget(self.engine_note, 3, 0, 1, 2)
        grid.setRowStretch(1, 2)
        grid.setColumnStretch(0, 3)
        grid.setColumnStretch(1, 2)
        for part in (self.plot, self.table, self.advice_list):
            part.setMinimumSize(80, 30)
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.table.setMinimumWidth(
            self.fontMetrics().horizontalAdvance("flames Peak Pixels 0.00") + 60
        )

    def _show_or_hide_advice(self) -> None:
        self.advice_list.setVisible(bool(self._adviser.advice))
        self._grid.setRowStretch(2, 1 if self._adviser.advice else 0)

    def showEvent(self, event: QShowEvent) -> None:
        self._measure()
        self._show_playhead()

    def hideEvent(self, event: QHideEvent) -> None:
        self._debounce.stop()
        if self._worker.is_busy:
            self._worker.cancel()
            self._measured = None

    def _clear(self) -> None:
        """Removes the last effect's figures, since measuring the new one may take seconds."""
        self._worker.cancel()
        self._measured = None
        self.table.clear()
        self.plot.remove_layers()
        self._receive(None)

    def _measure_again(self) -> None:
        self._measured = None
        self._measure_soon()

    def _measure_soon(self) -> None:
        if self.isVisible():
            self._debounce.start()

    def _measure(self) -> None:
        scene = self._document.effect, self._playback.stage
        if scene != self._measured:
            self._measured = scene
            self._worker.cancel()
            # A plug-in's exception is reported by the preview.
            measure = partial(measure_costs, *scene)
            self._worker.submit(measure, self._receive, lambda _: self._receive(None))

    def _receive(self, costs: Costs | None) -> None:
        self.costs = costs
        self._show_costs()
        self._show_playhead()

    def _show_quantity(self, name: str) -> None:
        self._quantity = name
        self._quantities.mark(name)
        self.quantity_button.setText(name)
        self._show_costs()

    def _show_costs(self) -> None:
        costs = self.costs
        for part in (self.plot, self.table):
            part.setEnabled(costs is not None)
        if costs is None:
            is_measuring = self._measured is None or self._worker.is_busy
            self.peak_label.setText("measuring…" if is_measuring else "it cannot be played")
            return
        if _names(costs.effect) != _names(self._document.effect):
            return  # the document's colors and selection do not match these rows
        rows = costs.counts if self._quantity == "Particles" else costs.pixels
        colors = [theme.layer_color(number) for number in self._document.layer_colors]
        selection = self._document.selection
        self.plot.show_layers(costs.times, rows, colors, selection)
        self.table.show_costs(costs, colors, selection)
        total = rows.sum(0)
        peak = f"peak {short_amount(total.max())} at {costs.times[total.argmax()]:.2f} s"
        self.peak_label.setText(peak if total.any() else "none")

    def _follow_time(self) -> None:
        if self.isVisible() and not self._playhead_timer.isActive():
            self._playhead_timer.start()

    def _show_playhead(self) -> None:
        """Moves the plot's playhead. Past the end, a loop's repeats its last cycle."""
        if self.costs:
            effect, time, end = self.costs.effect, self._playback.time, self.costs.times[-1]
            if time > end + 1e-6 and timing.plays_forever(effect):
                time = max(end - effect.duration, 0) + time % effect.duration
            self.plot.playhead.setValue(min(time, end))

    def _go_to(self, time: float) -> None:
        if self.costs:
            self._playback.pause()
            self._playback.seek(float(self.costs.times[abs(self.costs.times - time).argmin()]))

    def _select(self, name: str) -> None:
        if name in (names := _names(self._document.effect)):
            self._document.select(names.index(name))

    def _show_engine(self) -> None:
        found = plug_ins(self._document.effect)
        self.engine_note.setVisible(bool(found))
        if found:
            layer, kind = found[0]
            what = f"one of {len(found)} Python plug-ins" if found[1:] else "a Python plug-in"
            self.engine_note.setText(
                "Plays on the Python engine, which is much slower than the native player: "
                f"{kind} in the layer {brief(layer)} is {what}."
            )


def _names(effect: Effect) -> list[str]:
    return [layer.name for layer in effect.emitters]


def _label(color: str) -> QLabel:
    label = QLabel(indent=6, textFormat=Qt.TextFormat.PlainText)
    label.setStyleSheet(f"QLabel {{ color: {color}; }}")
    label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return label
