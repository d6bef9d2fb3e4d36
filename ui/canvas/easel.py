"""Draws the canvas's pictures on a thread of its own, so that no control waits for one."""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Literal

from PySide6.QtCore import QObject, Qt, Signal

from ...editor.preview.view import View
from ...engine import Batch, Ribbons
from .frames import Drawer, Frame, Style, part

_WORTH_FINISHING = 0.15
"""A frame that has taken longer than this so far gives way to a newer one."""


class Easel(QObject):
    """One frame at a time, a slice at a time. Only the slices run on the other thread."""

    changed = Signal()
    """There is a new `frame` to show."""
    freed = Signal()
    """Another can be begun."""
    _sliced = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.frame: Frame | None = None
        self.begun = self.shown = 0
        """How many frames have been begun, and which of them `frame` is."""
        self.drawer = Drawer()
        self._thread = ThreadPoolExecutor(1, "easel")
        self._drawing: Iterator[Frame] | None = None
        self._slice: Future[Frame] | None = None
        self._spent = 0.0
        self._shows_parts = True
        """Whether the last picture is so far behind that a half-drawn one is better."""
        self._sliced.connect(self._take_slice, Qt.ConnectionType.QueuedConnection)

    @property
    def is_busy(self) -> bool:
        return self._slice is not None

    def begin(self, batches: list[Batch | Ribbons], view: View, ratio: float, style: Style) -> None:
        self.begun += 1
        self._start_slice(self.drawer.draw(batches, view, ratio, style))

    def warm_up(self, batches: list[Batch | Ribbons]) -> None:
        """Has textures uploaded and shaders compiled while the rest of the window is built."""
        self._thread.submit(
            self.drawer.renderer.render, [part(one, slice(1)) for one in batches], (8, 8)
        )

    def finish_slice(self) -> None:
        if self._slice:
            wait([self._slice])
            self._take_slice()

    def make_way(self, is_outdated: bool = True) -> None:
        if self._spent > _WORTH_FINISHING:
            self.abandon(is_outdated)

    def abandon(self, is_outdated: bool = True) -> None:
        """A pan or a zoom does not outdate the last picture, which need only be moved."""
        self._drawing, self._spent = None, 0.0
        self._shows_parts |= is_outdated

    def clear(self) -> None:
        """The last picture is of another effect, and would be shown at this one's zoom."""
        self.abandon()
        self.frame = None

    def use(self, kind: Literal["auto", "software"]) -> None:
        self.abandon()
        self._thread.submit(self.drawer.use, kind).result()

    def close(self) -> None:
        self._drawing = self._slice = None
        self._thread.shutdown()
        self.drawer.renderer.close()

    def _start_slice(self, drawing: Iterator[Frame]) -> None:
        if self._shows_parts and self._drawing is None:
            self.drawer.forget_pace()
        self._drawing, self._slice = drawing, self._thread.submit(next, drawing)
        self._slice.add_done_callback(lambda _: self._sliced.emit())

    def _take_slice(self) -> None:
        if not (self._slice and self._slice.done()):
            return
        drawing, done = self._drawing, self._slice
        self._slice = None
        if drawing is None or done.exception() or done.result().is_whole:
            self._drawing, self._spent = None, 0.0
            self.freed.emit()
        if drawing is None:
            return
        frame = done.result()
        if not frame.is_whole:
            self._spent = frame.seconds
            self._start_slice(drawing)
        if frame.is_whole or self._shows_parts:
            self.frame, self.shown, self._shows_parts = frame, self.begun, not frame.is_whole
            self.changed.emit()
