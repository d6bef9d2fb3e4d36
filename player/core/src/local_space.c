/* Particles are stored in the world's coordinates; in local space, the layer carries them. */
#include "behaviors.h"

mfx_pose mfx_pose_at(const mfx_pool *pool, double remaining) {
    const mfx_copy_state *state = &pool->copy->state;
    return mfx_within(&pool->layer->place, mfx_pose_between(state->pose, state->before, remaining),
                      phase_of(pool) - remaining * pool->copy->steps);
}

void mfx_turn(mfx_pool *pool, int32_t i, mfx_frame frame) {
    const mfx_particles *p = &pool->storage.particles;
    set_pair(p, MFX_VX, i, world_vector(frame, pair(p, MFX_VX, i)));
    if (p->column[MFX_COURSE_X])
        set_pair(p, MFX_COURSE_X, i, world_vector(frame, pair(p, MFX_COURSE_X, i)));
    p->column[MFX_ROTATION][i] *= frame.mirror;
    /* Sprites that point along their motion turn with that. */
    if (!pool->layer->follows_motion) p->column[MFX_ROTATION][i] += frame.rotation;
    p->column[MFX_SPIN][i] *= frame.mirror;
    p->column[MFX_ZOOM][i] *= frame.scale * frame.mirror;
}

/* A change of pose, and where it has taken a block of particles. */
typedef struct carriage {
    mfx_vec across, down; /* what becomes of the two unit vectors */
    mfx_vecf from[MFX_BLOCK], to[MFX_BLOCK];
} carriage;

static mfx_vec transformed(const carriage *move, mfx_vec offset) {
    return along(times(move->across, offset.x), move->down, offset.y);
}

/* Moves a place of each particle so that it keeps its bearing from the particle. */
static void carry_places(const carriage *move, int32_t count, float *restrict x,
                         float *restrict y) {
    for (int32_t i = 0; i < count; i++) {
        mfx_vec offset = sub(vec(x[i], y[i]), wide(move->from[i]));
        mfx_vec place = add(wide(move->to[i]), transformed(move, offset));
        x[i] = (float)place.x;
        y[i] = (float)place.y;
    }
}

static void carry_block(mfx_pool *pool, int32_t start, int32_t count, mfx_vec origin,
                        mfx_pose change, bool at_once) {
    const mfx_storage *storage = &pool->storage;
    const mfx_particles *p = &storage->particles;
    mfx_vec way = times(change.rotation ? direction(change.rotation) : vec(1, 0), change.scale);
    carriage move;
    move.across = times(way, change.mirror);
    move.down = clockwise(way);
    for (int32_t k = 0, i = start; k < count; k++, i++) {
        /* What rounding to a float cut off last time is put back, so that it cannot add up. */
        move.from[k] = pair(p, MFX_X, i);
        mfx_vec exact = add(wide(move.from[k]), wide(pair(p, MFX_ROUNDING_X, i)));
        mfx_vec offset = sub(exact, origin);
        exact = add(exact, add(sub(transformed(&move, offset), offset), vec(change.x, change.y)));
        move.to[k] = narrow(exact);
        set_pair(p, MFX_X, i, move.to[k]);
        set_pair(p, MFX_ROUNDING_X, i, narrow(sub(exact, wide(move.to[k]))));
    }

    int32_t older = block_length(start, p->count - pool->newborn); /* newborns have no past */
    carry_places(&move, older, p->column[MFX_PREVIOUS_X] + start,
                 p->column[MFX_PREVIOUS_Y] + start);
    const mfx_layer *layer = pool->layer;
    for (int32_t k = 0; k < layer->behavior_count; k++) {
        const mfx_behavior *behavior = layer->behaviors[k];
        if (behavior->type->keeps_place)
            carry_places(&move, count, own_row(storage, behavior->row) + start,
                         own_row(storage, behavior->row + 1) + start);
    }
    mfx_trail_layout trails = layer->trails;
    if (trails.stays_behind && !at_once) return;
    for (int32_t row = trails.row; row < trails.row + trails.points; row++)
        carry_places(&move, count, own_row(storage, row) + start,
                     own_row(storage, row + trails.points) + start);
}

static void carry(mfx_pool *pool, mfx_pose from, mfx_pose to, bool at_once) {
    mfx_pose change = mfx_change_between(from, to);
    mfx_frame turn = mfx_frame_of(change);
    if (!turn.is_upright && !ensure(pool, MFX_BIT(MFX_ZOOM), 0)) return;
    int32_t count = pool->storage.particles.count;
    for (int32_t start = 0; start < count; start += MFX_BLOCK)
        carry_block(pool, start, block_length(start, count), vec(from.x, from.y), change, at_once);
    for (int32_t i = 0; !turn.is_upright && i < count; i++) mfx_turn(pool, i, turn);
}

void mfx_follow(mfx_pool *pool, bool at_once) {
    const mfx_copy_state *state = &pool->copy->state;
    mfx_pose from = pool->pose, to = mfx_within(&pool->layer->place, state->pose, phase_of(pool));
    if (same_pose(from, to)) return;
    pool->pose = to;
    pool->frame = mfx_frame_of(to);
    if (pool->layer->is_local && pool->storage.particles.count) carry(pool, from, to, at_once);
}
