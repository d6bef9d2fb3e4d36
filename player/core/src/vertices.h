/* Turns a layer's quads and strips into vertices. */
#ifndef MFX_VERTICES_H
#define MFX_VERTICES_H

#include "pack.h"

typedef struct mfx_target {
    mfx_vertex *vertices;
    mfx_vertex_shading *shading; /* if the paint has a material */
    const mfx_paint *paint;
    bool takes_glow; /* each particle's own, if it has any */
    float glow;      /* otherwise */
} mfx_target;

void mfx_put_quads(const mfx_target *, mfx_quads, size_t count);
/* Writes a quad for each segment that has an area, and says how many that is. */
size_t mfx_put_strips(const mfx_target *, mfx_strips, size_t count, size_t points);

#endif
