#include "boxtree.h"

#include "buffer.h"

static size_t box_count(int32_t count) { return (size_t)count + count / 2 + MFX_MOST_LEVELS; }

size_t mfx_boxtree_size(int32_t count) {
    return box_count(count) * sizeof(mfx_box) + 3 * (size_t)count * sizeof(uint32_t);
}

static mfx_box merged(mfx_box a, mfx_box b) {
    return (mfx_box){vec(mfx_min(b.low.x, a.low.x), mfx_min(b.low.y, a.low.y)),
                     vec(mfx_max(b.high.x, a.high.x), mfx_max(b.high.y, a.high.y))};
}

/* The low 16 bits, with a zero between each two. */
static uint32_t spread(uint32_t bits) {
    bits = (bits | bits << 8) & 0x00FF00FFu;
    bits = (bits | bits << 4) & 0x0F0F0F0Fu;
    bits = (bits | bits << 2) & 0x33333333u;
    return (bits | bits << 1) & 0x55555555u;
}

void mfx_boxtree_build(mfx_boxtree *tree, void *memory, int32_t count,
                       mfx_box (*box_of)(const void *items, int32_t index), const void *items) {
    mfx_box *boxes = memory;
    uint32_t *order = (uint32_t *)(boxes + box_count(count));
    uint32_t *keys = order + count, *spare = keys + count;

    /* In Z order, neighbors in the plane are mostly neighbors in the list. */
    mfx_box all = boxes[0] = box_of(items, 0);
    for (int32_t i = 1; i < count; i++) all = merged(all, boxes[i] = box_of(items, i));
    mfx_vec size = sub(all.high, all.low);
    double to_cells = 0xFFFF / mfx_max(mfx_max(size.x, size.y), MFX_TINY);
    for (int32_t i = 0; i < count; i++) {
        mfx_vec cell = times(sub(times(add(boxes[i].low, boxes[i].high), 0.5), all.low), to_cells);
        keys[i] = spread((uint32_t)clamp(cell.x, 0, 0xFFFF)) |
                  spread((uint32_t)clamp(cell.y, 0, 0xFFFF)) << 1;
        order[i] = (uint32_t)i;
    }
    mfx_sort_by(keys, order, spare, count);
    for (int32_t i = 0; i < count; i++) boxes[i] = box_of(items, (int32_t)order[i]);

    *tree = (mfx_boxtree){.boxes = {boxes}, .counts = {count}, .levels = 1, .order = order};
    while (count > MFX_FAN) {
        mfx_box *above = boxes + count;
        for (int32_t i = 0; i < count; i++)
            above[i / MFX_FAN] = i % MFX_FAN ? merged(above[i / MFX_FAN], boxes[i]) : boxes[i];
        boxes = tree->boxes[tree->levels] = above;
        count = tree->counts[tree->levels++] = (count + MFX_FAN - 1) / MFX_FAN;
    }
}

typedef struct nearest {
    const mfx_boxtree *tree;
    mfx_vec point;
    double (*measure)(const void *items, int32_t index, mfx_vec point);
    const void *items;
    double least;
    int32_t found;
} nearest;

static bool improves(const nearest *best, double squared) {
    return squared < best->least || (best->found < 0 && squared == best->least);
}

/* Tries the boxes from `first` on, nearest first, since that soon rules out most others. */
static void try_boxes(nearest *best, int32_t level, int32_t first) {
    int32_t left = best->tree->counts[level] - first, count = left < MFX_FAN ? left : MFX_FAN;
    double gaps[MFX_FAN] = {0};
    for (int32_t k = 0; k < count; k++)
        gaps[k] = squared_gap(&best->tree->boxes[level][first + k], best->point);
    for (int32_t tried = 0; tried < count; tried++) {
        int32_t next = 0;
        for (int32_t k = 1; k < count; k++) next = gaps[k] < gaps[next] ? k : next;
        double squared = gaps[next];
        if (!improves(best, squared)) return;
        gaps[next] = MFX_INFINITY;
        if (level) {
            try_boxes(best, level - 1, (first + next) * MFX_FAN);
            continue;
        }
        int32_t item = (int32_t)best->tree->order[first + next];
        if (best->measure) squared = best->measure(best->items, item, best->point);
        if (improves(best, squared)) {
            best->least = squared;
            best->found = item;
        }
    }
}

int32_t mfx_nearest_item(const mfx_boxtree *tree, mfx_vec point, double within,
                         double (*measure)(const void *items, int32_t index, mfx_vec point),
                         const void *items) {
    nearest best = {tree, point, measure, items, mfx_min(within, 1e300), -1};
    try_boxes(&best, tree->levels - 1, 0);
    return best.found;
}
