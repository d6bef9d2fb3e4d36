"""The Export dialog's settings, in two columns so that a small screen shows them all."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QWidget

from ...editor.baking import saved_settings
from ...editor.baking.motion import stage_settings
from ...editor.preview.stage import Stage
from ...engine import Effect
from ...engine.model.bake import Bake
from ...engine.model.describe import describe
from ..widgets.buttons import HEIGHT, TextButton
from ..widgets.layouts import ScrollColumn, column_of, set_shown
from ..workspace import Workspace
from .form import BakeForm


class SettingsPanel(ScrollColumn):
    """The form for the bake settings.

    It edits a draft, so that merely looking at the settings leaves the effect unchanged. An effect
    with no saved settings starts with the stage's motion.
    """

    changed = Signal()

    def __init__(self, effect: Effect, stage: Stage) -> None:
        super().__init__()
        self.setFixedWidth(2 * max(300, self.fontMetrics().averageCharWidth() * 44))
        self._stage_motion = stage_settings(stage)
        settings = effect.bake or saved_settings(effect).changed(**self._stage_motion)
        self.draft = Workspace(effect.changed(emitters=(), rehearsal=(), bake=settings), self)
        names = list(describe(Bake))
        first, second = names[: names.index("size")], names[names.index("size") :]
        if not (settings.by_group or any(layer.group for layer in effect.emitters)):
            first.remove("by_group")
        self._forms = [BakeForm(self.draft, set(names) - set(shown)) for shown in (first, second)]
        self.stage_button = TextButton("Move as on the stage", "motion-outline", framed=True)
        self.stage_button.setFixedHeight(HEIGHT)
        self.stage_button.clicked.connect(self._take_stage_motion)
        self._lay_out()
        self.draft.document.changed.connect(self._offer_stage_motion)
        self.draft.document.changed.connect(self.changed)
        self._offer_stage_motion()

    @property
    def value(self) -> Bake:
        return self.draft.document.get(("bake",))

    def field(self, name: str) -> QWidget | None:
        """The widget that takes a setting's input, if that setting applies."""
        return next(filter(None, (form.field_at(("bake", name)) for form in self._forms)), None)

    def _lay_out(self) -> None:
        body, first = QWidget(), QWidget()
        column = column_of(first, 0)
        column.addWidget(self._forms[0])
        column.addWidget(self.stage_button)
        column.addStretch(1)
        columns = QHBoxLayout(body)
        columns.setContentsMargins(0, 0, 0, 0)
        columns.addWidget(first, 1)
        columns.addWidget(self._forms[1], 1)
        self.setWidget(body)

    def _offer_stage_motion(self) -> None:
        set_shown(self.stage_button, self.value.changed(**self._stage_motion) != self.value)

    def _take_stage_motion(self) -> None:
        self.draft.set(("bake",), self.value.changed(**self._stage_motion), "Change motion")
