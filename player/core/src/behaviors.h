/* What every behavior offers, and what behaviors do to particles. */
#ifndef MFX_BEHAVIORS_H
#define MFX_BEHAVIORS_H

#include "pool.h"

/* Seconds. A particle that lives less of a step than this has not shown where it is going. */
#define MFX_INSTANT 1e-4

/* A particle that is new, or was alive when the behavior was added. */
typedef struct mfx_birth {
    mfx_pool *pool;
    int32_t i;
    mfx_frame frame;
    double remaining;
    bool is_newborn;
} mfx_birth;

/* Some particles in a step. Its arrays have an entry for each, from the one at `start` on. */
typedef struct mfx_block {
    mfx_pool *pool;
    const mfx_particles *particles;
    int32_t start, count;
    const float *dt;
    const float *zoom, *handedness; /* for `update` only */
    float strength;                 /* likewise: what bindings multiply the running behavior's by */
    /* The fraction of the step that is left when each dies. NULL if nothing needs to know. */
    float *remaining;
} mfx_block;

typedef struct mfx_behavior_type {
    size_t size;      /* of its settings, which begin with an mfx_behavior */
    int32_t rows;     /* of data that it keeps for each particle */
    bool keeps_place; /* its first two rows are a position, which local space carries */
    uint64_t columns; /* the optional columns that it needs */
    void (*read)(mfx_reader *, mfx_behavior *);
    void (*activity)(const mfx_behavior *, mfx_pool *);
    void (*setup)(const mfx_behavior *, const mfx_birth *);
    void (*update)(const mfx_behavior *, const mfx_block *);      /* at most MFX_BLOCK at once */
    void (*late_update)(const mfx_behavior *, const mfx_block *); /* the whole pool */
} mfx_behavior_type;

struct mfx_behavior {
    const mfx_behavior_type *type;
    int32_t index;     /* in its layer */
    int32_t row, rows; /* the first of its own, and how many */
    uint64_t columns;
    int32_t other_layer; /* the one that it spawns into, hunts or flees, or -1 */
};

extern const mfx_behavior_type mfx_gravity, mfx_drag, mfx_wind, mfx_attractor, mfx_vortex,
    mfx_acceleration, mfx_noise, mfx_orbit, mfx_speed_over_life, mfx_speed_limit, mfx_jitter,
    mfx_rotation_over_life, mfx_steer, mfx_drift, mfx_wave, mfx_at_birth, mfx_collide_wall,
    mfx_confine, mfx_kill, mfx_bounds, mfx_sub_emitter, mfx_health, mfx_hunt, mfx_flee, mfx_seek,
    mfx_report, mfx_along_beam, mfx_thrust, mfx_spiral;

/* While an effect is loading: the index of the layer that a behavior names, or -1. */
int32_t mfx_read_layer_index(mfx_reader *);

/* The place of a `report` among its effect's events, or -1 for another kind of behavior. */
int32_t mfx_event_source_of(const mfx_behavior *);

static inline float *column_in(const mfx_block *block, mfx_column column) {
    return block->particles->column[column] + block->start;
}

/* One of a behavior's own rows, for the whole pool. */
static inline float *data_of(const mfx_behavior *behavior, const mfx_pool *pool, int32_t row) {
    return own_row(&pool->storage, behavior->row + row);
}

static inline void values_now(const mfx_table *table, const mfx_block *block, float *out) {
    mfx_values(table, block->particles, block->start, block->count, NULL, out);
}

static inline void values_midway(const mfx_table *table, const mfx_block *block, float *out) {
    mfx_values(table, block->particles, block->start, block->count, block->dt, out);
}

/* A vector for each particle of a block. */
typedef struct mfx_vectors {
    float x[MFX_BLOCK], y[MFX_BLOCK];
} mfx_vectors;

static inline void set_vector(mfx_vectors *vectors, int32_t k, mfx_vecf value) {
    vectors->x[k] = value.x;
    vectors->y[k] = value.y;
}

/* Changes velocity as a force that lasted `dt` would, with the distance that it adds. With a zone,
 * only for particles inside it. `factor` multiplies the change. */
void mfx_push(const mfx_block *, const mfx_zone *, mfx_vectors *change, float factor);
/* Moves particles without changing their velocity. Sprites still align to the move. */
void mfx_displace(const mfx_block *, const mfx_vectors *offset);

/* A particle as it was at some instant of the step just made. */
typedef struct mfx_moment {
    mfx_vecf position, velocity;
    float age;
    double remaining;
    mfx_vecf normal,
        arrival; /* of an impact: the way out of the surface, and the velocity before */
} mfx_moment;

typedef enum mfx_occasion {
    MFX_ON_BIRTH,
    MFX_ON_DEATH,
    MFX_ON_COLLISION,
    MFX_ON_TRAVEL
} mfx_occasion;

/* These take `k`, the particle's place in the block. The first only sets the clocks back. */
mfx_moment mfx_moment_ago(const mfx_block *, int32_t k, double ago);
mfx_moment mfx_earlier(const mfx_block *, int32_t k, double ago);
/* Ends a particle at the place and instant that was `share` of the way along this step's path. */
void mfx_end_on_the_way(const mfx_block *, int32_t k, double share);

/* spawning.c: tell a layer's sub-emitters, and the game, of what befell particle `i`. */
void mfx_report_impact(mfx_pool *, int32_t i, mfx_moment);
void mfx_report_death(mfx_pool *, int32_t i, double remaining);

/* directed.c: whether no wall stops particle `i`, since it is held or seeks through walls. */
bool mfx_passes_walls(const mfx_pool *, int32_t i);
/* These record events. `start` is the phase from which the copy's clock has just run. */
void mfx_report_event(const mfx_pool *, mfx_occasion, const mfx_moment *);
void mfx_report_markers(const mfx_copy *, double start);

static inline mfx_moment moment_now(const mfx_pool *pool, int32_t i, double remaining) {
    const mfx_particles *p = &pool->storage.particles;
    return (mfx_moment){pair(p, MFX_X, i), pair(p, MFX_VX, i), p->column[MFX_AGE][i],
                        .remaining = remaining};
}

#endif
