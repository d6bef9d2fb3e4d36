/* Lays out the draw list, and fills it. */
#include "spans.h"

/* Where one source's particles go. */
typedef struct target {
    const mfx_style *style;
    mfx_quads quads; /* its sprites, and then each overlay's quads */
    mfx_strips strips[2];
    size_t count;
    const uint32_t *places; /* each particle's place, or NULL if they come in order */
    size_t done;
} target;

static size_t particle_count(const mfx_source *source) {
    size_t count = 0;
    for (mfx_span span = {.source = source}; next_shown_span(&span);)
        count += span.stop - span.start;
    return count;
}

static size_t shading_words(const mfx_shading *shading) {
    return shading->is_used ? MFX_SHADING : 0;
}

/* The words that each particle takes after all the quads. */
static size_t extra_words(const mfx_source *source) {
    const mfx_style *style = source->style;
    size_t words = shading_words(&style->shading);
    for (const mfx_strip *strip = style->strips; strip < style->strips + style->strip_count;
         strip++)
        words +=
            strip->each * ((5 + shading_words(&strip->shading)) * strip->points + source->has_glow);
    return words;
}

/* Six words, and two more for a frame number and a glow if any source has either. */
static size_t quad_words(const mfx_source *sources, int32_t count) {
    for (int32_t k = 0; k < count; k++)
        if (sources[k].style->flipbook.frames > 1 || sources[k].has_glow) return 8;
    return 6;
}

int64_t mfx_measure(const mfx_source *sources, int32_t count, int64_t *counts) {
    int64_t quads = 0, extra = 0;
    for (int32_t k = 0; k < count; k++) {
        counts[k] = (int64_t)particle_count(&sources[k]);
        quads += counts[k] * (1 + sources[k].style->overlay_count);
        extra += counts[k] * (int64_t)extra_words(&sources[k]);
    }
    counts[count] = quads;
    counts[count + 1] = (int64_t)quad_words(sources, count);
    return counts[count + 1] * quads + extra;
}

static mfx_quads quads_from(mfx_quads quads, size_t first) {
    return (mfx_quads){quads.position + first,
                       quads.size + first,
                       quads.rotation + first,
                       quads.color + first,
                       quads.frame ? quads.frame + first : NULL,
                       quads.glow ? quads.glow + first : NULL,
                       quads.shading ? quads.shading + MFX_SHADING * first : NULL};
}

static void copy_quad(mfx_quads from, size_t k, mfx_quads to, size_t place) {
    to.position[place] = from.position[k];
    to.size[place] = from.size[k];
    to.rotation[place] = from.rotation[k];
    to.color[place] = from.color[k];
    if (from.frame && to.frame) to.frame[place] = from.frame[k];
    if (from.glow && to.glow) to.glow[place] = from.glow[k];
    if (from.shading && to.shading)
        memcpy(to.shading + MFX_SHADING * place, from.shading + MFX_SHADING * k,
               MFX_SHADING * sizeof(float));
}

static void draw_run(const mfx_run *run, void *context) {
    target *out = context;
    const mfx_style *style = out->style;
    mfx_vecf position[MFX_BLOCK], size[MFX_BLOCK];
    float rotation[MFX_BLOCK], glow[MFX_BLOCK], shading[MFX_SHADING * MFX_BLOCK];
    mfx_word color[MFX_BLOCK], frame[MFX_BLOCK];
    mfx_quads staged = {position,
                        size,
                        rotation,
                        color,
                        out->quads.frame ? frame : NULL,
                        out->quads.glow ? glow : NULL,
                        out->quads.shading ? shading : NULL};
    bool is_in_order = !out->places && !style->oldest_on_top;
    mfx_quads sprites = is_in_order ? quads_from(out->quads, out->done) : staged;
    mfx_draw_sprites(run, sprites);

    bool has_more = !is_in_order || style->strip_count || style->overlay_count;
    for (int32_t k = 0; has_more && k < run->count; k++) {
        size_t place = out->places ? out->places[out->done + k] : out->done + k;
        if (!is_in_order)
            copy_quad(sprites, k, out->quads,
                      style->oldest_on_top ? out->count - 1 - place : place);
        for (int32_t s = 0; s < style->strip_count; s++)
            for (int32_t each = style->strips[s].each, number = 0; number < each; number++)
                mfx_draw_strip(run, sprites, k, &style->strips[s], number, out->strips[s],
                               place * each + number);
        for (int32_t m = 0; m < style->overlay_count; m++)
            mfx_draw_overlay(run, sprites, k, &style->overlays[m], out->quads,
                             (m + 1) * out->count + place);
    }
    out->done += run->count;
}

/* Gives each particle of several copies its place in the order of their births. */
static const uint32_t *birth_order(const mfx_source *source, size_t count, uint32_t *memory) {
    uint32_t *keys = memory, *order = keys + count, *places = order + count, *next = keys;
    for (mfx_span span = {.source = source}; next_shown_span(&span);)
        for (int32_t i = 0; i < span.stop; i++)
            *next++ = ~(span.pool->copy->time - words(span.particles, MFX_BIRTH_TIME)[i]);
    for (size_t k = 0; k < count; k++) order[k] = (uint32_t)k;
    mfx_sort_by(keys, order, places, (int32_t)count);
    for (size_t k = 0; k < count; k++) places[order[k]] = (uint32_t)k;
    return places;
}

static bool draw_source(const mfx_host *host, const mfx_source *source, double lag, target *out,
                        mfx_buffer *scratch) {
    for (mfx_span span = {.source = source}; next_shown_span(&span);) {
        bool is_first_of_many = !out->done && (size_t)span.stop < out->count;
        if (is_first_of_many && span.pool && span.pool->layer->keeps_order) {
            if (out->count > INT32_MAX ||
                !mfx_reserve(host, scratch, 3 * sizeof(uint32_t) * out->count))
                return false;
            out->places = birth_order(source, out->count, scratch->data);
        }
        if (span.pool) prefetch_after(source->group, span.next - 1, source->layer);
        mfx_visit_runs(&span, lag, draw_run, out);
    }
    return true;
}

static void *take(float **next, size_t words) {
    *next += words;
    return *next - words;
}

static mfx_quads take_quads(float **next, size_t count, size_t words_each) {
    mfx_quads quads = {0};
    quads.position = take(next, 2 * count);
    quads.size = take(next, 2 * count);
    quads.rotation = take(next, count);
    quads.color = take(next, count);
    if (words_each > 6) {
        memset(*next, 0, 2 * count * sizeof(float));
        quads.frame = take(next, count);
        quads.glow = take(next, count);
    }
    return quads;
}

/* Gives a source its share of what comes after all the quads, and drops what it does not write. */
static void take_extras(const mfx_source *source, float **next, target *out) {
    if (out->style->flipbook.frames <= 1) out->quads.frame = NULL;
    if (!source->has_glow) out->quads.glow = NULL;
    if (out->style->shading.is_used) out->quads.shading = take(next, MFX_SHADING * out->count);
    for (int32_t s = 0; s < out->style->strip_count; s++) {
        const mfx_strip *strip = &out->style->strips[s];
        size_t count = out->count * strip->each, points = count * strip->points;
        out->strips[s].center = take(next, 2 * points);
        out->strips[s].side = take(next, 2 * points);
        out->strips[s].color = take(next, points);
        if (source->has_glow) out->strips[s].glow = take(next, count);
        if (strip->shading.is_used) out->strips[s].shading = take(next, MFX_SHADING * points);
    }
}

mfx_status mfx_draw(const mfx_host *host, const mfx_source *sources, int32_t count, double lag,
                    float *words) {
    size_t total = 0, done = 0;
    for (int32_t k = 0; k < count; k++)
        total += particle_count(&sources[k]) * (1 + sources[k].style->overlay_count);
    mfx_quads all = take_quads(&words, total, quad_words(sources, count));

    mfx_buffer scratch = {0};
    bool has_memory = true;
    for (int32_t k = 0; k < count && has_memory; k++) {
        const mfx_source *source = &sources[k];
        target out = {source->style, quads_from(all, done), .count = particle_count(source)};
        if (!out.count) continue;
        take_extras(source, &words, &out);
        has_memory = draw_source(host, source, lag, &out, &scratch);
        done += out.count * (1 + source->style->overlay_count);
    }
    mfx_discard(host, &scratch);
    return has_memory ? MFX_OK : MFX_OUT_OF_MEMORY;
}

bool mfx_draw_shapes(const mfx_host *host, const mfx_source *source, double lag, mfx_buffer *memory,
                     mfx_buffer *scratch, mfx_shapes *shapes) {
    target out = {source->style, .count = particle_count(source)};
    *shapes = (mfx_shapes){source->style, .count = 0};
    if (!out.count) return true;
    uint64_t quads = (uint64_t)out.count * (1 + source->style->overlay_count);
    size_t words_each = quad_words(source, 1);
    uint64_t size =
        (words_each * quads + (uint64_t)out.count * extra_words(source)) * sizeof(float);
    float *words = size <= INT32_MAX ? mfx_reserve(host, memory, (size_t)size) : NULL;
    if (!words) return false;
    out.quads = take_quads(&words, (size_t)quads, words_each);
    take_extras(source, &words, &out);
    if (!draw_source(host, source, lag, &out, scratch)) return false;
    *shapes = (mfx_shapes){out.style, out.quads, {out.strips[0], out.strips[1]}, out.count};
    return true;
}
