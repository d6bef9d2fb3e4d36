"""Describes a sheet to game engines: as TexturePacker and Aseprite do, and as a Godot resource."""

from importlib.metadata import version
from typing import Any

from .baked import Baked


def texture_packer_atlas(baked: Baked, stem: str, image: str) -> dict[str, Any]:
    """The sheet in TexturePacker's JSON hash format, with the `animations` that PixiJS reads."""
    names = baked.frame_names(stem)
    animations = {clip.title(stem): [names[at] for at in clip.frames] for clip in baked.clips}
    frames = dict(zip(names, _frames(baked), strict=True))
    return {"frames": frames, "animations": animations, "meta": _meta(baked, image)}


def aseprite_atlas(baked: Baked, stem: str, image: str) -> dict[str, Any]:
    """The sheet in Aseprite's JSON format. Frames are named by number, as Phaser expects."""
    # It is the start times that are rounded to milliseconds, so errors never add up.
    starts = [round(1000 * frame / baked.settings.fps) for frame in range(len(baked.frames) + 1)]
    frames = {
        str(index): frame | {"duration": starts[index + 1] - starts[index]}
        for index, frame in enumerate(_frames(baked))
    }
    tags = [
        {"name": clip.title(stem), "from": clip.frames[0], "to": clip.frames[-1]}
        | {"direction": "forward"}
        | ({} if clip.loops else {"repeat": "1"})
        for clip in baked.clips
    ]
    return {"frames": frames, "meta": _meta(baked, image) | {"frameTags": tags}}


def sprite_frames(baked: Baked, stem: str, image: str) -> str:
    """A `SpriteFrames` for Godot 4. It finds the image beside itself, wherever both are put."""
    grid, (width, height) = baked.grid, baked.size
    blocks = [
        '[gd_resource type="SpriteFrames" format=3]',
        f'[ext_resource type="Texture2D" path={_quoted(image)} id="sheet"]',
    ]
    for index in range(grid.frames):
        x, y = grid.corner(index)
        blocks.append(
            f'[sub_resource type="AtlasTexture" id="frame_{index}"]\n'
            'atlas = ExtResource("sheet")\n'
            f"region = Rect2({x}, {y}, {width}, {height})"
        )
    animations = []
    for clip in baked.clips:
        frames = (f'{{"duration": 1.0, "texture": SubResource("frame_{i}")}}' for i in clip.frames)
        listed = ",\n".join(frames)
        animations.append(
            f'{{\n"frames": [\n{listed}\n],\n'
            f'"loop": {str(clip.loops).lower()},\n'
            f'"name": &{_quoted(clip.title(stem))},\n'
            f'"speed": {baked.settings.fps!r}\n}}'
        )
    x, y = width / 2 - baked.pivot[0], height / 2 - baked.pivot[1]
    blocks.append(
        f"[resource]\nanimations = [{', '.join(animations)}]\n"
        f"metadata/offset = Vector2({x:.7g}, {y:.7g})"
    )
    return "\n\n".join(blocks) + "\n"


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _frames(baked: Baked) -> list[dict[str, Any]]:
    grid, (width, height) = baked.grid, baked.size
    size = {"w": width, "h": height}
    return [
        {
            "frame": dict(zip("xy", grid.corner(index), strict=True)) | size,
            "rotated": False,
            "trimmed": False,
            "spriteSourceSize": {"x": 0, "y": 0} | size,
            "sourceSize": size,
            "anchor": {"x": baked.pivot[0] / width, "y": baked.pivot[1] / height},
        }
        for index in range(grid.frames)
    ]


def _meta(baked: Baked, image: str) -> dict[str, Any]:
    meta = {
        "app": "motefx",
        "version": version("motefx"),
        "image": image,
        "format": "RGBA8888",
        "size": dict(zip("wh", baked.grid.size, strict=True)),
        "scale": "1",
        "fps": baked.settings.fps,
        "loop": baked.settings.loop,
        "alpha": baked.settings.alpha,
    }
    return meta if baked.group is None else meta | {"group": baked.group, "delay": baked.delay}
