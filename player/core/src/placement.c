/* Where a copy is, and how it is turned, scaled, tinted and sped up. */
#include "world.h"

#define FARTHEST 1e9
#define LARGEST_SCALE 1e4
#define LEAST_SCALE 1e-3
#define FASTEST 100

static bool is_near(double x, double y) { return mfx_abs(x) <= FARTHEST && mfx_abs(y) <= FARTHEST; }

mfx_pose mfx_pose_of(const mfx_handle *handle) {
    return (mfx_pose){handle->x, handle->y, handle->rotation + 180 * handle->flip_y,
                      mfx_max(handle->scale, LEAST_SCALE),
                      handle->flip_x != handle->flip_y ? -1 : 1};
}

/* Copies what takes effect at once, and needs no particle to be moved. */
static void write_settings(const mfx_handle *handle, mfx_copy_state *state) {
    state->speed = handle->speed;
    state->flip[0] = handle->flip_x ? -1 : 1;
    state->flip[1] = handle->flip_y ? -1 : 1;
    memcpy(state->tint, handle->tint, sizeof state->tint);
    state->has_velocity = handle->has_velocity;
    state->velocity[0] = handle->velocity.x;
    state->velocity[1] = handle->velocity.y;
}

mfx_copy_state mfx_first_state(const mfx_handle *handle) {
    mfx_pose pose = mfx_pose_of(handle);
    mfx_copy_state state = {pose,
                            pose,
                            pose,
                            pose,
                            .seed = mfx_digest(handle->seed, handle->revivals),
                            .home = {(float)pose.x, (float)pose.y},
                            .paused = handle->is_paused};
    write_settings(handle, &state);
    return state;
}

void mfx_snap(mfx_copy_state *state) {
    mfx_pose *before = &state->before, pose = state->pose, end = state->end;
    *before = (mfx_pose){before->x + (end.x - pose.x), before->y + (end.y - pose.y),
                         before->rotation + (end.rotation - pose.rotation),
                         before->scale + (end.scale - pose.scale),
                         before->mirror + (end.mirror - pose.mirror)};
    state->pose = state->start = end;
}

/* Has the copy go where it was told over the next update. */
static mfx_status aim(const mfx_handle *handle) {
    if (!handle->active) return MFX_OK;
    mfx_copy_state *state = &copy_of(handle)->state;
    mfx_pose pose = mfx_pose_of(handle);
    /* The short way round, so that going from 359 to 1 sprays nothing backward. */
    pose.rotation -= 360 * mfx_rint((pose.rotation - state->end.rotation) / 360);
    state->end = pose;
    write_settings(handle, state);
    return MFX_OK;
}

mfx_status mfx_copy_move_to(mfx_world *world, mfx_id id, double x, double y, bool teleport) {
    mfx_handle *handle = mfx_handle_of(world, id);
    if (!handle || !is_near(x, y)) return MFX_BAD_ARGUMENT;
    handle->x = x;
    handle->y = y;
    handle->has_velocity = false;
    aim(handle);
    if (!teleport || !handle->active) return MFX_OK;
    mfx_copy_state *state = &copy_of(handle)->state;
    state->before = state->pose = state->start = state->end = mfx_pose_of(handle);
    return mfx_slot_catch_up(handle->active->group, handle->slot);
}

mfx_status mfx_copy_set_velocity(mfx_world *world, mfx_id id, double x, double y) {
    mfx_handle *handle = mfx_handle_of(world, id);
    if (!handle || !is_near(x, y)) return MFX_BAD_ARGUMENT;
    handle->velocity = vec(x, y);
    handle->has_velocity = true;
    return aim(handle);
}

mfx_status mfx_copy_set_rotation(mfx_world *world, mfx_id id, double degrees) {
    mfx_handle *handle = mfx_handle_of(world, id);
    if (!handle || !is_near(degrees, 0)) return MFX_BAD_ARGUMENT;
    handle->rotation = degrees;
    return aim(handle);
}

mfx_status mfx_copy_set_scale(mfx_world *world, mfx_id id, double scale) {
    mfx_handle *handle = mfx_handle_of(world, id);
    if (!handle || !(mfx_abs(scale) <= LARGEST_SCALE)) return MFX_BAD_ARGUMENT;
    handle->scale = scale;
    return aim(handle);
}

mfx_status mfx_copy_set_speed(mfx_world *world, mfx_id id, double speed) {
    mfx_handle *handle = mfx_handle_of(world, id);
    if (!handle || !(speed >= 0 && speed <= FASTEST)) return MFX_BAD_ARGUMENT;
    handle->speed = speed;
    return aim(handle);
}

mfx_status mfx_copy_set_tint(mfx_world *world, mfx_id id, double red, double green, double blue,
                             double alpha) {
    mfx_handle *handle = mfx_handle_of(world, id);
    if (!handle || !is_near(red, green) || !is_near(blue, alpha)) return MFX_BAD_ARGUMENT;
    const double color[4] = {red, green, blue, alpha};
    for (int c = 0; c < 4; c++) handle->tint[c] = (float)clamp(color[c], 0, 1);
    return aim(handle);
}

mfx_status mfx_copy_set_flip(mfx_world *world, mfx_id id, bool x, bool y) {
    mfx_handle *handle = mfx_handle_of(world, id);
    if (!handle) return MFX_BAD_ARGUMENT;
    bool is_changed = x != handle->flip_x || y != handle->flip_y;
    handle->flip_x = x;
    handle->flip_y = y;
    if (!is_changed || !handle->active) return MFX_OK;
    /* It turns over at once, and goes on with the move under way. */
    mfx_copy_state *state = &copy_of(handle)->state;
    mfx_pose pose = mfx_pose_of(handle);
    mfx_pose *poses[4] = {&state->before, &state->pose, &state->start, &state->end};
    for (int k = 0; k < 4; k++)
        *poses[k] = (mfx_pose){poses[k]->x, poses[k]->y, pose.rotation, pose.scale, pose.mirror};
    write_settings(handle, state);
    return mfx_slot_catch_up(handle->active->group, handle->slot);
}

void mfx_give_target(const mfx_handle *handle) {
    if (!handle->active) return;
    mfx_copy_state *state = &copy_of(handle)->state;
    mfx_vec target = handle->target;
    if (!handle->has_target) { /* the effect's own, as seen from where the copy began */
        mfx_pose from = handle->first_pose;
        mfx_vec own = handle->effect->target;
        target = vec(own.x * from.scale * from.mirror, own.y * from.scale);
        target = add(vec(from.x, from.y), turned(target, direction(from.rotation)));
    }
    state->has_target = handle->has_target || handle->effect->has_target;
    state->target[0] = (float)target.x;
    state->target[1] = (float)target.y;
}

mfx_status mfx_copy_set_target(mfx_world *world, mfx_id id, double x, double y) {
    mfx_handle *handle = mfx_handle_of(world, id);
    if (!handle || !is_near(x, y)) return MFX_BAD_ARGUMENT;
    handle->target = vec(x, y);
    handle->has_target = true;
    mfx_give_target(handle);
    return MFX_OK;
}

void mfx_copy_clear_target(mfx_world *world, mfx_id id) {
    mfx_handle *handle = mfx_handle_of(world, id);
    if (!handle) return;
    handle->has_target = false;
    mfx_give_target(handle);
}

/* The pose to make particles with, for them to be at (x, y) and turned as aimed. */
static mfx_pose pose_for_burst(const mfx_copy_state *state, mfx_vec place, bool is_local) {
    mfx_pose aimed = state->end, last = state->pose;
    if (!is_local) return (mfx_pose){place.x, place.y, aimed.rotation, aimed.scale, aimed.mirror};
    /* They will follow the copy from its last pose to the one that it is aimed at. */
    mfx_vec offset = times(sub(place, vec(aimed.x, aimed.y)), last.scale / aimed.scale);
    offset = turned(offset, direction(last.rotation - aimed.rotation));
    return (mfx_pose){last.x + offset.x, last.y + offset.y, last.rotation, last.scale, last.mirror};
}

mfx_status mfx_copy_burst(mfx_world *world, mfx_id id, int32_t count, int32_t emitter, double x,
                          double y) {
    mfx_handle *handle = mfx_handle_of(world, id);
    if (!handle || count < 0 || emitter < -1 || emitter >= handle->effect->info.emitter_count ||
        !is_near(x, y))
        return MFX_BAD_ARGUMENT;
    if (!mfx_ensure_group(world, handle)) return outcome(world);
    const mfx_packed_effect *effect = handle->effect;
    double thinned = mfx_max(mfx_rint(count * world->quality), mfx_min(count, MFX_FEW));
    for (int32_t k = 0; k < effect->info.emitter_count; k++) {
        int32_t place = effect->first_emitter + k;
        const mfx_packed_layer *layer = &effect->layers[place];
        const mfx_pool *pool = &copy_of(handle)->pools[place];
        bool is_held_back = !layer->is_root || !pool->factors[MFX_RATE_FACTOR];
        if (emitter < 0 ? is_held_back : k != emitter) continue;
        mfx_pose pose = pose_for_burst(&pool->copy->state, vec(x, y), pool->layer->is_local);
        int64_t made = layer->is_counted ? count : (int64_t)thinned;
        note(world,
             mfx_slot_burst(handle->active->group, handle->slot, place, made, &pose, NULL, 0));
    }
    return outcome(world);
}
