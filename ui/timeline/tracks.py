"""A row for each layer: its name, solo and mute, and its bar with bursts and tweens."""

import math

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPainter, QPen

from ...editor import timing
from ...editor.handles.grips import Grip, layer_grips
from ...engine import Emitter
from .. import theme
from ..widgets.dragging import Modifiers
from ..widgets.painting import LEFT, diamond, faded, fill
from ..workspace import Workspace
from .moments import CUE_COLOR
from .scale import HEADER, ROW, Scale, mute_area, row_area, solo_area
from .strip import GRAB, Strip

_BAR_TOP, _BAR_HEIGHT = 3, 14
_TWEEN_TOP = 14
_MOST_ECHOES = 40


class Tracks(Strip):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._grips: dict[int, list[Grip]] = {}
        self.document.selection_changed.connect(self.update)

    def set_scale(self, scale: Scale) -> None:
        self._grips.clear()
        self.setMinimumHeight(len(self.document.effect.emitters) * ROW)
        super().set_scale(scale)

    def grips(self, index: int) -> list[Grip]:
        if index not in self._grips:
            self._grips[index] = layer_grips(self.playback.staged, index)
        return self._grips[index]

    def grip_area(self, index: int, grip: Grip) -> QRectF:
        top, height = (_TWEEN_TOP, ROW - _TWEEN_TOP) if "tween" in grip.kind else (0, ROW)
        end = grip.end if grip.kind in ("bar", "tween") else grip.start
        return self.between(grip.start, end, index * ROW + top, height).adjusted(-GRAB, 0, GRAB, 0)

    def _row_at(self, point: QPointF) -> int | None:
        index = int(point.y() // ROW)
        return index if 0 <= index < len(self.document.effect.emitters) else None

    def grip_at(self, point: QPointF) -> Grip | None:
        index = self._row_at(point)
        if index is None or point.x() < HEADER:
            return None
        grips = reversed(self.grips(index))
        return next((grip for grip in grips if self.grip_area(index, grip).contains(point)), None)

    def press(self, point: QPointF, modifiers: Modifiers) -> bool:
        index = self._row_at(point)
        if index is not None:
            layer = self.document.effect.emitters[index]
            if solo_area(index).contains(point):
                self.playback.toggle_solo(layer.name)
            elif mute_area(index).contains(point):
                label = "Mute layer" if layer.enabled else "Unmute layer"
                self.workspace.set(("emitters", index, "enabled"), not layer.enabled, label)
            elif point.x() < HEADER or self.grip_at(point):
                self.document.select(index)
        return point.x() >= HEADER and super().press(point, modifiers)

    def hint_at(self, point: QPointF) -> str:
        index = self._row_at(point) or 0
        if solo_area(index).contains(point):
            return "Solo: draw only this layer in the preview"
        return "Mute: switch this layer off in the effect" * mute_area(index).contains(point)

    def draw_still(self, painter: QPainter, area: QRect) -> None:
        effect = self.document.effect
        rows = range(area.top() // ROW, min(area.bottom() // ROW + 1, len(effect.emitters)))
        painter.fillRect(area, QColor(theme.WELL))
        painter.fillRect(QRect(0, 0, HEADER, self.height()), QColor(theme.PANEL))
        if looped := self.loop_area(0, self.height()):
            painter.fillRect(looped, faded(theme.ACCENT, 22))
        prewarmed = QBrush(QColor(theme.BORDER), Qt.BrushStyle.BDiagPattern)
        painter.fillRect(self.between(0, self.scale.lead, 0, self.height()), prewarmed)
        painter.setPen(QPen(QColor(theme.FAINT), 1, Qt.PenStyle.DashLine))
        for start in self._cycles()[1:] or [effect.duration]:
            x = round(self.scale.x(start)) + 0.5
            painter.drawLine(QLineF(x, 0, x, self.height()))
        for index in rows:
            layer = effect.emitters[index]
            is_hidden = self.playback.solo and layer.name not in self.playback.solo
            if area.left() < HEADER:
                self._draw_header(painter, index, layer)
            plays = layer.enabled and timing.periods(self.playback.staged, layer)
            painter.setOpacity(1 if plays and not is_hidden else 0.3)
            self._draw_track(painter, index, layer)
            painter.setOpacity(1)
            self._draw_triggers(painter, index, layer)

    def draw_over(self, painter: QPainter) -> None:
        modes = QPainter.CompositionMode
        painter.setCompositionMode(modes.CompositionMode_Lighten)  # as if behind the bars and text
        selected = row_area(self.document.selected, 0, self.width())
        painter.fillRect(selected, faded(theme.SELECTION, 110))
        painter.setCompositionMode(modes.CompositionMode_SourceOver)
        super().draw_over(painter)

    def _cycles(self) -> list[float]:
        effect = self.document.effect
        count = math.ceil(self.scale.span / effect.duration - 1e-6) if effect.loop else 1
        return [cycle * effect.duration for cycle in range(min(count, _MOST_ECHOES))]

    def _draw_header(self, painter: QPainter, index: int, layer: Emitter) -> None:
        fill(painter, QRectF(8, index * ROW + 6, 8, 8), theme.layer_color(index), 4)
        area = row_area(index, 22, HEADER - 46)
        name = " ".join(layer.name.split())
        short = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, int(area.width()))
        painter.setPen(QColor(theme.TEXT if layer.enabled else theme.FAINT))
        painter.drawText(area, LEFT, short)
        for button, letter, is_on, color in (
            (solo_area(index), "S", layer.name in self.playback.solo, theme.WARNING),
            (mute_area(index), "M", not layer.enabled, theme.ERROR),
        ):
            fill(painter, button, color if is_on else theme.CARD)
            painter.setPen(QColor(theme.WELL if is_on else theme.MUTED))
            painter.drawText(button, Qt.AlignmentFlag.AlignCenter, letter)

    def _draw_track(self, painter: QPainter, index: int, layer: Emitter) -> None:
        color, top = theme.layer_color(index), index * ROW
        if not layer.counters:
            is_child = layer.name in self.document.effect.sub_emitters()
            painter.setPen(QColor(theme.FAINT))
            text = "Spawned by a sub-emitter" if is_child else "Emits on request"
            painter.drawText(row_area(index, self.scale.x(0), self.width()), LEFT, text)
        for grip in self.grips(index):
            area = self.between(grip.start, grip.end, top + _BAR_TOP, _BAR_HEIGHT)
            if grip.kind == "bar":
                self._draw_bar(painter, area, layer, color)
            elif grip.kind == "end":
                fill(painter, area.adjusted(-3, 0, 0, 0), color, 1)
            elif grip.kind == "marker":
                middle = area.center().y()
                painter.setPen(QPen(QColor(theme.TEXT), 2, Qt.PenStyle.DotLine))
                painter.drawLine(QLineF(area.left(), middle, area.right(), middle))
                painter.setPen(QColor(theme.WELL))
                painter.setBrush(color.lighter(135))
                painter.drawPolygon(diamond(QPointF(area.left(), middle), 5.5))
            else:
                y = top + _TWEEN_TOP + 2
                painter.setPen(QPen(QColor(theme.TEXT), 2))
                painter.drawLine(QLineF(area.left(), y, area.right(), y))
                painter.setBrush(QColor(theme.WELL))
                painter.drawEllipse(QPointF(area.left(), y), 2.5, 2.5)

    def _draw_triggers(self, painter: QPainter, index: int, layer: Emitter) -> None:
        """A line at each cue that acts on the layer, or else the trigger that it waits for."""
        effect, row = self.playback.staged, row_area(index, HEADER, self.width())
        painter.setPen(QPen(QColor(CUE_COLOR), 1.5))
        for cue in effect.rehearsal:
            if cue.trigger in (layer.starts_on, layer.stops_on, layer.clears_on):
                x = self.scale.x(cue.time + self.scale.lead)
                painter.drawLine(QLineF(x, row.top() + 1, x, row.bottom() - 1))
        if not timing.periods(effect, layer) and layer.counters:
            text = " ".join(f"Waits for {layer.starts_on}".split())
            painter.setPen(QColor(theme.MUTED))
            painter.drawText(row.adjusted(self.scale.x(0) - HEADER + 12, 0, 0, 0), LEFT, text)

    def _draw_bar(self, painter: QPainter, area: QRectF, layer: Emitter, color: QColor) -> None:
        """Then, more faintly, how long its last particles live and its later cycles."""
        effect = self.playback.staged
        first, last = layer.window(effect.duration)
        is_stream = any(counter.last_time() == math.inf for counter in layer.counters)
        periods = timing.periods(effect, layer) or [timing.Period(0, effect.duration)]
        # A stream that cues start or stop is one stretch, not a cycle and its echoes.
        is_unbroken = effect.rehearsal and is_stream and (first, last) == (0, effect.duration)
        for start, stop in periods:
            seen = min(stop, self.scale.span)
            cycles = max(math.ceil((seen - start) / effect.duration - 1e-6), 1)
            for cycle in range(1 if is_unbroken else min(cycles, _MOST_ECHOES)):
                begins = start + cycle * effect.duration
                end = seen if is_unbroken else min(begins + last, stop)
                bar = self.between(
                    begins + first, max(end, begins + first), area.top(), _BAR_HEIGHT
                )
                fill(painter, bar, faded(color, 22 if cycle else 150 if is_stream else 60))
            final = start + (cycles - 1) * effect.duration if stop < math.inf else start
            born = min(final + timing.last_birth(layer, effect.duration), stop)
            self._draw_tail(painter, born, area.top() + 4, layer, color)

    def _draw_tail(
        self, painter: QPainter, born: float, top: float, layer: Emitter, color: QColor
    ) -> None:
        effect = self.playback.staged
        ends = [born + timing.own_life(effect, layer, endless=self.scale.span)]
        for cue in effect.rehearsal:
            clears = cue.trigger == layer.clears_on
            if clears and (time := cue.time + self.scale.lead) >= born:
                ends.append(time)
        tail = self.between(born, min(ends), top, _BAR_HEIGHT - 8)
        fade = QLinearGradient(tail.topLeft(), tail.topRight())
        fade.setColorAt(0, faded(color, 130))
        fade.setColorAt(1, faded(color, 25))
        painter.fillRect(tail, fade)
