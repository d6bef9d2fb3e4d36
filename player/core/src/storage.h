/* The memory that holds one pool's particles: a row for each column, in one block. */
#ifndef MFX_STORAGE_H
#define MFX_STORAGE_H

#include "arrays.h"
#include "engine.h"

#define MFX_BIT(column) ((uint64_t)1 << (column))
/* A column and the one after it, such as x and y. */
#define MFX_PAIR(column) ((uint64_t)3 << (column))
#define MFX_CORE (MFX_BIT(MFX_SERIAL + 1) - 1)

typedef struct mfx_storage {
    mfx_particles particles;
    uint64_t columns; /* a bit for each that exists */
    float *block;
    int32_t own_rows; /* behaviors' data and trails, which come first in the block */
    int32_t rows;
    int32_t capacity; /* also the distance from one row to the next */
    int32_t first;    /* the places before it belonged to particles that have died */
} mfx_storage;

void mfx_storage_init(mfx_storage *, uint64_t columns, int32_t own_rows);
/* Makes these columns exist, and room for `more` particles. Pointers into the block go stale. */
bool mfx_storage_ensure(const mfx_host *, mfx_storage *, uint64_t columns, int32_t more);
/* Moves to a block of just this capacity, which frees it if that is 0. */
bool mfx_storage_resize(const mfx_host *, mfx_storage *, int32_t capacity);
/* Gives a bitwise copy of another storage a block of its own, or else empties it. */
bool mfx_storage_detach(const mfx_host *, mfx_storage *);
/* Adds particles in room that was ensured. Their core columns are the caller's to fill. */
void mfx_storage_append(mfx_storage *, int32_t count);
void mfx_storage_copy_particle(mfx_storage *, int32_t from, int32_t to);
/* These drop the particles at some ascending indexes: by moving the last into their places, and by
 * moving the rest up in order. */
void mfx_fill_holes(mfx_storage *, const int32_t *doomed, int32_t count);
void mfx_close_up(mfx_storage *, const int32_t *doomed, int32_t count);

static inline float *own_row(const mfx_storage *storage, int32_t row) {
    return storage->block + (size_t)row * storage->capacity + storage->first;
}

static inline mfx_word *words(const mfx_particles *p, mfx_column column) {
    return (mfx_word *)p->column[column];
}

/* An optional column's entry, or `otherwise` while the column does not exist. */
static inline float read_or(const mfx_particles *p, mfx_column column, int32_t i, float otherwise) {
    return p->column[column] ? p->column[column][i] : otherwise;
}

/* A block's worth of ones. */
extern const float mfx_ones[MFX_BLOCK];

/* A block of an optional column that starts at 1. Loops vectorize over this, not over `read_or`. */
static inline const float *block_or_ones(const mfx_particles *p, mfx_column column, int32_t start) {
    return p->column[column] ? p->column[column] + start : mfx_ones;
}

/* An entry of the column `x`, with that of the next. */
static inline mfx_vecf pair(const mfx_particles *p, mfx_column x, int32_t i) {
    return vecf(p->column[x][i], p->column[x + 1][i]);
}

static inline void set_pair(const mfx_particles *p, mfx_column x, int32_t i, mfx_vecf value) {
    p->column[x][i] = value.x;
    p->column[x + 1][i] = value.y;
}

/* Velocity, with what behaviors have displaced the particle by in this step. */
static inline mfx_vecf motion(const mfx_particles *p, int32_t i) {
    mfx_vecf velocity = pair(p, MFX_VX, i);
    return p->column[MFX_DRIFT_X] ? addf(velocity, pair(p, MFX_DRIFT_X, i)) : velocity;
}

/* Whether a `pixels` counter has yet to release the particle. */
static inline bool is_held(const mfx_particles *p, int32_t i) {
    return read_or(p, MFX_WAIT, i, 0) > 0;
}

/* How much the copy's scale has enlarged the particle. */
static inline float zoom_of(const mfx_particles *p, int32_t i) {
    return mfx_absf(read_or(p, MFX_ZOOM, i, 1));
}

/* -1 for a particle of a mirrored copy, and 1 for the rest. */
static inline float handedness(const mfx_particles *p, int32_t i) {
    return mfx_copysignf(1, read_or(p, MFX_ZOOM, i, 1));
}

#endif
