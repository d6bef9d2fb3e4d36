/* Turns quads into shapes to fill. */
#include "raster_setup.h"

enum { AT_ONCE = 128 };
static const float LARGEST = 0x1p22f; /* pixels on a side */
/* Shading this many pixels outside a quad costs about as much as finding its rows' spans. */
static const float SPARE_PIXELS = 300;

/* Quads that may reach the band. They are columns, so that `measure` vectorizes: for small sprites,
 * setting up costs as much as filling. */
typedef struct {
    int count;
    /* From the sprites. */
    float x[AT_ONCE], y[AT_ONCE], width[AT_ONCE], height[AT_ONCE];
    float degrees[AT_ONCE], glow[AT_ONCE], frame[AT_ONCE];
    uint32_t sprite[AT_ONCE], color[AT_ONCE];
    /* Measured. A run is the change of x, and a drop that of y, along one of the quad's sides. */
    float u_per_x[AT_ONCE], u_per_y[AT_ONCE], v_per_x[AT_ONCE], v_per_y[AT_ONCE];
    float u_run[AT_ONCE], v_run[AT_ONCE], u_drop[AT_ONCE], v_drop[AT_ONCE], opacity[AT_ONCE];
    uint32_t level[AT_ONCE], tint_even[AT_ONCE], tint_odd[AT_ONCE];
    int32_t whole_frame[AT_ONCE];
    /* Looked up in the texture. */
    mipmap_mix mix[AT_ONCE];
    const mfx_octagon *octagon[AT_ONCE];
    float u_reach[AT_ONCE], v_reach[AT_ONCE], diagonal_reach[AT_ONCE];
    /* The boxes of small quads, with u and v at their top left pixels. */
    int32_t is_small[AT_ONCE], left[AT_ONCE], top[AT_ONCE], right[AT_ONCE], bottom[AT_ONCE];
    float u_first[AT_ONCE], v_first[AT_ONCE];
} quads;

/* Whether each of `count` sprites from `first` on may reach the band. NaN never does. */
MFX_INLINE void find_near(const band *on, size_t first, size_t count, int32_t *restrict is_near) {
    const mfx_raster_target *target = on->target;
    const float *position = on->sprites->position + 2 * first,
                *size = on->sprites->size + 2 * first;
    point middle = {(float)(target->left + target->right) / 2, (on->top + on->bottom) / 2};
    point half = {middle.x - (float)target->left + 1, middle.y - on->top + 1};
    for (size_t i = 0; i < count; i++) {
        point center = to_pixels(on, position[2 * i], position[2 * i + 1]);
        float width = size[2 * i], height = size[2 * i + 1];
        float reach = mfx_sqrtf(width * width + height * height) * (target->zoom / 2);
        reach = mfx_minf(LARGEST, reach);
        int is_near_across = mfx_absf(center.x - middle.x) < half.x + reach;
        int is_near_down = mfx_absf(center.y - middle.y) < half.y + reach;
        is_near[i] = is_near_across & is_near_down;
    }
}

/* Takes sprites from `next` on until the list is half full, and returns the one to go on from. */
MFX_INLINE size_t collect(const band *on, size_t next, size_t end, quads *restrict list) {
    const mfx_raster_target *target = on->target;
    const mfx_raster_sprites *sprites = on->sprites;
    uint32_t chosen[AT_ONCE] = {0};
    int count = 0;
    while (next < end && count < AT_ONCE / 2) {
        int32_t is_near[AT_ONCE / 2];
        size_t tried = end - next < AT_ONCE / 2 ? end - next : AT_ONCE / 2;
        find_near(on, next, tried, is_near);
        for (size_t i = 0; i < tried; i++, next++) {
            chosen[count] = (uint32_t)next; /* a branch here would often be guessed wrong */
            count += is_near[i];
        }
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
        list->sprite[at] = chosen[i];
        list->color[at] = color_of(on, sprite);
        list->count += list->color[at] >> 24 && mfx_absf(list->degrees[at]) < MFX_INFINITY;
    }
    return next;
}

MFX_INLINE uint32_t in_65535ths(float share) {
    return (uint32_t)(int32_t)(mfx_minf(mfx_maxf(share, 0), 1) * 65535);
}

MFX_INLINE void measure(const band *on, quads *restrict list) {
    point texels = size_of(on->batch->texture);
    float last_frame = (float)(on->batch->texture->frames - 1);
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
        list->u_run[i] = width * cosine, list->v_run[i] = height * sine;
        list->u_drop[i] = width * sine, list->v_drop[i] = height * cosine;
        list->level[i] = level_for(texels, u, v, sharpening);
        list->whole_frame[i] = (int32_t)mfx_minf(mfx_maxf(list->frame[i] + 0.5f, 0), last_frame);

        tint color = tint_of(list->color[i], opacity, list->glow[i], bgra, light);
        list->tint_even[i] = in_65535ths(color.channel[0]) | in_65535ths(color.channel[2]) << 16;
        list->tint_odd[i] = in_65535ths(color.channel[1]) | in_65535ths(color.channel[3]) << 16;
        list->opacity[i] = opacity * (float)(int32_t)(list->color[i] >> 24) * (1.0f / 255);
    }
}

/* Each of the octagon's four axes gives two parallel edges. */
MFX_INLINE void set_octagon(mfx_shape *shape, const mfx_octagon *restrict octagon, mfx_plane u,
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

/* How far from its center the octagon reaches, along an axis on which the quad's sides measure
 * `u_side` and `v_side`. It is taken as symmetric, and reaching `u`, `v` and `diagonal`. */
MFX_INLINE float reach_along(float u_side, float v_side, float u, float v, float diagonal) {
    u_side = mfx_absf(u_side), v_side = mfx_absf(v_side);
    float both = mfx_minf(u_side, v_side);
    return (u_side - both) * u + (v_side - both) * v + both * diagonal;
}

/* For a value above -2^17, as any is near a target. Doubles make the sum exact. */
MFX_INLINE int32_t pixel_after(float value) {
    return (int32_t)((double)value + (0x1p17 + 1)) - (1 << 17);
}

MFX_INLINE int32_t in_box_units(float value) { return (int32_t)(value * 0x1p24f); }

/* Chooses each quad's frame and mipmaps, and looks up how far they reach. */
MFX_INLINE void look_up(const mfx_raster_texture *texture, quads *restrict list) {
    for (int i = 0; i < list->count; i++) {
        mipmap_mix mix = list->mix[i] = mix_for(texture, list->level[i], list->opacity[i]);
        const mfx_octagon *octagon = list->octagon[i] =
            mfx_octagon_of(texture, mix.level + (mix.blur != 0), list->whole_frame[i]);
        float reach[4];
        for (int axis = 0; axis < 4; axis++)
            reach[axis] = mfx_maxf(-octagon->low[axis], octagon->high[axis]);
        list->u_reach[i] = reach[0], list->v_reach[i] = reach[1];
        list->diagonal_reach[i] = mfx_maxf(reach[2], reach[3]);
    }
}

/* Finds the box of pixels around each quad, and whether it is quicker to fill than the quad. That
 * depends on no clip or band, so neither does any pixel. */
MFX_INLINE void find_boxes(quads *restrict list) {
    for (int i = 0; i < list->count; i++) {
        float u = list->u_reach[i], v = list->v_reach[i], diagonal = list->diagonal_reach[i];
        float across = reach_along(list->u_run[i], list->v_run[i], u, v, diagonal);
        float down = reach_along(list->u_drop[i], list->v_drop[i], u, v, diagonal);
        float area = mfx_absf(list->width[i] * list->height[i]);
        int is_small = mfx_maxf(across, down) < MFX_BOX_SIDE / 2.0f;
        is_small &= 4 * across * down < area + SPARE_PIXELS;
        is_small &= u > 0; /* a clear frame has no box */
        is_small &= mfx_maxf(list->x[i], list->y[i]) < 0x1p17f;
        list->is_small[i] = is_small;
        float x = is_small ? list->x[i] : 0, y = is_small ? list->y[i] : 0;
        across = is_small ? across : 0, down = is_small ? down : 0;
        int32_t left = pixel_after(x - across), top = pixel_after(y - down);
        int32_t columns = pixel_after(x + across) - left;
        list->left[i] = left, list->top[i] = top;
        list->right[i] = left + ((columns + MFX_BOX_COLUMNS - 1) & -MFX_BOX_COLUMNS);
        list->bottom[i] = pixel_after(y + down);
        x = (float)left - x, y = (float)top - y;
        list->u_first[i] = x * list->u_per_x[i] + y * list->u_per_y[i] + 0.5f;
        list->v_first[i] = x * list->v_per_x[i] + y * list->v_per_y[i] + 0.5f;
    }
}

MFX_INLINE mfx_coordinate box_coordinate(float first, float per_x, float per_y, uint32_t x,
                                         uint32_t y) {
    uint32_t across = in_box_units(per_x), down = in_box_units(per_y);
    return (mfx_coordinate){in_box_units(first) + x * across + y * down, across, down};
}

MFX_INLINE mfx_box_mipmap box_mipmap_of(const mfx_raster_texture *texture, int level, int frame) {
    return (mfx_box_mipmap){mfx_texels_of(texture, level, frame), texture->mipmaps[level].width,
                            texture->mipmaps[level].height};
}

MFX_INLINE void draw_box(const band *on, const quads *list, int i) {
    const mfx_raster_target *target = on->target;
    int32_t top = (int32_t)on->top, bottom = (int32_t)on->bottom;
    mfx_box box;
    box.left = list->left[i] > target->left ? list->left[i] : target->left;
    box.right = list->right[i] < target->right ? list->right[i] : target->right;
    box.top = list->top[i] > top ? list->top[i] : top;
    box.bottom = list->bottom[i] < bottom ? list->bottom[i] : bottom;
    if (box.left >= box.right || box.top >= box.bottom) return;
    uint32_t x = box.left - list->left[i], y = box.top - list->top[i];
    box.u = box_coordinate(list->u_first[i], list->u_per_x[i], list->u_per_y[i], x, y);
    box.v = box_coordinate(list->v_first[i], list->v_per_x[i], list->v_per_y[i], x, y);
    mipmap_mix mix = list->mix[i];
    box.sharp = box_mipmap_of(on->batch->texture, mix.level, list->whole_frame[i]);
    box.blurred =
        box_mipmap_of(on->batch->texture, mix.level + (mix.blur != 0), list->whole_frame[i]);
    box.blur = mix.blur, box.tint_even = list->tint_even[i], box.tint_odd = list->tint_odd[i];
    box.blend = (mfx_raster_blend)on->batch->blend;
    on->fill_box(target, &box);
}

/* Sets the shape's origin and rows, and returns whether the octagon reaches any of the band's. */
MFX_INLINE bool place_shape(mfx_shape *shape, const band *on, const quads *list, int i,
                            const mfx_octagon *octagon) {
    if (octagon->low[0] > octagon->high[0]) return false; /* the frame is clear */
    shape->origin_x = list->x[i], shape->origin_y = list->y[i];
    float top = shape->origin_y, bottom = top, drops[] = {list->u_drop[i], list->v_drop[i]};
    for (int axis = 0; axis < 2; axis++) {
        float low = octagon->low[axis] * drops[axis], high = octagon->high[axis] * drops[axis];
        top += mfx_minf(low, high);
        bottom += mfx_maxf(low, high);
    }
    return set_rows(shape, on, top, bottom);
}

MFX_INLINE void draw_shape(const band *on, const quads *list, int i) {
    const mfx_octagon *octagon = list->octagon[i];
    mfx_plane u = {0, list->u_per_x[i], list->u_per_y[i]},
              v = {0, list->v_per_x[i], list->v_per_y[i]};
    mfx_shape shape;
    if (!place_shape(&shape, on, list, i, octagon)) return;
    set_texture(&shape, on->batch->texture, list->whole_frame[i], u, v, list->mix[i]);
    set_octagon(&shape, octagon, u, v);
    shape.tint_even = list->tint_even[i], shape.tint_odd = list->tint_odd[i];
    shape.has_gradient = false;
    shape.blend = (mfx_raster_blend)on->batch->blend;
    on->fill(on->target, &shape);
}

/* Cuts the quad's corners off a ring, and finds its hollow, less the reach of antialiasing. */
static void set_ring(mfx_shaded *shaded, mfx_octagon *octagon, float thickness) {
    for (int axis = 2; axis < 4; axis++) {
        octagon->low[axis] = mfx_maxf(octagon->low[axis], -0.71f);
        octagon->high[axis] = mfx_minf(octagon->high[axis], 0.71f);
    }
    float pixel = mfx_absf(shaded->u.per_x) + mfx_absf(shaded->u.per_y) +
                  mfx_absf(shaded->v.per_x) + mfx_absf(shaded->v.per_y);
    shaded->thickness = thickness;
    shaded->hollow = 0.999f - thickness - 2 * pixel;
}

static void draw_shaded(const band *on, const quads *list, int i) {
    const float *shading = shading_of(on, list->sprite[i]);
    mfx_shaded shaded;
    mfx_octagon octagon = mfx_set_material(&shaded, on, list->whole_frame[i], shading[FRAME_BLEND],
                                           list->level[i], shading[EROSION]);
    shaded.u = (mfx_plane){0.5f, list->u_per_x[i], list->u_per_y[i]};
    shaded.v = (mfx_plane){0.5f, list->v_per_x[i], list->v_per_y[i]};
    if (shaded.material->is_ring) set_ring(&shaded, &octagon, shading[THICKNESS]);
    if (!place_shape(&shaded.shape, on, list, i, &octagon)) return;
    set_octagon(&shaded.shape, &octagon, shaded.u, shaded.v);
    /* The list's opacity has the color's alpha in it already. */
    tint color =
        tint_of(list->color[i] | 0xFF000000, list->opacity[i], list->glow[i], false, is_light(on));
    for (int c = 0; c < 4; c++) shaded.shape.gradient[c] = (mfx_plane){color.channel[c], 0, 0};
    shaded.shape.has_gradient = false;
    shaded.opacity = (mfx_plane){list->opacity[i], 0, 0};
    shaded.erosion = (mfx_plane){shading[EROSION], 0, 0};
    shaded.pattern = shading[PATTERN];
    on->fill_shaded(on->target, &shaded);
}

MFX_INLINE void draw_quads(const band *on) {
    const mfx_raster_texture *texture = on->batch->texture;
    bool is_white = texture->format == MFX_TEXELS_WHITE;
    quads list;
    size_t next = on->batch->first, end = next + on->batch->count;
    while (next < end) {
        next = collect(on, next, end, &list);
        measure(on, &list);
        if (on->batch->material) {
            for (int i = 0; i < list.count; i++) draw_shaded(on, &list, i);
            continue;
        }
        look_up(texture, &list);
        if (is_white) find_boxes(&list);
        for (int i = 0; i < list.count; i++) {
            const mfx_mipmap *sharp = &texture->mipmaps[list.mix[i].level];
            if (is_white && list.is_small[i] && (sharp->width | sharp->height) <= MFX_BOX_TEXELS) {
                draw_box(on, &list, i);
            } else {
                draw_shape(on, &list, i);
            }
        }
    }
}

MFX_AVX2 static void draw_quads_avx2(const band *on) { draw_quads(on); }

void mfx_draw_quads(const band *on) {
    if (on->has_avx2) {
        draw_quads_avx2(on);
    } else {
        draw_quads(on);
    }
}
