/* Gives a strip its width, color and shading along its line. */
#include "drawing.h"

#define BRANCH_WIDTH 0.6f
#define SCROLL_PERIOD 64 /* as in material.py */

/* The texture's x runs from 0 at a ribbon's tail, or a beam's start, to 1 at its other end. */
static void shade(const mfx_run *run, const mfx_strip *strip, int32_t i, const mfx_line *line,
                  float zoom, float *out) {
    const mfx_particles *p = run->particles;
    uint32_t id = words(p, MFX_ID)[i];
    float ago = run->view->lag * run->view->steps * (float)MFX_STEP, distance = 0, blend;
    double age = mfx_max((double)p->column[MFX_AGE][i] * MFX_STEP - ago, 0);
    float slid = (float)modulo(age * strip->scroll, SCROLL_PERIOD);
    float frame = (float)mfx_frame_number(&strip->flipbook, p, i, ago, &blend);
    for (int32_t k = 0; k < line->count; k++, out += MFX_SHADING) {
        float along =
            strip->tile ? distance / mfx_maxf(strip->tile * zoom, 1e-3f) : line->progress[k];
        table_at(&strip->shading.erosion, 1, id, line->progress[k], &out[0]);
        out[1] = draw(id, MFX_PATTERN_SALT);
        out[2] = (strip->is_beam ? along : 1 - along) - slid;
        out[3] = frame;
        if (k + 1 < line->count) distance += lengthf(line->segment[k]);
    }
}

static void draw_line(const mfx_run *run, const mfx_strip *strip, int32_t i, const mfx_line *line,
                      float zoom, bool is_branch, uint32_t own_color, mfx_strips out) {
    int32_t last = line->count - 1;
    uint32_t id = words(run->particles, MFX_ID)[i];
    int32_t tail = mfx_tail_of(line);
    float half_width[MFX_MOST_STRIP_POINTS];
    float tint[4], grid = run->style->snap ? mfx_maxf(run->style->snap, 1e-3f) : 0;
    for (int c = 0; c < 4; c++) tint[c] = (float)(own_color >> (8 * c) & 255) / 255;
    /* A ribbon's line runs leftward in its texture, so its sides are swapped to keep the top up. */
    if (!strip->is_beam && strip->shading.is_used) zoom = -zoom;
    for (int32_t k = 0; k <= last; k++) {
        float entry = (float)(int32_t)(line->progress[k] * MFX_TABLE_SIZE + 0.5f) / MFX_TABLE_SIZE;
        float width, color[4];
        table_at(&strip->width, 1, id, entry, &width);
        table_at(&strip->color, 4, id, entry, color);
        for (int c = 0; c < 4; c++) color[c] = clampf(color[c] * tint[c], 0, 1);
        if (is_branch) width *= BRANCH_WIDTH * (k < tail ? 1 - (float)k / (float)tail : 0);
        half_width[k] = mfx_maxf(width, 0) * zoom / 2;
        out.color[k] = pack(color);
    }
    mfx_widen(line, half_width, out);
    for (int32_t k = 0; grid && k <= last; k++) { /* to the middle of a cell, so as to cover it */
        out.center[k].x = (mfx_floorf(out.center[k].x / grid) + 0.5f) * grid;
        out.center[k].y = (mfx_floorf(out.center[k].y / grid) + 0.5f) * grid;
    }
}

void mfx_draw_strip(const mfx_run *run, mfx_quads sprites, int32_t k, const mfx_strip *strip,
                    int32_t number, mfx_strips out, size_t place) {
    int32_t i = run->start + k;
    size_t first = place * strip->points;
    mfx_line line;
    mfx_trace(run, strip, i, mfx_anchor(run, sprites, k), number, &line);
    float zoom = drawn_zoom(run, i) * mfx_absf(run->view->size);
    float scale = strip->is_beam ? mfx_absf(mfx_scale(run->look, run->particles, i).x) : 1;
    draw_line(run, strip, i, &line, zoom * scale, number > 0, sprites.color[k],
              (mfx_strips){out.center + first, out.side + first, .color = out.color + first});
    if (out.shading) shade(run, strip, i, &line, zoom, out.shading + MFX_SHADING * first);
    if (out.glow) out.glow[place] = sprites.glow[k];
}
