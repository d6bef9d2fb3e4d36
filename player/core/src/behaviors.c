#include "behaviors.h"

static void push_axis(int32_t count, const float *dt, const float *change, float *restrict position,
                      float *restrict velocity) {
    for (int32_t k = 0; k < count; k++) {
        velocity[k] += change[k];
        position[k] += change[k] * (dt[k] * 0.5f);
    }
}

void mfx_push(const mfx_block *block, const mfx_zone *zone, mfx_vectors *change, float factor) {
    for (int32_t k = 0; factor != 1 && k < block->count; k++)
        set_vector(change, k, vecf(change->x[k] * factor, change->y[k] * factor));
    for (int32_t k = 0; zone && k < block->count; k++) {
        mfx_vecf position = pair(block->particles, MFX_X, block->start + k);
        if (!mfx_zone_contains(zone, wide(to_local(block->pool->frame, position))))
            set_vector(change, k, vecf(0, 0));
    }
    push_axis(block->count, block->dt, change->x, column_in(block, MFX_X),
              column_in(block, MFX_VX));
    push_axis(block->count, block->dt, change->y, column_in(block, MFX_Y),
              column_in(block, MFX_VY));
}

static void displace_axis(int32_t count, const float *dt, const float *offset,
                          float *restrict position, float *restrict drift) {
    for (int32_t k = 0; k < count; k++) {
        position[k] += offset[k];
        drift[k] += offset[k] / mfx_maxf(dt[k], (float)MFX_INSTANT);
    }
}

void mfx_displace(const mfx_block *block, const mfx_vectors *offset) {
    displace_axis(block->count, block->dt, offset->x, column_in(block, MFX_X),
                  column_in(block, MFX_DRIFT_X));
    displace_axis(block->count, block->dt, offset->y, column_in(block, MFX_Y),
                  column_in(block, MFX_DRIFT_Y));
}

mfx_moment mfx_moment_ago(const mfx_block *block, int32_t k, double ago) {
    const mfx_particles *p = block->particles;
    int32_t i = block->start + k;
    double remaining = block->remaining ? block->remaining[k] : 0;
    return (mfx_moment){pair(p, MFX_X, i), pair(p, MFX_VX, i),
                        (float)(p->column[MFX_AGE][i] - ago * MFX_STEPS_PER_SECOND),
                        .remaining = remaining +
                                     ago / mfx_max(block->pool->copy->steps * MFX_STEP, MFX_TINY)};
}

mfx_moment mfx_earlier(const mfx_block *block, int32_t k, double ago) {
    const mfx_particles *p = block->particles;
    int32_t i = block->start + k;
    mfx_moment then = mfx_moment_ago(block, k, ago);
    double dt = mfx_max(block->dt[k], MFX_TINY), share = ago / dt;
    /* The parabola that ends with the present velocity and starts at the previous position. */
    mfx_vec moving = wide(motion(p, i));
    mfx_vec bend = along(wide(subf(pair(p, MFX_PREVIOUS_X, i), then.position)), moving, dt);
    then.position =
        narrow(add(wide(then.position), along(times(bend, share * share), moving, -ago)));
    if (p->column[MFX_PREVIOUS_VX]) {
        mfx_vec lost = wide(subf(pair(p, MFX_PREVIOUS_VX, i), then.velocity));
        then.velocity = narrow(along(wide(then.velocity), lost, share));
    }
    return then;
}

void mfx_end_on_the_way(const mfx_block *block, int32_t k, double share) {
    const mfx_particles *p = block->particles;
    int32_t i = block->start + k;
    mfx_moment then = mfx_earlier(block, k, (1 - share) * block->dt[k]);
    mfx_vecf start = pair(p, MFX_PREVIOUS_X, i), path = subf(pair(p, MFX_X, i), start);
    set_pair(p, MFX_X, i, narrow(along(wide(start), wide(path), share)));
    set_pair(p, MFX_VX, i, then.velocity);
    p->column[MFX_DEAD][i] = 1;
    if (block->remaining) block->remaining[k] = (float)then.remaining;
}
