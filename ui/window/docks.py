"""Docks whose title bar is a row of tabs, and panels that are built when first needed."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QDockWidget,
    QHBoxLayout,
    QStackedWidget,
    QTabBar,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from .. import theme

Panel = TypeVar("Panel", bound=QWidget)


class Page(QWidget, Generic[Panel]):
    """A dock's tab. It builds its panel on first use, so that the window opens sooner."""

    def __init__(self, title: str, build: Callable[[], Panel]) -> None:
        super().__init__()
        self.title = title
        self.built: Panel | None = None
        self.builds_when_shown = True
        self._build = build
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)

    @property
    def panel(self) -> Panel:
        return self.build()

    def build(self) -> Panel:
        if self.built is None:
            self.built = self._build()
            self._layout.addWidget(self.built)
            self.built.show()
        return self.built

    def showEvent(self, event: QShowEvent) -> None:
        if self.builds_when_shown:
            self.build()


class Dock(QDockWidget):
    """A dock with its tabs in the title bar. Qt's own tabs add a row, which costs height."""

    def __init__(self, window: QWidget, *pages: Page) -> None:
        super().__init__(", ".join(page.title for page in pages), window)
        self.setObjectName(pages[0].title)
        self.pages = pages
        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tabs.setProperty("alone", len(pages) == 1)
        self._stack = QStackedWidget()
        for page in pages:
            self.tabs.addTab(page.title)
            self._stack.addWidget(page)
        self.tabs.currentChanged.connect(self._stack.setCurrentIndex)
        self.setWidget(self._stack)

        close = QToolButton()
        close.setToolTip("Hide this panel. The View menu brings it back.")
        close.setIcon(theme.icon("close", theme.FAINT))
        close.clicked.connect(self.close)
        title = QWidget()
        row = QHBoxLayout(title)
        row.setContentsMargins(0, 0, 2, 2)
        row.addWidget(self.tabs)
        row.addStretch()
        row.addWidget(close)
        self.setTitleBarWidget(title)

    def reveal(self, page: Page) -> None:
        self.tabs.setCurrentIndex(self.pages.index(page))
        self.show()
        self.raise_()
