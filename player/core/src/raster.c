/* Turns quads and ribbons into shapes to fill, by OpenGL's rules. */
#include "cpu.h"
#include "maths.h"
#include "raster_shape.h"

/* Shapes move up and left by this much, so that a pixel whose center is exactly on the top or left
 * edge is inside, however the arithmetic rounds. */
static const float NUDGE = 1.0f / 1024;
/* A change of color, out of 255, that is worth halving the work of sampling. */
static const float UNSEEN = 1.5f;
static const float LARGEST = 0x1p22f; /* pixels on a side */
static const float FARTHEST = 0x1p30f;

/* One batch, being drawn on one band of rows. */
typedef struct {
    const mfx_raster_target *target;
    const mfx_raster_sprites *sprites;
    const mfx_raster_batch *batch;
    float top, bottom;
    mfx_fill *fill;
} band;

typedef struct {
    float x, y;
} point;

static point to_pixels(const mfx_raster_target *target, float x, float y) {
    return (point){(x - target->camera_x) * target->zoom - (0.5f + NUDGE),
                   (y - target->camera_y) * target->zoom - (0.5f + NUDGE)};
}

static int32_t row_from(const band *on, float y) {
    y = mfx_minf(mfx_maxf(y, on->top), on->bottom);
    return (int32_t)y + ((float)(int32_t)y < y);
}

/* Returns whether any of the band's rows lie between. */
static bool set_rows(mfx_shape *shape, const band *on, float top, float bottom) {
    shape->top = row_from(on, top);
    shape->bottom = row_from(on, bottom);
    return shape->top < shape->bottom;
}

static void get_tint(const band *on, size_t sprite, float opacity, float tint[4]) {
    const uint8_t *color = on->sprites->color + 4 * sprite;
    float alpha = color[3] * (opacity / 255), share = alpha * (1.0f / 255);
    bool bgra = on->target->bgra;
    bool is_light = on->batch->blend == MFX_RASTER_ADD || on->batch->blend == MFX_RASTER_SCREEN;
    tint[0] = color[bgra ? 2 : 0] * share;
    tint[1] = color[1] * share;
    tint[2] = color[bgra ? 0 : 2] * share;
    tint[3] = is_light ? 0 : alpha * (1 - on->sprites->glow[sprite]);
}

/* `place` runs from -0.5 to 0.5 across `texels` of them. */
static mfx_plane in_texels(mfx_plane place, int32_t texels, mfx_texel_format format) {
    float scale = 256.0f * (float)texels, start = scale / 2;
    /* Filtering starts half a texel in, and rounds. It has no ties, so the nudge is undone. */
    if (format != MFX_TEXELS_NEAREST) start -= 127.5f + (place.per_x + place.per_y) * scale * NUDGE;
    return (mfx_plane){place.at_origin * scale + start, place.per_x * scale, place.per_y * scale};
}

MFX_INLINE mfx_sampler sampler_of(const mfx_raster_texture *texture, int level, int frame,
                                  mfx_plane u, mfx_plane v) {
    int32_t width = texture->mipmaps[level].width, height = texture->mipmaps[level].height;
    return (mfx_sampler){
        mfx_texels_of(texture, level, frame), width,
        in_texels(u, width, texture->format), in_texels(v, height, texture->format),
        256.0f * (float)(width - 1),          256.0f * (float)(height - 1)};
}

/* Chooses the two mipmaps whose texels are nearest a pixel in size, once that is divided by
 * `sharpening`, or one where the other would not show. Returns the more blurred level. */
MFX_INLINE int set_texture(mfx_shape *shape, const mfx_raster_texture *texture, int frame,
                           mfx_plane u, mfx_plane v, float sharpening, float opacity) {
    float width = (float)texture->mipmaps[0].width, height = (float)texture->mipmaps[0].height;
    point across = {u.per_x * width, v.per_x * height}, down = {u.per_y * width, v.per_y * height};
    float squared =
        mfx_maxf(across.x * across.x + across.y * across.y, down.x * down.x + down.y * down.y);
    squared = mfx_maxf(squared / (sharpening * sharpening), 1);
    /* A float's bits are nearly its logarithm, with 23 bits of fraction. The root takes one more.
     */
    uint32_t logarithm = mfx_bitsf(squared) - mfx_bitsf(1);
    int level = (int)(logarithm >> 24);
    shape->blur = (uint16_t)(logarithm >> 8);
    if (level >= texture->levels - 1) {
        level = texture->levels - 1;
        shape->blur = 0;
    } else {
        float difference = texture->mipmaps[level].detail * opacity;
        float to_sharp = difference * (float)shape->blur * 0x1p-16f,
              to_blurred = difference - to_sharp;
        if (mfx_minf(to_sharp, to_blurred) <= UNSEEN) {
            level += to_blurred < to_sharp;
            shape->blur = 0;
        }
    }
    shape->format = texture->format;
    shape->sharp = sampler_of(texture, level, frame, u, v);
    if (shape->blur) shape->blurred = sampler_of(texture, ++level, frame, u, v);
    return level;
}

/* Each of the octagon's four axes gives two parallel edges. */
static void set_octagon(mfx_shape *shape, const mfx_octagon *restrict octagon, mfx_plane u,
                        mfx_plane v) {
    float per_x[] = {u.per_x, v.per_x, u.per_x + v.per_x, u.per_x - v.per_x};
    float per_y[] = {u.per_y, v.per_y, u.per_y + v.per_y, u.per_y - v.per_y};
    for (int axis = 0; axis < 4; axis++) {
        float x = per_x[axis], y = per_y[axis], reach = 1 / (x * x + y * y);
        x = mfx_absf(x) < 1e-20f ? 1e-20f : x; /* so that a level edge has a slope */
        float low = octagon->low[axis] * reach, high = octagon->high[axis] * reach;
        float left = x > 0 ? low : high, right = x > 0 ? high : low;
        shape->left.x[axis] = shape->origin_x + x * left;
        shape->left.y[axis] = shape->origin_y + y * left;
        shape->right.x[axis] = shape->origin_x + x * right;
        shape->right.y[axis] = shape->origin_y + y * right;
        shape->left.slope[axis] = shape->right.slope[axis] = -y / x;
    }
}

static void draw_quad(const band *on, size_t sprite, point center) {
    const mfx_raster_texture *texture = on->batch->texture;
    const float *size = on->sprites->size + 2 * sprite;
    float width = mfx_absf(size[0]) * on->target->zoom,
          height = mfx_absf(size[1]) * on->target->zoom;
    /* Less than a pixel would fall between centers and flicker, so it is drawn wider and fainter.
     */
    float opacity = mfx_minf(width, 1) * mfx_minf(height, 1);
    width = mfx_copysignf(mfx_minf(mfx_maxf(width, 1), LARGEST), size[0]);
    height = mfx_copysignf(mfx_minf(mfx_maxf(height, 1), LARGEST), size[1]);

    double degrees = on->sprites->rotation[sprite];
    float sine = 0, cosine = 1;
    if (degrees != 0) {
        degrees -= 360 * mfx_rint(degrees * (1.0 / 360));
        if (!(mfx_abs(degrees) <= 360)) return;
        mfx_sincosf((float)(degrees * (MFX_PI / 180)), &sine, &cosine);
    }
    mfx_plane u = {0, cosine / width, sine / width}, v = {0, -sine / height, cosine / height};

    /* Mipmaps follow the more shrunken side, which would smear a squashed sprite along the other.
     */
    float squash =
        mfx_absf(width * texture->mipmaps[0].height / (height * texture->mipmaps[0].width));
    float sharpening = mfx_minf(mfx_maxf(squash, 1 / squash), 2);
    int frame =
        (int)mfx_minf(mfx_maxf(on->sprites->frame[sprite] + 0.5f, 0), (float)(texture->frames - 1));
    mfx_shape shape;
    int level = set_texture(&shape, texture, frame, u, v, sharpening,
                            opacity * on->sprites->color[4 * sprite + 3] * (1.0f / 255));
    const mfx_octagon *octagon = mfx_octagon_of(texture, level, frame);
    if (octagon->low[0] > octagon->high[0]) return;

    float top = center.y, bottom = center.y, drops[] = {width * sine, height * cosine};
    for (int axis = 0; axis < 2; axis++) {
        float low = octagon->low[axis] * drops[axis], high = octagon->high[axis] * drops[axis];
        top += mfx_minf(low, high);
        bottom += mfx_maxf(low, high);
    }
    if (!set_rows(&shape, on, top, bottom)) return;
    shape.origin_x = center.x, shape.origin_y = center.y;
    set_octagon(&shape, octagon, u, v);

    float tint[4];
    get_tint(on, sprite, opacity, tint);
    uint32_t whole[4];
    for (int i = 0; i < 4; i++)
        whole[i] = (uint32_t)(int32_t)(mfx_minf(mfx_maxf(tint[i], 0), 1) * 65535);
    shape.tint_even = whole[0] | whole[2] << 16;
    shape.tint_odd = whole[1] | whole[3] << 16;
    shape.has_gradient = false;
    shape.blend = (mfx_raster_blend)on->batch->blend;
    on->fill(on->target, &shape);
}

static void draw_quads(const band *on) {
    const mfx_raster_target *target = on->target;
    const float *position = on->sprites->position, *size = on->sprites->size;
    point middle = {(float)(target->left + target->right) / 2, (on->top + on->bottom) / 2};
    point half = {middle.x - (float)target->left + 2, middle.y - on->top + 2};
    size_t first = on->batch->first, end = first + on->batch->count;
    for (size_t i = first; i < end; i++) {
        point center = to_pixels(target, position[2 * i], position[2 * i + 1]);
        float reach = (mfx_absf(size[2 * i]) + mfx_absf(size[2 * i + 1])) * (target->zoom / 2);
        reach = mfx_minf(LARGEST, reach);
        /* Written so that NaN is never near. */
        bool is_near = mfx_absf(center.y - middle.y) < half.y + reach &&
                       mfx_absf(center.x - middle.x) < half.x + reach;
        if (is_near && on->sprites->color[4 * i + 3]) draw_quad(on, i, center);
    }
}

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
    set_texture(&shape, on->batch->texture, 0, middle, v, 1, 1);
    float tints[3][4];
    get_tint(on, a.sprite, 1, tints[0]);
    get_tint(on, b.sprite, 1, tints[1]);
    get_tint(on, c.sprite, 1, tints[2]);
    for (int i = 0; i < 4; i++)
        shape.gradient[i] = plane_through(tints[0][i], tints[1][i], tints[2][i], to_b, to_c);
    shape.has_gradient = true;
    shape.tint_even = shape.tint_odd = UINT32_MAX;
    shape.blend = (mfx_raster_blend)on->batch->blend;
    on->fill(on->target, &shape);
}

/* `side` is -1 or 1. */
static corner corner_of(const band *on, size_t sprite, float side) {
    const float *center = on->sprites->position + 2 * sprite, *out = on->sprites->size + 2 * sprite;
    point at = to_pixels(on->target, center[0] + side * out[0], center[1] + side * out[1]);
    return (corner){at, side / 2, sprite};
}

static void draw_ribbons(const band *on) {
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

void mfx_raster_draw(mfx_raster_target *target, const mfx_raster_sprites *sprites,
                     const mfx_raster_batch *batches, int32_t count) {
    band on = {.target = target, .sprites = sprites, .fill = mfx_fill_portable};
#ifdef __x86_64__
    if (!target->portable && mfx_has_avx2()) on.fill = mfx_fill_avx2;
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
                draw_ribbons(&on);
            } else {
                draw_quads(&on);
            }
        }
    }
}
