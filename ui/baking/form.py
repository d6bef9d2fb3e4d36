"""The form for an effect's bake settings."""

from collections.abc import Collection

from ...editor.properties.fields import Field
from ...editor.properties.relevance import AUTOMATIC
from ..inspector.form import ModelForm, build_control
from ..inspector.group import Control
from ..inspector.place import Place
from ..workspace import Workspace
from .rows import AutomaticNumberRow, FormatRow, PaletteRow, SizeRow

_ROWS = {"format": FormatRow, "size": SizeRow, "palette": PaletteRow}


def _build_control(place: Place, field: Field, depth: int) -> Control:
    is_automatic = (field.owner, field.name) in AUTOMATIC
    if row := _ROWS.get(field.name, AutomaticNumberRow if is_automatic else None):
        return row(place, field, depth, build_control)
    return build_control(place, field, depth)


class BakeForm(ModelForm):
    build_control = staticmethod(_build_control)
    folds_rare = False

    def __init__(self, workspace: Workspace, without: Collection[str] = ()) -> None:
        super().__init__(workspace, ("bake",), without)
