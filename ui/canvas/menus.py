"""The preview's Background, Motion and Level menus."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QFileDialog, QMenu, QWidget

from ...editor.preview.playback import Playback
from ...editor.preview.stage import Motion, Solids
from ...engine.images import Picture, read_image
from .. import theme
from ..widgets.actions import Choices
from ..widgets.painting import qt_image
from ..widgets.pictures import IMAGE_FILES
from ..widgets.waiting import wait_for
from ..workspace import Workspace
from .backdrop import CHECKER, Backdrop
from .viewport import Viewport

_FILLS = {
    "Dark": theme.WELL,
    "Black": "#000000",
    "Gray": "#7f7f7f",
    "White": "#ffffff",
    "Checkered": CHECKER,
}
_MOTIONS = {"Still": "still", "Circle": "circle", "Line": "line", "Follow Mouse": "mouse"}
_SOLIDS = {"The Effect's Own Stand-Ins": "none", "Floor": "floor", "Floor and Walls": "walls"}
_SPEEDS = {f"{speed} px/s": speed for speed in (100, 300, 600, 1200)}
_REACHES = {"Small Path": 50, "Medium Path": 120, "Large Path": 300}


class BackgroundMenu(QMenu):
    """Chooses the canvas's background, which is saved in the settings and not in the effect."""

    def __init__(self, workspace: Workspace, viewport: Viewport, parent: QWidget) -> None:
        super().__init__("Background", parent)
        self._workspace, self._viewport = workspace, viewport
        self._fills = Choices(self, _FILLS)
        self._fills.chosen.connect(self._use)
        self.addSeparator()
        self.addAction("Other Color…", self._ask_color)
        self.addAction("Screenshot…", self._ask_picture)
        settings = QSettings()
        fill, path = (str(settings.value(f"preview/{key}", "")) for key in ("fill", "screenshot"))
        if fill != CHECKER:
            fill = QColor(fill).name() if QColor.isValidColorName(fill) else theme.WELL
        self._show(fill, read_image(path) if Path(path).is_file() else None)

    def _use(self, fill: str, path: str = "", picture: Picture | None = None) -> None:
        if self._show(fill, picture):
            settings = QSettings()
            settings.setValue("preview/fill", fill)
            settings.setValue("preview/screenshot", path)

    def _show(self, fill: str, picture: Picture | None) -> bool:
        if picture and picture.problem:
            self._workspace.refused.emit(picture.problem)
            return False
        self._viewport.set_options(
            backdrop=Backdrop(fill, qt_image(picture.pixels) if picture else None)
        )
        self._fills.mark(None if picture else fill)
        return True

    def _ask_color(self) -> None:
        color = QColorDialog.getColor(QColor(self._viewport.options.backdrop.fill), self._viewport)
        if color.isValid():
            self._use(color.name())

    def _ask_picture(self) -> None:
        path, _ = QFileDialog.getOpenFileName(
            self._viewport, "Choose a Screenshot", "", IMAGE_FILES
        )
        if path and (picture := wait_for("Reading the image…", partial(read_image, path))):
            self._use(theme.WELL, path, picture)


class LevelMenu(QMenu):
    """Chooses the solids that `level` zones collide with in the preview."""

    def __init__(self, viewport: Viewport, parent: QWidget) -> None:
        super().__init__("Level", parent)
        self._viewport, self._playback = viewport, viewport.playback
        self._choices = Choices(self, _SOLIDS)
        self._choices.chosen.connect(self._use)
        self.aboutToShow.connect(self._refresh)

    def _use(self, solids: Solids) -> None:
        """Sets the stage's solids. If it had none, they are placed within the view."""
        stage, view = self._playback.stage, self._viewport.view
        if stage.solids == "none":
            low, high = (view.to_world(view.size * share) for share in (0.15, 0.85))
            left = min(low.real, stage.anchor.real - 20)
            right = max(high.real, stage.anchor.real + 20)
            stage = replace(stage, floor=round(high.imag), left=round(left), right=round(right))
        self._playback.set_stage(replace(stage, solids=solids))

    def _refresh(self) -> None:
        self._choices.mark(self._playback.stage.solids)


class MotionMenu(QMenu):
    """Chooses how the emitter moves in the preview."""

    def __init__(self, playback: Playback, parent: QWidget) -> None:
        super().__init__("Motion", parent)
        self._playback = playback
        self._motions = Choices(self, _MOTIONS)
        self.addSeparator()
        self._speeds = Choices(self, _SPEEDS)
        self.addSeparator()
        self._reaches = Choices(self, _REACHES)
        self.addSeparator()
        self._home = self.addAction("Return to Origin", lambda: self._change(anchor=0j))
        self._motions.chosen.connect(self.set_motion)
        self._speeds.chosen.connect(lambda speed: self._change(speed=speed))
        self._reaches.chosen.connect(lambda reach: self._change(reach=reach))
        playback.controls_changed.connect(self._refresh)
        self._refresh()

    def set_motion(self, motion: Motion) -> None:
        stage = self._playback.stage
        self._change(motion=motion, anchor=0j if stage.motion == "mouse" else stage.anchor)

    def _change(self, **changes: object) -> None:
        self._playback.set_stage(replace(self._playback.stage, **changes))

    def _refresh(self) -> None:
        stage = self._playback.stage
        self._motions.mark(stage.motion)
        self._home.setEnabled(bool(stage.anchor))
        for choices, value in ((self._speeds, stage.speed), (self._reaches, stage.reach)):
            choices.mark(value)
            choices.setEnabled(stage.has_path)
