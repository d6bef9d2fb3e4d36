/* A loaded effect: how each layer's particles are born and move. */
#ifndef MFX_EFFECT_H
#define MFX_EFFECT_H

#include "frame.h"
#include "tables.h"
#include "zones.h"

#define MFX_MOST_LAYERS 256 /* with a hidden one for each, in which its ribbons run out */
#define MFX_MOST_PARTS 64
#define MFX_MOST_LAYER_PARTICLES 2000000

typedef struct mfx_behavior mfx_behavior;

/* The values that are drawn at each birth. */
enum {
    MFX_BIRTH_ANGLE,
    MFX_BIRTH_SPEED,
    MFX_BIRTH_ROTATION,
    MFX_BIRTH_SPIN,
    MFX_BIRTH_LIFETIME,
    MFX_BIRTH_RADIAL_SPEED,
    MFX_BIRTH_RADIUS,
    MFX_RANGES
};

struct mfx_recipe {
    float low[MFX_RANGES], spread[MFX_RANGES];
    uint32_t salts[MFX_RANGES];
    const mfx_zone *zone;
    const double *rates; /* births a second for each counter, of which only `rate` reads its own */
    int32_t rate_count;
};

typedef enum mfx_counter_kind {
    MFX_RATE,
    MFX_BURST,
    MFX_DISTANCE,
    MFX_MAINTAIN,
    MFX_PIXELS
} mfx_counter_kind;

/* An image, cut into cells that each become a particle. */
typedef struct mfx_grid {
    const struct mfx_cell {
        mfx_vecf position;
        float color[4], wait;
    } *cells;
    int32_t count;
    mfx_vecf scale; /* at which the layer's sprite fills a cell */
} mfx_grid;

typedef struct mfx_counter {
    mfx_counter_kind kind;
    uint32_t salt, first_serial;
    double quiet_from; /* the phase after which it makes nothing */
    const mfx_zone *zone;
    union {
        struct {
            int32_t count;
            double time, repeat, interval;
            bool even, once;
        } burst;
        double spacing;
        struct {
            double count, per_second; /* infinite to refill at once */
        } maintain;
        mfx_grid grid;
    };
} mfx_counter;

/* How a ribbon's path is recorded. Without a ribbon, `points` is 0. */
typedef struct mfx_trail_layout {
    int32_t spacing, points;
    int32_t row;       /* the first of the rows: each point's x, each one's y, and each one's age */
    bool stays_behind; /* in local space, the layer does not carry the path */
    int32_t heir;      /* the hidden layer in which ribbons run out, or -1 */
    float seconds;
} mfx_trail_layout;

typedef enum mfx_aim { MFX_FIXED, MFX_OUTWARD, MFX_AT_TARGET, MFX_ALONG_NORMAL } mfx_aim;

typedef struct mfx_layer {
    bool enabled, is_local, keeps_order;
    bool aligns_to_launch, follows_motion;
    bool is_triggered; /* it waits for a trigger, and has a clock of its own */
    bool repeats;      /* then, it goes on after its first cycle */
    mfx_aim aim;
    mfx_vecf fit; /* if the radius follows the sprite: what scale 1 makes it, across and down */
    bool fits_radius;
    int32_t max_particles;
    float inherit_velocity;
    uint32_t burst_salt;
    double first, last; /* the phases between which its counters run */
    double rate_scale;  /* multiplies `rate_curve` */
    mfx_table rate_curve;
    mfx_layer_place place;
    mfx_recipe recipe;
    mfx_counter *counters;
    mfx_behavior **behaviors;
    int32_t counter_count, behavior_count;
    mfx_trail_layout trails;
    uint64_t columns; /* the optional columns that every pool of this layer has */
    int32_t own_rows;
    bool has_activity, has_setup, has_update, has_late_update;
    bool has_sub_emitters, has_reports;
} mfx_layer;

struct mfx_effect {
    double cycle_steps;
    bool loop;
    int32_t cycles_to_repeat; /* after this many, a baked loop's chance starts over. Or 0 */
    const double *markers;    /* the phase of each */
    int32_t marker_count;

    int32_t layer_count;
    mfx_layer *layers;
    int32_t parents_first[MFX_MOST_LAYERS];
};

void mfx_read_effect(mfx_reader *, mfx_effect *);

#endif
