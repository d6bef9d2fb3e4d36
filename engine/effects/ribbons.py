"""Where a layer's ribbons stay as it moves, and how they run out.

A ribbon that runs out outlives its particle, and shrinks toward the spot where that died.
"""

from functools import lru_cache

from .. import limits
from ..behaviors import AlongBeam, AtBirth, Health, Report, RotationOverLife, SubEmitter
from ..chance import digest
from ..model.look import Look
from ..model.sprite import Sprite
from ..model.values import ends
from ..particles.tables import mean_value
from .effect import Effect
from .emitter import Emitter

_MOTIONLESS = (AlongBeam, AtBirth, Health, Report, RotationOverLife, SubEmitter)


def stays_behind(layer: Emitter) -> bool:
    """Whether the layer carries its particles, but leaves their ribbons in the world."""
    if layer.space != "local" or not (ribbon := layer.look.ribbon):
        return False
    if ribbon.stays_behind is not None:
        return ribbon.stays_behind
    is_launched = any((*ends(layer.speed), *ends(layer.radial_speed), layer.inherit_velocity))
    return not is_launched and all(type(b) in _MOTIONLESS or not b.enabled for b in layer.behaviors)


def run_out_name(layer: Emitter) -> str | None:
    """The name of the hidden layer that takes over this one's ribbons, if they run out."""
    return f"{layer.name}\0" if layer.look.ribbon and layer.look.ribbon.run_out else None


@lru_cache(maxsize=256)
def run_out_layer(layer: Emitter) -> Emitter | None:
    """The hidden layer in which this one's ribbons run out, if they do.

    A dead particle stands still in it, unseen, until its ribbon is gone.
    """
    look, name = layer.look, run_out_name(layer)
    if not (name and look.ribbon):
        return None
    unseen = Look(
        sprite=Sprite(shape="pixel"),
        scale=0,
        blend=look.blend,
        glow=min(max(float(mean_value(look.glow, 1.0)), 0), 1),
        snap=look.snap,
        merge=look.merge,
        ribbon=look.ribbon.changed(run_out=False, stays_behind=stays_behind(layer)),
    )
    return Emitter(
        name="run-out",
        enabled=layer.enabled,
        seed=digest(layer.stream, "run-out"),
        max_particles=limits.RIBBON_PARTICLES,
        space="world" if stays_behind(layer) else layer.space,
        look=unseen,
    ).model_copy(update={"name": name})


def with_run_out_layers(effect: Effect) -> Effect:
    """The effect with its hidden run-out layers added, as a group plays it.

    They come first, so that each has made its step before it is handed any more particles.
    """
    hidden = tuple(filter(None, map(run_out_layer, effect.emitters)))
    return effect.model_copy(update={"emitters": hidden + effect.emitters}) if hidden else effect
