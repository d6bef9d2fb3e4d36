"""Writes what follows a pack's header: compiled data, with texts, files and no array twice."""

from ...engine.native.writer import DataWriter


class BodyWriter(DataWriter):
    """A `DataWriter` that also writes texts and files, and stores equal arrays once."""

    def __init__(self) -> None:
        super().__init__()
        self._starts: dict[bytes, int] = {}
        self._counted_parts = self._counted_bytes = 0

    def sized(self, data: bytes) -> None:
        """Writes how many bytes there are, and then the bytes."""
        self.numbers(len(data))
        self._parts += data, bytes(-len(data) % 8)

    def text(self, text: str) -> None:
        self.sized(text.encode() + b"\0")

    def shared(self, data: bytes) -> None:
        """Writes an array or, if an equal one was written before, how many doubles back that is."""
        if data in self._starts:
            self.numbers((self._size() - self._starts[data]) // 8)
        else:
            self._starts[data] = self._size() + 8
            super().shared(data)

    def _size(self) -> int:
        self._counted_bytes += sum(map(len, self._parts[self._counted_parts :]))
        self._counted_parts = len(self._parts)
        return self._counted_bytes
