/* Chooses what a shape with a material reads. */
#include "raster_setup.h"

mfx_octagon mfx_set_material(mfx_shaded *shaded, const band *on, int frame, float blend,
                             uint32_t exact_level, float erosion) {
    const mfx_raster_texture *texture = on->batch->texture;
    const mfx_raster_material *material = shaded->material = on->batch->material;
    shaded->shape.format = texture->format;
    shaded->shape.blend = (mfx_raster_blend)on->batch->blend;
    shaded->band_top = (int32_t)on->top, shaded->band_bottom = (int32_t)on->bottom;
    shaded->antialiases = on->batch->antialiases;
    shaded->thickness = shaded->hollow = 0;
    point texels = size_of(texture);
    bool has_cells = texture->format == MFX_TEXELS_NEAREST && texels.x * texels.y > 1;
    shaded->cells_across = has_cells ? texels.x : 0, shaded->cells_down = has_cells ? texels.y : 0;

    float eroded = material->erodes ? erosion * (255.0f / MFX_ALPHA_STEP) : 0;
    int steps = (int)mfx_minf(mfx_maxf(eroded, 0), MFX_OCTAGONS - 1);
    mipmap_mix mix = mix_for(texture, exact_level, 1);
    float blur = (float)mix.blur * 0x1p-16f, total = 0;
    blend = material->blends_frames ? mfx_minf(mfx_maxf(blend, 0), 1) : 0;
    mfx_octagon octagon = MFX_NO_OCTAGON;
    shaded->source_count = 0;
    for (int i = 0; i < 4; i++) {
        int level = mix.level + i % 2, shown = i < 2 ? frame : (frame + 1) % texture->frames;
        float weight = (i % 2 ? blur : 1 - blur) * (i < 2 ? 1 - blend : blend);
        if (weight < 1.0f / 4096) continue;
        total += weight;
        int source = shaded->source_count++;
        shaded->shares[source] = source ? (uint16_t)(weight / total * 65535) : 0;
        shaded->sources[source].texels = mfx_texels_of(texture, level, shown);
        shaded->sources[source].width = texture->mipmaps[level].width;
        shaded->sources[source].height = texture->mipmaps[level].height;
        mfx_include(&octagon, mfx_octagon_of(texture, level, shown) + steps);
    }
    return octagon;
}
