/* Filling eight pixels at a time. */
#include "raster_shape.h"

#ifdef __x86_64__

#define LANES 8
#define VECTOR_TARGET MFX_AVX2
#include "raster_box.h"
#include "raster_material.h"

MFX_AVX2 void mfx_fill_avx2(const mfx_raster_target *target, const mfx_shape *shape) {
    fill(target, shape);
}

MFX_AVX2 void mfx_fill_box_avx2(const mfx_raster_target *target, const mfx_box *box) {
    fill_box(target, box);
}

MFX_AVX2 void mfx_fill_shaded_avx2(const mfx_raster_target *target, const mfx_shaded *shaded) {
    fill_shaded(target, shaded);
}

#endif
