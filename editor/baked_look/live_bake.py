"""Keeps a bake of the effect that is being edited, for the canvas to play.

It runs the real `bake`. That retimes and prewarms a loop, so the preview's own particles would not
match its frames.
"""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from ...engine import Batch, Effect, EffectError, Ribbons
from ...engine.arrays import Array
from ...engine.model.bake import Bake
from ...engine.render import open_renderer
from .. import timing
from ..baking import Baked, bake, draw_frame, draw_list_at, saved_settings
from ..baking.framing import Framing, fixed_framing
from ..baking.palettes import read_palette
from ..baking.progress import failure_message
from ..parameters import with_defaults
from ..preview.picking import layer_at
from ..preview.playback import Playback
from ..worker import Checkpoint, Worker

_SLOW_MS = 400
_CACHED_BAKES = 2
"""With two, comparing with the saved version switches back and forth without baking."""


class LiveBake(QObject):
    """Bakes the effect in the background after each edit.

    Meanwhile the last bake stays on show or, if the new one is slow, a draft takes its place.
    """

    changed = Signal()

    def __init__(self, playback: Playback, parent: QObject) -> None:
        super().__init__(parent)
        self.baked: Baked | None = None
        self.error = ""
        self.draft: tuple[Array, Framing] | None = None
        """The preview's own particles, drawn as a frame of the bake would be."""
        self.effect: Effect | None = None
        """The effect that is baked or being baked, if any."""
        self._playback = playback
        self._cache: list[tuple[Effect, Baked]] = []
        self._baking, self._drafting = Worker("baking", self), Worker("drafting", self)
        self._slow_timer = QTimer(self, singleShot=True, interval=_SLOW_MS)
        self._slow_timer.timeout.connect(self._draw_draft)
        playback.frame_changed.connect(self._draw_draft)
        playback.images_changed.connect(self._bake_again)

    @property
    def is_busy(self) -> bool:
        return self._baking.is_busy

    @property
    def is_slow(self) -> bool:
        return self.is_busy and not self._slow_timer.isActive()

    @property
    def settings(self) -> Bake:
        return saved_settings(self.effect) if self.effect else Bake()

    @property
    def framing(self) -> Framing | None:
        """The cell's size, pivot and zoom: from the settings if they fix it, or the last bake."""
        return fixed_framing(self.settings) or (self.baked and self.baked.framing)

    def follow(self, effect: Effect) -> None:
        """Starts baking the effect with the parameter values being tried, unless that is done."""
        effect = with_defaults(effect, self._playback.stage.after_edit(effect).values)
        if self.effect and _is_same(effect, self.effect):
            return
        self.effect = effect
        if cached := [baked for other, baked in self._cache if _is_same(effect, other)]:
            self._baking.cancel()
            self._receive(effect, cached[0])
            return
        if not self.is_busy:
            self._slow_timer.start()
        self._baking.replace(partial(_bake, effect), partial(self._receive, effect), self._fail)
        self.changed.emit()

    def clear(self) -> None:
        self._baking.cancel()
        self._drafting.cancel()
        self._slow_timer.stop()
        self.effect, self.baked, self.draft, self.error, self._cache = None, None, None, "", []

    def frame_at(self, time: float) -> int | None:
        """The index of the frame at that time. It is None outside an effect that plays once."""
        if not (self.baked and self.effect):
            return None
        settings, count = self.baked.settings, len(self.baked.frames)
        frame = math.floor((time - settings.start) * settings.fps + 1e-3)
        if settings.loop or (frame >= 0 and timing.plays_forever(self.effect)):
            return frame % count
        return frame if 0 <= frame < count else None

    def time_of(self, frame: int) -> float:
        settings = self.baked.settings if self.baked else self.settings
        return settings.start + frame / settings.fps

    def _bake_again(self) -> None:
        effect, self.effect, self._cache = self.effect, None, []
        if effect:
            self._baking.cancel()
            self.follow(effect)

    def _receive(self, effect: Effect, baked: Baked) -> None:
        others = [entry for entry in self._cache if entry[1] is not baked]
        self._cache = [(effect, baked), *others][:_CACHED_BAKES]
        self._show(baked, "")

    def _fail(self, error: Exception) -> None:
        self._show(None, failure_message(error))

    def _show(self, baked: Baked | None, error: str) -> None:
        self._drafting.cancel()
        if self.is_busy:  # a newer bake is on its way
            self._slow_timer.start()
        else:
            self._slow_timer.stop()
        self.baked, self.error, self.draft = baked, error, None
        self.changed.emit()

    def _draw_draft(self) -> None:
        """During a slow bake, has the preview's particles drawn as a baked frame would be."""
        if self.is_slow and self.effect and (framing := self.framing):
            anchor = self._playback.stage.anchor * framing.zoom
            x, y = framing.pivot
            moved = framing._replace(pivot=(x - anchor.real, y - anchor.imag))
            draw = partial(_draft, self._playback.frame.batches, self.effect, moved)
            self._drafting.replace(draw, partial(self._receive_draft, framing))
        elif self.is_slow:
            self.changed.emit()

    def _receive_draft(self, framing: Framing, pixels: Array | None) -> None:
        self.draft = None if pixels is None else (pixels, framing)
        self.changed.emit()


def _is_same(one: Effect, other: Effect) -> bool:
    """Whether they bake alike. Equal effects in different folders may name different images."""
    return one == other and one.folder == other.folder


def _bake(effect: Effect, checkpoint: Checkpoint) -> Baked:
    return bake(effect, progress=lambda *_: checkpoint())


def baked_layer_at(
    effect: Effect, frame: int, point: complex, zoom: float, checkpoint: Checkpoint
) -> str | None:
    """Like `layer_at`, for a frame of the effect's bake."""
    return layer_at(draw_list_at(effect, frame, lambda *_: checkpoint()), point, zoom, checkpoint)


def _draft(
    batches: Sequence[Batch | Ribbons], effect: Effect, framing: Framing, _: Checkpoint
) -> Array | None:
    settings = saved_settings(effect)
    try:
        palette = read_palette(effect.locate(settings.palette)) if settings.palette else None
    except EffectError:  # the bake will say why
        return None
    with open_renderer("software") as renderer:
        return draw_frame(list(batches), settings, framing, renderer, palette)
