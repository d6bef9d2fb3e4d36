from PySide6.QtCore import QSettings

from motefx.editor.values import swatches


def test_a_typo_in_the_settings_file_loses_no_other_swatch(qapp):
    QSettings().setValue("colors/kept", "#ff0000 #00ff0 #0000ff")
    swatches.keep("#123456")
    assert swatches.kept_colors() == ["#ff0000", "#0000ff", "#123456"]
