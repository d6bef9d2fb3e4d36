#include "looks.h"

enum { ENDLESS = MFX_TABLE_SIZE + 1 };

static float fade(const mfx_look *look, float t) {
    float shown = look->fade_in ? mfx_minf(t / mfx_maxf(look->fade_in, 1e-9f), 1) : 1;
    if (look->fade_out) shown *= mfx_minf((1 - t) / mfx_maxf(look->fade_out, 1e-9f), 1);
    return shown;
}

static bool is_plain(const mfx_table *table) {
    return table->terms == 1 && (table->is_level || table->by == MFX_BY_AGE);
}

static void pack_colors(mfx_look *look) {
    for (int32_t index = 0; index <= ENDLESS; index++) {
        int32_t entry = index == ENDLESS ? 0 : index;
        const float *values = look->color.values + (look->color.is_level ? 0 : 4 * entry);
        float color[4], alpha = clampf(look->alpha.values[look->alpha.is_level ? 0 : entry], 0, 1);
        for (int c = 0; c < 4; c++) color[c] = clampf(values[c], 0, 1);
        if (index != ENDLESS) alpha *= fade(look, (float)entry / MFX_TABLE_SIZE);
        color[3] = clampf(color[3] * alpha, 0, 1);
        look->packed[index] = pack(color);
    }
}

mfx_status mfx_load_look(const mfx_host *host, const void *data, size_t size, mfx_look **loaded) {
    mfx_reader in = mfx_open(host, data, size, sizeof(mfx_look));
    mfx_look *look = in.loaded;
    if (look) {
        look->fade_in = mfx_read_float(&in);
        look->fade_out = mfx_read_float(&in);
        look->has_height = mfx_read_flag(&in);
        mfx_read_table(&in, &look->width, 1);
        if (look->has_height) mfx_read_table(&in, &look->height, 1);
        mfx_read_table(&in, &look->alpha, 1);
        mfx_read_table(&in, &look->color, 4);
        if (is_plain(&look->alpha) && is_plain(&look->color))
            look->packed = mfx_allocate(&in, ENDLESS + 1, sizeof *look->packed);
        if (look->packed) pack_colors(look);
    }
    *loaded = mfx_close(&in);
    return in.status;
}

/* Applies opacity, fades and the particle's own multipliers to the color from its table. */
static inline void finish_color(const mfx_look *look, const mfx_particles *p, int32_t i, float ago,
                                float opacity, float *color) {
    opacity = clampf(opacity, 0, 1);
    if ((look->fade_in || look->fade_out) && p->column[MFX_LIFETIME][i] < MFX_INFINITY)
        opacity *= fade(look, life_progress(p, i, ago));
    color[3] *= opacity * read_or(p, MFX_ALPHA, i, 1);
    if (p->column[MFX_RED])
        for (int c = 0; c < 3; c++) color[c] *= p->column[MFX_RED + c][i];
    for (int c = 0; c < 4; c++) color[c] = clampf(color[c], 0, 1);
}

void mfx_appearance(const mfx_look *look, const mfx_particles *p, int32_t i, mfx_vecf *scale,
                    float *color) {
    scale->x = mfx_value(&look->width, p, i);
    scale->y = look->has_height ? mfx_value(&look->height, p, i) : scale->x;
    scale->x *= read_or(p, MFX_SCALE_X, i, 1);
    scale->y *= read_or(p, MFX_SCALE_Y, i, 1);
    table_at(&look->color, 4, words(p, MFX_ID)[i], mfx_progress(&look->color, p, i, 0), color);
    finish_color(look, p, i, 0, mfx_value(&look->alpha, p, i), color);
}

/* Reads a table of one channel, at these entries if age drives it. */
static void read_entries(const mfx_table *table, const mfx_particles *p, int32_t start,
                         int32_t count, const int32_t *entry, float *restrict out) {
    if (table->is_level || table->by != MFX_BY_AGE) {
        mfx_values(table, p, start, count, NULL, out);
        return;
    }
    const mfx_word *ids = words(p, MFX_ID) + start;
    ptrdiff_t terms = table->terms;
    for (int32_t i = 0; i < count; i++) out[i] = table->values[entry[i] * terms];
    for (ptrdiff_t term = 1; term < terms; term++) {
        const float *spread = table->values + term;
        uint32_t salt = table->salts[term - 1][0];
        for (int32_t i = 0; i < count; i++) out[i] += spread[entry[i] * terms] * draw(ids[i], salt);
    }
}

static void drawn_colors(const mfx_look *look, const mfx_particles *p, int32_t start, int32_t count,
                         float steps_back, const float *tint, const int32_t *entry, mfx_word *out) {
    float opacity[MFX_BLOCK], ago = steps_back * (float)MFX_STEP;
    read_entries(&look->alpha, p, start, count, entry, opacity);
    for (int32_t k = 0, i = start; k < count; k++, i++) {
        float color[4];
        float progress = look->color.by == MFX_BY_AGE ? (float)entry[k] / MFX_TABLE_SIZE
                                                      : mfx_progress(&look->color, p, i, ago);
        table_at(&look->color, 4, words(p, MFX_ID)[i], progress, color);
        finish_color(look, p, i, ago, opacity[k], color);
        for (int c = 0; c < 4; c++) color[c] = clampf(color[c] * tint[c], 0, 1);
        out[k] = pack(color);
    }
}

void mfx_drawn(const mfx_look *look, const mfx_particles *p, int32_t start, int32_t count,
               float steps_back, const float *tint, float *width, float *height, mfx_word *color) {
    const float *age = p->column[MFX_AGE] + start, *lifetime = p->column[MFX_LIFETIME] + start;
    int32_t entry[MFX_BLOCK];
    for (int32_t i = 0; i < count; i++) {
        float place = (age[i] - steps_back) / lifetime[i];
        place *= (float)MFX_TABLE_SIZE / MFX_STEPS_PER_SECOND;
        entry[i] = (int32_t)(clampf(place, 0, MFX_TABLE_SIZE) + 0.5f);
    }

    read_entries(&look->width, p, start, count, entry, width);
    if (look->has_height)
        read_entries(&look->height, p, start, count, entry, height);
    else
        memcpy(height, width, count * sizeof *width);
    if (p->column[MFX_SCALE_X]) {
        for (int32_t i = 0; i < count; i++) width[i] *= p->column[MFX_SCALE_X][start + i];
        for (int32_t i = 0; i < count; i++) height[i] *= p->column[MFX_SCALE_Y][start + i];
    }

    bool is_tinted = tint[0] != 1 || tint[1] != 1 || tint[2] != 1 || tint[3] != 1;
    if (!look->packed || is_tinted || p->column[MFX_ALPHA] || p->column[MFX_RED]) {
        drawn_colors(look, p, start, count, steps_back, tint, entry, color);
        return;
    }
    if (look->fade_in)
        for (int32_t i = 0; i < count; i++)
            entry[i] = lifetime[i] < MFX_INFINITY ? entry[i] : ENDLESS;
    const uint32_t *packed = look->packed;
    for (int32_t i = 0; i < count; i++) color[i] = packed[entry[i]];
}
