"""The Export dialog's text about the bake: its size, warnings and notes."""

import math
from collections.abc import Iterable, Sequence

from PySide6.QtGui import QColor, QFont, QFontMetricsF, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from ...editor.baking import Baked, combined_remarks
from ...editor.baking.baked import group_label
from .. import theme

_FEWEST_LINES, _MOST_LINES = 5, 12


def _headline(baked: Baked) -> str:
    headline = baked.summary
    if baked.settings.format == "sheet":
        headline += ", on a sheet of {}x{}".format(*baked.grid.size)
    return headline if baked.group is None else f"{group_label(baked.group)}: {headline}"


class BakeReport(QPlainTextEdit):
    """Grows to show all of its text, and scrolls only past `_MOST_LINES`."""

    def __init__(self) -> None:
        super().__init__(readOnly=True)
        self.setFrameShape(self.Shape.NoFrame)
        self.document().documentLayout().documentSizeChanged.connect(self._fit_text)
        self._fit_text()

    def show_bakes(self, bakes: Sequence[Baked], more_warnings: Iterable[str] = ()) -> None:
        warnings = *more_warnings, *combined_remarks(bakes, lambda baked: baked.warnings)
        self._show(
            [(_headline(baked), theme.TEXT) for baked in bakes]
            + [(warning, theme.WARNING) for warning in warnings]
            + [(note, theme.MUTED) for note in combined_remarks(bakes, lambda baked: baked.notes)]
        )

    def show_error(self, message: str) -> None:
        self._show([(message, theme.ERROR)])

    def _fit_text(self) -> None:
        lines = min(max(self.document().lineCount(), _FEWEST_LINES), _MOST_LINES)
        line_height = math.ceil(QFontMetricsF(self.font()).lineSpacing())
        self.setFixedHeight(lines * line_height + 12)

    def _show(self, lines: list[tuple[str, str]]) -> None:
        self.clear()
        cursor = QTextCursor(self.document())
        for index, (text, color) in enumerate(lines):
            style = QTextCharFormat()
            style.setForeground(QColor(color))
            is_bold = color in (theme.TEXT, theme.ERROR)
            style.setFontWeight(QFont.Weight.DemiBold if is_bold else QFont.Weight.Normal)
            cursor.insertText("\n" * (index > 0) + text[:1].upper() + text[1:], style)
        self.moveCursor(QTextCursor.MoveOperation.Start)
