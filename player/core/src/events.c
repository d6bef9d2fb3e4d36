/* Gathers events from the groups, and hands each to the game after exactly one update. */
#include "world.h"

/* Writes the waiting events in order of time, and drops those past the limit. With
 * `markers_first`, those come before all reports. */
static void sort_waiting(mfx_world *world, mfx_buffer *sorted, bool markers_first) {
    int32_t count = world->waiting_count;
    const mfx_event *events = world->waiting.data;
    uint32_t *keys = room_in(world, &world->scratch, (size_t)3 * count, sizeof *keys);
    mfx_event *out = room_in(world, sorted, count, sizeof *out);
    world->waiting_count = !keys || !out ? 0 : count < MFX_MOST_EVENTS ? count : MFX_MOST_EVENTS;
    if (!keys || !out) return;
    uint32_t *order = keys + count;
    double earliest = MFX_INFINITY;
    for (int32_t k = 0; k < count; k++) earliest = mfx_min(earliest, events[k].time);
    for (int32_t k = 0; k < count; k++) { /* the bits of floats from 0 up sort as the floats do */
        order[k] = (uint32_t)k;
        keys[k] = mfx_bitsf((float)(events[k].time - earliest));
        keys[k] |= (uint32_t)(markers_first && events[k].kind != MFX_MARKER) << 31;
    }
    mfx_sort_by(keys, order, order + count, count);
    for (int32_t k = 0; k < world->waiting_count; k++) out[k] = events[order[k]];
}

static void keep_to_limit(mfx_world *world) {
    mfx_buffer sorted = {0};
    sort_waiting(world, &sorted, true);
    mfx_discard(&world->host, &world->waiting);
    world->waiting = sorted;
}

void mfx_collect_events(mfx_world *world, mfx_active *active, int64_t first_step) {
    const mfx_record *records;
    int64_t dropped;
    int32_t count = mfx_group_take_events(active->group, &records, &dropped);
    if (!count) return;
    mfx_event *events =
        room_in(world, &world->waiting, (size_t)world->waiting_count + count, sizeof *events);
    for (const mfx_record *each = records; events && each < records + count; each++) {
        mfx_event_source source = active->effect->event_sources[each->source];
        events[world->waiting_count++] = (mfx_event){((double)first_step + each->step) * MFX_STEP,
                                                     source.name,
                                                     source.emitter,
                                                     ids_of(active)[each->slot],
                                                     *source.emitter ? MFX_REPORT : MFX_MARKER,
                                                     each->position[0],
                                                     each->position[1],
                                                     each->velocity[0],
                                                     each->velocity[1],
                                                     each->normal[0],
                                                     each->normal[1]};
    }
    if (world->waiting_count > MFX_MOST_EVENTS) keep_to_limit(world);
}

void mfx_publish_events(mfx_world *world) {
    if (world->waiting_count) sort_waiting(world, &world->latest, false);
    world->latest_count = world->waiting_count;
    world->waiting_count = 0;
}

void mfx_report_finished(mfx_world *world, const mfx_handle *handle) {
    mfx_event *events = room_in(world, &world->latest, world->latest_count + 1, sizeof *events);
    if (!events) return;
    events[world->latest_count++] =
        (mfx_event){mfx_world_time(world), "", "", handle->id, MFX_FINISHED, .x = (float)handle->x,
                    .y = (float)handle->y};
}

int32_t mfx_world_events(const mfx_world *world, const mfx_event **events) {
    *events = world->latest.data;
    return world->latest_count;
}
