#include "looks.h"

enum { ENDLESS = MFX_TABLE_SIZE + 1 };

static inline float fade(const mfx_look *look, float t) {
    float in = mfx_minf(t / mfx_maxf(look->fade_in, 1e-9f), 1);
    float out = mfx_minf((1 - t) / mfx_maxf(look->fade_out, 1e-9f), 1);
    return (look->fade_in ? in : 1) * (look->fade_out ? out : 1);
}

static bool is_plain(const mfx_table *table) {
    return table->terms == 1 && (table->is_constant || table->by == MFX_BY_AGE);
}

static void pack_colors(mfx_look *look) {
    const mfx_table *alpha = &look->alpha, *paint = &look->color;
    uint32_t *packed = look->packed, rgb = 0;
    for (int32_t index = 0; index <= ENDLESS; index++) {
        int32_t entry = index == ENDLESS ? 0 : index;
        const float *values = paint->values + (paint->is_constant ? 0 : 4 * entry);
        if (!index || !paint->is_constant)
            rgb = pack((float[]){clampf(values[0], 0, 1), clampf(values[1], 0, 1),
                                 clampf(values[2], 0, 1), 0});
        float opacity = clampf(alpha->values[alpha->is_constant ? 0 : entry], 0, 1);
        if (index != ENDLESS) opacity *= fade(look, (float)entry / MFX_TABLE_SIZE);
        packed[index] = rgb | pack((float[]){0, 0, 0, clampf(values[3] * opacity, 0, 1)});
    }
}

void mfx_read_look(mfx_reader *in, mfx_look *look) {
    look->fade_in = mfx_read_float(in);
    look->fade_out = mfx_read_float(in);
    look->has_height = mfx_read_flag(in);
    mfx_read_table(in, &look->width, 1);
    if (look->has_height) mfx_read_table(in, &look->height, 1);
    mfx_read_table(in, &look->alpha, 1);
    mfx_read_table(in, &look->color, 4);
    if (is_plain(&look->alpha) && is_plain(&look->color))
        look->packed = mfx_allocate(in, ENDLESS + 1, sizeof *look->packed);
    if (look->packed) pack_colors(look);
}

mfx_status mfx_load_look(const mfx_host *host, const void *data, size_t size, mfx_look **loaded) {
    mfx_reader in = mfx_open(host, data, size, sizeof(mfx_look));
    if (in.loaded) mfx_read_look(&in, in.loaded);
    *loaded = mfx_close(&in);
    return in.status;
}

mfx_vecf mfx_scale(const mfx_look *look, const mfx_particles *p, int32_t i) {
    float width = mfx_value(&look->width, p, i);
    float height = look->has_height ? mfx_value(&look->height, p, i) : width;
    return vecf(width * read_or(p, MFX_SCALE_X, i, 1), height * read_or(p, MFX_SCALE_Y, i, 1));
}

void mfx_appearance(const mfx_look *look, const mfx_particles *p, int32_t i, mfx_vecf *scale,
                    float *color) {
    *scale = mfx_scale(look, p, i);
    table_at(&look->color, 4, words(p, MFX_ID)[i], mfx_progress(&look->color, p, i, 0), color);
    float opacity = clampf(mfx_value(&look->alpha, p, i), 0, 1);
    if (p->column[MFX_LIFETIME][i] < MFX_INFINITY) opacity *= fade(look, life_progress(p, i, 0));
    color[3] *= opacity * read_or(p, MFX_ALPHA, i, 1);
    for (int c = 0; c < 3; c++) color[c] *= read_or(p, MFX_RED + c, i, 1);
    for (int c = 0; c < 4; c++) color[c] = clampf(color[c], 0, 1);
}

/* Reads a table of one channel, at these entries if age drives it. */
static void read_entries(const mfx_table *table, const mfx_particles *p, int32_t start,
                         int32_t count, const int32_t *entry, float *restrict out) {
    if (table->is_constant || table->by != MFX_BY_AGE) {
        mfx_values(table, p, start, count, NULL, out);
        return;
    }
    const mfx_word *ids = words(p, MFX_ID) + start;
    ptrdiff_t terms = table->terms;
    if (terms == 1) { /* the usual case, which is then a plain look-up */
        for (int32_t i = 0; i < count; i++) out[i] = table->values[entry[i]];
        return;
    }
    for (int32_t i = 0; i < count; i++) out[i] = table->values[entry[i] * terms];
    for (ptrdiff_t term = 1; term < terms; term++) {
        const float *spread = table->values + term;
        uint32_t salt = table->salts[term - 1][0];
        for (int32_t i = 0; i < count; i++) out[i] += spread[entry[i] * terms] * draw(ids[i], salt);
    }
}

/* Writes the red, green, blue and alpha that the color table gives. */
static void read_colors(const mfx_table *table, const mfx_particles *p, int32_t start,
                        int32_t count, const int32_t *entry, float (*restrict out)[MFX_BLOCK]) {
    const mfx_word *ids = words(p, MFX_ID) + start;
    for (int32_t k = 0; k < count; k++) {
        float color[4];
        if (is_plain(table))
            memcpy(color, table->values + (table->is_constant ? 0 : 4 * entry[k]), sizeof color);
        else if (table->by == MFX_BY_AGE)
            table_at(table, 4, ids[k], (float)entry[k] / MFX_TABLE_SIZE, color);
        else
            table_at(table, 4, ids[k], mfx_progress(table, p, start + k, 0), color);
        for (int c = 0; c < 4; c++) out[c][k] = color[c];
    }
}

static void drawn_colors(const mfx_look *look, const mfx_particles *p, int32_t start, int32_t count,
                         float steps_back, const float *tint, const int32_t *entry,
                         uint32_t *restrict out) {
    float color[4][MFX_BLOCK], opacity[MFX_BLOCK], ago = steps_back * (float)MFX_STEP;
    read_colors(&look->color, p, start, count, entry, color);
    read_entries(&look->alpha, p, start, count, entry, opacity);
    const float *lifetime = p->column[MFX_LIFETIME] + start;
    for (int32_t k = 0; k < count; k++) {
        float faded = fade(look, life_progress(p, start + k, ago));
        color[3][k] *= clampf(opacity[k], 0, 1) * (lifetime[k] < MFX_INFINITY ? faded : 1);
    }
    for (int c = 0; c < 4; c++) {
        const float *own = block_or_ones(p, c < 3 ? MFX_RED + c : MFX_ALPHA, start);
        float scale = tint[c] * 255;
        for (int32_t k = 0; k < count; k++) {
            int32_t byte =
                (int32_t)(clampf(clampf(color[c][k] * own[k], 0, 1) * scale, 0, 255) + 0.5f);
            out[k] = (c ? out[k] : 0) | (uint32_t)byte << (8 * c);
        }
    }
}

void mfx_drawn(const mfx_look *look, const mfx_particles *p, int32_t start, int32_t count,
               float steps_back, const float *tint, float *width, float *height, uint32_t *color) {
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
        for (int32_t i = 0; i < count; i++) height[i] = width[i];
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
