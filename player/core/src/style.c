/* Loads how one layer is drawn. */
#include "drawing.h"
#include "pool.h"

#define MOST_BRANCHES 16

static void read_flipbook(mfx_reader *in, mfx_flipbook *book) {
    book->frames = mfx_read_count(in, 1 << 16);
    mfx_require(in, book->frames > 0);
    book->mode = (mfx_flipbook_mode)mfx_read_count(in, MFX_ORDERED);
    book->fps = mfx_read_float(in);
    book->loop = mfx_read_flag(in);
    book->random_start = mfx_read_flag(in);
    book->salt = mfx_read_salt(in);
}

static void read_shading(mfx_reader *in, mfx_shading *shading) {
    shading->is_used = mfx_read_flag(in);
    mfx_read_table(in, &shading->erosion, 1);
}

static void read_strip(mfx_reader *in, mfx_strip *strip) {
    mfx_read_table(in, &strip->width, 1);
    mfx_read_table(in, &strip->color, 4);
    strip->tile = mfx_read_float(in);
    strip->scroll = mfx_read_float(in);
    read_flipbook(in, &strip->flipbook);
    read_shading(in, &strip->shading);
    strip->is_beam = mfx_read_flag(in);
    if (strip->is_beam) {
        mfx_read_beam(in, &strip->beam);
        strip->each = 1 + mfx_read_count(in, MOST_BRANCHES);
        strip->branch_length = clampf(mfx_read_float(in), 0, 1);
        strip->points = 1 + strip->beam.segments;
        return;
    }
    strip->path.points = mfx_read_count(in, MFX_MOST_TRAIL_POINTS);
    strip->path.steps = mfx_read_float(in);
    strip->path.pieces = mfx_read_count(in, (MFX_MOST_STRIP_POINTS - 1) / MFX_MOST_TRAIL_POINTS);
    strip->path.stays_behind = mfx_read_flag(in);
    strip->each = 1;
    strip->points = 1 + strip->path.points * strip->path.pieces;
    mfx_require(in, strip->points > 1);
}

static void read_overlay(mfx_reader *in, mfx_overlay *overlay) {
    overlay->kind = (mfx_overlay_kind)mfx_read_count(in, MFX_HEADING_LINE);
    overlay->size = narrow(mfx_read_vec(in));
    overlay->below = mfx_read_float(in);
    for (int c = 0; c < 4; c++) overlay->color[c] = clampf(mfx_read_float(in), 0, 1);
}

void mfx_read_style(mfx_reader *in, mfx_style *style) {
    style->size = narrow(mfx_read_vec(in));
    style->is_local = mfx_read_flag(in);
    style->follows_motion = mfx_read_flag(in);
    style->oldest_on_top = mfx_read_flag(in);
    style->stretch = mfx_read_float(in);
    style->snap = mfx_read_float(in);
    style->rotation_steps = (float)mfx_read_count(in, 360);
    style->off_center = narrow(sub(vec(0.5, 0.5), mfx_read_vec(in)));
    for (int axis = 0; axis < 2; axis++) style->flips[axis] = mfx_read_flag(in);
    mfx_read_layer_place(in, &style->place);
    mfx_read_table(in, &style->glow, 1);
    read_flipbook(in, &style->flipbook);
    read_shading(in, &style->shading);
    mfx_read_table(in, &style->thickness, 1);
    style->strip_count = mfx_read_count(in, 2);
    for (int32_t k = 0; k < style->strip_count; k++) read_strip(in, &style->strips[k]);
    style->overlay_count = mfx_read_count(in, MFX_MOST_PARTS + 3);
    style->overlays = mfx_allocate(in, style->overlay_count, sizeof *style->overlays);
    for (int32_t k = 0; style->overlays && k < style->overlay_count; k++)
        read_overlay(in, &style->overlays[k]);
}

mfx_status mfx_load_style(const mfx_host *host, const void *data, size_t size, mfx_style **loaded) {
    mfx_reader in = mfx_open(host, data, size, sizeof(mfx_style));
    if (in.loaded) mfx_read_style(&in, in.loaded);
    *loaded = mfx_close(&in);
    return in.status;
}
