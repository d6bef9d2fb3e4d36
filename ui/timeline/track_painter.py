"""Draws a layer's track: its bar with bursts, tweens and cues, and how long its particles last."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPen

from ...editor import timing
from ...editor.handles.grips import Grip
from ...engine import Effect, Emitter
from .. import theme
from ..widgets.messages import one_line
from ..widgets.painting import LEFT, diamond, faded, fill
from .flags import CUE_COLOR
from .scale import HEADER, ROW, Scale, row_area

TWEEN_TOP = 14
MOST_CYCLES = 40
_BAR_TOP, _BAR_HEIGHT = 3, 14


class TrackPainter:
    def __init__(self, painter: QPainter, effect: Effect, scale: Scale) -> None:
        self._painter, self._effect, self._scale = painter, effect, scale

    def draw_layer(self, row: int, layer: Emitter, grips: list[Grip], color: QColor) -> None:
        painter, top = self._painter, row * ROW
        if not layer.counters:
            is_child = layer.name in self._effect.sub_emitters()
            painter.setPen(QColor(theme.FAINT))
            text = "Spawned by a sub-emitter" if is_child else "Emits on request"
            painter.drawText(row_area(row, self._scale.x(0), self._scale.width), LEFT, text)
        for grip in grips:
            area = self._scale.between(grip.start, grip.end, top + _BAR_TOP, _BAR_HEIGHT)
            if grip.kind == "bar":
                self._draw_bar(area, layer, color)
            elif grip.kind == "end":
                fill(painter, area.adjusted(-3, 0, 0, 0), color, 1)
            elif grip.kind == "burst":
                middle = area.center().y()
                painter.setPen(QPen(QColor(theme.TEXT), 2, Qt.PenStyle.DotLine))
                painter.drawLine(QLineF(area.left(), middle, area.right(), middle))
                painter.setPen(QColor(theme.WELL))
                painter.setBrush(color.lighter(135))
                painter.drawPolygon(diamond(QPointF(area.left(), middle), 5.5))
            else:
                y = top + TWEEN_TOP + 2
                painter.setPen(QPen(QColor(theme.TEXT), 2))
                painter.drawLine(QLineF(area.left(), y, area.right(), y))
                painter.setBrush(QColor(theme.WELL))
                painter.drawEllipse(QPointF(area.left(), y), 2.5, 2.5)

    def draw_triggers(self, row: int, layer: Emitter) -> None:
        """A line at each cue that acts on the layer, or else the trigger that it waits for."""
        painter, effect = self._painter, self._effect
        area = row_area(row, HEADER, self._scale.width)
        painter.setPen(QPen(QColor(CUE_COLOR), 1.5))
        for cue in effect.rehearsal:
            if cue.trigger in (layer.starts_on, layer.stops_on, layer.clears_on):
                x = self._scale.x(cue.time + self._scale.prewarm_offset)
                painter.drawLine(QLineF(x, area.top() + 1, x, area.bottom() - 1))
        if not timing.periods(effect, layer) and layer.counters:
            text = one_line(f"Waits for {layer.starts_on}")
            painter.setPen(QColor(theme.MUTED))
            painter.drawText(area.adjusted(self._scale.x(0) - HEADER + 12, 0, 0, 0), LEFT, text)

    def _draw_bar(self, area: QRectF, layer: Emitter, color: QColor) -> None:
        """Draws the layer's bar and, more faintly, its later cycles and its particles' lives."""
        effect = self._effect
        first, last = layer.window(effect.duration)
        is_stream = any(counter.last_time() == math.inf for counter in layer.counters)
        periods = timing.periods(effect, layer) or [timing.Period(0, effect.duration)]
        # A stream that cues start or stop is one stretch, not a cycle and its repeats.
        is_unbroken = effect.rehearsal and is_stream and (first, last) == (0, effect.duration)
        for start, stop in periods:
            seen = min(stop, self._scale.span)
            cycles = max(math.ceil((seen - start) / effect.duration - 1e-6), 1)
            for cycle in range(1 if is_unbroken else min(cycles, MOST_CYCLES)):
                begins = start + cycle * effect.duration
                end = seen if is_unbroken else min(begins + last, stop)
                bar = self._scale.between(
                    begins + first, max(end, begins + first), area.top(), _BAR_HEIGHT
                )
                fill(self._painter, bar, faded(color, 22 if cycle else 150 if is_stream else 60))
            final = start + (cycles - 1) * effect.duration if stop < math.inf else start
            born = min(final + timing.last_birth(layer, effect.duration), stop)
            self._draw_tail(born, area.top() + 4, layer, color)

    def _draw_tail(self, born: float, top: float, layer: Emitter, color: QColor) -> None:
        """Draws a fading bar from the last birth until those particles die or are cleared."""
        effect = self._effect
        ends = [born + timing.own_life(effect, layer, endless=self._scale.span)]
        for cue in effect.rehearsal:
            clears = cue.trigger == layer.clears_on
            if clears and (time := cue.time + self._scale.prewarm_offset) >= born:
                ends.append(time)
        tail = self._scale.between(born, min(ends), top, _BAR_HEIGHT - 8)
        fade = QLinearGradient(tail.topLeft(), tail.topRight())
        fade.setColorAt(0, faded(color, 130))
        fade.setColorAt(1, faded(color, 25))
        self._painter.fillRect(tail, fade)

    def draw_group(self, row: int, bar: Grip, grips: list[Grip]) -> None:
        """The group's bar, lighter where its layers play, with a dot at each of their bursts."""
        painter, top = self._painter, row * ROW + _BAR_TOP
        area = self._scale.between(bar.start, bar.end, top, _BAR_HEIGHT)
        area.setWidth(max(area.width(), 3))
        fill(painter, area, theme.RAISED)
        playing = QPainterPath()  # one shape, or a dimmed group's overlaps would add up
        playing.setFillRule(Qt.FillRule.WindingFill)
        for grip in grips:
            if grip.kind == "bar":
                own = self._scale.between(grip.start, grip.end, top, _BAR_HEIGHT)
                playing.addRoundedRect(own, 3, 3)
        painter.fillPath(playing, QColor(theme.FAINT))
        painter.setPen(QColor(theme.WELL))
        painter.setBrush(QColor(theme.TEXT))
        for start in {grip.start for grip in grips if grip.kind == "burst"}:
            painter.drawEllipse(QPointF(self._scale.x(start), area.center().y()), 3, 3)
