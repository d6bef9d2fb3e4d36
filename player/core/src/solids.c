/* Makes a level from a game's tiles or polygons, as engine/native/zones.py does for Python. */
#include "level.h"
#include "pack.h"

#define MOST_TILES (4096 * 4096)
#define MOST_CORNERS (1 << 22)
#define FARTHEST 1e9
/* Its number among the kinds of zone. */
#define POLYGON 5

static bool is_in_range(double number) { return mfx_abs(number) <= FARTHEST; }

static mfx_solids *new_solids(const mfx_host *host, size_t numbers, size_t cells) {
    mfx_solids *solids = host->allocate(sizeof *solids + numbers * sizeof(double) + cells);
    if (solids) *solids = (mfx_solids){*host, .users = 1};
    return solids;
}

static mfx_status load(mfx_solids *solids, const double *end, mfx_solids **made) {
    size_t size = (end - solids->data) * sizeof(double);
    mfx_status status =
        mfx_load_level(&solids->host, solids->data, size, solids->cells, &solids->level);
    if (status) solids->host.release(solids);
    *made = status ? NULL : solids;
    return status;
}

static double *put(double *out, const double *numbers, size_t count) {
    return (double *)memcpy(out, numbers, count * sizeof *out) + count;
}

mfx_status mfx_solids_of_tiles(const mfx_host *host, const unsigned char *cells, int32_t columns,
                               int32_t rows, double size, double x, double y, mfx_solids **made) {
    *made = NULL;
    if (columns < 0 || rows < 0 || columns > MOST_TILES || rows > MOST_TILES ||
        (int64_t)columns * rows > MOST_TILES || !(size >= 1e-3) || !is_in_range(size) ||
        !is_in_range(x) || !is_in_range(y))
        return MFX_BAD_ARGUMENT;
    size_t count = (size_t)columns * rows;
    const double numbers[8] = {x, y, x + columns * size, y + rows * size, 0, rows, columns, size};
    mfx_solids *solids = new_solids(host, 8, count);
    if (!solids) return MFX_OUT_OF_MEMORY;
    double *end = put(solids->data, numbers, 8);
    solids->cells = (unsigned char *)end;
    for (size_t k = 0; k < count; k++) solids->cells[k] = cells && cells[k];
    return load(solids, end, made);
}

static double *put_bounds(double *out, const double *points, int64_t count) {
    out[0] = out[1] = MFX_INFINITY;
    out[2] = out[3] = -MFX_INFINITY;
    for (int64_t k = 0; k < 2 * count; k++) {
        out[k % 2] = mfx_min(out[k % 2], points[k]);
        out[2 + k % 2] = mfx_max(out[2 + k % 2], points[k]);
    }
    return out + 4;
}

static double *put_outline(double *out, const double *points, int32_t corners) {
    *out++ = false;
    double *count = put_bounds(out, points, corners);
    *count = 0;
    out = count + 1;
    for (ptrdiff_t k = 0; k < corners; k++) {
        const double *from = points + 2 * k, *to = points + 2 * ((k + 1) % corners);
        mfx_vec way = vec(to[0] - from[0], to[1] - from[1]), tangent = unit(way);
        if (!(length(way) > MFX_TINY)) continue;
        out = put(out,
                  (double[]){from[0], from[1], to[0], to[1], tangent.x, tangent.y, length(way)}, 7);
        ++*count;
    }
    *out++ = 0; /* arcs */
    return out;
}

/* As a zone, whose one triangle is a stand-in since nothing is born in it, and as an outline. */
static double *put_polygon(double *out, const double *points, int32_t corners) {
    out = put(out, (double[]){POLYGON, 0, 0, 0, 0, 0}, 6);
    out = put_outline(out, points, corners);
    out = put(out, (double[]){true, 1, 1, 0, 0, 0, 0, 0, 0}, 9);
    return put_outline(out, points, corners);
}

mfx_status mfx_solids_of_polygons(const mfx_host *host, const double *points,
                                  const int32_t *corners, int32_t count, mfx_solids **made) {
    if (!count) return mfx_solids_of_tiles(host, NULL, 0, 0, 1, 0, 0, made);
    *made = NULL;
    int64_t total = 0;
    for (int32_t k = 0; k < count; k++) total += corners[k] < 3 ? MOST_CORNERS + 1 : corners[k];
    if (count < 0 || total > MOST_CORNERS) return MFX_BAD_ARGUMENT;
    for (int64_t k = 0; k < 2 * total; k++)
        if (!is_in_range(points[k])) return MFX_BAD_ARGUMENT;
    mfx_solids *solids = new_solids(host, 5 + (size_t)29 * count + (size_t)(14 * total), 0);
    if (!solids) return MFX_OUT_OF_MEMORY;
    double *out = put_bounds(solids->data, points, total);
    *out++ = count;
    for (int32_t k = 0; k < count; points += (ptrdiff_t)2 * corners[k++])
        out = put_polygon(out, points, corners[k]);
    return load(solids, out, made);
}

mfx_status mfx_solids_set_tile(mfx_solids *solids, int32_t column, int32_t row, bool is_solid) {
    const mfx_level *level = solids->level;
    if (!solids->cells || column < 0 || column >= level->columns || row < 0 || row >= level->rows)
        return MFX_BAD_ARGUMENT;
    solids->cells[(size_t)row * level->columns + column] = is_solid;
    return MFX_OK;
}

mfx_solids *mfx_solids_keep(mfx_solids *solids) {
    if (solids) __atomic_add_fetch(&solids->users, 1, __ATOMIC_RELAXED);
    return solids;
}

void mfx_solids_free(mfx_solids *solids) {
    if (!solids || __atomic_sub_fetch(&solids->users, 1, __ATOMIC_ACQ_REL)) return;
    mfx_unload(solids->level);
    solids->host.release(solids);
}
