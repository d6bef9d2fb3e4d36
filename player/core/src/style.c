/* Loads how one layer is drawn. */
#include "drawing.h"
#include "pool.h"

static void read_flipbook(mfx_reader *in, mfx_flipbook *book) {
    book->frames = mfx_read_count(in, 1 << 16);
    mfx_require(in, book->frames > 0);
    book->mode = (mfx_flipbook_mode)mfx_read_count(in, MFX_ORDERED);
    book->fps = mfx_read_float(in);
    book->loop = mfx_read_flag(in);
    book->random_start = mfx_read_flag(in);
    book->salt = mfx_read_salt(in);
}

static void read_ribbon(mfx_reader *in, mfx_ribbon *ribbon) {
    ribbon->points = mfx_read_count(in, MFX_MOST_TRAIL_POINTS);
    if (!ribbon->points) return;
    ribbon->steps = mfx_read_float(in);
    mfx_read_table(in, &ribbon->width, 1);
    mfx_read_table(in, &ribbon->color, 4);
}

static void read_marker(mfx_reader *in, mfx_marker *marker) {
    marker->kind = (mfx_marker_kind)mfx_read_count(in, MFX_HEADING_LINE);
    marker->size = narrow(mfx_read_vec(in));
    marker->below = mfx_read_float(in);
    for (int c = 0; c < 4; c++) marker->color[c] = clampf(mfx_read_float(in), 0, 1);
}

static void read_style(mfx_reader *in, mfx_style *style) {
    style->size = narrow(mfx_read_vec(in));
    style->is_local = mfx_read_flag(in);
    style->follows_motion = mfx_read_flag(in);
    style->oldest_on_top = mfx_read_flag(in);
    style->stretch = mfx_read_float(in);
    style->snap = mfx_read_float(in);
    mfx_read_layer_place(in, &style->place);
    mfx_read_table(in, &style->glow, 1);
    read_flipbook(in, &style->flipbook);
    read_ribbon(in, &style->ribbon);
    style->marker_count = mfx_read_count(in, MFX_MOST_PARTS + 3);
    style->markers = mfx_allocate(in, style->marker_count, sizeof *style->markers);
    for (int32_t k = 0; style->markers && k < style->marker_count; k++)
        read_marker(in, &style->markers[k]);
}

mfx_status mfx_load_style(const mfx_host *host, const void *data, size_t size, mfx_style **loaded) {
    mfx_reader in = mfx_open(host, data, size, sizeof(mfx_style));
    if (in.loaded) read_style(&in, in.loaded);
    *loaded = mfx_close(&in);
    return in.status;
}
