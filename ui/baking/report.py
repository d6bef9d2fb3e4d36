"""What the baker has to say about the frames on show."""

from PySide6.QtGui import QColor, QFont, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from ...editor.baking import Baked
from ...editor.baking.sheet import Grid
from .. import theme


class Report(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True)
        self.setFrameShape(self.Shape.NoFrame)
        self.setFixedHeight(self.fontMetrics().lineSpacing() * 5 + 12)

    def show_baked(self, baked: Baked, remark: str | None = None) -> None:
        headline = baked.summary
        if baked.settings.format == "sheet":
            headline += ", on a sheet of {}x{}".format(*Grid.holding(baked).size)
        warnings = [(warning, theme.WARNING) for warning in (remark, *baked.warnings) if warning]
        notes = [(note, theme.MUTED) for note in baked.notes]
        self._show([(headline, theme.TEXT), *warnings, *notes])

    def show_error(self, message: str) -> None:
        self._show([(message, theme.ERROR)])

    def _show(self, lines: list[tuple[str, str]]) -> None:
        self.clear()
        cursor = QTextCursor(self.document())
        for index, (text, color) in enumerate(lines):
            style = QTextCharFormat()
            style.setForeground(QColor(color))
            style.setFontWeight(QFont.Weight.Normal if index else QFont.Weight.DemiBold)
            cursor.insertText("\n" * (index > 0) + text[:1].upper() + text[1:], style)
        self.moveCursor(QTextCursor.MoveOperation.Start)
