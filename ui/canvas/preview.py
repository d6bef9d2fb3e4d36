"""The central panel: the canvas under its toolbar."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QLabel, QMenu, QSizePolicy, QVBoxLayout, QWidget

from ...editor.preview.stage import is_directed, meets_level
from .. import theme
from ..widgets.actions import Choices, command, menu_button, separator, switch, toolbar
from ..widgets.layouts import column_of
from ..widgets.painting import glyph
from ..workspace import Workspace
from .canvas import Canvas
from .compare import Compare
from .menus import BackgroundMenu, LevelMenu, MotionMenu
from .status import Status

if TYPE_CHECKING:
    from ..baked_look.parts import BakedParts
    from ..directing.panel import DirectingPanel

_ZOOMS = {f"{zoom:.0%}": zoom for zoom in (0.25, 0.5, 1, 2, 4, 8, 16)}
_ZOOM_STEP = 2**0.5


class Preview(QWidget):
    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._workspace, self._playback = workspace, workspace.playback
        self.canvas = Canvas(workspace)
        self.status = Status(self.canvas)
        """For the status bar."""
        self.background_menu = BackgroundMenu(workspace, self.canvas, self)
        self.motion_menu = MotionMenu(workspace.playback, self)
        self.level_menu = LevelMenu(self.canvas, self)
        self.directing: DirectingPanel | None = None
        """It is built for the first effect that has parameters or triggers."""
        self.baked: BakedParts | None = None
        """They are built when the baked look is first switched on."""
        self.compare = Compare(workspace, self)
        self._make_actions()
        self.banner = _banner()
        column = column_of(self, 0)
        column.addWidget(self._make_toolbar())
        column.addWidget(self.banner)
        row, self._middle, self._side = QHBoxLayout(), QVBoxLayout(), QVBoxLayout()
        self._middle.addWidget(self.canvas, 1)
        row.addLayout(self._middle, 1)
        row.addLayout(self._side)
        column.addLayout(row, 1)

        self.canvas.view_changed.connect(self._show_zoom)
        self.motion_menu.triggered.connect(lambda: self.canvas.setFocus())
        self.canvas.escaped.connect(self._leave_stage_modes)
        self._playback.controls_changed.connect(self._show_state)
        _remember(self.grid_action, "preview/grid", False)
        _remember(self.handles_action, "preview/handles", True)
        workspace.document.changed.connect(self._show_controls)
        self._show_state()
        self._show_controls()

    def shut_down(self) -> None:
        self._playback.shut_down()
        self.canvas.shut_down()

    def _make_actions(self) -> None:
        self.grid_action = switch(self, "Grid and Origin", self._show_guides, "G", icon="grid")
        self.handles_action = switch(self, "Handles", self._show_guides, "H", icon="vector-square")
        self.pixel_art_action = switch(
            self, "Pixel-Art View", self._show_pixels, icon="space-invaders"
        )
        self.baked_action = switch(self, "Baked Look", self._show_baked, "B", icon="filmstrip")
        self.overdraw_action = switch(
            self, "Overdraw Heat Map", self._show_overdraw, icon="layers-triple-outline"
        )
        self.software_action = switch(self, "Software Renderer", self._use_software)
        self.fire_action = switch(
            self, "Click to Fire Copies", self._fire, icon="cursor-default-click-outline"
        )
        self.fit_action = command(
            self, "Fit Effect", self.canvas.fit_with_handles, "F", icon="fit-to-screen-outline"
        )
        zoom_by = self.canvas.zoom_by
        zoom_in = command(self, "Zoom In", partial(zoom_by, _ZOOM_STEP), "Ctrl++", "Ctrl+=")
        zoom_out = command(self, "Zoom Out", partial(zoom_by, 1 / _ZOOM_STEP), "Ctrl+-")
        actual = command(self, "Actual Size", partial(self._zoom_to, 1), "Ctrl+0")
        self._zoom_menu = QMenu("Zoom", self)
        self._zoom_menu.addActions([zoom_in, zoom_out, separator(self)])
        self._zooms = Choices(self._zoom_menu, _ZOOMS)
        self._zooms.chosen.connect(self._zoom_to)
        self._view_modes = [self.baked_action, self.pixel_art_action, self.overdraw_action]
        self.view_actions = [
            *(self.fit_action, zoom_in, zoom_out, actual, separator(self)),
            *(self.background_menu.menuAction(), self.grid_action, self.handles_action),
            *(*self._view_modes, self.software_action, self.compare.action, separator(self)),
            *(self.motion_menu.menuAction(), self.level_menu.menuAction(), self.fire_action),
        ]
        """For the View menu."""

    def _make_toolbar(self) -> QWidget:
        self.toolbar = bar = toolbar()
        # The timeline has these too, but it may be closed or behind another tab.
        self.play_action = command(
            self, "Play or Pause (Space)", self._playback.toggle, icon="pause"
        )
        restart = command(self, "Restart (R)", self._playback.restart, icon="skip-backward")
        bar.addActions([restart, self.play_action, separator(self)])
        bar.addWidget(menu_button(self.background_menu, "checkerboard"))
        bar.addActions([self.grid_action, self.handles_action, separator(self)])
        self._motion_tool = bar.addWidget(menu_button(self.motion_menu, "orbit"))
        self._level_tool = bar.addWidget(menu_button(self.level_menu, "wall"))
        bar.addActions([self.fire_action, separator(self), *self._view_modes])
        spacer = QWidget()
        spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        bar.addWidget(spacer)
        self.zoom_button = menu_button(self._zoom_menu)
        bar.addWidget(self.zoom_button)
        bar.addAction(self.fit_action)
        return bar

    def _show_controls(self) -> None:
        """Shows the Level menu and the directing panel if the effect has a use for them."""
        effect = self._workspace.document.effect
        for action in (self._level_tool, self.level_menu.menuAction()):
            action.setVisible(meets_level(effect) or bool(self._playback.stage.edges))
        if is_directed(effect) and not self.directing:
            from ..directing.panel import DirectingPanel

            self.directing = DirectingPanel(self._workspace)
            self._side.insertWidget(0, self.directing, 1)
        if self.directing:
            self.directing.setVisible(is_directed(effect))

    def _show_guides(self, _: bool) -> None:
        self.canvas.shows_grid = self.grid_action.isChecked()
        self.canvas.shows_handles = self.handles_action.isChecked()
        self.canvas.update()

    def _show_baked(self, shown: bool) -> None:
        if shown:
            self.pixel_art_action.setChecked(False)
            self.overdraw_action.setChecked(False)
            self._leave_stage_modes()
        menus = self.motion_menu.menuAction(), self.level_menu.menuAction()
        for action in (*menus, self._motion_tool, self._level_tool, self.fire_action):
            action.setEnabled(not shown)  # a bake has no stage
        if not self.baked:
            from ..baked_look.parts import BakedParts

            self.baked = BakedParts(self._workspace, self.canvas)
            self._middle.addWidget(self.baked.film)
            self._side.addWidget(self.baked.settings, 2)
        self.baked.switch(shown)

    def _show_pixels(self, shown: bool) -> None:
        if shown:
            self.baked_action.setChecked(False)
        self.canvas.set_options(pixel_art=shown)

    def _show_overdraw(self, shown: bool) -> None:
        if shown:
            self.baked_action.setChecked(False)
        self.canvas.set_options(overdraw=shown)

    def _use_software(self, used: bool) -> None:
        self.canvas.set_options(software_only=used)

    def _fire(self, armed: bool) -> None:
        self.canvas.fires_copies = armed
        self.canvas.setFocus()
        self.canvas.update()

    def _leave_stage_modes(self) -> None:
        self.fire_action.setChecked(False)
        if self._playback.stage.motion == "mouse":
            self.motion_menu.set_motion("still")

    def _zoom_to(self, zoom: float) -> None:
        self.canvas.set_view(self.canvas.view.center, zoom / (self.canvas.options.baked_pixel or 1))

    def _show_zoom(self) -> None:
        self.zoom_button.setText(f"{self.canvas.game_zoom:.0%}")
        self._zooms.mark(round(self.canvas.game_zoom, 6))

    def _show_state(self) -> None:
        self.play_action.setIcon(
            glyph("pause" if self._playback.is_playing else "play", theme.TEXT)
        )
        failure = self._playback.failure[:400]
        remedy = "Your work is safe. Undo, switch the part off, or press Play to try again."
        self.banner.setText(f"The preview was paused by an error. {failure}\n{remedy}")
        self.banner.setVisible(bool(failure))


def _remember(action: QAction, key: str, default: bool) -> None:
    """Sets a switch from the settings, and saves each later change to them."""
    action.setChecked(bool(QSettings().value(key, default, bool)))
    action.toggled.connect(lambda is_on: QSettings().setValue(key, is_on))


def _banner() -> QLabel:
    banner = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
    banner.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    banner.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    edge = f"border-left: 3px solid {theme.ERROR}"
    banner.setStyleSheet(f"QLabel {{ background: {theme.CARD}; {edge}; padding: 6px 8px; }}")
    return banner
