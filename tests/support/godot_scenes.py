"""Writes small Godot scenes. A property's value is given as Godot spells it, or as a `Sub`."""

import json


class Sub:
    """A resource inside the scene."""

    def __init__(self, kind, /, **properties):
        self.kind, self.properties = kind, properties


class File(str):
    """A path to another file of the project."""


def node(kind, name="P", parent=".", /, **properties):
    """`kind` may be the `File` of a scene to instance, or "" to change an instance's node."""
    return kind, name, parent, properties


def cpu(name="P", parent=".", /, **properties):
    return node("CPUParticles2D", name, parent, **{"gravity": (0, 0)} | properties)


def gpu(process, name="P", parent=".", /, **properties):
    flat = {"particle_flag_disable_z": True, "gravity": (0, 0, 0)}
    material = Sub("ParticleProcessMaterial", **flat | process)
    return node("GPUParticles2D", name, parent, process_material=material, **properties)


def between(name, low, high=None):
    return {f"{name}_min": low, f"{name}_max": low if high is None else high}


def curve(*points):
    """Each point is x and y, or also its left and right slopes."""
    full = [(*point, 0, 0)[:4] for point in points]
    data = ", ".join(f"Vector2({x}, {y}), {a:f}, {b:f}, 0, 0" for x, y, a, b in full)
    return Sub("Curve", _limits="[-1000.0, 1000.0, 0.0, 1.0]", _data=f"[{data}]")


def curve_texture(*points):
    return Sub("CurveTexture", curve=curve(*points))


def packed(kind, rows):
    return f"Packed{kind}Array({', '.join(str(n) for row in rows for n in row)})"


def gradient(*colors, **properties):
    offsets = [[k / (len(colors) - 1)] for k in range(len(colors))]
    given = {"offsets": packed("Float32", offsets), "colors": packed("Color", colors)}
    return Sub("Gradient", **given | properties)


def gradient_texture(*colors, **properties):
    return Sub("GradientTexture1D", gradient=gradient(*colors, **properties))


def image_texture(values, form):
    """`values` is an array of rows, columns and channels."""
    height, width, _ = values.shape
    data = f'"data": {packed("Byte", [values.tobytes()])}, "format": "{form}", "mipmaps": false'
    image = Sub("Image", data=f'{{\n{data},\n"height": {height},\n"width": {width}\n}}')
    return Sub("ImageTexture", image=image)


def animation(tracks, **properties):
    """`tracks` has each track's values by time, under its path."""
    listed = {}
    for index, (path, keys) in enumerate(tracks.items()):
        times, values = packed("Float32", [keys]), json.dumps(list(keys.values()))
        saved = f'{{\n"times": {times},\n"update": 1,\n"values": {values}\n}}'
        own = {"type": '"value"', "path": f'NodePath("{path}")', "keys": saved}
        listed |= {f"tracks/{index}/{key}": value for key, value in own.items()}
    return Sub("Animation", **listed | properties)


def player(animations, name="Player", parent=".", /, **properties):
    """A Godot 4 `AnimationPlayer`. `animations` are by name."""
    libraries = {"": Sub("AnimationLibrary", _data=animations)}
    return node("AnimationPlayer", name, parent, libraries=libraries, **properties)


def scene(*nodes, version=4, root=None):
    files, resources = [], []

    def reference(kind, number):
        return f'{kind}Resource("{number}")' if version == 4 else f"{kind}Resource( {number} )"

    def labeled(number):
        return f'id="{number}"' if version == 4 else f"id={number}"

    def spelled(value):
        if isinstance(value, File):
            kind = "PackedScene" if value.endswith(".tscn") else "Texture2D"
            files.append(f'[ext_resource type="{kind}" path="{value}" {labeled(len(files) + 1)}]')
            return reference("Ext", len(files))
        if isinstance(value, Sub):
            body = lines(value.properties)
            resources.append(
                f'[sub_resource type="{value.kind}" {labeled(len(resources) + 1)}]{body}'
            )
            return reference("Sub", len(resources))
        if isinstance(value, dict):
            return "{\n" + ",\n".join(f'"{k}": {spelled(v)}' for k, v in value.items()) + "\n}"
        if isinstance(value, tuple):
            return {2: "Vector2", 3: "Vector3", 4: "Color"}[len(value)] + str(value)
        return str(value).lower() if isinstance(value, bool) else str(value)

    def lines(properties):
        return "".join(f"\n{key} = {spelled(value)}" for key, value in properties.items())

    sections = [f'[node name="Root" type="Node2D"]{lines(root or {})}']
    for kind, name, parent, properties in nodes:
        made = (
            f" instance={spelled(kind)}" if isinstance(kind, File) else kind and f' type="{kind}"'
        )
        sections.append(f'[node name="{name}" parent="{parent}"{made}]{lines(properties)}')
    return "\n\n".join([f"[gd_scene format={version - 1}]", *files, *resources, *sections]) + "\n"
