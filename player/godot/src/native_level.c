/* MoteFXNativeLevel: the solids of a level. */
#include "binding.h"

#define LONGEST_SIDE 4096

/* A TileMapLayer's `tile_map_data` is a version number of two bytes, and then these. */
typedef struct __attribute__((packed)) cell {
    int16_t x, y;
    uint16_t source, atlas_x, atlas_y, alternative;
} cell;

/* The higher bits of `alternative` say how the tile is flipped. */
#define ALTERNATIVE_BITS 0xFFF
#define NO_SOURCE 0xFFFF

static void empty(instance *self) {
    mfx_solids_free(self->solids);
    self->solids = NULL;
}

static bool is_solid(const cell *tile, argument passable) {
    const int64_t *keys = passable.items;
    int64_t key = (int64_t)(tile->alternative & ALTERNATIVE_BITS) << 48 |
                  (int64_t)tile->source << 32 | (int64_t)tile->atlas_y << 16 | tile->atlas_x;
    int64_t low = 0, high = passable.count;
    while (low < high) {
        int64_t middle = (low + high) / 2;
        if (keys[middle] == key) return false;
        if (keys[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return tile->source != NO_SOURCE;
}

/* Takes `tile_map_data`, the sorted keys of the tiles that are not solid, the columns and rows in
 * use as left, top, width and height, and the size, x and y of the first of those cells. */
static METHOD(set_tiles) {
    empty(self);
    if (in[0].count < 2 || in[2].count != 4) return;
    const cell *cells = (const cell *)((const uint8_t *)in[0].items + 2);
    const int32_t *used = in[2].items;
    int32_t columns = used[2], rows = used[3];
    if (columns < 1 || rows < 1) return;
    if (columns > LONGEST_SIDE || rows > LONGEST_SIDE) {
        make_error(out, MFX_BAD_ARGUMENT);
        return;
    }
    unsigned char *grid = host.allocate((size_t)columns * rows);
    if (!grid) {
        make_error(out, MFX_OUT_OF_MEMORY);
        return;
    }
    memset(grid, 0, (size_t)columns * rows);
    for (int64_t k = 0; k < (in[0].count - 2) / (int64_t)sizeof(cell); k++) {
        int64_t column = (int64_t)cells[k].x - used[0], row = (int64_t)cells[k].y - used[1];
        if (column >= 0 && column < columns && row >= 0 && row < rows)
            grid[row * columns + column] = is_solid(&cells[k], in[1]);
    }
    make_error(out, mfx_solids_of_tiles(&host, grid, columns, rows, in[3].number, in[4].number,
                                        in[5].number, &self->solids));
    host.release(grid);
}

/* Takes each corner's x and y, and how many corners each polygon has. */
static METHOD(set_polygons) {
    empty(self);
    const int32_t *corners = in[1].items;
    int64_t total = 0;
    for (int64_t k = 0; k < in[1].count; k++) total += (uint32_t)corners[k];
    if (2 * total != in[0].count) {
        make_error(out, MFX_BAD_ARGUMENT);
        return;
    }
    if (total)
        make_error(out, mfx_solids_of_polygons(&host, in[0].items, corners, (int32_t)in[1].count,
                                               &self->solids));
}

const native_class LEVEL_CLASS = {
    "MoteFXNativeLevel",
    .methods =
        (const method[]){
            {"set_tiles", "BLIfff", set_tiles},
            {"set_polygons", "FI", set_polygons},
            {0},
        },
};
