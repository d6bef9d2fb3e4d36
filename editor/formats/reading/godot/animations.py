"""Reads when a scene's `AnimationPlayer`s switch `emitting` on and off. Nothing is run."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from .....engine import EffectError, limits
from .....engine.errors import brief
from ...notes import Notes
from .resources import Resource, Unreadable, numbers_in
from .text import Call
from .tree import Node, Scene

MOST_PROPERTIES = 200_000
"""The limit on the properties of all animations together. A track has about seven."""
_PING_PONG = 2
_DISCRETE_UPDATES = (1, 2)
"""Update modes that set a value only at its key. The second is Godot 3's Trigger."""
_MOST_NAMED = 5

Key = tuple[float, bool]
"""A time in real seconds, and the value that `emitting` gets then."""


@dataclass(frozen=True)
class Schedule:
    """The `emitting` keys of each particle node that is animated, in order of time."""

    keys: dict[Node, list[Key]]
    length: float
    loops: bool


class _Track(NamedTuple):
    prefix: str
    """The start of its properties' names, such as `tracks/0/`."""
    label: str
    """Its node and property, as notes name it."""
    node: Node
    is_emitting: bool


class _Animation(NamedTuple):
    name: str
    fields: Resource
    tracks: list[_Track]
    """Those that act on particle nodes or their ancestors."""


def read_schedule(scene: Scene, notes: Notes) -> Schedule | None:
    """Returns the keys of the animations that time the scene's particles, if there are any."""
    reader, whole = _Reader(scene, notes), None
    for player in (node for node in scene.nodes if node.fields.kind == "AnimationPlayer"):
        try:
            if own := reader.schedule(player):
                whole = _merged(whole, own) if whole else own
        except (Unreadable, EffectError) as error:
            notes.dropped(player.name[:200], f"{error}, so nodes keep their saved settings")
    return whole


def _merged(first: Schedule, second: Schedule) -> Schedule:
    """Joins two players' schedules. Raises `Unreadable` if they cannot share a cycle."""
    if first.loops != second.loops or (first.loops and first.length != second.length):
        raise Unreadable("it does not loop in step with an earlier AnimationPlayer")
    return Schedule(first.keys | second.keys, max(first.length, second.length), first.loops)


class _Reader:
    """Reads one player after another, within a limit on them all."""

    def __init__(self, scene: Scene, notes: Notes) -> None:
        self._notes, self._properties = notes, 0
        self._relevant = {node for each in scene.particles for node in each.lineage()}

    def schedule(self, player: Node) -> Schedule | None:
        """Reads the autoplay animation, or else the only one that has `emitting` tracks."""
        animations, label = list(self._animations(player)), player.name[:200]
        timed = [each for each in animations if any(track.is_emitting for track in each.tracks)]
        chosen = [each for each in timed if each.name == player.fields.get("autoplay")] or timed
        if len(chosen) > 1:
            names = _listed([each.name for each in chosen])
            raise Unreadable(f"{names} each set emitting, and none of them is set to autoplay")
        tracks = (track for each in chosen or animations for track in each.tracks)
        if others := [track.label for track in tracks if not track.is_emitting]:
            reason = f"the tracks on {_listed(others)} are not played: only emitting tracks are"
            self._notes.dropped(label, reason)
        return self._read(chosen[0], player) if chosen else None

    def _animations(self, player: Node) -> Iterator[_Animation]:
        """Yields a player's animations, apart from RESET, which only holds the saved values."""
        root = player.node_at("root_node") if "root_node" in player.fields else player.parent
        for name, fields in _resources(player.fields):
            self._properties += len(fields.data) + 1
            if self._properties > MOST_PROPERTIES:
                raise Unreadable(f"the animations have more than {MOST_PROPERTIES} properties")
            if root and name != "RESET":
                yield _Animation(name, fields, list(self._tracks(fields, root)))

    def _tracks(self, animation: Resource, root: Node) -> Iterator[_Track]:
        for key in animation.data:
            if key.endswith("/path") and isinstance(path := animation.get(key), Call):
                prefix, (place, _, name) = key.removesuffix("path"), path.arguments.partition(":")
                node = root.find(place or ".")
                if node in self._relevant and animation.get(f"{prefix}enabled") is not False:
                    is_value = animation.get(f"{prefix}type") == "value"
                    is_emitting = is_value and name == "emitting" and node.is_particles
                    label = f"{node.name}:{name}" if name else node.name
                    yield _Track(prefix, label, node, is_emitting)

    def _read(self, animation: _Animation, player: Node) -> Schedule:
        fields, label = animation.fields, player.name[:200]
        speed = player.fields.number("speed_scale", player.fields.number("playback_speed", 1))
        if speed < 1e-3:
            raise Unreadable("its speed is 0 or negative")
        length = min(max(fields.number("length", 1) / speed, 0.01), limits.SECONDS)
        if (loop_mode := fields.number("loop_mode")) == _PING_PONG:
            self._notes.approximated(label, "a ping-pong animation loops forward only")
        keys = {}
        for track in (each for each in animation.tracks if each.is_emitting):
            saved, is_discrete = _keys(fields, track)
            # A key's time has less precision than the length, and so may be just past the end.
            reached = [(time / speed, on) for time, on in saved if time / speed <= length + 1e-4]
            keys[track.node] = [(min(max(time, 0), length), on) for time, on in reached]
            if not is_discrete:
                reason = f"the track on {brief(track.label)} is read as if its update were Discrete"
                self._notes.approximated(label, reason)
        return Schedule(keys, length, bool(loop_mode) or fields.switch("loop"))


def _resources(player: Resource) -> Iterator[tuple[str, Resource]]:
    """Yields each of a player's animations, with the name that `autoplay` would give it."""
    yield from _group(player, "anims")  # Godot 3
    for library_name, library in _group(player, "libraries"):
        for name, animation in _group(library, "_data"):
            yield f"{library_name}/{name}" if library_name else name, animation


def _group(owner: Resource, key: str) -> Iterator[tuple[str, Resource]]:
    """Yields resources by name, from the dictionary `key` or from properties named `key/NAME`."""
    if isinstance(references := owner.get(key), dict):
        for name, reference in references.items():
            yield str(name), owner.data[key].file.resource(reference, (*owner.path, str(name)[:60]))
    for each in owner.data:
        if each.startswith(f"{key}/") and (resource := owner.resource(each)):
            yield each.removeprefix(f"{key}/"), resource


def _keys(animation: Resource, track: _Track) -> tuple[list[Key], bool]:
    """Returns a value track's keys at their saved times, and whether it updates only at them."""
    match animation.get(f"{track.prefix}keys"):
        case {"times": packed, "values": list(values), **rest}:
            times = numbers_in(packed)
            if len(values) > limits.KEYS:
                raise Unreadable(f"{brief(track.label)} has more than {limits.KEYS} keys")
            if times is not None and len(times) == len(values):
                keys = zip(times.tolist(), map(bool, values), strict=True)
                return sorted(keys, key=lambda key: key[0]), rest.get("update") in _DISCRETE_UPDATES
    raise Unreadable(f"the keys of {brief(track.label)} are damaged")


def _listed(names: list[str]) -> str:
    """Lists the first few different names, for a note."""
    unique = list(dict.fromkeys(names))
    more = f" and {len(unique) - _MOST_NAMED} more" if len(unique) > _MOST_NAMED else ""
    return ", ".join(map(brief, unique[:_MOST_NAMED])) + more
