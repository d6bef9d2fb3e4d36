/* Fills a box of pixels from a white texture, in blocks four pixels wide and LANES / 4 high.
 *
 * For a small quad, finding each row's span costs more than the pixels that it saves. Here every
 * pixel of the box is shaded, in the same stages as a shape, and those outside the quad come out
 * clear. */
#ifndef MFX_RASTER_BOX_H
#define MFX_RASTER_BOX_H

#include "raster_fill.h"

enum {
    BLOCK_ROWS = LANES / 4,
    BLOCK_ROW_BYTES = 4 * MFX_BOX_COLUMNS,
    BOX_WIDTH = MFX_BOX_SIDE + MFX_BOX_COLUMNS,
    BOX_BLOCKS = BOX_WIDTH * (MFX_BOX_SIDE + 2) / LANES,
};

/* Filtering's weights add up to 255 across and to this down, which makes 256 << 14. */
static const uint32_t WHOLE_SHARE = 16449;

/* Adds a mipmap's alpha less 128, times 255 and the share, to each sum. */
VECTOR void sample_box(mfx_box_mipmap mipmap, uint32_t share, const pairs *restrict places,
                       int count, ints *restrict sums, bool is_first) {
    pairs sides = (pairs)((mipmap.width << 8 | mipmap.height << 24) + (words){0});
    pairs strides = (pairs)((1 | mipmap.width << 16) + (words){0});
    uint32_t indexes[BOX_BLOCKS][LANES];
    pairs at[BOX_BLOCKS];
    for (int block = 0; block < count; block++) {
        /* No clamp is needed at the far sides, where a texel's neighbors are itself. */
        at[block] = saturating_difference(scaled(places[block], sides), 128 + (pairs){0});
        ints index = sum_of_products(at[block] >> 8, strides);
        memcpy(indexes[block], &index, sizeof index);
    }
    for (int block = 0; block < count; block++) {
        words texel = gather(mipmap.texels, indexes[block]) ^ 0x80808080;
        pairs rows = sum_of_byte_products(EACH_BYTE(at[block], 0) ^ 0x00FF00FF, texel);
        pairs down =
            scaled((pairs)(EACH_BYTE(at[block], 2) ^ 0xFFFF), (uint16_t)share + (pairs){0});
        ints before = is_first ? (int32_t)(128 * 255 * WHOLE_SHARE) + (ints){0} : sums[block];
        sums[block] = before + sum_of_products(rows, down);
    }
}

/* For a block that crosses the box's right edge. */
VECTOR_TARGET __attribute__((noinline, cold)) static void
blend_columns(const colors *source, uint8_t *upper, uint8_t *lower, int32_t bytes_inside,
              mfx_raster_blend mode) {
    uint8_t *rows[] = {upper, lower}, block[BLOCK_ROWS][BLOCK_ROW_BYTES] = {0};
    for (int row = 0; row < BLOCK_ROWS; row++) memcpy(block[row], rows[row], bytes_inside);
    words pixels;
    memcpy(&pixels, block, sizeof pixels);
    pixels = blended(*source, pixels, mode);
    memcpy(block, &pixels, sizeof pixels);
    for (int row = 0; row < BLOCK_ROWS; row++) memcpy(rows[row], block[row], bytes_inside);
}

VECTOR words first_block(mfx_coordinate coordinate) {
    words lane = (words)lane_numbers();
    return coordinate.at_zero + (lane & 3) * coordinate.per_x +
           ((words)(lane > 3) & coordinate.per_y);
}

/* Each block's u and v in 65,536ths of the texture, and which of its pixels are inside the quad.
 * Returns the count of blocks. */
VECTOR int place_box(const mfx_raster_target *target, const mfx_box *restrict box,
                     pairs *restrict places, pairs *restrict inside) {
    words row_u = first_block(box->u), row_v = first_block(box->v);
    int count = 0;
    for (int32_t y = box->top; y < box->bottom; y += BLOCK_ROWS) {
        for (int row = 0; row < BLOCK_ROWS; row++) {
            const uint8_t *pixels = target->pixels + (ptrdiff_t)(y + row) * target->pitch;
            __builtin_prefetch(pixels + 4 * (ptrdiff_t)box->left);
            __builtin_prefetch(pixels + 4 * (ptrdiff_t)box->right - 1);
        }
        words u = row_u, v = row_v;
#pragma GCC unroll 1
        for (int32_t x = box->left; x < box->right; x += MFX_BOX_COLUMNS, count++) {
            places[count] = halves((pairs)(u >> 8), (pairs)(v << 8));
            inside[count] = (pairs)((u | v) >> 24 == 0);
            u += MFX_BOX_COLUMNS * box->u.per_x, v += MFX_BOX_COLUMNS * box->v.per_x;
        }
        row_u += BLOCK_ROWS * box->u.per_y, row_v += BLOCK_ROWS * box->v.per_y;
    }
    return count;
}

VECTOR colors box_source(ints sum, pairs inside, colors tint) {
    pairs alpha = first_twice((pairs)(sum >> 14)) & inside;
    colors source = tinted((colors){alpha, alpha}, tint);
    return (colors){(source.even + 128) >> 8, (source.odd + 128) >> 8};
}

VECTOR void blend_box(const mfx_raster_target *restrict target, const mfx_box *restrict box,
                      const ints *sums, const pairs *inside, mfx_raster_blend mode) {
    colors tint = {(pairs)(box->tint_even + (words){0}), (pairs)(box->tint_odd + (words){0})};
    ptrdiff_t pitch = target->pitch, width = 4 * (ptrdiff_t)(box->right - box->left);
    uint8_t *row = target->pixels + box->top * pitch + 4 * (ptrdiff_t)box->left;
    uint8_t spare[4 * BOX_WIDTH] = {0}; /* stands in for a row past the last */
    for (int32_t rows = box->bottom - box->top; rows > 0;
         rows -= BLOCK_ROWS, row += BLOCK_ROWS * pitch) {
        uint8_t *below = rows > 1 ? row + pitch : spare;
        ptrdiff_t x = 0;
#pragma GCC unroll 1
        for (; x + BLOCK_ROW_BYTES <= width; x += BLOCK_ROW_BYTES) {
            colors source = box_source(*sums++, *inside++, tint);
            store_rows(row + x, below + x, blended(source, load_rows(row + x, below + x), mode));
        }
        if (x < width) {
            colors source = box_source(*sums++, *inside++, tint);
            blend_columns(&source, row + x, below + x, (int32_t)(width - x), mode);
        }
    }
}

VECTOR void fill_box(const mfx_raster_target *restrict target, const mfx_box *restrict box) {
    pairs places[BOX_BLOCKS], inside[BOX_BLOCKS];
    ints sums[BOX_BLOCKS];
    int count = place_box(target, box, places, inside);
    uint32_t blur = box->blur * WHOLE_SHARE >> 16;
    sample_box(box->sharp, WHOLE_SHARE - blur, places, count, sums, true);
    if (blur) sample_box(box->blurred, blur, places, count, sums, false);
    switch (box->blend) {
    case MFX_RASTER_ADD: blend_box(target, box, sums, inside, MFX_RASTER_ADD); break;
    case MFX_RASTER_MULTIPLY: blend_box(target, box, sums, inside, MFX_RASTER_MULTIPLY); break;
    case MFX_RASTER_SCREEN: blend_box(target, box, sums, inside, MFX_RASTER_SCREEN); break;
    default: blend_box(target, box, sums, inside, MFX_RASTER_NORMAL);
    }
}

#endif
