"""The pyqtgraph plot of a curve: axes, the band that chance can give, and the line itself."""

from typing import Any

from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QColor, QResizeEvent

# isort: split
# After PySide6, or pyqtgraph would pick PyQt6 wherever that is installed.
import pyqtgraph as pg

from ...editor.values import curves
from ...editor.values.snapping import round_step
from ...engine.model.values import Value, value_band
from .. import theme
from ..widgets.painting import faded


class Plot(pg.PlotWidget):
    """Draws a curve, and takes no input. That goes to `overlay`, a widget that covers it."""

    def __init__(self) -> None:
        self.overlay: Any = None
        super().__init__(background=theme.WELL, enableMenu=False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(70)
        self.setAntialiasing(True)
        item: Any = self.getPlotItem()
        item.hideButtons()
        item.setContentsMargins(0, 4, 4, 0)
        self.view: Any = item.getViewBox()
        self.view.setMouseEnabled(False, False)
        self.view.setXRange(-0.025, 1.025, padding=0)
        font = self.font()
        font.setPixelSize(10)
        for side in ("left", "bottom"):
            axis = item.getAxis(side)
            axis.setPen(pg.mkPen(None))
            axis.setTickPen(pg.mkPen(theme.FAINT))
            axis.setTextPen(theme.MUTED)
            axis.setGrid(90)
            axis.setStyle(tickFont=font, maxTickLevel=0, hideOverlappingLabels=False)
            axis.enableAutoSIPrefix(False)
        self._left, self._bottom = item.getAxis("left"), item.getAxis("bottom")
        self._left.setWidth(38)
        self._bottom.setHeight(16)
        edge = pg.mkPen(QColor(theme.ACCENT).darker(170))
        self.low, self.high = pg.PlotCurveItem(pen=edge), pg.PlotCurveItem(pen=edge)
        width = 2 * self.devicePixelRatioF()  # pyqtgraph's pens are in device pixels
        self.line = pg.PlotCurveItem(pen=pg.mkPen(theme.ACCENT, width=width), antialias=True)
        self._band = pg.FillBetweenItem(self.low, self.high, brush=faded(theme.ACCENT, 45))
        for each in (self._band, self.low, self.high, self.line):
            item.addItem(each)
        self.span = 0.0, 1.0

    def show_value(self, value: Value) -> None:
        t = curves.sample_times(value, 257)
        low, high = value_band(value, t)
        self.extent = float(low.min()), float(high.max())
        self.line.setData(t, (low + high) / 2)
        if has_band := bool((high > low).any()):
            with QSignalBlocker(self.low):  # or the band would be worked out twice
                self.low.setData(t, low)
            self.high.setData(t, high)
        for each in (self._band, self.low, self.high):
            each.setVisible(has_band)

    def show_span(self, bottom: float, top: float) -> None:
        self.span = bottom, top
        margin = (top - bottom) / 10
        self.view.setYRange(bottom - margin, top + margin, padding=0)
        self._left.setTickSpacing(levels=[(self.grid_step, 0)])

    @property
    def grid_step(self) -> float:
        return round_step((self.span[1] - self.span[0]) / 6)

    @property
    def area(self) -> QRectF:
        """In pixels: from 0 to 1 across, and all of the height."""
        area = self.view.sceneBoundingRect()
        area.setLeft(self.pixel(0, 0).x())
        area.setRight(self.pixel(1, 0).x())
        return area

    def pixel(self, t: float, value: float) -> QPointF:
        return self.view.mapViewToScene(QPointF(t, value))

    def point(self, pixel: QPointF) -> curves.Point:
        point = self.view.mapSceneToView(pixel)
        return point.x(), point.y()

    def resizeEvent(self, ev: QResizeEvent) -> None:
        super().resizeEvent(ev)
        if self.overlay:
            self.overlay.resize(self.size())
            parts = 4 if self.width() > 200 else 2
            self._bottom.setTicks([[(t / parts, f"{t / parts:g}") for t in range(parts + 1)]])
