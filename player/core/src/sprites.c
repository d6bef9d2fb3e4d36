/* Each particle's quad, and the overlays that go with it. */
#include "drawing.h"

/* A run's quads while they are being worked out. */
typedef struct columns {
    float x[MFX_BLOCK], y[MFX_BLOCK], width[MFX_BLOCK], height[MFX_BLOCK];
    float rotation[MFX_BLOCK];
    uint32_t color[MFX_BLOCK];
} columns;

static const float *column_of(const mfx_run *run, mfx_column column) {
    return run->particles->column[column] + run->start;
}

/* Places particles back along the last step, and hides those that were not yet born. */
static void rewind_step(const mfx_run *run, columns *restrict quads) {
    const float *x = column_of(run, MFX_X), *previous_x = column_of(run, MFX_PREVIOUS_X);
    const float *y = column_of(run, MFX_Y), *previous_y = column_of(run, MFX_PREVIOUS_Y);
    const float *rotation = column_of(run, MFX_ROTATION), *spin = column_of(run, MFX_SPIN);
    const float *age = column_of(run, MFX_AGE);
    float steps = run->view->steps, lag = steps ? run->view->lag : 0;
    float seconds = lag * steps * (float)MFX_STEP;
    /* One that was held has been there all along, although it has only begun to live. */
    uint32_t unborn = run->particles->column[MFX_WAIT] ? 0xFFFFFFFFu : 0x00FFFFFFu;
    for (int32_t k = 0; k < run->count; k++) {
        /* One that was born during the step has made its whole path in a part of it. */
        float lived = mfx_minf(age[k] / steps, 1);
        float back = lag / mfx_maxf(lived, mfx_maxf(lag, MFX_TINYF)), turn = spin[k] * seconds;
        quads->x[k] = x[k] - (x[k] - previous_x[k]) * back;
        quads->y[k] = y[k] - (y[k] - previous_y[k]) * back;
        quads->rotation[k] = rotation[k] - (lived > 0 ? turn : 0);
        quads->color[k] &= lived < lag && lived > 0 ? unborn : 0xFFFFFFFFu;
    }
}

static void carry_sprites(const mfx_run *run, columns *quads) {
    mfx_frame change = run->view->change;
    float turn = run->style->follows_motion ? 0 : change.rotation;
    for (int32_t k = 0; k < run->count; k++) {
        mfx_vecf place = carried(run->view, vecf(quads->x[k], quads->y[k]));
        quads->x[k] = place.x;
        quads->y[k] = place.y;
        quads->rotation[k] += turn;
    }
}

static void size_sprites(const mfx_run *run, columns *restrict quads) {
    const mfx_style *style = run->style;
    const float *zoom = block_or_ones(run->particles, MFX_ZOOM, run->start);
    mfx_frame change = run->view->change;
    float width = style->size.x * change.scale * run->view->size,
          height = style->size.y * change.scale * run->view->size;
    for (int32_t k = 0; k < run->count; k++) {
        quads->width[k] = quads->width[k] * width * zoom[k];
        quads->height[k] = quads->height[k] * height * mfx_absf(zoom[k]);
    }
    if (!style->stretch) return;
    float seconds = style->stretch * run->view->change.scale;
    for (int32_t k = 0, i = run->start; k < run->count; k++, i++) {
        float speed = is_held(run->particles, i) ? 0 : lengthf(motion(run->particles, i));
        quads->width[k] += mfx_copysignf(speed * seconds, quads->width[k]);
    }
}

static void flip_by_chance(const mfx_run *run, uint32_t salt, float *size) {
    const mfx_word *ids = words(run->particles, MFX_ID) + run->start;
    for (int32_t k = 0; k < run->count; k++) size[k] *= draw(ids[k], salt) < 0.5f ? -1.0f : 1.0f;
}

static void turn_by_steps(int32_t count, float step, float *rotation) {
    for (int32_t k = 0; k < count; k++) rotation[k] = mfx_floorf(rotation[k] / step + 0.5f) * step;
}

static bool has_pivot(const mfx_style *style) { return style->off_center.x || style->off_center.y; }

static mfx_vecf pivot_to_middle(const mfx_style *style, mfx_vecf size, float rotation) {
    mfx_vecf offset = vecf(style->off_center.x * size.x, style->off_center.y * size.y);
    return turnedf(offset, directionf(rotation));
}

static void move_off_pivots(const mfx_run *run, columns *quads) {
    for (int32_t k = 0; k < run->count; k++) {
        mfx_vecf size = vecf(quads->width[k], quads->height[k]);
        mfx_vecf offset = pivot_to_middle(run->style, size, quads->rotation[k]);
        quads->x[k] += offset.x;
        quads->y[k] += offset.y;
    }
}

mfx_vecf mfx_anchor(const mfx_run *run, mfx_quads sprites, int32_t k) {
    if (!has_pivot(run->style)) return sprites.position[k];
    return subf(sprites.position[k],
                pivot_to_middle(run->style, sprites.size[k], sprites.rotation[k]));
}

/* Points each sprite along its course. A mirrored one points backward. */
static void align_sprites(const mfx_run *run, float *restrict rotation) {
    const float *x = column_of(run, MFX_COURSE_X), *y = column_of(run, MFX_COURSE_Y);
    const float *zoom = block_or_ones(run->particles, MFX_ZOOM, run->start);
    float turn = run->view->change.rotation;
    for (int32_t k = 0; k < run->count; k++)
        rotation[k] +=
            mfx_atan2f(y[k], x[k]) / (float)MFX_RADIANS + turn + (zoom[k] < 0 ? 180.0f : 0.0f);
}

/* Puts each sprite's corner on the grid. */
static void snap(int32_t count, float grid, const float *size, float *center) {
    for (int32_t k = 0; k < count; k++) {
        float half = mfx_absf(size[k]) / 2;
        center[k] = mfx_floorf((center[k] - half) / grid + 0.5f) * grid + half;
    }
}

int32_t mfx_frame_number(const mfx_flipbook *book, const mfx_particles *p, int32_t i, float ago,
                         float *blend) {
    float count = (float)book->frames, played = 0;
    if (book->mode == MFX_LIFE)
        played = mfx_minf(life_progress(p, i, ago) * count + 1e-4f, count - 1);
    if (book->mode == MFX_AT_RATE)
        played =
            mfx_maxf(p->column[MFX_AGE][i] / MFX_STEPS_PER_SECOND - ago, 0) * book->fps + 1e-4f;
    float frame = mfx_floorf(played);
    *blend = played - frame;
    if (book->mode == MFX_ORDERED)
        frame = (float)(words(p, MFX_SERIAL)[i] % (1u << 24) % (uint32_t)book->frames);
    if (book->mode == MFX_RANDOM || book->random_start)
        frame += mfx_floorf(draw(words(p, MFX_ID)[i], book->salt) * count);
    frame += read_or(p, MFX_SPRITE_FRAME, i, 0);
    if (book->mode == MFX_AT_RATE && !book->loop) {
        if (frame < 0 || frame >= count - 1) *blend = 0;
        return (int32_t)clampf(frame, 0, count - 1);
    }
    int32_t wrapped = (int32_t)clampf(frame, -1e9f, 1e9f) % book->frames;
    return wrapped < 0 ? wrapped + book->frames : wrapped;
}

static void shade(const mfx_run *run, float ago, float *out) {
    const mfx_style *style = run->style;
    const mfx_particles *p = run->particles;
    const mfx_table *erosion = &style->shading.erosion, *thickness = &style->thickness;
    for (int32_t i = run->start; i < run->start + run->count; i++, out += MFX_SHADING) {
        uint32_t id = words(p, MFX_ID)[i];
        table_at(erosion, 1, id, mfx_progress(erosion, p, i, ago), &out[0]);
        out[1] = draw(id, MFX_PATTERN_SALT);
        table_at(thickness, 1, id, mfx_progress(thickness, p, i, ago), &out[2]);
        out[2] = clampf(out[2], 0, 1);
        mfx_frame_number(&style->flipbook, p, i, ago, &out[3]);
    }
}

/* It is one loop, so that a large draw list's arrays stream to memory side by side. */
static void write_quads(int32_t count, const float *x, const float *y, const float *rotation,
                        const columns *quads, mfx_vecf *restrict position, mfx_vecf *restrict size,
                        float *restrict turn, mfx_word *restrict color) {
    for (int32_t k = 0; k < count; k++) {
        position[k].x = x[k];
        position[k].y = y[k];
        size[k].x = quads->width[k];
        size[k].y = quads->height[k];
        turn[k] = rotation[k];
        color[k] = quads->color[k];
    }
}

void mfx_draw_sprites(const mfx_run *run, mfx_quads out) {
    const mfx_style *style = run->style;
    const mfx_particles *p = run->particles;
    int32_t start = run->start, count = run->count;
    float steps_back = run->view->lag * run->view->steps;
    columns quads;
    mfx_drawn(run->look, p, start, count, steps_back, run->view->tint, quads.width, quads.height,
              quads.color);
    size_sprites(run, &quads);
    if (style->flips[0]) flip_by_chance(run, 0x27D4EB2Fu, quads.width);
    if (style->flips[1]) flip_by_chance(run, 0x165667B1u, quads.height);

    const float *x = column_of(run, MFX_X), *y = column_of(run, MFX_Y);
    const float *rotation = column_of(run, MFX_ROTATION);
    if (steps_back || run->view->is_carried || style->snap || style->follows_motion ||
        style->rotation_steps || has_pivot(style)) {
        rewind_step(run, &quads);
        if (run->view->is_carried) carry_sprites(run, &quads);
        if (style->follows_motion) align_sprites(run, quads.rotation);
        if (style->rotation_steps)
            turn_by_steps(count, 360 / style->rotation_steps, quads.rotation);
        if (has_pivot(style)) move_off_pivots(run, &quads);
        if (style->snap) {
            snap(count, mfx_maxf(style->snap, 1e-3f), quads.width, quads.x);
            snap(count, mfx_maxf(style->snap, 1e-3f), quads.height, quads.y);
        }
        x = quads.x;
        y = quads.y;
        rotation = quads.rotation;
    }
    write_quads(count, x, y, rotation, &quads, out.position, out.size, out.rotation, out.color);

    float ago = steps_back * (float)MFX_STEP, blend;
    for (int32_t k = 0; out.frame && k < count; k++)
        out.frame[k] = (uint32_t)mfx_frame_number(&style->flipbook, p, start + k, ago, &blend);
    if (out.shading) shade(run, ago, out.shading);
    if (out.glow) {
        mfx_values(&style->glow, p, start, count, NULL, out.glow);
        for (int32_t k = 0; k < count; k++)
            out.glow[k] = clampf(out.glow[k] + read_or(p, MFX_GLOW, start + k, 0), 0, 1);
    }
}

void mfx_draw_overlay(const mfx_run *run, mfx_quads sprites, int32_t k, const mfx_overlay *overlay,
                      mfx_quads out, size_t place) {
    int32_t i = run->start + k;
    float zoom = drawn_zoom(run, i), angle = 0;
    mfx_vecf size = timesf(overlay->size, zoom), offset = vecf(0, overlay->below * zoom);
    if (overlay->kind == MFX_HEADING_LINE) {
        angle = headingf(pair(run->particles, MFX_COURSE_X, i)) + run->view->change.rotation;
        offset = timesf(directionf(angle), size.x / 2);
    }
    if (overlay->kind == MFX_HEALTH_BAR) {
        float lost = size.x * (1 - health_left(run->particles, i));
        offset.x -= lost / 2;
        size.x -= lost;
    }
    float color[4];
    memcpy(color, overlay->color, sizeof color);
    color[3] *= (float)(sprites.color[k] >> 24) / 255;
    out.position[place] = addf(mfx_anchor(run, sprites, k), offset);
    out.size[place] = size;
    out.rotation[place] = angle;
    out.color[place] = pack(color);
}
