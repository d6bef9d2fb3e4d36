"""Draws one baked frame, for the baker and for a live view of the baked look."""

from ...engine import Effect
from ...engine.arrays import Array
from ...engine.model.bake import Bake
from ...engine.render import Renderer
from .framing import Framing, supersampling
from .pixel_art import snapped, with_hard_edges
from .pixels import finish, shrink
from .plan import DrawList


def effect_to_draw(effect: Effect, settings: Bake) -> Effect:
    """The effect as a bake plays it: for pixel art, no sprite is smooth."""
    return with_hard_edges(effect) if settings.pixel_art else effect


def draw_frame(
    batches: DrawList,
    settings: Bake,
    framing: Framing,
    renderer: Renderer,
    palette: Array | None = None,
) -> Array:
    """A draw list of `effect_to_draw` as a finished frame: rows of RGBA bytes.

    The alpha is as `workable(settings)` names it. `palette` is what `read_palette` gives. Only the
    colors of a GIF are left to the baker, which chooses them for all frames together.
    """
    settings, _ = workable(settings)
    picture = draw_picture(batches, settings, framing, renderer, backdrop(settings))
    return finish(picture, settings, palette, framing.pivot)


def draw_picture(
    batches: DrawList, settings: Bake, framing: Framing, renderer: Renderer, matte: str | None
) -> Array:
    """Premultiplied, and with no threshold, outline or palette yet."""
    factor = supersampling(framing, settings)
    if settings.pixel_art:
        batches = snapped(batches, framing.zoom)
    size = framing.size[0] * factor, framing.size[1] * factor
    return shrink(renderer.render(batches, size, framing.camera(factor), matte), factor)


def backdrop(settings: Bake) -> str | None:
    """What to draw on. Where `finish` needs the effect's own alpha, it adds the matte itself."""
    return settings.matte if settings.alpha_threshold is None and not settings.outline else None


def workable(settings: Bake) -> tuple[Bake, list[str]]:
    """The settings without those that others rule out, and a note on each change."""
    notes = []
    if settings.pixel_art:
        if settings.supersample not in (None, 1):
            notes.append("pixel art was not supersampled, which would blur it")
        settings = settings.changed(supersample=1)
    if settings.is_animation and settings.alpha == "premultiplied":
        settings = settings.changed(alpha="straight")
        notes.append("alpha was left straight, which is how viewers read an animation")
    if settings.format == "gif" and not settings.matte and settings.alpha_threshold is None:
        settings = settings.changed(matte="#000000")
        remedy = "choose a matte color, or an alpha threshold for a clear background"
        notes.append(f"GIF has no partial transparency, so the matte is black: {remedy}")
    return settings, notes
