/* MoteFXNativePack: a loaded pack. */
#include "binding.h"

static METHOD(load) {
    mfx_pack_free(self->pack);
    make_error(out, mfx_pack_load(&host, in[0].items, (size_t)in[0].count, &self->pack));
}

static void append_names(gd_variant *to, const char *const *names, int32_t count) {
    gd_variant list;
    make_array(&list);
    for (int32_t k = 0; k < count; k++) append_text(&list, names[k]);
    append_item(to, &list);
}

/* Each is [name, min, max, and its default as one number or four]. */
static void append_parameters(gd_variant *to, const mfx_effect_info *effect) {
    gd_variant list, item;
    make_array(&list);
    for (int32_t k = 0; k < effect->parameter_count; k++) {
        const mfx_parameter *parameter = &effect->parameters[k];
        make_array(&item);
        append_text(&item, parameter->name);
        append_number(&item, parameter->min);
        append_number(&item, parameter->max);
        for (int c = 0; c < (parameter->is_color ? 4 : 1); c++)
            append_number(&item, parameter->initial[c]);
        append_item(&list, &item);
    }
    append_item(to, &list);
}

/* Each is [name, parameters, triggers, emitters]. */
static METHOD(get_effects) {
    const mfx_pack *pack = self->pack;
    make_array(out);
    for (int32_t k = 0; pack && mfx_pack_effect(pack, k); k++) {
        const mfx_effect_info *effect = mfx_pack_effect(pack, k);
        gd_variant item;
        make_array(&item);
        append_text(&item, effect->name);
        append_parameters(&item, effect);
        append_names(&item, effect->triggers, effect->trigger_count);
        append_names(&item, effect->emitters, effect->emitter_count);
        append_item(out, &item);
    }
}

/* Each is [the bytes of its PNG, whether it is smooth]. */
static METHOD(get_images) {
    const mfx_pack *pack = self->pack;
    make_array(out);
    for (int32_t k = 0; pack && mfx_pack_image(pack, k); k++) {
        const mfx_image *image = mfx_pack_image(pack, k);
        gd_variant item, part;
        make_array(&item);
        void *png = make_packed(&part, GD_BYTES, image->png_size);
        if (png) memcpy(png, image->png, image->png_size);
        append_item(&item, &part);
        make_bool(&part, image->smooth);
        append_item(&item, &part);
        append_item(out, &item);
    }
}

const native_class PACK_CLASS = {
    "MoteFXNativePack",
    .methods =
        (const method[]){
            {"load", "B", load},
            {"get_effects", "", get_effects},
            {"get_images", "", get_images},
            {0},
        },
};
