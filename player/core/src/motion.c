/* Behaviors that shape motion directly, without a force. */
#include "behaviors.h"

/* Orbit */

enum { ANGLE, RADIUS, OFFSET_X, OFFSET_Y, ORBIT_ROWS };

typedef struct orbit {
    mfx_behavior base;
    mfx_table speed, radius, angle;
    bool has_radius, has_angle;
    mfx_vecf center;
    float aspect;
    uint32_t angle_salt;
} orbit;

static void read_orbit(mfx_reader *in, mfx_behavior *behavior) {
    orbit *self = (orbit *)behavior;
    self->center = narrow(mfx_read_vec(in));
    self->aspect = mfx_read_float(in);
    self->angle_salt = mfx_read_salt(in);
    self->has_radius = mfx_read_flag(in);
    self->has_angle = mfx_read_flag(in);
    mfx_read_table(in, &self->speed, 1);
    if (self->has_radius) mfx_read_table(in, &self->radius, 1);
    if (self->has_angle) mfx_read_table(in, &self->angle, 1);
}

static inline mfx_vecf orbit_offset(float angle, float radius, float aspect) {
    mfx_vecf offset = timesf(directionf(angle), radius);
    return vecf(offset.x, offset.y * aspect);
}

static void set_up_orbit(const mfx_behavior *behavior, const mfx_birth *birth) {
    const orbit *self = (const orbit *)behavior;
    const mfx_particles *p = &birth->pool->storage.particles;
    int32_t i = birth->i;
    mfx_vecf position = pair(p, MFX_X, i);
    mfx_vecf born = subf(to_local(birth->frame, position), self->center);
    mfx_vecf round = vecf(born.x, born.y / self->aspect);
    float angle = self->has_angle         ? mfx_value(&self->angle, p, i)
                  : lengthf(born) < 1e-3f ? uniform(words(p, MFX_ID)[i], self->angle_salt, 0, 360)
                                          : headingf(round);
    float radius = self->has_radius ? mfx_value(&self->radius, p, i) : lengthf(round);
    mfx_vecf offset = orbit_offset(angle, radius, self->aspect);
    data_of(behavior, birth->pool, ANGLE)[i] = angle;
    data_of(behavior, birth->pool, RADIUS)[i] = lengthf(round);
    data_of(behavior, birth->pool, OFFSET_X)[i] = offset.x;
    data_of(behavior, birth->pool, OFFSET_Y)[i] = offset.y;
    set_pair(p, MFX_X, i, addf(position, world_vector(birth->frame, subf(offset, born))));
}

static void update_orbit(const mfx_behavior *behavior, const mfx_block *block) {
    const orbit *self = (const orbit *)behavior;
    const mfx_pool *pool = block->pool;
    float *restrict angle = data_of(behavior, pool, ANGLE) + block->start;
    float *restrict offset_x = data_of(behavior, pool, OFFSET_X) + block->start;
    float *restrict offset_y = data_of(behavior, pool, OFFSET_Y) + block->start;
    int32_t count = block->count;
    float speed[MFX_BLOCK], radius[MFX_BLOCK], aspect = self->aspect;
    values_midway(&self->speed, block, speed);
    if (self->has_radius)
        values_now(&self->radius, block, radius);
    else
        memcpy(radius, data_of(behavior, pool, RADIUS) + block->start, count * sizeof(float));
    for (int32_t k = 0; k < count; k++) angle[k] = modulof(angle[k] + speed[k] * block->dt[k], 360);
    mfx_frame frame = pool->frame;
    mfx_vectors moves;
    for (int32_t k = 0; k < count; k++) {
        mfx_vecf offset = orbit_offset(angle[k], radius[k], aspect);
        set_vector(&moves, k, world_vector(frame, subf(offset, vecf(offset_x[k], offset_y[k]))));
        offset_x[k] = offset.x;
        offset_y[k] = offset.y;
    }
    mfx_displace(block, &moves);
}

const mfx_behavior_type mfx_orbit = {
    sizeof(orbit),      .rows = ORBIT_ROWS,    .columns = MFX_PAIR(MFX_DRIFT_X),
    .read = read_orbit, .setup = set_up_orbit, .update = update_orbit,
};

/* Spiral */

typedef struct spiral {
    mfx_behavior base;
    mfx_table speed, outward;
    mfx_vecf center;
    uint32_t angle_salt;
} spiral;

static void read_spiral(mfx_reader *in, mfx_behavior *behavior) {
    spiral *self = (spiral *)behavior;
    self->center = narrow(mfx_read_vec(in));
    self->angle_salt = mfx_read_salt(in);
    mfx_read_table(in, &self->speed, 1);
    mfx_read_table(in, &self->outward, 1);
}

static void update_spiral(const mfx_behavior *behavior, const mfx_block *block) {
    const spiral *self = (const spiral *)behavior;
    const float *x = column_in(block, MFX_X), *y = column_in(block, MFX_Y);
    const mfx_word *ids = words(block->particles, MFX_ID) + block->start;
    mfx_frame frame = block->pool->frame;
    float speed[MFX_BLOCK], outward[MFX_BLOCK];
    values_midway(&self->speed, block, speed);
    values_midway(&self->outward, block, outward);
    mfx_vectors moves;
    for (int32_t k = 0; k < block->count; k++) {
        mfx_vecf offset = subf(to_local(frame, vecf(x[k], y[k])), self->center);
        float distance = lengthf(offset), dt = block->dt[k];
        mfx_vecf way = distance < 0.01f ? directionf(uniform(ids[k], self->angle_salt, 0, 360))
                                        : unitf(offset);
        mfx_vecf moved = addf(offset, timesf(way, mfx_maxf(outward[k] * dt, -distance)));
        moved = turnedf(moved, directionf(speed[k] * dt));
        set_vector(&moves, k, world_vector(frame, subf(moved, offset)));
    }
    mfx_displace(block, &moves);
}

const mfx_behavior_type mfx_spiral = {sizeof(spiral), .columns = MFX_PAIR(MFX_DRIFT_X),
                                      .read = read_spiral, .update = update_spiral};

/* Speed over life, and speed limit */

typedef struct speed_curve {
    mfx_behavior base;
    mfx_table value;
} speed_curve;

static void read_speed_curve(mfx_reader *in, mfx_behavior *behavior) {
    mfx_read_table(in, &((speed_curve *)behavior)->value, 1);
}

static void update_speed_over_life(const mfx_behavior *behavior, const mfx_block *block) {
    const float *vx = column_in(block, MFX_VX), *vy = column_in(block, MFX_VY);
    float multiplier[MFX_BLOCK];
    values_midway(&((const speed_curve *)behavior)->value, block, multiplier);
    mfx_vectors moves;
    for (int32_t k = 0; k < block->count; k++)
        set_vector(&moves, k, timesf(vecf(vx[k], vy[k]), (multiplier[k] - 1) * block->dt[k]));
    mfx_displace(block, &moves);
}

const mfx_behavior_type mfx_speed_over_life = {
    sizeof(speed_curve), .columns = MFX_PAIR(MFX_DRIFT_X), .read = read_speed_curve,
    .update = update_speed_over_life};

static void update_speed_limit(const mfx_behavior *behavior, const mfx_block *block) {
    const mfx_particles *p = block->particles;
    float fastest[MFX_BLOCK];
    values_now(&((const speed_curve *)behavior)->value, block, fastest);
    for (int32_t k = 0, i = block->start; k < block->count; k++, i++) {
        mfx_vecf velocity = pair(p, MFX_VX, i), position = pair(p, MFX_X, i);
        float limit = mfx_maxf(fastest[k] * block->zoom[k], 0);
        float speed = mfx_maxf(lengthf(velocity), MFX_TINYF);
        if (!(speed > limit)) continue;
        set_pair(p, MFX_VX, i, timesf(velocity, limit / speed));
        /* With a margin, or rounding would decide this for one slowed in an earlier step. */
        if (!(speed > limit * 1.0001f)) continue;
        /* The particle has already made this step's move, which must keep to the limit too. */
        mfx_vecf path = subf(position, pair(p, MFX_PREVIOUS_X, i));
        float excess = mfx_maxf(1 - limit * block->dt[k] / mfx_maxf(lengthf(path), MFX_TINYF), 0);
        set_pair(p, MFX_X, i, subf(position, timesf(path, excess)));
    }
}

const mfx_behavior_type mfx_speed_limit = {sizeof(speed_curve), .read = read_speed_curve,
                                           .update = update_speed_limit};

/* Jitter. Its row counts each particle's steps. */

typedef struct jitter {
    mfx_behavior base;
    mfx_table strength;
    uint32_t salts[2];
} jitter;

static void read_jitter(mfx_reader *in, mfx_behavior *behavior) {
    jitter *self = (jitter *)behavior;
    mfx_read_table(in, &self->strength, 1);
    for (int axis = 0; axis < 2; axis++) self->salts[axis] = mfx_read_salt(in);
}

static void update_jitter(const mfx_behavior *behavior, const mfx_block *block) {
    const jitter *self = (const jitter *)behavior;
    const mfx_word *ids = words(block->particles, MFX_ID) + block->start;
    float *steps = data_of(behavior, block->pool, 0) + block->start;
    float reach[MFX_BLOCK];
    uint32_t chance[MFX_BLOCK];
    values_now(&self->strength, block, reach);
    for (int32_t k = 0; k < block->count; k++) {
        int32_t step = ((int32_t)clampf(steps[k], 0, 1 << 20) + 1) % (1 << 20);
        steps[k] = (float)step;
        chance[k] = id_at(ids[k], (uint32_t)step);
        /* A random walk spreads with the square root of time. */
        reach[k] = reach[k] * block->zoom[k] * mfx_sqrtf(block->dt[k] / (float)MFX_STEP);
    }
    for (int axis = 0; axis < 2; axis++) {
        float *position = column_in(block, MFX_X + axis);
        float flip = block->pool->copy->state.flip[axis];
        for (int32_t k = 0; k < block->count; k++)
            position[k] += uniform(chance[k], self->salts[axis], -1, 1) * flip * reach[k];
    }
}

const mfx_behavior_type mfx_jitter = {sizeof(jitter), .rows = 1, .read = read_jitter,
                                      .update = update_jitter};
