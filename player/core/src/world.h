/* The world that other engines play in. It does what Python's engine/control does. */
#ifndef MFX_WORLD_H
#define MFX_WORLD_H

#include "pack.h"

/* Quality never thins a layer or a burst to fewer particles than this. */
#define MFX_FEW 4

/* The copies of one effect on one layer. */
typedef struct mfx_active {
    struct mfx_active *next; /* in the order of drawing */
    mfx_pack *pack;
    const mfx_packed_effect *effect;
    int32_t layer, rank;
    mfx_group *group;
    mfx_source *sources; /* one for each of the effect's drawn layers */
    mfx_buffer ids;      /* by slot */
    int64_t idle_since;  /* the world's step when a copy last left */
    bool is_culled;
    bool is_listed; /* the last draw list may point into its pack */
} mfx_active;

/* What a game has told one copy. It outlives the copy's place in a group. */
typedef struct mfx_handle {
    mfx_id id;
    mfx_pack *pack;
    const mfx_packed_effect *effect;
    mfx_active *active; /* NULL before it starts, and once it has finished */
    int32_t slot, layer;
    uint64_t seed;
    uint32_t revivals;
    double x, y, rotation, scale, speed;
    mfx_vec velocity, target;
    mfx_pose first_pose; /* with which it last entered a group */
    float tint[4];
    bool flip_x, flip_y, has_velocity, has_target;
    bool is_paused, is_released, expects_triggers;
    double *values;    /* four for each parameter */
    double *fractions; /* the part of a birth that each counter carried when it last finished */
} mfx_handle;

/* A place for a handle. An id is its place and how often that has been used. */
typedef struct mfx_place {
    mfx_handle *handle;
    mfx_id last_id;
    int32_t next_free; /* from 1, or 0 for none */
} mfx_place;

/* What is kept about each name that has been played. */
typedef struct mfx_history {
    uint32_t name; /* a hash of it, and of the effect's seed */
    uint32_t plays;
} mfx_history;

typedef struct mfx_mesh {
    mfx_buffer vertices, shading, indices, commands;
    mfx_buffer shapes, scratch;
    int32_t quad_count, command_count, indexed;
} mfx_mesh;

struct mfx_world {
    mfx_host host;
    int64_t steps;
    double remainder, lag;
    double quality;
    mfx_solids *level;
    mfx_active *groups;
    mfx_buffer places, histories, scratch;
    int32_t place_count, first_free, history_count;
    mfx_buffer waiting, latest; /* events */
    int32_t waiting_count, latest_count;
    mfx_mesh mesh;
    bool out_of_memory;
};

static inline mfx_place *places_of(const mfx_world *world) { return world->places.data; }
static inline mfx_id *ids_of(const mfx_active *active) { return active->ids.data; }

static inline mfx_copy *copy_of(const mfx_handle *handle) {
    return copy_at(handle->active->group, handle->slot);
}

/* These note a lack of memory, which the public function then reports through `outcome`. */
static inline void *room_in(mfx_world *world, mfx_buffer *buffer, size_t count, size_t each) {
    void *data =
        count < SIZE_MAX / 2 / each ? mfx_reserve(&world->host, buffer, count * each) : NULL;
    world->out_of_memory |= !data;
    return data;
}

static inline void note(mfx_world *world, mfx_status status) {
    world->out_of_memory |= status != MFX_OK;
}

static inline mfx_status outcome(mfx_world *world) {
    bool failed = world->out_of_memory;
    world->out_of_memory = false;
    return failed ? MFX_OUT_OF_MEMORY : MFX_OK;
}

/* seeds.c */
uint32_t mfx_digest(uint64_t seed, uint32_t number);

/* world.c */

/* The group for a handle's effect and layer, which is made if there is none. */
mfx_active *mfx_find_group(mfx_world *, const mfx_handle *);
mfx_history *mfx_history_of(mfx_world *, const mfx_packed_effect *);

/* events.c */

/* Takes a group's events, from an update that began at this step. */
void mfx_collect_events(mfx_world *, mfx_active *, int64_t first_step);
/* Makes those that are waiting the latest. */
void mfx_publish_events(mfx_world *);
void mfx_report_finished(mfx_world *, const mfx_handle *);

/* handles.c */

/* NULL for an unknown id. */
mfx_handle *mfx_handle_of(const mfx_world *, mfx_id);
/* Has the handle play an effect, with that effect's own values. Its old ones are the caller's. */
bool mfx_set_effect(mfx_world *, mfx_handle *, mfx_pack *, const mfx_packed_effect *);
/* Gives it a slot with this state in its effect's group. */
bool mfx_join_group(mfx_world *, mfx_handle *, const mfx_copy_state *);
/* The same with a new state, unless it has a slot. */
bool mfx_ensure_group(mfx_world *, mfx_handle *);
void mfx_leave_group(mfx_world *, mfx_handle *);
/* Takes it out of its group for good or, if it has not been released, until it is revived. */
void mfx_finish(mfx_world *, mfx_handle *);

/* placement.c */

mfx_pose mfx_pose_of(const mfx_handle *);
mfx_copy_state mfx_first_state(const mfx_handle *);
/* Puts the copy where it is aimed, as if it had come at the speed that it had. */
void mfx_snap(mfx_copy_state *);
void mfx_give_target(const mfx_handle *);

/* parameters.c: tells the group what parameters and quality make of each layer. */
void mfx_apply_factors(const mfx_world *, const mfx_handle *);

/* control.c */
void mfx_note_waiting(const mfx_handle *);

/* mesh.c */
void mfx_discard_mesh(mfx_world *);

#endif
