/* A behavior that changes how particles start, from one moment of the cycle to another. */
#include "behaviors.h"

enum { CHANCE, LIFETIME, SPEED, WIDTH, HEIGHT, X, Y, AHEAD, HEAD_START, CURVES };

typedef struct at_birth {
    mfx_behavior base;
    mfx_table curves[CURVES];
    uint32_t chance_salt;
} at_birth;

static void read_at_birth(mfx_reader *in, mfx_behavior *behavior) {
    at_birth *self = (at_birth *)behavior;
    for (int k = 0; k < CURVES; k++) mfx_read_table(in, &self->curves[k], 1);
    self->chance_salt = mfx_read_salt(in);
    if (in->status == MFX_OK && !table_is(&self->curves[CHANCE], 1))
        behavior->columns |= MFX_BIT(MFX_DEAD);
}

/* When a particle was born, from 0 as the layer starts its cycle to 1 as it stops. */
static float cycle_progress(const mfx_birth *birth) {
    const mfx_copy *copy = birth->pool->copy;
    const mfx_layer *layer = birth->pool->layer;
    double phase = phase_of(birth->pool) - birth->remaining * copy->steps;
    /* A birth just before the cycle turned over has a negative phase. */
    if (phase < -1e-3) phase += copy->group->effect->cycle_steps;
    double span = mfx_max((layer->last - layer->first) * MFX_STEP, MFX_TINY);
    return (float)clamp((phase - layer->first) * MFX_STEP / span, 0, 1);
}

static void set_up_at_birth(const mfx_behavior *behavior, const mfx_birth *birth) {
    if (!birth->is_newborn) return;
    const at_birth *self = (const at_birth *)behavior;
    const mfx_particles *p = &birth->pool->storage.particles;
    int32_t i = birth->i;
    uint32_t id = words(p, MFX_ID)[i];
    float now[CURVES], progress = cycle_progress(birth);
    for (int k = 0; k < CURVES; k++) {
        const mfx_table *curve = &self->curves[k];
        table_at(curve, 1, id, curve->by == MFX_BY_RANDOM ? mfx_progress(curve, p, i, 0) : progress,
                 &now[k]);
    }

    if (draw(id, self->chance_salt) >= now[CHANCE]) p->column[MFX_DEAD][i] = 1;
    float lifetime = p->column[MFX_LIFETIME][i] *= mfx_maxf(now[LIFETIME], 1e-4f);
    mfx_vecf position = pair(p, MFX_X, i), velocity = pair(p, MFX_VX, i);
    if (now[WIDTH] != 1 || now[HEIGHT] != 1 || now[X] || now[Y]) {
        mfx_vecf local = to_local(birth->frame, position);
        position = to_world(birth->frame,
                            vecf(local.x * now[WIDTH] + now[X], local.y * now[HEIGHT] + now[Y]));
    }
    if (now[AHEAD]) position = addf(position, timesf(unitf(velocity), now[AHEAD] * zoom_of(p, i)));
    velocity = timesf(velocity, now[SPEED]);
    if (now[HEAD_START]) {
        float *age = &p->column[MFX_AGE][i];
        float seconds = clampf(now[HEAD_START], 0, lifetime - *age / MFX_STEPS_PER_SECOND);
        *age += seconds * MFX_STEPS_PER_SECOND;
        position = addf(position, timesf(velocity, seconds));
        p->column[MFX_ROTATION][i] += p->column[MFX_SPIN][i] * seconds;
    }
    set_pair(p, MFX_X, i, position);
    set_pair(p, MFX_VX, i, velocity);
}

const mfx_behavior_type mfx_at_birth = {sizeof(at_birth), .read = read_at_birth,
                                        .setup = set_up_at_birth};
