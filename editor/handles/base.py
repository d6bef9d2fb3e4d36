"""Handles, guides, and the builder that collects them. Points are complex numbers."""

import cmath
import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self, TypeAlias

import numpy as np

from ...engine import Effect, limits
from ...engine.arrays import Array
from ...engine.errors import FieldPath, explained
from ...engine.model.base import Model
from ...engine.model.describe import FieldSpec, describe, title
from ...engine.model.directing import Target
from .. import edits
from ..values.snapping import round_step, snapped

REACH = 9
"""How near a press must be to take a handle, in screen pixels."""
Role: TypeAlias = Literal["layer", "birth", "behavior", "target", "look", "cell"]
Shape: TypeAlias = Literal["place", "size", "arrow", "add", "pivot"]
LineStyle: TypeAlias = Literal["line", "dashes", "dots", "segments"]
Changes: TypeAlias = dict[str, Any]


class DragSteps(NamedTuple):
    """What a drag rounds to."""

    pixels: float
    degrees: float
    rate: float
    """For speeds and accelerations."""
    is_snapping: bool = False
    """Whether the user holds Shift, for coarser steps."""

    @classmethod
    def at(cls, zoom: float, snap: bool) -> Self:
        if snap:
            return cls(max(round_step(10 / zoom), 1), 15, 10, is_snapping=True)
        return cls(1 if zoom < 3 else 0.1, 1, 1)

    def point(self, point: complex) -> complex:
        return complex(snapped(point.real, self.pixels), snapped(point.imag, self.pixels))


Rule: TypeAlias = Callable[[complex, DragSteps], Changes]
"""Takes the point that a handle is dragged to, and gives the new values of the fields it edits."""


@dataclass(frozen=True)
class Handle:
    """A point on the canvas that edits fields when it is dragged."""

    label: str
    path: FieldPath
    """The main field that it sets. Its siblings may change too."""
    role: Role
    shape: Shape
    point: complex
    rule: Rule
    nudge: complex = 0j
    """The offset at which it is drawn, so that it does not cover another handle."""
    removal: Changes | None = None
    """What deleting it changes, if it can be deleted."""

    @property
    def spot(self) -> complex:
        """Where it is drawn and grabbed."""
        return self.point + self.nudge

    def dragged(self, effect: Effect, by: complex, zoom: float, snap: bool = False) -> Effect:
        """The effect with this handle moved by `by`, in world units, from where the drag began."""
        if not by:
            return effect
        return self.applied(effect, self.rule(self.point + by, DragSteps.at(zoom, snap)))

    def owner(self, effect: Effect) -> Model:
        """The model whose fields it sets, or a default `Target` if the effect has none yet."""
        owner = edits.get_at(effect, self.path[:-1])
        return Target() if owner is None else owner

    def applied(self, effect: Effect, changes: Changes) -> Effect:
        """The effect with these changes to the owner's fields, each clamped to its limits."""
        owner = self.owner(effect)
        specs = describe(type(owner))
        clamped = {name: _clamped(specs[name], value) for name, value in changes.items()}
        with explained(self.path[:-1]):
            return edits.set_at(effect, self.path[:-1], owner.changed(**clamped))


def _clamped(spec: FieldSpec, value: Any) -> Any:
    if spec.kind == "points":
        return np.clip(value, -limits.PIXELS, limits.PIXELS).tolist()
    if spec.kind == "pivot" and spec.slider:
        return np.clip(value, *spec.slider.limits).tolist()
    if not spec.slider or value is None:
        return value
    if isinstance(value, tuple):
        low, high = (_clamped(spec, end) for end in value)
        return low if low == high else (low, high)
    return min(max(value, spec.slider.limits[0]), spec.slider.limits[1])


class Guide(NamedTuple):
    """A line or outline on the canvas that cannot be dragged."""

    points: Array
    role: Role
    style: LineStyle
    owner: FieldPath


def _nearest(guide: Guide, point: complex) -> complex:
    """The point on a guide's lines that is nearest to `point`."""
    step = 2 if guide.style == "segments" else 1
    starts, ways = guide.points[:-1:step], np.diff(guide.points)[::step]
    along = ((point - starts) * ways.conj()).real / np.maximum(abs(ways) ** 2, 1e-12)
    near = starts + ways * along.clip(0, 1)
    return complex(near[abs(near - point).argmin()])


@dataclass
class Overlay:
    """All the handles and guides that the canvas shows at one zoom."""

    zoom: float
    handles: list[Handle] = field(default_factory=list)
    guides: list[Guide] = field(default_factory=list)

    def handle_at(self, point: complex) -> Handle | None:
        nearest = min(self.handles, key=lambda one: abs(one.spot - point), default=None)
        return nearest if nearest and abs(nearest.spot - point) * self.zoom <= REACH else None

    def nearest_of(self, path: FieldPath, point: complex) -> complex | None:
        """The point of a part's guides that is nearest to another, if it has any guides."""
        guides = [guide for guide in self.guides if guide.owner[: len(path)] == path]
        found = [_nearest(guide, point) for guide in guides if len(guide.points) > 1]
        return min(found, key=lambda near: abs(near - point), default=None)

    def add(self, handle: Handle, aside: complex) -> None:
        """Adds a handle. If another is in its way, it is shifted in the direction `aside`."""
        for tries in range(4):
            nudge = aside * (tries * 1.6 * REACH / self.zoom)
            if not self.handle_at(handle.point + nudge):
                self.handles.append(replace(handle, nudge=nudge))
                return
        self.handles.append(handle)


@dataclass(frozen=True)
class OverlayBuilder:
    """Adds one model's handles and guides to an overlay, in that model's own coordinates."""

    overlay: Overlay
    model: Model
    path: FieldPath
    name: str
    role: Role
    origin: complex
    turn: complex = 1 + 0j
    """Rotation and scale, as the complex number that points are multiplied by."""

    @property
    def pixel(self) -> float:
        """The length of one screen pixel, in the model's coordinates."""
        return 1 / (self.overlay.zoom * abs(self.turn))

    def unit(self, name: str) -> str | None:
        """The unit of a field whose value is a single number, and None for any other."""
        spec = describe(type(self.model)).get(name)
        if spec and isinstance(getattr(self.model, name), float):
            return spec.slider.unit if spec.slider else ""
        return None

    def number(self, name: str, default: float = 0.0) -> float:
        return default if self.unit(name) is None else getattr(self.model, name)

    def to_world(self, point: Any) -> Any:
        return self.origin + self.turn * point

    def moved(self, by: complex) -> Self:
        """A builder whose origin is at this point of the present one's coordinates."""
        return replace(self, origin=self.to_world(by))

    def handle(
        self,
        name: str,
        shape: Shape,
        point: complex,
        rule: Rule,
        label: str = "",
        aside: complex = 1 + 1j,
        removal: Changes | None = None,
    ) -> None:
        """Adds a handle for the field `name`. `point` and `rule` use the model's coordinates."""

        def in_world(world: complex, steps: DragSteps) -> Changes:
            return rule((world - self.origin) / self.turn, steps)

        text = title(f"{self.name} {label or name}".strip())
        place = self.to_world(point)
        handle = Handle(text, (*self.path, name), self.role, shape, place, in_world, 0j, removal)
        self.overlay.add(handle, aside / abs(aside))

    def guide(self, points: Any, style: LineStyle = "line") -> None:
        guide = Guide(self.to_world(np.asarray(points, complex)), self.role, style, self.path)
        self.overlay.guides.append(guide)


def toward(degrees: float) -> complex:
    """The unit vector at that angle."""
    return cmath.rect(1, math.radians(degrees))


def bearing(point: complex, near: float = 0) -> float:
    """The point's direction in degrees, within half a turn of `near`."""
    return near + (math.degrees(cmath.phase(point)) - near + 180) % 360 - 180 if point else near


def arc(radius: float, start: float = 0, end: float = 360) -> Array:
    """Points along an arc around the origin, between two angles in degrees."""
    return radius * np.exp(1j * np.radians(np.linspace(start, end, 97)))
