"""Material Design icons, from the font that qtawesome ships.

qtawesome's own `icon` loads all of Qt's names and its other fonts. Measured on Linux, the first
icon takes 270 ms and 40 MB that way, against 10 ms and 6 MB this way, and the launch waits for it.
"""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QIconEngine, QPainter, QPixmap


@cache
def _font() -> tuple[str, dict[str, str]]:
    """The family, and each icon's code point."""
    package = find_spec("qtawesome")
    assert package and package.origin
    folder = Path(package.origin).with_name("fonts")
    font, names = (max(folder.glob(f"materialdesignicons6*.{kind}")) for kind in ("ttf", "json"))
    handle = QFontDatabase.addApplicationFontFromData(font.read_bytes())
    return QFontDatabase.applicationFontFamilies(handle)[0], json.loads(names.read_bytes())


class Glyph(QIconEngine):
    """An icon that is drawn from the font, so that it is sharp at any size."""

    def __init__(self, name: str, color: str, disabled_color: str) -> None:
        super().__init__()
        self._family, code_points = _font()
        self._text = chr(int(code_points[name], 16))
        self._settings = name, color, disabled_color

    def clone(self) -> QIconEngine:
        return Glyph(*self._settings)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        _, color, disabled_color = self._settings
        font = QFont(self._family)
        font.setPixelSize(max(round(rect.height() * 0.875), 1))
        font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
        painter.save()
        painter.setFont(font)
        painter.setPen(QColor(disabled_color if mode == QIcon.Mode.Disabled else color))
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, self._text)
        painter.restore()

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, QRect(QPoint(), size), mode, state)
        return pixmap
