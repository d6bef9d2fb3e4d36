"""A quantity along the effect's timeline, with the layers stacked. A press goes to that time."""

from collections.abc import Collection, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent

# isort: split
import pyqtgraph  # after PySide6, or it may pick another binding

from ...engine.arrays import Array
from .. import theme
from .amounts import short_amount

_HEADROOM = 1.08


class TimePlot(pyqtgraph.PlotWidget):
    time_chosen = Signal(float)

    def __init__(self) -> None:
        super().__init__(background=theme.WELL, enableMenu=False)
        self._plot: Any = self.getPlotItem()
        self._plot.setMouseEnabled(False, False)
        self._plot.hideButtons()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for side, label in (("left", short_amount), ("bottom", "{:g} s".format)):
            axis = self._plot.getAxis(side)
            axis.setPen(theme.BORDER)
            axis.setTextPen(theme.MUTED)
            axis.setStyle(maxTickLevel=0)
            axis.tickStrings = lambda values, *_, label=label: list(map(label, values))
        self.bands: list[Any] = []
        """For each layer, the curve along the top of its band."""
        self.peak = self._plot.plot(pen=None, symbol="o", symbolSize=6, symbolPen=None)
        self.peak.setSymbolBrush(theme.TEXT)
        self.playhead = self._plot.addLine(x=0, pen=theme.TEXT)
        for marker in (self.peak, self.playhead):
            marker.setZValue(1)

    def show_layers(
        self, times: Array, rows: Array, colors: Sequence[QColor], selection: Collection[int]
    ) -> None:
        while len(self.bands) > len(rows):
            self._plot.removeItem(self.bands.pop())
        while len(self.bands) < len(rows):
            self.bands.append(self._plot.plot())
        for index, (band, top) in enumerate(zip(self.bands, rows.cumsum(0), strict=True)):
            color = colors[index] if index in selection else colors[index].darker(160)
            band.setData(times, top, pen=None, fillLevel=0, fillBrush=color)
            band.setZValue(-index)  # each is filled down to 0, so the lower ones must cover it
        total = rows.sum(0)
        self.peak.setData([times[total.argmax()]], [total.max()])
        self.peak.setVisible(bool(total.any()))
        self._plot.setXRange(0, times[-1], padding=0.02)
        self._plot.setYRange(0, max(total.max(), 5) * _HEADROOM, padding=0)

    def remove_layers(self) -> None:
        while self.bands:
            self._plot.removeItem(self.bands.pop())
        self.peak.hide()

    def mousePressEvent(self, ev: QMouseEvent) -> None:
        if ev.buttons() & Qt.MouseButton.LeftButton:
            point = self._plot.vb.mapSceneToView(self.mapToScene(ev.position().toPoint()))
            self.time_chosen.emit(point.x())

    def mouseMoveEvent(self, ev: QMouseEvent) -> None:
        self.mousePressEvent(ev)

    def mouseReleaseEvent(self, ev: QMouseEvent) -> None:
        """Keeps the release from pyqtgraph, which never saw the press."""
