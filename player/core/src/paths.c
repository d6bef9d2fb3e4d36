/* Behaviors that draw a particle's path and turning by hand, as curves over its life. */
#include "behaviors.h"

/* The first row of most of them: how much of a curve has been applied to each particle. */
enum { APPLIED, SWING };

/* How much `amount` has grown since the behavior last asked, mirrored with the copy. */
static float growth(const mfx_behavior *behavior, const mfx_pool *pool, int32_t i, float amount) {
    float *applied = data_of(behavior, pool, APPLIED) + i;
    float change = (amount - *applied) * handedness(&pool->storage.particles, i);
    *applied = amount;
    return change;
}

typedef struct curves {
    mfx_behavior base;
    mfx_table first, second;
} curves;

static void read_one_curve(mfx_reader *in, mfx_behavior *behavior) {
    mfx_read_table(in, &((curves *)behavior)->first, 1);
}

static void read_two_curves(mfx_reader *in, mfx_behavior *behavior) {
    read_one_curve(in, behavior);
    mfx_read_table(in, &((curves *)behavior)->second, 1);
}

/* Rotation over life: an angle, and an acceleration of the spin */

static void set_up_rotation(const mfx_behavior *behavior, const mfx_birth *birth) {
    const mfx_particles *p = &birth->pool->storage.particles;
    float angle = mfx_value(&((const curves *)behavior)->first, p, birth->i);
    p->column[MFX_ROTATION][birth->i] += growth(behavior, birth->pool, birth->i, angle);
}

static void update_rotation(const mfx_behavior *behavior, const mfx_block *block) {
    const curves *self = (const curves *)behavior;
    float *rotation = column_in(block, MFX_ROTATION), *spin = column_in(block, MFX_SPIN);
    float values[MFX_BLOCK];
    values_now(&self->first, block, values);
    for (int32_t k = 0; k < block->count; k++)
        rotation[k] += growth(behavior, block->pool, block->start + k, values[k]);
    if (table_is(&self->second, 0)) return;
    values_now(&self->second, block, values);
    for (int32_t k = 0; k < block->count; k++) {
        float change = values[k] * block->handedness[k] * block->dt[k];
        spin[k] += change;
        rotation[k] += change * block->dt[k] / 2;
    }
}

const mfx_behavior_type mfx_rotation_over_life = {sizeof(curves), .rows = 1,
                                                  .read = read_two_curves, .setup = set_up_rotation,
                                                  .update = update_rotation};

/* Steer: an angle */

static void set_up_steer(const mfx_behavior *behavior, const mfx_birth *birth) {
    const mfx_particles *p = &birth->pool->storage.particles;
    float angle = mfx_value(&((const curves *)behavior)->first, p, birth->i);
    mfx_vecf way = directionf(growth(behavior, birth->pool, birth->i, angle));
    set_pair(p, MFX_VX, birth->i, turnedf(pair(p, MFX_VX, birth->i), way));
}

/* The whole step is made again in the direction that holds at its middle. */
static void update_steer(const mfx_behavior *behavior, const mfx_block *block) {
    const mfx_particles *p = block->particles;
    float angle[MFX_BLOCK];
    values_midway(&((const curves *)behavior)->first, block, angle);
    for (int32_t k = 0, i = block->start; k < block->count; k++, i++) {
        mfx_vecf velocity = pair(p, MFX_VX, i);
        mfx_vecf steered =
            turnedf(velocity, directionf(growth(behavior, block->pool, i, angle[k])));
        set_pair(p, MFX_X, i,
                 addf(pair(p, MFX_X, i), timesf(subf(steered, velocity), block->dt[k])));
        set_pair(p, MFX_VX, i, steered);
    }
}

const mfx_behavior_type mfx_steer = {sizeof(curves), .rows = 1, .read = read_one_curve,
                                     .setup = set_up_steer, .update = update_steer};

/* Drift: a speed across, and one down */

static void update_drift(const mfx_behavior *behavior, const mfx_block *block) {
    const curves *self = (const curves *)behavior;
    mfx_vectors moves;
    values_midway(&self->first, block, moves.x);
    values_midway(&self->second, block, moves.y);
    for (int32_t k = 0; k < block->count; k++)
        set_vector(&moves, k, timesf(vecf(moves.x[k], moves.y[k]), block->zoom[k] * block->dt[k]));
    mfx_displace(block, &moves);
}

const mfx_behavior_type mfx_drift = {sizeof(curves), .columns = MFX_PAIR(MFX_DRIFT_X),
                                     .read = read_two_curves, .update = update_drift};

/* Wave */

typedef struct wave {
    mfx_behavior base;
    mfx_table amplitude, phase, shape;
    bool has_shape;
    float wavelength;
} wave;

static void read_wave(mfx_reader *in, mfx_behavior *behavior) {
    wave *self = (wave *)behavior;
    self->wavelength = mfx_read_float(in);
    self->has_shape = mfx_read_flag(in);
    mfx_read_table(in, &self->amplitude, 1);
    mfx_read_table(in, &self->phase, 1);
    if (self->has_shape) mfx_read_table(in, &self->shape, 1);
}

static mfx_vecf sidestep(const wave *self, const mfx_pool *pool, int32_t i, float amplitude) {
    const mfx_particles *p = &pool->storage.particles;
    float swing = data_of(&self->base, pool, SWING)[i], side, cosine;
    if (self->has_shape)
        side = (float)mfx_mean_value(&self->shape, swing);
    else
        mfx_sincosf(swing * (float)MFX_TAU, &side, &cosine);
    float step = growth(&self->base, pool, i, side * amplitude);
    return timesf(clockwisef(unitf(pair(p, MFX_VX, i))), step * zoom_of(p, i));
}

static void set_up_wave(const mfx_behavior *behavior, const mfx_birth *birth) {
    const wave *self = (const wave *)behavior;
    const mfx_particles *p = &birth->pool->storage.particles;
    int32_t i = birth->i;
    data_of(behavior, birth->pool, SWING)[i] = modulof(mfx_value(&self->phase, p, i) / 360, 1);
    mfx_vecf step = sidestep(self, birth->pool, i, mfx_value(&self->amplitude, p, i));
    set_pair(p, MFX_X, i, addf(pair(p, MFX_X, i), step));
}

static void update_wave(const mfx_behavior *behavior, const mfx_block *block) {
    const wave *self = (const wave *)behavior;
    const mfx_particles *p = block->particles;
    float *swing = data_of(behavior, block->pool, SWING), amplitude[MFX_BLOCK];
    values_now(&self->amplitude, block, amplitude);
    mfx_vectors moves;
    for (int32_t k = 0, i = block->start; k < block->count; k++, i++) {
        float traveled = lengthf(subf(pair(p, MFX_X, i), pair(p, MFX_PREVIOUS_X, i)));
        swing[i] = modulof(swing[i] + traveled / (self->wavelength * block->zoom[k]), 1);
        set_vector(&moves, k, sidestep(self, block->pool, i, amplitude[k]));
    }
    mfx_displace(block, &moves);
}

const mfx_behavior_type mfx_wave = {
    sizeof(wave),
    .rows = 2,
    .columns = MFX_PAIR(MFX_DRIFT_X),
    .read = read_wave,
    .setup = set_up_wave,
    .update = update_wave,
};
