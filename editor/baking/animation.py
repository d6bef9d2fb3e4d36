"""Encodes GIF, APNG and WebP, and decodes them again for a preview."""

import io
from collections.abc import Callable
from typing import Any

import numpy as np
from PIL import GifImagePlugin, Image

from ...engine.arrays import Array
from .baked import Baked
from .palettes import choose_palette, palette_indexes
from .progress import Progress

GIF_COLORS = 255
"""One more is kept for clear pixels."""


def schedule(frames: int, fps: float, format_: str) -> dict[int, int]:
    """Maps each frame that an animation shows to its duration in milliseconds.

    The start times are rounded, not the durations, so errors never add up. Browsers slow a frame of
    10 ms or less to 100 ms, so such a frame is dropped and the one before is held instead.
    """
    unit = 10 if format_ == "gif" else 1
    *starts, end = (round(1000 * frame / fps / unit) * unit for frame in range(frames + 1))
    kept = [0]
    for frame, start in enumerate(starts):
        if start - starts[kept[-1]] > 10 and end - start > 10:
            kept.append(frame)
    ends = [*(starts[frame] for frame in kept[1:]), end]
    return {frame: until - starts[frame] for frame, until in zip(kept, ends, strict=True)}


def encode_animation(baked: Baked, progress: Progress) -> bytes:
    """The bytes of a GIF, APNG or WebP file."""
    settings = baked.settings
    durations = schedule(len(baked.frames), settings.fps, settings.format)
    shown = list(durations)
    palette = choose_palette(baked.frames, GIF_COLORS) if settings.format == "gif" else None
    is_still = palette is None and all((baked.frames[i] == baked.frames[0]).all() for i in shown)

    def picture(place: int) -> Image.Image:
        progress("Encoding", place / len(shown))
        frame = baked.frames[shown[place]]
        if is_still and place:
            # Encoders would merge every frame into a plain picture, which has no length in time.
            frame = frame.copy()
            frame[0, 0, 3] ^= 1
        return Image.fromarray(frame) if palette is None else _indexed(frame, palette)

    times = list(durations.values())
    if settings.format == "gif" and not baked.frames[..., 3].all():
        return _transparent_gif(picture, times)
    options: dict[str, Any] = {"format": "PNG"}
    if settings.format == "gif":
        options = {"format": "GIF"}
    elif settings.format == "webp":
        lossless = settings.quality == 100
        quality = 50 if lossless else settings.quality  # when lossless, it is the effort spent
        options = {"format": "WEBP", "lossless": lossless, "quality": quality, "method": 3}
    file = io.BytesIO()
    duration = times if len(times) > 1 else times[0]
    _LazyFrames(len(shown), picture).save(file, save_all=True, duration=duration, loop=0, **options)
    return file.getvalue()


def _transparent_gif(picture: Callable[[int], Image.Image], times: list[int]) -> bytes:
    """Encodes a GIF with clear pixels, one frame at a time.

    Pillow's `save` cannot be used, since it starts the file over at a frame that is all clear.
    """
    options = {"transparency": GIF_COLORS, "disposal": 2}
    parts, _ = GifImagePlugin.getheader(picture(0), info=options | {"loop": 0, "optimize": False})
    for place, duration in enumerate(times):
        image = picture(place)
        box = Image.fromarray(np.asarray(image) != GIF_COLORS).getbbox() or (0, 0, 1, 1)
        parts += GifImagePlugin.getdata(image.crop(box), box[:2], duration=duration, **options)
    return b"".join([*parts, b";"])


def decode_animation(content: bytes, frames: int, fps: float) -> Array:
    """Decodes an animation into `frames` pictures, as a viewer shows them at `fps`.

    Encoders merge equal frames, so one stored picture may fill several.
    """
    shown: list[Array] = []
    with Image.open(io.BytesIO(content)) as image:
        until, count = 0.0, getattr(image, "n_frames", 1)
        for index in range(count):
            image.seek(index)
            pixels = np.asarray(image.convert("RGBA"))
            until += image.info.get("duration", 0)
            due = frames if index == count - 1 else min(round(until * fps / 1000), frames)
            shown += [pixels] * (due - len(shown))
    return np.stack(shown)


def _indexed(frame: Array, palette: Array) -> Image.Image:
    indexes = palette_indexes(frame, palette)
    indexes[frame[..., 3] == 0] = GIF_COLORS
    image = Image.fromarray(indexes)
    image.putpalette(palette.tobytes().ljust(3 * (GIF_COLORS + 1), b"\0"))
    return image


class _LazyFrames(Image.Image):
    """Makes each frame when Pillow seeks to it, so that encoding can report and be canceled."""

    def __init__(self, count: int, picture: Callable[[int], Image.Image]) -> None:
        super().__init__()
        self.n_frames, self._picture = count, picture
        self.seek(0)

    def seek(self, frame: int) -> None:
        if frame >= self.n_frames:
            raise EOFError
        image, self._place = self._picture(frame), frame
        self.im, self.palette = image.im, image.palette
        self._mode, self._size = image.mode, image.size

    def tell(self) -> int:
        return self._place
