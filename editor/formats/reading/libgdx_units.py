"""Tells whether a libGDX file is in pixels or in a game's world units, which it does not say."""

from .libgdx_values import Scaled
from .source import Fields, Source

_PIXELS_PER_UNIT = 100
_LARGEST_SIZE = 2
_LARGEST_SPEED = 20
_LARGEST_EXTENT = 50


def scale_heading(emitter: Fields) -> str:
    return "X Scale" if "X Scale" in emitter else "Scale"


def choose_unit(emitters: list[Fields], source: Source) -> float:
    """Pixels to each unit. Tiny sprites alone may be dots, so speeds and spawn sizes must agree."""
    if source.pixels_per_unit is not None:
        return source.pixels_per_unit

    def largest(*headings: str, optional: bool = False) -> float:
        sections = (emitter.child(heading) for emitter in emitters for heading in headings)
        return max(Scaled.read(section, optional).largest for section in sections)

    sizes = [Scaled.read(emitter.child(scale_heading(emitter))).largest for emitter in emitters]
    if not 0 < max(sizes) <= _LARGEST_SIZE:
        return 1
    speed = largest("Velocity", "Wind", "Gravity", optional=True)
    if 0 < speed <= _LARGEST_SPEED and largest("Spawn Width", "Spawn Height") <= _LARGEST_EXTENT:
        unit, source.other_pixels_per_unit = _PIXELS_PER_UNIT, 1
        reading = f"sizes and speeds look like world units, so each is now {unit} pixels"
    else:
        unit, source.other_pixels_per_unit = 1, _PIXELS_PER_UNIT
        reading = "the sizes are tiny, but are read as pixels, not as world units"
    source.notes.about_effect("Scale", f"{reading}: switch units if that is wrong")
    return unit
