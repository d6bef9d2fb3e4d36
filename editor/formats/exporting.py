"""Exports an effect for another runtime: a file for each layer, with its images beside it."""

import math
import re
import tempfile
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ...engine import Effect, EffectError, Emitter
from ...engine.arrays import Array
from ...engine.counters import Burst
from ...engine.images import embed_image, read_image
from ...engine.model.describe import walk
from ...engine.model.files import StrPath, write_atomically
from .notes import Note, Notes
from .opening import TITLES, format_of, open_any
from .writing.designer import write_pex, write_plist
from .writing.images import SaveImage, png_bytes
from .writing.layer import Outgoing
from .writing.pixi import write_pixi
from .writing.yage import write_yage


class Target(NamedTuple):
    suffix: str
    write: Callable[[Outgoing, SaveImage], str]


TARGETS = {
    "pixi": Target(".json", write_pixi),
    "yage": Target(".json", write_yage),
    "plist": Target(".plist", write_plist),
    "pex": Target(".pex", write_pex),
}


@dataclass(frozen=True)
class Export:
    """What an export will write. Nothing is on disk until `write`."""

    effect: Effect
    target: str
    files: dict[Path, bytes]
    emitters: dict[str, Path]
    """Each exported layer's file, in drawing order."""
    notes: tuple[Note, ...]

    def write(self) -> None:
        """Replaces an earlier export, but never an effect in another format."""
        for path in self.emitters.values():
            if (found := format_of(path)) not in (None, self.target):
                reason = f"this is a {TITLES[found]} effect, which an export may not replace"
                raise EffectError(reason, file=path)
        for path, content in self.files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, content)

    def reimported(self) -> Effect:
        """The files read back as one effect, started as the notes tell a game to start them."""
        with tempfile.TemporaryDirectory() as folder:
            for path, content in self.files.items():
                Path(folder, path.name).write_bytes(content)
            parts = [open_any(Path(folder, path.name)).effect for path in self.emitters.values()]
            parts = [_self_contained(part) for part in parts]
        finite = [part.duration for part in parts if not part.loop]
        duration = max([self.effect.duration, *finite])
        layers = zip(self.emitters, parts, strict=True)
        return self.effect.changed(
            emitters=[_in_cycle(part, duration).changed(name=name) for name, part in layers],
            duration=duration,
            loop=self.effect.loop or len(finite) < len(parts),
        )


def export(effect: Effect, target: str, path: StrPath, keep: Collection[Path] = ()) -> Export:
    """One layer goes to `path`, and several to `path`'s name with each layer's added.

    No name is chosen that would replace one of the effect's own images, or a file in `keep`.
    """
    path, notes, located = Path(path), Notes(), effect.with_images(effect.locate)
    images = [value for _, spec, value in walk(located) if spec.kind == "image"]
    names = _Names([*keep, *(Path(image) for image in images if not image.startswith("data:"))])
    if effect.prewarm:
        message = f"have the game update the emitters for {effect.prewarm:g} s before showing them"
        notes.dropped("prewarm", message)
    layers = list(_exportable(located, target, notes))
    if not layers:
        raise EffectError("there is no layer to export")
    files: dict[Path, bytes] = {}
    emitters: dict[str, Path] = {}
    saved: dict[bytes, str] = {}
    for layer in layers:
        notes.layer = layer.name
        stem = path.stem if len(layers) == 1 else f"{path.stem}-{file_stem(layer.name)}"
        file = emitters[layer.name] = names.free(path.with_name(stem + path.suffix))

        def save_image(pixels: Array, beside: Path = file) -> str:
            if (content := png_bytes(pixels)) not in saved:
                image = names.free(beside.with_name(f"{file_stem(beside.stem)}.png"))
                files[image], saved[content] = content, image.name
            return saved[content]

        out = Outgoing(located, layer, TITLES[target], notes)
        files[file] = TARGETS[target].write(out, save_image).encode()
        out.finish()
    order = {"": -1} | {layer.name: index for index, layer in enumerate(effect.emitters)}
    return Export(
        effect, target, files, emitters, tuple(sorted(notes, key=lambda n: order[n.layer]))
    )


def file_stem(name: str) -> str:
    """A name that is safe on every system, and in any text that it is written into."""
    return re.sub(r"[^\w-]+", "_", name).strip("_")[:60] or "layer"


class _Names:
    def __init__(self, kept: Collection[Path]) -> None:
        self._taken = {self._key(path) for path in kept}

    def free(self, wanted: Path) -> Path:
        numbered = (wanted.with_stem(f"{wanted.stem}-{n}") if n > 1 else wanted for n in count(1))
        path = next(path for path in numbered if self._key(path) not in self._taken)
        self._taken.add(self._key(path))
        return path

    @staticmethod
    def _key(path: Path) -> str:
        return str(path.resolve()).casefold()  # as Windows and macOS compare them


def _exportable(effect: Effect, target: str, notes: Notes) -> Iterator[Emitter]:
    for layer in effect.emitters:
        notes.layer = layer.name
        if not layer.enabled:
            notes.dropped("enabled", "the layer is switched off, so it is left out")
        elif layer.name in effect.sub_emitters() and not any(c.enabled for c in layer.counters):
            notes.dropped("counters", f"{TITLES[target]} has no sub-emitters, so it is left out")
        else:
            yield layer


def _self_contained(effect: Effect) -> Effect:
    return effect.with_images(lambda image: embed_image(read_image(effect.locate(image)).pixels))


def _in_cycle(part: Effect, duration: float) -> Emitter:
    """The one layer of `part`, playing the same in a cycle of another length."""
    layer = part.emitters[0]
    if not part.loop:
        return layer.changed(length=part.duration)
    counters = [
        each.changed(repeat=min(math.ceil(duration / each.interval - 1e-3), 1_000_000) or 1)
        if isinstance(each, Burst)
        else each
        for each in layer.counters
    ]
    return layer.changed(counters=counters)
