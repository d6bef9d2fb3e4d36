"""Plots of the latest frames' particle counts and times, beside the advice."""

from typing import Any

import numpy as np
from PySide6.QtCore import QRect, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QShowEvent
from PySide6.QtWidgets import (
    QGridLayout,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QSizePolicy,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

# isort: split
import pyqtgraph  # after PySide6, or it may pick another binding

from ...editor.advice.plug_ins import plug_ins
from ...engine.errors import brief
from .. import theme
from ..widgets.painting import glyph
from ..workspace import Workspace
from .adviser import Adviser

_REFRESH_MS = 125
_LONGEST_GAP = 0.5
"""A pause takes up no more of a plot than this."""
_SECONDS = 5
_BESIDE_TEXT = 44


class _WrappedRows(QStyledItemDelegate):
    """Qt measures wrapped text as if the icon and margins took no room, and so cuts it short."""

    def __init__(self, view: QListWidget) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Any) -> QSize:
        room = QRect(0, 0, max(self._view.viewport().width() - _BESIDE_TEXT, 1), 0)
        text = self._view.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, index.data())
        return QSize(room.width(), text.height() + 6)


class StatsPanel(QWidget):
    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.count_plot, self.time_plot = _plot(), _plot()
        self.count_curves: list[Any] = []
        self.total_curve = self.time_plot.plot(pen=theme.TEXT)
        self.simulate_curve = self.time_plot.plot(pen=theme.ACCENT)
        self.advice_list = QListWidget()
        self.advice_list.setWordWrap(True)
        self.advice_list.setSpacing(2)
        self.advice_list.setItemDelegate(_WrappedRows(self.advice_list))
        self.advice_list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.advice_list.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.advice_list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.advice_list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        simulate, draw = _colored("simulate", theme.ACCENT), _colored("draw", theme.TEXT)
        titles = "Live particles by layer", f"Frame, ms: {simulate} + {draw}", "Advice"
        for column, widget in enumerate((self.count_plot, self.time_plot, self.advice_list)):
            title = QLabel(_colored(titles[column], theme.MUTED), indent=6)
            for row, part in enumerate((title, widget)):
                part.setMinimumSize(80, 60 if row else 20)
                part.setSizePolicy(QSizePolicy.Policy.Ignored, part.sizePolicy().verticalPolicy())
                grid.addWidget(part, row, column)
            grid.setColumnStretch(column, 1)
        self.engine_note = QLabel(wordWrap=True, indent=6, textFormat=Qt.TextFormat.PlainText)
        self.engine_note.setStyleSheet(f"QLabel {{ color: {theme.WARNING}; }}")
        self.engine_note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        grid.addWidget(self.engine_note, 2, 0, 1, 3)
        grid.setRowStretch(1, 1)

        self._adviser = Adviser.of(workspace)
        self._adviser.changed.connect(self._show_advice)
        self.advice_list.itemClicked.connect(self._go_to_field)
        self.advice_list.itemActivated.connect(self._go_to_field)
        self._soon = QTimer(self, singleShot=True, interval=_REFRESH_MS)
        self._soon.timeout.connect(self._show_readings)
        workspace.playback.meter.recorded.connect(self._refresh_soon)
        workspace.document.selection_changed.connect(self._refresh_soon)
        workspace.document.changed.connect(self._show_engine)
        self._show_advice()
        self._show_engine()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_readings()

    def _refresh_soon(self) -> None:
        if self.isVisible() and not self._soon.isActive():
            self._soon.start()

    def _show_readings(self) -> None:
        readings = self._workspace.playback.meter.readings
        layers = self._workspace.document.effect.emitters
        while len(self.count_curves) > len(layers):
            self.count_plot.removeItem(self.count_curves.pop())
        while len(self.count_curves) < len(layers):
            self.count_curves.append(self.count_plot.plot())
        clocks = np.array([reading.clock for reading in readings])
        ago = np.diff(clocks, prepend=clocks[:1]).clip(max=_LONGEST_GAP).cumsum()
        ago -= ago[-1:]
        counts = np.array([[one.counts.get(layer.name, 0) for one in readings] for layer in layers])
        for index, (curve, row) in enumerate(zip(self.count_curves, counts, strict=True)):
            is_selected, color = (
                index == self._workspace.document.selected,
                theme.layer_color(index),
            )
            curve.setData(ago, row, pen=color if is_selected else color.darker(170))
            curve.setZValue(is_selected)
        simulate, draw = np.reshape([(one.simulate, one.draw) for one in readings], (-1, 2)).T * 1e3
        self.simulate_curve.setData(ago, simulate)
        self.total_curve.setData(ago, simulate + draw)
        self.count_plot.setYRange(0, counts.max(initial=5) * 1.1, padding=0)
        # One slow frame would flatten all the rest.
        usual = np.percentile(simulate + draw, 97) if readings else 0
        self.time_plot.setYRange(0, max(usual * 1.4, 2), padding=0)

    def _show_engine(self) -> None:
        found = plug_ins(self._workspace.document.effect)
        self.engine_note.setVisible(bool(found))
        if found:
            layer, kind = found[0]
            what = f"one of {len(found)} Python plug-ins" if found[1:] else "a Python plug-in"
            self.engine_note.setText(
                "Plays on the Python engine, which is much slower than the native player: "
                f"{kind} in the layer {brief(layer)} is {what}."
            )

    def _show_advice(self) -> None:
        self.advice_list.clear()
        for _, message in self._adviser.advice:
            sentence = message[:1].upper() + message[1:]
            QListWidgetItem(glyph("alert-outline", theme.WARNING), sentence, self.advice_list)
        if not self._adviser.advice:
            item = QListWidgetItem(glyph("check"), "No warnings", self.advice_list)
            item.setFlags(Qt.ItemFlag.NoItemFlags)
            item.setForeground(QColor(theme.MUTED))

    def _go_to_field(self, item: QListWidgetItem) -> None:
        if self._adviser.advice and self._adviser.is_current:
            path = self._adviser.advice[self.advice_list.row(item)].path
            if path[0] == "emitters":
                self._workspace.document.select(int(path[1]))
            self._workspace.reveal_requested.emit(path)


def _colored(text: str, color: str) -> str:
    return f'<span style="color: {color}">{text}</span>'


def _plot() -> Any:
    plot: Any = pyqtgraph.PlotWidget(background=theme.WELL, enableMenu=False)
    plot.setMouseEnabled(False, False)
    plot.hideButtons()
    plot.setXRange(-_SECONDS, 0, padding=0.02)
    plot.getAxis("bottom").setTicks([[(-ago, f"−{ago} s") for ago in (2, 4)]])
    for side in ("left", "bottom"):
        plot.getAxis(side).setPen(theme.BORDER)
        plot.getAxis(side).setTextPen(theme.MUTED)
    plot.getAxis("left").setStyle(maxTickLevel=0)
    return plot
