"""Controls for the bake settings that need more than the inspector's usual ones."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QFileDialog

from ...editor.baking.palettes import read_palette
from ...editor.files.palettes import PALETTE_SUFFIXES
from ...editor.properties.snippets import image_reference
from ...editor.properties.sprites import image_name
from ...engine import EffectError
from ...engine.arrays import Array
from ...engine.images import IMAGE_SUFFIXES, image_key
from ...engine.model.bake import parse_frame_size
from .. import theme
from ..inspector.numbers import NumberRow
from ..inspector.plain import ChoiceRow, TextRow
from ..inspector.row import Row
from ..recent import working_folder
from ..widgets.buttons import IconButton, Thumbnail
from ..widgets.number import format_number
from ..widgets.painting import glyph
from ..widgets.waiting import wait_for

_FORMAT_LABELS = ("Sprite sheet", "PNG sequence", "GIF", "APNG", "WebP")
_PATTERNS = " ".join(f"*{suffix}" for suffix in (*PALETTE_SUFFIXES, *IMAGE_SUFFIXES))


class FormatRow(ChoiceRow):
    def options(self) -> list[tuple[str, Any]]:
        return list(zip(_FORMAT_LABELS, self.field.choices, strict=True))


class SizeRow(TextRow):
    """Takes a size as the command line does, such as 32x48. Empty, it is automatic."""

    shows_none = True

    def show_value(self, value: Any) -> None:
        sides = () if value is None else value if isinstance(value, tuple) else (value, value)
        self.text.setPlaceholderText(self.none_text)
        self.text.show_text("x".join(map(format_number, sides)))

    def hints(self) -> list[str]:
        return ["Type it as in 32x48, or clear it."]

    def accept_text(self, text: str) -> None:
        is_automatic = text.strip().casefold() in ("", "auto", "automatic")
        try:
            size = None if is_automatic else parse_frame_size(text)
        except EffectError as error:
            self.place.refuse(error.reason)
        else:
            self.set(size)


class AutomaticNumberRow(NumberRow):
    """A number that the bake works out while its field is empty."""

    shows_none = has_forms = True

    def set_up(self) -> None:
        super().set_up()
        self.number.may_be_empty = True
        self.number.setPlaceholderText(self.none_text)
        self.number.cleared.connect(self.reset)

    def hints(self) -> list[str]:
        return [*super().hints(), "Clear it to make it automatic."]


class PaletteRow(Row):
    """Shows the colors, and opens a palette file or an image."""

    shows_none = True

    def set_up(self) -> None:
        self._key: object = None
        self._hint = ""
        self.thumbnail = Thumbnail(picture_share=0.5)
        self.thumbnail.clicked.connect(self._choose)
        self.clear_button = IconButton("close", "Use no palette", self._clear)
        self.add(self.thumbnail, self.clear_button)

    def is_stale(self, value: Any) -> bool:
        old, self._key = self._key, value and image_key(self.place.effect.locate(value))
        return self._key != old or super().is_stale(value)

    def show_value(self, value: Any) -> None:
        if not value:
            self._hint = ""
            self.thumbnail.show_value(_draw_glyph, ("palette-outline", theme.MUTED), "Choose…")
            self.show_only(self.thumbnail)
            return
        name = image_name(value)
        try:
            colors = read_palette(self.place.effect.locate(value))
        except EffectError as error:
            self._hint = error.reason
            self.thumbnail.show_value(_draw_glyph, ("alert-outline", theme.WARNING), name)
        else:
            self._hint = f"{name}, {len(colors)} colors"
            self.thumbnail.show_value(_draw_swatches, colors, name)
        self.show_only(self.thumbnail, self.clear_button)

    def hints(self) -> list[str]:
        return [self._hint]

    def _choose(self) -> None:
        folder = str(self.place.effect.folder or working_folder())
        chooser = QFileDialog(self, "Choose a Palette", folder, f"Palettes ({_PATTERNS})")
        chooser.setFileMode(QFileDialog.FileMode.ExistingFile)
        chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        chooser.fileSelected.connect(self._use)
        chooser.open()

    def _use(self, file: str) -> None:
        try:
            colors = wait_for("Reading the palette…", partial(read_palette, file))
        except EffectError as error:
            self.place.refuse(error.reason)
            return
        if colors is not None:
            self.set(image_reference(self.place.effect, file))

    def _clear(self) -> None:
        self.set(None)


def _draw_glyph(painter: QPainter, area: QRectF, icon: tuple[str, str]) -> None:
    glyph(*icon).paint(painter, area.adjusted(0, 3, 0, -3).toRect())


def _draw_swatches(painter: QPainter, area: QRectF, colors: Array) -> None:
    """Draws a palette's colors, in as many rows as keep each about square."""
    area = area.adjusted(3, 3, -3, -3)
    rows = max(round((len(colors) * area.height() / area.width()) ** 0.5), 1)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for row, line in enumerate(np.array_split(colors, rows)):
        width, height = area.width() / len(line), area.height() / rows
        for column, color in enumerate(line.tolist()):
            cell = QRectF(area.left() + column * width, area.top() + row * height, width, height)
            painter.fillRect(cell, QColor(*color))
