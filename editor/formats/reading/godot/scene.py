"""Turns a scene's particle nodes into an effect's layers."""

from .....engine import limits
from ....edits import free_name
from ...curves import Data
from ...notes import Notes
from ..source import Source, note_silence
from .animations import read_schedule
from .launch import launch
from .looks import look
from .motion import collisions, forces, turning
from .resources import Resource
from .settings import Settings
from .shapes import Shape
from .switching import animated_cycle, emitting_spans, switched
from .timing import Cycle, NodeTiming
from .tree import Node, Scene

PREWARMED = "unlike in Godot, collisions and sub-emitters also act during the prewarm"
_SUB_EMITTER_MODES = {
    1: ("travel", ""),
    2: ("death", "sub_emitter_amount_at_end"),
    3: ("collision", "sub_emitter_amount_at_collision"),
    4: ("birth", "sub_emitter_amount_at_start"),
}
"""For each `sub_emitter_mode`: when children spawn, and the property that says how many."""
_WITHOUT_EFFECT = (
    *("emitting", "randomness", "seed", "use_fixed_seed", "fixed_fps", "fract_delta"),
    *("interpolate", "visibility_rect", "draw_order", "light_mask", "visibility_layer", "material"),
    *("texture_repeat", "texture_filter", "y_sort_enabled", "unique_name_in_owner", "__meta__"),
    *("process_mode", "pause_mode", "process_priority", "physics_interpolation_mode"),
    *("editor_description", "resource_name", "resource_local_to_scene", "script"),
    *("process_physics_priority", "process_thread_group", "auto_translate_mode"),
    "render_priority",
)
"""Properties that do not change how particles look, or too little for a note."""
_UNSUPPORTED = ("normal_map", "clip_children", "interp_to_end")
_WITHOUT_EFFECT_GROUPS = (
    *("metadata/", "emission_", "turbulence_", "collision_", "sub_emitter", "trail_", "anim_"),
    *("scale_curve", "velocity_pivot", "attractor_", "particle_flag_", "flag_"),
)
"""Prefixes of properties that Godot saves even while the shape or mode that uses them is off."""


def read_scene(scene: Scene, source: Source) -> Data:
    """Returns an effect's data, with a layer for each particle node, from back to front."""
    notes, nodes = source.notes, scene.particles[: limits.LAYERS]
    _note_scene(scene, notes)
    names = _names(nodes)
    settings = {}
    for node in nodes:
        notes.layer = names[node]
        settings[node] = Settings(node, notes)
    children = _sub_emitters(settings, names, notes)
    # If every node is hidden, a script or an animation must show them, so they are all played.
    shows_hidden = not any(node.is_visible for node in nodes)
    layers, timings = {}, {}
    for node, each in settings.items():
        notes.layer = names[node]
        parents = [settings[parent] for parent, child in children.items() if child is node]
        layers[node] = _layer(each, parents, scene, source)
        layers[node]["enabled"] = node.is_visible or shows_hidden
        if not layers[node]["enabled"]:
            notes.approximated("visible", "the node is hidden, so its layer is switched off")
        if node in children:
            layers[node]["behaviors"].append(_sub_emitter(each, names[children[node]]))
        timing = NodeTiming.read(each)
        if not each.is_cpu and "process_material" not in each.fields:
            note_silence(notes, "process_material", "the node has none")
        elif not parents:
            timings[node] = timing
        _note_unread(each)
    cycle = _add_timing(layers, timings, scene, notes)
    for node, timing in timings.items():
        notes.layer = names[node]
        kinds = {behavior["type"] for behavior in layers[node]["behaviors"]}
        if timing.preprocess and kinds & {"sub_emitter", "collide"}:
            notes.approximated("preprocess", PREWARMED)
    source.other_files += scene.project.files
    return vars(cycle) | {"emitters": list(layers.values())}


def _add_timing(
    layers: dict[Node, Data], timings: dict[Node, NodeTiming], scene: Scene, notes: Notes
) -> Cycle:
    """Gives each layer in `timings` its counters, and returns the cycle that they fit."""
    notes.layer = ""
    particles = sum(layer["max_particles"] for layer in layers.values())
    # A hidden stream must not make a one-shot effect loop.
    shown = [node for node in timings if layers[node]["enabled"]]
    schedule = read_schedule(scene, notes)
    spans = {n: emitting_spans(n, t, schedule) for n, t in timings.items()} if schedule else {}
    playing = [node for node in shown if spans.get(node) != []]
    if schedule and playing:
        nodes = [(timings[node], spans[node]) for node in playing]
        cycle = animated_cycle(nodes, schedule, particles, notes)
    else:
        if schedule:
            notes.dropped("emitting", "the animation lets no node emit, so it is not followed")
        spans, cycle = {}, Cycle.shared_by([timings[node] for node in shown], particles, notes)
    for node, timing in timings.items():
        notes.layer = layers[node]["name"]
        if schedule and (own := spans.get(node)):
            layers[node] |= switched(timing, own, schedule, cycle, notes)
        else:
            layers[node]["counters"] = cycle.counters(timing, notes)
        if spans.get(node) == []:
            layers[node]["enabled"] = False
            notes.approximated("emitting", "the animation keeps it off, so its layer is off too")
    return cycle


def _layer(settings: Settings, parents: list[Settings], scene: Scene, source: Source) -> Data:
    """Returns a node's layer, without its counters, which depend on the other nodes.

    `parents` are the nodes that use this one as their sub-emitter.
    """
    fields, shape = settings.fields, Shape(settings)
    x, y = settings.node.transform[:2, 2]
    layer = {"name": settings.notes.layer, "x": x, "y": y, "lifetime": settings.lifetime}
    layer |= launch(settings, shape)
    layer["zone"] = shape.zone()
    layer["space"] = "local" if settings.is_local else "world"
    layer["inherit_velocity"] = settings.process.number("inherit_velocity_ratio")
    layer["radius"] = max(fields.number("collision_base_size", 1), 0)
    speed = sum(map(abs, layer.get("speed", ()))) / 2
    keeps_velocity = any(each.process.switch("sub_emitter_keep_velocity") for each in parents)
    if parents:  # its particles start at the parent, and its amount is only a limit
        layer |= {"zone": {"type": "point"}} | ({"speed": 0} if keeps_velocity else {})
    behaviors = forces(settings, speed)
    is_moving = bool(speed or behaviors or keeps_velocity)
    birth, turns = turning(settings, is_moving)
    layer["look"] = look(settings, source.pictures, is_moving)
    most = limits.RIBBON_PARTICLES if "ribbon" in layer["look"] else limits.LAYER_PARTICLES
    capacity = settings.amount if parents else max(2 * settings.amount, 1000)
    layer["max_particles"] = min(capacity, most)
    if (ratio := settings.fraction(fields, "amount_ratio", 1)) < 1:
        behaviors.insert(0, {"type": "at_birth", "chance": ratio})
    return layer | birth | {"behaviors": behaviors + turns + collisions(settings, scene.nodes)}


def _names(nodes: list[Node]) -> dict[Node, str]:
    """Gives each node a unique layer name, by adding its parent's name and a number if needed."""
    names: dict[Node, str] = {}
    for node in nodes:
        is_shared = sum(other.name == node.name for other in nodes) > 1
        name = f"{node.parent.name} {node.name}" if is_shared and node.parent else node.name
        name = name[:190].encode(errors="replace").decode().replace("\0", "") or "particles"
        names[node] = free_name(name, set(names.values()))
    return names


def _sub_emitters(
    settings: dict[Node, Settings], names: dict[Node, str], notes: Notes
) -> dict[Node, Node]:
    """Maps each node that has a sub-emitter to it, leaving out any link that closes a cycle."""
    children: dict[Node, Node] = {}
    for node, each in settings.items():
        child = last = node.node_at("sub_emitter")
        if (
            child not in settings
            or each.process.number("sub_emitter_mode") not in _SUB_EMITTER_MODES
        ):
            continue
        while last in children:
            last = children[last]
        if last is node:
            notes.layer = names[node]
            notes.dropped("sub_emitter", "sub-emitters may not form a cycle")
        else:
            children[node] = child
    return children


def _sub_emitter(settings: Settings, child: str) -> Data:
    """Returns the behavior that spawns particles in the layer named `child`."""
    process = settings.process
    event, count_key = _SUB_EMITTER_MODES[int(process.number("sub_emitter_mode"))]
    behavior: Data = {"type": "sub_emitter", "emitter": child, "on": event}
    behavior["inherit_velocity"] = float(process.switch("sub_emitter_keep_velocity"))
    if count_key:
        return behavior | {"count": int(process.number(count_key, 1))}
    frequency = max(process.number("sub_emitter_frequency", 4), 0.01) * settings.speed_scale
    return behavior | {"interval": max(1 / frequency, 1e-3)}


def _note_scene(scene: Scene, notes: Notes) -> None:
    """Notes what is left out of the scene as a whole: instances, layers and scripts."""
    notes.layer = ""
    for name, reason in list(scene.missing.items())[:20]:
        notes.dropped(name[:200], f"{reason}, so any particles in it are left out")
    if (extra := len(scene.particles) - limits.LAYERS) > 0:
        notes.dropped(
            "nodes", f"an effect has at most {limits.LAYERS} layers: {extra} are left out"
        )
    above = {node for each in scene.particles for node in each.lineage()}
    for node in scene.nodes:
        if node in above and "script" in node.fields:
            script = node.fields.file_named("script") or "a built-in script"
            notes.dropped("script", f"{script[:200]} is not run: nodes keep their saved settings")


def _note_unread(settings: Settings) -> None:
    """Notes the properties that the import did not use, so that none is lost silently."""
    owners: list[Resource] = list(dict.fromkeys([settings.fields, settings.process]))
    for key in ("trail_divisor", "trail_size_modifier", "trail_color_modifier"):
        if key in settings.process:
            settings.notes.dropped(key, "Godot 3's trails become ordinary particles")
    for key in _UNSUPPORTED:
        if key in settings.fields:
            settings.notes.dropped(key, "motefx has no such setting")
    for owner in owners:
        owner.ignore(*_WITHOUT_EFFECT)
        owner.ignore(*(key for key in owner.data if key.startswith(_WITHOUT_EFFECT_GROUPS)))
        if "script" not in owner:  # a script's own variables may have any name
            owner.path = ()
            owner.note_unknown(settings.notes)
