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
    """Renders a draw list of `effect_to_draw` as a finished frame: rows of RGBA bytes.

    Its alpha is straight or premultiplied as `without_conflicts(settings)` says. `palette` comes
    from `read_palette`. A GIF's colors are not reduced here, since they are chosen for all frames
    together.
    """
    settings, _ = without_conflicts(settings)
    picture = draw_picture(batches, settings, framing, renderer, backdrop(settings))
    return finish(picture, settings, palette, framing.pivot)


def draw_picture(
    batches: DrawList, settings: Bake, framing: Framing, renderer: Renderer, matte: str | None
) -> Array:
    """Renders a draw list to premultiplied RGBA, before any threshold, outline or palette."""
    factor = supersampling(framing, settings)
    if settings.pixel_art:
        batches = snapped(batches, framing.zoom)
    size = framing.size[0] * factor, framing.size[1] * factor
    return shrink(renderer.render(batches, size, framing.camera(factor), matte), factor)


def backdrop(settings: Bake) -> str | None:
    """The color to render on, or `None` for a clear background.

    A threshold and an outline need the effect's own alpha, so with those `finish` adds the matte.
    """
    return settings.matte if settings.alpha_threshold is None and not settings.outline else None


def without_conflicts(settings: Bake) -> tuple[Bake, list[str]]:
    """The settings with those that contradict each other resolved, and a note on each change."""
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
