"""How one layer's particles become quads and ribbons, compiled for the player's `style.c`."""

from typing import NamedTuple

from ..arrays import STEPS_PER_SECOND
from ..behaviors import Hunt
from ..chance import salt
from ..effects.emitter import Emitter
from ..model.colors import rgba
from ..model.look import Blend
from ..model.sprite import Flipbook
from ..native import api
from ..native.looks import LoadedLooks
from ..native.writer import Loaded, Writer
from ..particles.tables import paint_table
from ..particles.trails import trail_layout
from .textures import Texture, shape_texture, sprite_texture

_ONCE_OVER_LIFE = Flipbook()
_MODES = ("life", "rate", "random", "ordered")
_PLAIN, _HEALTH_LEFT, _HEADING = range(3)


class Marker(NamedTuple):
    """A quad for each particle that shows its reach, its heading or its health."""

    texture: Texture
    is_under: bool
    kind: int
    width: float
    height: float
    below: float
    color: str


class LayerStyle:
    """All that the draw list needs to know of a layer, apart from its particles."""

    def __init__(self, emitter: Emitter, layer: int) -> None:
        look = emitter.look
        self.name = emitter.name
        self.layer = layer
        self.blend: Blend = look.blend
        self.texture, size = sprite_texture(look.sprite)
        self.has_frames = len(self.texture.frames) > 1
        self.has_glow = look.blend == "normal" and bool(look.glow)
        self.ribbon = look.ribbon
        self.ribbon_points = 1 + trail_layout(look.ribbon)[1] if look.ribbon else 0
        """With the head."""
        self.markers = _markers(emitter)
        self.loaded = self._load(emitter, size)
        self.looks = LoadedLooks()
        """For a layer of the Python engine. The player's groups load their own."""

    def _load(self, emitter: Emitter, size: tuple[float, float]) -> Loaded:
        out, look = Writer(), emitter.look
        out.numbers(*size, emitter.space == "local", look.follows_motion, look.on_top == "oldest")
        out.numbers(look.stretch, look.snap)
        out.layer_place(emitter)
        out.value(look.glow, "/glow")
        book = look.sprite.flipbook or _ONCE_OVER_LIFE
        out.numbers(len(self.texture.frames), _MODES.index(book.mode), book.fps, book.loop)
        out.numbers(book.random_start, salt("", "frame"))
        out.numbers(max(self.ribbon_points - 1, 0))
        if ribbon := look.ribbon:
            out.numbers(ribbon.seconds * STEPS_PER_SECOND)
            out.value(ribbon.width, "ribbon")
            out.table(paint_table(ribbon.color))
        out.numbers(len(self.markers))
        for each in self.markers:
            out.numbers(each.kind, each.width, each.height, each.below, *rgba(each.color))
        return Loaded(api.load_style, out.data())


def _markers(emitter: Emitter) -> list[Marker]:
    look, markers = emitter.look, []
    if disc := look.reach_disc:
        texture = shape_texture("circle", (128, 128))
        for hunt in emitter.behaviors:
            if isinstance(hunt, Hunt) and hunt.enabled:
                width = 2 * hunt.radius
                markers.append(Marker(texture, True, _PLAIN, width, width, 0, disc.color))
    if line := look.heading_line:
        markers.append(Marker(_solid(), False, _HEADING, line.length, line.width, 0, line.color))
    if bar := look.health_bar:
        for kind, color in ((_PLAIN, bar.background), (_HEALTH_LEFT, bar.color)):
            markers.append(Marker(_solid(), False, kind, bar.width, bar.height, bar.offset, color))
    return markers


def _solid() -> Texture:
    return shape_texture("pixel", (1, 1))
