/* A hierarchy of boxes: collision outlines, and neighbors in a crowd. */
#ifndef MFX_BOXTREE_H
#define MFX_BOXTREE_H

#include "arrays.h"

#define MFX_FAN 4
#define MFX_MOST_LEVELS 17

typedef struct mfx_box {
    mfx_vec low, high;
} mfx_box;

/* Box i of a level holds boxes FAN * i and on of the level below. Level 0 is the sorted items. */
typedef struct mfx_boxtree {
    mfx_box *boxes[MFX_MOST_LEVELS];
    int32_t counts[MFX_MOST_LEVELS];
    int32_t levels;
    uint32_t *order; /* the index of each sorted item */
} mfx_boxtree;

size_t mfx_boxtree_size(int32_t count);
/* Builds a tree in `memory`, over one or more items whose boxes `box_of` gives. */
void mfx_boxtree_build(mfx_boxtree *, void *memory, int32_t count,
                       mfx_box (*box_of)(const void *items, int32_t index), const void *items);

/* A walk down the tree. Take each box with `next_box`, and `open_box` those that matter. */
typedef struct mfx_search {
    const mfx_boxtree *tree;
    int32_t level, index; /* of the box last taken */
    int32_t waiting;
    struct {
        int32_t level, index;
    } stack[MFX_FAN * MFX_MOST_LEVELS];
} mfx_search;

static inline void push_boxes(mfx_search *search, int32_t level, int32_t first) {
    int32_t count = search->tree->counts[level];
    int32_t stop = first + MFX_FAN < count ? first + MFX_FAN : count;
    for (int32_t index = stop - 1; index >= first; index--) {
        search->stack[search->waiting].level = level;
        search->stack[search->waiting++].index = index;
    }
}

static inline void start_search(mfx_search *search, const mfx_boxtree *tree) {
    search->tree = tree;
    search->waiting = 0;
    push_boxes(search, tree->levels - 1, 0);
}

static inline const mfx_box *next_box(mfx_search *search) {
    if (!search->waiting) return NULL;
    search->level = search->stack[--search->waiting].level;
    search->index = search->stack[search->waiting].index;
    return &search->tree->boxes[search->level][search->index];
}

/* Queues what is in the box last taken, and gives -1. If the box is one item, gives its index. */
static inline int32_t open_box(mfx_search *search) {
    if (!search->level) return (int32_t)search->tree->order[search->index];
    push_boxes(search, search->level - 1, search->index * MFX_FAN);
    return -1;
}

/* From a point to the nearest spot in a box. */
static inline double squared_gap(const mfx_box *box, mfx_vec point) {
    mfx_vec gap = vec(mfx_max(mfx_max(box->low.x - point.x, point.x - box->high.x), 0),
                      mfx_max(mfx_max(box->low.y - point.y, point.y - box->high.y), 0));
    return dot(gap, gap);
}

/* The item nearest a point and no farther than `within`, or -1. That and `measure` are squared
 * distances. Without `measure`, an item is as near as its box. */
int32_t mfx_nearest_item(const mfx_boxtree *, mfx_vec point, double within,
                         double (*measure)(const void *items, int32_t index, mfx_vec point),
                         const void *items);

#endif
