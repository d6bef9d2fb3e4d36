"""One layer of an effect: when, where and how its particles are born."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from .. import limits
from ..behaviors import Behavior
from ..chance import digest
from ..counters import Counter, Pixels
from ..errors import EffectError, unknown
from ..model.base import Enabled, Model
from ..model.directing import Binding, TriggerName
from ..model.easing import Easing
from ..model.fields import ANGLE, RARE, Offset, Section, Slider, Time, at_most
from ..model.look import Look
from ..model.values import Range, Value, ends
from ..zones import Point, Zone
from .bindings import bindable_fields

Seed = Annotated[int, Slider(0, 100, limits=(0, 2**32 - 1))]
_FEW = at_most(limits.PARTS)


class LayerTween(Model):
    """Eases the layer to a new position, rotation or scale during each cycle."""

    time: Time = 0.0
    """When it starts, from the start of the cycle."""
    duration: Time = 1.0
    """How long it takes."""
    easing: Easing = "linear"
    """The shape of the change, such as steady, or fast and then slow."""
    x: Offset | None = None
    """The position to end at, to the right of the effect's origin."""
    y: Offset | None = None
    """The position to end at, below the effect's origin."""
    rotation: Annotated[float | None, ANGLE] = None
    """The rotation to end at. A layer starts at 0."""
    scale: Annotated[float | None, Slider(0, 4, "×", (0, 1000))] = None
    """The scale to end at. A layer starts at 1."""


class Emitter(Model):
    """A source of particles that share a look and behaviors. The editor calls it a layer."""

    name: Annotated[str, Field(min_length=1, max_length=200)]
    """Unique within the effect. Games and other layers refer to it."""
    enabled: Enabled = True
    """A layer that is switched off makes no particles."""
    group: Annotated[str, Field(max_length=200), RARE] = ""
    """A label for layers that belong together, such as those of an impact. It changes nothing."""

    counters: Annotated[tuple[Counter, ...], _FEW, Section("Emission")] = ()
    """How many particles to make, and when. With none, the layer emits only as a sub-emitter, or
    when the game calls for a burst.
    """
    max_particles: Annotated[int, Slider(1, 5000, limits=(1, limits.LAYER_PARTICLES))] = 1000
    """The most alive at once in each playing copy. Births past it are dropped."""
    space: Literal["world", "local"] = "world"
    """In world space particles stay behind when the emitter moves; in local space they follow."""
    delay: Annotated[Time, RARE] = 0.0
    """How long the layer waits, in each cycle, before it starts to emit."""
    length: Annotated[Time | None, RARE] = None
    """How long the layer emits in each cycle. Without it, until the cycle ends."""
    rate_curve: Annotated[Value, Slider(0, 2, "×", (0, 1000)), RARE] = 1.0
    """Multiplies rate and distance counters. A curve runs over the time that the layer emits in
    each cycle.
    """
    seed: Annotated[Seed | None, RARE] = None
    """Picks this layer's random numbers. Without it, the name does."""
    starts_on: Annotated[TriggerName, RARE] = ""
    """The layer waits for this trigger, and its clock starts then."""
    stops_on: Annotated[TriggerName, RARE] = ""
    """This trigger ends the layer's emission, and lets its particles finish."""
    clears_on: Annotated[TriggerName, RARE] = ""
    """This trigger removes the layer's particles. If they have no lifetime, stopping the effect
    then removes them too.
    """

    zone: Annotated[Zone, Section("Place")] = Point()
    """Where particles are born."""
    x: Annotated[Offset, RARE] = 0.0
    """The layer's offset to the right of the effect's origin."""
    y: Annotated[Offset, RARE] = 0.0
    """The layer's offset below the effect's origin."""
    tweens: Annotated[tuple[LayerTween, ...], _FEW, RARE] = ()
    """Moves, turns and scales the layer during each cycle."""

    lifetime: Annotated[
        Range | None, Slider(0.05, 5, "s", (0.0001, limits.SECONDS)), Section("Birth")
    ] = 1.0
    """How long each particle lives. Without it, for ever."""
    speed: Annotated[Range, Slider(0, 600, "px/s")] = 0.0
    """The speed at birth."""
    angle: Annotated[Range, ANGLE] = 0.0
    """The direction at birth: 0° is right, -90° is up."""
    rotation: Annotated[Range, ANGLE] = 0.0
    """How the sprite is turned at birth."""
    spin: Annotated[Range, Slider(-720, 720, "°/s")] = 0.0
    """How fast the sprite turns; positive is clockwise."""
    radial_speed: Annotated[Range, Slider(-300, 300, "px/s"), RARE] = 0.0
    """Extra speed away from the layer's center; negative is inward."""
    aim: Annotated[Literal["fixed", "outward", "target", "normal"], RARE] = "fixed"
    """The direction that an angle of 0° stands for: to the right, outward from the zone's center,
    toward the effect's target or, for a collision's children, straight out of the surface.
    """
    inherit_velocity: Annotated[float, Slider(0, 1, "×", (-100, 100)), RARE] = 0.0
    """How much of the emitter's own motion each particle starts with."""
    radius: Annotated[Range, Slider(0, 32, "px", (0, limits.PIXELS)), RARE] = 1.0
    """A particle's radius when it collides."""
    fit_radius: Annotated[float | None, Slider(0, 1.5, "×", (0, 100)), RARE] = None
    """Takes the collision radius from the sprite's size instead. At 1 it is half of the sprite's
    shorter side.
    """

    look: Annotated[Look, Section("Look")] = Look()
    """How the particles are drawn."""
    behaviors: Annotated[tuple[Behavior, ...], _FEW, Section("Behaviors")] = ()
    """What happens to particles as they live, in order."""
    bindings: Annotated[tuple[Binding, ...], _FEW, RARE] = ()
    """The fields that the effect's parameters change."""

    @property
    def stream(self) -> int:
        """The layer's seed. To rename a layer without reshuffling it, store this in `seed`."""
        return digest(self.name) if self.seed is None else self.seed

    def window(self, duration: float) -> tuple[float, float]:
        """When the counters run, in a cycle of this duration."""
        end = duration if self.length is None else min(duration, self.delay + self.length)
        return self.delay, end

    @model_validator(mode="after")
    def _check_whole(self) -> Self:
        zones = [self.zone, *(counter.zone for counter in self.counters if counter.zone)]
        has_grid = any(isinstance(counter, Pixels) for counter in self.counters)
        if any(ends(self.radial_speed)) and not has_grid and all(z == Point() for z in zones):
            reason = "it needs a zone that spreads particles away from the center, such as a disc"
            raise EffectError(reason, ("radial_speed",))
        if self.look.ribbon and self.max_particles > limits.RIBBON_PARTICLES:
            reason = f"with a ribbon, the most is {limits.RIBBON_PARTICLES}"
            raise EffectError(f"{self.max_particles} is not allowed: {reason}", ("max_particles",))
        if (beam := self.look.beam) and self.max_particles * (1 + beam.branches) > limits.BEAMS:
            reason = f"with this beam, the most is {limits.BEAMS // (1 + beam.branches)}"
            raise EffectError(f"{self.max_particles} is not allowed: {reason}", ("max_particles",))
        fields = bindable_fields(self.behaviors) if self.bindings else {}
        for index, binding in enumerate(self.bindings):
            if binding.field not in fields:
                reason = unknown("field", binding.field, fields)
                raise EffectError(reason, ("bindings", index, "field"))
        return self
