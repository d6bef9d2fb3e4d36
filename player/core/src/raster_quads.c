/* Turns quads into shapes to fill. */
#include "raster_setup.h"

enum { AT_ONCE = 64 };
static const float LARGEST = 0x1p22f; /* pixels on a side */

/* Quads that may reach the band. They are columns, so that `measure` vectorizes: for small sprites,
 * setting up costs as much as filling. */
typedef struct {
    int count;
    /* From the sprites. */
    float x[AT_ONCE], y[AT_ONCE], width[AT_ONCE], height[AT_ONCE];
    float degrees[AT_ONCE], glow[AT_ONCE], frame[AT_ONCE];
    uint32_t color[AT_ONCE];
    /* Measured. A drop is the change of y along one of the quad's sides. */
    float u_per_x[AT_ONCE], u_per_y[AT_ONCE], v_per_x[AT_ONCE], v_per_y[AT_ONCE];
    float u_drop[AT_ONCE], v_drop[AT_ONCE], opacity[AT_ONCE];
    uint32_t level[AT_ONCE], tint_even[AT_ONCE], tint_odd[AT_ONCE];
} quads;

/* Takes sprites from `next` on until the list is full, and returns the one to go on from. */
static size_t collect(const band *on, size_t next, size_t end, quads *restrict list) {
    const mfx_raster_target *target = on->target;
    const mfx_raster_sprites *sprites = on->sprites;
    point middle = {(float)(target->left + target->right) / 2, (on->top + on->bottom) / 2};
    point half = {middle.x - (float)target->left + 1, middle.y - on->top + 1};
    size_t chosen[AT_ONCE] = {0};
    int count = 0;
    for (; next < end && count < AT_ONCE; next++) {
        const float *position = sprites->position + 2 * next, *size = sprites->size + 2 * next;
        point center = to_pixels(on, position[0], position[1]);
        float reach = mfx_sqrtf(size[0] * size[0] + size[1] * size[1]) * (target->zoom / 2);
        reach = mfx_minf(LARGEST, reach);
        /* NaN is never near. A branch here would often be guessed wrong. */
        int is_near_across = mfx_absf(center.x - middle.x) < half.x + reach;
        int is_near_down = mfx_absf(center.y - middle.y) < half.y + reach;
        chosen[count] = next;
        count += is_near_across & is_near_down;
    }
    list->count = 0;
    for (int i = 0; i < count; i++) {
        size_t sprite = chosen[i];
        int at = list->count;
        point center =
            to_pixels(on, sprites->position[2 * sprite], sprites->position[2 * sprite + 1]);
        list->x[at] = center.x, list->y[at] = center.y;
        list->width[at] = sprites->size[2 * sprite] * target->zoom;
        list->height[at] = sprites->size[2 * sprite + 1] * target->zoom;
        list->degrees[at] = sprites->rotation[sprite] - target->rotation;
        list->glow[at] = sprites->glow[sprite];
        list->frame[at] = sprites->frame[sprite];
        list->color[at] = color_of(on, sprite);
        list->count += list->color[at] >> 24 && mfx_absf(list->degrees[at]) < MFX_INFINITY;
    }
    return next;
}

MFX_INLINE uint32_t in_65535ths(float share) {
    return (uint32_t)(int32_t)(mfx_minf(mfx_maxf(share, 0), 1) * 65535);
}

static void measure(const band *on, quads *restrict list) {
    point texels = size_of(on->batch->texture);
    bool bgra = on->target->bgra, light = is_light(on);
    for (int i = 0; i < list->count; i++) {
        /* Less than a pixel would fall between centers and flicker: it is drawn wider and fainter.
         */
        float width = mfx_absf(list->width[i]), height = mfx_absf(list->height[i]);
        float opacity = mfx_minf(width, 1) * mfx_minf(height, 1);
        width = mfx_minf(mfx_maxf(width, 1), LARGEST),
        height = mfx_minf(mfx_maxf(height, 1), LARGEST);
        /* Mipmaps follow the more shrunken side, which would smear a squashed sprite. */
        float squash = width * texels.y / (height * texels.x);
        float sharpening = mfx_minf(mfx_maxf(squash, 1 / squash), 2);
        width = mfx_copysignf(width, list->width[i]),
        height = mfx_copysignf(height, list->height[i]);

        float sine, cosine, degrees = list->degrees[i];
        mfx_sincosf((degrees - 360 * mfx_rintf(degrees / 360)) * (float)(MFX_PI / 180), &sine,
                    &cosine);
        mfx_plane u = {0, cosine / width, sine / width}, v = {0, -sine / height, cosine / height};
        list->u_per_x[i] = u.per_x, list->u_per_y[i] = u.per_y;
        list->v_per_x[i] = v.per_x, list->v_per_y[i] = v.per_y;
        list->u_drop[i] = width * sine, list->v_drop[i] = height * cosine;
        list->level[i] = level_for(texels, u, v, sharpening);

        tint color = tint_of(list->color[i], opacity, list->glow[i], bgra, light);
        list->tint_even[i] = in_65535ths(color.channel[0]) | in_65535ths(color.channel[2]) << 16;
        list->tint_odd[i] = in_65535ths(color.channel[1]) | in_65535ths(color.channel[3]) << 16;
        list->opacity[i] = opacity * (float)(int32_t)(list->color[i] >> 24) * (1.0f / 255);
    }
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

static void draw_quad(const band *on, const quads *list, int i) {
    const mfx_raster_texture *texture = on->batch->texture;
    mfx_plane u = {0, list->u_per_x[i], list->u_per_y[i]},
              v = {0, list->v_per_x[i], list->v_per_y[i]};
    int frame = (int)mfx_minf(mfx_maxf(list->frame[i] + 0.5f, 0), (float)(texture->frames - 1));
    mfx_shape shape;
    shape.origin_x = list->x[i], shape.origin_y = list->y[i];
    int level = set_texture(&shape, texture, frame, u, v, list->level[i], list->opacity[i]);
    const mfx_octagon *octagon = mfx_octagon_of(texture, level, frame);
    if (octagon->low[0] > octagon->high[0]) return; /* the frame is clear */

    float top = shape.origin_y, bottom = top, drops[] = {list->u_drop[i], list->v_drop[i]};
    for (int axis = 0; axis < 2; axis++) {
        float low = octagon->low[axis] * drops[axis], high = octagon->high[axis] * drops[axis];
        top += mfx_minf(low, high);
        bottom += mfx_maxf(low, high);
    }
    if (!set_rows(&shape, on, top, bottom)) return;
    set_octagon(&shape, octagon, u, v);
    shape.tint_even = list->tint_even[i], shape.tint_odd = list->tint_odd[i];
    shape.has_gradient = false;
    shape.blend = (mfx_raster_blend)on->batch->blend;
    on->fill(on->target, &shape);
}

void mfx_draw_quads(const band *on) {
    quads list;
    size_t next = on->batch->first, end = next + on->batch->count;
    while (next < end) {
        next = collect(on, next, end, &list);
        measure(on, &list);
        for (int i = 0; i < list.count; i++) draw_quad(on, &list, i);
    }
}
