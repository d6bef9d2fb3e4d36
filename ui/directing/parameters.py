"""A control for each parameter. It changes only the preview, until it is made the default."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSizePolicy, QWidget

from ...engine.model.directing import Parameter
from ..widgets.buttons import HEIGHT, IconButton, Thumbnail, plain_tip
from ..widgets.color import HexField
from ..widgets.layouts import column_of
from ..widgets.messages import one_line
from ..widgets.number import NumberField
from ..widgets.pictures import draw_paint
from ..widgets.slider import SliderTrack, fine_step
from ..workspace import Workspace


class ParameterControl(QWidget):
    """One parameter's name and buttons. A subclass adds the widgets that set its value.

    The panel builds a new one if the parameter's name, kind or range changes.
    """

    def __init__(self, workspace: Workspace, index: int) -> None:
        super().__init__()
        self._workspace, self._index = workspace, index
        self._name = self.parameter.name
        self._before = self.value
        name = QLabel(one_line(self._name), textFormat=Qt.TextFormat.PlainText)
        name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        name.setToolTip(plain_tip(self._name, "Try a value. The effect is not changed."))
        self.reset_button = IconButton("restore", "Go back to the default", self._reset)
        self.default_button = IconButton("check", "Make this the default", self._make_default)
        heading, self.controls, column = QHBoxLayout(), QHBoxLayout(), column_of(self, 0)
        heading.setSpacing(0)
        heading.addStrut(HEIGHT)
        heading.addWidget(name, 1)
        heading.addWidget(self.reset_button)
        heading.addWidget(self.default_button)
        self.controls.setSpacing(4)
        column.addLayout(heading)
        column.addLayout(self.controls)

    @property
    def parameter(self) -> Parameter:
        return self._workspace.document.effect.parameters[self._index]

    @property
    def value(self) -> float | str:
        return self._workspace.playback.stage.values.get(self._name, self.parameter.default)

    def refresh(self) -> None:
        for button in (self.reset_button, self.default_button):
            button.setVisible(self.value != self.parameter.default)

    def try_value(self, value: float | str) -> None:
        self._workspace.playback.try_value(self._name, value)

    def remember(self) -> None:
        """Notes the value before a drag or a pop-up, for `take_back` to restore on Escape."""
        self._before = self.value

    def take_back(self) -> None:
        self.try_value(self._before)

    def _reset(self) -> None:
        self.try_value(self.parameter.default)

    def _make_default(self) -> None:
        path = "parameters", self._index, "default"
        self._workspace.set(path, self.value, "Change parameter's default")


class NumberParameterControl(ParameterControl):
    def __init__(self, workspace: Workspace, index: int) -> None:
        super().__init__(workspace, index)
        low, high = self.parameter.min, self.parameter.max
        self.track = SliderTrack(low, high, step := fine_step(high - low))
        self.field = NumberField(step=step, limits=(low, high))
        self.field.setFixedSize(self.fontMetrics().horizontalAdvance("-000.00") + 12, HEIGHT)
        self.controls.addWidget(self.track)
        self.controls.addWidget(self.field)
        self.track.began.connect(self.remember)
        self.track.moved.connect(self._follow_track)
        self.track.canceled.connect(self.take_back)
        self.field.committed.connect(self.try_value)
        self.field.refused.connect(workspace.refused)

    def refresh(self) -> None:
        super().refresh()
        self.track.set_values(float(self.value))
        self.field.set_value(float(self.value))

    def _follow_track(self, values: tuple[float]) -> None:
        self.try_value(float(values[0]))


class ColorParameterControl(ParameterControl):
    def __init__(self, workspace: Workspace, index: int) -> None:
        super().__init__(workspace, index)
        self.swatch, self.field = Thumbnail(), HexField()
        self.field.setFixedSize(self.fontMetrics().horizontalAdvance("#dddddddd") + 12, HEIGHT)
        self.controls.addWidget(self.swatch)
        self.controls.addWidget(self.field)
        self.swatch.clicked.connect(self._pick)
        self.field.committed.connect(self.try_value)
        self.field.refused.connect(workspace.refused)

    def refresh(self) -> None:
        super().refresh()
        self.swatch.show_value(draw_paint, self.value)
        self.field.show_text(str(self.value))

    def _pick(self) -> None:
        from ..colors.popup import ColorPopup  # here, since the launch has no need of it

        self.remember()
        popup = ColorPopup(self.swatch, str(self.value), self._workspace)
        popup.picked.connect(self.try_value)
        popup.canceled.connect(self.take_back)
        popup.open()
