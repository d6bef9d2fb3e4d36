/* Each particle's recent path, from which its ribbon is drawn. */
#include "pool.h"

mfx_trails mfx_trails_of(const mfx_pool *pool) {
    const mfx_storage *storage = &pool->storage;
    mfx_trail_layout layout = pool->layer->trails;
    if (!layout.points) return (mfx_trails){0};
    return (mfx_trails){own_row(storage, layout.row),
                        own_row(storage, layout.row + 2 * layout.points), storage->capacity,
                        storage->capacity};
}

static const mfx_column RECORDED[] = {MFX_X, MFX_Y, MFX_AGE};

void mfx_start_trail(mfx_pool *pool, int32_t i) {
    mfx_trail_layout layout = pool->layer->trails;
    for (int32_t row = 0; row < 3 * layout.points; row++)
        own_row(&pool->storage, layout.row + row)[i] =
            pool->storage.particles.column[RECORDED[row / layout.points]][i];
}

static void take_where(const int32_t *due, int32_t count, const float *restrict from,
                       float *restrict to) {
    for (int32_t i = 0; i < count; i++) {
        float taken = from[i], kept = to[i];
        to[i] = due[i] ? taken : kept;
    }
}

/* Records where particles are before they move, so that no point is ahead of the head. */
void mfx_extend_trails(mfx_pool *pool, int32_t start, int32_t count) {
    const mfx_storage *storage = &pool->storage;
    mfx_trail_layout layout = pool->layer->trails;
    const float *age = storage->particles.column[MFX_AGE] + start;
    const float *recorded = mfx_trails_of(pool).ages + start;
    int32_t due[MFX_BLOCK];
    for (int32_t i = 0; i < count; i++)
        due[i] = age[i] - recorded[i] >= (float)(layout.spacing - 1e-3);
    for (int32_t k = 0; k < 3; k++) {
        float *newest = own_row(storage, layout.row + k * layout.points) + start;
        for (ptrdiff_t point = layout.points - 1; point > 0; point--)
            take_where(due, count, newest + (point - 1) * storage->capacity,
                       newest + point * storage->capacity);
        take_where(due, count, storage->particles.column[RECORDED[k]] + start, newest);
    }
}
