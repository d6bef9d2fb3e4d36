"""The editor's colors, icons and style sheet. They are dark, so that the effect stands out."""

from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from .icon_font import Glyph

WELL = "#15161a"
"""Behind plots, lists and text fields."""
PANEL = "#1e2025"
CARD = "#272a31"
RAISED = "#333741"
BORDER = "#3a3e48"
TEXT = "#d9dce3"
MUTED = "#8d93a1"
FAINT = "#5b616e"
ACCENT = "#5aa2ff"
SELECTION = "#2c4468"
WARNING = "#e8b04a"
ERROR = "#f0706a"
BOUND = "#b79cf5"
"""Marks what a parameter changes."""
_LAYER_COLORS = ("#f0925a", "#5ab8e8", "#a98bf0", "#6fcf8f", "#e8cf5a", "#ee7fae", "#5fd0c5")


def layer_color(number: int) -> QColor:
    """The color for one of a document's `layer_colors`."""
    return QColor(_LAYER_COLORS[number % len(_LAYER_COLORS)])


def icon(name: str, color: str = TEXT) -> QIcon:
    """A Material Design icon, such as "play" or "content-copy"."""
    return QIcon(Glyph(name, color, FAINT))


def apply_theme(application: QApplication) -> None:
    application.setStyle("Fusion")
    application.styleHints().setColorScheme(Qt.ColorScheme.Dark)
    palette, role = QPalette(QColor(CARD), QColor(PANEL)), QPalette.ColorRole
    for roles, color in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), TEXT),
        ((role.Base,), WELL),
        ((role.AlternateBase, role.ToolTipBase), CARD),
        ((role.Highlight,), SELECTION),
        ((role.Accent, role.Link), ACCENT),
        ((role.HighlightedText,), "#ffffff"),
        ((role.PlaceholderText,), FAINT),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(FAINT))
    application.setPalette(palette)
    folder = Path(__file__).parent
    sheet = Template((folder / "theme.qss").read_text(encoding="utf-8"))
    application.setStyleSheet(sheet.substitute(globals(), MARKS=(folder / "marks").as_posix()))
