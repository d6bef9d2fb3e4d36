"""A list of the menus' shortcuts."""

from itertools import groupby

from PySide6.QtWidgets import QDialog, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget


class ShortcutsDialog(QDialog):
    def __init__(self, shortcuts: list[tuple[str, str, str]], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Shortcuts")
        self.tree = QTreeWidget(columnCount=2)
        self.tree.setHeaderHidden(True)
        for menu, rows in groupby(shortcuts, key=lambda row: row[0]):
            heading = QTreeWidgetItem(self.tree, [menu])
            for _, name, key in rows:
                QTreeWidgetItem(heading, [name, key])
        self.tree.expandAll()
        self.tree.resizeColumnToContents(0)
        self.tree.setColumnWidth(0, self.tree.columnWidth(0) + 24)
        QVBoxLayout(self).addWidget(self.tree)
        self.resize(self.tree.columnWidth(0) + 170, 600)
