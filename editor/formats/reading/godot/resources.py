"""A project's files, and the nodes and resources in them."""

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
from .text import Call, Section, parse_value, split_sections

BINARY_STARTS = (b"RSRC", b"RSCC")
MOST_FILES = 200
MOST_BYTES = 2 * limits.FILE_BYTES
"""In the scenes and resources that one scene uses."""


class Unreadable(Exception):
    """Something that a scene refers to cannot be used. The rest of the scene still opens."""


class Project:
    """The folder that `res://` stands for. Each file is read once."""

    def __init__(self, scene: Path) -> None:
        self._above = list(scene.resolve().parents)
        self._root = next((f for f in self._above if (f / "project.godot").is_file()), None)
        self._documents: dict[Path, Document | str] = {}
        self._bytes = 0

    @property
    def files(self) -> tuple[Path, ...]:
        return tuple(self._documents)

    def locate(self, name: str, beside: Path) -> Path | None:
        """Without a project.godot, any folder above the scene may be the project's."""
        given = PureWindowsPath(name.removeprefix("res://"))
        parts = given.parts[bool(given.anchor) :]
        roots = [self._root] if self._root else self._above
        folders = roots if name.startswith("res://") else [beside.parent]
        paths = [folder.joinpath(*parts) for folder in folders] + [beside.parent / given.name]
        return next(filter(_is_file, paths), None)

    def document(self, name: str, beside: Path) -> "Document":
        if not (path := self.locate(name, beside)):
            raise Unreadable(f"{brief(name)} was not found")
        if (path := path.resolve()) not in self._documents:
            try:
                self._documents[path] = Document(path, self._read(path), self)
            except (EffectError, OSError) as error:
                self._documents[path] = f"{brief(name)} cannot be read: {error}"
        if isinstance(document := self._documents[path], str):
            raise Unreadable(document)
        return document

    def _read(self, path: Path) -> str:
        if len(self._documents) >= MOST_FILES or self._bytes > MOST_BYTES:
            raise EffectError(
                f"a scene may use {MOST_FILES} files, of {MOST_BYTES >> 20} MB in all"
            )
        content = read_bytes(path)
        self._bytes += len(content)
        if content.startswith(BINARY_STARTS):
            raise EffectError("it is binary: save it as .tres or .tscn in Godot")
        return content.decode(json.detect_encoding(content), errors="replace")

    def settings(self, path: Path) -> dict[str, Any]:
        """The properties in project.godot or an .import file, whichever sections they are in."""
        try:
            sections = split_sections(self._read(path))
        except (EffectError, OSError):
            return {}
        return {key: text for each in sections for key, text in each.properties.items()}

    @cached_property
    def _own_settings(self) -> dict[str, Any]:
        return self.settings(self._root / "project.godot") if self._root else {}

    @property
    def is_smooth(self) -> bool:
        """Whether Godot 4 filters the textures of nodes that do not choose."""
        chosen = self._own_settings.get("textures/canvas_textures/default_texture_filter")
        return chosen not in ("0", "3")

    @property
    def darkens_colors(self) -> bool:
        """Forward+ and Mobile make a process material's `color` linear, and show it as sRGB."""
        settings = self._own_settings
        is_compatible = settings.get("renderer/rendering_method") == '"gl_compatibility"'
        return not is_compatible and settings.get("viewport/hdr_2d") != "true"


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except (OSError, ValueError):
        return False


class Document:
    """One .tscn or .tres file."""

    def __init__(self, path: Path, text: str, project: Project) -> None:
        self.path, self.project = path, project
        self.sections = split_sections(text)[1:]
        if not self.sections or self.sections[0].tag not in ("gd_scene", "gd_resource"):
            raise EffectError("it is not a Godot scene or resource")
        self.is_godot_3 = self.sections[0].attributes.get("format") in ("1", "2")
        tags = {"sub_resource": "SubResource", "ext_resource": "ExtResource"}
        self._resources = {
            Call(tags[each.tag], each.attributes.get("id", "").strip('"')): each
            for each in self.sections
            if each.tag in tags
        }

    def file_named(self, reference: Any) -> str:
        """The path that an `ExtResource` stands for, or "" for any other value."""
        section = self._resources.get(reference) if isinstance(reference, Call) else None
        return str(section.attribute("path")) if section else ""

    def resource(self, reference: Any, path: FieldPath) -> "Resource":
        if not isinstance(reference, Call) or reference not in self._resources:
            raise Unreadable(f"{brief(reference)} is not a resource in {self.path.name}")
        if not (name := self.file_named(reference)):
            section = self._resources[reference]
            return Resource(str(section.attribute("type")), self.properties(section), path, self)
        other = self.project.document(name, self.path)
        own = next((each for each in other.sections if each.tag == "resource"), None)
        kind = str(other.sections[0].attribute("type"))
        return Resource(kind, other.properties(own) if own else {}, path, other)

    def properties(self, section: Section) -> dict[str, "Property"]:
        return {key: Property(text, self) for key, text in section.properties.items()}


class Property(NamedTuple):
    text: str
    document: Document
    """Where it was written. A node of an instanced scene has properties from several files."""


class Resource(Fields):
    """A resource or a node. What it does not list has Godot's default, which the caller gives."""

    def __init__(
        self, kind: str, properties: Mapping[str, Property], path: FieldPath, document: Document
    ) -> None:
        super().__init__(dict(properties), path)
        self.kind, self.document = kind, document

    def get(self, key: str) -> Any:
        found = super().get(key)
        return found and parse_value(found.text)

    def numbers(self, key: str, *default: float) -> Array:
        """A vector, color or rectangle as long as the default. Without one, a packed array."""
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
        return self.data[key].document.file_named(self.get(key)) if key in self else ""

    def resource(self, key: str) -> "Resource | None":
        """Raises `Unreadable`."""
        if key not in self:
            return None
        if len(self.path) > limits.NESTING:
            raise Unreadable("it refers to itself")
        return self.data[key].document.resource(self.get(key), (*self.path, key))


def numbers_in(value: Any) -> Array | None:
    """The arguments of a value such as `Color(1, 0, 0, 1)`, if they are all sound numbers."""
    if not isinstance(value, Call):
        return None
    try:
        numbers = np.array(value.arguments.replace(",", " ").split(), float)
    except ValueError:
        return None
    return numbers if (abs(numbers) <= 1e9).all() else None


def bytes_in(value: Any) -> bytes:
    """A byte array, which is a list of numbers or, since Godot 4.3, may be base64."""
    try:
        if "," in value.arguments:
            return bytes(map(int, value.arguments.split(",")))
        return base64.b64decode(value.arguments)
    except (ValueError, AttributeError):
        raise Unreadable("its image data is damaged") from None
