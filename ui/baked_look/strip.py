"""The film strip of the baked frames, under a line that says what was baked."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QAction, QColor, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from ...editor.baking import Baked
from ...engine.render.base import Camera
from .. import theme
from ..canvas.backdrop import Backdrop
from ..canvas.canvas import Canvas
from ..widgets.actions import switch, toolbar
from ..widgets.buttons import plain_tip
from ..widgets.dragging import Draggable, Modifiers
from ..widgets.layouts import column_of
from ..widgets.painting import LEFT, outline
from .look import BakedLook
from .sprites import BakedSprite

_PICTURE_HEIGHT = 48
_WIDEST_PICTURE = 96
_NARROWEST_SLOT = 16
_GAP = 4


class FilmStrip(Draggable):
    """Thumbnails of the baked frames, to scrub along. With too many, only some are drawn."""

    def __init__(self, canvas: Canvas, look: BakedLook) -> None:
        super().__init__()
        self.setFixedHeight(_PICTURE_HEIGHT + 2 * _GAP)
        self._canvas, self._playback, self._look = canvas, canvas.playback, look
        self._pictures: tuple[object, QPixmap] = None, QPixmap()
        look.live.changed.connect(self.update)
        canvas.view_changed.connect(self.update)
        self._playback.time_changed.connect(self.update)

    def frame_area(self, frame: int) -> QRectF:
        baked = self._look.live.baked
        assert baked
        slots, pitch, _ = self._layout(baked)
        width = pitch * slots / len(baked.frames)
        return QRectF(_GAP / 2 + frame * width, _GAP / 2, width, _PICTURE_HEIGHT + _GAP)

    def start(self, point: QPointF) -> None:
        self.drag(point, Modifiers.NoModifier)

    def drag(self, point: QPointF, modifiers: Modifiers) -> None:
        if baked := self._look.live.baked:
            first = self.frame_area(0)
            frame = int((point.x() - first.left()) // first.width())
            self._playback.pause()
            self._playback.seek(self._look.live.time_of(min(max(frame, 0), len(baked.frames) - 1)))

    def paintEvent(self, event: QPaintEvent) -> None:
        baked, frame = self._look.live.baked, self._look.frame
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.PANEL))
            if baked:
                painter.setOpacity(0.4 if self._look.live.is_slow else 1)
                painter.drawPixmap(0, 0, self._pixmap(baked))
            elif error := self._look.live.error:
                painter.setPen(QColor(theme.ERROR))
                area = self.rect().adjusted(_GAP, 0, -_GAP, 0)
                painter.drawText(area, Qt.TextFlag.TextWordWrap, _sentence(error))
            if frame is not None:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                outline(painter, self.frame_area(frame), theme.ACCENT)

    def _layout(self, baked: Baked) -> tuple[int, int, float]:
        """How many pictures there are, how far apart, and their scale."""
        (width, height), ratio = baked.size, self.devicePixelRatioF()
        scale = min(_PICTURE_HEIGHT / height, _WIDEST_PICTURE / width) * ratio
        scale = (int(scale) or scale) / ratio
        pitch = max(round(width * scale), _NARROWEST_SLOT) + _GAP
        return min(len(baked.frames), max((self.width() - _GAP) // pitch, 1)), pitch, scale

    def _pixmap(self, baked: Baked) -> QPixmap:
        backdrop, ratio = self._canvas.options.backdrop, self.devicePixelRatioF()
        if self._pictures[0] != (key := (baked, self.size(), backdrop, ratio)):
            pixmap = QPixmap(self.size() * ratio)
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(QColor(theme.PANEL))
            slots, pitch, scale = self._layout(baked)
            to_pivot = (QPointF(*baked.pivot) - QPointF(*baked.size) / 2) * scale
            with QPainter(pixmap) as painter:
                for slot in range(slots):
                    area = QRectF(_GAP + slot * pitch, _GAP, pitch - _GAP, _PICTURE_HEIGHT)
                    Backdrop(backdrop.fill).paint(painter, area, Camera(), 0.5)
                    sprite = BakedSprite.of(baked, slot * len(baked.frames) // slots)
                    sprite.paint(painter, area.center() + to_pivot, scale)
            self._pictures = key, pixmap
        return self._pictures[1]


class _ElidedLabel(QWidget):
    """A line of text that ends in "…" where it has no more room."""

    def __init__(self) -> None:
        super().__init__()
        self.text, self._color = "", theme.MUTED
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def show_text(self, text: str, color: str) -> None:
        if (text, color) != (self.text, self._color):
            self.text, self._color = text, color
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QColor(self._color))
            short = self.fontMetrics().elidedText(
                self.text, Qt.TextElideMode.ElideRight, self.width()
            )
            painter.drawText(self.rect(), LEFT, short)


class StripPanel(QWidget):
    def __init__(self, canvas: Canvas, look: BakedLook) -> None:
        super().__init__()
        self._canvas, self._look = canvas, look
        self.strip = FilmStrip(canvas, look)
        self.summary = _ElidedLabel()
        self.onion_action = switch(
            self, "Onion Skin", self._show_onion_skin, icon="animation-outline"
        )
        self.onion_action.setToolTip("Onion Skin: the frame before in red, and the next in blue")
        self.settings_action = QAction(theme.icon("tune"), "Bake Settings", self, checkable=True)
        self.settings_action.setChecked(True)
        self.toolbar = bar = toolbar()
        bar.addWidget(self.summary)
        bar.addActions([self.onion_action, self.settings_action])
        column = column_of(self, 0)
        for widget in (bar, self.strip):
            column.addWidget(widget)
        look.live.changed.connect(self._describe)
        canvas.playback.time_changed.connect(self._describe)
        canvas.playback.controls_changed.connect(self._describe)

    def _show_onion_skin(self, shown: bool) -> None:
        self._look.shows_onion_skin = shown
        self._canvas.update()

    def _describe(self) -> None:
        """Shows the bake's progress, summary or warnings on the one line above the strip.

        A second line for warnings would resize the canvas during a drag.
        """
        live, frame = self._look.live, self._look.frame
        baked, text = live.baked, ""
        warnings = [_sentence(each) for each in baked.warnings] if baked else []
        if live.is_slow or (live.is_busy and not baked):
            text, warnings = "Baking… Meanwhile this is a draft." if live.draft else "Baking…", []
        elif live.error:
            text = "It cannot be baked"
        elif baked:
            is_playing = self._canvas.playback.is_playing
            parts = [] if frame is None or is_playing else [f"Frame {frame + 1}"]
            text = "  ·  ".join([*parts, *(warnings or [baked.summary])])
        self.summary.show_text(text, theme.WARNING if warnings else theme.MUTED)
        details = (
            [baked.summary, *warnings, *map(_sentence, baked.notes)] if baked else [live.error]
        )
        self.summary.setToolTip(plain_tip(*details))


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
