/* The clock, and the groups that it steps. */
#include "world.h"

#define LONGEST_UPDATE 0.25
#define LONGEST_SKIP 600
/* In steps, so that 144 updates of 1/144 s make exactly 60. */
#define CLOCK_SLACK 1e-5
/* How long an unused group is kept, in case its effect is played again. */
#define IDLE_STEPS 600

mfx_world *mfx_world_new(const mfx_host *host) {
    mfx_world *world = host->allocate(sizeof *world);
    if (world) *world = (mfx_world){*host, .quality = 1};
    return world;
}

static void free_group(mfx_world *world, mfx_active *active) {
    if (active->group) mfx_group_free(active->group);
    mfx_discard(&world->host, &active->ids);
    mfx_pack_free(active->pack);
    world->host.release(active);
}

void mfx_world_free(mfx_world *world) {
    if (!world) return;
    for (int32_t k = 0; k < world->place_count; k++) {
        mfx_handle *handle = places_of(world)[k].handle;
        if (!handle) continue;
        handle->is_released = true;
        mfx_finish(world, handle);
    }
    for (mfx_active *active = world->groups, *next; active; active = next) {
        next = active->next;
        free_group(world, active);
    }
    mfx_buffer *buffers[] = {&world->places, &world->histories, &world->scratch, &world->waiting,
                             &world->latest};
    for (int k = 0; k < 5; k++) mfx_discard(&world->host, buffers[k]);
    mfx_discard_mesh(world);
    mfx_solids_free(world->level);
    world->host.release(world);
}

mfx_history *mfx_history_of(mfx_world *world, const mfx_packed_effect *effect) {
    uint32_t name = effect->seed;
    for (const char *letter = effect->info.name; *letter; letter++)
        name = id_at(name, (unsigned char)*letter);
    mfx_history *list = room_in(world, &world->histories, world->history_count + 1, sizeof *list);
    if (!list) return NULL;
    for (int32_t k = 0; k < world->history_count; k++)
        if (list[k].name == name) return &list[k];
    list[world->history_count] = (mfx_history){name, 0};
    return &list[world->history_count++];
}

static mfx_active *new_group(mfx_world *world, const mfx_handle *handle) {
    const mfx_packed_effect *effect = handle->effect;
    const mfx_history *history = mfx_history_of(world, effect);
    size_t size = sizeof(mfx_active) + effect->drawn_count * sizeof(mfx_source);
    mfx_active *active = history ? world->host.allocate(size) : NULL;
    if (!active) return NULL;
    /* Among effects on one layer, the one first played is drawn first. */
    int32_t rank = (int32_t)(history - (mfx_history *)world->histories.data);
    mfx_group *group = mfx_group_new(&world->host, effect->simulation);
    *active = (mfx_active){NULL,
                           mfx_pack_keep(handle->pack),
                           effect,
                           handle->layer,
                           rank,
                           group,
                           (mfx_source *)(void *)(active + 1),
                           .idle_since = world->steps};
    if (!group) {
        free_group(world, active);
        return NULL;
    }
    for (int32_t k = 0; k < group->layer_count; k++)
        mfx_group_set_looks(group, k, &effect->layers[k].look);
    mfx_group_set_level(group, world->level ? world->level->level : NULL);
    for (int32_t k = 0; k < effect->drawn_count; k++) {
        const mfx_drawn_layer *drawn = &effect->drawn[k];
        active->sources[k] = (mfx_source){drawn->style, group, NULL, drawn->layer, drawn->has_glow};
    }
    return active;
}

mfx_active *mfx_find_group(mfx_world *world, const mfx_handle *handle) {
    for (mfx_active *active = world->groups; active; active = active->next)
        if (active->effect == handle->effect && active->layer == handle->layer) return active;
    mfx_active *active = new_group(world, handle), **link = &world->groups;
    if (!active) return NULL;
    while (*link && ((*link)->layer < active->layer ||
                     ((*link)->layer == active->layer && (*link)->rank <= active->rank)))
        link = &(*link)->next;
    active->next = *link;
    return *link = active;
}

/* Gives the steps that end within this time, which is more than 0. */
static mfx_steps advance_clock(mfx_world *world, double seconds) {
    double before = world->remainder, elapsed = seconds * MFX_STEPS_PER_SECOND;
    double count = mfx_floor(before + elapsed + CLOCK_SLACK), remainder = before + elapsed - count;
    world->remainder = remainder = remainder > CLOCK_SLACK ? remainder : 0;
    world->steps += (int64_t)count;
    /* Uneven updates are drawn a step late, so as to move smoothly. */
    world->lag = before || remainder ? mfx_min(1 - remainder, world->lag + count) : 0;
    double last = remainder ? (count - before) / elapsed : 1;
    return (mfx_steps){(int64_t)count, count > 1 ? (1 - before) / elapsed : last, last};
}

static void retire(mfx_world *world, const mfx_active *active) {
    int32_t count = mfx_group_finished(active->group, NULL);
    int32_t *slots = count ? room_in(world, &world->scratch, count, sizeof *slots) : NULL;
    if (!slots) return;
    mfx_group_finished(active->group, slots);
    for (int32_t k = 0; k < count; k++) {
        mfx_handle *handle = mfx_handle_of(world, ids_of(active)[slots[k]]);
        mfx_report_finished(world, handle);
        mfx_finish(world, handle);
    }
}

/* The events that are about to be given may point into these groups' packs, so they stay a while.
 */
static void drop_idle_groups(mfx_world *world, int64_t now) {
    for (mfx_active **link = &world->groups; *link;) {
        mfx_active *active = *link;
        if (active->group->slot_count || active->is_listed ||
            now - active->idle_since < IDLE_STEPS) {
            link = &active->next;
        } else {
            *link = active->next;
            free_group(world, active);
        }
    }
}

static mfx_status advance(mfx_world *world, double seconds) {
    int64_t first_step = world->steps;
    drop_idle_groups(world, first_step);
    mfx_steps steps = seconds ? advance_clock(world, seconds) : (mfx_steps){0};
    for (mfx_active *active = world->groups; active; active = active->next) {
        if (seconds) world->out_of_memory |= mfx_advance(&active->group, 1, &steps) < 0;
        mfx_collect_events(world, active, first_step);
    }
    mfx_publish_events(world);
    for (mfx_active *active = world->groups; active; active = active->next) retire(world, active);
    return outcome(world);
}

mfx_status mfx_world_update(mfx_world *world, double dt) {
    return advance(world, dt > 0 ? mfx_min(dt, LONGEST_UPDATE) : 0);
}

mfx_status mfx_world_skip(mfx_world *world, double seconds) {
    return seconds >= 0 && seconds <= LONGEST_SKIP ? advance(world, seconds) : MFX_BAD_ARGUMENT;
}

double mfx_world_time(const mfx_world *world) {
    return ((double)world->steps + world->remainder) / MFX_STEPS_PER_SECOND;
}

int32_t mfx_world_count(const mfx_world *world) {
    int64_t count = 0;
    for (const mfx_active *active = world->groups; active; active = active->next)
        count += mfx_group_count(active->group);
    return count < INT32_MAX ? (int32_t)count : INT32_MAX;
}

void mfx_world_set_level(mfx_world *world, mfx_solids *level) {
    mfx_solids *old = world->level;
    world->level = mfx_solids_keep(level);
    for (const mfx_active *active = world->groups; active; active = active->next)
        mfx_group_set_level(active->group, level ? level->level : NULL);
    mfx_solids_free(old);
}

mfx_status mfx_world_set_quality(mfx_world *world, double quality) {
    if (!(quality >= 0 && quality <= 1)) return MFX_BAD_ARGUMENT;
    if (quality == world->quality) return MFX_OK;
    world->quality = quality;
    for (int32_t k = 0; k < world->place_count; k++)
        if (places_of(world)[k].handle) mfx_apply_factors(world, places_of(world)[k].handle);
    return MFX_OK;
}

void mfx_world_clear(mfx_world *world) {
    for (int32_t k = 0; k < world->place_count; k++)
        if (places_of(world)[k].handle) mfx_finish(world, places_of(world)[k].handle);
    world->waiting_count = world->latest_count = 0;
}
