"""Compiles the looks that particles are born with. Both engines are drawn from these."""

from ctypes import addressof, c_void_p
from functools import lru_cache

from ..particles.looks import BirthLook, Looks
from . import api
from .writer import DataWriter, Loaded


@lru_cache(maxsize=256)
def load_look(variant: BirthLook, fade_in: float, fade_out: float) -> Loaded:
    out = DataWriter()
    write_look(out, variant, fade_in, fade_out)
    return Loaded(api.load_look, out.data())


def write_look(out: DataWriter, variant: BirthLook, fade_in: float, fade_out: float) -> None:
    out.numbers(fade_in, fade_out, variant.scale_y is not None)
    for table in filter(None, variant.tables()):
        out.table(table)


class LoadedLooks:
    """The player's list of a layer's looks, by number."""

    def __init__(self) -> None:
        self._variants: list[BirthLook | None] = []
        self._loaded: list[Loaded | None] = []
        self._addresses = (c_void_p * 0)()

    def load(self, looks: Looks, number: int) -> None:
        """Brings one look up to date. The list may move, so ask for `address` afterward."""
        if number >= len(self._variants):
            size = 2 * number + 1
            self._variants += [None] * (size - len(self._variants))
            self._loaded += [None] * (size - len(self._loaded))
            self._addresses = (c_void_p * size)(*self._addresses)
        variant = looks.variants[number]
        if self._variants[number] is not variant:
            loaded = load_look(variant, looks.look.fade_in, looks.look.fade_out)
            self._variants[number], self._loaded[number] = variant, loaded
            self._addresses[number] = loaded.address

    def load_all(self, looks: Looks) -> None:
        for number in reversed(range(len(looks.variants))):
            self.load(looks, number)

    @property
    def address(self) -> int:
        return addressof(self._addresses)
