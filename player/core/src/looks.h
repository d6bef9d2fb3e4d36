/* Works out each particle's scale and color from its age and the look that it was born with. */
#ifndef MFX_LOOKS_H
#define MFX_LOOKS_H

#include "tables.h"

struct mfx_look {
    mfx_table width, height, alpha, color;
    bool has_height;
    float fade_in, fade_out;
    /* If age alone decides the color: its bytes at each entry, and then for an endless particle. */
    uint32_t *packed;
};

void mfx_read_look(mfx_reader *, mfx_look *);
mfx_vecf mfx_scale(const mfx_look *, const mfx_particles *, int32_t i);
/* One particle's scale and color as of now, without the rounding of an entry or a byte. */
void mfx_appearance(const mfx_look *, const mfx_particles *, int32_t i, mfx_vecf *scale,
                    float *color);

/* The scales and color bytes of a block of particles, `steps_back` before now. `tint` is their
 * copy's. Tables that age drives are read at the nearest entry. */
void mfx_drawn(const mfx_look *, const mfx_particles *, int32_t start, int32_t count,
               float steps_back, const float *tint, float *width, float *height, uint32_t *color);

/* Four channels from 0 to 1, as bytes in the order red, green, blue, alpha. */
static inline uint32_t pack(const float *color) {
    uint32_t bytes = 0;
    for (int c = 0; c < 4; c++) bytes |= (uint32_t)(int32_t)(color[c] * 255 + 0.5f) << (8 * c);
    return bytes;
}

#endif
