/* Filling four pixels at a time, which suits SSE2, NEON and WebAssembly. */
#define LANES 4
#define VECTOR_TARGET
#include "raster_fill.h"

void mfx_fill_portable(const mfx_raster_target *target, const mfx_shape *shape) {
    fill(target, shape);
}
