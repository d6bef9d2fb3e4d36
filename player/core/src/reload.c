/* Has playing copies go on as the effects of a pack that was loaded again. */
#include "world.h"

static void carry_values(const mfx_handle *from, const mfx_handle *to) {
    for (ptrdiff_t k = 0; k < from->effect->info.parameter_count; k++) {
        const mfx_parameter *old = &from->effect->info.parameters[k];
        ptrdiff_t place = mfx_find_parameter(&to->effect->info, old->name);
        if (place < 0 || to->effect->info.parameters[place].is_color != old->is_color) continue;
        bool is_set = false; /* one that the game left alone takes the new default */
        for (int c = 0; c < 4; c++) is_set |= from->values[4 * k + c] != old->initial[c];
        if (is_set) memcpy(to->values + 4 * place, from->values + 4 * k, 4 * sizeof(double));
    }
}

/* Behaviors keep their data only if the layer's own rows are still the same. */
static void carry_particles(mfx_world *world, const mfx_handle *from, int32_t old,
                            const mfx_handle *to, int32_t new) {
    const mfx_pool *source = &copy_of(from)->pools[old], *target = &copy_of(to)->pools[new];
    int32_t count = source->storage.particles.count;
    int32_t old_rows = source->layer->own_rows, new_rows = target->layer->own_rows;
    size_t rows = MFX_COLUMNS + (old_rows > new_rows ? old_rows : new_rows);
    float *table = count ? room_in(world, &world->scratch, count, rows * sizeof *table) : NULL;
    if (!table) return;
    uint64_t columns = mfx_slot_export(from->active->group, from->slot, old, table);
    bool is_alike = from->effect->layers[old].row_names == to->effect->layers[new].row_names;
    is_alike &= old_rows == new_rows;
    if (!is_alike) memset(table + (size_t)MFX_COLUMNS * count, 0, sizeof *table * new_rows * count);
    note(world, mfx_slot_import(to->active->group, to->slot, new, table, count, columns,
                                is_alike ? 0 : UINT64_MAX, is_alike));
}

static void carry_layer(mfx_world *world, const mfx_handle *from, int32_t old, const mfx_handle *to,
                        int32_t new) {
    const mfx_pool *source = &copy_of(from)->pools[old], *target = &copy_of(to)->pools[new];
    if (!target->layer->enabled) return;
    int32_t ours = source->layer->counter_count, theirs = target->layer->counter_count;
    size_t counts = MFX_COUNTER_BIRTHS + 2 * (ours < theirs ? ours : theirs);
    memcpy(target->counts, source->counts, counts * sizeof(double));
    if (target->counts[MFX_STATUS] == MFX_STOPPED &&
        to->effect->layers[new].stops_on == MFX_NO_TRIGGER)
        target->counts[MFX_STATUS] = MFX_OVER;
    if (target->layer->repeats && target->counts[MFX_STATUS] == MFX_RUNNING)
        target->counts[MFX_PHASE] =
            mfx_fmod(target->counts[MFX_PHASE], to->effect->simulation->cycle_steps);
    note(world, mfx_slot_catch_up(to->active->group, to->slot));
    carry_particles(world, from, old, to, new);
}

static bool carry_copy(mfx_world *world, const mfx_handle *from, mfx_handle *to) {
    const mfx_effect *old = from->effect->simulation, *new = to->effect->simulation;
    mfx_copy_state state = copy_of(from)->state;
    /* Otherwise the next step would race through every cycle that now fits in the time gone. */
    if (new->loop) state.phase = mfx_fmod(state.phase, new->cycle_steps);
    state.hidden = false;
    if (!mfx_join_group(world, to, &state)) return false;
    for (int32_t k = 0; k < new->layer_count; k++) {
        for (int32_t place = 0; place < old->layer_count; place++) {
            bool is_same =
                mfx_same_text(from->effect->layers[place].name, to->effect->layers[k].name);
            if (!is_same ||
                (place < from->effect->first_emitter) != (k < to->effect->first_emitter))
                continue;
            carry_layer(world, from, place, to, k);
            break;
        }
    }
    mfx_note_waiting(to);
    return true;
}

static void replace(mfx_world *world, mfx_handle *handle, mfx_pack *pack, int32_t index) {
    mfx_handle new = *handle;
    if (!mfx_set_effect(world, &new, pack, &pack->effects[index])) {
        world->out_of_memory = true;
        return;
    }
    carry_values(handle, &new);
    mfx_handle unused = new;
    if (!handle->active || carry_copy(world, handle, &new)) {
        mfx_leave_group(world, handle);
        unused = *handle;
        *handle = new;
    }
    mfx_pack_free(unused.pack);
    world->host.release(unused.values);
}

mfx_status mfx_world_replace(mfx_world *world, const mfx_pack *old_pack, mfx_pack *new_pack) {
    bool are_single = old_pack->effect_count == 1 && new_pack->effect_count == 1;
    for (int32_t k = 0; old_pack != new_pack && k < world->place_count; k++) {
        mfx_handle *handle = places_of(world)[k].handle;
        if (!handle || handle->pack != old_pack) continue;
        int32_t index = are_single ? 0 : mfx_find_effect(new_pack, handle->effect->info.name);
        if (index >= 0) replace(world, handle, new_pack, index);
    }
    return outcome(world);
}
