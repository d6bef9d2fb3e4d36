/* The running state: a group has copies, and a copy has a pool of particles for each layer.
 *
 * The Python engine pools a layer's particles over all copies, since a numpy call costs as much as
 * many particles do. Here each copy stands alone, which gives the same results with less to track.
 */
#ifndef MFX_POOL_H
#define MFX_POOL_H

#include "buffer.h"
#include "effect.h"

#define MFX_MOST_TRAIL_POINTS 32
#define MFX_TICKS_PER_STEP 64

typedef struct mfx_copy mfx_copy;

typedef struct mfx_pool {
    mfx_storage storage;
    const mfx_layer *layer;
    mfx_copy *copy;
    const mfx_recipe *recipe; /* the copy's own birth values, or NULL for the layer's */
    int32_t look;
    /* How many at the end were born in this step. Until they move, the fraction of it that each
     * lives is kept in MFX_PREVIOUS_X. */
    int32_t newborn;
    mfx_pose pose; /* the layer's, in the world */
    mfx_frame frame;
    double *counts;
    float *factors;
} mfx_pool;

/* Places in a pool's `counts`. Each counter has two more: its births and its carried fraction. */
enum { MFX_BURST_BIRTHS, MFX_OTHER_BIRTHS, MFX_STATUS, MFX_PHASE, MFX_CYCLE, MFX_COUNTER_BIRTHS };
/* What triggers have done to a layer. One whose cycle is over still takes children. */
enum { MFX_UNTOUCHED, MFX_RUNNING, MFX_OVER, MFX_STOPPED };

struct mfx_copy {
    mfx_copy_state state;
    mfx_group *group;
    int32_t slot;
    bool is_asleep;
    double steps; /* how many steps' worth of time it lives in the present step */
    bool moving;
    uint32_t time; /* in ticks of the world's time that it has lived through. It wraps around */
    mfx_pool pools[];
};

/* A parent's call for children. */
typedef struct mfx_call {
    uint32_t request; /* events of one request compete for room, and requests are served in turn */
    uint32_t key;
    int32_t count, wave;
    double remaining; /* the fraction of the step still to come */
    bool even, has_position, has_tint, has_scale;
    mfx_vecf position, velocity, scale;
    mfx_vecf normal; /* of the surface, if it was a collision. Otherwise zero */
    float tint[3];
} mfx_call;

/* What a layer has that all copies share. Copies step one after another, so one inbox serves. */
typedef struct mfx_shared_layer {
    const mfx_look *const *looks;
    mfx_buffer inbox;
    int32_t waiting;
} mfx_shared_layer;

typedef struct mfx_event_log {
    mfx_buffer list;
    int32_t counts[2]; /* reports, and markers */
    int64_t dropped;
    int64_t step; /* which of the update's steps is under way, from 1. Otherwise 0 */
    bool is_muted;
} mfx_event_log;

struct mfx_group {
    const mfx_host *host;
    const mfx_effect *effect;
    int32_t layer_count; /* kept here, so that a group can be freed after its effect */
    mfx_buffer slots;    /* each holds a copy, or NULL */
    int32_t slot_count, lowest_free;
    mfx_buffer awake; /* the copies that are, in the order of their slots */
    int32_t awake_count;
    const mfx_level *level;
    mfx_event_log events;
    mfx_buffer times, doomed, scratch;
    uint32_t hook_calls; /* in the present step, to number requests for children */
    bool out_of_memory;
    mfx_shared_layer layers[];
};

static inline mfx_copy *copy_at(const mfx_group *group, int32_t slot) {
    return ((mfx_copy **)group->slots.data)[slot];
}

static inline mfx_copy *awake_at(const mfx_group *group, int32_t place) {
    return ((mfx_copy **)group->awake.data)[place];
}

/* Many small pools are mostly a wait for memory, so the next copies' are asked for early: the
 * pool itself two places ahead, and what it points to one place ahead. */
static inline void prefetch_after(const mfx_group *group, int32_t place, int32_t layer) {
    if (place + 2 >= group->awake_count) return;
    const char *pool = (const char *)&awake_at(group, place + 2)->pools[layer];
    for (size_t byte = 0; byte < sizeof(mfx_pool); byte += 64) __builtin_prefetch(pool + byte);
    const mfx_copy *next = awake_at(group, place + 1);
    const mfx_storage *storage = &next->pools[layer].storage;
    __builtin_prefetch(&next->state.last_steps);
    __builtin_prefetch(next->pools[layer].factors + MFX_COLOR_FACTORS);
    size_t floats = storage->particles.count ? (size_t)storage->rows * storage->capacity : 0;
    for (size_t at = 0; floats <= 1024 && at < floats; at += 16)
        __builtin_prefetch(storage->block + at);
}

/* Steps since the layer's cycle began. */
static inline double phase_of(const mfx_pool *pool) {
    return pool->layer->is_triggered ? pool->counts[MFX_PHASE] : pool->copy->state.phase;
}

/* Whether triggers allow births in the layer. */
static inline bool is_open(const mfx_pool *pool) {
    double status = pool->counts[MFX_STATUS];
    return status != MFX_STOPPED && (status != MFX_UNTOUCHED || !pool->layer->is_triggered);
}

static inline mfx_shared_layer *shared_layer(const mfx_pool *pool) {
    return &pool->copy->group->layers[pool - pool->copy->pools];
}

static inline const mfx_look *look_of(const mfx_pool *pool, int32_t i) {
    const mfx_word *numbers = words(&pool->storage.particles, MFX_LOOK);
    return shared_layer(pool)->looks[numbers ? numbers[i] : 0];
}

static inline const mfx_recipe *recipe_of(const mfx_pool *pool) {
    return pool->recipe ? pool->recipe : &pool->layer->recipe;
}

/* These two note a lack of memory in the group, so that callers need only leave out their work. */
static inline void *reserve(mfx_group *group, mfx_buffer *buffer, size_t size) {
    void *data = mfx_reserve(group->host, buffer, size);
    group->out_of_memory |= !data;
    return data;
}

static inline bool ensure(mfx_pool *pool, uint64_t columns, int32_t more) {
    mfx_group *group = pool->copy->group;
    bool done = mfx_storage_ensure(group->host, &pool->storage, columns, more);
    group->out_of_memory |= !done;
    return done;
}

/* Says whether memory has run out since the last time that it was asked. */
static inline mfx_status status_of(mfx_group *group) {
    bool failed = group->out_of_memory;
    group->out_of_memory = false;
    return failed ? MFX_OUT_OF_MEMORY : MFX_OK;
}

/* A lifetime in float seconds is not quite a whole number of steps when it should be. */
static inline bool is_over(float age, float lifetime) {
    return age >= lifetime * (float)(MFX_STEPS_PER_SECOND * (1 - 1e-6));
}

/* Notes when particle `i` was born, but never as before the particle ahead of it. */
static inline void date_birth(const mfx_pool *pool, int32_t i, double steps_ago) {
    mfx_word *born = words(&pool->storage.particles, MFX_BIRTH_TIME);
    uint32_t now = pool->copy->time, ago = low_bits(steps_ago * MFX_TICKS_PER_STEP + 0.5);
    born[i] = i && now - born[i - 1] < ago ? born[i - 1] : now - ago;
}

/* emission.c: asks the counters about the part of a step from the phase `start` on. */
void mfx_emit(mfx_pool *, double start);

/* births.c */

/* An order for particles, from a counter, a parent or a burst. */
typedef struct mfx_request {
    int64_t count;
    uint32_t key;     /* the kth particle takes all its chance from key + k */
    double remaining; /* the fraction of the step still to come when the first is born */
    double gap;       /* the fraction of the step between one wave and the next */
    int32_t wave;     /* how many are born at each instant */
    bool even;
    int64_t serial; /* the first one's place in line, or -1 if no counter made it */
    const mfx_zone *zone;
    const mfx_grid *grid; /* in place of a zone */
    const mfx_recipe *recipe;
    int32_t look;
    const mfx_pose *pose;
    const mfx_call *parent;
} mfx_request;

/* How many particles will outlive the step under way. */
int32_t mfx_survivors(const mfx_pool *);
/* Makes as many of the requested particles as there is room for. */
void mfx_accept(mfx_pool *, const mfx_request *);
void mfx_accept_inbox(mfx_pool *);
/* After births between steps: all will live the whole of the next. */
void mfx_settle(mfx_pool *);

/* stepping.c */

void mfx_advance_pool(mfx_pool *);
/* Sets a radius from the sprite's present size. */
void mfx_fit_radius(const mfx_pool *, int32_t i);
/* Notes where a newborn is heading. `looks_ahead` is for one that will not move in this step. */
void mfx_start_course(mfx_pool *, int32_t i, bool looks_ahead);

/* local_space.c */

/* The layer's pose when `remaining` of the present step is still to come. */
mfx_pose mfx_pose_at(const mfx_pool *, double remaining);
/* Catches up with the copy's pose, taking particles along in local space. A move that is made
 * `at_once`, as a teleport is, leaves no ribbon behind. */
void mfx_follow(mfx_pool *, bool at_once);
/* Turns, scales and mirrors a particle's motion and its sprite. */
void mfx_turn(mfx_pool *, int32_t i, mfx_frame);

/* trails.c */

mfx_trails mfx_trails_of(const mfx_pool *);
void mfx_start_trail(mfx_pool *, int32_t i);
void mfx_extend_trails(mfx_pool *, int32_t start, int32_t count);

/* run_out.c: keeps the ribbons of the particles at these indexes, with the color and width that
 * each died with. NULL is for the first `count`, between steps. With no room for all, it keeps
 * none. */
void mfx_run_out(const mfx_pool *, const int32_t *dying, int32_t count);

#endif
