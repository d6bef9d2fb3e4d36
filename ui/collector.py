"""Collects garbage on the UI thread alone.

Python collects on whichever thread is allocating. A Qt object that is freed by a drawing or a
saving thread leaves its timers running, and the next to fire crashes the editor.
"""

import gc

from PySide6.QtCore import QObject, QTimer

_INTERVAL_MS = 200
_YOUNG_OBJECTS = 700
_ROUNDS = (1, 5, 100)
"""Each generation is collected once in so many rounds."""


class Collector(QTimer):
    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._round = 0
        self.timeout.connect(self.collect)
        self.start(_INTERVAL_MS)
        gc.disable()

    def collect(self) -> None:
        if gc.get_count()[0] >= _YOUNG_OBJECTS:
            self._round += 1
            gc.collect(max(age for age, every in enumerate(_ROUNDS) if self._round % every == 0))
