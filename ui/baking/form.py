"""The form for an effect's bake settings."""

from collections.abc import Collection

from ...editor.properties.fields import Field
from ..inspector.form import ModelForm, build_control
from ..inspector.group import Control
from ..inspector.place import Place
from ..workspace import Workspace
from .rows import FormatRow, PaletteRow, SizeRow

_ROWS = {"format": FormatRow, "size": SizeRow, "palette": PaletteRow}


def _build_control(place: Place, field: Field, depth: int) -> Control:
    if row := _ROWS.get(field.name):
        return row(place, field, depth, build_control)
    return build_control(place, field, depth)


class BakeForm(ModelForm):
    build_control = staticmethod(_build_control)
    folds_rare = False

    def __init__(self, workspace: Workspace, without: Collection[str] = ()) -> None:
        super().__init__(workspace, ("bake",), without)
