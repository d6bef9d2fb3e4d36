#include "reader.h"

/* Comes before each allocation. The loaded object's own starts the list of all the others. */
typedef struct header {
    struct header *next;
    void (*release)(void *);
} header;

static header *header_of(void *memory) { return (header *)memory - 1; }

void *mfx_allocate(mfx_reader *in, size_t count, size_t each) {
    if (!mfx_require(in, count <= (SIZE_MAX - sizeof(header)) / each)) return NULL;
    header *block = in->host->allocate(sizeof(header) + count * each);
    if (!block) {
        in->status = MFX_OUT_OF_MEMORY;
        return NULL;
    }
    *block = (header){NULL, in->host->release};
    if (in->loaded) {
        block->next = header_of(in->loaded)->next;
        header_of(in->loaded)->next = block;
    }
    return memset(block + 1, 0, count * each);
}

mfx_reader mfx_open(const mfx_host *host, const void *data, size_t size, size_t object_size) {
    mfx_reader in = {host, data, data, .end = (const unsigned char *)data + size};
    mfx_require(&in, (uintptr_t)data % sizeof(double) == 0 && size % sizeof(double) == 0);
    in.loaded = mfx_allocate(&in, 1, object_size);
    return in;
}

void *mfx_close(mfx_reader *in) {
    if (mfx_require(in, in->next == in->end)) return in->loaded;
    mfx_unload(in->loaded);
    return NULL;
}

void mfx_unload(void *loaded) {
    for (header *block = loaded ? header_of(loaded) : NULL; block;) {
        header *next = block->next;
        block->release(block);
        block = next;
    }
}

bool mfx_require(mfx_reader *in, bool holds) {
    if (!holds && in->status == MFX_OK) in->status = MFX_BAD_DATA;
    return in->status == MFX_OK;
}

const void *mfx_read_array(mfx_reader *in, size_t count, size_t each) {
    if (!mfx_require(in, count <= (size_t)(in->end - in->next) / each)) return NULL;
    const void *array = in->next;
    in->next += (count * each + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    return array;
}

double mfx_read_number(mfx_reader *in) {
    const double *number = mfx_read_array(in, 1, sizeof *number);
    return number ? *number : 0;
}

double mfx_read_between(mfx_reader *in, double least, double most) {
    double number = mfx_read_number(in);
    return mfx_require(in, number >= least && number <= most) ? number : 0;
}

int32_t mfx_read_count(mfx_reader *in, int32_t most) {
    double count = mfx_read_between(in, 0, most);
    return mfx_require(in, count == (int32_t)count) ? (int32_t)count : 0;
}

const void *mfx_read_shared(mfx_reader *in, size_t count, size_t each) {
    const unsigned char *here = in->next;
    size_t back = (size_t)mfx_read_count(in, INT32_MAX);
    if (!back) return mfx_read_array(in, count, each);
    bool fits = back <= (size_t)(here - in->start) / sizeof(double) &&
                count <= back * sizeof(double) / each;
    return mfx_require(in, fits) ? here - back * sizeof(double) : NULL;
}

uint32_t mfx_read_salt(mfx_reader *in) { return (uint32_t)mfx_read_between(in, 0, UINT32_MAX); }
