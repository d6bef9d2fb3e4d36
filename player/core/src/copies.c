/* Time for one copy: its moves, its cycles, and the order of a step. */
#include "behaviors.h"

/* A phase before the cycle's first instant, so that births at that instant are counted. */
#define BEFORE_START (-1.0)

static mfx_pool *pool_in_order(mfx_copy *copy, int32_t k) {
    return &copy->pools[copy->group->effect->parents_first[k]];
}

static int32_t layer_count(const mfx_copy *copy) { return copy->group->layer_count; }

static void note_moving(mfx_copy *copy) {
    const mfx_copy_state *state = &copy->state;
    copy->moving = !same_pose(state->before, state->end) || !same_pose(state->pose, state->end) ||
                   !same_pose(state->start, state->end);
}

static void catch_up(mfx_copy *copy) {
    for (int32_t k = 0; k < layer_count(copy); k++) mfx_follow(&copy->pools[k], true);
}

/* Moves the copy this far along the way that the game moved it since the last update. */
static void glide(mfx_copy *copy, double progress) {
    mfx_copy_state *state = &copy->state;
    note_moving(copy);
    if (!copy->moving) return;
    state->before = state->pose;
    state->pose = mfx_pose_between(state->end, state->start, 1 - progress);
    note_moving(copy);
}

static void run_activities(mfx_pool *pool) {
    for (int32_t k = 0; k < pool->layer->behavior_count; k++) {
        const mfx_behavior *behavior = pool->layer->behaviors[k];
        if (behavior->type->activity) behavior->type->activity(behavior, pool);
    }
}

static void follow_if_needed(mfx_pool *pool) {
    if (pool->copy->moving || pool->layer->place.tween_count) mfx_follow(pool, false);
}

/* Emits in the layers that go by the copy's own clock, from the phase `start` to the present one.
 */
static void emit(mfx_copy *copy, double start) {
    for (int32_t k = 0; k < layer_count(copy); k++) {
        mfx_pool *pool = pool_in_order(copy, k);
        if (pool->layer->is_triggered) continue;
        follow_if_needed(pool);
        mfx_emit(pool, start);
    }
    if (copy->group->effect->marker_count) mfx_report_markers(copy, start);
}

/* The phase after which the layer's counters make nothing more in a cycle. */
static double quiet_from(const mfx_layer *layer) {
    double latest = -MFX_INFINITY;
    for (int32_t k = 0; k < layer->counter_count; k++)
        latest = mfx_max(layer->counters[k].quiet_from, latest);
    return mfx_min(latest, layer->last + MFX_SLACK);
}

/* One step of a layer that a trigger starts. */
static void run_own_clock(mfx_pool *pool) {
    double *counts = pool->counts, start = counts[MFX_PHASE];
    double cycle_steps = pool->copy->group->effect->cycle_steps;
    if (counts[MFX_STATUS] != MFX_UNTOUCHED) counts[MFX_PHASE] += pool->copy->steps;
    while (counts[MFX_STATUS] == MFX_RUNNING) {
        follow_if_needed(pool);
        mfx_emit(pool, start);
        bool has_ended = counts[MFX_PHASE] >= cycle_steps - MFX_SLACK;
        if (!pool->layer->repeats && (has_ended || counts[MFX_PHASE] > quiet_from(pool->layer)))
            counts[MFX_STATUS] = MFX_OVER;
        if (!has_ended || !pool->layer->repeats) return;
        counts[MFX_PHASE] = mfx_max(counts[MFX_PHASE] - cycle_steps, 0);
        counts[MFX_CYCLE]++;
        start = BEFORE_START;
    }
}

/* Advances the phase by the step, and emits once for each cycle that it touches. */
static void run_cycles(mfx_copy *copy) {
    const mfx_effect *effect = copy->group->effect;
    mfx_copy_state *state = &copy->state;
    double start = state->phase;
    state->phase += copy->steps;
    while (state->emitting || state->held) {
        emit(copy, start);
        if (!(state->phase >= effect->cycle_steps - MFX_SLACK)) return;
        if (!effect->loop) state->emitting = false;
        if (!state->emitting && !state->held) return;
        state->phase = mfx_max(state->phase - effect->cycle_steps, 0);
        state->cycle++;
        start = BEFORE_START;
    }
}

/* Lives `fraction` of a step that ends `progress` of the way through the game's update. */
static void step(mfx_copy *copy, double progress, double fraction) {
    mfx_copy_state *state = &copy->state;
    glide(copy, progress);
    copy->steps = state->last_steps = state->speed * fraction;
    copy->time += MFX_TICKS_PER_STEP;
    copy->group->hook_calls = 0;
    state->clock += copy->steps;
    for (int32_t k = 0; k < layer_count(copy); k++)
        if (pool_in_order(copy, k)->layer->has_activity) run_activities(pool_in_order(copy, k));
    run_cycles(copy);
    for (int32_t k = 0; k < layer_count(copy); k++) {
        mfx_pool *pool = pool_in_order(copy, k);
        if (pool->layer->is_triggered) run_own_clock(pool);
        follow_if_needed(pool);
    }
    for (int32_t k = 0; k < layer_count(copy); k++) {
        mfx_pool *pool = pool_in_order(copy, k);
        if (shared_layer(pool)->waiting) mfx_accept_inbox(pool);
        if (pool->storage.particles.count) mfx_advance_pool(pool);
    }
}

static void run_steps(mfx_copy *copy, mfx_steps steps, bool is_update) {
    double each = steps.count > 1 ? (steps.last - steps.first) / (double)(steps.count - 1) : 0;
    for (int64_t left = steps.count - 1; left >= 0 && !copy->group->out_of_memory; left--) {
        copy->group->events.step = is_update ? steps.count - left : 0;
        step(copy, steps.last - each * (double)left, 1);
    }
    copy->group->events.step = 0;
}

/* A paused copy goes at once to where the game has moved it. */
static void move_paused(mfx_copy *copy) {
    mfx_copy_state *state = &copy->state;
    note_moving(copy);
    if (!copy->moving) return;
    state->before = state->pose = state->start = state->end;
    catch_up(copy);
}

int32_t mfx_advance(mfx_group *const *groups, int32_t count, const mfx_steps *steps) {
    int32_t finished = 0;
    bool failed = false;
    for (int32_t k = 0; k < count; k++) {
        mfx_group *group = groups[k];
        for (int32_t place = 0; place < group->awake_count; place++) {
            mfx_copy *copy = awake_at(group, place);
            for (int32_t layer = 0; steps->count && layer < group->layer_count; layer++)
                prefetch_after(group, place, layer);
            if (copy->state.paused)
                move_paused(copy);
            else
                run_steps(copy, *steps, true);
            copy->state.start = copy->state.end;
            failed |= status_of(group) != MFX_OK;
        }
        finished += mfx_group_finished(group, NULL);
    }
    return failed ? -1 : finished;
}

mfx_status mfx_group_live_part(mfx_group *group, double fraction) {
    for (int32_t place = 0; place < group->awake_count; place++) {
        mfx_copy *copy = awake_at(group, place);
        if (!copy->state.paused) step(copy, 1, fraction);
    }
    return status_of(group);
}

mfx_status mfx_slot_skip(mfx_group *group, int32_t slot, int64_t steps) {
    mfx_copy *copy = copy_at(group, slot);
    run_steps(copy, (mfx_steps){steps, 1 / (double)steps, 1}, false);
    copy->state.start = copy->state.end;
    return status_of(group);
}

mfx_status mfx_slot_catch_up(mfx_group *group, int32_t slot) {
    catch_up(copy_at(group, slot));
    return status_of(group);
}

/* Births between steps go between these two. */

static void begin_births(mfx_copy *copy) {
    copy->steps = 0;
    copy->group->hook_calls = 0;
    note_moving(copy);
    for (int32_t k = 0; k < layer_count(copy); k++) mfx_follow(&copy->pools[k], false);
}

static void end_births(mfx_copy *copy) {
    for (int32_t k = 0; k < layer_count(copy); k++) mfx_accept_inbox(pool_in_order(copy, k));
    for (int32_t k = 0; k < layer_count(copy); k++) mfx_settle(&copy->pools[k]);
}

mfx_status mfx_slot_start(mfx_group *group, int32_t slot, int64_t prewarm) {
    mfx_copy *copy = copy_at(group, slot);
    group->events.is_muted = prewarm > 0; /* all of that is in the past */
    begin_births(copy);
    emit(copy, BEFORE_START);
    end_births(copy);
    double speed = copy->state.speed;
    copy->state.speed = 1;
    run_steps(copy, (mfx_steps){prewarm, 0, 0}, false);
    copy->state.speed = speed;
    group->events.is_muted = false;
    return status_of(group);
}

mfx_status mfx_slot_start_layer(mfx_group *group, int32_t slot, int32_t layer) {
    mfx_copy *copy = copy_at(group, slot);
    begin_births(copy);
    mfx_emit(&copy->pools[layer], BEFORE_START);
    end_births(copy);
    return status_of(group);
}

mfx_status mfx_slot_burst(mfx_group *group, int32_t slot, int32_t layer, int64_t count,
                          const mfx_pose *pose, const mfx_recipe *recipe, int32_t look) {
    mfx_copy *copy = copy_at(group, slot);
    mfx_pool *pool = &copy->pools[layer];
    uint32_t number = low_bits(pool->counts[MFX_BURST_BIRTHS]);
    pool->counts[MFX_BURST_BIRTHS] = (uint32_t)(number + count);
    begin_births(copy);
    mfx_accept(pool, &(mfx_request){
                         .count = count,
                         .key = (uint32_t)copy->state.seed + number + pool->layer->burst_salt,
                         .wave = 1,
                         .serial = -1,
                         .recipe = recipe ? recipe : recipe_of(pool),
                         .look = recipe ? look : pool->look,
                         .pose = pose,
                     });
    end_births(copy);
    return status_of(group);
}
