/* A convex shape in pixels, and how to color it. raster.c makes one of each quad and each of a
 * ribbon's triangles, and raster_fill.h fills it. Pixel centers are at whole coordinates. */
#ifndef MFX_RASTER_SHAPE_H
#define MFX_RASTER_SHAPE_H

#include "raster_texture.h"

/* A band of a wide screen stays in the processor's cache while every sprite is drawn on it. */
enum { MFX_BAND_ROWS = 96 };

/* A value that changes evenly over a shape. */
typedef struct {
    float at_origin, per_x, per_y;
} mfx_plane;

/* Four lines, each through a point, with the change of x from one row to the next. */
typedef struct {
    float x[4], y[4], slope[4];
} mfx_edges;

/* A texture coordinate in fixed point. Its sums may wrap round, but not inside the shape. */
typedef struct {
    uint32_t at_zero, per_x, per_y;
} mfx_coordinate;

/* One frame of one mipmap. Shifted right by `shift`, coordinates are in 256ths of a texel. */
typedef struct {
    const uint32_t *texels;
    int32_t width, height, shift;
    mfx_coordinate u, v;
} mfx_sampler;

typedef struct {
    int32_t top, bottom;   /* within one band */
    mfx_edges left, right; /* a pixel on a left edge is inside, and one on a right edge is not */
    float origin_x, origin_y;
    mfx_texel_format format;
    mfx_sampler sharp, blurred;
    uint16_t blur; /* the share of `blurred`, in 65,536ths. At 0 it is not set. */
    /* Two factors of the texture's color, premultiplied and in the target's order. */
    uint32_t tint_even, tint_odd; /* channels 0 and 2, and 1 and 3, in 65,535ths */
    mfx_plane gradient[4];        /* from 0 to 1 */
    bool has_gradient;
    mfx_raster_blend blend;
} mfx_shape;

typedef void mfx_fill(const mfx_raster_target *target, const mfx_shape *shape);
mfx_fill mfx_fill_portable, mfx_fill_avx2;

/* A shape with a material, which raster_material.h fills. It reads the shape's `gradient` as the
 * tint, in RGBA order, and none of its samplers. Only a ribbon `has_gradient`: a quad's tint,
 * erosion and opacity are the same all over, and it has no breadth. */
typedef struct {
    mfx_shape shape;
    int32_t band_top, band_bottom;
    const mfx_raster_material *material;
    /* Up to two mipmaps of two frames, each mixed into those before by its share, in 65,536ths. */
    mfx_sampler sources[4];
    uint16_t shares[4];
    int source_count;
    mfx_plane u, v, breadth; /* v is multiplied by the breadth */
    mfx_plane erosion, opacity;
    float pattern, thickness;
    float hollow;                   /* the radius within which a ring is certainly clear */
    float cells_across, cells_down; /* pixel art's texels, or zeros */
    bool antialiases;
} mfx_shaded;

typedef void mfx_fill_shaded(const mfx_raster_target *target, const mfx_shaded *shaded);
mfx_fill_shaded mfx_fill_shaded_portable, mfx_fill_shaded_avx2;

enum {
    MFX_BOX_COLUMNS = 4,  /* a box is filled this many at a time */
    MFX_BOX_SIDE = 32,    /* the most pixels on its side, before its width is rounded up */
    MFX_BOX_TEXELS = 255, /* the most texels on its mipmap's side */
};

typedef struct {
    const uint32_t *texels;
    uint32_t width, height;
} mfx_box_mipmap;

/* The pixels around a small quad whose texture is MFX_TEXELS_WHITE. raster_box.h fills it. */
typedef struct {
    int32_t left, top, right, bottom; /* within one band, and not empty */
    mfx_coordinate u, v; /* from the top left pixel. Inside the quad they run from 0 to 1 << 24. */
    mfx_box_mipmap sharp, blurred;
    uint32_t blur, tint_even, tint_odd; /* as in a shape */
    mfx_raster_blend blend;
} mfx_box;

typedef void mfx_fill_box(const mfx_raster_target *target, const mfx_box *box);
mfx_fill_box mfx_fill_box_portable, mfx_fill_box_avx2;

#endif
