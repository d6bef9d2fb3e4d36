"""A whole effect: what is saved, and what a world plays."""

import logging
import os
from collections.abc import Callable
from graphlib import CycleError, TopologicalSorter
from pathlib import Path, PureWindowsPath
from typing import IO, Annotated, Any, Literal, Self

from pydantic import Field, PrivateAttr, model_validator

from .. import limits
from ..errors import EffectError, brief, explained, unknown
from ..images import REMOTE
from ..model.bake import Bake
from ..model.base import Model
from ..model.directing import STOP, Cue, Marker, Parameter, Target
from ..model.fields import RARE, Slider, at_most
from ..model.files import (
    StrPath,
    check_nesting,
    encode_json,
    folder_of,
    parse_json,
    read_json,
    read_open_file,
    write_atomically,
)
from ..model.packing import Pack
from ..model.paths import absolute_images, joined, relative_to
from ..model.traversal import map_images, walk
from . import sharing
from .emitter import Emitter, Seed

VERSION = 1
_Name = Annotated[str, Field(max_length=200)]


class Effect(Model):
    """Layers of particles that play together. It is frozen: an edit makes a new effect."""

    format: Literal["motefx"]
    """Marks the file as a motefx effect."""
    version: Literal[1]
    """The version of the file format."""
    name: _Name = ""
    """What the library calls the effect."""
    description: Annotated[str, Field(max_length=10_000), RARE] = ""
    """A line about what it is for."""
    tags: Annotated[tuple[_Name, ...], at_most(limits.PARTS), RARE] = ()
    """Words to find it by."""
    seed: Seed = 0
    """Picks the random numbers. The same seed gives the same particles."""
    duration: Annotated[float, Slider(0.1, 10, "s", (0.001, limits.SECONDS))] = 1.0
    """The length of one cycle."""
    loop: bool = True
    """Repeats the cycle until stopped. Otherwise emission ends with the first."""
    prewarm: Annotated[float, Slider(0, 10, "s", (0, limits.PREWARM_SECONDS)), RARE] = 0.0
    """Starts as if it had already played this long."""
    emitters: Annotated[tuple[Emitter, ...], at_most(limits.LAYERS)]
    """The layers, drawn first to last."""
    parameters: Annotated[tuple[Parameter, ...], at_most(limits.PARTS), RARE] = ()
    """The numbers and colors that a game can set."""
    markers: Annotated[tuple[Marker, ...], at_most(limits.PARTS), RARE] = ()
    """Times in each cycle at which the game gets an event."""
    target: Annotated[Target | None, RARE] = None
    """A target for `seek` and `aim` until the game gives one."""
    rehearsal: Annotated[tuple[Cue, ...], at_most(limits.PARTS), RARE] = ()
    """Triggers to fire at set times in the editor, `render` and `bake`. Games ignore them."""
    bake: Annotated[Bake | None, RARE] = None
    """How to bake the effect into a sprite sheet or an animation."""
    pack: Annotated[Pack | None, RARE] = None
    """Where the effect was exported for a game engine."""

    _folder: Path | None = PrivateAttr(None)
    _path: Path | None = PrivateAttr(None)

    @classmethod
    def from_dict(cls, data: Any, folder: StrPath | None = None) -> Self:
        """Validates JSON data. Image paths are relative to `folder`, or to the working folder."""
        if not isinstance(data, dict) or data.get("format") != "motefx":
            if isinstance(data, dict):
                for key, value in data.items():
                    if value == "motefx" and key not in cls.model_fields:
                        raise EffectError(unknown("key", key, ["format"]))
            reason = 'this is not a motefx effect, which is an object with "format": "motefx"'
            raise EffectError(reason)
        version = data.get("version")
        if isinstance(version, int | float) and version > VERSION:
            reason = f"{brief(version)} is newer than this motefx reads ({VERSION}): update motefx"
            raise EffectError(reason, ("version",))
        check_nesting(data)
        with explained():
            # "$schema" is how text editors are pointed at the JSON Schema.
            fields = {k: v for k, v in data.items() if k not in ("$schema", sharing.KEY)}
            effect = cls.model_validate(fields)
            if sharing.KEY in data:
                effect = sharing.with_shared_pictures(effect, data[sharing.KEY])
        effect._folder = None if folder is None else Path(folder).absolute()
        return effect

    @property
    def folder(self) -> Path | None:
        """The folder that image paths are relative to."""
        return self._folder

    @property
    def path(self) -> Path | None:
        """The file that this very effect was loaded from. A changed one has none."""
        return self._path

    def changed(self, **changes: Any) -> Self:
        with explained():
            effect = super().changed(**changes)
        effect._folder = self._folder
        return effect

    @property
    def triggers(self) -> list[str]:
        """The names that its layers start, stop or clear on, apart from "stop"."""
        names = (name for e in self.emitters for name in (e.starts_on, e.stops_on, e.clears_on))
        return [name for name in dict.fromkeys(names) if name not in ("", STOP)]

    def emitter(self, name: str) -> Emitter:
        for emitter in self.emitters:
            if emitter.name == name:
                return emitter
        raise EffectError(unknown("layer", name, (emitter.name for emitter in self.emitters)))

    def save(self, path: StrPath) -> None:
        """Writes the file atomically, with image paths that still lead to the same images."""
        path = Path(path)
        saved = self.rebased(path.parent)
        write_atomically(path, encode_json(sharing.file_data(saved)))
        for _, warning in absolute_images(saved):
            logging.getLogger("motefx").warning("%s: %s", path, warning)

    def locate(self, image: str) -> str:
        """The absolute path of an image that this effect names. An embedded one is unchanged."""
        if not image or image.startswith("data:"):
            return image
        folder = self._folder or Path.cwd()
        # On Windows, even asking whether such a file exists signs in to the computer that it names.
        if image.startswith("//") and not _is_on_share(image, folder):
            return REMOTE + image
        return joined(folder, image).as_posix()

    def with_images(self, change: Callable[[str], str]) -> Self:
        """The effect with every image reference replaced."""
        return map_images(self, change)

    def rebased(self, folder: StrPath) -> Self:
        """The effect with its paths rewritten to be relative to another folder."""
        base = Path(folder).absolute()

        def relative(image: str) -> str:
            image = image.removeprefix(REMOTE)
            if image.startswith("data:") or (self._folder is None and not Path(image).anchor):
                return image
            if image.startswith("//") and not _is_on_share(image, base):
                return image
            return relative_to(Path(self.locate(image).removeprefix(REMOTE)), base).as_posix()

        pack = self.pack and self.pack.changed(file=relative(self.pack.file))
        effect = self.with_images(relative).changed(pack=pack)
        effect._folder = base
        return effect

    def step_order(self) -> list[str]:
        """Layer names, each after every layer that spawns into it."""
        sorter = TopologicalSorter({emitter.name: () for emitter in self.emitters})
        for emitter in self.emitters:
            for behavior in emitter.behaviors:
                for child in behavior.children():
                    sorter.add(child, emitter.name)
        return list(sorter.static_order())

    def sub_emitters(self) -> set[str]:
        """The names of the layers that other layers spawn into."""
        behaviors = (behavior for emitter in self.emitters for behavior in emitter.behaviors)
        return {child for behavior in behaviors for child in behavior.children()}

    @model_validator(mode="after")
    def _check_directing(self) -> Self:
        parameters: dict[str, Parameter] = {}
        for index, parameter in enumerate(self.parameters):
            if parameter.name in parameters:
                reason = f"{brief(parameter.name)} is not allowed: another parameter has that name"
                raise EffectError(reason, ("parameters", index, "name"))
            parameters[parameter.name] = parameter
        for index, emitter in enumerate(self.emitters):
            for place, binding in enumerate(emitter.bindings):
                path = "emitters", index, "bindings", place, "parameter"
                if binding.parameter not in parameters:
                    raise EffectError(unknown("parameter", binding.parameter, parameters), path)
                if parameters[binding.parameter].is_color != (binding.field == "color"):
                    kind = "a color" if binding.field == "color" else "a number"
                    reason = f"{binding.field} needs a parameter that is {kind}"
                    raise EffectError(f"{brief(binding.parameter)} is not allowed: {reason}", path)
        for index, cue in enumerate(self.rehearsal):
            if cue.trigger not in (known := [*self.triggers, STOP]):
                reason = unknown("trigger", cue.trigger, known)
                raise EffectError(reason, ("rehearsal", index, "trigger"))
        return self

    @model_validator(mode="after")
    def _check_layers(self) -> Self:
        names = [emitter.name for emitter in self.emitters]
        for index, emitter in enumerate(self.emitters):
            if emitter.name in names[:index]:
                reason = f"{brief(emitter.name)} is not allowed: another layer has that name"
                raise EffectError(reason, ("emitters", index, "name"))
            for place, behavior in enumerate(emitter.behaviors):
                for path, spec, name in walk(behavior, ("emitters", index, "behaviors", place)):
                    if spec.kind == "layer" and name == emitter.name:
                        reason = "a layer cannot act on itself, which would be a cycle"
                        raise EffectError(f"{brief(name)} is not allowed: {reason}", path)
                    if spec.kind == "layer" and name and name not in names:
                        raise EffectError(unknown("layer", name, names), path)
        total = sum(emitter.max_particles for emitter in self.emitters)
        if total > limits.EFFECT_PARTICLES:
            reason = f"max_particles add up to {total}: the most is {limits.EFFECT_PARTICLES}"
            raise EffectError(reason, ("emitters",))
        if self.prewarm * total > limits.PREWARM_PARTICLE_SECONDS:
            most = limits.PREWARM_PARTICLE_SECONDS / total
            reason = f"with max_particles that add up to {total}, the most is {most:.3g} s"
            raise EffectError(f"{self.prewarm:g} is not allowed: {reason}", ("prewarm",))
        try:
            self.step_order()
        except CycleError as error:
            reason = f"sub-emitters may not form a cycle: {' -> '.join(error.args[1])}"
            raise EffectError(reason, ("emitters",)) from None
        return self


def _is_on_share(image: str, folder: Path) -> bool:
    share = PureWindowsPath(folder.as_posix()).drive.casefold()
    return bool(share) and PureWindowsPath(image).drive.casefold() == share


def load(path: StrPath | IO[bytes] | IO[str], *, folder: StrPath | None = None) -> Effect:
    """Reads an effect file. It runs no code, and reads no image until the effect is drawn.

    `path` may be an open file, which is left open. Image paths are relative to `folder`, or else to
    the file's own folder if it is on disk, or else to the working folder.
    """
    if not isinstance(path, str | os.PathLike):
        if not hasattr(path, "read"):
            raise TypeError(f"load takes a path or an open file, not {type(path).__name__}")
        name = getattr(path, "name", None)
        with explained(file=name if isinstance(name, str | os.PathLike) else None):
            data = parse_json(read_open_file(path, None))
            return Effect.from_dict(data, folder_of(path) if folder is None else folder)
    path = Path(path)
    with explained(file=path):
        effect = Effect.from_dict(read_json(path), path.parent if folder is None else folder)
    effect._path = path.absolute()
    return effect
