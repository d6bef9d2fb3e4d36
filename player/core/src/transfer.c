/* Takes particles out of a pool and puts them into one, so that a copy can move between groups. */
#include "behaviors.h"

uint64_t mfx_slot_export(const mfx_group *group, int32_t slot, int32_t layer, float *table) {
    const mfx_storage *storage = &copy_at(group, slot)->pools[layer].storage;
    size_t count = storage->particles.count;
    for (int column = 0; count && column < MFX_COLUMNS; column++)
        if (storage->particles.column[column])
            memcpy(table + column * count, storage->particles.column[column],
                   count * sizeof(float));
    for (int32_t row = 0; count && row < storage->own_rows; row++)
        memcpy(table + (MFX_COLUMNS + row) * count, own_row(storage, row), count * sizeof(float));
    return storage->columns;
}

static void set_up_fresh(mfx_pool *pool, uint64_t fresh) {
    const mfx_particles *p = &pool->storage.particles;
    for (int32_t k = 0; k < pool->layer->behavior_count; k++) {
        const mfx_behavior *behavior = pool->layer->behaviors[k];
        if (!(fresh >> k & 1) || !behavior->type->setup) continue;
        for (int32_t i = 0; i < p->count; i++)
            behavior->type->setup(
                behavior, &(mfx_birth){pool, i, pool->frame, 0, p->column[MFX_AGE][i] == 0});
    }
    /* Particles that were already alive have not just been born, so they call for no children. */
    mfx_group *group = pool->copy->group;
    for (int32_t k = 0; k < group->layer_count; k++) group->layers[k].waiting = 0;
}

mfx_status mfx_slot_import(mfx_group *group, int32_t slot, int32_t layer, const float *table,
                           int32_t count, uint64_t columns, uint64_t fresh, bool has_trails) {
    mfx_pool *pool = &copy_at(group, slot)->pools[layer];
    mfx_storage *storage = &pool->storage;
    columns = (columns | MFX_CORE) & (MFX_BIT(MFX_BIRTH_TIME) - 1);
    if (!count || !ensure(pool, columns, count)) return status_of(group);
    mfx_storage_append(storage, count);
    size_t row_size = count * sizeof(float);
    for (size_t column = 0; column < MFX_COLUMNS; column++)
        if (columns >> column & 1)
            memcpy(storage->particles.column[column], table + column * count, row_size);
    for (int32_t row = 0; row < storage->own_rows; row++)
        memcpy(own_row(storage, row), table + (size_t)(MFX_COLUMNS + row) * count, row_size);
    for (int32_t i = 0; storage->particles.column[MFX_BIRTH_TIME] && i < count; i++)
        date_birth(pool, i, storage->particles.column[MFX_AGE][i]);
    pool->copy->steps = 0;
    set_up_fresh(pool, fresh);
    for (int32_t i = 0; !has_trails && i < count; i++) mfx_start_trail(pool, i);
    return status_of(group);
}
