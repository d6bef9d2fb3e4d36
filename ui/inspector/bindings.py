"""Binding a field where it is shown: the entries of its menu, and the mark under a bound one."""

from functools import partial

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QMenu

from ...editor import edits
from ...editor.properties import binding
from ...engine.model.directing import Binding, Parameter
from .. import theme
from ..widgets.buttons import TextButton, below, plain_tip, temporary_menu
from ..widgets.layouts import set_shown
from ..widgets.messages import plain_action_text
from ..widgets.number import format_number
from ..widgets.painting import LEFT, glyph, painting
from .place import Place

_ICON_LEFT, _ICON_SIZE = 12, 14


def offer_binding(menu: QMenu, place: Place) -> None:
    """Adds entries that bind the field at a place and change its bindings, if it can be bound."""
    field = binding.field_to_bind(place.effect, place.path)
    if field is None:
        return
    workspace, layer, words = place.workspace, int(place.path[1]), binding.field_in_words(field)
    path = "emitters", layer, "bindings"
    bound = binding.bindings_of(place.effect.emitters[layer], field)
    names = [parameter.name for parameter in place.effect.parameters]

    def bind(parameter: Parameter | None) -> None:
        workspace.edit(f"Bind {words}", lambda e: binding.bind(e, layer, field, parameter))

    def unbind(index: int) -> None:
        workspace.edit("Remove binding", lambda effect: edits.remove_at(effect, path, index))

    reveal = workspace.reveal_requested.emit
    for index, each in bound.items():
        name, parameter = _quoted(each.parameter), ("parameters", names.index(each.parameter))
        menu.addSeparator()
        menu.addAction(f"Edit binding to {name}", partial(reveal, (*path, index)))
        menu.addAction(f"Edit parameter {name}", partial(reveal, parameter))
        menu.addAction(f"Remove binding to {name}", partial(unbind, index))
    menu.addSeparator()
    choices = menu.addMenu(f"Bind {words} to")
    taken = {each.parameter for each in bound.values()}
    for parameter in binding.parameters_for(place.effect, field):
        if parameter.name not in taken:
            choices.addAction(_quoted(parameter.name), partial(bind, parameter))
    choices.addAction("A new parameter", partial(bind, None))


def _quoted(name: str) -> str:
    return f"“{plain_action_text(name)}”"


def _in_words(bound: Binding) -> str:
    if bound.field == "color":
        return f"tinted by {bound.parameter}"
    return f"{bound.parameter}: ×{format_number(bound.start)} to ×{format_number(bound.end)}"


class BindingMark(TextButton):
    """A line that names the parameters which change a field. A click opens their menu."""

    def __init__(self, place: Place) -> None:
        super().__init__("", "link-variant")
        self._place = place
        self.setFixedHeight(16)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip(plain_tip("A game changes this through a parameter. Click to edit."))
        self.clicked.connect(self._show_menu)

    def _show_menu(self) -> None:
        menu = temporary_menu(self)
        offer_binding(menu, self._place)
        menu.popup(below(self))

    def paintEvent(self, event: QPaintEvent) -> None:
        color = theme.TEXT if self.is_lit else theme.BOUND
        with painting(self) as painter:
            icon = QRect(_ICON_LEFT, 0, _ICON_SIZE, self.height())
            glyph(self.glyph_name, color).paint(painter, icon)
            area = QRectF(self.rect()).adjusted(icon.right() + 4, 0, 0, 0)
            ending = Qt.TextElideMode.ElideRight
            text = self.fontMetrics().elidedText(self.text(), ending, int(area.width()))
            painter.setPen(QColor(color))
            painter.drawText(area, LEFT | Qt.TextFlag.TextSingleLine, text)


def refreshed_mark(
    mark: BindingMark | None, place: Place, column: QBoxLayout
) -> BindingMark | None:
    """Shows or hides the mark under a bound field, and returns it. It is built on first use."""
    bound = binding.bindings_shown_at(place.effect, place.path)
    if bound and not mark:
        mark = BindingMark(place)
        column.insertWidget(1, mark)
    if mark:
        mark.setText(", ".join(map(_in_words, bound.values())))
        set_shown(mark, bool(bound))
    return mark
