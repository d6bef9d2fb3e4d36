"""The dock that shows every setting of the effect and of the selected layer."""

from functools import partial

from PySide6.QtCore import QEasingCurve, QEvent, QPoint, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QAction, QColor, QKeyEvent, QKeySequence, QPaintEvent
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QWidget

from ...engine.errors import FieldPath
from .. import theme
from ..widgets.layouts import ScrollColumn, column_of, set_shown
from ..widgets.number import format_number
from ..widgets.painting import fill, glyph, painting
from ..workspace import Workspace
from .form import ModelForm
from .group import Control

_NOT_SETTINGS = ("format", "version", "emitters", "bake", "pack")
_DEEPEST = 24


def _settle_layouts() -> None:
    """A new size climbs one nested layout per turn of the event loop, which would paint each."""
    for _ in range(_DEEPEST):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


class _Flash(QWidget):
    """Lights up a revealed control for a moment."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        self._fade = QVariantAnimation(self, startValue=0.25, endValue=0.0, duration=900)
        self._fade.setEasingCurve(QEasingCurve.Type.InQuad)
        self._fade.valueChanged.connect(self._repaint)
        self._fade.finished.connect(self.hide)

    def cover(self, widget: QWidget) -> None:
        self.move(widget.mapTo(self.parentWidget() or self, QPoint()))
        self.resize(widget.size())
        self.show()
        self.raise_()
        self._fade.stop()
        self._fade.start()

    def _repaint(self) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        color = QColor(theme.ACCENT)
        color.setAlphaF(self._fade.currentValue())
        with painting(self) as painter:
            fill(painter, QRectF(self.rect()), color, 4)


class Inspector(QWidget):
    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._document = document = workspace.document
        top = QWidget(self)  # first, so that Tab goes from the search to what it has found
        self.search = QLineEdit(top, placeholderText="Search settings", clearButtonEnabled=True)
        self.search.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.search.addAction(glyph("magnify"), QLineEdit.ActionPosition.LeadingPosition)
        self.search.textChanged.connect(self._narrow)
        find = QAction(
            "Search settings", self, shortcut=QKeySequence(QKeySequence.StandardKey.Find)
        )
        find.triggered.connect(self._start_search)
        self.addAction(find)
        # From the outside in, since each move into a new parent styles all that is within afresh.
        self.scroll_area, self._page = ScrollColumn(), QWidget()
        self.scroll_area.setParent(self)
        self.scroll_area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        page = column_of(self._page, 0)
        self.scroll_area.setWidget(self._page)
        form = partial(ModelForm, workspace, folded=True, parent=self._page)
        self.effect_form = form((), _NOT_SETTINGS, "Effect")
        self.layer_form = form(self._layer_path(), title="Layer")
        self._notice = QLabel(alignment=Qt.AlignmentFlag.AlignCenter, wordWrap=True, margin=16)
        self._notice.setEnabled(False)
        page.setContentsMargins(6, 0, 4, 6)
        for widget in (self.effect_form, self.layer_form, self._notice):
            page.addWidget(widget)
        page.addStretch(1)
        self._flash = _Flash(self._page)
        column_of(top).addWidget(self.search)
        top.setContentsMargins(8, 4, 8, 4)
        column = column_of(self, 0)
        column.addWidget(top)
        column.addWidget(self.scroll_area)
        self.setMinimumWidth(
            self.fontMetrics().horizontalAdvance("Inherit velocity -0000 -0000") + 150
        )
        document.selection_changed.connect(self._follow_selection)
        document.changed.connect(self._summarize)
        workspace.reveal_requested.connect(self.reveal)
        self._summarize()

    def sizeHint(self) -> QSize:
        return QSize(max(340, self.minimumWidth()), 600)

    def control_at(self, path: FieldPath) -> Control | None:
        """Selects the path's layer, unfolds what hides its control, and scrolls to it."""
        self.search.clear()
        form = self.effect_form
        if len(path) > 1 and path[0] == "emitters":
            self._document.make_current(int(path[1]))
            form = self.layer_form
        control = form.control_at(path)
        if control:
            _settle_layouts()
            top = control.mapTo(self._page, QPoint()).y()
            for y in (top + min(control.height(), 400), top):
                self.scroll_area.ensureVisible(0, y, 0, 36)
        return control

    def field_at(self, path: FieldPath) -> QWidget:
        """The widget that takes input for a path. A range's ends are at 0 and 1 below it."""
        control = self.control_at(path)
        if control is None:
            raise KeyError(path)
        return control.editor_of(path[len(control.place.path) :])

    def reveal(self, path: FieldPath) -> None:
        if control := self.control_at(tuple(path)):
            self._flash.cover(control)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.search.text():
            self.search.clear()
        else:
            super().keyPressEvent(event)

    def _layer_path(self) -> FieldPath:
        return "emitters", self._document.selected

    def _follow_selection(self) -> None:
        self._flash.hide()
        self.layer_form.aim(self._layer_path())
        self._summarize()

    def _start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _narrow(self, text: str) -> None:
        self.effect_form.search(text)
        self.layer_form.search(text)
        self._summarize()

    def _summarize(self) -> None:
        effect, layer = self._document.effect, self._document.layer
        timing = f"{format_number(effect.duration)} s, {'looping' if effect.loop else 'once'}"
        self.effect_form.sections[0].header.show_note(timing)
        if layer and self.layer_form.sections:
            self.layer_form.sections[0].header.show_note(
                layer.name + ("" if layer.enabled else " (off)")
            )
        sections = self.effect_form.sections + self.layer_form.sections
        notice = "" if self._document.layer else "Add a layer to see its settings."
        if all(section.isHidden() for section in sections):
            notice = "No setting matches. Behaviors are added at the end of the list."
        self._notice.setText(notice)
        set_shown(self._notice, bool(notice))
        _settle_layouts()
