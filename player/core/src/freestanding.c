/* What compiled code expects of a C library. A build that links a real one leaves this out.
 * Windows' stack probes come from zig's own run-time library. */
#include <stddef.h>
#include <stdint.h>

#if !__STDC_HOSTED__

void *memcpy(void *restrict to, const void *restrict from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *to, int value, size_t size);

typedef uint8_t chunk __attribute__((vector_size(32), aligned(1), may_alias));
typedef uint32_t word __attribute__((aligned(1), may_alias));

void *memcpy(void *restrict to, const void *restrict from, size_t size) {
    return memmove(to, from, size);
}

void *memmove(void *to, const void *from, size_t size) {
    uint8_t *target = to;
    const uint8_t *source = from;
    if ((uintptr_t)target <= (uintptr_t)source) {
        size_t done = 0;
        for (; size - done >= sizeof(chunk); done += sizeof(chunk)) {
            *(chunk *)(target + done) = *(const chunk *)(source + done);
        }
        for (; size - done >= sizeof(word); done += sizeof(word)) {
            *(word *)(target + done) = *(const word *)(source + done);
        }
        for (; done < size; done++) target[done] = source[done];
    } else {
        while (size >= sizeof(chunk)) {
            size -= sizeof(chunk);
            *(chunk *)(target + size) = *(const chunk *)(source + size);
        }
        while (size >= sizeof(word)) {
            size -= sizeof(word);
            *(word *)(target + size) = *(const word *)(source + size);
        }
        while (size--) target[size] = source[size];
    }
    return to;
}

void *memset(void *to, int value, size_t size) {
    uint8_t *target = to;
    for (size_t i = 0; i < size; i++) target[i] = (uint8_t)value;
    return to;
}

#ifdef _WIN32

/* Microsoft's convention: code that uses floating point refers to this symbol. */
int _fltused = 1;

int _DllMainCRTStartup(void *module, unsigned reason, void *reserved);
int _DllMainCRTStartup(void *module, unsigned reason, void *reserved) {
    (void)module, (void)reason, (void)reserved;
    return 1;
}

#endif
#endif
