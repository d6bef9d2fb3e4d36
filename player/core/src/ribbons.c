/* Turns a particle's recent path into a strip. */
#include "drawing.h"
#include "pool.h"

/* Writes the strip's points, and how far along it each is, from 0 to 1. */
static void trace(const mfx_run *run, int32_t i, mfx_vecf head, mfx_vecf *center, mfx_vecf *ways,
                  float *progress) {
    const mfx_trails *trails = run->trails;
    int32_t points = run->style->ribbon.points;
    float steps_back = run->view->lag * run->view->steps;
    float now = mfx_maxf(run->particles->column[MFX_AGE][i] - steps_back, 0);
    float oldest = mfx_maxf(now - trails->ages[(points - 1) * trails->ages_stride + i], 0);
    float span = mfx_maxf(mfx_minf(oldest, run->style->ribbon.steps), MFX_TINYF), back = 0;
    mfx_vecf last = center[0] = head, traveled = {0, 0};
    progress[0] = 0;
    for (int32_t k = 0; k < points; k++) {
        mfx_vecf point =
            carried(run->view, vecf(trails->path[k * trails->path_stride + i],
                                    trails->path[(points + k) * trails->path_stride + i]));
        float earlier = mfx_maxf(now - trails->ages[k * trails->ages_stride + i], 0);
        /* Each segment is cut where the ribbon ends, so that the tail slides instead of jumping. */
        float kept = clampf((span - back) / mfx_maxf(earlier - back, MFX_TINYF), 0, 1);
        mfx_vecf segment = timesf(subf(point, last), kept);
        traveled = addf(traveled, segment);
        center[k + 1] = addf(head, traveled);
        ways[k] = unitf(segment);
        progress[k + 1] = clampf(earlier / span, 0, 1);
        last = point;
        back = earlier;
    }
}

void mfx_draw_ribbon(const mfx_run *run, mfx_quads sprites, int32_t k, mfx_strips out,
                     size_t place) {
    const mfx_ribbon *ribbon = &run->style->ribbon;
    int32_t i = run->start + k, last = ribbon->points;
    size_t first = place * (last + 1);
    mfx_vecf ways[MFX_MOST_TRAIL_POINTS] = {0};
    float progress[MFX_MOST_TRAIL_POINTS + 1];
    trace(run, i, sprites.position[k], out.center + first, ways, progress);

    uint32_t id = words(run->particles, MFX_ID)[i];
    float zoom = drawn_zoom(run, i) * mfx_absf(run->view->size), tint[4];
    for (int c = 0; c < 4; c++) tint[c] = (float)(sprites.color[k] >> (8 * c) & 255) / 255;
    for (int32_t point = 0; point <= last; point++) {
        mfx_vecf before = ways[point ? point - 1 : 0],
                 after = ways[point < last ? point : last - 1];
        mfx_vecf tangent = unitf(addf(before, after));
        float miter = 1 / mfx_maxf(mfx_maxf(dotf(tangent, before), dotf(tangent, after)), 0.5f);
        float entry = (float)(int32_t)(progress[point] * MFX_TABLE_SIZE + 0.5f) / MFX_TABLE_SIZE;
        float width, color[4];
        table_at(&ribbon->width, 1, id, entry, &width);
        table_at(&ribbon->color, 4, id, entry, color);
        for (int c = 0; c < 4; c++) color[c] = clampf(color[c] * tint[c], 0, 1);
        out.side[first + point] =
            timesf(clockwisef(tangent), mfx_maxf(width, 0) * miter * zoom / 2);
        out.color[first + point] = pack(color);
    }
    if (out.glow) out.glow[place] = sprites.glow[k];
}
