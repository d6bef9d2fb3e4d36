/* Checks that a packed effect's simulation, bindings and styles fit together. Python's own always
 * do, but a file may hold anything. */
#include "pack.h"

#define MOST_LAYER_PARTICLES 2000000

static bool binding_fits(const mfx_packed_effect *effect, const mfx_binding *binding,
                         const mfx_layer *layer) {
    if (effect->info.parameters[binding->parameter].is_color && binding->place_count != 4)
        return false;
    for (int32_t k = 0; k < binding->place_count; k++) {
        double place = binding->places[k];
        if (!(place >= 0 && place < MFX_STRENGTH_FACTORS + layer->behavior_count)) return false;
    }
    return true;
}

static bool part_fits(const mfx_part *part, const mfx_style *style) {
    if (part->shapes >= MFX_FIRST_MARKER)
        return part->shapes - MFX_FIRST_MARKER < style->marker_count && !part->paint.has_material;
    if (part->shapes < MFX_FIRST_STRIP) return part->paint.has_material == style->shading.is_used;
    int32_t strip = part->shapes - MFX_FIRST_STRIP;
    return strip < style->strip_count &&
           part->paint.has_material == style->strips[strip].shading.is_used;
}

static bool style_fits(const mfx_drawn_layer *drawn, const mfx_layer *layer) {
    const mfx_style *style = drawn->style;
    bool needs_course = style->follows_motion;
    for (int32_t k = 0; k < style->marker_count; k++)
        needs_course |= style->markers[k].kind == MFX_HEADING_LINE;
    if (needs_course && !(layer->columns & MFX_BIT(MFX_COURSE_X))) return false;
    for (int32_t k = 0; k < style->strip_count; k++)
        if (!style->strips[k].is_beam && style->strips[k].path.points != layer->trails.points)
            return false;
    for (int32_t k = 0; k < drawn->part_count; k++)
        if (!part_fits(&drawn->parts[k], style)) return false;
    return true;
}

bool mfx_is_consistent(const mfx_packed_effect *effect) {
    const mfx_effect *simulation = effect->simulation;
    for (int32_t k = 0; k < simulation->layer_count; k++) {
        const mfx_packed_layer *packed = &effect->layers[k];
        if (simulation->layers[k].max_particles > MOST_LAYER_PARTICLES) return false;
        for (int32_t b = 0; b < packed->binding_count; b++)
            if (!binding_fits(effect, &packed->bindings[b], &simulation->layers[k])) return false;
    }
    for (int32_t k = 0; k < effect->drawn_count; k++)
        if (!style_fits(&effect->drawn[k], &simulation->layers[effect->drawn[k].layer]))
            return false;
    return true;
}
