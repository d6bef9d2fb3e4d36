"""Colors and blend factors with which Cocos2d and Starling draw a layer as we do.

Both premultiply an image when they load it, but premultiply a particle's color only under the
factors 1/771. So each blend needs the particle's alpha to be applied in a place of its own.
"""

from ....engine.model.look import Blend
from ..curves import Span, around, middle, scaled
from ..particle_designer import CHANNELS
from .layer import LayerExport
from .life_curves import LifeCurve
from .looks import Appearance

FACTORS: dict[Blend, tuple[int, int]] = {
    "normal": (1, 771),
    "add": (770, 1),
    "multiply": (774, 771),
    "screen": (1, 769),
}
ON_BLACK: tuple[Blend, ...] = ("add", "screen")
"""These are written with an opaque image. The factor 770 would apply the image's alpha twice."""
_COCOS_JS = (
    "Cocos2d-JS draws every blend but add wrongly, unless the game sets "
    "cc.glBlendFuncForParticle = cc.glBlendFunc"
)
_CREATOR = "in Cocos Creator, set the source factor of the normal blend to SRC_ALPHA"


def color_ramps(out: LayerExport, look: Appearance, is_cocos: bool) -> dict[str, tuple[Span, Span]]:
    """The ranges at birth and at death of each of `CHANNELS`."""
    alpha = _ramp(out, "look.alpha", look.alpha, None)
    colors = [_ramp(out, "look.color", channel, look.alpha) for channel in look.channels]
    if is_cocos and look.blend != "add":
        out.notes.about_effect("look.blend", _COCOS_JS)
    if is_cocos and look.blend == "normal":
        out.notes.about_effect("look.blend", _CREATOR)
    if look.blend in ("multiply", "screen"):
        colors, alpha = _premultiplied(out, look, colors, alpha)
    return dict(zip(CHANNELS, [*colors, alpha], strict=True))


def _ramp(
    out: LayerExport, field: str, curve: LifeCurve, weights: LifeCurve | None
) -> tuple[Span, Span]:
    start, end, is_exact = curve.as_ramp(1, weights and weights.mean)
    if not is_exact:
        out.notes.approximated(field, "it becomes a straight line between two separate draws")
    return start, end


def _premultiplied(
    out: LayerExport, look: Appearance, colors: list[tuple[Span, Span]], alpha: tuple[Span, Span]
) -> tuple[list[tuple[Span, Span]], tuple[Span, Span]]:
    """Multiplies the colors by alpha, for the blends whose factors leave alpha out."""
    first, last = (middle(end) for end in alpha)
    if look.alpha.is_random:
        out.notes.approximated("look.alpha", f"it cannot vary under the {look.blend} blend")
    if first != last and not all(channel.is_constant for channel in look.channels):
        out.notes.approximated("look.color", "it changes less as the particle fades")
    colors = [(scaled(start, first), scaled(end, last)) for start, end in colors]
    return colors, (around(first, 0), around(last, 0))
