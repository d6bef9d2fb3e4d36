"""Takes the picture of the Export dialog for docs/baking.md."""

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
SETTINGS = {"frames": 24, "fps": 12, "loop": True, "size": 128, "fit": True, "columns": 6}


def main() -> None:
    application = QApplication([])
    apply_theme(application)
    workspace = Workspace(load(presets.path("portal")).changed(bake=SETTINGS))
    dialog = BakeDialog(workspace)
    dialog.player.sheet_button.click()
    dialog.resize(1000, 620)
    dialog.show()
    while dialog.is_busy:
        application.processEvents()
        QThread.msleep(10)
    application.processEvents()
    ImageQt.fromqpixmap(dialog.grab()).save(OUTPUT, quality=85)
    dialog.reject()


if __name__ == "__main__":
    main()
