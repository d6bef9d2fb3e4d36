import pytest
from PySide6.QtWidgets import QFileDialog, QToolButton


@pytest.mark.parametrize("name", ["backButton", "forwardButton", "toParentButton"])
def test_the_file_dialogs_arrows_stand_out_from_the_dark(qtbot, tmp_path, name):
    dialog = QFileDialog(None, "Open", str(tmp_path))
    dialog.setOption(QFileDialog.Option.DontUseNativeDialog)
    qtbot.addWidget(dialog)
    dialog.show()
    button = dialog.findChild(QToolButton, name)
    button.setEnabled(True)
    image = button.grab().toImage()
    pixels = (image.pixelColor(x, y) for x in range(image.width()) for y in range(image.height()))
    assert sum(pixel.lightness() > 128 for pixel in pixels) > 15
