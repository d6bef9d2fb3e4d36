"""Chooses between the software renderer and OpenGL for the pictures that the editor shows."""

from collections.abc import Callable
from time import perf_counter

from ..engine.arrays import Array
from ..engine.render.base import (
    Background,
    Batches,
    Camera,
    Renderer,
    RendererError,
    open_renderer,
)

_SLOW_SECONDS = 0.008
"""Half of a 60 Hz frame."""
_SLOW_IN_A_ROW = 3
"""A single slow picture may only have been preparing its textures."""
_EMULATORS = ("llvmpipe", "softpipe", "SwiftShader", "Basic Render", "Software Renderer")
"""Drivers that run OpenGL on the processor, about ten times slower than the software renderer."""


class FastestRenderer(Renderer):
    """Draws in software until that is slow. Then it times OpenGL once, and keeps the faster.

    Light effects never pay for an OpenGL context. Bakes do not use this, since their pixels must
    not depend on timing.
    """

    def __init__(self) -> None:
        self.software_only = False
        self._software = open_renderer("software")
        self._gpu: Renderer | None = None
        self._has_tried_gpu = False
        self._slow_pictures = 0
        self.name = self._software.name
        """That of the renderer that drew the last picture."""

    def render(
        self,
        batches: Batches,
        size: tuple[int, int],
        camera: Camera | None = None,
        background: Background = None,
    ) -> Array:
        batches = list(batches)

        def timed(renderer: Renderer) -> tuple[Array, float]:
            start = perf_counter()
            return renderer.render(batches, size, camera, background), perf_counter() - start

        renderer = self._gpu if self._gpu and not self.software_only else self._software
        pixels, seconds = timed(renderer)
        self.name = renderer.name
        self._slow_pictures = self._slow_pictures + 1 if seconds > _SLOW_SECONDS else 0
        is_slow = self._slow_pictures >= _SLOW_IN_A_ROW
        if is_slow and not self._has_tried_gpu and not self.software_only:
            self._has_tried_gpu = True
            # Twice, since the first picture also uploads the textures.
            self._gpu = _open_gpu_if(lambda gpu: min(timed(gpu)[1], timed(gpu)[1]) < seconds)
        return pixels

    def close(self) -> None:
        self._software.close()
        if self._gpu:
            self._gpu.close()


def _open_gpu_if(is_faster: Callable[[Renderer], bool]) -> Renderer | None:
    try:
        gpu = open_renderer("gl")
    except RendererError:
        return None
    if not any(name in gpu.name for name in _EMULATORS) and is_faster(gpu):
        return gpu
    gpu.close()
    return None
