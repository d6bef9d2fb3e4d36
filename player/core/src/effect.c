#include "behaviors.h"

/* In steps. An effect lasts from 0.001 s to an hour, and a step goes through every cycle in it. */
#define SHORTEST_CYCLE 0.059
#define LONGEST_CYCLE (3600.0 * MFX_STEPS_PER_SECOND)

/* In the order of engine/native/behaviors.py. */
static const mfx_behavior_type *const BEHAVIOR_TYPES[] = {
    &mfx_gravity,     &mfx_drag,         &mfx_wind,
    &mfx_attractor,   &mfx_vortex,       &mfx_acceleration,
    &mfx_noise,       &mfx_orbit,        &mfx_speed_over_life,
    &mfx_speed_limit, &mfx_jitter,       &mfx_rotation_over_life,
    &mfx_steer,       &mfx_drift,        &mfx_wave,
    &mfx_at_birth,    &mfx_collide_wall, &mfx_confine,
    &mfx_kill,        &mfx_bounds,       &mfx_sub_emitter,
    &mfx_health,      &mfx_hunt,         &mfx_flee,
    &mfx_seek,        &mfx_report,       &mfx_along_beam,
    &mfx_thrust,      &mfx_spiral,
};

static void read_recipe(mfx_reader *in, mfx_recipe *recipe) {
    for (int k = 0; k < MFX_RANGES; k++) {
        recipe->low[k] = mfx_read_float(in);
        recipe->spread[k] = mfx_read_float(in);
        recipe->salts[k] = mfx_read_salt(in);
    }
    recipe->zone = mfx_read_zone(in);
    mfx_require(in, recipe->zone != NULL);
    recipe->rate_count = mfx_read_count(in, MFX_MOST_PARTS);
    recipe->rates = mfx_read_array(in, recipe->rate_count, sizeof(double));
}

mfx_status mfx_load_recipe(const mfx_host *host, const void *data, size_t size,
                           mfx_recipe **loaded) {
    mfx_reader in = mfx_open(host, data, size, sizeof(mfx_recipe));
    if (in.loaded) read_recipe(&in, in.loaded);
    *loaded = mfx_close(&in);
    return in.status;
}

static void read_counter(mfx_reader *in, mfx_counter *counter) {
    counter->kind = (mfx_counter_kind)mfx_read_count(in, MFX_PIXELS);
    counter->salt = mfx_read_salt(in);
    counter->first_serial = mfx_read_salt(in);
    counter->quiet_from = mfx_read_number(in);
    counter->zone = mfx_read_zone(in);
    switch (counter->kind) {
    case MFX_BURST:
        counter->burst.count = mfx_read_count(in, INT32_MAX);
        counter->burst.time = mfx_read_number(in);
        counter->burst.repeat = mfx_read_number(in);
        counter->burst.interval = mfx_read_number(in);
        counter->burst.even = mfx_read_flag(in);
        counter->burst.once = mfx_read_flag(in);
        break;
    case MFX_DISTANCE: counter->spacing = mfx_read_number(in); break;
    case MFX_MAINTAIN:
        counter->maintain.count = mfx_read_number(in);
        counter->maintain.per_second = mfx_read_number(in);
        break;
    case MFX_PIXELS:
        counter->grid.count = mfx_read_count(in, 1 << 24);
        counter->grid.scale = narrow(mfx_read_vec(in));
        counter->grid.cells = mfx_read_array(in, counter->grid.count, sizeof *counter->grid.cells);
        break;
    default: break;
    }
}

int32_t mfx_read_layer_index(mfx_reader *in) { return mfx_read_count(in, in->layer_count) - 1; }

static mfx_behavior *read_behavior(mfx_reader *in, mfx_layer *layer, int32_t index) {
    int32_t last_type = sizeof BEHAVIOR_TYPES / sizeof *BEHAVIOR_TYPES - 1;
    const mfx_behavior_type *type = BEHAVIOR_TYPES[mfx_read_count(in, last_type)];
    mfx_behavior *behavior = mfx_allocate(in, 1, type->size);
    if (!behavior) return NULL;
    *behavior = (mfx_behavior){type, index, layer->own_rows, type->rows, type->columns, -1};
    type->read(in, behavior);
    layer->own_rows += behavior->rows;
    layer->columns |= behavior->columns;
    layer->has_activity |= type->activity != NULL;
    layer->has_setup |= type->setup != NULL;
    layer->has_update |= type->update != NULL;
    layer->has_late_update |= type->late_update != NULL;
    layer->has_sub_emitters |= type == &mfx_sub_emitter;
    layer->has_reports |= type == &mfx_report;
    return behavior;
}

static void read_layer(mfx_reader *in, mfx_layer *layer) {
    layer->enabled = mfx_read_flag(in);
    layer->is_local = mfx_read_flag(in);
    layer->keeps_order = mfx_read_flag(in);
    layer->is_triggered = mfx_read_flag(in);
    layer->repeats = mfx_read_flag(in);
    layer->fits_radius = mfx_read_flag(in);
    layer->fit = narrow(mfx_read_vec(in));
    layer->aim = (mfx_aim)mfx_read_count(in, MFX_ALONG_NORMAL);
    layer->aligns_to_launch = mfx_read_flag(in);
    layer->follows_motion = mfx_read_flag(in);
    if (mfx_read_flag(in)) layer->columns |= MFX_PAIR(MFX_COURSE_X);
    layer->max_particles = mfx_read_count(in, MFX_MOST_LAYER_PARTICLES);
    layer->inherit_velocity = mfx_read_float(in);
    layer->burst_salt = mfx_read_salt(in);
    layer->first = mfx_read_number(in);
    layer->last = mfx_read_number(in);
    layer->rate_scale = mfx_read_number(in);
    mfx_read_table(in, &layer->rate_curve, 1);
    mfx_read_layer_place(in, &layer->place);
    read_recipe(in, &layer->recipe);

    layer->counter_count = mfx_read_count(in, MFX_MOST_PARTS);
    layer->counters = mfx_allocate(in, layer->counter_count, sizeof *layer->counters);
    for (int32_t k = 0; layer->counters && k < layer->counter_count; k++)
        read_counter(in, &layer->counters[k]);
    layer->behavior_count = mfx_read_count(in, MFX_MOST_PARTS);
    layer->behaviors =
        (mfx_behavior **)mfx_allocate(in, layer->behavior_count, sizeof(mfx_behavior *));
    for (int32_t k = 0; layer->behaviors && k < layer->behavior_count; k++)
        layer->behaviors[k] = read_behavior(in, layer, k);

    layer->trails.spacing = mfx_read_count(in, INT32_MAX);
    layer->trails.points = mfx_read_count(in, MFX_MOST_TRAIL_POINTS);
    layer->trails.stays_behind = mfx_read_flag(in);
    layer->trails.heir = mfx_read_layer_index(in);
    layer->trails.seconds = mfx_read_float(in);
    mfx_require(in, !layer->trails.points == !layer->trails.spacing);
    layer->trails.row = layer->own_rows;
    layer->own_rows += 3 * layer->trails.points;
    /* Python names these rows when particles move between engines, so the two must agree. */
    mfx_require(in, mfx_read_count(in, INT32_MAX) == layer->own_rows);

    if (layer->has_late_update) layer->columns |= MFX_PAIR(MFX_PREVIOUS_VX);
    if (layer->fits_radius) layer->columns |= MFX_BIT(MFX_RADIUS);
    if (layer->is_local) layer->columns |= MFX_PAIR(MFX_ROUNDING_X);
    if (layer->keeps_order) layer->columns |= MFX_BIT(MFX_BIRTH_TIME);
}

/* A layer in which ribbons run out comes earlier, has the same paths, and does nothing itself. */
static bool heir_fits(const mfx_effect *effect, int32_t index) {
    mfx_trail_layout trails = effect->layers[index].trails;
    if (trails.heir < 0) return true;
    const mfx_layer *heir = &effect->layers[trails.heir];
    return trails.heir < index && trails.points && heir->trails.points == trails.points &&
           heir->trails.heir < 0 && !heir->counter_count && !heir->behavior_count;
}

/* Each layer steps once, after all that spawn into it, and none acts on itself. */
static bool layers_fit(const mfx_effect *effect) {
    bool has_stepped[MFX_MOST_LAYERS] = {0};
    for (int32_t turn = 0; turn < effect->layer_count; turn++) {
        int32_t index = effect->parents_first[turn];
        if (has_stepped[index] || !heir_fits(effect, index)) return false;
        has_stepped[index] = true;
        for (int32_t k = 0; k < effect->layers[index].behavior_count; k++) {
            const mfx_behavior *behavior = effect->layers[index].behaviors[k];
            int32_t other = behavior->other_layer;
            bool spawns = behavior->type == &mfx_sub_emitter && other >= 0;
            if (other == index || (spawns && has_stepped[other])) return false;
        }
    }
    return true;
}

void mfx_read_effect(mfx_reader *in, mfx_effect *effect) {
    effect->cycle_steps = mfx_read_between(in, SHORTEST_CYCLE, LONGEST_CYCLE);
    effect->loop = mfx_read_flag(in);
    effect->cycles_to_repeat = mfx_read_count(in, INT32_MAX);
    effect->marker_count = mfx_read_count(in, MFX_MOST_PARTS);
    effect->markers = mfx_read_array(in, effect->marker_count, sizeof(double));
    int32_t count = in->layer_count = effect->layer_count = mfx_read_count(in, MFX_MOST_LAYERS);
    for (int32_t k = 0; k < count; k++) effect->parents_first[k] = mfx_read_count(in, count - 1);
    effect->layers = mfx_allocate(in, count, sizeof *effect->layers);
    for (int32_t k = 0; effect->layers && k < count; k++) read_layer(in, &effect->layers[k]);
    if (in->status == MFX_OK) mfx_require(in, layers_fit(effect));
}

mfx_status mfx_load_effect(const mfx_host *host, const void *data, size_t size,
                           mfx_effect **loaded) {
    mfx_reader in = mfx_open(host, data, size, sizeof(mfx_effect));
    if (in.loaded) mfx_read_effect(&in, in.loaded);
    *loaded = mfx_close(&in);
    return in.status;
}
