"""How one layer's particles become quads and ribbons, compiled for the player's `style.c`."""

from typing import NamedTuple

from ..arrays import STEPS_PER_SECOND
from ..behaviors import Hunt
from ..chance import salt
from ..effects.emitter import Emitter
from ..effects.ribbons import stays_behind
from ..model.colors import rgba
from ..model.look import Blend
from ..model.shading import Erode
from ..model.sprite import Flipbook, Sprite
from ..model.strips import Beam, Ribbon, Strip
from ..native import api
from ..native.looks import LoadedLooks
from ..native.writer import DataWriter, Loaded
from ..particles.tables import paint_table
from ..particles.trails import trail_layout
from .material import Composite, Material, material_of, merged, ring_of
from .shapes import thickness_of
from .textures import Texture, shape_size, shape_texture, sprite_texture

_ONCE_OVER_LIFE = Flipbook()
_MODES = ("life", "rate", "random", "ordered")
_PLAIN, _HEALTH_LEFT, _HEADING = range(3)
_ROUNDING = 4
"""The pieces that a rounded ribbon draws between two recorded points."""


class OverlayStyle(NamedTuple):
    """A quad for each particle that shows its reach, its heading or its health."""

    texture: Texture
    is_under: bool
    kind: int
    width: float
    height: float
    below: float
    color: str


class StripStyle(NamedTuple):
    """A layer's ribbons, or its beams."""

    strip: Strip
    each: int
    """Strips to a particle."""
    points: int
    image: Texture | None
    material: Material | None
    composite: Composite | None


class LayerStyle:
    """All that the draw list needs to know of a layer, apart from its particles."""

    def __init__(
        self, emitter: Emitter, layer: int, period: float | None = None, run_out_of: str = ""
    ) -> None:
        """For a hidden run-out layer, `run_out_of` names the layer whose ribbons it draws."""
        look = emitter.look
        self.pool = emitter.name
        self.name = run_out_of or emitter.name
        self.shows_sprites = not run_out_of
        self.layer = layer
        self.blend: Blend = look.blend
        self.material = material_of(look.sprite, look.erode, look.color_map, look.map_by)
        if ring_of(look.sprite):
            self.texture = shape_texture("pixel", (1, 1), look.sprite)
            self._size = shape_size(look.sprite)
        else:
            self.texture, self._size = sprite_texture(look.sprite)
        self.composite = look.merge and merged(self.name, look.merge, look.snap)
        self.has_frames = len(self.texture.frames) > 1
        self.has_glow = look.blend == "normal" and bool(look.glow)
        self.has_ribbon, self.has_beam = bool(look.ribbon), bool(look.beam)
        self.strips = [self._strip(each, look.snap) for each in (look.ribbon, look.beam) if each]
        self.overlays = _overlays(emitter)
        self.is_plain = not (self.material or self.composite or self.strips or self.overlays)
        """Whether it is only tinted quads."""
        self.write(out := DataWriter(), emitter, period)
        self.loaded = Loaded(api.load_style, out.data())
        self.looks = LoadedLooks()
        """For a layer of the Python engine. The player's groups load their own."""

    def _strip(self, strip: Ribbon | Beam, snap: float) -> StripStyle:
        if isinstance(strip, Beam):
            each, points = 1 + strip.branches, 1 + strip.segments
        else:
            each, points = 1, 1 + trail_layout(strip)[1] * (_ROUNDING if strip.rounded else 1)
        tiles = bool(strip.tile or strip.scroll)
        material = material_of(strip.sprite, strip.erode, strip.color_map, strip.map_by, tiles)
        image = strip.sprite and sprite_texture(strip.sprite)[0]
        composite = self.composite or (Composite(self.name, snap, None) if snap else None)
        return StripStyle(strip, each, points, image, material, composite)

    def write(self, out: DataWriter, emitter: Emitter, period: float | None) -> None:
        """Compiles the style. Pass the emitter and the period that it was made from."""
        look, size = emitter.look, self._size
        out.numbers(*size, emitter.space == "local", look.follows_motion, look.on_top == "oldest")
        out.numbers(look.stretch, look.snap, look.rotation_steps or 0, *look.pivot)
        out.numbers(look.random_flip in ("x", "both"), look.random_flip in ("y", "both"))
        out.layer_place(emitter)
        out.value(look.glow, "/glow")
        _write_flipbook(out, look.sprite, self.texture)
        _write_shading(out, self.material, look.erode)
        out.value(thickness_of(look.sprite), "thickness")
        out.numbers(len(self.strips))
        is_left_behind = stays_behind(emitter)
        if look.ribbon and not self.shows_sprites:  # it keeps time as it did before it ran out
            is_left_behind = bool(look.ribbon.stays_behind)
        for each in self.strips:
            _write_strip(out, each, is_left_behind, period)
        out.numbers(len(self.overlays))
        for each in self.overlays:
            out.numbers(each.kind, each.width, each.height, each.below, *rgba(each.color))


def _write_flipbook(out: DataWriter, sprite: Sprite | None, texture: Texture | None) -> None:
    book = (sprite and sprite.flipbook) or _ONCE_OVER_LIFE
    out.numbers(len(texture.frames) if texture else 1, _MODES.index(book.mode), book.fps, book.loop)
    out.numbers(book.random_start, salt("", "frame"))


def _write_shading(out: DataWriter, material: Material | None, erode: Erode | None) -> None:
    out.numbers(material is not None)
    out.value(erode.amount if erode else 0.0, "erode")


def _write_strip(
    out: DataWriter, style: StripStyle, is_left_behind: bool, period: float | None
) -> None:
    strip = style.strip
    out.value(strip.width, "ribbon")
    out.table(paint_table(strip.color))
    out.numbers(strip.tile or 0, strip.scroll)
    _write_flipbook(out, strip.sprite, style.image)
    _write_shading(out, style.material, strip.erode)
    out.numbers(isinstance(strip, Beam))
    if isinstance(strip, Beam):
        out.beam(strip, period)
        out.numbers(strip.branches, strip.branch_length)
    elif isinstance(strip, Ribbon):
        out.numbers(trail_layout(strip)[1], strip.seconds * STEPS_PER_SECOND)
        out.numbers(_ROUNDING if strip.rounded else 1, is_left_behind)


def _overlays(emitter: Emitter) -> list[OverlayStyle]:
    look, overlays = emitter.look, []
    if disc := look.reach_disc:
        texture = shape_texture("circle", (128, 128))
        for hunt in emitter.behaviors:
            if isinstance(hunt, Hunt) and hunt.enabled:
                width = 2 * hunt.radius
                overlays.append(OverlayStyle(texture, True, _PLAIN, width, width, 0, disc.color))
    if line := look.heading_line:
        overlays.append(
            OverlayStyle(_solid(), False, _HEADING, line.length, line.width, 0, line.color)
        )
    if bar := look.health_bar:
        for kind, color in ((_PLAIN, bar.background), (_HEALTH_LEFT, bar.color)):
            overlays.append(
                OverlayStyle(_solid(), False, kind, bar.width, bar.height, bar.offset, color)
            )
    return overlays


def _solid() -> Texture:
    return shape_texture("pixel", (1, 1))
