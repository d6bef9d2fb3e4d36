/* A software rasterizer for particles. It draws what the OpenGL renderer does, and gives the same
 * bytes on every processor and with any number of threads. It allocates nothing. */
#ifndef MFX_RASTER_H
#define MFX_RASTER_H

#include "motefx.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Frames of equal size, one after another, as rows of premultiplied RGBA bytes. */
typedef struct {
    const uint8_t *pixels;
    int32_t width, height, frames;
    bool smooth; /* false for pixel art, which takes the nearest texel */
} mfx_raster_image;

/* An image with its mipmaps and the outlines of its frames, ready to draw. */
typedef struct mfx_raster_texture mfx_raster_texture;

/* The memory that a texture needs, or 0 if the image is empty or over 32,768 on a side. */
MFX_API size_t mfx_raster_texture_bytes(const mfx_raster_image *image);

/* Fills that much memory, aligned to 8 bytes. The image is not needed afterward. */
MFX_API void mfx_raster_make_texture(const mfx_raster_image *image, mfx_raster_texture *texture);

/* The memory that a picture needs, or 0 as for a texture. */
MFX_API size_t mfx_raster_picture_bytes(int32_t width, int32_t height);

/* Makes that much memory a clear texture, whose nearest texel is taken, and returns its rows of
 * RGBA bytes. They may be drawn into, and then drawn. */
MFX_API uint8_t *mfx_raster_make_picture(int32_t width, int32_t height,
                                         mfx_raster_texture *texture);

/* Writes the image's next mipmap, whose sides are halved, rounded down, and at least 1. */
MFX_API void mfx_raster_halve(const mfx_raster_image *image, uint8_t *halved);

typedef enum {
    MFX_RASTER_NORMAL,
    MFX_RASTER_ADD,
    MFX_RASTER_MULTIPLY,
    MFX_RASTER_SCREEN,
} mfx_raster_blend;

/* Quads, and the points of ribbons, as one array for each attribute. */
typedef struct {
    const float *position; /* x and y of the center */
    const float *size;     /* width and height, negative to mirror; of a ribbon, center to edge */
    const float *rotation; /* in degrees, clockwise */
    const float *frame;
    const float *glow;    /* with the normal blend, the mix toward additive, from 0 to 1 */
    const uint8_t *color; /* RGBA, with straight alpha */
} mfx_raster_sprites;

enum { MFX_RASTER_PATTERN_SIZE = 128, MFX_RASTER_MAP_SIZE = 256 };

/* What is done to a texture besides tinting it. The floats are `Material.uniforms`, whose class
 * describes the steps. */
typedef struct {
    float is_ring, least_cosine, taper, unused;
    float erodes, softness, edge_width, keeps_alpha;
    float noise, noise_scale, blends_frames, tiles;
    float edge_color[4];
    float by_brightness, by_alpha, by_erosion, tints;
    uint32_t color_map[MFX_RASTER_MAP_SIZE]; /* RGBA, with straight alpha */
    /* Rows of noise. Each texel's bytes are its own value and those to its right, below it and
     * below right, wrapping round. */
    const uint32_t *pattern;
} mfx_raster_material;

/* A run of sprites that share a texture and a blend. */
typedef struct {
    const mfx_raster_texture *texture;
    int32_t first, count;
    int32_t ribbon_points;               /* how many sprites make one ribbon, or 0 for quads */
    int32_t blend;                       /* an mfx_raster_blend */
    const mfx_raster_material *material; /* or NULL, and then the rest is not read */
    const float *shading;                /* four numbers for each of the run's sprites */
    bool antialiases;                    /* the edges that the material makes */
} mfx_raster_batch;

typedef struct {
    uint8_t *pixels;                  /* premultiplied RGBA, or BGRA */
    int32_t pitch;                    /* bytes from one row to the next */
    int32_t left, top, right, bottom; /* no pixel outside these is read or written */
    float camera_x, camera_y, zoom;   /* the world's point at pixel (0, 0); pixels to a unit */
    float rotation;                   /* the camera's about that point: degrees, -180 to 180 */
    bool bgra;
    bool portable;     /* use no AVX2, even if the processor has it */
    int32_t next_band; /* start it at 0 */
} mfx_raster_target;

/* Draws the batches in order, a band of rows at a time. Several threads may call it at once with
 * the same arguments, and then share the bands. The picture is done when all have returned. */
MFX_API void mfx_raster_draw(mfx_raster_target *target, const mfx_raster_sprites *sprites,
                             const mfx_raster_batch *batches, int32_t count);

#endif
