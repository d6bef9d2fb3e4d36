/* The memory that the player takes in WebAssembly, which has no malloc.
 *
 * The heap is a row of blocks, each headed by its own size and that of the one before it, so that a
 * released block merges with free neighbors at once. Free blocks are listed by size class. An empty
 * block that is never free ends the row.
 */
#include "motefx.h"

#define PAGE 65536
#define ALIGNMENT 16
/* JavaScript reads addresses as signed numbers, so the heap stays under 2 GiB. */
#define MOST_BYTES 0x7FFF0000u
#define CLASSES 128

typedef struct block {
    _Alignas(ALIGNMENT) size_t size; /* with this header */
    size_t size_before;              /* 0 for the first block */
    struct block *next;              /* in its class's list, while it is free */
    struct block **link;             /* what points to it in that list, or NULL while it is used */
} block;

static block *free_lists[CLASSES], *end;

const mfx_host *mfx_web_host(void);
void *mfx_web_allocate(size_t bytes);
void mfx_web_release(void *memory);

static block *after(block *own) { return (block *)((char *)own + own->size); }

static block *before(block *own) { return (block *)((char *)own - own->size_before); }

static void set_size(block *own, size_t size) {
    own->size = size;
    after(own)->size_before = size;
}

/* There are four classes to each power of two. */
static int class_of(size_t size) {
    int power = 31 - __builtin_clz(size);
    return 4 * power + (int)(size >> (power - 2) & 3);
}

static void unlist(block *own) {
    *own->link = own->next;
    if (own->next) own->next->link = own->link;
    own->link = NULL;
}

static void merge_and_list(block *own) {
    if (after(own)->link) {
        unlist(after(own));
        set_size(own, own->size + after(own)->size);
    }
    if (own->size_before && before(own)->link) {
        own = before(own);
        unlist(own);
        set_size(own, own->size + after(own)->size);
    }
    own->link = &free_lists[class_of(own->size)];
    own->next = *own->link;
    if (own->next) own->next->link = &own->next;
    *own->link = own;
}

/* Every block of a higher class is large enough, so only the first list is ever walked. */
static block *find_free(size_t size) {
    for (int k = class_of(size); k < CLASSES; k++)
        for (block *each = free_lists[k]; each; each = each->next)
            if (each->size >= size) return each;
    return NULL;
}

/* Adds enough pages for the last block to be free and this large. */
static bool grow(size_t size) {
    size_t spare = end && before(end)->link ? end->size_before : 0;
    size_t pages = (size - spare + sizeof(block) + PAGE - 1) / PAGE;
    size_t start = __builtin_wasm_memory_size(0) * PAGE;
    if (pages * PAGE > MOST_BYTES - start || __builtin_wasm_memory_grow(0, pages) == SIZE_MAX)
        return false;
    block *added = end ? end : (block *)start; /* new pages hold zeros */
    end = (block *)(start + pages * PAGE) - 1;
    set_size(added, (size_t)((char *)end - (char *)added));
    merge_and_list(added);
    return true;
}

void *mfx_web_allocate(size_t bytes) {
    if (bytes > MOST_BYTES) return NULL;
    size_t size = sizeof(block) + (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    block *own = find_free(size);
    if (!own && grow(size)) own = find_free(size);
    if (!own) return NULL;
    unlist(own);
    size_t rest = own->size - size;
    if (rest > sizeof(block)) {
        set_size(own, size);
        after(own)->link = NULL;
        set_size(after(own), rest);
        merge_and_list(after(own));
    }
    return own + 1;
}

void mfx_web_release(void *memory) {
    if (memory) merge_and_list((block *)memory - 1);
}

const mfx_host *mfx_web_host(void) {
    static const mfx_host host = {mfx_web_allocate, mfx_web_release};
    return &host;
}

/* The scripts read these structures by their offsets. */
_Static_assert(sizeof(mfx_image) == 20 && sizeof(mfx_parameter) == 64, "see src/pack.ts");
_Static_assert(sizeof(mfx_effect_info) == 40, "see src/pack.ts");
_Static_assert(sizeof(mfx_event) == 48, "see src/world.ts");
_Static_assert(sizeof(mfx_command) == 48 && sizeof(mfx_draw_list) == 24, "see src/drawList.ts");
_Static_assert(sizeof(mfx_vertex) == 20 && sizeof(mfx_vertex_shading) == 16,
               "see src/resources.ts");
