"""A flipbook's grid, set by dragging over its picture."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPaintEvent, QPen

from ...engine import limits
from ...engine.images import Picture
from ...engine.model.sprite import Flipbook
from .. import theme
from ..widgets.dragging import Draggable, Modifiers
from ..widgets.painting import checker, fill, painting
from ..widgets.pictures import draw_fitted, fitted, picture_image
from .place import Place


class FlipbookGrid(Draggable):
    def __init__(self, place: Place) -> None:
        super().__init__()
        self._place = place
        self.setFixedHeight(170)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setToolTip(
            "Drag to the far corner of the first frame to set the grid.\n"
            "Shift-click the last frame if some cells are empty."
        )
        place.follow(self)

    def show_sheet(self, picture: Picture, book: Flipbook) -> None:
        self._image, self._book = picture_image(picture), book
        self.update()

    def sheet_area(self) -> QRectF:
        return fitted(QRectF(self.rect()).adjusted(6, 6, -6, -6), self._image)

    def press(self, point: QPointF, modifiers: Modifiers) -> bool:
        self._counts = bool(modifiers & Modifiers.ShiftModifier)
        return self.sheet_area().adjusted(-6, -6, 6, 6).contains(point)

    def start(self, point: QPointF) -> None:
        self.drag(point, Modifiers.NoModifier)

    def drag(self, point: QPointF, modifiers: Modifiers) -> None:
        area, book = self.sheet_area(), self._book
        across = min(max((point.x() - area.left()) / area.width(), 1 / 32), 0.999)
        down = min(max((point.y() - area.top()) / area.height(), 1 / 32), 0.999)
        if self._counts:
            count = int(down * book.rows) * book.columns + int(across * book.columns) + 1
            changes = {"count": None if count == book.columns * book.rows else count}
        else:
            columns = round(1 / across)
            rows = min(round(1 / down), limits.FRAMES // columns)
            same = (columns, rows) == (book.columns, book.rows)
            changes = {"columns": columns, "rows": rows, "count": book.count if same else None}
        self._place.set(book.fields() | changes)

    def paintEvent(self, event: QPaintEvent) -> None:
        area, book = self.sheet_area(), self._book
        width, height = area.width() / book.columns, area.height() / book.rows
        with painting(self) as painter:
            fill(painter, QRectF(self.rect()), theme.WELL)
            fill(painter, area, checker(), 0)
            draw_fitted(painter, area, self._image)
            painter.setRenderHint(painter.RenderHint.Antialiasing, False)
            font = painter.font()
            font.setPixelSize(10)
            painter.setFont(font)
            for frame in range(book.columns * book.rows):
                row, column = divmod(frame, book.columns)
                cell = QRectF(
                    area.left() + column * width, area.top() + row * height, width, height
                )
                painter.setPen(QPen(QColor(theme.ACCENT), 0))
                if book.count and frame >= book.count:
                    painter.fillRect(cell, QColor(0, 0, 0, 190))
                elif min(width, height) >= 20:
                    painter.drawText(cell.adjusted(3, 1, 0, 0), str(frame + 1))
                painter.drawRect(cell)
