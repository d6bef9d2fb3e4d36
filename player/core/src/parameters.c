/* Works out the factors by which parameters and quality multiply each layer of a copy. */
#include "world.h"

#define LARGEST_FACTOR 1e6

/* The share of its particles that a layer with about this many keeps. */
static double kept_of(double population, double quality) {
    return mfx_min(mfx_max(quality, MFX_FEW / mfx_max(population, 1e-9)), 1);
}

static void apply_binding(const mfx_handle *handle, const mfx_binding *binding, double *factors) {
    const mfx_parameter *parameter = &handle->effect->info.parameters[binding->parameter];
    const double *value = handle->values + (ptrdiff_t)4 * binding->parameter;
    double share = clamp((*value - parameter->min) / (parameter->max - parameter->min), 0, 1);
    double amount =
        mfx_max(binding->start + (binding->end - binding->start) * share, binding->least);
    for (int32_t k = 0; k < binding->place_count; k++) {
        double *factor = &factors[(int32_t)binding->places[k]];
        *factor = clamp(*factor * (parameter->is_color ? value[k] : amount), -LARGEST_FACTOR,
                        LARGEST_FACTOR);
    }
}

void mfx_apply_factors(const mfx_world *world, const mfx_handle *handle) {
    for (int32_t k = 0; handle->active && k < handle->active->group->layer_count; k++) {
        const mfx_packed_layer *layer = &handle->effect->layers[k];
        const mfx_pool *pool = &copy_of(handle)->pools[k];
        double factors[MFX_STRENGTH_FACTORS + MFX_MOST_PARTS];
        for (size_t place = 0; place < sizeof factors / sizeof *factors; place++)
            factors[place] = 1;
        for (int32_t b = 0; b < layer->binding_count; b++)
            apply_binding(handle, &layer->bindings[b], factors);
        /* Parents that were thinned already ask for fewer, so children are not thinned twice. */
        double kept = kept_of(layer->population, world->quality);
        factors[MFX_RATE_FACTOR] *= kept;
        factors[MFX_COUNT_FACTOR] *= kept;
        factors[MFX_CHILDREN_FACTOR] *=
            mfx_min(kept / kept_of(layer->parents_population, world->quality), 1);
        for (int32_t place = 0; place < MFX_STRENGTH_FACTORS + pool->layer->behavior_count; place++)
            pool->factors[place] = (float)factors[place];
    }
}

static mfx_status set(mfx_world *world, mfx_id id, int32_t index, const double *value, int count) {
    const mfx_handle *handle = mfx_handle_of(world, id);
    if (!handle || index < 0 || index >= handle->effect->info.parameter_count ||
        handle->effect->info.parameters[index].is_color != (count == 4))
        return MFX_BAD_ARGUMENT;
    for (int c = 0; c < count; c++)
        if (!(mfx_abs(value[c]) < MFX_INFINITY)) return MFX_BAD_ARGUMENT;
    for (int c = 0; c < count; c++)
        handle->values[4 * index + c] = count == 4 ? clamp(value[c], 0, 1) : value[c];
    mfx_apply_factors(world, handle);
    return MFX_OK;
}

mfx_status mfx_copy_set_number(mfx_world *world, mfx_id id, int32_t parameter, double value) {
    return set(world, id, parameter, &value, 1);
}

mfx_status mfx_copy_set_color(mfx_world *world, mfx_id id, int32_t parameter, double red,
                              double green, double blue, double alpha) {
    return set(world, id, parameter, (double[]){red, green, blue, alpha}, 4);
}
