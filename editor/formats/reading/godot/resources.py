"""Finds and reads a Godot project's files, and gives access to the resources in them."""

import base64
import json
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

import numpy as np

from .....engine import EffectError, limits
from .....engine.arrays import Array
from .....engine.errors import FieldPath, brief
from .....engine.model.files import read_bytes
from ..source import Fields
from .text import Block, Call, parse_value, split_blocks

BINARY_STARTS = (b"RSRC", b"RSCC")
"""The first bytes of a binary .scn or .res file, plain or compressed."""
MOST_FILES = 200
MOST_BYTES = 2 * limits.FILE_BYTES
"""The limit on the total size of the other scenes and resources that one scene uses."""


class Unreadable(Exception):
    """Something that a scene refers to cannot be used. The rest of the scene still opens."""


class Project:
    """The Godot project that a scene is in. It resolves `res://`, and reads each file once."""

    def __init__(self, scene: Path) -> None:
        self._above = list(scene.resolve().parents)
        self._root = next((f for f in self._above if (f / "project.godot").is_file()), None)
        self._files: dict[Path, GodotFile | str] = {}
        self._bytes = 0

    @property
    def files(self) -> tuple[Path, ...]:
        """The scenes and resources that have been read so far."""
        return tuple(self._files)

    def locate(self, name: str, beside: Path) -> Path | None:
        """Finds the file that `name` means in the file `beside`, or returns `None`.

        If there is no project.godot, each folder above the scene is tried as `res://`. The last
        resort is a file of that name in the same folder, as when a scene was copied out of its
        project.
        """
        given = PureWindowsPath(name.removeprefix("res://"))
        parts = given.parts[bool(given.anchor) :]
        roots = [self._root] if self._root else self._above
        folders = roots if name.startswith("res://") else [beside.parent]
        paths = [folder.joinpath(*parts) for folder in folders] + [beside.parent / given.name]
        return next(filter(_is_file, paths), None)

    def file(self, name: str, beside: Path) -> "GodotFile":
        """Returns the scene or resource that `name` means in `beside`. Raises `Unreadable`."""
        if not (path := self.locate(name, beside)):
            raise Unreadable(f"{brief(name)} was not found")
        if (path := path.resolve()) not in self._files:
            try:
                self._files[path] = GodotFile(path, self._read(path), self)
            except (EffectError, OSError) as error:
                self._files[path] = f"{brief(name)} cannot be read: {error}"
        if isinstance(file := self._files[path], str):
            raise Unreadable(file)
        return file

    def _read(self, path: Path) -> str:
        if len(self._files) >= MOST_FILES or self._bytes > MOST_BYTES:
            raise EffectError(
                f"a scene may use {MOST_FILES} files, of {MOST_BYTES >> 20} MB in all"
            )
        content = read_bytes(path)
        self._bytes += len(content)
        if content.startswith(BINARY_STARTS):
            raise EffectError("it is binary: save it as .tres or .tscn in Godot")
        return content.decode(json.detect_encoding(content), errors="replace")

    def settings(self, path: Path) -> dict[str, Any]:
        """Returns the unparsed properties of project.godot or an .import file, if readable."""
        try:
            blocks = split_blocks(self._read(path))
        except (EffectError, OSError):
            return {}
        return {key: text for each in blocks for key, text in each.properties.items()}

    @cached_property
    def _own_settings(self) -> dict[str, Any]:
        return self.settings(self._root / "project.godot") if self._root else {}

    @property
    def is_smooth(self) -> bool:
        """Whether Godot 4's default texture filter is linear, as opposed to nearest."""
        chosen = self._own_settings.get("textures/canvas_textures/default_texture_filter")
        return chosen not in ("0", "3")

    @property
    def darkens_colors(self) -> bool:
        """Whether the project's renderer shows a process material's `color` darker than it is set.

        Forward+ and Mobile convert that color to linear light, and without HDR 2D nothing converts
        it back.
        """
        settings = self._own_settings
        is_compatible = settings.get("renderer/rendering_method") == '"gl_compatibility"'
        return not is_compatible and settings.get("viewport/hdr_2d") != "true"


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except (OSError, ValueError):
        return False


class GodotFile:
    """One .tscn or .tres file, with the resources that it holds or refers to."""

    def __init__(self, path: Path, text: str, project: Project) -> None:
        self.path, self.project = path, project
        self.blocks = split_blocks(text)[1:]
        if not self.blocks or self.blocks[0].tag not in ("gd_scene", "gd_resource"):
            raise EffectError("it is not a Godot scene or resource")
        self.is_godot_3 = self.blocks[0].attributes.get("format") in ("1", "2")
        tags = {"sub_resource": "SubResource", "ext_resource": "ExtResource"}
        self._resources = {
            Call(tags[each.tag], each.attributes.get("id", "").strip('"')): each
            for each in self.blocks
            if each.tag in tags
        }

    def file_named(self, reference: Any) -> str:
        """Returns the path that an `ExtResource` refers to, or "" for any other value."""
        block = self._resources.get(reference) if isinstance(reference, Call) else None
        return str(block.attribute("path")) if block else ""

    def resource(self, reference: Any, path: FieldPath) -> "Resource":
        """Returns what a `SubResource` or `ExtResource` refers to. `path` names it in errors."""
        if not isinstance(reference, Call) or reference not in self._resources:
            raise Unreadable(f"{brief(reference)} is not a resource in {self.path.name}")
        if not (name := self.file_named(reference)):
            block = self._resources[reference]
            return Resource(str(block.attribute("type")), self.properties(block), path, self)
        other = self.project.file(name, self.path)
        own = next((each for each in other.blocks if each.tag == "resource"), None)
        kind = str(other.blocks[0].attribute("type"))
        return Resource(kind, other.properties(own) if own else {}, path, other)

    def properties(self, block: Block) -> dict[str, "Property"]:
        return {key: Property(text, self) for key, text in block.properties.items()}


class Property(NamedTuple):
    """A property's unparsed value."""

    text: str
    file: GodotFile
    """The file that it is written in, whose resources its references mean. A node of an instanced
    scene has properties from several files.
    """


class Resource(Fields):
    """The properties of a resource or a node.

    Godot does not save a property that has its default value, so callers pass that default.
    """

    def __init__(
        self, kind: str, properties: Mapping[str, Property], path: FieldPath, file: GodotFile
    ) -> None:
        super().__init__(dict(properties), path)
        self.kind, self.file = kind, file

    def get(self, key: str) -> Any:
        found = super().get(key)
        return found and parse_value(found.text)

    def numbers(self, key: str, *default: float) -> Array:
        """Reads a vector, color or rectangle that has as many numbers as `default`.

        With no default, it reads a packed array of any length.
        """
        if (value := self.get(key)) is None:
            return np.array(default, float)
        numbers = numbers_in(value)
        if numbers is None or len(numbers) < min(len(default), 2):
            raise self.refuse(key, "numbers within ±1e9, as in Vector2(0, 98)")
        # A Vector2 may stand for a Vector3, and a Color may leave out its alpha.
        return (
            np.array([*numbers, *default[len(numbers) :]][: len(default)]) if default else numbers
        )

    def file_named(self, key: str) -> str:
        """Returns the path of the file that a property refers to, or ""."""
        return self.data[key].file.file_named(self.get(key)) if key in self else ""

    def resource(self, key: str) -> "Resource | None":
        """Returns the resource in a property, or `None` if it is not set. Raises `Unreadable`."""
        if key not in self:
            return None
        if len(self.path) > limits.NESTING:
            raise Unreadable("it refers to itself")
        return self.data[key].file.resource(self.get(key), (*self.path, key))


def numbers_in(value: Any) -> Array | None:
    """Returns the numbers in a value such as `Color(1, 0, 0, 1)`, or `None` if any is invalid."""
    if not isinstance(value, Call):
        return None
    try:
        numbers = np.array(value.arguments.replace(",", " ").split(), float)
    except ValueError:
        return None
    return numbers if (abs(numbers) <= 1e9).all() else None


def bytes_in(value: Any) -> bytes:
    """Decodes a byte array, which is a list of numbers or, since Godot 4.3, may be base64."""
    try:
        if "," in value.arguments:
            return bytes(map(int, value.arguments.split(",")))
        return base64.b64decode(value.arguments)
    except (ValueError, AttributeError):
        raise Unreadable("its image data is damaged") from None
