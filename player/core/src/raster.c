/* Hands bands of rows to the threads that draw. */
#include "raster_setup.h"

void mfx_raster_draw(mfx_raster_target *target, const mfx_raster_sprites *sprites,
                     const mfx_raster_batch *batches, int32_t count) {
    band on = {.target = target,
               .sprites = sprites,
               .fill = mfx_fill_portable,
               .fill_box = mfx_fill_box_portable,
               .fill_shaded = mfx_fill_shaded_portable};
    mfx_sincosf(target->rotation * (float)(MFX_PI / 180), &on.sine, &on.cosine);
    on.sine *= target->zoom, on.cosine *= target->zoom;
#ifdef __x86_64__
    if (!target->portable && mfx_has_avx2()) {
        on.has_avx2 = true;
        on.fill = mfx_fill_avx2, on.fill_box = mfx_fill_box_avx2;
        on.fill_shaded = mfx_fill_shaded_avx2;
    }
#endif
    for (;;) {
        int32_t top = target->top +
                      MFX_BAND_ROWS * __atomic_fetch_add(&target->next_band, 1, __ATOMIC_RELAXED);
        if (top >= target->bottom) return;
        on.top = (float)top;
        on.bottom = mfx_minf((float)(top + MFX_BAND_ROWS), (float)target->bottom);
        for (int32_t i = 0; i < count; i++) {
            on.batch = &batches[i];
            if (on.batch->ribbon_points) {
                mfx_draw_ribbons(&on);
            } else {
                mfx_draw_quads(&on);
            }
        }
    }
}
