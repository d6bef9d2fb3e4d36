/* Turns particles into quads and ribbons, for both engines. */
#ifndef MFX_DRAWING_H
#define MFX_DRAWING_H

#include "beam.h"
#include "buffer.h"
#include "looks.h"

#define MFX_MOST_STRIP_POINTS (MFX_MOST_BEAM_SEGMENTS + 1)
/* In pixels. A shorter one's direction is mostly rounding. */
#define MFX_SHORTEST_SEGMENT 0.01f
/* The numbers that a material reads of each quad or point. engine/drawing/material.py names them.
 */
#define MFX_SHADING 4
#define MFX_PATTERN_SALT 0xCC9E2D51u

typedef enum mfx_flipbook_mode { MFX_LIFE, MFX_AT_RATE, MFX_RANDOM, MFX_ORDERED } mfx_flipbook_mode;

typedef struct mfx_flipbook {
    int32_t frames;
    mfx_flipbook_mode mode;
    float fps;
    bool loop, random_start;
    uint32_t salt;
} mfx_flipbook;

typedef struct mfx_shading {
    bool is_used; /* whether there is a material */
    mfx_table erosion;
} mfx_shading;

/* A layer's ribbons, or its beams. */
typedef struct mfx_strip {
    int32_t each, points; /* strips to a particle, and points to a strip */
    mfx_table width, color;
    float tile, scroll;
    mfx_flipbook flipbook;
    mfx_shading shading;
    bool is_beam;
    mfx_beam beam;
    float branch_length;
    struct {
        int32_t points; /* recorded, so not counting the head */
        int32_t pieces; /* drawn between one of those and the next */
        float steps;    /* how much of the past it covers */
        bool stays_behind;
    } path;
} mfx_strip;

typedef enum mfx_overlay_kind { MFX_BAR, MFX_HEALTH_BAR, MFX_HEADING_LINE } mfx_overlay_kind;

/* A quad that shows a particle's state. A plain bar is also a reach disc or a bar's background. */
typedef struct mfx_overlay {
    mfx_overlay_kind kind;
    mfx_vecf size;
    float below;
    float color[4];
} mfx_overlay;

struct mfx_style {
    mfx_vecf size; /* of the sprite, at scale 1 */
    bool is_local, follows_motion, oldest_on_top;
    float stretch, snap, rotation_steps;
    mfx_vecf off_center; /* from the pivot to the middle, in fractions of the size */
    bool flips[2];       /* by chance, across and down */
    mfx_layer_place place;
    mfx_table glow;
    mfx_flipbook flipbook;
    mfx_shading shading;
    mfx_table thickness;
    mfx_strip strips[2];
    int32_t strip_count;
    mfx_overlay *overlays;
    int32_t overlay_count;
};

void mfx_read_style(mfx_reader *, mfx_style *);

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
    /* For beams. */
    const mfx_copy_state *state;
    mfx_pose pose; /* the layer's, where the game has last moved it */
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
    mfx_word *frame; /* these may be NULL */
    float *glow, *shading;
} mfx_quads;

typedef struct mfx_strips {
    mfx_vecf *center, *side;
    mfx_word *color;
    float *glow, *shading; /* these may be NULL */
} mfx_strips;

/* What a strip follows. */
typedef struct mfx_line {
    int32_t count;
    mfx_vecf point[MFX_MOST_STRIP_POINTS];
    mfx_vecf segment[MFX_MOST_STRIP_POINTS]; /* to the next point, less rounded than the points */
    float progress[MFX_MOST_STRIP_POINTS];   /* from 0 to 1 */
} mfx_line;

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
/* Where the kth sprite's pivot is. */
mfx_vecf mfx_anchor(const mfx_run *, mfx_quads sprites, int32_t k);
/* Particle `i`'s frame `ago` seconds before now. `blend` gets how far it is toward the next. */
int32_t mfx_frame_number(const mfx_flipbook *, const mfx_particles *, int32_t i, float ago,
                         float *blend);
/* The line of one of particle `i`'s strips. A beam's branches are numbered from 1. */
void mfx_trace(const mfx_run *, const mfx_strip *, int32_t i, mfx_vecf head, int32_t number,
               mfx_line *);
/* The point at which a line ends. Any after it are to spare, and lie on it. */
int32_t mfx_tail_of(const mfx_line *);
/* Writes a strip's `center` and `side`. */
void mfx_widen(const mfx_line *, const float *half_width, mfx_strips out);
/* These write what goes with the run's kth sprite, at `place` in `out`. */
void mfx_draw_strip(const mfx_run *, mfx_quads sprites, int32_t k, const mfx_strip *,
                    int32_t number, mfx_strips out, size_t place);
void mfx_draw_overlay(const mfx_run *, mfx_quads sprites, int32_t k, const mfx_overlay *,
                      mfx_quads out, size_t place);

/* All that one source draws. Its quads are its sprites, and then as many for each overlay. */
typedef struct mfx_shapes {
    const mfx_style *style;
    mfx_quads quads;
    mfx_strips strips[2];
    size_t count; /* of particles */
} mfx_shapes;

/* Works them out in `memory`. Says whether there was enough of it. */
bool mfx_draw_shapes(const mfx_host *, const mfx_source *, double lag, mfx_buffer *memory,
                     mfx_buffer *scratch, mfx_shapes *);

#endif
