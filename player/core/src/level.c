#include "level.h"

static mfx_box zone_box(const void *level, int32_t index) {
    return ((const mfx_level *)level)->outlines[index]->bounds;
}

static void read_zones(mfx_reader *in, mfx_level *level) {
    int32_t count = level->zone_count;
    level->zones = (const mfx_zone **)mfx_allocate(in, count, sizeof(mfx_zone *));
    level->outlines = (const mfx_outline **)mfx_allocate(in, count, sizeof(mfx_outline *));
    for (int32_t k = 0; k < count && level->zones && level->outlines; k++) {
        level->zones[k] = mfx_read_zone(in);
        level->outlines[k] = mfx_read_outline(in);
        if (!mfx_require(in, level->zones[k] != NULL)) return;
    }
    void *memory = mfx_allocate(in, mfx_boxtree_size(count), 1);
    if (memory) mfx_boxtree_build(&level->tree, memory, count, zone_box, level);
}

mfx_status mfx_load_level(const mfx_host *host, const void *data, size_t size,
                          const unsigned char *cells, mfx_level **loaded) {
    mfx_reader in = mfx_open(host, data, size, sizeof(mfx_level));
    mfx_level *level = in.loaded;
    if (level) {
        level->extent.bounds.low = level->corner = mfx_read_vec(&in);
        level->extent.bounds.high = mfx_read_vec(&in);
        level->zone_count = mfx_read_count(&in, 1 << 24);
        if (level->zone_count) {
            read_zones(&in, level);
        } else {
            level->cells = cells;
            level->rows = mfx_read_count(&in, 1 << 24);
            level->columns = mfx_read_count(&in, 1 << 24);
            level->size = mfx_read_number(&in);
        }
        level->surface = (mfx_surface){.level = level, .outline = &level->extent};
        mfx_set_compass(&level->surface);
    }
    *loaded = mfx_close(&in);
    return in.status;
}

/* Tiles */

static bool is_solid(const mfx_level *level, int32_t column, int32_t row) {
    return column >= 0 && column < level->columns && row >= 0 && row < level->rows &&
           level->cells[(size_t)row * level->columns + column];
}

/* The whole number at or below `place`, kept from `least` to `most`. */
static int32_t cell_at(double place, int32_t least, int32_t most) {
    return (int32_t)(clamp(place, least, most) - least) + least;
}

static mfx_vec in_tiles(const mfx_level *level, mfx_vec point) {
    return vec((point.x - level->corner.x) / level->size,
               (point.y - level->corner.y) / level->size);
}

static mfx_vec corner_of(const mfx_level *level, int32_t column, int32_t row) {
    return along(level->corner, vec(column, row), level->size);
}

static mfx_vec nearest_open_tile(const mfx_level *level, mfx_vec point) {
    mfx_vec place = in_tiles(level, point), best = point;
    int32_t column = cell_at(place.x, -2, level->columns + 1);
    int32_t row = cell_at(place.y, -2, level->rows + 1);
    double least = MFX_INFINITY;
    for (int32_t y = row - 1; y <= row + 1; y++) {
        for (int32_t x = column - 1; x <= column + 1; x++) {
            mfx_vec low = corner_of(level, x, y);
            mfx_vec spot = vec(clamp(point.x, low.x, low.x + level->size),
                               clamp(point.y, low.y, low.y + level->size));
            double squared = dot(sub(spot, point), sub(spot, point));
            if (is_solid(level, x, y) || !(squared < least)) continue;
            best = spot;
            least = squared;
        }
    }
    return best;
}

/* Only a side that faces an empty cell is a wall, so there are no seams to catch on. */
static void touch_tile(const mfx_level *level, int32_t x, int32_t y, const mfx_sweep *disc) {
    /* The top, bottom, left and right: the way to the neighbor there, and the side's ends. */
    static const int SIDES[4][6] = {
        {0, -1, 0, 0, 1, 0}, {0, 1, 0, 1, 1, 1}, {-1, 0, 0, 0, 0, 1}, {1, 0, 1, 0, 1, 1}};
    for (int k = 0; k < 4; k++) {
        const int *side = SIDES[k];
        if (is_solid(level, x + side[0], y + side[1])) continue;
        mfx_segment segment = {corner_of(level, x + side[2], y + side[3]),
                               corner_of(level, x + side[4], y + side[5]),
                               vec(side[4] - side[2], side[5] - side[3]), level->size};
        mfx_segment_touches(&segment, disc);
    }
}

/* Goes row by row through the cells that the disc may reach. */
static void touch_tiles(const mfx_level *level, const mfx_sweep *disc) {
    mfx_vec start = in_tiles(level, disc->origin), path = times(disc->path, 1 / level->size);
    double radius = disc->radius / level->size, climb = mfx_abs(path.y) < 1e-12 ? 1e-12 : path.y;
    int32_t row = cell_at(start.y + mfx_min(path.y, 0) - radius, 0, level->rows);
    int32_t stop = cell_at(start.y + mfx_max(path.y, 0) + radius + 1, 0, level->rows);
    for (; row < stop; row++) {
        double a = start.x + path.x * clamp((row - radius - start.y) / climb, 0, 1);
        double b = start.x + path.x * clamp((row + 1 + radius - start.y) / climb, 0, 1);
        int32_t last = cell_at(mfx_max(a, b) + radius + 1, 0, level->columns) - 1;
        for (int32_t x = cell_at(mfx_min(a, b) - radius, 0, level->columns); x <= last; x++)
            if (is_solid(level, x, row)) touch_tile(level, x, row, disc);
    }
}

/* Zones */

/* The next zone of a search whose bounds meet `area`, or -1. */
static int32_t next_zone(mfx_search *search, mfx_box area) {
    for (const mfx_box *box; (box = next_box(search));) {
        bool meets = box->low.x <= area.high.x && box->high.x >= area.low.x &&
                     box->low.y <= area.high.y && box->high.y >= area.low.y;
        int32_t zone = meets ? open_box(search) : -1;
        if (zone >= 0) return zone;
    }
    return -1;
}

/* The first zone in the list that encloses the point, or -1. */
static int32_t zone_around(const mfx_level *level, mfx_vec point) {
    int32_t first = -1;
    mfx_search search;
    start_search(&search, &level->tree);
    for (int32_t zone; (zone = next_zone(&search, (mfx_box){point, point})) >= 0;)
        if ((first < 0 || zone < first) && mfx_zone_encloses(level->zones[zone], point))
            first = zone;
    return first;
}

static void touch_zones(const mfx_level *level, const mfx_sweep *disc) {
    mfx_vec a = disc->origin, b = add(a, disc->path), reach = vec(disc->radius, disc->radius);
    mfx_box area = {sub(vec(mfx_min(a.x, b.x), mfx_min(a.y, b.y)), reach),
                    add(vec(mfx_max(a.x, b.x), mfx_max(a.y, b.y)), reach)};
    mfx_search search;
    start_search(&search, &level->tree);
    for (int32_t zone; (zone = next_zone(&search, area)) >= 0;)
        mfx_outline_touches(level->outlines[zone], disc);
}

bool mfx_level_encloses(const mfx_level *level, mfx_vec point) {
    if (level->zone_count) return zone_around(level, point) >= 0;
    mfx_vec place = in_tiles(level, point);
    return is_solid(level, cell_at(place.x, -1, level->columns), cell_at(place.y, -1, level->rows));
}

mfx_vec mfx_level_nearest(const mfx_level *level, mfx_vec point) {
    if (!level->zone_count) return nearest_open_tile(level, point);
    int32_t zone = zone_around(level, point);
    return zone < 0 ? point : mfx_outline_nearest(level->outlines[zone], point);
}

void mfx_level_touches(const mfx_level *level, const mfx_sweep *disc) {
    if (level->zone_count)
        touch_zones(level, disc);
    else
        touch_tiles(level, disc);
}
