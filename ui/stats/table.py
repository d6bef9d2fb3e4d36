"""The plot's legend: a row for each layer, with what it costs at its busiest."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from ...editor.costs import Costs
from .. import theme
from ..widgets.buttons import plain_tip
from ..widgets.painting import RIGHT
from .amounts import milliseconds, short_amount

_COLUMNS = {
    "Layer": "Click a layer to select it.",
    "Peak": "The most particles that it has at once.",
    "Pixels": "The most that its sprites cover in a frame at 100%, with overlaps and clear parts.",
    "ms": "Milliseconds to simulate it and to draw it in software, at its busiest.",
}


class CostTable(QTreeWidget):
    layer_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self.setHeaderLabels(list(_COLUMNS))
        self.setIconSize(QSize(8, 8))
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        header, modes = self.header(), QHeaderView.ResizeMode
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        look = f"background: {theme.PANEL}; color: {theme.MUTED}; border: none; padding: 3px 4px;"
        header.setStyleSheet(f"QHeaderView::section {{ {look} }}")
        for column, tip in enumerate(_COLUMNS.values()):
            header.setSectionResizeMode(column, modes.ResizeToContents if column else modes.Stretch)
            self.headerItem().setToolTip(column, plain_tip(tip))
        _align_numbers(self.headerItem())
        self.itemClicked.connect(self._choose)

    def show_costs(
        self, costs: Costs, colors: Sequence[QColor], selection: Collection[int]
    ) -> None:
        """Fills the table. It reuses the rows, so that the list keeps its scroll position."""
        layers = costs.effect.emitters
        while self.topLevelItemCount() > len(layers):
            self.takeTopLevelItem(len(layers))
        for index, layer in enumerate(layers):
            row = self.topLevelItem(index) or QTreeWidgetItem(self)
            simulate, draw = costs.simulate[index], costs.draw[index]
            peaks = (short_amount(rows[index].max()) for rows in (costs.counts, costs.pixels))
            parts = f"simulate {milliseconds(simulate)} ms, draw {milliseconds(draw)} ms"
            behind = QColor(theme.SELECTION if index in selection else theme.WELL)
            for column, text in enumerate((layer.name, *peaks, milliseconds(simulate + draw))):
                row.setText(column, text)
                row.setToolTip(column, plain_tip(layer.name, parts))
                row.setBackground(column, behind)
            row.setData(0, Qt.ItemDataRole.DecorationRole, colors[index])
            _align_numbers(row)

    def _choose(self, row: QTreeWidgetItem) -> None:
        self.layer_chosen.emit(row.text(0))


def _align_numbers(row: QTreeWidgetItem) -> None:
    for column in range(1, len(_COLUMNS)):
        row.setTextAlignment(column, RIGHT)
