/* What is inside a texture. */
#ifndef MFX_RASTER_TEXTURE_H
#define MFX_RASTER_TEXTURE_H

#include "motefx_raster.h"

enum { MFX_MIPMAPS = 16 };

/* An octagon around all that a frame can draw: the least and greatest u, v, u + v and u - v, where
 * u and v run from -0.5 to 0.5 across it. Pixels outside it are skipped. */
typedef struct {
    float low[4], high[4];
} mfx_octagon;

typedef struct {
    int32_t width, height;
    size_t octagons, texels; /* bytes from the start of the texture to those of the first frame */
    float detail;            /* about the most that the next mipmap differs from it, out of 255 */
} mfx_mipmap;

typedef enum {
    MFX_TEXELS_NEAREST, /* RGBA */
    MFX_TEXELS_COLOR,   /* RGBA, filtered */
    /* White with alpha, filtered. A texel holds its own alpha and those to its right, below it and
     * below right, so that one load gives all that filtering needs. */
    MFX_TEXELS_WHITE,
} mfx_texel_format;

struct mfx_raster_texture {
    int32_t frames, levels;
    mfx_texel_format format;
    mfx_mipmap mipmaps[MFX_MIPMAPS];
};

static inline const mfx_octagon *mfx_octagon_of(const mfx_raster_texture *texture, int level,
                                                int frame) {
    return (const mfx_octagon *)((const char *)texture + texture->mipmaps[level].octagons) + frame;
}

static inline const uint32_t *mfx_texels_of(const mfx_raster_texture *texture, int level,
                                            int frame) {
    const mfx_mipmap *mipmap = &texture->mipmaps[level];
    const uint32_t *first = (const uint32_t *)((const char *)texture + mipmap->texels);
    return first + (size_t)frame * mipmap->width * mipmap->height;
}

#endif
