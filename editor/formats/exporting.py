"""Exports an effect for another runtime: a file for each layer, with its images beside it."""

import math
import tempfile
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ...engine import Effect, EffectError, Emitter, limits
from ...engine.arrays import Array
from ...engine.counters import Burst
from ...engine.effects.locating import image_files, located
from ...engine.effects.triggers import repeats
from ...engine.images import embed_png
from ...engine.model.files import StrPath
from ..files.names import file_stem, numbered_stems
from ..files.writer import Writer
from .notes import Note, Notes
from .opening import TITLES, format_of, open_any
from .writing.designer import write_pex, write_plist
from .writing.directing import note_directing, undirected
from .writing.images import SaveImage, png_bytes
from .writing.layer import LayerExport
from .writing.pixi import write_pixi
from .writing.yage import write_yage


class ExportFormat(NamedTuple):
    suffix: str
    write: Callable[[LayerExport, SaveImage], str]


TARGETS = {
    "pixi": ExportFormat(".json", write_pixi),
    "yage": ExportFormat(".json", write_yage),
    "plist": ExportFormat(".plist", write_plist),
    "pex": ExportFormat(".pex", write_pex),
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
    left_to_game: list[dict[str, float]]
    """For each of those layers, the delay and position that its file cannot hold."""

    def write(self, writer: Writer | None = None) -> None:
        """Replaces an earlier export, but never an effect in another format."""
        for path in self.emitters.values():
            if (found := format_of(path)) not in (None, self.target):
                reason = f"this is a {TITLES[found]} effect, which an export may not replace"
                raise EffectError(reason, file=path)
        writer = writer or Writer()
        writer.protect_effect(self.effect)
        writer.write(self.files)

    def reimported(self) -> Effect:
        """The files read back as one effect, started as the notes tell a game to start them."""
        with tempfile.TemporaryDirectory() as folder:
            for path, content in self.files.items():
                Path(folder, path.name).write_bytes(content)
            parts = [open_any(Path(folder, path.name)).effect for path in self.emitters.values()]
        pngs = {path.name: content for path, content in self.files.items()}

        def embedded(image: str) -> str:
            return embed_png(pngs[image]) if image in pngs else image

        parts = [part.with_images(embedded) for part in parts]
        placed = list(zip(parts, self.left_to_game, strict=True))
        finite = [part.duration + given.get("delay", 0) for part, given in placed if not part.loop]
        duration = min(max([self.effect.duration, *finite]), limits.SECONDS)
        layers = [
            _in_cycle(layer, part, duration).changed(**given)
            for part, given in placed
            for layer in part.emitters
        ]
        return self.effect.changed(
            emitters=[e.changed(name=str(n)) for n, e in enumerate(layers[: limits.LAYERS], 1)],
            duration=duration,
            rehearsal=(),
            loop=self.effect.loop or len(finite) < len(parts),
        )


def export(effect: Effect, target: str, path: StrPath, keep: Collection[Path] = ()) -> Export:
    """One layer goes to `path`, and several to `path`'s name with each layer's added.

    No name is chosen that would replace one of the effect's own images, or a file in `keep`.
    """
    path, notes, resolved = Path(path), Notes(), located(effect)
    names = _Names(path.parent, [*keep, *map(Path, image_files(effect))])
    if effect.prewarm:
        message = f"have the game update the emitters for {effect.prewarm:g} s before showing them"
        notes.dropped("prewarm", message)
    note_directing(effect, TITLES[target], notes)
    layers = list(_exportable(resolved, target, notes))
    if not layers:
        raise EffectError("there is no layer to export")
    files: dict[Path, bytes] = {}
    emitters: dict[str, Path] = {}
    saved: dict[object, str] = {}
    left_to_game = []
    for layer in layers:
        notes.layer = layer.name
        stem = path.stem if len(layers) == 1 else f"{path.stem}-{file_stem(layer.name, 'layer')}"
        file = emitters[layer.name] = names.free(path.with_name(stem + path.suffix))

        def save_image(pixels: Array, beside: Path = file) -> str:
            if (key := (pixels.shape, pixels.tobytes())) not in saved:
                image = names.free(beside.with_name(f"{file_stem(beside.stem, 'layer')}.png"))
                files[image], saved[key] = png_bytes(pixels), image.name
            return saved[key]

        whole = resolved.changed(loop=repeats(layer, effect)) if layer.starts_on else resolved
        out = LayerExport(whole, undirected(resolved, layer, notes), TITLES[target], notes)
        files[file] = TARGETS[target].write(out, save_image).encode()
        out.finish()
        left_to_game.append(out.left_to_game)
    order = {"": -1} | {layer.name: index for index, layer in enumerate(effect.emitters)}
    return Export(
        effect,
        target,
        files,
        emitters,
        tuple(sorted(notes, key=lambda n: order[n.layer])),
        left_to_game,
    )


class _Names:
    """Hands out names in one folder, comparing them without case as Windows and macOS do."""

    def __init__(self, folder: Path, kept: Collection[Path]) -> None:
        here = {
            parent for parent in {p.parent for p in kept} if parent.resolve() == folder.resolve()
        }
        self._taken = {path.name.casefold() for path in kept if path.parent in here}
        self._untried: dict[Path, Iterator[str]] = {}
        """The stems left for each wanted name, since all frames of a flipbook want the same."""

    def free(self, wanted: Path) -> Path:
        stems = self._untried.setdefault(wanted, numbered_stems(wanted.stem))
        numbered = map(wanted.with_stem, stems)
        path = next(path for path in numbered if path.name.casefold() not in self._taken)
        self._taken.add(path.name.casefold())
        return path


def _exportable(effect: Effect, target: str, notes: Notes) -> Iterator[Emitter]:
    for layer in effect.emitters:
        notes.layer = layer.name
        if not layer.enabled:
            notes.dropped("enabled", "the layer is switched off, so it is left out")
        elif layer.name in effect.sub_emitters() and not any(c.enabled for c in layer.counters):
            notes.dropped("counters", f"{TITLES[target]} has no sub-emitters, so it is left out")
        else:
            yield layer


def _in_cycle(layer: Emitter, part: Effect, duration: float) -> Emitter:
    """A layer of `part`, playing the same in a cycle of another length."""
    if not part.loop:
        counters = [c.changed(once=False) if isinstance(c, Burst) else c for c in layer.counters]
        return layer.changed(length=part.duration, counters=counters)
    counters = [
        each.changed(repeat=min(math.ceil(duration / each.interval - 1e-3), 1_000_000) or 1)
        if isinstance(each, Burst) and not each.once
        else each
        for each in layer.counters
    ]
    return layer.changed(counters=counters)
