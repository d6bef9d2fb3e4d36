"""The inspector's row of tabs, and the line under it that says what is being edited."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPaintEvent
from PySide6.QtWidgets import QTabBar, QWidget

from ...editor.document import Document
from ...editor.properties.fields import fields_of
from ...engine import Emitter
from .. import theme
from ..widgets.number import format_number
from ..widgets.painting import LEFT, RIGHT, painting, text_width

EFFECT, LAYER = "Effect", "Layer"
_FIRST_SHOWN = "Look"
_LEAST_GAP, _HEIGHT = 7, 26


class SectionTabs(QTabBar):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, drawBase=False, expanding=False, usesScrollButtons=False)
        self.setStyleSheet("QTabBar::tab { padding: 5px 0; }")
        self.setElideMode(Qt.TextElideMode.ElideNone)
        sections = (field.section for field in fields_of(Emitter).values())
        self._titles = [EFFECT, LAYER, *filter(None, sections)]
        for title in self._titles:
            self.addTab(title)
        self.turn_to(_FIRST_SHOWN)

    def minimumSizeHint(self) -> QSize:
        words = sum(text_width(self, title) for title in self._titles)
        return QSize(words + _LEAST_GAP * len(self._titles), _HEIGHT)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def tabSizeHint(self, index: int) -> QSize:
        """The title's width and an equal share of the spare room. Qt's tabs are all one width."""
        spare = max(self.width() - self.minimumSizeHint().width(), 0) // len(self._titles)
        return QSize(text_width(self, self._titles[index]) + _LEAST_GAP + spare, _HEIGHT)

    @property
    def title(self) -> str:
        return self._titles[self.currentIndex()]

    def turn_to(self, title: str) -> None:
        self.setCurrentIndex(self._titles.index(title))


class SelectionTitle(QWidget):
    """Names the effect or the layers that the settings below belong to."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.title = self.note = ""
        self.setFixedHeight(_HEIGHT)

    def show_subject(self, document: Document, is_effect: bool) -> None:
        effect, layer = document.effect, document.layer
        if is_effect:
            timing = f"{format_number(effect.duration)} s, {'looping' if effect.loop else 'once'}"
            shown = effect.name or "The whole effect", timing
        elif len(document.selection) > 1:
            names = ", ".join(effect.emitters[index].name for index in document.selection)
            shown = f"Editing {len(document.selection)} layers", names
        else:
            shown = (layer.name, "" if layer.enabled else "off") if layer else ("", "")
        if shown != (self.title, self.note):
            self.title, self.note = shown
            self.setAccessibleName(self.title)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        area, ending = QRectF(self.rect()).adjusted(19, 2, -14, 0), Qt.TextElideMode.ElideRight
        with painting(self) as painter:
            note = painter.fontMetrics().elidedText(self.note, ending, int(area.width() * 0.55))
            painter.setPen(QColor(theme.MUTED))
            painter.drawText(area, RIGHT | Qt.TextFlag.TextSingleLine, note)
            room = int(area.width()) - text_width(self, note) - 8
            font = painter.font()
            font.setWeight(QFont.Weight.DemiBold)
            painter.setFont(font)
            painter.setPen(QColor(theme.TEXT))
            title = painter.fontMetrics().elidedText(self.title, ending, room)
            painter.drawText(area, LEFT | Qt.TextFlag.TextSingleLine, title)
