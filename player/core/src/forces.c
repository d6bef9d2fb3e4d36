/* Behaviors that push particles. */
#include "behaviors.h"

/* The settings of them all. Each reads the ones that it has. */
typedef struct force {
    mfx_behavior base;
    const mfx_zone *zone;
    mfx_vecf point; /* gravity's pull, the wind's speed, or a center */
    mfx_table strength;
    mfx_table second;  /* a vortex's pull, or tangential acceleration */
    float reach;       /* infinite if the force is the same everywhere */
    float kill_radius; /* of an attractor */
    float damping;     /* of drag, as more strength */
} force;

static force *read_force(mfx_reader *in, mfx_behavior *behavior) {
    force *self = (force *)behavior;
    self->zone = mfx_read_zone(in);
    mfx_read_table(in, &self->strength, 1);
    return self;
}

static void read_directed(mfx_reader *in, mfx_behavior *behavior) {
    force *self = read_force(in, behavior);
    self->point = narrow(mfx_read_vec(in));
}

/* Gravity */

static void pull_axis(const mfx_block *block, int axis, float acceleration) {
    float *restrict position = column_in(block, MFX_X + axis);
    float *restrict velocity = column_in(block, MFX_VX + axis);
    const float *dt = block->dt, *zoom = block->zoom;
    for (int32_t k = 0; k < block->count; k++) {
        float change = acceleration * zoom[k] * dt[k];
        velocity[k] += change;
        position[k] += change * (dt[k] * 0.5f);
    }
}

static void update_gravity(const mfx_behavior *behavior, const mfx_block *block) {
    const force *self = (const force *)behavior;
    if (!self->zone && table_is(&self->strength, 1)) {
        if (self->point.x) pull_axis(block, 0, self->point.x * block->strength);
        if (self->point.y) pull_axis(block, 1, self->point.y * block->strength);
        return;
    }
    float strength[MFX_BLOCK];
    values_now(&self->strength, block, strength);
    mfx_vectors change;
    for (int32_t k = 0; k < block->count; k++)
        set_vector(&change, k,
                   timesf(timesf(self->point, strength[k] * block->zoom[k]), block->dt[k]));
    mfx_push(block, self->zone, &change, block->strength);
}

const mfx_behavior_type mfx_gravity = {sizeof(force), .read = read_directed,
                                       .update = update_gravity};

/* Drag and wind */

static void read_drag(mfx_reader *in, mfx_behavior *behavior) {
    force *self = read_force(in, behavior);
    self->damping = mfx_read_float(in);
}

/* Drag is a wind of no speed. Exponential, so a long step can never reverse a particle. */
static void update_wind(const mfx_behavior *behavior, const mfx_block *block) {
    const force *self = (const force *)behavior;
    const float *vx = column_in(block, MFX_VX), *vy = column_in(block, MFX_VY);
    float grip[MFX_BLOCK];
    values_now(&self->strength, block, grip);
    mfx_vectors change;
    for (int32_t k = 0; k < block->count; k++) {
        float taken =
            1 - mfx_expf(-(mfx_maxf(grip[k] * block->strength, 0) + self->damping) * block->dt[k]);
        mfx_vecf gap = subf(timesf(self->point, block->zoom[k]), vecf(vx[k], vy[k]));
        set_vector(&change, k, timesf(gap, taken));
    }
    mfx_push(block, self->zone, &change, 1);
}

const mfx_behavior_type mfx_drag = {sizeof(force), .read = read_drag, .update = update_wind};
const mfx_behavior_type mfx_wind = {sizeof(force), .read = read_directed, .update = update_wind};

/* Thrust */

static void read_thrust(mfx_reader *in, mfx_behavior *behavior) { read_force(in, behavior); }

static void update_thrust(const mfx_behavior *behavior, const mfx_block *block) {
    const force *self = (const force *)behavior;
    const float *vx = column_in(block, MFX_VX), *vy = column_in(block, MFX_VY);
    float strength[MFX_BLOCK];
    values_now(&self->strength, block, strength);
    mfx_vectors change;
    for (int32_t k = 0; k < block->count; k++) {
        mfx_vecf velocity = vecf(vx[k], vy[k]);
        float gain = strength[k] * block->strength * block->zoom[k] * block->dt[k] /
                     mfx_maxf(lengthf(velocity), MFX_TINYF);
        set_vector(&change, k, timesf(velocity, mfx_maxf(gain, -1)));
    }
    mfx_push(block, self->zone, &change, 1);
}

const mfx_behavior_type mfx_thrust = {sizeof(force), .read = read_thrust, .update = update_thrust};

/* Attractor and vortex */

static force *read_centered(mfx_reader *in, mfx_behavior *behavior) {
    force *self = (force *)behavior;
    read_directed(in, behavior);
    self->reach = mfx_maxf(mfx_read_float(in), 1e-6f);
    return self;
}

/* Away from the center, as long as the share of the force that is felt. */
static inline mfx_vecf outward(const force *self, mfx_frame frame, mfx_vecf position) {
    mfx_vecf offset = subf(to_local(frame, position), self->point);
    return timesf(unitf(offset), mfx_maxf(1 - lengthf(offset) / self->reach, 0));
}

static void read_attractor(mfx_reader *in, mfx_behavior *behavior) {
    force *self = read_centered(in, behavior);
    self->kill_radius = mfx_read_float(in);
    if (self->kill_radius) behavior->columns |= MFX_BIT(MFX_DEAD);
}

static void kill_near_center(const force *self, const mfx_block *block) {
    mfx_frame frame = block->pool->frame;
    for (int32_t k = 0, i = block->start; k < block->count; k++, i++) {
        mfx_vecf start =
            subf(to_local(frame, pair(block->particles, MFX_PREVIOUS_X, i)), self->point);
        mfx_vecf end = subf(to_local(frame, pair(block->particles, MFX_X, i)), self->point);
        mfx_vecf path = subf(end, start);
        float share = clampf(-dotf(start, path) / mfx_maxf(dotf(path, path), MFX_TINYF), 0, 1);
        if (lengthf(addf(start, timesf(path, share))) <= self->kill_radius)
            mfx_end_on_the_way(block, k, share);
    }
}

static void update_attractor(const mfx_behavior *behavior, const mfx_block *block) {
    const force *self = (const force *)behavior;
    const float *x = column_in(block, MFX_X), *y = column_in(block, MFX_Y);
    mfx_frame frame = block->pool->frame;
    float strength[MFX_BLOCK];
    values_now(&self->strength, block, strength);
    mfx_vectors change;
    for (int32_t k = 0; k < block->count; k++) {
        mfx_vecf way = outward(self, frame, vecf(x[k], y[k]));
        set_vector(&change, k, world_vector(frame, timesf(way, -strength[k] * block->dt[k])));
    }
    mfx_push(block, self->zone, &change, block->strength);
    if (self->kill_radius) kill_near_center(self, block);
}

const mfx_behavior_type mfx_attractor = {sizeof(force), .read = read_attractor,
                                         .update = update_attractor};

static void read_vortex(mfx_reader *in, mfx_behavior *behavior) {
    mfx_read_table(in, &read_centered(in, behavior)->second, 1);
}

static void update_vortex(const mfx_behavior *behavior, const mfx_block *block) {
    const force *self = (const force *)behavior;
    const float *x = column_in(block, MFX_X), *y = column_in(block, MFX_Y);
    mfx_frame frame = block->pool->frame;
    float strength[MFX_BLOCK], pull[MFX_BLOCK];
    values_now(&self->strength, block, strength);
    values_now(&self->second, block, pull);
    mfx_vectors change;
    for (int32_t k = 0; k < block->count; k++) {
        mfx_vecf way = outward(self, frame, vecf(x[k], y[k]));
        mfx_vecf push = subf(timesf(clockwisef(way), strength[k]), timesf(way, pull[k]));
        set_vector(&change, k, world_vector(frame, timesf(push, block->dt[k])));
    }
    mfx_push(block, self->zone, &change, block->strength);
}

const mfx_behavior_type mfx_vortex = {sizeof(force), .read = read_vortex, .update = update_vortex};

/* Radial and tangential acceleration. Its rows are where the emitter was at each birth. */

static void read_acceleration(mfx_reader *in, mfx_behavior *behavior) {
    mfx_read_table(in, &read_force(in, behavior)->second, 1);
}

static void set_up_acceleration(const mfx_behavior *behavior, const mfx_birth *birth) {
    data_of(behavior, birth->pool, 0)[birth->i] = birth->frame.origin.x;
    data_of(behavior, birth->pool, 1)[birth->i] = birth->frame.origin.y;
}

static void update_acceleration(const mfx_behavior *behavior, const mfx_block *block) {
    const force *self = (const force *)behavior;
    const float *x = column_in(block, MFX_X), *y = column_in(block, MFX_Y);
    const float *center_x = data_of(behavior, block->pool, 0) + block->start;
    const float *center_y = data_of(behavior, block->pool, 1) + block->start;
    float radial[MFX_BLOCK], tangential[MFX_BLOCK];
    values_now(&self->strength, block, radial);
    values_now(&self->second, block, tangential);
    mfx_vectors change;
    for (int32_t k = 0; k < block->count; k++) {
        mfx_vecf way = unitf(vecf(x[k] - center_x[k], y[k] - center_y[k]));
        mfx_vecf around = timesf(clockwisef(way), tangential[k] * block->handedness[k]);
        set_vector(&change, k,
                   timesf(addf(timesf(way, radial[k]), around), block->zoom[k] * block->dt[k]));
    }
    mfx_push(block, self->zone, &change, block->strength);
}

const mfx_behavior_type mfx_acceleration = {
    sizeof(force),
    .rows = 2,
    .keeps_place = true,
    .read = read_acceleration,
    .setup = set_up_acceleration,
    .update = update_acceleration,
};
