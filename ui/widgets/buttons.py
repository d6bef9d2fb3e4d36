"""Buttons, switches and drop-down lists in the editor's flat style."""

import html
from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QMenu, QSizePolicy, QWidget

from .. import theme
from .mixed import MIXED, Mixable
from .painting import LEFT, draw_chevron, fill, glyph, outline, painting

HEIGHT = 22
Draw = Callable[[QPainter, QRectF, Any], None]


def plain_tip(*lines: str) -> str:
    """A tooltip that wraps, and in which nothing is taken for markup."""
    return "<qt>" + "<br>".join(html.escape(line) for line in lines if line) + "</qt>"


def temporary_menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def below(widget: QWidget) -> QPoint:
    return widget.mapToGlobal(QPoint(0, widget.height() + 2))


class _Flat(Mixable, QAbstractButton):
    def __init__(self, text: str = "") -> None:
        super().__init__()
        self.setText(text)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(40, HEIGHT)

    @property
    def is_lit(self) -> bool:
        return self.isEnabled() and (self.underMouse() or self.hasFocus())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):  # the window has Space, for Play
            self.click()
        else:
            super().keyPressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if QApplication.activePopupWidget():  # which keeps the leave event from ever coming
            self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)


class IconButton(_Flat):
    def __init__(self, icon: str, tip: str, slot: Callable[[], object] | None = None) -> None:
        super().__init__()
        self._icon = icon
        self.setToolTip(tip)
        self.setAccessibleName(tip)
        self.setFixedSize(HEIGHT, HEIGHT)
        if slot:
            self.clicked.connect(slot)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            is_on = self.isChecked() or self.isDown()
            if is_on or self.is_lit:
                fill(painter, QRectF(self.rect()), theme.SELECTION if is_on else theme.RAISED)
            icon = glyph(self._icon, theme.TEXT if is_on or self.is_lit else theme.MUTED)
            icon.paint(painter, QRect((self.width() - 16) // 2, (self.height() - 16) // 2, 16, 16))


class Toggle(_Flat):
    def __init__(self) -> None:
        super().__init__()
        self.setCheckable(True)
        self.setFixedSize(28, HEIGHT)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            on = self.isChecked() and not self.is_mixed
            fill(painter, QRectF(1, 4, 26, 14), theme.ACCENT if on else theme.BORDER, 7)
            painter.setBrush(QColor("#ffffff" if on or self.is_lit else theme.MUTED))
            if self.is_mixed:
                painter.drawRoundedRect(QRectF(8, 9.5, 12, 3), 1.5, 1.5)
            else:
                painter.drawEllipse(QPointF(20 if on else 8, 11), 5, 5)
            if self.hasFocus():
                outline(painter, QRectF(self.rect()), theme.ACCENT)


class TextButton(_Flat):
    """Quiet text after an icon. A framed one is centered in a box."""

    def __init__(self, text: str, icon: str, framed: bool = False) -> None:
        super().__init__(text)
        self.glyph_name, self._framed = icon, framed

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            area, left = QRectF(self.rect()), 0
            text = MIXED if self.is_mixed else self.text()
            if self._framed:
                if self.is_lit:
                    fill(painter, area, theme.RAISED)
                outline(painter, area, theme.BORDER)
                left = (self.width() - self.fontMetrics().horizontalAdvance(text)) // 2 - 12
            color = theme.TEXT if self.is_lit else theme.MUTED
            glyph(self.glyph_name, color).paint(painter, QRect(left, 0, 16, self.height()))
            painter.setPen(QColor(color))
            room, ending = self.width() - left - 19, Qt.TextElideMode.ElideRight
            short = self.fontMetrics().elidedText(text, ending, room)
            painter.drawText(area.adjusted(left + 19, 0, 0, 0), LEFT, short)


class Thumbnail(_Flat):
    """A button that shows a picture of a value, alone or beside a caption."""

    def __init__(self, picture_share: float = 0) -> None:
        super().__init__()
        self._picture_share = picture_share
        self._picture: tuple[Draw, Any] | None = None
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_value(self, draw: Draw, value: Any, caption: str = "") -> None:
        self._picture, self.caption = (draw, value), caption
        self.setAccessibleName(caption)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            area = QRectF(self.rect())
            fill(painter, area, theme.WELL)
            if self.is_mixed:
                _draw_caption(painter, area.adjusted(7, 0, -4, 0), MIXED, theme.MUTED)
            elif self._picture:
                painter.setOpacity(1 if self.isEnabled() else 0.35)
                draw, value = self._picture
                share = self._picture_share if self.caption else 1
                width = max(area.height() + 8, area.width() * share)
                draw(painter, QRectF(0, 0, width, area.height()), value)
                _draw_caption(painter, area.adjusted(width + 2, 0, -4, 0), self.caption, theme.TEXT)
            if self.is_lit:
                outline(painter, area, theme.ACCENT)


def _draw_caption(painter: QPainter, area: QRectF, text: str, color: str) -> None:
    painter.setPen(QColor(color))
    short = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, int(area.width()))
    painter.drawText(area, LEFT, short)


class Choice(Mixable, QComboBox):
    """A drop-down list that takes the wheel only with focus, so that its panel can scroll."""

    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._options: Sequence[tuple[str, Any]] = ()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(HEIGHT)
        self.setMaxVisibleItems(20)
        self.activated.connect(self._choose)

    def show_options(self, options: Sequence[tuple[str, Any]], current: Any) -> None:
        if options != self._options:
            self._options = options
            self.clear()
            self.addItems([label for label, _ in options])
        values = [value for _, value in options]
        self._current = values.index(current) if current in values else -1
        self.setCurrentIndex(self._current)

    def _choose(self, index: int) -> None:
        if index != self._current or self.is_mixed:
            self.setCurrentIndex(self._current)  # it stays there if the choice is refused
            self.chosen.emit(self._options[index][1])

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            area = QRectF(self.rect())
            fill(painter, area, theme.RAISED)
            if self.hasFocus() or self.underMouse():
                outline(painter, area, theme.ACCENT if self.hasFocus() else theme.FAINT)
            shown = (MIXED, theme.MUTED) if self.is_mixed else (self.currentText(), theme.TEXT)
            _draw_caption(painter, area.adjusted(7, 0, -20, 0), *shown)
            draw_chevron(painter, self.width() - 19, self.height() // 2, True)
