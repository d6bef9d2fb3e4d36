"""Takes the picture of the Export dialog for docs/baking.md. It needs a display."""

from pathlib import Path

from PIL import ImageQt
from PySide6.QtCore import QThread
from PySide6.QtWidgets import QApplication

from motefx import presets
from motefx.engine import load
from motefx.ui.baking.dialog import BakeDialog
from motefx.ui.theme import apply_theme
from motefx.ui.workspace import Workspace

OUTPUT = Path(__file__).parents[1] / "docs" / "images" / "baking.webp"
SETTINGS = {"clips": True, "frames": 10, "fps": 10, "size": (64, 96), "fit": True, "godot": True}


def main() -> None:
    application = QApplication([])
    apply_theme(application)
    workspace = Workspace(load(presets.path("toon_fire")).changed(bake=SETTINGS))
    dialog = BakeDialog(workspace)
    dialog.player.sheet_button.click()
    dialog.resize(1240, 640)
    dialog.show()
    while dialog.is_busy:
        application.processEvents()
        QThread.msleep(10)
    application.processEvents()
    ImageQt.fromqpixmap(dialog.grab()).save(OUTPUT, quality=85)
    dialog.reject()


if __name__ == "__main__":
    main()
