"""The mixed state of a control, for when the selected layers have different values."""

from PySide6.QtWidgets import QWidget

MIXED = "Mixed"


class Mixable:
    """For a widget that paints itself otherwise while `is_mixed`."""

    is_mixed = False

    def show_mixed(self, is_mixed: bool) -> None:
        if is_mixed != self.is_mixed and isinstance(self, QWidget):
            self.is_mixed = is_mixed
            self.setAccessibleDescription(MIXED if is_mixed else "")
            self.update()
