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

/* A triangle's corners, and what `plane_through` needs of them. */
typedef struct {
    corner a, b, c;
    point to_b, to_c;
} triangle;

MFX_INLINE void set_gradient(mfx_shape *shape, const band *on, const triangle *t, bool bgra) {
    size_t sprites[] = {t->a.sprite, t->b.sprite, t->c.sprite};
    tint at[3];
    for (int i = 0; i < 3; i++)
        at[i] =
            tint_of(color_of(on, sprites[i]), 1, on->sprites->glow[sprites[i]], bgra, is_light(on));
    for (int i = 0; i < 4; i++) {
        shape->gradient[i] =
            plane_through(at[0].channel[i], at[1].channel[i], at[2].channel[i], t->to_b, t->to_c);
    }
    shape->has_gradient = true;
}

static void fill_plain(const band *on, const triangle *t, mfx_shape *shape) {
    mfx_plane middle = {0, 0, 0}, v = plane_through(t->a.v, t->b.v, t->c.v, t->to_b, t->to_c);
    const mfx_raster_texture *texture = on->batch->texture;
    uint32_t level = level_for(size_of(texture), middle, v, 1);
    set_texture(shape, texture, 0, middle, v, mix_for(texture, level, 1));
    set_gradient(shape, on, t, on->target->bgra);
    shape->tint_even = shape->tint_odd = UINT32_MAX;
    shape->blend = (mfx_raster_blend)on->batch->blend;
    on->fill(on->target, shape);
}

/* The texture's y is a ratio of two planes, so that a tapering ribbon's picture has no kinks. */
static void fill_with_material(const band *on, const triangle *t, mfx_shaded *shaded) {
    const corner *corners[] = {&t->a, &t->b, &t->c};
    float u[3], v[3], breadth[3], erosion[3], opacity[3];
    for (int i = 0; i < 3; i++) {
        size_t sprite = corners[i]->sprite;
        const float *side = on->sprites->size + 2 * sprite, *shading = shading_of(on, sprite);
        breadth[i] = mfx_sqrtf(side[0] * side[0] + side[1] * side[1]);
        u[i] = shading[ALONG], v[i] = (corners[i]->v + 0.5f) * breadth[i];
        erosion[i] = shading[EROSION], opacity[i] = (float)(color_of(on, sprite) >> 24) / 255;
    }
    const float *values[] = {u, v, breadth, erosion, opacity};
    mfx_plane *planes[] = {&shaded->u, &shaded->v, &shaded->breadth, &shaded->erosion,
                           &shaded->opacity};
    for (int i = 0; i < 5; i++)
        *planes[i] = plane_through(values[i][0], values[i][1], values[i][2], t->to_b, t->to_c);

    /* The mipmap is the one for the triangle's middle. */
    float share = 3 / (breadth[0] + breadth[1] + breadth[2]), y = (v[0] + v[1] + v[2]) / 3 * share;
    mfx_plane across = {0, (shaded->v.per_x - y * shaded->breadth.per_x) * share,
                        (shaded->v.per_y - y * shaded->breadth.per_y) * share};
    const mfx_raster_texture *texture = on->batch->texture;
    const float *shading = shading_of(on, t->a.sprite);
    float frame = mfx_minf(mfx_maxf(shading[FRAME] + 0.5f, 0), (float)(texture->frames - 1));
    mfx_set_material(shaded, on, (int)frame, 0, level_for(size_of(texture), shaded->u, across, 1),
                     0);
    shaded->pattern = shading[PATTERN];
    set_gradient(&shaded->shape, on, t, false);
    on->fill_shaded(on->target, shaded);
}

static void draw_triangle(const band *on, corner a, corner b, corner c) {
    mfx_shaded shaded;
    mfx_shape *shape = &shaded.shape;
    float top = mfx_minf(a.at.y, mfx_minf(b.at.y, c.at.y));
    if (!set_rows(shape, on, top, mfx_maxf(a.at.y, mfx_maxf(b.at.y, c.at.y)))) return;
    point to_b = {b.at.x - a.at.x, b.at.y - a.at.y}, to_c = {c.at.x - a.at.x, c.at.y - a.at.y};
    float area = to_b.x * to_c.y - to_b.y * to_c.x;
    if (!(mfx_absf(area) > 1e-6f && mfx_absf(area) < MFX_INFINITY)) return;

    shape->left = (mfx_edges){.x = {-FARTHEST, -FARTHEST, -FARTHEST, -FARTHEST}};
    shape->right = (mfx_edges){.x = {FARTHEST, FARTHEST, FARTHEST, FARTHEST}};
    point clockwise[] = {a.at, area > 0 ? b.at : c.at, area > 0 ? c.at : b.at, a.at};
    for (int edge = 0; edge < 3; edge++)
        set_edge(shape, edge, clockwise[edge], clockwise[edge + 1]);

    shape->origin_x = a.at.x, shape->origin_y = a.at.y;
    to_b = (point){to_b.x / area, to_b.y / area}, to_c = (point){to_c.x / area, to_c.y / area};
    triangle whole = {a, b, c, to_b, to_c};
    if (on->batch->material) {
        fill_with_material(on, &whole, &shaded);
    } else {
        fill_plain(on, &whole, shape);
    }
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
