#include "raster_texture.h"

#include "maths.h"

enum { LARGEST_SIDE = 1 << (MFX_MIPMAPS - 1) };

static int32_t half(int32_t side) { return side > 1 ? side / 2 : 1; }

/* The texels along one axis that a texel of the next mipmap covers, and by how much. An odd side
 * does not halve evenly, so there each covers parts of three. */
typedef struct {
    int32_t at[3];
    float weight[3];
} footprint;

static footprint footprint_of(int32_t index, int32_t side) {
    int32_t first = 2 * index, count = side / 2;
    if (side == 1) return (footprint){{0, 0, 0}, {1, 0, 0}};
    if (side % 2 == 0) return (footprint){{first, first + 1, first}, {0.5f, 0.5f, 0}};
    float share = 1.0f / (float)side;
    return (footprint){{first, first + 1, first + 2},
                       {(count - index) * share, count * share, (index + 1) * share}};
}

static void halve_any_row(const uint8_t *frame, int32_t width, footprint down, uint8_t *halved) {
    for (int32_t x = 0; x < half(width); x++) {
        footprint across = footprint_of(x, width);
        float sum[4] = {0.5f, 0.5f, 0.5f, 0.5f};
        for (int row = 0; row < 3; row++) {
            for (int column = 0; column < 3; column++) {
                const uint8_t *texel =
                    frame + 4 * ((size_t)down.at[row] * width + across.at[column]);
                float weight = down.weight[row] * across.weight[column];
                for (int channel = 0; channel < 4; channel++)
                    sum[channel] += texel[channel] * weight;
            }
        }
        for (int channel = 0; channel < 4; channel++)
            halved[4 * x + channel] = (uint8_t)sum[channel];
    }
}

/* The same for even sides, which large images have, and ten times faster. */
static void halve_even_row(const uint8_t *upper, int32_t width, uint8_t *restrict halved) {
    const uint8_t *lower = upper + 4 * width;
    for (int32_t x = 0; x < width / 2; x++) {
        for (int channel = 0; channel < 4; channel++) {
            int32_t at = 8 * x + channel;
            halved[4 * x + channel] =
                (upper[at] + upper[at + 4] + lower[at] + lower[at + 4] + 2) / 4;
        }
    }
}

void mfx_raster_halve(const mfx_raster_image *image, uint8_t *halved) {
    int32_t width = image->width, height = image->height;
    for (int32_t frame = 0; frame < image->frames; frame++) {
        const uint8_t *pixels = image->pixels + (size_t)4 * frame * width * height;
        for (int32_t y = 0; y < half(height); y++, halved += 4 * half(width)) {
            if (width % 2 || height % 2) {
                halve_any_row(pixels, width, footprint_of(y, height), halved);
            } else {
                halve_even_row(pixels + (size_t)8 * y * width, width, halved);
            }
        }
    }
}

/* Widens the octagon to hold a row's texels from `first` to `last`. */
static void include_row(mfx_octagon *octagon, int32_t first, int32_t last, int32_t y, float across,
                        float down) {
    /* Filtering carries a texel as far as its neighbors' centers. */
    float left = (first - 0.5f) * across - 0.5f, right = (last + 1.5f) * across - 0.5f;
    float top = (y - 0.5f) * down - 0.5f, bottom = (y + 1.5f) * down - 0.5f;
    left = mfx_maxf(left, -0.5f), right = mfx_minf(right, 0.5f);
    top = mfx_maxf(top, -0.5f), bottom = mfx_minf(bottom, 0.5f);
    mfx_include(octagon, &(mfx_octagon){{left, top, left + top, left - bottom},
                                        {right, bottom, right + bottom, right - top}});
}

static void find_octagons(const uint32_t *texels, int32_t width, int32_t height,
                          mfx_octagon *octagons) {
    for (int i = 0; i < MFX_OCTAGONS; i++) octagons[i] = MFX_NO_OCTAGON;
    for (int32_t y = 0; y < height; y++, texels += width) {
        int32_t first = 0, last = width - 1;
        for (uint32_t i = 0; i < MFX_OCTAGONS; i++) {
            uint32_t faint = i * MFX_ALPHA_STEP << 24; /* alpha is the highest byte */
            while (first < width && texels[first] <= faint) first++;
            if (first == width) break;
            while (texels[last] <= faint) last--;
            include_row(&octagons[i], first, last, y, 1.0f / (float)width, 1.0f / (float)height);
        }
    }
}

/* The largest second difference at any of `count` bytes. */
static int16_t sharpest_bend(const uint8_t *before, const uint8_t *at, const uint8_t *after,
                             int32_t count) {
    int16_t sharpest = 0;
    for (int32_t i = 0; i < count; i++) {
        int16_t bend = (int16_t)(before[i] + after[i] - 2 * at[i]);
        bend = bend < 0 ? (int16_t)-bend : bend;
        sharpest = bend > sharpest ? bend : sharpest;
    }
    return sharpest;
}

/* Halving keeps an even slope, and is off by half the second difference along each axis. */
static float detail_of(const mfx_raster_image *image) {
    int32_t length = 4 * image->width;
    float across = 0, down = 0;
    const uint8_t *row = image->pixels;
    for (int32_t frame = 0; frame < image->frames; frame++) {
        for (int32_t y = 0; y < image->height; y++, row += length) {
            const uint8_t *above = y ? row - length : row;
            const uint8_t *below = y + 1 < image->height ? row + length : row;
            down = mfx_maxf(down, sharpest_bend(above, row, below, length));
            if (image->width == 1) continue;
            const uint8_t *last = row + length - 4;
            across = mfx_maxf(across, sharpest_bend(row, row, row + 4, 4));
            across = mfx_maxf(across, sharpest_bend(row, row + 4, row + 8, length - 8));
            across = mfx_maxf(across, sharpest_bend(last - 4, last, last, 4));
        }
    }
    return (across + down) / 2;
}

static bool is_white(const uint32_t *texels, size_t count) {
    uint32_t differences = 0;
    for (size_t i = 0; i < count; i++)
        differences |= texels[i] ^ (texels[i] << 8 | texels[i] >> 24);
    return !differences;
}

/* Turns white RGBA into MFX_TEXELS_WHITE in place. Each texel's first byte keeps its value. */
static void pack_neighbors(uint32_t *texels, int32_t width, int32_t height) {
    for (int32_t y = 0; y < height; y++, texels += width) {
        const uint32_t *below = y + 1 < height ? texels + width : texels;
        for (int32_t x = 0; x < width; x++) {
            int32_t right = x + 1 < width ? x + 1 : x;
            texels[x] = (texels[x] & 255) | (texels[right] & 255) << 8 | (below[x] & 255) << 16 |
                        below[right] << 24;
        }
    }
}

/* Says where each mipmap goes, and returns the bytes of them all. */
static uint64_t lay_out(const mfx_raster_image *image, mfx_raster_texture *texture) {
    int32_t width = image->width, height = image->height;
    uint64_t end = sizeof *texture, frames = image->frames;
    *texture = (mfx_raster_texture){.frames = image->frames};
    for (;; width = half(width), height = half(height)) {
        uint64_t texels = end + frames * MFX_OCTAGONS * sizeof(mfx_octagon);
        texture->mipmaps[texture->levels++] = (mfx_mipmap){width, height, end, texels, 0};
        /* Filtering the last row reads past it, with a weight of zero. */
        end = texels + 4 * (frames * width * height + width + 1);
        if (!image->smooth || width * height == 1) return end;
    }
}

size_t mfx_raster_texture_bytes(const mfx_raster_image *image) {
    if (image->width < 1 || image->height < 1 || image->frames < 1) return 0;
    if (image->width > LARGEST_SIDE || image->height > LARGEST_SIDE) return 0;
    mfx_raster_texture texture;
    uint64_t bytes = lay_out(image, &texture);
    return bytes == (size_t)bytes ? bytes : 0;
}

void mfx_raster_make_texture(const mfx_raster_image *image, mfx_raster_texture *texture) {
    lay_out(image, texture);
    mfx_raster_image larger = *image;
    for (int level = 0; level < texture->levels; level++) {
        int32_t width = texture->mipmaps[level].width, height = texture->mipmaps[level].height;
        uint32_t *texels = (uint32_t *)mfx_texels_of(texture, level, 0);
        size_t count = (size_t)image->frames * width * height;
        if (level == 0) {
            memcpy(texels, image->pixels, 4 * count);
            texture->format = !image->smooth            ? MFX_TEXELS_NEAREST
                              : is_white(texels, count) ? MFX_TEXELS_WHITE
                                                        : MFX_TEXELS_COLOR;
        } else {
            mfx_raster_halve(&larger, (uint8_t *)texels);
        }
        memset(texels + count, 0, 4 * (size_t)(width + 1));
        larger = (mfx_raster_image){(uint8_t *)texels, width, height, image->frames, true};
        if (image->smooth) texture->mipmaps[level].detail = detail_of(&larger);
    }
    for (int level = 0; level < texture->levels; level++) {
        int32_t width = texture->mipmaps[level].width, height = texture->mipmaps[level].height;
        for (int32_t frame = 0; frame < image->frames; frame++) {
            uint32_t *texels = (uint32_t *)mfx_texels_of(texture, level, frame);
            find_octagons(texels, width, height,
                          (mfx_octagon *)mfx_octagon_of(texture, level, frame));
            if (texture->format == MFX_TEXELS_WHITE) pack_neighbors(texels, width, height);
        }
    }
}

size_t mfx_raster_picture_bytes(int32_t width, int32_t height) {
    return mfx_raster_texture_bytes(&(mfx_raster_image){NULL, width, height, 1, false});
}

uint8_t *mfx_raster_make_picture(int32_t width, int32_t height, mfx_raster_texture *texture) {
    lay_out(&(mfx_raster_image){NULL, width, height, 1, false}, texture);
    texture->format = MFX_TEXELS_NEAREST;
    mfx_octagon *octagons = (mfx_octagon *)mfx_octagon_of(texture, 0, 0);
    for (int i = 0; i < MFX_OCTAGONS; i++)
        octagons[i] = (mfx_octagon){{-0.5f, -0.5f, -1, -1}, {0.5f, 0.5f, 1, 1}};
    return memset((void *)mfx_texels_of(texture, 0, 0), 0, 4 * (size_t)width * height);
}
