"""OpenGL blend factors, as Particle Designer's files give them."""

from typing import Literal, NamedTuple

from ...engine.model.look import Blend

FACTORS = {
    "ZERO": 0,
    "ONE": 1,
    "SRC_COLOR": 768,
    "ONE_MINUS_SRC_COLOR": 769,
    "SRC_ALPHA": 770,
    "ONE_MINUS_SRC_ALPHA": 771,
    "DST_ALPHA": 772,
    "ONE_MINUS_DST_ALPHA": 773,
    "DST_COLOR": 774,
    "ONE_MINUS_DST_COLOR": 775,
}


class Blending(NamedTuple):
    blend: Blend
    alpha: Literal["fades", "ignored", "covers", "premultiplied"] = "fades"
    """What a particle's alpha does.

    `covers` hides what is behind without dimming the particle. `premultiplied` fades it only if
    the file's colors are already multiplied by it.
    """
    is_exact: bool = True


_KNOWN = {
    (770, 771): Blending("normal"),
    (1, 771): Blending("normal"),
    (770, 1): Blending("add"),
    (1, 1): Blending("add", "ignored"),
    (774, 771): Blending("multiply", "premultiplied"),
    (774, 0): Blending("multiply", "ignored"),
    (0, 768): Blending("multiply", "ignored"),
    (1, 769): Blending("screen", "ignored"),
    (775, 1): Blending("screen", "ignored"),
}
_ON_OPAQUE_CANVAS = {772: 1, 773: 0}


def read_blending(source: int, destination: int) -> Blending:
    # Runtimes premultiply a particle's color for 1/771 alone, not for what merely acts like it.
    if (source, destination) == (772, 771):
        return Blending("normal", "covers")
    source, destination = (_ON_OPAQUE_CANVAS.get(f, f) for f in (source, destination))
    nearest = Blending("add" if destination == 1 else "normal", is_exact=False)
    return _KNOWN.get((source, destination), nearest)
