/* One step of one pool: age, move, apply behaviors, retire. */
#include "behaviors.h"
#include "looks.h"

/* Ages particles, and moves and turns them at the rates that they have. It is one loop, so that a
 * large pool's columns stream from memory side by side. */
static void coast(const mfx_block *block, const float *steps, float *restrict x, float *restrict y,
                  float *restrict previous_x, float *restrict previous_y, float *restrict rotation,
                  float *restrict age) {
    const float *vx = column_in(block, MFX_VX), *vy = column_in(block, MFX_VY);
    const float *spin = column_in(block, MFX_SPIN), *dt = block->dt;
    for (int32_t k = 0; k < block->count; k++) {
        previous_x[k] = x[k];
        previous_y[k] = y[k];
        x[k] += vx[k] * dt[k];
        y[k] += vy[k] * dt[k];
        rotation[k] += spin[k] * dt[k];
        age[k] += steps[k];
    }
}

static void run_updates(mfx_block block) {
    const mfx_layer *layer = block.pool->layer;
    float zoom[MFX_BLOCK], sign[MFX_BLOCK];
    block.zoom = block.handedness = mfx_ones;
    if (block.particles->column[MFX_ZOOM]) {
        const float *signed_zoom = column_in(&block, MFX_ZOOM);
        for (int32_t k = 0; k < block.count; k++) {
            zoom[k] = mfx_absf(signed_zoom[k]);
            sign[k] = mfx_copysignf(1, signed_zoom[k]);
        }
        block.zoom = zoom;
        block.handedness = sign;
    }
    for (int32_t k = 0; k < layer->behavior_count; k++) {
        const mfx_behavior *behavior = layer->behaviors[k];
        block.strength = block.pool->factors[MFX_STRENGTH_FACTORS + k];
        if (behavior->type->update) behavior->type->update(behavior, &block);
    }
}

/* Ages and moves a block's particles by their `steps`, and runs `update` on them. */
static void move(const mfx_block *block, const float *steps) {
    const mfx_layer *layer = block->pool->layer;
    int32_t count = block->count;
    for (int axis = 0; axis < 2; axis++) {
        const float *velocity = column_in(block, MFX_VX + axis);
        if (layer->has_late_update)
            memcpy(column_in(block, MFX_PREVIOUS_VX + axis), velocity, count * sizeof(float));
        if (block->particles->column[MFX_DRIFT_X])
            memset(column_in(block, MFX_DRIFT_X + axis), 0, count * sizeof(float));
    }
    coast(block, steps, column_in(block, MFX_X), column_in(block, MFX_Y),
          column_in(block, MFX_PREVIOUS_X), column_in(block, MFX_PREVIOUS_Y),
          column_in(block, MFX_ROTATION), column_in(block, MFX_AGE));
    if (layer->has_update) run_updates(*block);
}

void mfx_fit_radius(const mfx_pool *pool, int32_t i) {
    const mfx_particles *p = &pool->storage.particles;
    mfx_vecf scale = timesf(mfx_scale(look_of(pool, i), p, i), pool->factors[MFX_SCALE_FACTOR]);
    mfx_vecf fit = pool->layer->fit;
    p->column[MFX_RADIUS][i] = mfx_minf(mfx_absf(scale.x) * fit.x, mfx_absf(scale.y) * fit.y);
}

/* How much of this step each particle lives, which is less if it was born or released in it. */
static void steps_lived(const mfx_block *block, float *restrict steps) {
    float whole = (float)block->pool->copy->steps;
    int32_t older = block->particles->count - block->pool->newborn - block->start;
    const float *share = column_in(block, MFX_PREVIOUS_X);
    for (int32_t k = 0; k < block->count; k++) steps[k] = whole;
    for (int32_t k = older > 0 ? older : 0; k < block->count; k++) steps[k] *= share[k];
    if (!block->particles->column[MFX_WAIT]) return;
    float *wait = column_in(block, MFX_WAIT);
    for (int32_t k = 0; k < block->count; k++) {
        float left = wait[k] - steps[k];
        steps[k] = mfx_maxf(-left, 0);
        wait[k] = mfx_maxf(left, 0);
    }
}

/* Cuts the step short for the dying, so that their last event has its exact place. */
static void stop_at_death(const mfx_block *block, float *restrict steps) {
    const float *age = column_in(block, MFX_AGE), *lifetime = column_in(block, MFX_LIFETIME);
    float whole = (float)mfx_max(block->pool->copy->steps, MFX_TINY);
    for (int32_t k = 0; k < block->count; k++) {
        float lived = clampf(lifetime[k] * MFX_STEPS_PER_SECOND - age[k], 0, steps[k]);
        block->remaining[k] = (steps[k] - lived) / whole;
        steps[k] = lived;
    }
}

/* Whether motion has a direction, and is not what rounding left of two that cancel. */
static bool is_under_way(mfx_vecf moving, mfx_vecf velocity) {
    return lengthf(moving) > 0.01f + 1e-4f * lengthf(velocity);
}

static void note_course(const mfx_particles *p, int32_t i, mfx_vecf moving) {
    if (is_under_way(moving, pair(p, MFX_VX, i))) set_pair(p, MFX_COURSE_X, i, moving);
}

void mfx_start_course(mfx_pool *pool, int32_t i, bool looks_ahead) {
    mfx_particles *p = &pool->storage.particles;
    if (is_held(p, i)) return; /* it stays upright, as a part of its image */
    mfx_vecf velocity = pair(p, MFX_VX, i);
    note_course(p, i, velocity);
    if (!looks_ahead || !pool->layer->has_update) return;
    /* A double of the particle makes a step, in the spare place after the last. */
    const float steps = 1, dt = (float)MFX_STEP;
    int32_t trial = p->count;
    mfx_storage_copy_particle(&pool->storage, i, trial);
    move(&(mfx_block){.pool = pool, .particles = p, .start = trial, .count = 1, .dt = &dt}, &steps);
    note_course(p, i, motion(p, trial));
    if (p->column[MFX_DRIFT_X]) velocity = addf(velocity, pair(p, MFX_DRIFT_X, trial));
    note_course(p, i, velocity);
}

/* Notes where particles are heading, and adds the dying to the `doomed` that are listed already. */
static int32_t finish(const mfx_block *block, int32_t doomed) {
    const mfx_particles *p = block->particles;
    if (p->column[MFX_COURSE_X])
        for (int32_t k = 0; k < block->count; k++)
            if (block->dt[k] >= (float)MFX_INSTANT)
                note_course(p, block->start + k, motion(p, block->start + k));

    const float *age = column_in(block, MFX_AGE), *lifetime = column_in(block, MFX_LIFETIME);
    unsigned char dies[MFX_BLOCK + 8];
    for (int32_t k = 0; k < block->count; k++) dies[k] = is_over(age[k], lifetime[k]);
    if (p->column[MFX_DEAD]) {
        const float *dead = column_in(block, MFX_DEAD);
        for (int32_t k = 0; k < block->count; k++) dies[k] |= dead[k] != 0;
    }
    memset(dies + block->count, 0, 8);

    mfx_group *group = block->pool->copy->group;
    int32_t *list = reserve(group, &group->doomed, sizeof *list * ((size_t)doomed + block->count));
    for (int32_t k = 0; list && k < block->count; k += 8) { /* few die, so look at eight at once */
        uint64_t eight;
        memcpy(&eight, dies + k, sizeof eight);
        for (; eight; eight &= eight - 1)
            list[doomed++] = block->start + k + __builtin_ctzll(eight) / 8;
    }
    return doomed;
}

static void retire(mfx_pool *pool, int32_t count, const float *remaining) {
    mfx_group *group = pool->copy->group;
    const int32_t *doomed = group->doomed.data;
    group->hook_calls++;
    for (int32_t k = 0; remaining && k < count; k++)
        mfx_report_death(pool, doomed[k], remaining[doomed[k]]);
    mfx_run_out(pool, doomed, count);
    if (pool->layer->keeps_order)
        mfx_close_up(&pool->storage, doomed, count);
    else
        mfx_fill_holes(&pool->storage, doomed, count);
}

static void run_late_updates(const mfx_block *everyone) {
    const mfx_layer *layer = everyone->pool->layer;
    for (int32_t k = 0; k < layer->behavior_count; k++) {
        const mfx_behavior *behavior = layer->behaviors[k];
        everyone->pool->copy->group->hook_calls++;
        if (behavior->type->late_update) behavior->type->late_update(behavior, everyone);
    }
}

void mfx_advance_pool(mfx_pool *pool) {
    const mfx_layer *layer = pool->layer;
    mfx_group *group = pool->copy->group;
    const mfx_particles *p = &pool->storage.particles;
    int32_t count = p->count, doomed = 0;
    /* `late_update` sees the whole pool at once, and so do deaths: for them, times are kept. */
    float *all_dt = NULL, *remaining = NULL;
    bool reports_deaths = layer->has_sub_emitters || layer->has_reports;
    if (layer->has_late_update || reports_deaths) {
        all_dt = reserve(group, &group->times, sizeof(float) * count * (1 + reports_deaths));
        if (!all_dt) {
            mfx_settle(pool);
            return;
        }
        remaining = reports_deaths ? all_dt + count : NULL;
    }

    for (int32_t start = 0; start < count; start += MFX_BLOCK) {
        float steps[MFX_BLOCK], own_dt[MFX_BLOCK], *dt = all_dt ? all_dt + start : own_dt;
        mfx_block block = {pool,     p,
                           start,    block_length(start, count),
                           .dt = dt, .remaining = remaining ? remaining + start : NULL};
        steps_lived(&block, steps);
        if (remaining) stop_at_death(&block, steps);
        for (int32_t k = 0; k < block.count; k++) dt[k] = steps[k] * (float)MFX_STEP;
        bool stays_behind = layer->trails.stays_behind;
        if (layer->trails.points && !stays_behind) mfx_extend_trails(pool, start, block.count);
        move(&block, steps);
        /* The layer has already carried such a particle to the step's end. */
        if (layer->trails.points && stays_behind) mfx_extend_trails(pool, start, block.count);
        for (int32_t k = 0; layer->fits_radius && k < block.count; k++)
            mfx_fit_radius(pool, start + k);
        if (!all_dt) doomed = finish(&block, doomed);
    }
    pool->newborn = 0;

    if (all_dt) {
        run_late_updates(&(mfx_block){pool, p, 0, count, .dt = all_dt, .remaining = remaining});
        for (int32_t start = 0; start < count; start += MFX_BLOCK)
            doomed = finish(
                &(mfx_block){pool, p, start, block_length(start, count), .dt = all_dt + start},
                doomed);
    }
    if (doomed) retire(pool, doomed, remaining);
}
