/* The simulation and the draw list, which Python calls, and on which motefx.h is built.
 *
 * Python validates an effect and compiles it to flat data (engine/native). The player loads that,
 * and does what the Python engine does (engine/simulation), under the same names.
 *
 * Loaded objects never change, so threads may share them. A group belongs to one thread at a time.
 */
#ifndef MFX_ENGINE_H
#define MFX_ENGINE_H

#include "motefx.h"

/* Loading. The data is aligned for a double, and is not copied: keep it until `mfx_unload`.
 * The host must outlive all that is made with it. */

typedef struct mfx_effect mfx_effect; /* how each layer's particles are born and move */
typedef struct mfx_recipe mfx_recipe; /* one layer's birth values and rates */
typedef struct mfx_look mfx_look;     /* a particle's scale and color over its life */
typedef struct mfx_style mfx_style;   /* how one layer's particles become quads and ribbons */
typedef struct mfx_level mfx_level;   /* the solids that a `level` zone stands for */

MFX_API mfx_status mfx_load_effect(const mfx_host *, const void *data, size_t size, mfx_effect **);
MFX_API mfx_status mfx_load_recipe(const mfx_host *, const void *data, size_t size, mfx_recipe **);
MFX_API mfx_status mfx_load_look(const mfx_host *, const void *data, size_t size, mfx_look **);
MFX_API mfx_status mfx_load_style(const mfx_host *, const void *data, size_t size, mfx_style **);
/* For tiles, `cells` has a byte for each, row by row. The host may change them between calls. */
MFX_API mfx_status mfx_load_level(const mfx_host *, const void *data, size_t size,
                                  const unsigned char *cells, mfx_level **);
MFX_API void mfx_unload(void *loaded);

/* Copies */

/* A point is mirrored in x (when `mirror` is -1), scaled, rotated in degrees, then moved. */
typedef struct mfx_pose {
    double x, y, rotation, scale, mirror;
} mfx_pose;

/* All of a playing copy but its particles and counters. engine/particles/state.py explains it. */
typedef struct mfx_copy_state {
    mfx_pose before, pose, start, end;
    double velocity[2];
    double speed, clock, phase, last_steps;
    int64_t cycle, seed;
    float home[2], flip[2], tint[4], target[2];
    bool emitting, held, paused, has_velocity, has_target, waiting, hidden;
} mfx_copy_state;

/* The steps of one update, and how far along its move a copy is after the first and the last. */
typedef struct mfx_steps {
    int64_t count;
    double first, last;
} mfx_steps;

/* What parameters and quality multiply a layer by. engine/particles/factors.py explains them. */
typedef enum mfx_factor {
    MFX_RATE_FACTOR,
    MFX_COUNT_FACTOR,
    MFX_CHILDREN_FACTOR,
    MFX_ZONE_FACTOR,
    MFX_RANGE_FACTORS,
    MFX_SCALE_FACTOR = MFX_RANGE_FACTORS + 7,
    MFX_COLOR_FACTORS,
    MFX_STRENGTH_FACTORS = MFX_COLOR_FACTORS + 4
} mfx_factor;

/* The most markers that a group keeps until they are taken, and the most reports. */
#define MFX_MOST_EVENTS 1000

typedef struct mfx_record {
    int32_t slot;
    int32_t source; /* counts through the effect's markers, and then its `report` behaviors */
    double step;    /* from the start of the update, or 0 if it happened between updates */
    float position[2], velocity[2], normal[2];
} mfx_record;

/* All the playing copies of one effect. Each has a slot: a small number that is reused. */
typedef struct mfx_group mfx_group;

/* NULL if there is no memory. Give each layer its looks before adding a copy. */
MFX_API mfx_group *mfx_group_new(const mfx_host *, const mfx_effect *);
MFX_API mfx_group *mfx_group_clone(const mfx_group *);
MFX_API void mfx_group_free(mfx_group *);
/* Swaps in the same effect, loaded again with other mask images. */
MFX_API void mfx_group_reload(mfx_group *, const mfx_effect *);
/* The list that particles' look numbers refer to. Number 0 is the layer's own. It is not copied. */
MFX_API void mfx_group_set_looks(mfx_group *, int32_t layer, const mfx_look *const *looks);
/* Sets `used[number]` for each look that a particle of the layer has. */
MFX_API void mfx_group_mark_looks(const mfx_group *, int32_t layer, bool *used);
/* NULL means none. */
MFX_API void mfx_group_set_level(mfx_group *, const mfx_level *);
/* Gives the events since the last call, which stay valid until the group is next used. */
MFX_API int32_t mfx_group_take_events(mfx_group *, const mfx_record **, int64_t *dropped);
MFX_API int64_t mfx_group_count(const mfx_group *);
/* Frees the memory that was kept for more particles than are alive. */
MFX_API void mfx_group_trim(mfx_group *);
/* Lives a fraction of one step, which ends where the game last moved each copy. */
MFX_API mfx_status mfx_group_live_part(mfx_group *, double fraction);
/* Writes the slots of the copies that are empty and not emitting, and says how many there are. */
MFX_API int32_t mfx_group_finished(const mfx_group *, int32_t *slots);

/* Steps every copy of these groups that is not paused. Says how many copies are then finished, or
 * -1 if memory ran out. */
MFX_API int32_t mfx_advance(mfx_group *const *groups, int32_t count, const mfx_steps *);

/* The new copy's slot, or -1 if there is no memory. */
MFX_API int32_t mfx_slot_add(mfx_group *, const mfx_copy_state *);
MFX_API void mfx_slot_remove(mfx_group *, int32_t slot);
/* The host may write to it. It stays where it is until the copy is removed. */
MFX_API mfx_copy_state *mfx_slot_state_of(mfx_group *, int32_t slot);
MFX_API int64_t mfx_slot_count(const mfx_group *, int32_t slot);
/* Applies a change of pose that took no time. */
MFX_API mfx_status mfx_slot_catch_up(mfx_group *, int32_t slot);
/* Makes the births at the very start of a cycle, then lives `prewarm` steps on the spot. */
MFX_API mfx_status mfx_slot_start(mfx_group *, int32_t slot, int64_t prewarm);
/* Steps one copy, even if it is paused. */
MFX_API mfx_status mfx_slot_skip(mfx_group *, int32_t slot, int64_t steps);
/* Makes the births at the very start of a layer that a trigger has just started. */
MFX_API mfx_status mfx_slot_start_layer(mfx_group *, int32_t slot, int32_t layer);
/* Removes one layer's particles, whose ribbons may run out, or with -1 all. None reports a death.
 */
MFX_API mfx_status mfx_slot_clear(mfx_group *, int32_t slot, int32_t layer);
/* A sleeping copy is neither stepped nor drawn, and costs nothing. */
MFX_API void mfx_slot_set_asleep(mfx_group *, int32_t slot, bool asleep);
/* A layer's `mfx_factor`s in one copy, with a strength for each behavior. The host may write. */
MFX_API float *mfx_slot_factors(mfx_group *, int32_t slot, int32_t layer);
/* Gives one copy its own birth values for a layer. The recipe is not copied. */
MFX_API void mfx_slot_set_recipe(mfx_group *, int32_t slot, int32_t layer, const mfx_recipe *,
                                 int32_t look);
/* Makes particles now, as if the copy had this pose. A NULL recipe means the copy's own. */
MFX_API mfx_status mfx_slot_burst(mfx_group *, int32_t slot, int32_t layer, int64_t count,
                                  const mfx_pose *, const mfx_recipe *, int32_t look);

/* Particles */

/* Each attribute is a column of 32-bit numbers. engine/particles/storage.py explains them. */
typedef enum mfx_column {
    MFX_X,
    MFX_Y,
    MFX_ROTATION,
    MFX_VX,
    MFX_VY,
    MFX_SPIN,
    MFX_LIFETIME,
    MFX_AGE,
    MFX_PREVIOUS_X,
    MFX_PREVIOUS_Y,
    MFX_ID,
    MFX_SERIAL,
    /* The rest exist only once they are needed. */
    MFX_ENERGY,
    MFX_RADIUS,
    MFX_SCALE_X,
    MFX_SCALE_Y,
    MFX_ALPHA,
    MFX_RED,
    MFX_GREEN,
    MFX_BLUE,
    MFX_SPRITE_FRAME,
    MFX_GLOW,
    MFX_HEALTH,
    MFX_FULL_HEALTH,
    MFX_DEAD,
    MFX_ZOOM,
    MFX_LOOK,
    MFX_DRIFT_X,
    MFX_DRIFT_Y,
    MFX_PREVIOUS_VX,
    MFX_PREVIOUS_VY,
    MFX_COURSE_X,
    MFX_COURSE_Y,
    MFX_ROUNDING_X,
    MFX_ROUNDING_Y,
    MFX_WAIT,
    MFX_BIRTH_TIME, /* the player's alone: it puts different copies' particles in order */
    MFX_COLUMNS
} mfx_column;

/* A layer's counts in one copy: bursts' births, other births that no counter made, its status,
 * phase and cycle under triggers, and then each counter's births and carried fraction. The host may
 * write to them. */
MFX_API double *mfx_slot_counts(mfx_group *, int32_t slot, int32_t layer);
MFX_API int32_t mfx_slot_layer_count(const mfx_group *, int32_t slot, int32_t layer);
/* `table` has a row for each column, then the layer's own rows, and an entry for each particle.
 * The result has a bit for each column that exists. The other columns' rows are left alone. */
MFX_API uint64_t mfx_slot_export(const mfx_group *, int32_t slot, int32_t layer, float *table);
/* The reverse, for an empty layer. The behaviors in the bits of `fresh` are set up, and ribbons
 * start anew unless `has_trails`. */
MFX_API mfx_status mfx_slot_import(mfx_group *, int32_t slot, int32_t layer, const float *table,
                                   int32_t count, uint64_t columns, uint64_t fresh,
                                   bool has_trails);

/* The draw list */

typedef struct mfx_particles {
    float *column[MFX_COLUMNS]; /* NULL for one that does not exist */
    int32_t count;
} mfx_particles;

/* Each particle's recent path, newest first: a row for each point's x, and then for each y. */
typedef struct mfx_trails {
    float *path, *ages;
    int64_t path_stride, ages_stride; /* floats from one row to the next */
} mfx_trails;

/* A layer that the host simulates, with the particles of all its copies in the order to draw. */
typedef struct mfx_host_layer {
    mfx_particles particles;
    mfx_trails trails;
    const int32_t *owner; /* each particle's place in `states` */
    mfx_copy_state *states;
    const mfx_look *const *looks;
    const double *phases; /* by slot, for a layer that a trigger starts. Otherwise NULL */
    const float *factors; /* a row for each, with an entry for each slot. May be NULL */
    int64_t factors_stride;
    bool is_uniform; /* all its copies are shown, and drawn alike, so need not be told apart */
} mfx_host_layer;

/* One layer to draw: a group's, or else the host's. */
typedef struct mfx_source {
    const mfx_style *style;
    const mfx_group *group;
    const mfx_host_layer *hosted;
    int32_t layer;
    bool has_glow; /* whether to write each particle's glow */
} mfx_source;

/* Sets whether each copy is `hidden`, by whether any of it would be drawn within the view. */
MFX_API void mfx_cull(const mfx_source *sources, int32_t count, double lag,
                      const mfx_rectangle *view);
/* Writes what one copy covers as it is drawn, if it has any particles. The sources are one group's.
 */
MFX_API bool mfx_slot_bounds(const mfx_source *sources, int32_t count, int32_t slot, double lag,
                             mfx_rectangle *);
/* Writes each source's particle count, and after them the number of quads and the words to each,
 * which is 6 or 8. Gives the number of 32-bit words that `mfx_draw` needs. */
MFX_API int64_t mfx_measure(const mfx_source *sources, int32_t count, int64_t *counts);
/* Writes the picture `lag` of a step before the last step. With Q quads, `words` gets:
 *
 * - 2Q floats of position, 2Q of size, Q of rotation and Q colors of four bytes. A source of n
 *   particles has n quads for its sprites, and then n for each of its overlays.
 * - With 8 words to a quad, Q frame numbers and Q glows, which are 0 for sources that have none.
 * - Then, source by source: 4n floats of shading if it has a material.
 * - With those, for its m ribbons of k points and then for its beams: 2mk floats of center, 2mk of
 *   side, mk colors, m glows if it has glow, and 4mk floats of shading if they have a material.
 */
MFX_API mfx_status mfx_draw(const mfx_host *, const mfx_source *sources, int32_t count, double lag,
                            float *words);

#endif
