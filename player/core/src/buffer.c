#include "buffer.h"

void *mfx_reserve(const mfx_host *host, mfx_buffer *buffer, size_t size) {
    if (buffer->data && size <= buffer->size) return buffer->data;
    size += size / 4 + 64;
    void *data = host->allocate(size);
    if (!data) return NULL;
    if (buffer->data) {
        memcpy(data, buffer->data, buffer->size);
        host->release(buffer->data);
    }
    *buffer = (mfx_buffer){data, size};
    return data;
}

void mfx_discard(const mfx_host *host, mfx_buffer *buffer) {
    if (buffer->data) host->release(buffer->data);
    *buffer = (mfx_buffer){0};
}

static void insertion_sort(const uint32_t *keys, uint32_t *order, int32_t count) {
    for (int32_t i = 1; i < count; i++) {
        uint32_t item = order[i];
        int32_t place = i;
        for (; place > 0 && keys[order[place - 1]] > keys[item]; place--)
            order[place] = order[place - 1];
        order[place] = item;
    }
}

void mfx_sort_by(const uint32_t *keys, uint32_t *order, uint32_t *spare, int32_t count) {
    if (count <= 32) {
        insertion_sort(keys, order, count);
        return;
    }
    uint32_t differing = 0;
    for (int32_t i = 0; i < count; i++) differing |= keys[i] ^ keys[0];
    /* A radix sort, a byte at a time, that skips the bytes in which all keys agree. */
    for (int shift = 0; shift < 32; shift += 8) {
        if (!(differing >> shift & 255)) continue;
        uint32_t next[257] = {0};
        for (int32_t i = 0; i < count; i++) next[(keys[i] >> shift & 255) + 1]++;
        for (int byte = 1; byte < 256; byte++) next[byte] += next[byte - 1];
        for (int32_t i = 0; i < count; i++) spare[next[keys[order[i]] >> shift & 255]++] = order[i];
        memcpy(order, spare, (size_t)count * sizeof *order);
    }
}
