/* What is inside a texture. */
#ifndef MFX_RASTER_TEXTURE_H
#define MFX_RASTER_TEXTURE_H

#include "maths.h"
#include "raster.h"

enum { MFX_MIPMAPS = 16 };

/* A frame has this many octagons. The first is around all of it, and each further one is around
 * only the parts whose alpha is MFX_ALPHA_STEP higher, which erosion leaves for longer. */
enum { MFX_OCTAGONS = 16, MFX_ALPHA_STEP = 256 / MFX_OCTAGONS };

/* An octagon around all that a frame can draw: the least and greatest u, v, u + v and u - v, where
 * u and v run from -0.5 to 0.5 across it. Pixels outside it are skipped. */
typedef struct {
    float low[4], high[4];
} mfx_octagon;

#define MFX_NO_OCTAGON ((mfx_octagon){{2, 2, 2, 2}, {-2, -2, -2, -2}})

static inline void mfx_include(mfx_octagon *octagon, const mfx_octagon *other) {
    for (int axis = 0; axis < 4; axis++) {
        octagon->low[axis] = mfx_minf(octagon->low[axis], other->low[axis]);
        octagon->high[axis] = mfx_maxf(octagon->high[axis], other->high[axis]);
    }
}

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
    const char *first = (const char *)texture + texture->mipmaps[level].octagons;
    return (const mfx_octagon *)first + (size_t)frame * MFX_OCTAGONS;
}

static inline const uint32_t *mfx_texels_of(const mfx_raster_texture *texture, int level,
                                            int frame) {
    const mfx_mipmap *mipmap = &texture->mipmaps[level];
    const uint32_t *first = (const uint32_t *)((const char *)texture + mipmap->texels);
    return first + (size_t)frame * mipmap->width * mipmap->height;
}

#endif
