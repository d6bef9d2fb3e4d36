"""A layer's look, reduced to images, one scale, an opacity and three color channels."""

import math
from dataclasses import replace

import numpy as np
from PIL import Image

from ....engine.arrays import Array
from ....engine.drawing.material import material_of, ring_of
from ....engine.drawing.textures import sprite_texture
from ....engine.model.colors import Between, Channels, Paint, Palette, rgba, shade_at
from ....engine.model.look import Blend, Look
from ....engine.model.sprite import Flipbook, Sprite
from ....engine.model.values import ends
from ....engine.render import straight_alpha
from ..curves import TIMES, middle
from .layer import LayerExport
from .life_curves import LifeCurve

_LONGEST_STRETCHED = 1024
_MOST_IMAGES = 48
_ASPECT_STEP = 2.5
_BLENDS = 4
_BRIGHTNESS = np.array([0.299, 0.587, 0.114], np.float32)
_ROUND_SHAPES = ("circle", "soft_circle", "ring")


class Appearance:
    """A layer's look in the terms that every target has. Making it adds the notes on losses."""

    def __init__(self, out: LayerExport, pace: LifeCurve, most_tints: int = 0) -> None:
        """`pace` is the share of the launch speed that is left over life.

        `most_tints` is how many tinted copies of the images the target can choose between.
        """
        self._out, look = out, out.layer.look
        self.tints = _fixed_colors(look.color)
        """Colors to choose between, for a target that can choose between tinted images."""
        frames, (width, height) = self._pixels(look.sprite)
        """The sprite's frames, premultiplied."""
        frames = self._mapped(frames, look)
        if len(self.tints) > min(most_tints, _MOST_IMAGES // len(frames)):
            self.tints = []
        *channels, opacity = self._paint()
        self.channels = [channel.clamped() for channel in channels]
        self.alpha = out.life_curve(look.alpha, "look.alpha").clamped() * opacity
        if out.layer.lifetime is not None:
            self.alpha *= fading(look)
        self.blend: Blend = self._blend()
        self.flipbook = look.sprite.flipbook or Flipbook()
        self.frames = list(frames)
        """Premultiplied."""
        self.width = out.life_curve(look.scale, "look.scale") * width
        """The drawn width in pixels."""
        self.aspect = self._aspect(width, height, pace)
        """Height over width."""
        is_shape = not (look.sprite.image or look.sprite.images)
        is_round = is_shape and (look.sprite.shape or "soft_circle") in _ROUND_SHAPES
        self.shows_rotation = not (is_round and abs(self.aspect - 1) < 0.01)

    def images(self, is_square: bool = False) -> list[Array]:
        """The frames at the aspect that they are drawn with, centered in a square if need be."""
        frames = [Image.fromarray(straight_alpha(frame)) for frame in self.frames]
        width, height = frames[0].size
        if abs(height / width / self.aspect - 1) > 0.01:
            width = max(width, height / self.aspect)
            width *= min(_LONGEST_STRETCHED / max(width, width * self.aspect), 1)
            size = max(round(width), 1), max(round(width * self.aspect), 1)
            frames = [frame.resize(size, Image.Resampling.BILINEAR) for frame in frames]
        if is_square:
            (width, height), side = frames[0].size, max(frames[0].size)
            left, top = (width - side) // 2, (height - side) // 2
            frames = [frame.crop((left, top, left + side, top + side)) for frame in frames]
        return [np.asarray(frame) for frame in frames]

    def one_image(self, is_square: bool = False, on_black: bool = False) -> Array:
        """One frame, for a target with no flipbooks. `on_black` draws it on opaque black."""
        if len(self.frames) > 1:
            self._out.notes.dropped("look.sprite.flipbook", "every particle shows one frame")
        self.frames = [self.frames[len(self.frames) // 3]]
        image = Image.fromarray(self.images(is_square)[0])
        if on_black:
            image = Image.alpha_composite(Image.new("RGBA", image.size, "black"), image)
        return np.asarray(image)

    def _pixels(self, sprite: Sprite) -> tuple[Array, tuple[float, float]]:
        texture, size = sprite_texture(sprite)
        if texture.problems:
            message = f"{texture.problems[0]}, so a soft circle stands in"
            self._out.notes.approximated("look.sprite", message)
            texture, size = sprite_texture(Sprite(shape="soft_circle", size=size))
        if not sprite.smooth:
            message = "have the game draw this texture with nearest-neighbor filtering"
            self._out.notes.dropped("look.sprite.smooth", message)
        if sprite.flipbook and sprite.flipbook.blend and len(texture.frames) > 1:
            self._out.notes.dropped("look.sprite.flipbook.blend", "frames do not fade together")
        if ring_of(sprite) and not isinstance(sprite.thickness, float | None):
            message = "the image has the thickness that is usual halfway through a life"
            self._out.notes.approximated("look.sprite.thickness", message)
        return texture.frames, size

    def _mapped(self, frames: Array, look: Look) -> Array:
        """The frames with the look's color map drawn into them."""
        material = material_of(look.sprite, None, look.color_map, look.map_by)
        if not material or material.color_map is None:
            return frames
        by_erosion = " as it is before any erosion" if look.map_by == "erosion" else ""
        self._out.notes.approximated("look.color_map", f"it is drawn into the image{by_erosion}")
        straight = np.array([straight_alpha(frame) for frame in frames])
        place = straight[..., 3]
        if material.map_by == "brightness":
            place = np.rint(straight[..., :3] @ _BRIGHTNESS).astype(np.uint8)
        mapped = material.color_map[place].astype(np.float32)
        mapped[..., 3] *= straight[..., 3] / 255
        mapped[..., :3] *= mapped[..., 3:] / 255
        return np.rint(mapped).astype(np.uint8)

    def _aspect(self, width: float, height: float, pace: LifeCurve) -> float:
        """The one ratio of height to width that best fits the look. It may adjust `self.width`."""
        out, look = self._out, self._out.layer.look
        tall = self.width * (height / width)
        if look.scale_y is not None:
            tall = out.life_curve(look.scale_y, "look.scale_y") * height
        if look.stretch:
            speed = abs(middle(ends(out.layer.speed)) + middle(ends(out.layer.radial_speed)))
            extra = abs(pace.mean) * speed * look.stretch
            self.width = replace(self.width, mean=self.width.mean + extra)
            out.notes.approximated("look.stretch", "the image is stretched for the average speed")
        weights = self.alpha.mean + 0.01
        aspect = (abs(tall.mean) @ weights + 1e-6) / (abs(self.width.mean) @ weights + 1e-6)
        if look.scale_y is not None and (tall.is_random or not tall.matches(self.width * aspect)):
            out.notes.approximated("look.scale_y", "the image is given the average proportions")
            # In coarse steps from the image's own, so that layers can still share its frames.
            step = _ASPECT_STEP if len(self.frames) > 8 else 1.01
            own = self.frames[0].shape[0] / self.frames[0].shape[1]
            shared = own * step ** round(math.log(aspect / own, step))
            self.width *= math.sqrt(aspect / shared)
            aspect = shared
        is_plain = look.scale_y is None and not look.stretch
        return height / width if is_plain else float(np.clip(aspect, 1e-3, 1e3))

    def _paint(self) -> list[LifeCurve]:
        """The color's red, green, blue and alpha over life."""
        out, paint = self._out, self._out.layer.look.color
        if self.tints:
            if isinstance(paint, Between):
                out.notes.approximated("look.color", f"particles take one of {_BLENDS} blends")
            paint = "#ffffff"
        if isinstance(paint, Channels):
            values = (paint.red, paint.green, paint.blue, 1.0)
            return [out.life_curve(value, "look.color") for value in values]
        if isinstance(paint, Palette):
            colors = np.transpose([rgba(color) for color in paint.palette])
            picks = colors.take((TIMES * len(paint.palette)).astype(int), axis=1, mode="clip")
            curves = [LifeCurve(row, row * 0).scattered() for row in picks]
        else:
            shades = paint.between if isinstance(paint, Between) else (paint, paint)
            first, second = (shade_at(shade, out.times) for shade in shades)
            curves = [
                LifeCurve((a + b) / 2, abs(b - a)) for a, b in zip(first, second, strict=True)
            ]
            if any(each.is_random for each in curves[:3]):
                # Separate draws for each channel would add hues that neither color has.
                curves[:3] = [LifeCurve(each.mean, each.spread * 0) for each in curves[:3]]
                out.notes.approximated("look.color", "particles all take the average of the two")
            driver = next((shade.by for shade in shades if not isinstance(shade, str)), "age")
            if driver != "age":
                out.notes.approximated("look.color", f"{out.target} cannot drive it by {driver}")
                curves = [t.scattered() for t in curves] if driver == "random" else curves
        if any(each.is_random for each in curves[:3]):
            out.notes.approximated("look.color", "particles cannot choose between set colors")
        return curves

    def _blend(self) -> Blend:
        """The look's blend. One that glows becomes whichever of normal and add is nearer."""
        look = self._out.layer.look
        glow = LifeCurve.of(look.glow, self._out.times).mean
        if look.blend != "normal" or not glow.any():
            return look.blend
        blend = "add" if np.average(glow, weights=self.alpha.mean + 0.01) > 0.5 else "normal"
        if glow.min() < 1:
            self._out.notes.approximated("look.glow", f"blends cannot be mixed, so {blend} is used")
        return blend


def _fixed_colors(paint: Paint) -> list[Array]:
    """The colors that particles pick from at birth, if the paint is of that kind."""
    if isinstance(paint, Palette):
        return [rgba(color) for color in paint.palette]
    if isinstance(paint, Between):
        first, second = paint.between
        if isinstance(first, str) and isinstance(second, str):
            amounts = (np.arange(_BLENDS) + 0.5) / _BLENDS
            return [rgba(first) + (rgba(second) - rgba(first)) * amount for amount in amounts]
    return []


def fading(look: Look) -> Array | float:
    """What the fade-in and the fade-out multiply alpha by, at each of `TIMES`."""
    fade_in = np.minimum(TIMES / look.fade_in, 1) if look.fade_in else 1.0
    return fade_in * (np.minimum((1 - TIMES) / look.fade_out, 1) if look.fade_out else 1.0)
