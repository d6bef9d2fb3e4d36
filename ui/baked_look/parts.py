"""All that the baked look adds to the preview, switched on and off together."""

from ..canvas.canvas import Canvas
from ..workspace import Workspace
from .look import BakedLook
from .settings import SettingsColumn
from .strip import StripPanel


class BakedParts:
    def __init__(self, workspace: Workspace, canvas: Canvas) -> None:
        self.look = BakedLook(canvas)
        self.settings = SettingsColumn(workspace)
        self.film = StripPanel(canvas, self.look)
        self.film.settings_action.toggled.connect(self.settings.setVisible)

    def switch(self, is_on: bool) -> None:
        self.film.setVisible(is_on)
        self.settings.setVisible(is_on and self.film.settings_action.isChecked())
        self.look.switch(is_on)
