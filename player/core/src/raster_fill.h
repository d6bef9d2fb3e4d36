/* Fills a shape, LANES pixels at a time. Each goes through the stages of a fragment shader: sample,
 * tint and blend. What a pixel gets depends only on where it is, and never on its lane or on where
 * its span began, so every vector width, band and clip gives the same bytes. */
#ifndef MFX_RASTER_FILL_H
#define MFX_RASTER_FILL_H

#include "raster_shape.h"
#include "raster_vector.h"

/* Four channels with room for arithmetic: red and blue are `even`, green and alpha `odd`. */
typedef struct {
    pairs even, odd;
} colors;

/* Pixels in one row, measured from the shape's origin. */
typedef struct {
    floats x;
    float y;
} places;

VECTOR colors unpacked(words pixels) { return (colors){(pairs)pixels & 255, (pairs)pixels >> 8}; }
VECTOR words packed(colors color) { return (words)(color.even | color.odd << 8); }

VECTOR floats value_at(const mfx_plane *plane, places at) {
    return at.x * plane->per_x + (at.y * plane->per_y + plane->at_origin);
}

/* From bytes, the value that is `share` 256ths of the way between, times 256. */
VECTOR pairs between(pairs from, pairs to, pairs share) {
    return (from << 8) + (to - from) * share;
}

VECTOR colors sample_row(const uint32_t *texels, words index, pairs across) {
    colors left = unpacked(gather(texels, index)), right = unpacked(gather(texels + 1, index));
    return (colors){between(left.even, right.even, across), between(left.odd, right.odd, across)};
}

/* `share` is in 65,536ths. */
VECTOR colors mixed(colors from, colors to, pairs share) {
    return (colors){scaled(from.even, ~share) + scaled(to.even, share),
                    scaled(from.odd, ~share) + scaled(to.odd, share)};
}

/* RGBA times 256. Clamping repeats the texture's border, and keeps every read inside it. */
VECTOR colors sample(const mfx_sampler *sampler, places at, mfx_texel_format format) {
    words u = (words)truncated(clamped(value_at(&sampler->u, at), 0, sampler->last_u));
    words v = (words)truncated(clamped(value_at(&sampler->v, at), 0, sampler->last_v));
    words index = (v >> 8) * (uint32_t)sampler->width + (u >> 8);
    pairs across = first_twice((pairs)u) & 255, down = first_twice((pairs)v) << 8;
    if (format == MFX_TEXELS_COLOR) {
        colors upper = sample_row(sampler->texels, index, across);
        return mixed(upper, sample_row(sampler->texels + sampler->width, index, across), down);
    }
    colors texel = unpacked(gather(sampler->texels, index));
    if (format == MFX_TEXELS_NEAREST) return (colors){texel.even << 8, texel.odd << 8};
    pairs upper_and_lower = between(texel.even, texel.odd, across);
    pairs parts = scaled(upper_and_lower, (pairs)((words)down ^ 0xFFFF));
    pairs alpha = parts + swapped(parts);
    return (colors){alpha, alpha};
}

/* In 65,535ths. */
VECTOR colors tint_at(const mfx_shape *shape, places at, bool has_gradient) {
    words channels[4];
    for (int i = 0; i < 4; i++) {
        floats value = has_gradient ? value_at(&shape->tint[i], at) : all(shape->tint[i].at_origin);
        channels[i] = (words)truncated(clamped(value, 0, 1) * 65535.0f);
    }
    return (colors){paired(channels[0], channels[2]), paired(channels[1], channels[3])};
}

/* The premultiplied bytes to blend, in the target's order. */
VECTOR colors shade(const mfx_shape *shape, places at, colors tint, bool bgra,
                    mfx_texel_format format) {
    colors texel = sample(&shape->sharp, at, format);
    if (format != MFX_TEXELS_NEAREST && shape->blur) {
        texel = mixed(texel, sample(&shape->blurred, at, format), shape->blur + (pairs){0});
    }
    if (format != MFX_TEXELS_WHITE && bgra) texel.even = swapped(texel.even);
    return (colors){(scaled(texel.even, tint.even) + 128) >> 8,
                    (scaled(texel.odd, tint.odd) + 128) >> 8};
}

/* a * b / 255 for bytes, rounded to the nearest. */
VECTOR words product(colors a, pairs b_even, pairs b_odd) {
    pairs one_255th = 257 + (pairs){0};
    return packed(
        (colors){scaled(a.even * b_even + 128, one_255th), scaled(a.odd * b_odd + 128, one_255th)});
}

/* A source of zero changes nothing, in any blend. That of add and screen has no alpha. */
VECTOR words blend(colors source, words pixels, mfx_raster_blend mode) {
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

VECTOR void fill_span(const mfx_raster_target *target, const mfx_shape *shape, int32_t y,
                      int32_t start, int32_t end, colors tint, mfx_texel_format format,
                      bool has_gradient) {
    uint8_t *row = target->pixels + (ptrdiff_t)y * target->pitch;
    for (int32_t x = start; x < end; x += LANES) {
        ints columns = x + lane_numbers();
        places at = {to_floats(columns) - shape->origin_x, (float)y - shape->origin_y};
        if (has_gradient) tint = tint_at(shape, at, true);
        pairs inside = (pairs)(columns < end);
        colors masked = {tint.even & inside, tint.odd & inside};
        colors source = shade(shape, at, masked, target->bgra, format);
        words pixels;
        if (__builtin_expect(x + LANES <= target->right, true)) {
            memcpy(&pixels, row + 4 * x, sizeof pixels);
            pixels = blend(source, pixels, shape->blend);
            memcpy(row + 4 * x, &pixels, sizeof pixels);
        } else {
            words last = {0};
            for (int lane = 0; lane < LANES; lane++) {
                if (x + lane < end) memcpy((uint32_t *)&last + lane, row + 4 * (x + lane), 4);
            }
            last = blend(source, last, shape->blend);
            for (int lane = 0; lane < LANES; lane++) {
                if (x + lane < end) memcpy(row + 4 * (x + lane), (uint32_t *)&last + lane, 4);
            }
        }
    }
}

VECTOR floats edge_at(const mfx_edges *edges, int edge, floats y) {
    return (y - edges->y[edge]) * edges->slope[edge] + edges->x[edge];
}

VECTOR void fill_rows(const mfx_raster_target *restrict target, const mfx_shape *restrict shape,
                      mfx_texel_format format, bool has_gradient) {
    colors tint = tint_at(shape, (places){{0}, 0}, false);
    for (int32_t top = shape->top; top < shape->bottom; top += LANES) {
        floats y = to_floats(top + lane_numbers());
        floats left = all((float)target->left), right = all((float)target->right);
        for (int edge = 0; edge < 4; edge++) {
            left = greatest(edge_at(&shape->left, edge, y), left);
            right = least(edge_at(&shape->right, edge, y), right);
        }
        ints starts = ceiling(least(left, all((float)target->right)));
        ints ends = ceiling(greatest(right, all((float)target->left)));
        for (int row = 0; row < LANES && top + row < shape->bottom; row++) {
            fill_span(target, shape, top + row, starts[row], ends[row], tint, format, has_gradient);
        }
    }
}

/* Constant arguments have the compiler make a loop of its own for each common case. */
VECTOR void fill(const mfx_raster_target *target, const mfx_shape *shape) {
    if (shape->has_gradient) {
        fill_rows(target, shape, shape->format, true);
    } else if (shape->format == MFX_TEXELS_WHITE) {
        fill_rows(target, shape, MFX_TEXELS_WHITE, false);
    } else if (shape->format == MFX_TEXELS_COLOR) {
        fill_rows(target, shape, MFX_TEXELS_COLOR, false);
    } else {
        fill_rows(target, shape, MFX_TEXELS_NEAREST, false);
    }
}

#endif
