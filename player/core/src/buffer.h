/* Working memory that grows as needed, and a stable sort. */
#ifndef MFX_BUFFER_H
#define MFX_BUFFER_H

#include "engine.h"
#include "freestanding.h"

typedef struct mfx_buffer {
    void *data;
    size_t size;
} mfx_buffer;

/* Makes the buffer at least this large and keeps its contents. NULL if there is no memory. */
void *mfx_reserve(const mfx_host *, mfx_buffer *, size_t size);
void mfx_discard(const mfx_host *, mfx_buffer *);

/* Sorts the indexes in `order` by their `keys`, keeping ties in order. `spare` is as long. */
void mfx_sort_by(const uint32_t *keys, uint32_t *order, uint32_t *spare, int32_t count);

#endif
