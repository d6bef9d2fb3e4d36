/* Turns ribbons into shapes to fill: two triangles from each point to the next. */
#include "raster_setup.h"

static const float FARTHEST = 0x1p30f;

/* A point on one edge of a ribbon. */
typedef struct {
    point at;
    float v;
    size_t sprite;
} corner;

/* Two triangles work out the edge that they share from the same end, so that no pixel along it is
 * missed or drawn twice. */
static void set_edge(mfx_shape *shape, int edge, point from, point to) {
    point upper = from.y < to.y ? from : to, lower = from.y < to.y ? to : from;
    mfx_edges *side = from.y < to.y ? &shape->right : &shape->left;
    if (from.y == to.y) return;
    side->x[edge] = upper.x, side->y[edge] = upper.y;
    side->slope[edge] = (lower.x - upper.x) / (lower.y - upper.y);
}

/* `to_b` and `to_c` lead from the first corner to the others, divided by twice the area. */
static mfx_plane plane_through(float a, float b, float c, point to_b, point to_c) {
    return (mfx_plane){a, (b - a) * to_c.y - (c - a) * to_b.y, (c - a) * to_b.x - (b - a) * to_c.x};
}

MFX_INLINE tint tint_at(const band *on, size_t sprite) {
    return tint_of(color_of(on, sprite), 1, on->sprites->glow[sprite], on->target->bgra,
                   is_light(on));
}

static void draw_triangle(const band *on, corner a, corner b, corner c) {
    mfx_shape shape;
    float top = mfx_minf(a.at.y, mfx_minf(b.at.y, c.at.y));
    if (!set_rows(&shape, on, top, mfx_maxf(a.at.y, mfx_maxf(b.at.y, c.at.y)))) return;
    point to_b = {b.at.x - a.at.x, b.at.y - a.at.y}, to_c = {c.at.x - a.at.x, c.at.y - a.at.y};
    float area = to_b.x * to_c.y - to_b.y * to_c.x;
    if (!(mfx_absf(area) > 1e-6f && mfx_absf(area) < MFX_INFINITY)) return;

    shape.left = (mfx_edges){.x = {-FARTHEST, -FARTHEST, -FARTHEST, -FARTHEST}};
    shape.right = (mfx_edges){.x = {FARTHEST, FARTHEST, FARTHEST, FARTHEST}};
    point clockwise[] = {a.at, area > 0 ? b.at : c.at, area > 0 ? c.at : b.at, a.at};
    for (int edge = 0; edge < 3; edge++)
        set_edge(&shape, edge, clockwise[edge], clockwise[edge + 1]);

    shape.origin_x = a.at.x, shape.origin_y = a.at.y;
    to_b = (point){to_b.x / area, to_b.y / area}, to_c = (point){to_c.x / area, to_c.y / area};
    mfx_plane middle = {0, 0, 0}, v = plane_through(a.v, b.v, c.v, to_b, to_c);
    const mfx_raster_texture *texture = on->batch->texture;
    uint32_t level = level_for(size_of(texture), middle, v, 1);
    set_texture(&shape, texture, 0, middle, v, mix_for(texture, level, 1));
    tint at_a = tint_at(on, a.sprite), at_b = tint_at(on, b.sprite), at_c = tint_at(on, c.sprite);
    for (int i = 0; i < 4; i++) {
        shape.gradient[i] =
            plane_through(at_a.channel[i], at_b.channel[i], at_c.channel[i], to_b, to_c);
    }
    shape.has_gradient = true;
    shape.tint_even = shape.tint_odd = UINT32_MAX;
    shape.blend = (mfx_raster_blend)on->batch->blend;
    on->fill(on->target, &shape);
}

/* `side` is -1 or 1. */
static corner corner_of(const band *on, size_t sprite, float side) {
    const float *center = on->sprites->position + 2 * sprite, *out = on->sprites->size + 2 * sprite;
    point at = to_pixels(on, center[0] + side * out[0], center[1] + side * out[1]);
    return (corner){at, side / 2, sprite};
}

void mfx_draw_ribbons(const band *on) {
    const uint8_t *color = on->sprites->color;
    size_t points = on->batch->ribbon_points, first = on->batch->first;
    for (size_t head = first; head + points <= first + on->batch->count; head += points) {
        for (size_t i = head; i + 1 < head + points; i++) {
            if (!color[4 * i + 3] && !color[4 * (i + 1) + 3]) continue;
            corner a = corner_of(on, i, -1), b = corner_of(on, i, 1);
            corner c = corner_of(on, i + 1, -1), d = corner_of(on, i + 1, 1);
            float top = mfx_minf(mfx_minf(a.at.y, b.at.y), mfx_minf(c.at.y, d.at.y));
            float bottom = mfx_maxf(mfx_maxf(a.at.y, b.at.y), mfx_maxf(c.at.y, d.at.y));
            if (top >= on->bottom || bottom < on->top) continue;
            draw_triangle(on, a, b, c);
            draw_triangle(on, b, d, c);
        }
    }
}
