"""The pop-up that picks a color, reporting every move so that the preview can follow."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QCursor, QHideEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QHBoxLayout, QMainWindow

from ...editor.files.palettes import PALETTE_SUFFIXES
from ...editor.values import swatches
from ...editor.values.swatches import GamePalette
from ...engine import EffectError
from ...engine.images import IMAGE_SUFFIXES
from ..recent import working_folder
from ..widgets.buttons import HEIGHT, IconButton, Toggle, temporary_menu
from ..widgets.color import ColorPicker, HexField
from ..widgets.picker import Popup
from ..widgets.text import caption
from ..widgets.waiting import wait_for
from ..workspace import Workspace
from .eyedropper import Eyedropper
from .numbers import ColorNumbers
from .swatches import WIDTH, SwatchSection

_PALETTE_FILES = " ".join(f"*{suffix}" for suffix in (*PALETTE_SUFFIXES, *IMAGE_SUFFIXES))


class ColorPopup(Popup):
    """Escape takes back all that was picked; closing it any other way keeps the color.

    A click on `anchor` must open it, since that is how it comes back after a dialog or an edit.
    """

    picked = Signal(str)
    ended = Signal()
    canceled = Signal()

    def __init__(self, anchor: QAbstractButton, color: str, workspace: Workspace) -> None:
        super().__init__(anchor)
        self._button, self._workspace = anchor, workspace
        self._first = self._color = color
        self._is_canceled = False
        self.picker, self.hex = ColorPicker(), HexField()
        self.picker.setFixedSize(WIDTH, 130)
        self.hex.setFixedHeight(HEIGHT)
        self.numbers = ColorNumbers(self.picker)
        self.dropper_button = IconButton("eyedropper", "Pick a color from the screen", self._drop)
        line = QHBoxLayout()
        line.addWidget(self.dropper_button)
        line.addWidget(self.hex)
        self.column.setSpacing(4)
        self.column.setSizeConstraint(self.column.SizeConstraint.SetFixedSize)
        self.column.addWidget(self.picker)
        self.column.addLayout(line)
        self.column.addWidget(self.numbers)
        self._sections: list[SwatchSection] = []
        self._add_swatches()
        self._add_palettes()
        self._show(color)
        for signal in (self.picker.picked, self.hex.committed, self.numbers.picked):
            signal.connect(self._pick)
        self.picker.canceled.connect(self._cancel)
        self.hex.refused.connect(workspace.refused)
        self.numbers.refused.connect(workspace.refused)
        self.picker.setFocus()

    def open(self) -> None:
        """Beside the preview instead of over it, where the screen has room."""
        super().open()
        window = self._button.window()
        if isinstance(window, QMainWindow) and (preview := window.centralWidget()):
            area = QRect(preview.mapToGlobal(QPoint()), preview.size())
            has_room = area.right() + self.width() < self.screen().availableGeometry().right()
            if has_room and area.intersects(self.geometry()):
                self.move(area.right() + 1, self.y())

    def _add_section(self, title: str, colors: list[str], *buttons: IconButton) -> SwatchSection:
        section = SwatchSection(title, *buttons)
        section.grid.show_colors(colors)
        self._sections.append(section)
        self.column.addWidget(section)
        return section

    def _add_swatches(self) -> None:
        self.recent = self._add_section("Recent", swatches.recent_colors())
        self.recent.setHidden(not self.recent.grid.colors)
        self.keep_button = IconButton("plus", "Keep this color. Right-click one to remove it.")
        self.keep_button.clicked.connect(self._keep)
        self.kept = self._add_section("Swatches", swatches.kept_colors(), self.keep_button)
        self.kept.grid.menu_requested.connect(self._offer_removal)
        for section in (self.recent, self.kept):
            section.grid.picked.connect(self._pick)

    def _add_palettes(self) -> None:
        """The palette that was loaded last, or else the one that the effect is baked with."""
        baked = swatches.bake_palette_source(self._workspace.document.effect)
        loaded = self._palette = swatches.loaded_palette()
        if baked and not loaded:
            with suppress(EffectError):  # baking and the advice say what is wrong with it
                self._palette = wait_for("Reading the palette…", partial(GamePalette.read, baked))
        tip = "Load a game's palette: .gpl, .hex, .pal or an image"
        self.load_button = IconButton("folder-open-outline", tip, self._load)
        self.unload_button = IconButton("close", "Put this palette away", self._unload)
        colors = self._palette.colors if self._palette else []
        self.game = self._add_section("Palette", colors, self.unload_button, self.load_button)
        self.game.grid.picked.connect(self._pick_opaque)
        self.unload_button.setHidden(not loaded)
        if self._palette:
            self.game.show_title(self._palette.name)
            self.bake_toggle = Toggle()
            self.bake_toggle.setAccessibleName("Bake with this palette")
            self.bake_toggle.setChecked(self._palette.source == baked)
            self.bake_toggle.clicked.connect(self._use_in_bakes)
            line = QHBoxLayout()
            line.addWidget(caption(self.bake_toggle.accessibleName()))
            line.addStretch()
            line.addWidget(self.bake_toggle)
            self.column.addLayout(line)

    def _show(self, color: str) -> None:
        self._color = color
        self.picker.set_color(color)
        self.hex.show_text(color)
        self.numbers.refresh()
        for section in self._sections:
            section.grid.mark(color)

    def _pick(self, color: str) -> None:
        self._show(color)
        self.picked.emit(color)

    def _pick_opaque(self, color: str) -> None:
        """A palette and the screen have no alpha, so the color keeps its own."""
        self._pick(color[:7] + self._color[7:])

    def _drop(self) -> None:
        dropper = Eyedropper(self, self._button.window())
        dropper.picked.connect(self._pick_opaque)
        dropper.show()

    def _keep(self) -> None:
        swatches.keep(self._color)
        self._show_kept()

    def _offer_removal(self, color: str) -> None:
        menu = temporary_menu(self)
        menu.addAction("Remove swatch", partial(self._discard, color))
        menu.popup(QCursor.pos())

    def _discard(self, color: str) -> None:
        swatches.discard(color)
        self._show_kept()

    def _show_kept(self) -> None:
        self.kept.grid.show_colors(swatches.kept_colors())
        self.open()  # it may have grown past the screen's edge

    def _load(self) -> None:
        self.close()
        QTimer.singleShot(0, self._button, partial(_load_palette, self._button, self._workspace))

    def _unload(self) -> None:
        self.close()
        swatches.set_loaded_palette(None)
        self._button.click()

    def _use_in_bakes(self, is_on: bool) -> None:
        self.close()  # so that the color and the palette are an undo step each
        file = self._palette.source if self._palette and is_on else None
        change = partial(swatches.with_bake_palette, file=file)
        self._workspace.edit_slowly("Change bake palette", "Reading the palette…", change)
        self._button.click()

    def _cancel(self) -> None:
        self._is_canceled = True
        self.close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._cancel()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.close()

    def hideEvent(self, event: QHideEvent) -> None:
        for field in (self.hex, *self.numbers.fields.values()):
            field.commit()
        if self._is_canceled:
            self.canceled.emit()
            return
        if self._color != self._first:
            swatches.note_use(self._color)
        self.ended.emit()


def _load_palette(button: QAbstractButton, workspace: Workspace) -> None:
    folder = str(workspace.document.effect.folder or working_folder())
    kinds = f"Palettes ({_PALETTE_FILES})"
    if file := QFileDialog.getOpenFileName(button, "Load a palette", folder, kinds)[0]:
        read = partial(GamePalette.read, Path(file).absolute().as_posix())
        try:
            if palette := wait_for("Reading the palette…", read):
                swatches.set_loaded_palette(palette)
        except EffectError as error:
            workspace.refused.emit(error.reason)
    button.click()
