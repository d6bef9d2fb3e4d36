"""The dock that shows every setting of the effect and of the selected layer."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEasingCurve, QEvent, QPoint, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QAction, QColor, QKeyEvent, QKeySequence, QPaintEvent
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QWidget

from ...editor.properties.search import match_rank, offers
from ...engine.errors import FieldPath
from .. import theme
from ..widgets.layouts import ScrollColumn, column_of, set_shown
from ..widgets.painting import fill, glyph, painting
from ..widgets.text import SearchBox
from ..workspace import Workspace
from .cards import Card
from .form import ModelForm, in_reading_order
from .group import Control
from .offers import OfferButton, OfferList
from .row import Row
from .tabs import EFFECT, LAYER, SectionTabs, SelectionTitle

_NOT_SETTINGS = ("format", "version", "emitters", "bake", "pack")
_DEEPEST = 24


def _finish_layouts() -> None:
    """Lays out all nested widgets now.

    Qt would do one level in each turn of the event loop, and paint the states between.
    """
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


class _SearchField(SearchBox):
    """A search box in which Tab and Enter move the focus to the best match."""

    def __init__(self, parent: QWidget, best_match: Callable[[], QWidget | None]) -> None:
        super().__init__("Search settings", parent)
        self._best_match = best_match
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.addAction(glyph("magnify"), QLineEdit.ActionPosition.LeadingPosition)
        self.returnPressed.connect(self._go_to_match)

    def _go_to_match(self) -> bool:
        if match := self._best_match():
            match.setFocus(Qt.FocusReason.TabFocusReason)
        return match is not None

    def focusNextPrevChild(self, next: bool) -> bool:
        return (next and self._go_to_match()) or super().focusNextPrevChild(next)


class Inspector(QWidget):
    """A tab for each section of settings. A search hides the tabs, and looks in them all."""

    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._document = document = workspace.document
        top = QWidget(self)
        self.search = _SearchField(top, self._best_match)
        self.search.textChanged.connect(self._filter)
        find = QAction(
            "Search settings", self, shortcut=QKeySequence(QKeySequence.StandardKey.Find)
        )
        find.triggered.connect(self._start_search)
        self.addAction(find)
        self.tabs = SectionTabs(self)
        self.tabs.currentChanged.connect(self._show_tab)
        self.subject = SelectionTitle(self)
        # Parents are built before their children, since reparenting restyles a whole subtree.
        self.scroll_area, self._page = ScrollColumn(), QWidget()
        self.scroll_area.setParent(self)
        self.scroll_area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._column = page = column_of(self._page, 0)
        self.scroll_area.setWidget(self._page)
        form = partial(ModelForm, workspace, parent=self._page, page=self.tabs.title)
        self.effect_form = form((), _NOT_SETTINGS, EFFECT)
        self.layer_form = form(self._layer_path(), title=LAYER)
        self.offers = OfferList(workspace, self._page)
        self._notice = QLabel(alignment=Qt.AlignmentFlag.AlignCenter, wordWrap=True, margin=16)
        self._notice.setEnabled(False)
        page.setContentsMargins(6, 0, 4, 6)
        for widget in (self.effect_form, self.layer_form, self.offers, self._notice):
            page.addWidget(widget)
        page.addStretch(1)
        self._flash = _Flash(self._page)
        column_of(top).addWidget(self.search)
        top.setContentsMargins(8, 4, 8, 2)
        column = column_of(self, 0)
        for widget in (top, self.tabs, self.subject, self.scroll_area):
            column.addWidget(widget)
        rows = self.fontMetrics().horizontalAdvance("Inherit velocity -0000 -0000") + 150
        self.setMinimumWidth(max(rows, self.tabs.sizeHint().width()))
        document.selection_changed.connect(self._follow_selection)
        document.changed.connect(self._refresh_header_and_notices)
        workspace.reveal_requested.connect(self.reveal)
        self._refresh_header_and_notices()

    def sizeHint(self) -> QSize:
        return QSize(max(340, self.minimumWidth()), 600)

    def control_at(self, path: FieldPath) -> Control | None:
        """Selects the path's layer, turns to its tab, unfolds what hides it, and scrolls to it."""
        self.search.clear()
        form = self.effect_form
        if len(path) > 1 and path[0] == "emitters":
            self._document.make_current(int(path[1]))
            form = self.layer_form
        name = next(iter(path[len(form.path) :]), None)
        for section in form.sections:
            if name in section.names:
                self.tabs.turn_to(section.header.title)
        control = form.control_at(path)
        if control:
            _finish_layouts()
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
        self.layer_form.set_path(self._layer_path())
        self._refresh_header_and_notices()

    def _start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    @property
    def _query(self) -> str:
        return self.search.text().strip().casefold()

    def _filter(self, text: str) -> None:
        self._flash.hide()
        self.effect_form.search(text)
        self.layer_form.search(text)
        self._refresh_header_and_notices()

    def _show_tab(self) -> None:
        if typing := self._page.focusWidget():
            typing.clearFocus()  # which commits it, while its row still follows the document
        self._flash.hide()
        self.effect_form.show_page(self.tabs.title)
        self.layer_form.show_page(self.tabs.title)
        self.scroll_area.verticalScrollBar().setValue(0)
        self._refresh_header_and_notices()

    def _best_match(self) -> QWidget | None:
        """The input of the row, or the offer, whose name is closest to the search."""
        if not (query := self._query):
            return None
        found: list[tuple[str, QWidget]] = []
        for widget in in_reading_order(self._column):
            if isinstance(widget, Row):
                found.append((widget.field.label, widget.editor))
            elif isinstance(widget, Card):
                row = next((w for w in widget.findChildren(Row) if w.isVisible()), widget)
                found.append((widget.header.title, row.editor))
            elif isinstance(widget, OfferButton):
                found.append((widget.offer.label, widget))
        if not found:
            return None
        _, best = min(found, key=lambda entry: match_rank(query, entry[0]))
        self.scroll_area.ensureWidgetVisible(best, 0, 36)
        return best

    def _refresh_header_and_notices(self) -> None:
        query, layer = self._query, self._document.layer
        is_effect = self.tabs.title == EFFECT and not query
        set_shown(self.tabs, not query)
        self.subject.show_subject(self._document, is_effect)
        found = offers(query, layer) if query and layer else []
        self.offers.show_offers(found)
        sections = self.effect_form.sections + self.layer_form.sections
        notice = "" if layer or is_effect else "Add a layer to see its settings."
        if query and not found and all(section.isHidden() for section in sections):
            notice = "No setting or behavior matches."
        self._notice.setText(notice)
        set_shown(self._notice, bool(notice))
        _finish_layouts()
