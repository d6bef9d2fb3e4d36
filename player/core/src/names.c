/* Finds the things in a pack, and words its errors. */
#include "pack.h"

const char *mfx_status_text(mfx_status status) {
    switch (status) {
    case MFX_OK: return "all is well";
    case MFX_OUT_OF_MEMORY: return "there is not enough memory";
    case MFX_BAD_DATA: return "the pack is damaged or cut short: export it again";
    case MFX_NOT_A_PACK: return "this is not a motefx pack: make one with `motefx pack`";
    case MFX_NEWER_PACK: return "the pack is from a newer motefx: update this game's player";
    default: return "a number is not finite or is out of range, or the copy is unknown";
    }
}

bool mfx_same_text(const char *a, const char *b) {
    for (; *a && *a == *b; a++) b++;
    return *a == *b;
}

const mfx_effect_info *mfx_pack_effect(const mfx_pack *pack, int32_t index) {
    return index >= 0 && index < pack->effect_count ? &pack->effects[index].info : NULL;
}

const mfx_image *mfx_pack_image(const mfx_pack *pack, int32_t index) {
    return index >= 0 && index < pack->image_count ? &pack->images[index] : NULL;
}

int32_t mfx_find_effect(const mfx_pack *pack, const char *name) {
    for (int32_t k = 0; k < pack->effect_count; k++)
        if (mfx_same_text(pack->effects[k].info.name, name)) return k;
    return -1;
}

int32_t mfx_find_parameter(const mfx_effect_info *effect, const char *name) {
    for (int32_t k = 0; k < effect->parameter_count; k++)
        if (mfx_same_text(effect->parameters[k].name, name)) return k;
    return -1;
}

static int32_t find(const char *const *names, int32_t count, const char *name) {
    for (int32_t k = 0; k < count; k++)
        if (mfx_same_text(names[k], name)) return k;
    return -1;
}

int32_t mfx_find_trigger(const mfx_effect_info *effect, const char *name) {
    return find(effect->triggers, effect->trigger_count, name);
}

int32_t mfx_find_emitter(const mfx_effect_info *effect, const char *name) {
    return find(effect->emitters, effect->emitter_count, name);
}
