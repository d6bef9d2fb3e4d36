/* Checks that a pack's parts fit together, and ask no more than an effect file may. Python's own
 * always do, but a file may hold anything. */
#include "behaviors.h"
#include "pack.h"

/* As in engine/limits.py. */
#define MOST_EFFECT_PARTICLES 4000000
#define MOST_RIBBON_PARTICLES 50000
#define MOST_BEAMS 20000
#define MOST_PREWARM_PARTICLE_SECONDS 1e7
/* Deflate makes no more bytes than this of one. */
#define BEST_COMPRESSION 1032

static uint32_t big_endian(const unsigned char *bytes) {
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

static bool starts_with(const unsigned char *bytes, const char *start, int count) {
    while (count && bytes[count - 1] == (unsigned char)start[count - 1]) count--;
    return !count;
}

bool mfx_measure_png(mfx_image *image) {
    const unsigned char *png = image->png;
    if (image->png_size < 45 || !starts_with(png, "\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16) ||
        !starts_with(png + 24, "\10\6\0\0\0", 5) || /* 8 bits each of red, green, blue and alpha */
        !starts_with(png + image->png_size - 8, "IEND", 4))
        return false;
    uint32_t width = big_endian(png + 16), height = big_endian(png + 20);
    if (width - 1 >= MFX_LONGEST_IMAGE_SIDE || height - 1 >= MFX_LONGEST_IMAGE_SIDE) return false;
    image->width = (int32_t)width;
    image->height = (int32_t)height;
    /* A host allocates for the pixels before it finds that they are not there. */
    return 4 * width * height / BEST_COMPRESSION <= (uint32_t)image->png_size;
}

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
    if (part->shapes >= MFX_FIRST_OVERLAY)
        return part->shapes - MFX_FIRST_OVERLAY < style->overlay_count && !part->paint.has_material;
    if (part->shapes < MFX_FIRST_STRIP) return part->paint.has_material == style->shading.is_used;
    int32_t strip = part->shapes - MFX_FIRST_STRIP;
    return strip < style->strip_count &&
           part->paint.has_material == style->strips[strip].shading.is_used;
}

static bool style_fits(const mfx_drawn_layer *drawn, const mfx_layer *layer) {
    const mfx_style *style = drawn->style;
    bool needs_course = style->follows_motion;
    for (int32_t k = 0; k < style->overlay_count; k++)
        needs_course |= style->overlays[k].kind == MFX_HEADING_LINE;
    if (needs_course && !(layer->columns & MFX_BIT(MFX_COURSE_X))) return false;
    for (int32_t k = 0; k < style->strip_count; k++) {
        const mfx_strip *strip = &style->strips[k];
        if (strip->is_beam ? layer->max_particles * strip->each > MOST_BEAMS
                           : strip->path.points != layer->trails.points)
            return false;
    }
    for (int32_t k = 0; k < drawn->part_count; k++) {
        if (!part_fits(&drawn->parts[k], style)) return false;
        for (int32_t earlier = 0; earlier < k; earlier++)
            if (drawn->parts[earlier].shapes == drawn->parts[k].shapes) return false;
    }
    return true;
}

static bool layer_fits(const mfx_packed_effect *effect, int32_t index) {
    const mfx_packed_layer *packed = &effect->layers[index];
    const mfx_layer *layer = &effect->simulation->layers[index];
    bool is_hidden = index < effect->first_emitter;
    if (layer->is_triggered != (packed->starts_on != MFX_NO_TRIGGER) ||
        layer->trails.heir >= effect->first_emitter ||
        (is_hidden && (layer->counter_count || layer->behavior_count || !layer->trails.points)) ||
        (layer->trails.points && layer->max_particles > MOST_RIBBON_PARTICLES))
        return false;
    for (int32_t k = 0; k < packed->binding_count; k++)
        if (!binding_fits(effect, &packed->bindings[k], layer)) return false;
    for (int32_t k = 0; k < layer->behavior_count; k++) {
        int32_t other = layer->behaviors[k]->other_layer;
        if (mfx_event_source_of(layer->behaviors[k]) >= effect->event_source_count ||
            (other >= 0 && other < effect->first_emitter))
            return false;
    }
    return true;
}

static bool is_affordable(const mfx_packed_effect *effect) {
    double total = 0, seconds = (double)effect->prewarm / MFX_STEPS_PER_SECOND;
    for (int32_t k = effect->first_emitter; k < effect->simulation->layer_count; k++)
        total += effect->simulation->layers[k].max_particles;
    /* The prewarm has been rounded to whole steps. */
    return total <= MOST_EFFECT_PARTICLES &&
           seconds * total <= MOST_PREWARM_PARTICLE_SECONDS * 1.001;
}

bool mfx_is_consistent(const mfx_packed_effect *effect) {
    const mfx_effect *simulation = effect->simulation;
    for (int32_t k = 0; k < simulation->layer_count; k++)
        if (!layer_fits(effect, k)) return false;
    bool is_drawn[MFX_MOST_LAYERS] = {0};
    for (int32_t k = 0; k < effect->drawn_count; k++) {
        int32_t index = effect->drawn[k].layer;
        if (is_drawn[index] || !style_fits(&effect->drawn[k], &simulation->layers[index]))
            return false;
        is_drawn[index] = true;
    }
    return simulation->marker_count <= effect->event_source_count && is_affordable(effect);
}
