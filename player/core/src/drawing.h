/* Turns particles into quads and ribbons, for both engines. */
#ifndef MFX_DRAWING_H
#define MFX_DRAWING_H

#include "frame.h"
#include "looks.h"

typedef enum mfx_flipbook_mode { MFX_LIFE, MFX_AT_RATE, MFX_RANDOM, MFX_ORDERED } mfx_flipbook_mode;

typedef struct mfx_flipbook {
    int32_t frames;
    mfx_flipbook_mode mode;
    float fps;
    bool loop, random_start;
    uint32_t salt;
} mfx_flipbook;

typedef struct mfx_ribbon {
    int32_t points; /* recorded, so not counting the head. Without a ribbon, 0 */
    float steps;    /* how much of the past it covers */
    mfx_table width, color;
} mfx_ribbon;

typedef enum mfx_marker_kind { MFX_BAR, MFX_HEALTH_BAR, MFX_HEADING_LINE } mfx_marker_kind;

/* A quad that shows a particle's state. A plain bar is also a reach disc or a bar's background. */
typedef struct mfx_marker {
    mfx_marker_kind kind;
    mfx_vecf size;
    float below;
    float color[4];
} mfx_marker;

struct mfx_style {
    mfx_vecf size; /* of the sprite, at scale 1 */
    bool is_local, follows_motion, oldest_on_top;
    float stretch, snap;
    mfx_layer_place place;
    mfx_table glow;
    mfx_flipbook flipbook;
    mfx_ribbon ribbon;
    mfx_marker *markers;
    int32_t marker_count;
};

/* The moment at which one copy's layer is drawn. */
typedef struct mfx_view {
    float lag;   /* how far before the last step, as a fraction of it */
    float steps; /* how many steps of its own the copy lived in that step */
    float size;  /* what parameters multiply sprites and ribbons by */
    float tint[4];
    /* In local space, particles are drawn where the layer is now, not where it last stepped. */
    bool is_carried;
    mfx_vecf from;    /* the layer's origin at that step */
    mfx_frame change; /* its origin is how far the layer has moved since. It never mirrors */
} mfx_view;

/* Up to MFX_BLOCK particles of one copy that have one look. */
typedef struct mfx_run {
    const mfx_style *style;
    const mfx_view *view;
    const mfx_look *look;
    const mfx_particles *particles;
    const mfx_trails *trails;
    int32_t start, count;
} mfx_run;

typedef struct mfx_quads {
    mfx_vecf *position, *size;
    float *rotation;
    mfx_word *color;
    mfx_word *frame; /* these two may be NULL */
    float *glow;
} mfx_quads;

typedef struct mfx_strips {
    mfx_vecf *center, *side;
    mfx_word *color;
    float *glow; /* may be NULL */
} mfx_strips;

static inline mfx_vecf carried(const mfx_view *view, mfx_vecf point) {
    if (!view->is_carried) return point;
    mfx_vecf offset = subf(point, view->from);
    mfx_vecf swing = subf(world_vector(view->change, offset), offset);
    return addf(point, addf(swing, view->change.origin));
}

static inline float drawn_zoom(const mfx_run *run, int32_t i) {
    return zoom_of(run->particles, i) * run->view->change.scale;
}

/* Writes the run's sprites, from the start of `out`. */
void mfx_draw_sprites(const mfx_run *, mfx_quads out);
/* These write what goes with the run's kth sprite, at `place` in `out`. */
void mfx_draw_ribbon(const mfx_run *, mfx_quads sprites, int32_t k, mfx_strips out, size_t place);
void mfx_draw_marker(const mfx_run *, mfx_quads sprites, int32_t k, const mfx_marker *,
                     mfx_quads out, size_t place);

#endif
