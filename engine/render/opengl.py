"""Draws with OpenGL 3.3: one instanced draw call per batch."""

from collections import OrderedDict
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import moderngl
import numpy as np

from ..arrays import Array
from ..drawing.batch import Batch, Ribbons
from ..drawing.textures import Texture
from . import shaders
from .base import Background, Camera, DrawList, Renderer, RendererError, premultiplied_color

_OVER = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
_BLENDS = {
    "normal": (*_OVER, *_OVER),
    "add": (*_OVER, *_OVER),
    "multiply": (moderngl.DST_COLOR, moderngl.ONE_MINUS_SRC_ALPHA, *_OVER),
    "screen": (moderngl.ONE, moderngl.ONE_MINUS_SRC_COLOR, moderngl.ZERO, moderngl.ONE),
}
_QUAD_INPUTS = ("x", "y", "width", "height", "rotation", "frame", "glow")
_TEXTURES_KEPT = 64


class GLRenderer(Renderer):
    def __init__(self, context: moderngl.Context, owned: bool = False) -> None:
        self._context: Any = context
        self._owned = owned
        with self._current():
            self.name = f"OpenGL ({context.info['GL_RENDERER']})"
            self._quad_program = context.program(shaders.QUAD_VERTEX, shaders.FRAGMENT)
            self._strip_program = context.program(shaders.STRIP_VERTEX, shaders.FRAGMENT)
            buffers = [
                context.buffer(reserve=16, dynamic=True) for _ in range(len(_QUAD_INPUTS) + 2)
            ]
            *self._inputs, self._colors, self._indexes = buffers
            layout = [(b, "f/i", name) for b, name in zip(buffers, _QUAD_INPUTS, strict=False)]
            self._quads = context.vertex_array(
                self._quad_program, [*layout, (self._colors, "4f1/i", "color")]
            )
            self._strips = context.vertex_array(
                self._strip_program,
                [(self._inputs[0], "2f", "position"), (self._colors, "4f1", "color")],
                index_buffer=self._indexes,
            )
        self._textures: OrderedDict[Texture, Any] = OrderedDict()
        self._target: Any = None

    @classmethod
    def off_screen(cls) -> "GLRenderer":
        """With a context of its own. The usual kind needs a display; EGL does not."""
        failures = []
        for options in ({}, {"backend": "egl"}):
            try:
                context = moderngl.create_context(330, standalone=True, **options)  # pyright: ignore[reportArgumentType]
                return cls(context, owned=True)
            except Exception as error:  # moderngl raises plain Exception
                failures.append(str(error))
        raise RendererError(f"OpenGL 3.3 is not available: {'; '.join(failures)}")

    def render(
        self,
        batches: DrawList,
        size: tuple[int, int],
        camera: Camera | None = None,
        background: Background = None,
    ) -> Array:
        camera = camera or Camera.centered(size)
        pixels = np.empty((size[1], size[0], 4), np.uint8)
        with self._current():
            if self._target is None or self._target.size != size:
                self._release_target()
                self._target = self._context.framebuffer(self._context.texture(size, 4))
            self._target.use()
            if isinstance(background, np.ndarray):
                self._target.color_attachments[0].write(np.ascontiguousarray(background))
            else:
                self._target.clear(*premultiplied_color(background))
            # Drawn upside down, since OpenGL reads the bottom row first.
            self._draw(
                batches, (camera.x, camera.y, 2 * camera.zoom / size[0], 2 * camera.zoom / size[1])
            )
            self._target.read_into(pixels, components=4)
        return pixels

    def close(self) -> None:
        with self._current():
            self._release_target()
            owned = [self._quads, self._strips, self._quad_program, self._strip_program]
            for thing in (
                *owned,
                *self._inputs,
                self._colors,
                self._indexes,
                *self._textures.values(),
            ):
                thing.release()
            self._textures.clear()
        if self._owned:
            self._owned = False
            self._context.release()

    def _current(self) -> AbstractContextManager[Any]:
        return self._context if self._owned else nullcontext()

    def _release_target(self) -> None:
        if self._target:
            self._target.color_attachments[0].release()
            self._target.release()
            self._target = None

    def _draw(self, batches: DrawList, view: tuple[float, ...]) -> None:
        self._context.enable_only(moderngl.BLEND)
        for batch in batches:
            if not len(batch):
                continue
            program: Any = self._quad_program if isinstance(batch, Batch) else self._strip_program
            program["view"], program["cover"] = view, float(batch.blend != "add")
            self._context.blend_func = _BLENDS[batch.blend]
            self._uploaded(batch.texture).use(0)
            self._draw_quads(batch) if isinstance(batch, Batch) else self._draw_strips(batch)

    def _draw_quads(self, batch: Batch) -> None:
        rows = [*batch.position.T, *batch.size.T, batch.rotation, batch.frame, batch.glow]
        for buffer, row in zip(self._inputs, rows, strict=True):
            _fill(buffer, np.zeros(len(batch), np.float32) if row is None else row, np.float32)
        _fill(self._colors, batch.color, np.uint8)
        self._quads.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=len(batch))

    def _draw_strips(self, ribbons: Ribbons) -> None:
        count, points, _ = ribbons.center.shape
        edges = np.stack([ribbons.center - ribbons.side, ribbons.center + ribbons.side], axis=2)
        starts = 2 * np.arange(count * points).reshape(count, points, 1)[:, :-1]
        indexes = starts + np.array([0, 1, 2, 1, 3, 2])
        _fill(self._inputs[0], edges, np.float32)
        _fill(self._colors, ribbons.color.repeat(2, axis=1), np.uint8)
        _fill(self._indexes, indexes, np.uint32)
        self._strips.render(moderngl.TRIANGLES, vertices=indexes.size)

    def _uploaded(self, texture: Texture) -> Any:
        if texture not in self._textures:
            count, height, width, _ = texture.frames.shape
            upload = self._context.texture_array(
                (width, height, count), 4, texture.frames.tobytes()
            )
            upload.repeat_x = upload.repeat_y = False
            if texture.smooth:
                upload.build_mipmaps()
            else:
                upload.filter = moderngl.NEAREST, moderngl.NEAREST
            self._textures[texture] = upload
            if len(self._textures) > _TEXTURES_KEPT:
                self._textures.popitem(last=False)[1].release()
        self._textures.move_to_end(texture)
        return self._textures[texture]


def _fill(buffer: moderngl.Buffer, values: Array, dtype: type) -> None:
    data = np.ascontiguousarray(values, dtype)
    buffer.orphan(data.nbytes)
    buffer.write(data)
