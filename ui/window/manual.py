"""Help > Manual: shows the pages in docs, which are installed with the editor."""

import re
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

from ..widgets.messages import tell

FOLDER = Path(__file__).resolve().parents[2] / "docs"
_FIRST = (
    "first-effect",
    "editor",
    "glossary",
    "presets",
    "looks",
    "directing",
    "baking",
    "packs",
    "formats",
)
"""The pages for artists, which come before the rest."""
_WIDEST_PICTURE = 700


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        """Shrinks wide pictures to fit the page."""
        if kind != QTextDocument.ResourceType.ImageResource:
            return super().loadResource(kind, name)
        picture = QImage(self.source().resolved(QUrl(name)).toLocalFile())
        if picture.width() > _WIDEST_PICTURE:
            width = round(_WIDEST_PICTURE * self.devicePixelRatio())
            picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            picture.setDevicePixelRatio(self.devicePixelRatio())
        return picture


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("motefx manual")
        order = {name: place for place, name in enumerate(_FIRST)}
        self._files = sorted(FOLDER.glob("*.md"), key=lambda f: (order.get(f.stem, len(order)), f))
        self.contents = QListWidget()
        self.contents.setWordWrap(True)
        self.contents.setSpacing(2)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.addItems([_title(file) for file in self._files])
        self.contents.setFixedWidth(190)
        self.contents.currentRowChanged.connect(self._show_page)
        self.search = QLineEdit(placeholderText="Find in this page", clearButtonEnabled=True)
        self.search.returnPressed.connect(self._find_next)
        self.page = _Page(openLinks=False)
        self.page.anchorClicked.connect(self._follow)
        side = QVBoxLayout()
        side.addWidget(self.search)
        side.addWidget(self.contents)
        row = QHBoxLayout(self)
        row.addLayout(side)
        row.addWidget(self.page, 1)
        self.resize(1000, min(760, self.screen().availableSize().height() - 60))
        self.contents.setCurrentRow(0)

    def _show_page(self, row: int) -> None:
        markdown = QTextDocument.ResourceType.MarkdownResource
        self.page.setSource(QUrl.fromLocalFile(self._files[row]), markdown)
        self.page.document().setDocumentMargin(16)
        self._name_headings()

    def _name_headings(self) -> None:
        """Gives each heading an anchor for links, which Qt's Markdown reader does not."""
        block = self.page.document().begin()
        while block.isValid():
            if block.blockFormat().headingLevel():
                anchor, cursor = QTextCharFormat(), QTextCursor(block)
                anchor.setAnchor(True)
                anchor.setAnchorNames([_anchor(block.text())])
                cursor.movePosition(cursor.MoveOperation.EndOfBlock, cursor.MoveMode.KeepAnchor)
                cursor.mergeCharFormat(anchor)
            block = block.next()

    def _follow(self, link: QUrl) -> None:
        target = self.page.source().resolved(link)
        file = Path(target.toLocalFile())
        if file in self._files:
            self.contents.setCurrentRow(self._files.index(file))
            self.page.scrollToAnchor(target.fragment())
        elif not target.isLocalFile():
            QDesktopServices.openUrl(target)
        elif file.exists():  # its folder is shown, since Windows would run a script
            QDesktopServices.openUrl(QUrl.fromLocalFile(file.parent))
        else:
            place = link.path().removeprefix("../")
            tell(self, f"“{file.name}” is not installed.", f"It is {place} in motefx's source.")

    def _find_next(self) -> None:
        if not self.page.find(self.search.text()):
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            self.page.find(self.search.text())


def _title(file: Path) -> str:
    return file.read_text(encoding="utf-8").partition("\n")[0].removeprefix("# ")


def _anchor(heading: str) -> str:
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def show_manual(window: QWidget) -> None:
    """Opens the manual beside the window, so that a page can be followed step by step."""
    manual = window.findChild(Manual) or Manual(window)
    manual.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    manual.show()
    manual.activateWindow()
