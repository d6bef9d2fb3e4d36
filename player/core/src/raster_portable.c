/* Filling four pixels at a time, which suits SSE2, NEON and WebAssembly. */
#define LANES 4
#define VECTOR_TARGET
#include "raster_box.h"
#include "raster_material.h"

void mfx_fill_portable(const mfx_raster_target *target, const mfx_shape *shape) {
    fill(target, shape);
}

void mfx_fill_box_portable(const mfx_raster_target *target, const mfx_box *box) {
    fill_box(target, box);
}

void mfx_fill_shaded_portable(const mfx_raster_target *target, const mfx_shaded *shaded) {
    fill_shaded(target, shaded);
}
