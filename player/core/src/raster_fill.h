/* Fills a shape, in blocks of LANES pixels of a row.
 *
 * A list of blocks goes through the stages of a fragment shader, one loop to a stage: locate
 * texels, filter them, then tint and blend. Short loops let the processor overlap many blocks, and
 * another look is one more loop over the colors. What a pixel gets depends only on where it is,
 * so every vector width, band and clip gives the same bytes. */
#ifndef MFX_RASTER_FILL_H
#define MFX_RASTER_FILL_H

#include "raster_shape.h"
#include "raster_vector.h"

enum { BLOCKS = 64 };

/* Each block's first pixel, and how many from there on are inside the shape. */
typedef struct {
    int32_t x[BLOCKS], y[BLOCKS], length[BLOCKS];
    int count;
} blocks;

/* Four channels with room for arithmetic: red and blue are `even`, green and alpha `odd`. */
typedef struct {
    pairs even, odd;
} colors;

/* For each pixel, the texel at or before it, and the 256ths from there toward the next. */
typedef struct {
    uint32_t index[LANES];
    pairs across, down;
} texel_places;

VECTOR colors unpacked(words pixels) { return (colors){(pairs)pixels & 255, (pairs)pixels >> 8}; }
VECTOR words packed(colors color) { return (words)(color.even | color.odd << 8); }

/* Clamping repeats the texture's border, and keeps every read inside it. */
VECTOR words in_texels(mfx_coordinate coordinate, uint32_t x, uint32_t y, int32_t shift,
                       int32_t side) {
    uint32_t first = coordinate.at_zero + x * coordinate.per_x + y * coordinate.per_y;
    ints value = (ints)(first + (words)lane_numbers() * coordinate.per_x) >> shift;
    return (words)clamped_whole(value, 256 * (side - 1));
}

VECTOR void locate(const blocks *list, const mfx_sampler *restrict sampler,
                   texel_places *restrict found) {
    for (int block = 0; block < list->count; block++) {
        words u =
            in_texels(sampler->u, list->x[block], list->y[block], sampler->shift, sampler->width);
        words v =
            in_texels(sampler->v, list->x[block], list->y[block], sampler->shift, sampler->height);
        words index = (v >> 8) * (uint32_t)sampler->width + (u >> 8);
        memcpy(found[block].index, &index, sizeof index);
        found[block].across = first_twice((pairs)u) & 255;
        found[block].down = first_twice((pairs)v) << 8;
    }
}

/* From bytes, the value that is `share` 256ths of the way between, times 256. */
VECTOR pairs between(pairs from, pairs to, pairs share) {
    return (from << 8) + (to - from) * share;
}

/* `share` is in 65,536ths. */
VECTOR colors mixed(colors from, colors to, pairs share) {
    return (colors){scaled(from.even, ~share) + scaled(to.even, share),
                    scaled(from.odd, ~share) + scaled(to.odd, share)};
}

VECTOR colors filter_row(const uint32_t *texels, const texel_places *at) {
    colors left = unpacked(gather(texels, at->index)),
           right = unpacked(gather(texels + 1, at->index));
    return (colors){between(left.even, right.even, at->across),
                    between(left.odd, right.odd, at->across)};
}

/* RGBA times 256. */
VECTOR colors filter(const mfx_sampler *sampler, const texel_places *at, mfx_texel_format format) {
    if (format == MFX_TEXELS_COLOR) {
        return mixed(filter_row(sampler->texels, at),
                     filter_row(sampler->texels + sampler->width, at), at->down);
    }
    colors texel = unpacked(gather(sampler->texels, at->index));
    if (format == MFX_TEXELS_NEAREST) return (colors){texel.even << 8, texel.odd << 8};
    pairs upper_and_lower = between(texel.even, texel.odd, at->across);
    pairs parts = scaled(upper_and_lower, (pairs)((words)at->down ^ 0xFFFF));
    pairs alpha = parts + swapped(parts);
    return (colors){alpha, alpha};
}

VECTOR void sample(const blocks *list, const mfx_shape *restrict shape, mfx_texel_format format,
                   colors *restrict texels) {
    texel_places at[BLOCKS];
    locate(list, &shape->sharp, at);
    for (int block = 0; block < list->count; block++)
        texels[block] = filter(&shape->sharp, &at[block], format);
    if (format == MFX_TEXELS_NEAREST || !shape->blur) return;
    locate(list, &shape->blurred, at);
    for (int block = 0; block < list->count; block++) {
        colors blurred = filter(&shape->blurred, &at[block], format);
        texels[block] = mixed(texels[block], blurred, shape->blur + (pairs){0});
    }
}

/* In 65,535ths. */
VECTOR colors to_tint(const floats channels[4]) {
    words whole[4];
    for (int i = 0; i < 4; i++) whole[i] = (words)truncated(clamped(channels[i], 0, 1) * 65535.0f);
    return (colors){paired(whole[0], whole[2]), paired(whole[1], whole[3])};
}

VECTOR colors tinted(colors color, colors tint) {
    return (colors){scaled(color.even, tint.even), scaled(color.odd, tint.odd)};
}

VECTOR void apply_gradient(const blocks *list, const mfx_shape *restrict shape,
                           colors *restrict texels) {
    for (int block = 0; block < list->count; block++) {
        floats x = to_floats(list->x[block] + lane_numbers()) - shape->origin_x, channels[4];
        float y = (float)list->y[block] - shape->origin_y;
        for (int i = 0; i < 4; i++) {
            mfx_plane plane = shape->gradient[i];
            channels[i] = x * plane.per_x + (y * plane.per_y + plane.at_origin);
        }
        texels[block] = tinted(texels[block], to_tint(channels));
    }
}

/* a * b / 255 for bytes, rounded to the nearest. */
VECTOR words product(colors a, pairs b_even, pairs b_odd) {
    pairs one_255th = 257 + (pairs){0};
    return packed(
        (colors){scaled(a.even * b_even + 128, one_255th), scaled(a.odd * b_odd + 128, one_255th)});
}

/* A source of zero changes nothing, in any blend. That of add and screen has no alpha. */
VECTOR words blended(colors source, words pixels, mfx_raster_blend mode) {
    words added = packed(source);
    if (mode == MFX_RASTER_ADD) return saturating_sum(added, pixels);
    colors under = unpacked(pixels);
    if (mode == MFX_RASTER_SCREEN) {
        return saturating_sum(added, product(under, source.even ^ 255, source.odd ^ 255));
    }
    if (mode == MFX_RASTER_MULTIPLY) {
        added = (product(under, source.even, source.odd) & 0xFFFFFF) | (added & 0xFF000000);
    }
    pairs kept = second_twice(source.odd) ^ 255;
    return saturating_sum(added, product(under, kept, kept));
}

/* For a block that crosses the target's right edge. */
VECTOR_TARGET __attribute__((noinline, cold)) static void
blend_part(const colors *source, uint8_t *place, int32_t length, mfx_raster_blend mode) {
    words pixels = {0};
    memcpy(&pixels, place, 4 * (size_t)length);
    pixels = blended(*source, pixels, mode);
    memcpy(place, &pixels, 4 * (size_t)length);
}

VECTOR void blend(const blocks *restrict list, const mfx_raster_target *restrict target,
                  const mfx_shape *restrict shape, colors *restrict texels, mfx_raster_blend mode) {
    colors tint = {(pairs)(shape->tint_even + (words){0}), (pairs)(shape->tint_odd + (words){0})};
    for (int block = 0; block < list->count; block++) {
        int32_t x = list->x[block];
        pairs inside = (pairs)(lane_numbers() < list->length[block]);
        colors source = tinted(texels[block], (colors){tint.even & inside, tint.odd & inside});
        source = (colors){(source.even + 128) >> 8, (source.odd + 128) >> 8};
        uint8_t *place =
            target->pixels + (ptrdiff_t)list->y[block] * target->pitch + 4 * (ptrdiff_t)x;
        if (x + LANES <= target->right) {
            words pixels;
            memcpy(&pixels, place, sizeof pixels);
            pixels = blended(source, pixels, mode);
            memcpy(place, &pixels, sizeof pixels);
        } else {
            texels[block] = source;
            blend_part(&texels[block], place, list->length[block], mode);
        }
    }
}

/* Constant arguments have the compiler make a loop for each format and each blend. */
VECTOR_TARGET __attribute__((noinline)) static void shade(const blocks *restrict list,
                                                          const mfx_raster_target *restrict target,
                                                          const mfx_shape *restrict shape) {
    colors texels[BLOCKS];
    switch (shape->format) {
    case MFX_TEXELS_NEAREST: sample(list, shape, MFX_TEXELS_NEAREST, texels); break;
    case MFX_TEXELS_COLOR: sample(list, shape, MFX_TEXELS_COLOR, texels); break;
    default: sample(list, shape, MFX_TEXELS_WHITE, texels);
    }
    if (target->bgra && shape->format != MFX_TEXELS_WHITE) {
        for (int block = 0; block < list->count; block++)
            texels[block].even = swapped(texels[block].even);
    }
    if (shape->has_gradient) apply_gradient(list, shape, texels);
    switch (shape->blend) {
    case MFX_RASTER_ADD: blend(list, target, shape, texels, MFX_RASTER_ADD); break;
    case MFX_RASTER_MULTIPLY: blend(list, target, shape, texels, MFX_RASTER_MULTIPLY); break;
    case MFX_RASTER_SCREEN: blend(list, target, shape, texels, MFX_RASTER_SCREEN); break;
    default: blend(list, target, shape, texels, MFX_RASTER_NORMAL);
    }
}

VECTOR floats edge_at(const mfx_edges *edges, int edge, floats y) {
    return (y - edges->y[edge]) * edges->slope[edge] + edges->x[edge];
}

/* The first pixel inside the shape, and the one after the last, on LANES rows from `top`. */
VECTOR void find_spans(const mfx_raster_target *target, const mfx_shape *shape, int32_t top,
                       int32_t *starts, int32_t *ends) {
    floats y = to_floats(top + lane_numbers());
    floats left = all((float)target->left), right = all((float)target->right);
    for (int edge = 0; edge < 4; edge++) {
        left = greatest(edge_at(&shape->left, edge, y), left);
        right = least(edge_at(&shape->right, edge, y), right);
    }
    left = least(left, all((float)target->right));
    ints start = ceiling(left), end = ceiling(greatest(right, left));
    memcpy(starts, &start, sizeof start);
    memcpy(ends, &end, sizeof end);
}

VECTOR void fill(const mfx_raster_target *restrict target, const mfx_shape *restrict shape) {
    int32_t starts[MFX_BAND_ROWS + LANES], ends[MFX_BAND_ROWS + LANES];
    int32_t rows = shape->bottom - shape->top;
    for (int32_t row = 0; row < rows; row += LANES)
        find_spans(target, shape, shape->top + row, starts + row, ends + row);
    blocks list;
    int count = 0;
    for (int32_t row = 0; row < rows; row++) {
        /* LANES blocks are always written, and those needed are kept: a branch would cost more. */
        int32_t x = starts[row], end = ends[row];
        __builtin_prefetch(target->pixels + (ptrdiff_t)(shape->top + row) * target->pitch +
                           4 * (ptrdiff_t)x);
        do {
            ints firsts = x + LANES * lane_numbers(), lengths = end - firsts,
                 y = shape->top + row + (ints){0};
            memcpy(list.x + count, &firsts, sizeof firsts);
            memcpy(list.y + count, &y, sizeof y);
            memcpy(list.length + count, &lengths, sizeof lengths);
            uint32_t needed = (uint32_t)(end - x + LANES - 1) / LANES;
            count += needed < LANES ? (int)needed : LANES;
            if (count > BLOCKS - LANES) {
                list.count = count;
                shade(&list, target, shape);
                count = 0;
            }
            x += LANES * LANES;
        } while (x < end);
    }
    list.count = count;
    if (count) shade(&list, target, shape);
}

#endif
