"""The Variations panel: eight random variants of the effect, of which a click adopts one."""

from random import Random

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QIcon, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QSlider,
    QVBoxLayout,
    QWidget,
)

from ...editor.library.thumbnail_worker import ThumbnailWorker
from ...editor.variations.variants import ASPECTS, Aspect, mutated, reseeded
from ...engine import Effect
from .. import theme
from ..workspace import Workspace
from .grid import CELLS, MIDDLE, VariantGrid

_MUTATIONS, _SEEDS = "Mutations", "Other seeds"


class VariationsPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._round = 0
        self.variants: list[Effect] = []
        """What is on show. Empty from an edit until its variants are ready."""
        self._request = 0
        self._worker = ThumbnailWorker(theme.WELL, self)
        self._settle = QTimer(self, interval=120, singleShot=True)
        self._settle.timeout.connect(self._generate)

        self.grid = VariantGrid()
        self.mode = QComboBox()
        self.mode.addItems([_MUTATIONS, _SEEDS])
        self.shuffle = QPushButton(theme.icon("dice-5-outline"), "Shuffle")
        self.strength = QSlider(Qt.Orientation.Horizontal)
        self.strength.setRange(5, 100)
        self.strength.setValue(50)
        self.strength.setToolTip("At the most, a value is halved or doubled")
        lock = QIcon(theme.icon("lock-open-variant-outline", theme.MUTED).pixmap(32))
        lock.addPixmap(theme.icon("lock").pixmap(32), state=QIcon.State.On)
        self.locks: dict[Aspect, QPushButton] = {}
        for aspect in ASPECTS:
            self.locks[aspect] = button = QPushButton(lock, aspect.capitalize())
            button.setCheckable(True)
            button.setToolTip(f"Keep the {aspect} as it is")
            button.toggled.connect(self._generate_soon)
        self._lay_out()

        self.mode.currentIndexChanged.connect(self._switch_mode)
        self.shuffle.clicked.connect(self._next_round)
        self.strength.valueChanged.connect(self._generate_soon)
        self.grid.chosen.connect(self._adopt)
        self._worker.frames.connect(self.grid.display)
        workspace.document.changed.connect(self._generate_soon)

    def shut_down(self) -> None:
        self._worker.close()

    def showEvent(self, event: QShowEvent) -> None:
        self._settle.start(0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._generate_soon()

    def hideEvent(self, event: QHideEvent) -> None:
        self._request += 1
        self._settle.stop()
        self._worker.stop()

    def _lay_out(self) -> None:
        top = QHBoxLayout()
        top.addWidget(self.mode, 1)
        top.addWidget(self.shuffle)
        self._options = QWidget()
        options = QGridLayout(self._options)
        options.setContentsMargins(0, 0, 0, 0)
        options.setSpacing(4)
        strength = QHBoxLayout()
        strength.addWidget(QLabel("Strength"))
        strength.addWidget(self.strength)
        options.addLayout(strength, 0, 0, 1, 2)
        for index, button in enumerate(self.locks.values()):
            options.addWidget(button, 1 + index // 2, index % 2)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 4, 6, 6)
        layout.addLayout(top)
        layout.addWidget(self._options)
        layout.addWidget(self.grid, 1)

    def _switch_mode(self) -> None:
        self._options.setEnabled(self.mode.currentText() == _MUTATIONS)
        self._generate_soon()

    def _next_round(self) -> None:
        self._round += 1
        self._generate_soon()

    def _generate_soon(self) -> None:
        self._request += 1
        self.variants = []  # adopting a stale one would silently take back the edit
        if self.isVisible():
            self._settle.start(120)

    def _generate(self) -> None:
        effect, request = self._workspace.document.effect, self._request
        rngs = [Random(self._round * CELLS + cell) for cell in range(CELLS)]
        is_mutating, strength = self.mode.currentText() == _MUTATIONS, self.strength.value() / 100
        locks: list[Aspect] = [name for name, lock in self.locks.items() if lock.isChecked()]

        def variant(cell: int) -> Effect:
            if cell == MIDDLE:
                return effect
            rng = rngs[cell]
            return mutated(effect, rng, strength, locks) if is_mutating else reseeded(effect, rng)

        def play(variants: list[Effect] | None) -> None:
            if variants and request == self._request:
                self.variants = variants
                self._worker.play(variants, round(self.grid.side * self.devicePixelRatioF()))

        self._worker.run(lambda: [variant(cell) for cell in range(CELLS)], play)

    def _adopt(self, cell: int) -> None:
        if self.variants:
            variant = self.variants[cell]
            self._workspace.edit("Adopt variation", lambda _: variant)
            self._next_round()
