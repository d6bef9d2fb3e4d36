"""Shapes in the plane. One zone serves for birth, collision, killing and limiting a force."""

from .base import Zone
from .level import Level
from .mask import Mask
from .polygon import Polygon
from .shapes import Disc, Line, Point, Rect
from .union import Union

__all__ = ["Disc", "Level", "Line", "Mask", "Point", "Polygon", "Rect", "Union", "Zone"]
