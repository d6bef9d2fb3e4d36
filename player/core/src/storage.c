#include "storage.h"

/* The columns that start at 1. The rest start at 0. */
static const uint64_t ONES = MFX_BIT(MFX_ENERGY) | MFX_BIT(MFX_RADIUS) | MFX_PAIR(MFX_SCALE_X) |
                             MFX_BIT(MFX_ALPHA) | MFX_BIT(MFX_RED) | MFX_PAIR(MFX_GREEN) |
                             MFX_PAIR(MFX_HEALTH) | MFX_BIT(MFX_ZOOM);

const float mfx_ones[MFX_BLOCK] = {[0 ... MFX_BLOCK - 1] = 1};

static int32_t count_bits(uint64_t bits) {
    int32_t count = 0;
    for (; bits; bits &= bits - 1) count++;
    return count;
}

static void fill(float *row, int32_t count, float value) {
    for (int32_t i = 0; i < count; i++) row[i] = value;
}

static void point_columns(mfx_storage *storage) {
    int32_t row = storage->own_rows;
    for (uint64_t bits = storage->columns; bits; bits &= bits - 1)
        storage->particles.column[__builtin_ctzll(bits)] =
            storage->block ? own_row(storage, row++) : NULL;
}

void mfx_storage_init(mfx_storage *storage, uint64_t columns, int32_t own_rows) {
    columns |= MFX_CORE;
    *storage = (mfx_storage){.columns = columns, .own_rows = own_rows};
    storage->rows = own_rows + count_bits(columns);
}

/* Copies the particles to a new block, and leaves the old one to the caller. */
static bool rebuild(const mfx_host *host, mfx_storage *storage, uint64_t columns,
                    int32_t capacity) {
    mfx_storage old = *storage, new;
    mfx_storage_init(&new, columns, old.own_rows);
    /* Rows that are a multiple of 4 KB apart would all compete for the same few cache lines. */
    new.capacity = capacity >= 256 ? (capacity + 31) / 32 * 32 + 16 : capacity;
    if (capacity) {
        if ((size_t)new.capacity > SIZE_MAX / sizeof(float) / new.rows) return false;
        new.block = host->allocate((size_t)new.rows * new.capacity * sizeof(float));
        if (!new.block) return false;
    }
    point_columns(&new);
    int32_t count = new.particles.count = capacity ? old.particles.count : 0;
    for (int32_t row = 0; count && row < old.own_rows; row++)
        memcpy(own_row(&new, row), own_row(&old, row), count * sizeof(float));
    for (int column = 0; count && column < MFX_COLUMNS; column++) {
        float *to = new.particles.column[column], *from = old.particles.column[column];
        if (to && from)
            memcpy(to, from, count * sizeof(float));
        else if (to)
            fill(to, count, ONES >> column & 1);
    }
    *storage = new;
    return true;
}

static bool move_to_new_block(const mfx_host *host, mfx_storage *storage, uint64_t columns,
                              int32_t capacity) {
    float *old = storage->block;
    if (!rebuild(host, storage, columns, capacity)) return false;
    if (old) host->release(old);
    return true;
}

bool mfx_storage_resize(const mfx_host *host, mfx_storage *storage, int32_t capacity) {
    return move_to_new_block(host, storage, storage->columns, capacity);
}

bool mfx_storage_detach(const mfx_host *host, mfx_storage *storage) {
    int32_t count = storage->particles.count;
    if (rebuild(host, storage, storage->columns, count ? count + count / 16 + 16 : 0)) return true;
    mfx_storage_init(storage, storage->columns, storage->own_rows);
    return false;
}

/* Moves some particles along every row, by a number of places. */
static void shift(mfx_storage *storage, int32_t start, int32_t count, int32_t by) {
    for (int32_t row = 0; count && row < storage->rows; row++) {
        float *from = own_row(storage, row) + start;
        memmove(from + by, from, count * sizeof(float));
    }
}

bool mfx_storage_ensure(const mfx_host *host, mfx_storage *storage, uint64_t columns,
                        int32_t more) {
    int32_t count = storage->particles.count, needed = count + more;
    if (!(columns & ~storage->columns)) {
        if (storage->first + needed <= storage->capacity) return true;
        if (needed + needed / 8 <= storage->capacity) {
            shift(storage, 0, count, -storage->first);
            storage->first = 0;
            point_columns(storage);
            return true;
        }
    }
    return move_to_new_block(host, storage, storage->columns | columns, needed + needed / 4 + 8);
}

void mfx_storage_append(mfx_storage *storage, int32_t count) {
    int32_t start = storage->particles.count;
    for (int32_t row = 0; row < storage->own_rows; row++)
        fill(own_row(storage, row) + start, count, 0);
    for (uint64_t bits = storage->columns & ~MFX_CORE; bits; bits &= bits - 1) {
        int column = __builtin_ctzll(bits);
        fill(storage->particles.column[column] + start, count, ONES >> column & 1);
    }
    storage->particles.count += count;
}

void mfx_storage_copy_particle(mfx_storage *storage, int32_t from, int32_t to) {
    for (int32_t row = 0; row < storage->rows; row++) {
        mfx_word *items = (mfx_word *)own_row(storage, row);
        items[to] = items[from];
    }
}

void mfx_fill_holes(mfx_storage *storage, const int32_t *doomed, int32_t count) {
    /* From the back, so that the particle that fills a hole is never itself doomed. */
    for (int32_t row = 0; row < storage->rows; row++) {
        mfx_word *items = (mfx_word *)own_row(storage, row);
        int32_t last = storage->particles.count - 1;
        for (int32_t k = count - 1; k >= 0; k--) items[doomed[k]] = items[last--];
    }
    storage->particles.count -= count;
}

void mfx_close_up(mfx_storage *storage, const int32_t *doomed, int32_t count) {
    int32_t total = storage->particles.count;
    /* The dying are mostly old, so it is usually less work to move the still older ones up. */
    bool from_front = doomed[count - 1] < total - doomed[0];
    for (int32_t row = 0; row < storage->rows; row++) {
        float *items = own_row(storage, row);
        for (int32_t moved = 1; moved <= count; moved++) {
            int32_t k = from_front ? count - moved : moved - 1;
            int32_t start = from_front ? (k ? doomed[k - 1] + 1 : 0) : doomed[k] + 1;
            int32_t stop = from_front ? doomed[k] : (k + 1 < count ? doomed[k + 1] : total);
            if (stop > start)
                memmove(items + start + (from_front ? moved : -moved), items + start,
                        (stop - start) * sizeof(float));
        }
    }
    storage->particles.count -= count;
    if (from_front) {
        storage->first += count;
        point_columns(storage);
    }
}
