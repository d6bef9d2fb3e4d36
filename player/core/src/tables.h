/* Curves and gradients, which Python has baked into lookup tables. */
#ifndef MFX_TABLES_H
#define MFX_TABLES_H

#include "chance.h"
#include "reader.h"
#include "storage.h"

/* Intervals in a table, which has one entry more. */
#define MFX_TABLE_SIZE 1024

/* What moves a particle along a table. */
typedef enum mfx_drive {
    MFX_BY_AGE,
    MFX_BY_SPEED,
    MFX_BY_ENERGY,
    MFX_BY_HEALTH,
    MFX_BY_RANDOM
} mfx_drive;

/* A value is the first term plus each other term times a random draw. */
typedef struct mfx_table {
    const float *values; /* [entry][term][channel] */
    int32_t terms;
    bool is_constant; /* it has only one entry */
    mfx_drive by;
    float full_speed;
    uint32_t place_salt;  /* picks the entry, when it is driven by chance */
    uint32_t salts[2][4]; /* [term after the first][channel] */
} mfx_table;

void mfx_read_table(mfx_reader *, mfx_table *, int32_t channels);

/* Whether every particle has the value `number` all its life. */
static inline bool table_is(const mfx_table *table, float number) {
    return table->is_constant && table->terms == 1 && table->values[0] == number;
}

/* How far through its life a particle was `ago` seconds before now, from 0 to 1. */
static inline float life_progress(const mfx_particles *p, int32_t i, float ago) {
    float age = p->column[MFX_AGE][i] / MFX_STEPS_PER_SECOND - ago;
    return clampf(age / mfx_maxf(p->column[MFX_LIFETIME][i], MFX_TINYF), 0, 1);
}

static inline float health_left(const mfx_particles *p, int32_t i) {
    return clampf(read_or(p, MFX_HEALTH, i, 1) / read_or(p, MFX_FULL_HEALTH, i, 1), 0, 1);
}

/* How far a particle is along a table, from 0 to 1. */
float mfx_progress(const mfx_table *, const mfx_particles *, int32_t i, float ago);

/* Writes each channel's value at `progress` from 0 to 1, blending between entries. */
static inline void table_at(const mfx_table *table, int channels, uint32_t id, float progress,
                            float *value) {
    float place = table->is_constant ? 0 : progress * MFX_TABLE_SIZE;
    int32_t entry = (int32_t)place, width = table->terms * channels;
    float blend = place - (float)entry;
    const float *below = table->values + (ptrdiff_t)entry * width;
    const float *above = blend ? below + width : below;
    for (int c = 0; c < channels; c++) value[c] = below[c] + (above[c] - below[c]) * blend;
    for (int32_t term = 1; term < table->terms; term++) {
        below += channels;
        above += channels;
        for (int c = 0; c < channels; c++)
            value[c] +=
                (below[c] + (above[c] - below[c]) * blend) * draw(id, table->salts[term - 1][c]);
    }
}

/* One particle's value now, from a table with one channel. */
float mfx_value(const mfx_table *, const mfx_particles *, int32_t i);
/* The same for a block of particles: now, or in the middle of the step if given their `dt`. */
void mfx_values(const mfx_table *, const mfx_particles *, int32_t start, int32_t count,
                const float *dt, float *out);
/* The value at `t` of a table with no chance in it, such as a curve's mean. */
double mfx_mean_value(const mfx_table *, double t);

#endif
