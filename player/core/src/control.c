/* Starting, stopping and pausing a copy, and what triggers do to its layers. */
#include "world.h"

static int32_t layer_count(const mfx_handle *handle) {
    return handle->effect->simulation->layer_count;
}

/* For a layer that is switched off, triggers do nothing. */
static mfx_packed_layer triggers_of(const mfx_handle *handle, int32_t layer) {
    mfx_packed_layer none = {
        .starts_on = MFX_NO_TRIGGER, .stops_on = MFX_NO_TRIGGER, .clears_on = MFX_NO_TRIGGER};
    return handle->effect->simulation->layers[layer].enabled ? handle->effect->layers[layer] : none;
}

static double *status_in(const mfx_handle *handle, int32_t layer) {
    return &copy_of(handle)->pools[layer].counts[MFX_STATUS];
}

void mfx_note_waiting(const mfx_handle *handle) {
    bool is_waiting = false; /* a layer that starts on `stop` keeps nobody waiting */
    for (int32_t k = 0; handle->expects_triggers && k < layer_count(handle); k++)
        is_waiting |=
            triggers_of(handle, k).starts_on >= 0 && *status_in(handle, k) == MFX_UNTOUCHED;
    copy_of(handle)->state.waiting = is_waiting;
}

static void start_layers(mfx_world *world, const mfx_handle *handle, int32_t trigger) {
    mfx_copy *copy = copy_of(handle);
    int32_t starting[MFX_MOST_LAYERS], count = 0;
    for (int32_t k = 0; k < layer_count(handle);
         k++) { /* all are open before any calls for children */
        double *counts = copy->pools[k].counts;
        if (triggers_of(handle, k).starts_on != trigger ||
            (trigger == MFX_STOP && counts[MFX_STATUS] != MFX_UNTOUCHED))
            continue;
        counts[MFX_STATUS] = MFX_RUNNING;
        counts[MFX_PHASE] = counts[MFX_CYCLE] = 0;
        starting[count++] = k;
    }
    /* They start where the game has just moved the copy. */
    if (count && !copy->state.paused) mfx_snap(&copy->state);
    for (int32_t k = 0; k < count; k++)
        note(world, mfx_slot_start_layer(copy->group, handle->slot, starting[k]));
}

mfx_status mfx_copy_trigger(mfx_world *world, mfx_id id, int32_t trigger) {
    mfx_handle *handle = mfx_handle_of(world, id);
    if (!handle || trigger < 0 || trigger >= handle->effect->info.trigger_count)
        return MFX_BAD_ARGUMENT;
    bool has_work = handle->active, emits = false;
    for (int32_t k = 0; k < layer_count(handle); k++)
        has_work |= handle->effect->layers[k].starts_on == trigger;
    if (!has_work || !mfx_ensure_group(world, handle)) return outcome(world);
    for (int32_t k = 0; k < layer_count(handle); k++) {
        mfx_packed_layer layer = triggers_of(handle, k);
        if (layer.clears_on == trigger)
            note(world, mfx_slot_clear(handle->active->group, handle->slot, k));
        if (layer.stops_on == trigger) *status_in(handle, k) = MFX_STOPPED;
        emits |= handle->effect->layers[k].emits_with_copy && *status_in(handle, k) != MFX_STOPPED;
    }
    start_layers(world, handle, trigger);
    /* A loop with nothing left to emit is over, so that the copy can finish. */
    copy_of(handle)->state.emitting &= emits;
    mfx_note_waiting(handle);
    return outcome(world);
}

mfx_status mfx_copy_stop(mfx_world *world, mfx_id id) {
    mfx_handle *handle = mfx_handle_of(world, id);
    if (!handle) return MFX_BAD_ARGUMENT;
    if (!handle->active) return MFX_OK;
    copy_of(handle)->state.emitting = handle->expects_triggers = false;
    for (int32_t k = 0; k < layer_count(handle); k++) {
        mfx_packed_layer layer = triggers_of(handle, k);
        if (layer.clears_on == MFX_STOP || (layer.clears_on >= 0 && layer.is_endless))
            note(world, mfx_slot_clear(handle->active->group, handle->slot, k));
        if (layer.stops_on == MFX_STOP)
            *status_in(handle, k) = MFX_STOPPED;
        else if (layer.starts_on >= 0 && *status_in(handle, k) == MFX_RUNNING)
            *status_in(handle, k) = MFX_OVER;
    }
    start_layers(world, handle, MFX_STOP);
    mfx_note_waiting(handle);
    return outcome(world);
}

mfx_status mfx_copy_emit(mfx_world *world, mfx_id id) {
    mfx_handle *handle = mfx_handle_of(world, id);
    if (!handle) return MFX_BAD_ARGUMENT;
    bool is_first = !handle->revivals, is_new = !handle->active;
    if (!mfx_ensure_group(world, handle)) return outcome(world);
    mfx_copy_state *state = &copy_of(handle)->state;
    if (state->emitting) return MFX_OK;
    if (!is_new) mfx_snap(state); /* it was not emitting on its way here */
    state->emitting = handle->expects_triggers = true;
    state->phase = 0;
    /* Stopped layers emit again, and those that are over wait again. */
    for (int32_t k = 0; k < layer_count(handle); k++)
        if (*status_in(handle, k) != MFX_RUNNING || triggers_of(handle, k).starts_on == MFX_STOP)
            *status_in(handle, k) = MFX_UNTOUCHED;
    mfx_note_waiting(handle);
    return mfx_slot_start(handle->active->group, handle->slot,
                          is_first ? handle->effect->prewarm : 0);
}

mfx_status mfx_copy_restart(mfx_world *world, mfx_id id) {
    mfx_handle *handle = mfx_handle_of(world, id);
    if (!handle) return MFX_BAD_ARGUMENT;
    mfx_leave_group(world, handle);
    handle->revivals = 0;
    memset(handle->fractions, 0, handle->effect->counter_count * sizeof(double));
    return mfx_copy_emit(world, id);
}

void mfx_copy_clear(mfx_world *world, mfx_id id) {
    const mfx_handle *handle = mfx_handle_of(world, id);
    if (handle && handle->active) mfx_slot_clear(handle->active->group, handle->slot, -1);
}

void mfx_copy_set_paused(mfx_world *world, mfx_id id, bool paused) {
    mfx_handle *handle = mfx_handle_of(world, id);
    if (!handle || handle->is_paused == paused) return;
    handle->is_paused = paused;
    if (!handle->active) return;
    mfx_copy_state *state = &copy_of(handle)->state;
    state->paused = paused;
    if (!paused) state->last_steps = 0; /* it was drawn at its last step, and must not go back */
}

bool mfx_copy_is_emitting(const mfx_world *world, mfx_id id) {
    const mfx_handle *handle = mfx_handle_of(world, id);
    if (!handle || !handle->active) return false;
    bool is_emitting = copy_of(handle)->state.emitting;
    for (int32_t k = 0; k < layer_count(handle); k++)
        is_emitting |= triggers_of(handle, k).starts_on != MFX_NO_TRIGGER &&
                       *status_in(handle, k) == MFX_RUNNING;
    return is_emitting;
}

bool mfx_copy_is_finished(const mfx_world *world, mfx_id id) {
    const mfx_handle *handle = mfx_handle_of(world, id);
    return !handle || !handle->active ||
           !(copy_of(handle)->state.waiting || mfx_copy_is_emitting(world, id) ||
             mfx_copy_count(world, id));
}
