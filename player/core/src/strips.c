/* Widens a line into a strip, and colors it. */
#include "drawing.h"

#define BRANCH_WIDTH 0.6f
#define SCROLL_PERIOD 64 /* as in material.py */

/* Writes each segment's direction. One with no length takes its neighbor's. */
static void find_ways(const mfx_line *line, mfx_vecf *ways) {
    mfx_vecf way = {0, 0};
    for (int32_t k = line->count - 2; k >= 0; k--)
        if (lengthf(line->segment[k]) > MFX_SHORTEST_SEGMENT) way = line->segment[k];
    way = unitf(way);
    for (int32_t k = 0; k + 1 < line->count; k++) {
        if (lengthf(line->segment[k]) > MFX_SHORTEST_SEGMENT) way = unitf(line->segment[k]);
        ways[k] = way;
    }
}

/* From a point to one edge, for a half width of 1. It is longer at a turn, to keep the width. */
static mfx_vecf miter(mfx_vecf before, mfx_vecf after) {
    mfx_vecf sum = addf(before, after);
    mfx_vecf tangent = lengthf(sum) > 1e-3f ? unitf(sum) : clockwisef(before);
    return timesf(clockwisef(tangent), 1 / mfx_maxf(dotf(tangent, before), 0.5f));
}

static mfx_vecf edge_at(mfx_strips out, int32_t k, float sign) {
    return addf(out.center[k], timesf(out.side[k], sign));
}

/* Moves a point's edge, if it lies behind `place` along `way`, and says whether it did. */
static bool gather(mfx_strips out, int32_t k, float sign, mfx_vecf place, mfx_vecf way) {
    mfx_vecf gap = subf(place, edge_at(out, k, sign));
    if (!(dotf(gap, way) > MFX_SHORTEST_SEGMENT)) return false;
    out.center[k] = addf(out.center[k], timesf(gap, 0.5f));
    out.side[k] = addf(out.side[k], timesf(gap, 0.5f * sign));
    return true;
}

/* Inside a tight turn an edge runs backward, and the strip would cover itself. There the edge's
 * points are gathered at the sharpest, so that the strip fans around it. The ends stay put. */
static void unfold(mfx_strips out, const mfx_vecf *ways, int32_t last, float sign) {
    for (int32_t k = 0; k < last; k++) {
        mfx_vecf forward = subf(edge_at(out, k + 1, sign), edge_at(out, k, sign));
        if (!(dotf(forward, ways[k]) < -MFX_SHORTEST_SEGMENT)) continue;
        float here = k ? dotf(ways[k - 1], ways[k]) : 1;
        float next = k + 1 < last ? dotf(ways[k], ways[k + 1]) : 1;
        int32_t corner = next < here - 1e-3f ? k + 1 : k, before = corner - 1, after = corner + 1;
        if (mfx_minf(here, next) > 0.9999f) continue; /* it is only the width that changes */
        mfx_vecf place = edge_at(out, corner, sign);
        while (before > 0 && gather(out, before, sign, place, timesf(ways[before], -1))) before--;
        while (after < last && gather(out, after, sign, place, ways[after - 1])) after++;
        if (after - 2 > k) k = after - 2;
    }
}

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
    mfx_vecf ways[MFX_MOST_STRIP_POINTS];
    find_ways(line, ways);
    float tint[4], grid = run->style->snap ? mfx_maxf(run->style->snap, 1e-3f) : 0;
    for (int c = 0; c < 4; c++) tint[c] = (float)(own_color >> (8 * c) & 255) / 255;
    /* The texture's top is on the left of its way to the right, which a ribbon's line is against.
     */
    if (!strip->is_beam && strip->shading.is_used) zoom = -zoom;
    for (int32_t k = 0; k <= last; k++) {
        float entry = (float)(int32_t)(line->progress[k] * MFX_TABLE_SIZE + 0.5f) / MFX_TABLE_SIZE;
        float width, color[4];
        table_at(&strip->width, 1, id, entry, &width);
        table_at(&strip->color, 4, id, entry, color);
        for (int c = 0; c < 4; c++) color[c] = clampf(color[c] * tint[c], 0, 1);
        if (is_branch) width *= BRANCH_WIDTH * (float)(last - k) / (float)last;
        mfx_vecf side = miter(ways[k ? k - 1 : 0], ways[k < last ? k : last - 1]);
        out.center[k] = line->point[k];
        out.side[k] = timesf(side, mfx_maxf(width, 0) * zoom / 2);
        out.color[k] = pack(color);
    }
    /* The points that a short ribbon has to spare lie on its tail. */
    int32_t tail = last;
    for (; tail && lengthf(line->segment[tail - 1]) <= MFX_SHORTEST_SEGMENT; tail--)
        out.side[tail] = vecf(0, 0);
    unfold(out, ways, tail, 1);
    unfold(out, ways, tail, -1);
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
