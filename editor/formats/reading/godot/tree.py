"""Builds a scene's tree of nodes, including instanced scenes, and works out what each inherits."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np

from .....engine import EffectError, limits
from .....engine.arrays import Array
from ..source import NotAnEffect
from .resources import GodotFile, Project, Resource, Unreadable
from .text import Block, Call

PARTICLE_KINDS = ("CPUParticles2D", "GPUParticles2D", "Particles2D")
MOST_NODES = 50_000
_DEEPEST = 100
_CANVAS_LAYERS = ("CanvasLayer", "ParallaxBackground")
_OUTSIDE_THE_CANVAS = (*_CANVAS_LAYERS, "Node", "WorldEnvironment", "Viewport", "SubViewport")
"""Kinds of node that pass no transform or color on to their children."""
_WHITE = (1, 1, 1, 1)
_NEAREST_FILTERS = (1, 3, 5)


@dataclass(eq=False)
class Node:
    """A node of any kind in the scene tree."""

    name: str
    fields: Resource
    parent: "Node | None"
    children: dict[str, "Node"] = field(default_factory=dict)

    @property
    def is_particles(self) -> bool:
        return self.fields.kind in PARTICLE_KINDS

    def find(self, path: str) -> "Node | None":
        """Returns the node at a path from this one, which may have `..` and `%UniqueName` in it."""
        node: Node | None = self
        for step in path.split("/"):
            if node and step.startswith("%"):
                # The nearest one, since each instance of a scene has the same unique names.
                found = (above._descendants.get(step[1:]) for above in node.lineage())
                node = next(filter(None, found), None)
            elif node and step != ".":
                node = node.parent if step == ".." else node.children.get(step)
        return node

    @cached_property
    def _descendants(self) -> dict[str, "Node"]:
        """This node and those under it by name. Of several with one name, the first is kept."""
        return {each.name: each for each in reversed(list(self.in_draw_order()))}

    def lineage(self) -> list["Node"]:
        """Returns this node and its ancestors, ending with the root."""
        return [self, *self.parent.lineage()] if self.parent else [self]

    def in_draw_order(self) -> Iterator["Node"]:
        """Yields this node and its descendants from back to front, ignoring their z indexes."""
        children = self.children.values()
        behind = {child: child.fields.switch("show_behind_parent") for child in children}
        for child in filter(behind.get, children):
            yield from child.in_draw_order()
        yield self
        for child in children:
            if not behind[child]:
                yield from child.in_draw_order()

    @cached_property
    def _inherits_from(self) -> "Node | None":
        """The parent, if this node takes its transform and color from it."""
        if not self.parent or self.parent.fields.kind in _OUTSIDE_THE_CANVAS:
            return None
        return None if self.fields.switch("top_level") else self.parent

    @cached_property
    def transform(self) -> Array:
        """The global transform, as a 3×3 matrix.

        The root's position is left out, since a game places each instance of the scene itself.
        """
        fields, own = self.fields, np.eye(3)
        turn = fields.number("rotation", math.radians(fields.number("rotation_degrees")))
        slant = turn + fields.number("skew")
        axes = [[math.cos(turn), -math.sin(slant)], [math.sin(turn), math.cos(slant)]]
        own[:2, :2] = axes * fields.numbers("scale", 1, 1)
        prefix = "margin" if fields.file.is_godot_3 else "offset"
        corner = (fields.number(f"{prefix}_{side}") for side in ("left", "top"))
        own[:2, 2] = fields.numbers("position", *corner) * bool(self.parent)
        whole = self._inherits_from.transform @ own if self._inherits_from else own
        return whole.clip(-1e9, 1e9)

    @cached_property
    def modulate(self) -> Array:
        """Its `modulate` times those that it inherits, as RGBA."""
        own = self.fields.numbers("modulate", *_WHITE)
        return (own * self._inherits_from.modulate).clip(0, 1e9) if self._inherits_from else own

    @cached_property
    def is_visible(self) -> bool:
        is_shown = self.fields.get("visible") is not False
        if self.parent and self.parent.fields.kind in _CANVAS_LAYERS:
            return is_shown and self.parent.fields.get("visible") is not False
        return is_shown and (not self._inherits_from or self._inherits_from.is_visible)

    @cached_property
    def depth(self) -> tuple[float, float]:
        """Its canvas layer and its absolute z index, which sort nodes from back to front."""
        canvas = next((n for n in self.lineage() if n.fields.kind in _CANVAS_LAYERS), None)
        z = self.fields.number("z_index")
        if self.fields.get("z_as_relative") is not False and self._inherits_from:
            z += self._inherits_from.depth[1]
        if not canvas:
            return 0, z
        return canvas.fields.number("layer", 1 if canvas.fields.kind == "CanvasLayer" else -100), z

    @cached_property
    def is_smooth(self) -> bool:
        """Whether its texture filter, which may be inherited, is linear in Godot 4."""
        if chosen := self.fields.number("texture_filter"):
            return chosen not in _NEAREST_FILTERS
        return (self._inherits_from or self.fields.file.project).is_smooth

    @property
    def material_owner(self) -> Resource:
        """The properties that hold its `material`, which are an ancestor's if it borrows that."""
        if self.fields.switch("use_parent_material") and self._inherits_from:
            return self._inherits_from.material_owner
        return self.fields

    def node_at(self, key: str) -> "Node | None":
        """Returns the node that a `NodePath` property leads to, if any."""
        path = self.fields.get(key)
        return self.find(path.arguments) if isinstance(path, Call) and path.arguments else None


class Scene:
    """The nodes of a .tscn file. Raises `NotAnEffect` if none of them is a 2D particle node."""

    def __init__(self, path: Path, text: str) -> None:
        self.project = Project(path)
        self.missing: dict[str, str] = {}
        """Why an instanced scene could not be read, by the name of its node."""
        self._count = 0
        root = self._build(GodotFile(path.resolve(), text, self.project), None, "", ())
        self.nodes = list(root.in_draw_order()) if root else []
        self.particles = sorted((n for n in self.nodes if n.is_particles), key=lambda n: n.depth)
        """Back to front."""
        if not self.particles:
            reason = f"this Godot scene has no 2D particles ({', '.join(PARTICLE_KINDS)})"
            raise NotAnEffect(". ".join([reason, *list(self.missing.values())[:1]]))

    def _build(
        self, file: GodotFile, parent: Node | None, name: str, within: tuple[Path, ...]
    ) -> Node | None:
        """Adds a file's nodes under `parent`, and returns its root, which is given `name`.

        `within` lists the files that instance this one, so that a cycle can be caught. A block with
        no type and no instance overrides properties of a node that an instanced scene has made.
        """
        root, within = None, (*within, file.path)
        for block in (each for each in file.blocks if each.tag == "node"):
            self._count_node()
            own_name = str(block.attribute("name"))
            if root is None:
                node = root = self._make(block, file, parent, name or own_name, within)
            else:
                above = self._reach(root, str(block.attribute("parent", ".")))
                node = above.children.get(own_name)
                if node is None or block.attributes.keys() & {"type", "instance"}:
                    node = self._make(block, file, above, own_name, within)
            node.fields.data |= file.properties(block)
        return root

    def _count_node(self) -> None:
        self._count += 1
        if self._count > MOST_NODES:
            raise EffectError(f"it has more than {MOST_NODES} nodes, counting instances")

    def _reach(self, root: Node, path: str) -> Node:
        """Returns the node at a path from `root`, and adds empty nodes for any that are missing.

        They are missing when a scene adds children to an instanced scene that could not be read.
        """
        node = root
        for step in path.split("/"):
            if step != ".":
                if step not in node.children:
                    self._count_node()
                    _attach(step, "", root.fields.file, node)
                node = node.children[step]
        return node

    def _make(
        self,
        block: Block,
        file: GodotFile,
        parent: Node | None,
        name: str,
        within: tuple[Path, ...],
    ) -> Node:
        """Makes the node that a block declares, or the whole scene that it instances."""
        if instanced := file.file_named(block.attribute("instance", None)):
            try:
                inner = self.project.file(instanced, file.path)
                if inner.path in within or len(within) > limits.NESTING:
                    raise Unreadable(f"{inner.path.name} instances itself, or is nested too deeply")
                if node := self._build(inner, parent, name, within):
                    return node
            except Unreadable as error:
                self.missing[name] = str(error)
        return _attach(name, str(block.attribute("type")), file, parent)


def _attach(name: str, kind: str, file: GodotFile, parent: Node | None) -> Node:
    node = Node(name, Resource(kind, {}, (name[:200],), file), parent)
    if parent:
        if len(parent.lineage()) >= _DEEPEST:
            raise EffectError(f"its nodes are nested more than {_DEEPEST} deep")
        parent.children[name] = node
    return node
