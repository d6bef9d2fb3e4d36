#include "tables.h"

void mfx_read_table(mfx_reader *in, mfx_table *table, int32_t channels) {
    table->terms = 1 + mfx_read_count(in, 2);
    table->is_constant = mfx_read_flag(in);
    table->by = (mfx_drive)mfx_read_count(in, MFX_BY_RANDOM);
    if (table->by == MFX_BY_RANDOM)
        table->place_salt = mfx_read_salt(in);
    else
        table->full_speed = mfx_read_float(in);
    for (int32_t term = 1; term < table->terms; term++)
        for (int32_t channel = 0; channel < channels; channel++)
            table->salts[term - 1][channel] = mfx_read_salt(in);
    size_t entries = table->is_constant ? 1 : MFX_TABLE_SIZE + 1;
    table->values = mfx_read_shared(in, entries * table->terms * channels, sizeof(float));
}

float mfx_progress(const mfx_table *table, const mfx_particles *p, int32_t i, float ago) {
    switch (table->by) {
    case MFX_BY_SPEED:
        return clampf(lengthf(motion(p, i)) / (table->full_speed * zoom_of(p, i)), 0, 1);
    case MFX_BY_ENERGY: return clampf(read_or(p, MFX_ENERGY, i, 1), 0, 1);
    case MFX_BY_HEALTH: return health_left(p, i);
    case MFX_BY_RANDOM: /* on whole entries, so that a palette's colors are never blended */
        return mfx_floorf(draw(words(p, MFX_ID)[i], table->place_salt) * MFX_TABLE_SIZE) /
               MFX_TABLE_SIZE;
    default: return life_progress(p, i, ago);
    }
}

float mfx_value(const mfx_table *table, const mfx_particles *p, int32_t i) {
    float value;
    table_at(table, 1, words(p, MFX_ID)[i], table->is_constant ? 0 : mfx_progress(table, p, i, 0),
             &value);
    return value;
}

void mfx_values(const mfx_table *table, const mfx_particles *p, int32_t start, int32_t count,
                const float *dt, float *restrict out) {
    const mfx_word *ids = words(p, MFX_ID) + start;
    if (table->is_constant) {
        float base = table->values[0];
        for (int32_t i = 0; i < count; i++) out[i] = base;
        for (int32_t term = 1; term < table->terms; term++) {
            float spread = table->values[term];
            uint32_t salt = table->salts[term - 1][0];
            for (int32_t i = 0; i < count; i++) out[i] += spread * draw(ids[i], salt);
        }
        return;
    }
    if (table->by != MFX_BY_AGE)
        for (int32_t i = 0; i < count; i++) out[i] = mfx_progress(table, p, start + i, 0);
    else if (dt)
        for (int32_t i = 0; i < count; i++) out[i] = life_progress(p, start + i, dt[i] / 2);
    else
        for (int32_t i = 0; i < count; i++) out[i] = life_progress(p, start + i, 0);
    for (int32_t i = 0; i < count; i++) table_at(table, 1, ids[i], out[i], &out[i]);
}

double mfx_mean_value(const mfx_table *table, double t) {
    if (table->is_constant) return table->values[0];
    double place = clamp(t, 0, 1) * MFX_TABLE_SIZE;
    int32_t entry = place < MFX_TABLE_SIZE ? (int32_t)place : MFX_TABLE_SIZE - 1;
    const float *below = table->values + (ptrdiff_t)entry * table->terms;
    return below[0] + ((double)below[table->terms] - below[0]) * (place - entry);
}
