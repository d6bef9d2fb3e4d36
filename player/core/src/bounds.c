/* The rectangle that a copy covers as it is drawn, and which copies are out of view. */
#include "spans.h"

#define NOWHERE ((mfx_rectangle){MFX_INFINITY, MFX_INFINITY, -MFX_INFINITY, -MFX_INFINITY})

static void include(mfx_rectangle *box, mfx_vecf center, mfx_vecf reach) {
    box->left = mfx_minf(center.x - reach.x, box->left);
    box->top = mfx_minf(center.y - reach.y, box->top);
    box->right = mfx_maxf(center.x + reach.x, box->right);
    box->bottom = mfx_maxf(center.y + reach.y, box->bottom);
}

static void include_quad(mfx_rectangle *box, mfx_quads quads, int32_t k) {
    mfx_vecf way = directionf(quads.rotation[k]), half = timesf(quads.size[k], 0.5f);
    include(box, quads.position[k],
            vecf(mfx_absf(half.x * way.x) + mfx_absf(half.y * way.y),
                 mfx_absf(half.x * way.y) + mfx_absf(half.y * way.x)));
}

/* Includes a sprite's strips and overlays. */
static void include_extras(mfx_rectangle *box, const mfx_run *run, mfx_quads sprites, int32_t k) {
    mfx_vecf center[MFX_MOST_STRIP_POINTS], side[MFX_MOST_STRIP_POINTS];
    mfx_word color[MFX_MOST_STRIP_POINTS];
    for (int32_t s = 0; s < run->style->strip_count; s++) {
        const mfx_strip *strip = &run->style->strips[s];
        for (int32_t number = 0; number < strip->each; number++) {
            mfx_draw_strip(run, sprites, k, strip, number,
                           (mfx_strips){center, side, .color = color}, 0);
            for (int32_t at = 0; at < strip->points; at++)
                include(box, center[at], vecf(mfx_absf(side[at].x), mfx_absf(side[at].y)));
        }
    }
    for (int32_t m = 0; m < run->style->overlay_count; m++) {
        float rotation;
        mfx_quads overlay = {center, side, &rotation, .color = color};
        mfx_draw_overlay(run, sprites, k, &run->style->overlays[m], overlay, 0);
        include_quad(box, overlay, 0);
    }
}

static void include_run(const mfx_run *run, void *box) {
    mfx_vecf position[MFX_BLOCK], size[MFX_BLOCK];
    float rotation[MFX_BLOCK];
    mfx_word color[MFX_BLOCK];
    mfx_quads sprites = {position, size, rotation, .color = color};
    mfx_draw_sprites(run, sprites);
    for (int32_t k = 0; k < run->count; k++) include_quad(box, sprites, k);
    if (run->style->strip_count || run->style->overlay_count)
        for (int32_t k = 0; k < run->count; k++) include_extras(box, run, sprites, k);
}

bool mfx_slot_bounds(const mfx_source *sources, int32_t count, int32_t slot, double lag,
                     mfx_rectangle *box) {
    *box = NOWHERE;
    for (int32_t k = 0; k < count; k++)
        for (mfx_span span = {.source = &sources[k]}; next_span(&span);)
            if (span.slot == slot) mfx_visit_runs(&span, lag, include_run, box);
    return box->left <= box->right;
}

static bool overlap(mfx_rectangle a, mfx_rectangle b) {
    return a.left <= b.right && a.right >= b.left && a.top <= b.bottom && a.bottom >= b.top;
}

void mfx_cull(const mfx_source *sources, int32_t count, double lag, const mfx_rectangle *view) {
    /* A copy whose own place is in view is taken to show, which spares measuring most. */
    for (int32_t k = 0; k < count; k++) {
        for (mfx_span span = {.source = &sources[k]}; next_span(&span);) {
            float x = (float)span.state->end.x, y = (float)span.state->end.y;
            span.state->hidden = !overlap((mfx_rectangle){x, y, x, y}, *view);
        }
    }
    for (int32_t k = 0; k < count; k++) {
        for (mfx_span span = {.source = &sources[k]}; next_span(&span);) {
            if (!span.state->hidden) continue;
            mfx_rectangle box = NOWHERE;
            mfx_visit_runs(&span, lag, include_run, &box);
            span.state->hidden = !overlap(box, *view);
        }
    }
}
