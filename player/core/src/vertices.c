/* Turns a layer's quads and strips into vertices. */
#include "vertices.h"

/* The bytes of a color, premultiplied. Glow takes its alpha away, so that it adds. */
static inline uint32_t premultiplied(uint32_t color, float glow) {
    uint32_t alpha = color >> 24, even = (color & 0xFF00FF) * alpha + 0x800080;
    uint32_t green = (color & 0xFF00) * alpha + 0x8000;
    even = (even + (even >> 8 & 0xFF00FF)) >> 8 & 0xFF00FF;
    green = (green + (green >> 8)) >> 8 & 0xFF00;
    return even | green | (uint32_t)(int32_t)((float)(int32_t)alpha * (1 - glow) + 0.5f) << 24;
}

static inline void put(mfx_vertex *vertex, mfx_vecf place, float u, float v, uint32_t color) {
    vertex->x = place.x;
    vertex->y = place.y;
    vertex->u = u;
    vertex->v = v;
    memcpy(vertex->color, &color, sizeof color);
}

static inline float glow_of(const mfx_target *to, const float *glows, size_t k) {
    return glows && to->takes_glow ? glows[k] : to->glow;
}

/* Where a frame is in the image. A material finds that for itself, and is given the place in it. */
static mfx_rectangle frame_in_image(const mfx_paint *paint, uint32_t frame) {
    if (paint->has_material) return (mfx_rectangle){0, -1, 1, 1};
    const float *first = paint->uniforms + MFX_FIRST_FRAME,
                *grid = paint->uniforms + MFX_FRAME_GRID;
    uint32_t columns = (uint32_t)grid[2], row = frame / columns;
    float left = first[0] + grid[0] * (float)(frame % columns),
          top = first[1] + grid[1] * (float)row;
    return (mfx_rectangle){left, top, left + first[2], top + first[3]};
}

static void shade_quads(const mfx_target *to, mfx_quads quads, size_t count) {
    bool is_ring = to->paint->uniforms[0] > 0, blends = to->paint->uniforms[10] > 0;
    for (size_t k = 0; k < count; k++) {
        const float *own = quads.shading + MFX_SHADING * k;
        float frame =
            (quads.frame ? (float)quads.frame[k] : 0) + (blends ? mfx_minf(own[3], 0.999f) : 0);
        mfx_vertex_shading shading = {own[0], own[1], is_ring ? own[2] : frame,
                                      glow_of(to, quads.glow, k)};
        for (size_t corner = 4 * k; corner < 4 * k + 4; corner++) to->shading[corner] = shading;
    }
}

void mfx_put_quads(const mfx_target *to, mfx_quads quads, size_t count) {
    mfx_rectangle frame = frame_in_image(to->paint, 0);
    for (size_t start = 0; start < count; start += MFX_BLOCK) {
        /* What vectorizes is worked out first. A clear quad gets no size, to spare the GPU. */
        int32_t length = count - start < MFX_BLOCK ? (int32_t)(count - start) : MFX_BLOCK,
                turns = 0;
        const float *rotation = quads.rotation + start;
        const mfx_word *own = quads.color + start;
        float sine[MFX_BLOCK], cosine[MFX_BLOCK], glow[MFX_BLOCK];
        uint32_t color[MFX_BLOCK];
        for (int32_t k = 0; k < length; k++) turns |= rotation[k] != 0;
        for (int32_t k = 0; turns && k < length; k++)
            mfx_sincosf(rotation[k] * (float)MFX_RADIANS, &sine[k], &cosine[k]);
        for (int32_t k = 0; k < length; k++) {
            float half = own[k] >> 24 ? 0.5f : 0;
            sine[k] = turns ? sine[k] * half : 0;
            cosine[k] = turns ? cosine[k] * half : half;
            glow[k] = glow_of(to, quads.glow, start + k);
        }
        for (int32_t k = 0; k < length; k++)
            color[k] = to->paint->has_material ? own[k] : premultiplied(own[k], glow[k]);

        mfx_vertex *out = to->vertices + 4 * start;
        for (int32_t k = 0; k < length; k++, out += 4) {
            if (quads.frame) frame = frame_in_image(to->paint, quads.frame[start + k]);
            mfx_vecf size = quads.size[start + k], center = quads.position[start + k];
            mfx_vecf across = vecf(cosine[k] * size.x, sine[k] * size.x);
            mfx_vecf down = vecf(-sine[k] * size.y, cosine[k] * size.y);
            mfx_vecf top = subf(center, down), bottom = addf(center, down);
            put(out, subf(top, across), frame.left, frame.top, color[k]);
            put(out + 1, addf(top, across), frame.right, frame.top, color[k]);
            put(out + 2, subf(bottom, across), frame.left, frame.bottom, color[k]);
            put(out + 3, addf(bottom, across), frame.right, frame.bottom, color[k]);
        }
    }
    if (to->paint->has_material) shade_quads(to, quads, count);
}

/* Writes the two vertices across a strip at one point. */
static void put_point(const mfx_target *to, mfx_strips strips, size_t point, float glow,
                      size_t at) {
    mfx_vecf center = strips.center[point], side = strips.side[point];
    mfx_rectangle frame = frame_in_image(to->paint, 0);
    float u = (frame.left + frame.right) / 2;
    uint32_t color = premultiplied(strips.color[point], glow);
    if (to->paint->has_material) {
        const float *own = strips.shading + MFX_SHADING * point;
        to->shading[at] = to->shading[at + 1] = (mfx_vertex_shading){own[0], own[1], own[3], glow};
        u = own[2];
        color = strips.color[point];
        /* With the breadth in it, the shader can keep a tapering strip's picture free of kinks. */
        frame.bottom = mfx_maxf(lengthf(side), 1e-4f);
        frame.top = -frame.bottom;
    }
    put(&to->vertices[at], subf(center, side), u, frame.top, color);
    put(&to->vertices[at + 1], addf(center, side), u, frame.bottom, color);
}

static bool is_same(mfx_vecf a, mfx_vecf b) { return a.x == b.x && a.y == b.y; }

size_t mfx_put_strips(const mfx_target *to, mfx_strips strips, size_t count, size_t points) {
    size_t quads = 0;
    for (size_t k = 0; k < count; k++) {
        float glow = glow_of(to, strips.glow, k);
        for (size_t point = k * points; point + 1 < (k + 1) * points; point++) {
            mfx_vecf next = strips.side[point + 1];
            bool is_spare = is_same(next, vecf(0, 0)) || is_same(next, strips.side[point]);
            if (is_spare && is_same(strips.center[point], strips.center[point + 1])) continue;
            put_point(to, strips, point, glow, 4 * quads);
            put_point(to, strips, point + 1, glow, 4 * quads++ + 2);
        }
    }
    return quads;
}
