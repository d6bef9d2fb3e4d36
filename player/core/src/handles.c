/* Copies' ids, and how a copy enters and leaves its group. */
#include "world.h"

#define PLACE_BITS 20
#define MOST_PLACES ((1 << PLACE_BITS) - 1)

mfx_handle *mfx_handle_of(const mfx_world *world, mfx_id id) {
    int32_t place = (id & MOST_PLACES) - 1;
    if (place < 0 || place >= world->place_count) return NULL;
    mfx_handle *handle = places_of(world)[place].handle;
    return handle && handle->id == id ? handle : NULL;
}

/* Makes sure that `first_free` names a place. */
static bool make_free_place(mfx_world *world) {
    if (world->first_free) return true;
    if (world->place_count == MOST_PLACES ||
        !room_in(world, &world->places, world->place_count + 1, sizeof(mfx_place)))
        return false;
    world->first_free = ++world->place_count;
    places_of(world)[world->first_free - 1] = (mfx_place){.last_id = world->first_free};
    return true;
}

static void forget(mfx_world *world, mfx_handle *handle) {
    int32_t number = handle->id & MOST_PLACES;
    /* A place that has run out of ids is left empty, so that an old id never means a new copy. */
    places_of(world)[number - 1] = (mfx_place){NULL, handle->id, world->first_free};
    if (handle->id <= INT32_MAX - (1 << PLACE_BITS)) world->first_free = number;
    mfx_pack_free(handle->pack);
    world->host.release(handle->values);
    world->host.release(handle);
}

bool mfx_set_effect(mfx_world *world, mfx_handle *handle, mfx_pack *pack,
                    const mfx_packed_effect *effect) {
    ptrdiff_t parameters = effect->info.parameter_count;
    size_t size = (4 * parameters + effect->counter_count + 1) * sizeof(double);
    double *values = world->host.allocate(size);
    if (!values) return false;
    memset(values, 0, size);
    for (ptrdiff_t k = 0; k < parameters; k++)
        memcpy(values + 4 * k, effect->info.parameters[k].initial, 4 * sizeof *values);
    handle->pack = mfx_pack_keep(pack);
    handle->effect = effect;
    handle->values = values;
    handle->fractions = values + 4 * parameters;
    return true;
}

mfx_id mfx_copy_new(mfx_world *world, mfx_pack *pack, int32_t index, int64_t seed, int32_t layer) {
    if (!mfx_pack_effect(pack, index) || seed < MFX_ANY_SEED || layer == MFX_ALL_LAYERS) return 0;
    const mfx_packed_effect *effect = &pack->effects[index];
    mfx_history *history = mfx_history_of(world, effect);
    mfx_handle *handle =
        history && make_free_place(world) ? world->host.allocate(sizeof *handle) : NULL;
    outcome(world);
    if (!handle) return 0;
    if (seed == MFX_ANY_SEED)
        seed = ++history->plays == 1 ? effect->seed : mfx_digest(effect->seed, history->plays);
    *handle =
        (mfx_handle){.layer = layer, .seed = seed, .scale = 1, .speed = 1, .tint = {1, 1, 1, 1}};
    if (!mfx_set_effect(world, handle, pack, effect)) {
        world->host.release(handle);
        return 0;
    }
    mfx_place *place = &places_of(world)[world->first_free - 1];
    world->first_free = place->next_free;
    place->handle = handle;
    return handle->id = place->last_id + (1 << PLACE_BITS);
}

mfx_id mfx_world_play(mfx_world *world, mfx_pack *pack, int32_t effect, double x, double y) {
    mfx_id id = mfx_copy_new(world, pack, effect, MFX_ANY_SEED, 0);
    bool is_playing = !mfx_copy_move_to(world, id, x, y, true) && !mfx_copy_emit(world, id);
    if (!is_playing) mfx_copy_end(world, id); /* without its id, nothing could stop a loop */
    mfx_copy_release(world, id);
    return is_playing ? id : 0;
}

void mfx_copy_release(mfx_world *world, mfx_id id) {
    mfx_handle *handle = mfx_handle_of(world, id);
    if (!handle) return;
    handle->is_released = true;
    if (!handle->active) forget(world, handle);
}

const mfx_effect_info *mfx_copy_effect(const mfx_world *world, mfx_id id) {
    const mfx_handle *handle = mfx_handle_of(world, id);
    return handle ? &handle->effect->info : NULL;
}

/* Stores the counters' carried fractions in the handle, or gives them back. */
static void carry_fractions(mfx_handle *handle, bool is_leaving) {
    double *kept = handle->fractions;
    for (int32_t k = 0; k < handle->active->group->layer_count; k++) {
        const mfx_pool *pool = &copy_of(handle)->pools[k];
        for (ptrdiff_t counter = 0; counter < pool->layer->counter_count; counter++, kept++) {
            double *carry = pool->counts + MFX_COUNTER_BIRTHS + 2 * counter + 1;
            *(is_leaving ? kept : carry) = *(is_leaving ? carry : kept);
        }
    }
}

bool mfx_join_group(mfx_world *world, mfx_handle *handle, const mfx_copy_state *state) {
    mfx_active *active = mfx_find_group(world, handle);
    bool has_room =
        active && room_in(world, &active->ids, active->group->slot_count + 1, sizeof(mfx_id));
    int32_t slot = has_room ? mfx_slot_add(active->group, state) : -1;
    world->out_of_memory |= slot < 0;
    if (slot < 0) return false;
    handle->active = active;
    handle->slot = slot;
    ids_of(active)[slot] = handle->id;
    mfx_apply_factors(world, handle);
    mfx_give_target(handle);
    return true;
}

bool mfx_ensure_group(mfx_world *world, mfx_handle *handle) {
    if (handle->active) return true;
    mfx_copy_state state = mfx_first_state(handle);
    handle->first_pose = state.pose;
    handle->expects_triggers = false;
    if (!mfx_join_group(world, handle, &state)) return false;
    handle->revivals++;
    carry_fractions(handle, false);
    return true;
}

void mfx_leave_group(mfx_world *world, mfx_handle *handle) {
    if (!handle->active) return;
    mfx_collect_events(world, handle->active, world->steps);
    mfx_slot_remove(handle->active->group, handle->slot);
    handle->active->idle_since = world->steps;
    handle->active = NULL;
}

void mfx_finish(mfx_world *world, mfx_handle *handle) {
    if (handle->active) carry_fractions(handle, true);
    mfx_leave_group(world, handle);
    if (handle->is_released) forget(world, handle);
}

void mfx_copy_end(mfx_world *world, mfx_id id) {
    mfx_handle *handle = mfx_handle_of(world, id);
    if (handle) mfx_finish(world, handle);
}

int32_t mfx_copy_count(const mfx_world *world, mfx_id id) {
    const mfx_handle *handle = mfx_handle_of(world, id);
    return handle && handle->active ? (int32_t)mfx_slot_count(handle->active->group, handle->slot)
                                    : 0;
}

bool mfx_copy_bounds(mfx_world *world, mfx_id id, mfx_rectangle *bounds) {
    const mfx_handle *handle = mfx_handle_of(world, id);
    return handle && handle->active &&
           mfx_slot_bounds(handle->active->sources, handle->effect->drawn_count, handle->slot,
                           world->lag, bounds);
}

int32_t mfx_copy_positions(mfx_world *world, mfx_id id, int32_t emitter, const float **positions) {
    const mfx_handle *handle = mfx_handle_of(world, id);
    *positions = NULL;
    if (!handle || emitter < 0 || emitter >= handle->effect->info.emitter_count) return -1;
    if (!handle->active) return 0;
    const mfx_particles *p =
        &copy_of(handle)->pools[handle->effect->first_emitter + emitter].storage.particles;
    int32_t count = p->count;
    uint32_t *order = room_in(world, &world->scratch, (size_t)3 * count, sizeof *order);
    if (outcome(world)) return -1;
    uint32_t *keys = order + count, *spare = keys + count;
    for (int32_t i = 0; i < count; i++) order[i] = (uint32_t)i;
    mfx_sort_by(words(p, MFX_SERIAL), order, spare, count);
    for (int32_t i = 0; i < count; i++) keys[i] = ~words(p, MFX_AGE)[i];
    mfx_sort_by(keys, order, spare, count);
    for (ptrdiff_t i = 0; i < count; i++)
        for (int axis = 0; axis < 2; axis++) keys[2 * i + axis] = words(p, MFX_X + axis)[order[i]];
    *positions = (const float *)keys;
    return count;
}
