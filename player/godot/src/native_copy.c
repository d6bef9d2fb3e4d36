/* MoteFXNativeCopy: one copy of an effect, in a world of its own, so that each node has a clock.
 * Controls that can fail give null or a sentence. */
#include "binding.h"

/* Takes a pack, an effect's place in it, and a seed. */
static METHOD(create) {
    if (!in[0].object->pack) {
        make_error(out, MFX_BAD_ARGUMENT);
        return;
    }
    mfx_copy_end(self->world, self->id);
    mfx_copy_release(self->world, self->id);
    self->id = mfx_copy_new(self->world, in[0].object->pack, in[1].integer, in[2].integer, 0);
    make_error(out, self->id ? MFX_OK : MFX_BAD_ARGUMENT);
}

static METHOD(replace) {
    if (in[0].object->pack && in[1].object->pack)
        make_error(out, mfx_world_replace(self->world, in[0].object->pack, in[1].object->pack));
}

/* Gives whether there are events. */
static METHOD(advance) {
    const mfx_event *events;
    self->list = (mfx_draw_list){0};
    bool has_run = mfx_world_skip(self->world, in[0].number) != MFX_BAD_ARGUMENT;
    make_bool(out, has_run && mfx_world_events(self->world, &events));
}

/* Each is [kind, name, emitter, and the x and y of its place, velocity and normal]. */
static METHOD(get_events) {
    const mfx_event *event;
    make_array(out);
    for (int32_t left = mfx_world_events(self->world, &event); left; left--, event++) {
        gd_variant item;
        make_array(&item);
        append_number(&item, event->kind);
        append_text(&item, event->name);
        append_text(&item, event->emitter);
        const float numbers[] = {event->x,          event->y,        event->velocity_x,
                                 event->velocity_y, event->normal_x, event->normal_y};
        for (int k = 0; k < 6; k++) append_number(&item, numbers[k]);
        append_item(out, &item);
    }
}

/* Takes degrees, a scale, and the two flips. Those come last, so that a turn that goes with a flip
 * is made at once too. */
static METHOD(orient) {
    mfx_status status = mfx_copy_set_rotation(self->world, self->id, in[0].number);
    if (!status) status = mfx_copy_set_scale(self->world, self->id, in[1].number);
    if (!status) status = mfx_copy_set_flip(self->world, self->id, in[2].flag, in[3].flag);
    make_error(out, status);
}

static METHOD(move_to) {
    make_error(out,
               mfx_copy_move_to(self->world, self->id, in[0].number, in[1].number, in[2].flag));
}

static METHOD(set_velocity) {
    make_error(out, mfx_copy_set_velocity(self->world, self->id, in[0].number, in[1].number));
}

static METHOD(set_target) {
    make_error(out, mfx_copy_set_target(self->world, self->id, in[0].number, in[1].number));
}

static METHOD(set_number) {
    make_error(out, mfx_copy_set_number(self->world, self->id, in[0].integer, in[1].number));
}

static METHOD(set_color) {
    make_error(out, mfx_copy_set_color(self->world, self->id, in[0].integer, in[1].number,
                                       in[2].number, in[3].number, in[4].number));
}

static METHOD(burst) {
    int32_t count = in[0].integer >= 0 && in[0].integer <= INT32_MAX ? in[0].integer : -1;
    make_error(out, mfx_copy_burst(self->world, self->id, count, in[1].integer, in[2].number,
                                   in[3].number));
}

static METHOD(trigger) { make_error(out, mfx_copy_trigger(self->world, self->id, in[0].integer)); }

static METHOD(set_level) {
    mfx_world_set_level(self->world, in[0].object ? in[0].object->solids : NULL);
}

static METHOD(get_bounds) {
    mfx_rectangle box;
    make_rectangle(out, mfx_copy_bounds(self->world, self->id, &box) ? box : (mfx_rectangle){0});
}

static METHOD(get_positions) {
    const float *positions;
    int32_t count = mfx_copy_positions(self->world, self->id, in[0].integer, &positions);
    void *items = make_packed(out, GD_VECTOR2S, count);
    if (items) memcpy(items, positions, 2 * sizeof(float) * count);
}

static METHOD(set_quality) { make_error(out, mfx_world_set_quality(self->world, in[0].number)); }
static METHOD(set_paused) { mfx_copy_set_paused(self->world, self->id, in[0].flag); }
static METHOD(clear_target) { mfx_copy_clear_target(self->world, self->id); }
static METHOD(emit) { make_error(out, mfx_copy_emit(self->world, self->id)); }
static METHOD(stop) { make_error(out, mfx_copy_stop(self->world, self->id)); }
static METHOD(clear) { mfx_copy_clear(self->world, self->id); }
static METHOD(is_emitting) { make_bool(out, mfx_copy_is_emitting(self->world, self->id)); }
static METHOD(is_finished) { make_bool(out, mfx_copy_is_finished(self->world, self->id)); }
static METHOD(get_count) { make_int(out, mfx_copy_count(self->world, self->id)); }

const native_class COPY_CLASS = {
    "MoteFXNativeCopy",
    .has_world = true,
    .methods =
        (const method[]){
            {"create", "pii", create},
            {"replace", "pp", replace},
            {"advance", "f", advance},
            {"get_events", "", get_events},
            {"orient", "ffbb", orient},
            {"move_to", "ffb", move_to},
            {"set_velocity", "ff", set_velocity},
            {"set_target", "ff", set_target},
            {"clear_target", "", clear_target},
            {"set_number", "if", set_number},
            {"set_color", "iffff", set_color},
            {"set_level", "l", set_level},
            {"set_quality", "f", set_quality},
            {"set_paused", "b", set_paused},
            {"emit", "", emit},
            {"stop", "", stop},
            {"clear", "", clear},
            {"burst", "iiff", burst},
            {"trigger", "i", trigger},
            {"is_emitting", "", is_emitting},
            {"is_finished", "", is_finished},
            {"get_count", "", get_count},
            {"get_bounds", "", get_bounds},
            {"get_positions", "i", get_positions},
            {"lay_out", "b", lay_out},
            {"get_material", "i", get_material},
            {"get_vertices", "i", get_vertices},
            {0},
        },
};
