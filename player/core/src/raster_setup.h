/* What quads and ribbons share in becoming shapes to fill. The rules are OpenGL's. */
#ifndef MFX_RASTER_SETUP_H
#define MFX_RASTER_SETUP_H

#include "cpu.h"
#include "maths.h"
#include "raster_shape.h"

/* Shapes move up and left by this much, so that a pixel whose center is exactly on the top or left
 * edge is inside, however the arithmetic rounds. */
static const float NUDGE = 1.0f / 1024;
/* A change of color, out of 255, that is worth halving the work of sampling. */
static const float UNSEEN = 1.5f;

/* One batch, being drawn on one band of rows. */
typedef struct {
    const mfx_raster_target *target;
    const mfx_raster_sprites *sprites;
    const mfx_raster_batch *batch;
    float top, bottom;
    float cosine, sine; /* of the camera's rotation, times its zoom */
    bool has_avx2;
    mfx_fill *fill;
    mfx_fill_box *fill_box;
    mfx_fill_shaded *fill_shaded;
} band;

typedef struct {
    float x, y;
} point;

MFX_INLINE point to_pixels(const band *on, float x, float y) {
    x -= on->target->camera_x, y -= on->target->camera_y;
    return (point){x * on->cosine + y * on->sine - (0.5f + NUDGE),
                   y * on->cosine - x * on->sine - (0.5f + NUDGE)};
}

MFX_INLINE int32_t row_from(const band *on, float y) {
    y = mfx_minf(mfx_maxf(y, on->top), on->bottom);
    return (int32_t)y + ((float)(int32_t)y < y);
}

/* Returns whether any of the band's rows lie between. */
MFX_INLINE bool set_rows(mfx_shape *shape, const band *on, float top, float bottom) {
    shape->top = row_from(on, top);
    shape->bottom = row_from(on, bottom);
    return shape->top < shape->bottom;
}

/* Premultiplied, from 0 to 1, in the target's order. */
typedef struct {
    float channel[4];
} tint;

/* `color` is a sprite's four bytes. Light hides nothing, so it has no alpha. */
MFX_INLINE tint tint_of(uint32_t color, float opacity, float glow, bool bgra, bool is_light) {
    float red = (int32_t)(color & 255), green = (int32_t)(color >> 8 & 255),
          blue = (int32_t)(color >> 16 & 255);
    float alpha = (float)(int32_t)(color >> 24) * opacity * (1.0f / 255),
          share = alpha * (1.0f / 255);
    return (tint){{(bgra ? blue : red) * share, green * share, (bgra ? red : blue) * share,
                   is_light ? 0 : alpha * (1 - glow)}};
}

MFX_INLINE bool is_light(const band *on) {
    return on->batch->blend == MFX_RASTER_ADD || on->batch->blend == MFX_RASTER_SCREEN;
}

MFX_INLINE uint32_t color_of(const band *on, size_t sprite) {
    uint32_t color;
    memcpy(&color, on->sprites->color + 4 * sprite, sizeof color);
    return color;
}

MFX_INLINE uint32_t wrapped(float value) {
    return (uint32_t)(int64_t)mfx_minf(mfx_maxf(value, -0x1p62f), 0x1p62f);
}

/* `place` runs from -0.5 to 0.5 across `side` texels, each of which is `unit` in fixed point. */
MFX_INLINE mfx_coordinate to_fixed(const mfx_shape *shape, mfx_plane place, int32_t side,
                                   float unit) {
    /* Rounded steps drift, so they count from a pixel that is near both the shape and the screen.
     */
    int32_t x = (int32_t)mfx_minf(mfx_maxf(shape->origin_x, 0), 0x1p15f);
    int32_t y = (int32_t)mfx_minf(mfx_maxf(shape->origin_y, 0), 0x1p15f);
    /* Filtering starts half a texel in, and rounds. It has no ties, so the nudge is undone. */
    bool is_filtered = shape->format != MFX_TEXELS_NEAREST;
    float back = is_filtered ? NUDGE : 0, start = is_filtered ? 0.5f - 1.0f / 512 : 0;
    float there = ((float)x - shape->origin_x - back) * place.per_x +
                  ((float)y - shape->origin_y - back) * place.per_y + (place.at_origin + 0.5f);
    float scale = (float)side * unit;
    uint32_t per_x = wrapped(place.per_x * scale), per_y = wrapped(place.per_y * scale);
    return (mfx_coordinate){wrapped(there * scale - start * unit) - x * per_x - y * per_y, per_x,
                            per_y};
}

MFX_INLINE mfx_sampler sampler_of(const mfx_shape *shape, const mfx_raster_texture *texture,
                                  int level, int frame, mfx_plane u, mfx_plane v) {
    int32_t width = texture->mipmaps[level].width, height = texture->mipmaps[level].height;
    int32_t shift = __builtin_clz(width | height) - 10; /* so that the longer side takes 30 bits */
    float unit = (float)(256 << shift);
    return (mfx_sampler){
        mfx_texels_of(texture, level, frame), width, height, shift, to_fixed(shape, u, width, unit),
        to_fixed(shape, v, height, unit)};
}

/* The mipmap whose texels are a pixel in size, once that is divided by `sharpening`. It has 16 bits
 * of fraction. */
MFX_INLINE uint32_t level_for(point texels, mfx_plane u, mfx_plane v, float sharpening) {
    point across = {u.per_x * texels.x, v.per_x * texels.y},
          down = {u.per_y * texels.x, v.per_y * texels.y};
    float squared =
        mfx_maxf(across.x * across.x + across.y * across.y, down.x * down.x + down.y * down.y);
    squared = mfx_maxf(squared / (sharpening * sharpening), 1);
    /* A float's bits are nearly its logarithm, with 23 bits of fraction, and 24 for its root's. */
    return (mfx_bitsf(squared) - mfx_bitsf(1)) >> 8;
}

MFX_INLINE point size_of(const mfx_raster_texture *texture) {
    return (point){(float)texture->mipmaps[0].width, (float)texture->mipmaps[0].height};
}

/* A mipmap, and the share of the next in 65,536ths. */
typedef struct {
    int level;
    uint16_t blur;
} mipmap_mix;

/* The mipmaps on both sides of `exact_level`, or only one where the other would not show. */
MFX_INLINE mipmap_mix mix_for(const mfx_raster_texture *texture, uint32_t exact_level,
                              float opacity) {
    int level = (int)(exact_level >> 16);
    if (level >= texture->levels - 1) return (mipmap_mix){texture->levels - 1, 0};
    uint16_t blur = (uint16_t)exact_level;
    float difference = texture->mipmaps[level].detail * opacity;
    float to_sharp = difference * (float)blur * 0x1p-16f, to_blurred = difference - to_sharp;
    bool is_one = mfx_minf(to_sharp, to_blurred) <= UNSEEN;
    return (mipmap_mix){level + (is_one & (to_blurred < to_sharp)), is_one ? 0 : blur};
}

/* The shape's origin must be set. */
MFX_INLINE void set_texture(mfx_shape *shape, const mfx_raster_texture *texture, int frame,
                            mfx_plane u, mfx_plane v, mipmap_mix mix) {
    shape->format = texture->format;
    shape->blur = mix.blur;
    shape->sharp = sampler_of(shape, texture, mix.level, frame, u, v);
    if (mix.blur) shape->blurred = sampler_of(shape, texture, mix.level + 1, frame, u, v);
}

/* The columns of a sprite's shading. A ribbon's points have the last two in place of a quad's. */
enum { EROSION, PATTERN, THICKNESS, FRAME_BLEND, ALONG = THICKNESS, FRAME = FRAME_BLEND };

MFX_INLINE const float *shading_of(const band *on, size_t sprite) {
    return on->batch->shading + 4 * (sprite - (size_t)on->batch->first);
}

/* Sets what quads and ribbons have alike, with `blend` of the next frame mixed in. Returns the
 * octagon around all that `erosion` may leave. */
mfx_octagon mfx_set_material(mfx_shaded *shaded, const band *on, int frame, float blend,
                             uint32_t exact_level, float erosion);

void mfx_draw_quads(const band *on);
void mfx_draw_ribbons(const band *on);

#endif
