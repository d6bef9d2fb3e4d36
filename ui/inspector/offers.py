"""Under a search's results, buttons that add the behaviors and counters that it names."""

from PySide6.QtWidgets import QLabel, QWidget

from ...editor.properties.search import Offer
from ...editor.properties.starters import add_new
from ...engine.model.describe import summary
from ..widgets.buttons import TextButton
from ..widgets.layouts import column_of, set_shown
from ..widgets.text import caption
from ..workspace import Workspace
from .place import Place


class OfferButton(TextButton):
    offer: Offer

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("", "plus", framed=True)
        self._workspace = workspace
        self.clicked.connect(self._add)

    def _add(self) -> None:
        document = self._workspace.document
        place = Place(self._workspace, ("emitters", document.selected, self.offer.field))
        if place.edit_all(f"Add {self.offer.label.lower()}", add_new, self.offer.model):
            last = len(document.get(place.path)) - 1
            self._workspace.reveal_requested.emit((*place.path, last))


class OfferList(QWidget):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._column = column_of(self)
        self._column.setContentsMargins(0, 6, 0, 0)
        self._entries: list[tuple[OfferButton, QLabel]] = []

    def show_offers(self, offers: list[Offer]) -> None:
        while len(self._entries) < len(offers):
            entry = OfferButton(self._workspace), caption("", wraps=True)
            entry[1].setContentsMargins(0, 0, 0, 8)
            self._entries.append(entry)
            for widget in entry:
                self._column.addWidget(widget)
        for index, (button, words) in enumerate(self._entries):
            if index < len(offers):
                button.offer = offer = offers[index]
                button.setText(f"Add {offer.label.lower()}")
                words.setText(summary(offer.model))
            for widget in (button, words):
                set_shown(widget, index < len(offers))
        set_shown(self, bool(offers))
