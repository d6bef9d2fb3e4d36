"""Converts a node's texture, scale, material and trail to a layer's look."""

import numpy as np

from .....engine import limits
from .....engine.arrays import Array
from ...curves import TIMES, Data, middle
from ..pictures import Found, Pictures
from .colors import paint
from .resources import Resource, Unreadable
from .settings import Settings, handedness, value_of
from .textures import picture

_ADD, _SUBTRACT, _MULTIPLY, _PREMULTIPLIED = 1, 2, 3, 4
_REVERSE_LIFETIME = 2


def look(settings: Settings, pictures: Pictures, is_moving: bool) -> Data:
    """Returns the layer's `look`. `is_moving` is whether particles have a velocity to align to."""
    material, found = _material(settings), None
    sprite: Data = {"shape": "pixel", "size": 1}
    if "texture" in settings.fields:
        try:
            found = picture(settings.fields, "texture", pictures)
            sprite = _flipbook(settings, material, found, pictures)
            sprite["smooth"] = _is_smooth(settings)
        except Unreadable as error:
            sprite = {"shape": "soft_circle", "size": 16}
            settings.notes.approximated("texture", f"no image: {error}, so a soft circle stands in")
    width, height = _scales(settings)
    result = {"sprite": sprite, "scale": width} | ({} if height == width else {"scale_y": height})
    result |= _blend(settings, material.number("blend_mode"), found)
    if settings.flag("align_y") and is_moving:
        result["align"] = "velocity"
    if settings.fields.number("draw_order") == _REVERSE_LIFETIME:
        result["on_top"] = "oldest"
    if settings.fields.switch("trail_enabled"):
        result |= {"scale": 0, "scale_y": None, "ribbon": _trail(settings, sprite, found)}
    return result


def _material(settings: Settings) -> Resource:
    """Returns the node's `CanvasItemMaterial`, or an empty one if it has none that is usable."""
    with settings.noting("material", "the sprite is drawn without it"):
        material = settings.node.material_owner.resource("material")
        if material and material.kind == "CanvasItemMaterial":
            return material
        if material:
            raise Unreadable(f"motefx cannot run a {material.kind}")
    return Resource("", {}, (), settings.fields.file)


def _is_smooth(settings: Settings) -> bool:
    """Whether the texture is filtered. Godot 3 keeps that in the image's .import file."""
    file = settings.fields.file
    if not file.is_godot_3:
        return settings.node.is_smooth
    project = file.project
    path = project.locate(settings.fields.file_named("texture") + ".import", file.path)
    return not path or project.settings(path).get("flags/filter") != "false"


def _scale_bands(settings: Settings) -> Array:
    """Returns the bands of the sprite's x and y scale, including the node's own scale."""
    process, name = settings.process, "scale_amount" if settings.is_cpu else "scale"
    curves = settings.curves(f"{name}_curve")
    rows = [None, None] if curves is None else curves[:2]
    if process.switch("split_scale"):
        rows = [settings.curve(f"scale_curve_{axis}") for axis in "xy"]
    ends = settings.ends(name, 1)
    bands = np.array([np.outer(ends, np.ones_like(TIMES) if r is None else r) for r in rows])
    sizes = np.hypot(*settings.live_axes) * [handedness(settings.live_axes), 1]
    return (bands.clip(min=0) if settings.is_cpu else bands) * sizes[:, None, None]


def _scales(settings: Settings) -> list[Data | tuple[float, float]]:
    """Returns the x and y scale as values of an effect file, over life or by speed."""
    bands, key = _scale_bands(settings), "scale_over_velocity_curve"
    by_speed, (slow, fast) = settings.curves(key), settings.ends("scale_over_velocity")
    if by_speed is None:
        if np.ptp(bands, axis=1).any() and not np.allclose(*bands):
            settings.notes.approximated("scale", "width and height vary independently at random")
        return [value_of(band) for band in bands]
    if fast <= slow:
        return [value_of(band * row[0]) for band, row in zip(bands, by_speed, strict=False)]
    if np.ptp(bands, axis=2).any():
        settings.notes.dropped(key, "the scale can follow only its curve over life")
        return [value_of(band) for band in bands]
    speed = (fast - slow) * settings.speed_scale * np.hypot(*settings.live_axes).mean()
    driver = {"by": "speed", "full_speed": max(speed, 1e-3)}
    values = (value_of(band * row) for band, row in zip(bands, by_speed, strict=False))
    return [value | driver if isinstance(value, dict) else value for value in values]


def _blend(settings: Settings, mode: float, found: Found | None) -> Data:
    """Returns the look's `blend`, and its colors, which depend on the blend mode."""
    colors = paint(settings, is_subtracted=mode == _SUBTRACT)
    if mode == _SUBTRACT:
        settings.notes.approximated(
            "blend_mode", "subtract becomes multiply, with the color inverted"
        )
    elif mode == _PREMULTIPLIED:
        settings.notes.approximated("blend_mode", "premultiplied alpha becomes the normal blend")
    elif mode == _MULTIPLY and (not found or found.pixels[..., 3].min() < 255):
        settings.notes.approximated("blend_mode", "multiply uses alpha here, which Godot's ignores")
    blends = {_ADD: "add", _SUBTRACT: "multiply", _MULTIPLY: "multiply"}
    return colors | {"blend": blends.get(int(mode), "normal")}


def _flipbook(settings: Settings, material: Resource, found: Found, pictures: Pictures) -> Data:
    """Returns the sprite, with a flipbook if the material animates it.

    Godot shows the frame at `anim_offset` + `anim_speed` × the fraction of life that has passed,
    where 1 means the whole sheet.
    """
    speed, offset = settings.band("anim_speed"), settings.band("anim_offset")
    columns, rows = (max(int(material.number(f"particles_anim_{a}_frames", 1)), 1) for a in "hv")
    count, loops = columns * rows, material.switch("particles_anim_loop")
    if not material.switch("particles_animation") or count == 1:
        return {"image": found.reference}
    if count > limits.FRAMES or (np.array([rows, columns]) > found.pixels.shape[:2]).any():
        raise Unreadable(f"{columns}×{rows} frames are too many")
    sheet = {"image": found.reference, "flipbook": {"columns": columns, "rows": rows}}
    if np.ptp(speed).any() or np.ptp(offset, axis=1).any():
        settings.notes.approximated("anim_speed", "frames play at the average speed")
    plays, (low, high) = float(speed.mean()), np.sort(offset[:, 0]) * count
    first = int(low % count) if loops else int(np.clip(low, 0, count - 1))
    starts = min(max(round(high - low), 1), count if loops else count - first)
    if plays <= 0:  # each particle keeps a frame
        if first:
            shown = [(first + k) % count for k in range(starts)]
            return _listed(found, columns, rows, shown, pictures) | {"flipbook": {"mode": "random"}}
        sheet["flipbook"] |= {"mode": "random", "count": starts}
        return sheet
    if 1 < starts < count:
        settings.notes.approximated("anim_offset", "the start is any frame, or else the first")
    elif first:
        shown = [(first + k) % count for k in range(count if loops else count - first)]
        sheet = _listed(found, columns, rows, shown, pictures) | {"flipbook": {}}
    if abs(plays - 1) > 0.01 or first or starts > 1:
        fps = float(np.clip(plays * count / middle(settings.lifetime), 1e-3, 1e3))
        sheet["flipbook"] |= {"mode": "rate", "fps": fps, "loop": loops}
        sheet["flipbook"]["random_start"] = starts > count / 2
    return sheet


def _listed(sheet: Found, columns: int, rows: int, shown: list[int], pictures: Pictures) -> Data:
    """Cuts the frames in `shown` out of a sheet, since a flipbook starts on its first frame."""
    height, width = sheet.pixels.shape[0] // rows, sheet.pixels.shape[1] // columns
    corners = ((k // columns * height, k % columns * width) for k in shown)
    cells = [pictures.made(sheet.pixels[y : y + height, x : x + width]) for y, x in corners]
    if problem := next((cell for cell in cells if isinstance(cell, str)), None):
        raise Unreadable(problem)
    return {"images": [cell.reference for cell in cells if isinstance(cell, Found)]}


def _trail(settings: Settings, sprite: Data, found: Found | None) -> Data:
    """Returns the ribbon for a trail, which in Godot is the sprite stretched along the path."""
    reason = "it becomes a ribbon, with the average width and its head's color all along it"
    settings.notes.approximated("trail_enabled", reason)
    width = found.pixels.shape[1] if found else sprite["size"]
    ribbon = {
        "seconds": float(np.clip(_trail_seconds(settings), 0.01, 10)),
        "width": width * abs(_scale_bands(settings)[0]).mean(),
        "soft": sprite.get("shape") == "soft_circle",
    }
    if found:
        # The head of a trail is the top of its texture, and that of a ribbon is the right side.
        turned = Found.embedded(np.ascontiguousarray(np.rot90(found.pixels)[:, ::-1]))
        ribbon["sprite"] = {"image": turned.reference, "smooth": sprite.get("smooth", True)}
    return ribbon


def _trail_seconds(settings: Settings) -> float:
    """Returns how far a trail's tail lags behind its head, which is less than `trail_lifetime`.

    Godot remembers `trail_lifetime` of steps and divides them among the trail's joints. There is
    one more joint than there are sections, and the last is at the start of its share.
    """
    fields, fps = settings.fields, settings.steps_per_second(unfixed=30)
    remembered = max(int(fields.number("trail_lifetime", 0.3) * fps), 1)
    sections = max(int(fields.number("trail_sections", 8)), 2)
    return remembered * sections // (sections + 1) / fps / settings.speed_scale
