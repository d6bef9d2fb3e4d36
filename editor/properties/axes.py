"""What runs from left to right along a curve or a gradient."""

from typing import NamedTuple

from ...engine import Effect
from ...engine.errors import FieldPath
from ..edits import get_at


class Axis(NamedTuple):
    name: str
    start: str = ""
    end: str = ""


LIFE = Axis("Life", "birth", "death")
_DRIVEN_BY = {
    "age": LIFE,
    "speed": Axis("Speed", "still", "full speed"),
    "random": Axis("Chance"),
}
_MAPPED_BY = {
    "brightness": Axis("Brightness", "dark", "bright"),
    "alpha": Axis("Alpha", "clear", "solid"),
    "erosion": Axis("Alpha to spare", "eroding", "solid"),
}
_FIXED = {
    "rate_curve": Axis("The layer's time", "start", "end"),
    "bands": Axis("Density", "edge", "core"),
    "ribbon": Axis("Length", "head", "tail"),
    "beam": Axis("Length", "start", "target"),
}


def axis_of(effect: Effect, path: FieldPath) -> Axis:
    if path[2] in ("look", "rate_curve"):
        if path[-1] == "color_map":
            return _MAPPED_BY[get_at(effect, path[:-1]).map_by]
        if "sprite" not in path and (fixed := _FIXED.keys() & path):
            return _FIXED[str(fixed.pop())]
    driver = getattr(get_at(effect, path), "by", "age")
    return _DRIVEN_BY.get(driver) or Axis(driver.capitalize())
