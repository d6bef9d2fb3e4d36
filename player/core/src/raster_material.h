/* Fills a shape through a material. It is the twin of SHADE in shaders.py.
 *
 * A block is two rows of LANES / 2 pixels, from an even row and column. As on a graphics card, each
 * square of four pixels is shaded whole, and antialiasing takes the differences within it. Every
 * stage drops the blocks that it finds to be clear, which changes no pixel. */
#ifndef MFX_RASTER_MATERIAL_H
#define MFX_RASTER_MATERIAL_H

#include "maths.h"
#include "raster_fill.h"

enum { COLUMNS = LANES / 2, SHADED_BLOCKS = 48 };
static const float TINY = 1e-5f, MARGIN = 1e-4f;

typedef struct {
    floats x, y;   /* from the shape's origin */
    floats u, v;   /* from 0 to 1 over the sprite */
    floats cover;  /* 0 outside the shape */
    floats amount; /* of erosion */
    floats alpha, peak;
    colors texel;      /* times 256 */
    int32_t left, top; /* in the target */
} shaded_block;

/* The blocks that may still show. */
typedef struct {
    shaded_block *blocks[SHADED_BLOCKS];
    int count;
} showing;

VECTOR floats plane_at(mfx_plane plane, const shaded_block *block) {
    return block->x * plane.per_x + (block->y * plane.per_y + plane.at_origin);
}

VECTOR floats blur_of(const mfx_shaded *shaded, floats value) {
    if (!shaded->antialiases) return all(0);
    return absolute(value - beside(value)) + absolute(value - above_or_below(value));
}

VECTOR floats ramp(floats value, floats width) {
    return clamped(value / greatest(width, all(TINY)), 0, 1);
}

VECTOR void place_blocks(const mfx_shaded *restrict shaded, showing *restrict list) {
    for (int i = 0; i < list->count; i++) {
        shaded_block *block = list->blocks[i];
        block->x = to_floats(block->left + lane_numbers() % COLUMNS) - shaded->shape.origin_x;
        block->y = to_floats(block->top + lane_numbers() / COLUMNS) - shaded->shape.origin_y;
        block->u = plane_at(shaded->u, block), block->v = plane_at(shaded->v, block);
        block->amount = all(shaded->erosion.at_origin), block->peak = all(1);
        if (!shaded->shape.has_gradient) continue;
        block->v /= greatest(plane_at(shaded->breadth, block), all(TINY));
        block->amount = plane_at(shaded->erosion, block);
    }
}

VECTOR void cut_ring(const mfx_shaded *restrict shaded, showing *restrict list) {
    const mfx_raster_material *material = shaded->material;
    int kept = 0;
    for (int i = 0; i < list->count; i++) {
        shaded_block *block = list->blocks[i];
        floats x = 2 * block->u - 1, y = 2 * block->v - 1, radius = root(x * x + y * y);
        floats across = radius - beside(radius), down = radius - above_or_below(radius);
        floats pixel = shaded->antialiases ? root(across * across + down * down) : all(0);
        floats inner = all(1 - shaded->thickness);
        if (material->least_cosine > -1 || material->taper) {
            floats cosine = x / greatest(radius, all(TINY)), blur = blur_of(shaded, cosine);
            inner = 1 - shaded->thickness * (1 - material->taper * (1 - cosine));
            block->cover *= ramp(cosine - material->least_cosine + 0.5f * blur, blur);
        }
        block->cover *= greatest(ramp(1 - radius, pixel) - ramp(inner - radius, pixel), all(0));
        list->blocks[kept] = block;
        kept += any(block->cover > 0);
    }
    list->count = kept;
}

/* `u` and `v` are in 256ths of a texel. */
VECTOR texel_places places_of(words u, words v, uint32_t width) {
    texel_places at = {.across = first_twice((pairs)u) & 255, .down = first_twice((pairs)v) << 8};
    words index = (v >> 8) * width + (u >> 8);
    memcpy(at.index, &index, sizeof index);
    return at;
}

VECTOR words along_side(floats place, int32_t side, mfx_texel_format format) {
    float start = format == MFX_TEXELS_NEAREST ? 0 : 127.5f;
    floats exact = place * (float)(256 * side) - start;
    return (words)truncated(clamped(exact, 0, (float)(256 * (side - 1))));
}

/* Mixes `share` 65,536ths of one frame of one mipmap into the blocks' texels, or at 0 sets them. */
VECTOR void mix_in(const mfx_shaded *restrict shaded, const showing *restrict list,
                   const mfx_sampler *restrict sampler, uint16_t share, mfx_texel_format format) {
    texel_places at[SHADED_BLOCKS];
    for (int i = 0; i < list->count; i++) {
        floats u = list->blocks[i]->u, v = list->blocks[i]->v;
        if (shaded->material->tiles) u -= to_floats(floored(clamped(u, -0x1p30f, 0x1p30f)));
        at[i] = places_of(along_side(u, sampler->width, format),
                          along_side(v, sampler->height, format), sampler->width);
    }
    for (int i = 0; i < list->count; i++) {
        colors found = filter(sampler, &at[i], format), *texel = &list->blocks[i]->texel;
        *texel = share ? mixed(*texel, found, share + (pairs){0}) : found;
    }
}

VECTOR floats first_of(pairs numbers) { return to_floats((ints)((words)numbers & 0xFFFF)); }
VECTOR floats second_of(pairs numbers) { return to_floats((ints)((words)numbers >> 16)); }

VECTOR void read_texture(const mfx_shaded *restrict shaded, showing *restrict list) {
    for (int i = 0; i < shaded->source_count; i++) {
        const mfx_sampler *sampler = &shaded->sources[i];
        uint16_t share = shaded->shares[i];
        switch (shaded->shape.format) {
        case MFX_TEXELS_NEAREST: mix_in(shaded, list, sampler, share, MFX_TEXELS_NEAREST); break;
        case MFX_TEXELS_COLOR: mix_in(shaded, list, sampler, share, MFX_TEXELS_COLOR); break;
        default: mix_in(shaded, list, sampler, share, MFX_TEXELS_WHITE);
        }
    }
    int kept = 0;
    for (int i = 0; i < list->count; i++) {
        shaded_block *block = list->blocks[i];
        block->alpha = second_of(block->texel.odd) * (1.0f / (255 * 256));
        floats least_alpha = shaded->material->erodes ? block->amount : all(0);
        list->blocks[kept] = block;
        kept += any(block->alpha > least_alpha);
    }
    list->count = kept;
}

VECTOR words in_pattern(floats place, float cells, float scale, float shift) {
    if (cells)
        place = (to_floats(floored(clamped(place * cells, -0x1p30f, 0x1p30f))) + 0.5f) / cells;
    floats exact = clamped((place * scale + shift) * 256, -0x1p30f, 0x1p30f);
    return (words)truncated(exact) & (256 * MFX_RASTER_PATTERN_SIZE - 1);
}

VECTOR void read_noise(const mfx_shaded *restrict shaded, showing *restrict list) {
    const mfx_raster_material *material = shaded->material;
    float scale = material->noise_scale, shift = shaded->pattern * MFX_RASTER_PATTERN_SIZE;
    texel_places at[SHADED_BLOCKS];
    for (int i = 0; i < list->count; i++) {
        at[i] = places_of(in_pattern(list->blocks[i]->u, shaded->cells_across, scale, shift),
                          in_pattern(list->blocks[i]->v, shaded->cells_down, scale, 61 * shift),
                          MFX_RASTER_PATTERN_SIZE);
    }
    mfx_sampler pattern = {.texels = material->pattern};
    int kept = 0;
    for (int i = 0; i < list->count; i++) {
        shaded_block *block = list->blocks[i];
        floats noise = first_of(filter(&pattern, &at[i], MFX_TEXELS_WHITE).odd);
        block->peak = noise * (material->noise / (255 * 256)) + (1 - material->noise);
        list->blocks[kept] = block;
        kept += any(block->alpha * block->peak > block->amount);
    }
    list->count = kept;
}

/* The sum of the map's colors at four places across each pixel. */
VECTOR colors read_map(const mfx_shaded *shaded, floats at) {
    floats gap = least(blur_of(shaded, at), all(0.25f)) * (255.0f / 8);
    uint32_t indexes[4][LANES];
    at = at * 255 + 0.5f;
    for (int tap = 0; tap < 4; tap++) {
        ints index = truncated(clamped(at + gap * (float)(2 * tap - 3), 0, 255));
        memcpy(indexes[tap], &index, sizeof index);
    }
    colors sum = {{0}, {0}};
    for (int tap = 0; tap < 4; tap++) {
        colors found = unpacked(gather(shaded->material->color_map, indexes[tap]));
        sum.even += found.even, sum.odd += found.odd;
    }
    return sum;
}

/* Writes the straight red, green and blue, and returns what multiplies the alpha. */
VECTOR floats find_color(const mfx_shaded *shaded, const shaded_block *block, floats color[3]) {
    const mfx_raster_material *material = shaded->material;
    if (shaded->shape.format == MFX_TEXELS_WHITE) {
        color[0] = color[1] = color[2] = choose(block->alpha > 0, all(1), all(0));
    } else {
        floats share = 1 / greatest(second_of(block->texel.odd), all(1));
        color[0] = first_of(block->texel.even) * share;
        color[1] = first_of(block->texel.odd) * share;
        color[2] = second_of(block->texel.even) * share;
    }
    floats at = block->alpha;
    if (material->by_brightness) {
        at = 0.299f * color[0] + 0.587f * color[1] + 0.114f * color[2];
    } else if (material->by_erosion) {
        at = block->alpha * block->peak - block->amount;
    } else if (!material->by_alpha) {
        return all(1);
    }
    colors sum = read_map(shaded, at);
    floats found[] = {first_of(sum.even), first_of(sum.odd), second_of(sum.even)};
    for (int i = 0; i < 3; i++)
        color[i] = found[i] * (1.0f / (4 * 255)) * (material->tints ? color[i] : all(1));
    return second_of(sum.odd) * (1.0f / (4 * 255));
}

VECTOR floats above(floats level, float softness, floats field, floats blur, floats peak) {
    floats share = ramp(field - level - MARGIN, greatest(least(blur, peak - level), all(softness)));
    return share * share * (3 - 2 * share);
}

VECTOR words to_byte(floats share) { return (words)truncated(clamped(share * 255 + 0.5f, 0, 255)); }

/* Replaces each block's texel with the bytes to blend, in the target's order. */
VECTOR void color_blocks(const mfx_shaded *restrict shaded, const showing *restrict list,
                         bool bgra) {
    const mfx_raster_material *material = shaded->material;
    const mfx_shape *shape = &shaded->shape;
    for (int i = 0; i < list->count; i++) {
        shaded_block *block = list->blocks[i];
        floats color[4], cover = block->cover * find_color(shaded, block, color);
        color[3] = all(1);
        for (int c = 0; c < 4; c++) {
            mfx_plane tint = shape->gradient[c];
            color[c] *= shape->has_gradient ? plane_at(tint, block) : all(tint.at_origin);
        }
        if (material->erodes) {
            floats field = block->alpha * block->peak, blur = blur_of(shaded, field);
            floats peak = block->peak + blur_of(shaded, block->peak);
            cover *= above(block->amount, material->softness, field, blur, peak);
            if (material->edge_color[3]) {
                floats level = block->amount + material->edge_width;
                floats edge = material->edge_color[3] * (1 - above(level, 0, field, blur, peak));
                floats opacity = plane_at(shaded->opacity, block);
                for (int c = 0; c < 3; c++)
                    color[c] += (material->edge_color[c] * opacity - color[c]) * edge;
            }
        }
        bool is_solid = material->erodes && !material->keeps_alpha;
        cover = is_solid ? choose(block->alpha > 0, cover, all(0)) : cover * block->alpha;
        pairs even = paired(to_byte(color[0] * cover), to_byte(color[2] * cover));
        block->texel = (colors){bgra ? swapped(even) : even,
                                paired(to_byte(color[1] * cover), to_byte(color[3] * cover))};
    }
}

/* For a block that crosses the target's sides, or the shape's top or bottom. */
VECTOR_TARGET __attribute__((noinline, cold)) static void
blend_each_pixel(const mfx_raster_target *target, const mfx_shape *shape,
                 const shaded_block *block) {
    for (int lane = 0; lane < LANES; lane++) {
        ptrdiff_t x = block->left + lane % COLUMNS, y = block->top + lane / COLUMNS;
        if (x < target->left || x >= target->right || y < shape->top || y >= shape->bottom)
            continue;
        uint8_t *place = target->pixels + y * target->pitch + 4 * x;
        uint32_t pixel;
        memcpy(&pixel, place, sizeof pixel);
        pixel = blended(block->texel, pixel + (words){0}, shape->blend)[lane];
        memcpy(place, &pixel, sizeof pixel);
    }
}

/* A block may write any row of the band, which is its thread's alone. */
VECTOR void blend_blocks(const mfx_raster_target *restrict target,
                         const mfx_shaded *restrict shaded, const showing *restrict list) {
    for (int i = 0; i < list->count; i++) {
        const shaded_block *block = list->blocks[i];
        if (block->left < target->left || block->left + COLUMNS > target->right ||
            block->top < shaded->band_top || block->top + 2 > shaded->band_bottom) {
            blend_each_pixel(target, &shaded->shape, block);
            continue;
        }
        uint8_t *upper =
            target->pixels + (ptrdiff_t)block->top * target->pitch + 4 * (ptrdiff_t)block->left;
        words pixels = load_halves(upper, upper + target->pitch);
        store_halves(upper, upper + target->pitch,
                     blended(block->texel, pixels, shaded->shape.blend));
    }
}

VECTOR_TARGET __attribute__((noinline)) static void
shade_blocks(const mfx_raster_target *restrict target, const mfx_shaded *restrict shaded,
             shaded_block *waiting, int count) {
    showing list;
    list.count = count;
    for (int i = 0; i < count; i++) list.blocks[i] = &waiting[i];
    place_blocks(shaded, &list);
    if (shaded->material->is_ring) cut_ring(shaded, &list);
    read_texture(shaded, &list);
    if (shaded->material->noise) read_noise(shaded, &list);
    color_blocks(shaded, &list, target->bgra);
    blend_blocks(target, shaded, &list);
}

typedef struct {
    int32_t start, end;
} span;

/* The pixels of a row that are within `radius` of a ring's center, where its outer radius is 1. */
VECTOR span chord(const mfx_shaded *shaded, int32_t row, float radius) {
    float down = (float)row - shaded->shape.origin_y;
    float u = down * shaded->u.per_y, v = down * shaded->v.per_y;
    float u_step = shaded->u.per_x, v_step = shaded->v.per_x;
    float step = u_step * u_step + v_step * v_step, nearest = -(u * u_step + v * v_step) / step;
    u += nearest * u_step, v += nearest * v_step;
    float half = mfx_sqrtf(mfx_maxf(radius * radius / 4 - u * u - v * v, 0) / step);
    float middle = shaded->shape.origin_x + nearest;
    return (span){(int32_t)mfx_minf(mfx_maxf(middle - half + 1, -1), 0x1p30f),
                  (int32_t)mfx_minf(mfx_maxf(middle + half, -1), 0x1p30f)};
}

VECTOR int32_t lesser(int32_t a, int32_t b) { return a < b ? a : b; }
VECTOR int32_t greater(int32_t a, int32_t b) { return a > b ? a : b; }

/* The columns of two rows that are certainly in a ring's hollow. */
VECTOR span hollow_of(const mfx_shaded *shaded, int32_t top) {
    if (!(shaded->hollow > 0)) return (span){0, 0};
    span upper = chord(shaded, top, shaded->hollow), lower = chord(shaded, top + 1, shaded->hollow);
    return (span){greater(upper.start, lower.start), lesser(upper.end, lower.end)};
}

VECTOR void fill_shaded(const mfx_raster_target *restrict target,
                        const mfx_shaded *restrict shaded) {
    const mfx_shape *shape = &shaded->shape;
    int32_t starts[MFX_BAND_ROWS + 2 * LANES], ends[MFX_BAND_ROWS + 2 * LANES];
    int32_t top = shape->top & ~1, rows = shape->bottom - top;
    for (int32_t row = 0; row < rows; row += LANES)
        find_spans(target, shape, top + row, starts + row, ends + row);
    shaded_block waiting[SHADED_BLOCKS];
    int count = 0;
    for (int32_t row = 0; row < rows; row += 2) {
        span upper = {starts[row], ends[row]}, lower = {starts[row + 1], ends[row + 1]};
        if (top + row < shape->top || upper.start == upper.end) upper = (span){INT32_MAX, 0};
        if (row + 1 == rows || lower.start == lower.end) lower = (span){INT32_MAX, 0};
        ints is_upper = lane_numbers() < COLUMNS;
        ints start = (is_upper & upper.start) | (~is_upper & lower.start);
        ints end = (is_upper & upper.end) | (~is_upper & lower.end);
        span hollow = hollow_of(shaded, top + row);
        int32_t last = greater(upper.end, lower.end);
        for (int32_t x = lesser(upper.start, lower.start) & ~1; x < last; x += COLUMNS) {
            if (x >= hollow.start && x < hollow.end) x = hollow.end & ~1;
            ints columns = x + lane_numbers() % COLUMNS;
            waiting[count].left = x, waiting[count].top = top + row;
            waiting[count].cover = choose((columns >= start) & (columns < end), all(1), all(0));
            if (++count < SHADED_BLOCKS) continue;
            shade_blocks(target, shaded, waiting, count);
            count = 0;
        }
    }
    if (count) shade_blocks(target, shaded, waiting, count);
}

#endif
