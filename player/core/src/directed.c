/* Behaviors through which a game and an effect talk: homing on a target, and reporting events. */
#include "behaviors.h"

/* Near the target, sideways speed falls with this power of the distance, so nothing orbits. */
#define CLOSING 3
/* Per second. One that is to stay goes no faster than this times its distance. */
#define BRAKING 6

typedef struct seek {
    mfx_behavior base;
    const mfx_zone *zone;
    mfx_table strength, speed;
    float delay, radius;
    bool kill, through_walls;
} seek;

static void read_seek(mfx_reader *in, mfx_behavior *behavior) {
    seek *self = (seek *)behavior;
    self->zone = mfx_read_zone(in);
    mfx_read_table(in, &self->strength, 1);
    self->delay = mfx_read_float(in);
    self->radius = mfx_read_float(in);
    self->kill = mfx_read_flag(in);
    self->through_walls = mfx_read_flag(in);
    mfx_read_table(in, &self->speed, 1);
    if (self->kill) behavior->columns |= MFX_BIT(MFX_DEAD);
}

static bool is_seeking(const seek *self, const mfx_particles *p, int32_t i) {
    return p->column[MFX_AGE][i] / MFX_STEPS_PER_SECOND >= self->delay && !is_held(p, i) &&
           !read_or(p, MFX_DEAD, i, 0);
}

static void end_arrivals(const seek *self, const mfx_block *block, mfx_vecf target) {
    const mfx_particles *p = block->particles;
    for (int32_t k = 0, i = block->start; k < block->count; k++, i++) {
        mfx_vecf start = subf(pair(p, MFX_PREVIOUS_X, i), target);
        mfx_vecf path = subf(pair(p, MFX_X, i), pair(p, MFX_PREVIOUS_X, i));
        float share = clampf(-dotf(start, path) / mfx_maxf(dotf(path, path), MFX_TINYF), 0, 1);
        if (lengthf(addf(start, timesf(path, share))) <= self->radius * block->zoom[k] &&
            is_seeking(self, p, i))
            mfx_end_on_the_way(block, k, share);
    }
}

static void update_seek(const mfx_behavior *behavior, const mfx_block *block) {
    const seek *self = (const seek *)behavior;
    const mfx_particles *p = block->particles;
    const mfx_copy_state *state = &block->pool->copy->state;
    if (!state->has_target) return;
    mfx_vecf target = vecf(state->target[0], state->target[1]);
    if (self->kill) end_arrivals(self, block, target);
    float strength[MFX_BLOCK], speed[MFX_BLOCK];
    values_now(&self->strength, block, strength);
    values_now(&self->speed, block, speed);
    mfx_vectors change;
    for (int32_t k = 0, i = block->start; k < block->count; k++, i++) {
        mfx_vecf way = subf(target, pair(p, MFX_X, i)), velocity = pair(p, MFX_VX, i);
        float distance = mfx_maxf(lengthf(way), MFX_TINYF), wanted = speed[k] * block->zoom[k];
        if (!self->kill) wanted = mfx_minf(wanted, distance * BRAKING);
        float steady = mfx_maxf(strength[k] * block->strength, 0);
        float closing = CLOSING * lengthf(velocity) / distance * mfx_minf(steady, 1);
        float taken = is_seeking(self, p, i) ? 1 - mfx_expf(-(steady + closing) * block->dt[k]) : 0;
        set_vector(&change, k, timesf(subf(timesf(unitf(way), wanted), velocity), taken));
    }
    mfx_push(block, self->zone, &change, 1);
}

const mfx_behavior_type mfx_seek = {sizeof(seek), .read = read_seek, .update = update_seek};

bool mfx_passes_walls(const mfx_pool *pool, int32_t i) {
    const mfx_particles *p = &pool->storage.particles;
    for (int32_t k = 0; pool->copy->state.has_target && k < pool->layer->behavior_count; k++) {
        const mfx_behavior *behavior = pool->layer->behaviors[k];
        const seek *self = behavior->type == &mfx_seek ? (const seek *)behavior : NULL;
        if (self && self->through_walls && is_seeking(self, p, i)) return true;
    }
    return is_held(p, i);
}

/* Events */

typedef struct report {
    mfx_behavior base;
    mfx_occasion on;
    int32_t source;
    float min_speed;
} report;

static void read_report(mfx_reader *in, mfx_behavior *behavior) {
    report *self = (report *)behavior;
    self->on = (mfx_occasion)mfx_read_count(in, MFX_ON_COLLISION);
    self->source = mfx_read_count(in, INT32_MAX);
    self->min_speed = mfx_read_float(in);
}

const mfx_behavior_type mfx_report = {sizeof(report), .read = read_report};

int32_t mfx_event_source_of(const mfx_behavior *behavior) {
    return behavior->type == &mfx_report ? ((const report *)behavior)->source : -1;
}

/* Keeps the first markers and the first reports of an update, and counts the rest. */
static void record(const mfx_copy *copy, bool is_marker, double remaining, mfx_record event) {
    mfx_group *group = copy->group;
    mfx_event_log *log = &group->events;
    if (log->is_muted) return;
    if (log->counts[is_marker] == MFX_MOST_EVENTS) {
        log->dropped++;
        return;
    }
    size_t place = (size_t)log->counts[0] + log->counts[1];
    mfx_record *list = reserve(group, &log->list, (place + 1) * sizeof *list);
    if (!list) return;
    event.slot = copy->slot;
    event.step = mfx_max((double)log->step - remaining, 0);
    list[place] = event;
    log->counts[is_marker]++;
}

void mfx_report_event(const mfx_pool *pool, mfx_occasion on, const mfx_moment *then) {
    const mfx_layer *layer = pool->layer;
    for (int32_t k = 0; k < layer->behavior_count; k++) {
        const report *self = (const report *)layer->behaviors[k];
        if (layer->behaviors[k]->type != &mfx_report || self->on != on) continue;
        mfx_vecf velocity = on == MFX_ON_COLLISION ? then->arrival : then->velocity;
        if (on == MFX_ON_COLLISION && mfx_maxf(-dotf(velocity, then->normal), 0) < self->min_speed)
            continue;
        record(pool->copy, false, then->remaining,
               (mfx_record){.source = self->source,
                            .position = {then->position.x, then->position.y},
                            .velocity = {velocity.x, velocity.y},
                            .normal = {then->normal.x, then->normal.y}});
    }
}

void mfx_report_markers(const mfx_copy *copy, double start) {
    const mfx_effect *effect = copy->group->effect;
    const mfx_copy_state *state = &copy->state;
    for (int32_t k = 0; k < effect->marker_count; k++) {
        double phase = effect->markers[k];
        if (!(start < phase - MFX_SLACK && state->phase >= phase - MFX_SLACK) ||
            phase > effect->cycle_steps + MFX_SLACK)
            continue;
        double remaining = clamp((state->phase - phase) / mfx_max(copy->steps, MFX_TINY), 0, 1);
        mfx_vec step = vec(state->pose.x - state->before.x, state->pose.y - state->before.y);
        mfx_vecf place = narrow(along(vec(state->pose.x, state->pose.y), step, -remaining));
        mfx_vecf velocity = narrow(state->has_velocity ? vec(state->velocity[0], state->velocity[1])
                                                       : times(step, MFX_STEPS_PER_SECOND));
        record(copy, true, remaining,
               (mfx_record){.source = k,
                            .position = {place.x, place.y},
                            .velocity = {velocity.x, velocity.y}});
    }
}

int32_t mfx_group_take_events(mfx_group *group, const mfx_record **events, int64_t *dropped) {
    mfx_event_log *log = &group->events;
    int32_t count = log->counts[0] + log->counts[1];
    *events = log->list.data;
    *dropped = log->dropped;
    *log = (mfx_event_log){.list = log->list};
    return count;
}
