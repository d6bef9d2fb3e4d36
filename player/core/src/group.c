/* Groups, and the copies in their slots. */
#include "pool.h"

static size_t group_size(const mfx_effect *effect) {
    return sizeof(mfx_group) + effect->layer_count * sizeof(mfx_shared_layer);
}

static size_t count_places(const mfx_layer *layer) {
    return MFX_COUNTER_BIRTHS + (size_t)2 * layer->counter_count;
}

/* Padded to whole doubles. */
static size_t factor_places(const mfx_layer *layer) {
    return ((size_t)MFX_STRENGTH_FACTORS + layer->behavior_count + 1) / 2 * 2;
}

/* A copy is one block: itself, its pools, and then each one's counts and factors. */
static size_t copy_size(const mfx_effect *effect) {
    size_t size = sizeof(mfx_copy) + effect->layer_count * sizeof(mfx_pool);
    for (int32_t k = 0; k < effect->layer_count; k++)
        size += count_places(&effect->layers[k]) * sizeof(double) +
                factor_places(&effect->layers[k]) * sizeof(float);
    return size;
}

static void link_pools(mfx_copy *copy, mfx_group *group) {
    const mfx_effect *effect = group->effect;
    double *counts = (double *)(void *)(copy->pools + effect->layer_count);
    copy->group = group;
    for (int32_t k = 0; k < effect->layer_count; k++) {
        copy->pools[k].copy = copy;
        copy->pools[k].layer = &effect->layers[k];
        copy->pools[k].counts = counts;
        counts += count_places(&effect->layers[k]);
        copy->pools[k].factors = (void *)counts;
        counts += factor_places(&effect->layers[k]) / 2;
    }
}

mfx_group *mfx_group_new(const mfx_host *host, const mfx_effect *effect) {
    mfx_group *group = host->allocate(group_size(effect));
    if (!group) return NULL;
    memset(group, 0, group_size(effect));
    group->host = host;
    group->effect = effect;
    group->layer_count = effect->layer_count;
    return group;
}

/* Puts a copy, or none, in a slot that is at most one past the last. */
static bool occupy(mfx_group *group, int32_t slot, mfx_copy *copy) {
    mfx_copy **slots = (mfx_copy **)mfx_reserve(group->host, &group->slots,
                                                sizeof(mfx_copy *) * ((size_t)slot + 1));
    if (!slots || !mfx_reserve(group->host, &group->awake, sizeof(mfx_copy *) * ((size_t)slot + 1)))
        return false;
    slots[slot] = copy;
    if (slot == group->slot_count) group->slot_count++;
    return true;
}

void mfx_slot_set_asleep(mfx_group *group, int32_t slot, bool asleep) {
    mfx_copy *copy = copy_at(group, slot), **awake = (mfx_copy **)group->awake.data;
    if (copy->is_asleep == asleep) return;
    copy->is_asleep = asleep;
    int32_t later = group->awake_count;
    while (later && awake[later - 1]->slot > slot) later--;
    memmove((void *)(awake + later + (asleep ? -1 : 1)), (void *)(awake + later),
            sizeof(mfx_copy *) * (group->awake_count - later));
    if (!asleep) awake[later] = copy;
    group->awake_count += asleep ? -1 : 1;
}

int32_t mfx_slot_add(mfx_group *group, const mfx_copy_state *state) {
    int32_t slot = group->lowest_free;
    while (slot < group->slot_count && copy_at(group, slot)) slot++;
    size_t size = copy_size(group->effect);
    mfx_copy *copy = group->host->allocate(size);
    if (!copy) return -1;
    if (!occupy(group, slot, copy)) {
        group->host->release(copy);
        return -1;
    }
    group->lowest_free = slot + 1;
    memset(copy, 0, size);
    *copy = (mfx_copy){*state, .slot = slot, .is_asleep = true};
    mfx_slot_set_asleep(group, slot, false);
    link_pools(copy, group);
    for (int32_t k = 0; k < group->layer_count; k++) {
        mfx_pool *pool = &copy->pools[k];
        mfx_storage_init(&pool->storage, pool->layer->columns, pool->layer->own_rows);
        for (size_t place = 0; place < factor_places(pool->layer); place++)
            pool->factors[place] = 1;
        mfx_follow(pool, true);
    }
    return slot;
}

void mfx_slot_remove(mfx_group *group, int32_t slot) {
    mfx_slot_set_asleep(group, slot, true);
    mfx_copy *copy = copy_at(group, slot);
    for (int32_t k = 0; k < group->layer_count; k++)
        mfx_storage_resize(group->host, &copy->pools[k].storage, 0);
    group->host->release(copy);
    occupy(group, slot, NULL);
    if (slot < group->lowest_free) group->lowest_free = slot;
    while (group->slot_count && !copy_at(group, group->slot_count - 1)) group->slot_count--;
}

static void discard_working_memory(mfx_group *group) {
    mfx_discard(group->host, &group->times);
    mfx_discard(group->host, &group->doomed);
    mfx_discard(group->host, &group->scratch);
    for (int32_t k = 0; k < group->layer_count; k++)
        mfx_discard(group->host, &group->layers[k].inbox);
}

void mfx_group_free(mfx_group *group) {
    while (group->slot_count) mfx_slot_remove(group, group->slot_count - 1);
    discard_working_memory(group);
    mfx_discard(group->host, &group->slots);
    mfx_discard(group->host, &group->awake);
    mfx_discard(group->host, &group->events.list);
    group->host->release(group);
}

static bool clone_copy(mfx_group *clone, int32_t slot, const mfx_copy *original) {
    if (!occupy(clone, slot, NULL)) return false;
    if (!original) return true;
    size_t size = copy_size(clone->effect);
    mfx_copy *copy = clone->host->allocate(size);
    if (!copy) return false;
    occupy(clone, slot, memcpy(copy, original, size));
    link_pools(copy, clone);
    copy->is_asleep = true;
    mfx_slot_set_asleep(clone, slot, original->is_asleep);
    bool is_whole = true;
    for (int32_t k = 0; k < clone->layer_count; k++)
        is_whole &= mfx_storage_detach(clone->host, &copy->pools[k].storage);
    return is_whole;
}

mfx_group *mfx_group_clone(const mfx_group *group) {
    mfx_group *clone = mfx_group_new(group->host, group->effect);
    if (!clone) return NULL;
    clone->level = group->level;
    for (int32_t k = 0; k < group->layer_count; k++)
        clone->layers[k].looks = group->layers[k].looks;
    for (int32_t slot = 0; slot < group->slot_count; slot++) {
        if (clone_copy(clone, slot, copy_at(group, slot))) continue;
        while (clone->slot_count && !copy_at(clone, clone->slot_count - 1)) clone->slot_count--;
        mfx_group_free(clone);
        return NULL;
    }
    return clone;
}

void mfx_group_reload(mfx_group *group, const mfx_effect *effect) {
    group->effect = effect;
    for (int32_t slot = 0; slot < group->slot_count; slot++)
        if (copy_at(group, slot)) link_pools(copy_at(group, slot), group);
}

void mfx_group_set_level(mfx_group *group, const mfx_level *level) { group->level = level; }

void mfx_group_set_looks(mfx_group *group, int32_t layer, const mfx_look *const *looks) {
    group->layers[layer].looks = looks;
}

void mfx_group_mark_looks(const mfx_group *group, int32_t layer, bool *used) {
    for (int32_t slot = 0; slot < group->slot_count; slot++) {
        if (!copy_at(group, slot)) continue;
        const mfx_pool *pool = &copy_at(group, slot)->pools[layer];
        const mfx_particles *p = &pool->storage.particles;
        used[pool->look] = true;
        for (int32_t i = 0; p->column[MFX_LOOK] && i < p->count; i++)
            used[words(p, MFX_LOOK)[i]] = true;
    }
}

void mfx_group_trim(mfx_group *group) {
    discard_working_memory(group);
    for (int32_t slot = 0; slot < group->slot_count; slot++) {
        mfx_copy *copy = copy_at(group, slot);
        for (int32_t k = 0; copy && k < group->layer_count; k++) {
            mfx_storage *storage = &copy->pools[k].storage;
            mfx_storage_resize(group->host, storage, storage->particles.count);
        }
    }
}

mfx_copy_state *mfx_slot_state_of(mfx_group *group, int32_t slot) {
    return &copy_at(group, slot)->state;
}

double *mfx_slot_counts(mfx_group *group, int32_t slot, int32_t layer) {
    return copy_at(group, slot)->pools[layer].counts;
}

float *mfx_slot_factors(mfx_group *group, int32_t slot, int32_t layer) {
    return copy_at(group, slot)->pools[layer].factors;
}

int32_t mfx_slot_layer_count(const mfx_group *group, int32_t slot, int32_t layer) {
    return copy_at(group, slot)->pools[layer].storage.particles.count;
}

int64_t mfx_slot_count(const mfx_group *group, int32_t slot) {
    int64_t count = 0;
    for (int32_t k = 0; k < group->layer_count; k++) count += mfx_slot_layer_count(group, slot, k);
    return count;
}

int64_t mfx_group_count(const mfx_group *group) {
    int64_t count = 0;
    for (int32_t slot = 0; slot < group->slot_count; slot++)
        if (copy_at(group, slot)) count += mfx_slot_count(group, slot);
    return count;
}

static bool is_finished(const mfx_copy *copy) {
    if (copy->state.emitting || copy->state.held || copy->state.waiting) return false;
    for (int32_t k = 0; k < copy->group->layer_count; k++) {
        const mfx_pool *pool = &copy->pools[k];
        if (pool->storage.particles.count ||
            (pool->layer->is_triggered && pool->counts[MFX_STATUS] == MFX_RUNNING))
            return false;
    }
    return true;
}

int32_t mfx_group_finished(const mfx_group *group, int32_t *slots) {
    int32_t count = 0;
    for (int32_t place = 0; place < group->awake_count; place++) {
        if (!is_finished(awake_at(group, place))) continue;
        if (slots) slots[count] = awake_at(group, place)->slot;
        count++;
    }
    return count;
}

mfx_status mfx_slot_clear(mfx_group *group, int32_t slot, int32_t layer) {
    for (int32_t k = 0; k < group->layer_count; k++) {
        mfx_pool *pool = &copy_at(group, slot)->pools[k];
        if (k == layer) mfx_run_out(pool, NULL, pool->storage.particles.count);
        if (k == layer || layer < 0) pool->storage.particles.count = 0;
    }
    return status_of(group);
}

void mfx_slot_set_recipe(mfx_group *group, int32_t slot, int32_t layer, const mfx_recipe *recipe,
                         int32_t look) {
    mfx_pool *pool = &copy_at(group, slot)->pools[layer];
    pool->recipe = recipe;
    pool->look = look;
}
